"""Marks a list of merges. Each is judged on the words as the learner's own earlier merges left them."""

from functools import lru_cache
from typing import NamedTuple

from bpelab._errors import InputError, quoted
from bpelab.bpe.history import Run
from bpelab.bpe.setup import Choice, Corpus, Pair, Setup
from bpelab.bpe.train import train
from bpelab.explain.sentences import Sentence, Tokens, plain_sentence
from bpelab.practice.answer_symbols import WrittenMerge, WrittenToken
from bpelab.practice.answers import read_answer
from bpelab.practice.checking import explain, named_pair, shown_token
from bpelab.practice.diagnosis import MISTAKES, Finding, stopped_early
from bpelab.practice.rounds import Round

_NO_SUCH_PAIR = "Merging a pair that is in no word"
_MOST_NAMED = 10
_MISCOUNTED = "Merging a pair with a lower count"
_TOO_MANY = "Making too many merges"


class Remark(NamedTuple):
    """Feedback on one part of an answer, and the titles under which the class's summary counts it."""

    text: str
    mistakes: tuple[str, ...] = ()


class MergeMarks(NamedTuple):
    """What a learner's merges earn, and where they lead."""

    points: int = 0
    first_wrong: int | None = None
    remarks: tuple[Remark, ...] = ()
    rules: tuple[Pair, ...] = ()
    """The merges that changed the words."""
    numbers: tuple[int, ...] = ()
    """The learner's number for each of those rules."""
    written: int = 0
    impossible: int = 0
    """How many of the written merges were in no word."""

    def with_rule(self, pair: Pair) -> "MergeMarks":
        return self._replace(rules=(*self.rules, pair), numbers=(*self.numbers, self.written))

    def with_slip(self, remark: Remark) -> "MergeMarks":
        return self._replace(first_wrong=self.first_wrong or self.written, remarks=(*self.remarks, remark))


def mark_merges(key: Run, text: str) -> MergeMarks:
    """Raises `InputError` if the text cannot be read."""
    if not text:
        return MergeMarks(first_wrong=1, remarks=(Remark("No merges were given."),))
    answer = read_answer(text, Setup(_corpus(key), key.options))
    if not answer.merges:
        raise InputError(f"No merge can be read in {quoted(text)}.")
    skipped = ", ".join(quoted(line) for _, line in answer.skipped[:_MOST_NAMED])
    skipped += f" and {len(answer.skipped) - _MOST_NAMED} more lines" * (len(answer.skipped) > _MOST_NAMED)
    remarks = (Remark(f"Not read as a merge: {skipped}."),) if skipped else ()
    entries = [
        entry._replace(left=_lowered(entry.left, key), right=_lowered(entry.right, key))
        for entry in answer.merges[: 2 * key.merges]
    ]
    return _follow(key, entries, MergeMarks(remarks=remarks))


def _lowered(token: WrittenToken, key: Run) -> WrittenToken:
    """A worksheet's words have no capitals, but a phone's keyboard adds them. Only a marker may need its own."""
    marker = key.options.marker_text
    return token.lower() if isinstance(token, str) and marker == marker.lower() else token


def _corpus(key: Run) -> Corpus:
    return Corpus.of_counts((word, key.word_count(index)) for index, word in enumerate(key.words()))


@lru_cache(maxsize=256)
def _trained(setup: Setup) -> Run:
    return train(setup)


def run_with(key: Run, rules: tuple[Pair, ...], more: int = 0) -> Run:
    """The key's words under these rules, and then under so many more of the best."""
    choices = tuple(Choice(step, *pair) for step, pair in enumerate(rules, 1))
    return _trained(Setup(_corpus(key), key.options, len(rules) + more, choices))


def _follow(key: Run, entries: list[WrittenMerge], marks: MergeMarks) -> MergeMarks:
    round_ = Round(run_with(key, marks.rules, more=1), len(marks.rules) + 1)
    if not entries:
        return _ended(round_, marks, key.merges)
    entry, *rest = entries
    marks = marks._replace(written=marks.written + 1)
    winner, pair = round_.winner, named_pair(round_, entry)
    is_possible = bool(winner and pair and round_.table.count(pair))
    if marks.written > key.merges:
        if marks.written == key.merges + 1:
            said = f"Merge {marks.written} is one too many: {key.merges} were asked for."
            marks = marks.with_slip(Remark(said, (_TOO_MANY,)))
    elif winner and pair == winner:
        marks = marks._replace(points=marks.points + 1, remarks=(*marks.remarks, *_on_count(round_, entry, marks)))
    else:
        yours: Sentence = [Tokens(pair) if pair else quoted(f"{shown_token(entry.left)} {shown_token(entry.right)}")]
        after = "after your earlier merges " * bool(marks.first_wrong)
        instead: Sentence = ["it is ", Tokens(winner)] if winner else ["training has stopped"]
        headline: Sentence = [f"Merge {marks.written} is wrong: you have ", *yours, f", but {after}", *instead, "."]
        plainly = _TOO_MANY if not winner else _MISCOUNTED if is_possible else _NO_SUCH_PAIR
        marks = marks.with_slip(remark_of(round_.run, headline, explain(round_, entry).findings, plainly))
    if pair and is_possible:
        return _follow(key, rest, marks.with_rule(pair))
    # A pair that is in no word changes nothing, unless it was a slip of the pen for the right one.
    marks = marks._replace(impossible=marks.impossible + 1)
    readings = [marks]
    if winner and pair not in marks.rules and marks.written < key.merges:
        readings.append(marks.with_rule(winner))
    return max((_follow(key, rest, reading) for reading in readings), key=lambda followed: followed.points)


def _on_count(round_: Round, entry: WrittenMerge, marks: MergeMarks) -> list[Remark]:
    if entry.frequency in (None, round_.top):
        return []
    return [Remark(f"Merge {marks.written} is right, but its count is {round_.top}, not {entry.frequency}.")]


def _ended(round_: Round, marks: MergeMarks, asked: int) -> MergeMarks:
    if marks.written >= asked:
        return marks
    if not round_.winner:  # The learner's own merges left nothing to merge, so stopping was right.
        return marks._replace(points=marks.points + asked - marks.written)
    missing: Sentence = [f"Merge {marks.written + 1} is missing. It is ", Tokens(round_.winner), "."]
    remark = remark_of(round_.run, missing, [stopped_early(marks.written, asked)])
    return marks._replace(first_wrong=marks.first_wrong or marks.written + 1, remarks=(*marks.remarks, remark))


def remark_of(run: Run, headline: Sentence, findings: list[Finding], plainly: str = "") -> Remark:
    """The checker's findings as text. `plainly` is the mistake to count if they name none."""
    sentences = (headline, *(finding.sentence for finding in findings))
    named = tuple(MISTAKES[finding.mistake] for finding in findings if finding.mistake)
    return Remark(" ".join(plain_sentence(sentence, run.vocabulary) for sentence in sentences), named or (plainly,))
