"""A program's side of the socket."""

import json
from contextlib import contextmanager

from websockets.sync.client import connect

PATIENCE = 60


class Client:
    def __init__(self, websocket):
        self.websocket = websocket
        self.seq = 0

    def post(self, kind, **fields):
        self.seq += 1
        self.websocket.send(json.dumps({"type": kind, "seq": self.seq, **fields}))

    def hear(self, kind, **fields):
        """The next message of this kind with these fields. Any other error fails the test."""
        while True:
            received = self.websocket.recv(PATIENCE)
            message = json.loads(received) if isinstance(received, str) else {"type": "data", "data": received}
            if message["type"] == kind and fields.items() <= message.items():
                return message
            assert message["type"] != "error", message

    def send(self, kind, **fields):
        self.post(kind, **fields)
        return self.hear("frame", ack=self.seq)

    def assert_goes_on(self):
        assert self.send("seek", step=1)["metrics"]["tokens"] == "86"


@contextmanager
def connected(served, **options):
    with connect(served.socket_url, proxy=None, open_timeout=PATIENCE, close_timeout=PATIENCE, **options) as websocket:
        yield Client(websocket)
