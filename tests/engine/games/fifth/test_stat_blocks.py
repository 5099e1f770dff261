"""The creatures are invented. The expected numbers are worked out from their blocks."""

import re
import textwrap

import pytest

from shieldlog.engine.kit import Upload
from shieldlog.events.refusal import Refusal

OLD = """\
## Bog Warden
*Large plant, neutral*

**Armor Class** 15 (bark, shield)
**Hit Points** 52 (7d10 + 14)
**Speed** 20 ft.

| STR | DEX | CON | INT | WIS | CHA |
|:-:|:-:|:-:|:-:|:-:|:-:|
| 18 (+4) | 8 (-1) | 14 (+2) | 7 (-2) | 15 (+2) | 10 (+0) |

**Saving Throws** Con +5
**Damage Resistances** cold; bludgeoning, piercing, and slashing from nonmagical attacks
**Condition Immunities** deafened, frightened
**Senses** passive Perception 12
**Challenge** 5 (1,800 XP)

***Marsh Stride.*** The warden crosses mud and reeds as if they were a paved road, and it leaves no tracks in them.

### Actions

***Multiattack.*** The warden makes three attacks: one with its thorn and two with its vines.

***Thorn.*** *Melee Weapon Attack:* +7 to hit, reach 5 ft., one target. *Hit:* 8 (1d8 + 4) piercing damage.

***Vine.*** *Melee Weapon Attack:* +7 to hit, reach 10 ft., one target. *Hit:* 7 (1d6 + 4) bludgeoning damage plus \
2 (1d4) poison damage. If the target is Medium or smaller, it is grappled (escape DC 15). Until this grapple ends, the \
target is restrained.

***Marsh Gas (Recharge 5-6).*** Each creature within 15 feet of the warden must make a DC 13 Constitution saving \
throw, taking 14 (4d6) poison damage on a failed save, or half as much damage on a successful one.
"""
NEW = """\
Glass Heron
Medium Fey, Neutral
AC 14 Initiative +5 (15)
HP 44 (8d8 + 8)
Speed 30 ft., Fly 40 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 8 \u22121 \u22121 Dex 16 +3 +5 Con 12 +1 +1
Int 10 +0 +0 Wis 12 +1 +1 Cha 17 +3 +3
CR 3 (XP 700; PB +2)
Actions
Beak. Melee Attack Roll: +5, reach 5 ft. Hit: 6 (1d6 + 3) Piercing damage, plus 2 (1d4) Radiant damage if the attack \
roll had Advantage.
Glare. Wisdom Saving Throw: DC 13, one creature that isn't an Undead within 30 feet. Failure: The target has the \
Blinded condition and repeats the save at the end of each of its turns, ending the effect on itself on a success.
Spellcasting. The heron casts one of the following spells, using Charisma as the spellcasting ability (spell save \
DC 13):
At Will: Light
1/Day Each: Burning Hands (level 3 version), Bless
Bonus Actions
Kindness (2/Day). The heron casts Cure Wounds or Healing Word, using the same spellcasting ability as Spellcasting.
Legendary Actions
Legendary Action Uses: 2.
Jab. The heron makes one Beak attack. The heron can't take this action again until the start of its next turn.
"""


def plain(text):
    return re.sub(r"[*#|]|:-:", "", text)


def from_a_pdf(text):
    lines = [piece for line in plain(text).splitlines() for piece in textwrap.wrap(line, 44)]
    text = "\r\n".join(lines).replace("bludgeoning damage", "bludg-\r\neoning damage")
    return text.replace("ff", "\ufb00").replace("(-", "(\u2013").replace("\nActions", "\n117\r\nACTIONS")


LAYOUTS = {
    "plain": plain,
    "pdf": from_a_pdf,
    "quoted": lambda text: "___\n" + textwrap.indent(text, "> ", lambda _: True),
    "homebrewery": lambda text: "{{monster,frame\n" + re.sub(r"(?m)^(\*\*[\w ]+\*\*)", r"\1 ::", text) + "}}",
    "html": lambda text: "".join(f"<p>{line}</p>" for line in plain(text).splitlines()),
    "cells run together": lambda text: plain(text.replace(" | ", "")),
    "colons": lambda text: plain(text.replace(".***", ":")),
    "amid prose": lambda text: f"# The fen\n\nIt is wet here.\n\n{text}\nFew who meet one care to speak of it.\n",
}


