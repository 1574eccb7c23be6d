"""Large trainings and checks, each in a process of its own, which slows no one's steps and can be ended at once."""

import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from bpelab._errors import InputError
from bpelab._limits import Limits
from bpelab.bpe.train import Report
from bpelab.protocol.replies import Progress

Work = Callable[[Limits, Report], object]
"""It must pickle, and so must its result."""

_TURN_POLL_SECONDS = 0.1


class Job:
    """Its thread sets `progress` and `outcome`, and calls `wake` after each change."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self.progress = Progress("waiting", 0, 1)
        self.outcome: Any = None
        """The work's result, or an InputError."""
        self.cancelled = False
        self.process: subprocess.Popen[bytes] | None = None
        self.wake = wake

    def cancel(self) -> None:
        self.cancelled = True
        if self.process:
            self.process.kill()


class Workers:
    """A worker serves one job and ends, which returns all its memory. A spare waits with its imports done."""

    def __init__(self, limits: Limits, at_once: int) -> None:
        self._limits = limits
        self._turns = threading.Semaphore(at_once)
        self._lock = threading.Lock()
        self._spare: subprocess.Popen[bytes] | None = None
        self._jobs: set[Job] = set()
        self._closed = False

    def warm_up(self) -> None:
        with self._lock:
            if not self._spare and not self._closed:
                self._spare = _spawn()

    def start(self, work: Work, wake: Callable[[], None]) -> Job:
        job = Job(wake)
        with self._lock:
            self._jobs.add(job)
        threading.Thread(target=self._see_through, args=(job, work), name="training", daemon=True).start()
        return job

    def close(self) -> None:
        with self._lock:
            self._closed = True
            spare, self._spare = self._spare, None
            for job in self._jobs:
                job.cancel()
        if spare:
            _end(spare)

    def _see_through(self, job: Job, work: Work) -> None:
        try:
            while not job.cancelled:
                if self._turns.acquire(timeout=_TURN_POLL_SECONDS):
                    try:
                        self._train(job, work)
                    finally:
                        self._turns.release()
                    self.warm_up()
                    return
        finally:
            with self._lock:
                self._jobs.discard(job)

    def _train(self, job: Job, work: Work) -> None:
        with self._lock:
            process, self._spare = self._spare, None
        try:
            if process and process.poll() is not None:
                _end(process)
                process = None
            job.process = process = process or _spawn()
            assert process.stdin
            assert process.stdout
            if not job.cancelled:
                job.progress = Progress("reading", 0, 1)
                job.wake()
                pickle.dump((work, self._limits), process.stdin, pickle.HIGHEST_PROTOCOL)
                process.stdin.flush()
                while isinstance(message := pickle.load(process.stdout), Progress):
                    job.progress = message
                    job.wake()
                job.outcome = message
        except (EOFError, OSError, pickle.UnpicklingError):
            job.outcome = InputError("Training was cut off, perhaps for lack of memory. Try a shorter corpus.")
        finally:
            job.wake()
            if process:
                _end(process)


def _spawn() -> "subprocess.Popen[bytes]":
    # -P keeps a student's own regex.py in the working directory from being imported.
    command = [sys.executable, "-P", "-m", "bpelab.server.worker"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def _end(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    for pipe in (process.stdin, process.stdout):
        if pipe:
            with suppress(OSError):
                pipe.close()
    process.wait()
