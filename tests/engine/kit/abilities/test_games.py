"""House rules in d20 and Pathfinder."""

import pytest

ANN = 'add Ann hp=30 ac=10 strike="sword +0 4" str=16 stress=2/9 resist=fire dies=zero side=party'
ORC = "add Orc hp=30 ac=10"


@pytest.mark.parametrize("base", ["d20", "pf2e"])
@pytest.mark.parametrize(("total", "face", "hp"), [("attack", 7, 26), ("defence", 12, 30), ("damage", 10, 23)])
def test_each_has_the_three_sums(start, book, base, total, face, hp):
    ann = 'add Ann strike="sword +0 4 slashing" side=party'
    fight = start(book(base, ours={"on": total, "add": 3}), ann, ORC, f"attack Ann Orc {face}")
    assert fight["Orc"].pools["hp"].now == hp


@pytest.mark.parametrize(
    ("add", "more"),
    [
        ("(actor.sheet.str - 10) / 2", 3),
        ("actor.sheet.stress.max - actor.sheet.stress.now", 7),
        ("1 + target.sheet.str", 0),
        ("1 + ('str' in target.sheet) + 2 * ('stress' in actor.sheet)", 3),
        ("target.conditions.worn_out + actor.conditions.worn_out", 2),
        ("('fire' in actor.resist) + (actor.dies == 'zero')", 2),
    ],
)
def test_a_rule_reads_other_keys_and_a_conditions_level(start, book, add, more):
    fight = start(book("d20", ours={"on": "damage", "add": add}), ANN, ORC, "condition Orc worn-out 2")
    fight.do("attack Ann Orc 15")
    assert fight["Orc"].pools["hp"].now == 30 - 4 - more


def test_a_rule_reaches_a_pool_of_someones_own(start, book):
    fight = start(book("d20", ours={"when": "attacked", "do": "heal {who} 1 --pool stress"}), ANN, ORC)
    fight.do("attack Ann Orc 2")
    assert fight["Ann"].pools["stress"].now == 3


@pytest.mark.parametrize("base", ["d20", "pf2e"])
def test_odds_and_simulate_see_a_rule_and_its_ruling(start, book, base):
    thorns = {"when": "attacked", "if": "actor == 'Ann'", "do": "damage {actor} 99"}
    fight = start(book(base, thorns=thorns), 'add Ann ac=99 strike="sword +9 4 slashing" side=party', ORC)

    assert [fight.odds(f"attack Ann Orc --rule thorns={choice}").attacker_dies for choice in ("on", "off")] == [1, 0]
    assert [each.wins["party"] for each in fight.simulate(5, versus="thorns=off").variants] == [0, 1]
