"""Tells whether a line of an answer that is no merge may be skipped: a comment, working, or a title."""

import re

from bpelab.practice.answer_patterns import FILLER, RIVALS, STEP, WORD
from bpelab.practice.answer_symbols import Symbols, unquoted
from bpelab.practice.grammar import Reading

COMMENT = re.compile(rf"(?i)(?:#+(?![#\d]| *(?:{STEP}|\d+[.)]))|//|%|```|>>>)")
# A remark may name the learner's choice, while a listing is never a merge.
NOTE = re.compile(
    r"(?i)\W*(?:\d+[.)] )?(?:\w+ )?"
    r"(?:tie[ds]?(?::| with)|vocab|corpus|words?\b|token|encod|(?P<remark>note|tie[ds]?\b|count|freq(?!uent)|total))"
)
_NEW_TOKEN = re.compile(r"(?i)\W*new (?:token|symbol):? (\S+)$")
# The number that starts a line, and the word of a heading such as `Step 2`.
NUMBERED = re.compile(rf"(?i)\W*(?P<heading>{STEP}\W*)?(?P<number>\d{{1,6}})(?(heading)\b|[.):])\W*|")
_TWO_WORDS = re.compile(r"[a-z]\w* [^\W\d]+(?: [(\d].*)?")
_LONE_SIGN_OR_NUMBER = re.compile(r"(?<!\S)[^\w\s]+(?!\S)|\b(?<![.-])\d+\b(?![.-]\d)")


def is_aside(line: str, symbols: Symbols, last: Reading | None) -> bool:
    """Whether a line surely hides no merge."""
    _, heading, number, text = NUMBERED.split(line, maxsplit=1)
    if not text or COMMENT.match(line) or _shows_words(text, symbols):
        return True
    if made := _NEW_TOKEN.match(text):
        return symbols.knows(unquoted(made[1]))
    tokens = stray_tokens(text, symbols)
    if note := NOTE.match(text):  # Working lists many tokens. Just two, not merged yet, may be a choice.
        return not note["remark"] or len(tokens) != 2 or symbols.knows("".join(tokens))
    may_be_first = text[0].islower() and not heading
    is_next = number and (last or may_be_first) and int(number) - 1 in (last and last.number, len(symbols.merges))
    is_like_last = last and last.joiner == " " and _TWO_WORDS.fullmatch(line.removeprefix(last.label))
    is_result = tokens == [text] or (text.isalpha() and text.islower() and all(map(symbols.knows, text)))
    if is_next or is_like_last or is_result or re.search(r"[^\d\s] \+ \S|->|→", text):
        return False
    words, signs = re.findall(r"[^\W\d]{2,}", text), list(filter(symbols.occurs, _LONE_SIGN_OR_NUMBER.findall(text)))
    is_prose = not words or text.endswith(":") or any(word[0].isupper() or not symbols.occurs(word) for word in words)
    speaks_of_merge = last and tokens and re.search("(?i)merg|pair", line)
    return is_prose and not speaks_of_merge and len("".join(tokens)) + len(signs) < 2  # As in `Part e`.


def stray_tokens(text: str, symbols: Symbols) -> list[str]:
    """The words of a text that may be meant as tokens."""
    words = WORD.findall(FILLER.sub(" ", RIVALS.sub(" ", text)))
    return [word for word in words if not word.isdecimal() and symbols.may_be_token(word)]


def _shows_words(line: str, symbols: Symbols) -> bool:
    """Whether a line shows words of the corpus, as `low 5, lower 2` and `l o w _` do."""

    def are_words(tokens: list[str]) -> bool:
        are_unmerged = all(symbols.is_word(token) and not symbols.knows(token) for token in tokens)
        return len(tokens) != 2 and (are_unmerged or symbols.is_word("".join(tokens)))

    parts = [re.sub(r"['\"`()]|^[-*] ", "", part).split() for part in re.split(r"[\d,:;|→]+|->", line)]
    return bool(any(parts) and all(map(are_words, parts)) and re.search(r"[\d:]| \S+ \S+ ", line))
