"""Every example in the documentation runs, and prints what the page says."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")), *sorted(ROOT.glob("encodings/*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_console(block):
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for command, expected in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
        done = subprocess.run(["bash", "-c", command], capture_output=True, text=True, env=environment)
        shown = f"$ {command}\n{done.stdout}{done.stderr}"
        assert "Traceback" not in done.stderr and (expected or done.returncode < 2), shown
        assert doctest.OutputChecker().check_output(expected, done.stdout, FLAGS), shown


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_page(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text("utf-8"), {}
    for kind, block in re.findall(r"^```(pycon|console)\n(.*?)^```", text, re.M | re.S):
        if kind == "console":
            run_console(block)
        else:
            example = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(example, clear_globs=False).failed
            names = example.globs
    for target in re.findall(r"\]\((?!http|#)([^)#\s]+)", re.sub(r"```.*?```|`.*?`", "", text, flags=re.S)):
        assert (page.parent / target).exists(), f"a link leads to {target}, which is missing"
