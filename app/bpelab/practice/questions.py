"""A worksheet's questions after the merges, and their answers under any run of a problem's words."""

from typing import NamedTuple

from bpelab.bpe.encoded import EncodedWord
from bpelab.bpe.tokenizer import tokenizer_of
from bpelab.practice.problems import Problem

QUESTIONS = {
    "tokens_at_start": "Tokens at the start",
    "tokens_at_end": "Tokens at the end",
    "compression": "Compression",
    "vocabulary_size": "Vocabulary size",
    "rules_used": "Rules used",
    "encoding": "Encoding",
}
"""The title of each question's box on the sheet, by its column in a spreadsheet."""


class Results(NamedTuple):
    """The answers to `QUESTIONS`."""

    tokens_at_start: int
    tokens_at_end: int
    compression: float
    vocabulary_size: int
    rules_used: list[int]
    encoding: list[int]


def results(problem: Problem) -> Results:
    run, tokenizer = problem.run, tokenizer_of(problem.run)
    word = EncodedWord(tokenizer, tokenizer.symbols(problem.unseen))
    return Results(
        int(run.totals[0]),
        int(run.totals[-1]),
        run.compression(run.merges),
        run.vocabulary.size_at(run.merges),
        sorted(set(word.times)),
        [placed.token for placed in word.tokens(run.merges)],
    )
