"""The worker process: reads one piece of work from standard input, and writes progress and then the outcome."""

import gc
import os
import pickle
import signal
import sys
import time

from bpelab._errors import InputError
from bpelab.bpe.train import Stage
from bpelab.engine import preparing  # noqa: F401 - so that a spare worker has done its imports
from bpelab.protocol.replies import Progress

_SECONDS_BETWEEN_REPORTS = 0.05


def _write(value: object) -> None:
    pickle.dump(value, sys.stdout.buffer, pickle.HIGHEST_PROTOCOL)
    sys.stdout.buffer.flush()


def _work() -> None:
    work, limits = pickle.load(sys.stdin.buffer)
    reported = 0.0

    def report(stage: Stage, done: int, total: int) -> None:
        nonlocal reported
        if time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
            reported = time.monotonic()
            _write(Progress(stage, done, total))

    try:
        _write(work(limits, report))
    except InputError as error:
        _write(error)
    except MemoryError:
        _write(InputError("The server ran out of memory for this corpus. Try a shorter one."))


def main() -> None:
    # Ctrl-C reaches the whole process group. The server ends its workers itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.disable()
    if sys.platform != "win32":
        os.nice(5)
    try:
        _work()
    except (EOFError, OSError):
        os._exit(1)  # The server is gone, and a normal exit would try to flush to it.


if __name__ == "__main__":
    main()
