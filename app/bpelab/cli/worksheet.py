"""`bpelab worksheet`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

import click

from bpelab._errors import InputError, quoted
from bpelab.cli.setups import option_flags, options_from
from bpelab.formats.files import write_file
from bpelab.practice.problems import LEVELS, ProblemRequest
from bpelab.practice.worksheets import WRITERS, variants, write_worksheets

_SET_FLAGS = (
    click.option("--seed", type=click.IntRange(0, 10**15), default=1, show_default=True, help="Picks the problems."),
    click.option("--variants", "count", type=int, default=1, show_default=True, help="How many the set has."),
    click.option("--level", type=click.IntRange(1, len(LEVELS)), default=2, show_default=True, help="The difficulty."),
    click.option("--tied", is_flag=True, help="Each variant has one tie. Otherwise none has any."),
)


def set_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the flags that, with the options, decide a set of worksheets."""
    for flag in reversed(_SET_FLAGS):
        command = flag(command)
    return command


@click.command()
@set_flags
@option_flags
@click.option("--to", required=True, type=click.Choice(list(WRITERS)), help="The format.")
@click.option("-o", "folder", required=True, type=click.Path(path_type=Path), help="The folder to write into.")
def worksheet(seed: int, count: int, level: Literal[1, 2, 3], tied: bool, to: str, folder: Path, **flags: Any) -> None:
    """Write homework problems, a worked key, and the answers as a spreadsheet."""
    wanted = ProblemRequest(seed, level, tied)
    files = write_worksheets(wanted, variants(wanted, options_from(flags), count), to)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make the folder {quoted(str(folder), 200)}: {error.strerror}.") from None
    for name, text in files.items():
        write_file(folder / name, text.encode())
        click.echo(folder / name)
