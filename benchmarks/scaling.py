"""Ten times the text must take at most twelve times the time and memory.

Run it with `python -m benchmarks.scaling`. It measures training alone: with the start-up of a process, a small
text would look dear and every ratio good.
"""

import gc
import random
import time
import tracemalloc
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from benchmarks.corpora import bible
from benchmarks.processes import print_table, verdict
from bpelab import train
from bpelab.bpe.options import VALUES

_MOST = 12
_REPEATS = 7

Meter = Callable[[Callable[[], object]], float]


class Case(NamedTuple):
    name: str
    text: Callable[[int], str]
    """Gives a text of this many characters."""
    size: int
    merges: tuple[int, int]
    """For the small text and for the large."""
    options: dict[str, Any]


def scripture(size: int) -> str:
    return bible().read_text(encoding="utf-8")[:size]


def one_letter(size: int) -> str:
    return "a" * size


def all_ties(size: int) -> str:
    """Words of two characters, each once, so every pair has the count 1 at every step."""
    letters = [chr(0x4E00 + index) for index in range(400)]
    return " ".join(random.Random(0).sample(list(map("".join, product(letters, repeat=2))), size // 3))


def no_repeats(size: int) -> str:
    """No character twice: every pair ties, and under most rules a single token grows by one at each merge."""
    return "".join(chr(0x20000 + index) for index in range(size))


def cases() -> Iterator[Case]:
    for ties in VALUES["ties"]:
        yield Case(f"Bible, ties {ties}", scripture, 440_000, (200, 200), {"ties": ties})
    yield Case("Bible as one word", scripture, 100_000, (500, 500), {"split": "none"})
    yield Case("A run of one letter", one_letter, 400_000, (100, 100), {})
    for ties in VALUES["ties"]:
        options = {"ties": ties, "marker": "none"}
        yield Case(f"All ties, {ties}", all_ties, 15_000, (500, 5000), options)
        yield Case(f"All ties in one word, {ties}", no_repeats, 1500, (1500, 15_000), options)


def cpu_seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def peak_megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    return tracemalloc.get_traced_memory()[1] / 2**20


def _measure(meter: Meter, case: Case, size: int, merges: int) -> float:
    gc.disable()  # As the command does.
    text = case.text(size)
    train(text[:1000], 10, **case.options)  # Loads the modules and compiles the patterns.
    return meter(partial(train, text, merges, **case.options))


def small_and_large(meter: Meter, case: Case) -> tuple[float, float]:
    """Each in a process of its own. In a shared one, only the small text would fit in memory that is already mapped."""
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        small, large = pool.map(partial(_measure, meter, case), (case.size, 10 * case.size), case.merges)
    return small, large


def row(case: Case) -> tuple[str, ...]:
    rounds = [small_and_large(cpu_seconds, case) for _ in range(_REPEATS)]
    small, large = sorted(rounds, key=lambda pair: pair[1] / pair[0])[_REPEATS // 2]
    little, much = small_and_large(peak_megabytes, case)
    return (
        case.name,
        f"{10 * case.size:,}",
        " → ".join(f"{merges:,}" for merges in dict.fromkeys(case.merges)),
        f"{small:.3f} → {large:.3f}",
        f"{large / small:.1f}",
        f"{little:.1f} → {much:.1f}",
        f"{much / little:.1f}",
        verdict(large <= _MOST * small and much <= _MOST * little),
    )


def main() -> None:
    header = "Corpus", "Characters at 10×", "Merges", "CPU s", "Ratio", "Peak MB", "Ratio", f"At most {_MOST}"
    print_table(header, map(row, cases()))


if __name__ == "__main__":
    main()
