"""A room's members, each with the outbox that a connection would give it, on one clock that the test moves."""

import json

import msgspec

from bpelab.classroom.membership import Membership
from bpelab.classroom.rooms import key_of
from bpelab.engine.session import Session
from bpelab.protocol.commands import Command
from bpelab.server.outbox import Outbox

SECRET = "0123456789abcdef0123456789abcdef"
CODE = key_of(SECRET).code


class Member:
    def __init__(self, services, clock):
        self.outbox = Outbox(lambda: None)
        seat = Membership(services, CODE, self.outbox.send, self.outbox.put, lambda: None, clock)
        self.session = Session(services, self.outbox.send, lambda: None, clock, seat)
        self._heard = []
        self._seq = 0

    @property
    def heard(self):
        self.session.tick()
        self._heard += [json.loads(message) for message in self.outbox.take() if isinstance(message, str)]
        return self._heard

    def last(self, kind):
        return next(message for message in reversed(self.heard) if message["type"] == kind)

    def attempt(self, kind, **fields):
        """The error's message, or None if the command was carried out."""
        self._seq += 1
        self.session.receive(msgspec.json.decode(json.dumps({"type": kind, "seq": self._seq, **fields}), type=Command))
        errors = (message for message in self.heard if message["type"] == "error" and message["seq"] == self._seq)
        return next((error["message"] for error in errors), None)

    def send(self, kind, **fields):
        assert self.attempt(kind, **fields) is None

    def vote(self, choice):
        question = self.last("frame")["question"]
        self.send("vote", question=question["name"], pair=question["candidates"][choice])

    def tallies(self):
        return [(row["count"], row["votes"], row["note"]) for row in self.last("frame")["question"]["tallies"]]
