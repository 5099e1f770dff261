import json

import pytest

from foundry_files import creature, item, melee
from shieldlog.engine import Refusal
from shieldlog.engine.table.sitting import answer


def strikes(card):
    return [each.terms["strike"] for each in card.items if each.kind == "weapon"]


def test_the_numbers_and_a_missing_skill(joined):
    casting = [item("spellcastingEntry", "Spells", spelldc={"dc": dc}) for dc in (17, 20, None)]
    card, warnings = joined(creature(melee("Claw", ("1d6", "slashing")), *casting))
    names = ("ac", "level", "fort", "ref", "will", "perception", "athletics", "acrobatics", "intimidation", "dc")
    assert [card.stats[name] for name in names] == [19, 3, 11, 6, 7, 8, 12, -1, 0, 20]
    assert (card.name, card.side, card.pools["hp"].now, warnings) == ("Bog Lurker", "foes", 45, "")


def test_defences_in_foundrys_words_and_by_trait(joined):
    ghostly = {"type": "all-damage", "value": 5, "exceptions": ["force", "ghost-touch"], "doubleVs": ["non-magical"]}
    weak = [{"type": "area-damage", "value": 3}, {"type": "splash-damage", "value": 3}]
    card, warnings = joined(
        creature(
            traits=["construct", "mindless"], immunities=[{"type": "bleed"}], resistances=[ghostly], weaknesses=weak
        )
    )
    assert card.stats["immune"] == ("bleed", "mental")
    assert card.stats["type"] == ("construct",)
    assert card.stats["resist"] == ("all 5 except force or ghost-touch double non-magical",)
    assert card.stats["weak"] == ("area 3", "splash 3")
    assert ("weakness" in warnings, "no strike" in warnings) == (False, True)


@pytest.mark.parametrize(
    ("strike", "line"),
    [
        (
            melee(
                "Jaws", ("1d4", "bleed", "persistent"), ("1d6", "fire"), ("2d8 + 4", "piercing"), effects=["long-grab"]
            ),
            "jaws +9 (unarmed) 2d8+4 piercing plus 1d4 persistent bleed plus 1d6 fire plus Long Grab",
        ),
        (melee("Spit", ("3d6", "acid"), range={"max": 30}), "spit +9 (ranged, unarmed) 3d6 acid"),
        (melee("Horn", ("1", "piercing"), range={"max": None, "increment": None}), "horn +9 (unarmed) 1 piercing"),
        (melee("Bomb", ("1d8", "fire"), ("1", "fire", "splash")), "bomb +9 (unarmed) 1d8 fire plus 1 fire-splash"),
        (melee("Web", effects=["web-trap"]), "web +9 (unarmed) Web Trap"),
        (melee("Touch", ("0", "void")), "touch +9 (unarmed) its own effect"),
        (
            melee("Sting", ("1d6", "piercing", "precision"), ("1d4-1", "piercing")),
            "sting +9 (unarmed) 1d4-1 piercing plus 1d6 precision",
        ),
        (melee("+1 Tusk (Boar Form)", ("(1d8+2)", "piercing")), "tusk (boar form) +9 (unarmed) 1d8+2 piercing"),
        (melee("Ranged Bolt", ("1d8", "force"), range={"max": 9}), "ranged-bolt +9 (ranged, unarmed) 1d8 force"),
    ],
)
def test_a_strike(joined, strike, line):
    assert strikes(joined(creature(strike))[0]) == [line]


def test_twins_and_the_weapons_behind_them(joined):
    stab = ("1d4", "piercing")
    linked = melee("Old Blade", stab) | {"flags": {"pf2e": {"linkedWeapon": "sabre"}}}
    twins = [melee("Dagger", stab, traits=["thrown-10"]), melee("Dagger", stab), *[melee("Claw", stab)] * 2]
    card, _ = joined(creature(item("weapon", "Dagger"), item("weapon", "Sabre"), *twins, linked))
    assert [each.name for each in card.items] == ["thrown dagger", "dagger", "claw", "claw 2", "old blade"]
    assert (card.holding, strikes(card)[0]) == (
        ["thrown dagger", "dagger", "old blade"],
        "thrown dagger +9 (thrown-10, ranged) 1d4 piercing",
    )


def test_a_shield_has_its_own_numbers_and_feats_go_by_slug(joined):
    shield = item("shield", "Bark Shield", baseItem="wooden-shield", acBonus=3, hardness=7, hp={"max": 30, "value": 28})
    feats = [item("action", "Bulwark", slug="shield-block"), item("action", "Lash", slug="attack-of-opportunity")]
    card, _ = joined(creature(shield, *feats, item("action", "Roar", slug=None)))
    assert (card.shield.name, card.shield.now, card.shield.max) == ("wooden", 28, 30)
    assert (card.items[-1].terms, card.stats["feat"]) == ({"hardness": 7, "ac": 3}, ("shield-block", "reactive-strike"))


