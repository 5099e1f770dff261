"""The expected numbers are worked out from the SRD."""

import re
from collections import Counter

import pytest

from shieldlog.engine.games.registry import library_of
from shieldlog.events.event_types import Remarked, Rolled, Warned
from shieldlog.events.refusal import Refusal

SPELLS = {name: table for name, table in library_of("fifth", "abilities").items() if "spell" in table.get("traits", ())}
SCORES = ("str", "dex", "con", "int", "wis", "cha")
NEEDS = {
    **dict.fromkeys(("animal-friendship", "animal-messenger", "dominate-beast"), ("set Brute type=beast size=tiny",)),
    **dict.fromkeys(
        ("raise-dead", "reincarnate", "resurrection", "revivify", "true-resurrection"), ("damage Brute 900",)
    ),
    "planar-binding": ("set Brute type=fiend",),
    "spare-the-dying": ("set Brute side=party", "damage Brute 900"),
}
"""What makes the brute a fit target for these spells."""


@pytest.fixture
def table(start):
    """Wren has +7 to hit, DC 15 and a modifier of +4, and needs no slots. The brute adds nothing to a save."""

    def table(*lines):
        return start(
            "5e",
            'add Wren hp=50 ac=12 level=5 casting=int int=18 init=20 side=party strike="club +3 1d4 bludgeoning"',
            'add Brute hp=200 ac=12 init=15 strike="maul +5 2d8 bludgeoning"',
            'add Ann hp=100 ac=12 dex=14 init=10 side=party strike="sword +5 1d8 slashing"',
            *lines,
        )

    return table


def hp(fight, name):
    return fight[name].pools["hp"].now


def dice(action):
    """Such as ["8d6"], leaving out the d20s."""
    return [f"{len(each.faces)}d{each.sides}" for each in action.events if type(each) is Rolled and each.sides != 20]


def level_of(name):
    slot = re.search(r"slot (\d)", SPELLS[name]["cost"])
    return int(slot[1]) if slot else 0


def faults(action):
    remarks = [each.text for each in action.events if type(each) is Remarked]
    warnings = [each.text for each in action.events if type(each) is Warned and "out of turn" not in each.text]
    return warnings + [text for text in remarks if re.search("goes no further|is not used", text)]


def test_every_level_has_all_its_spells():
    counts = Counter(map(level_of, SPELLS))
    assert [counts[level] for level in range(10)] == [27, 57, 57, 42, 34, 38, 31, 20, 17, 16]


@pytest.mark.parametrize("level", range(10))
def test_every_spell_can_be_cast_at_its_level_and_the_highest(start, level):
    """The lower casting hits or is not saved against, and the higher one is the other way about."""
    for name in [name for name in SPELLS if level_of(name) == level]:
        for slot, ac, save in ((level, 1, -20), (level and 9, 40, 30)):
            saves = " ".join([f"{score}-save={save}" for score in SCORES])
            fight = start(
                "5e",
                f'add Wren hp=500 level=5 casting=int int=18 init=20 side=party spell={name} strike="club +50 1d4"',
                f'add Brute hp=900 ac={ac} init=10 {saves} strike="maul +50 1d4"',
                *NEEDS.get(name, ()),
            )
            if not SPELLS[name].get("optional"):
                line = f"cast Wren {name} --at Brute" + (f" --slot {slot}" if slot else "")
            elif SPELLS[name]["cost"].startswith("reaction"):
                line = f"attack Brute Wren attack=10 --with {name}:{slot}"
            else:
                line = f"attack Wren Brute attack=10 --with {name}:{slot}"
            actions = [fight.do(line), fight.do("round")]

            assert not [fault for action in actions for fault in faults(action)], line
            if save < 0 and name != "delayed-blast-fireball":  # which bursts at once, given a target
                assert ("concentrating" in fight["Wren"].conditions) == ("concentration" in SPELLS[name]["cost"]), line


def test_every_condition_can_be_borne_through_a_round_of_blows(table):
    for name in library_of("fifth", "conditions"):
        fight = table("set Ann hp=500/500", "next", f"condition Ann {name} --until end --rounds 3 --of Wren")
        lines = ("attack Brute Ann attack=19", "attack Ann Brute attack=19", "check Ann stealth --dc 10", "round")
        assert not [fault for line in lines for fault in faults(fight.do(line))], name