@pytest.fixture
def read(start):
    """Each creature's keys by its name, and the warnings."""

    def read(text, name="blocks.txt"):
        command, warnings = start("5e").read_roster(Upload(name, text if type(text) is bytes else text.encode()))
        return {member.name: set(member.keys) for member in command.members}, warnings

    return read


@pytest.fixture
def meet(start):
    """Ann adds nothing to a save, and goes last."""

    def meet(text, *lines):
        fight = start("5e", "add Ann hp=60 ac=12 init=1 side=party")
        fight.add_roster(Upload("block.txt", text.encode()), name="Foe", keys=["init=20"])
        for line in lines:
            fight.do(line)
        return fight

    return meet


def with_action(text):
    return f"{OLD}\n{text}\n"


def left(fight):
    return [text.partition(":")[0] for text in fight["Foe"].listed("gm")]


def test_the_numbers_of_both_wordings_are_read_from_one_file(read):
    creatures, warnings = read(f"{OLD}\nHerons wade beside it.\n\n{NEW}")

    assert not warnings
    assert creatures["Bog Warden"] >= {
        *("hp=52", "ac=15", "shield=shield", "size=large", "type=plant", "str=18", "int=7", "con-save=5"),
        *("proficiency=3", "attacks=3", "resist=cold", "resist=piercing from nonmagical attacks", "immune=frightened"),
    }
    assert creatures["Glass Heron"] >= {"hp=44", "ac=14", "initiative=5", "str=8", "dex-save=5", "cha=17", "cr=3"}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("block", [OLD, NEW], ids=["2014", "2024"])
def test_the_layout_makes_no_difference(read, block, layout):
    assert read(LAYOUTS[layout](block)) == read(block)


@pytest.mark.parametrize(("size", "conditions"), [("medium", {"grappled", "restrained"}), ("large", set())])
def test_an_attack_has_its_damage_and_tests_the_size_for_its_hold(meet, size, conditions):
    fight = meet(OLD, f"set Ann size={size}", "attack Foe Ann --weapon vine attack=5 damage=3 damage2=2")

    assert fight["Ann"].pools["hp"].now == 60 - 7 - 2
    assert set(fight["Ann"].conditions) == conditions


def test_to_escape_the_hold_ends_what_it_brought(meet):
    fight = meet(OLD, "attack Foe Ann --weapon vine attack=5", "escape Ann 14")
    assert "restrained" in fight["Ann"].conditions

    fight.amend(fight.log()[-1].number, "check=15")
    assert not fight["Ann"].conditions


@pytest.mark.parametrize(("face", "damage"), [(12, 15), (13, 7)])
def test_a_save_halves_the_damage_and_the_ability_must_recharge(meet, face, damage):
    fight = meet(OLD, f"act Foe marsh-gas --at Ann save={face} damage=15")

    assert fight["Ann"].pools["hp"].now == 60 - damage
    assert fight["Foe"].pools["marsh-gas"].now == 0


def test_damage_that_needs_advantage_waits_for_it(meet):
    fight = meet(NEW, "attack Foe Ann attack=10 damage=1", "attack Foe Ann --adv attack=10 damage=1 damage2=4")

    assert fight["Ann"].pools["hp"].now == 60 - 4 - 8


def test_a_save_repeats_and_an_excluded_type_is_refused(meet):
    fight = meet(NEW, "act Foe glare --at Ann save=12", "round ann.glare=12")
    assert "blinded" in fight["Ann"].conditions

    fight.do("round ann.glare=13")
    assert not fight["Ann"].conditions

    fight.do("set Ann type=undead")
    with pytest.raises(Refusal, match="undead"):
        fight.do("act Foe glare --at Ann")


