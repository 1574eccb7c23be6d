"""The socket's route: who may connect, and how a connection begins and ends."""

import threading
from contextlib import suppress

import msgspec
from flask import Flask, abort, g, request
from flask_sock import Sock
from simple_websocket import ConnectionClosed, Server
from wsproto.utilities import LocalProtocolError

from bpelab.protocol.replies import Failure
from bpelab.server.connection import Connection
from bpelab.server.guards import is_own_origin
from bpelab.server.services import Services
from bpelab.server.socket_fixes import PatchedSocket, socket_options

_GONE = (ConnectionClosed, OSError, LocalProtocolError)


def add_socket(app: Flask, services: Services) -> None:
    bounds = services.bounds
    places = threading.Semaphore(bounds.connections)
    app.config["SOCK_SERVER_OPTIONS"] = socket_options(bounds)

    @app.before_request
    def before_handshake() -> None:
        if request.endpoint in ("socket", "room"):
            if not is_own_origin(request):
                abort(403, "This socket serves only BPE Lab's own page.")
            g.raw = PatchedSocket.install(request.environ)

    def socket(websocket: Server) -> None:
        raw: PatchedSocket = g.raw
        raw.backlog = websocket.input_buffer.__len__
        admitted = places.acquire(blocking=False)
        try:
            with suppress(*_GONE):
                if admitted:
                    Connection(websocket, services, request.args.get("room", "")).serve()
                else:
                    full = f"The server has reached its limit of {bounds.connections:,} connections."
                    websocket.send(msgspec.json.encode(Failure("connection", 0, full, "full")).decode())
        finally:
            if admitted:
                places.release()
            with suppress(*_GONE):
                websocket.close()
            raw.end(websocket.thread)

    # One socket under two paths, so that a proxy can treat a room's differently.
    sockets = Sock(app)
    sockets.route("/socket")(socket)
    sockets.route("/room", endpoint="room")(socket)
