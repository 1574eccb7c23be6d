"""A full lecture hall on loopback: 200 sessions of their own, and a room of 500. The peer is flask-sock alone."""

import asyncio
import gc
import time

from benchmarks.corpora import bible
from benchmarks.processes import print_table, verdict
from benchmarks.sockets import Client, bare_server, megabytes, milliseconds, percentile
from bpelab.classroom.rooms import key_of
from bpelab.server.process import prepare_process
from scripts.serving import serving

_STUDENTS, _STEPS_A_SECOND, _SECONDS = 200, 5, 10
_FOLLOWERS, _BROADCASTS = 500, 40
_SECRET = "a presenter in a benchmark"


async def _students(port: int, book: bytes = b"") -> list[float]:
    clients = [await Client.to(port) for _ in range(_STUDENTS)]
    for client in clients:
        await client.send("open")
    times: list[float] = []
    start = time.perf_counter() + 0.2

    async def study(client: Client, offset: float) -> None:
        for turn in range(_STEPS_A_SECOND * _SECONDS):
            await asyncio.sleep(start + (turn + offset) / _STEPS_A_SECOND - time.perf_counter())
            sent = time.perf_counter()
            await client.send("play", action="step" if turn % 10 < 9 else "reset")
            times.append(time.perf_counter() - sent)

    async def train() -> None:
        client = await Client.to(port)
        await client.send("open")
        await client.send("merges", merges=8000)
        while time.perf_counter() < start + _SECONDS - 1:
            await client.send("text", book + str(client.seq).encode(), name="book.txt")
        await client.websocket.close()

    trainers = [train()] if book else []
    await asyncio.gather(*trainers, *(study(client, at / _STUDENTS) for at, client in enumerate(clients)))
    await asyncio.gather(*(client.websocket.close() for client in clients))
    return times


async def _room(port: int, pid: int) -> tuple[list[float], float]:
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
    for turn in range(_BROADCASTS):
        arrivals = asyncio.gather(*(arrival(follower, 1 + turn % 9) for follower in followers))
        await asyncio.sleep(0.2)
        sent = time.perf_counter()
        await presenter.send("seek", step=1 + turn % 9)
        times += [arrived - sent for arrived in await arrivals]
    memory = megabytes(pid)
    for client in (presenter, *followers):
        client.websocket.transport.abort()
    return times, memory


def _row(what: str, ours: list[float], peer: list[float], target: float) -> list[str]:
    p99, peer_p99 = percentile(ours, 0.99), percentile(peer, 0.99)
    figures = map(milliseconds, (percentile(ours, 0.5), p99, peer_p99))
    return [what, *figures, f"{p99 / peer_p99:.1f}", f"{1000 * target:.0f} ms, {verdict(p99 < target)}"]


def main() -> None:
    prepare_process()
    gc.disable()  # The clients' own pauses would count as the server's.
    with bare_server() as (port, pid):
        peer_steps = asyncio.run(_students(port))
        peer_room, peer_memory = asyncio.run(_room(port, pid))
    with serving() as server:
        steps = asyncio.run(_students(server.port))
        beside_book = asyncio.run(_students(server.port, bible().read_bytes()))
    with serving("--classroom", "--host", "127.0.0.1") as server:
        room, memory = asyncio.run(_room(server.port, server.process.pid))
    print_table(
        ("Case", "Median", "p99", "Peer's p99", "Ratio", "Target"),
        [
            _row(f"{_STUDENTS} students, {_STEPS_A_SECOND} steps a second", steps, peer_steps, 0.05),
            _row("The same while someone trains the Bible", beside_book, peer_steps, 0.15),
            _row(f"A step reaches {_FOLLOWERS} followers", room, peer_room, 0.1),
        ],
    )
    print(f"With {_FOLLOWERS} followers: {memory:.0f} MB, {memory / peer_memory:.1f} times the peer's. ", end="")
    print(f"Target 200 MB, {verdict(memory < 200)}.")


if __name__ == "__main__":
    main()
