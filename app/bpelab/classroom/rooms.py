"""Rooms live only in memory. A code follows from the presenter's secret, so the same room can always open again."""

import hashlib
import hmac
import re
import threading
from collections.abc import Callable
from typing import NamedTuple

import msgspec

from bpelab._errors import InputError, coded
from bpelab.bpe.setup import Pair
from bpelab.engine.ports import Clock
from bpelab.protocol.replies import RoomState, StoreCorpus

Post = Callable[[str, str | bytes], None]
"""Takes a message's type and its JSON, and never blocks."""

# No I, L, O, U, 0 or 1, which people misread.
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
_CODE_LENGTH = 6
CODE = re.compile(f"[{_ALPHABET}]{{{_CODE_LENGTH}}}")
_ROUNDS = 40_000
_MOST_VOTES = 5000


class RoomKey(NamedTuple):
    """A room's public code, and the digest by which its presenter is known."""

    code: str
    digest: bytes


def key_of(secret: str) -> RoomKey:
    """Derives a room from a secret. It is slow on purpose, so that no one can search for a code's secret."""
    digest = hashlib.pbkdf2_hmac("sha256", secret.encode(errors="replace"), b"bpelab room 1", _ROUNDS)
    number = int.from_bytes(digest[:8])
    return RoomKey(
        "".join(_ALPHABET[number // len(_ALPHABET) ** at % len(_ALPHABET)] for at in range(_CODE_LENGTH)), digest
    )


class Ballot(NamedTuple):
    """The question that a room may vote on."""

    question: str
    candidates: list[Pair]
    is_open: bool


class Shared(NamedTuple):
    """What followers see, already encoded, and what they may take away."""

    summary: str
    frame: str
    link: str
    stored: StoreCorpus | None
    """The corpus, if it is too large for the link."""
    ballot: Ballot | None


class Room:
    """A presenter, followers, and the votes on one question. Any connection's thread may call it."""

    def __init__(self, code: str, clock: Clock) -> None:
        self.code, self._clock = code, clock
        self._lock = threading.RLock()
        self._digest = b""
        self._followers: set[Post] = set()
        self._takes_late_votes = False
        self.presenter: Callable[[], None] | None = None
        """Wakes the presenter's connection, and identifies it."""
        self.shared: Shared | None = None
        self.votes: dict[str, Pair] = {}
        self.active_at = clock()
        self.is_closed = False

    @property
    def followers(self) -> int:
        return len(self._followers)

    def host(self, key: RoomKey, presenter: Callable[[], None]) -> None:
        with self._lock:
            if self._digest and not hmac.compare_digest(self._digest, key.digest):
                raise InputError("Another presenter has a room with this code.")
            replaced, self.presenter = self.presenter, presenter
            self._digest, self.active_at, self.is_closed = key.digest, self._clock(), False
            self._post("room", self._status())
        if replaced:
            replaced()

    def leave_host(self, presenter: Callable[[], None], closes: bool) -> None:
        with self._lock:
            if self.presenter is presenter:
                self.presenter = None
                if closes:
                    self.close()
                else:
                    self._post("room", self._status())

    def close(self) -> None:
        with self._lock:
            self.presenter, self.shared, self.votes, self.is_closed = None, None, {}, True
            self._post("room", self._status())

    def publish(self, shared: Shared) -> None:
        with self._lock:
            before, self.shared, self.active_at = self.shared, shared, self._clock()
            ballot, earlier = shared.ballot, before.ballot if before else None
            if not (ballot and earlier and ballot.question == earlier.question):
                self.votes = {}
                # A question that is first seen already revealed comes from before a restart. Its votes are resent.
                self._takes_late_votes = ballot is not None and not ballot.is_open
            if not before or before.summary != shared.summary:
                self._post("summary", shared.summary)
            self._post("frame", shared.frame)

    def follow(self, post: Post) -> None:
        with self._lock:
            self._followers.add(post)
            post("room", self._status())
            if self.shared:
                post("summary", self.shared.summary)
                post("frame", self.shared.frame)
        self._wake_presenter()

    def unfollow(self, post: Post) -> None:
        with self._lock:
            self._followers.discard(post)
        self._wake_presenter()

    def vote(self, device: str, question: str, pair: Pair) -> None:
        with self._lock:
            ballot = self.shared.ballot if self.shared else None
            if not (self.shared or self.is_closed):
                raise coded("presenter-away", "The presenter is not back yet. Your vote goes in when they are.")
            if not ballot or ballot.question != question:
                raise InputError("That question is over.")
            if self.votes.get(device) == pair:
                return
            if not ballot.is_open and (device in self.votes or not self._takes_late_votes):
                raise InputError("The answer has been revealed, so votes are closed.")
            if pair not in ballot.candidates:
                raise InputError("That pair is not among the candidates.")
            if device not in self.votes and len(self.votes) >= _MOST_VOTES:
                raise InputError(f"This question has reached the limit of {_MOST_VOTES:,} votes.")
            # A new dictionary each time, so that the presenter's thread can read one without the lock.
            self.votes = {**self.votes, device: pair}
        self._wake_presenter()

    def _status(self) -> str:
        status = RoomState("live" if self.presenter else "closed" if self.is_closed else "waiting")
        return msgspec.json.encode(status).decode()

    def _post(self, kind: str, encoded: str) -> None:
        for post in self._followers:
            post(kind, encoded)

    def _wake_presenter(self) -> None:
        if presenter := self.presenter:
            presenter()


class Rooms:
    """All rooms of one server. A room exists while someone is in it. Followers may arrive before the presenter."""

    def __init__(self, idle_minutes: int, clock: Clock) -> None:
        self.lan_address = ""
        self._idle_seconds, self._clock = 60 * idle_minutes, clock
        self._lock = threading.Lock()
        self._rooms: dict[str, tuple[Room, int]] = {}

    def __len__(self) -> int:
        return len(self._rooms)

    def enter(self, code: str) -> Room:
        with self._lock:
            room, members = self._rooms.get(code) or (Room(code, self._clock), 0)
            self._rooms[code] = room, members + 1
            return room

    def leave(self, room: Room) -> None:
        with self._lock:
            members = self._rooms.pop(room.code)[1] - 1
            if members:
                self._rooms[room.code] = room, members

    def expire(self, room: Room) -> None:
        if not room.is_closed and self._clock() - room.active_at > self._idle_seconds:
            room.close()
