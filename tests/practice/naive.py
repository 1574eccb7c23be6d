"""The diagnoses, and learners who make each mistake, written on the oracle alone."""

from collections import Counter

from bpelab.bpe.setup import Corpus, Setup
from bpelab.practice.answers import read_answer
from bpelab.practice.checking import check
from tests import oracle


def counts_of(run):
    return {word: run.word_count(at) for at, word in enumerate(run.words())}


def worked(problem):
    """The oracle's own run of a generated problem."""
    return oracle.train(counts_of(problem.run), problem.run.options, problem.run.max_merges)


def setup_of(run):
    return Setup(Corpus.of_counts(counts_of(run).items()), run.options, run.max_merges)


def verdict_on(counts, options, text, merges=None):
    setup = Setup(Corpus.of_counts(counts.items()), options, 10)
    return check(setup, read_answer(text, setup), merges)


def _tops(counts):
    return [pair for pair, count in counts.items() if count == max(counts.values())]


def _once(words):
    return oracle.count_pairs(words, [1] * len(words))


def holds_marker(result, pair):
    """Every word ends or starts with a marked token, and no other token is marked."""
    edge = 0 if result.options.marker == "start" else -1
    marked = {word[edge] for step in result.steps for word in step.words}
    return result.options.marker != "none" and bool(marked & set(pair))


def diagnoses(result, step, pair):
    """For a wrong pair after `step` right merges."""
    words, counts = result.steps[step].words, dict(result.steps[step].pairs)
    if pair in _tops(counts):
        return ["other-tie-rule"]
    merged = result.merges[:step]
    earlier = [{p: n for p, n in old.pairs if p not in merged} for old in result.steps[:step]]
    unmarked = [p for p in oracle.rank(counts, result.options.ties, result.spellings) if not holds_marker(result, p[0])]
    is_marker = [
        result.options.marker == "end" and word[-1] < len(result.spellings) - len(result.merges) for word in words
    ]
    lasts = [word[-1] for word in words] + [word[-2] for word, alone in zip(words, is_marker, strict=True) if alone]
    fits = {
        "unweighted": pair in _tops(_once(words)),
        "crossed-words": pair not in counts and pair in {(last, word[0]) for last in lasts for word in words},
        "ignored-marker": bool(unmarked) and pair == unmarked[0][0],
        "stale-count": pair in merged or any(pair in _tops(table) for table in earlier),
    }
    return [name for name, does_fit in fits.items() if does_fit]


def learner_pick(mistake, result, frequencies, step):
    """The pair that a learner with this habit takes after `step` right merges."""
    words, rule = result.steps[step].words, result.options.ties
    counts = oracle.count_pairs(words, frequencies)
    if mistake == "unweighted":
        counts = _once(words)
    elif mistake == "crossed-words":
        line = [token for word, frequency in zip(words, frequencies, strict=True) for token in word * frequency]
        counts = _once([line])
    elif mistake == "ignored-marker":
        counts = Counter({pair: count for pair, count in counts.items() if not holds_marker(result, pair)})
    elif mistake == "stale-count":
        first = oracle.count_pairs(result.steps[0].words, frequencies)
        counts = Counter({pair: count for pair, count in first.items() if pair not in result.merges[:step]})
    elif mistake == "other-tie-rule":
        rule = "smallest" if rule == "largest" else "largest"
    return oracle.rank(counts, rule, result.spellings)[0][0]


def longest_match(result, word):
    spelled, tokens = [text for text, _ in oracle.symbols(word, result.options)], []
    while spelled:
        size = max(n for n in range(1, len(spelled) + 1) if "".join(spelled[:n]) in result.spellings)
        tokens.append(result.spellings.index("".join(spelled[:size])))
        spelled = spelled[size:]
    return tokens


def closed_gaps(result, before, after):
    """The gaps between the tokens `before` that a learner clicks to get the tokens `after`."""

    def ends(tokens):
        return [sum(len(result.spell(token)) for token in tokens[: n + 1]) for n in range(len(tokens))]

    return [gap for gap, end in enumerate(ends(before)) if end not in ends(after)]
