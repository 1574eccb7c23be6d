"""The engine as a page meets it, on a clock that only the test moves."""

import json
import threading

from bpelab.engine.endpoint import Endpoint
from bpelab.engine.in_place import InPlaceRunner, outcome_of
from bpelab.engine.ports import Host, Job
from bpelab.protocol.frames import Frame, Summary
from bpelab.protocol.replies import Acknowledgement, Answer, Download, Failure, Progress
from bpelab.server.config import Bounds
from bpelab.server.model_store import HubModels

PATIENCE = 60


class HeldRunner:
    """Does tiny tasks at once, and holds the others until `release`."""

    def __init__(self):
        self.held, self.cancelled = [], []

    def start(self, task, wake):
        if task.seconds < 0.02:
            return Job(outcome_of(task, Bounds().limits))
        job = Job(progress=Progress("reading", 0, 1), cancel=lambda: self.cancelled.append(task))
        self.held.append((task, job, wake))
        return job

    def release(self):
        while self.held:
            task, job, wake = self.held.pop(0)
            job.outcome = outcome_of(task, Bounds().limits)
            wake()


class Viewer:
    """Without a runner, all work is done in place."""

    def __init__(self, runner=None, **bounds):
        self.now = 0.0
        self.seq = 0
        self.heard = []
        self._woken = threading.Event()
        limits = Bounds(**bounds).limits
        runner = runner or InPlaceRunner(limits)
        self.host = Host(runner, HubModels(), limits, lambda: self.now, self.heard.append, self._woken.set)
        self.endpoint = Endpoint(self.host)
        self.session = self.endpoint.session

    @classmethod
    def opened(cls, runner=None, **bounds):
        """At the start of the default preset."""
        viewer = cls(runner, **bounds)
        viewer.send("open")
        return viewer

    def all(self, kind):
        return [message for message in self.heard if isinstance(message, kind)]

    @property
    def frame(self):
        return self.all(Frame)[-1]

    @property
    def summary(self):
        return self.all(Summary)[-1]

    @property
    def place(self):
        return self.frame.merge, self.frame.phase

    @property
    def link(self):
        return f"{self.summary.link}&{self.frame.place}"

    @property
    def ack(self):
        return next((message.ack for message in reversed(self.all(Frame | Acknowledgement))), 0)

    def post(self, kind, data=b"", **fields):
        """Sends a message and its payload, and does not wait for slow work."""
        self.seq += 1
        self.endpoint.receive(json.dumps({"type": kind, "seq": self.seq, "size": len(data), **fields}))
        if data:
            self.endpoint.receive(data)
        self.endpoint.tick()

    def outcome(self):
        """The answer or the failure that names the last message."""
        return next((reply for reply in self.all(Answer | Download | Failure) if reply.seq == self.seq), None)

    def until(self, condition):
        while not condition():
            assert self._woken.wait(PATIENCE), "No worker was heard from."
            self._woken.clear()
            self.endpoint.tick()

    def attempt(self, kind, data=b"", **fields):
        """The error's message, or None if the command was carried out."""
        self.post(kind, data, **fields)
        self.until(lambda: self.ack == self.seq or self.outcome())
        return next((failure.message for failure in self.all(Failure) if failure.seq == self.seq), None)

    def send(self, kind, data=b"", **fields):
        assert self.attempt(kind, data, **fields) is None
        return self.frame

    def ask(self, kind, **fields):
        self.post(kind, **fields)
        self.until(self.outcome)
        return self.outcome()

    def play(self, *actions):
        for action in actions:
            self.send("play", action=action)

    def look(self, **view):
        return self.send("view", view=view).words

    def use(self, text, format="auto", **options):
        if options:
            self.send("options", changes=options)
        self.send("text", text.encode(), format=format)

    def go(self, merge, phase):
        return self.send("open", link=f"{self.summary.link}&step={merge}&phase={phase}")

    def wait(self, seconds):
        self.now += seconds
        self.endpoint.tick()

    def settle(self):
        """Lets the clock run until nothing moves, and returns the frames that this took."""
        before = len(self.all(Frame))
        while (due := self.endpoint.next_deadline) is not None:
            self.now = max(self.now, due)
            self.endpoint.tick()
        return self.all(Frame)[before:]

    def spelled(self, ids):
        return ["".join(text for _, text in self.frame.styles[token].glyph) for token in ids]
