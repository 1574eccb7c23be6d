"""The words and signs that stand around the tokens of a written merge."""

import re

STEP = r"(?:merge|step|round|rule|iter(?:ation)?)"
ARROW = r"[-=]+>|[→⟶⇒↦➔-➞]|\b(?:becomes|gives|giving|into|get|form|make)\b"
QUOTED = re.compile(r"""b?'(?:[^'\\]|\\.)++'|b?"(?:[^"\\]|\\.)++"|[‘’“”][^’”]{1,99}[’”]|`` .+? ``|`[^`]++`""")
_SIGNS = r"""-.,;:+=#%/&·|*<>()\[\]{}⟨⟩→⟶⇒↦←➔-➞–—✓✔✅•◦▪、：\ufe0f\u20e3'"`‘’“”"""
WORD = re.compile(rf"(?:</?\w+>|[^{_SIGNS}\s]|(?<=[^\W\d])['’.](?=\w))++")
PIECE = re.compile(rf"{WORD.pattern}|\S")

_LABEL_WORDS = (
    r"merging|pairs?|best|most|frequent|common|top|the|my|answer|first|second|third|[a-z]{3,5}th|next|then|and|so"
    r"|last|final(?:ly)?|i|we|in|is|are|new|learned|chosen|selected|combine|join|bpe|tokens?(?!:)|symbol|to"
)
# One piece of a label: a word; `2`, `2/10` or `Paso 2`; `ii.`; a heading's `#`; any sign; or `es` in `es = e + s`.
LABEL = re.compile(
    rf"(?i)(?:(?:{STEP}[sd]?|{_LABEL_WORDS})(?![\w<])|\d+ (?:=|<-)|(?:[a-z]|[ivx]+)[.)] "
    r"|(?:(?!count)[^\W\d]+ ?(?=\d+ ?:))?#?(?P<number>\d{1,6})(?:[./]\d+|st|nd|rd|th)?\b(?!, ?\d)"
    rf"|#+ *(?={STEP}|\d+[.)])|(?!{WORD.pattern})[^\s#%/]|(?P<result>\S+?) ?(?:=|<-|←|:|(?=\()))\s*"
)
_SIGN_JOINER = r"\s*[+,&|·]\s*|\s(?:and|plus)\s|(?:-|\s(?:with|[-–])\s)(?!\d)|[)\]] ?\+? ?[(\[]"
JOINERS = re.compile(_SIGN_JOINER), re.compile(r"\s+")

# The pairs that lost a tie. Only within brackets may commas divide them.
_RIVAL = r"\b(?i:tie[ds]?(?: with|:)|beats|ahead of)\W+\w+\W+\w+(?:\W* and\W+\w+\W+\w+)*"
RIVALS = re.compile(rf"(?<=\(){_RIVAL}(?:\)?, \(?\w{{1,4}}\W+\w{{1,4}}(?=[,)]))*|{_RIVAL}")
# The usual words of a remark. Short ones may be tokens, so they count only before another word.
_SHORT_WORDS = r"an?|and|as|at|ha[sd]|i[nst]?|new|o[fnr]|so|the|to|we|with"
FILLER = re.compile(
    r"\b(?:counts?|freq\w*|occur\w*|appears|times|total|single|token|id|comes|first|wins|tie|merge[sd]?|pair|best)\b"
    rf"|(?<![^\s(])(?:[x×](?=\d)|[nf](?= ?[=:] ?\d)|(?:{_SHORT_WORDS})(?= +\W?\w))",
    re.IGNORECASE,
)
QUOTED_OR_FILLER = re.compile(f"({QUOTED.pattern})|{FILLER.pattern}", re.IGNORECASE)
_COMMENT = r"(?<!\S)(?:#|//|%).*"
TAIL_WORD = re.compile(rf"((?:{ARROW}|=)[\s:(\[]*)?({QUOTED.pattern}|{WORD.pattern})|{_COMMENT}")
BEFORE_RESULT = re.compile(rf"(?:(?:{ARROW}|=) ?| )\[?$")
# A tail that says that its pair is only a rival, or that may hold a second pair.
DOUBT = re.compile(
    r"^\)? +(?:also|too|tied(?! +with)|ties)\b|^,\d+,\d|\(\d+, ?\d+\)|[,;] ?(?:\d+ \d+|[^\W\d]+ [^\W\d]+$)"
)

# The count is the sum in `6+3=9`, or a number that is named one, or a number that stands alone.
_NUMBER = r"(\d{1,3}(?:,\d{3})+\b|\d{1,30})"
COUNT = re.compile(
    rf"(?i).*\+.*[\d)] ?= ?{_NUMBER}"
    rf"|.*?(?:count|freq|occurs)\D{{0,9}}{_NUMBER}\b(?! ?[+*×])|[^+]*?\b{_NUMBER} (?:times|occ)"
    rf"|\W*(?:with |[x×]|[nf] ?[=:] ?)?{_NUMBER}x?\W*$"
)
NO_COUNT = re.compile(rf"(?:{ARROW}) ?\d+|{QUOTED.pattern}")  # An id, and a token.

# A line is cut into merges at one kind of separator, but not within brackets, quotes, a tie's rivals or a comment.
_UNCUT = rf"""\((?!\()(?:[^()]|\([^()]*\))*+\)?|(?<!\w)b?(['"])(?:\\.|.){{1,99}}?\2|`\S+?`|{_RIVAL}[^;]*|{_COMMENT}"""
_BEFORE_LABEL = rf"(?i:, (?={STEP} \d))| (?=\d+[.)] )"
_BETWEEN_BRACKETS = r"(?<=[)\]]) ?(?:,|(?:->|→)(?=\D{0,99}\))|) ?(?=[(\[])"
_CUTS = ";", _BEFORE_LABEL, ",(?! ?(?:count|freq))", _BETWEEN_BRACKETS, r"\. ", " and | then ", " "
SEPARATORS = [re.compile(f"(?P<cut>{cut})|{_UNCUT}") for cut in _CUTS]
