"""What the web worker calls. Importing it puts the stand-in for `regex` in place, so it must come first."""

import sys

from bpelab.browser import regex_stand_in

sys.modules["regex"] = regex_stand_in

from bpelab.browser.worker_host import WorkerHost  # noqa: E402

__all__ = ["WorkerHost"]
