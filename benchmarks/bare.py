"""The peer for the socket's figures: flask-sock alone, which answers with a ready-made frame of a typical size."""

import json
import logging
import socket
from typing import Any

from flask import Flask, request
from flask_sock import Sock
from werkzeug.serving import make_server

from bpelab.server.process import prepare_process

_PADDING = "x" * 2500


def main() -> None:
    app, followers = Flask(__name__), []

    def serve(websocket: Any) -> None:
        request.environ["werkzeug.socket"].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while True:
            message = json.loads(websocket.receive())
            if message["size"]:
                websocket.receive()
            if message["type"] in ("follow", "host", "encode", "practice"):
                followers.extend([websocket] * (message["type"] == "follow"))
                websocket.send(json.dumps({"type": "answer", "seq": message["seq"], "value": _PADDING}))
                continue
            fields = {"type": "frame", "ack": message["seq"], "step": message.get("step"), "rest": _PADDING}
            frame = json.dumps(fields, separators=(",", ":"))
            for listener in (websocket, *followers):
                listener.send(frame)

    app.before_request(lambda: request.environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None) and None)
    Sock(app).route("/<path>")(lambda websocket, path: serve(websocket))
    prepare_process()
    logging.getLogger("werkzeug").setLevel(logging.CRITICAL)
    server = make_server("127.0.0.1", 0, app, threaded=True)
    print(server.port, flush=True)
    server.serve_forever()


if __name__ == "__main__":
    main()
