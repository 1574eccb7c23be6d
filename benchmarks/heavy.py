"""The heaviest requests that one viewer can make. Each turn has its own input, so that no cache answers it."""

import asyncio
import base64
import time
import zlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from huggingface_hub import hf_hub_download

from benchmarks.corpora import bible
from benchmarks.sockets import Client, RefusedError
from benchmarks.students import GPT2

_OPTIONS = "split=whitespace&unit=char&marker=end&marker-text=_&ties=first&min-count=1&lowercase=0"
_READERS, _SECONDS = 200, 4


@cache
def _inputs() -> dict[str, bytes]:
    rows = b'{"read_as":"counts","counts":[' + b'["a",1],' * 6_000_000 + b'["a",1]]}'
    return {
        "book": bible().read_bytes(),
        "words": base64.urlsafe_b64encode(zlib.compress(rows, 9)).rstrip(b"="),
        "tokenizer": Path(hf_hub_download(GPT2, "tokenizer.json")).read_bytes(),
        "answer": b"e s\n" * 3_000_000,
    }


async def _open_book(client: Client, turn: int, merges: int = 8000) -> None:
    await client.send("merges", merges=merges)
    await client.send("text", _inputs()["book"] + f"{turn} {merges}".encode(), name="book.txt")


async def _export(client: Client, turn: int, merges: int, *formats: str) -> None:
    if not turn:
        await _open_book(client, turn, merges)
    for name in formats:
        await client.post("export", format=name)
        await client.hear("file", seq=client.seq)


async def _link(client: Client, turn: int) -> None:
    with suppress(RefusedError):
        await client.send("open", link=f"v=1&words={_inputs()['words'].decode()}&{_OPTIONS}&merges={turn}")


async def _tokenizer(client: Client, turn: int) -> None:
    model = await client.ask("tokenizer", _inputs()["tokenizer"] + b" " * turn)
    await client.ask("encode", b"A first text", model=model)


async def _long_text(client: Client, turn: int) -> None:
    await client.ask("encode", _inputs()["book"][turn % 40 * 100_000 :][:100_000], model=GPT2)


async def _problem(client: Client, turn: int) -> None:
    await client.send("options", changes={"min_count": 50})
    with suppress(RefusedError):
        await client.ask("practice", problem={"seed": turn})


async def _passage(client: Client, turn: int) -> None:
    if not turn:
        await client.send("options", changes={"special": ["the LORD"]})
        await _open_book(client, turn, 100)
    await client.send("view", view={"words": "passage", "passage": 4_000_000 - 1000 * turn})
    await asyncio.sleep(0.1)


async def _answer(client: Client, turn: int) -> None:
    with suppress(RefusedError):
        await client.ask("check", _inputs()["answer"])


async def _same_book(client: Client, turn: int) -> None:
    book = _inputs()["book"] + f"for all {turn}".encode()

    async def read(reader: Client) -> None:
        await reader.send("text", book, name="book.txt")
        await reader.websocket.close()

    # They have the page open already, and then all choose the file at once.
    await asyncio.gather(*map(read, [await client.another() for _ in range(_READERS)]))


REQUESTS: dict[str, Callable[[Client, int], Awaitable[None]]] = {
    "training the Bible, 8,000 merges": _open_book,
    "its HTML export at 200 merges": lambda client, turn: _export(client, turn, 200, "html"),
    "its other exports at 8,001": lambda client, turn: _export(client, turn, 8001, "tokenizer-json", "csv", "markdown"),
    "a link that unpacks to 48 MB": _link,
    "importing GPT-2's tokenizer.json": _tokenizer,
    "a text of 100,000 characters": _long_text,
    "a search for a problem at min count 50": _problem,
    "passages, with a space in a special string": _passage,
    "an answer of 3 million lines": _answer,
    f"{_READERS} more students open one book": _same_book,
}


def prepare() -> None:
    _inputs()


def repeat(port: int, name: str) -> None:
    """Makes one kind of request again and again, for some seconds."""

    async def requests() -> None:
        client, end, turn = await Client.to(port), time.perf_counter() + _SECONDS, 0
        await client.send("open")
        while time.perf_counter() < end:
            await REQUESTS[name](client, turn)
            turn += 1
        await client.websocket.close()

    asyncio.run(requests())
