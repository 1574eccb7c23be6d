import gzip
import io
import tarfile
import zipfile

import pytest

from bpelab._errors import InputError
from bpelab.corpus.decoding import decode_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_unicode_needs_no_notice(encoding: str) -> None:
    assert decode_text("café\r\n你好\rend".encode(encoding)) == ("café\n你好\nend", ())


@pytest.mark.parametrize(
    ("text", "encoding", "name"),
    [
        ("café;5\nnaïve;2\n", "cp1252", "Windows-1252"),
        ("“Größe” – it’s a ação", "cp1252", "Windows-1252"),
        ("plain\n" * 9000 + "déjà", "cp1252", "Windows-1252"),
        ("Мы долго шли по лесу и наконец увидели реку, за которой стоял старый дом.", "cp1251", "Windows-1251"),
        ("今日は天気がいいので、公園へ散歩に行きました。とても楽しかったです。", "cp932", "cp932"),
        ("low 5\nlower 2\n", "utf-16-le", "UTF-16"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_other_encodings_are_guessed_and_named(text: str, encoding: str, name: str) -> None:
    decoded, (notice,) = decode_text(text.encode(encoding))
    assert decoded == text
    assert name in notice


def test_a_stray_byte_leaves_the_rest_utf8() -> None:
    text, (notice,) = decode_text("café naïve\n".encode() + b"x\xff")
    assert text == "café naïve\nx\ufffd"
    assert "line 2" in notice


def zipped(name: str) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(name, "low 5")
    return data.getvalue()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"%PDF-1.7\n", "PDF.*plain text"),
        (zipped("word/document.xml"), "Word.*plain text"),
        (zipped("xl/workbook.xml"), "Excel.*CSV"),
        (zipped("corpus.txt"), "archive.*Unpack"),
        (gzip.compress(b"low 5"), "archive"),
        (tarfile.TarInfo("corpus.txt").tobuf(), "archive"),
        (b"\x89PNG\r\n\x1a\n", "image"),
        (bytes(range(256)), "binary"),
    ],
    ids=range(8),
)
def test_binary_files_are_refused(data: bytes, message: str) -> None:
    with pytest.raises(InputError, match=message):
        decode_text(data)
