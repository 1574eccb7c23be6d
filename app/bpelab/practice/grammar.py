"""The grammar of a written merge: labels, a pair, and then perhaps its result, its count and a remark.

Any sign can be a token too, so the corpus's symbols and the answer's own earlier merges decide between readings.
The right answer has no say.
"""

import ast
import re
import unicodedata
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import product
from typing import Any, NamedTuple

from bpelab.bpe.spelling import readings
from bpelab.bpe.vocabulary import Vocabulary
from bpelab.text.word_counts import GAP_BYTE

WrittenToken = str | bytes | int
"""A spelling, exact bytes, or an id."""

STEP = r"(?:merge|step|round|rule|iter(?:ation)?)"
NOTE = r"(?:note|tie[ds]?|count|freq|vocab|corpus|words?|total|pair (?:count|freq))(?:s|uenc\w+|ulary)?\b"
QUOTED = re.compile(r"""b?'(?:[^'\\]|\\.)++'|b?"(?:[^"\\]|\\.)++"|[‘’][^’]{1,99}’|[“”][^”]{1,99}”|`` .+? ``|`[^`]++`""")
_BARE = re.compile(r"(?!#|//|%)(?:(?!-+>)[^\s,;:+=()\[\]{}|~→⟶⇒←➔-➞])+")
_PIECE = re.compile(r"\w*</\w>|\w+(?:['’.]\w+)*|▁")
_LEAD = re.compile(
    rf"(?i)(?:(?:(?:#+\s*)?{STEP}[\s#]*|[#(\[])?(?P<number>\d{{1,6}})(?:/\d+|st|nd|rd|th)?(?P<stop>\s?[.):\]–—-]+|,|\b)"
    r"|[-*•–>]+\s|\(?(?:[a-z]|[ivx]{2,4})[.)]\s|[({](?=\()|\[(?=\s*[(\[]|[^\]]{1,999}[,;])|(?:merg\w+|(?P<word>pairs?|rules?|best|most|frequent"
    r"|common|top|the|my|answer|first|second|third|next|then|and|final(?:ly)?|last|i|we|is|are|new|learned|chosen"
    r"|selected|combine|join|bpe|tokens))\b(?:\s*[:=,]|(?=[\s(])))\s*"
)
_RESULT_FIRST = re.compile(r"(\S{1,99}?)(?:\s*(?:=|<-|←|:)\s+| (?=\())")
_BRACKETS = {"(": ")", "[": "]", "{": "}", "<": ">", "⟨": "⟩"}
_BETWEEN = re.compile(r"\s*[+,]\s*|\s+(?:and|with|plus|[&|/·-])\s+|\] ?\[|[|/·-]"), re.compile(r"\s+")
_ARROW = re.compile(
    r"(?i)[\s,]*+(?:-+>|=+>|[→⟶⇒↦➔-➞=]|(?:becomes|gives|giving|into|to (?:get|form|make|give)|to|as)\b|(?=new token))"
    r"\s*(?:(?:the |a |new ){1,2}(?:token|symbol):?\s+)?"
)
_BESIDE = re.compile(r"\s*[:,(]\s*|\s+")
_AFTER_RESULT = {"(": r"\)", ",": r"(?=,\s*(?:\d|count|freq)|[)\]]|$)"}
"""What must follow a result after these signs, lest it be the next pair's first token."""
# After a comma, a number with a token behind it starts the next pair.
_COUNT = re.compile(
    r"(?i)(?![,;]\s*\d++\s+(?:\+ )?(?!times|occ)\w)[,;]?[\s,:=–—-]*+"
    r"(?P<open>[(\[]\s*)?(?:(?:(?:count|freq\w*|with|which|had|occur\w+|appear\w+|a"
    r"|of|total|n|f|x|×)[\s:=]*+){1,4})?(?P<sum>\d{1,15}(?:,\d{3}\b)*(?:\s*[+=]\s*\d{1,15}){0,99})(?!\d)"
    r"(?: ?(?:times|occurrences?|x\b|×))?(?(open)\s*[)\]])"
)
_REMARK = re.compile(r"\s*(?:\((?:[^()]|\([^()]*+\)){1,300}+\)|\[[^\[\]]{1,300}+\])|[\s,;:.][^;]{1,300}+(?=;|$)")
_PROSE = re.compile(rf"(?i)\b(?:{NOTE}|best\b|first\b|[^\W\d]+ [^\W\d]+ [^\W\d]+|\d+ (?:in|from) )|\d ?\+.*\d|[✓✔✅]")
_OPENS_REMARK = re.compile(rf"(?i)[(\[✓✔✅]|{NOTE}|(?:as|it|is|in|the|this|since|because|which|with|wins|best|first)\b")
_RIVALS = re.compile(r"(?i)\b(?:tie[ds]?|beats|ahead of|before)\b")
_CHOOSES = re.compile(r"(?i)\b(?:so|but|thus|hence|therefore|instead|pick\w*|choo?s\w+|take|took|use)\b")
_END = re.compile(r"[\s.,;)\]}]*+(?:$|(?<=\s)(?:#|//|%).*)")
_NUMBERED = re.compile(rf"(?i)[\s,;]++(?=(?:{STEP} )?\d+[.):]\s+[^\s\d])")
_NEXT = re.compile(r"\s*[,;]\s*|\.\s+|\s+(?=and |then )|(?<=[)\]])\s*(?=[(\[])")
_BAR = re.compile(r"\s+[/|]\s+")
"""Parts merges only in an answer of one line. Among several lines it may part columns or alternatives."""
_ESCAPE = re.compile(rb"\\x([0-9A-Fa-f]{2})|\\(?=[_|]|</w>|\xe2\x96\x81)|\xe2\x97\x8c")


