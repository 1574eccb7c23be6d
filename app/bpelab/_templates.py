"""The page's templates and static files, for the server and for the exported page alike."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from bpelab._assets import asset_folder

# Named here because Windows takes these from its registry, where .js is often text/plain.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
# These override the others, so they load last.
_LAST_STYLES = ("css/present.css", "css/follower.css")


@cache
def templates() -> Environment:
    loader = FileSystemLoader(asset_folder("templates"))
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)


def static_files() -> dict[str, Path]:
    folder = asset_folder("static")
    return {file.relative_to(folder).as_posix(): file for file in folder.rglob("*") if file.suffix in MEDIA_TYPES}


def stylesheet() -> str:
    """All the sheets as one, which spares a request for each."""
    sheets = {name: file for name, file in static_files().items() if name.endswith(".css")}
    ordered = sorted(sheets, key=lambda name: (name in _LAST_STYLES, name))
    return "\n".join(sheets[name].read_text(encoding="utf-8") for name in ordered)
