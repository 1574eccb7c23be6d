"""One connection's place in a room, as its presenter or as a follower."""

from collections.abc import Callable, Mapping

import msgspec

from bpelab._errors import InputError
from bpelab.bpe.setup import Pair
from bpelab.classroom.invitations import invitation
from bpelab.classroom.rooms import CODE, Ballot, Post, Room, Shared, key_of
from bpelab.engine.playhead import Clock
from bpelab.engine.queries import Shown
from bpelab.formats.links import storage_key
from bpelab.frames.poll import Poll
from bpelab.frames.summary import summarize
from bpelab.frames.train import Frame, Framer
from bpelab.protocol import commands
from bpelab.protocol.replies import Answer, File, Send
from bpelab.server.services import Services

_PHONE = commands.View(span=10, rows=8, rules=12)
_SECONDS_BETWEEN_FAST_FRAMES = 0.2


class Hosting(msgspec.Struct, tag="hosting"):
    is_open: bool
    followers: int
    answered: int


class Membership:
    """`code` is the one in the socket's address, by which a proxy chose this server."""

    def __init__(self, services: Services, code: str, send: Send, post: Post, wake: Callable[[], None], clock: Clock):
        self._services, self._code, self._send, self._post, self._clock = services, code, send, post, clock
        self._wake = lambda: wake()  # An object of its own, by which the room knows this seat.
        self._room: Room | None = None
        self._device = ""
        self._told: Hosting | None = None
        self._prepared: tuple[Shown, Framer, str, str] | None = None
        self._published_at = 0.0

    @property
    def is_presenting(self) -> bool:
        return self._room is not None and self._room.presenter is self._wake

    @property
    def votes(self) -> Mapping[str, Pair]:
        return self._room.votes if self._room and self.is_presenting else {}

    def handle(self, message: commands.RoomMessage) -> None:
        if not self._services.classroom:
            raise InputError("Rooms are off. Start the server with: bpelab --classroom")
        value: object = True
        match message:
            case commands.AskInvitation(secret=secret, address=address):
                value = invitation(key_of(secret).code, address, self._services.lan_address)
            case commands.Host(secret=secret):
                key = key_of(secret)
                if key.code != self._code:
                    raise InputError("Only the presenter can open this room.")
                self._enter().host(key, self._wake)
                self._told = Hosting(True, -1, 0)
            case commands.CloseRoom():
                self.leave(closes=True)
            case commands.Follow(device=device):
                self._enter().follow(self._post)
                self._device = device
            case commands.Vote(question=question, pair=pair):
                self._followed().vote(self._device, question, pair)
            case commands.Take():
                value = self._take()
        self._send(Answer(message.seq, value))

    def tick(self) -> bool:
        """Tells a presenter of joins and votes. True if the votes have changed."""
        if self._room:
            self._services.rooms.expire(self._room)
        if not (self._room and self._told):
            return False
        told, self._told = self._told, Hosting(self.is_presenting, self._room.followers, len(self.votes))
        if self._told != told:
            self._send(self._told)
        has_changed = self._told.answered != told.answered
        if not self._told.is_open:
            self.leave()
        return has_changed

    def publish(self, shown: Shown, own: Frame, poll: Poll | None) -> None:
        if not (self._room and self.is_presenting):
            return
        # A phone cannot show a fast run frame by frame, and hundreds of them would slow the presenter.
        is_fast = own.running and own.seconds < _SECONDS_BETWEEN_FAST_FRAMES
        if is_fast and self._clock() - self._published_at < _SECONDS_BETWEEN_FAST_FRAMES:
            return
        self._published_at = self._clock()
        if not self._prepared or self._prepared[0] is not shown:
            summary = summarize(*shown)
            # The link, the choices and the preset's line would all give later merges away.
            public = msgspec.structs.replace(summary, link="", preset=None, teaches="", text=None, choices=[])
            self._prepared = shown, Framer(shown.prepared), msgspec.json.encode(public).decode(), summary.link
        _, framer, encoded_summary, link = self._prepared
        frame = framer.whole_frame(own.position, _PHONE)
        frame.seconds, frame.running, place = own.seconds, own.running, frame.place
        if poll:
            frame = poll.applied_to(frame, framer, self.votes_for(poll))
        ballot = Ballot(poll.name, poll.candidates, not poll.is_revealed) if poll else None
        encoded = msgspec.json.encode(frame).decode()
        self._room.publish(Shared(encoded_summary, encoded, f"{link}&{place}", shown.prepared.source.data, ballot))

    def votes_for(self, poll: Poll) -> Mapping[str, Pair]:
        ballot = self._room.shared.ballot if self._room and self._room.shared else None
        return self.votes if ballot and ballot.question == poll.name else {}

    def leave(self, closes: bool = False) -> None:
        if room := self._room:
            room.unfollow(self._post)
            room.leave_host(self._wake, closes)
            self._services.rooms.leave(room)
        self._room, self._told, self._prepared, self._device = None, None, None, ""

    def _enter(self) -> Room:
        if not CODE.fullmatch(self._code):
            raise InputError("That is not a room code. A code is six letters and digits.")
        if self._room:
            raise InputError("This connection is in the room already.")
        self._room = self._services.rooms.enter(self._code)
        return self._room

    def _followed(self) -> Room:
        if not (self._room and self._device):
            raise InputError("Join the room first.")
        return self._room

    def _take(self) -> str:
        shared = self._followed().shared
        if not shared:
            raise InputError("The presenter is not showing anything yet.")
        if shared.ballot and shared.ballot.is_open:
            raise InputError("Not during a question. Try again once the answer is revealed.")
        if "&stored=" in shared.link and (key := storage_key(shared.packed)):
            self._send(File(0, key, shared.packed))
        return shared.link
