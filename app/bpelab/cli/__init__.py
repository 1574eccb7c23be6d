"""The `bpelab` command."""

import gc
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from bpelab._errors import InputError

# Each is a function in the module of the same name, imported only when it is needed.
_COMMANDS = ("check", "encode", "export", "mark", "serve", "site", "train", "worksheet")


def _load(name: str) -> click.Command:
    gc.disable()  # Imports make many objects and little garbage.
    try:
        command: click.Command = getattr(import_module(f"{__name__}.{name}"), name)
        return command
    finally:
        gc.enable()


class _BadInput(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # For a misspelled name, click suggests one of those that it has.
        for name in (cmd_name,) if cmd_name in _COMMANDS else _COMMANDS:
            self.add_command(_load(name))
        return super().get_command(ctx, cmd_name)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise _BadInput(str(error)) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="bpelab")
def commands() -> None:
    """Watch byte-pair encoding learn, merge by merge. With no command, open the page."""


def main() -> None:
    # Tokens are any Unicode, and Windows would write pipes in its own code page.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Nothing here multiplies matrices, and NumPy would start a busy thread for each core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        commands(prog_name="bpelab")
    finally:
        gc.freeze()  # Spares the exit a last search for garbage.
