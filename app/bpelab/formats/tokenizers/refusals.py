"""The errors for a tokenizer that cannot be imported, and for a run that a format cannot express."""

from bpelab._errors import InputError
from bpelab.bpe.options import Options


def refuse(what: str) -> InputError:
    return InputError(f"This tokenizer uses {what}, which BPE Lab does not implement.")


def json_can_mark(options: Options) -> bool:
    """Whether a tokenizer.json can add this marker. It adds a separate one before splitting, by white space alone."""
    return options.marker in ("none", "fused") or options.split == "whitespace"


def cannot_express(format: str, reason: str, options: Options) -> InputError:
    fits_json = json_can_mark(options) and format != "tokenizer-json"
    instead = "Use tokenizer-json instead" if fits_json else "Keep it as a saved file or as markdown"
    return InputError(f"{format} cannot express this run: it {reason}. {instead}.")
