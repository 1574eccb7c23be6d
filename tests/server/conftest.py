import pytest

from tests.server.client import connected


@pytest.fixture
def client(server):
    with connected(server) as client:
        client.send("open")
        yield client