class WrittenMerge(NamedTuple):
    """One merge of a learner's answer, as it was read."""

    left: WrittenToken
    right: WrittenToken
    frequency: int | None = None
    result: WrittenToken | None = None
    number: int | None = None


def spellings(token: str | bytes, vocabulary: Vocabulary) -> set[bytes]:
    r"""The bytes that a token may stand for. Our tables show a byte as `\xC3`, a line end as `↵`, and `_` as `\_`."""
    found = readings(token, vocabulary)
    if isinstance(token, str) and ("\\" in token or not token.isascii()):
        text = unicodedata.normalize("NFC", token) if vocabulary.options.unit == "char" else token
        raw = text.translate(str.maketrans("␣↵⇥", " \n\t")).encode(errors="replace")
        found.add(_ESCAPE.sub(lambda escape: bytes.fromhex((escape[1] or b"").decode()), raw))
    return found


def unquoted(token: str) -> str | bytes:
    if not QUOTED.fullmatch(token):
        return token
    if token[-1] in "'\"" and (token[0] == "b" or "\\" in token):
        with suppress(ValueError, SyntaxError), warnings.catch_warnings(action="ignore"):
            value: str | bytes = ast.literal_eval(token)
            return value
    return token[3:-3] if token.startswith("`` ") else token[1:-1]


