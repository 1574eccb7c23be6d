"""The `bpelab` command."""

import io
import sys
from typing import Any

import click

from bpelab._errors import InputError
from bpelab.cli.check import check
from bpelab.cli.encode import encode
from bpelab.cli.export import export
from bpelab.cli.serve import serve
from bpelab.cli.train import train
from bpelab.cli.worksheet import worksheet


class _BadInput(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise _BadInput(str(error)) from None


@click.group(
    cls=_Commands,
    commands=[serve, train, encode, export, check, worksheet],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="bpelab")
def commands() -> None:
    """Watch byte-pair encoding learn, merge by merge. With no command, open the page."""


def main() -> None:
    # Tokens are any Unicode, and Windows would write pipes in its own code page.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    commands(prog_name="bpelab")
