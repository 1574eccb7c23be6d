"""The rows of the pair chart, and the two questions that go deeper: all pairs, and each tie rule's pick."""

from typing import get_args

import msgspec

from bpelab.bpe.history import Ranked, Run
from bpelab.bpe.options import Ties
from bpelab.bpe.pair_table import PairTable
from bpelab.bpe.setup import Pair
from bpelab.explain.positions import Place
from bpelab.explain.rounds import Role, leaders_with_choice, pair_role

PAGE = 60


class PairRow(msgspec.Struct, omit_defaults=True):
    pair: Pair
    count: str
    share: float
    """Of the highest count."""
    role: Role = ""
    new: bool = False
    lost: str = ""


def has_winner(place: Place) -> bool:
    return place.phase in ("best", "merge", "add")


def top_rows(run: Run, place: Place) -> list[PairRow]:
    if place.phase == "idle":
        return []
    ranked = leaders_with_choice(run, place.merge) if has_winner(place) else run.leaders(place.pairs_step)
    return _rows(run, place, ranked)


def page_rows(table: PairTable, place: Place, offset: int) -> list[PairRow]:
    lost = {row.pair: row.lost for row in table.run.leaders(table.step)}
    return _rows(table.run, place, [row._replace(lost=lost.get(row.pair, 0)) for row in table.rows(offset, PAGE)])


def tie_picks(table: PairTable) -> dict[str, Pair]:
    return {rule: table.best(rule)[0] for rule in get_args(Ties)} if len(table) else {}


def _rows(run: Run, place: Place, ranked: list[Ranked]) -> list[PairRow]:
    step = place.pairs_step
    highest = int(run.top[step, 0, 1])
    return [
        PairRow(
            row.pair,
            f"{row.frequency:,}",
            round(row.frequency / highest, 4),
            pair_role(run, place.merge, row) if has_winner(place) else "",
            new=step > 0 and run.token(step) in row.pair,
            lost=f"{row.lost:,}" if row.lost else "",
        )
        for row in ranked
    ]
