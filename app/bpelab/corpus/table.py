"""Adds up a table's words, and keeps notices about everything that was not taken as typed."""

import json
import re
from collections.abc import Collection, Iterator

from bpelab._errors import InputError, quoted
from bpelab._limits import MAX_COUNT
from bpelab.bpe.options import Options
from bpelab.corpus.cells import SPELLED, is_number, parse_count

Line = tuple[int, str]

# Three words, a sentence in a script without spaces, or the first cells of a row such as `the;1 200`.
_MORE_THAN_A_WORD = re.compile(r" .* |\t|.[，。、；！？]|^[^\W\d]*+(?:[,;|]\w|[:=]\d)|^.{101}")
_MOST_NAMED = 5


class Table:
    """The counts read so far, with the evidence on whether the text is a table. A line's number is 0 if unknown."""

    def __init__(self, text: str, skipped: list[Line], is_sure: bool = False) -> None:
        self.text, self.skipped = text, skipped
        self.is_sure = is_sure  # Quotes or a header show that each word is one.
        self.counts: dict[str, int] = {}
        self.uncounted: list[Line] = []
        self.zeros: list[Line] = []
        self.pairs = self.misfits = self.titles = 0
        self.notice = self.fault = ""  # The first error matters only once the text is known to be a table.

    def is_convincing(self) -> bool:
        return self.pairs > self.misfits and self.titles <= (self.pairs if self.pairs > 1 else 0)

    def add(self, line: int, word: str, written: str) -> None:
        is_word = self.is_sure or not _MORE_THAN_A_WORD.search(word) or SPELLED.fullmatch(word)
        if not (word and is_word and is_number(written)):
            self.misfits += 1
        elif self.is_sure or not is_number(word):  # Two bare numbers say nothing.
            self.pairs += 1
        try:
            word = word.encode(errors="surrogateescape").decode()  # A character may be spelled as its single bytes.
            count = parse_count(written) if written else 1
        except UnicodeError:
            return self.refuse(line, word, f"{quoted(word)} holds half of a character. Retype or remove the word")
        except ValueError as error:
            return self.refuse(line, word, f"the count {quoted(written)} of {quoted(word)} {error}")
        if not word:
            return self.skipped.append((line, written))
        if not count:
            return self.zeros.append((line, word))
        if not written:
            self.uncounted.append((line, word))
        return self.count(line, word, count)

    def count(self, line: int, word: str, count: int) -> None:
        self.counts[word] = total = self.counts.get(word, 0) + count
        if total > MAX_COUNT:
            self.refuse(line, word, f"{quoted(word)} is counted above the limit of 10^12. Use a smaller count")

    def refuse(self, line: int, word: str, cause: str) -> None:
        self.fault = self.fault or f"On line {line or self._line_of(word)}, {cause}."

    def _line_of(self, word: str) -> int:
        """The first line with this word, even as its symbols, since json keeps no line numbers."""
        forms = ("[\"', b]{0,5}".join(map(re.escape, form[:200])) for form in (word, json.dumps(word)[1:-1]))
        found = re.search(rf"(?<!\w)(?:{'|'.join(forms)})(?!\w)", self.text)
        return self.text.count("\n", 0, found.start() if found else 0) + 1

    def _naming(self, what: str, lines: list[Line]) -> str:
        named = (f"line {n or self._line_of(text)} ({quoted(text.strip(), 30)})" for n, text in lines[:_MOST_NAMED])
        more = f" and {len(lines) - _MOST_NAMED:,} more" if len(lines) > _MOST_NAMED else ""
        return f"{what} {', '.join(named)}{more}." if lines else ""

    def finish(self, options: Options, is_verbatim: bool) -> tuple[Iterator[tuple[str, int]], list[str]]:
        """The words with their counts, and the notices. The table is emptied, to save memory."""
        words, word_notice = (self.counts, "") if is_verbatim else tidied_words(self.counts, options)
        if words is not self.counts:  # Two spellings may have become one word.
            untidied, self.counts = self.counts, {}
            for word, count in zip(words, untidied.values(), strict=True):
                self.count(0, word, count)
        if self.fault or not words:
            raise InputError(self.fault or "The corpus is empty: no word has a count above 0. Add a row like “low 5”.")
        notices = [self._naming("Skipped", sorted(self.skipped)), self.notice]
        notices += [self._naming("Counted once, having no count:", self.uncounted)]
        notices += [self._naming("Left out, having the count 0:", self.zeros), word_notice]
        rows = zip(list(self.counts), list(self.counts.values()), strict=True)
        self.counts.clear()
        return rows, list(filter(None, notices))


def tidied_words(words: Collection[str], options: Options) -> tuple[Collection[str], str]:
    """The words joined if all are spelled out, and without a marker that all carry; and a notice."""
    edge, strip = ("start", str.removeprefix) if options.marker == "start" else ("end", str.removesuffix)
    if all(map(SPELLED.fullmatch, words)):
        words = [word.replace(" ", "") for word in words]
    markers = [options.marker_text] if edge == "start" else [options.marker_text, "</w>", "_"]
    for marker in [] if options.marker == "none" else markers:
        if all("" != strip(word, marker) != word for word in words):
            notice = f"Removed {quoted(marker)} from the {edge} of every word, because the {edge} marker is added"
            return [strip(word, marker) for word in words], f"{notice} for you."
    for marker in ("</w>", "_"):
        if all(word.endswith(marker) and word != marker for word in words):
            return words, f"Every word ends in {quoted(marker)}. It is kept as ordinary text, not as a marker."
    is_mixed = 2 * sum(bool(SPELLED.fullmatch(word)) for word in words if " " in word) >= len(words)
    return words, "Only some words are spelled out, so the spaces in them are kept." if is_mixed else ""
