"""The stateful engine for one viewer: it applies commands in order and streams a frame for each phase."""

import re
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from bpelab._errors import InputError
from bpelab.bpe.history import Run
from bpelab.classroom.membership import Membership
from bpelab.engine.editing import Draft, edit, first_draft
from bpelab.engine.encoder import Encoder
from bpelab.engine.playhead import Clock, Playhead
from bpelab.engine.preparing import Prepared, Result, Unread, prepare
from bpelab.engine.queries import Shown, answer, slow_work
from bpelab.explain.positions import Place, done_position, position_of
from bpelab.formats.links import storage_key
from bpelab.frames.poll import Poll, place_to_ask
from bpelab.frames.summary import summarize
from bpelab.frames.train import Framer
from bpelab.protocol import commands
from bpelab.protocol.commands import Command, Payload, View
from bpelab.protocol.replies import Failure, File, Progress, Send
from bpelab.server.process_runner import Job, Work
from bpelab.server.services import Services

_LONGEST_QUEUE = 200
_ASKED = re.compile(r"(?:^|&)ask=([0-9a-z]{1,64})(?:&|$)")
_NEW_CORPUS = (commands.Open, commands.UsePreset, commands.UseText)
_SETTINGS = (commands.SetSpeed, commands.SetView)


class _Training(NamedTuple):
    command: commands.Edit | commands.SlowQuery
    payload: Payload
    job: Job
    finish: Callable[[Any], None]