@pytest.mark.parametrize(
    ("spell", "rolled"),
    [
        ("acid-splash", ["2d6"]),
        ("blight --slot 5", ["9d8"]),
        ("chain-lightning --slot 7", ["10d8"]),
        ("circle-of-death --slot 8", ["12d8"]),
        ("disintegrate --slot 7", ["13d6"]),
        ("flame-strike --slot 6", ["6d6", "6d6"]),
        ("ice-storm --slot 5", ["3d10", "4d6"]),
        ("inflict-wounds --slot 3", ["4d10"]),
        ("meteor-swarm", ["20d6", "20d6"]),
        ("vitriolic-sphere --slot 5", ["12d4"]),
        ("wall-of-ice --slot 7", ["12d6"]),
    ],
)
def test_the_dice_of_a_failed_save(table, spell, rolled):
    assert dice(table().do(f"cast Wren {spell} --at Brute save=1")) == rolled


@pytest.mark.parametrize(
    ("lines", "lost"),
    [
        (("cast Wren lightning-bolt --at Brute save=15 damage=29",), 14),
        (("cast Wren disintegrate --at Brute save=14 damage=30",), 70),
        (("cast Wren disintegrate --at Brute save=15",), 0),
        (("cast Wren finger-of-death --at Brute save=15 damage=31",), 30),
        (("cast Wren blight --at Brute save=15 damage=31",), 15),
        (("set Brute type=plant", "cast Wren blight --at Brute save=15 damage=31"), 31),
        (("set Brute type=construct", "cast Wren shatter --at Brute save=18,3 damage=12"), 12),
        (("cast Wren shatter --at Brute save=18,3 damage=12",), 6),
        (("set Brute resist=cold", "cast Wren chromatic-orb --as cold --at Brute attack=5 damage=13"), 6),
        (("cast Wren eldritch-blast --at Brute attack=5 damage=7 attack:2=5 damage:2=2",), 9),
        (("cast Wren acid-arrow --at Brute attack=4 damage=11", "round"), 5),
        (("cast Wren acid-arrow --at Brute attack=5 damage=11", "round brute.acid-arrow=6", "round"), 17),
        (("cast Wren ice-knife --at Brute attack=4 save=14 damage=9",), 9),
        (("cast Wren heat-metal --at Brute save=20 damage=9", "round", "act Wren heat-metal --at Brute damage=5"), 14),
        (("cast Wren spike-growth", "act Wren spike-growth --at Brute damage=5"), 5),
        (("cast Wren hex --at Brute", "attack Wren Brute attack=9 damage=2 hex=6"), 8),
        (("cast Wren divine-favor", "attack Wren Brute attack=9 damage=2 divine-favor=3"), 5),
        (("cast Wren magic-weapon --slot 3", "attack Wren Brute attack=7 damage=2"), 4),
        (("cast Wren shillelagh", "attack Wren Brute attack=5 damage=10"), 14),
        (("set Wren spell=true-strike", "cast Wren true-strike --at Brute attack=5 damage=2 true-strike=6"), 12),
        (("cast Wren fire-shield", "attack Brute Wren attack=10 wren.fire-shield=9"), 9),
        (("cast Wren faerie-fire --at Brute save=1", "attack Ann Brute attack=2,7 damage=4"), 4),
        (("cast Wren slow --at Brute save=1", "attack Ann Brute attack=5 damage=4 brute.slow=1"), 4),
        (("cast Wren power-word-kill --at Brute damage=80",), 80),
    ],
)
def test_what_the_brute_loses(table, lines, lost):
    assert hp(table(*lines), "Brute") == 200 - lost


@pytest.mark.parametrize(
    ("spell", "face", "lost"),
    [
        ("mage-armor", "9", 0),
        ("mage-armor", "10", 9),
        ("barkskin", "11", 0),
        ("barkskin", "12", 9),
        ("haste", "8", 0),
        ("haste", "9", 9),
        ("stoneskin", "7", 4),
        ("foresight", "19,2", 0),
        ("protection-from-evil-and-good", "19,2", 9),
    ],
)
def test_a_blow_at_one_who_is_warded(table, spell, face, lost):
    fight = table(f"cast Wren {spell} --at Ann", f"attack Brute Ann attack={face} damage=9")
    assert hp(fight, "Ann") == 100 - lost


@pytest.mark.parametrize(
    ("line", "regained"),
    [
        ("mass-healing-word --slot 4 heal=12", 16),
        ("mass-cure-wounds heal=20", 24),
        ("prayer-of-healing heal=9", 9),
        ("heal --slot 7", 80),
        ("aid --slot 3", 10),
        ("power-word-heal", 90),
        ("regenerate heal=20", 35),
    ],
)
def test_healing(table, line, regained):
    assert hp(table("damage Ann 90", f"cast Wren {line} --at Ann"), "Ann") == 10 + regained


@pytest.mark.parametrize(
    "line",
    [
        "dominate-beast --at Brute",
        "revivify --at Ann",
        "warding-bond --at Wren",
        "chromatic-orb --at Brute --as radiant",
    ],
)
def test_what_a_spell_excludes_is_refused(table, line):
    fight = table()
    with pytest.raises(Refusal, match="cannot be used"):
        fight.do(f"cast Wren {line}")


