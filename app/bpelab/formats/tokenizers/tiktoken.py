"""tiktoken's ranks: each token's bytes in base64, and its id."""

import base64

from bpelab._errors import InputError
from bpelab.bpe.run import Run
from bpelab.bpe.splitter import pattern_for


def write_tiktoken(run: Run) -> str:
    vocabulary = run.vocabulary
    if run.options.unit != "byte":
        raise InputError(
            "tiktoken cannot express this run: it works on bytes, with no marker, and this run is on characters. "
            "Use tokenizer-json instead, or a byte-level convention such as minbpe."
        )
    if run.options.lowercase:
        raise InputError("tiktoken cannot express this run: it does not lower-case. Use tokenizer-json instead.")
    tokens = range(len(vocabulary.sizes))
    return "".join(f"{base64.b64encode(vocabulary.raw(token)).decode()} {token}\n" for token in tokens)


def tiktoken_notice(run: Run) -> str:
    specials = {special: id_ for id_, special in enumerate(run.options.special, len(run.vocabulary.sizes))}
    return (
        "The file holds only the ranks. Give tiktoken.Encoding these too:\n"
        f'pat_str=r"""{pattern_for(run.options)}"""\nspecial_tokens={specials!r}'
    )
