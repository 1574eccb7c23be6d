"""The merge loop: count, pick, merge, record, until there is a reason to stop."""

from collections.abc import Callable, Mapping
from itertools import product
from typing import Literal

import numpy as np

from bpelab._errors import InputError, quoted
from bpelab._limits import LOCAL_LIMITS, Limits
from bpelab.bpe.history import Run, StopReason
from bpelab.bpe.layout import lay_out
from bpelab.bpe.pair_index import STRIDE, PairIndex
from bpelab.bpe.ranking import LEADERS, RankKey
from bpelab.bpe.setup import Choice, Pair, Setup
from bpelab.bpe.spelling import pick_pair, tokens_spelled
from bpelab.bpe.vocabulary import Vocabulary
from bpelab.bpe.words import count_words

Stage = Literal["reading", "counting", "merging", "comparing"]
Report = Callable[[Stage, int, int], None]
"""A progress callback, which takes the stage, the amount done and the total."""

_REPORT_EVERY = 200


def train(
    setup: Setup,
    limits: Limits = LOCAL_LIMITS,
    report: Report = lambda stage, done, total: None,
    *,
    vocab_size: int | None = None,
    spelled_choices: Mapping[int, tuple[str, str]] | None = None,
) -> Run:
    """Learns the merges of a setup.

    `vocab_size` replaces the setup's max merges. `spelled_choices` names pairs by their text, and replaces the
    setup's own choices from its first step on.
    """
    limits.check_merges(setup.max_merges)
    words = count_words(setup.corpus, setup.options, limits, lambda done, total: report("counting", done, total))
    layout, vocabulary, offsets = lay_out(words, setup.options, limits)
    del words
    if vocab_size is not None:
        setup = setup.with_max_merges(_merges_for(vocab_size, vocabulary, limits))
    max_merges = setup.max_merges
    # After a new choice, the ids in later ones would name other tokens.
    kept = (choice for choice in setup.choices if all(choice.step < step for step in spelled_choices or ()))
    wanted: dict[int, Pair | tuple[str, str]] = {choice.step: (choice.left, choice.right) for choice in kept}
    wanted.update(spelled_choices or {})

    trainer = PairIndex(layout, vocabulary, offsets)
    merge_counts: list[int] = []
    top: list[int] = []
    totals, distinct_pairs, choices = [], [], []
    site_bounds = [0]
    while True:
        leaders, lost = trainer.ranking.leaders(), trainer.lost
        totals.append(trainer.total)
        distinct_pairs.append(trainer.distinct_pairs)
        for entry in leaders:
            top += (entry[-2], -entry[0], lost.get(entry[-1], 0))
        top += (0, 0, 0) * (LEADERS - len(leaders))

        step = len(merge_counts) + 1
        best_count = -leaders[0][0] if leaders else 0
        if stopped := _reason_to_stop(step, max_merges, best_count, setup.options.min_count):
            break
        best = leaders[0][-1]
        slot = _chosen_slot(trainer, step, wanted[step], leaders[0]) if step in wanted else best
        merge_counts.append(trainer.counts[slot])
        trainer.merge(slot)
        site_bounds.append(len(trainer.sites))
        if slot != best:
            choices.append(Choice(step, *vocabulary.rules[-1]))
        if step % _REPORT_EVERY == 0:
            report("merging", step, max_merges)

    del trainer.ranking  # Breaks a reference cycle, so that the trainer is freed at once.
    if missed := [step for step in wanted if not 1 <= step <= len(merge_counts)]:
        raise InputError(f"There is no step {missed[0]} to choose at: this run has {len(merge_counts)} merges.")
    return Run(
        layout,
        vocabulary,
        joined_by=np.frombuffer(trainer.joined_by, np.int32),
        merge_counts=merge_counts,
        totals=totals,
        distinct_pairs=distinct_pairs,
        top=np.array(top, layout.counts.dtype).reshape(-1, LEADERS, 3),
        sites=np.array(trainer.sites, np.int32),
        site_bounds=site_bounds,
        choices=tuple(choices),
        max_merges=max_merges,
        stopped=stopped,
    )


def _merges_for(vocab_size: int, vocabulary: Vocabulary, limits: Limits) -> int:
    base = vocabulary.size_at(0)
    if vocab_size < base:
        raise InputError(f"A vocabulary size of {vocab_size} is too small: it starts at {base}, before any merge.")
    limits.check_merges(vocab_size - base)
    return vocab_size - base


def _reason_to_stop(step: int, max_merges: int, best_count: int, min_count: int) -> StopReason | None:
    if step > max_merges:
        return "max-merges"
    if best_count == 0:
        return "no-pairs"
    return "min-count" if best_count < min_count else None


def _chosen_slot(trainer: PairIndex, step: int, wanted: Pair | tuple[str, str], best: RankKey) -> int:
    vocabulary = trainer.vocabulary
    known = range(len(vocabulary.sizes))
    lefts, rights = (
        tokens_spelled(token, vocabulary) if isinstance(token, str) else {token} if token in known else set()
        for token in wanted
    )
    slots = {pair: slot for pair in product(lefts, rights) if (slot := trainer.find(*pair)) is not None}
    pair = pick_pair(list(slots), divmod(best[-2], STRIDE), vocabulary)
    if pair is None:
        named = " ".join(quoted(token) if isinstance(token, str) else f"#{token}" for token in wanted)
        raise InputError(f"The pair {named} cannot be chosen at step {step}: it is in no word at that step.")
    return slots[pair]