def test_sleep_deepens_on_a_second_failure_and_ends_with_damage(table):
    fight = table("cast Wren sleep --at Brute save=14")
    assert fight["Brute"].conditions == {"incapacitated": 1}
    fight.do("next brute.sleep=14")
    assert set(fight["Brute"].conditions) == {"unconscious", "prone"}
    fight.do("damage Brute 1")
    assert (fight["Brute"].conditions, fight["Wren"].conditions) == ({"prone": 1}, {})


def test_a_hypnotic_pattern_holds_only_those_who_can_be_charmed_and_only_until_hurt(table):
    fight = table("set Ann immune=charmed", "cast Wren hypnotic-pattern --at Brute --at Ann brute.save=1 ann.save=1")
    assert (set(fight["Brute"].conditions), fight["Ann"].conditions) == ({"charmed", "incapacitated"}, {})
    fight.do("damage Brute 1")
    assert fight["Brute"].conditions == {}


def test_a_wound_gives_a_save_with_advantage_against_hideous_laughter(table):
    fight = table("cast Wren hideous-laughter --at Brute save=1", "set Brute wis-save=-20", "damage Brute 1")
    assert "incapacitated" in fight["Brute"].conditions
    fight.do("set Brute wis-save=20")
    assert [len(each.faces) for each in fight.do("damage Brute 1").events if type(each) is Rolled] == [2]
    assert fight["Brute"].conditions == {"prone": 1}


def test_one_who_is_dominated_cannot_strike_the_caster_until_a_wound_frees_them(table):
    fight = table("cast Wren dominate-person --at Brute save=1", "set Brute wis-save=-20", "damage Brute 1")
    with pytest.raises(Refusal, match="charmed"):
        fight.do("attack Brute Wren")
    fight.do("set Brute wis-save=20")
    fight.do("damage Brute 1")
    assert fight["Brute"].conditions == {}


@pytest.mark.parametrize(("last", "left"), [(-20, {"petrified", "restrained"}), (20, set())])
def test_flesh_to_stone_goes_to_the_first_three_saves_of_a_kind(table, last, left):
    fight = table("cast Wren flesh-to-stone --at Brute save=1")
    for bonus in (-20, 20, -20, 20, last):
        assert {"petrified", "restrained"} & set(fight["Brute"].conditions) == {"restrained"}
        fight.do(f"set Brute con-save={bonus}")
        fight.do("round")
    assert {"petrified", "restrained"} & set(fight["Brute"].conditions) == left


def test_a_phantasmal_killer_harms_again_at_its_slot_until_a_save(table):
    fight = table("cast Wren phantasmal-killer --slot 5 --at Brute save=1")
    assert dice(fight.do("round brute.phantasmal-killer=14")) == ["5d10"]
    assert dice(fight.do("round brute.phantasmal-killer=15")) == []
    assert fight["Brute"].conditions == {}


def test_a_spiritual_weapon_strikes_again_with_no_new_slot(table):
    fight = table("set Wren slot3=2", "cast Wren spiritual-weapon --slot 3", "round")
    action = fight.do("act Wren spiritual-weapon --at Brute attack=5 damage=3,8")
    assert (dice(action), hp(fight, "Brute"), fight["Wren"].pools["slot3"].now) == (["2d8"], 185, 1)


def test_a_delayed_fireball_grows_each_turn_and_bursts_once(table):
    fight = table("cast Wren delayed-blast-fireball", "round", "round")
    assert dice(fight.do("act Wren delayed-blast-fireball --at Brute --at Ann brute.save=1 ann.save=1")) == ["14d6"]
    assert 200 - hp(fight, "Brute") == 100 - hp(fight, "Ann")
    assert fight["Wren"].conditions == {}


def test_a_web_holds_until_an_escape_at_the_casters_dc(table):
    fight = table("cast Wren web --at Brute save=14", "escape Brute 14")
    assert "restrained" in fight["Brute"].conditions
    fight.do("round")
    fight.do("escape Brute 15")
    assert (fight["Brute"].conditions, "web" in fight["Wren"].conditions) == ({}, True)


def test_a_stinking_cloud_poisons_for_just_the_turn_that_starts_in_it(table):
    fight = table("cast Wren stinking-cloud", "next", "act Wren stinking-cloud --at Brute save=14")
    assert "poisoned" in fight["Brute"].conditions
    fight.do("next")
    assert fight["Brute"].conditions == {}


def test_a_holy_aura_blinds_a_fiend_that_hits(table):
    fight = table("set Brute type=fiend con-save=-20", "cast Wren holy-aura --at Ann", "attack Brute Ann attack=15")
    assert "blinded" in fight["Brute"].conditions


