"""The tasks of an exercise. Each says what it shows, marks an attempt, and has hints that end in its answer."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from bpelab.bpe.encoded import EncodedWord, longest_match
from bpelab.bpe.setup import Pair
from bpelab.bpe.tokenizer import tokenizer_of
from bpelab.explain.encoding import why_not_longest
from bpelab.explain.glyphs import text_glyph
from bpelab.explain.narration import narrate, word_span
from bpelab.explain.options import MEANINGS
from bpelab.explain.positions import Place
from bpelab.explain.sentences import Sentence, Tokens, Word, counted, joined, listing, number
from bpelab.practice.diagnosis import Finding, diagnose, plain_count, stopped_early, with_doubt
from bpelab.practice.problems import Problem
from bpelab.practice.rounds import Round

Attempt = Sequence[Sequence[int]]
"""Rows of integers, which each kind of task reads in its own way."""

_MOST_BLANKS = 5


class Feedback(NamedTuple):
    """The result of marking an attempt at a task."""

    is_right: bool
    findings: list[Finding]
    blanks: tuple[tuple[int, bool], ...] = ()
    """For each count that was filled in, whether it is right."""


class ExerciseTask(ABC):
    """One question about a round of a problem, with its prompt, hints, solution and marking."""

    kind: str

    def __init__(self, problem: Problem, merge: int) -> None:
        self.problem, self.run = problem, problem.run
        self.round = Round(problem.run, merge)

    @property
    def words(self) -> list[list[int]]:
        return self.round.words

    @property
    def winner(self) -> Pair:
        return self.run.pair(self.round.merge)

    def table(self) -> list[tuple[Pair, int | None]]:
        """The pairs in corpus order, with None for a count that is asked for."""
        return [(pair, self.round.table.count(pair)) for pair in self.round.pairs_in_order()]

    @abstractmethod
    def prompt(self) -> Sentence: ...

    @abstractmethod
    def hints(self) -> list[Sentence]: ...

    @abstractmethod
    def solution(self) -> Attempt: ...

    @abstractmethod
    def mark(self, attempt: Attempt) -> Feedback: ...


class CountTask(ExerciseTask):
    """Asks for the missing counts in the pair table.

    An attempt is rows of (row of the table, count), in the order filled in.
    """

    kind = "count"

    @cached_property
    def _pairs(self) -> list[Pair]:
        pairs = self.round.pairs_in_order()
        if self.round.step:
            # One pair that the last merge destroyed stays in the table, as it would on paper.
            before = Round(self.run, self.round.step).table.rows()[1:]
            merged = self.run.pair(self.round.step)
            pairs += [row.pair for row in before if row.pair not in pairs and row.pair != merged][:1]
        return pairs

    @cached_property
    def _blanks(self) -> list[int]:
        """The rows to leave empty. It prefers counts that changed, then those that several words add to."""

        def interest(row: int) -> tuple[bool, int]:
            history = self.round.history(self._pairs[row])
            changed = len(history) > 1 and history[-1] != history[-2]
            return not changed, -int(self.round.contributions(self._pairs[row]).times.sum())

        return sorted(sorted(range(len(self._pairs)), key=interest)[: _MOST_BLANKS - bool(self.round.step)])

    def table(self) -> list[tuple[Pair, int | None]]:
        count = self.round.table.count
        return [(pair, None if row in self._blanks else count(pair)) for row, pair in enumerate(self._pairs)]

    def prompt(self) -> Sentence:
        return ["The words have changed, so count again. " if self.round.step else "", "Fill in the missing counts."]

    def hints(self) -> list[Sentence]:
        pairs = [self._pairs[row] for row in self._blanks]
        example = max(pairs, key=self.round.table.count)
        return [
            ["Find each place where the two tokens stand side by side inside a word, and add that word’s frequency."],
            ["For ", Tokens(example), ", look at ", *self._words_holding(example), "."],
            [*listing([Tokens(pair), " has ", number(self.round.table.count(pair))] for pair in pairs), "."],
        ]

    def solution(self) -> Attempt:
        return [(row, self.round.table.count(self._pairs[row])) for row in self._blanks]

    def mark(self, attempt: Attempt) -> Feedback:
        given = {row[0]: row[1] for row in attempt if len(row) == 2 and row[0] in self._blanks}
        blanks = tuple((row, count == self.round.table.count(self._pairs[row])) for row, count in given.items())
        is_right = len(blanks) == len(self._blanks) and all(right for _, right in blanks)
        if not blanks:
            return Feedback(False, [Finding(None, ["Type a count into each empty box."])])
        row, right = blanks[-1]
        pair = self._pairs[row]
        findings = [Finding(None, plain_count(self.round, pair))] if right else self._why(pair, given[row])
        return Feedback(is_right, findings, blanks)

    def _words_holding(self, pair: Pair) -> Sentence:
        return listing([word_span(self.run, word)] for word in sorted(self.round.contributions(pair).words.tolist()))

    def _why(self, pair: Pair, given: int) -> list[Finding]:
        run, (words, times, amounts) = self.run, self.round.contributions(pair)
        count, findings = int(amounts.sum()), []
        if given and given in (times.sum(), len(words)) and count > times.sum():
            at = int((amounts - times).argmax())
            said: Sentence = [word_span(run, words[at]), " occurs ", *counted(run.word_count(words[at]), "time")]
            said += [", so it adds ", number(int(amounts[at])), " to ", Tokens(pair), f", not {times[at]}."]
            findings.append(Finding("unweighted", said))
        if given and given in self.round.history(pair)[:-1]:
            said = [
                Tokens(pair),
                " had ",
                number(given),
                " in an earlier round, but merges have since taken its tokens",
            ]
            findings.append(Finding("stale-count", [*said, " in some word. Count it in the words as they are now."]))
        if given == count + self.round.crossings()[pair]:
            said = ["You counted ", Tokens(pair), " from the end of one word to the start of the next as well."]
            findings.append(Finding("crossed-words", [*said, " A pair never spans two words."]))
        if findings:
            return findings
        if not count:
            return [
                Finding(None, ["Look for ", Tokens(pair), " again: are those two tokens side by side in any word?"])
            ]
        twice = [word for word, repeats in zip(words.tolist(), times.tolist(), strict=True) if repeats > 1]
        said = [Tokens(pair), " is not ", number(given), ". Add the frequency of ", *self._words_holding(pair)]
        extra: Sentence = [", counting every place in ", word_span(run, twice[0]), ", overlaps too"] if twice else []
        return [Finding(None, [*said, *extra, "."])]


class PickTask(ExerciseTask):
    """Asks which pair is merged next.

    An attempt is one row: the pair's two tokens, then the index of the second one's word if they were joined across
    two words. No row means that the learner would stop here.
    """

    kind = "pick"

    def prompt(self) -> Sentence:
        return ["Which pair is merged next? Click between its two tokens, in any word."]

    def hints(self) -> list[Sentence]:
        tied = len(self.round.table.best("first"))
        rule = MEANINGS["ties"][self.run.options.ties]
        return [
            ["The pair with the highest count wins. Its two tokens must be in the same word."],
            [
                "The highest count is ",
                number(self.round.top),
                f", and {tied} pairs have it, so take {rule[0].lower()}{rule[1:]}" if tied > 1 else ".",
            ],
            narrate(self.run, Place(self.round.merge, "best")),
        ]

    def solution(self) -> Attempt:
        return [self.winner]

    def mark(self, attempt: Attempt) -> Feedback:
        known = range(self.run.vocabulary.base + self.round.step)
        if not attempt or len(attempt[0]) < 2 or not all(token in known for token in attempt[0][:2]):
            return Feedback(False, [stopped_early(self.round.step, self.run.max_merges)])
        pair = attempt[0][0], attempt[0][1]
        if len(attempt[0]) > 2 and 0 < attempt[0][2] < len(self.words):
            return Feedback(False, [self._crossed(attempt[0][2])])
        if pair == self.winner:
            return Feedback(True, [Finding(None, narrate(self.run, Place(self.round.merge, "best")))])
        lower = Finding(None, [*plain_count(self.round, pair), " Another pair has more."])
        return Feedback(False, with_doubt(diagnose(self.round, pair)) or [lower])

    def _crossed(self, second: int) -> Finding:
        """Names the two words beside the gap that was picked, since others may end and start with the same tokens."""
        left, right = self.words[second - 1][-1], self.words[second][0]
        said: Sentence = [Tokens([left]), " ends ", word_span(self.run, second - 1), " and ", Tokens([right])]
        said += [" starts ", word_span(self.run, second), ", but a pair never spans two words"]
        if self.round.table.count((left, right)):
            return Finding("crossed-words", [*said, ". Only a ", Tokens((left, right)), " inside one word counts."])
        return Finding("crossed-words", [*said, ", so its count is 0."])


class JoinTask(ExerciseTask):
    """A task that is answered by closing gaps between tokens.

    An attempt has a row for each word, with the gaps closed in it. Gap 0 lies after the first token.
    """

    def _given(self, attempt: Attempt) -> list[list[int]]:
        rows = [*attempt, *[()] * len(self.words)]
        return [sorted(set(row) & set(range(len(word) - 1))) for row, word in zip(rows, self.words, strict=False)]


class SegmentTask(JoinTask):
    """Asks the learner to apply the round's merge to every word."""

    kind = "segment"

    def prompt(self) -> Sentence:
        return ["Merge ", Tokens(self.winner), " in every word: click each gap that closes, then check."]

    def hints(self) -> list[Sentence]:
        words = sorted(self.run.contributions(self.round.merge).words.tolist())
        return [
            ["Go through each word from left to right. Where the two tokens stand side by side, join them."],
            ["It occurs in ", *listing([word_span(self.run, word)] for word in words), "."],
            ["The gaps are now closed for you."],
        ]

    def solution(self) -> list[list[int]]:
        rows = []
        for word in range(self.run.word_total):
            starts = self.run.tokens_in(*self.run.layout.span(word), self.round.step)[0][1:]
            rows.append((self.run.joined_by[starts] == self.run.token(self.round.merge)).nonzero()[0].tolist())
        return rows

    def mark(self, attempt: Attempt) -> Feedback:
        for index, (given, right) in enumerate(zip(self._given(attempt), self.solution(), strict=True)):
            word, pairs = word_span(self.run, index), list(pairwise(self.words[index]))
            if other := [pairs[gap] for gap in given if pairs[gap] != self.winner]:
                said: Sentence = ["In ", word, " you joined ", Tokens(other[0]), ". A round merges one pair only: "]
                return Feedback(False, [Finding(None, [*said, Tokens(self.winner), "."])])
            if set(given) - set(right):
                said = ["In ", word, " the pairs overlap. Go from left to right, and use each token in one merge only."]
                return Feedback(False, [Finding(None, said)])
            if given != right:
                return Feedback(
                    False, [Finding(None, [word, " still holds ", Tokens(self.winner), ". Merge it everywhere."])]
                )
        return Feedback(True, [Finding(None, narrate(self.run, Place(self.round.merge, "merge")))])


