"""The CORPUS argument and the flags that commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, get_args

import click
from msgspec.structs import replace

from bpelab._errors import InputError, quoted
from bpelab._limits import LOCAL_LIMITS
from bpelab.bpe.options import CONVENTIONS, DEFAULT_CONVENTION, VALUES, Options, convention_options, resolve_options
from bpelab.bpe.setup import DEFAULT_MERGES
from bpelab.corpus.presets import presets
from bpelab.corpus.reading import CorpusFormat
from bpelab.formats.document import Document
from bpelab.formats.files import is_file, read_file
from bpelab.formats.loading import preset_document, read_document
from bpelab.formats.saved import looks_saved, read_saved

_Decorated = TypeVar("_Decorated", bound=Callable[..., Any])

_READINGS = {
    "counts": "a table of counts. For running text, add --format text",
    "list": "a list of words. For running text, add --format text",
    "text": "running text. For a table of counts, add --format counts",
}
_FLAGS = (
    click.option("--convention", type=click.Choice(list(CONVENTIONS)), help="[default: textbook, or the preset's]"),
    click.option("--format", type=click.Choice(get_args(CorpusFormat)), default="auto", help="How to read the corpus."),
    click.option("--split", type=click.Choice(VALUES["split"]), help="How running text becomes words."),
    click.option("--unit", type=click.Choice(VALUES["unit"]), help="The base symbols."),
    click.option("--marker", type=click.Choice(VALUES["marker"]), help="How a word's edge is marked."),
    click.option("--marker-text", help="How the marker is spelled."),
    click.option("--ties", type=click.Choice(VALUES["ties"]), help="Which pair wins among equal counts."),
    click.option("--min-count", type=int, help="Stop when the best count is below this."),
    click.option("--lowercase", is_flag=True, default=None, help="Lower-case the corpus."),
    click.option("--special", multiple=True, help="A string that cuts the text and is never merged. Repeatable."),
)
encoding_flag = click.option("--encoding", metavar="NAME", help="The encoding of what is read.  [default: detected]")


def option_flags(command: _Decorated) -> _Decorated:
    for flag in reversed(_FLAGS):
        command = flag(command)
    return command


def options_from(flags: dict[str, Any], inherited: Options | None = None) -> Options:
    if flags["convention"] or not inherited:
        inherited = convention_options(flags["convention"] or DEFAULT_CONVENTION)
    overrides = {name: flags[name] for name in Options.__struct_fields__}
    return resolve_options(inherited, **{**overrides, "special": flags["special"] or None})


def find_document(name: str, flags: dict[str, Any]) -> Document:
    """A file, standard input, a saved file or a preset, under the flags. Says on standard error how it was read."""
    if is_file(name):
        data = read_file(name, "The corpus")
        if not looks_saved(data):
            options = options_from(flags)
            document = read_document(data, options, flags["format"], DEFAULT_MERGES, LOCAL_LIMITS, flags["encoding"])
            for line in (f"Read as {_READINGS[document.setup.corpus.read_as]}.", *document.notices):
                click.echo(line, err=True)
            return document._replace(name="" if name == "-" else Path(name).name.encode(errors="replace").decode())
        document = read_saved(data, LOCAL_LIMITS, flags["encoding"])
    elif name in presets():
        document = preset_document(name)
    else:
        problem = "is a folder" if Path(name[:255]).is_dir() else "is neither a file nor a preset"
        raise InputError(f"{quoted(name, 200)} {problem}. The presets are: {', '.join(presets())}.")
    setup = document.setup
    options = options_from(flags, setup.options)
    return (
        document if options == setup.options else document._replace(setup=replace(setup, options=options, choices=()))
    )
