"""What all the sessions of one server share."""

import time

from bpelab.session.bounds import Bounds
from bpelab.session.jobs import Workers
from bpelab.session.models import Models
from bpelab.session.playhead import Clock
from bpelab.session.rooms import Rooms
from bpelab.session.run_cache import RunCache


class Services:
    def __init__(self, bounds: Bounds, classroom: bool = False, clock: Clock = time.monotonic) -> None:
        self.classroom = classroom
        self.lan_address = ""
        self.rooms = Rooms(bounds.idle_minutes, clock)
        self.bounds = bounds
        self.limits = bounds.limits
        self.runs = RunCache(bounds.runs_mb)
        self.models = Models(self.limits)
        self.workers = Workers(self.limits, bounds.trainings)

    def close(self) -> None:
        self.workers.close()
