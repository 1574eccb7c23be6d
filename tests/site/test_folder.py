import errno
from pathlib import Path

import pytest

from bpelab import InputError
from bpelab.site.folder import hashed_name, write_site

INDEX = b'<meta name="generator" content="bpelab site">'


def named(**files):
    return {hashed_name(f"{name}.js", data): data for name, data in files.items()}


def contents(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def site_of(index, files):
    return {"index.html": index, ".nojekyll": b"", **{f"files/{name}": data for name, data in files.items()}}


def put(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def test_a_new_build_removes_its_old_files_and_keeps_the_owners(tmp_path):
    write_site(tmp_path, INDEX + b"1", named(same=b"s", changed=b"old", gone=b"g"))
    owners = {"CNAME": b"bpe.example", "files/notes.txt": b"mine", "files/app.0123456789ab.js": b"mine", "a/b": b""}
    put(tmp_path, owners)
    write_site(tmp_path, INDEX + b"2", new := named(same=b"s", changed=b"new"))
    assert contents(tmp_path) == site_of(INDEX + b"2", new) | owners


def test_a_new_build_mends_a_damaged_file(tmp_path):
    write_site(tmp_path, INDEX, files := named(app=b"whole"))
    put(tmp_path / "files", dict.fromkeys(files, b"who"))
    write_site(tmp_path, INDEX, files)
    assert contents(tmp_path) == site_of(INDEX, files)


@pytest.mark.parametrize("name", ["index.html", "thesis.tex", "files", "files/a.0123456789ab.js", "photos/a.jpg"])
def test_any_other_folder_is_left_alone(tmp_path, name):
    put(tmp_path, {name: b"mine"})
    with pytest.raises(InputError, match=f"holds “{name.partition('/')[0]}.*not a site"):
        write_site(tmp_path, INDEX, named(app=b"a"))
    assert contents(tmp_path) == {name: b"mine"}


def test_a_file_is_no_folder(tmp_path):
    put(tmp_path, {"site": b"mine"})
    with pytest.raises(InputError, match="is a file"):
        write_site(tmp_path / "site", INDEX, {})


def test_an_empty_clone_with_the_remains_of_a_killed_build_is_accepted(tmp_path):
    put(tmp_path, {".git/HEAD": b"ref"})
    put(tmp_path / "files", named(left=b"over"))
    write_site(tmp_path, INDEX, files := named(app=b"a"))
    assert contents(tmp_path) == site_of(INDEX, files) | {".git/HEAD": b"ref"}


@pytest.mark.parametrize("last", ["second", "index.html"])
def test_a_full_disk_leaves_the_old_site_whole(tmp_path, monkeypatch, last):
    write_site(tmp_path, INDEX, old := named(first=b"1", second=b"2"))
    write_bytes = Path.write_bytes

    def write_half(path, data):
        write_bytes(path, data[:1] if last in path.name else data)
        if last in path.name:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", write_half)
    with pytest.raises(InputError, match="No space left on device"):
        write_site(tmp_path, INDEX + b"new", named(first=b"one", second=b"two"))
    assert contents(tmp_path) == site_of(INDEX, old)
