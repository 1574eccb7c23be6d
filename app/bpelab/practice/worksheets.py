"""Homework: variants of equal difficulty, and a separate key."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from bpelab._errors import InputError
from bpelab.bpe.options import Options
from bpelab.explain.sentences import Sentence, Tokens, joined, ratio
from bpelab.formats.papers.blocks import (
    Blanks,
    Block,
    Heading,
    PageBreak,
    Paper,
    Paragraph,
    RichText,
    Table,
    paragraph,
)
from bpelab.formats.papers.html import write_html
from bpelab.formats.papers.latex import write_latex
from bpelab.formats.papers.markdown import write_markdown
from bpelab.formats.papers.solution import solution_blocks
from bpelab.practice.problems import Problem, ProblemRequest, candidates, tied_rounds
from bpelab.practice.statement import convention_title, statement
from bpelab.practice.tasks import EncodeTask

MOST_VARIANTS = 100
_MOST_REPEATS = 2000
_MEASURES = "Weight tokens by word frequency. Compression is tokens at the start ÷ tokens at the end."
_TITLE = "Byte-pair encoding"
OnFound = Callable[[int, int], None]
"""Is told how many variants have been found, and how many are wanted."""


class Writer(NamedTuple):
    """A file format for worksheets: its name in menus, its file ending and the function that writes it."""

    title: str
    ending: str
    write: Callable[[Paper], str]


WRITERS = {
    "html": Writer("HTML, to print", ".html", write_html),
    "markdown": Writer("Markdown", ".md", write_markdown),
    "latex": Writer("LaTeX", ".tex", write_latex),
}


def variants(
    wanted: ProblemRequest, options: Options, count: int, on_found: OnFound = lambda *_: None
) -> list[Problem]:
    """All have the level's words, letters and merges, and either no tie or exactly one. No two have one answer."""
    if not 1 <= count <= MOST_VARIANTS:
        raise InputError(f"The number of variants must be from 1 to {MOST_VARIANTS}.")
    found: dict[object, Problem] = {}
    word_sets = set()
    on_found(0, count)
    for _, problem in zip(range(count + _MOST_REPEATS), candidates(wanted, options), strict=False):
        run = problem.run
        answer = tuple(map(run.vocabulary.raw, range(run.vocabulary.base, run.vocabulary.base + run.merges)))
        if len(tied_rounds(run)) <= 1 and answer not in found and frozenset(run.words()) not in word_sets:
            found[answer] = problem
            word_sets.add(frozenset(run.words()))
            on_found(len(found), count)
            if len(found) == count:
                return list(found.values())
    raise InputError(f"Only {len(found)} distinct variants could be found. Ask for fewer, or for a higher level.")


def write_worksheets(
    wanted: ProblemRequest, options: Options, count: int, to: str, on_found: OnFound = lambda *_: None
) -> dict[str, str]:
    """The text of the worksheet and of the key, by file name."""
    problems, writer = variants(wanted, options, count, on_found), WRITERS[to]
    made = f"Made with seed {wanted.seed} at level {wanted.level}{', with a tie' * wanted.tied}."
    sheets: list[Block] = []
    keys: list[Block] = []
    for number, problem in enumerate(problems, 1):
        start: list[Block] = [PageBreak()] * (number > 1)
        sheets += [*start, Heading(1, f"{_TITLE}: variant {number}"), *_questions(problem)]
        keys += [*start, Heading(1, f"Key to variant {number}"), Paragraph([made]), *_key(problem)]
    return {
        "worksheet" + writer.ending: writer.write(Paper(f"{_TITLE}: worksheet", sheets)),
        "key" + writer.ending: writer.write(Paper(f"{_TITLE}: key", keys)),
    }


def _questions(problem: Problem) -> Iterator[Block]:
    run = problem.run
    yield Blanks(("Name",))
    yield Paragraph([f"Convention: {convention_title(run.options)}. ", " ".join(statement(run.options))])
    # The words go across, which leaves room for the hardest level on one page.
    frequencies: list[RichText] = [[f"{run.word_count(word):,}"] for word in range(run.word_total)]
    yield Table(("Word", *run.words()), [[["Frequency"], *frequencies]], "l" + "r" * run.word_total)
    yield Heading(2, f"1. Learn {run.merges} merges")
    yield Paragraph(["In each round, count every pair, pick the pair to merge, and write the words again after it."])
    yield Blanks(("Round", "Pair", "Count", "The words after the merge"), rows=run.merges)
    yield Heading(2, "2. Measure")
    yield Paragraph([_MEASURES, " A marker is a token too." * (run.options.marker in ("start", "end"))])
    yield Blanks(("Tokens at the start", "Tokens at the end", "Compression", "Vocabulary size"))
    yield Heading(2, "3. Encode a new word")
    yield Paragraph([f"Use your rules to split “{problem.unseen}” into tokens. Say which rules apply, in order."])
    yield Blanks(("Rules used", "Tokens"))


def _key(problem: Problem) -> Iterator[Block]:
    """The answer key. Short answers come first, numbered as the questions are, so that marking needs one page."""
    run, size = problem.run, problem.run.vocabulary.size_at
    merges: list[Sentence] = [[Tokens(run.pair(n)), f" with {run.count(n):,}"] for n in range(1, run.merges + 1)]
    measures = (
        f"2. Tokens: {run.totals[0]:,} at the start and {run.totals[-1]:,} at the end. "
        f"Compression: {ratio(run.compression(run.merges))}. "
        f"Vocabulary size: {size(0)} + {run.merges} = {size(run.merges)}."
    )
    yield paragraph(run.vocabulary, ["1. Merges: ", *joined(merges, "; "), "."])
    yield Paragraph([measures])
    yield paragraph(run.vocabulary, [f"3. Encoding “{problem.unseen}”. ", *EncodeTask(problem).worked()])
    yield Heading(2, "The working")
    yield from solution_blocks(run)
