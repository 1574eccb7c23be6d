import socket

import pytest

from bpelab.server.socket_fixes import PatchedSocket


@pytest.mark.parametrize("key", ["werkzeug.socket", "gunicorn.socket"])
def test_sends_are_not_delayed_and_cannot_block_for_good(key):
    with socket.socket() as raw:
        environ = {key: raw}
        assert PatchedSocket.install(environ) is environ[key]
        assert raw.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
        assert raw.gettimeout()