class Grammar:
    """Reads the merges of one answer in order, and learns the token that each makes."""

    def __init__(self, vocabulary: Vocabulary, words: bytes, is_one_line: bool) -> None:
        self.is_one_line = is_one_line
        self.vocabulary, self.words, self.symbols = vocabulary, words, set(words)
        self.by_id = list(map(vocabulary.raw, range(vocabulary.base)))
        self.known = {raw for raw in self.by_id if raw[0] in self.symbols}
        self.merges: list[WrittenMerge] = []
        self.style = ""
        """The signs of the last pair that was read, since the next is likely written alike."""

    def spell(self, token: WrittenToken) -> set[bytes]:
        if isinstance(token, int):
            return {self.by_id[token] if 0 <= token < len(self.by_id) else b""}
        found = spellings(token, self.vocabulary)
        return found if len(found) == 1 else found & self.known or found

    def knows(self, *tokens: WrittenToken) -> bool:
        return all(self.spell(token) & self.known for token in tokens)

    def joined(self, merge: WrittenMerge) -> set[bytes]:
        return {left + right for left, right in product(self.spell(merge.left), self.spell(merge.right))}

    def makes(self, merge: WrittenMerge, result: WrittenToken) -> bool:
        return isinstance(result, int) or bool(self.joined(merge) & spellings(result, self.vocabulary))

    def add(self, merge: WrittenMerge) -> None:
        self.merges.append(merge)
        self.by_id.append(min(made := self.joined(merge)))
        self.known |= made

    def pair(self, left: WrittenToken, right: WrittenToken) -> WrittenMerge:
        """Two numbers are ids if the first merge's are, and those are unless the corpus has such tokens."""
        if all(re.fullmatch(r"[0-9]{1,9}", token) if isinstance(token, str) else False for token in (left, right)):
            are_ids = isinstance(self.merges[0].left, int) if self.merges else not self.knows(left, right)
            if are_ids:
                return WrittenMerge(int(left), int(right))
        return WrittenMerge(left, right)

    def plain_pair(self, line: str) -> WrittenMerge | None:
        """Two known tokens with a space or a plus between them, which is never read in another way."""
        pair = re.fullmatch(r"([^ ]*[^ ,]|,) (?:\+ )?([^ ]+)", line)
        merge = self.pair(pair[1], pair[2]) if pair else None
        return merge if merge and self.knows(merge.left, merge.right) else None

    def is_word(self, text: str) -> bool:
        """Whether a text spells a whole word of the corpus, with or without the marker."""
        marker = self.vocabulary.options.marker_text.encode()
        forms = (form for raw in self.spell(text) for form in (raw, raw + marker, marker + raw))
        return any(GAP_BYTE + form + GAP_BYTE in self.words for form in forms)

    def holds_pair(self, text: str, made: frozenset[bytes] = frozenset()) -> bool:
        """Whether two things that may be tokens stand together, or with one word between them."""
        marks = "".join(
            "t" if re.fullmatch(r"[^\daI]|.*>", piece) or self.knows(piece) or self.spell(piece) & made else "-"
            for piece in _PIECE.findall(text)
            if not piece.isdecimal()
        )
        return "tt" in marks or "t-t" in marks

    def ends_in_new_token(self, text: str, made: frozenset[bytes] = frozenset()) -> bool:
        """Whether a text ends by naming what one more merge would make, as in `the last one is lo`."""
        named = re.search(r"(?i)\b(?:is|was|gives|makes|get|token)\W+(\w{2,99})\W*$", text)
        if (
            not named
            or self.is_word(token := named[1])
            or not any(raw in self.words for raw in self.spell(token) - made)
        ):
            return False
        return not self.knows(token) and any(self.knows(token[:at], token[at:]) for at in range(1, len(token)))

    def is_prose(self, text: str) -> bool:
        """Whether a text holds a word, and not only what might be tokens."""
        pieces = _PIECE.findall(text)
        return len(pieces) > 3 or any(
            len(piece) > 1 + piece.isalpha()
            and not self.knows(piece.lower())
            and (
                piece.istitle() or not self.symbols.issuperset(piece.encode(errors="replace")) or re.match(NOTE, piece)
            )
            for piece in pieces
        )

    def starts(self, line: str, at: int = 0) -> list[tuple[int, int | None]]:
        """The places where the pair may start, each after one more label, with the merge's number if one was given."""
        found: list[tuple[int, int | None]] = [(at, None)]
        while len(found) < 12 and (lead := _LEAD.match(line, found[-1][0])):
            found.append((lead.end(), int(lead["number"]) if lead["number"] else found[-1][1]))
        return found

    def read(self, line: str, at: int = 0) -> tuple[WrittenMerge, int] | None:
        """The merge at a place in a line, and where it ends. There is none if two readings are as good."""
        found: list[tuple[tuple[bool, ...], WrittenMerge, int, str]] = []
        lead = None
        for start, number in self.starts(line, at):
            label, lead = lead, _LEAD.match(line, start)
            is_due = number is not None and 0 <= len(self.merges) + 1 - number <= 1
            is_bare_number = bool(label and label[0].strip().isdecimal())
            if label and self.knows(label[0].strip()) and (label["word"] or (is_bare_number and not is_due)):
                continue
            for merge, end, style in self._merges(line, start):
                if (is_known := self.knows(merge.left, merge.right)) or not lead or lead["word"]:
                    fits = merge.result is None or self.makes(merge, merge.result)
                    rank = is_known, fits, is_due and not is_bare_number, style == self.style
                    found.append((rank, merge._replace(number=number), end, style))
        # Among equals, a pair that is in some word goes first, and then the one that leaves the fewest signs over.
        scores: list[Callable[[tuple[bool, ...], WrittenMerge], Any]] = [
            lambda rank, merge: rank,
            lambda rank, merge: any(raw in self.words for raw in self.joined(merge)),
            lambda rank, merge: len(f"{merge.left!s}{merge.right!s}") * (1 if rank[0] else -1),
        ]
        for score in scores:
            if len({merge[:2] for _, merge, *_ in found}) > 1:
                top = max(score(*reading[:2]) for reading in found)
                found = [reading for reading in found if score(*reading[:2]) == top]
        if len({merge[:2] for _, merge, *_ in found}) != 1:
            return None
        _, merge, end, self.style = max(reversed(found), key=lambda reading: reading[0])
        return merge, end

    def _tokens(self, line: str, at: int) -> Iterator[tuple[str | bytes, int, bool]]:
        """Each token that may start at a place, its end, and whether it is set off so that it need not be known."""
        if quoted := QUOTED.match(line, at):
            yield unquoted(quoted[0]), quoted.end(), True
        run = "".join(re.findall(r"^\S+", line[at : at + 200]))
        bare = None if quoted else _BARE.match(run)
        for size in {len(run), *(sign.start() for sign in re.finditer(r"\W", run)), bare.end() if bare else 0} - {0}:
            yield run[:size], at + size, bool(bare and size == bare.end())

    def _merges(self, line: str, start: int) -> Iterator[tuple[WrittenMerge, int, str]]:
        """Each reading from a place on, its end, and the signs that it is written with."""
        first = _RESULT_FIRST.match(line, start)
        for at, result in [(start, None), *([(first.end(), unquoted(first[1]))] if first else [])]:
            for closing in {"", _BRACKETS.get(line[at : at + 1], "")}:
                inside = at + bool(closing) + (bool(closing) and line.startswith(" ", at + 1))
                for left, middle, is_whole in self._tokens(line, inside):
                    gaps = [gap for between in _BETWEEN if (gap := between.match(line, middle))]
                    for gap in gaps if is_whole or self.knows(left) else ():
                        for right, end, is_whole_too in self._tokens(line, gap.end()):
                            merge, sign = self.pair(left, right), gap[0].strip()
                            is_quoted = left != line[inside:middle]
                            is_marked = sign == "+" or bool(closing and sign) or is_quoted
                            is_sure = is_marked or self.knows(merge.left, merge.right)
                            if not is_sure and not (is_whole_too and self._may_be_pair(merge, sign)):
                                continue
                            fits = (is_whole_too or self.knows(right)) and (not result or self.makes(merge, result))
                            if whole := fits and self._rest(merge._replace(result=result), line, end, closing, is_sure):
                                yield *whole, sign + closing + "'" * is_quoted

    def _may_be_pair(self, merge: WrittenMerge, sign: str) -> bool:
        """Whether two words side by side, not both known, are a wrong merge, and not a title or a list of results."""
        left, right = str(merge.left), str(merge.right)
        if self.knows(left) or self.knows(right):
            return sign in ("", ",", "and") and (bool(self.merges) or not (left.istitle() and self.is_prose(left)))
        is_title = (
            self.is_prose(left) or self.is_prose(right) or (right.isdecimal() and len(left) > 1 and left.isalpha())
        )
        return not is_title and (not sign or len(left + right) == 2 or isinstance(merge.left, int))

    def _rest(
        self, merge: WrittenMerge, line: str, at: int, closing: str, is_sure: bool
    ) -> tuple[WrittenMerge, int] | None:
        """Reads on from the pair to the next merge or the line's end."""
        for _ in range(12):
            if closing and line[at : at + 2].lstrip().startswith(closing):
                at, closing = line.index(closing, at) + 1, ""
            elif not closing and (end := _END.match(line, at) or _NUMBERED.match(line, at)):
                return merge, end.end()
            elif merge.result is None and (made := self._result(merge, line, at)):
                merge, at = merge._replace(result=made[0]), made[1]
            elif merge.frequency is None and (count := _COUNT.match(line, at)):
                sums = [sum(map(int, side.split("+"))) for side in count["sum"].replace(",", "").split("=")]
                merge, at = merge._replace(frequency=sums[-1]), count.end()
            elif is_sure and not closing and (remark := _REMARK.match(line, at)) and self._is_remark(merge, remark[0]):
                at = remark.end()
            else:
                following = _NEXT.match(line, at) or (self.is_one_line and _BAR.match(line, at))
                return (merge, following.end()) if following and not closing else None
        return None

    def _result(self, merge: WrittenMerge, line: str, at: int) -> tuple[WrittenToken, int] | None:
        """The new token. After an arrow it may be a wrong one, or an id."""
        arrow = _ARROW.match(line, at)
        if not (before := arrow or _BESIDE.match(line, at)):
            return None
        start = before.end()
        tokens = [*self._tokens(line, start), *(self._tokens(line, start + 1) if line.startswith("[", start) else ())]
        for token, end, _ in tokens:
            is_bracketed = line[start] == "[" and not str(token).startswith("[")
            after = _AFTER_RESULT.get("" if arrow else before[0].strip(), r"\]" if is_bracketed else "")
            if self.makes(merge, token) and (closed := re.match(after, line[end : end + 9])):
                return token, end + closed.end()
        for token, end, is_whole in tokens if arrow else ():
            if is_whole and not str(token).isdecimal():
                return None if re.search(r"\b(?:to|as)\s+$", before[0]) else (token, end)
            if is_whole and "=" not in before[0] and len(token) < 10:
                named = re.match(rf" \(({QUOTED.pattern})\)", line[end : end + 999])
                return (unquoted(named[1]), end + named.end()) if named else (int(token), end)
        return None

    def _is_remark(self, merge: WrittenMerge, text: str) -> bool:
        """Whether text after a merge hides no other merge. It may name the pairs that this one beat."""
        made, first = frozenset(self.joined(merge)), text.lstrip(" \t,;:.–—-").partition(" ")[0]
        if not _OPENS_REMARK.match(first) and (self.knows(first) or not self.is_prose(first)):
            return False
        if first[:1] not in "([" and _BAR.search(text) and self.holds_pair(_BAR.split(text, 1)[1]):
            return False
        own = rf"(?<!\w){re.escape(str(merge.left))}(?:\W+| and ){re.escape(str(merge.right))}(?!\w)"
        choice = " ".join(_CHOOSES.split(text)[1:])
        if self.holds_pair(re.sub(own, "", choice)) or self.ends_in_new_token(text, made):
            return False
        if _RIVALS.search(text) and not re.search(r"(?i)\b(?:then|next|merge|or)\b", text):
            return text.lstrip()[0] in "([" or not any(self.spell(piece) & made for piece in _PIECE.findall(text))
        return bool(_PROSE.search(text)) and not self.holds_pair(text, made)
