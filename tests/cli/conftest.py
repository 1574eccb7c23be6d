import gc

import pytest
from click.testing import CliRunner

from bpelab.cli import commands


@pytest.fixture
def bpelab(tmp_path, monkeypatch):
    """Runs the command in an empty folder and checks its exit status. Any other exception fails the test."""
    monkeypatch.chdir(tmp_path)

    def run(arguments, stdin=None, status=0):
        result = CliRunner().invoke(commands, arguments, input=stdin, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    yield run
    gc.enable()  # Training turns it off for the rest of the process.
