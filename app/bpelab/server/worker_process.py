"""The server's handle on a worker process."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from bpelab._errors import coded
from bpelab._limits import Limits
from bpelab.engine.ports import Task
from bpelab.protocol.replies import Progress
from bpelab.server.pickling import receive, send


class WorkerProcess:
    """A process that does one task at a time. It slows no one's steps, and can be ended at once."""

    def __init__(self) -> None:
        # -P keeps a student's own regex.py in the working directory from being imported.
        command = [sys.executable, "-P", "-m", "bpelab.server.worker"]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        if sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self._process.pid, 15)

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def do(self, task: Task[Any], limits: Limits, report: Callable[[Progress], None]) -> Any:
        """Blocks until the task has its outcome."""
        tasks, replies = self._process.stdin, self._process.stdout
        assert tasks
        assert replies
        try:
            send((task, limits), tasks)
            tasks.flush()
            while isinstance(reply := receive(replies), Progress):
                report(reply)
        except (EOFError, OSError, pickle.UnpicklingError):
            self.end()
            return coded("failed", "The work was cut off, perhaps for lack of memory. Try a shorter text.")
        return reply

    def kill(self) -> None:
        """Any thread may call this. `do` then returns a failure."""
        self._process.kill()

    def end(self) -> None:
        self.kill()
        for pipe in filter(None, (self._process.stdin, self._process.stdout)):
            with suppress(OSError):
                pipe.close()
        self._process.wait()
