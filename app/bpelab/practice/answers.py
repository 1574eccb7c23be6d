"""Reads a list of merges as people and programs write one. Any other line is named as skipped, or refused."""

import re
from typing import NamedTuple

from bpelab._errors import InputError, quoted
from bpelab._limits import LOCAL_LIMITS, Limits
from bpelab.bpe.layout import lay_out
from bpelab.bpe.setup import Setup
from bpelab.bpe.words import count_words
from bpelab.practice.answer_layouts import Table, cells_of, plain_lines, table_headed
from bpelab.practice.answer_literals import literal_items, literal_merge
from bpelab.practice.grammar import NOTE, QUOTED, STEP, Grammar, WrittenMerge, unquoted

_MOST_LINES = 300_000
_LONGEST_LINE = 10_000
_NO_PAIRS = re.compile(r"(?i)\s*<(?:!doctype|\?xml|svg|html)|(?:AA==|IQ==|\[\\u0000\]) 0\n")
_RULED = re.compile(r"[\s|:+=*_`─-]{3,}")
_COMMENT = re.compile(r"\s*(?:#|//|%|```|>>>)")
_NOTE = re.compile(rf"(?i)[\W\d]*(?:(?:new|updated|current|final|initial) )?{NOTE}")
_HEADING = re.compile(rf"(?i)\W*{STEP}\W*\d")
_SUMMARY = re.compile(r"(?i)[\w\s#*]{0,40}\b(?:final|summary|merges|rules|list|answer)\b[\w\s*]{0,40}(?::|$)")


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
    grammar = Grammar(vocabulary, vocabulary.source[: layout.source_starts[-1]], "\n" not in text.strip())
    reader = _Reader(grammar, re.sub("\r\n?", "\n", text.removeprefix("\ufeff")))
    if not (reader.read_merges_file() or reader.read_literal()):
        reader.read_lines()
    return Answer(grammar.merges, reader.skipped)


