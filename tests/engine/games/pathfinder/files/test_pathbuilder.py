import pytest

from shieldlog.engine.games.pathfinder.stats import SKILLS


def export(**changes):
    ranks = {"classDC": 2, "perception": 4, "fortitude": 4, "reflex": 2, "will": 2, "athletics": 2, "martial": 4}
    build = {
        "name": "Sigrún",
        "level": 5,
        "keyability": "str",
        "abilities": {"str": 19, "dex": 14, "con": 16, "int": 10, "wis": 12, "cha": 9, "breakdown": {"x": []}},
        "attributes": {"ancestryhp": 8, "classhp": 10, "bonushp": 2, "bonushpPerLevel": 1},
        "proficiencies": dict.fromkeys(SKILLS, 0) | ranks | {"unarmed": 2},
        "acTotal": {"acTotal": 22, "shieldBonus": None},
        "mods": {"Athletics": {"Item Bonus": 1, "Untyped Bonus": 1}},
        "feats": [["Shield Block", None, "Awarded Feat", 1], ["Fleet"]],
        "specials": ["Reactive Strike", ""],
        "resistances": ["fire 2"],
    }
    return {"success": True, "build": build | changes}


def weapon(name, **more):
    return {"name": name, "die": "d6", "attack": 14, "damageBonus": 4, "damageType": "P", "str": "", "mat": None} | more