def test_spells_have_the_blocks_level_and_dc_and_their_own_or_shared_uses(meet):
    fight = meet(NEW, "cast Foe burning-hands --at Ann save=12 damage=30", "cast Foe healing-word --at Ann heal=2")

    assert fight["Ann"].pools["hp"].now == 60 - 30 + 2 + 3  # 30 needs the five dice of level 3
    assert [fight["Foe"].pools[name].now for name in ("burning-hands", "bless", "kindness")] == [0, 1, 1]


def test_a_prepared_caster_spends_slots_and_a_spell_that_is_unknown_is_named(meet, read):
    block = OLD.replace(
        "### Actions",
        "Spellcasting. The warden is a 5th-level spellcaster. Its spellcasting ability is Wisdom (spell save DC 14).\n"
        "Cantrips (at will): sacred flame, bog lantern\n2nd level (3 slots): hold person\nActions",
    )
    fight = meet(block, "cast Foe hold-person --at Ann save=13")

    assert "paralyzed" in fight["Ann"].conditions
    assert fight["Foe"].pools["slot2"].now == 2
    assert "bog lantern" in read(block)[1][0]


def test_a_legendary_action_attacks_once_in_a_round(meet):
    fight = meet(NEW, "act Foe jab --at Ann attack=7 damage=6")

    assert (fight["Ann"].pools["hp"].now, fight["Foe"].pools["legendary"].now) == (51, 1)
    with pytest.raises(Refusal, match="jab"):
        fight.do("act Foe jab --at Ann")


def test_a_charge_joins_its_attack(meet):
    trait = (
        "Rush. If the warden moves at least 20 feet straight toward a target and then hits it with a thorn attack on "
        "the same turn, the target takes an extra 7 (2d6) piercing damage. If the target is a creature, it must "
        "succeed on a DC 15 Strength saving throw or be knocked prone.\nActions"
    )
    fight = meet(OLD.replace("### Actions", trait), "attack Foe Ann --with charge 10 damage=1 damage2=6 ann.save=14")

    assert (fight["Ann"].pools["hp"].now, set(fight["Ann"].conditions)) == (60 - 5 - 6, {"prone"})


def test_two_breaths_share_one_recharge(meet):
    breaths = (
        "Breath Weapons (Recharge 6). The warden uses one of the following breath weapons.\n"
        "Mud Breath. Each creature in a cone must succeed on a DC 12 Strength saving throw or be knocked prone.\n"
        "Reek Breath. Each creature in a line must succeed on a DC 12 Constitution saving throw or be poisoned."
    )
    fight = meet(with_action(breaths), "act Foe mud-breath --at Ann save=11")

    assert "prone" in fight["Ann"].conditions
    with pytest.raises(Refusal, match="breath-weapons"):
        fight.do("act Foe reek-breath --at Ann")


@pytest.mark.parametrize(
    ("words", "attacks"),
    [
        ("makes two attacks, only one of which can be a thorn attack", 2),
        ("makes three vine attacks, each of which it can replace with Marsh Gas", 3),
        ("makes three attacks, one with its thorn and two attacks with its vines", 3),
        ("makes two attacks with its vines and one with its thorn", 3),
        ("makes two thorn of woe attacks", 2),
        ("attacks four times with its vines", 4),
    ],
)
def test_a_multiattack_counts_each_attack_once(read, words, attacks):
    creatures, _ = read(re.sub("makes three attacks.*", f"{words}.", OLD))

    assert f"attacks={attacks}" in creatures["Bog Warden"]


@pytest.mark.parametrize(
    ("words", "routine"),
    [
        ("makes three attacks: one with its thorn and two with its vines", ["routine=thorn,vine,vine"]),
        ("makes two Vine attacks. It can replace one attack with a Thorn attack", ["routine=vine,vine"]),
        ("makes two Thorn or Vine attacks", []),
        ("makes two attacks, using Thorn or Vine in any combination", []),
    ],
)
def test_a_multiattack_has_a_routine_only_if_it_says_which_each_attack_is(read, words, routine):
    creatures, _ = read(re.sub("makes three attacks.*", f"{words}.", OLD))

    assert [key for key in creatures["Bog Warden"] if key.startswith("routine")] == routine


