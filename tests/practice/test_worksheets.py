import csv
import re
import shutil
import subprocess

import pytest

from bpelab._errors import InputError
from bpelab.bpe.options import CONVENTIONS, convention_options
from bpelab.practice.problems import ProblemRequest
from bpelab.practice.worksheets import set_label, variants, word_list, write_worksheets
from tests import oracle
from tests.practice import naive

TEXTBOOK = convention_options("textbook")


def written(wanted, options, count, to):
    return write_worksheets(wanted, variants(wanted, options, count), to)


@pytest.mark.parametrize("tied", [False, True])
def test_variants_are_distinct_and_equally_hard(tied):
    problems = variants(ProblemRequest(1, 1, tied), TEXTBOOK, 30)
    results = list(map(naive.worked, problems))
    assert len({frozenset(problem.run.words()) for problem in problems}) == 30
    assert len({tuple(result.spelled_merges()) for result in results}) == 30
    assert {sum(s.pairs[0][1] == s.pairs[1][1] for s in result.steps[:-1]) for result in results} == {int(tied)}


@pytest.mark.parametrize("count", [0, 101])
def test_the_number_of_variants_is_bounded(count):
    with pytest.raises(InputError, match="from 1 to 100"):
        variants(ProblemRequest(1), TEXTBOOK, count)


def table_after(title, text):
    """The cells of the first Markdown table whose header starts with the title, a list for each row."""
    lines = text[re.search(rf"\| *{title} ", text).start() :].split("\n\n")[0].strip().split("\n")
    return [[cell.strip() for cell in line.strip("|").split("|")] for line in lines if "---" not in line]


def tokens_in(text):
    return re.findall("`([^`]+)`", text)


@pytest.mark.parametrize("tied", [False, True])
@pytest.mark.parametrize("name", CONVENTIONS)
def test_the_key_is_the_oracles_answer_to_the_printed_sheet(name, tied):
    options = convention_options(name)
    files = written(ProblemRequest(7, 3, tied), options, 4, "markdown")
    sheets, (overview, *keys) = (re.split(r"(?m)^# ", files[name])[1:] for name in ("worksheet.md", "key.md"))
    answers = csv.DictReader(files["answers.csv"].removeprefix("\ufeff").splitlines())
    assert len(sheets) == 4
    for sheet, key, line, answer in zip(sheets, keys, table_after("Variant", overview)[1:], answers, strict=True):
        assert f"Convention: {CONVENTIONS[name].title}" in sheet.replace("\\", "")
        assert not tokens_in(sheet)
        words, frequencies = table_after("Word", sheet)
        result = oracle.train(dict(zip(words[1:], map(int, frequencies[1:]), strict=True)), options, 4)
        spellings = [text.decode("latin-1") if isinstance(text, bytes) else text for text in result.spellings]
        merges = [[spellings[token] for token in pair] for pair in result.merges]
        counts, totals = [step.pairs[0][1] for step in result.steps[:-1]], [step.total for step in result.steps]

        rows = table_after("Step", key)[1:]
        assert [tokens_in(row[1]) for row in rows] == merges
        assert [list(map(int, row[3:])) for row in rows] == [
            [counts[n], result.vocab_size(n + 1), totals[n + 1]] for n in range(4)
        ]
        listed, measures, encoding = re.findall(r"(?m)^[123]\\?\. .*", key.replace("\\", ""))
        assert [tokens_in(part) for part in listed.split(";")] == merges
        assert list(map(int, re.findall(r"with (\d+)", listed))) == counts
        assert f"{totals[0]} at the start and {totals[-1]} at the end" in measures
        assert float(re.search(r"([\d.]+)x", measures)[1]) == pytest.approx(totals[0] / totals[-1], abs=0.00501)
        assert measures.endswith(f"= {result.vocab_size(4)}.")
        encoded = oracle.encode_word(result, re.search("split “(.+)”", sheet)[1])
        assert tokens_in(encoding.split("gives")[-1]) == [spellings[token] for token in encoded]

        assert [tokens_in(part) for part in line[1].split(", ")] == merges
        assert line[2].startswith(f"{totals[0]} ÷ {totals[-1]} = ")
        assert line[3] == answer["vocabulary_size"] == str(result.vocab_size(4))
        assert tokens_in(line[4]) == answer["encoding"].split() == [spellings[token] for token in encoded]
        assert answer["words"] == ", ".join(map(" ".join, zip(words[1:], frequencies[1:], strict=True)))
        assert answer["merges"] == "; ".join(map(" ".join, merges))
        assert (answer["tokens_at_start"], answer["tokens_at_end"]) == (str(totals[0]), str(totals[-1]))


def test_a_sheet_states_all_that_counts_in_the_vocabulary():
    files = written(ProblemRequest(1, 3), convention_options("cs336"), 1, "html")
    assert "all 256 bytes. Count the special token &lt;|endoftext|&gt;" in files["worksheet.html"]
    assert "256 + 1 special + 4 = 261" in files["key.html"]


def test_sheets_and_key_share_a_label_and_only_the_key_has_the_seed():
    wanted = ProblemRequest(481516, 1)
    label = set_label(variants(wanted, TEXTBOOK, 1))
    sheets, key, _ = written(wanted, TEXTBOOK, 2, "markdown").values()
    for text in (sheets, key):
        assert re.findall(r"Set (\S+), variant (\d)", text) == [(label, "1"), (label, "2")]
    assert "481516" in key
    assert "481516" not in sheets
    others = [(ProblemRequest(481517, 1), TEXTBOOK), (wanted, convention_options("sennrich"))]
    assert len({label, *(set_label(variants(*other, 1)) for other in others)}) == 3


def test_a_released_seed_keeps_its_problems_and_its_label():
    problems = variants(ProblemRequest(1, 2), TEXTBOOK, 3)
    assert (set_label(problems), word_list(problems[2])) == ("WZV-MCN", "that 6, acts 3, cats 5, chats 3")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="latex: pdflatex is not installed")
@pytest.mark.parametrize("name", ["sentencepiece", "subword-nmt"])
def test_latex_compiles_with_a_page_for_each_variant(name, tmp_path):
    """These two conventions take the most words to state."""
    logs = {}
    files = written(ProblemRequest(1, 3, True), convention_options(name), 2, "latex")
    for file in ("worksheet.tex", "key.tex"):
        (tmp_path / file).write_text(files[file], encoding="utf-8")
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", file]
        logs[file] = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout
    assert b"(2 pages" in logs["worksheet.tex"]
    assert not any(b"Overfull" in log for log in logs.values())
