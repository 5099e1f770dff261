"""Odds worked out by icepool from a model of the rules, and shieldlog's in the same shape."""

from collections import Counter

import icepool


def figures_of(model, *dice):
    """The mean of each figure that `model` gives, over every way that the dice can fall."""
    results = icepool.map(lambda *faces: tuple(sorted(model(*faces).items())), *dice, star=False)
    means = Counter()
    for result, ways in results.items():
        for name, value in result:
            means[name] += value * ways / results.denominator()
    return {name: mean for name, mean in means.items() if mean}


def reported(odds):
    assert odds.exact
    names = ("expected_damage", "ally_damage", "shield_breaks", "stunned", "falls", "dies")
    return odds.outcomes | {name: getattr(odds, name) for name in names if getattr(odds, name)}
