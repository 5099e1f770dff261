import pytest


@pytest.mark.parametrize(("traits", "penalties"), [("reach", [0, -5, -10, -10]), ("agile", [0, -4, -8, -8])])
def test_the_multiple_attack_penalty(table, traits, penalties):
    played = table(f'set Ilsa actions=4 strike="it +0 ({traits}) 1 piercing"')
    assert [played.do("attack Ilsa Ogre 5").check[0] - 5 for _ in penalties] == penalties
    assert played.do("attack Ilsa Ogre 5").check[0] == 5  # the turn is the ogre's


def test_every_attack_action_counts_and_no_other(table):
    played = table("set Ilsa actions=9", "demoralize Ilsa Ogre 2", "raise Ilsa", "shove Ilsa Ogre 5")
    assert (played.check[0], played.do("trip Ilsa Ogre 5").check[0]) == (14, 10)
    assert (played.do("attack Ilsa Ogre --map 1 2").check[0], played.do("attack Ilsa Ogre 2").check[0]) == (7, 2)


@pytest.mark.parametrize("line", ["attack Ilsa Ogre", "trip Ilsa Ogre", "cast Ilsa light", "ready Ilsa sword"])
def test_the_restrained_and_the_paralyzed_cannot(table, line):
    for condition in ("restrained", "paralyzed"):
        table("drop Ilsa steel", f"condition Ilsa {condition}").refuses(line, f"is {condition}")
