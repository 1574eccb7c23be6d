"""What shows only in a process of its own."""

import os
import subprocess
import sys

import pytest


def run(*arguments, stdin=b"", **environment):
    command = [sys.executable, "-m", "bpelab", *arguments]
    return subprocess.run(command, input=stdin, capture_output=True, env=os.environ | environment, timeout=60)


@pytest.mark.parametrize(
    "environment",
    [{"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}, {"PYTHONIOENCODING": "cp1252"}],
    ids=["ASCII", "Windows-1252"],
)
def test_input_and_output_are_utf8_in_any_locale(environment):
    done = run("train", "-", "--steps", stdin="学生 6\n大学 0\n".encode(), **environment)
    assert done.returncode == 0
    assert "[学][生] becomes [学生]" in done.stdout.decode()
    assert "“大学”" in done.stderr.decode()


def test_bad_input_prints_a_message_and_no_traceback():
    done = run("train", "-")
    assert (done.returncode, done.stdout) == (2, b"")
    assert done.stderr.decode().splitlines() == ["Error: The corpus is empty. Give some text, or rows such as “low 5”."]