def test_what_bears_on_a_fight_and_is_not_used_is_named_and_kept(joined):
    abilities = [
        item("action", "Stone Skin", rules=[{"key": "Resistance", "type": "fire", "value": 5}]),
        item("action", "Mud Bath", rules=[{"key": "FastHealing", "value": 9, "predicate": ["mud"]}]),
        item("action", "Regeneration 4", rules=[{"key": "FastHealing", "value": 4}]),
        item("action", "Keen Nose", rules=[{"key": "FlatModifier", "selector": ["survival"], "value": 2}]),
        item("action", "Tremorsense (Imprecise) 30 feet"),
        item("equipment", "Rope"),
        item("consumable", "Elixir"),
    ]
    card, warnings = joined(creature(melee("Fist", ("@actor.level", "force")), *abilities, hardness={"value": 6}))
    for named in ("Stone Skin", "Mud Bath", "Keen Nose", "@actor.level force", "Elixir"):
        assert (named in warnings, named in card.notes) == (True, True)
    assert (card.stats["fast-healing"], card.stats["own-hardness"]) == (4, 6)
    assert [word for word in ("Regeneration", "Tremorsense", "Rope") if word in warnings] == []


def test_an_odd_creature_is_refused_by_name(joined):
    with pytest.raises(Refusal, match=r"Bog Lurker.*no hit points"):
        joined(creature(hp={"max": 0}))
    with pytest.raises(Refusal, match=r"Bog Lurker.*more than 60 strikes"):
        joined(creature(*[melee("Arm", ("1", "acid"))] * 61))
    with pytest.raises(Refusal, match=r"Bog Lurker.*attributes\.ac"):
        joined(creature(ac={"value": "high"}))


def test_a_folder_is_a_bestiary(start, tmp_path):
    for stem, name in (("bog-lurker", "Bog Lurker"), ("bog-lurker-elder", "Bog Lurker (Elder, Blind)")):
        (tmp_path / f"{stem}.json").write_text(json.dumps(creature(name=name)), encoding="utf-8")
    fight = start("pf2e")
    answer(fight, ["add", "Bog Lurker", "--from", str(tmp_path), "--count", "2", "adjust=elite", "init=2"])
    answer(fight, ["add", "bog lurker elder", "--from", str(tmp_path), "init=1"])
    assert [(card.name, card.pools["hp"].now) for card in fight.status().combatants] == [
        ("Bog Lurker1", 60),
        ("Bog Lurker2", 60),
        ("Bog Lurker (Elder, Blind)", 45),
    ]


def test_an_immunity_that_would_matter_and_is_not_applied_is_named(joined):
    _, warnings = joined(creature(immunities=[{"type": "magic"}, {"type": "fire"}, {"type": "disease"}]))
    assert ("immunity magic" in warnings, "fire" in warnings, "disease" in warnings) == (True, False, False)


@pytest.mark.parametrize(
    ("base", "material", "grade", "rune", "hardness", "hp"),
    [
        ("steel-shield", "", "", 3, 8, 84),
        ("steel-shield", "", "", 1, 8, 64),
        ("steel-shield", "cold-iron", "standard", 0, 7, 28),
        ("steel-shield", "adamantine", "high", 2, 13, 80),
        ("steel-shield", "dawnsilver", "high", 6, 15, 140),
        ("buckler", "silver", "standard", 0, 3, 12),
        ("buckler", "duskwood", "high", 0, 5, 20),
    ],
)
def test_a_shields_material_and_rune(joined, base, material, grade, rune, hardness, hp):
    made = {"material": {"type": material, "grade": grade}, "runes": {"reinforcing": rune}}
    card, warnings = joined(creature(item("shield", base, hardness=5, hp={"max": 20, "value": 20}, **made)))
    assert (card.items[-1].terms["hardness"], card.shield.now, card.shield.max) == (hardness, hp, hp)
    assert "shield" not in warnings


def test_any_other_material_is_named(joined):
    shield = item("shield", "Buckler", material={"type": "orichalcum", "grade": "high"})
    assert "orichalcum" in joined(creature(shield))[1]


def test_a_number_that_is_missing_is_named(joined):
    document = creature(melee("Claw", ("1", "acid")))
    del document["system"]["saves"]["will"], document["items"][0]["system"]["bonus"]
    _, warnings = joined(document)
    assert ("saves.will" in warnings, "bonus of the claw" in warnings) == (True, True)
