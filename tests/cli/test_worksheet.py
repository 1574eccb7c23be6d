from pathlib import Path

import pytest


@pytest.mark.parametrize(("to", "ending"), [("html", "html"), ("markdown", "md"), ("latex", "tex")])
def test_the_sheets_and_the_key_are_separate_files(bpelab, to, ending):
    result = bpelab(f"worksheet --variants 3 --convention alphabetical --to {to} -o new/folder")
    sheet, key, answers = map(Path, result.stdout.split())
    assert (sheet.name, key.name, answers.name) == (f"worksheet.{ending}", f"key.{ending}", "answers.csv")
    assert sheet.read_text("utf-8").count("Convention: Alphabetical") == 3
    assert key.read_text("utf-8").count("Key to variant") == 3


def test_the_seed_decides_the_sheets(bpelab):
    for folder, seed in zip("abc", (5, 5, 6), strict=True):
        bpelab(f"worksheet --seed {seed} --to markdown -o {folder}")
    a, b, c = (Path(folder, "worksheet.md").read_bytes() for folder in "abc")
    assert a == b != c


@pytest.mark.parametrize(("arguments", "cause"), [("--variants 0 -o out", "variants"), ("-o taken", "taken")])
def test_bad_input_exits_with_2(bpelab, arguments, cause):
    Path("taken").touch()
    assert cause in bpelab(f"worksheet --to html {arguments}", status=2).stderr
    assert not Path("out").exists()
