"""A correction changes what was asked, and no more."""

import pytest

from fights import standing
from replies import said
from shieldlog.engine import Refusal
from shieldlog.engine.commands.quoting import split
from shieldlog.engine.table.replies.reply import RunOptions


def places(card):
    return {item.name: item.place for item in card.items}


def test_a_named_weapon_stays_that_weapon_when_the_list_is_reordered(start):
    fight = start("dq-book", "add Bran weapon=mace,dagger,spear", "ready Bran spear", "drop Bran spear")
    revision = fight.amend("Bran", "weapon=mace,spear,dagger")

    assert places(fight["Bran"]) == {"mace": "put away", "spear": "on the ground", "dagger": "put away"}
    assert (revision.void, fight.verify().drift) == ([], [])


def test_an_action_whose_weapon_is_gone_is_void_until_it_is_back(start):
    fight = start("dq-book", "add Bran ps=18 weapon=mace", "add Glug", "attack Bran Glug 10 5 --weapon mace")
    hurt = fight["Glug"].pools

    assert fight.amend("Bran", "weapon=dagger").void == [4]
    assert "the mace" in fight.log()[-1].void
    assert fight.amend("Bran", "weapon=dagger weapon=mace").void == [4]
    assert fight.amend("Bran", "weapon=mace weapon=dagger").void == []
    assert fight["Glug"].pools == hurt


def test_a_weapon_is_followed_from_one_hand_out_to_another(start):
    fight = start("newera", "add Tor weapon=axe", "set Tor weapon=club", "drop Tor club")

    assert fight.amend("Tor", "weapon=axe,club").void == []
    assert places(fight["Tor"]) == {"iron axe": "put away", "iron club": "on the ground"}


def test_two_weapons_of_one_name_stay_apart(start):
    fight = start("dq-book", "add Pip weapon=dagger,dagger", "drop Pip dagger", "ready Pip dagger", "drop Pip dagger")
    before = [item.place for item in fight["Pip"].items]

    assert fight.amend("Pip", "weapon=dagger,mace,dagger").void == []
    assert [item.place for item in fight["Pip"].items if item.name == "dagger"] == before


@pytest.mark.parametrize(
    ("words", "ranks"),
    [
        ("weapon=broadsword:4", {"broadsword": 4, "dagger": None}),
        ("weapon=dag:2", {"broadsword": 3, "dagger": 2}),
        ("weapon=mace", {"mace": None}),
        ("weapon=dagger,broadsword", {"dagger": None, "broadsword": None}),
        ("weapon=dagger --without weapon", {"dagger": None}),
    ],
)
def test_one_weapon_that_he_has_is_corrected_in_place_and_any_other_list_replaces_his(start, words, ranks):
    fight = start("dq-book", "add Bran weapon=broadsword:3 weapon=dagger")
    said(fight, f"amend Bran {words}")

    assert [(item.name, item.rank) for item in fight["Bran"].items] == list(ranks.items())


def test_an_inherited_weapon_is_corrected_in_place(start):
    fight = start("dq-book", "add Orc --count 1 weapon=mace,dagger", "add Orc --count 1")
    fight.amend(3, "weapon=dagger:2")

    assert [(item.name, item.rank) for item in fight["Orc2"].items] == [("mace", None), ("dagger", 2)]


def test_replacing_one_of_a_series_leaves_the_others_and_what_befell_each(start):
    fight = start("dq-book", "add Orc --count 3 ft=12", "damage Orc2 2", "damage Orc3 3")
    fight.amend("Orc2", replacement="add Troll ft=30")

    assert {card.name: card.pools["fatigue"].now for card in fight.status().combatants} == {
        "Orc1": 12,
        "Troll": 28,
        "Orc3": 9,
    }


@pytest.mark.parametrize("replacement", ["add Troll --count 2", "note gone"])
def test_one_of_a_series_is_replaced_only_by_one_other(start, replacement):
    with pytest.raises(Refusal, match="amend 2 --as"):
        start("dq-book", "add Orc --count 3").amend("Orc2", replacement=replacement)


def test_a_forced_series_with_one_member_amended_exports_a_script_that_runs(start):
    fight = start("dq-book", "add Orc --count 2 weapon=mace:9 --force")
    fight.amend("Orc2", "ps=20")
    lines = [words for line in fight.export("script").splitlines() if (words := split(line))]

    assert standing(start("dq-book", *lines[1:])) == standing(fight)


def test_a_monster_from_a_file_can_replace_someone_or_be_inserted(start):
    fight = start("dq-book", "add Orc --count 2")
    terms = RunOptions(uploads={"b.csv": b"Name,FT,Lair\nWolf,7,den\nBear,30,cave"})

    assert "Column C (Lair)" in said(fight, 'amend Orc2 --as "add Bear --from b.csv"', terms)
    said(fight, "insert 2 add Wolf --from b.csv --count 1", terms)
    assert {card.name: card.pools["fatigue"].max for card in fight.status().combatants} == {
        "Wolf1": 7,
        "Orc1": 20,
        "Bear": 30,
    }


def test_an_amendment_that_keeps_the_outcome_shows_old_beside_new(duel):
    duel.do("attack Glug Bran 52 7")
    was, *_, now = [line for line in said(duel, "amend strike=55").splitlines() if " was " in line or " now " in line]

    assert ("52" in was, "55" in now) == (True, True)


def test_where_the_story_reads_the_same_the_words_are_shown(duel):
    assert said(duel, "amend Glug ps=3").splitlines()[:2] == [
        "#2 was add Glug ps=20 md=18 weapon=battle-axe:3",
        "   now add Glug md=18 weapon=battle-axe:3 ps=3",
    ]


def test_a_corrected_rank_is_a_difference(start):
    revision = start("dq-book", "add Bran weapon=mace:1").amend("Bran", "weapon=mace:2")

    assert [(each.what, each.old, each.new) for each in revision.differences] == [("mace rank", "1", "2")]


@pytest.mark.parametrize(
    ("words", "mods"),
    [
        ('--mod "-1 cover"', ("+2 bless", "+1 modifier", "-1 cover")),
        ('--mod "+1 Bless"', ("+1 modifier", "+1 Bless")),
        ("--mod +3", ("+2 bless", "+3 modifier")),
        ("--without mod --mod +3", ("+3 modifier",)),
    ],
)
def test_a_modifier_replaces_only_one_with_the_same_reason(duel, words, mods):
    duel.do('attack Glug Bran 95 --mod "+2 bless" --mod +1')

    said(duel, f"amend {words}")

    assert duel.log()[-1].command.mods == mods
