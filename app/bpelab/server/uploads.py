"""The bound on all uploads together."""

import threading
from functools import partial

from bpelab._errors import InputError
from bpelab._limits import MB
from bpelab.engine.ports import Job, Wake
from bpelab.protocol.replies import Progress

# The share of the budget that large uploads may fill, so that a small one never waits behind books.
_LARGE_SHARE = 15 / 16


class UploadBudget:
    """Gives each upload room in memory, from when it is announced until its request ends. The others wait."""

    def __init__(self, megabytes: int) -> None:
        self._megabytes = megabytes
        self._lock = threading.Lock()
        self._admitted: dict[Job[bool], int] = {}
        self._waiting: dict[Job[bool], tuple[int, Wake]] = {}

    def reserve(self, size: int, wake: Wake) -> Job[bool]:
        if size > self._megabytes * MB:
            return Job(InputError(f"The file is larger than the server's limit of {self._megabytes} MB of uploads."))
        job: Job[bool] = Job()
        job.cancel = partial(self._release, job)
        with self._lock:
            self._waiting[job] = size, wake
            self._admit()
        return job

    def _release(self, job: Job[bool]) -> None:
        with self._lock:
            self._admitted.pop(job, None)
            self._waiting.pop(job, None)
            self._admit()

    def _admit(self) -> None:
        used, ahead = sum(self._admitted.values()), 0
        for job, (size, wake) in list(self._waiting.items()):
            if not used or used + size <= self._megabytes * MB * (_LARGE_SHARE if size > MB else 1):
                del self._waiting[job]
                self._admitted[job], used = size, used + size
                job.progress, job.outcome = None, True
                wake()
            else:
                # Not woken for this, since a hall of waiting uploads would all be woken at each admission.
                job.progress, ahead = Progress("waiting", ahead, len(self._waiting)), ahead + 1
