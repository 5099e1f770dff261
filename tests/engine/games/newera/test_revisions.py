import pytest

from shieldlog.engine.commands.quoting import split


def faces(newera):
    return {event.name: event.faces[0] for event in newera.events("rolled")}


@pytest.mark.parametrize(
    ("words", "correction"),
    [
        ("--block defense=15", "amend Mira shield-condition=0"),
        ("--block --outcome success --defense-mod +1 defense=2", "amend Mira shield=none"),
        ("--parry defense=15 durability=1", "amend Mira weapon=none"),
        ("--block-with kite defense=15", "insert 6 drop Mira kite"),
        ("--counter defense=19", "insert 6 condition Mira staggered"),
        ("--disarm defense=15", "insert 6 condition Mira stunned"),
        ("--bash --by Tor defense=15 bash-damage=1", "retract 4"),
        ("--protect Tor --helper Pip protect=15 helper1=15", "retract 4"),
        ("--protect Tor --distance 6 protect=15", "amend Tor speed=5"),
    ],
)
def test_a_reaction_that_is_no_longer_possible_falls_away_and_comes_back(newera, words, correction):
    before = newera.do(f"attack Ogre Mira {words} attack=12 damage=1")

    assert "The reaction no longer applies" in newera.reply(correction)
    assert (newera.fight.timeline.actions[-1].outcome, newera.hp("Mira"), newera.hp("Ogre")) == ("hit", 19, 40)

    newera.fight.undo()
    assert newera.fight.timeline.actions[-1] == before


def test_a_protector_dives_without_a_helper_who_cannot(newera):
    newera.do("attack Ogre Pip --protect Tor --helper Mira attack=12 protect=9 helper1=2 damage=1")
    assert newera.hp("Pip") == 20 - 5

    newera.fight.retract(3)

    assert (newera.hp("Pip"), newera["Tor"].conditions) == (20, {"prone": 1})


@pytest.mark.parametrize("correction", ["retract 3", "insert 7 condition Mira stunned"])
def test_the_other_helpers_stay_with_their_own_dice(newera, start, correction):
    newera.do("add Ulf side=party init=1")
    newera.do(
        "attack Ogre Pip --protect Tor --helper Mira --helper Ulf attack=12 protect=2 helper1=1 helper2=19 damage=1"
    )
    assert newera.fight.log()[-1].outcome == "failure"

    assert "The help no longer applies" in newera.reply(correction)

    again = start("newera", *filter(None, map(split, newera.fight.export("script").splitlines()[2:])))
    for fight in (newera.fight, again):
        assert (fight.log()[-1].outcome, fight["Ulf"].figures["reaction"]) == ("success", "no")


def test_a_party_protector_dives_without_the_block_and_the_block_stands_without_the_feat(newera):
    newera.fight.amend("Tor", "feat=party-protector")
    newera.do("attack Ogre Mira --block --protect Tor attack=12 defense=2 protect=15 damage=1")

    newera.fight.amend("Mira", "shield-condition=0")
    assert (newera.hp("Mira"), newera["Tor"].figures["reaction"]) == (24, "no")

    newera.fight.undo()
    newera.fight.amend("Tor", "feat=none")
    assert (newera.hp("Mira"), newera["Tor"].conditions) == (24 - 5, {})


@pytest.mark.parametrize(
    ("line", "correction"),
    [
        ("bash Mira Ogre 15 1", "amend Mira shield-condition=0"),
        ("disarm Mira Ogre 15 strength=2", "amend Ogre weapon=none"),
        ("attack Ogre Pip --two-handed 15 1", "amend Ogre shield=kite"),
        ("attack Ogre Pip 15 1", "insert 6 attack Ogre Pip --counter attack=2 defense=20 damage=1"),
    ],
)
def test_an_action_that_is_no_longer_possible_is_void(newera, line, correction):
    newera.do(line)

    newera.reply(correction)

    assert [action.number for action in newera.fight.timeline.actions if action.void] == [6]


def test_a_bash_keeps_its_die_as_a_block_comes_and_goes(newera):
    newera.do("bash Tor Mira 15 3")

    newera.fight.amend(6, "--block defense=17")
    assert (faces(newera)["attack"], faces(newera)["defense"], newera.hp("Mira")) == (15, 17, 24)

    newera.fight.amend(6, without=["block"])
    assert (newera.events("checked")[0].total, newera.hp("Mira")) == (15 + 5, 24 - 3)

    newera.fight.amend(6, "--block")
    assert (faces(newera)["attack"], faces(newera)["defense"]) == (15, 17)


def test_once_the_block_is_gone_a_bare_number_is_the_basher_s_again(newera):
    newera.do("bash Tor Mira --block attack=15 defense=17 bash-damage=3")
    newera.fight.amend(6, without=["block"])

    newera.fight.amend(6, "2")

    assert (newera.events("checked")[0].total, newera.hp("Mira")) == (2 + 5, 24)


def test_a_blocker_never_inherits_the_basher_s_die(newera):
    newera.do("bash Tor Mira 15 3")

    assert "Mira's defense" in newera.refusal("amend 6 --block attack=16")


def test_the_die_of_a_block_that_fell_away_is_still_the_blocker_s(newera):
    newera.do("bash Tor Mira --block attack=15 defense=17 bash-damage=3")
    newera.fight.amend("Mira", "shield=none")

    newera.fight.amend(6, "defense=2")

    assert newera.events("checked")[0].total == 15 + 5


def test_the_engine_rolls_the_same_for_a_bash_with_a_block_as_without(start):
    fight = start("newera", "add Tor shield=targe", "add Mira shield=kite")

    def first_face(line):
        rolled = next(event for event in fight.do(line).events if hasattr(event, "faces"))
        fight.undo()
        return rolled.faces

    assert first_face("bash Tor Mira") == first_face("bash Tor Mira --block")
