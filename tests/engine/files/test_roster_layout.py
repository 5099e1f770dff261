"""What a roster's author sees is what is read, or else it is named."""

import pytest

from fights import standing
from shieldlog.engine import Refusal, Upload
from shieldlog.engine.commands.quoting import split
from workbooks import merged, xlsx

BOOKS = ["dq-book", "newera", "d20", "pf2e"]
PARTY = [["Name", "Side", "PS"], ["Ann", "party", 16], ["Bo", "", 12], ["Gob", "", 9]]


def add(fight, data):
    return fight.add_roster(Upload("party", data))[1]


def names(fight):
    return [card.name for card in fight.status().combatants]


@pytest.mark.parametrize("mark", [b'""""', b"Ditto"])
def test_a_ditto_mark_repeats_the_cell_above(start, mark):
    fight = start("dq-book")
    add(fight, b"Name,Side\nAnn,party\nBo,%b\nGob," % mark)

    assert [fight[name].side for name in ("Ann", "Bo", "Gob")] == ["party", "party", "foes"]


def test_a_title_that_is_merged_across_the_table_is_nobody(start):
    fight = start("dq-book")
    warnings = add(fight, xlsx([*PARTY[:2], ["The raiders"], PARTY[3]], after=merged("A3:C3")))

    assert (names(fight), warnings) == (["Ann", "Gob"], ["Row 3 (The raiders) is a title, and was passed over."])


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (b"Name,Side\nAnn,#N/A", "column B (Side): The cell holds an error"),
        (b"Name,PS\n#REF!,16", "column A (Name): The cell holds an error"),
        (xlsx([["Name", "FT", "EN"], ["Ann", 12]], after=merged("B2:C2")), "C (EN): The cell is merged"),
        (b'Name,Side,PS\nAnn,party,1\nBo,",2\nCy,",3', 'row 3, column B (Side): A lone quote mark (")'),
        (b'Name,Player\nAnn,Sam\nBo,"\nCy,"\nDi,Kim', 'row 3, column B (Player): A lone quote mark (")'),
        (b"Name,Side\nAnn,ditto", "has nobody above it"),
        (b"Name,FT,Max FT\nAnn,9/12,20", "out of both 12 and 20"),
        (b"Name,FT,Max FT\nAnn,21,20", "row 2, column B (FT)"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_cell_that_would_be_misread_is_refused_with_its_cause(start, data, told):
    fight = start("dq-book")
    with pytest.raises(Refusal) as refused:
        add(fight, data)

    assert told in str(refused.value)
    assert names(fight) == []


def test_an_unread_column_may_hold_an_error(start):
    fight = start("dq-book")
    add(fight, b"Name,Gold\nBo,#REF!")

    assert names(fight) == ["Bo"]


def test_only_a_mark_in_a_keys_column_makes_a_row_a_comment(start):
    fight = start("dq-book")
    warnings = add(fight, b"No,Name,PS\n# 1,Ann,16\n,# Bo,12\n# the rest are away\n3,Cy,9")

    assert names(fight) == ["Ann", "Cy"]
    assert [warning.partition(" is a comment")[0] for warning in warnings[1:]] == [
        "Row 3 (# Bo)",
        "Row 4 (# the rest are away)",
    ]


def test_every_row_that_is_passed_over_is_named_however_many(start):
    assert add(start("dq-book"), b"Name\nAnn\n" + b"# no\n" * 14)[-1] == "Passed over likewise: row 15 and 16."


def test_a_total_and_a_size_in_words_do_not_refuse_a_roster(start):
    fight = start("newera")
    total, size = add(fight, b"Name,Str,Size\nAnn,18,Medium\nOgre,20,2\nGrand total:,38,")

    assert (names(fight).count("Ann"), fight["Ann"].stats.get("size"), fight["Ogre"].stats["size"]) == (1, None, 2)
    assert "Row 4 (Grand total:) is a total" in total
    assert "Row 2, column C (Size) was passed over" in size


@pytest.mark.parametrize(
    ("roster", "hp"),
    [
        ("Name,HP,Max HP\nAnn,9,24", (9, 24)),
        ("Party Member Name,HP (max),HP (current)\nAnn,24,9", (9, 24)),
        ("monster,Hit Points,Current HP\nAnn,24,9", (9, 24)),
        ("Monster,Name,Max HP,HP\nElf,Ann,24,", (24, 24)),
        ("Name,HP (current/max),HP (temp)\nAnn,9/24,3", (9, 24)),
        ("Hero\nName,HP (current)\nAnn,9", (9, 9)),
    ],
)
def test_a_pool_may_have_a_column_for_each_part(start, roster, hp):
    fight = start("newera")
    add(fight, roster.encode())

    assert (fight["Ann"].pools["hp"].now, fight["Ann"].pools["hp"].max) == hp


def test_headings_as_people_shorten_them(start):
    newera, dq = start("newera"), start("dq-book")
    add(newera, b"Name,Dex (mod),Dex Score\nAnn,2,14")
    add(dq, b"Name,FAT,END,PROT\nAnn,22,17,4")

    ann = dq["Ann"]
    assert (newera["Ann"].stats["dex"], ann.pools["fatigue"].max, ann.pools["endurance"].max) == (14, 22, 17)
    assert next(iter(dq.state.combatants.values())).armour == 4


@pytest.mark.parametrize("book", BOOKS)
def test_every_game_reads_actions_alias_and_notes(start, book):
    fight = start(book)
    assert add(fight, b"Name,Actions,Alias,Notes\nAnn,2,Annie,owes 5 gold") == []

    ann = fight["Ann"]
    assert (ann.stats["actions"], ann.alias, ann.notes) == (2, "Annie", "owes 5 gold")


@pytest.mark.parametrize("book", BOOKS)
def test_a_stat_blocks_actions_are_passed_over_and_a_bad_number_of_them_is_refused(start, book):
    fight = start(book)
    [warning] = add(fight, b"Name,Side,Actions\nWolf,foes,Bite. +4 to hit\nBear,foes,**Claws**\nRat,foes,n/a")

    assert "Row 2, column C (Actions) was passed over" in warning
    assert warning.endswith("Likewise row 3.")
    assert "actions" not in fight["Wolf"].stats
    with pytest.raises(Refusal, match=r"row 2, column B \(Actions\)"):
        add(fight, b"Name,Actions\nAnn,200")


def test_a_column_may_have_the_name_of_a_house_rule_but_not_of_the_games_die(start, tmp_path):
    (tmp_path / "ours.toml").write_text('extends = "d20"\n[rules.luck]\nwhen = "wounded"\ndo = "heal {who} 1d4"')
    fight = start(str(tmp_path / "ours.toml"))
    [warning] = add(fight, b"Name,Luck,HP roll\nAnn,3,4")

    assert fight["Ann"].stats["luck"] == 3
    assert "C (HP roll)" in warning


def roster(text):
    return Upload("party.csv", text.encode())


def test_a_game_that_keeps_any_key_keeps_the_other_columns(start):
    fight = start("d20")
    _, warnings = fight.add_roster(
        roster(
            "Name,Class,Str,Passive Perception,Slots,Max HP,Temp HP,Class,Initiative,Resistances\n"
            'Ann,"High\nElf",16,13,1/3,9,4,Rogue,+2,"fire, cold"\nBo,#REF!,,,,,,,,\n'
        ),
        {"ann.init": 10},
    )
    ann = fight["Ann"]

    assert {"class": "High Elf", "str": 16, "passive-perception": 13, "init": 12}.items() <= ann.stats.items()
    assert {name: pool.now for name, pool in ann.pools.items()} == {"hp": 9, "temp": 4, "slots": 1}
    assert ann.stats["resist"] == ("fire", "cold")
    assert [warning.partition(" ")[2][:18] for warning in warnings[:2]] == ["H (Class) needs a ", "3, column B (Class"]
    assert standing(start("d20", *filter(None, map(split, fight.export("script").splitlines()[2:])))) == standing(fight)


@pytest.mark.parametrize(("cells", "totals"), [(("+2", "-1"), [12, 9]), (("17", "4"), [17, 4])])
def test_an_init_column_holds_bonuses_if_any_is_signed(start, cells, totals):
    fight = start("d20")
    fight.add_roster(roster("Name,Init\nAnn,{}\nBo,{}".format(*cells)), {"ann.init": 10, "bo.init": 10})

    assert [fight[name].stats["init"] for name in ("Ann", "Bo")] == totals


@pytest.mark.parametrize("mark", [",", ";", "\n"])
def test_a_cell_of_strikes_is_parted_only_where_another_strike_begins(start, mark):
    strikes = ["sword +5 1d8+3, 1d6 fire", "dagger +5 (agile, finesse) 1d4"]
    fight = start("d20")
    fight.add_roster(roster('Name,Strikes\nAnn,"{}"'.format(f"{mark} ".join(strikes))))
    typed = start("d20", ["add", "Ann", *[f"strike={strike}" for strike in strikes]])

    assert fight.log()[0].command.members[0].keys == typed.log()[0].command.keys


def test_figures_may_be_written_as_in_a_stat_block(start):
    fight = start("d20")
    warnings = add(fight, b"Monster,HP,AC,CR\nWolf,11 (2d8+2),13 (natural armour),1/4")
    wolf = fight["Wolf"]

    assert (wolf.pools["hp"].max, wolf.stats["ac"], "cr" in wolf.pools) == (11, 13, False)
    assert warnings == ["Row 2, column B (HP) was read as 11.", "Row 2, column C (AC) was read as 13."]


def test_a_game_that_keeps_any_column_shows_the_players_none_that_looks_secret(start):
    fight = start("d20")
    warnings = add(fight, b"Name,Side,GM notes,Secret,Hiden\nAnn,party,a spy,a traitor,yes")

    assert fight["Ann"].notes == "a spy"
    assert [warning.split()[2] for warning in warnings] == ["(Secret)", "(Hiden)"]
    assert "traitor" not in fight.export("csv", players=True)
