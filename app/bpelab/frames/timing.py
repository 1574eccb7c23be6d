"""How long the phases last."""

from bpelab.explain.positions import Place

MERGE_SECONDS = (6.0, 4.6, 3.5, 2.7, 2.0, 1.2, 0.6, 0.25, 0.12, 0.028)
"""For each speed, from 1."""
_SHARES = {"count": 0.2, "best": 0.3, "merge": 0.3, "add": 0.2}


def phase_share(place: Place) -> float:
    """The part of a merge's time that a phase takes."""
    return _SHARES.get(place.phase, _SHARES["add"])
