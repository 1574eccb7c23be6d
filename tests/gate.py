"""Holds worker processes at their start, so that a training lasts for just as long as a test needs."""

import os

_HOOK = """
import os, sys, time

while "bpelab.server.worker" in sys.orig_argv and os.path.exists({closed!r}):
    time.sleep(0.02)
"""


class Gate:
    """It holds each worker that starts with `environment`, until `open` is called."""

    def __init__(self, folder):
        self.folder = folder
        self._closed = folder / "closed"
        self._closed.touch()
        (folder / "sitecustomize.py").write_text(_HOOK.format(closed=str(self._closed)), encoding="utf-8")
        self.environment = {"PYTHONPATH": os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))}

    def open(self):
        self._closed.unlink(missing_ok=True)
