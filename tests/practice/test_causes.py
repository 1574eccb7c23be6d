import pytest
from hypothesis import given
from hypothesis import strategies as st

import bpelab
from bpelab._limits import LOCAL_LIMITS
from bpelab.bpe.options import CONVENTIONS, convention_options
from bpelab.bpe.setup import Choice, Corpus, Setup
from bpelab.bpe.words import count_words
from bpelab.practice.answers import read_answer
from bpelab.practice.bugs.causes import bugs_of, other_conventions, other_options
from bpelab.practice.bugs.examples import example_for
from bpelab.practice.bugs.replay import Replay
from bpelab.practice.bugs.starts import Start
from bpelab.practice.bugs.trainer import Trainer, token_of
from bpelab.practice.checking import check
from tests import oracle
from tests.practice import programs
from tests.strategies import setups

CS336 = convention_options("cs336")
CLASSIC = {"low": 5, "lower": 2, "newest": 6, "widest": 3}
PIECES = ("a", "a", "b", "ab", "ab", "c", "A", "é", "<", " ", " ", " ", "\n", "\n", "12", "<|endoftext|>")
texts = st.lists(st.sampled_from(PIECES), min_size=6, max_size=40).map(lambda pieces: "ab " + "".join(pieces))


def causes_under(options):
    known = (*bugs_of(options), *other_options(options), *other_conventions(options))
    return {cause.name: cause for cause in reversed(known) if cause.trainer != Trainer(options)}


def merges_with(cause, text, most):
    return programs.train(text, cause.trainer.options, most, None if "=" in cause.name else cause.name)


def as_bytes(merges):
    return [tuple(token if isinstance(token, bytes) else token.encode() for token in pair) for pair in merges]


@given(setups())
def test_with_no_bug_the_replay_gives_the_oracles_merges(setup):
    words = count_words(setup.corpus, setup.options, LOCAL_LIMITS)
    expected = oracle.train(words, setup.options, 3)
    replay = Replay(Trainer(setup.options), Start.of(words, setup.options, LOCAL_LIMITS))
    for step in expected.steps[:-1]:
        winner = replay.winner()
        assert (tuple(map(token_of, winner)), replay.count(winner)) == step.pairs[0]
        replay.merge(winner)


@given(texts, st.sampled_from(["cs336", "cs336", "cs336", *CONVENTIONS]), st.data())
def test_the_causes_are_exactly_the_programs_that_give_the_answer(text, convention, data):
    options = convention_options(convention)
    causes, right = causes_under(options), as_bytes(programs.train(text, options, 12))
    # No word holds a pair whose count is only stale, so which of two such pairs is met first is not defined.
    undefined = {"stale-neighbours", "stale-in-repeats"} if options.ties in ("first", "shortest") else set()
    causes = {name: cause for name, cause in causes.items() if name not in undefined}
    lists = {name: as_bytes(merges_with(cause, text, 12)) for name, cause in causes.items()}
    wrong = [merges for merges in lists.values() if merges != right[: len(merges)]]
    answer = data.draw(st.sampled_from(wrong or [right]))
    answer = answer[: data.draw(st.sampled_from([12, 12, 5]))]
    fitting = {name for name, merges in lists.items() if merges[: len(answer)] == answer != right[: len(answer)]}
    if any("=" in name and not name.startswith("convention") for name in fitting):
        fitting = {name for name in fitting if not name.startswith("convention")}
    found = set(bpelab.check(text, answer, len(answer), convention=convention).causes) - undefined
    # The naive programs lack that bug's second form.
    assert fitting <= found <= fitting | {"stale-neighbours"}


