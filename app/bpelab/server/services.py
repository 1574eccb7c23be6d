"""What all the sessions of one server share."""

import time

from bpelab.classroom.rooms import Rooms
from bpelab.engine.playhead import Clock
from bpelab.server.config import Bounds
from bpelab.server.model_store import Models
from bpelab.server.process_runner import Workers
from bpelab.server.run_cache import RunCache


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
