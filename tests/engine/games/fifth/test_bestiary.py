"""The expected numbers are the SRD's."""

import json
import re
from pathlib import Path

import pytest

from shieldlog.engine.games import fifth
from shieldlog.engine.games.registry import library_of
from shieldlog.events.event_types import Remarked, Warned

BESTIARY = json.loads(Path(fifth.__file__).with_name("monsters.json").read_text(encoding="utf-8"))
ANN = "add Ann hp=5000 ac=1 init=1 side=party " + " ".join(
    f"{score}-save=-30" for score in ("str", "dex", "con", "int", "wis", "cha")
)
"""Every attack hits her, and she fails every save."""


def values(name, key):
    return [each.partition("=")[2] for each in BESTIARY[name] if each.startswith(f"{key}=")]


def moves(name):
    """All of its strikes and its own actions, but for spells that only some targets can have."""
    for strike in values(name, "strike"):
        yield f'attack Foe Ann --weapon "{re.split(" [+-]", strike)[0]}" attack=15'
    for own in values(name, "own"):
        ability, _, written = own.partition(" ")
        table = json.loads(written)
        like = library_of("fifth", "abilities").get(table.get("like", ""), {})
        if ability == "charge" and "on" in table:
            weapon = re.search("strike == '(.*?)'", table["if"])[1]
            yield f'attack Foe Ann --weapon "{weapon}" --with charge attack=15'
        elif not {"on", "when"} & {*like, *table} and "if" not in like:
            yield f"act Foe {ability} --at Ann"


def faults(action):
    remarks = [each.text for each in action.events if type(each) is Remarked]
    warnings = [each.text for each in action.events if type(each) is Warned]
    return warnings + [text for text in remarks if re.search("goes no further|is not used", text)]


@pytest.mark.parametrize("letter", sorted({name[0] for name in BESTIARY}))
def test_every_creature_joins_and_does_all_that_it_can_without_a_fault(start, letter):
    for name in [name for name in BESTIARY if name[0] == letter]:
        fight = start("5e", ANN)
        assert not faults(fight.do(f'add Foe monster="{name}" init=20')), name
        for move in moves(name):
            assert not faults(fight.do(move)), (name, move)
            fight.undo()


def test_it_holds_the_whole_srd_and_only_the_names_of_what_is_left():
    assert len(BESTIARY) == 330
    assert not [text for name in BESTIARY for text in values(name, "gm") if re.search(r"\.|\b[Tt]he [a-z]", text)]


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("Ogre", {"hp=68", "ac=11", "strike=greatclub +6 (melee) 2d8+4 bludgeoning"}),
        ("Troll", {"hp=94", "attacks=3", "regeneration=15 unless acid or fire", "dies=unregenerated"}),
        ("Hydra", {"attacks=5"}),
        ("Sphinx of Valor", {"attacks=2", "multiattack=first-roar"}),
        ("Pit Fiend", {"attacks=4", "routine=bite,devilish claw,devilish claw,fiery mace"}),
        ("Young Brass Dragon", {"attacks=3", "multiattack=sleep-breath", "replaces=2"}),
        ("Will-o'-Wisp", {"str=1", "dex=28"}),
        ("Ancient Red Dragon", {"hp=507", "dex-save=7", "wis-save=9", "cha=27", "legendary=3"}),
    ],
)
def test_a_creature_has_the_srds_numbers(name, keys):
    assert keys <= {*BESTIARY[name]}


def test_a_second_failure_against_the_basilisk_petrifies(start):
    fight = start("5e", "add Basilisk init=20", "add Ann hp=30 init=1 side=party")

    fight.do("act Basilisk petrifying-gaze --at Ann save=11")
    assert set(fight["Ann"].conditions) == {"restrained"}

    fight.do("round ann.petrifying-gaze=11")
    assert set(fight["Ann"].conditions) == {"petrified"}


def test_a_vampire_spawn_gains_what_its_bite_drains(start):
    fight = start("5e", 'add Spawn monster="Vampire Spawn" init=20', "add Ann hp=30 init=1 side=party")
    fight.do("damage Spawn 20")

    fight.do("act Spawn bite --at Ann save=13 damage=1 damage2=10")

    assert (fight["Ann"].pools["hp"].now, fight["Ann"].pools["hp"].max) == (30 - 4 - 10, 30 - 10)
    assert fight["Spawn"].pools["hp"].now == 90 - 20 + 10
