"""Commands in any order, good and bad. The machine keeps its own account of the setup, and asks the oracle."""

import json

import msgspec
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from bpelab.bpe.options import CONVENTIONS, Options, convention_options
from bpelab.protocol.frames import Frame
from bpelab.protocol.replies import Failure
from tests import oracle, strategies
from tests.engine.agreement import assert_agrees
from tests.engine.viewer import Viewer

ACTIONS = ["run", "pause", "step", "next", "previous", "back", "reset"]
FIELDS = {"play": "action", "seek": "step", "speed": "speed", "merges": "merges", "preset": "name", "view": "view"}
junk = st.sampled_from([None, -1, 1.5, 10**30, "", "no such", "\ud800", [], [[]], [-1, 2], {"x": 1}])


class AnyOrder(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.viewer = Viewer()
        self.viewer.send("open")
        self.counts = {"low": 5, "lower": 2, "newest": 6, "widest": 3}
        self.options, self.max_merges, self.choices = convention_options("textbook"), 10, {}
        self.checked = 0

    def expected(self):
        counts = {}
        for word, count in self.counts.items():
            # A special string may cut a word of a table.
            for part, special in oracle.cut(word, self.options):
                if part and not special:
                    counts[part] = counts.get(part, 0) + count
        return oracle.train(counts, self.options, self.max_merges, self.choices), counts

    def started_again(self):
        self.choices = {}
        assert (self.viewer.place, self.viewer.frame.running) == ((0, "idle"), False)

    @rule(actions=st.lists(st.sampled_from(ACTIONS), min_size=1, max_size=4))
    def play(self, actions):
        self.viewer.play(*actions)

    @rule(waits=st.lists(st.sampled_from([0.01, 0.7, 60]), min_size=1, max_size=6))
    def wait(self, waits):
        for seconds in waits:
            self.viewer.wait(seconds)

    @rule(step=st.integers(0, 14))
    def seek(self, step):
        assert self.viewer.send("seek", step=step).step == min(step, self.viewer.summary.merges)

    @rule(speed=st.integers(1, 10))
    def speed(self, speed):
        self.viewer.send("speed", speed=speed)

    @rule(counts=strategies.word_counts().filter(lambda counts: len("".join(counts).encode()) < 200))
    def words(self, counts):
        self.viewer.use(json.dumps(counts), "counts")
        if list(counts.items()) != list(self.counts.items()):
            self.counts = counts
            self.started_again()

    @rule(name=st.sampled_from(list(CONVENTIONS)))
    def convention(self, name):
        self.viewer.send("convention", name=name)
        self.options = convention_options(name)
        self.started_again()

    @rule(options=strategies.options())
    def change_options(self, options):
        self.viewer.send("options", changes=msgspec.to_builtins(options))
        self.options = options
        self.started_again()

    @rule(merges=st.integers(0, 20))
    def change_max_merges(self, merges):
        self.viewer.send("merges", merges=merges)
        self.max_merges = merges
        self.choices = {merge: pair for merge, pair in self.choices.items() if merge <= merges}

    @rule(merge=st.integers(1, 5), rank=st.integers(0, 14))
    def choose(self, merge, rank):
        steps = self.expected()[0].steps
        if merge >= len(steps):
            assert self.viewer.attempt("choose", merge=merge, pair=[0, 1])
            return
        pairs = steps[merge - 1].pairs
        pair = pairs[rank % len(pairs)][0]
        self.viewer.send("choose", merge=merge, pair=pair)
        self.forget_choices_from(merge)
        if pair != pairs[0][0]:
            self.choices[merge] = pair

    @rule(merge=st.integers(1, 5))
    def unchoose(self, merge):
        self.viewer.send("unchoose", merge=merge)
        self.forget_choices_from(merge)

    def forget_choices_from(self, merge):
        self.choices = {earlier: pair for earlier, pair in self.choices.items() if earlier < merge}

    @rule()
    def reconnect(self):
        lost, self.viewer, self.checked = self.viewer, Viewer(), 0
        self.viewer.send("open", link=lost.link, goal=lost.frame.goal, running=lost.frame.running)
        assert (self.viewer.link, self.viewer.frame.goal) == (lost.link, lost.frame.goal)

    @rule(kind=st.sampled_from(["pairs", "ties", "examples", "save"]))
    def ask(self, kind):
        assert self.viewer.ask(kind).__struct_config__.tag in ("answer", "file")

    @rule(kind=st.sampled_from(list(FIELDS)), value=junk)
    def malformed_field(self, kind, value):
        assert self.is_refused(kind, **{FIELDS[kind]: value})

    @rule(name=st.sampled_from([*Options.__struct_fields__, "base"]), value=st.sampled_from([1.5, [[]], {"x": 1}]))
    def malformed_option(self, name, value):
        assert self.is_refused("options", changes={name: value})

    @rule(length=st.integers(1, 10), tail=st.sampled_from(["=", "&v=x", "&v=3"]))
    def malformed_link(self, length, tail):
        assert self.is_refused("open", link=self.viewer.link[:length] + tail)

    def is_refused(self, kind, **fields):
        summary = self.viewer.summary
        heard = len(self.viewer.heard)
        self.viewer.post(kind, **fields)
        return isinstance(self.viewer.heard[heard], Failure) and self.viewer.summary is summary

    @invariant()
    def every_frame_agrees_with_the_oracle(self):
        result, counts = self.expected()
        frames = self.viewer.all(Frame)
        for frame in frames[self.checked :]:
            assert_agrees(frame, result, counts, self.max_merges)
        self.checked = len(frames)
        assert self.viewer.summary.choices == sorted(self.choices)


TestAnyOrder = AnyOrder.TestCase
TestAnyOrder.settings = settings(stateful_step_count=30)
