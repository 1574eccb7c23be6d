"""Links: a setup and a position in the fragment of the page's address."""

import base64
import hashlib
import zlib
from urllib.parse import parse_qsl, urlencode

import msgspec

from bpelab._errors import InputError, quoted
from bpelab._limits import Limits
from bpelab.bpe.options import Options
from bpelab.bpe.setup import DEFAULT_MERGES, Choice, Corpus, Setup
from bpelab.corpus.presets import find_preset
from bpelab.explain.positions import PHASE_NAMES, Phase, Place
from bpelab.formats.document import (
    VERSION,
    Document,
    check_setup,
    check_stored_size,
    check_version,
    damaged,
    largest_stored,
)

_WHAT = "link"
# About 8,000 characters of address, which mail programs and course sites pass on whole.
_LARGEST_IN_LINK = 6000
_OPTION_KEYS = ("split", "unit", "marker", "marker-text", "ties", "min-count", "lowercase")


def pack(corpus: Corpus) -> bytes:
    data = msgspec.json.encode(corpus)
    return zlib.compress(data, 9 if len(data) < 20 * _LARGEST_IN_LINK else 1)


def storage_key(packed: bytes) -> str | None:
    """The name under which a browser keeps a corpus that is too large for a link."""
    return hashlib.sha256(packed).hexdigest()[:20] if len(packed) > _LARGEST_IN_LINK else None


def write_link(stored: Document, packed: bytes) -> str:
    """The fragment without the position, which `write_place` gives."""
    setup = stored.setup
    fields: list[tuple[str, object]] = [("v", VERSION)]
    if stored.preset:
        fields.append(("preset", stored.preset))
    elif key := storage_key(packed):
        fields.append(("stored", key))
    else:
        fields.append(("words", base64.urlsafe_b64encode(packed).decode().rstrip("=")))
    if stored.name:
        fields.append(("name", stored.name))
    if not stored.preset or setup.options != find_preset(stored.preset).options:
        for name in _OPTION_KEYS:
            value = getattr(setup.options, name.replace("-", "_"))
            fields.append((name, int(value) if isinstance(value, bool) else value))
        fields += [("special", special) for special in setup.options.special]
    fields.append(("merges", setup.max_merges))
    fields += [("choose", f"{choice.step}.{choice.left}.{choice.right}") for choice in setup.choices]
    return urlencode(fields)


def write_place(place: Place) -> str:
    return f"step={place.merge}&phase={place.phase}"


def read_link(fragment: str, limits: Limits, kept: bytes = b"") -> Document:
    """`kept` is the packed corpus from the browser's storage, for a link that names one."""
    listed = parse_qsl(fragment.encode(errors="replace").decode().removeprefix("#"), keep_blank_values=True)
    fields = dict(listed)
    check_version(_whole(_required(fields, "v"), "v"), _WHAT)

    preset = find_preset(fields["preset"]) if "preset" in fields else None
    corpus = preset.corpus if preset else _unpack(_packed(fields, kept), limits)
    if preset and not any(key in fields for key in (*_OPTION_KEYS, "special")):
        options = preset.options
    else:
        options = _options(fields, [value for key, value in listed if key == "special"])
    choices = tuple(_choice(value) for key, value in listed if key == "choose")
    setup = Setup(corpus, options, _whole(fields.get("merges", str(DEFAULT_MERGES)), "merges"), choices)
    check_setup(setup, limits, _WHAT)
    place = Place(_whole(fields.get("step", "0"), "step"), _phase(fields.get("phase", "add")))
    return Document(setup, place, fields.get("preset"), fields.get("name", "")[:200])


def _required(fields: dict[str, str], key: str) -> str:
    if key not in fields:
        raise damaged(_WHAT, f"{quoted(key)} is missing. It may have been cut short when it was copied")
    return fields[key]


def _whole(value: str, key: str) -> int:
    if not (value.isascii() and value.isdigit() and len(value) < 16):
        raise damaged(_WHAT, f"{key} is {quoted(value)}, which is no whole number")
    return int(value)


def _phase(value: str) -> Phase:
    for phase in PHASE_NAMES:
        if phase == value:
            return phase
    raise damaged(_WHAT, f"there is no phase {quoted(value)}")


def _choice(value: str) -> Choice:
    if value.count(".") != 2:
        raise damaged(_WHAT, f"the choice {quoted(value)} is not a step and two ids")
    return Choice(*(_whole(part, "a part of a choice") for part in value.split(".")))


def _options(fields: dict[str, str], special: list[str]) -> Options:
    given = {key.replace("-", "_"): _required(fields, key) for key in _OPTION_KEYS}
    try:
        return msgspec.convert({**given, "special": special}, Options, strict=False)
    except msgspec.ValidationError as error:
        raise damaged(_WHAT, str(error)) from None


def _packed(fields: dict[str, str], kept: bytes) -> bytes:
    if "stored" in fields:
        if storage_key(kept) != fields["stored"]:
            raise InputError(
                "This link's corpus was too large to travel in it, and this browser does not hold it. "
                "Ask for the saved file instead, and open that."
            )
        return kept
    words = _required(fields, "words")
    try:
        return base64.urlsafe_b64decode(words + "==")
    except ValueError:
        raise damaged(_WHAT, "its words are cut short or altered") from None


def _unpack(packed: bytes, limits: Limits) -> Corpus:
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(packed, largest_stored(limits) + 1)
        check_stored_size(len(data), limits, "The corpus in this link")
        if unpacker.eof:
            return msgspec.json.decode(data, type=Corpus)
    except (zlib.error, msgspec.DecodeError, UnicodeDecodeError):
        pass
    raise damaged(_WHAT, "its words are cut short or altered")
