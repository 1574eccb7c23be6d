"""Lists of merges, one on each line: GPT-2's merges.txt and subword-nmt's codes."""

import re
from collections.abc import Mapping
from dataclasses import replace

import msgspec

from bpelab._errors import InputError, quoted
from bpelab.bpe.history import Run
from bpelab.bpe.options import convention_options
from bpelab.bpe.tokenizer import Tokenizer
from bpelab.bpe.vocabulary import BYTE_ALPHABET
from bpelab.bpe.words import pretokenizer_for
from bpelab.formats.tokenizers.building import build, is_byte_spelling
from bpelab.formats.tokenizers.refusals import cannot_express
from bpelab.text.pretokenize import AddedToken

_END = "</w>"
_END_OF_TEXT = "<|endoftext|>"
_GPT2_NAMES = ("merges.txt", "vocab.bpe")

Merges = list[tuple[str, str]]


def read_merge_list(text: str, name: str = "", vocab: Mapping[str, int] | None = None) -> Tokenizer:
    """Reads either format. Their headers are alike, so the tokens tell them apart, or else the file's name."""
    # Only a first line is a header, since `# #` is a merge. Lines end at LF alone.
    lines = text.split("\n")
    header = lines[0] if lines[0].startswith("#version") else ""
    version = re.match(r"#version:?\s*([\d.]*)", header or "#version: 0.1")
    assert version
    if version[1] not in ("0.1", "0.2"):
        raise InputError(f"This merges file has version {quoted(version[1])}. BPE Lab reads 0.1 and 0.2.")
    numbered = list(enumerate(lines, 1))[bool(header) :]
    merges = [_merge(line, number) for number, line in numbered if line.strip(" ")]
    if not merges and not vocab:
        raise InputError("This file holds no merge.")

    spelled = "".join(left + right for left, right in merges)
    spaces = sum(left[0] in "ĠĊ" for left, _ in merges)
    ends = sum(right.endswith(_END) for _, right in merges)
    may_be_gpt2 = is_byte_spelling(spelled) and not name.endswith(".codes") and not (header and version[1] == "0.1")
    if may_be_gpt2 and (spaces > ends or (not ends and (vocab or name.endswith(_GPT2_NAMES)))):
        return _gpt2(merges, vocab)
    return _subword_nmt(merges, is_fused=version[1] == "0.2")


def _merge(line: str, number: int) -> tuple[str, str]:
    parts = line.strip(" ").split(" ")
    if len(parts) != 2:
        raise InputError(
            f"This is no tokenizer file that BPE Lab knows: line {number}, {quoted(line)}, is not two tokens with a "
            "space between. It reads saved files, tokenizer.json, merges.txt and subword-nmt codes."
        )
    return parts[0], parts[1]


def _gpt2(merges: Merges, vocab: Mapping[str, int] | None) -> Tokenizer:
    """Builds a GPT-2 tokenizer. Without `vocab`, ids go to the printable bytes, the rest, the merges, the special."""
    tokens = dict.fromkeys([*sorted(BYTE_ALPHABET), *(left + right for left, right in merges), _END_OF_TEXT])
    ids = vocab or {token: id_ for id_, token in enumerate(tokens)}
    options = msgspec.structs.replace(convention_options("cs336"), special=())
    # RoBERTa inherits this entry in the midst of its vocabulary, and does not treat it as special.
    added = (AddedToken(_END_OF_TEXT, ids[_END_OF_TEXT]),) if ids.get(_END_OF_TEXT) in (0, len(ids) - 1) else ()
    tokenizer = build(ids, merges, options, replace(pretokenizer_for(options, ()), added=(added,)))
    source = "from the vocab.json beside it" if vocab else "in GPT-2's order, which another model's may not follow"
    tokenizer.notices.append(f"Read as GPT-2's merges.txt, with ids {source}.")
    return tokenizer


def _subword_nmt(merges: Merges, is_fused: bool) -> Tokenizer:
    # Of a repeated merge, subword-nmt uses the first.
    merges = list(dict.fromkeys(merges))
    made = [left + right for left, right in merges]
    symbols = {token for pair in merges for token in pair}.difference(made) | (set() if is_fused else {_END})
    ids = {token: id_ for id_, token in enumerate(dict.fromkeys([*sorted(symbols), *made]))}
    options = convention_options("subword-nmt" if is_fused else "sennrich")
    tokenizer = build(ids, merges, options, pretokenizer_for(options, ()), _END)
    tokenizer.is_open = True
    if not is_fused:
        tokenizer.marker = list(tokenizer.ids or ()).index(ids[_END])
    tokenizer.notices.append("Read as subword-nmt codes. They hold no ids, so a symbol that no merge names has none.")
    return tokenizer


def write_subword_nmt(run: Run) -> str:
    options, vocabulary = run.options, run.vocabulary
    lines = [f"#version: {'0.2' if options.marker == 'fused' else '0.1'}"]
    obstacles = {
        "works on characters, not bytes": options.unit == "byte",
        "always marks the end of a word": options.marker not in ("end", "fused"),
        "splits only at white space": options.split != "whitespace",
        "does not lower-case": options.lowercase,
        "has no special strings": options.special,
        "cannot load a file with no merge": not run.merges,
    }
    for pair in vocabulary.rules if not any(obstacles.values()) else ():
        left, right = (vocabulary.source[slice(*vocabulary.span(token))].decode() for token in pair)
        if re.search(r"[ \r\n]|</w>", left + right):
            obstacles[f"cannot spell the token {quoted(left + right)}"] = True
        lines.append(f"{left} {right}{_END * vocabulary.marked[pair[1]]}")
    if reason := next((reason for reason, applies in obstacles.items() if applies), None):
        raise cannot_express("subword-nmt", reason, options)
    return "\n".join(lines) + "\n"