def strikes(card):
    return [each.terms["strike"] for each in card.items if each.kind == "weapon"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_sheet_is_worked_out(joined, encoding):
    card, warnings = joined(export(), encoding)
    names = ("ac", "fort", "ref", "will", "perception", "athletics", "acrobatics", "intimidation", "dc")
    assert [card.stats[name] for name in names] == [22, 12, 9, 8, 10, 13, 2, -1, 21]
    assert (card.name, card.side, card.pools["hp"].now, warnings) == ("Sigrún", "party", 10 + 5 * 14, "")
    assert (card.stats["feat"], card.stats["resist"]) == (("shield-block", "reactive-strike"), ("fire 2",))
    assert strikes(card) == ["fist +11 (agile, finesse, nonlethal, unarmed) 1d4+4 bludgeoning"]


def test_the_dc_is_the_best_casters(joined):
    casters = [{"ability": "cha", "proficiency": 2}, {"ability": "wis", "proficiency": 2}]
    assert joined(export(spellCasters=casters))[0].stats["dc"] == 18


@pytest.mark.parametrize(
    ("rune", "dice", "deadly"), [("striking", 2, "d8"), ("greaterStriking", 3, "2d8"), ("majorStriking", 4, "3d8")]
)
def test_a_weapon_has_the_tables_traits_its_rune_and_its_extra_damage(joined, rune, dice, deadly):
    rapier = weapon("Rapier", str=rune, mat="Cold Iron (Low-Grade)", extraDamage=["1d6 Fire", "+2 Precision"])
    assert strikes(joined(export(weapons=[rapier]))[0])[0] == (
        f"rapier +14 (deadly-{deadly}, finesse, magical, cold-iron) {dice}d6+4 piercing plus 1d6 fire plus 2 precision"
    )


def test_a_shield_brings_a_bash(joined):
    card, _ = joined(export(armor=[{"name": "Sturdy Shield (Minor)", "prof": "shield", "worn": True}]))
    assert (card.shield.name, strikes(card)[-1]) == ("sturdy minor", "shield bash +13 1d4+4 bludgeoning")


def test_what_the_rulebook_lacks_is_named(joined):
    armour = [{"name": "Odd Plank", "prof": "shield"}, {"name": "Hide", "worn": True, "res": "resilient"}]
    _, warnings = joined(export(weapons=[weapon("Gnome Fork", extraDamage=["some more"])], armor=armour))
    assert [word for word in ("gnome fork", "some more", "Odd Plank", "resilient") if word not in warnings] == []


@pytest.mark.parametrize(("given", "kind"), [("S/P", "slashing"), ("Modular", "untyped")])
def test_an_odd_type_of_damage_is_named_and_does_not_keep_the_character_out(joined, given, kind):
    card, warnings = joined(export(weapons=[weapon("Mace", damageType=given)]))
    assert (strikes(card)[0], f"given as {given}" in warnings) == (f"mace +14 1d6+4 {kind}", True)


@pytest.mark.parametrize(
    ("made", "hardness", "hp"),
    [
        ({"runes": ["Reinforcing (Moderate)"]}, 8, 84),
        ({"mat": "Cold Iron (Standard-Grade)"}, 7, 28),
        ({"mat": "Cold Iron (High-Grade)", "runes": ["Greater Reinforcing"]}, 15, 120),
    ],
)
def test_a_shields_rune_and_material(joined, made, hardness, hp):
    card, warnings = joined(export(armor=[{"name": "Steel Shield", "prof": "shield"} | made]))
    assert (card.items[-1].terms["hardness"], card.shield.now, card.shield.max, warnings) == (hardness, hp, hp, "")


def test_a_weapon_is_thrown_with_dexterity_and_may_be_held_in_two_hands(against):
    played = against(export(weapons=[weapon("Spear"), weapon("Staff", die="d4")]))
    assert played.do("attack Foe Ogre --thrown 2").check[0] == 2 + 14 - 4 + 2
    assert played.do("attack Foe Ogre --weapon staff --two-handed --map 0 5 8").lost("Ogre") == 12


@pytest.mark.parametrize(
    ("feature", "rank", "bonus"),
    [("Weapon Specialization", 2, 4), ("Weapon Specialization", 4, 6), ("Greater Weapon Specialization", 6, 10)],
)
def test_weapon_specialization_counts_for_a_fist(joined, feature, rank, bonus):
    card, _ = joined(export(specials=[feature], proficiencies={"unarmed": rank}))
    assert strikes(card)[0].endswith(f"1d4+{bonus} bludgeoning")


@pytest.mark.parametrize(("level", "improvised"), [(3, 1), (5, 4), (7, 7)])
def test_untrained_improvisation_counts_for_every_untrained_skill(joined, level, improvised):
    card, _ = joined(export(level=level, feats=[["Untrained Improvisation"]]))
    assert (card.stats["stealth"], card.stats["athletics"]) == (improvised + 2, level + 2 + 4 + 2)


def test_a_field_that_is_missing_is_named_and_not_guessed(joined):
    card, warnings = joined(
        export(
            weapons=[{"name": "Mace", "attack": 9, "die": "d6"}],
            abilities={"str": 18},
            spellCasters=[{"ability": "str"}],
        )
    )
    assert strikes(card)[0] == "mace +9 1d6 untyped"
    assert [word for word in ("type of damage", "damage bonus", "wis", "0.proficiency") if word not in warnings] == []


def test_feats_are_applied_or_named(joined):
    feats = ["Incredible Initiative", "Battle Medicine", "Orc Ferocity", "Bastion Dedication", "Additional Lore"]
    rune = weapon("Mace", runes=["Keen"])
    card, warnings = joined(export(feats=[[name] for name in feats], specials=["Sneak Attack 2d6"], weapons=[rune]))
    assert (card.stats["ability"], card.stats["own"]) == (("battle-medicine", "sneak-attack"), ("ferocity",))
    assert [name for name in (*feats, "Keen") if name in warnings] == ["Bastion Dedication", "Keen"]
    assert "incredible-initiative" in card.stats["feat"]


def test_spells_come_with_their_slots_ranks_and_focus_points(against):
    def caster(ability, slots, **by_rank):
        spells = [{"spellLevel": int(rank[1:]), "list": names} for rank, names in by_rank.items()]
        return {"ability": ability, "proficiency": 2, "perDay": slots, "spells": spells}

    casters = [caster("wis", [5, 2, 1], r0=["Light"], r2=["Heal", "Odd Bolt"]), caster("cha", [0, 1, 1], r1=["Fear"])]
    focus = {"divine": {"wis": {"proficiency": 2, "focusSpells": ["Lay on Hands"]}}}
    played = against(export(spellCasters=casters, focus=focus, focusPoints=2)).do("damage Ogre 60")
    played.do("cast Foe heal --at Ogre heal=2", "cast Foe lay-on-hands --at Ogre", "cast Foe odd-bolt")
    assert played.lost("Ogre") == 60 - (2 + 16) - 18
    assert played.do("cast Foe fear --at Ogre save=20").check[1] == 10 + 7 - 1
    assert [played["Foe"].pools[name].now for name in ("slot1", "slot2", "focus")] == [2, 0, 1]
    assert ("Odd Bolt" in played.warnings, "Light" in played.warnings) == (True, False)
    with played.fight.sequel(None) as sequel:
        assert sequel["Foe"].stats | {"init": 30} == played["Foe"].stats
