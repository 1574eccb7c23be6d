"""Hosts the engine on one websocket."""

import logging
import math
import threading
import time
from asyncio import TimerHandle
from collections.abc import Callable

from bpelab._limits import MB
from bpelab.classroom.membership import Membership
from bpelab.engine.endpoint import Endpoint
from bpelab.engine.ports import Host, Job, Wake
from bpelab.protocol.replies import Heartbeat
from bpelab.server.channel import Channel
from bpelab.server.event_loops import Loop
from bpelab.server.outbox import Outbox
from bpelab.server.services import Services
from bpelab.server.throttle import Throttle

_HEARTBEAT_SECONDS = 4.0
_TURN_SECONDS = 0.002
_SLOW_TURN_SECONDS = 0.05
_log = logging.getLogger(__name__)


class Connection:
    """One viewer, who takes turns with the others in an event loop.

    A turn passes messages to the endpoint, ticks it, and writes what it said. A viewer who sends a large file, or
    whose turn was slow, moves to a loop apart, which gives way to the others.
    """

    def __init__(self, channel: Channel, services: Services, room: str) -> None:
        self._channel, self._services, self._outbox = channel, services, Outbox()
        wake, clock, rooms = self._wake, time.monotonic, services.rooms
        self._membership = None if rooms is None else Membership(rooms, room, self._post, wake, clock)
        runner, models, reserve = services.runner, services.models, self._reserve
        host = Host(runner, models, services.bounds.limits, clock, self._outbox.send, wake, reserve, self._membership)
        self._endpoint = Endpoint(host)
        self._written_at = self._throttled_until = clock()
        self._throttle = Throttle(services.bounds.rate, self._written_at)
        self._loop: Loop | None = None
        self._left_loop = threading.Event()
        self._timer: TimerHandle | None = None
        self._watching = ""
        self._is_woken = self._is_apart = self._sends_files = self._has_ended = False

    def serve(self) -> None:
        """Blocks the request's own thread until the connection has ended."""
        try:
            for loops in (self._services.loops, self._services.slow_loops):
                with loops.place() as self._loop:
                    self._left_loop.clear()
                    self._loop.call_soon_threadsafe(self._turn, self._loop)
                    self._left_loop.wait()
                if self._has_ended:
                    return
        finally:
            self._endpoint.close()
            if self._membership:
                self._membership.leave()

    def _wake(self) -> None:
        if (loop := self._loop) and not self._is_woken:
            self._is_woken = True
            loop.call_soon_threadsafe(self._turn, loop)

    def _reserve(self, size: int, wake: Wake) -> Job[bool]:
        self._sends_files |= size > MB
        return self._services.uploads.reserve(size, wake)

    def _post(self, kind: str, encoded: str | bytes) -> None:
        self._outbox.put(kind, encoded)
        self._wake()

    def _turn(self, loop: Loop, first: Callable[[], None] | None = None) -> None:
        if loop is not self._loop:
            return
        self._is_woken, started = False, time.monotonic()
        try:
            if first:
                first()
            self._receive()
            if self._membership and self._membership.tick():
                self._endpoint.redraw()
            self._endpoint.tick()
            self._write()
        except Exception as error:
            if not isinstance(error, OSError):
                _log.exception("A connection failed")
            self._has_ended = True
        took = time.monotonic() - started
        if self._has_ended or (not self._is_apart and (took > _SLOW_TURN_SECONDS or self._sends_files)):
            self._leave(loop)
            return
        self._plan_next_turn(loop)
        if self._is_apart and self._services.loops.is_crowded:
            time.sleep(min(took, _SLOW_TURN_SECONDS))  # Leaves the interpreter to the other loop.

    def _receive(self) -> None:
        channel, now = self._channel, time.monotonic()
        end = now + _TURN_SECONDS
        while channel.received and not channel.unsent and self._throttled_until <= now < end:
            self._endpoint.receive(channel.received.popleft())
            now = time.monotonic()
            self._throttled_until = now + self._throttle.delay(now)

    def _write(self) -> None:
        channel, now = self._channel, time.monotonic()
        if now - self._written_at >= _HEARTBEAT_SECONDS:
            self._written_at = now
            self._outbox.send(Heartbeat())
        # While a client is behind, its messages stay in the outbox, where a newer frame replaces an older.
        if not channel.unsent:
            for message in self._outbox.take():
                channel.send(message)
                self._written_at = now
        channel.check_alive(now)
        channel.flush()

    def _plan_next_turn(self, loop: Loop) -> None:
        channel = self._channel
        # Nothing more is read until what was read has been dealt with and answered.
        self._watch(loop, "write" if channel.unsent else "" if channel.received else "read")
        is_behind = channel.received and not channel.unsent
        due = min(self._written_at + _HEARTBEAT_SECONDS, self._throttled_until if is_behind else math.inf)
        due = min(due, self._endpoint.next_deadline or due)
        # A timer that is too early costs only an idle turn, which is less than replacing it at every step.
        if not self._timer or due < self._timer.when():
            if self._timer:
                self._timer.cancel()
            self._timer = loop.call_at(due, self._turn, loop, self._forget_timer)

    def _forget_timer(self) -> None:
        self._timer = None

    def _watch(self, loop: Loop, wanted: str) -> None:
        if wanted != self._watching:
            self._watching, descriptor = wanted, self._channel.raw.fileno()
            loop.remove_reader(descriptor)
            loop.remove_writer(descriptor)
            if wanted == "read":
                loop.add_reader(descriptor, self._turn, loop, self._channel.read)
            elif wanted == "write":
                loop.add_writer(descriptor, self._turn, loop, self._channel.flush)

    def _leave(self, loop: Loop) -> None:
        self._watch(loop, "")
        if self._timer:
            self._timer.cancel()
        self._loop, self._timer, self._is_apart = None, None, True
        self._left_loop.set()
