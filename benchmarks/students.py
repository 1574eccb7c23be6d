"""What students do in a lecture hall. Each has words, a text and problems of their own, drawn from the Bible."""

import asyncio
import random
import time
from collections.abc import AsyncIterator
from functools import cache

from benchmarks.corpora import bible
from benchmarks.sockets import Client

GPT2 = "openai-community/gpt2"
_KEYS_A_SECOND = 5
# The page applies typed words in each pause, which comes about once a word.
_RETYPINGS_A_SECOND = 1


@cache
def verses() -> list[str]:
    return [line.partition(" ")[2] for line in bible().read_text().splitlines() if len(line) > 120]


@cache
def _words() -> list[str]:
    return sorted({word for verse in verses()[::5] for word in verse.lower().split() if word.isalpha()})


class Student:
    """Acts on its own schedule until cancelled. `steps` holds when each step was sent, and how long it took."""

    def __init__(self, client: Client, seed: int) -> None:
        self.client, self._chance = client, random.Random(seed)
        self.steps: list[tuple[float, float]] = []

    async def arrive(self) -> None:
        await self.client.send("open")
        await self._type_words()

    async def step(self, per_second: int) -> None:
        async for turn in self._turns(per_second):
            sent = time.perf_counter()
            await self.client.send("play", action="step" if turn % 10 < 9 else "reset")
            self.steps.append((sent, time.perf_counter() - sent))

    async def encode(self) -> None:
        verse = ""
        async for turn in self._turns(_KEYS_A_SECOND):
            verse = verse if turn % 100 else self._chance.choice(verses())
            await self.client.ask("encode", verse[: 20 + turn % 100].encode(), model=GPT2)

    async def retype(self) -> None:
        async for _ in self._turns(_RETYPINGS_A_SECOND):
            await self._type_words()

    async def practise(self) -> None:
        """Each task is shown, hinted at and attempted. A fresh problem follows the fifth."""
        seed = 0
        async for turn in self._turns(1):
            seed = seed if turn % 15 else self._chance.randrange(10**6)
            extra = ({}, {"hint": 1}, {"attempt": [[1, 2]]})[turn % 3]
            await self.client.ask("practice", problem={"seed": seed, "level": 2}, task=turn % 15 // 3, **extra)

    async def _type_words(self) -> None:
        words = self._chance.sample(_words(), self._chance.randint(4, 8))
        await self.client.send("text", "\n".join(f"{word} {self._chance.randint(1, 9)}" for word in words).encode())

    async def _turns(self, per_second: int) -> AsyncIterator[int]:
        start, turn = time.perf_counter() + self._chance.random() / per_second, 0
        while True:
            await asyncio.sleep(start + turn / per_second - time.perf_counter())
            yield turn
            turn += 1
