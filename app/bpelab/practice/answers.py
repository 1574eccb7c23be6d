"""Reads a list of merges as people and programs write one. Any other line is named as skipped, or refused."""

import re
from typing import NamedTuple

from bpelab._errors import InputError, quoted
from bpelab._limits import LOCAL_LIMITS, Limits
from bpelab.bpe.layout import lay_out
from bpelab.bpe.setup import Setup
from bpelab.bpe.words import count_words
from bpelab.corpus.decoding import tidy_text
from bpelab.formats.direction import without_isolation
from bpelab.practice import answer_layouts as layouts
from bpelab.practice import asides
from bpelab.practice.answer_symbols import Symbols, WrittenMerge
from bpelab.practice.grammar import Reading, best_readings, line_readings

_MOST_LINES = 300_000
_NO_PAIRS = re.compile(r"(?i)\s*<(?:!doctype|\?xml|svg|html)|(?:AA==|IQ==|\[\\u0000\]) 0\n")
_RULE = re.compile(r"(?!.*\S \+ \S)(?=.*(?:\|-|(\S)\1\1))[\s|:+=*_`─-]*")
_SUMMARY = re.compile(r"(?i)[\w\s#]{0,40}\b(?:final|summary|merges|rules|list|answer)\b[\w\s]{0,40}(?::|$)")


class Answer(NamedTuple):
    """A learner's merges as they were read, and the number and text of each line that was skipped."""

    merges: list[WrittenMerge]
    skipped: list[tuple[int, str]]


def read_answer(text: str, setup: Setup, limits: Limits = LOCAL_LIMITS) -> Answer:
    """Reads an answer in the symbols of a setup's corpus. What cannot be read for certain is an InputError."""
    if text.count("\n") > _MOST_LINES:
        raise InputError(f"The answer is longer than the limit of {_MOST_LINES:,} lines.")
    if _NO_PAIRS.match(text):
        raise InputError("Line 1 of the answer starts a file that lists no pairs. Use a merges file, CSV or JSON.")
    layout, vocabulary, _ = lay_out(count_words(setup.corpus, setup.options, limits), setup.options, limits)
    symbols = Symbols(vocabulary, vocabulary.source[: layout.source_starts[-1]])
    reader = _Reader(symbols, tidy_text(text))
    if not (reader.read_merges_file() or reader.read_list()):
        reader.read_lines()
    return Answer(symbols.merges, list(reader.skipped.items()))


