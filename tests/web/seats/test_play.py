"""What a seat can do."""

import asyncio
import re

import httpx
import pytest

from fights import with_abilities
from forms import form_in
from shieldlog.engine.table.sitting import answer
from shieldlog.web.server.process import application

ATTACK = {"verb": "attack", "target": "Glug"}


def on_console(site):
    return site.live.gm.frame.parts


def gm_answers(site, **fields):
    return site.send({"question": on_console(site)["question"], **fields})


def test_a_turn_is_an_action_a_target_and_dice_and_makes_one_entry_by_the_seat(ford, bran, ulf):
    fight, head = ford.fight, ford.fight.head
    assert ulf.call == "It is Bran's turn."

    bran.send(ATTACK)
    assert "Your strike: d100" in bran.call
    assert ulf.call == "The table is waiting for Bran."
    assert "Waiting for <bdi>Bran</bdi>" in on_console(ford)["notice"]
    bran.answer(face=38)
    assert "Bran swings a broadsword at Glug: 38, a hit." in bran.call
    assert fight.head == head
    bran.answer()

    row = fight.audit()[-1]
    assert (row.number, row.by, row.givers) == (head + 1, "Bran", {"strike": "Bran", "damage": "the engine for Bran"})
    assert "dice: strike from Bran, damage from the engine for Bran" in str(answer(fight, ["audit"]).lines[-2])
    assert "Dice: strike from <bdi>Bran</bdi>, damage from" in ford.post("audit", {})["html"]
    assert (bran.call, on_console(ford)["question"]) == ("It is Glug's turn.", "")
    assert fight["Glug"].pools["fatigue"].now < 30
    fight.undo()
    assert (fight["Glug"].pools["fatigue"].now, bran.frame["mood"]) == (30, "turn")
    assert fight.verify().drift == []


def test_only_the_actions_that_the_rules_now_allow_are_offered(ford, bran):
    assert bran.moves == ["next", "attack:broadsword", "evade", "bash", "disarm", "attack", "act", "cast", "drop"]
    assert bran.offered("target", "bash") == ["Glug", "Ulf"]

    ford.fight.do("condition Bran stunned")
    ford.fight.do("next Bran")

    assert bran.moves == ["next", "recover"]


def test_a_player_chooses_how_to_strike_and_hears_why_not_in_the_forms_words(ford, bran):
    refusal = bran.refusal(ATTACK | {"two_handed": "on"})
    assert refusal == "The broadsword takes one hand. Leave out “Two handed”."

    bran.send(ATTACK | {"weapon": "unarmed"})
    bran.answer(face="00")
    while bran.frame["mood"] == "asked":
        bran.answer()

    assert ford.fight.log()[-1].said.startswith("attack Bran Glug --weapon unarmed strike=100")


def test_a_strike_that_is_in_no_hand_is_offered_too(start, site, phone):
    strikes = 'strike="sword +9 1d8 slashing" strike="jaws +7 (unarmed) 1d6 piercing"'
    served = site(start("pf2e", f"add Ann side=party init=20 {strikes}", "add Orc hp=90 init=5", "next"))

    phone(served, "Ann").send({"verb": "attack", "target": "Orc", "weapon": "jaws"})

    assert served.fight.log()[-1].said == "attack Ann Orc --weapon jaws"


def test_ending_the_last_turn_leaves_the_next_round_to_the_gm(ford, ulf):
    ford.fight.do("evade Bran")
    ford.fight.do("evade Glug")

    ulf.send({"verb": "next"})

    assert (ford.fight.state.round, ulf.call) == (1, "The GM will start the next pulse.")
    assert ulf.refusal({"verb": "evade"}) == "It is not your turn."


def test_a_reaction_to_the_gms_attack_is_the_seats_and_each_die_is_its_givers(cave, phone):
    mira, tor, head = phone(cave, "Mira"), phone(cave, "Tor"), cave.fight.head
    cave.send("attack Ogre Mira attack=12")
    assert re.search("Ogre .* Mira.* Block Parry .* No, go on", mira.call)
    assert re.search("Protect .*No, go on", tor.call)
    assert "Block" not in tor.call

    tor.answer(choice=tor.offered("choice")[-1])
    assert tor.call == "The table is waiting for Mira."
    mira.answer(choice=0)
    mira.answer(face=5)
    assert mira.call == tor.call == "The table is waiting for the GM."
    gm_answers(cave, face=4)

    row = cave.fight.audit()[-1]
    assert (row.number, row.by) == (head + 1, "gm")
    assert row.said == "attack Ogre Mira --block attack=12 defense=5 damage=4 (failure)"
    assert row.givers == {"attack": "gm", "defense": "Mira", "damage": "gm"}


