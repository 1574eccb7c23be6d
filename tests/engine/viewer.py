"""A session as a page meets it, on a clock that only the test moves."""

import json
import threading

import msgspec

from bpelab.engine.session import Session
from bpelab.frames.summary import Summary
from bpelab.frames.train import Frame
from bpelab.protocol.commands import Command, Payload
from bpelab.protocol.replies import Failure

PATIENCE = 60


class Viewer:
    def __init__(self, services):
        self.now = 0.0
        self.seq = 0
        self.heard = []
        self._woken = threading.Event()
        self.session = Session(services, self.heard.append, self._woken.set, lambda: self.now)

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

    def post(self, kind, data=b"", **fields):
        """Sends a message through the JSON decoder, and does not wait for a training."""
        self.seq += 1
        command = msgspec.json.decode(json.dumps({"type": kind, "seq": self.seq, **fields}), type=Command)
        self.session.receive(command, Payload(data))
        self.session.tick()

    def until(self, condition):
        while not condition():
            assert self._woken.wait(PATIENCE), "No worker was heard from."
            self._woken.clear()
            self.session.tick()

    def attempt(self, kind, data=b"", **fields):
        """The error's message, or None if the command was carried out."""
        self.post(kind, data, **fields)
        self.until(lambda: self.all(Frame) and self.frame.ack == self.seq)
        return next((failure.message for failure in self.all(Failure) if failure.seq == self.seq), None)

    def send(self, kind, data=b"", **fields):
        assert self.attempt(kind, data, **fields) is None
        return self.frame

    def ask(self, kind, **fields):
        self.post(kind, **fields)
        return next(message for message in reversed(self.heard) if getattr(message, "seq", None) == self.seq)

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
        self.session.tick()

    def settle(self):
        """Lets the clock run until nothing moves, and returns the frames that this took."""
        before = len(self.all(Frame))
        while (due := self.session.playhead.due) is not None:
            self.now = max(self.now, due)
            self.session.tick()
        return self.all(Frame)[before:]

    def spelled(self, ids):
        return ["".join(text for _, text in self.frame.styles[token].glyph) for token in ids]
