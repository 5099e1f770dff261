import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from fights import NAMES, SCRIPTS, game_of, play, played
from shieldlog import events
from shieldlog.engine import Fight
from shieldlog.events.commands import Note
from shieldlog.events.entries import Acted, Action, Undone
from shieldlog.events.hash_chain import BEFORE_FIRST, row_after
from shieldlog.events.rulebook import Wording
from shieldlog.projections.narration import story
from shieldlog.projections.players_view import PlayersVoice, health_word, wear_word
from shieldlog.projections.state import Item, Pool

FORMATS = ["md", "html", "text", "discord", "csv"]
SEATS = st.lists(st.sampled_from(NAMES), max_size=2, unique=True)


def copies(fight):
    whole = {format: fight.export(format, players=True) for format in FORMATS}
    return whole | {f"brief {format}": fight.export(format, players=True, brief=True) for format in ("html", "discord")}


def text(fight):
    return fight.export("text", players=True)


def everything(fight):
    return "".join(copies(fight).values()) + msgspec.json.encode(fight.players_status()).decode()


@given(SCRIPTS, SEATS, st.integers(0, 40))
def test_no_secret_appears_in_any_players_format(script, hidden, middle):
    book, lines = script
    planted = [
        'note "the bridge is mined" --secret',
        'note "thunder" --why "to hurry them"',
        'note "a heron lands"',
        "undo",
        'note "an owl calls"',
        "amend --as 'note wind'",
    ]
    fight = played(book, [*[f"set {name} hidden=yes" for name in hidden], *lines[:middle]])
    glug = fight.state.combatants.get("2.1")
    if glug:
        fight.do(f"set {glug.name} {'en' if game_of(book) == 'dragonquest' else 'hp'}=7319/7319")
    for line in planted:
        assert play(fight, line), line
    for line in lines[middle:]:
        if not line.startswith(("undo", "redo")):
            play(fight, line)
    cards = fight.status().combatants
    secrets = ["mined", "a trap", "hexed", "eavesdrop", "hurry", "heron", "an owl", "flees", "a seed that is secret"]
    secrets += [card.name for card in cards if card.hidden]
    if not any(card.id == "2.1" and card.side == "party" for card in cards):
        secrets.append("7319")

    shown = everything(fight)

    assert [secret for secret in secrets if secret in shown] == []
    assert "to hurry them" in msgspec.json.encode(fight.timeline.entries).decode()


def is_called_out(total, roller, foes):
    """The party's own roll, or their damage before it meets a defence."""
    has_a_die = any("die" in name or name == "reroll" for name, _ in total.terms)
    return roller not in foes and (has_a_die or total.what.endswith("damage"))


def disguised(event, roller, foes, party, hidden, taken):
    """The same event as players would see it, with every secret in it changed."""
    who = getattr(event, "who", "")
    match event:
        case events.Noted(secret=True):
            return replace(event, text="another secret")
        case events.Left():
            return replace(event, reason="another reason")
        case events.Joined() if who in hidden:
            return replace(event, name=f"Another {who}")
        case events.Reckoned() if not is_called_out(event, roller, foes):
            return replace(event, total=7 * event.total, terms=tuple((name, 7 * size) for name, size in event.terms))
        case events.Checked():
            return replace(event, total=-1 if who in foes else event.total, target=-1)
        case events.Banded():
            return replace(event, bands=())
        case events.Remarked() if event.text.endswith(" in all"):  # a blow that was more than enough
            is_the_partys = any(event.text.startswith(f"{name} is") for name in party)
            return event if is_the_partys else replace(event, text="They are dealt 7319 in all")
        case events.Remarked() | events.Warned():
            return replace(event, text="another remark")
        case _ if who not in foes or getattr(event, "item", "") in taken:
            return event
        case events.Rolled():
            return replace(event, faces=(0,), sides=3)
        case events.StatSet():
            return replace(event, value=-1)
        case events.PoolSet():
            return replace(event, now=7 * event.now, max=7 * event.max)
        case events.ItemSet():
            return replace(event, now=7 * event.now, max=7 * event.max, broken_at=7 * event.broken_at)
        case events.ArmourSet():
            return replace(event, protection=99, name="another armour")
        case events.ArmourStruck():
            return replace(event, stopped=99)
        case events.ShieldStruck():
            return replace(event, damage=7 * event.damage, through=7 * event.through)
        case events.BlockSpent():
            return replace(event, limit=99)
        case events.Wounded() | events.Healed() | events.Tired() | events.ArmourDamaged():
            return replace(event, amount=7 * event.amount)
        case events.DurabilityLost() | events.ShieldMended():
            return replace(event, amount=7 * event.amount)
    return event


