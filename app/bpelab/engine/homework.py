"""The runner's tasks for worksheets and their marking."""

from functools import partial

from bpelab._limits import Limits
from bpelab.bpe.options import Options, check_options
from bpelab.corpus.decoding import decode_text
from bpelab.engine.ports import Report, Task
from bpelab.practice.marking.classes import mark_class
from bpelab.practice.marking.table import read_table
from bpelab.practice.problems import Problem
from bpelab.practice.worksheets import check_variants, set_label, variants, write_worksheets
from bpelab.protocol.answers import MarkedClass, SheetFile
from bpelab.protocol.commands import AskWorksheet, SheetSet

PROBLEM_SECONDS = 0.03
_BYTES_MARKED_A_SECOND = 10_000


def search_seconds(options: Options, problems: int = 1) -> float:
    """An estimate for the runner. The higher the minimum count, the fewer draws make a problem."""
    return PROBLEM_SECONDS * options.min_count * problems


def worksheet_task(query: AskWorksheet) -> Task[SheetFile]:
    return Task(partial(_worksheet, query), _checked_seconds(query.sheets))


def marking_task(sheets: SheetSet, data: bytes) -> Task[MarkedClass]:
    return Task(partial(_mark, sheets, data), _checked_seconds(sheets) + len(data) / _BYTES_MARKED_A_SECOND)


def _checked_seconds(sheets: SheetSet) -> float:
    check_options(sheets.options)
    check_variants(sheets.variants)
    return search_seconds(sheets.options, sheets.variants)


def _problems(sheets: SheetSet, report: Report) -> list[Problem]:
    return variants(sheets.problem, sheets.options, sheets.variants, partial(report, "searching"))


def _worksheet(query: AskWorksheet, limits: Limits, report: Report) -> SheetFile:
    problems = _problems(query.sheets, report)
    files = write_worksheets(query.sheets.problem, problems, query.to)
    name = next(name for name in files if name.startswith(query.file))
    return SheetFile(set_label(problems), name, files[name])


def _mark(sheets: SheetSet, data: bytes, limits: Limits, report: Report) -> MarkedClass:
    report("reading", 0, 1)
    text, notices = decode_text(data)
    marked, summary = mark_class(read_table(text), _problems(sheets, report), partial(report, "marking"))
    summary.notices += notices
    return MarkedClass(marked, summary)
