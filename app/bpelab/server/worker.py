"""The worker process: reads tasks from standard input, and for each writes progress and then the outcome."""

import gc
import os
import pickle
import signal
import sys
import time

from bpelab.engine import endpoint  # noqa: F401 - so that a spare worker has done its imports
from bpelab.engine.in_place import outcome_of
from bpelab.protocol.replies import Progress

_SECONDS_BETWEEN_REPORTS = 0.05


def _write(value: object) -> None:
    pickle.dump(value, sys.stdout.buffer, pickle.HIGHEST_PROTOCOL)
    sys.stdout.buffer.flush()


def _work() -> None:
    task, limits = pickle.load(sys.stdin.buffer)
    reported = 0.0

    def report(stage: str, done: int, total: int) -> None:
        nonlocal reported
        if time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
            reported = time.monotonic()
            _write(Progress(stage, done, total))

    _write(outcome_of(task, limits, report))


def main() -> None:
    # Ctrl-C reaches the whole process group. The server ends its workers itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Training makes millions of objects and hardly a cycle, so garbage is collected only between tasks.
    gc.disable()
    gc.freeze()
    try:
        while True:
            _work()
            gc.collect()
    except (EOFError, OSError):
        os._exit(1)  # The server is gone, and a normal exit would try to flush to it.


if __name__ == "__main__":
    main()
