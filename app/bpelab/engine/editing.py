"""What each change of corpus, convention, max merges or choices asks for, and where the position goes."""

import threading
from typing import NamedTuple

from bpelab._errors import InputError
from bpelab._limits import MB, Limits
from bpelab.bpe.options import Options, convention_options, resolve_options
from bpelab.bpe.setup import DEFAULT_MERGES, Choice
from bpelab.corpus.presets import DEFAULT_PRESET, find_preset
from bpelab.engine.preparing import Order, Unread, packed
from bpelab.explain.positions import Place
from bpelab.formats.document import Document
from bpelab.formats.links import read_link, storage_key
from bpelab.formats.saved import looks_saved, read_saved
from bpelab.protocol import commands

_LARGEST_KEPT_UNREAD = MB
# A few compressed kilobytes can unpack to the whole limit, so only one thread at a time may try.
_UNPACKING = threading.Lock()


class Draft(NamedTuple):
    order: Order
    place: Place | None = Place()
    """None stays where the session is."""
    preset: str | None = None
    name: str = ""
    unread: Unread | None = None
    """How a source is read depends on the options, so it is read again when they change."""
    was_read: bool = False
    notices: tuple[str, ...] = ()


def first_draft() -> Draft:
    return _preset(DEFAULT_PRESET, DEFAULT_MERGES)


def edit(current: Draft, command: commands.Edit, data: bytes, limits: Limits) -> Draft:
    order = current.order
    match command:
        case commands.Open(link=link):
            if not link.strip("#"):
                return first_draft()
            with _UNPACKING:
                stored = read_link(link, limits, data)
            return _restored(stored, data if storage_key(data) and f"stored={storage_key(data)}" in link else b"")
        case commands.UsePreset(name=name):
            return _preset(name, order.max_merges)
        case commands.UseText() if looks_saved(data):
            return _restored(read_saved(data, limits))
        case commands.UseText(name=name, format=format):
            limits.check_file(len(data))
            unread = Unread(data, format)
            kept = unread if len(data) <= _LARGEST_KEPT_UNREAD else None
            return Draft(Order(unread, order.options, order.max_merges), name=name[:200], unread=kept, was_read=True)
        case commands.UseConvention(name=name):
            return _with_options(current, convention_options(name))
        case commands.SetOptions(changes=changes):
            return _with_options(current, resolve_options(order.options, **changes))
        case commands.SetMaxMerges(merges=merges):
            limits.check_merges(merges)
            fitting = tuple(choice for choice in order.choices if choice.step <= merges)
            return current._replace(order=order._replace(max_merges=merges, choices=fitting), place=None)
        case commands.Choose(merge=merge, pair=pair):
            return _with_choice(current, merge, (Choice(merge, *pair),))
        case commands.Unchoose(merge=merge):
            return _with_choice(current, merge, ())


def _preset(name: str, max_merges: int) -> Draft:
    preset = find_preset(name)
    return Draft(Order(packed(preset.corpus), preset.options, max_merges), preset=name)


def _restored(stored: Document, data: bytes = b"") -> Draft:
    setup = stored.setup
    order = Order(packed(setup.corpus, data), setup.options, setup.max_merges, setup.choices)
    return Draft(order, stored.place, stored.preset, stored.name)


def _with_options(current: Draft, options: Options) -> Draft:
    order = Order(current.unread or current.order.source, options, current.order.max_merges)
    return current._replace(order=order, place=Place())


def _with_choice(current: Draft, merge: int, choice: tuple[Choice, ...]) -> Draft:
    if merge < 1:
        raise InputError("Steps count from 1.")
    earlier = tuple(choice for choice in current.order.choices if choice.step < merge)
    return current._replace(order=current.order._replace(choices=earlier + choice), place=Place(merge, "best"))