@pytest.mark.parametrize("convention", CONVENTIONS)
def test_each_tiny_corpus_separates_its_cause_from_the_right_trainer(convention):
    options = convention_options(convention)
    for name, cause in causes_under(options).items():
        if name == "crlf-kept":  # A string holds no file's line ends.
            continue
        example = example_for(cause, options)
        assert len(example.corpus) < 70
        test = {}
        exec(example.unit_test(cause, options), test)
        (run,) = (value for key, value in test.items() if key.startswith("test_"))

        test["my_train"] = lambda text, num_merges: programs.train(text, options, num_merges)
        run()
        most = max(len(example.right), len(example.wrong))
        assert most <= 3
        assert as_bytes(merges_with(cause, example.corpus, most)) != as_bytes(example.right), name


def test_the_report_gives_the_cause_its_numbers_and_a_test():
    report = str(
        bpelab.check("on on\nonce\nox", programs.train("on on\nonce\nox", CS336, 4, "joined-tie"), convention="cs336")
    )
    assert "joined-tie: The program seems to break ties on left and right joined" in report
    assert "At merge 2, [o][x] and [on][c] both count 1; it compares “ox” with “onc”" in report
    assert "assert list(merges) == [(b'a', b'n'), (b'an', b'd')]" in report


def test_a_tie_rule_that_the_later_merges_contradict_is_not_offered():
    verdict = bpelab.check(CLASSIC, "t _\nl o")
    assert (verdict.diagnoses, verdict.causes) == (["other-tie-rule"], [])
    assert "Your other merges rule out “largest”" in str(verdict)
    assert "is right under" not in str(verdict)
    assert "No known bug or option gives this whole list. At merge 1, [t][_] counts 9 and [e][s] counts 9" in str(
        verdict
    )


def test_a_list_that_ends_early_has_a_cause_only_if_that_trainer_stops_there():
    assert bpelab.check({"ab": 2, "cd": 1}, "a b\nab _", 4).causes == ["min-count=2"]
    assert bpelab.check({"ab": 2, "cd": 1}, "a b", 4).causes == []
    assert bpelab.check(CLASSIC, "e s\nes t", 1).causes == []


def test_ids_and_a_typed_marker():
    assert "ties=largest" in bpelab.check("to\nan\nup", [(117, 112), (116, 111)], convention="minbpe").causes
    assert "unweighted" in bpelab.check({"a_b": 1, "a_c": 1, "xy": 5}, "a _").causes


def test_choices_are_no_bug():
    setup = Setup(Corpus.of_counts(CLASSIC.items()), convention_options("textbook"), 2, (Choice(1, 4, 6),))
    verdict = check(setup, read_answer("e s\nes t", setup))
    assert (verdict.first_wrong, verdict.causes, verdict.right_under[0]) == (1, [], "textbook")


def test_a_running_table_that_counts_passing_pairs():
    answer = [(b"a", b"n"), (b"n", b"a"), (b"an", b"a")]
    assert bpelab.check("banana bandana banana", answer, convention="cs336").causes == ["stale-neighbours"]


def test_a_file_with_windows_line_ends_read_as_bytes(tmp_path):
    (tmp_path / "corpus").write_bytes(b"a\r\n\r\nb\r\n\r\nc\r\n\r\n")
    assert bpelab.check(tmp_path / "corpus", [(b"\r", b"\n")], convention="cs336").causes == ["crlf-kept"]


@pytest.mark.parametrize(("answer", "first"), [([(116, 111), (257, 112)], 256), ([(117, 112), (257, 113)], 0)])
def test_ids_that_number_the_special_string_early(answer, first):
    verdict = bpelab.check("to\nto\ntop\ntop\nan", answer, convention="cs336")
    assert verdict.correct
    assert f"special strings numbered from {first}." in str(verdict)


def test_a_programs_report_leads_with_its_cause_and_offers_a_test_in_its_own_form():
    verdict = bpelab.check("to\nan\nup", {(116, 111): 256, (97, 110): 257}, convention="cs336")
    assert (verdict.causes, verdict.diagnoses) == (["ties=first"], ["other-tie-rule"])
    assert "assert list(merges) == [(117, 112)]" in str(verdict)
    assert "other-tie-rule" not in str(verdict)
    assert "another convention" not in str(verdict)
