"""A request that is being carried out.

Handlers are coroutines that await the host's jobs. There is no event loop: each tick resumes them.
"""

import logging
from collections.abc import Coroutine
from typing import Any

from bpelab._errors import InputError, coded
from bpelab.engine.ports import Host, Job
from bpelab.engine.wire import Request, failure

_log = logging.getLogger(__name__)


def unexpected(doing: str) -> InputError:
    """Logs the exception that is being handled, and gives the error that the user sees in its place."""
    _log.exception("Failed to %s", doing)
    return coded("failed", f"BPE Lab failed to {doing}. This is a bug in BPE Lab, and its log says more.")


class Activity:
    """Drives one handler, and turns any exception in it into a failure."""

    def __init__(self, request: Request, handler: Coroutine[Any, None, None], host: Host) -> None:
        self.message, self._release = request.message, request.release
        self._handler, self._host = handler, host
        self.job: Job[Any] | None = None

    def advance(self) -> bool:
        """Goes on until the handler has to wait. True if it has ended instead."""
        try:
            self.job = self._handler.send(None)
            return False
        except StopIteration:
            pass
        except InputError as error:
            self._host.send(failure(self.message, error))
        except Exception:
            self._host.send(failure(self.message, unexpected(f"carry out “{self.message.kind}”")))
        self._release()
        return True

    def cancel(self) -> None:
        if self.job:
            self.job.cancel()
        self._handler.close()
        cancel(Request(self.message, release=self._release), self._host)


def cancel(request: Request, host: Host) -> None:
    request.release()
    host.send(failure(request.message, coded("cancelled", "It was cancelled.")))
