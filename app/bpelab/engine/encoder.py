"""The engine's side of the Encode view."""

import hashlib
from functools import partial

from bpelab._errors import InputError, coded
from bpelab._limits import Limits
from bpelab.bpe.encoded import EncodedText
from bpelab.bpe.tokenizer import Tokenizer
from bpelab.engine.ports import Host, Report, Task
from bpelab.formats.loading import LoadedRun
from bpelab.formats.saved import looks_saved
from bpelab.formats.tokenizers.reading import read_tokenizer
from bpelab.frames.encode import encoding_frame
from bpelab.protocol.answers import EncodingFrame
from bpelab.protocol.commands import AskEncoding, AskTokenizer

_FILE = "file:"


class Encoder:
    """Encodes one page's text. It keeps the page's tokenizer file, and the last text with its history."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._file: tuple[str, Tokenizer] | None = None
        self._text: EncodedText | None = None

    async def open_file(self, query: AskTokenizer, data: bytes) -> str:
        """Returns the name by which later queries mean this file."""
        self._host.limits.check_file(len(data), "The tokenizer file")
        if looks_saved(data):
            raise InputError("This is a saved run. Use Open, and it becomes the tokenizer trained here.")
        name = _FILE + hashlib.sha256(data).hexdigest()[:20]
        self._file = name, await self._host.run(Task(partial(_read, data, query.name), 0, (name, query.name)))
        return name

    async def encode(self, query: AskEncoding, data: bytes, loaded: LoadedRun) -> EncodingFrame:
        text, limit = data.decode(errors="replace"), self._host.limits.text
        if len(text) > limit:
            raise InputError(f"The text is longer than the limit of {limit:,} characters. bpelab encode takes more.")
        tokenizer = await self._tokenizer(query.model) if query.model else loaded.tokenizer
        if not self._text or self._text.tokenizer is not tokenizer or self._text.text != text:
            self._text = EncodedText(tokenizer, text)
        return encoding_frame(self._text, None if query.model else loaded.run, query)

    async def _tokenizer(self, name: str) -> Tokenizer:
        if not name.startswith(_FILE):
            return await self._host.run(self._host.models.loader(name))
        if not self._file or self._file[0] != name:
            raise coded("missing-file", "That tokenizer file is not open.")
        return self._file[1]


def _read(data: bytes, name: str, limits: Limits, report: Report) -> Tokenizer:
    report("loading", 0, 1)
    return read_tokenizer(data, name)
