"""From a table's entries to checked, added-up counts, with notices about everything that was not taken as typed."""

import re
from collections.abc import Sequence

from bpelab._errors import InputError, quoted
from bpelab._limits import MAX_COUNT
from bpelab.bpe.options import Options
from bpelab.corpus.cells import parse_count
from bpelab.corpus.table import FoundTable, Line

_SURROGATE = re.compile("[\ud800-\udfff]")
_END_MARKERS = ("</w>", "_")
_SPELLED = re.compile(r"\S(?: ++\S(?= ))*+(?: ++(?:\S?</w>|\[\w{3}\]|\S))?")
_PARTLY_MERGED = re.compile(r"(?:\S++ )*+(?:\S*</w>|_)")
_TOTAL = re.compile(r"(?i:(?:grand )?total|sum|summe|gesamt):?")
_MOST_NAMED = 5


def tally(table: FoundTable, options: Options) -> tuple[tuple[tuple[str, int], ...], list[str]]:
    if table.fault:
        raise InputError(table.fault)
    rows: list[tuple[int, str, int]] = []
    skipped = list(table.skipped)
    uncounted: list[Line] = []
    for entry in table.entries:
        line, word, count_text = entry.line, entry.word, entry.count_text
        if entry.fit == "unreadable":
            raise InputError(
                f"On line {line}, {quoted(word)} is not a word and a count. Write it like “low 5”, "
                "with quotes around a word that holds spaces, or read the corpus as running text."
            )
        if not word:
            skipped.append((line, count_text))
            continue
        if not word.isascii() and _SURROGATE.search(word):
            raise InputError(f"On line {line}, {quoted(word)} holds half of a character. Retype or remove the word.")
        if not count_text:
            uncounted.append((line, word))
        rows.append((line, word, parse_count(count_text, word, line) if count_text else 1))
    named_total = table.may_end_in_total and len(rows) > 2 and _TOTAL.fullmatch(rows[-1][1])
    if named_total and rows[-1][2] == sum(row[2] for row in rows[:-1]):
        skipped.append(rows.pop()[:2])

    notices = [
        *_naming("Skipped", sorted(skipped)),
        *table.notices,
        *_naming("Counted once, having no count:", uncounted),
        *_naming("Left out, having the count 0:", [(line, word) for line, word, count in rows if not count]),
    ]
    words = [word for _, word, _ in rows]
    if words and not table.verbatim:
        words, word_notices = tidied_words(words, options)
        notices += word_notices
    counts: dict[str, int] = {}
    for word, (line, _, count) in zip(words, rows, strict=True):
        if count:
            counts[word] = total = counts.get(word, 0) + count
            if total > MAX_COUNT:
                raise InputError(
                    f"On line {line}, the counts of {quoted(word)} add up to more than the limit of 10^12. "
                    "Use smaller counts."
                )
    if not counts:
        raise InputError("The corpus is empty: no word has a count above 0. Add a row such as “low 5”.")
    return tuple(counts.items()), notices


def _naming(what: str, lines: Sequence[Line]) -> list[str]:
    if not lines:
        return []
    named = ", ".join(f"line {number} ({quoted(text.strip(), 30)})" for number, text in lines[:_MOST_NAMED])
    more = f" and {len(lines) - _MOST_NAMED:,} more" if len(lines) > _MOST_NAMED else ""
    return [f"{what} {named}{more}."]


def tidied_words(words: list[str], options: Options) -> tuple[list[str], list[str]]:
    """The words joined if all are spelled out, and without an end marker that all have; and notices."""
    if all(map(_SPELLED.fullmatch, words)) or all(map(_PARTLY_MERGED.fullmatch, words)):
        words = [word.replace(" ", "") for word in words]
    for marker in _END_MARKERS:
        if all(word.endswith(marker) and word != marker for word in words):
            if options.marker not in ("end", "fused"):
                return words, [f"Every word ends in {quoted(marker)}. It is kept as ordinary text, not as a marker."]
            notice = f"Removed {quoted(marker)} from the end of every word, because the end marker is added for you."
            return [word.removesuffix(marker) for word in words], [notice]
    if sum(_SPELLED.fullmatch(word) is not None for word in words if " " in word) * 2 >= len(words):
        return words, ["Only some words are spelled out, so the spaces in them are kept."]
    return words, []
