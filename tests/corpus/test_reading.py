import json

import pytest

import bpelab
from bpelab._errors import InputError
from bpelab.bpe.options import convention_options, resolve_options
from bpelab.corpus.reading import CorpusFormat, Reading, read_corpus

CLASSIC = (("low", 5), ("lower", 2), ("newest", 6))


def read(source: str, format: CorpusFormat = "auto", convention: str = "textbook") -> Reading:
    return read_corpus(source, convention_options(convention), format)


def rows_of(corpus):
    return tuple(map(tuple, corpus.counts))


@pytest.mark.parametrize(
    "row",
    [
        *("W N", "W:N", "W : N", "W = N", "W,N", "W, N", "W;N", "W\tN", "W,N,,", ",W,N", "\tW\tN", "W N,", "W: N;"),
        *("N W", "      N W", "N,W", "N\tW", "Nx W", "N × W", "N x W", "N: W", "(N) W", "N W,", "W | N", "| W | N |"),
        *("W xN", "W x N", "W×N", "W * N", "W (N)", "W(N)", "W [N]", "W (xN)", "W (N times)", "W N times", "W Nx"),
        *("W freq=N", "W (freq: N)", "W, count = N", "W - N", "W – N", "W -> N", "W → N", "W ...... N", "W N.0"),
        *('"W","N"', '"W" N', "'W': N,", "“W”: N", "‘W’ N", "«W» N", "`W` N", "| **W** | N |", 'N "W"'),
        *(
            "- W N",
            "• W: N",
            "•W N",
            "* W (N)",
            "I. W N",
            "I) W: N",
            "- N W",
            "W N  # a note",
            "W\xa0N",
            "W：N",
            "W，N",
        ),
        *("I,W,N", "I W N", "I\tW\tN", "| I | W | N |", "W,N,0.25", "W N 25%", "W,N,noun", "I. W,N", "W（N）"),
        *('("W", N)', "(W, N),", "[N, 'W'],", '{"W": N}', '{"word": "W", "count": N}', "- (W, N)", "│ W │ N │"),
    ],
)
def test_row_styles(row: str) -> None:
    rows = (row.replace("I", str(i)).replace("W", w).replace("N", str(n)) for i, (w, n) in enumerate(CLASSIC, 1))
    assert rows_of(read("\n".join(rows)).corpus) == CLASSIC


