"""What the Practice view draws. The page keeps the progress, so each answer stands alone and holds no later task."""

from itertools import chain

import msgspec

from bpelab._errors import InputError
from bpelab.bpe.options import CONVENTIONS
from bpelab.bpe.setup import Pair, Setup
from bpelab.bpe.train import train
from bpelab.engine.preparing import Prepared
from bpelab.explain.sentences import Sentence, token_ids
from bpelab.frames.token_style import TokenStyles, styles_of
from bpelab.frames.train import Rule
from bpelab.frames.words import fitted_sizes
from bpelab.practice.checking import Verdict
from bpelab.practice.diagnosis import Finding
from bpelab.practice.problems import Problem, generate, problem_of
from bpelab.practice.reports import counts_at
from bpelab.practice.statement import statement
from bpelab.practice.tasks import Attempt, task_at, task_count
from bpelab.protocol.commands import AskPractice

_MOST_ROUNDS = 20
_MOST_WORDS = 12
_LARGEST_COUNT = 10**9


class Said(msgspec.Struct):
    mistake: str | None
    sentence: Sentence


class TaskFrame(msgspec.Struct):
    index: int
    tasks: int
    kind: str
    merge: int
    merges: int
    statement: list[str]
    prompt: Sentence
    words: list[tuple[str, list[int]]]
    """Each word's frequency and tokens."""
    table: list[tuple[Pair, int | None]]
    rules: list[Rule]
    hint: Sentence
    hints: int
    solution: Attempt | None
    """Only with the last hint."""
    is_right: bool | None
    feedback: list[Said]
    blanks: tuple[tuple[int, bool], ...]
    styles: TokenStyles = {}


def _said(findings: list[Finding]) -> list[Said]:
    return [Said(*finding) for finding in findings]


def task_frame(query: AskPractice, prepared: Prepared, sample: str) -> TaskFrame:
    problem = generate(query.problem, prepared.run.options) if query.problem else _own_problem(prepared, sample)
    run, index = problem.run, min(query.task, task_count(problem) - 1)
    task = task_at(problem, index)
    hints = task.hints()
    hint = min(query.hint, len(hints))
    marked = None if query.attempt is None else task.mark(query.attempt)
    known = range(1, task.round.step + 1 + (task.kind == "segment"))
    frame = TaskFrame(
        index=index,
        tasks=task_count(problem),
        kind=task.kind,
        merge=task.round.merge,
        merges=run.merges,
        statement=statement(run.options),
        prompt=task.prompt(),
        words=[
            ("" if task.kind == "encode" else f"{run.word_count(at):,}", word) for at, word in enumerate(task.words)
        ],
        table=task.table(),
        rules=[Rule(merge, run.pair(merge), run.token(merge), f"{run.count(merge):,}") for merge in known],
        hint=hints[hint - 1] if hint else [],
        hints=len(hints),
        solution=task.solution() if hint == len(hints) else None,
        is_right=marked.is_right if marked else None,
        feedback=_said(marked.findings) if marked else [],
        blanks=marked.blanks if marked else (),
    )
    sentences = (frame.prompt, frame.hint, *(said.sentence for said in frame.feedback))
    shown = (*task.words, *(pair for pair, _ in frame.table), *((*rule.pair, rule.token) for rule in frame.rules))
    frame.styles = styles_of(run.vocabulary)(chain(*shown, *map(token_ids, sentences)))
    return frame


def _own_problem(prepared: Prepared, sample: str) -> Problem:
    run = prepared.run
    if run.word_total > _MOST_WORDS or run.totals[0] > _LARGEST_COUNT or not fitted_sizes(run):
        raise InputError("This corpus is too large to work by hand. Take a fresh problem, or choose a smaller corpus.")
    if not run.merges:
        raise InputError("This run has no merge to practise. Raise Max merges, or take a fresh problem.")
    if run.choices or run.merges > _MOST_ROUNDS:
        # The learner is to follow the rule, which a choice does not.
        run = train(Setup(prepared.source.corpus, run.options, min(run.max_merges, _MOST_ROUNDS)))
    return problem_of(run, sample)


class VerdictFrame(msgspec.Struct):
    first_wrong: int | None
    headline: Sentence
    feedback: list[Said]
    counts: list[tuple[Pair, str, float, str]]
    """A pair, its count, that as a share of the top count, and whether it is the learner's or the right one."""
    elsewhere: str
    convention: tuple[str, str] | None
    """The nearest under which the list is right: its name and title."""
    styles: TokenStyles


def verdict_frame(verdict: Verdict) -> VerdictFrame:
    counts = counts_at(verdict)
    top = max((row.frequency for row, _ in counts), default=0) or 1
    sentences = (verdict.headline, *(finding.sentence for finding in verdict.findings))
    titles = {name: CONVENTIONS[name].title for name in verdict.right_under}
    return VerdictFrame(
        verdict.first_wrong,
        verdict.headline,
        _said(verdict.findings),
        [(row.pair, f"{row.frequency:,}", row.frequency / top, part) for row, part in counts],
        verdict.elsewhere(titles.__getitem__),
        next(iter(titles.items()), None),
        styles_of(verdict.run.vocabulary)(chain(*(row.pair for row, _ in counts), *map(token_ids, sentences))),
    )
