"""A convention in full sentences, so that a problem has exactly one answer."""

from bpelab.bpe.options import CONVENTIONS, Options, convention_name
from bpelab.explain.options import MEANINGS


def statement(options: Options) -> list[str]:
    marker = options.marker_text
    unit = "its UTF-8 bytes" if options.unit == "byte" else "characters"
    marks = {
        "none": ", with no marker",
        "end": f", and add the marker {marker} at its end as a symbol of its own",
        "start": f", and add the marker {marker} at its start as a symbol of its own",
        "fused": f". Its last character and the marker {marker} are one symbol",
    }
    rule = MEANINGS["ties"][options.ties]
    sentences = [f"Split each word into {unit}{marks[options.marker]}.", f"On a tie, take {rule[0].lower()}{rule[1:]}"]
    if options.ties != "first":
        order = "Base symbols get their ids in sorted order, then each merge gets the next. " * (
            options.ties == "lowest-id"
        )
        if marker:
            side = "before" if marker < "a" else "after" if marker > "z" else "among"
            order += f"The marker {marker} sorts {side} the letters a to z"
            order += f" and has length {len(marker)}." if options.ties == "shortest" else "."
        sentences += [order.strip()] * bool(order)
    if options.min_count > 1:
        sentences.append(f"Stop if the best count is below {options.min_count:,}.")
    if options.unit == "byte":
        sentences.append("The vocabulary starts with all 256 bytes.")
    if options.special:
        tokens = "tokens " if options.special[1:] else "token "
        sentences.append(f"Count the special {tokens}{', '.join(options.special)} in the vocabulary size.")
    return sentences


def convention_title(options: Options) -> str:
    name = convention_name(options)
    return CONVENTIONS[name].title if name else "Custom"
