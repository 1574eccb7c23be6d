"""The engine's side of the Encode view."""

from contextlib import suppress
from functools import partial

from bpelab._errors import InputError, coded
from bpelab._limits import Limits
from bpelab.bpe.encoded import EncodedText
from bpelab.bpe.history import Run
from bpelab.bpe.tokenizer import Tokenizer, tokenizer_of
from bpelab.engine.ports import Host, Report, Task
from bpelab.formats.loading import LoadedRun
from bpelab.formats.saved import looks_saved
from bpelab.formats.tokenizers.reading import read_tokenizer
from bpelab.frames.encode import Drawn, encoding_frame
from bpelab.protocol.answers import EncodingFrame
from bpelab.protocol.commands import AskEncoding, AskTokenizer
from bpelab.text.pretokenize import SlowPatternError

_FILE = "file:"
# Estimates for the runner.
_FILE_BYTES_A_SECOND, _RULES_A_SECOND, _CHARACTERS_A_SECOND = 4_000_000, 300_000, 250_000
_LONGEST_IN_PLACE = 3000
_IN_PLACE_SPLIT_SECONDS = 0.01


class Encoder:
    """Encodes one page's text. It keeps the page's tokenizer file, and the last text with its history."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._file: tuple[str, Tokenizer] | None = None
        self._own: tuple[str, Tokenizer] | None = None
        self._text: EncodedText | None = None
        self._drawn: Drawn | None = None

    async def open_file(self, query: AskTokenizer, data: bytes, digest: str) -> str:
        """Returns the name by which later queries mean this file."""
        self._host.limits.check_file(len(data), "The tokenizer file")
        if looks_saved(data):
            raise InputError("This is a saved run. Use Open, and it becomes the tokenizer trained here.")
        name = _FILE + digest[:20]
        task = Task(partial(_read, data, query.name), len(data) / _FILE_BYTES_A_SECOND, (name, query.name))
        self._file = name, await self._host.run(task)
        return name

    async def encode(self, query: AskEncoding, data: bytes, loaded: LoadedRun) -> EncodingFrame:
        text, limit = data.decode(errors="replace"), self._host.limits.text
        if len(text) > limit:
            message = f"The text is longer than the limit of {limit:,} characters. bpelab encode takes more."
            raise coded("too-long", message)
        tokenizer = await (self._named(query.model) if query.model else self._trained(loaded))
        if not self._text or self._text.tokenizer is not tokenizer:
            self._text, self._drawn = await self._encoded(tokenizer, text), Drawn(tokenizer)
        elif self._text.text != text:
            self._text = await self._encoded(tokenizer, text)
        return encoding_frame(self._text, None if query.model else loaded.run, query, self._drawn)

    async def _encoded(self, tokenizer: Tokenizer, text: str) -> EncodedText:
        if len(text) <= _LONGEST_IN_PLACE:
            # A pattern from a file may be slow on any text. It then gets its full time from the runner.
            with suppress(SlowPatternError):
                return EncodedText(tokenizer, text, _IN_PLACE_SPLIT_SECONDS, self._text)
        seconds = 0.05 + len(text) / _CHARACTERS_A_SECOND
        encoded = await self._host.run(Task(partial(_encode, tokenizer, text), seconds))
        encoded.tokenizer = tokenizer
        return encoded

    async def _trained(self, loaded: LoadedRun) -> Tokenizer:
        if not self._own or self._own[0] != loaded.identity:
            seconds, key = loaded.run.merges / _RULES_A_SECOND, ("tokenizer", loaded.identity)
            self._own = loaded.identity, await self._host.run(Task(partial(_of_run, loaded.run), seconds, key))
        return self._own[1]

    async def _named(self, name: str) -> Tokenizer:
        if not name.startswith(_FILE):
            return await self._host.models.load(name, self._host)
        if not self._file or self._file[0] != name:
            raise coded("missing-file", "That tokenizer file is not open.")
        return self._file[1]


def _read(data: bytes, name: str, limits: Limits, report: Report) -> Tokenizer:
    report("loading", 0, 1)
    return read_tokenizer(data, name).with_tables()


def _of_run(run: Run, limits: Limits, report: Report) -> Tokenizer:
    return tokenizer_of(run).with_tables()


def _encode(tokenizer: Tokenizer, text: str, limits: Limits, report: Report) -> EncodedText:
    report("encoding", 0, 1)
    encoded = EncodedText(tokenizer, text)
    _ = encoded.total(0), encoded.unknown
    del encoded.tokenizer  # The caller has its own, so none is sent back.
    return encoded
