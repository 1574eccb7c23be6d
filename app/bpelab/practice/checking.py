"""Checks a list of merges: the first wrong one, why, and whether another convention would make it all right."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import product
from typing import NamedTuple, get_args

from msgspec.structs import replace

from bpelab._errors import InputError, quoted
from bpelab._limits import LOCAL_LIMITS, Limits
from bpelab.bpe.history import Run
from bpelab.bpe.options import CONVENTIONS, Options, Ties
from bpelab.bpe.setup import Pair, Setup
from bpelab.bpe.spelling import pick_pair, readings, tokens_spelled
from bpelab.bpe.train import Report, train
from bpelab.explain.narration import narrate, occurs
from bpelab.explain.options import differences
from bpelab.explain.positions import Place
from bpelab.explain.sentences import Sentence, Tokens, counted
from bpelab.practice.answers import WrittenMerge, WrittenToken
from bpelab.practice.diagnosis import Finding, Mistake, diagnose, plain_count, stopped_early
from bpelab.practice.rounds import Round

_FIRST_TRY = 20


class Verdict(NamedTuple):
    """The result of checking a list of merges: the first wrong one, if any, and the explanation."""

    run: Run
    first_wrong: int | None
    headline: Sentence
    findings: list[Finding]
    pair: Pair | None = None
    """The pair that the learner wrote at the wrong merge, if its tokens exist."""
    right_under: tuple[str, ...] = ()
    """The conventions under which the whole answer is right, the nearest to the run's own first."""
    right_with_ties: tuple[str, ...] = ()

    @property
    def mistakes(self) -> list[Mistake]:
        return [finding.mistake for finding in self.findings if finding.mistake]

    def elsewhere(self, named: Callable[[str], str] = str) -> str:
        """A sentence on other conventions or tie rules that make the answer right. `named` words a convention's id."""
        if self.right_under:
            nearest, *others = map(named, self.right_under)
            unlike = ", ".join(differences(CONVENTIONS[self.right_under[0]].options, self.run.options)) or "no choices"
            also = f" It is also right under {', '.join(others)}." if others else ""
            return f"The whole list is right under another convention: {nearest} ({unlike}).{also}"
        if self.right_with_ties:
            return f"The whole list is right with another tie rule: {', '.join(self.right_with_ties)}."
        return ""


def check(
    setup: Setup,
    answer: list[WrittenMerge],
    merges: int | None = None,
    limits: Limits = LOCAL_LIMITS,
    report: Report = lambda stage, done, total: None,
) -> Verdict:
    """Checks an answer against a setup. It expects `merges` merges, or as many as the answer holds."""
    if not answer and merges is None:
        raise InputError("The answer holds no merge. Write one pair on each line, such as “e s”.")
    asked = len(answer) if merges is None else merges
    run = train(setup.with_max_merges(asked), limits, report)
    wrong = _first_difference(run, answer)
    if wrong is None:
        stop = narrate(run, Place(run.merges, "done")) if run.merges < asked else []
        said: Sentence = (
            ["The merge is right."] if run.merges == 1 else ["All ", *counted(run.merges, "merge"), " are right."]
        )
        return Verdict(run, None, said, [Finding(None, stop)] if stop else [])
    if wrong > len(answer):
        missing: Sentence = [f"Merge {wrong:,} is missing. It is ", Tokens(run.pair(wrong)), "."]
        return Verdict(run, wrong, missing, [stopped_early(len(answer), asked)])

    verdict = _explain(Round(run, wrong), answer[wrong - 1])
    if len(answer) > asked:
        return verdict
    by_nearness = sorted(CONVENTIONS.items(), key=lambda item: len(differences(item[1].options, setup.options)))
    named = {name: known.options for name, known in by_nearness}
    if right_under := tuple(_agreeing(named, setup, answer, limits, report)):
        return verdict._replace(right_under=right_under)
    tied = {rule: replace(setup.options, ties=rule) for rule in get_args(Ties) if "other-tie-rule" in verdict.mistakes}
    return verdict._replace(right_with_ties=tuple(_agreeing(tied, setup, answer, limits, report)))


def _first_difference(run: Run, answer: list[WrittenMerge]) -> int | None:
    for merge, entry in enumerate(answer[: run.merges], 1):
        left, right = run.pair(merge)
        if not any(_refers_to(run, a, left) and _refers_to(run, b, right) for a, b in entry.readings()):
            return merge
    return None if len(answer) == run.merges else min(len(answer), run.merges) + 1


def _refers_to(run: Run, written: WrittenToken, token: int) -> bool:
    return (
        written == token if isinstance(written, int) else run.vocabulary.raw(token) in readings(written, run.vocabulary)
    )


def _agreeing(
    candidates: dict[str, Options], setup: Setup, answer: list[WrittenMerge], limits: Limits, report: Report
) -> Iterator[str]:
    for index, (name, options) in enumerate(candidates.items()):
        report("comparing", index, len(candidates))
        if options == setup.options and not setup.choices:
            continue
        # Most conventions differ within a few merges, which spares training them to the end.
        with suppress(InputError):
            tries = sorted({min(len(answer), _FIRST_TRY), len(answer)})
            if all(
                _first_difference(train(Setup(setup.corpus, options, n), limits), answer[:n]) is None for n in tries
            ):
                yield name


def _explain(round_: Round, entry: WrittenMerge) -> Verdict:
    run, merge = round_.run, round_.merge
    pair, unknown = _named_pair(round_, entry)
    yours: Sentence = [Tokens(pair)] if pair else [quoted(entry.written)]
    findings = diagnose(round_, pair) if pair and merge <= run.max_merges else []
    if round_.winner:
        headline: Sentence = [
            f"Merge {merge:,} is wrong: you have ",
            *yours,
            ", but it is ",
            Tokens(round_.winner),
            ".",
        ]
        if not findings:
            findings = [Finding(None, plain_count(round_, pair) if pair else [unknown])]
        findings.append(Finding(None, [*occurs(run, round_.winner, run.contributions(merge).terms()), "."]))
    else:
        headline = [f"Merge {merge:,}, ", *yours, ", is one too many."]
        findings.append(Finding(None, narrate(run, Place(run.merges, "done"))))
    return Verdict(run, merge, headline, findings, pair)


def _named_pair(round_: Round, entry: WrittenMerge) -> tuple[Pair | None, str]:
    """The pair that an entry names among the tokens made so far, or else why it names none."""
    vocabulary = round_.run.vocabulary
    known = range(vocabulary.base + round_.step)

    def tokens(written: WrittenToken) -> set[int]:
        return {
            t for t in ({written} if isinstance(written, int) else tokens_spelled(written, vocabulary)) if t in known
        }

    possible = list(dict.fromkeys(entry.readings()))
    fitting = [list(product(tokens(left), tokens(right))) for left, right in possible]
    present = [[pair for pair in pairs if round_.table.count(pair)] for pairs in fitting]
    for pairs in (*present, *fitting):
        if pairs:
            return pick_pair(pairs, round_.winner, vocabulary), ""
    # The shortest reading has the least punctuation left in its tokens, so it is the likeliest.
    likeliest = min(possible, key=lambda reading: len(str(reading[0]) + str(reading[1])))
    missing = next(token for token in likeliest if not tokens(token))
    return None, f"There is no token {quoted(str(missing))} at this point, under this convention."
