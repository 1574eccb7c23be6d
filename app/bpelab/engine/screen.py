"""What one page is shown of its session."""

from bpelab._errors import InputError
from bpelab.engine.ports import Host
from bpelab.engine.session import Session
from bpelab.explain.positions import position_of
from bpelab.formats.links import Link
from bpelab.frames.poll import Poll, place_to_ask
from bpelab.frames.summary import summarize
from bpelab.frames.train import Framer
from bpelab.protocol import commands
from bpelab.protocol.replies import StoreCorpus


class Screen:
    """Sends a session's summaries and frames, for the visible part of each list and with any question to the room."""

    def __init__(self, session: Session, host: Host) -> None:
        self._session, self._host = session, host
        self.view = commands.View()
        self._framer: Framer | None = None
        self._poll: Poll | None = None
        self._stored_key: str | None = None

    @property
    def has_open_question(self) -> bool:
        poll = self._standing_poll()
        return poll is not None and not poll.is_revealed

    def show_run(self, command: commands.Edit) -> None:
        """Announces the run that `command` has just opened."""
        document, loaded = self._session.current
        self._framer = Framer(loaded)
        summary = summarize(document, loaded, self._framer)
        key = summary.corpus if summary.is_stored else None
        is_link = isinstance(command, commands.Open)
        if key and key != self._stored_key and not (is_link and command.size):
            self._host.send(StoreCorpus(key, loaded.packed))
        self._stored_key = key
        self._host.send(summary)
        question = Link(command.link).question if isinstance(command, commands.Open) and command.link.strip("#") else ""
        if question and document.place.phase in ("count", "best"):
            self._poll = Poll(question, loaded.run, document.place.merge)

    def ask(self, name: str) -> None:
        document, loaded = self._session.current
        place = place_to_ask(document.place, loaded.run.merges)
        if not place:
            raise InputError("No merge is left to ask about. Raise Max merges, or go back.")
        self._session.playhead.load(loaded.run.merges, position_of(place, loaded.run.merges))
        self._poll = Poll(name, loaded.run, place.merge)

    def send_frame(self, ack: int) -> None:
        assert self._framer
        assert self._session.opened
        playhead, audience, poll = self._session.playhead, self._host.audience, self._standing_poll()
        frame = self._framer.frame(playhead.position, self.view)
        frame.ack, frame.seconds, frame.running, frame.goal = ack, playhead.seconds, playhead.running, playhead.goal
        self._host.send(
            poll.applied_to(frame, self._framer, audience.votes(poll) if audience else {}) if poll else frame
        )
        if audience:
            audience.publish(*self._session.opened, frame, poll)

    def _standing_poll(self) -> Poll | None:
        if self._poll and not self._poll.follow(self._session.current[1].run, self._session.playhead.place):
            self._poll = None
        return self._poll
