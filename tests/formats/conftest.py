import os
import shutil
import subprocess
import warnings

import pytest

from sepsolve.errors import Note


@pytest.fixture(autouse=True)
def quiet_notes():
    with warnings.catch_warnings(action="ignore", category=Note):
        yield


@pytest.fixture
def run_r(tmp_path):
    """Runs R code with a package, over texts that it finds in `files`. Skips the test if either is absent."""

    def run(package, code, texts):
        if not shutil.which("Rscript"):
            pytest.skip("R is not installed")
        files = [tmp_path / f"{i}.txt" for i in range(len(texts))]
        for file, text in zip(files, texts, strict=True):
            file.write_text(text, "utf-8")
        script = tmp_path / "check.R"
        script.write_text(
            f'if (!suppressMessages(require("{package}"))) quit(status = 77)\n'
            "for (file in commandArgs(TRUE)) {\n"
            '  text <- paste(readLines(file, warn = FALSE), collapse = "\\n")\n'
            f"  cat(suppressWarnings({{ {code} }}), sep = '\\t'); cat('\\n')\n}}\n"
        )
        done = subprocess.run(
            ["Rscript", script, *files], capture_output=True, text=True, env=os.environ | {"LANG": "C.UTF-8"}
        )
        if done.returncode == 77:
            pytest.skip(f"the R package {package} is not installed")
        assert done.returncode == 0, done.stderr
        answers = [row.split("\t") if row else [] for row in done.stdout.splitlines()]
        assert len(answers) == len(texts)
        return answers

    return run
