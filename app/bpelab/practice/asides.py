"""Tells whether a line of an answer that is no merge may be skipped: a comment, working, or a title."""

import re

from bpelab.practice.answer_patterns import FILLER, RIVALS, STEP, WORD
from bpelab.practice.answer_symbols import Symbols
from bpelab.practice.grammar import Reading

COMMENT = re.compile(rf"(?i)(?:#+(?!#| *{STEP})|//|%|```|>>>)")
NOTE = re.compile(r"(?i)\W*(?:\d+[.)] )?(?:\w+ )?(?:note|tie[ds]?\b|count|freq|vocab|corpus|words?\b|total|token)")
# The number that starts a line, and the word of a heading such as `Step 2`.
NUMBERED = re.compile(rf"(?i)\W*(?P<heading>{STEP}\W*)?(?P<number>\d{{1,6}})(?(heading)\b|[.):])\W*|")
_LONE_SIGN_OR_NUMBER = re.compile(r"(?<!\S)[^\w\s]+(?!\S)|\b(?<![.-])\d+\b(?![.-]\d)")


def is_aside(line: str, symbols: Symbols, last: Reading | None) -> bool:
    """Whether a line surely hides no merge."""
    _, _, number, text = NUMBERED.split(line, maxsplit=1)
    if not text or COMMENT.match(line) or _shows_words(text, symbols):
        return True
    tokens = stray_tokens(text, symbols)
    if NOTE.match(line):  # Working lists many tokens. Just two, not merged yet, may be the learner's choice.
        return len(tokens) != 2 or symbols.knows("".join(tokens))
    is_next = last and number and last.number == int(number) - 1
    is_like_last = last and (last.label, last.joiner) == ("", " ") and re.fullmatch(r"\w+ [^\W\d]+", line)
    if is_next or is_like_last or re.search(r"[^\d\s] \+ \S|->|→", text):
        return False
    words, signs = re.findall(r"[^\W\d]{2,}", text), list(filter(symbols.occurs, _LONE_SIGN_OR_NUMBER.findall(text)))
    if text.endswith(":") or any(word[0].isupper() or not symbols.occurs(word) for word in words):
        return len("".join(tokens)) + len(signs) < 2  # A title may hold one symbol, as `Part e` does.
    return not (words or tokens or signs) or bool(re.fullmatch(r"\(?\w[.)]", text))


def stray_tokens(text: str, symbols: Symbols) -> list[str]:
    """The words of a text that may be meant as tokens."""
    words = WORD.findall(FILLER.sub(" ", RIVALS.sub(" ", text)))
    return [word for word in words if not word.isdecimal() and symbols.may_be_token(word)]


def _shows_words(line: str, symbols: Symbols) -> bool:
    """Whether a line shows words of the corpus, as `low 5, lower 2` and `l o w _` do."""
    parts = (re.sub(r"['\"`()]|^[-*] ", "", part).split() for part in re.split(r"[\d,:;|→]+|->", line))
    are_words = [len(tokens) != 2 and symbols.is_word("".join(tokens)) for tokens in parts if tokens]
    return bool(are_words and all(are_words) and re.search(r"[\d:]| \S+ \S+ ", line))
