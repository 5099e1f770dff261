import pytest

from shieldlog.events import BlockAttempted

AXE = 'set Ogre strike="axe +12 3 fire plus 12 slashing"'


def costs(played):
    return played.lost("Ilsa"), 20 - played["Ilsa"].shield.now


@pytest.mark.parametrize(
    ("order", "stops", "defence", "bearer", "shield"),
    [
        ("after", "all", 'resist="slashing 4"', 6, 6),
        ("before", "all", 'resist="slashing 4"', 6, 10),
        ("after", "physical", 'resist="slashing 4"', 6, 3),
        ("before", "physical", 'resist="slashing 4"', 6, 7),
        ("after", "all", 'resist="slashing 9"', 1, 1),
        ("before", "all", 'resist="slashing 9"', 3, 10),
        ("after", "physical", 'resist="slashing 9"', 3, 0),
        ("before", "all", "immune=fire", 7, 10),
        ("before", "all", 'hardness=12 weak="slashing 5"', 3, 3),
        ("after", "all", 'hardness=12 weak="slashing 5"', 8, 8),
    ],
)
def test_what_the_bearer_and_the_shield_take_under_each_ruling(table, order, stops, defence, bearer, shield):
    lines = (AXE, f"set Ilsa {defence}", "raise Ilsa", "attack Ogre Ilsa --block 10")
    assert costs(table(*lines, block_order=order, block_stops=stops)) == (bearer, shield)


@pytest.mark.parametrize("order", ["after", "before"])
def test_with_no_physical_damage_to_take_there_is_no_block_and_the_reaction_stays(table, order):
    played = table(AXE, 'set Ilsa resist="slashing 12"', "raise Ilsa", "attack Ogre Ilsa --block 10", block_order=order)
    assert (costs(played), played.events(BlockAttempted), played.figure("Ilsa", "reactions")) == ((3, 0), [], 1)


def test_a_shield_that_breaks_is_lowered_at_once(table):
    played = table("raise Ilsa", "attack Ogre Ilsa --block 10 8")
    assert (played.outcome, costs(played), played["Ilsa"].shield.broken) == ("hit", (10, 10), True)
    assert played.has("Ilsa") == {}


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([], "not raised"),
        (["raise Ilsa", "set Ilsa feat=none"], "lacks the feat shield-block"),
        (["raise Ilsa", "act Ilsa ducks --reaction"], "no reaction left"),
        (["raise Ilsa", "condition Ilsa stunned 1"], "stunned, and has no reaction"),
        (["raise Ilsa", "drop Ilsa shield"], "no shield in hand"),
        (["raise Ilsa", "damage Ilsa 10 --shield"], "broken"),
    ],
)
def test_it_is_refused_before_any_roll(table, lines, cause):
    table(*lines).refuses("attack Ogre Ilsa --block", cause)


def test_a_shield_warden_blocks_for_an_ally(table):
    played = table("add Vex hp=20 ac=15 side=party init=1", "raise Ilsa")
    played.refuses("attack Ogre Vex --block-by Ilsa", "shield-warden")
    played.do("set Ilsa feat=shield-block,shield-warden", "attack Ogre Vex --block-by Ilsa 5 2")
    assert (played.lost("Vex"), costs(played), played.figure("Ilsa", "reactions")) == (4, (0, 4), 0)
    played.refuses("attack Vex Ogre --block-by Ilsa", "no ally")


def test_a_block_falls_away_when_a_correction_takes_the_raise(table):
    played = table("raise Ilsa", "attack Ogre Ilsa --block 10 2")
    played.fight.retract(4)
    assert costs(played) == (9, 0)


def test_a_shield_warden_is_offered_a_block_only_for_an_ally(table):
    """A simulation takes what is offered, and reports a block that is then refused."""
    played = table(
        'add Vex side=party init=15 strike="knife +20 1 piercing"', "set Ilsa feat=shield-block,shield-warden"
    )
    assert played.fight.simulate(3).warnings == []
