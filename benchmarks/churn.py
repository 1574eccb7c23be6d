"""2,000 connections opened and dropped on loopback, some in mid-training. Nothing may be left behind."""

import asyncio
import time

import psutil

from benchmarks.corpora import bible
from benchmarks.processes import print_table, verdict
from benchmarks.sockets import Client
from scripts.serving import serving

_CONNECTIONS, _AT_ONCE, _TRAINS_EVERY = 2000, 50, 100
_SETTLING_SECONDS = 4
_MEMORY_SLACK = 1.1


async def _visit(port: int, number: int, book: bytes) -> None:
    client = await Client.to(port)
    await client.send("open")
    await client.send("play", action="run")
    if number % _TRAINS_EVERY == 0:
        await client.send("merges", merges=8000)
        await client.post("text", book + str(number).encode(), name="book.txt")
        await client.hear("progress")
    if number % 2:
        await client.websocket.close()
    else:
        client.websocket.transport.abort()


async def _churn(port: int, count: int, book: bytes) -> None:
    for start in range(0, count, _AT_ONCE):
        await asyncio.gather(*(_visit(port, number, book) for number in range(start, start + _AT_ONCE)))


def _settled(process: psutil.Process) -> list[float]:
    time.sleep(_SETTLING_SECONDS)
    return [process.num_threads(), process.num_fds(), len(process.children()), process.memory_info().rss / (1 << 20)]


def main() -> None:
    book = bible().read_bytes()
    with serving() as server:
        process = psutil.Process(server.process.pid)
        fresh = _settled(process)
        asyncio.run(_churn(server.port, 200, book))
        warm = _settled(process)
        asyncio.run(_churn(server.port, _CONNECTIONS, book))
        after = _settled(process)
    names, slacks = ("Threads", "Descriptors", "Worker processes", "Memory, MB"), (1, 1, 1, _MEMORY_SLACK)
    print_table(
        ("", "Fresh", "After 200", f"After {_CONNECTIONS:,} more", "No growth"),
        (
            [name, *(f"{value:.0f}" for value in values), verdict(values[2] <= slack * values[1])]
            for name, slack, *values in zip(names, slacks, fresh, warm, after, strict=True)
        ),
    )


if __name__ == "__main__":
    main()
