"""The worked solution of a run, round by round."""

from collections.abc import Iterator

from bpelab.bpe.history import Run
from bpelab.explain.narration import narrate, word_span
from bpelab.explain.options import describe
from bpelab.explain.positions import Place
from bpelab.explain.rounds import pair_role, round_counts
from bpelab.explain.sentences import joined
from bpelab.formats.papers.blocks import Block, Heading, Line, Paper, Paragraph, Table, chips, paragraph

_MOST_ROUNDS = 200
_MOST_WORDS = 20
_MOST_TOKENS = 60
_MOST_LISTED = 1000


def worked_solution(run: Run) -> Paper:
    title = "Byte-pair encoding, worked"
    return Paper(title, [Heading(1, title), *solution_blocks(run)])


def solution_blocks(run: Run) -> Iterator[Block]:
    vocabulary = run.vocabulary
    yield Paragraph([f"Convention: {describe(run.options)}."])
    yield paragraph(vocabulary, narrate(run, Place()))
    yield from _words(run, 0)
    for merge in range(1, min(run.merges, _MOST_ROUNDS) + 1):
        yield Heading(2, f"Round {merge}")
        yield paragraph(vocabulary, narrate(run, Place(merge, "count")))
        yield from _counts(run, merge)
        said = joined((narrate(run, Place(merge, phase)) for phase in ("best", "merge", "add")), " ")
        yield paragraph(vocabulary, said)
        yield from _words(run, merge)
    yield Heading(2, "Result")
    if run.merges > _MOST_ROUNDS:
        yield Paragraph([f"Only the first {_MOST_ROUNDS} rounds are worked. The csv export lists every merge."])
    yield paragraph(vocabulary, narrate(run, Place(run.merges, "done")))
    if run.merges:
        yield merge_table(run)


def merge_table(run: Run) -> Table:
    rows: list[list[Line]] = []
    for merge in range(1, min(run.merges, _MOST_LISTED) + 1):
        numbers = (run.count(merge), run.vocabulary.size_at(merge), run.totals[merge])
        step = f"{merge} (choice)" if run.is_choice(merge) else str(merge)
        tokens = chips(run.vocabulary, *run.pair(merge)), chips(run.vocabulary, run.token(merge))
        cells: Line = [step, *tokens, *(f"{number:,}" for number in numbers)]
        rows.append([[cell] for cell in cells])
    return Table(("Step", "Pair", "New token", "Count", "Vocab", "Tokens"), rows, "rllrrr")


def _counts(run: Run, merge: int) -> Iterator[Block]:
    """Pairs of one count share a row, which keeps a round to a few lines and shows its ties."""
    counts = round_counts(run, merge)
    by_count: dict[int, Line] = {}
    for row in counts:
        line = by_count.setdefault(row.frequency, [])
        role = pair_role(run, merge, row)
        line += [", "] * bool(line) + [chips(run.vocabulary, *row.pair)] + [f" ({role})"] * (role in ("best", "chosen"))
    yield Table(("Count", "Pairs"), [[[f"{count:,}"], line] for count, line in by_count.items()], "rw")
    if more := run.distinct_pairs[merge - 1] - len(counts):
        yield Paragraph([f"And {more:,} more pairs."])


def _words(run: Run, step: int) -> Iterator[Block]:
    rows: list[list[Line]] = []
    for word in range(min(run.word_total, _MOST_WORDS)):
        ids = run.word_tokens(word, step)
        tokens: Line = [chips(run.vocabulary, *ids[:_MOST_TOKENS]), " …" * (len(ids) > _MOST_TOKENS)]
        rows.append([[word_span(run, word)], [f"{run.word_count(word):,}"], tokens])
    yield Table(("Word", "Frequency", "Tokens"), rows, "lrw")
    if run.word_total > _MOST_WORDS:
        yield Paragraph([f"And {run.word_total - _MOST_WORDS:,} more words."])
