"""A verdict laid out: the counts at the first wrong merge, and the text for a terminal."""

from collections.abc import Iterator

from bpelab.bpe.history import PairCount
from bpelab.explain.glyphs import plain_token
from bpelab.explain.options import describe
from bpelab.explain.sentences import plain_sentence
from bpelab.formats.tables import columns
from bpelab.practice.checking import Verdict
from bpelab.practice.rounds import Round

_SHOWN = 8


def counts_at(verdict: Verdict) -> list[tuple[PairCount, str]]:
    """The best pairs at the first wrong merge, and the learner's, each labelled `right`, `yours` or not at all."""
    if verdict.first_wrong is None:
        return []
    round_ = Round(verdict.run, verdict.first_wrong)
    rows = verdict.run.leaders(round_.step)[:_SHOWN]
    parts = {verdict.pair: "yours", round_.winner: "right"}
    rows += [PairCount(pair, round_.table.count(pair)) for pair in parts if pair and all(r.pair != pair for r in rows)]
    return [(row, parts.get(row.pair, "")) for row in rows]


def verdict_lines(verdict: Verdict) -> Iterator[str]:
    vocabulary = verdict.run.vocabulary
    yield from (f"Convention: {describe(verdict.run.options)}", "", plain_sentence(verdict.headline, vocabulary))
    if elsewhere := verdict.elsewhere():
        yield from (elsewhere, "", "If you meant this convention:")
    for mistake, sentence in verdict.findings:
        yield (f"{mistake}: " if mistake else "") + plain_sentence(sentence, vocabulary)
    if counts := counts_at(verdict):
        pairs = (" + ".join(plain_token(vocabulary, token) for token in row.pair) for row, _ in counts)
        rows = [(pair, f"{row.frequency:,}", part) for pair, (row, part) in zip(pairs, counts, strict=True)]
        yield from ("", *columns(("Pair", "Count", ""), rows, "<><"))
