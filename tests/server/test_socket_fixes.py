import os
import socket
import threading

import pytest

from bpelab.server.socket_fixes import PatchedSocket


@pytest.mark.parametrize("key", ["werkzeug.socket", "gunicorn.socket"])
def test_sends_are_not_delayed_and_cannot_block_for_good(key):
    with socket.socket() as raw:
        environ = {key: raw}
        assert PatchedSocket.install(environ) is environ[key]
        assert raw.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
        assert raw.gettimeout()


@pytest.mark.skipif(os.name != "posix", reason="posix: elsewhere the connection's own thread does every write")
def test_a_hurried_write_to_a_stalled_client_returns_and_loses_nothing():
    ours, theirs = socket.socketpair()
    with ours, theirs:
        wire, large = PatchedSocket(ours), bytes(range(256)) * 20_000
        assert wire.without_waiting(lambda: wire.sendall(b"first"))
        assert not wire.without_waiting(lambda: wire.sendall(large))
        assert not wire.without_waiting(lambda: pytest.fail("Nothing more is taken while the client is behind."))

        own_thread = threading.Thread(target=wire.sendall, args=(b"last",))
        own_thread.start()
        with theirs.makefile("rb") as received:
            assert received.read(len(large) + 9) == b"first" + large + b"last"
        own_thread.join()
