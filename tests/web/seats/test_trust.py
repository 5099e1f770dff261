"""What a seat may not do is refused by the server, whatever its page shows."""

import asyncio

import pytest

from shieldlog.engine import limits
from shieldlog.engine.games.registry import all_systems
from shieldlog.engine.table.seat_view import SeatView
from shieldlog.web.seats.seat import RateLimit

ATTACK = {"verb": "attack", "target": "Glug"}
ONLY_ITS_OWN = "A seat can only take its own turn, and answer its own questions. Ask the GM."


@pytest.mark.parametrize(
    "field",
    [
        {"force": "on"},
        {"outcome": "hit"},
        {"rulings": "block-spent=contact"},
        {"mods": "+50 luck"},
        {"chance": "99"},
        {"arc": "rear"},
        {"no_block": "on"},
        {"why": "because"},
        {"who": "Ulf"},
        {"before": "3"},
        {"die.strike": "1"},
        {"die.damage": "99"},
        {"face": "1"},
        {"waive": "any"},
    ],
    ids=lambda field: next(iter(field)),
)
def test_an_action_takes_nothing_that_is_the_gms_and_no_dice(bran, field):
    assert bran.refusal(ATTACK | field) == f'A seat cannot give "{next(iter(field))}" with attack. Ask the GM.'


def test_no_verb_but_the_games_actions_is_taken_in_any_shape(ford, bran):
    others = ford.fight.rules.grammar.verbs.keys() - {
        *SeatView(ford.fight.rules, ford.fight.state, "3.1").sheet.verbs,
        "next",
    }
    assert {"undo", "amend", "retract", "insert", "replay", "damage", "set", "round", "roll", "odds", "log"} <= others
    forms = [{"verb": verb} for verb in others]
    forms += [{"line": "undo"}, {"word": "undo"}, {"amend": 3}, {"verb": "next", "target": "Ulf"}, {"verb": "att"}]

    assert {bran.refusal(form) for form in forms} == {ONLY_ITS_OWN}


@pytest.mark.parametrize("system", all_systems(), ids=lambda system: system.name)
def test_a_games_players_flags_are_its_own_and_none_is_a_reaction(system):
    flags = {word.flag for verb in system.grammar.verbs.values() for word in verb.flags if not word.role}
    assert set(system.players_flags) <= flags


def test_a_seat_gives_no_advantage_and_picks_no_reaction_for_a_foe(cave, phone):
    cave.fight.do("next Mira")
    mira = phone(cave, "Mira")

    for field in ({"advantage": "on"}, {"block": "on"}, {"protect": "Tor"}, {"defense_mods": "-9 dazed"}):
        assert "A seat cannot give" in mira.refusal({"verb": "attack", "target": "Ogre"} | field)


def test_pathfinders_extra_damage_flanking_and_costs_are_the_gms(start, site, phone):
    ann = phone(site(start("pf2e", "add Orc", "add Ann side=party", "next Ann")), "Ann")
    verb = ann.site.fight.rules.grammar.verbs["attack"]
    fields = {word.flag: word.field for word in verb.flags}

    for flag in ("--extra", "--off-guard", "--map", "--actions", "--reaction", "--reroll", "--block-by"):
        assert "A seat cannot give" in ann.refusal({"verb": "attack", "target": "Orc", fields[flag]: 1})


def test_a_seats_check_takes_no_modifier_and_does_not_tell_which_numbers_a_foe_has(start, site, phone):
    served = site(start("pf2e", "add Ann side=party init=20", "add Orc init=5", "add Spy hidden=yes init=1", "next"))
    ann, check = phone(served, "Ann"), {"verb": "check", "statistic": "athletics"}

    for wrong in ({"statistic": "+30", "against": "Orc.will"}, {"against": "Spy.will"}, {"against": "Nobody.will"}):
        assert "not one of those shown" in ann.refusal(check | wrong)
    ann.send(check | {"against": "Orc.dc"})

    assert ann.call == "The table is waiting for the GM."