@pytest.mark.parametrize(
    "words",
    [
        "It rears up. Melee Weapon Attack: +7 to hit, one target. Hit: 3 (1d6) cold damage plus 2 (1d4) acid damage.",
        "Melee Weapon Attack, +7 to hit, 1d6 cold damage plus 1d4 acid damage.",
        "Melee Weapon Attack: +7 to hit, one target. Hit 3 (1 d6) magical cold damage plus 2 (1d4)acid damage.",
        "Melee Attack Roll: +7, reach 5 ft. Hit: 3 (1d6) Cold damage, and the target takes an extra 1d4 Acid damage.",
    ],
)
def test_an_attack_is_read_in_looser_words(read, words):
    creatures, _ = read(with_action(f"Root. {words}"))

    assert "strike=root +7 (melee) 1d6 cold plus 1d4 acid" in creatures["Bog Warden"]


def test_damage_before_a_save_is_taken_anyway_and_a_note_may_follow_the_full_stop(meet):
    words = "Each foe takes 7 (2d6) cold damage and must succeed on a DC 12 Strength saving throw or fall prone."
    fight = meet(with_action(f"***Sleet. (2/day)*** {words}"), "act Foe sleet --at Ann save=12 damage=5")

    assert (fight["Ann"].pools["hp"].now, fight["Ann"].conditions, fight["Foe"].pools["sleet"].now) == (55, {}, 1)


def test_a_save_that_ends_a_condition_may_be_in_brackets(meet):
    words = "One foe must succeed on a DC 12 Wisdom saving throw or be unable to take reactions for 1 minute"
    fight = meet(with_action(f"Drone. {words} (save ends at end of turn)."), "act Foe drone --at Ann save=11")
    assert "no-reactions" in fight["Ann"].conditions

    fight.do("round ann.drone=12")
    assert not fight["Ann"].conditions


def test_a_line_that_breaks_after_an_outcomes_colon_begins_no_entry(read):
    entry = "Shards. Dexterity Saving Throw: DC 13, each creature near. Failure: 7 (2d6) Cold damage. Success:"
    whole = f"{NEW}{entry} Half damage. Failure or Success: The target is pushed 5 feet."

    assert read(from_a_pdf(whole.replace(entry, f"{entry}\n"))) == read(whole)


def test_scores_may_come_first_or_lie_scattered(read):
    scores = ["STR\n9 (-1)\nDEX\n12 (+1)\n", "CON\n13 (+1)\nINT\n4 (-3)\nWIS\n11 (+0)\nCHA\n6 (-2)\n"]
    top, numbers = "Eel\nSmall beast\n", "Armor Class 11\nHit Points 9\nSpeed 5 ft.\nChallenge 0\n"

    creatures, _ = read(top + scores[0] + scores[1] + numbers)

    assert creatures["Eel"] >= {"ac=11", "hp=9", "str=9", "cha=6"}
    assert read(top + scores[0] + numbers + scores[1])[0] == creatures


@pytest.mark.parametrize("name", ["Treasure Nose", "Strength of Oak", "Speed of Reeds"])
def test_a_trait_whose_name_begins_like_a_label_is_kept(meet, name):
    assert left(meet(OLD.replace("Marsh Stride", name))) == [name]


def test_what_follows_a_block_is_no_part_of_it(read):
    lore = "\nhttps://example.org/1.png\n\n**Old Roots.** They have stood for 300 years.\n\n"

    assert read(LAYOUTS["quoted"](OLD) + lore + NEW) == read(OLD + NEW)
    assert read(f"{plain(OLD)}Wading Birds\n{NEW}") == read(OLD + NEW)


@pytest.mark.parametrize(
    ("words", "resisted"),
    [
        ("acid, sonic, fire", {"acid", "fire"}),
        ("fire, piercing, and slashing from weapons of tin", {"fire"}),
        ("acid, fire while it is wet", set()),
    ],
)
def test_a_defence_that_is_unknown_is_named_and_costs_only_what_it_may_cover(read, words, resisted):
    creatures, warnings = read(re.sub("cold; bludgeoning.*", words, OLD))

    assert {key.removeprefix("resist=") for key in creatures["Bog Warden"] if key.startswith("resist=")} == resisted
    assert "Resistances" in warnings[0]


