"""Short ways to train and to write down merges."""

import bpelab

CLASSIC = {"low": 5, "lower": 2, "newest": 6, "widest": 3}


def run_of(corpus, merges=10, **keywords):
    return bpelab.train(corpus, merges, **keywords)._run


def pairs(written):
    """`e+s ␣+t` stands for [("e", "s"), (" ", "t")]."""
    return [tuple(pair.replace("␣", " ").split("+")) for pair in written.split()]
