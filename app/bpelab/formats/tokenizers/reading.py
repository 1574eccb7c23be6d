"""Reads any tokenizer file, whatever its name."""

import re
from typing import Annotated

import msgspec

from bpelab._errors import InputError
from bpelab.bpe.tokenizer import Tokenizer
from bpelab.corpus.decoding import decode_exactly, decode_text, tidy_text
from bpelab.formats.tokenizers.json_import import read_tokenizer_json
from bpelab.formats.tokenizers.merge_lists import read_merge_list

_Vocab = dict[str, Annotated[int, msgspec.Meta(ge=0, lt=2**32)]]
_TIKTOKEN = re.compile(r"\S{2}== 0\n\S{2}== 1\n")
# `{ }` and `{ "` are merges too, so a brace alone does not make JSON.
_JSON = re.compile(r'\s*\{\s*(?:"[^"\n]*"\s*:|\}\s*\Z)')


def read_tokenizer(data: bytes, name: str = "", vocab: bytes = b"") -> Tokenizer:
    """Reads a tokenizer.json or a list of merges. `vocab` is the vocab.json beside a merges.txt, if there is one."""
    try:
        # Tokens may be control characters, which would make a corpus look binary.
        text, notices = decode_exactly(data) if data.startswith(b"#version") else decode_text(data)
        if "\0" in text[:100] and not data.startswith(b"#version"):  # Its zeros can pass for UTF-16.
            raise InputError
    except InputError:
        raise InputError(
            "This is a binary file, such as a SentencePiece model. BPE Lab reads saved files, tokenizer.json, "
            "merges.txt and subword-nmt codes."
        ) from None
    text = tidy_text(text)
    if _TIKTOKEN.match(text):
        raise InputError("This is a tiktoken file, which holds no merges and no pattern. Use a tokenizer.json.")
    tokenizer = read_tokenizer_json(text) if _JSON.match(text) else read_merge_list(text, name, _ids(vocab))
    tokenizer.notices[:0] = notices
    return tokenizer


def _ids(vocab: bytes) -> dict[str, int] | None:
    try:
        return msgspec.json.decode(decode_text(vocab)[0], type=_Vocab) if vocab else None
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"The vocab.json beside this file is damaged: {error}.") from None
