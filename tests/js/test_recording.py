"""The player of an exported page moves exactly as the server's playhead does."""

import base64
import gzip
import json
import re
import subprocess
from functools import cache
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import bpelab
from bpelab.engine.playhead import MERGE_SECONDS, Playhead
from bpelab.protocol.commands import Action

MOST_MERGES = 4


def play(action):
    return {"type": "play", "action": action}


EVENTS = st.one_of(
    st.sampled_from(get_args(Action)).map(play),
    st.sampled_from(["run", "step"]).map(play),
    st.integers(0, MOST_MERGES + 1).map(lambda step: {"type": "seek", "step": step}),
    st.sampled_from([1, 5, 8, 9, 10]).map(lambda speed: {"type": "speed", "speed": speed}),
    st.integers(0, 4 * MOST_MERGES + 1).map(lambda position: {"type": "open", "position": position}),
    st.sampled_from([10, 30, 100, 300, 400, 700, 2000]),
)


@cache
def exported(merges):
    """The recording and the table of speeds in a real export."""
    page = bpelab.train("low lower newest widest", merges=merges).export("html")
    packed, constants = (re.search(f'id="{name}">([^<]*)<', page)[1] for name in ("recording", "constants"))
    return json.loads(gzip.decompress(base64.b64decode(packed))), json.loads(constants)["mergeSeconds"]


@pytest.fixture(scope="module")
def in_node():
    command = ["node", Path(__file__).with_name("drive-recording.js")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as node:

        def states(merges, events):
            recording, speeds = exported(merges)
            links = [frame["place"] for frame in recording["frames"]]
            linked = [
                event | {"link": links[min(event["position"], len(links) - 1)]}
                if isinstance(event, dict) and event["type"] == "open"
                else event
                for event in events
            ]
            print(json.dumps({"recording": recording, "mergeSeconds": speeds, "events": linked}), file=node.stdin)
            node.stdin.flush()
            return json.loads(node.stdout.readline())

        yield states


def on_server(merges, events):
    milliseconds, states = 0, []
    playhead = Playhead(lambda: milliseconds / 1000)
    for event in events:
        match event:
            case {"type": "open", "position": position}:
                playhead.load(merges, position)
            case {"type": "play", "action": action}:
                playhead.act(action)
            case {"type": "seek", "step": step}:
                playhead.seek(step)
            case {"type": "speed", "speed": speed}:
                playhead.speed = speed
            case _:
                milliseconds += event
        while playhead.tick():
            pass
        states.append([playhead.position, playhead.goal, playhead.running, playhead.seconds])
    return states


@settings(max_examples=5 * settings().max_examples)
@given(st.integers(0, MOST_MERGES), st.lists(EVENTS, min_size=5, max_size=30))
@example(2, [{"type": "seek", "step": 3}]).via("a seek past the end")
@example(2, [play("run"), 300, play("run"), 100]).via("a command that must not start the phase again")
@example(4, [{"type": "speed", "speed": len(MERGE_SECONDS)}, play("run"), 100]).via("a late timer")
def test_the_same_commands_at_the_same_times_lead_to_the_same_states(in_node, merges, events):
    events = [{"type": "open", "position": 0}, *events]
    assert in_node(merges, events) == on_server(merges, events)
