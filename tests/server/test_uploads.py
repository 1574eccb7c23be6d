import pytest
from websockets.exceptions import ConnectionClosed

from bpelab._errors import InputError
from bpelab._limits import MB
from bpelab.server.uploads import UploadBudget
from scripts.serving import serving
from tests.server.client import connected
from tests.server.launching import announced, launched


def test_pieces_are_joined_even_inside_a_character(client):
    data = "café 3\nthé 2".encode()
    client.post("text", size=len(data), name="drinks.txt")
    for piece in (data[:4], b"", data[4:]):
        client.websocket.send(piece)
    summary = client.hear("summary")
    assert (summary["text"].split(), summary["name"]) == (["café", "3", "thé", "2"], "drinks.txt")


@pytest.mark.parametrize(("size", "first"), [(16 * MB + 1, b"once upon"), (2**40, b'{"bpelab_format": 1')])
def test_a_file_past_the_limit_is_refused_once_on_its_first_piece(client, size, first):
    client.post("text", size=size)
    client.websocket.send(first)
    assert "limit of 16 MB" in client.hear("error", about="text", seq=client.seq)["message"]
    client.websocket.send(b"a piece that was already on its way")
    client.assert_goes_on()


def test_an_upload_cut_short_is_refused(client):
    client.post("text", size=100)
    client.websocket.send(b"hug 3")
    client.post("speed", speed=5)
    assert "cut short" in client.hear("error", seq=1)["message"]
    client.assert_goes_on()


def test_a_stalled_upload_loses_its_connection_and_an_idle_one_does_not():
    impatient = "from bpelab.server import uploads; uploads._STALLED_SECONDS = 0"
    with launched("--port", "0", first=impatient) as process:
        served = announced(process)
        with connected(served) as idle, connected(served) as stalled:
            stalled.post("text", size=100)
            stalled.websocket.send(b"hug 3")
            with pytest.raises(ConnectionClosed):
                stalled.hear("alive")
            idle.assert_goes_on()


def test_more_than_was_announced_is_refused(client):
    client.post("text", size=3)
    client.websocket.send(b"hug 3")
    assert "More data" in client.hear("error", seq=1)["message"]
    client.assert_goes_on()


def test_all_connections_share_one_budget_which_a_lost_upload_returns_to(gate):
    data = b"to be " * 10_000

    def start_upload(client):
        client.post("text", size=10 * len(data))
        for _ in range(10):
            client.websocket.send(data)

    environment = gate.environment | {"BPELAB_MAX_UPLOADS_MB": "1"}
    with serving(environment=environment) as served, connected(served) as first, connected(served) as second:
        start_upload(first)
        first.hear("progress")
        start_upload(second)
        assert "limit of 1 MB of uploads" in second.hear("error", seq=1)["message"]
        first.send("cancel")
        start_upload(second)
        gate.open()
        assert second.hear("summary")["words"] == 2


def test_typed_words_pass_while_the_budget_is_spent():
    budget = UploadBudget(1)
    held = [budget.reserve(MB), budget.reserve(1000)]
    with pytest.raises(InputError, match="busy"):
        budget.reserve(MB)
    held.clear()
    assert budget.reserve(MB)