@pytest.mark.parametrize(
    "source",
    [
        "low 5 lower 2 newest 6",
        "low:5,lower:2,newest:6",
        "low,5,lower,2,newest,6",
        "low (5), lower (2), and newest (6).",
        "5 low, 2 lower, 6 newest",
        "Corpus: low 5, lower 2, newest 6",
        "{low 5, lower 2, newest 6}",
        "low：5，lower：2，newest：6",
        "low 3\nlower 2\nlow 2\nnewest 6",
        "low\tlower\tnewest\n5\t2\t6",
        "| word | low | lower | newest |\n|-|-|-|-|\n| count | 5 | 2 | 6 |",
        "sep=;\nWort;Anzahl;\nlow;5;\n;;\nlower;2;\nnewest;6;",
        "Word\nFrequency\nlow\n5\nlower\n2\nnewest\n6",
        "Exercise 3,\nlow,5\nlower,2\nnewest,6",
        "The corpus is {'low': 5, 'lower': 2, 'newest': 6}",
        "Sana,Määrä\nlow,5\nlower,2\nnewest,6",
        "Exercise 3\nword count\nlow 5\nlower 2\nnewest 6",
        "Exercise 3\nlow,5\nlower,2\nnewest,6",
        "Corpus:\nlow 5\nlower 2\nnewest 6\nRun ten merges on it.",
        "# Exercise 3\nlow 5\nlower 2\nnewest 6\nTotal 13",
        "low: 5\nlower 2\nnewest 6",
        "count,word\n5,low\n2,lower\n6,newest",
        "id,pos,word,length,count\n1,a,low,3,5\n2,a,lower,5,2\n3,a,newest,6,6",
        "word,count,docs\nlow,5,100\nlower,2,200\nnewest,6,300",
        "word,count\nlow,5\nword,count\nlower,2\nnewest,6",
        ",word,count\n0,low,5\n1,lower,2\n2,newest,6",
        ",0\nlow,5\nlower,2\nnewest,6",
        "     word  count\n2     low      5\n0   lower      2\n1  newest      6",
        "word\nlow       5\nlower     2\nnewest    6\nName: count, dtype: int64",
        "l o w </w> 5\nl o w e r </w> 2\nn e w e s t </w> 6",
        "5 l o w _\n2 l o w e r _\n6 n e w e s t _",
        "lo w </w>: 5\nlo w e r </w>: 2\nn e w est</w>: 6",
        "Dictionary\n5 l o w\n2 l o w e r\n6 n e w e s t",
        "Exercise\nl o w 5\nl o w e r 2\nn e w e s t 6",
        "My corpus:\nlow: 5\nlower: 2\nnewest: 6",
        "l, o, w, _ : 5\nl, o, w, e, r, _ : 2\nn, e, w, e, s, t, _ : 6",
        '("l", "o", "w") : 5\n("l","o","w","e","r"): 2\n("ne", "west") : 6',
        "5 ('l', 'o', 'w')\n2 ('low', 'er')\n6 ('newest',)",
        "(l,o,w) 5\n(l,o,w,e,r) 2\n(n,e,w,e,s,t) 6",
        "(l, o, w): 5\n(l, o, w, e, r): 2\n(n, e, w, e, s, t): 6",
        '("l" "o" "w", 5), ("low" "er", 2), ("new" "est", 6)',
        "[(('l', 'o', 'w'), 5), (('low', 'er'), 2), (('newest',), 6)]",
        "Counter({'word': ['low', 'lower', 'newest'], 'count': [5, 2, 6]})",
        "low</w> 5\nlower</w> 2\nnewest</w> 6",
        "vocab = {'l o w </w>' : 5, 'l o w e r </w>' : 2,\n  'n e w e s t </w>':6}\nnum_merges = 10",
        "from collections import Counter\nc = Counter({'low': 5,  # most\n 'lower': 2, 'newest': 6,})\nprint(c)",
        "Out[3]: defaultdict(<class 'int'>, {'low': 5, 'lower': 2, 'newest': 6})",
        "defaultdict(int,\n {'low': np.int64(5), 'lower': np.int64(2), 'newest': np.int64(6)})",
        "dict(low=5, lower=2, newest=6)",
        "Counter({'low': 5, 'lower': 2, 'newest': 6}",
        "FreqDist({'low': 5, 'lower': 2, 'newest': 6, ...})",
        "[Row(word='low', count=5), Row(word='lower', count=2), Row(word='newest', count=6)]",
        "Given the corpus {low: 5, lower: 2, newest: 6}, perform 3 merges.",
        '{"word":{"0":"low","1":"lower","2":"newest"},"count":{"0":5,"1":2,"2":6}}',
        '{"0":{"word":"low","count":5},"1":{"word":"lower","count":2},"2":{"word":"newest","count":6}}',
        "['l', 'o', 'w'] 5\n['low', 'er'] 2\n['new', 'est'] 6",
        "low\t5\tlower\t2\nnewest\t6",
        "Word,Count,Word,Count\nlow,5,lower,2\nnewest,6,,",
        "low: 5 (38%)\nlower: 2 (15%)\nnewest: 6 (46%)",
        "a. low: 5\nb. lower: 2\nc. newest: 6",
        "     word N\n1:    low 5\n2:  lower 2\n3: newest 6",
        "Übung 3\nSana Määrä\nlow 5\nlower 2\nnewest 6",
        "0,1\nlow,5\nlower,2\nnewest,6",
        "Words: low lower newest\nCounts: 5 2 6",
        "         word freq\nlow       low    5\nlower   lower    2\nnewest newest    6",
        "  feature frequency rank group\n1 low 5 2 all\n2 lower 2 3 all\n3 newest 6 1 all",
        "#Word Types: 3\n#Word Tokens: 13\n#Search Hits: 0\n1\t5\tlow\t\n2\t2\tlower\t\n3\t6\tnewest\t",
        "5 l o w _\n2 l o w e r _\n6 n e w e s t _\nvocabulary: _, e, l, n, o, r, s, t, w",
        'Map("low" -> 5, "lower" -> 2, "newest" -> 6)',
        "Word frequencies\nSana Määrä\nlow 5\nlower 2\nnewest 6",
        "Word frequencies\n5 times low\n2 times lower\n6 times newest",
        "My word list\nlow – 5\nlower – 2\nnewest – 6",
        "low: 5\nlower: 2\nnewest: 6\nNote: counts are approximate",
        " word | count\n------+------\n low | 5\n lower | 2\n newest | 6\n(3 rows)",
        "     word  count\n0     low      5\n1   lower      2\n2  newest      6\n\n[3 rows x 2 columns]",
        "dict_items([('low', 5), ('lower', 2), ('newest', 6)])",
        "const counts = {low: 5, lower: 2, newest: 6};",
        "vocab: dict[str, int] = {“low”: 5, “lower”: 2, ‘newest’: 6}",
        "{('l','o','w'): 5, (b'l',b'o',b'w',b'e',b'r'): 2, ('ne','west'): 6}",
        '```json\n{"low": 3, "lower": "2", "low": 2.0, "newest": 6}\n```',
        '{"name": "classic", "counts": {"low": 5, "lower": 2, "newest": 6}}',
        '[{"word": "low", "n": 5}, {"n": 2, "word": "lower"}, {"word": "newest", "n": 6}]',
        '[["word", "count"], ["low", 5], ["lower", 2], ["newest", 6]]',
        '{"word": ["low", "lower", "newest"], "count": [5, 2, 6]}',
        '{"low": {"count": 5}, "lower": {"count": 2}, "newest": {"count": 6}}',
    ],
)
def test_whole_tables(source: str) -> None:
    assert rows_of(read(source).corpus) == CLASSIC
    assert rows_of(read(source, "counts").corpus) == CLASSIC