class _Reader:
    """The state of reading one answer."""

    def __init__(self, symbols: Symbols, text: str) -> None:
        self.symbols, self.text, self.lines, self.at = symbols, text, text.split("\n"), 0
        self.skipped: dict[int, str] = {}
        self.last: Reading | None = None
        self.numbered: dict[int | None, WrittenMerge] = {}
        self.heading: int | None = None  # The number in the last line such as `Step 2:`.
        self.recap: list[WrittenMerge] = []  # After `Final list:`, the merges that are yet to be repeated.
        self.is_in_working = False  # After `Pair counts:`, pairs with a count are no merges.

    def refusal(self, why: str = "") -> InputError:
        why = why or "cannot be read for certain. Write one pair on each line, such as “e s” or “(e, s) -> es”"
        return InputError(f"Line {self.at} of the answer, {quoted(self.lines[self.at - 1].strip())}, {why}.")

    def skip(self) -> None:
        if line := self.lines[self.at - 1].strip():
            self.skipped[self.at] = line

    def read_merges_file(self) -> bool:
        """A `merges.txt` or minbpe's `.model`, in which every line after the head is two tokens."""
        model = re.match(r"minbpe v1\n.*\n(\d{1,6})\n", self.text)
        for at, line in enumerate(self.lines if model or self.text.startswith("#version") else [], 1):
            self.at = at
            if at <= (3 + int(model[1]) if model else 1) or not line.strip(" "):
                self.skip()
            elif pair := re.fullmatch(r"(\d{1,9}) (\d{1,9})" if model else " *([^ ]+) ([^ ]+) *", line):
                self.symbols.add(WrittenMerge(int(pair[1]), int(pair[2])) if model else WrittenMerge(pair[1], pair[2]))
            else:
                raise self.refusal()
        return self.at > 0

    def read_list(self) -> bool:
        items = layouts.listed_items(self.text)
        if not items or not re.search(r".[ +,].", str(items[0][1])):  # A lone pair, such as `["e", "s"]`.
            return False
        for index, (self.at, item) in enumerate(items, 1):
            tokens = layouts.item_tokens(item)
            if len(tokens) == 2 and {*map(type, tokens)} <= {str, bytes, int}:
                self.symbols.add(WrittenMerge(*tokens))
            elif re.search("None|True|False", str(tokens)) or not self.read_merges(
                item if isinstance(item, str) else str(tokens)
            ):
                raise self.refusal(f"has a list whose item {index}, {quoted(str(item))}, is not a pair of tokens")
        self.skipped = {at: line for at, line in enumerate(map(str.strip, self.lines), 1) if asides.COMMENT.match(line)}
        return True

    def read_lines(self) -> None:
        text, header = without_isolation(self.text), None
        if "\n" not in text.strip() and not re.search(r"^\||\btie", text):
            text = re.sub(r"\s[/|]\s(?!count|freq)", "; ", text)  # In longer answers, these signs divide columns.
        lines = layouts.stated_lines(text, self.symbols.alphabet)
        for self.at, line in lines:
            while header and header.delimiter == "," and line.count('"') % 2 and len(line) < 10_000:
                line += "\n" + next(lines, (0, '"'))[1]  # A cell holds a line break.
            cells = layouts.cells_of(line, header.delimiter) if header else []
            if not line.strip() or (_RULE.fullmatch(line) and len(line.split()) != 2):
                self.skip()
            elif header and 1 < len(cells) <= len(header.roles):
                self.read_row({role: cell for role, cell in zip(header.roles, cells, strict=False) if cell}, line)
            elif self.read_merges(line := layouts.without_emphasis(line)):
                header = None
            elif (header := layouts.header_of(line)) and not self.holds_merge(layouts.cells_of(line, header.delimiter)):
                self.skip()
            else:
                self.skip_aside(line)

    def holds_merge(self, cells: list[str]) -> bool:
        return any(
            self.symbols.knows_pair(one.merge) for cell in cells for one in best_readings(cell, self.symbols, None)
        )

    def skip_aside(self, line: str) -> None:
        if not asides.is_aside(line, self.symbols, self.last):
            raise self.refusal()
        _, heading, number, _ = asides.NUMBERED.split(line, maxsplit=1)
        self.heading = int(number) if heading else self.heading
        self.is_in_working = line.endswith(":") and bool(asides.NOTE.match(line))
        self.skip()

    def read_row(self, row: dict[str, str], line: str) -> None:
        if reading := layouts.row_reading(row, self.symbols, self.last):
            return self.add(reading)
        has_content = any(row[role].strip("-–— ") for role in row.keys() - {"step", "count", "rival", ""})
        if has_content or asides.stray_tokens(line, self.symbols)[1:]:
            raise self.refusal()
        return self.skip()

    def read_merges(self, line: str) -> bool:
        """Adds the merges of a line, and says whether it starts with one."""
        self.recap = self.symbols.merges[::-1] if _SUMMARY.match(line) else self.recap
        for index, readings in enumerate(line_readings(line, self.symbols, self.last)):
            is_known = readings and self.symbols.knows_pair(readings[0].merge)
            if not (index or is_known) and (not readings or asides.NOTE.match(line) or layouts.header_of(line)):
                return False
            if len(readings) != 1:
                raise self.refusal()
            self.add(readings[0])
        return True

    def add(self, reading: Reading) -> None:
        """Takes a merge, unless it only repeats one or is a count in the working."""
        merge, symbols, number = reading.merge, self.symbols, reading.number or self.heading
        if reading.wrong_result:
            raise self.refusal(f"gives the result {quoted(str(reading.wrong_result))}, which is not its pair joined")
        if any(re.search(".…|⟨.+⟩", str(token)) and not symbols.knows(token) for token in merge[:2]):
            raise self.refusal("shows a token in short. Use the CSV or JSON form")
        is_count = merge.frequency is not None and not re.search(r"\w", reading.label) and not {*">→"} & {*reading.tail}
        earlier = self.numbered.get(number) if number else None
        if (self.is_in_working and is_count) or self.is_repeat(reading, earlier):
            return self.skip()
        # A number that merely repeats the last one is a slip, or Markdown's way to number a list.
        if earlier and (earlier is not symbols.merges[-1] if reading.number else is_count):
            raise self.refusal(f"gives a second pair for merge {number}")
        last_number, first_number = (self.last and self.last.number) or 0, next(iter(self.numbered), 0) or 0
        if reading.number and max(reading.number, first_number) < last_number:  # Numbers that never rose are counts.
            raise self.refusal("is numbered out of order")
        if merge.frequency == 256 + len(symbols.merges):
            merge = merge._replace(frequency=None)  # It is the new token's id.
        self.is_in_working, self.recap, self.last, self.numbered[number] = False, [], reading, merge
        self.skipped.pop(self.at, None)
        return symbols.add(merge)

    def is_repeat(self, reading: Reading, earlier: WrittenMerge | None) -> bool:
        """Whether a merge is said again: under its number, in a summary, or in other words after it or the list."""
        merges, pair = self.symbols.merges, reading.merge[:2]
        is_reworded = self.last and (
            reading.joiner != self.last.joiner or ("pair" in self.last.label and "pair" not in reading.label)
        )
        if is_reworded and not self.recap and reading.number in (None, 1) and pair in (merges[0][:2], merges[-1][:2]):
            self.recap = merges[::-1] if pair == merges[0][:2] else merges[-1:]
        twin = self.recap.pop() if self.recap else earlier
        return bool(twin and twin[:2] == pair)
