"""The grammar of a written merge: `label* token joiner token tail`, as in `Step 1: (e, s) -> es (count 9)`.

Any sign or word may also be a token, so every way to read a text is tried. The best has known tokens, and is written
like the merge before it. A tail may hold the result, a count and a remark, but no other token.
"""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from bpelab.practice import answer_patterns as patterns
from bpelab.practice.answer_symbols import Symbols, WrittenMerge, unquoted

_LONGEST_TAIL, _MOST_PIECES = 400, 24


class Reading(NamedTuple):
    """One way to read a merge, and what is written around its tokens. Every number in the label shows as 0."""

    merge: WrittenMerge
    label: str = ""
    joiner: str = ""
    tail: str = ""
    is_quoted: bool = False
    number: int | None = None
    wrong_result: str | bytes = ""

    @property
    def is_bracketed(self) -> bool:
        return self.label.endswith(("(", "["))

    @property
    def is_marked(self) -> bool:
        """Whether its signs alone show it to be a pair."""
        return self.joiner == "+" or (self.is_bracketed and self.joiner != " ")

    def is_like(self, other: "Reading | None") -> bool:
        return other is not None and self.likeness(other) == other.likeness(other)

    def likeness(self, other: "Reading | None") -> int:
        """How many of these it shares with another: the label, the joiner, and the sign after the pair."""
        own, others = ((one.label, one.joiner, one.tail[:1]) if one else () for one in (self, other))
        return sum(map(str.__eq__, own, others))


def line_readings(line: str, symbols: Symbols, last: Reading | None) -> Iterator[list[Reading]]:
    """The best readings of each merge in a line. Each must be added to the symbols before the next is asked for."""
    whole = best_readings(line, symbols, last)
    known = [reading for reading in whole if symbols.knows_pair(reading.merge)]
    # A tail like the last merge's holds no second merge, and trying every separator is slow.
    is_like_last = known and last and known[0].tail.count(" ") == last.tail.count(" ") and "," not in known[0].tail[:-1]
    for parts in () if is_like_last else map(partial(_parts, line), patterns.SEPARATORS):
        for first in best_readings(parts[0], symbols, last) if parts[1:] else []:
            with symbols.supposing(first.merge):
                is_list = best_readings(parts[1], symbols, first)
            # The separator may lie within the first merge, as the comma does in `'so,' and '_', 9`.
            if is_list and all(one.merge[:2] == first.merge[:2] or one.label not in first.label for one in known):
                for part in parts:
                    yield (readings := best_readings(part, symbols, last))
                    last = readings[0]
                return
    yield whole


def _parts(line: str, separator: re.Pattern[str]) -> list[str]:
    cuts = [at for found in separator.finditer(line) if found["cut"] is not None for at in found.span()]
    return [part for a, b in zip([0, *cuts[1::2]], [*cuts[::2], None], strict=True) if (part := line[a:b].strip())]


def best_readings(text: str, symbols: Symbols, last: Reading | None) -> list[Reading]:
    """The readings that best fit a text as one merge. If there are several, none is certain."""
    pairs = [pair for pair in _pairs(text, symbols) if _is_set_off(pair, symbols)]
    quoted = (pair for pair in pairs if pair.is_quoted)
    known = (pair for pair in pairs if symbols.knows_pair(pair.merge))
    foreign = (pair for pair in pairs if _is_wrong_merge(pair, symbols, last))
    may_hide_space = symbols.knows(" ") and re.search(r"\( \S*, |,  \S*\)|\[ \S*\]", text)  # As in `( t, he)`.
    for tier in (quoted,) if may_hide_space else (quoted, known, foreign):
        if ranked := [(_rank(one, symbols, last), one) for pair in tier if (one := _with_tail(pair, symbols))]:
            best = max(rank for rank, _ in ranked)
            return list({one.merge[:2]: one for rank, one in ranked if rank == best}.values())
    return []


def _rank(one: Reading, symbols: Symbols, last: Reading | None) -> tuple[int, ...]:
    likeness = one.likeness(last) + (one.is_bracketed == one.tail.startswith((")", "]")))
    known = sum(map(symbols.knows, one.merge[:2]))
    return known, not one.wrong_result, likeness, one.is_marked, not (one.label or one.tail)


def _pairs(text: str, symbols: Symbols) -> Iterator[Reading]:
    """Every pair of tokens at the start of a text, or after any label that starts it."""
    start, number, result = 0, None, ""
    for _ in range(_MOST_PIECES):
        label = re.sub(r"\d+", "0", text[:start])
        for left, middle in _tokens(text, start, symbols):
            for joiner in filter(None, [pattern.match(text, middle) for pattern in patterns.JOINERS]):
                for right, end in _tokens(text, joiner.end(), symbols):
                    is_quoted = left != text[start:middle] and right != text[joiner.end() : end]
                    merge = WrittenMerge(left, right) if is_quoted else symbols.pair(left, right)
                    if len(text) - end < _LONGEST_TAIL and (not result or symbols.makes(merge, unquoted(result))):
                        yield Reading(merge, label, joiner[0].strip() or " ", text[end:], is_quoted, number)
        found = patterns.LABEL.match(text, start, start + _LONGEST_TAIL)
        if not found or (number and re.fullmatch(r"\d+\s+", found[0])):  # A second bare number may be a token.
            return
        start, number, result = found.end(), number or int(found["number"] or 0) or None, found["result"] or result


