"""tiktoken's ranks: each token's bytes in base64, and its id."""

import base64

from bpelab.bpe.history import Run
from bpelab.bpe.words import pattern_for
from bpelab.formats.tokenizers.refusals import cannot_express


def write_tiktoken(run: Run) -> str:
    vocabulary = run.vocabulary
    if run.options.unit != "byte":
        raise cannot_express("tiktoken", "works on bytes, as the minbpe convention does, not characters", run.options)
    if run.options.lowercase:
        raise cannot_express("tiktoken", "does not lower-case", run.options)
    tokens = range(len(vocabulary.sizes))
    return "".join(f"{base64.b64encode(vocabulary.raw(token)).decode()} {token}\n" for token in tokens)


def tiktoken_notice(run: Run) -> str:
    specials = {special: id_ for id_, special in enumerate(run.options.special, len(run.vocabulary.sizes))}
    return (
        "The file holds only the ranks. Give tiktoken.Encoding these too:\n"
        f'pat_str=r"""{pattern_for(run.options)}"""\nspecial_tokens={specials!r}'
    )
