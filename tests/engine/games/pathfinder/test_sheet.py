"""The keys of `add`, and the elite and weak adjustments."""

import pytest


def test_a_bare_name_has_assumed_numbers_and_a_fist_that_is_not_held(table):
    played = table("add Pip init=1")
    assert (played.hp("Pip"), played["Pip"].assumed, played["Pip"].holding) == (10, ["ac", "hp"], [])
    played.do("attack Pip Ogre 17 4")
    assert (played.check, played.lost("Ogre")) == ((17, 17), 4)


@pytest.mark.parametrize(
    ("name", "ac", "hardness", "hp"),
    [
        ("buckler", 1, 3, 6),
        ("wooden", 2, 3, 12),
        ("tower", 2, 5, 20),
        ("fortress", 3, 6, 24),
        ("sturdy-minor", 2, 8, 64),
        ("sturdy-lesser", 2, 10, 80),
        ("sturdy-moderate", 2, 13, 104),
        ("sturdy-greater", 2, 15, 120),
        ("sturdy-major", 2, 17, 136),
        ("sturdy-supreme", 2, 20, 160),
    ],
)
def test_the_table_of_shields(table, name, ac, hardness, hp):
    shield = table(f"set Ogre shield={name}")["Ogre"].items[-1]
    assert (shield.terms, shield.now, shield.max) == ({"hardness": hardness, "ac": ac}, hp, hp)


def test_a_shields_numbers_can_be_set(table):
    played = table("raise Ilsa", "set Ilsa shield-hp=10 hardness=7")
    assert (played["Ilsa"].shield.broken, played["Ilsa"].items[-1].terms["hardness"]) == (True, 7)
    assert played.has("Ilsa") == {}
    played.refuses("set Ilsa shield-hp=21", "at most 20")
    played.refuses("set Ogre shield-hp=3", "has none in hand")


def test_a_new_strike_is_the_usual_one_and_the_others_stay(table):
    played = table('set Ilsa strike="axe +1 1d6 slashing"', "attack Ilsa Ogre 2")
    assert (played.check[0], played.do("attack Ilsa Ogre --weapon sword --map 0 2").check[0]) == (3, 12)
    played.refuses('set Ilsa strike="axe +1 1d6" strike="axe +2 1d6"', "Two strikes")


def test_amending_one_strike_keeps_the_others(table):
    played = table('add Vex init=1 strike="rapier +9 1d6 piercing" strike="dagger +8 1d4 piercing"')
    played.fight.amend("Vex", 'strike="dagger +7 1d4 piercing"')
    assert [item.terms["strike"][:9] for item in played["Vex"].items] == ["rapier +9", "dagger +7"]


def test_a_strike_whose_type_is_unknown_draws_a_warning(table):
    assert "slahsing damage" in table('set Ilsa strike="axe +1 1d6 slahsing"').remarks[0]


def test_temporary_hit_points_are_replaced_and_never_healed(table):
    played = table("set Ilsa temp=8", "damage Ilsa 5", "heal Ilsa 9")
    assert (played["Ilsa"].pools["temp"].now, played.do("set Ilsa temp=2")["Ilsa"].pools["temp"].now) == (3, 2)


def test_a_sequel_keeps_the_sheet_and_adjusts_nobody_twice(table):
    played = table('set Ilsa adjust=elite hardness=6 resist="physical 2 except silver"', "damage Ilsa 4 --shield")
    played.do('set Ilsa strike="jaws +7 (unarmed) 1d6 piercing"')
    with played.fight.sequel(None) as sequel:
        before, after = played["Ilsa"], sequel["Ilsa"]
        assert (after.pools, after.shield, after.stats["ac"]) == (before.pools, before.shield, 20)
        assert after.stats["resist"] == before.stats["resist"]
        assert [(item.name, item.terms) for item in after.items] == [
            (before.items[place].name, before.items[place].terms) for place in (2, 0, 1)
        ]


def test_a_spreadsheet_roster(table, tmp_path):
    (tmp_path / "party.csv").write_text(
        "Name,Init,HP,Armor Class,Fortitude,Reflex,Will,Shield,Shield HP,Feats,Strike,Resistances\n"
        'Vex,3,22,17,5,9,6,Buckler,4,"Shield Block, Diehard","rapier +9 (deadly d8, finesse) 1d6+3 P",'
        '"physical 2 except silver, cold iron; fire 3"\n',
        encoding="utf-8",
    )
    played = table()
    played.fight.add_roster(tmp_path / "party.csv")
    stats = played["Vex"].stats
    assert (stats["ac"], stats["fort"], stats["ref"], played["Vex"].shield.now) == (17, 5, 9, 4)
    assert stats["feat"] == ("shield-block", "diehard")
    assert ", ".join(stats["resist"]) == "physical 2 except silver or cold-iron, fire 3"


def test_a_trait_that_needs_a_die_is_refused_without_one(table):
    for trait in ("deadly", "fatal 10", "two-hand"):
        table().refuses(f'set Ogre strike="pick +5 ({trait}) 1d6 piercing"', "lacks its die")


