"""A session's side of the Encode view: which tokenizer is meant, and the text that it last encoded."""

import hashlib
import threading

from bpelab._errors import InputError
from bpelab.bpe.encoded import EncodedText
from bpelab.bpe.tokenizer import Tokenizer
from bpelab.engine.preparing import Prepared
from bpelab.formats.saved import looks_saved
from bpelab.formats.tokenizers.reading import read_tokenizer
from bpelab.frames.encode import encoding_frame
from bpelab.protocol.commands import AskEncoding, AskTokenizer
from bpelab.protocol.replies import Progress
from bpelab.server.services import Services

_FILE = "file:"
# A file swells to many times its size while it is parsed, so only one is parsed at a time.
_PARSING = threading.Lock()


class Encoder:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._file: tuple[str, Tokenizer] | None = None
        self._text: EncodedText | None = None

    def open_file(self, query: AskTokenizer, data: bytes) -> str:
        """Returns the name by which later queries mean this file."""
        self._services.limits.check_file(len(data), "The tokenizer file")
        if looks_saved(data):
            raise InputError("This is a saved run. Use Open, and it becomes the tokenizer trained here.")
        name = _FILE + hashlib.sha256(data).hexdigest()[:20]
        with _PARSING:
            self._file = name, self._services.runs.share(name, read_tokenizer(data, query.name))
        return name

    def encode(self, query: AskEncoding, data: bytes, prepared: Prepared) -> object:
        text, limit = data.decode(errors="replace"), self._services.bounds.text
        if len(text) > limit:
            raise InputError(f"The text is longer than the limit of {limit:,} characters. bpelab encode takes more.")
        if query.model.startswith(_FILE):
            if not self._file or self._file[0] != query.model:
                return {"type": "missing"}
            tokenizer: Tokenizer | Progress = self._file[1]
        else:
            tokenizer = self._services.models.get(query.model) if query.model else prepared.tokenizer
        if isinstance(tokenizer, Progress):
            return tokenizer
        if not self._text or self._text.tokenizer is not tokenizer or self._text.text != text:
            self._text = EncodedText(tokenizer, text)
        return encoding_frame(self._text, None if query.model else prepared.run, query)
