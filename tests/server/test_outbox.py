import json

import msgspec

from bpelab.protocol.replies import Answer, Progress
from bpelab.server.outbox import Outbox


class Frame(msgspec.Struct, tag="frame"):
    position: int


def test_a_client_that_does_not_read_misses_old_frames_but_no_answer():
    outbox = Outbox()
    for number in range(1000):
        outbox.send(Progress("merging", number, 1000))
        if number in (3, 5):
            outbox.send(Answer(number, None))
        outbox.send(Frame(number))
    assert [list(json.loads(message).values())[:3] for message in outbox.take()] == [
        ["answer", 3, None],
        ["answer", 5, None],
        ["progress", "merging", 999],
        ["frame", 999],
    ]
    assert outbox.take() == []
