import subprocess
import sys

import pytest

import bpelab


def modules_after(code):
    script = f"import sys\n{code}\nprint(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", script], encoding="utf-8").split())


def test_numpy_is_not_loaded_before_the_command_can_limit_its_threads():
    assert "numpy" not in modules_after("import bpelab.cli")


def test_training_loads_no_other_commands_code():
    loaded = modules_after("from bpelab.cli import train")
    assert not loaded & {"bpelab.engine", "bpelab.practice", "bpelab.server", "bpelab.formats.papers"}


def test_the_public_names_are_listed_and_load_on_use():
    assert [name for name in dir(bpelab) if not name.startswith("_")] == bpelab.__all__
    assert all(getattr(bpelab, name).__name__ == name for name in bpelab.__all__)
    with pytest.raises(AttributeError, match="trian"):
        _ = bpelab.trian
