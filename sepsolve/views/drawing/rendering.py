"""Painting in a process of its own, as nothing else can stop Graphviz at a time limit or on Ctrl-C."""

import os
import pickle
import subprocess
import sys
from dataclasses import replace
from html import escape
from importlib.util import find_spec
from math import isfinite
from pathlib import Path
from tempfile import TemporaryDirectory

from sepsolve import limits
from sepsolve.clock import check_time, time_left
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
        try:
            done = subprocess.run(
                [sys.executable, "-P", "-m", "sepsolve.views.drawing.painting"],
                input=pickle.dumps((replace(scene, frame=scene.frame.variant(())), format)),
                capture_output=True,
                timeout=time_left() if isfinite(time_left()) else None,
                env={**os.environ, "FONTCONFIG_FILE": str(fonts), "PYTHONPATH": os.pathsep.join(sys.path)},
            )
        except subprocess.TimeoutExpired:
            raise LimitReached from None
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise LimitReached(f"Graphviz failed with exit code {done.returncode}: {said}")
    return done.stdout


def _font_folder() -> str:
    found = find_spec("font_source_sans_pro")
    assert found and found.origin, "the dependency font-source-sans-pro is not installed"
    return os.path.dirname(found.origin)
