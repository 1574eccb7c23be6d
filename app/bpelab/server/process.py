"""Settings of the serving process that a full lecture hall needs."""

import ctypes
import gc
import sys
from contextlib import suppress

_OPEN_FILES = 8192
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8


def prepare_process() -> None:
    _raise_open_file_limit()
    _return_freed_memory()
    # An event loop gives up the interpreter's lock at each read and write, and must get it back soon.
    sys.setswitchinterval(0.0002)
    # A full collection stops all sockets for some 50 ms, and finds next to nothing.
    gc.set_threshold(2000, 10, 500)


def _raise_open_file_limit() -> None:
    """macOS starts at 256, which a lecture hall passes."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _return_freed_memory() -> None:
    """Left to itself, glibc keeps each upload's freed memory in the heap of whichever thread received it."""
    if sys.platform == "linux":
        with suppress(OSError, AttributeError):
            mallopt = ctypes.CDLL(None).mallopt
            mallopt(_M_MMAP_THRESHOLD, 1 << 17)
            mallopt(_M_ARENA_MAX, 1)
