import pytest

from bpelab._limits import MB
from bpelab.server.uploads import UploadBudget
from scripts.serving import serving
from tests.server.client import connected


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
    assert "cut short" in client.hear("error", seq=2)["message"]
    client.assert_goes_on()


def test_more_than_was_announced_is_refused(client):
    client.post("text", size=3)
    client.websocket.send(b"hug 3")
    assert "More data" in client.hear("error", seq=2)["message"]
    client.assert_goes_on()


def test_an_upload_waits_for_the_room_that_a_cancelled_one_gives_back(gate):
    data = b"to be " * 10_000

    def send_pieces(client):
        client.hear("ready", seq=client.seq)
        for _ in range(10):
            client.websocket.send(data)

    environment = gate.environment | {"BPELAB_MAX_UPLOADS_MB": "1"}
    with serving(environment=environment) as served, connected(served) as first, connected(served) as second:
        first.post("text", size=10 * len(data))
        send_pieces(first)
        first.hear("progress")
        second.post("text", size=10 * len(data))
        second.hear("progress", stage="waiting")
        first.post("cancel")
        send_pieces(second)
        gate.open()
        assert second.hear("summary")["words"] == 2


def test_a_small_upload_does_not_wait_behind_books():
    budget = UploadBudget(16)
    books = [budget.reserve(4 * MB, lambda: None) for _ in range(6)]
    assert [bool(book.outcome) for book in books] == [True] * 3 + [False] * 3
    assert [book.progress.done for book in books[3:]] == [0, 1, 2]
    assert budget.reserve(400_000, lambda: None).outcome
    books[0].cancel()
    assert [bool(book.outcome) for book in books[3:]] == [True, False, False]


def test_an_upload_that_could_never_fit_is_refused():
    assert "limit of 1 MB of uploads" in str(UploadBudget(1).reserve(MB + 1, lambda: None).outcome)