def test_a_shield_that_the_ac_does_not_count_is_not_given(read):
    assert "shield=shield" not in read(OLD.replace("bark, shield", "17 with shield"))[0]["Bog Warden"]


def test_spells_before_the_list_are_known_and_shared_uses_return_as_they_say(meet):
    words = "Spellcasting. The warden can cast light and guidance at will, and these too:\n1/short rest: bless, shatter"
    fight = meet(with_action(words), "cast Foe bless --at Ann")
    assert {"light", "guidance"} <= {*fight["Foe"].listed("spell")}
    assert fight["Foe"].pools["shared-spells1"].now == 0

    fight.do("rest Foe --short")
    assert fight["Foe"].pools["shared-spells1"].now == 1


@pytest.mark.parametrize(
    "rider",
    [
        " plus 7 (2d6) fire damage against oathbreakers.",
        ", and the target takes 7 (2d6) fire damage at the next dawn.",
        ". If the moon is full, the target is stunned. It takes 7 (2d6) fire damage.",
        ", and the target is stunned unless it sings.",
    ],
)
def test_what_is_not_understood_is_not_applied_and_stays_on_the_sheet(meet, rider):
    attack = f"Root. Melee Weapon Attack: +7 to hit, reach 5 ft., one target. Hit: 3 bludgeoning damage{rider}"
    fight = meet(with_action(attack), "attack Foe Ann --weapon root attack=10")

    assert (fight["Ann"].pools["hp"].now, fight["Ann"].conditions) == (57, {})
    assert left(fight) == ["Root", "Marsh Stride"]
    assert fight["Foe"].listed("gm")[0].endswith(rider)


@pytest.mark.parametrize(
    ("right", "wrong", "named"),
    [
        ("8 (1d8 + 4)", "8 (ld8 + 4)", "Thorn"),
        ("8 (1d8 + 4)", "B (1d8 + 4)", "Thorn"),
        ("8 (1d8 + 4)", "18 (1d8 + 4)", "18"),
        ("+7 to hit, reach 5", "+PB to hit, reach 5", "Thorn"),
        ("DC 13", "DC l3", "l3"),
        ("Recharge 5-6", "Recharge S-6", "S-6"),
        ("Con +5", "Con 5", "con 5"),
        ("18 (+4)", "18 (+1)", "Str"),
        ("52 (7d10", "25 (7d10", "25"),
    ],
)
def test_a_number_that_is_unreadable_or_at_odds_is_named(read, right, wrong, named):
    _, warnings = read(OLD.replace(right, wrong))

    assert named in warnings[0]


@pytest.mark.parametrize(
    ("right", "wrong", "line"),
    [
        ("15 (bark", "11 + its level (bark", 4),
        ("52 (7d10", "5Z (7d10", 5),
        ("| 10 (+0) |", "|", 8),
        ("**Hit Points** 52 (7d10 + 14)", "", 2),
    ],
)
def test_a_block_without_a_number_that_it_needs_is_refused_with_the_line(read, right, wrong, line):
    with pytest.raises(Refusal, match=rf"line {line}\b.*Bog Warden"):
        read(OLD.replace(right, wrong))


@pytest.mark.parametrize(
    "data",
    [
        b"%PDF-1.7\n",
        b"\x89PNG\r\n\x1a\n\0\0",
        b"PK\x03\x04 word/document.xml",
        b'[{"name": "Heron", "hp": 44}]',
        b"Herons are tall, and they eat fish.",
        b"Heron\nAC 16; Fort +5, Ref +7\nHP 6\nSpeed 25 feet",
        b"",
    ],
)
def test_a_file_of_another_kind_is_refused_by_saying_what_can_be_read(read, data):
    with pytest.raises(Refusal, match=r"Markdown.*CSV"):
        read(data)


def test_a_table_with_headings_is_a_roster(read):
    assert read("Name\tAC\tHP\nBo\t13\t9\n") == ({"Bo": {"ac=13", "hp=9"}}, [])
