import random

import msgspec
import pytest
from hypothesis import strategies as st

from bpelab._errors import InputError
from bpelab._wording import page_json
from bpelab.bpe.options import convention_options
from bpelab.frames.practice import verdict_frame
from tests import oracle
from tests.accepting import check_accepted
from tests.practice.naive import verdict_on

CLASSIC = {"low": 5, "lower": 2, "newest": 6, "widest": 3}
TEXTBOOK = convention_options("textbook")
TITLES = ["", "Homework 2", "Jane Doe", "# my merges", "Here are the first merges:", "Q1", "low 5, lower 2", "Part a"]
NOTES = [
    "",
    "-----",
    "count 9",
    "Note: (e, s) and (s, t) are tied.",
    "Let me know if that helps!",
    "Vocabulary: l, o, w",
]
LINES = [
    *("{a} {b}", "{a}\t{b}", "{a},{b}", "{a}, {b}", "{a}+{b}", "{a} + {b}", "  {a}   {b}  ", "[{a}][{b}]"),
    *("({a},{b})", "({a}, {b}) -> {a}{b}", "{a} + {b} → {a}{b}", "{a} + {b} = {a}{b}", "{a}{b} = {a} + {b}"),
    *("{n}. {a} {b}", "{n}) ({a}, {b})", "Merge {n}: {a} + {b} (9)", "Step {n}: merge {a} and {b}", "- {a} {b}"),
    *("('{a}', '{b}')", "('{a}', '{b}'),", '"{a}" "{b}"', "‘{a}’ + ‘{b}’", "`{a}` `{b}`", "(b'{a}', b'{b}')"),
    *("{a} {b} 9", "{a} {b} {a}{b}", "{a} {b}: 9", "{a} + {b} -> {a}{b} (count 9)", "| {n} | {a} + {b} | 9 |"),
    *('["{a}", "{b}"]', "{n} {a} {b}", "({a}, {b}) -> {a}{b} (count 9)", "{a} + {b} -> {a}{b}, count 9"),
    *("Step {n}:\n{a} {b}", "({n}) {a} {b} # count 9", "{a} {b} (6+3=9)", "{a} {b} with 9;", "{a},{b},{a}{b},9"),
    *("- **Merge {n}:** `{a}` + `{b}` → `{a}{b}`", "merge '{a}' and '{b}' to get '{a}{b}'", "{n}. `{a} {b}`"),
    *("{n}. **({a}, {b})** → `{a}{b}` (frequency 9: 6 from newest + 3 from widest)", "Then I merged {a} with {b}."),
    *("### Step {n}\nBest pair: ({a}, {b})\nMerge: {a} + {b} → {a}{b}\nNew token: {a}{b}", "{a} {b} (tied with t _)"),
    *("Pair counts:\n(w, e): 8\n(l, o): 7\nMerge {a} {b}", "The most frequent pair is ({a}, {b}) with a count of 9."),
    *(r"\item $(\texttt{{{a}}}, \texttt{{{b}}}) \to \texttt{{{a}{b}}}$", r"{n} & {a} + {b} & 9 \\", "({a}, {b}, 9)"),
    *(
        "Step {n}: Merge ('{a}', '{b}') -> '{a}{b}' (freq: 9)",
        "{a} + {b} because it comes first",
        "({a} + {b} = {a}{b})",
    ),
    *(
        "Iteration {n}: best pair = ('{a}', '{b}'), frequency = 9",
        "(('{a}', '{b}'), 9)",
        "{a} {b} - 9 times",
        "<{a}, {b}>",
        "{a} {b} (tied with s t, t _)",
        "{n}. ({a}, {b}) (tied with (s, t), (t, _))",
        "{a} + {b} = {a}{b}, 9 times (newest, widest)",
        "Merge {a} and {b} into a single token {a}{b}",
    ),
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


@pytest.mark.parametrize("line", LINES)
def test_no_title_or_note_hides_a_wrong_merge_or_spoils_a_right_list(line):
    draw = random.Random(line)
    right = oracle.train(CLASSIC, TEXTBOOK, 6).spelled_merges()
    for wrong in (None, ("w", "e"), ("x", "y"), ("lo", "x"), ("E", "S"), ("wid", "est"), ("est", "</w>")):
        pairs, at = list(right), draw.randrange(len(right))
        pairs[at] = wrong or pairs[at]
        lines = [line.format(n=n, a=a, b=b) for n, (a, b) in enumerate(pairs, 1)]
        text = "\n".join([draw.choice(TITLES), *lines, draw.choice(NOTES)])
        try:
            assert verdict_on(CLASSIC, TEXTBOOK, text).first_wrong == (wrong and at + 1), text
        except InputError:
            assert wrong not in (None, ("w", "e")), text


@pytest.mark.parametrize("convention", ["alphabetical", "cs336"])
@pytest.mark.parametrize(
    "line", ["{a} {b}", "{a} + {b}", "{n}. {a} {b}", "({a!r}, {b!r}) -> {c!r}", "{n}) {a} + {b} -> {c} (count 2)"]
)
def test_a_corpus_of_labels_and_signs_is_read_by_its_own_symbols(line, convention):
    counts = dict.fromkeys(
        [
            "1.2.",
            "(a,b)",
            "the",
            "then",
            "and",
            "a+b=12",
            "it's",
            "#1",
            "we",
            "x->y",
            "[2]",
            "is,",
            "left,right",
            "e,e,e",
            "ee",
            "**",
        ],
        2,
    )
    options = convention_options(convention)
    pairs = oracle.train(counts, options, 40).spelled_merges()
    text = "\n".join(line.format(n=n, a=a, b=b, c=a + b) for n, (a, b) in enumerate(pairs, 1))
    assert [merge[:2] for merge in verdict_on(counts, options, text).answer.merges] == list(map(tuple, pairs))


@pytest.mark.parametrize(
    "text",
    [
        *("e s, es t", "e s; es t", "(e, s), (es, t)", "1. e s 2. es t", "e+s, es+t", "[(e, s), (es, t)]"),
        *("[('e', 's'), ('es', 't')]", "merges = [\n  ('e', 's'),\n  ('es', 't'),\n]", "(('e', 's'), ('es', 't'))"),
        *("{('e', 's'): 'es', ('es', 't'): 'est'}", "[(b'e', b's'), (b'es', b't')]", "[(2, 8), (11, 9)]"),
        *('["e s", "es t"]', '["e+s", "es+t"]', '{"model": {"merges": [["e", "s"], ["es", "t"]]}}'),
        *("[(('e', 's'), 9), (('es', 't'), 9)]", "#version: 0.2\ne s\nes t\n", "My merges:\n\ne s\n\nes t"),
        *(
            "Round\tPair\tCount\tThe words after the merge\n1\te s\t9\tl o w _\n2\tes t\t9\tl o w _\n3\t\t\t",
            "[e s, es t]",
        ),
        *(
            "| Merge | Tied with | Pair merged |\n|-|-|-|\n| 1 | s t | e s |\n| 2 | t _ | es t |",
            "e s with 9; es t with 9.",
        ),
        *("Step;Left;Right\n1;e;s\n2;es;t", 'round,pair,count\n1,"(e, s)",9\n2,"(es, t)",9', "(e, s) (es, t)"),
        *(
            "1. e s\n2. es t\n\nIn short:\n1. (e, s)\n2. (es, t)",
            "Merges: e s, then es t",
            "e s, freq 9, es t, freq 9",
            "2 8\n11 9",
        ),
        *('[{"pair": ["e", "s"], "count": 9}, {"pair": ["es", "t"], "count": 9}]', "{('e', 's'): 0, ('es', 't'): 1}"),
        *("Sure!\n```python\nmerges = [\n  ('e', 's'),  # 9\n  ('es', 't'),\n]\n```", "e s\r\nes t\r\n"),
        *(
            "e s\nes t\nFinal merges: (e, s), (es, t)",
            "low 5\nl o w e r _ 2\n\ne s\nlow: l o w _\nes t",
            "i. e s\nii. es t",
        ),
        *("e s / es t", "e+s | es+t", "(e, s) | (es, t)\n", "[e s] [es t]", "{(e,s),(es,t)}", "e s ➔ es\nes t ➜ est"),
        *("e s (tied with s t, so I pick e s)\nes t", "e s (tied with s t, but it comes first)\nes t"),
        *(
            "es (e+s)\nest (es+t)",
            "e s, es comes first\nes t",
            "(e, s) (6+3=9)\n(es, t) (6+3=9)",
            "Merged e and s into es, which occurs 9 times.\nes t",
            "\ufeffe s\nes t",
        ),
        *(
            "1. Merges: `e` `s` with 9; `es` `t` with 9.\n\n3. In order, rule 1 gives `n` `e` `es` `t`.",
            ">>> m\n[(2, 8), (11, 9)]",
        ),
        *(
            "Best pair: (e, s)\nMerge: e + s -> es\nBest pair: (es, t)\nMerge: es + t -> est",
            "## 1. e + s\n## 2. es + t",
        ),
        *("Step 1: Merge (e, s)\ne + s -> es\nStep 2: Merge (es, t)\nes + t -> est", "1、e + s\n2、es + t"),
        *("Winner,Tied with\ne s,s t\nes t,t _", "Merges (left, right):\ne s\nes t", "{('es', 't'): 1, ('e', 's'): 0}"),
        *(
            "9 e s\n8 es t",
            "(e, s) then (es, t)",
            "* *e* + *s*\n* *es* + *t*",
            "1.1 e·s\n1.2 es·t",
            "Étape 1 : e s\nes t",
        ),
        *("low lower newest widest\ne s\n  tied: s t, t _\nes t\nI used _ as the marker", "e s\nes t, new token est"),
        *("Merge e and s. Merge es and t.", "Merge 1 (9): e s\nMerge 2 (7): es t", "e s (tie, first seen wins)\nes t"),
        *(
            "1. e s\n2. es t\n\nIn Python:\n```python\nmerges = [('e','s'),('es','t')]\n```",
            "Q1(a)\ne s\nes t",
            "Step 1: Count pairs\ne s\nStep 2: Count pairs\nes t",
        ),
        *("Out[3]: [('e', 's'), ('es', 't')]", "dict_keys([('e', 's'), ('es', 't')])", '{"e s": 0, "es t": 1}'),
        *("In round 1, we merge e and s.\nThe fourth pair is es t", "1. 'e s' -> 'es'\n2. 'es t' -> 'est'"),
        *("1. e s\n   (tie: s t)\n2. es t\nTokens: low est_", "e s\nes t\nEncoding of lowest: l o w est _"),
        *("es = e + s, est = es + t", "e s (tied with s t, t _), es t"),
        *("e+s es+t", "M1: e s\nM2: es t", "Paso 1: e s\nPaso 2: es t", "(e,s) -> (es,t)", "Question 3: e s, es t"),
        *("1.e s\n2.es t", "Name: Jane Doe\n2024-10-01\ne s\nes t", "(e, s) -> (es, 9)\n(es, t) -> (est, 9)"),
        "Step 1\nCounts:\n(e, s): 9\n(w, e): 8\nBest pair: (e, s) 9\nStep 2\nes t",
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


@pytest.mark.parametrize("line", ["{a} {b} {a}{b}", "- {a} {b}", "({a}, {b}) -> {a}{b} (count 2)", "Merge {a} and {b}"])
def test_a_token_may_be_a_sign_or_one_of_the_grammars_own_words(line):
    counts = dict.fromkeys(["and", "count", "is", "we", "so,", "..."], 2)
    pairs = oracle.train(counts, TEXTBOOK, 40).spelled_merges()
    assert verdict_on(counts, TEXTBOOK, "\n".join(line.format(a=a, b=b) for a, b in pairs)).first_wrong is None


@pytest.mark.parametrize(
    ("word", "text", "pairs"),
    [
        ("in", "in = i + n", ["i n"]),
        ("in", "i n, in _", ["i n", "in _"]),
        ("to", "(t, o), (to, _)", ["t o", "to _"]),
        ("a.", "(., _, 9)", [". _"]),
        ("a.", "a. = a + .", ["a ."]),
        ("no.", "(n, o), (no, .), (no., _)", ["n o", "no .", "no. _"]),
        ("3.5+", "3 + .\n3. + 5", ["3 .", "3. 5"]),
        ("50%", "5 0, 50 %", ["5 0", "50 %"]),
        ("(ab", "( a\nMerge (a, b", ["( a", "(a b"]),
        ("50%", "5, 0\n50, %", ["5 0", "50 %"]),
        *(("no.", text, ["n o", "no .", "no. _"]) for text in ("n o, no ., no. _", "n + o; no + .; no. + _")),
        ("ab,..", "a b; . .; ab ,; ab, ..", ["a b", ". .", "ab ,", "ab, .."]),
        ("-b+b", "- b b\n- + b", ["b b", "+ b"]),
        ("(ab)", "( a\nMerge (a,b", ["( a", "(a b"]),
        ("(ab)", "b )\na,b)", ["b )", "a b)"]),
        ("2024", "1) (2, 0)\n2) (20, 2)", ["2 0", "20 2"]),
        ("2020", "2 0 with 9; 20 20 with 9", ["2 0", "20 20"]),
        ("so,", "s o\nso ,\nmerge 'so,' and '_' to get 'so,_'", ["s o", "so ,", "so, _"]),
        ("fi,", "f i\n('fi', ',') -> 'fi,' (freq: 9)", ["f i", "fi ,"]),
        ("a),", "(')', ','), ('a', '),')", [") ,", "a ),"]),
        ("100", "1. 0+_ 2. 0+0_ 3. 1+0", ["0 _", "0 0_", "1 0"]),
        ("100", "Merge 0 and _. Merge 0 and 0_.", ["0 _", "0 0_"]),
        ("100", "0+_ 0+0_ 1+0", ["0 _", "0 0_", "1 0"]),
        ("1212", "12 = 1 + 2\n1212 = 12 + 12\n21 = 2 + 1", ["1 2", "12 12", "2 1"]),
        ("with", "t h with 9; i th with 9", ["t h", "i th"]),
        ("an", "a n\n(an, an)", ["a n", "an an"]),
        ("-a;", "- a + ;\n- a; + _", ["a ;", "a; _"]),
        ("-b", "- + b", ["- b"]),
        ("+b", "- + b", ["+ b"]),
        ("-b+", "b + _\n- + b", ["b _", "- b"]),
        ("(ab", "( a\nMerge (a, b)", ["( a", "a b"]),
    ],
)
def test_words_and_signs_of_the_grammar_as_tokens(word, text, pairs):
    assert [f"{left} {right}" for left, right, *_ in verdict_on({word: 9}, TEXTBOOK, text).answer.merges] == pairs


@pytest.mark.parametrize(
    "text", ["Merge (a, b", "a b, - -, ab ,, ab, +", "1 2 1", "(1,2) -> (12,1) -> (2,1)", "a,b,ab,b"]
)
def test_a_sign_that_may_be_a_token_or_not_is_refused(text):
    with pytest.raises(InputError, match="for certain"):
        verdict_on({"(ab),": 1, "-b+b12": 1}, TEXTBOOK, text)


@pytest.mark.parametrize(
    ("tail", "count"),
    [
        *(
            (tail, 7)
            for tail in ("7", "(7)", "-> es: 7", "with 7", "x7", "n=7", "(4+3=7)", "-> 256, 7 times", "# count 7")
        ),
        ("occurs 4 (newest) + 3 (widest) = 7 times", 7),
        *((tail, None) for tail in ("-> 12", "(rank 0)", "(3-way tie)", "into a new token 256", "(vocab = 12)")),
    ],
)
def test_only_a_count_is_taken_for_one(tail, count):
    assert verdict_on(CLASSIC, TEXTBOOK, f"e s {tail}").answer.merges[0].frequency == count


@pytest.mark.parametrize("line", ["( , t)", "( t, h)", "(t,  h)"])
def test_a_bare_space_in_a_pair_is_refused(line):
    with pytest.raises(InputError, match="Line 1"):
        verdict_on({" t, h": 1}, convention_options("cs336"), line)


@pytest.mark.parametrize("title", ["My merges", "Merges by Ann", "The first merges, in order:"])
def test_a_title_may_use_the_corpus_own_words(title):
    counts = dict.fromkeys(["My", " merges", " by", " Annual", " order", " (a", " Merges"], 2)
    answer = verdict_on(counts, convention_options("cs336"), f"{title}\ne + r = er\nĠ + ( = Ġ(").answer
    assert ([merge[:2] for merge in answer.merges], answer.skipped) == ([("e", "r"), ("Ġ", "(")], [(1, title)])


def test_a_quoted_token_may_hold_a_comma_and_a_spelled_space():
    text = "1. `a` + `,`\n2. `a,` + `Ġ`\n3. `a,Ġ` + `b`"
    assert verdict_on({"a, b": 1}, convention_options("minbpe"), text, 3).first_wrong is None


@pytest.mark.parametrize("text", [r"[(b'\xc3', b'\xa9'), (b' ', b'\xc3\xa9')]", "Ã ©\nĠ Ã©", "Ã ©\n␣ é"])
def test_bytes(text):
    assert verdict_on({" é": 1}, convention_options("cs336"), text, 2).first_wrong is None


@pytest.mark.parametrize(
    ("text", "named"),
    [
        *(("[('e', 's'), 7]", "item 2"), ("[(True, None)]", "item 1"), ("[('e', 's'),\n('es', 't', '_')]", "Line 2")),
        *((f"e s\n{line}", "Line 2") for line in ("es t -> ets", "es t _", "est", "es t or t _", "es t - est _")),
        *((f"e s\n{line}", "Line 2") for line in ("thank you", "Afterwards I took es and t", "es t (or t _)")),
        *((f"1. e s\n2. {line}", "Line 2") for line in ("est", "no idea what comes here", "ets = es + t")),
        *(("es, est, est_", "Line 1"), ("es, est", "Line 1"), ("| 1 | s t | e s |", "Line 1"), ("AA== 0\n", "Line 1")),
        *(("Pair\tNew token\ne s\tse", "Line 2"), ("Round 1\n(e, s): 9\n(s, t): 9", "Line 3")),
        *(("e s | s t\nes t | t _", "Line 1"), ("e s tied with s t so I pick s t", "Line 1")),
        *(("e s, es t, and the last one is lo", "Line 1"), ("e s\nes t\nMerge 3 gives lo", "Line 3")),
        *(
            ("e s tied with s t / l o", "Line 1"),
            ("<e, s>, <e, s>", "Line 1"),
            ("1) (e, s)\n2) (low, low)", "Line 2"),
            ("e s; es t; ets foo", "Line 1"),
            ("e s, foo bar", "Line 1"),
        ),
        *((f"e s\nes t\n{line}", "Line 3") for line in ("Count 7: l o", "Note: I took l o next", "n/a", "N/A")),
        *(("e s (tied with s t, pick t _)", "Line 1"), ("e s tied with s t, es t", "Line 1")),
        *(("low lower\ne s", "Line 1"), ("e s (tied with s t, es t", "Line 1")),
        *(("e s t (count 9)", "Line 1"), ("e s\nes t st, count 9", "Line 2")),
        *(("Step 1: e s\nStep 2: foo bar", "Line 2"), ("Top pair\tChosen pair\ne s\ts t", "Line 2")),
        ("1. e s\n2. es t\nFinal list:\n1. s t", "Line 4"),
        *((f"e s\n{line}", "Line 2") for line in ("es t ets", "es t (ets)", "New token: se", "2. lw", "lw", "we stop")),
        *(
            (f"e s\n{line}", "Line 2")
            for line in ("es t, new token: ets", "es t - esr", "s t also has 9", "(s t is tied)")
        ),
        *(("1. e s\n3. es t\n2. est _", "Line 3"), ("| Step | 1 | 2 |\n| Pair | e s | es t |", "Line 2")),
        *(("Pair,Merged into\ne s,se", "Line 2"), ("| Best pair | Chosen |\n| e s | s t |", "Line 2")),
    ],
)
def test_what_is_no_merge_is_refused_by_its_place(text, named):
    with pytest.raises(InputError, match=named):
        verdict_on(CLASSIC, TEXTBOOK, text)


_PIECES = [*"es_ \n\t,;:+|-()[]{}'\"\\#1`=é\0", "b'", "->", "1. ", "---", "left", "right", "#version", r"'\ud800'"]


def check_sendable(verdict):
    assert msgspec.json.decode(page_json(verdict_frame(verdict)))["headline"]


def test_any_text_gets_a_verdict_or_a_refusal():
    texts = st.lists(st.sampled_from(_PIECES) | st.sampled_from(["\ne s\n", "\nes t"]), max_size=8).map("".join)
    check_accepted(texts, lambda text: verdict_on(CLASSIC, TEXTBOOK, text), check_sendable, effort=8, at_least=30)


@pytest.mark.parametrize(
    "text",
    [r"[('\ud800', 'e')]", r"['\ud800 e']", "[(-1, 99999999999999999999)]", "² ³"],
    ids=lambda text: ascii(text[:20]),
)
def test_a_pair_that_names_no_token_is_wrong(text):
    verdict = verdict_on(CLASSIC, TEXTBOOK, text)
    assert verdict.first_wrong == 1
    check_sendable(verdict)


@pytest.mark.parametrize("piece", [",", " ", "-", "(", "[", "1", "'", "| ", "+ ", " 1", "a"])
@pytest.mark.parametrize("size", [190, 4_000, 300_000])
def test_a_long_line_is_refused_without_backtracking_for_ever(piece, size):
    """At the larger size, a pattern that takes quadratic time would not end."""
    with pytest.raises(InputError):
        verdict_on(CLASSIC, TEXTBOOK, f"e s\n{piece * size}x y z w v\nno merge is on this line")


@pytest.mark.parametrize(
    ("text", "first_wrong"),
    [
        ("| Round | Pair merged | Tied with |\n|---|---|---|\n| 1 | s t | e s |", 1),
        *(
            ("(e, s), (es, t), l o, (est, _)", 3),
            ("e s\nes t\nw e\n-----", 3),
            ("x y\ne s", 1),
            ("e s, es t, est xx", 3),
        ),
        *(("e s, es t, est xyz", 3), ("e s, es t, Est _, l o", 3), ("(e, s), (es, t), (foo, bar)", 3)),
        *(
            ("{('e', 's'): 9, ('e', 's'): 9}", 2),
            ("e s\ne s", 2),
            ("e s\nes t\ne s", 3),
            ("e s\n## 2. o w", 2),
            ("e s\nes 7", 2),
            ("e s\nes t\nets _", 3),
            ("(e, s)\n(foo, bar)", 2),
        ),
    ],
)
def test_no_wrong_merge_is_lost(text, first_wrong):
    assert verdict_on(CLASSIC, TEXTBOOK, text).first_wrong == first_wrong


@pytest.mark.parametrize(
    "text",
    [
        "merge 1/2: (115, 101) -> 256 (b'se') had 4 occurrences\n"
        "merge 2/2: (256, 97) -> 257 (b'sea') had 3 occurrences",
        "minbpe v1\n\n1\n<|endoftext|> 258\n115 101\n256 97\n",
        "{(115, 101): 256, (256, 97): 257}",
    ],
)
def test_what_minbpe_writes(text):
    assert verdict_on({"sea": 3, "set": 1}, convention_options("minbpe"), text, 2).first_wrong is None
