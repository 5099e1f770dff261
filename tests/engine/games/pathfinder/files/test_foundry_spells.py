import pytest

from foundry_files import creature, item

BASIC = {"save": {"basic": True, "statistic": "reflex"}}


def entry(kind, dc=20, **slots):
    return item("spellcastingEntry", kind, prepared={"value": kind}, spelldc={"dc": dc, "value": dc - 8}, slots=slots)


def spell(name, rank, on, formula="", kind="cold", traits=(), text="", **more):
    damage = {"a": {"formula": formula, "type": kind, "kinds": ["healing" if kind == "vitality" else "damage"]}}
    place = {"value": on} | more.pop("location", {})
    words = {"traits": {"value": list(traits)}, "description": {"value": text}}
    return item("spell", name, level={"value": rank}, location=place, damage=damage if formula else {}, **words | more)


def test_slots_are_summed_and_a_spell_is_cast_at_the_lowest_rank_that_it_has(against):
    lists = [entry("prepared", slot3={"max": 2, "prepared": [{"id": "sleet"}]}), entry("spontaneous", slot3={"max": 1})]
    sleet = spell("Sleet", 1, "prepared", "2d4+1", defense=BASIC, heightening={"interval": 2, "damage": {"a": "1d4+1"}})
    played = against(creature(*lists, sleet)).do("cast Foe sleet --at Ilsa save=10 damage=12")
    assert (played.check, played.lost("Ilsa"), played["Foe"].pools["slot3"].now) == ((17, 20), 14, 2)


def test_a_spell_may_have_other_dice_from_a_rank_on(against):
    higher = {"type": "fixed", "levels": {"3": {"damage": {"a": {"formula": "30", "type": "cold"}}}}}
    played = against(
        creature(entry("spontaneous"), spell("Sleet", 1, "spontaneous", "10", defense=BASIC, heightening=higher))
    )
    played.do("cast Foe sleet --at Ogre --rank 2 save=10", "cast Foe sleet --at Ilsa --rank 4 save=10")
    assert (played.lost("Ogre"), played.lost("Ilsa")) == (10, 30)


def test_innate_spells_have_their_own_uses_and_their_own_lists_dc(against):
    twice = spell("Fear", 1, "innate", location={"heightenedLevel": 3, "uses": {"max": 2}})
    played = against(
        creature(entry("prepared", slot1={"max": 1}), entry("innate", 17), twice, spell("Fear (At Will)", 1, "innate"))
    )
    played.do(*["cast Foe fear --at Ilsa save=20"] * 3, "cast Foe fear-3 --at Ilsa save=10")
    assert (played.check, played.has("Ilsa")) == ((16, 17), {"frightened": 2})
    assert {name: pool.now for name, pool in played["Foe"].pools.items() if pool.max < 9} == {
        "temp": 0,
        "slot1": 1,
        "fear-3": 1,
    }


def test_a_cantrip_and_a_focus_spell_are_of_half_the_level(against):
    grows = {"heightening": {"interval": 1, "damage": {"a": "3"}}}
    dart = spell("Dart", 1, "focus", "5", traits=["attack", "cantrip"], **grows)
    balm = spell("Balm", 1, "focus", "4", "vitality", traits=["focus"], **grows)
    document = creature(entry("focus"), dart, balm)
    document["system"]["resources"] = {"focus": {"max": 1}}
    played = against(document).do("cast Foe dart --at Ilsa attack=16")
    assert (played.check, played.lost("Ilsa")) == ((28, 18), 16)
    assert played.do("cast Foe balm --at Ilsa").lost("Ilsa") == 16 - 7
    played.refuses("cast Foe balm --at Ilsa", "no focus left")


@pytest.mark.parametrize(("kind", "lost"), [("fire", 0), ("cold", 30)])
def test_a_variant_of_a_listed_spell_keeps_its_own_type(against, kind, lost):
    played = against(creature(entry("innate"), spell("Fireball", 3, "innate", "6d6", kind, defense=BASIC)))
    assert played.do("set Ogre immune=fire", "cast Foe fireball --at Ogre save=10 damage=30").lost("Ogre") == lost


def test_what_is_not_applied_is_named_unless_it_is_harmless(against):
    spells = [spell(name, 1, "innate", text=f"<p>{name} it is.</p>") for name in ("Blur", "Light", "Shield", "Harms")]
    played = against(creature(entry("innate"), *spells))
    assert [name in played.warnings for name in ("Blur", "Light", "Shield", "Harms")] == [True, False, False, True]
    assert (played["Foe"].stats["gm"][0], len(played["Foe"].stats["spell"])) == ("Blur: Blur it is.", 4)


def test_a_spell_attack_is_its_own_lists(against):
    weaker = entry("innate")
    weaker["system"]["spelldc"]["value"] = 9
    played = against(creature(entry("focus"), weaker, spell("Dart", 1, "innate", "5", traits=["attack"])))
    assert played.do("cast Foe dart --at Ilsa attack=2").check[0] == 2 + 9
