"""A position is one integer over all phases of all merges: 0 is Idle, then four for each merge, then Done."""

from typing import Literal, NamedTuple

Phase = Literal["idle", "count", "best", "merge", "add", "done"]
CYCLE: tuple[Phase, ...] = ("count", "best", "merge", "add")
PHASE_NAMES: dict[Phase, str] = {
    "idle": "Idle",
    "count": "Count pairs",
    "best": "Find best pair",
    "merge": "Merge",
    "add": "Add to vocabulary",
    "done": "Done",
}


class Place(NamedTuple):
    """A position by name. `merge` is the merge under way, from 1: 0 at Idle and the last one at Done."""

    merge: int = 0
    phase: Phase = "idle"

    @property
    def in_cycle(self) -> bool:
        return self.phase in CYCLE

    @property
    def words_step(self) -> int:
        """The merges that show in the words."""
        return self.merge - (self.phase in ("count", "best"))

    @property
    def rules_step(self) -> int:
        """The merges that show in the vocabulary."""
        return self.merge - (self.phase in ("count", "best", "merge"))

    @property
    def pairs_step(self) -> int:
        """The merges that show in the pair counts."""
        return self.merge - self.in_cycle


END = Place(phase="done")
"""Done, however many merges the run has."""


def done_position(merges: int) -> int:
    return len(CYCLE) * merges + 1


def place_at(position: int, merges: int) -> Place:
    if position == 0:
        return Place()
    if position >= done_position(merges):
        return Place(merges, "done")
    merge, phase = divmod(position - 1, len(CYCLE))
    return Place(merge + 1, CYCLE[phase])


def position_of(place: Place, merges: int) -> int:
    """A place past the end of the run is Done."""
    if place.phase == "done" or place.merge > merges:
        return done_position(merges)
    if place.phase == "idle" or place.merge == 0:
        return 0
    return len(CYCLE) * (place.merge - 1) + CYCLE.index(place.phase) + 1


def step_target(position: int, merges: int) -> int:
    return min(done_position(merges), position - position % len(CYCLE) + len(CYCLE))


def back_target(position: int, merges: int) -> int:
    before = max(0, min(position, done_position(merges) - 1) - 1)
    return before - before % len(CYCLE)
