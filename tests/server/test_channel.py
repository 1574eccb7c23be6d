import socket

import pytest
from wsproto import ConnectionType, events
from wsproto.connection import Connection

from bpelab.server.channel import Channel


@pytest.fixture
def ends():
    """The server's channel, and the client's socket and protocol."""
    ours, theirs = socket.socketpair()
    with ours, theirs:
        yield Channel(ours, Connection(ConnectionType.SERVER), 100), theirs, Connection(ConnectionType.CLIENT)


def test_sends_are_not_delayed():
    with socket.socket() as raw:
        Channel(raw, Connection(ConnectionType.SERVER), 100)
        assert raw.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_a_message_in_parts_arrives_whole(ends):
    channel, theirs, client = ends
    for byte in client.send(events.TextMessage("ca", message_finished=False)) + client.send(events.TextMessage("fé")):
        theirs.send(bytes([byte]))
        channel.read()
    assert list(channel.received) == ["café"]


def test_a_client_that_does_not_read_blocks_no_one_and_loses_nothing(ends):
    channel, theirs, client = ends
    large, received = bytes(range(256)) * 20_000, []
    channel.send(large)
    channel.flush()
    assert channel.unsent
    while sum(map(len, received)) < len(large):
        client.receive_data(theirs.recv(1 << 20))
        received += [bytes(event.data) for event in client.events()]
        channel.flush()
    assert b"".join(received) == large


def test_a_silent_client_is_pinged_and_then_dropped(ends, monkeypatch):
    channel, theirs, client = ends
    monkeypatch.setattr("time.monotonic", lambda: 0)
    theirs.send(client.send(events.Pong()))
    channel.read()
    channel.check_alive(26)
    channel.flush()
    client.receive_data(theirs.recv(100))
    assert [type(event) for event in client.events()] == [events.Ping]
    with pytest.raises(TimeoutError):
        channel.check_alive(51)
