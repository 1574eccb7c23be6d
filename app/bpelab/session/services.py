"""What all the sessions of one server share."""

from bpelab.session.bounds import Bounds
from bpelab.session.jobs import Workers
from bpelab.session.models import Models
from bpelab.session.run_cache import RunCache


class Services:
    def __init__(self, bounds: Bounds) -> None:
        self.bounds = bounds
        self.limits = bounds.limits
        self.runs = RunCache(bounds.runs_mb)
        self.models = Models(self.limits)
        self.workers = Workers(self.limits, bounds.trainings)

    def close(self) -> None:
        self.workers.close()
