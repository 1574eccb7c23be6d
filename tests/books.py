"""Generated texts that are too large to train in place or to travel in a link."""

import random
from functools import cache

_SYLLABLES = [consonant + vowel for consonant in "bdfghklmnprstv" for vowel in "aeiou"]


@cache
def book(words=8000):
    """It starts with "once upon" and ends with "zyzzyva", and no other word holds a z."""
    chance = random.Random(1)
    distinct = ["".join(chance.choices(_SYLLABLES, k=chance.randint(1, 4))) for _ in range(words // 2)]
    lines = (" ".join(chance.choices(distinct, k=10)) for _ in range(words // 10))
    return "once upon " + "\n".join(lines) + " zyzzyva"