def twin_of(fight):
    """A fight with other secrets: other numbers and names, and a secret note and an undone one before each action."""
    actions, everyone = fight.timeline.actions, fight.state.combatants.values()
    hidden = {who.id for who in everyone if who.hidden}
    foes = {who.id for who in everyone if not who.in_party} | hidden
    party = {who.name for who in everyone if who.id not in foes}
    taken = {event.item for action in actions for event in action.events if isinstance(event, events.ItemTaken)}
    rows = [row_after(BEFORE_FIRST, replace(fight.timeline.began, seed="another", rulebook=fight.timeline.rulebook))]

    numbers = {}

    def append(action):
        number = len(rows) + 1
        numbers[action.number] = number
        instead = tuple(replace(each, number=numbers[each.number]) for each in action.instead)
        action = replace(action, number=number, instead=instead)
        rows.append(row_after(rows[-1], Acted(action, number=number, why="another why")))

    for action in actions:
        for secret in (True, False):
            append(Action(0, Note("aside", secret), "note aside", 0, (events.Noted("aside", secret),)))
        rows.append(row_after(rows[-1], Undone((len(rows),), number=len(rows) + 1)))
        roller, changed = action.command.actor or getattr(action.command, "by", ""), []
        for event in action.events:
            roller = event.who if isinstance(event, events.Rolled) else roller
            changed.append(disguised(event, roller, foes, party, hidden, taken))
        append(replace(action, said="other words", events=tuple(changed)))
    return Fight.of_rows(None, rows)


@given(SCRIPTS, SEATS)
def test_fights_that_differ_only_in_their_secrets_give_players_the_same_bytes(script, hidden):
    book, lines = script
    fight = played(book, [*[f"set {name} hidden=yes" for name in hidden], *lines])
    twin = twin_of(fight)

    assert copies(twin) == copies(fight)
    assert twin.export("csv") != fight.export("csv")


def test_a_hidden_attacker_is_someone_and_its_weapon_and_dice_are_unseen(duel):
    duel.do("set Glug hidden=yes")
    duel.do("attack Glug Bran 52")

    assert "Someone attacks Bran." in text(duel)
    assert "Bran's small round shield blocks the blow and loses 2 health" in text(duel)
    assert "axe" not in everything(duel)


def test_the_turn_of_a_hidden_combatant_counts_as_the_next_ones(duel):
    duel.do("set Glug hidden=yes")
    duel.do("next Glug")
    duel.do('note "a twig snaps"')

    assert duel.players_status().turn == "Bran"
    assert "someone" not in everything(duel).lower()
    assert "-- Bran's turn\na twig snaps" in text(duel)


def test_what_the_hidden_do_to_each_other_is_not_told(start):
    fight = start("dq-try146", "add Imp --count 2 weapon=dagger hidden=yes")
    before = copies(fight)

    fight.do("attack Imp1 Imp2 5 3")

    assert copies(fight) == before


def test_a_name_and_side_held_only_while_hidden_stay_secret(duel):
    duel.do("set Glug name=Vampire side=cult hidden=yes")
    duel.do("set Vampire name=Stranger side=foes hidden=no")

    assert "Stranger comes into view." in text(duel)
    assert "Vampire" not in everything(duel)
    assert "cult" not in everything(duel)


def test_a_new_name_in_plain_view_is_told(duel):
    duel.do("set Glug name=Chief")

    assert "Glug is now called Chief." in text(duel)


def test_wounds_taken_in_hiding_are_not_told_after_coming_into_view(start):
    fight = start("newera", "add Imp hp=20 lp=0 hidden=yes", "damage Imp 12", "condition Imp stunned")
    fight.do("set Imp hidden=no")

    assert "takes damage" not in text(fight)
    assert 'href="#stun"' not in fight.export("html", players=True)
    assert "Imp: badly hurt, stunned." in text(fight)


def test_a_foe_first_added_to_the_party_by_mistake_has_no_numbers(start):
    fight = start("dq-try146", "add Glug en=7319 side=party", "damage Glug 4817 --pool en", "set Glug side=foes")

    assert "7319" not in everything(fight)
    assert "4817" not in everything(fight)


def test_a_foe_who_joins_the_party_has_numbers_only_from_then_on(start):
    fight = start("newera", "add Orc hp=9000 lp=0", "damage Orc 4817", "set Orc side=party", "damage Orc 3")

    assert "Orc takes 3 damage." in text(fight)
    assert "4817" not in everything(fight)


