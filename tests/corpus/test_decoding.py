import gzip
import io
import tarfile
import zipfile

import pytest

from bpelab._errors import InputError
from bpelab.corpus.decoding import decode_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_utf8_needs_no_notice(encoding: str) -> None:
    assert decode_text("café\r\n你好\rend".encode(encoding)) == ("café\n你好\nend", ())


@pytest.mark.parametrize(
    ("text", "encoding", "name"),
    [
        ("café;5\nnaïve;2\n", "cp1252", "Windows-1252"),
        ("“Größe” – it’s a ação", "cp1252", "Windows-1252"),
        ("plain\n" * 9000 + "déjà", "cp1252", "Windows-1252"),
        ("Мы долго шли по лесу и наконец увидели реку, за которой стоял старый дом.", "cp1251", "Windows-1251"),
        ("今日は天気がいいので、公園へ散歩に行きました。とても楽しかったです。", "cp932", "CP932"),
        ("low 5\nlower 2\n", "utf-16-le", "utf-16"),
        ("café 你好", "utf-16", "UTF-16"),
        ("café 你好", "utf-32", "UTF-32"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_other_encodings_are_guessed_and_named(text: str, encoding: str, name: str) -> None:
    decoded, (notice,) = decode_text(text.encode(encoding))
    assert decoded == text
    assert name in notice


def test_a_named_encoding_is_not_guessed() -> None:
    text, (notice,) = decode_text("łódź 5".encode("cp1250"), "windows-1250")
    assert text == "łódź 5"
    assert "windows-1250" in notice
    assert decode_text(b"BMW 5", "utf8") == ("BMW 5", ())


@pytest.mark.parametrize(("name", "message"), [("utf-8", "Line 2"), ("klingon", "klingon"), ("hex", "not a text")])
def test_a_wrong_encoding_is_refused(name: str, message: str) -> None:
    with pytest.raises(InputError, match=message):
        decode_text(b"low\nx\xff", name)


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
        (gzip.compress(str(list(range(99))).encode(), mtime=0), "archive"),
        (tarfile.TarInfo("corpus.txt").tobuf(), "archive"),
        (b"\x89PNG\r\n\x1a\n", "image"),
        (bytes(range(256)), "binary"),
    ],
    ids=range(8),
)
def test_binary_files_are_refused(data: bytes, message: str) -> None:
    with pytest.raises(InputError, match=message):
        decode_text(data)


@pytest.mark.parametrize("text", ["BMW 5\nAudi 3", "OTTO 2\nÄnne 4", "ID3 7\nMP3 1", "MZ 1\nETZ 2"])
def test_a_text_that_begins_like_a_binary_format_is_text(text):
    assert decode_text(text.encode()) == (text, ())
