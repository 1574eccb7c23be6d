"""A run as text for the terminal, and as the JSON of `train --json`."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial

from bpelab.bpe.history import Run
from bpelab.bpe.setup import ReadAs
from bpelab.bpe.tokenizer import Tokenizer
from bpelab.explain.encoding import encoded_glyph
from bpelab.explain.glyphs import cells, plain, plain_token, text_glyph
from bpelab.explain.narration import narrate
from bpelab.explain.options import describe
from bpelab.explain.positions import Place
from bpelab.explain.sentences import plain_sentence, ratio
from bpelab.explain.solution import Narration, PairListing, WordListing, solution_parts, word_listing
from bpelab.text.pretokenize import AddedToken


def run_json(run: Run, read_as: ReadAs) -> dict[str, object]:
    spell = cache(run.vocabulary.spell)
    words = zip(run.words(), run.layout.counts.tolist(), run.all_word_tokens(run.merges), strict=True)
    return {
        "read_as": read_as,
        "merges": [
            {"left": spell(left), "right": spell(right), "count": count, "left_id": left, "right_id": right}
            for (left, right), count in zip(run.vocabulary.rules, run.merge_counts, strict=True)
        ],
        "words": [{"word": word, "count": count, "tokens": list(map(spell, ids))} for word, count, ids in words],
        "vocab_size": run.vocabulary.size_at(run.merges),
        "initial_tokens": run.totals[0],
        "total_tokens": run.totals[-1],
        "compression": run.compression(run.merges),
        "stopped": run.stopped,
    }


def summary_lines(run: Run) -> Iterator[str]:
    yield f"Convention: {describe(run.options)}"
    if run.merges:
        yield ""
        yield from columns(("Step", "Pair", "New token", "Count", "Vocab", "Tokens"), merge_rows(run), "><<>>>")
    yield ""
    yield from _word_lines(run, word_listing(run, run.merges))
    yield from _closing_lines(run)


def worked_lines(run: Run) -> Iterator[str]:
    """The worked solution, laid out for a terminal."""
    yield f"Convention: {describe(run.options)}"
    for part in solution_parts(run, run.merges):
        yield ""
        match part:
            case Narration(sentences, heading):
                yield from (heading, "=" * len(heading)) if heading else ()
                yield from (plain_sentence(sentence, run.vocabulary) for sentence in sentences)
            case PairListing(pairs, more):
                rows = [(_tokens(run, row.pair, " + "), f"{row.frequency:,}", role) for row, role in pairs]
                yield from columns(("Pair", "Count", ""), rows, "<><")
                yield from [f"… and {more:,} more"] if more else ()
            case WordListing():
                yield from _word_lines(run, part)
    yield from _closing_lines(run)


def merge_rows(run: Run) -> Iterator[tuple[str, ...]]:
    vocabulary, chosen = run.vocabulary, {choice.step for choice in run.choices}
    show = cache(partial(plain_token, vocabulary))
    for merge, ((left, right), count) in enumerate(zip(vocabulary.rules, run.merge_counts, strict=True), 1):
        yield (
            f"{merge}*" if merge in chosen else str(merge),
            f"{show(left)} + {show(right)}",
            show(run.token(merge)),
            f"{count:,}",
            f"{vocabulary.size_at(merge):,}",
            f"{run.totals[merge]:,}",
        )


def encoding_lines(tokenizer: Tokenizer, tokens: list[int | AddedToken], characters: int) -> Iterator[str]:
    def row(token: int | AddedToken) -> tuple[str, str]:
        id_ = tokenizer.id_of(token)
        marker = tokenizer.vocabulary.options.marker_text
        shown = plain(
            text_glyph(token.text.encode()) if isinstance(token, AddedToken) else encoded_glyph(tokenizer, token),
            marker,
        )
        return "-" if id_ is None else str(id_), shown

    if tokens:
        distinct = list(set(tokens))
        header, *lines = columns(("Id", "Token"), map(row, distinct), "><")
        yield header
        yield from map(dict(zip(distinct, lines, strict=True)).__getitem__, tokens)
        yield ""
    each = f", {characters / len(tokens):.2f} characters for each" if tokens else ""
    yield f"{len(tokens):,} token{'s' * (len(tokens) != 1)}{each}."


def _word_lines(run: Run, words: WordListing) -> Iterator[str]:
    rows = [(plain(word.glyph), f"{count:,}", _tokens(run, ids) + cut) for word, count, ids, cut in words.rows]
    yield from columns(("Word", "Count", "Tokens"), rows, "<><")
    if words.more:
        yield f"… and {words.more:,} more words"


def _tokens(run: Run, ids: Iterable[int], separator: str = " ") -> str:
    return separator.join(plain_token(run.vocabulary, token) for token in ids)


def _closing_lines(run: Run) -> Iterator[str]:
    yield from ("", plain_sentence(narrate(run, Place(run.merges, "done")), run.vocabulary))
    size, compression = run.vocabulary.size_at(run.merges), ratio(run.compression(run.merges))
    chosen = " Steps marked * are choices." if run.choices else ""
    yield f"Vocabulary size {size:,}, total tokens {run.totals[-1]:,}, compression {compression}.{chosen}"


def columns(header: Sequence[str], rows: Iterable[Sequence[str]], alignments: str) -> Iterator[str]:
    """The lines of a table, aligned by terminal cells, of which Chinese takes two and a combining mark none."""
    padded = map(_padded, zip(header, *rows, strict=True), alignments)
    return map(str.rstrip, map("  ".join, zip(*padded, strict=True)))


def _padded(column: Sequence[str], side: str) -> list[str]:
    pad = str.ljust if side == "<" else str.rjust
    # ASCII is measured quickly, and the sign for a space is as wide as one.
    widths = [len(text) if text.isascii() else cells(text.replace("␣", " ")) for text in column]
    room = max(widths)
    return [pad(text, room + len(text) - width) for text, width in zip(column, widths, strict=True)]
