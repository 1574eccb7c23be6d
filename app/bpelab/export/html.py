"""The run as one HTML file: the page's own views, with recorded frames in place of the socket."""

import base64
import gzip

import msgspec

from bpelab._errors import InputError
from bpelab._templates import modules_of, stylesheet, templates
from bpelab.bpe.history import Run
from bpelab.explain.positions import done_position
from bpelab.formats.document import Document
from bpelab.formats.loading import LoadedRun
from bpelab.frames.poll import Poll, candidates
from bpelab.frames.summary import summarize
from bpelab.frames.timing import MERGE_SECONDS
from bpelab.frames.train import Framer
from bpelab.protocol.commands import View
from bpelab.protocol.frames import Frame, TokenStyles

MOST_MERGES = 200
_ENTRY = "js/entries/replay.js"


def write_standalone(run: Run, document: Document) -> str:
    if run.merges > MOST_MERGES:
        raise InputError(
            f"An html export holds up to {MOST_MERGES} merges, and this run has {run.merges:,}. Lower Max merges."
        )
    recording = gzip.compress(msgspec.json.encode(_recording(run, document)), compresslevel=6, mtime=0)
    return (
        templates()
        .get_template("page.html")
        .render(
            standalone=True,
            stylesheet=stylesheet(),
            modules={name: _data_url(source) for name, source in modules_of(_ENTRY).items()},
            entry=_ENTRY,
            recording=base64.b64encode(recording).decode(),
            merge_seconds=MERGE_SECONDS,
        )
    )


def _recording(run: Run, document: Document) -> dict[str, object]:
    loaded = LoadedRun(document, run, corpus_size=document.setup.corpus.size())
    framer, view = Framer(loaded), View(rows=24, rules=1)
    summary = summarize(document._replace(was_read=False, notices=()), loaded, framer)
    frames = [framer.whole_frame(position, view) for position in range(done_position(run.merges) + 1)]
    questions = {frame.merge: _question(frame, framer) for frame in frames if frame.phase == "count"}
    # The rules and the styles are stored once, and the player adds them to each frame.
    rules = [rule for frame in frames if frame.phase == "add" for rule in frame.rules]
    styles: TokenStyles = {}
    for frame in (*frames, *questions.values()):
        styles |= frame.styles
        frame.rules, frame.styles = [], {}
    public = msgspec.structs.replace(summary, link="v=1", corpus="", text=None, sample="")
    return {"summary": public, "frames": frames, "questions": questions, "rules": rules, "styles": styles}


def _question(frame: Frame, framer: Framer) -> Frame:
    """With no room there are no votes, so no candidate needs a verdict."""
    unjudged = dict.fromkeys(candidates(framer.run, frame.merge), ("", ""))
    return Poll("1", framer.run, frame.merge, unjudged).applied_to(frame, framer, {})


def _data_url(source: str) -> str:
    """It has no folder, so imports go by name through an import map."""
    return "data:text/javascript;base64," + base64.b64encode(source.encode()).decode()
