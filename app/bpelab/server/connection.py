"""One websocket: decodes messages for its session, keeps the session's time, and writes what it says."""

import logging
import threading
import time
from contextlib import suppress

import msgspec
from simple_websocket import ConnectionClosed, Server
from wsproto.utilities import LocalProtocolError

from bpelab._errors import InputError
from bpelab.classroom.membership import Membership
from bpelab.engine.session import Session
from bpelab.protocol.commands import Command, Payload
from bpelab.protocol.replies import Failure
from bpelab.server.outbox import Outbox
from bpelab.server.services import Services
from bpelab.server.socket_fixes import PatchedSocket
from bpelab.server.throttle import Throttle
from bpelab.server.uploads import Upload, UploadBudget

_IDLE_SECONDS = 2.0
_HEARTBEAT_SECONDS = 4.0
_HEARTBEAT = '{"type":"alive"}'
_BATCH = 32
_DECODER: msgspec.json.Decoder[Command] = msgspec.json.Decoder(Command)
_log = logging.getLogger(__name__)


class _Numbered(msgspec.Struct):
    seq: int = 0


class Connection:
    def __init__(
        self, websocket: Server, wire: PatchedSocket, services: Services, budget: UploadBudget, room: str
    ) -> None:
        self._websocket, self._services, self._budget = websocket, services, budget
        self._outbox = Outbox(self._write_for_another_thread)
        self._wire, self._writing = wire, threading.Lock()
        seat = Membership(services, room, self._outbox.send, self._outbox.put, websocket.event.set, time.monotonic)
        self._session = Session(services, self._outbox.send, websocket.event.set, seat=seat)
        self._upload: Upload | None = None
        self._written_at = time.monotonic()
        self._throttle = Throttle(services.bounds.rate, self._written_at)

    def serve(self) -> None:
        try:
            while self._websocket.connected and not (self._upload and self._upload.has_stalled):
                self._wait()
                self._read()
                self._session.tick()
                with self._writing:
                    self._write()
                    self._wire.flush()
        finally:
            self._session.close()

    def _wait(self) -> None:
        # Always with a timeout: after an oversize message the library may never signal again.
        due = self._session.playhead.due
        if not self._websocket.input_buffer:
            self._websocket.event.wait(_IDLE_SECONDS if due is None else min(_IDLE_SECONDS, due - time.monotonic()))
        self._websocket.event.clear()

    def _read(self) -> None:
        for _ in range(min(_BATCH, len(self._websocket.input_buffer))):
            message = self._websocket.receive(timeout=0)
            if delay := self._throttle.delay(time.monotonic()):
                time.sleep(delay)
            if isinstance(message, bytes):
                self._take_piece(message)
            else:
                self._take_message(message)

    def _write_for_another_thread(self) -> None:
        """A presenter's thread writes to each follower that is keeping up. Waking them all takes twice as long."""
        is_written = False
        if self._writing.acquire(blocking=False):
            try:
                with suppress(ConnectionClosed, LocalProtocolError):
                    is_written = self._wire.without_waiting(self._write)
            finally:
                self._writing.release()
        if not is_written:
            self._websocket.event.set()

    def _write(self) -> None:
        now = time.monotonic()
        # A browser does not show pings to its page, which needs some sign to tell quiet from lost.
        for message in self._outbox.take() or ([_HEARTBEAT] if now - self._written_at > _HEARTBEAT_SECONDS else []):
            self._websocket.send(message)
            self._written_at = now

    def _take_message(self, message: str) -> None:
        if self._upload and not self._upload.was_refused:
            self._session.refuse(self._upload.command, "The upload was cut short.")
        self._upload = None
        try:
            command = _DECODER.decode(message)
        except (msgspec.DecodeError, RecursionError) as error:
            seq = 0
            with suppress(msgspec.DecodeError, RecursionError):
                seq = msgspec.json.decode(message, type=_Numbered).seq
            self._outbox.send(Failure("message", seq, f"The server did not understand a message: {str(error)[:200]}."))
            return
        if command.size:
            self._upload = Upload(command, self._budget, self._services.limits)
        else:
            self._deliver(command, Payload())

    def _take_piece(self, piece: bytes) -> None:
        upload = self._upload
        if not upload:
            self._outbox.send(Failure("message", 0, "Data arrived that no message had announced."))
            return
        try:
            if piece and (payload := upload.add(piece)):
                self._deliver(upload.command, payload)
        except InputError as error:
            self._session.refuse(upload.command, str(error))
        if upload.missing <= 0:
            self._upload = None

    def _deliver(self, command: Command, payload: Payload) -> None:
        try:
            self._session.receive(command, payload)
        except Exception:
            # Dropping the socket instead would make the page send the same command again, for ever.
            _log.exception("A %s message failed", command.kind)
            self._session.refuse(command, "The server failed on this. Its log says why.")
