"""A program's side of the socket."""

import json
import time
from contextlib import contextmanager

from websockets.sync.client import connect

from bpelab.protocol.commands import UNANNOUNCED_BYTES

PATIENCE = 60


class Client:
    def __init__(self, websocket):
        self.websocket = websocket
        self.seq = 0

    def post(self, kind, **fields):
        self.seq += 1
        self.websocket.send(json.dumps({"type": kind, "seq": self.seq, **fields}))

    def upload(self, kind, data, **fields):
        self.post(kind, size=len(data), **fields)
        if len(data) > UNANNOUNCED_BYTES:
            self.hear("ready", seq=self.seq)
        for start in range(0, len(data), 1 << 18):
            self.websocket.send(data[start : start + (1 << 18)])

    def hear(self, kind, **fields):
        """The next message of this kind with these fields. Any other error fails the test."""
        deadline = time.monotonic() + PATIENCE
        while True:
            received = self.websocket.recv(PATIENCE)
            message = json.loads(received) if isinstance(received, str) else {"type": "data", "data": received}
            if message["type"] == kind and fields.items() <= message.items():
                return message
            assert message["type"] != "error", message
            assert time.monotonic() < deadline, f"No {kind} came."

    def send(self, kind, **fields):
        self.post(kind, **fields)
        return self.hear("frame", ack=self.seq)

    def assert_goes_on(self):
        self.post("open")
        assert self.send("seek", step=1)["metrics"]["tokens"] == "86"


@contextmanager
def connected(served, **options):
    with connect(served.socket_url, proxy=None, open_timeout=PATIENCE, close_timeout=PATIENCE, **options) as websocket:
        yield Client(websocket)