def test_players_hear_that_someone_hidden_took_their_weapon(start):
    fight = start("newera", "add Imp hidden=yes", "add Mira weapon=axe side=party")
    fight.do("disarm Imp Mira --outcome critical-success")

    assert fight["Imp"].holding == ["iron axe"]
    assert "Someone takes something from Mira." in text(fight)


def test_the_party_has_numbers_and_dice_where_a_foe_has_words(duel):
    duel.do("attack Bran Glug 38 2")

    assert "Bran hits Glug (38) for 6. Glug is hurt and is stunned." in text(duel)  # 2, and 4 for the sword
    glug, bran = sorted(duel.players_status().combatants, key=lambda card: card.side)
    assert (glug.health, glug.pools, glug.figures) == ("hurt", {}, {})
    assert (bran.pools["fatigue"], bran.shield.health) == (Pool(20, 20), Pool(5, 5))


@pytest.mark.parametrize(
    ("now", "health", "wear"),
    [
        (20, "unhurt", "whole"),
        (19, "hurt", "dented"),
        (11, "hurt", "dented"),
        (10, "badly hurt", "battered"),
        (6, "badly hurt", "battered"),
        (5, "near death", "failing"),
        (1, "near death", "failing"),
        (0, "down", "broken"),
    ],
)
def test_the_words_change_at_all_a_half_a_quarter_and_nothing(now, health, wear):
    assert (
        health_word({"hp": Pool(now, 20)}, (), Wording("", "", "", "", {"hp": "HP"})),
        wear_word(Item("", "kite", "shield", now, 20)),
    ) == (health, wear)


def test_an_unconscious_foe_is_down_whatever_is_left(start):
    fight = start("newera", "add Orc hp=5 lp=30", "damage Orc 5")

    assert fight.players_status().combatants[0].health == "down"


def test_a_foes_wound_is_told_once_though_it_spills_into_life_points(start):
    fight = start("newera", "add Ogre hp=5 lp=20", "damage Ogre 8")
    assert "\nOgre takes damage and falls unconscious.\n" in text(fight)


def test_a_move_in_the_order_beside_someone_hidden_is_not_told(duel):
    for line in ("add Lurker hidden=yes", "order Bran after Lurker", "order Bran after Glug"):
        duel.do(line)
    told = repr(list(story(duel.log(), PlayersVoice(duel.rules.system.wording, duel.state, ()))))

    assert ("just after Glug" in told, "just after someone" in told) == (True, False)


def test_a_foes_condition_shows_how_long_it_lasts_but_not_its_numbers(duel):
    duel.do("condition all blessed --attack 7319 --rounds 2")
    terms = {card.name: card.terms["blessed"] for card in duel.players_status().combatants}

    assert (terms["Glug"].rounds, "7319" in repr(terms["Glug"]), "7319" in repr(terms["Bran"])) == (2, False, True)


def test_words_on_a_sheet_are_the_gms_alone_even_in_the_party(start):
    fight = start("d20", "add Vex side=party true-name=Asmodea", "set Vex patron=Mephisto str=17")

    copy = "".join(copies(fight).values())
    assert [word in copy for word in ("Asmodea", "true-name", "Mephisto", "17")] == [False, False, False, True]


@pytest.mark.parametrize(
    ("lines", "alias", "hidden"),
    [
        (["set cultists alias=Villager"], "Villager3", False),
        (["set cultists hidden=yes"], "", True),
        (["set cultists alias=Villager hidden=yes", "set cultists hidden=no"], "Villager3", False),
        (["set cultists alias=Villager", "damage cultists 99"], "Villager3", False),
        (["damage Cultist1 99", "set cultists hidden=yes"], "", True),
        (["set cultists alias=Villager", "set Cultist2 alias=none"], "Villager2", False),
        (["set cultists alias=Villager", "set cultists alias=none"], "", False),
        (["set Cultist1 alias=Chief hidden=yes"], "", False),
    ],
)
def test_a_second_wave_keeps_the_secrets_that_its_series_has_come_to_share(start, lines, alias, hidden):
    fight = start("d20", "add Cultist --count 2", *lines, "add Cultist --count 1")

    assert (fight["Cultist3"].alias, fight["Cultist3"].hidden) == (alias, hidden)
    fight.do("add Cultist --count 1 alias=none hidden=no")
    assert (fight["Cultist4"].alias, fight["Cultist4"].hidden) == ("", False)
