"""What happens at each phase of training, with the run's own arithmetic."""

from bpelab.bpe.history import Run, Terms
from bpelab.bpe.ranking import LEADERS
from bpelab.bpe.setup import Pair
from bpelab.bpe.ties import tie_key
from bpelab.explain.glyphs import text_glyph
from bpelab.explain.positions import Place
from bpelab.explain.sentences import Figure, Sentence, Tokens, Word, counted, joined, listing, number, ratio

_MOST_TERMS = 4
_MOST_NAMED = 2


def narrate(run: Run, place: Place) -> Sentence:
    match place.phase:
        case "idle":
            return _initialize(run)
        case "count":
            return _first_count(run) if place.merge == 1 else _recount(run, place.merge - 1)
        case "best":
            return _find_best(run, place.merge)
        case "merge":
            return _merge(run, place.merge)
        case "add":
            return _add(run, place.merge)
        case "done":
            return _stop(run)


def word_span(run: Run, word: int) -> Word:
    start, end = run.word_span(word)
    return Word(text_glyph(run.vocabulary.source[start:end]))


def _initialize(run: Run) -> Sentence:
    options, vocabulary = run.options, run.vocabulary
    sentence: Sentence = ["Split each word into ", "its UTF-8 bytes" if options.unit == "byte" else "characters"]
    if options.marker == "fused":
        sentence += [f", with {options.marker_text} fused to the last one"]
    elif options.marker != "none":
        marker = Tokens([vocabulary.marked.index(True)])
        sentence += [f" and mark its {options.marker} with ", marker]
    if run.word_total > _MOST_TERMS + 1:
        sentence += [": weighted by frequency, the ", *counted(run.word_total, "distinct word"), " hold "]
        return [*sentence, *counted(run.totals[0], "token"), "."]
    spans = map(run.layout.span, range(run.word_total))
    terms: list[Sentence] = [
        [f"{run.word_count(word):,}×{end - start:,} (", word_span(run, word), ")"]
        for word, (start, end) in enumerate(spans)
    ]
    return [
        *sentence,
        ": frequency × length gives ",
        *joined(terms, " + "),
        " = ",
        *counted(run.totals[0], "token"),
        ".",
    ]


def _first_count(run: Run) -> Sentence:
    word = int(run.layout.words_at(run.occurrences(1)[:1])[0])
    start, end = run.layout.span(word)
    pairs = end - start - 1
    return [
        "Count the neighbours inside each word, weighted by its frequency: ",
        word_span(run, word),
        " adds ",
        number(run.word_count(word)),
        " to its one pair" if pairs == 1 else f" to each of its {pairs:,} pairs",
        ", and in all there ",
        *_distinct(run, 0),
        ".",
    ]


def _distinct(run: Run, step: int) -> Sentence:
    pairs = run.distinct_pairs[step]
    return ["is " if pairs == 1 else "are ", *counted(pairs, "different pair")]


def _recount(run: Run, step: int) -> Sentence:
    leaders, token = run.leaders(step), run.token(step)
    changes: list[Sentence] = [[Tokens(run.pair(step)), " is gone"]]
    if new := next((row for row in leaders if token in row.pair), None):
        changes.append([Tokens(new.pair), " is new with ", number(new.frequency)])
    if fell := next((row for row in leaders if row.lost), None):
        was = number(fell.frequency + fell.lost)
        changes.append([Tokens(fell.pair), " fell from ", was, " to ", number(fell.frequency)])
    return ["Count again: ", *listing(changes), ", so there ", *_distinct(run, step), "."]


def occurs(run: Run, pair: Pair, terms: Terms) -> Sentence:
    """The sum behind a pair's count, such as `l o occurs 5 (low) + 2 (lower) = 7 times`."""
    (named, rest), total = terms.named(_MOST_TERMS), counted(terms.total, "time")
    if terms.words == 1 and (named[0][1] == 1 or run.word_count(named[0][0]) == 1):
        return [Tokens(pair), " occurs ", *total, " (", word_span(run, named[0][0]), ")"]
    written: list[Sentence] = []
    for word, repeats, _ in named:
        factor: Sentence = [number(repeats), " × "] if repeats > 1 else []
        written.append([*factor, number(run.word_count(word)), " (", word_span(run, word), ")"])
    if rest:
        written.append([number(rest), f" ({terms.words - len(named):,} more words)"])
    return [Tokens(pair), " occurs ", *joined(written, " + "), " = ", *total]


