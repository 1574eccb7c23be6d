"""The normalizers and pre-tokenizers of a tokenizer.json. What is not implemented exactly is refused by name."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from operator import methodcaller
from typing import Any

import msgspec
import regex

from bpelab._errors import quoted
from bpelab.bpe.options import Marker
from bpelab.formats.tokenizers.patterns import compile_pattern
from bpelab.formats.tokenizers.refusals import refuse
from bpelab.text.patterns import PATTERNS
from bpelab.text.pretokenize import WORD_OR_BLANK, Cutter, Normalizer, matches_of, splitting_at

WORD_EDGES: dict[Marker, str] = {"end": r"(?<=\S)(?!\S)", "start": r"(?<!\S)(?=\S)"}
FINAL_SIGMA = r"[^\P{Cased}\p{Case_Ignorable}]\p{Case_Ignorable}*\KΣ(?!\p{Case_Ignorable}*+\p{Cased})"
"""Where Unicode, and so Python, lower-cases Σ to ς."""
_MOST_PARTS = 32
_LONGEST_MARKER = 16


class _Pattern(msgspec.Struct):
    string: str | None = msgspec.field(default=None, name="String")
    expression: str | None = msgspec.field(default=None, name="Regex")


class PipelineStep(msgspec.Struct):
    """One normalizer or pre-tokenizer in the file, with the fields of every kind that is supported."""

    type: str
    normalizers: list[Any] = []
    pretokenizers: list[Any] = []
    pattern: Any = None
    content: str = ""
    behavior: str = ""
    invert: bool = False
    add_prefix_space: bool = False
    use_regex: bool = True
    individual_digits: bool = False


@dataclass
class Pipeline:
    """A file's normalizers and pre-tokenizers as functions, with what they reveal about its unit and marker."""

    normalizers: list[Normalizer] = field(default_factory=list)
    cutters: list[Cutter] = field(default_factory=list)
    drops_spaces: bool = False
    is_bytes: bool = False
    marker: Marker = "none"
    marker_character: str = ""
    marker_text: str = ""
    """The marker's original spelling. Our export records it as a Replace of that text with itself."""


def read_pipeline(normalizer: Any, pre_tokenizer: Any) -> Pipeline:
    pipeline = Pipeline()
    for part in _flattened(normalizer):
        _add_normalizer(pipeline, part)
    for part in _flattened(pre_tokenizer):
        if pipeline.is_bytes:
            raise refuse(f"the pre-tokenizer {quoted(part.type)} after ByteLevel")
        _add_pre_tokenizer(pipeline, part)
    return pipeline


def _flattened(given: Any) -> Iterator[PipelineStep]:
    waiting = [] if given is None else [given]
    for _ in range(_MOST_PARTS):
        if not waiting:
            return
        part = msgspec.convert(waiting.pop(0), PipelineStep)
        if part.type == "Sequence":
            waiting[:0] = part.normalizers + part.pretokenizers
        else:
            yield part
    raise refuse(f"a Sequence of more than {_MOST_PARTS} parts")


def _add_normalizer(pipeline: Pipeline, part: PipelineStep) -> None:
    if part.type == "NFC":
        pipeline.normalizers.append(partial(unicodedata.normalize, "NFC"))
    elif part.type == "Lowercase":
        # tokenizers goes character by character, so it never writes a final sigma.
        pipeline.normalizers.extend((methodcaller("replace", "Σ", "σ"), str.lower))
    elif part.type == "Replace":
        _add_replace(pipeline, msgspec.convert(part.pattern, _Pattern), part.content)
    else:
        raise refuse(f"the normalizer {quoted(part.type)}")


def _add_replace(pipeline: Pipeline, pattern: _Pattern, content: str) -> None:
    old = pattern.string
    edge = next((marker for marker, known in WORD_EDGES.items() if known == pattern.expression), None)
    if old and old == content:
        pipeline.marker_text = old if len(old) <= _LONGEST_MARKER else ""
    elif old and len(content) <= len(old):
        pipeline.normalizers.append(methodcaller("replace", old, content))
    elif pattern.expression and len(content) == 1 and (edge or pattern.expression == FINAL_SIGMA):
        # A group keeps what comes before \K, which the browser's stand-in for `regex` lacks.
        kept, _, replaced = pattern.expression.rpartition(r"\K")
        replacement = (r"\g<1>" if kept else "") + content.replace("\\", r"\\")
        pipeline.normalizers.append(partial(regex.compile(f"({kept}){replaced}").sub, replacement))
        if edge and pipeline.marker != "none":
            raise refuse("two markers")
        if edge:
            pipeline.marker, pipeline.marker_character = edge, content
    else:
        raise refuse(f"the normalizer Replace with the pattern {quoted(old or pattern.expression or '')}")


def _add_pre_tokenizer(pipeline: Pipeline, part: PipelineStep) -> None:
    if part.type in ("WhitespaceSplit", "Whitespace"):
        pipeline.drops_spaces = True
        pipeline.cutters.append(matches_of(r"\w+|[^\w\s]+" if part.type == "Whitespace" else PATTERNS["whitespace"]))
    elif part.type == "Digits":
        pipeline.cutters.append(splitting_at(regex.compile(r"\p{N}" if part.individual_digits else r"\p{N}+")))
    elif part.type == "ByteLevel":
        pipeline.is_bytes = True
        if part.add_prefix_space:
            pipeline.cutters.append(_with_prefix_space)
        if part.use_regex:
            pipeline.cutters.append(matches_of(PATTERNS["gpt2"]))
    elif part.type == "Split" and part.behavior == "Isolated":
        pipeline.cutters.append(_split(msgspec.convert(part.pattern, _Pattern)))
    elif part.type == "Split":
        raise refuse(f"the pre-tokenizer Split with the behavior {quoted(part.behavior)}")
    else:
        raise refuse(f"the pre-tokenizer {quoted(part.type)}")


def _with_prefix_space(text: str, deadline: float) -> list[str]:
    return [text if text.startswith(" ") else " " + text]


def _split(pattern: _Pattern) -> Cutter:
    expression = regex.escape(pattern.string or "") if pattern.expression is None else pattern.expression
    if expression in (PATTERNS["gpt2"], PATTERNS["gpt4"], WORD_OR_BLANK):
        return matches_of(expression)
    return splitting_at(compile_pattern(expression))