def test_a_vampiric_touch_gives_back_half(table):
    fight = table("damage Wren 20", "cast Wren vampiric-touch --at Brute attack=5 damage=13")
    assert (hp(fight, "Brute"), hp(fight, "Wren")) == (187, 36)


def test_harm_lowers_the_maximum_only_on_a_failure(table):
    fight = table("cast Wren harm --at Brute save=15 damage=40", "round", "cast Wren harm --at Brute save=14 damage=50")
    assert (hp(fight, "Brute"), fight["Brute"].pools["hp"].max) == (130, 150)


def test_power_word_kill_needs_no_damage_at_a_hundred_hit_points(table):
    assert table("damage Brute 100", "cast Wren power-word-kill --at Brute")["Brute"].conditions == {"dead": 1}


def test_disintegrate_leaves_nobody_dying(table):
    assert table("damage Ann 40", "cast Wren disintegrate --at Ann save=1 damage=20")["Ann"].conditions == {"dead": 1}


@pytest.mark.parametrize(
    ("left", "conditions"),
    [
        (20, {"dead"}),
        (21, {"blinded", "deafened", "stunned"}),
        (40, {"blinded", "deafened"}),
        (50, {"deafened"}),
        (51, set()),
    ],
)
def test_a_divine_word_goes_by_hit_points(table, left, conditions):
    fight = table(f"damage Brute {200 - left}", "cast Wren divine-word --at Brute save=1")
    assert set(fight["Brute"].conditions) == conditions


def test_a_searing_smite_burns_before_each_save(table):
    fight = table("set Wren spell=searing-smite", "attack Wren Brute 9 2 searing-smite=7 --with searing-smite:2")
    assert hp(fight, "Brute") == 191
    fight.do("set Brute con-save=20")
    assert dice(fight.do("next brute.searing-smite=2,3")) == ["2d6"]
    assert (hp(fight, "Brute"), fight["Brute"].conditions) == (186, {})


@pytest.mark.parametrize(("size", "held"), [("medium", True), ("large", False)])
def test_the_large_resist_an_ensnaring_strike_with_advantage(table, size, held):
    fight = table("set Wren spell=ensnaring-strike", f"set Brute size={size}")
    fight.do("attack Wren Brute 9 2 save=3,15 --with ensnaring-strike")
    assert ("restrained" in fight["Brute"].conditions) == held


@pytest.mark.parametrize("line", ["attack Wren Brute attack=1", "cast Wren light"])
def test_invisibility_ends_with_an_attack_or_a_spell(table, line):
    fight = table("cast Wren invisibility", "round")
    assert "invisible" in fight["Wren"].conditions
    fight.do(line)
    assert fight["Wren"].conditions == {}


def test_a_warding_bond_shares_each_wound_until_the_caster_drops(table):
    fight = table("cast Wren warding-bond --at Ann", "damage Ann 21")
    assert (hp(fight, "Ann"), hp(fight, "Wren")) == (90, 40)
    fight.do("damage Ann 80")
    assert (hp(fight, "Wren"), fight["Ann"].conditions) == (0, {})


def test_a_death_ward_holds_once(table):
    fight = table("cast Wren death-ward --at Ann", "damage Ann 30", "damage Ann 300")
    assert (hp(fight, "Ann"), fight["Ann"].conditions) == (1, {})


def test_heroism_gives_temporary_hit_points_as_a_turn_starts(table):
    assert table("cast Wren heroism --at Ann", "next", "next")["Ann"].pools["temp"].now == 4


def test_false_life_adds_five_for_each_higher_slot(table):
    fight = table("set Wren spell=false-life", "cast Wren false-life --slot 3 false-life=5")
    assert fight["Wren"].pools["temp"].now == 19


def test_protection_from_energy_is_against_the_chosen_type(table):
    fight = table("cast Wren protection-from-energy --at Ann --as cold", "damage Ann 10 cold", "damage Ann 10 fire")
    assert hp(fight, "Ann") == 85


def test_a_restoration_ends_just_one_thing(table):
    fight = table("condition Ann poisoned", "condition Ann blinded", "condition Ann exhaustion 2")
    fight.do("cast Wren lesser-restoration --at Ann --as poisoned")
    fight.do("cast Wren greater-restoration --at Ann")
    assert fight["Ann"].conditions == {"blinded": 1, "exhaustion": 1}


def test_one_who_is_raised_has_one_hit_point_and_four_off_each_test(table):
    fight = table("damage Ann 200", "cast Wren raise-dead --at Ann")
    assert (hp(fight, "Ann"), fight.do("check Ann str --dc 10 13").outcome) == (1, "failure")