def test_a_blow_that_is_known_says_what_the_answer_would_cost(start, site, phone):
    fight = start("osr", 'add Ogre strike="club +5 2d6"', "add Ann hp=20 ac=12 shield=yes side=party")
    served = site(fight)
    ann = phone(served, "Ann")

    served.send("attack Ogre Ann 15 11")

    assert ann.call == "Ogre hits you for 11. Anything before we go on? Splinter You would take 0 No, go on"
    ann.answer(choice=0)
    assert (fight["Ann"].pools["hp"].now, fight["Ann"].shield.broken) == (20, True)


def test_a_shield_block_says_what_the_bearer_and_the_shield_would_take(start, site, phone):
    """Steel has a hardness of 5."""
    blocker = "hp=44 ac=18 shield=steel feat=shield-block side=party"
    lines = (
        'add Ogre strike="club +12 1d10+7 bludgeoning"',
        f"add Ilsa {blocker}",
        f"add Bo {blocker} feat=shield-warden",
    )
    served = site(start("pf2e", *lines, "raise Ilsa", "raise Bo"))
    ilsa, bo = phone(served, "Ilsa"), phone(served, "Bo")

    served.send("attack Ogre Ilsa 10 4")

    assert "Ogre hits you for 11. Anything before we go on? Block You would take 6, and your shield 6" in ilsa.call
    assert "Ogre hits Ilsa for 11. Anything before we go on? Block Ilsa would take 6, and your shield 6" in bo.call
    bo.answer(choice=0)
    fight = served.fight
    assert (fight["Ilsa"].pools["hp"].now, fight["Ilsa"].shield.now, fight["Bo"].shield.now) == (38, 20, 14)


def test_a_foes_reaction_to_a_seats_blow_is_asked_of_the_gm_alone(start, site, phone):
    guard = "add Guard hp=30 ac=10 shield=steel feat=shield-block"
    player = 'add Ann strike="axe +5 1d8+4 slashing" side=party init=1'
    served = site(start("pf2e", guard, player, "raise Guard", "next Ann", dice="party"))
    ann = phone(served, "Ann")
    ann.send({"verb": "attack", "target": "Guard"})
    ann.answer(face=10)
    ann.answer(face=4)

    assert ann.call == "The table is waiting for the GM."
    assert "not open to you" in ann.refusal({"question": on_console(served)["question"], "choice": "none"})
    gm_answers(served, choice="block")
    assert served.fight["Guard"].pools["hp"].now == 27


def test_several_dice_are_a_sum_or_a_box_each_as_the_game_has_it(start, site, phone):
    fight = start(
        "d20", "add Orc hp=30 init=1", 'add Ann strike="maul +5 2d6+3" side=party init=9', "next", dice="party"
    )
    ann = phone(site(fight), "Ann")
    ann.send({"verb": "attack", "target": "Orc"})
    ann.answer(face=15)

    assert "from 2 to 12" in ann.refusal({"question": ann.question, "face": 13})
    ann.answer(face=7)

    assert fight["Orc"].pools["hp"].now == 20


@pytest.mark.parametrize(("own", "giver"), [("", "the engine"), ("on", "Bran")])
def test_where_the_dice_are_the_engines_a_player_is_asked_only_if_they_roll_their_own(duel, site, phone, own, giver):
    duel.do("next Bran")
    bran = phone(site(duel), "Bran")

    bran.send(ATTACK | {"own-dice": own})
    if own:
        bran.answer(face=97)

    assert duel.audit()[-1].givers["strike"] == giver


def test_the_gm_can_answer_in_a_players_place_or_cancel(ford, bran):
    bran.send(ATTACK)
    ford.send({"cancel": on_console(ford)["question"]})
    assert bran.frame["mood"] == "turn"

    bran.send(ATTACK)
    gm_answers(ford, face=38)
    bran.answer(face=2)

    row = ford.fight.audit()[-1]
    assert (row.by, row.givers) == ("Bran", {"strike": "gm", "damage": "Bran"})


def test_two_answers_at_once_record_one(ford, bran):
    bran.send(ATTACK)
    bran.answer(face=38)
    head, question = ford.fight.head, [bran.question]

    async def race():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(application(ford.site))) as client:
            posts = [(bran.path, "2"), (ford.gm, "3"), (bran.path, "4")]
            links = [(f"http://127.0.0.1{path}do", {"question": question, "face": [face]}) for path, face in posts]
            return await asyncio.gather(*[client.post(link, json=form) for link, form in links])

    assert sorted(reply.status_code for reply in asyncio.run(race())) == [200, 422, 422]
    assert ford.fight.head == head + 1


