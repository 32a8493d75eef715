"""Running the command line as a user does."""

import json
import os
import subprocess
import sys
from pathlib import Path

COMMAND = [sys.executable, "-m", "sepsolve"]
ROOT = Path(__file__).parents[1]


def run(*arguments, stdin="", **environment):
    options = {"capture_output": True, "encoding": "utf-8", "cwd": ROOT, "env": os.environ | environment}
    done = subprocess.run([*COMMAND, *map(str, arguments)], input=stdin, timeout=300, **options)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def answer(*arguments, **options):
    """The exit code, and the JSON that was printed."""
    done = run(*arguments, "--json", **options)
    return done.returncode, json.loads(done.stdout)


def start(*arguments, **options):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "start_new_session": True}
    return subprocess.Popen([*COMMAND, *map(str, arguments)], cwd=ROOT, **streams | options)