def test_no_die_that_is_named_for_a_secret_condition_is_asked_of_a_seat(start, site, phone):
    lines = "add Ann side=party init=9", "add Orc init=1", "next", "condition Ann persistent-fire --damage d4 --secret"
    served = site(start("pf2e", *lines, dice="party"))
    ann = phone(served, "Ann")

    ann.send({"verb": "next"})

    for die in ("persistent-fire", "flat-fire"):
        assert (ann.call, "fire" in str(ann.frame)) == ("The table is waiting for the GM.", False)
        assert f"waits for you:</b>\n  Ann&#39;s {die.replace('-', ' ')}" in served.live.gm.frame.parts["notice"]
        served.send({"question": served.live.gm.frame.parts["question"], "face": 1})


@pytest.mark.parametrize("form", [ATTACK, {"verb": "next"}, {"verb": "drop", "item": "mace"}])
def test_a_seat_does_nothing_out_of_turn(ulf, form):
    assert ulf.refusal(form) == "It is not your turn."


def test_what_is_typed_stays_one_word(ford, ulf):
    ford.fight.do("next Ulf")
    assert "not one of those shown" in ulf.refusal({"verb": "attack", "target": "Glug --force"})
    assert "at most 60" in ulf.refusal({"verb": "cast", "spell": "x" * 61})

    ulf.send({"verb": "cast", "spell": "<b>zap</b> --force"})

    command = ford.fight.log()[-1].command
    assert (command.spell, command.force) == ("<b>zap</b> --force", False)
    assert "&lt;b&gt;zap" in ulf.frame["story"]


def test_a_seat_answers_for_no_other_player_and_for_no_foe(cave, phone):
    mira, tor = phone(cave, "Mira"), phone(cave, "Tor")

    def question():
        return {"question": cave.live.gm.frame.parts["question"]}

    cave.send("attack Ogre Mira")
    assert "not open to you" in mira.refusal(question() | {"face": 1})
    cave.send(question() | {"face": 12})
    for choice in ("block", len(tor.offered("choice")) - 1, -1):
        assert "not one of your reactions" in tor.refusal(question() | {"choice": choice})
    for field in ("defense_mods", "die.damage", "face", "helpers", "force"):
        assert "A seat cannot give" in mira.refusal(question() | {"choice": 0, field: 1})
    mira.answer(choice=0)
    assert "not open to you" in tor.refusal(question() | {"face": 20})


def test_an_action_once_begun_cannot_be_cancelled_or_left_for_another(ford, bran):
    ford.fight.do("condition Bran blessed --attack 200")
    bran.send(ATTACK)
    bran.answer()
    assert ", a hit." in bran.call

    assert bran.refusal({"cancel": bran.question}) == ONLY_ITS_OWN
    assert "A seat cannot give" in bran.refusal({"question": bran.question, "cancel": bran.question})
    for form in (ATTACK, {"verb": "evade"}, {"verb": "next"}):
        assert bran.refusal(form) == "The table is waiting for Bran. That comes first."


@pytest.mark.parametrize("face", ["t38", "101", "0", "-1", "roll", "38 2", ["38", "2"]])
def test_only_a_face_of_the_die_is_taken(bran, face):
    bran.send(ATTACK)

    assert bran.refusal({"question": bran.question, "face": face})


def test_a_seat_cannot_give_the_gms_word(ford, ulf):
    ford.fight.do("next Ulf")
    ulf.send({"verb": "cast", "spell": "doom", "targets": ["Glug"], "damage": 999})

    assert "not open to you" in ulf.refusal({"question": ford.live.gm.frame.parts["question"]})


def test_a_refusal_that_rests_on_a_secret_goes_to_the_gm_alone(ford, bran):
    ford.fight.do("condition Bran stunned --secret")
    ford.fight.do("next Bran")

    bran.send({"verb": "evade"})

    assert bran.call == "The table is waiting for the GM."
    assert "Bran is stunned" in ford.live.gm.frame.parts["asking"]
    assert "stunned" not in str(bran.frame)


def test_a_hidden_foe_is_refused_as_one_who_does_not_exist(ford, bran):
    ford.fight.do("add Lurker hidden=yes init=1")

    refusals = {bran.refusal(ATTACK | {"target": name}) for name in ("Lurker", "L", "someone", "6.1", "Nobody")}

    assert refusals == {"That target is not one of those shown. Pick another."}
    assert "not one of those shown" in bran.refusal({"verb": "disarm", "target": "Glug", "item": "dagger"})


