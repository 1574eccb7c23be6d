import csv
from pathlib import Path

import pytest

CLASS = [["Name", "VARIANT", "Merges"], ["Zoë Müller", "1", "e a\nm ea\nmea n"], ["José", "2", "s _; e s_"]]


@pytest.mark.parametrize(("delimiter", "encoding"), [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")])
def test_a_class_is_marked_as_spreadsheets_save_it(bpelab, delimiter, encoding):
    with Path("class.csv").open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(CLASS)
    result = bpelab("mark class.csv --variants 2 -o marks.csv")
    with Path("marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file, delimiter=delimiter.replace("\t", ",")))
    assert [row[:3] for row in rows] == CLASS
    assert [row[3:6] for row in rows] == [["right", "out_of", "first_wrong"], ["3", "3", ""], ["2", "3", "3"]]
    assert "1  Stopping too early" in result.stdout


def test_the_flags_of_a_worksheet_mark_its_answers(bpelab):
    flags = "--seed 5 --variants 2 --level 1 --tied --convention cs336"
    bpelab(f"worksheet {flags} --to markdown -o .")
    assert "2 of 2 rows. The mean is 8.0 out of 8." in bpelab(f"mark answers.csv {flags} -o marks.csv").stdout


@pytest.mark.parametrize(("output", "cause"), [("class.csv", "overwrite"), ("marks.csv", "“merges”")])
def test_bad_input_exits_with_2_and_writes_nothing(bpelab, output, cause):
    Path("class.csv").write_text("variant\n1\n")
    assert cause in bpelab(f"mark class.csv -o {output}", status=2).stderr
    assert [path.read_text() for path in Path().iterdir()] == ["variant\n1\n"]