class Session:
    """One thread calls `receive` and `tick`. `wake` is called from another when a tick is needed early."""

    def __init__(
        self,
        services: Services,
        send: Send,
        wake: Callable[[], None],
        clock: Clock = time.monotonic,
        seat: Membership | None = None,
    ) -> None:
        self._seat = seat or Membership(services, "", send, lambda kind, encoded: None, wake, clock)
        self._poll: Poll | None = None
        self._services, self._send, self._wake = services, send, wake
        self.playhead = Playhead(clock)
        self.shown: Shown | None = None
        self._view = View()
        self._desk = Encoder(services)
        self._queue: deque[tuple[Command, Payload]] = deque()
        self._training: _Training | None = None
        self._reported: Progress | None = None
        self._kept_by_browser: str | None = None
        self._ack = 0
        self._changed = False

    def receive(self, command: Command, payload: Payload | None = None) -> None:
        """Commands wait behind a training, except that Pause and Cancel act at once."""
        if isinstance(command, commands.Cancel):
            under_way = [self._training[:2]] if self._training else []
            self._cancel()
            for waiting, _ in (*under_way, *self._queue):
                if isinstance(waiting, commands.Query):
                    self.refuse(waiting, "It was cancelled.")
            # The page already shows these as done.
            self._queue = deque(entry for entry in self._queue if isinstance(entry[0], _SETTINGS))
        elif isinstance(command, commands.Play) and command.action == "pause":
            self.playhead.act("pause")
            self._changed = True
        if self._training and len(self._queue) >= _LONGEST_QUEUE:
            self.refuse(command, "Too many commands are waiting for the training to end.")
            return
        self._queue.append((command, payload or Payload()))
        self._work_through_queue()

    def refuse(self, command: commands.Message, message: str) -> None:
        self._send(Failure(command.kind, command.seq, message))

    def tick(self) -> None:
        if self._training:
            self._follow(self._training)
            self._work_through_queue()
        elif self._changed and not self.shown:
            self._show_default()
        has_new_votes = self._seat.tick() and self._poll is not None and self._poll.is_revealed
        if (self.playhead.tick() or self._changed or has_new_votes) and self.shown:
            self._changed = False
            self._send_frame(self.shown)

    def _send_frame(self, shown: Shown) -> None:
        playhead = self.playhead
        self._follow_poll()
        frame = shown.framer.frame(playhead.position, self._view)
        frame.ack, frame.busy = self._ack, self._training is not None
        frame.seconds, frame.running, frame.goal = playhead.seconds, playhead.running, playhead.goal
        poll = self._poll
        self._send(poll.applied_to(frame, shown.framer, self._seat.votes_for(poll)) if poll else frame)
        self._seat.publish(shown, frame, poll)

    def _follow_poll(self) -> None:
        if self._poll and not (self.shown and self._poll.follow(self.shown.prepared.run, self.playhead.place)):
            self._poll = None

    def _ask(self, name: str, run: Run) -> None:
        place = place_to_ask(self.playhead.place, run.merges)
        if not place:
            raise InputError("No merge is left to ask about. Raise Max merges, or go back.")
        self.playhead.load(run.merges, position_of(place, run.merges))
        self._poll = Poll(name, run, place.merge)

    def close(self) -> None:
        self._cancel()
        self._queue.clear()
        self._seat.leave()
        self.shown = None

    def _work_through_queue(self) -> None:
        while self._queue:
            command, payload = self._queue[0]
            if self._training:
                if not _replaces(command, self._training.command):
                    return
                self._cancel()
            self._queue.popleft()
            try:
                self._apply(command, payload)
            except InputError as error:
                self.refuse(command, str(error))
            if not isinstance(command, commands.Query):
                self._changed = True
                self._ack = self._ack if self._training else command.seq

    def _apply(self, command: Command, payload: Payload) -> None:
        if isinstance(command, commands.Edit):
            current = self.shown.draft if self.shown else first_draft()
            self._order(command, payload, edit(current, command, payload.data, self._services.limits))
        elif isinstance(command, commands.SetSpeed):
            self.playhead.speed = command.speed
        elif isinstance(command, commands.SetView):
            self._view = command.view
        elif isinstance(command, commands.RoomMessage):
            self._seat.handle(command)
            self._changed = self._changed or isinstance(command, commands.Host)
        elif isinstance(command, commands.SlowQuery):
            work, is_small = slow_work(command, payload.data, (self.shown or self._show_default()).prepared)
            self._do(command, payload, work, is_small, self._send)
        elif isinstance(command, commands.QuickQuery):
            shown = self.shown or self._show_default()
            self._send(answer(command, payload.data, shown, self.playhead.place, self._desk))
        else:
            shown = self.shown or self._show_default()
            self._follow_poll()
            if isinstance(command, commands.AskRoom):
                self._ask(command.name, shown.prepared.run)
            elif isinstance(command, commands.Play):
                # During a question, any way forward only reveals the answer.
                reveals = self._poll and not self._poll.is_revealed and command.action in ("step", "run")
                self.playhead.act("next" if reveals else command.action)
            elif isinstance(command, commands.Seek):
                self.playhead.seek(command.step)

    def _order(self, command: commands.Edit, payload: Payload, draft: Draft) -> None:
        runs = self._services.runs

        def finish(result: Result) -> None:
            self._show(command, draft, runs.admit(result[0]), result[1])

        if found := runs.find(draft.order):
            self._show(command, draft, found, ())
        else:
            self._do(command, payload, partial(prepare, draft.order), draft.order.is_small, finish)

    def _do(
        self,
        command: commands.Edit | commands.SlowQuery,
        payload: Payload,
        work: Work,
        is_small: bool,
        finish: Callable[[Any], None],
    ) -> None:
        if is_small:
            finish(work(self._services.limits, lambda stage, done, total: None))
        else:
            self._training = _Training(command, payload, self._services.workers.start(work, self._wake), finish)

    def _follow(self, training: _Training) -> None:
        outcome, progress = training.job.outcome, training.job.progress
        if outcome is None:
            if progress is not self._reported:
                self._reported = progress
                self._send(progress)
            return
        self._training, self._ack, self._changed = None, training.command.seq, True
        try:
            if isinstance(outcome, InputError):
                raise InputError(str(outcome))
            training.finish(outcome)
        except InputError as error:
            self.refuse(training.command, str(error))
            if not self.shown and not self._queue:
                self._show_default()

    def _cancel(self) -> None:
        if self._training:
            self._training.job.cancel()
            self._training = None

    def _show_default(self) -> Shown:
        draft = first_draft()
        prepared = self._services.runs.find(draft.order) or prepare(draft.order, self._services.limits)[0]
        return self._show(commands.Open(), draft, prepared, ())

    def _show(self, command: commands.Edit, draft: Draft, prepared: Prepared, notices: tuple[str, ...]) -> Shown:
        was_read = isinstance(draft.order.source, Unread)
        is_typed = isinstance(command, commands.UseText) and was_read and not command.name
        if is_typed and self.shown and self.shown.prepared.source.digest == prepared.source.digest:
            prepared = self.shown.prepared  # A new line or a space changed no word, so the choices and position stay.
        else:
            self._move(command, draft.place, prepared.run.merges)
        asked = _ASKED.search(command.link) if isinstance(command, commands.Open) else None
        if asked and self.playhead.place.phase in ("count", "best"):
            self._poll = Poll(asked[1], prepared.run, self.playhead.place.merge)
        draft = draft._replace(order=prepared.order, notices=notices if was_read else draft.notices)
        self.shown = Shown(draft, prepared, Framer(prepared))
        key = None if draft.preset else storage_key(prepared.source.data)
        if key and key != self._kept_by_browser and not (isinstance(command, commands.Open) and command.size):
            self._send(File(0, key, prepared.source.data))
        self._kept_by_browser = key
        self._send(summarize(*self.shown))
        return self.shown

    def _move(self, command: commands.Edit, place: Place | None, merges: int) -> None:
        playhead = self.playhead
        if place is None:
            # Done is left behind when there are more merges to come.
            last = done_position(playhead.merges) - (merges > playhead.merges)
            playhead.load(merges, min(playhead.position, last), min(playhead.goal, last), playhead.running)
        elif isinstance(command, commands.Open):
            playhead.load(merges, position_of(place, merges), command.goal or 0, command.running)
        else:
            playhead.load(merges, position_of(place, merges))
            if isinstance(command, commands.Choose):
                playhead.finish_merge()


def _replaces(command: Command, under_way: Command) -> bool:
    """Whether the training under way would be thrown away at once."""
    if isinstance(under_way, commands.Open):
        return isinstance(command, commands.Open)
    if isinstance(under_way, _NEW_CORPUS):
        return isinstance(command, _NEW_CORPUS)
    return isinstance(under_way, commands.SetMaxMerges | commands.UseConvention) and type(command) is type(under_way)
