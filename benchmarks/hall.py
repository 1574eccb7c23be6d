"""A full lecture hall on loopback, where each student has their own words. The peer is flask-sock alone."""

import asyncio
import gc
import os
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks import heavy
from benchmarks.processes import print_table, verdict
from benchmarks.sockets import Client, bare_server, cpu_seconds, megabytes, milliseconds, percentile
from benchmarks.students import GPT2, Student
from bpelab.classroom.rooms import key_of
from bpelab.server.process import prepare_process
from scripts.deployment import Deployment
from scripts.serving import serving

_SECONDS = 15
_FOLLOWERS, _BROADCASTS = 500, 40
_SECRET = "a presenter in a benchmark"


class Target(NamedTuple):
    """A server: how to reach it, and the processes whose CPU time counts as its own."""

    connect: Callable[[], "asyncio.Future[Client]"]
    pids: list[int]


class Figures(NamedTuple):
    """The round trips of steps, and the share of one core that the server and its workers took meanwhile."""

    times: list[float]
    load: float


def _at(port: int, pid: int) -> Target:
    return Target(lambda: asyncio.ensure_future(Client.to(port)), [pid])


@asynccontextmanager
async def _hall(target: Target, size: int, is_mixed: bool) -> AsyncIterator[list[Student]]:
    students = [Student(await target.connect(), seed) for seed in range(size)]
    for student in students:
        await student.arrive()
    if is_mixed:
        await students[0].client.ask("encode", b"loaded", model=GPT2)
    roles = [lambda student: student.step(1)] * 6 + [Student.encode] * 2 + [Student.retype, Student.practise]
    tasks = [asyncio.ensure_future(roles[at % 10](one) if is_mixed else one.step(5)) for at, one in enumerate(students)]
    await asyncio.sleep(2)
    yield students
    for task in tasks:
        if task.done():
            task.result()  # A student was refused, which spoils the figures.
        task.cancel()
    for student in students:
        student.client.websocket.transport.abort()


async def _during(target: Target, students: list[Student], work: "asyncio.Future[None]") -> Figures:
    start, used = time.perf_counter(), cpu_seconds(target.pids)
    await work
    end, used = time.perf_counter(), cpu_seconds(target.pids) - used
    await asyncio.sleep(1)  # The steps that were under way count too.
    return Figures([took for one in students for sent, took in one.steps if start <= sent < end], used / (end - start))


async def _steady(target: Target, size: int, is_mixed: bool) -> Figures:
    async with _hall(target, size, is_mixed) as students:
        return await _during(target, students, asyncio.ensure_future(asyncio.sleep(_SECONDS)))


async def _beside_heavy(port: int, pid: int) -> dict[str, Figures]:
    # A process of its own, at low priority, stands in for the other computer that would make these requests.
    with ProcessPoolExecutor(1, initializer=os.nice, initargs=(15,)) as other:
        other.submit(heavy.prepare).result()
        target = _at(port, pid)

        def start(name: str) -> "asyncio.Future[None]":
            return asyncio.wrap_future(other.submit(heavy.repeat, port, name))

        async with _hall(target, 200, is_mixed=True) as students:
            return {name: await _during(target, students, start(name)) for name in heavy.REQUESTS}


async def _room(port: int, pid: int) -> tuple[Figures, float]:
    path = f"room?room={key_of(_SECRET).code}"
    presenter = await Client.to(port, path)
    await presenter.send("open")
    await presenter.ask("host", secret=_SECRET)
    followers = [await Client.to(port, path) for _ in range(_FOLLOWERS)]
    for number, follower in enumerate(followers):
        await follower.ask("follow", device=str(number))

    async def arrival(follower: Client, step: int) -> float:
        # Not parsed, since each real follower does that on a phone of its own.
        while f'"step":{step},' not in await follower.websocket.recv(decode=True):
            pass
        return time.perf_counter()

    times: list[float] = []
    start, used = time.perf_counter(), cpu_seconds([pid])
    for turn in range(_BROADCASTS):
        arrivals = asyncio.gather(*(arrival(follower, 1 + turn % 9) for follower in followers))
        await asyncio.sleep(0.2)
        sent = time.perf_counter()
        await presenter.send("seek", step=1 + turn % 9)
        times += [arrived - sent for arrived in await arrivals]
    figures, memory = Figures(times, (cpu_seconds([pid]) - used) / (time.perf_counter() - start)), megabytes(pid)
    for client in (presenter, *followers):
        client.websocket.transport.abort()
    return figures, memory


def _row(what: str, ours: Figures, peer: Figures, target: float) -> list[str]:
    p99 = percentile(ours.times, 0.99)
    times = map(milliseconds, (percentile(ours.times, 0.5), p99, percentile(peer.times, 0.99)))
    return [what, *times, f"{ours.load:.0%}", f"{peer.load:.0%}", f"{1000 * target:.0f} ms, {verdict(p99 < target)}"]


def _peer(size: int, is_mixed: bool) -> Figures:
    with bare_server() as (port, pid):
        return asyncio.run(_steady(_at(port, pid), size, is_mixed))


def _ours(size: int, is_mixed: bool) -> Figures:
    with serving() as server:
        return asyncio.run(_steady(_at(server.port, server.process.pid), size, is_mixed))


def _own_words() -> list[list[str]]:
    return [_row("200 on their own words, 5 steps a second", _ours(200, False), _peer(200, False), 0.05)]


def _mixed() -> list[list[str]]:
    return [_row("200 mixed, 1 step a second", _ours(200, True), _peer(200, True), 0.05)]


def _heavy() -> list[list[str]]:
    with serving() as server:
        beside = asyncio.run(_beside_heavy(server.port, server.process.pid))
    peer = _peer(200, True)
    return [_row(f"… beside {name}", figures, peer, 0.1) for name, figures in beside.items()]


def _deployed() -> list[list[str]]:
    with ExitStack() as stack:
        site = Deployment(Path(stack.enter_context(tempfile.TemporaryDirectory())), stack)
        pids = [process.pid for process in (site.nginx, *site.replicas.values())]
        target = Target(lambda: asyncio.ensure_future(Client.to(site.port, "bpe/socket", site.trust)), pids)
        ours = asyncio.run(_steady(target, 300, True))
    return [_row("300 mixed, on gunicorn and nginx with two replicas", ours, _peer(300, True), 0.1)]


def _followers() -> list[list[str]]:
    with bare_server() as (port, pid):
        peer, peer_memory = asyncio.run(_room(port, pid))
    with serving("--classroom", "--host", "127.0.0.1") as server:
        ours, memory = asyncio.run(_room(server.port, server.process.pid))
    return [
        _row(f"A step reaches {_FOLLOWERS} followers, in {memory:.0f} MB against {peer_memory:.0f}", ours, peer, 0.1)
    ]


def main() -> None:
    """Arguments name the cases to run."""
    cases = {"own": _own_words, "mixed": _mixed, "heavy": _heavy, "deployed": _deployed, "room": _followers}
    prepare_process()
    gc.disable()  # The clients' own pauses would count as the server's.
    header = ("Case", "Median", "p99", "Peer's p99", "CPU", "Peer's CPU", "Target")
    print_table(header, (row for name in sys.argv[1:] or cases for row in cases[name]()))


if __name__ == "__main__":
    main()