def test_a_request_that_is_sent_again_is_done_once_even_by_a_server_that_has_restarted(ford, bran, site, phone):
    request = {"verb": "drop", "item": "broadsword", "version": bran.frame["version"]}
    bran.send(request)
    head, version = ford.fight.head, bran.frame["version"]

    assert "The fight has changed" in bran.refusal(request)
    again = phone(site(ford.fight), "Bran")

    assert (ford.fight.head, again.frame["version"]) == (head, version)
    assert "The fight has changed" in again.refusal(request)


def test_a_restart_drops_the_open_question_and_gives_the_turn_back(ford, bran, site, phone):
    bran.send(ATTACK)

    again = phone(site(ford.fight), "Bran")

    assert again.frame["mood"] == "turn"
    assert "not open to you" in again.refusal({"question": bran.question, "face": 38})


def test_a_question_of_the_gms_comes_first_and_puts_out_no_seats(ford, bran, ulf):
    bran.send(ATTACK)
    ford.send("attack Ulf Glug")
    assert (bran.call, ulf.frame["mood"], on_console(ford)["notice"]) == ("The table is waiting for Ulf.", "asked", "")

    ford.send({"cancel": on_console(ford)["question"]})

    assert "Your strike: d100" in bran.call


def test_an_answer_after_a_change_in_plain_sight_waits_for_the_gm(ford, bran):
    bran.send(ATTACK)
    ford.fight.do("condition Glug prone")
    head = ford.fight.head

    bran.answer(face=38)

    assert (ford.fight.head, bran.call) == (head, "The table is waiting for the GM.")
    assert "#6 Glug is now prone" in ford.question
    gm_answers(ford)
    bran.answer(face=2)
    assert ford.fight.log()[-1].said == "attack Bran Glug strike=38 damage=2"


def test_a_spells_numbers_wait_for_the_gms_word(ford, ulf):
    ford.fight.do("next Ulf")

    ulf.send({"verb": "cast", "spell": "bolt", "targets": ["Glug"], "damage": 9})

    assert (ford.fight["Glug"].pools["fatigue"].now, ulf.call) == (30, "The table is waiting for the GM.")
    assert "Ulf: cast bolt, aimed at Glug, damage 9" in ford.question
    gm_answers(ford)
    assert (ford.fight["Glug"].pools["fatigue"].now, ford.fight.audit()[-1].by) == (21, "Ulf")


def test_an_action_too_many_waits_for_the_gms_word(start, site, phone):
    lines = "add Ogre hp=99 init=1", "add Mira weapon=greatsword side=party init=9", "next", "attack Mira Ogre"
    served = site(start("newera", *lines))
    mira, head = phone(served, "Mira"), served.fight.head
    assert mira.call.startswith("Your turn 1 frame left")

    mira.send({"verb": "attack", "target": "Ogre"})

    assert served.fight.head == head
    assert re.search("Mira has now used .* of 3", on_console(served)["asking"])


def test_two_who_go_by_one_name_can_be_told_apart(ford, bran):
    ford.fight.do("add Imp alias=Glug init=1")
    assert bran.offered("target", "attack") == ["Glug", "Glug (2)", "Ulf"]

    bran.send({"verb": "attack", "target": "Glug (2)"})

    assert "Bran: attack Imp" in on_console(ford)["notice"]


def test_one_of_the_party_who_is_hidden_has_their_own_card_and_turn(ford, bran, ulf):
    ford.fight.do("set Bran hidden=yes")

    bran.send(ATTACK)

    assert "<b>20</b>/20" in bran.frame["card"]
    assert (bran.frame["mood"], ulf.call) == ("asked", "It is Glug's turn.")


@pytest.mark.parametrize(
    ("book", "lines", "line", "die"),
    [
        ("pf2e", [], "damage Ilsa 1 --save ref --dc 15", "Save"),
        ("pf2e", ["next", "damage Ilsa 10"], "round", "Recovery"),
        ("d20", ["next", "damage Ilsa 10"], "next", "Death"),
    ],
)
def test_a_seat_that_rolls_its_own_dice_is_asked_whoever_began_the_action(start, site, phone, book, lines, line, die):
    fight = start(book, "add Ogre init=20", "add Ilsa side=party init=10", *lines)
    served = site(fight)
    ilsa = phone(served, "Ilsa")
    ilsa.send({"own-dice": "on"})

    served.send(line)
    assert (ilsa.frame["rolls"], f"Your {die.lower()}" in ilsa.call) == ("on", True)
    ilsa.answer(face=13)
    assert f"ilsa.{die.lower()}=13" in fight.log()[-1].said

    fight.undo()
    ilsa.send({"own-dice": []})
    assert served.send(line)["kind"] == "done"


