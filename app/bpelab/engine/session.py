"""One viewer's state."""

from collections import deque

from bpelab._errors import coded
from bpelab.engine.playhead import Playhead
from bpelab.engine.ports import Clock
from bpelab.engine.wire import Request
from bpelab.explain.positions import position_of
from bpelab.formats.document import Document
from bpelab.formats.loading import LoadedRun
from bpelab.protocol import commands


class Session:
    """The open document, the position in it, and the requests that wait their turn. It starts with nothing open."""

    def __init__(self, clock: Clock) -> None:
        self.opened: tuple[Document, LoadedRun] | None = None
        """The viewer's own document, and its run, which other viewers may share."""
        self.playhead = Playhead(clock)
        self.queue: deque[Request] = deque()

    @property
    def current(self) -> tuple[Document, LoadedRun]:
        """The document at the present position, and its run."""
        if not self.opened:
            raise coded("nothing-open", "No corpus is open. Choose one first.")
        return self.opened[0]._replace(place=self.playhead.place), self.opened[1]

    def open(self, document: Document, loaded: LoadedRun, command: commands.Edit) -> None:
        """Takes up the result of an edit, and moves to where that kind of edit leads."""
        before, merges = self.opened, loaded.run.merges
        is_typed = isinstance(command, commands.UseText) and document.was_read and not command.name
        if is_typed and before and before[1].packed == loaded.packed:
            # A new line or a space changed no word, so the choices and the position stay.
            self.opened = document._replace(setup=before[0].setup), before[1]
            return
        self.opened = document, loaded
        if isinstance(command, commands.SetMaxMerges):
            self.playhead.resize(merges)
        elif isinstance(command, commands.Open):
            self.playhead.load(merges, position_of(document.place, merges), command.goal, command.running)
        else:
            self.playhead.load(merges, position_of(document.place, merges))
            if isinstance(command, commands.Choose):
                self.playhead.finish_merge()
