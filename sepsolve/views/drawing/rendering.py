"""Painting in a process of its own, as nothing else can stop Graphviz at a time limit or on Ctrl-C."""

import os
import pickle
import sys
from dataclasses import replace
from html import escape
from importlib.util import find_spec
from pathlib import Path
from subprocess import PIPE, Popen
from tempfile import TemporaryDirectory

from sepsolve import limits
from sepsolve.children import with_child
from sepsolve.clock import check_time
from sepsolve.errors import InputError, LimitReached
from sepsolve.views.drawing.scene import Scene

# A bare server has no font, and would paint every letter as a box.
_FONTS = """<fontconfig>
<dir>{}</dir>
<include ignore_missing="yes">/etc/fonts/fonts.conf</include>
<cachedir prefix="xdg">fontconfig</cachedir>
</fontconfig>"""


class TooLargeToDraw(InputError):
    pass


def render(scene: Scene, format: str) -> bytes:
    sizes = (
        ("variables", len(scene.frame.variables), limits.PICTURE_VARIABLES),
        ("joined pairs", len(scene.pairs()), limits.PICTURE_PAIRS),
    )
    for what, size, most in sizes:
        if size > most:
            raise TooLargeToDraw(f"{size:,} {what}; the limit for a picture is {most:,}")
    check_time()
    with TemporaryDirectory() as folder:
        fonts = Path(folder, "fonts.conf")
        fonts.write_text(_FONTS.format(escape(_font_folder())), encoding="utf-8")
        job = pickle.dumps((replace(scene, frame=scene.frame.variant(())), format))
        command = [sys.executable, "-P", "-m", "sepsolve.views.drawing.painting"]
        environment = {**os.environ, "FONTCONFIG_FILE": str(fonts), "PYTHONPATH": os.pathsep.join(sys.path)}
        picture, errors, code = with_child(
            lambda: Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment),
            lambda painter: (*painter.communicate(job), painter.returncode),
        )
    if code:
        said = errors.decode(errors="replace").strip().rpartition("\n")[2]
        raise LimitReached(f"Graphviz failed with exit code {code}: {said}")
    return picture


def _font_folder() -> str:
    found = find_spec("font_source_sans_pro")
    assert found and found.origin, "the dependency font-source-sans-pro is not installed"
    return os.path.dirname(found.origin)
