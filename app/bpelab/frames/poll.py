"""Ask the room: a round with its counts and winner hidden, and then the votes beside the truth."""

from collections import Counter
from collections.abc import Mapping
from itertools import chain

import msgspec

from bpelab.bpe.history import Run
from bpelab.bpe.setup import Pair
from bpelab.explain.options import MEANINGS
from bpelab.explain.positions import Place
from bpelab.frames.train import Framer
from bpelab.practice.diagnosis import MISTAKES, diagnose
from bpelab.practice.rounds import Round
from bpelab.protocol.frames import (
    Frame,
    Question,
    Tally,
)

_ALL_PAIRS = 20
_TALLIES = 5


def place_to_ask(place: Place, merges: int) -> Place | None:
    """The coming merge, before its counts show."""
    merge = place.merge + (place.phase not in ("count", "best"))
    return Place(merge, "count") if merge <= merges else None


class Poll:
    """A question to the room: open at its merge's Count pairs, revealed at Find best pair, and over elsewhere."""

    def __init__(self, name: str, run: Run, merge: int) -> None:
        self.name, self.run, self.merge = name, run, merge
        self.is_revealed = False
        self._round = Round(run, merge)
        self._mistakes: dict[Pair, str] = {}
        pairs = self._round.pairs_in_order()
        contenders = {row.pair for row in run.leaders(merge - 1)} | {run.pair(merge)}
        self.candidates = pairs if len(pairs) <= _ALL_PAIRS else [pair for pair in pairs if pair in contenders]

    def follow(self, run: Run, place: Place) -> bool:
        """Whether the poll still stands at this place."""
        if run is not self.run or place.merge != self.merge:
            return False
        self.is_revealed = self.is_revealed or place.phase == "best"
        return place.phase == ("best" if self.is_revealed else "count")

    def applied_to(self, frame: Frame, framer: Framer, votes: Mapping[str, Pair]) -> Frame:
        place = f"{frame.place}&ask={self.name}"
        if self.is_revealed:
            tallies = self._tallies(Counter(votes.values())) if votes else []
            styles = frame.styles | framer.styles(chain(*(tally.pair for tally in tallies)))
            return msgspec.structs.replace(frame, place=place, question=Question(self.name, [], tallies), styles=styles)
        rule = MEANINGS["ties"][self.run.options.ties]
        return msgspec.structs.replace(
            frame,
            place=place,
            question=Question(self.name, self.candidates, None),
            narration=[f"Round {self.merge:,}: which pair is merged next? On a tie, take {rule[0].lower()}{rule[1:]}"],
            example=None,
            pairs=[],
            styles=frame.styles | framer.styles(chain(*self.candidates)),
        )

    def _tallies(self, votes: Counter[Pair]) -> list[Tally]:
        winner, most = self.run.pair(self.merge), max(votes.values())
        # Equal votes go in corpus order, so that the table is the same when a restart has them resent.
        wrong = [pair for pair in self.candidates if votes[pair] and pair != winner]
        popular = sorted(wrong, key=lambda pair: -votes[pair])[: _TALLIES - 1]
        return [
            Tally(pair, f"{self._round.table.count(pair):,}", votes[pair], votes[pair] / most, self._note(pair))
            for pair in (winner, *popular)
        ]

    def _note(self, pair: Pair) -> str:
        if pair == self.run.pair(self.merge):
            return "The right pair"
        if pair not in self._mistakes:
            named = [MISTAKES[finding.mistake] for finding in diagnose(self._round, pair) if finding.mistake]
            self._mistakes[pair] = named[0] if named else "A lower count"
        return self._mistakes[pair]
