"""Every frame of a run, for a page that has no engine: an exported file, or a site that is still loading."""

import msgspec

from bpelab._limits import LOCAL_LIMITS
from bpelab.explain.positions import done_position
from bpelab.formats.loading import LoadedRun, load, preset_document
from bpelab.frames.poll import Poll, candidates
from bpelab.frames.summary import summarize
from bpelab.frames.train import Framer
from bpelab.protocol.commands import View
from bpelab.protocol.frames import Frame, Recording, TokenStyles


def record(loaded: LoadedRun) -> Recording:
    framer, view = Framer(loaded), View(rows=24, rules=1)
    frames = [framer.whole_frame(position, view) for position in range(done_position(loaded.run.merges) + 1)]
    questions = {frame.merge: _question(frame, framer) for frame in frames if frame.phase == "count"}
    rules = [rule for frame in frames if frame.phase == "add" for rule in frame.rules]
    styles: TokenStyles = {}
    for frame in (*frames, *questions.values()):
        styles |= frame.styles
        frame.rules, frame.styles = [], {}
    return Recording(summarize(loaded.document, loaded, framer), frames, questions, rules, styles, loaded.run.merges)


def preset_recording(name: str) -> bytes:
    """A preset under its own convention and the default Max merges, as JSON."""
    recording = record(load(preset_document(name)).for_page())
    recording.most_merges = load(preset_document(name, LOCAL_LIMITS.merges)).run.merges
    return msgspec.json.encode(recording)


def _question(frame: Frame, framer: Framer) -> Frame:
    """With no room there are no votes, so no candidate needs a verdict."""
    unjudged = dict.fromkeys(candidates(framer.run, frame.merge), ("", ""))
    return Poll("1", framer.run, frame.merge, unjudged).applied_to(frame, framer, {})
