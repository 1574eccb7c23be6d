"""The runner's tasks for worksheets."""

from functools import partial

from bpelab._limits import Limits
from bpelab.bpe.options import Options, check_options
from bpelab.engine.ports import Report, Task
from bpelab.practice.problems import Problem
from bpelab.practice.worksheets import check_variants, set_label, variants, write_worksheets
from bpelab.protocol.answers import SheetFile
from bpelab.protocol.commands import AskWorksheet, SheetSet

PROBLEM_SECONDS = 0.03


def search_seconds(options: Options, problems: int = 1) -> float:
    """An estimate for the runner. The higher the minimum count, the fewer draws make a problem."""
    return PROBLEM_SECONDS * options.min_count * problems


def worksheet_task(query: AskWorksheet) -> Task[SheetFile]:
    return Task(partial(_worksheet, query), _checked_seconds(query.sheets))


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
