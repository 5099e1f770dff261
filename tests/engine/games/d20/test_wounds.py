import pytest

DOWN = {"unconscious": 1, "dying": 1}


@pytest.mark.parametrize(
    ("lines", "conditions"),
    [
        (("damage Ann 12",), DOWN),
        (("damage Ann 23",), DOWN),
        (("damage Ann 24",), {"dead": 1}),
        (("set Ann dies=zero", "damage Ann 12"), {"dead": 1}),
        (("rule death-saves=no", "damage Ann 12"), {"dead": 1}),
        (("set Ann hp=0",), DOWN),
        (("damage Ann 12", "damage Ann 1"), DOWN | {"death-failures": 1}),
        (("damage Ann 12", "damage Ann 12"), {"dead": 1}),
        (("damage Ann 12", "set Ann temp=5", "damage Ann 5"), DOWN),
        (("damage Ann 12", "attack Ogre Ann 20 2 critical=2"), DOWN | {"death-failures": 2}),
        (("damage Ann 12", "damage Ann 1", "heal Ann 1"), {}),
        (("damage Ann 12", "damage Ann 1", "condition Ann dying --end"), {"unconscious": 1}),
        (("damage Ann 12", "condition Ann dying --end", "damage Ann 1"), DOWN | {"death-failures": 1}),
    ],
)
def test_at_no_hit_points(table, lines, conditions):
    assert table(*lines)["Ann"].conditions == conditions


def test_a_foe_is_dead_at_nothing(table):
    assert table("damage Ogre 59")["Ogre"].conditions == {"dead": 1}


@pytest.mark.parametrize(
    ("faces", "conditions", "hp"),
    [
        ((9, 10), DOWN | {"death-failures": 1, "death-successes": 1}, 0),
        ((10, 9, 19, 15), {"unconscious": 1}, 0),
        ((2, 1), {"dead": 1}, 0),
        ((2, 20), {}, 1),
    ],
)
def test_death_saves(table, faces, conditions, hp):
    ann = table("damage Ann 12", *[f"round death={face}" for face in faces])["Ann"]
    assert (ann.conditions, ann.pools["hp"].now) == (conditions, hp)
