"""The page's templates and static files, for the server and for the exported page alike."""

import posixpath
import re
from functools import cache, partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from bpelab._assets import asset_folder

# Named here because Windows takes these from its registry, where .js is often text/plain.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
# These override the others, so they load last.
_LAST_STYLES = ("css/present.css", "css/follower.css")
_IMPORT = re.compile(r'^((?:import|\}) [^"\n]*?from )"(\.[^"]+)";', re.MULTILINE)


@cache
def templates() -> Environment:
    loader = FileSystemLoader(asset_folder("templates"))
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)


def static_files() -> dict[str, Path]:
    folder = asset_folder("static")
    return {file.relative_to(folder).as_posix(): file for file in folder.rglob("*") if file.suffix in MEDIA_TYPES}


def stylesheet() -> str:
    """All the stylesheets joined into one, so that the page needs a single request."""
    sheets = {name: file for name, file in static_files().items() if name.endswith(".css")}
    ordered = sorted(sheets, key=lambda name: (name in _LAST_STYLES, name))
    return "\n".join(sheets[name].read_text(encoding="utf-8") for name in ordered)


def modules_of(entry: str) -> dict[str, str]:
    """The source of each JavaScript module that `entry` imports, by its name under static/.

    Relative imports in the source are rewritten to those names.
    """
    files, waiting = static_files(), [entry]
    modules: dict[str, str] = {}

    def by_name(folder: str, found: re.Match[str]) -> str:
        waiting.append(posixpath.normpath(posixpath.join(folder, found[2])))
        return f'{found[1]}"{waiting[-1]}";'

    while waiting:
        if (name := waiting.pop(0)) not in modules:
            source = files[name].read_text(encoding="utf-8")
            modules[name] = _IMPORT.sub(partial(by_name, posixpath.dirname(name)), source)
    return modules