def _find_best(run: Run, merge: int) -> Sentence:
    pair, count = run.pair(merge), run.count(merge)
    sentence = occurs(run, pair, run.terms(merge))
    best, *others = run.leaders(merge - 1)
    if run.is_choice(merge):
        if count == best.frequency:
            return [*sentence, ". It is a choice among the top counts: the tie rule picks ", Tokens(best.pair), "."]
        top: Sentence = [Tokens(best.pair), " has ", number(best.frequency)]
        return [*sentence, ". It is a choice, and not a top count: ", *top, "."]
    if not others:
        return [*sentence, ", and it is the only pair."]
    tied = [row.pair for row in others if row.frequency == count]
    if not tied:
        return [*sentence, ", ahead of ", Tokens(others[0].pair), " with ", number(others[0].frequency), "."]

    named: list[Sentence] = [[Tokens(rival)] for rival in tied[:_MOST_NAMED]]
    if rest := len(tied) - len(named):
        maybe_more = len(tied) == LEADERS - 1 and run.distinct_pairs[merge - 1] > LEADERS
        named.append([f"at least {rest} more" if maybe_more else f"{rest} more"])
    return [*sentence, ". It ties with ", *listing(named), " and wins because ", *why_it_wins(run, pair, tied[0]), "."]


def why_it_wins(run: Run, winner: Pair, rival: Pair) -> Sentence:
    """Why the tie rule puts `winner` ahead of `rival`, which has the same count."""
    rule, raw = run.options.ties, run.vocabulary.raw
    if rule == "lowest-id":
        return [f"its ids {winner} are lower than {rival}"]
    if rule == "shortest":
        key = tie_key(rule, run.vocabulary)
        (length, spelling), (rival_length, rival_spelling) = key(*winner), key(*rival)
        if length < rival_length:
            return ["it makes the shortest token, ", number(length), " long against ", number(rival_length)]
        if spelling != rival_spelling:
            return [f"its token is as short ({length}) and sorts first"]
    elif rule != "first":
        for ours, theirs in zip(winner, rival, strict=True):
            if raw(ours) != raw(theirs):
                return [Tokens([ours]), " sorts before " if rule == "smallest" else " sorts after ", Tokens([theirs])]
    return ["it comes first in the corpus" if rule == "first" else "it is spelled alike and comes first in the corpus"]


def _merge(run: Run, merge: int) -> Sentence:
    before, after, count = run.totals[merge - 1], run.totals[merge], run.count(merge)
    becomes: Sentence = [Tokens(run.pair(merge)), " becomes ", Tokens([run.token(merge)])]
    arithmetic: Sentence = [f": {before:,} − {before - after:,} = ", *counted(after, "token"), "."]
    if before - after == count:
        return [*becomes, " wherever it occurs, which saves one token each time", *arithmetic]
    overlap = " from left to right, and overlapping pairs share a token, so a count of "
    return [*becomes, overlap, number(count), " saves only ", number(before - after), *arithmetic]


def _add(run: Run, merge: int) -> Sentence:
    size, count, top = run.vocabulary.size_at, run.count(merge), run.leaders(merge - 1)[0].frequency
    return [
        Tokens([run.token(merge)]),
        *([f", a choice and not a top count ({count:,} against {top:,}),"] if count < top else []),
        f" joins the vocabulary by rule {merge:,}, which makes {size(0):,} + {merge:,} = ",
        number(size(merge)),
        f" entries; compression is now {run.totals[0]:,} ÷ {run.totals[merge]:,} = ",
        Figure(ratio(run.compression(merge))),
        ".",
    ]


def _stop(run: Run) -> Sentence:
    merges = counted(run.merges, "merge")
    if run.stopped == "max-merges":
        reason: Sentence = ["Training stopped at the maximum of ", *merges]
    elif run.stopped == "no-pairs":
        reason = ["Training stopped after ", *merges, " because no pair is left, every word being one token"]
    else:
        best = run.leaders(run.merges)[0]
        reason = ["Training stopped after ", *merges, " because the best pair, ", Tokens(best.pair), ", has "]
        reason += [number(best.frequency), ", below the minimum count of ", number(run.options.min_count)]
    if not run.merges:
        return [*reason, "."]
    result = Figure(ratio(run.compression(run.merges)))
    return [*reason, ": ", *counted(run.totals[0], "token"), " became ", number(run.totals[-1]), " (", result, ")."]
