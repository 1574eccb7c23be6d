"""The run as one HTML file: the page's own views, with recorded frames in place of the socket."""

import base64
import gzip

import msgspec

from bpelab._errors import InputError
from bpelab._templates import modules_of, stylesheet, templates
from bpelab.bpe.history import Run
from bpelab.export.recording import record
from bpelab.formats.document import Document
from bpelab.formats.loading import LoadedRun
from bpelab.frames.timing import MERGE_SECONDS

MOST_MERGES = 200
_ENTRY = "js/entries/replay.js"


def write_standalone(run: Run, document: Document) -> str:
    if run.merges > MOST_MERGES:
        raise InputError(
            f"An html export holds up to {MOST_MERGES} merges, and this run has {run.merges:,}. Lower Max merges."
        )
    recorded = record(
        LoadedRun(document._replace(was_read=False, notices=()), run, corpus_size=document.setup.corpus.size())
    )
    recorded.summary = msgspec.structs.replace(recorded.summary, link="v=1", corpus="", text=None, sample="")
    recording = gzip.compress(msgspec.json.encode(recorded), compresslevel=6, mtime=0)
    return (
        templates()
        .get_template("page.html")
        .render(
            standalone=True,
            site=None,
            stylesheet=stylesheet(),
            modules={name: _data_url(source) for name, source in modules_of(_ENTRY).items()},
            entry=_ENTRY,
            recording=base64.b64encode(recording).decode(),
            merge_seconds=MERGE_SECONDS,
        )
    )


def _data_url(source: str) -> str:
    """It has no folder, so imports go by name through an import map."""
    return "data:text/javascript;base64," + base64.b64encode(source.encode()).decode()
