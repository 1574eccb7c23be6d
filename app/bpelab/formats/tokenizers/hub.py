"""Models from Hugging Face, by name. Each is downloaded once, and then works offline."""

import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from bpelab._errors import InputError, quoted
from bpelab._limits import Limits
from bpelab.bpe.tokenizer import Tokenizer
from bpelab.formats.tokenizers.reading import read_tokenizer

OPEN_INSTEAD = "If you have its tokenizer.json, open that file instead."
GPT2 = "openai-community/gpt2"
MODELS = {
    GPT2: "GPT-2",
    "FacebookAI/roberta-base": "RoBERTa",
    "HuggingFaceTB/SmolLM2-135M-Instruct": "SmolLM2",
}
"""The only models that a page may ask the server for, with their names in the menu."""

DownloadReport = Callable[[int, int], None]
_NAME = re.compile(r"(?:\w[\w.-]{0,95}/)?\w[\w.-]{0,95}", re.ASCII)
_TERMS = re.compile(r"README\.md|(?:LICEN[CS]E|NOTICE|COPYING|USE_POLICY)[\w-]*(?:\.txt|\.md)?", re.IGNORECASE)
_FILE_ENDINGS = (".json", ".txt", ".bpe", ".codes", ".bpelab", ".model", ".tiktoken")


def may_be_model(name: str) -> bool:
    """Whether a name looks like a model's. This keeps a mistyped file name from being sent to the hub."""
    return _NAME.fullmatch(name) is not None and not name.lower().endswith(_FILE_ENDINGS)


def load_model(name: str, limits: Limits, report: DownloadReport = lambda done, total: None) -> Tokenizer:
    return read_model(model_files(name, limits, report))


def model_files(name: str, limits: Limits, report: DownloadReport = lambda done, total: None) -> dict[str, bytes]:
    """A model's tokenizer.json, or else its merges.txt and vocab.json, by those names."""
    for wanted in (("tokenizer.json",), ("merges.txt", "vocab.json")):
        paths = {file: path for file in wanted if (path := _fetch(name, file, report))}
        if len(paths) == len(wanted):
            limits.check_file(sum(path.stat().st_size for path in paths.values()), "The tokenizer file")
            return {file: path.read_bytes() for file, path in paths.items()}
    raise InputError(f"The model {quoted(name, 200)} has neither a tokenizer.json nor a merges.txt.")


def read_model(files: Mapping[str, bytes]) -> Tokenizer:
    """The tokenizer in the files that `model_files` gave."""
    if "tokenizer.json" in files:
        return read_tokenizer(files["tokenizer.json"])
    return read_tokenizer(files["merges.txt"], "merges.txt", files["vocab.json"])


def licence_files(name: str) -> dict[str, bytes]:
    """A model's card, README.md, and the files in which it states its terms. This needs the network."""
    from huggingface_hub import list_repo_files

    try:
        listed = list_repo_files(name)
    except Exception:  # As in _fetch.
        raise InputError(
            f"The licence of {quoted(name, 200)} could not be downloaded: Hugging Face did not list its files. "
            "Check the connection."
        ) from None
    paths = {file: _fetch(name, file, lambda done, total: None) for file in filter(_TERMS.fullmatch, listed)}
    return {file: path.read_bytes() for file, path in paths.items() if path}


def _fetch(name: str, file: str, report: DownloadReport) -> Path | None:
    """The local path of a model's file, downloaded if need be, or None if the model has no such file."""
    # The library would print its own advice and retries among our messages.
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    # Imported here because it is slow to import, and most runs never need it.
    from huggingface_hub import (
        constants,
        errors,
        get_hf_file_metadata,
        hf_hub_download,
        hf_hub_url,
        try_to_load_from_cache,
    )

    try:
        if (cached := try_to_load_from_cache(name, file)) is not None:
            return Path(cached) if isinstance(cached, str) else None
        report(0, 0)
        # The download retries for over 20 s when there is no network, so ask once first.
        # A missing file is left to the download, which remembers that for offline use.
        with suppress(errors.RemoteEntryNotFoundError):
            get_hf_file_metadata(hf_hub_url(name, file), timeout=constants.HF_HUB_ETAG_TIMEOUT)
        return Path(hf_hub_download(name, file, tqdm_class=_progress_class(report)))
    except errors.RemoteEntryNotFoundError:
        return None
    except (errors.RepositoryNotFoundError, errors.HFValidationError):
        raise InputError(f"{quoted(name, 200)} is neither a file nor a public model on Hugging Face.") from None
    except Exception as error:  # The library passes on the errors of whichever HTTP client it uses.
        status = getattr(getattr(error.__cause__ or error, "response", None), "status_code", None)
        cause = f"Hugging Face answered {status}" if status else "there seems to be no network"
        if isinstance(error, OSError) and error.strerror and error.filename:
            cause = f"it cannot be stored ({error.strerror})"
        raise InputError(f"The model {quoted(name, 200)} could not be downloaded: {cause}. {OPEN_INSTEAD}") from None


def _progress_class(report: DownloadReport) -> Any:
    from tqdm import tqdm

    class Reporting(tqdm):  # type: ignore[type-arg]
        """A progress bar that draws nothing, and passes the bytes received to `report`."""

        def __init__(self, *arguments: Any, **keywords: Any) -> None:
            keywords.pop("name", None)
            super().__init__(*arguments, **{**keywords, "disable": True})
            self._received = 0

        def update(self, n: float | None = 1) -> None:
            self._received += int(n or 0)
            report(self._received, int(self.total or 0))

    return Reporting