class EncodeTask(JoinTask):
    """Asks the learner to encode a new word with the learned rules."""

    kind = "encode"

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem, problem.run.merges + 1)
        self._tokenizer = tokenizer_of(self.run)
        self._word = EncodedWord(self._tokenizer, self._tokenizer.symbols(problem.unseen))

    @property
    def words(self) -> list[list[int]]:
        return [self._word.symbols]

    def table(self) -> list[tuple[Pair, int | None]]:
        return []

    def prompt(self) -> Sentence:
        word = Word(text_glyph(self.problem.unseen.encode()))
        return ["Now encode ", word, ", which is not in the corpus: click each gap that your rules close, then check."]

    def hints(self) -> list[Sentence]:
        first = self._word.joins[0].rule
        return [
            ["Try rule 1 on the whole word, then rule 2, and so on. Counts play no part now."],
            ["The first rule that fits is rule ", number(first), ", ", Tokens(self.run.pair(first)), "."],
            self.worked(),
        ]

    def worked(self) -> Sentence:
        steps: list[Sentence] = [
            [f"rule {rule} gives ", Tokens([token.token for token in self._word.tokens(rule)])]
            for rule in sorted(set(self._word.times))
        ]
        return ["In order, ", *joined(steps, "; "), "."]

    def solution(self) -> Attempt:
        return [self._closed(self.run.merges)]

    def _closed(self, merges: int) -> list[int]:
        return sorted(join.right - 1 for join in self._word.joins if join.rule <= merges)

    def mark(self, attempt: Attempt) -> Feedback:
        (given,), merges = self._given(attempt), self.run.merges
        if given == self._closed(merges):
            return Feedback(True, [Finding(None, self.worked())])
        greedy = longest_match(self._tokenizer, self._word.symbols, merges)
        if given == [gap for token in greedy for gap in range(token.start, token.end - 1)]:
            why = why_not_longest(self._tokenizer, self._word, merges, greedy)
            return Feedback(False, [Finding("longest-match", ["You took the longest token that fits. ", *why])])
        if given and any(given == self._closed(rule) for rule in range(merges)):
            return Feedback(False, [Finding("stopped-early", ["That is right so far, but a later rule fits too."])])
        if wrong := sorted(set(given) - set(self._closed(merges))):
            pair = Tokens(self._word.symbols[wrong[0] : wrong[0] + 2])
            return Feedback(False, [Finding(None, ["Taken in order, no rule closes the gap in ", pair, " here."])])
        return Feedback(False, [Finding(None, ["A rule that fits is not applied yet. Try each one, from rule 1."])])


def task_count(problem: Problem) -> int:
    return 3 * problem.run.merges + bool(problem.unseen)


def task_at(problem: Problem, index: int) -> ExerciseTask:
    merge, kind = divmod(index, 3)
    if merge >= problem.run.merges:
        return EncodeTask(problem)
    if kind == 0:
        return CountTask(problem, merge + 1)
    return PickTask(problem, merge + 1) if kind == 1 else SegmentTask(problem, merge + 1)
