"""The guided lesson: stops, as data in corpora/lesson/."""

from functools import cache

import msgspec

from bpelab._assets import asset_folder


class Stop(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    """Links name a stop by this, so it never changes."""
    title: str
    link: str
    text: str
    question: str
    choices: dict[str, str]
    """Each with the reply that it gets."""
    answer: str


@cache
def lesson() -> list[Stop]:
    return msgspec.json.decode((asset_folder("corpora") / "lesson" / "stops.json").read_bytes(), type=list[Stop])
