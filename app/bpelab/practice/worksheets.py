"""Homework: variants of equal difficulty, and a separate key."""

import hashlib
from collections.abc import Callable, Iterator
from typing import NamedTuple

import msgspec

from bpelab._errors import InputError
from bpelab.bpe.options import Options
from bpelab.explain.options import describe
from bpelab.explain.sentences import Sentence, Tokens, joined, ratio
from bpelab.formats.papers.blocks import (
    Blanks,
    Block,
    Heading,
    Paper,
    Paragraph,
    RichText,
    Section,
    Table,
    chips,
    paragraph,
)
from bpelab.formats.papers.html import write_html
from bpelab.formats.papers.latex import write_latex
from bpelab.formats.papers.markdown import write_markdown
from bpelab.formats.papers.solution import solution_blocks
from bpelab.formats.spreadsheet import write_rows
from bpelab.practice.problems import Problem, ProblemRequest, candidates, tied_rounds
from bpelab.practice.questions import QUESTIONS, results
from bpelab.practice.statement import convention_title, statement
from bpelab.practice.tasks import EncodeTask

MOST_VARIANTS = 100
_MOST_REPEATS = 2000
_MEASURES = "Weight tokens by word frequency. Compression is tokens at the start ÷ tokens at the end, to two decimals."
_TITLE = "Byte-pair encoding"
_LABEL_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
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


def check_variants(count: int) -> None:
    if not 1 <= count <= MOST_VARIANTS:
        raise InputError(f"The number of variants must be from 1 to {MOST_VARIANTS}.")


def variants(
    wanted: ProblemRequest, options: Options, count: int, on_found: OnFound = lambda *_: None
) -> list[Problem]:
    """All have the level's words, letters and merges, and either no tie or exactly one. No two have one answer."""
    check_variants(count)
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


def set_label(problems: list[Problem]) -> str:
    """Six letters that name a set, such as `KMQ-TXB`, whatever its number of variants.

    They are a hash of what the first sheet shows and not of the seed, so they say no more about the seed than it does.
    """
    run = problems[0].run
    shown = msgspec.json.encode([word_list(problems[0]), problems[0].unseen, run.options])
    letters = "".join(_LABEL_LETTERS[byte % len(_LABEL_LETTERS)] for byte in hashlib.sha256(shown).digest()[:6])
    return f"{letters[:3]}-{letters[3:]}"


def word_list(problem: Problem) -> str:
    return ", ".join(f"{word} {problem.run.word_count(index)}" for index, word in enumerate(problem.run.words()))


def write_worksheets(wanted: ProblemRequest, problems: list[Problem], to: str) -> dict[str, str]:
    """The text of the worksheet, of the key and of the answers as a spreadsheet, by file name."""
    writer, label = WRITERS[to], set_label(problems)
    sheets: list[Block] = []
    keys: list[Block] = [Section(f"Set {label}, key to all variants", list(_overview(wanted, problems)))]
    for number, problem in enumerate(problems, 1):
        head = f"Set {label}, variant {number}"
        sheets.append(Section(head, [Heading(1, f"{_TITLE}: variant {number}"), *_questions(problem)]))
        keys.append(Section(head, [Heading(1, f"Key to variant {number}"), *_key(problem)]))
    rows = (_answer_row(number, problem) for number, problem in enumerate(problems, 1))
    return {
        "worksheet" + writer.ending: writer.write(Paper(f"{_TITLE}: worksheet {label}", sheets)),
        "key" + writer.ending: writer.write(Paper(f"{_TITLE}: key {label}", keys)),
        "answers.csv": write_rows([("variant", "words", "merges", *QUESTIONS), *rows]),
    }


def _answer_row(number: int, problem: Problem) -> list[object]:
    vocabulary = problem.run.vocabulary
    start, end, compression, size, rules, tokens = results(problem)
    merges = "; ".join(" ".join(map(vocabulary.spell, pair)) for pair in vocabulary.rules)
    encoded = "; ".join(map(str, rules)), " ".join(map(vocabulary.spell, tokens))
    return [number, word_list(problem), merges, start, end, f"{compression:.2f}", size, *encoded]


def _overview(wanted: ProblemRequest, problems: list[Problem]) -> Iterator[Block]:
    """The answers to every variant in one table, which is all that marking by hand needs."""
    rows: list[list[RichText]] = []
    for number, problem in enumerate(problems, 1):
        vocabulary = problem.run.vocabulary
        start, end, compression, size, rules, tokens = results(problem)
        merges = paragraph(vocabulary, joined(([Tokens(pair)] for pair in vocabulary.rules), ", ")).line
        measures = f"{start} ÷ {end} = {compression:.2f}"
        encoded: RichText = [chips(vocabulary, *tokens), f" ({','.join(map(str, rules))})"]
        rows.append([[str(number)], merges, [measures], [str(size)], encoded])
    made = f"Made with seed {wanted.seed} at level {wanted.level}{', with a tie' * wanted.tied}."
    yield Heading(1, f"{_TITLE}: answers")
    yield Paragraph([f"{made} Convention: {describe(problems[0].run.options)}."])
    yield Paragraph(["Compression is tokens at the start ÷ tokens at the end. The working follows this table."])
    yield Table(("Variant", "Merges", "Compression", "Vocab", "Encoding (rules)"), rows, "rwlrw")


def _questions(problem: Problem) -> Iterator[Block]:
    run, titles = problem.run, tuple(QUESTIONS.values())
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
    yield Blanks(titles[:4])
    yield Heading(2, "3. Encode a new word")
    yield Paragraph(
        [f"Use your rules to split “{problem.unseen}” into tokens. List the rules that apply by number, in order."]
    )
    yield Blanks(titles[4:])


def _key(problem: Problem) -> Iterator[Block]:
    """The key to one variant: short answers, numbered as the questions are, and then the working."""
    run, size = problem.run, problem.run.vocabulary.size_at
    merges: list[Sentence] = [[Tokens(run.pair(n)), f" with {run.count(n):,}"] for n in range(1, run.merges + 1)]
    specials = len(run.options.special)
    parts = (run.vocabulary.base, *[f"{specials} special"] * bool(specials), run.merges)
    measures = (
        f"2. Tokens: {run.totals[0]:,} at the start and {run.totals[-1]:,} at the end. "
        f"Compression: {ratio(run.compression(run.merges))}. "
        f"Vocabulary size: {' + '.join(map(str, parts))} = {size(run.merges)}."
    )
    yield paragraph(run.vocabulary, ["1. Merges: ", *joined(merges, "; "), "."])
    yield Paragraph([measures])
    yield paragraph(run.vocabulary, [f"3. Encoding “{problem.unseen}”. ", *EncodeTask(problem).worked()])
    yield Heading(2, "The working")
    yield from solution_blocks(run)
