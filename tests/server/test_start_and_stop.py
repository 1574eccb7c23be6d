import re
import signal
import socket
import sys
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed

from tests.books import book
from tests.server.client import PATIENCE, connected
from tests.server.launching import announced, launched

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="posix: Windows has no such signal or limit")


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


def test_a_taken_default_port_gives_way_to_a_free_one(taken_port):
    with launched(first=f"from bpelab.server import launch; launch.DEFAULT_PORT = {taken_port}") as process:
        served = announced(process)
        assert served.port != taken_port
        with connected(served) as client:
            client.assert_goes_on()


def test_a_request_that_comes_while_the_server_loads_is_answered():
    held = (
        "import sys\n"
        "sys.addaudithook(lambda event, args: event == 'import' and args[0] == 'flask' and sys.stdin.read())"
    )
    with (
        launched("--port", "0", first=held) as process,
        socket.create_connection(("127.0.0.1", announced(process).port), PATIENCE) as early,
    ):
        early.sendall(b"GET /healthz HTTP/1.0\r\nHost: localhost\r\n\r\n")
        process.stdin.close()
        assert early.recv(100).startswith(b"HTTP/1.1 200")


def test_a_taken_port_that_was_asked_for_is_an_error(taken_port):
    with launched("--port", str(taken_port)) as process:
        _, errors = process.communicate(timeout=PATIENCE)
    assert process.returncode == 2
    assert re.fullmatch(rf"Error: Cannot listen on .*, port {taken_port}: .*\n", errors)


def test_a_bad_bound_is_an_error():
    with launched("--port", "0", environment={"BPELAB_MAX_RATE": "fast"}) as process:
        _, errors = process.communicate(timeout=PATIENCE)
    assert process.returncode == 2
    assert errors.startswith("Error: BPELAB_MAX_RATE")


@posix_only
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_quietly_with_sockets_open_and_a_training_under_way(gate, stop):
    # A shell hands SIGINT to a background job as ignored, and a terminal does not.
    first = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    with launched("--port", "0", first=first, environment=gate.environment) as process:
        served = announced(process)
        with connected(served) as idle, connected(served) as training:
            idle.assert_goes_on()
            training.upload("text", book().encode())
            training.hear("progress")
            process.send_signal(stop)
            # Workers share standard error, so it ends only when they have ended too.
            assert process.communicate(timeout=PATIENCE)[1] == ""
            assert process.returncode == 0
            with pytest.raises(ConnectionClosed):
                idle.hear("frame")


@posix_only
@pytest.mark.parametrize(
    ("hard", "clients"), [pytest.param(256, 70, id="raised"), pytest.param(64, 40, id="one descriptor each")]
)
def test_a_low_limit_on_open_files_does_not_turn_clients_away(hard, clients):
    first = f"import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (64, {hard}))"
    with launched("--port", "0", first=first) as process, ExitStack() as stack:
        served = announced(process)
        for _ in range(clients):
            stack.enter_context(connected(served)).assert_goes_on()
