"""The engine's host in a web worker. There are no threads, so each task is done in place."""

import math
import time
from collections.abc import Callable
from typing import Any

import msgspec

from bpelab._limits import Limits
from bpelab.browser.site_models import SiteModels
from bpelab.engine.endpoint import Endpoint
from bpelab.engine.in_place import InPlaceRunner
from bpelab.engine.ports import Host
from bpelab.engine.wire import encode
from bpelab.protocol.replies import Progress, Reply

_SECONDS_BETWEEN_REPORTS = 0.05


class _Site(msgspec.Struct):
    limits: Limits
    models: dict[str, Any]


class WorkerHost:
    """`site` is the page's JSON about its site. `post` sends to the page, and `download` starts to fetch a model."""

    def __init__(self, site: str, post: Callable[[str | bytes], None], download: Callable[[str], None]) -> None:
        about = msgspec.json.decode(site, type=_Site)
        self._post, self._reported = post, ("", 0, -math.inf)
        self.models = SiteModels(list(about.models), download)
        runner = InPlaceRunner(about.limits, self._report)
        self._endpoint = Endpoint(Host(runner, self.models, about.limits, time.monotonic, self._send))

    def receive(self, message: Any) -> None:
        """Takes a string, or a JavaScript array of bytes."""
        self._endpoint.receive(message if isinstance(message, str) else message.to_bytes())

    def tick(self) -> float | None:
        """Returns the seconds until the next tick is due."""
        self._endpoint.tick()
        due = self._endpoint.next_deadline
        return None if due is None else due - time.monotonic()

    def _send(self, reply: Reply) -> None:
        for _, encoded in encode(reply):
            self._post(encoded)

    def _report(self, stage: str, done: int, total: int) -> None:
        seq, now = self._endpoint.working_on, time.monotonic()
        if (stage, seq) != self._reported[:2] or now - self._reported[2] > _SECONDS_BETWEEN_REPORTS:
            self._reported = stage, seq, now
            self._send(Progress(stage, done, total, seq))
