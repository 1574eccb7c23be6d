"""What holds for a whole run, sent once before its frames."""

import msgspec

from bpelab.bpe.options import Options, convention_name
from bpelab.bpe.setup import Corpus, ReadAs
from bpelab.corpus.presets import presets
from bpelab.corpus.writing import corpus_text
from bpelab.engine.editing import Draft
from bpelab.engine.preparing import Prepared
from bpelab.explain.glyphs import text_glyph
from bpelab.explain.options import describe, label
from bpelab.explain.positions import Place
from bpelab.formats.document import Document
from bpelab.formats.links import write_link
from bpelab.frames.token_style import TokenStyle, TokenStyles, styled
from bpelab.frames.train import Framer

_LARGEST_EDITABLE = 20_000
_SAMPLE_LENGTH = 80
_MOST_BASE_SYMBOLS = 256


class Summary(msgspec.Struct, tag="summary"):
    link: str
    """Without the position, which each frame gives."""
    preset: str | None
    teaches: str
    source: str
    name: str
    read_as: ReadAs
    notices: tuple[str, ...]
    reread: bool
    """Whether the corpus came from text that could be read another way."""
    text: str | None
    """The corpus for the text box, unless it is too long for that."""
    options: Options
    convention: str | None
    description: str
    label: str
    sample: str
    """A text to try the tokenizer on."""
    has_parts: bool
    """Whether a token can hold a part of a character."""
    max_merges: int
    merges: int
    choices: list[int]
    words: int
    count_digits: int
    fitted: list[tuple[int, int]] | None
    initial_tokens: str
    first_vocab: int
    base: int
    symbols: list[int]
    """The base symbols that occur, up to a few hundred."""
    specials: list[TokenStyle]
    styles: TokenStyles


def stored(draft: Draft, prepared: Prepared, place: Place) -> Document:
    return Document(prepared.setup, place, draft.preset, draft.name)


def summarize(draft: Draft, prepared: Prepared, framer: Framer) -> Summary:
    run, corpus = prepared.run, prepared.source.corpus
    vocabulary, preset = run.vocabulary, presets().get(draft.preset or "")
    corpus_end = int(run.layout.source_starts[-1])
    # Byte 255 is the source's own separator, and occurs in no text.
    occurring = range(min(vocabulary.base, _MOST_BASE_SYMBOLS - (run.options.unit == "byte")))
    symbols = [token for token in occurring if vocabulary.starts[token] < corpus_end]
    editable = len(corpus.counts) <= _LARGEST_EDITABLE and corpus.size() <= _LARGEST_EDITABLE
    return Summary(
        link=write_link(stored(draft, prepared, Place()), prepared.source.data),
        preset=draft.preset,
        teaches=preset.teaches if preset and preset.options == run.options and not run.choices else "",
        source=preset.source if preset else "",
        name=draft.name,
        read_as=corpus.read_as,
        notices=draft.notices,
        reread=draft.was_read,
        text=corpus_text(corpus) if editable else None,
        options=run.options,
        convention=convention_name(run.options),
        description=describe(run.options),
        label=label(run.options),
        sample=preset.sample if preset and preset.sample else _sample(corpus),
        has_parts=run.options.unit == "byte" and any(token > 127 for token in symbols),
        max_merges=run.max_merges,
        merges=run.merges,
        choices=[choice.step for choice in run.choices],
        words=run.word_total,
        count_digits=len(f"{int(run.layout.counts.max()):,}"),
        fitted=framer.fitted,
        initial_tokens=str(run.totals[0]),
        first_vocab=vocabulary.size_at(0),
        base=vocabulary.base,
        symbols=symbols,
        specials=[styled("special", text_glyph(special.encode())) for special in run.options.special],
        styles=framer.styles(symbols),
    )


def _sample(corpus: Corpus) -> str:
    text = corpus.text[:_SAMPLE_LENGTH] or " ".join(word.strip() for word, _ in corpus.counts[:6])[:_SAMPLE_LENGTH]
    return text if len(text) < _SAMPLE_LENGTH else text.rpartition(" ")[0] or text