def test_the_dice_of_a_secret_or_a_correction_are_not_asked_of_a_seat(ford, bran):
    ford.fight.do("condition Bran cursed --secret --damage d4")
    ford.fight.do("attack Bran Glug 97")
    before = bran.frame

    for line in ("roll d20 --by Bran --secret", "round", "amend strike=38"):
        question = ford.send(line)["question"]
        assert bran.frame == before
        assert "not open to you" in bran.refusal({"question": question, "face": 1})


@pytest.mark.parametrize(
    "path", ["odds", "complete", "form", "card", "pane", "working", "past", "amend", "seats", "share"]
)
def test_a_seat_has_none_of_the_consoles_panels(ford, bran, path):
    assert ford.raw_post(ford.gm + path, json={}).status_code != 404
    assert ford.raw_post(bran.path + path, json={}).status_code == 404


def test_a_seats_secret_opens_no_other_door_and_the_players_link_still_cannot_write(ford, bran):
    assert ford.get(bran.path + "transcript/gm/md").status_code == 404
    assert ford.get(bran.path.replace("/seat/", "/gm/")).status_code == 404
    assert ford.get(ford.players.replace("/players/", "/seat/")).status_code == 404
    assert ford.raw_post(ford.players + "do", json={"verb": ["next"]}).status_code == 404


def test_a_request_that_is_not_a_form_is_refused(ford, bran):
    for body in (b"", b"[1]", b'{"verb": "next"}', b'{"verb": ["\xff"]}'):
        assert ford.raw_post(bran.path + "do", content=body).status_code == 400


def test_a_seats_rate_is_limited_and_the_others_go_on(ford, bran, ulf):
    now = [0.0]
    bran.seat.rate_limit = RateLimit(lambda: now[0])

    def passed(count):
        return [ford.raw_post(bran.path + "do", json={}).status_code != 429 for _ in range(count)].count(True)

    assert passed(limits.SEAT_BURST + 2) == limits.SEAT_BURST
    assert (ford.get(bran.path).status_code, ford.get(ulf.path).status_code) == (429, 200)
    now[0] += 1
    assert passed(limits.SEAT_RATE + 2) == limits.SEAT_RATE


def test_a_seat_that_is_taken_back_cannot_finish_a_request_that_it_had_begun(ford, bran):
    async def slowly():
        yield b'{"verb": ["evade"], '
        await asyncio.sleep(0)
        ford.pages.take_back(next(iter(ford.pages.seating.seats)))
        yield rest

    rest, head = f'"version": ["{bran.frame["version"]}"]}}'.encode(), ford.fight.head

    reply = ford.raw_post(bran.path + "do", content=slowly(), headers={"Content-Length": str(20 + len(rest))})

    assert (reply.status_code, ford.fight.head) == (404, head)


def test_a_quiet_hour_saves_up_no_more_than_one_burst():
    now = [0.0]
    pace = RateLimit(lambda: now[0])
    now[0] += 3600

    assert sum(pace.allows() for _ in range(2 * limits.SEAT_BURST)) == limits.SEAT_BURST


@pytest.mark.parametrize("field", [{"save": "will"}, {"area": "on"}, {"damage": "99"}, {"dc": "99"}])
def test_a_spell_of_the_sheet_is_not_turned_into_one_by_hand(start, site, phone, field):
    fight = start("pf2e", "add Ann side=party init=9 dc=20 slot3=2/2 spell=fireball", "add Orc init=1", "next")

    ann = phone(site(fight), "Ann")

    assert "cannot give" in ann.refusal({"verb": "cast", "spell": "fireball", "targets": "Orc"} | field)


def test_no_word_on_a_foes_sheet_is_read_for_a_seat(start, site, phone):
    troll = 'add Troll hp=99 init=1 regeneration="20 except fire" weak="fire 5" lore="Bog +3"'

    assert "delay" in phone(site(start("pf2e", "add Ann side=party init=20", troll, "next")), "Ann").moves
