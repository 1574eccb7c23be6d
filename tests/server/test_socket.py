import json
import socket
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from scripts.serving import serving
from tests.server.client import PATIENCE, connected
from tests.server.launching import announced, launched


def test_a_step_streams_its_phases_on_the_servers_clock(client):
    client.send("speed", speed=8)
    assert client.send("play", action="step")["goal"] == 4
    assert client.hear("frame", phase="add")["metrics"]["step"] == "1 / 10"


def test_two_connections_do_not_affect_each_other(client, server):
    client.send("seek", step=3)
    with connected(server) as other:
        assert other.send("preset", name="dna")["phase"] == "idle"
    assert client.send("play", action="back")["metrics"]["tokens"] == "77"


def test_a_burst_of_commands_loses_none(client):
    for _ in range(150):
        client.post("play", action="next")
        client.post("play", action="previous")
    assert client.send("play", action="next")["position"] == 1


@pytest.mark.parametrize(
    ("message", "seq"),
    [
        ("", 0),
        ("step", 0),
        ("[]", 0),
        ('{"type": "play"', 0),
        ('{"seq": 7}', 7),
        ('{"type": "fly", "seq": 7}', 7),
        ('{"type": "speed", "speed": 11, "seq": 7}', 7),
        ('{"type": "seek", "step": 1, "extra": 1, "seq": 7}', 7),
        ('{"type": "seek", "step": 1, "seq": "7"}', 0),
        ('{"type": "preset", "name": "\\ud800"}', 0),
        pytest.param('{"type": "options", "changes": {"x": ' + "[" * 100_000, 0, id="deep"),
        (b"unannounced", 0),
    ],
)
def test_a_malformed_message_gets_an_error_and_the_session_goes_on(client, message, seq):
    client.send("seek", step=3)
    client.websocket.send(message)
    assert client.hear("error", about="message")["seq"] == seq
    assert client.send("play", action="next")["merge"] == 4


def test_a_file_follows_its_bytes(client):
    client.post("save")
    assert json.loads(client.hear("data")["data"])["preset"] == "classic"
    assert client.hear("file", seq=client.seq)["name"] == "classic.bpelab.json"


def test_nothing_follows_the_closing_frame(server):
    """An HTTP response there is what Chromium reports as "Invalid frame header"."""
    handshake = (
        f"GET /socket HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
    )
    normal = (1000).to_bytes(2)
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as raw, raw.makefile("rb") as stream:
        raw.sendall(handshake.encode())
        assert b" 101 " in stream.readline()
        while stream.readline().strip():
            pass
        raw.sendall(b"\x88\x82\0\0\0\0" + normal)
        assert stream.read().endswith(b"\x88\x02" + normal)


def test_compression_is_offered_and_declined(client):
    assert "permessage-deflate" in client.websocket.request.headers["Sec-WebSocket-Extensions"]
    assert "Sec-WebSocket-Extensions" not in client.websocket.response.headers


def test_an_oversize_message_closes_that_socket_only(client, server):
    with connected(server) as other:
        other.websocket.send("x" * (512 * 1024 + 1))
        with pytest.raises(ConnectionClosed) as closed:
            other.hear("frame")
    assert closed.value.rcvd.code == 1009
    client.assert_goes_on()


def test_the_pages_own_origin_is_admitted(server):
    with connected(server, origin=server.url.rstrip("/")) as client:
        client.assert_goes_on()


@pytest.mark.parametrize(
    ("host", "origin"),
    [
        ("127.0.0.1", "http://other.invalid"),
        ("127.0.0.1", "http://127.0.0.1"),
        ("127.0.0.1", "null"),
        ("other.invalid", "http://other.invalid:{port}"),
    ],
)
def test_another_origin_or_host_is_refused(server, host, origin):
    # The socket is made here, so the names reach only the headers.
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as raw:
        url, origin = f"ws://{host}:{server.port}/socket", origin.format(port=server.port)
        with pytest.raises(InvalidStatus, match="403"), connect(url, sock=raw, origin=origin, open_timeout=PATIENCE):
            pass


def test_a_connection_past_the_limit_is_told_so_and_a_place_comes_free():
    with serving(environment={"BPELAB_MAX_CONNECTIONS": "2"}) as served, ExitStack() as stack:
        admitted = [stack.enter_context(connected(served)) for _ in range(2)]
        for client in admitted:
            client.assert_goes_on()
        with connected(served) as extra:
            assert "limit of 2 connections" in extra.hear("error", about="connection")["message"]
        admitted[0].websocket.close()
        with connected(served) as later:
            later.assert_goes_on()


def test_a_quiet_connection_gets_signs_of_life(client):
    client.assert_goes_on()
    assert client.hear("alive") == {"type": "alive"}
    client.assert_goes_on()


def test_a_viewer_that_has_moved_to_the_slow_loop_goes_on():
    with launched(
        "--port", "0", first="from bpelab.server import connection; connection._SLOW_TURN_SECONDS = -1"
    ) as process:
        served = announced(process)
        with connected(served) as client:
            client.assert_goes_on()
            client.send("speed", speed=9)
            client.send("play", action="step")
            assert client.hear("frame", phase="add")["step"] == 2
