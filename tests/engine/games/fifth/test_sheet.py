import pytest

from replies import said
from shieldlog.engine import Fight, Refusal
from shieldlog.events import MonsterStored


def pools(card):
    return {name: pool.now for name, pool in card.pools.items() if name not in ("hp", "temp")}


@pytest.mark.parametrize(
    ("keys", "slots"),
    [
        ("class=wizard level=5", {"slot1": 4, "slot2": 3, "slot3": 2}),
        (
            "class=sorcerer level=20",
            dict(zip([f"slot{n}" for n in range(1, 10)], [4, 3, 3, 3, 3, 2, 2, 1, 1], strict=True)),
        ),
        ("class=ranger", {"slot1": 2}),
        ("class=ranger level=9", {"slot1": 4, "slot2": 3, "slot3": 2}),
        ("class=warlock level=11", {"slot5": 3}),
        ("class=wizard level=3 slot2=1", {"slot1": 4, "slot2": 1}),
        ("class=rogue level=9", {}),
    ],
)
def test_a_class_gives_its_slots(fifth, keys, slots):
    assert {name: now for name, now in pools(fifth(f"add Bo {keys}")["Bo"]).items() if "slot" in name} == slots


def test_a_new_level_brings_features_and_more_uses(fifth):
    fight = fifth("add Bo class=fighter")
    assert pools(fight["Bo"]) == {"hit-dice": 1, "second-wind": 2}
    fight.do("set Bo level=4")
    assert pools(fight["Bo"]) == {"hit-dice": 4, "second-wind": 3, "action-surge": 1}


@pytest.mark.parametrize(("keys", "face"), [("con=14", 13), ("class=fighter level=5 con=14", 10), ("con-save=7", 8)])
def test_a_save_is_the_modifier_with_a_class_s_proficiency_unless_the_sheet_gives_it(fifth, keys, face):
    fight = fifth(f"add Bo hp=9 {keys}")
    assert [fight.do(f"check Bo con-save --dc 15 {each}").outcome for each in (face - 1, face)] == [
        "failure",
        "success",
    ]


@pytest.mark.parametrize(
    ("keys", "later", "ac"),
    [
        ("ac=18 shield=steel", "note rain", 18),
        ("ac=18 shield=steel", "drop Bo shield", 16),
        ("ac=16", "set Bo shield=steel", 18),
        ("ac=18 shield=steel", "set Bo ac=19", 19),
        ("ac=18 shield=steel", "set Bo shield=none ac=15", 15),
    ],
)
def test_armour_class_counts_the_shield_that_was_given_beside_it(fifth, keys, later, ac):
    fight = fifth(f"add Bo hp=9 side=party {keys}", later)
    assert fight["Bo"].figures["AC"] == ac
    if fight["Bo"].shield:
        with fight.sequel(None) as sequel:
            assert sequel["Bo"].figures["AC"] == ac


def test_a_name_finds_its_row_unless_a_class_is_given(fifth):
    fight = fifth('add "goblin warrior" --count 2', "add Snik monster=goblin-warrior hp=3", "add Troll class=bard")
    assert [fight[name].pools["hp"].max for name in ("goblin warrior2", "Snik", "Troll")] == [10, 3, 10]
    assert (fight["Snik"].figures["AC"], fight["Troll"].holding) == (15, [])


@pytest.mark.parametrize(("name", "meant"), [("Goblin", "Goblin Warrior"), ("Trol", "Troll"), ("Zombei", "Zombie")])
def test_a_name_in_no_row_is_refused_with_the_nearest(fifth, name, meant):
    with pytest.raises(Refusal, match=meant):
        fifth(f"add {name} init=3")


def test_a_monster_is_stored_once_and_a_later_edition_changes_no_fight(fifth, monkeypatch):
    fight = fifth("add Ogre", "add Other monster=ogre", "damage Ogre 8")
    assert [event.name for action in fight.log() for event in action.events if type(event) is MonsterStored] == ["Ogre"]

    monkeypatch.setitem(fight.rules.grammar.bestiary()._rows, "Ogre", b'["hp=1"]')
    fight.retract(4)
    assert fight["Other"].pools["hp"].now == 68


def test_two_dragons_each_have_their_own_breath(fifth):
    fight = fifth("add Young monster=young-red-dragon", "add Old monster=adult-red-dragon", "set Ann hp=200/200")
    fight.do("act Young fire-breath --at Ann save=17 damage=20")
    fight.do("act Old fire-breath --at Ann save=17 damage=20")
    assert fight["Ann"].pools["hp"].now == 200 - 10 - 20


def test_a_house_rulebook_changes_a_row_by_the_keys_that_differ(start, tmp_path):
    (tmp_path / "ours.toml").write_text('extends = "5e"\n[monsters.ogre]\nhp = 99\n')
    fight = start(tmp_path / "ours.toml", "add Ogre", "add Grom monster=ogre")
    assert [(card.pools["hp"].now, card.figures["AC"]) for card in fight.status().combatants] == [(99, 11)] * 2
    assert "hp=99" in said(fight, "rules ogre")


def test_an_own_ability_goes_on_to_the_next_fight(fifth):
    fight = fifth("""add Pet hp=9 side=party own='nip {"cost": "action", "do": "damage {target} 3"}'""")
    with fight.sequel(None) as sequel:
        sequel.do("act Pet nip --at Ann")
        assert sequel["Ann"].pools["hp"].now == 27


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("add Bo hp=9 str=+3", "modifier"),
        ("add Bo hp=9 own=nip", "cannot be read"),
        ("""add Bo hp=9 own='nip {"cost": "action", "do": "explode"}'""", "cannot do"),
        ("add Bo hp=9 regeneration=lots", "15 unless"),
        ("set Ann monster=ogre", "amend"),
    ],
)
def test_a_bad_key_is_refused(fifth, line, words):
    with pytest.raises(Refusal, match=words):
        fifth(line)


@pytest.mark.parametrize("name", ["dnd", "D&D", "dnd5e", "5th", "fifth"])
def test_another_name_for_the_game_is_refused_naming_the_book(name):
    with pytest.raises(Refusal, match="mean 5e"):
        Fight.new(None, name)


def test_rules_shows_a_monster_and_a_spell(fifth):
    assert "hp=94" in said(fifth(), "rules 5e troll")
    assert "d6 fire" in said(fifth(), "rules fireball")


def test_an_own_ability_may_be_like_a_spell_that_has_a_choice(fifth):
    fight = fifth("""add Bo hp=9 own='ward {"like": "spirit-guardians", "uses": "1/day"}'""")
    assert fight["Bo"].pools["ward"].now == 1
