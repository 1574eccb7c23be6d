"""A light client of the socket, so that hundreds fit beside the server. Everything stays on loopback."""

import asyncio
import json
import subprocess
import sys
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from ssl import SSLContext
from typing import Any

import msgspec
import psutil
from websockets.asyncio.client import ClientConnection, connect

from bpelab.protocol.commands import UNANNOUNCED_BYTES

_PIECE = 1 << 18
_PATIENCE = 120


class RefusedError(Exception):
    pass


class Client:
    def __init__(self, websocket: ClientConnection, another: Callable[[], Awaitable["Client"]]) -> None:
        self.websocket, self.another, self.seq, self.last_size = websocket, another, 0, 0

    @classmethod
    async def to(cls, port: int, path: str = "socket", trust: SSLContext | None = None) -> "Client":
        address = f"{'wss' if trust else 'ws'}://127.0.0.1:{port}/{path}"
        options: dict[str, Any] = {"max_size": None, "max_queue": None, "ping_interval": None, "compression": None}
        websocket = await connect(address, ssl=trust, proxy=None, open_timeout=_PATIENCE, **options)
        return cls(websocket, partial(cls.to, port, path, trust))

    async def post(self, kind: str, payload: bytes = b"", **fields: Any) -> None:
        self.seq += 1
        await self.websocket.send(json.dumps({"type": kind, "seq": self.seq, "size": len(payload), **fields}))
        if len(payload) > UNANNOUNCED_BYTES:
            await self.hear("ready", seq=self.seq)
        for start in range(0, len(payload), _PIECE):
            await self.websocket.send(payload[start : start + _PIECE])

    async def hear(self, kind: str, **fields: Any) -> Any:
        async with asyncio.timeout(_PATIENCE):
            while True:
                received = await self.websocket.recv(decode=None)
                message = msgspec.json.decode(received) if isinstance(received, str) else {"type": "data"}
                if message["type"] == kind and fields.items() <= message.items():
                    self.last_size = len(received.encode()) if isinstance(received, str) else 0
                    return message
                if message["type"] == "error":
                    raise RefusedError(message["message"])

    async def send(self, kind: str, payload: bytes = b"", **fields: Any) -> Any:
        await self.post(kind, payload, **fields)
        return await self.hear("frame", ack=self.seq)

    async def ask(self, kind: str, payload: bytes = b"", **fields: Any) -> Any:
        await self.post(kind, payload, **fields)
        return (await self.hear("answer", seq=self.seq))["value"]


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:.1f} ms"


def megabytes(pid: int) -> float:
    """Resident memory of a server together with its workers."""
    process = psutil.Process(pid)
    total = 0
    for member in (process, *process.children(recursive=True)):
        try:
            total += member.memory_info().rss
        except psutil.NoSuchProcess:
            continue
    return total / (1 << 20)


def cpu_seconds(pids: Sequence[int]) -> float:
    """The CPU time of some processes and their workers, ended ones too."""
    total = 0.0
    for process in map(psutil.Process, pids):
        for member in (process, *process.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += sum(member.cpu_times()[:4])
    return total


@contextmanager
def bare_server() -> Iterator[tuple[int, int]]:
    """The peer's port and process id."""
    with subprocess.Popen([sys.executable, "-m", "benchmarks.bare"], stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield int(process.stdout.readline()), process.pid
        finally:
            process.kill()
