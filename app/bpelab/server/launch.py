"""Takes a port and opens the browser, and only then loads the server, so that the two start side by side."""

import gc
import os
import signal
import socket
import threading
import webbrowser
from contextlib import suppress

import click

from bpelab._errors import InputError, quoted
from bpelab.classroom.network import lan_hosts
from bpelab.server.config import bounds_from
from bpelab.server.process import prepare_process

DEFAULT_PORT = 8000
_BACKLOG = 1024


def launch(host: str, port: int | None, *, open_browser: bool, classroom: bool = False) -> None:
    prepare_process()
    bounds = bounds_from(os.environ)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), _listen(host, port) as listener:
        port = listener.getsockname()[1]
        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        address = f"http://{f'[{shown}]' if ':' in shown else shown}:{port}/"
        on_network = [f"http://{found}:{port}/" for found in lan_hosts()] if classroom and shown != host else []
        click.echo(f"BPE Lab is at {address}")
        if on_network:
            click.echo(f"The class reaches it at {' or '.join(on_network)}")
        click.echo("Press Ctrl-C to stop it.")
        if open_browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

        # A request that comes before this is ready waits in the listener's queue.
        gc.disable()  # Imports make many objects and little garbage.
        from bpelab.server.built_in import run_server

        gc.enable()
        run_server(listener, host, bounds, classroom=classroom, lan_address=next(iter(on_network), ""))


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if port is None:
        with suppress(OSError, UnicodeError, TypeError):
            return socket.create_server((host, DEFAULT_PORT), family=family, backlog=_BACKLOG)
    try:
        return socket.create_server((host, port or 0), family=family, backlog=_BACKLOG)
    except (OSError, UnicodeError, TypeError) as error:
        where = quoted(host) + (f", port {port}" if port else "")
        reason = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise InputError(f"Cannot listen on {where}: {reason}.") from None
