"""Pathfinder through what every game has: the questions, odds, explain and replay, and the players' view."""

from fractions import Fraction
from itertools import product

import pytest

from shieldlog.engine.commands.quoting import split
from shieldlog.engine.table.sitting import answer
from shieldlog.projections.styled_text import plain

THREE_PARTS = 'set Ogre strike="hook +12 (deadly d4) 2d4+3 piercing plus 1d6 fire plus 1d4 cold"'


def by_hand(ac, hardness):
    """Ilsa's mean loss and the chance that her shield breaks, with fire resisted by 2 and 3 more from cold."""
    damage, breaks = Fraction(0), Fraction(0)
    dice = list(product(range(1, 5), range(1, 5), range(1, 7), range(1, 5), range(1, 5)))
    for face, (one, two, fire, cold, deadly) in product(range(2, 21), dice):
        if face + 12 >= ac:
            times = 2 if face + 12 >= ac + 10 or face == 20 else 1
            total = (one + two + 3) * times + deadly * (times - 1) + max(0, fire * times - 2) + cold * times + 3
            damage += min(40, total - hardness)
            breaks += bool(hardness) and total - hardness >= 10
    return float(damage / 20 / len(dice)), float(breaks / 20 / len(dice))


def test_odds_are_exact_with_and_without_a_raised_shield_and_a_block(table):
    played = table(THREE_PARTS, 'set Ilsa resist="fire 2" weak="cold 3"')
    odds = played.fight.odds("attack Ogre Ilsa")
    found = {"none": odds, **odds.reactions}
    expected = {"none": by_hand(18, 0), "raised": by_hand(20, 0), "raised block": by_hand(20, 5)}
    assert {name: (each.expected_damage, each.shield_breaks) for name, each in found.items()} == {
        name: pytest.approx(figures) for name, figures in expected.items()
    }
    assert all(each.exact for each in found.values())
    assert odds.outcomes == {"critical-hit": 0.25, "hit": 0.5, "miss": 0.2, "critical-miss": 0.05}
    blocked = played.do("raise Ilsa").fight.odds("attack Ogre Ilsa").reactions
    assert {name: each.expected_damage for name, each in blocked.items()} == {"block": pytest.approx(by_hand(20, 5)[0])}


def test_the_odds_of_a_spell_are_over_all_its_targets(table):
    odds = table("add Imp hp=99 init=1").fight.odds("cast Ilsa bolt --at foes --damage 10 --save will --dc 14")
    ogre, imp = (1 * 0 + 10 * 5 + 8 * 10 + 1 * 20) / 20, (1 * 0 + 6 * 5 + 9 * 10 + 4 * 20) / 20
    assert (odds.expected_damage, odds.ally_damage) == (pytest.approx(ogre + imp), 0)


def said(played, line):
    return "\n".join(map(plain, answer(played.fight, split(line)).lines))


@pytest.mark.parametrize(
    ("other", "lines"),
    [
        ("block-order=before", ['set Ilsa resist="all 2"', "raise Ilsa", "attack Ogre Ilsa --block 10 2"]),
        ("block-stops=physical", ["raise Ilsa", 'attack Ogre Ilsa --block --extra "3 fire" 10 2']),
        ("resistances=each-type", ['set Ilsa resist="all 2"', "damage Ilsa 3 fire plus 3 cold"]),
        ("wounded-adds=damage", ["condition Ilsa wounded 1", "damage Ilsa 40", "damage Ilsa 1"]),
        ("fallen-shield=strapped", ["damage Ilsa 40"]),
        ("early-reactions=no", ["act Ogre growls --reaction"]),
    ],
)
def test_explain_and_replay_see_each_ruling(table, other, lines):
    played = table(*lines)
    assert f"Under {other} it would have gone otherwise" in said(played, "explain")
    assert "Nothing changes" not in said(played, f"replay --rule {other}")


def test_the_headline_has_the_strikes_total_and_not_the_flat_checks(table):
    assert "sword: 13 against AC 17, a miss." in said(table(), "attack Ilsa Ogre --flat 5 flat=12 attack=3")
    assert "sword: 4, a miss." in said(table(), "attack Ilsa Ogre --flat 5 flat=4")


def test_the_players_get_none_of_a_foes_numbers(table):
    played = table('set Ogre resist="slashing 3" shield=steel feat=shield-block', "raise Ogre")
    story = played.do("attack Ilsa Ogre --block 12 8", "trip Ilsa Ogre 15").fight.export("text", players=True)
    assert "Ogre raises a shield" in story
    assert [word for word in ("resistance to", "hardness", "100", "against") if word in story] == []


def test_status_says_a_level_of_one_where_the_condition_has_levels(table):
    played = table("condition Ogre frightened", "condition Ogre prone")
    assert plain(played.answer("status").lines[-1]).endswith("frightened 1, prone")