@pytest.fixture
def gifted(start, site):
    lines = (
        "add Ogre hp=50 init=1 ability=breath",
        'add Mira init=9 "strike=axe +30 1" ability=second-wind,power side=party',
    )
    return site(start(with_abilities("d20"), *lines, "next"))


def test_a_seat_is_offered_its_own_optional_ability_with_the_cost(gifted, phone):
    mira = phone(gifted, "Mira")
    mira.send({"verb": "attack", "target": "Ogre"})

    assert "Power Costs a level 1 slot" in mira.call


def test_a_seat_uses_its_own_ability_and_learns_nothing_by_guessing_a_foes(gifted, phone):
    mira = phone(gifted, "Mira")
    assert "breath" not in str(mira.frame)

    for guess in ("breath", "braeth"):
        mira.send({"verb": "cast", "spell": guess, "targets": ["Ogre"]})
    assert gifted.fight["Ogre"].pools["hp"].now == 50
    mira.send({"verb": "act", "text": "second"})
    assert gifted.fight["Mira"].pools["second-wind"].now == 1


@pytest.mark.parametrize("book", ["5e", "pf2e"])
def test_a_strike_out_of_turn_takes_the_reaction_and_the_gms_word(start, site, phone, book):
    feat = "feat=reactive-strike" if book == "pf2e" else ""
    fight = start(
        book, "add Orc hp=99 init=20", f'add Ann side=party init=1 strike="axe +30 4 slashing" {feat}', "next"
    )
    served = site(fight)
    ann, strike = phone(served, "Ann"), {"verb": "attack", "weapon": "axe", "target": "Orc"}
    assert ann.moves == ["attack:axe"]
    assert ann.refusal(strike) == "It is not your turn."

    ann.send(form_in(ann.form("attack:axe")) | strike)
    gm_answers(served)

    assert (fight.log()[-1].said, fight.status().turn) == ("attack Ann Orc --weapon axe --reaction", "Orc")
    assert (ann.moves, ann.refusal(strike | {"reaction": "on"})) == ([], "It is not your turn.")


def test_one_who_delays_takes_their_turn_when_they_choose(start, site, phone):
    fight = start("pf2e", "add Ann side=party init=20", "add Orc init=9", "add Imp init=1", "next")
    ann = phone(site(fight), "Ann")
    assert ann.refusal({"verb": "return"}) == "It is not your turn."
    ann.send({"verb": "delay"})
    fight.do("next")

    ann.send({"verb": "return"})

    assert [card.name for card in fight.status().combatants] == ["Orc", "Ann", "Imp"]
    assert ann.frame["mood"] == "turn"


def test_a_player_chooses_the_actions_of_a_spell_that_reads_them(start, site, phone):
    fight = start(
        "pf2e", "add Ann side=party init=20 hp=5/30 dc=17 slot1=2/2 spell=heal,fear", "add Orc init=1", "next"
    )
    ann = phone(site(fight), "Ann")

    assert "cannot give" in ann.refusal({"verb": "cast", "spell": "fear", "targets": "Orc", "actions": 1})
    ann.send({"verb": "cast", "spell": "heal", "targets": "Ann", "actions": 1})

    assert ann.call.startswith("Your turn 2 actions left")


def test_a_player_is_told_what_to_add_and_what_they_dealt_but_no_secret_part_of_it(start, site, phone):
    cast = 'add Ann side=party init=20 strike="axe +9 1d8+4 slashing"', 'add Orc hp=99 ac=5 init=1 resist="slashing 3"'
    lines = "attack Ann Orc 1", "condition Ann cursed --secret --attack -2 --strike-damage -1"
    ann = phone(site(start("pf2e", *cast, *lines, dice="party")), "Ann")

    ann.send({"verb": "attack", "target": "Orc"})
    assert "Your attack: d20 + 4" in ann.call
    ann.answer(face=10)
    assert "Your slashing damage: d8 + 4" in ann.call
    ann.answer(face=3)

    assert "14, a hit, 7 slashing." in ann.frame["result"]