@pytest.mark.parametrize(
    ("source", "counts"),
    [
        ("low 5", {"low": 5}),
        ("(low, 2),\n(##s, 3),", {"low": 2, "##s": 3}),
        ('{"word": "low", "count": 5}', {"low": 5}),
        ("‘don't’ 2\n‘low’ 1", {"don't": 2, "low": 1}),
        ("• x: 3\n• 1990: 2\n• low: 1", {"x": 3, "1990": 2, "low": 1}),
        ('("low", 5)', {"low": 5}),
        ("word,count\nlow,5", {"low": 5}),
        ("a 1 b 2 x 3", {"a": 1, "b": 2, "x": 3}),
        ("b o x 5\no x e n 2", {"box": 5, "oxen": 2}),
        (
            'the 9\nworld, 3\n, 4\n# 2\n- 7\n" 1\n##s 2',
            {"the": 9, "world,": 3, ",": 4, "#": 2, "-": 7, '"': 1, "##s": 2},
        ),
        ("  9 the\n  3 world,\n  2 #tag\n  4 1990\n  1 :", {"the": 9, "world,": 3, "#tag": 2, "1990": 4, ":": 1}),
        ("2024 3\nlow 5\n7 1", {"2024": 3, "low": 5, "7": 1}),
        ("word,count\n1990,5\n2000,3", {"1990": 5, "2000": 3}),
        ('{"1": 5, "2": 3}', {"1": 5, "2": 3}),
        ('{"word": 5, "count": 3}', {"word": 5, "count": 3}),
        ("word 5\ncount 3\ntotal 4", {"word": 5, "count": 3, "total": 4}),
        ('" new",2\n"a,b",3\n"say ""hi""",1', {" new": 2, "a,b": 3, 'say "hi"': 1}),
        ("New York\t3\nParis\t2", {"New York": 3, "Paris": 2}),
        ("don't 3\n'tis 2\nLow 1", {"don't": 3, "'tis": 2, "Low": 1}),
        ("你好：５\nनमस्ते：2\n🙂：1", {"你好": 5, "नमस्ते": 2, "🙂": 1}),
        ("the 1,200\nof 2,300", {"the": 1200, "of": 2300}),
        ("the,1,200\nof,950\nto,800", {"the": 1200, "of": 950, "to": 800}),
        ("a;1 200\nb;1'200\nc;1.200.000\nd;1e3\ne;5,0", {"a": 1200, "b": 1200, "c": 1200000, "d": 1000, "e": 5}),
        ("{'the': 1,200, 'of': 1_000}", {"the": 1200, "of": 1000}),
        (r"""{"\ud83d\ude42\n": 1, 'it\'s\d': 2, (b'\xc3', b'\xa9'): 3}""", {"🙂\n": 1, "it's\\d": 2, "é": 3}),
        (r'{"\ud83d\ude42": 1}', {"🙂": 1}),
        ("low,5,,\n1990,4,,\nnew,2,,", {"low": 5, "1990": 4, "new": 2}),
        ("low x5\nlower x2\ncount x4\nnew x6", {"low": 5, "lower": 2, "count": 4, "new": 6}),
        ("word,count\na\tb,5\nlow,2\nnew,1", {"a\tb": 5, "low": 2, "new": 1}),
        ("New York: 3\nParis: 2", {"New York": 3, "Paris": 2}),
        ('{"low": 5}\n{"new": 2, "hug": 1}', {"low": 5, "new": 2, "hug": 1}),
        ('{"low": 5, // most\n"new"：2，"hug": 1}', {"low": 5, "new": 2, "hug": 1}),
        ("[('(', 5), (')', 2)]", {"(": 5, ")": 2}),
        ("low 5\nlower 2\nnew", {"low": 5, "lower": 2, "new": 1}),
        ("low: 5\nlower: 2\nnew:", {"low": 5, "lower": 2, "new": 1}),
        ("low - 5\nlower - 2\nnew -", {"low": 5, "lower": 2, "new": 1}),
        ("low\n5\nlower\n2\nnew", {"low": 5, "lower": 2, "new": 1}),
        ("{'low': 5; u'new': 02}", {"low": 5, "new": 2}),
        ("  9 ,\n  5 the\n  2 of", {",": 9, "the": 5, "of": 2}),
        ("word,count\nthe,12,345\nof,8,100", {"the": 12345, "of": 8100}),
        ("Rank\tWord\tFreq\n1.\tde\t9,999,518\n2.\tla\t6,277,560", {"de": 9999518, "la": 6277560}),
        ("  word count\n0 low 5\n1 lower\n2 new 6\n3 hug 3", {"low": 5, "lower": 1, "new": 6, "hug": 3}),
        ("3 x r a y _\n5 b o x _\n2 x _", {"xray": 3, "box": 5, "x": 2}),
        ("1. a 5\n2. b 2\n3. x 3", {"a": 5, "b": 2, "x": 3}),
        ("{'l o w</w>': 5, 'a</w>': 2} // two", {"low": 5, "a": 2}),
        ('"l", "o", "w" : 5\n"n", "e", "w" : 2', {"low": 5, "new": 2}),
        ("| Word | n | Word | n |\n|-|-|-|-|\n| low | 5 | new | 6 |", {"low": 5, "new": 6}),
        ("{('low', 5)}", {"low": 5}),
        (r'{"a\/b": 5, "c # d": 1, "(": 2}', {"a/b": 5, "c # d": 1, "(": 2}),
        ("a → 2, and → 12, x → 3", {"a": 2, "and": 12, "x": 3}),
        ("<unk> x 2\nlow x 5", {"<unk>": 2, "low": 5}),
        ("Windows 10,5\nlow,2\nnew,1", {"Windows 10": 5, "low": 2, "new": 1}),
        ("low 5, lower 2, new", {"low": 5, "lower": 2, "new": 1}),
        ("low\nlower 2\nnewest 6", {"low": 1, "lower": 2, "newest": 6}),
    ],
)
def test_unusual_words_and_counts(source: str, counts: dict[str, int]) -> None:
    assert rows_of(read(source).corpus) == tuple(counts.items())


