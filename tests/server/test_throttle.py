import pytest

from bpelab.server.throttle import Throttle
from scripts.serving import serving
from tests.server.client import connected


@pytest.mark.parametrize("idle", [0, 3600])
def test_a_burst_passes_and_the_rest_keep_to_the_rate_however_long_the_lull(idle):
    throttle, now = Throttle(10, 0), idle
    assert [throttle.delay(now) for _ in range(10)] == [0] * 10
    for _ in range(50):
        now += throttle.delay(now)
    assert now - idle == pytest.approx(5)


def test_messages_past_the_rate_are_all_carried_out():
    with serving(environment={"BPELAB_MAX_RATE": "10"}) as served, connected(served) as client:
        client.send("open")
        for _ in range(15):
            client.post("play", action="next")
        metrics = client.send("play", action="next")["metrics"]
    assert (metrics["step"], metrics["phase"]) == ("4 / 10", "Add to vocabulary")
