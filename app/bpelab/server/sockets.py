"""The socket's route: who may connect, and how a connection begins and ends."""

import threading

import msgspec
from flask import Flask, abort, request
from flask_sock import Sock
from simple_websocket import Server

from bpelab.protocol.replies import Failure
from bpelab.server.channel import Channel
from bpelab.server.connection import Connection
from bpelab.server.guards import is_own_origin
from bpelab.server.services import Services


class _NoReader(threading.Thread):
    """Stands in for simple-websocket's reading thread, since an event loop reads the socket."""

    def start(self) -> None:
        pass


def add_socket(app: Flask, services: Services) -> None:
    bounds = services.bounds
    places = threading.Semaphore(bounds.connections)
    app.config["SOCK_SERVER_OPTIONS"] = {"thread_class": _NoReader}

    @app.before_request
    def before_handshake() -> None:
        if request.endpoint in ("socket", "room"):
            if not is_own_origin(request):
                abort(403, "This socket serves only BPE Lab's own page.")
            # Compression is accepted whenever it is offered, and doubles the memory of a connection.
            request.environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)

    def socket(websocket: Server) -> None:
        channel = Channel(websocket.sock, websocket.ws, bounds.message_kb * 1024)
        admitted = places.acquire(blocking=False)
        try:
            if admitted:
                Connection(channel, services, request.args.get("room", "")).serve()
            else:
                full = f"The server has reached its limit of {bounds.connections:,} connections."
                channel.send(msgspec.json.encode(Failure("connection", 0, full, "full")).decode())
        finally:
            if admitted:
                places.release()
            channel.close()
            websocket.connected = False

    # One socket under two paths, so that a proxy can treat a room's differently.
    sockets = Sock(app)
    sockets.route("/socket")(socket)
    sockets.route("/room", endpoint="room")(socket)
