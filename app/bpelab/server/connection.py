"""Hosts the engine on one websocket."""

import time

from simple_websocket import Server

from bpelab.classroom.membership import Membership
from bpelab.engine.endpoint import Endpoint
from bpelab.engine.ports import Host
from bpelab.protocol.replies import Heartbeat
from bpelab.server.outbox import Outbox
from bpelab.server.services import Services
from bpelab.server.throttle import Throttle

_IDLE_SECONDS = 2.0
_HEARTBEAT_SECONDS = 4.0
_BATCH = 32


class Connection:
    """One viewer's thread: it waits, passes messages to the endpoint, ticks it, and writes what it said."""

    def __init__(self, websocket: Server, services: Services, room: str) -> None:
        wake, clock, rooms = websocket.event.set, time.monotonic, services.rooms
        self._websocket, self._outbox = websocket, Outbox(wake)
        self._membership = None if rooms is None else Membership(rooms, room, self._outbox.put, wake, clock)
        runner, models, reserve = services.runner, services.models, services.uploads.reserve
        host = Host(runner, models, services.bounds.limits, clock, self._outbox.send, wake, reserve, self._membership)
        self._endpoint = Endpoint(host)
        self._written_at = clock()
        self._throttle = Throttle(services.bounds.rate, self._written_at)

    def serve(self) -> None:
        try:
            while self._websocket.connected:
                self._wait()
                self._read()
                if self._membership and self._membership.tick():
                    self._endpoint.redraw()
                self._endpoint.tick()
                self._write()
        finally:
            self._endpoint.close()
            if self._membership:
                self._membership.leave()

    def _wait(self) -> None:
        # Always with a timeout: after an oversize message the library may never signal again.
        due = self._endpoint.next_deadline
        if not self._websocket.input_buffer:
            self._websocket.event.wait(_IDLE_SECONDS if due is None else min(_IDLE_SECONDS, due - time.monotonic()))
        self._websocket.event.clear()

    def _read(self) -> None:
        for _ in range(min(_BATCH, len(self._websocket.input_buffer))):
            message = self._websocket.receive(timeout=0)
            if delay := self._throttle.delay(time.monotonic()):
                time.sleep(delay)
            self._endpoint.receive(message)

    def _write(self) -> None:
        now = time.monotonic()
        if now - self._written_at > _HEARTBEAT_SECONDS:
            self._outbox.send(Heartbeat())
        for message in self._outbox.take():
            self._websocket.send(message)
            self._written_at = now
