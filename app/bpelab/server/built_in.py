"""The built-in server: threaded Werkzeug, which is pure Python and so suits any laptop."""

import gc
import logging
import socket
import threading

from werkzeug.serving import WSGIRequestHandler, make_server

from bpelab.classroom.network import is_loopback
from bpelab.server.app import create_app
from bpelab.server.config import Bounds
from bpelab.server.services import Services

_WARM_UP_SECONDS = 1.0


class _Handler(WSGIRequestHandler):
    timeout = 30  # A connection that never sends its request must not keep a thread for good.

    def log_error(self, format: str, *args: object) -> None:
        """Browsers open spare connections, and their timing out is no news."""


def run_server(listener: socket.socket, host: str, bounds: Bounds, *, classroom: bool, lan_address: str) -> None:
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    app = create_app(bounds, loopback_only=is_loopback(host), classroom=classroom)
    services: Services = app.extensions["bpelab"]
    if services.rooms is not None:
        services.rooms.lan_address = lan_address
    port = listener.getsockname()[1]
    server = make_server(host, port, app, threaded=True, request_handler=_Handler, fd=listener.fileno())
    listener.close()  # The server has its own copy.
    try:
        # The spare worker would compete with the first page for the processor.
        warming = threading.Timer(_WARM_UP_SECONDS, services.runner.warm_up)
        warming.daemon = True
        warming.start()
        gc.freeze()  # What is loaded by now lives on, and every full collection would pause all sockets over it.
        server.serve_forever()
    finally:
        services.close()
