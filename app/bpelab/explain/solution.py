"""What a worked solution says, and in what order. The terminal and the papers each lay these parts out."""

from collections.abc import Iterator
from typing import NamedTuple

from bpelab.bpe.history import PairCount, Run
from bpelab.explain.narration import narrate, word_span
from bpelab.explain.positions import Place
from bpelab.explain.rounds import Role, pair_role, round_counts
from bpelab.explain.sentences import Sentence, Word

_MOST_WORDS = 20
_MOST_TOKENS = 60


class Narration(NamedTuple):
    """Sentences that belong together, under a heading if they open a round."""

    sentences: list[Sentence]
    heading: str = ""


class PairListing(NamedTuple):
    """A round's best pairs, each with its role, and how many more there are."""

    rows: list[tuple[PairCount, Role]]
    more: int


class WordListing(NamedTuple):
    """The first words as (word, frequency, first tokens, an ellipsis if any are cut), and how many more there are."""

    rows: list[tuple[Word, int, list[int], str]]
    more: int


def solution_parts(run: Run, rounds: int) -> Iterator[Narration | PairListing | WordListing]:
    yield Narration([narrate(run, Place())])
    yield word_listing(run, 0)
    for merge in range(1, rounds + 1):
        yield Narration([narrate(run, Place(merge, "count"))], f"Round {merge}")
        rows = [(row, pair_role(run, merge, row)) for row in round_counts(run, merge)]
        yield PairListing(rows, run.distinct_pairs[merge - 1] - len(rows))
        yield Narration([narrate(run, Place(merge, phase)) for phase in ("best", "merge", "add")])
        yield word_listing(run, merge)


def word_listing(run: Run, step: int) -> WordListing:
    rows = []
    for word in range(min(run.word_total, _MOST_WORDS)):
        ids = run.word_tokens(word, step)
        rows.append((word_span(run, word), run.word_count(word), ids[:_MOST_TOKENS], " …" * (len(ids) > _MOST_TOKENS)))
    return WordListing(rows, run.word_total - len(rows))