WOLF = 'add Wolf hp=40 ac=15 fort=6 dc=14 init=1 strike="jaws +9 1d4 bleed plus 1d6+2 piercing plus 1 fire"'


@pytest.mark.parametrize(("adjustment", "change"), [("elite", 2), ("weak", -2)])
def test_every_number_moves_by_two(table, adjustment, change):
    played = table(f"{WOLF} adjust={adjustment}", "attack Wolf Ilsa 12 3")
    stats = played["Wolf"].stats
    assert [stats[name] - change for name in ("ac", "fort", "dc", "perception", "athletics")] == [15, 6, 14, 0, 0]
    assert (played.check[0], played.lost("Ilsa")) == (21 + change, 6 + change)


@pytest.mark.parametrize(
    ("adjustment", "by_level"),
    [
        ("elite", {-1: 50, 1: 50, 2: 55, 4: 55, 5: 60, 19: 60, 20: 70}),
        ("weak", {2: 30, 3: 25, 5: 25, 6: 20, 20: 20, 21: 10}),
    ],
)
def test_hit_points_move_by_level(table, adjustment, by_level):
    assert {level: table(f"{WOLF} adjust={adjustment} level={level}").hp("Wolf") for level in by_level} == by_level


def test_one_hit_point_is_left_and_an_adjustment_comes_off_again(table):
    played = table("add Rat hp=6 ac=14 init=1 adjust=weak")
    assert (played.hp("Rat"), "dc" in played["Rat"].stats) == (1, False)
    assert (played.do("set Rat adjust=elite", "set Rat adjust=elite").hp("Rat"), played["Rat"].stats["ac"]) == (16, 16)
    assert (played.do("set Rat adjust=none").hp("Rat"), played["Rat"].stats["ac"]) == (6, 14)


@pytest.mark.parametrize(("adjustment", "shown"), [("elite", "elite +10 HP +2 level"), ("weak", "weak -5 HP -1 level")])
def test_an_adjustment_is_one_entry_of_the_sheet_and_comes_off_in_the_next_fight(table, adjustment, shown):
    played = table(f'add Rat hp=6 ac=14 init=1 side=party strike="jaws +7 1d6+3 piercing" adjust={adjustment}')
    assert [value for name, value in played["Rat"].stats.items() if name.startswith("adjust")] == [shown]
    with played.fight.sequel(None) as sequel:
        sequel.do("set Rat adjust=none")
        rat = sequel["Rat"]
    assert (rat.pools["hp"].max, rat.stats["ac"], rat.items[0].terms["strike"]) == (6, 14, "jaws +7 1d6+3 piercing")


def test_the_record_of_an_adjustment_is_not_mistaken_for_making_one(table):
    table().refuses("set Ogre adjusted=elite", "adjusted cannot be")


@pytest.mark.parametrize(("level", "elite", "weak"), [(-1, 1, -2), (0, 2, -1), (1, 2, -1), (2, 3, 1), (20, 21, 19)])
def test_an_adjustment_moves_the_level_and_takes_that_back(table, level, elite, weak):
    played = table(f"add Boar hp=60 level={level} stealth=5 init=1 adjust=elite")
    assert (played["Boar"].stats["level"], played["Boar"].stats["stealth"]) == (elite, 7)
    assert played.do("set Boar adjust=weak")["Boar"].stats["level"] == weak
    assert (played.do("set Boar adjust=none")["Boar"].stats["level"], played.hp("Boar")) == (level, 60)


@pytest.mark.parametrize(
    ("adjustment", "uses", "dc", "taken"),
    [("elite", "", 22, 12), ("elite", ', "uses": "1/day"', 22, 14), ("weak", ', "recharge": "2 rounds"', 18, 6)],
)
def test_an_adjustment_moves_an_abilitys_dc_and_damage(table, adjustment, uses, dc, taken):
    spit = f'own=\'spit {{"save": "ref 20", "failure": "damage {{target}} 3d6 acid"{uses}}}\''
    played = table(f"add Bug hp=50 init=1 {spit} adjust={adjustment}", "act Bug spit --at Ilsa save=8 damage=10")
    assert (played.check, played.lost("Ilsa")) == ((15, dc), taken)


def test_an_elites_cantrip_gains_2_and_its_ranked_spell_4(table):
    played = table("set Ogre dc=18 level=2 adjust=elite", "cast Ogre daze --at Ilsa save=8 damage=3")
    assert (played.check, played.lost("Ilsa")) == ((14, 20), 3 + 2)
    assert played.do("cast Ogre breathe-fire --at Ilsa save=8 damage=7").lost("Ilsa") == 5 + 7 + 4


def test_every_skill_is_a_key_and_follows_its_attributes_condition(table):
    played = table("set Ilsa stealth=8 medicine=6 per=4", "condition Ilsa clumsy 1", "condition Ilsa stupefied 2")
    totals = [played.do(f"check Ilsa {skill} --dc 15 10").check[0] for skill in ("stealth", "medicine", "per")]
    assert totals == [17, 14, 12]
