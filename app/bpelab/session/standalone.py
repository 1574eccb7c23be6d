"""The run as one HTML file: the page's own views, with recorded frames in place of the socket."""

import base64
import gzip
import posixpath
import re
from functools import partial

import msgspec

from bpelab._errors import InputError
from bpelab._templates import static_files, stylesheet, templates
from bpelab.bpe.run import Run
from bpelab.explain.positions import done_position
from bpelab.formats.stored import VERSION, Stored
from bpelab.session.commands import View
from bpelab.session.editing import Draft
from bpelab.session.frames import Framer
from bpelab.session.playhead import MERGE_SECONDS
from bpelab.session.polls import Poll
from bpelab.session.preparing import Packed, Prepared
from bpelab.session.summary import summarize

MOST_MERGES = 200
_ENTRY = "js/replay.js"
_IMPORT = re.compile(r'^((?:import|\}) [^"\n]*?from )"(\.[^"]+)";', re.MULTILINE)


def write_standalone(run: Run, stored: Stored) -> str:
    if run.merges > MOST_MERGES:
        raise InputError(
            f"An html export holds up to {MOST_MERGES} merges, and this run has {run.merges:,}. Lower Max merges."
        )
    recording = gzip.compress(msgspec.json.encode(_recording(run, stored)), mtime=0)
    return (
        templates()
        .get_template("page.html")
        .render(
            standalone=True,
            stylesheet=stylesheet(),
            modules={name: _data_url(source) for name, source in _modules().items()},
            entry=_ENTRY,
            recording=base64.b64encode(recording).decode(),
            merge_seconds=MERGE_SECONDS,
        )
    )


def _recording(run: Run, stored: Stored) -> dict[str, object]:
    prepared = Prepared(Packed(stored.setup.corpus, b"", b""), run)
    framer, view = Framer(prepared), View(rows=24, rules=MOST_MERGES)
    summary = summarize(Draft(prepared.order, preset=stored.preset, name=stored.name), prepared, framer)
    frames = [framer.whole_frame(position, view) for position in range(done_position(run.merges) + 1)]
    questions = {
        frame.merge: Poll("1", run, frame.merge).applied_to(frame, framer, {})
        for frame in frames
        if frame.phase == "count"
    }
    public = msgspec.structs.replace(summary, link=f"v={VERSION}", text=None, sample="")
    return {"summary": public, "frames": frames, "questions": questions}


def _modules() -> dict[str, str]:
    """The modules that the entry needs. A data: URL has no folder, so imports go by name through an import map."""
    files, waiting = static_files(), [_ENTRY]
    modules: dict[str, str] = {}

    def by_name(folder: str, found: re.Match[str]) -> str:
        waiting.append(posixpath.normpath(posixpath.join(folder, found[2])))
        return f'{found[1]}"{waiting[-1]}";'

    while waiting:
        if (name := waiting.pop()) not in modules:
            source = files[name].read_text(encoding="utf-8")
            modules[name] = _IMPORT.sub(partial(by_name, posixpath.dirname(name)), source)
    return modules


def _data_url(source: str) -> str:
    return "data:text/javascript;base64," + base64.b64encode(source.encode()).decode()
