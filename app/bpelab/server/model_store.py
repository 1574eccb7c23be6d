"""The models that a server offers."""

from functools import partial

from bpelab._errors import InputError, quoted
from bpelab._limits import Limits
from bpelab.bpe.tokenizer import Tokenizer
from bpelab.engine.ports import Host, Report, Task
from bpelab.formats.tokenizers.hub import MODELS, load_model

_LOADING_SECONDS = 1


class HubModels:
    """A model store that downloads the listed models from Hugging Face, and no others."""

    async def load(self, name: str, host: Host) -> Tokenizer:
        if name not in MODELS:
            raise InputError(f"The page cannot load {quoted(name)}. Open its tokenizer.json, or use bpelab encode.")
        return await host.run(Task(partial(_load, name), _LOADING_SECONDS, ("model", name), is_model=True))


def _load(name: str, limits: Limits, report: Report) -> Tokenizer:
    report("loading", 0, 0)
    try:
        return load_model(name, limits, partial(report, "downloading")).with_tables()
    except OSError as error:
        raise InputError(f"The model's downloaded file cannot be read: {error.strerror}.") from None
