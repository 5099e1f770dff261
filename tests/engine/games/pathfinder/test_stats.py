import pytest

PLAIN = {"ac": 18, "fort": 19, "ref": 17, "will": 16, "perception": 10, "athletics": 19, "acrobatics": 14}
PLAIN |= {"intimidation": 15, "dc": 19}


@pytest.mark.parametrize(
    ("condition", "changes"),
    [
        ("frightened 2", dict.fromkeys(PLAIN, -2)),
        ("sickened 1", dict.fromkeys(PLAIN, -1)),
        ("clumsy 2", {"ac": -2, "ref": -2, "acrobatics": -2}),
        ("enfeebled 3", {"athletics": -3}),
        ("stupefied 2", {"will": -2, "perception": -2, "intimidation": -2, "dc": -2}),
        ("drained 2", {"fort": -2}),
        ("fatigued", {"ac": -1, "fort": -1, "ref": -1, "will": -1}),
        ("unconscious", {"ac": -6, "ref": -4, "perception": -4}),
        ("heroism --saves 1 --defence 2", {"ac": 2, "fort": 1, "ref": 1, "will": 1}),
        *[(name, {"ac": -2}) for name in ("flat-footed", "prone", "grabbed", "restrained", "paralyzed", "blinded")],
    ],
)
def test_what_each_condition_does_to_each_dc(table, condition, changes):
    played = table(f"condition Ilsa {condition}")
    dcs = {name: played.do(f"check Ogre +0 --against Ilsa.{name} --actions 0 check=9").check[1] for name in PLAIN}
    assert {name: dc - PLAIN[name] for name, dc in dcs.items() if dc != PLAIN[name]} == changes


@pytest.mark.parametrize(
    ("traits", "flag", "to_hit", "damage"),
    [
        ("reach", "", -2, -2),
        ("finesse", "", -1, -2),
        ("range 60 feet", "", -1, 0),
        ("thrown", "", -1, -2),
        ("thrown 10", "", -2, -2),
        ("thrown 10", "--thrown", -1, -2),
        ("ranged, thrown-10", "", -1, -2),
        ("spell", "", -3, 0),
        ("spell, melee", "", -3, 0),
    ],
)
def test_which_strikes_the_clumsy_the_enfeebled_and_the_stupefied_suffer_in(table, traits, flag, to_hit, damage):
    played = table(f'set Ilsa strike="it +10 ({traits}) 1d6+4 piercing"')
    played.do("condition Ilsa clumsy 1", "condition Ilsa enfeebled 2", "condition Ilsa stupefied 3")
    played.do(f"attack Ilsa Ogre {flag} 12 3")
    assert (played.check[0], played.lost("Ogre")) == (22 + to_hit, 7 + damage)


def test_what_a_condition_implies_is_in_the_working_and_not_on_the_sheet(table):
    played = table("condition Ogre prone", "attack Ilsa Ogre 2")
    assert played.terms("AC") == {"base": 17, "off-guard while prone (circumstance)": -2}
    assert played.has("Ogre") == {"prone": 1}


def test_a_brutal_strike_suffers_from_enfeebled_and_not_from_clumsy(table):
    rock = 'set Ilsa strike="rock +10 (brutal, ranged) 1d8 bludgeoning"'
    played = table(rock, "condition Ilsa clumsy 1", "condition Ilsa enfeebled 3", "attack Ilsa Ogre 5")
    assert played.check[0] == 5 + 10 - 3
