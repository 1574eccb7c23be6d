"""From a file's bytes to its text."""

import codecs
import re

from bpelab._errors import InputError

_SAMPLE_BYTES = 1 << 14
_SAVE_AS_TEXT = "Copy its text and paste it, or save it as plain text (.txt)."
_BINARY_KINDS = (
    (rb"\s{0,8}%PDF-\d", "a PDF file", _SAVE_AS_TEXT),
    (rb"PK\x03\x04.*(?:xl/work|opendocument\.spreadsheet)", "a spreadsheet (Excel or similar)", "Save it as CSV."),
    (rb"PK\x03\x04.*(?:word/|opendocument\.text)", "a document (Word or similar)", _SAVE_AS_TEXT),
    (
        rb"PK\x03\x04.*\[Content_Types\]|\xd0\xcf\x11\xe0",
        "a Word, Excel or PowerPoint file",
        "Save it as plain text (.txt) or CSV.",
    ),
    (rb"\{\\rtf\d", "a rich text (RTF) file", _SAVE_AS_TEXT),
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a.{0,9}[\0-\x08]|RIFF....WEBP|II\*\0|MM\0\*|\0...ftyp(?:hei|avif)",
        "an image",
        "Type or paste the words that it shows.",
    ),
    (
        rb"PK[\x03\x05][\x04\x06]|\x1f\x8b|BZh\d1AY&SY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|"
        rb"\x28\xb5\x2f\xfd|.{257}ustar[\0 ]+\0?0*\0",
        "an archive",
        "Unpack it and use the text file inside.",
    ),
)
# UTF-32 comes first, because its little-endian mark starts with that of UTF-16.
_WIDE_MARKS = (
    (codecs.BOM_UTF32_LE, "UTF-32"),
    (codecs.BOM_UTF32_BE, "UTF-32"),
    (codecs.BOM_UTF16_LE, "UTF-16"),
    (codecs.BOM_UTF16_BE, "UTF-16"),
)
_CONTROL_BYTE = re.compile(rb"[\0-\x08\x0e-\x19]")
_HIGH_BYTE = re.compile(rb"[\x80-\xff]")
# What other encodings look like when they are read as Windows-1252.
_NOT_WESTERN = re.compile(r"[À-ÿ]{3}|[^\0-\x7f]{4}|[a-zß-ÿ][À-ÞŠŽŒŸ]|[A-Za-z][¡-¬¯-³µ¶¸-¿‚ƒ„†‡ˆ‰˜][a-z]")
_LIKELY_ENCODINGS = [
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874"),
    *("iso8859_2", "koi8_r", "mac_roman", "cp850", "cp932", "euc_jp", "gb18030", "big5", "cp949"),
]


def decode_text(data: bytes) -> tuple[str, tuple[str, ...]]:
    """The text, with no byte-order mark and with LF line ends, and notices about its encoding."""
    text, notices = _decode(data)
    return tidy_text(text), notices


def decode_exactly(data: bytes) -> tuple[str, tuple[str, ...]]:
    """Like `decode_text`, but keeps line ends and control characters, which are tokens in a text to encode."""
    notices: tuple[str, ...] = ()
    try:
        text = data.decode()
    except UnicodeDecodeError:
        text, notices = _decode(data)
    return text.removeprefix("\ufeff"), notices


def tidy_text(text: str) -> str:
    text = text.lstrip("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _decode(data: bytes) -> tuple[str, tuple[str, ...]]:
    head = data[:_SAMPLE_BYTES]
    for signature, kind, advice in _BINARY_KINDS:
        if re.match(signature, head, re.DOTALL):
            raise InputError(f"This is {kind}, not plain text. {advice}")
    for mark, encoding in _WIDE_MARKS:
        if head.startswith(mark):
            return _decode_as(data, encoding)
    if unmarked := _unmarked_utf16(head):
        return _decode_guessed(data, unmarked)
    if len(_CONTROL_BYTE.findall(head)) > 2 + len(head) // 50:
        raise InputError("This is a binary file, not plain text. Save it as plain text (.txt) or CSV.")
    try:
        return data.decode(), ()
    except UnicodeDecodeError as error:
        start = max(data.rfind(b"\n", max(error.start - 200, 0), error.start) + 1, error.start - 200)
    if head.startswith(codecs.BOM_UTF8) or _mostly_utf8(data):
        return _decode_as(data, "UTF-8")
    return _decode_guessed(data, _guess_encoding(data[start : start + _SAMPLE_BYTES]))


def _decode_as(data: bytes, encoding: str) -> tuple[str, tuple[str, ...]]:
    try:
        return data.decode(encoding), ()
    except UnicodeDecodeError:
        text = data.decode(encoding, "replace")
    line = tidy_text(text[: text.find("\ufffd")]).count("\n") + 1
    return text, (f"Some bytes are not valid {encoding} and became “\ufffd”, first on line {line}.",)


def _decode_guessed(data: bytes, encoding: str) -> tuple[str, tuple[str, ...]]:
    text, notices = _decode_as(data, encoding)
    return text, (
        f"The file is not UTF-8, so it was read as {encoding}. If it looks wrong, save it as UTF-8.",
        *notices,
    )


def _unmarked_utf16(head: bytes) -> str | None:
    """Detects UTF-16 with no byte-order mark, by the zeros that ASCII leaves in every other byte."""
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) < 2 or min(even, odd) * 20 > max(even, odd) or max(even, odd) * 20 < len(head):
        return None
    encoding = "UTF-16-LE" if odd > even else "UTF-16-BE"
    words = "".join(head[: len(head) // 2 * 2].decode(encoding, "replace").split())
    return encoding if words.isprintable() else None


def _mostly_utf8(data: bytes) -> bool:
    """Whether this is UTF-8 with some damage. Other encodings seldom form a valid multi-byte sequence by chance."""
    valid = data.decode("utf-8", "ignore")
    stray = len(data.decode("utf-8", "replace")) - len(valid)
    return len(valid) - len(valid.encode("ascii", "ignore")) >= stray


def _fits_windows_1252(sample: bytes) -> bool:
    text = sample.decode("cp1252", "replace")
    return "\ufffd" not in text and len(_NOT_WESTERN.findall(text)) * 25 <= len(_HIGH_BYTE.findall(sample))


def _guess_encoding(sample: bytes) -> str:
    if _fits_windows_1252(sample):
        return "Windows-1252"
    from charset_normalizer import from_bytes

    if len(sample) == _SAMPLE_BYTES:  # End on a whole character.
        sample = sample[: max(sample.rfind(b"\n"), sample.rfind(b" ")) + 1] or sample
    best = from_bytes(sample, cp_isolation=_LIKELY_ENCODINGS, preemptive_behaviour=False).best()
    return (best.encoding if best else "cp1252").replace("cp125", "Windows-125").replace("_", "-")
