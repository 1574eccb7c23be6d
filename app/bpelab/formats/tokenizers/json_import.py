"""Reads a tokenizer.json of version 1.0."""

from collections import ChainMap
from typing import Annotated, Any

import msgspec

from bpelab._errors import InputError, quoted
from bpelab.bpe.options import Options
from bpelab.bpe.tokenizer import UNKNOWN, Tokenizer
from bpelab.formats.tokenizers.building import build
from bpelab.formats.tokenizers.json_parts import Pipeline, read_pipeline
from bpelab.formats.tokenizers.refusals import refuse
from bpelab.text.pretokenize import AddedToken, Pretokenizer

Id = Annotated[int, msgspec.Meta(ge=0, lt=2**32)]
_MOST_ADDED = 20_000
_LONGEST_ADDED = 1000
_MOST_ADDED_CHARACTERS = 200_000


class _Added(msgspec.Struct):
    content: Annotated[str, msgspec.Meta(min_length=1, max_length=_LONGEST_ADDED)]
    single_word: bool = False
    lstrip: bool = False
    rstrip: bool = False
    normalized: bool = False


class _ModelKind(msgspec.Struct):
    """The fields that show what kind of model a file holds. Older files have no `type`."""

    type: str | None = None
    merges: msgspec.Raw = msgspec.Raw()
    max_input_chars_per_word: int | None = None
    vocab: msgspec.Raw = msgspec.Raw()

    @property
    def name(self) -> str:
        if self.type or self.merges:
            return self.type or "BPE"
        if bytes(self.vocab).startswith(b"["):
            return "Unigram"
        return "WordLevel" if self.max_input_chars_per_word is None else "WordPiece"


class _Model(msgspec.Struct):
    vocab: dict[str, Id]
    merges: list[str | tuple[str, str]]
    dropout: float | None = None
    unk_token: str | None = None
    continuing_subword_prefix: str | None = None
    end_of_word_suffix: str | None = None
    fuse_unk: bool = False
    byte_fallback: bool = False
    ignore_merges: bool = False


class _Header(msgspec.Struct):
    version: Any = "1.0"
    model: msgspec.Raw = msgspec.Raw()


class _File(_Header):
    added_tokens: Annotated[list[_Added], msgspec.Meta(max_length=_MOST_ADDED)] = []
    normalizer: Any = None
    pre_tokenizer: Any = None
    post_processor: dict[str, Any] | None = None
    truncation: Any = None
    padding: Any = None


def read_tokenizer_json(text: str) -> Tokenizer:
    try:
        header = msgspec.json.decode(text, type=_Header)
        if not header.model:
            raise InputError(
                "This JSON file is no tokenizer.json: it has no “model”. For a vocab.json, give merges.txt."
            )
        if header.version != "1.0":
            raise InputError(f"This tokenizer.json has version {quoted(str(header.version))}. BPE Lab reads only 1.0.")
        if (kind := msgspec.json.decode(header.model, type=_ModelKind).name) != "BPE":
            raise refuse(f"a {quoted(kind)} model")
        file, model = msgspec.json.decode(text, type=_File), msgspec.json.decode(header.model, type=_Model)
        _refuse_unimplemented(file, model)
        return _tokenizer(file, model, read_pipeline(file.normalizer, file.pre_tokenizer))
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"This tokenizer.json is damaged: {str(error)[:200]}.") from None


def _refuse_unimplemented(file: _File, model: _Model) -> None:
    features = {
        "byte fallback (byte_fallback)": model.byte_fallback,
        "dropout": model.dropout,
        "continuing_subword_prefix": model.continuing_subword_prefix,
        "ignore_merges": model.ignore_merges,
        "fuse_unk": model.fuse_unk and model.unk_token,
        "truncation": file.truncation,
        "padding": file.padding,
        "an added token with single_word": any(token.single_word for token in file.added_tokens),
        f"added tokens of more than {_MOST_ADDED_CHARACTERS:,} characters in all": (
            sum(len(token.content) for token in file.added_tokens) > _MOST_ADDED_CHARACTERS
        ),
        "a normalized added token": file.normalizer and any(token.normalized for token in file.added_tokens),
    }
    if used := [name for name, is_used in features.items() if is_used]:
        raise refuse(" and ".join(used))


def _tokenizer(file: _File, model: _Model, pipeline: Pipeline) -> Tokenizer:
    suffix = model.end_of_word_suffix or ""
    if suffix and (pipeline.is_bytes or pipeline.marker_character):
        raise refuse("end_of_word_suffix together with ByteLevel or a second marker")
    if pipeline.marker_character and pipeline.is_bytes:
        raise refuse("a marker together with ByteLevel")
    if not model.vocab:
        raise InputError("This tokenizer.json has an empty vocabulary. It may have been saved before training.")
    marker = suffix or pipeline.marker_character
    options = Options(
        "whitespace" if pipeline.drops_spaces else "none",
        "byte" if pipeline.is_bytes else "char",
        "fused" if suffix else pipeline.marker,
        marker and (pipeline.marker_text or marker),
        "first",
    )
    pretokenizer = Pretokenizer(_added(file, model), tuple(pipeline.normalizers), tuple(pipeline.cutters))
    vocab = model.vocab
    if model.unk_token and len(model.unk_token) > 1 and vocab.get(model.unk_token) == len(vocab) - 1 > 0:
        vocab = {token: id_ for token, id_ in vocab.items() if token != model.unk_token}
    tokenizer = build(vocab, map(_pair, model.merges), options, pretokenizer, marker)

    if model.unk_token is None and not (pipeline.is_bytes and len(tokenizer.codes) == 256):
        tokenizer.notices.append(f"tokenizers drops a symbol that this vocabulary lacks. Here it shows as {UNKNOWN}.")
    if (file.post_processor or {}).get("type", "ByteLevel") != "ByteLevel":
        tokenizer.notices.append("The tokens that this model puts around a whole text, such as <s>, are not added.")
    return tokenizer


def _added(file: _File, model: _Model) -> tuple[tuple[AddedToken, ...], ...]:
    """The added tokens with the ids that tokenizers gives them.

    It ignores the ids written beside them: a token that the vocabulary lacks takes the next free id.
    """
    new = dict.fromkeys(token.content for token in file.added_tokens if token.content not in model.vocab)
    ids = ChainMap(model.vocab, {content: id_ for id_, content in enumerate(new, len(model.vocab))})
    return tuple(
        tuple(
            AddedToken(t.content, ids[t.content], t.lstrip, t.rstrip) for t in file.added_tokens if t.normalized == late
        )
        for late in (False, True)
    )


def _pair(merge: str | tuple[str, str]) -> tuple[str, str]:
    parts = merge.split(" ") if isinstance(merge, str) else merge
    if len(parts) != 2 or not all(parts):
        raise InputError(f"This tokenizer.json is damaged: the merge {quoted(str(merge))} is not two tokens.")
    return parts[0], parts[1]
