"""One viewer's state."""

from collections import deque
from copy import copy
from typing import NamedTuple

from msgspec.structs import replace

from bpelab._errors import coded
from bpelab.bpe.setup import Choice
from bpelab.engine.playhead import Playhead
from bpelab.engine.ports import Clock
from bpelab.engine.wire import Request
from bpelab.explain.positions import position_of
from bpelab.formats.document import Document
from bpelab.formats.loading import LoadedRun
from bpelab.protocol import commands


class Cut(NamedTuple):
    """The choices and the position as they were before a lower Max merges cut them short."""

    series: int
    choices: tuple[Choice, ...]
    playhead: Playhead


class Session:
    """The open document, the position in it, and the requests that wait their turn. It starts with nothing open."""

    def __init__(self, clock: Clock) -> None:
        self.opened: tuple[Document, LoadedRun] | None = None
        """The viewer's own document, and its run, which other viewers may share."""
        self.playhead = Playhead(clock)
        self.queue: deque[Request] = deque()
        self._cut: Cut | None = None

    @property
    def current(self) -> tuple[Document, LoadedRun]:
        """The document at the present position, and its run."""
        if not self.opened:
            raise coded("nothing-open", "No corpus is open. Choose one first.")
        return self.opened[0]._replace(place=self.playhead.place), self.opened[1]

    def has_same_words(self, typed: Document) -> bool:
        """Whether typing, such as a new line or a space, changed no word. The choices and the position then stay."""
        if not self.opened or not typed.was_read or typed.name:
            return False
        return replace(typed.setup.corpus, original=None) == replace(self.opened[0].setup.corpus, original=None)

    def cut_by(self, command: commands.SetMaxMerges) -> Cut | None:
        """What the earlier commands of this one's series cut off."""
        return self._cut if self._cut and command.series and self._cut.series == command.series else None

    def open(self, document: Document, loaded: LoadedRun, command: commands.Edit) -> None:
        """Takes up the result of an edit, and moves to where that kind of edit leads."""
        merges, cut = loaded.run.merges, None
        if isinstance(command, commands.SetMaxMerges):
            cut = self._resize(command, document.setup.choices, merges)
        elif isinstance(command, commands.Open):
            self.playhead.load(merges, position_of(document.place, merges), command.goal, command.running)
        elif not (isinstance(command, commands.UseText) and self.has_same_words(document)):
            self.playhead.load(merges, position_of(document.place, merges))
            if isinstance(command, commands.Choose):
                self.playhead.finish_merge()
        self.opened, self._cut = (document, loaded), cut

    def _resize(self, command: commands.SetMaxMerges, choices: tuple[Choice, ...], merges: int) -> Cut | None:
        before = self.cut_by(command) or Cut(command.series, self.current[0].setup.choices, copy(self.playhead))
        was = before.playhead
        self.playhead.merges, self.playhead.position = was.merges, was.position
        self.playhead.goal, self.playhead.running = was.goal, was.running
        self.playhead.resize(merges)
        return before if choices != before.choices or merges < was.merges else None
