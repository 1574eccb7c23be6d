"""The real npm and pip, pointed by their own settings at a folder or at a closed port on loopback."""

import hashlib
import os
import zipfile

import pytest

from bpelab import InputError
from bpelab.site import programs
from bpelab.site.fetching import fetch
from bpelab.site.pins import PYODIDE, Pin
from tests.hub import closed_port


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.lower().startswith(("pip_", "npm_config_")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    with closed_port() as port:
        for name, value in {
            "BPELAB_CACHE": tmp_path / "cache",
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_INDEX_URL": f"http://127.0.0.1:{port}/",
            "npm_config_registry": f"http://127.0.0.1:{port}/",
            "npm_config_userconfig": tmp_path / "npmrc",
            "npm_config_cache": tmp_path / "npm",
        }.items():
            monkeypatch.setenv(name, str(value))
        yield tmp_path / "cache"


@pytest.fixture
def wheel(tmp_path, monkeypatch):
    path = tmp_path / "tiny-1.0-py3-none-any.whl"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("tiny-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: tiny\nVersion: 1.0\n")
        archive.writestr("tiny-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any\n")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", tmp_path.as_uri())
    return path


def test_a_download_is_kept_and_a_damaged_copy_is_not_used(wheel, cache):
    data = wheel.read_bytes()
    pin = Pin(wheel.name, hashlib.sha256(data).hexdigest())
    assert fetch(pin) == data
    (entry,) = cache.iterdir()
    entry.write_bytes(entry.read_bytes()[:-1])
    assert fetch(pin) == data
    wheel.unlink()
    assert fetch(pin) == data


def test_a_file_with_another_hash_is_refused_and_not_kept(wheel, cache):
    with pytest.raises(InputError, match=f"not the pinned file.*{hashlib.sha256(wheel.read_bytes()).hexdigest()}"):
        fetch(Pin(wheel.name, "0" * 64))
    assert list(cache.iterdir()) == []


@pytest.mark.parametrize(("pin", "tool"), [(PYODIDE, "npm"), (Pin("tiny-1.0-py3-none-any.whl", ""), "pip")])
def test_without_a_network_it_says_so(pin, tool):
    with pytest.raises(InputError, match=rf"(?s){tool} could not download {pin.name}.*needs the network.*(?i:refused)"):
        fetch(pin)


def test_without_node_it_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match=r"needs Node 18 or later.*nodejs\.org"):
        fetch(PYODIDE)


def test_without_pip_it_says_what_to_run(monkeypatch):
    monkeypatch.setattr(programs, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"needs pip.*ensurepip"):
        fetch(Pin("tiny-1.0-py3-none-any.whl", ""))


def test_a_cache_that_cannot_be_written_is_named(cache):
    cache.touch()
    with pytest.raises(InputError, match="BPELAB_CACHE"):
        fetch(PYODIDE)
