"""What all the sessions of one server share."""

import time

from bpelab.classroom.rooms import Rooms
from bpelab.engine.ports import Clock
from bpelab.server.config import Bounds
from bpelab.server.event_loops import EventLoops
from bpelab.server.model_store import HubModels
from bpelab.server.process_runner import ProcessRunner
from bpelab.server.run_cache import RunCache
from bpelab.server.uploads import UploadBudget


class Services:
    """One server's event loops, runner, models, upload budget and, if they are on, rooms."""

    def __init__(self, bounds: Bounds, classroom: bool = False, clock: Clock = time.monotonic) -> None:
        self.bounds = bounds
        self.rooms = Rooms(bounds.idle_minutes, clock) if classroom else None
        self.runner = ProcessRunner(bounds.limits, bounds.trainings, RunCache(bounds.runs_mb))
        self.loops, self.slow_loops = EventLoops(), EventLoops()
        self.models = HubModels()
        self.uploads = UploadBudget(bounds.uploads_mb)

    def close(self) -> None:
        self.runner.close()
