"""BPE as the lecture gives it: recount everything after each merge. It shares no code with the package.

>>> from bpelab.bpe.options import convention_options
>>> result = train({"hug": 3, "pug": 2}, convention_options("alphabetical"), 2)
>>> result.spelled_merges(), [step.total for step in result.steps], result.stopped
([('u', 'g'), ('h', 'ug')], [15, 10, 7], 'max-merges')
>>> [token if token is None else result.spell(token) for token in encode(result, "mug hug")]
[None, 'ug', 'hug']
"""

import unicodedata
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import regex

PATTERNS = {
    "whitespace": r"[^\t-\r \x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+",
    "gpt2": r"'(?:[sdmt]|ll|ve|re)| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+",
    "gpt4": r"'(?i:[sdmt]|ll|ve|re)|[^\r\n\p{L}\p{N}]?+\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]++[\r\n]*"
    r"|\s*[\r\n]|\s+(?!\S)|\s+",
}


@dataclass
class Step:
    """The state after some number of merges."""

    words: list  # each word's token ids
    pairs: list  # ((left id, right id), count) for every pair, best first
    total: int
    merge: tuple | None = None  # the pair merged next; None at the last step


@dataclass
class Result:
    options: object
    base: dict  # (spelling, holds the marker) -> id
    spellings: list  # by id: a string, or bytes in byte mode
    steps: list  # steps[i] is the state after i merges
    stopped: str

    @property
    def merges(self):
        return [step.merge for step in self.steps[:-1]]

    def spell(self, token):
        return self.spellings[token]

    def spelled_merges(self):
        return [(self.spell(left), self.spell(right)) for left, right in self.merges]

    def vocab_size(self, step):
        return len(self.base) + len(self.options.special) + step


def cut(text, options):
    """(piece, whether it is a special string), in order. Where several specials start, the longest counts."""
    pieces, start, at = [], 0, 0
    while at < len(text):
        special = max((s for s in options.special if text.startswith(s, at)), key=len, default="")
        if special:
            pieces += [(text[start:at], False), (special, True)]
            start = at + len(special)
        at += len(special) or 1
    return [*pieces, (text[start:], False)]


def split(text, options):
    """The words of a text that holds no special string."""
    if options.lowercase:
        text = text.lower()
    if options.unit == "char":
        text = unicodedata.normalize("NFC", text)
    if options.split == "none":
        return [text] if text else []
    return regex.findall(PATTERNS[options.split], text)


def count_words(text, options):
    return Counter(word for piece, special in cut(text, options) if not special for word in split(piece, options))


def symbols(word, options):
    """A word's base symbols, each as (spelling, holds the marker)."""
    if options.unit == "byte":
        return [(bytes([byte]), False) for byte in word.encode()]
    typed, marker = [(character, False) for character in word], options.marker_text
    return {
        "none": typed,
        "end": [*typed, (marker, True)],
        "fused": [*typed[:-1], (word[-1] + marker, True)],
        "start": [(marker, True), *typed],
    }[options.marker]


def count_pairs(words, frequencies):
    """In the order in which the pairs are first met."""
    counts = Counter()
    for word, frequency in zip(words, frequencies, strict=True):
        for pair in pairwise(word):
            counts[pair] += frequency
    return counts


def rank(counts, rule, spellings):
    """Best first. Python's sort is stable, reversed too, so what is still equal stays in the order met."""
    pairs = list(counts)
    if rule in ("smallest", "largest"):
        pairs.sort(key=lambda pair: (spellings[pair[0]], spellings[pair[1]]), reverse=rule == "largest")
    elif rule == "lowest-id":
        pairs.sort()
    elif rule == "shortest":
        joined = {pair: spellings[pair[0]] + spellings[pair[1]] for pair in pairs}
        pairs.sort(key=lambda pair: (len(joined[pair]), joined[pair]))
    pairs.sort(key=lambda pair: -counts[pair])
    return [(pair, counts[pair]) for pair in pairs]


def merge(word, pair, new):
    merged, at = [], 0
    while at < len(word):
        found = tuple(word[at : at + 2]) == pair
        merged.append(new if found else word[at])
        at += 2 if found else 1
    return merged


def train(word_counts, options, max_merges=10, choices=()):
    """`word_counts` is a dict of normalized words. `choices` maps a step, from 1, to a pair of ids."""
    choices, frequencies = dict(choices), list(word_counts.values())
    spelled = [symbols(word, options) for word in word_counts]
    if options.unit == "byte":
        met = [(bytes([byte]), False) for byte in range(256)]
    else:
        met = dict.fromkeys(symbol for word in spelled for symbol in word)
    base = {symbol: token for token, symbol in enumerate(sorted(met, key=lambda symbol: symbol[0]))}
    spellings = [spelling for spelling, _ in base]
    words = [[base[symbol] for symbol in word] for word in spelled]

    steps = []
    while True:
        counts = count_pairs(words, frequencies)
        total = sum(len(word) * frequency for word, frequency in zip(words, frequencies, strict=True))
        step = Step(words, rank(counts, options.ties, spellings), total)
        steps.append(step)
        if len(steps) > max_merges:
            return Result(options, base, spellings, steps, "max-merges")
        if not counts:
            return Result(options, base, spellings, steps, "no-pairs")
        if max(counts.values()) < options.min_count:
            return Result(options, base, spellings, steps, "min-count")

        left, right = step.merge = choices.get(len(steps), step.pairs[0][0])
        if step.merge not in counts:
            raise ValueError(f"{step.merge} is in no word at step {len(steps)}")
        words = [merge(word, step.merge, len(spellings)) for word in words]
        spellings.append(spellings[left] + spellings[right])


def encode_word(result, word, merges=None):
    """Applies the first `merges` rules in the order learned. An unknown symbol is None."""
    tokens = [result.base.get(symbol) for symbol in symbols(word, result.options)]
    for new, pair in enumerate(result.merges[:merges], len(result.base)):
        tokens = merge(tokens, pair, new)
    return tokens


def words_to_encode(text, options):
    """At byte level no byte may be lost, so under `split whitespace` each blank is a word of its own."""
    if (options.split, options.unit) == ("whitespace", "byte"):
        return regex.findall(PATTERNS["whitespace"] + "|(?s:.)", text.lower() if options.lowercase else text)
    return split(text, options)


def encode(result, text, merges=None):
    """The ids of a text. Special strings are numbered after the last merge of the whole run."""
    options, tokens = result.options, []
    for piece, special in cut(text, options):
        if special:
            tokens.append(len(result.spellings) + options.special.index(piece))
        else:
            for word in words_to_encode(piece, options):
                tokens += encode_word(result, word, merges)
    return tokens
