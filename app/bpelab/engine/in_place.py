"""A runner for a host that has no threads."""

from collections.abc import Hashable
from typing import Any

from bpelab._errors import InputError, coded
from bpelab._limits import Limits
from bpelab.engine.activity import unexpected
from bpelab.engine.ports import Job, Report, Result, Task, Wake

_NOTICEABLE_SECONDS = 0.02


def outcome_of(task: Task[Result], limits: Limits, report: Report = lambda *progress: None) -> Result | InputError:
    try:
        return task.work(limits, report)
    except InputError as error:
        return error
    except MemoryError:
        return coded("failed", "BPE Lab ran out of memory for this. Try a shorter text.")
    except Exception:
        return unexpected("do this")


class InPlaceRunner:
    """Does each task before `start` returns, so progress goes straight to `report`."""

    def __init__(self, limits: Limits, report: Report = lambda *progress: None) -> None:
        self._limits, self._report = limits, report
        self._models: dict[Hashable, Any] = {}

    def start(self, task: Task[Result], wake: Wake) -> Job[Result]:
        if task.seconds >= _NOTICEABLE_SECONDS and task.key not in self._models:
            self._report("starting", 0, 0)
        outcome = self._models.get(task.key) or outcome_of(task, self._limits, self._report)
        if task.is_model and not isinstance(outcome, InputError):
            self._models[task.key] = outcome
        return Job(outcome)
