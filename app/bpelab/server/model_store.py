"""The listed models, shared by all sessions. A download goes on in a thread while pages ask how far it is."""

import threading

from bpelab._errors import InputError, quoted
from bpelab._limits import Limits
from bpelab.bpe.tokenizer import Tokenizer
from bpelab.formats.tokenizers.hub import MODELS, load_model
from bpelab.protocol.replies import Progress


class Models:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._lock = threading.Lock()
        self._states: dict[str, Tokenizer | Progress | InputError] = {}

    def get(self, name: str) -> Tokenizer | Progress:
        """A failure is raised once, so that asking again tries again."""
        if name not in MODELS:
            raise InputError(f"The page cannot load {quoted(name)}. Open its tokenizer.json, or use bpelab encode.")
        with self._lock:
            if name not in self._states:
                self._states[name] = Progress("loading", 0, 0)
                threading.Thread(target=self._load, args=(name,), name="model", daemon=True).start()
            state = self._states[name]
            if isinstance(state, InputError):
                del self._states[name]
                raise state
            return state

    def _load(self, name: str) -> None:
        def report(done: int, total: int) -> None:
            self._states[name] = Progress("downloading", done, total)

        try:
            self._states[name] = load_model(name, self._limits, report)
        except InputError as error:
            self._states[name] = error
        except OSError as error:
            self._states[name] = InputError(f"The model's downloaded file cannot be read: {error.strerror}.")