def _tokens(text: str, at: int, symbols: Symbols) -> Iterator[tuple[str | bytes, int]]:
    """The tokens that may start at a place: a quoted one, a word, or any run of words and signs that is known."""
    if quoted := patterns.QUOTED.match(text, at):
        yield unquoted(quoted[0]), quoted.end()
    last = at + len(re.split(r"\s", text[at:], maxsplit=1)[0])
    for end in {last, *(piece.end() for piece in islice(patterns.PIECE.finditer(text, at, last), _MOST_PIECES))}:
        if symbols.knows(token := text[at:end]) or (not quoted and patterns.WORD.fullmatch(token)):
            yield token, end


def _is_set_off(pair: Reading, symbols: Symbols) -> bool:
    """Whether the label is apart from the pair and is no third token, as `i` is in `i n t`, and brackets match."""
    short_word = re.search(r"\b([^\W\d]{1,3}) $", pair.label)
    is_unclosed = pair.label.endswith("(") and ")" not in pair.tail
    is_unopened = pair.joiner[0] in ")]" and not pair.is_bracketed
    is_third_token = short_word and symbols.knows(short_word[1])
    return not (pair.label[-1:].isalnum() or is_third_token or is_unclosed or is_unopened)


def _is_wrong_merge(pair: Reading, symbols: Symbols, last: Reading | None) -> bool:
    """Whether a pair with a foreign token is meant as a merge. Its signs, or its likeness to the last, must show it."""
    left, right, is_alike = str(pair.merge.left), str(pair.merge.right), pair.is_like(last)
    if isinstance(pair.merge.left, int):
        return not last or isinstance(last.merge.left, int)
    if right.isdecimal():  # Likely a count, as in `low 5`, `(es, 9)` and `6 + 3`.
        is_paired = pair.joiner == "+" or (is_alike and pair.joiner != ",")
        return is_paired and symbols.may_be_token(left) and not symbols.is_word(left)
    are_tokens = [symbols.may_be_token(word) or (symbols.occurs(word) and not word.istitle()) for word in (left, right)]
    text = f"{left}, {right}" if are_tokens[1] else f"{left} {right}"  # `the _` is a pair, but `the end` is not.
    is_remark = patterns.FILLER.search(text) or re.search(patterns.ARROW, text)
    if pair.joiner != "+" and (pair.joiner == "-" or is_remark or all(map(symbols.is_word, (left, right)))):
        return False
    if pair.is_marked or (is_alike and (are_tokens[0] or not left.istitle())):
        return any(are_tokens) or (pair.is_marked and is_alike)
    return all(are_tokens) and not (pair.joiner == "," and left[1:] and not symbols.knows(left))  # Not `es, est`.


def _with_tail(pair: Reading, symbols: Symbols) -> Reading | None:
    """The pair with the count and any wrong result in its tail, unless that holds another token."""
    if not pair.tail.strip(")],"):
        return pair
    (left, right, _), tail, strays = pair.merge, patterns.RIVALS.sub(" ", pair.tail), []
    tail = tail[1:] if tail[0] in "'\"`" and pair.label.endswith(tail[0]) else tail  # The quote that ends `'e s'`.
    # The result goes first, since one with signs or digits would pass for punctuation or a count.
    before, result, after = tail.partition(joined := f"{left!s}{right!s}")
    if result and (lead := patterns.BEFORE_RESULT.search(before)) and not re.match(r"[\w'<]", after):
        tail = f"{before[: lead.start()]} {after}"
    remark = patterns.QUOTED_OR_FILLER.sub(lambda m: m[0] if m[1] or symbols.makes(pair.merge, m[0]) else " ", tail)
    for arrow, word in patterns.TAIL_WORD.findall(remark):
        if not word or word.isdecimal() or "…" in word or symbols.makes(pair.merge, token := unquoted(word)):
            continue
        # A word that is nearly the result may be a wrong one, as in `es t, new token ets`.
        is_near = abs(len(word) - len(joined)) < 2 and len({*word} ^ {*joined}) < min(3, len(joined))
        if arrow:
            pair = pair._replace(wrong_result=token)
        elif symbols.may_be_token(word) or (is_near and not result and not symbols.is_word(word)):
            strays.append(word)
        elif token != word and not symbols.is_word(token):
            return None
    is_own_pair = strays == [left, right] and re.search(r"[a-z]{4}", pair.tail)  # As in `so I pick e s`.
    return None if (strays and not is_own_pair) or patterns.DOUBT.search(remark) else _with_count(pair, tail, symbols)


def _with_count(pair: Reading, tail: str, symbols: Symbols) -> Reading | None:
    """The pair with the count in its tail, unless another number there may be a token."""
    count = patterns.COUNT.match(tail := patterns.NO_COUNT.sub("", tail))
    is_sum, known_numbers = count and count[1], sum(map(symbols.knows, re.findall(r"\b\d+\b", tail)))
    if not is_sum and known_numbers > (1 if count else 0):
        return None
    frequency = int("".join(count.groups("")).replace(",", "")) if count else None
    return pair._replace(merge=pair.merge._replace(frequency=frequency))
