"""Seeded problems of real, related words, small enough for paper.

A link names a problem by its seed, so the random draws here and the word lists must not change once released.
"""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from operator import add
from typing import Annotated, Literal, NamedTuple, TypeVar

import msgspec

from bpelab._assets import asset_folder
from bpelab._errors import InputError
from bpelab.bpe.encoded import EncodedWord, longest_match
from bpelab.bpe.history import Run
from bpelab.bpe.options import Options
from bpelab.bpe.setup import Corpus, Pair, Setup
from bpelab.bpe.tokenizer import Tokenizer, tokenizer_of
from bpelab.bpe.train import train
from bpelab.practice.diagnosis import Mistake
from bpelab.practice.rounds import Round

T = TypeVar("T")
_MOST_RUNS = 4000
_MOST_COUNT = 9


class Level(NamedTuple):
    """A difficulty: how many words and merges a problem has, and how many letters in all."""

    words: int
    merges: int
    letters: range


LEVELS = {1: Level(3, 2, range(10, 13)), 2: Level(4, 3, range(16, 19)), 3: Level(5, 4, range(22, 25))}

# With fewer words and merges, hardly any corpus gives these mistakes room to show.
_LOWEST_LEVEL: dict[Mistake | None, int] = {"unweighted": 2, "longest-match": 3}