@pytest.mark.parametrize(
    "source",
    [
        "Hello, world",
        "we met in room 101 at 9",
        "1 2 3 4",
        "1 2\n3 4\n5 6",
        "Chapter 1\nIt was a dark night.\nChapter 2\nIt was not.",
        "It was late.\nWe left.\nPage 3",
        "1 In the beginning was a word\n2 And it was short\n3 It wept",
        "1:1 It began\n1:2 It ended",
        "1 起初，天地混沌。\n2 后来，有了光。",
        "1. low\n2. lower\n3. newest",
        "The rain is on the roof, 1\nThe wind is in the door, 2",
        "In 1990, 5 people left. In 1991, 7 came.",
        "12:00:01 start\n12:00:02 stop",
        "2024-01-05 12:00:01,123 INFO sent 5\n2024-01-05 12:00:02,456 INFO sent 7",
        "[1] Smith 2019\n[2] Jones and Wu, page 4\n[3] See above",
        '{"level": "info", "msg": "up", "ms": 5}\n{"level": "warn", "msg": "slow", "ms": 9}',
        '{"name": "app", "license": "MIT", "version": 2}',
        "def f(x):\n    y = 2\n    return x + 1\nprint(f(3))",
        "sizes = {'a': 1, 'b': 2}\nfor k in sizes:\n    n = sizes[k]\n    if n:\n        print(k)",
        "[1, 2, 3]",
        "{(108, 111, 119): 5, (108, 111): 2}",
        "the 1 501 908\nto 1 156 570\nyou 2 134 713",
        "for i in range(10):\n    x += 1\n    y = 2",
        "x = 0\ny = 1\nwhile x < 10:\n    x += 1\n    y *= 2",
        "(see page 5)",
        "".join(f"Chapter {n}\n" for n in range(500)) + "It was a long and quiet night.\n" * 5000,
    ],
    ids=lambda source: source[:30],
)
def test_text_that_holds_numbers_stays_text(source: str) -> None:
    assert read(source).corpus.text == source


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (" \n\n", "empty"),
        ("low 0\nlower 0", "empty"),
        ("low 5\nlower -2\nnewest 6", "line 2.*-2.*negative"),
        ("low -5\nlower 2\nnewest 6", "line 1.*negative"),
        ("low 5\nlower 2\nnewest 6.5", "line 3.*6.5.*whole"),
        ("low;5\nlower;2,5\nnewest;6", "line 2.*2,5.*whole"),
        ("die;12\nder;5.000\ndas;7", "line 2.*5.000.*ambiguous"),
        ("low,5\nlower,two\nnewest,6", "line 2.*two.*not a number"),
        ("low:5, lower:two, newest:6", "line 1.*two"),
        ('{"a": 1,\n"b": {"x": 1, "y": 2}, "c": 3}', "line 2.*not a number"),
        ("Paris 5\nOslo abc\nRome 6\nBern 1", "line 2.*abc"),
        ("low five\nlower 2\nnewest 6", "line 1.*five"),
        ("low 5\nlower 2 3\nnewest 6\nwidest 3", "line 2"),
        ("low,5,3\nlower,2,9\nnewest,6,4", "line 1.*two numbers"),
        ("low 5\nlower " + "9" * 5000, "line 2.*limit"),
        ("low 1000000000000\nlow 1", "line 2.*limit"),
        ("low 999999999999\nnew 1\nlow 2\nhug 1", "line 3.*limit"),
        ("low 5\nthis is no row\nnew 1\nhug 2\npug 3\n", "line 2"),
        ('{"low": 5,\n"lower": 2\n"newest": 6}', "line 3.*comma"),
        ('{"low": 5,\n"lower": 2', "line 1.*still open"),
        ('{"low": 5, "lower": ', "still open"),
        ("Counter({'low': 5, 'lower': 2, 'newest': 6", "still open"),
        ("Counter({'low': 5, 'lower': 2 'newest': 6})", "line 1.*comma.*after “lower”"),
        ('("hug", 10), ("pug", 5), ("hu', "line 1.*quote"),
        ('{"low": 5,\n"lower: 2,\n"newest": 6}', "line 2.*quote"),
        ('{"low": 5,\n"lower": null,\n"newest": 6}', "line 2.*null"),
        ('{"\\ud800": 5}', "line 1.*half of a character"),
        ('lower,2\n"low\ner",5\nnew,1\nhug,2\npug,4', "line 2.*line break"),
        ("id,w,c\n1,low,1\n2,new,2.5\n3,hug,2", "line 3.*2.5"),
        ("low\t5\tnoun\nnew\t2\tnoun\nhug\t1\tverb\npug\tabc\tnoun", "line 4.*abc"),
        ('{("l", "o"): 5,\n("n", "e"): -2, ("a",): 1}', "line 2.*negative"),
        ("fine\nbad \ud800", "line 2.*half of a character"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_errors_name_the_cause(source: str, message: str) -> None:
    with pytest.raises(InputError, match=message):
        read(source)


def test_notices_name_what_was_not_taken_as_typed() -> None:
    assert read("Sheet 3\n\nword,count\nlow_,5\nlower_\nwidest_,0\nnewest_,6").notices == (
        "Skipped line 1 (“Sheet 3”), line 3 (“word,count”).",
        "Counted once, having no count: line 5 (“lower_”).",
        "Left out, having the count 0: line 6 (“widest_”).",
        "Removed “_” from the end of every word, because the end marker is added for you.",
    )


def test_a_dict_that_was_printed_in_part_says_so() -> None:
    assert read("FreqDist({'low': 5, 'new': 2, ...})").notices == ("Skipped line 1 (“...”).",)


def test_notices_stay_short() -> None:
    (notice,) = read("low 5\n" + "none 0\n" * 2000).notices
    assert notice.endswith("line 6 (“none”) and 1,995 more.")


def test_a_typed_marker_stays_when_none_is_added() -> None:
    assert rows_of(read("low_ 5\nnew_ 2", convention="alphabetical").corpus) == (("low_", 5), ("new_", 2))


@pytest.mark.parametrize(
    ("row", "marker", "text"),
    [("W$", "end", "$"), ("W<e>", "fused", "<e>"), ("W_", "end", "$"), ("▁W", "start", "▁"), ("^W", "start", "^")],
)
@pytest.mark.parametrize("is_spelled", [False, True])
def test_the_conventions_own_marker_is_not_added_twice(row: str, marker: str, text: str, is_spelled: bool) -> None:
    options = resolve_options(convention_options("textbook"), marker=marker, marker_text=text)
    rows = (f"{row.replace('W', ' '.join(['', *word, '']) if is_spelled else word).strip()} {n}" for word, n in CLASSIC)
    corpus, (notice,) = read_corpus("\n".join(rows), options)
    assert rows_of(corpus) == CLASSIC
    assert f"Removed “{row.replace('W', '')}”" in notice


@pytest.mark.parametrize("delimiter", ["\t", ",", " "])
def test_the_first_of_several_counts_is_taken_and_named(delimiter: str) -> None:
    source = (
        "Word Rank FREQcount CDcount FREQlow SUBTLWF Lg10WF\nsea 1 900 80 700 17.65 2.95\nseal 2 120 60 100 2.35 2.08"
    )
    corpus, notices = read(source.replace(" ", delimiter))
    assert rows_of(corpus) == (("sea", 900), ("seal", 120))
    assert "“FREQcount”" in notices[-1]


@pytest.mark.parametrize(
    "row", ["{} {}", "{},{}", '"{}";{}', "{1:>7} {0}", "| {} | {} |", '"{}","{}",""', "{}\t{}\t0.5"]
)
def test_a_row_deep_in_a_long_table_gets_the_same_care(row: str) -> None:
    def table(word: str, count: str) -> str:
        return "\n".join(row.format(*((word, count) if n == 900 else (f"w{n}", n))) for n in range(1, 2001))

    assert dict(read(table("w1", "4")).corpus.counts) == {f"w{n}": n for n in range(1, 2001) if n != 900} | {"w1": 5}
    assert "line 900 (“none”)" in read(table("none", "0")).notices[-1]
    for count in ("-2", "9" * 13):
        with pytest.raises(InputError, match="line 900"):
            read(table("wrong", count))


def test_a_list_needs_the_whitespace_split() -> None:
    corpus = read("low, lower,\nnewest, low").corpus
    assert (corpus.read_as, rows_of(corpus)) == ("list", (("low", 2), ("lower", 1), ("newest", 1)))
    assert read("low, lower, newest", convention="minbpe").corpus.read_as == "text"
    assert read("low, lower, newest.").corpus.read_as == "text"


def test_the_format_overrides_the_guess() -> None:
    assert read("low 5", "text").corpus.text == "low 5"
    assert rows_of(read("low\n1990 2", "counts").corpus) == (("low", 1), ("1990", 2))
    with pytest.raises(InputError, match=r"line 1.*running text"):
        read("we met in room 101 at 9", "counts")


@pytest.mark.parametrize(
    ("row", "between", "around"),
    [
        ("{1} w{0}", ", ", "{}"),
        ("w{} {}", "\n", "{}"),
        ("w{}:{}", ", ", "{}"),
        ("w{},{}", ",", "{}"),
        ("w{} ({})", " ", "{}"),
        ('"w{}": {}', ", ", "{{{}}}"),
    ],
)
def test_tables_longer_than_the_sample(row: str, between: str, around: str) -> None:
    source = around.format(between.join(row.format(n, n) for n in range(1, 3001)))
    assert rows_of(read(source).corpus) == tuple((f"w{n}", n) for n in range(1, 3001))


@pytest.mark.parametrize(
    "write",
    [
        repr,
        lambda counts: f"Counter({counts})",
        lambda counts: repr(list(counts.items())),
        lambda counts: json.dumps({"name": "long", "counts": counts}, indent=1),
        lambda counts: json.dumps([{"count": n, "word": word} for word, n in counts.items()]),
        lambda counts: "\n".join(json.dumps({"count": n, "word": word}) for word, n in counts.items()),
    ],
)
def test_a_long_literal_is_never_cut_inside_a_word(write) -> None:
    counts = {f"w{n}: 1,]," if n % 3 else f"it's{n}": n for n in range(1, 800)}
    assert dict(read(write(counts)).corpus.counts) == counts


def test_a_fault_deep_in_a_long_literal_names_its_line() -> None:
    source = json.dumps({f"w{n}": n for n in range(2, 2000)}, indent=1)
    with pytest.raises(InputError, match=r"line 150[01],.*comma"):
        read(source.replace(": 1500,", ": 1500"))


@pytest.mark.parametrize("row", ["low,#DIV/0!", "low,many", "low,about 5", '"low\ner",5', "low,1,20"])
def test_a_broken_row_below_a_header_is_not_a_title(row: str) -> None:
    with pytest.raises(InputError, match="line 2"):
        read(f"word,count\n{row}\nlower,2\nnewest,6\nwidest,3")


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize("row", ["low,#DIV/0!", "low,#N/A", "low,#WERT!", "low,about 5", "low,ca. 5", '"low\ner",5'])
@pytest.mark.parametrize("line", [1, 3, 5])
def test_a_broken_row_is_neither_a_header_nor_a_word(row: str, delimiter: str, line: int) -> None:
    rows = ["lower,2", "newest,6", "widest,3", "new,1"]
    rows.insert(line - 1, row)
    with pytest.raises(InputError, match=f"line {line}"):
        read("\n".join(rows).replace(",", delimiter))


@pytest.mark.parametrize("top", ["Word,#", "Sana,#Kpl", "Sana,vuosi 2020", "Sheet 3, part 2"])
def test_an_odd_header_or_title_is_still_skipped(top: str) -> None:
    assert rows_of(read(f"{top}\nlow,5\nlower,2\nnewest,6").corpus) == CLASSIC


@pytest.mark.parametrize("kind", ["tokenizer-json", "subword-nmt"])
def test_a_tokenizer_is_no_corpus_unless_it_is_called_text(kind):
    exported = bpelab.train(dict(CLASSIC), convention="subword-nmt").export(kind)
    with pytest.raises(InputError, match="a tokenizer, not a corpus"):
        read(exported)
    assert read(exported, "text").corpus.read_as == "text"
    assert read('{"version": 1, "added_tokens": 2}').corpus.read_as == "counts"


@pytest.mark.parametrize(
    ("data", "kind"), [(b"%PDF-1.7\n1 0 obj\n<< /Length 3 >>\nstream\n\0\1\2", "PDF"), (b"{\\rtf1 low 5}", "RTF")]
)
def test_a_document_that_passes_for_text_is_refused(data: bytes, kind: str) -> None:
    with pytest.raises(InputError, match=kind):
        read_corpus(data, convention_options("textbook"))
