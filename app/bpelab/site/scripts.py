"""Gives the page's JavaScript modules their hashed names."""

import posixpath
import re
from collections.abc import Iterable

from bpelab._templates import static_files
from bpelab.site.folder import hashed_name

# A relative path to a module, in any kind of import. JSDoc comments, a quarter of the source, are dropped.
_REFERENCE = re.compile(r'/\*\*.*?\*/|"(\.\.?/[^"\n]+\.js)"', re.DOTALL)


def hashed_modules(entries: Iterable[str]) -> dict[str, tuple[str, bytes]]:
    """The hashed name and the source of each module that the entries can reach, by its name under static/.

    Imports are rewritten to the hashed names, so a change to one module renames all those above it.
    """
    files = static_files()
    modules: dict[str, tuple[str, bytes]] = {}

    def visit(name: str, importers: tuple[str, ...]) -> str:
        def rewritten(found: re.Match[str]) -> str:
            if not found[1]:
                return ""
            target = posixpath.normpath(posixpath.join(posixpath.dirname(name), found[1]))
            return f'"./{visit(target, (*importers, name))}"'

        if name in importers:
            raise RuntimeError(f"Modules that import each other cannot be hashed: {' → '.join((*importers, name))}")
        if name not in modules:
            source = _REFERENCE.sub(rewritten, files[name].read_text(encoding="utf-8")).encode()
            modules[name] = hashed_name(name.removeprefix("js/"), source), source
        return modules[name][0]

    for entry in entries:
        visit(entry, ())
    return modules
