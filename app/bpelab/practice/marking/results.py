"""Marks the questions after the merges. An answer is right if it is the key's, or follows from the learner's work."""

import math
import re
from collections.abc import Iterable
from itertools import accumulate, groupby
from typing import NamedTuple

from bpelab._errors import InputError, quoted
from bpelab.bpe.history import Run
from bpelab.practice.diagnosis import Finding
from bpelab.practice.marking.merges import MergeMarks, Remark, remark_of, run_with
from bpelab.practice.problems import Problem
from bpelab.practice.questions import QUESTIONS, Results, results
from bpelab.practice.tasks import EncodeTask

_LONGEST = 200
_DECIMAL = r"[0-9]{1,15}(?:[.,][0-9]{1,20})?"
_NUMBER = re.compile(rf"[^\d-]*({_DECIMAL})(?:\s*[/÷:]\s*({_DECIMAL})|((?:\s*\+\s*[0-9]{{1,15}})+))?[^\d%]*")
_TOKEN = re.compile(r"""[^-\s,;.|+/·()\[\]'"`‘’“”]+""")
_MARKER = "\0"


class _Number(NamedTuple):
    value: float
    places: int = 9

    def is_rounded(self, exact: float) -> bool:
        """Whether it is `exact` rounded to one decimal or more, or cut off after two or more."""
        places = min(max(self.places, 1), 9)
        unit, short = 10.0**-places, exact - self.value
        return abs(short) <= unit * 0.500001 or (places > 1 and 0 < short < unit * 0.999999)


class ResultMarker:
    """Marks one learner's answers to the questions after the merges. `cells` holds them by column."""

    def __init__(self, problem: Problem, merges: MergeMarks, cells: dict[str, str]) -> None:
        self._key, self._cells = (problem, results(problem)), cells
        self._own = self._key
        if merges.rules:
            own = problem._replace(run=run_with(problem.run, merges.rules))
            found = results(own)
            rules = [merges.numbers[rule - 1] for rule in found.rules_used]
            self._own = (
                own,
                found._replace(vocabulary_size=own.run.vocabulary.size_at(merges.written), rules_used=rules),
            )

    def mark(self, column: str) -> tuple[bool, Remark | None]:
        """Whether the answer earns its point. Raises `InputError` if it cannot be read."""
        cell, title = self._cells[column], QUESTIONS[column]
        if not cell:
            return False, Remark(f"{title}: no answer was given.")
        if len(cell) > _LONGEST:
            raise _unreadable(column, cell)
        if self._fits(column, *self._key):
            return True, None
        if self._fits(column, *self._own) or (column == "compression" and self._fits_own_totals()):
            return True, Remark(f"{title}: {quoted(cell)} follows from your own work, so it counts.")
        self._refuse_if_doubtful(column)
        key, own = (_shown(column, *solved) for solved in (self._key, self._own))
        said = f"{title}: you have {quoted(cell)}, but it is {key}" + f", or {own} by your merges" * (own != key) + "."
        findings = self._encoding_findings() if column == "encoding" else []
        return False, remark_of(self._own[0].run, [said], findings, f"{title} is wrong")

    def _fits(self, column: str, problem: Problem, right: Results) -> bool:
        cell, run = self._cells[column], problem.run
        if column == "encoding":
            return _tokens(cell, run) == _spelled(right.encoding, run)
        if column == "rules_used":
            if numbers := re.findall("[0-9]+", cell):
                return [number for number, _ in groupby(map(int, numbers))] == right.rules_used
            used = results(problem).rules_used
            pairs = [token for rule in used for token in run.pair(rule)]
            named = (_spelled(pairs, run), _spelled(map(run.token, used), run)) if used else (["none"],)
            return _tokens(cell, run) in named
        if not (number := _number(cell)):
            raise _unreadable(column, cell)
        exact: float = getattr(right, column)
        return number.is_rounded(exact) if column == "compression" else number.value == exact

    def _fits_own_totals(self) -> bool:
        start, end, ratio = (_number(self._cells.get(column, "")) for column in list(QUESTIONS)[:3])
        return bool(start and end and ratio and end.value and ratio.is_rounded(start.value / end.value))

    def _refuse_if_doubtful(self, column: str) -> None:
        """Words around the tokens, or rules that are no plain list of numbers, may hide a right answer."""
        cell, (problem, right) = self._cells[column], self._key
        if column == "encoding":
            word, written = "".join(_spelled(right.encoding, problem.run)), "".join(_tokens(cell, problem.run))
            if word in written and len(written) > len(word) + 2:
                raise _unreadable(column, cell)
        is_plain = re.search("[0-9]|^none", cell.lower()) and not re.search(r"\d\s*(?:[-–]|to)\s*\d", cell)
        if column == "rules_used" and not is_plain:
            raise _unreadable(column, cell)

    def _encoding_findings(self) -> list[Finding]:
        """What the exercise says of the same split, if the tokens are a split of the word."""
        problem = self._own[0]
        task, tokens = EncodeTask(problem), _tokens(self._cells["encoding"], problem.run)
        symbols = _spelled(task.words[0], problem.run)
        cuts, gaps = set(accumulate(map(len, tokens))), list(accumulate(map(len, symbols)))
        if "".join(tokens) != "".join(symbols) or not cuts <= set(gaps):
            return []
        return task.mark([[gap for gap, end in enumerate(gaps) if end not in cuts]]).findings


def _unreadable(column: str, cell: str) -> InputError:
    wanted = {"encoding": "a list of tokens", "rules_used": "a list of rule numbers"}.get(column, "a number")
    return InputError(f"{QUESTIONS[column]}, {quoted(cell)}, cannot be read as {wanted}.")


def _shown(column: str, problem: Problem, right: Results) -> str:
    if column == "encoding":
        return "“" + " ".join(map(problem.run.vocabulary.spell, right.encoding)) + "”"
    if column == "rules_used":
        return ", ".join(map(str, right.rules_used)) or "none"
    return f"{right.compression:.2f}" if column == "compression" else str(getattr(right, column))


def _number(cell: str) -> _Number | None:
    """A number, sum or quotient, perhaps with a unit. Of `72 / 41 = 1,76x`, only the result is read."""
    found = _NUMBER.fullmatch(re.split("[=≈]", cell[-_LONGEST:])[-1])
    if not found:
        return None
    first, divisor = ((number or "1").replace(",", ".") for number in found.group(1, 2))
    value = float(first) + sum(map(int, re.findall("[0-9]+", found[3] or "")))
    if float(divisor) == 1:
        return _Number(value, len(first.partition(".")[2]))
    return _Number(value / float(divisor) if float(divisor) else math.inf)


def _tokens(cell: str, run: Run) -> list[str]:
    """The tokens in a cell, after any `word →`, whatever stands between them."""
    return _TOKEN.findall(re.split("->|[→:=]", _comparable(cell, run))[-1])


def _spelled(tokens: Iterable[int], run: Run) -> list[str]:
    return [_comparable(run.vocabulary.spell(token), run) for token in tokens]


def _comparable(text: str, run: Run) -> str:
    """The marker's text may hold punctuation, and a keyboard has no `▁`, for which `_` is typed."""
    if marker := run.options.marker_text:
        text = text.replace(marker, _MARKER).replace("_" if marker == "▁" else marker, _MARKER)
    return text.lower()
