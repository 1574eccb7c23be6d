import msgspec
import pytest
from hypothesis import strategies as st

from bpelab._errors import InputError
from bpelab.bpe.options import convention_options
from bpelab.frames.practice import verdict_frame
from bpelab.practice.answers import read_answer
from tests import oracle
from tests.accepting import check_accepted
from tests.practice.naive import verdict_on

CLASSIC = {"low": 5, "lower": 2, "newest": 6, "widest": 3}
TEXTBOOK = convention_options("textbook")
LINES = [
    *("{a} {b}", "{a}\t{b}", "{a},{b}", "{a}, {b}", "{a}+{b}", "{a} + {b}", "  {a}   {b}  ", "[{a}][{b}]"),
    *("({a},{b})", "({a}, {b}) -> {a}{b}", "{a} + {b} → {a}{b}", "{a} + {b} = {a}{b}", "{a}{b} = {a} + {b}"),
    *("{n}. {a} {b}", "{n}) ({a}, {b})", "Merge {n}: {a} + {b} (9)", "Step {n}: merge {a} and {b}", "- {a} {b}"),
    *("('{a}', '{b}')", "('{a}', '{b}'),", '"{a}" "{b}"', "‘{a}’ + ‘{b}’", "`{a}` `{b}`", "(b'{a}', b'{b}')"),
    *("{a} {b} 9", "{a} {b} {a}{b}", "{a} {b}: 9", "{a} + {b} -> {a}{b} (count 9)", "| {n} | {a} + {b} | 9 |"),
    *('["{a}", "{b}"]', "{n} {a} {b}"),
]


@pytest.mark.parametrize("line", LINES)
@pytest.mark.parametrize("merges", [1, 3])
def test_a_line_for_each_merge(line, merges):
    def written(pairs):
        return "\n".join(line.format(n=n, a=a, b=b) for n, (a, b) in enumerate(pairs, 1))

    right = [("e", "s"), ("es", "t"), ("est", "_")][:merges]
    assert verdict_on(CLASSIC, TEXTBOOK, written(right), merges).first_wrong is None
    wrong = verdict_on(CLASSIC, TEXTBOOK, written([*right[:-1], ("_", "n")]), merges)
    assert (wrong.first_wrong, wrong.mistakes) == (merges, ["crossed-words"])


@pytest.mark.parametrize(
    "text",
    [
        *("e s, es t", "e s; es t", "(e, s), (es, t)", "1. e s 2. es t", "e+s, es+t", "[(e, s), (es, t)]"),
        *("[('e', 's'), ('es', 't')]", "merges = [\n  ('e', 's'),\n  ('es', 't'),\n]", "(('e', 's'), ('es', 't'))"),
        *("{('e', 's'): 'es', ('es', 't'): 'est'}", "[(b'e', b's'), (b'es', b't')]", "[(2, 8), (11, 9)]"),
        *('["e s", "es t"]', '["e+s", "es+t"]', '{"model": {"merges": [["e", "s"], ["es", "t"]]}}'),
        *("[(('e', 's'), 9), (('es', 't'), 9)]", "#version: 0.2\ne s\nes t\n", "My merges:\n\ne s\n\nes t"),
        *("```text\ne s\nes t\n```", "left,right\ne,s\nes,t", "| Pair | n |\n|---|---|\n| e s | 9 |\n| es t | 9 |"),
    ],
)
def test_whole_lists(text):
    assert verdict_on(CLASSIC, TEXTBOOK, text, 2).first_wrong is None


@pytest.mark.parametrize("header", ["", "#version: 0.2\n"])
@pytest.mark.parametrize(
    "word", ["####", "1.2.", "12123", "-" * 16, "(a,b)", "[]", "{}", "()", "a+b+", "'a'\"", "|||a", "->=:", "http://"]
)
def test_digits_and_punctuation_are_tokens_too(word, header):
    options = convention_options("alphabetical")
    merges = oracle.train({word: 1}, options, 20).spelled_merges()
    text = header + "\n".join(map(" ".join, merges))
    assert verdict_on({word: 1}, options, text, len(merges)).first_wrong is None


@pytest.mark.parametrize("text", [r"[(b'\xc3', b'\xa9'), (b' ', b'\xc3\xa9')]", "Ã ©\nĠ Ã©", "Ã ©\n␣ é"])
def test_bytes(text):
    assert verdict_on({" é": 1}, convention_options("cs336"), text, 2).first_wrong is None


@pytest.mark.parametrize(
    ("text", "named"),
    [("e s\nI gave up at this point", "Line 2"), ("[('e', 's'), 7]", "Item 2"), ("[(True, None)]", "Item 1")],
)
def test_what_is_no_merge_is_refused_by_its_place(text, named):
    with pytest.raises(InputError, match=named):
        read_answer(text)


_PIECES = [*"es_ \n\t,;:+|-()[]{}'\"\\#1`=é\0", "b'", "->", "1. ", "---", "left", "right", "#version", r"'\ud800'"]


def check_sendable(verdict):
    assert msgspec.json.decode(msgspec.json.encode(verdict_frame(verdict)))["headline"]


def test_any_text_gets_a_verdict_or_a_refusal():
    texts = st.lists(st.sampled_from(_PIECES), max_size=14).map("".join)
    check_accepted(texts, lambda text: verdict_on(CLASSIC, TEXTBOOK, text), check_sendable, effort=8, at_least=30)


@pytest.mark.parametrize(
    "text",
    [r"[('\ud800', 'e')]", r"['\ud800 e']", f"[(0x{'f' * 5000}, 1)]", "[(-1, 99999999999999999999)]", "² ³"],
    ids=lambda text: ascii(text[:20]),
)
def test_a_pair_that_names_no_token_is_wrong(text):
    verdict = verdict_on(CLASSIC, TEXTBOOK, text)
    assert verdict.first_wrong == 1
    check_sendable(verdict)


@pytest.mark.parametrize("piece", [",", " ", "-", "(", "[", "1", "'", "| ", "+ ", " 1", "a"])
@pytest.mark.parametrize("size", [190, 300_000])
def test_a_long_line_is_refused_without_backtracking_for_ever(piece, size):
    """At the larger size, a pattern that takes quadratic time would not end."""
    with pytest.raises(InputError):
        read_answer(f"e s\n{piece * size}x y z w v\nno merge is on this line")
