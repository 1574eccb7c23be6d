"""Byte-pair encoding, exact under each course's conventions.

Only the names in `__all__` are public. Every module below `bpelab` is private.

>>> import bpelab
>>> bpelab.train({"hug": 3, "pug": 2}, 2).merges
[('u', 'g'), ('ug', '_')]
"""

from bpelab._api import Encoding, Tokenizer, Training, load, train
from bpelab._errors import InputError

__all__ = ["Encoding", "InputError", "Tokenizer", "Training", "load", "train"]
