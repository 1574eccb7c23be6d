"""`bpelab mark`."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, Literal

import click

from bpelab.cli.progress import progress_bars
from bpelab.cli.setups import encoding_flag, option_flags, options_from
from bpelab.cli.worksheet import set_flags
from bpelab.corpus.decoding import decode_text
from bpelab.formats.files import read_file, refuse_to_overwrite, write_file
from bpelab.practice.marking.classes import ClassSummary, mark_class
from bpelab.practice.marking.table import read_table
from bpelab.practice.problems import ProblemRequest
from bpelab.practice.worksheets import variants


@click.command()
@click.argument("answers")
@set_flags
@option_flags
@encoding_flag
@click.option("-o", "output", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The file to write.")
def mark(answers: str, seed: int, count: int, level: Literal[1, 2, 3], tied: bool, output: Path, **flags: Any) -> None:
    """Mark ANSWERS, a class's CSV with the columns variant and merges. Give the flags that made the worksheets."""
    refuse_to_overwrite(output, answers)
    text, notices = decode_text(read_file(answers, "The file of answers"), flags["encoding"])
    table = read_table(text)
    with progress_bars() as report:
        wanted = ProblemRequest(seed, level, tied)
        problems = variants(wanted, options_from(flags), count, partial(report, "searching"))
        marked, summary = mark_class(table, problems, partial(report, "marking"))
    write_file(output, marked.encode())
    click.echo("\n".join(_summary_lines(summary)))
    for notice in filter(None, (*notices, *summary.notices, summary.warning)):
        click.echo(notice, err=True)


def _summary_lines(summary: ClassSummary) -> Iterator[str]:
    yield summary.headline
    if summary.mistakes:
        yield "\nThe commonest mistakes, by the number of learners:"
        yield from (f"{count:>6,}  {title}" for title, count in summary.mistakes)
    if summary.flagged:
        yield "\nNot scored:"
        yield from (f"  {line}" for line in summary.flagged)