class ProblemRequest(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A request for a problem: its seed and level, whether it has a tie, and a mistake that it should provoke."""

    seed: Annotated[int, msgspec.Meta(ge=0, le=10**15)]
    level: Literal[1, 2, 3] = 1
    tied: bool = False
    aim: Mistake | None = None


class Problem(NamedTuple):
    """A practice problem: a small run to work by hand, and a new word to encode."""

    run: Run
    unseen: str
    """A word to encode that the corpus lacks, or nothing if none could be found."""


@cache
def families() -> list[list[str]]:
    listed = msgspec.json.decode((asset_folder("corpora") / "practice" / "words.json").read_bytes(), type=list[str])
    return [family.split() for family in listed]


@lru_cache(maxsize=128)
def generate(wanted: ProblemRequest, options: Options) -> Problem:
    return next(candidates(wanted, options))


def candidates(wanted: ProblemRequest, options: Options) -> Iterator[Problem]:
    """An endless series of problems. Each is drawn at random and kept only if it is verified to be as wanted."""
    level = LEVELS[max(wanted.level, _LOWEST_LEVEL.get(wanted.aim, 1))]
    tied = wanted.tied or wanted.aim == "other-tie-rule"
    # Only `random()` is promised to give the same numbers in every version of Python.
    draw = random.Random(wanted.seed * len(LEVELS) + wanted.level).random
    failures = 0
    while failures < _MOST_RUNS:
        family = _shuffled(families()[int(draw() * len(families()))], draw)
        counts = {word: 1 + int(draw() * _MOST_COUNT) for word in family[: level.words]}
        if not _is_promising(counts, level, tied, options):
            continue
        failures += 1
        run = train(Setup(Corpus.of_counts(counts.items()), options, level.merges))
        if run.merges < level.merges or bool(tied_rounds(run)) != tied or (tied and not _rules_disagree(run)):
            continue
        if wanted.aim in _MISTAKEN_COUNTS and not _misleads(run, wanted.aim):
            continue
        is_aimed = wanted.aim == "longest-match"
        if unseen := unseen_word(
            run, _words_with_overlaps(run) if is_aimed else family[level.words :], must_mislead=is_aimed
        ):
            failures = 0
            yield Problem(run, unseen)
    raise InputError("No such problem could be found under these options. Try a lower minimum count or another level.")


def _shuffled(items: Sequence[T], draw: Callable[[], float]) -> list[T]:
    return sorted(items, key=lambda item: draw())


def _is_promising(counts: dict[str, int], level: Level, tied: bool, options: Options) -> bool:
    """Whether these words may make a suitable problem. It is a cheap test that saves training on most draws."""
    if sum(map(len, counts)) not in level.letters or len(set(counts.values())) < len(counts) - 1:
        return False
    return tied or _is_tie_free(counts, level.merges, options)


def _is_tie_free(counts: dict[str, int], merges: int, options: Options) -> bool:
    """Whether no round has a tie. Merging in strings, a character for each token, is far quicker than training."""
    before, after = " " * (options.marker == "start"), " " * (options.marker == "end")
    words = [word[:-1] + word[-1].upper() if options.marker == "fused" else before + word + after for word in counts]
    for merge in range(merges):
        pairs: dict[str, int] = {}
        for word, count in zip(words, counts.values(), strict=True):
            for pair in map(add, word, word[1:]):
                pairs[pair] = pairs.get(pair, 0) + count
        best, second = sorted(pairs, key=pairs.__getitem__, reverse=True)[:2]
        if pairs[best] == pairs[second]:
            return False
        words = [word.replace(best, str(merge)) for word in words]
    return True


def tied_rounds(run: Run) -> list[int]:
    return [step + 1 for step in range(run.merges) if run.top[step, 0, 1] == run.top[step, 1, 1]]


def _rules_disagree(run: Run) -> bool:
    """Whether the opposite tie rule picks another pair in some round. Only then does a tie teach anything."""
    opposite: Literal["smallest", "largest"] = "smallest" if run.options.ties == "largest" else "largest"
    return any(Round(run, merge).table.best(opposite)[0] != run.pair(merge) for merge in tied_rounds(run))


def _unweighted(round_: Round) -> dict[Pair, int]:
    return Counter(pair for word in round_.words for pair in pairwise(word))


def _crossed(round_: Round) -> dict[Pair, int]:
    return round_.crossings() + Counter({row.pair: row.frequency for row in round_.table.rows()})


def _unmarked(round_: Round) -> dict[Pair, int]:
    marked = round_.run.vocabulary.marked
    return {row.pair: row.frequency for row in round_.table.rows() if not any(marked[token] for token in row.pair)}


def _stale(round_: Round) -> dict[Pair, int]:
    merged = round_.run.vocabulary.rules[: round_.step]
    return {row.pair: row.frequency for row in Round(round_.run, 1).table.rows() if row.pair not in merged}


_MISTAKEN_COUNTS: dict[Mistake | None, Callable[[Round], dict[Pair, int]]] = {
    "unweighted": _unweighted,
    "crossed-words": _crossed,
    "ignored-marker": _unmarked,
    "stale-count": _stale,
}
"""The counts that someone who makes the mistake would get."""


def _misleads(run: Run, mistake: Mistake | None) -> bool:
    """Whether the mistake leads to a wrong pair however its ties are broken, and not to one that a tie explains."""
    for merge in range(1, run.merges + 1):
        round_ = Round(run, merge)
        counts = _MISTAKEN_COUNTS[mistake](round_)
        tempting = {pair for pair, count in counts.items() if count == max(counts.values())}
        true_counts = [round_.table.count(pair) for pair in tempting - {round_.winner}]
        if round_.top in true_counts or (mistake == "crossed-words" and any(true_counts)):
            return False
        if round_.winner not in tempting:
            return True
    return False


def _words_with_overlaps(run: Run) -> list[str]:
    """The words in which two merged tokens overlap, as `ca` and `at` do in `cat`. There longest match may differ."""
    spans = map(run.vocabulary.span, map(run.token, range(1, run.merges + 1)))
    texts = [run.vocabulary.source[start:end].decode() for start, end in spans]
    overlaps = {a + b[size:] for a in texts for b in texts for size in range(1, len(b) + 1) if a.endswith(b[:size])}
    return [word for overlap in sorted(overlaps - set(texts)) for word in _words_with(overlap)]


@cache
def _words_with(part: str) -> list[str]:
    return [word for family in families() for word in family if part in word]


def unseen_word(run: Run, words: Sequence[str], must_mislead: bool = False) -> str:
    """The word that most rules fit, among those that the corpus lacks but can spell."""
    tokenizer, seen = tokenizer_of(run), set(run.words())
    best, most = "", 0
    for word in words:
        symbols = tokenizer.symbols(word)
        if word in seen or min(symbols) < 0:
            continue
        encoded = EncodedWord(tokenizer, symbols)
        if len(encoded.joins) > most and (not must_mislead or longest_differs(tokenizer, encoded)):
            best, most = word, len(encoded.joins)
    return best


def longest_differs(tokenizer: Tokenizer, word: EncodedWord) -> bool:
    merges = len(tokenizer.rules)
    return longest_match(tokenizer, word.symbols, merges) != word.tokens(merges)


def problem_of(run: Run, sample: str = "") -> Problem:
    """A problem on someone's own corpus. Failing a real word, the unseen one is spliced from two of its words."""
    words = run.words()
    spliced = [a[: (len(a) + 1) // 2] + b[len(b) // 2 :] for a in words for b in words if a != b]
    english = _words_with("")
    found = (
        unseen_word(run, [word for word in group if len(word) <= 12]) for group in (sample.split(), english, spliced)
    )
    return Problem(run, next(filter(None, found), ""))