class _Reader:
    """The state of reading one answer."""

    def __init__(self, grammar: Grammar, text: str) -> None:
        self.grammar, self.text, self.lines = grammar, text, text.split("\n")
        self.skipped: list[tuple[int, str]] = []
        self.at = 0
        self.numbered: dict[int, WrittenMerge] = {}
        self.heading: int | None = None
        """The number in the last line such as `Step 2:`."""
        self.recap: list[WrittenMerge] = []
        """After a line such as `Final list:`, the merges that it has yet to repeat, last first."""
        self.is_in_note = self.was_two_words = False

    def refusal(self, why: str = "") -> InputError:
        why = why or "cannot be read for certain. Write one pair on each line, such as “e s” or “(e, s) -> es”"
        return InputError(f"Line {self.at} of the answer, {quoted(self.lines[self.at - 1].strip())}, {why}.")

    def skip(self) -> None:
        if (line := self.lines[self.at - 1].strip()) and self.skipped[-1:] != [(self.at, line)]:
            self.skipped.append((self.at, line))

    def add(self, merge: WrittenMerge) -> None:
        """Takes a merge, unless it only repeats one or is a count in the working."""
        grammar, number = self.grammar, self.heading if merge.number is None else merge.number
        if any(re.search(".…|⟨.+⟩", str(token)) and not grammar.knows(token) for token in merge[:2]):
            raise self.refusal("shows a token in short. Use the CSV or JSON form")
        if merge.result is not None and "…" not in str(merge.result) and not grammar.makes(merge, merge.result):
            raise self.refusal(f"gives the result {quoted(str(merge.result))}, which is not its pair joined")
        is_count = merge.frequency is not None and merge.result is None and merge.number is None
        earlier = None if number is None else self.numbered.get(number)
        twin = self.recap.pop() if self.recap else earlier
        if (self.is_in_note and is_count) or (twin and twin[:2] == merge[:2]):
            return self.skip()
        # A number that merely repeats the last one is a slip, or Markdown's way to number a list.
        if earlier and (is_count if merge.number is None else earlier is not grammar.merges[-1]):
            raise self.refusal(f"gives a second pair for merge {number}")
        if merge.frequency == 256 + len(grammar.merges) and grammar.vocabulary.options.unit == "byte":
            merge = merge._replace(frequency=None)  # It is the new token's id.
        self.is_in_note, self.recap = False, []
        self.numbered |= {} if number is None else {number: merge}
        return grammar.add(merge)

    def read_merges_file(self) -> bool:
        """A `merges.txt` or minbpe's `.model`, in which every line after the head is two tokens."""
        model = re.match(r"minbpe v1\n.*\n(\d{1,6})\n", self.text)
        if not (model or self.text.startswith("#version")):
            return False
        for at, line in enumerate(self.lines, 1):
            self.at = at
            if self.at <= (3 + int(model[1]) if model else 1) or not line.strip(" "):
                self.skip()
            elif not (pair := re.fullmatch(r"(\d{1,9}) (\d{1,9})" if model else " *([^ ]+) ([^ ]+) *", line)):
                raise self.refusal()
            else:
                self.grammar.add(WrittenMerge(*map(int, pair.groups())) if model else WrittenMerge(pair[1], pair[2]))
        return True

    def read_literal(self) -> bool:
        asides = {at for at, line in enumerate(self.lines, 1) if _COMMENT.match(line)}
        items = literal_items("\n".join("" if at in asides else line for at, line in enumerate(self.lines, 1)))
        for index, (self.at, item) in enumerate(items, 1):
            if merge := literal_merge(item):
                self.add(merge)
            elif not (isinstance(item, str) and self.read_merges(item, {})):
                raise self.refusal(f"has a list whose item {index}, {quoted(str(item))}, is not a pair of tokens")
        self.skipped += [(at, self.lines[at - 1].strip()) for at in sorted(asides) if items]
        return bool(items)

    def read_lines(self) -> None:
        table, lines = None, enumerate(plain_lines(self.text, self.grammar.symbols), 1)
        for self.at, line in lines:
            if len(line) > _LONGEST_LINE:
                raise self.refusal(f"is longer than {_LONGEST_LINE:,} characters. Write one pair on each line")
            while table and table.delimiter == "," and line.count('"') % 2 and len(line) < _LONGEST_LINE:
                line += "\n" + next(lines, (0, '"'))[1]
            if not line.strip() or (_RULED.fullmatch(line) and not self.grammar.plain_pair(line.strip())):
                self.skip()
            elif table and len(cells := cells_of(line, table.delimiter)) > 1:
                self.read_row(table, cells, line)
            elif (table := table_headed(line)) and not self.is_merge(line.strip()):
                self.skip()
            else:
                table = None
                self.recap = self.grammar.merges[::-1] if _SUMMARY.match(line) else self.recap
                if not self.read_merges(line.strip(), {}):
                    self.pass_over(self.undressed(line.strip()))

    def is_merge(self, line: str) -> bool:
        found = self.grammar.read(line)
        return bool(found and self.grammar.knows(found[0].left, found[0].right))

    def undressed(self, line: str) -> str:
        """A line without Markdown's emphasis and bars, or quotes around a whole merge."""

        def unwrapped(span: re.Match[str]) -> str:
            inside = span[0][1:-1]
            is_merge = (
                re.fullmatch(r"[\w(\[].*[ +,].*\S", inside)
                and inside.encode(errors="replace") not in self.grammar.words
            )
            return inside if is_merge and span[0][0] != "b" and not self.grammar.knows(span[0][0]) else span[0]

        if not self.grammar.knows("*"):
            line = re.sub(r"\*+(?=\S)|(?<=\S)\*+", "", line)
        elif "**" in line and not self.is_merge(line):
            line = line.replace("**", "")
        line = " ".join(cells_of(line, "|")) if re.fullmatch(r"\|[^|]+\|.+\||\d+ \| .+", line) else line
        return QUOTED.sub(unwrapped, line).strip()

    def read_merges(self, line: str, row: dict[str, str]) -> bool:
        """Adds the merges of a line, or of a cell in a row, and says whether it starts with one."""
        at, plain = 0, self.grammar.plain_pair(line)
        line = line if plain else self.undressed(line)
        while at < len(line):
            found = (plain, len(line)) if plain else self.grammar.read(line, at)
            if at and not found:
                raise self.refusal()
            if not found or (not at and not self.grammar.knows(*found[0][:2]) and self.is_working(line)):
                return False
            merge, at = found
            self.add(self.with_cells(merge, row))
            self.was_two_words = line.split() == [merge.left, merge.right]
        return at > 0

    def is_working(self, line: str) -> bool:
        """Whether a line is a note, such as `count 9`, or shows words of the corpus, such as `l o w _ 5`."""
        parts = (re.sub(r"['\"`()]|^[-*] ", "", part).split() for part in re.split(r"[\d,:;|→]+|->", line))
        words = [part for part in parts if part]
        are_words = words and all(len(tokens) != 2 and self.grammar.is_word("".join(tokens)) for tokens in words)
        return bool(_NOTE.match(line) or (are_words and re.search(r"[^\W\d]\W*[\d:]| \S+ \S+ ", line)))

    def pass_over(self, line: str) -> None:
        """Skips a title, a label or a note, but refuses a line that may be meant as a merge."""
        grammar = self.grammar
        start, number = grammar.starts(line)[-1]
        rest, last = line[start:], grammar.merges[-1].number if grammar.merges else None
        is_next = last is not None and number == last + 1 and rest
        if self.is_working(line) and not (is_next and grammar.holds_pair(rest)):
            self.is_in_note = line.endswith(":")
            return self.skip()
        is_title = grammar.is_prose(rest) or not re.search(r"\w", rest) or re.fullmatch(r".*:|[A-Z]+ ?\d+\W?", line)
        is_like_last = is_next or (self.was_two_words and re.fullmatch(r"\w+ [^\W\d]\w*", line))
        is_heading = _HEADING.match(line)
        if is_heading and number == len(grammar.merges) + 1 and grammar.ends_in_new_token(rest):
            raise self.refusal()
        if (is_heading or not _COMMENT.match(line)) and (is_like_last or grammar.holds_pair(rest) or not is_title):
            raise self.refusal()
        self.heading, self.is_in_note = number if is_heading else self.heading, False
        return self.skip()

    def read_row(self, table: Table, cells: list[str], line: str) -> None:
        row = {role: cells[at] for role, at in table.columns.items() if at < len(cells) and cells[at]}
        if len(cells) > table.width:
            is_read = self.read_merges(line.strip(), {})
        elif is_read := "left" in row and "right" in row:
            forms = self.forms(row["left"]), self.forms(row["right"])
            pair = (next(filter(self.grammar.knows, each), each[-1]) for each in forms)
            self.add(self.with_cells(self.grammar.pair(*pair), row))
        else:
            is_read = self.read_merges(row.get("pair", "").strip(), row)
        if not is_read and (row.keys() - {"step", "count"} or self.grammar.holds_pair(line)):
            raise self.refusal()
        if not is_read:
            self.skip()

    def with_cells(self, merge: WrittenMerge, row: dict[str, str]) -> WrittenMerge:
        for field, role in (("frequency", "count"), ("number", "step")) if row else ():
            if digits := re.fullmatch(r"\s*([0-9]{1,30})\.?\s*", row.get(role, "").replace(",", "")):
                merge = merge._replace(**{field: int(digits[1])})
        if "result" not in row or row["result"].strip().isdecimal():
            return merge
        forms = self.forms(row["result"])
        return merge._replace(result=next((form for form in forms if self.grammar.makes(merge, form)), forms[-1]))

    def forms(self, cell: str) -> list[str | bytes]:
        """What a cell with one token may mean. A spreadsheet's `'` keeps a cell from being a formula."""
        return [re.sub("^'(?=.)", "", cell, flags=re.DOTALL), cell, unquoted(self.undressed(cell.strip()))]
