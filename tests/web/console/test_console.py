import cProfile
import re

import pytest
from hypothesis import Phase, given, settings

from fights import BOOKS, CASTS, GAMES, SCRIPTS, game_of, played, script
from forms import form_in
from shieldlog.engine.commands.bind import bind
from shieldlog.engine.commands.drafts import draft
from shieldlog.engine.commands.forms import request_from
from shieldlog.engine.commands.parse import read_action
from shieldlog.engine.commands.quoting import split
from shieldlog.engine.commands.write import write
from shieldlog.engine.kit.judge import decide
from shieldlog.engine.table.sitting import Sitting
from shieldlog.events import FellAway
from shieldlog.events.refusal import Misuse
from shieldlog.web.console import history, pane, panels, submit
from shieldlog.web.console.amendments import amend
from shieldlog.web.console.moments import action_and_state
from shieldlog.web.console.newcomers import Newcomers
from shieldlog.web.console.questions import question_html

OGRE = ("add Ogre weapon=axe", "add Mira hp=24 shield=iron-kite side=party", 'add "Old Tor" shield=targe side=party')


def do(sitting, filled):
    return submit.do(sitting, Newcomers(), filled)


def test_the_same_form_sent_twice_records_one_action(site, duel):
    web = site(duel)
    form = {"head": 3, "verb": "attack", "who": "Glug", "target": "Bran", "die.strike": 52}

    first, second = web.post("do", form), web.post("do", form)

    assert (first["kind"], second["kind"], duel.head) == ("done", "stale", 4)
    assert "52, needing 40 or less, blocked" in second["frame"]["story"]


def test_looking_is_never_stale(site, duel):
    assert site(duel).post("do", {"head": 1, "line": "status"})["kind"] == "shown"


def test_a_preview_is_not_adopted_once_the_fight_has_moved(site, duel):
    web = site(duel)
    duel.do("attack Glug Bran 52")
    adoption = form_in(web.send("retract 4 --dry-run"))
    duel.do("round")

    assert web.post("do", adoption)["kind"] == "stale"
    assert len(duel.timeline.actions) == 4


def test_only_the_newest_preview_is_adopted_and_with_the_reason_that_was_typed(site, duel):
    web = site(duel)
    duel.do("attack Glug Bran 52")
    older = form_in(web.send("retract 4 --dry-run"))
    newer = form_in(web.send("amend 4 strike=82 --dry-run --why misread"))

    assert "no longer held" in web.post("do", older)["message"]
    web.post("do", newer)

    assert (duel.head, duel.timeline.entries[-1].why, duel.log()[-1].outcome) == (5, "misread", "miss")


@pytest.mark.parametrize("typed", [True, False], ids=["line", "form"])
def test_an_attack_with_a_block_is_read_and_bound_once(start, typed):
    fight = start("newera", *OGRE)
    sitting = Sitting(fight)
    sent = {"line": ["attack Ogre Mira"]} if typed else {"verb": ["attack"], "who": ["Ogre"], "target": ["Mira"]}

    with cProfile.Profile() as profile:
        question = do(sitting, sent | {"head": ["4"]})["question"]
        do(sitting, {"question": [question], "choice": ["block"]})

    calls = {entry.code: entry.callcount for entry in profile.getstats()}
    assert fight.log()[-1].said == "attack Ogre Mira --block"
    assert [calls.get(step.__code__, 0) for step in (read_action, bind, decide, write)] == [typed, 1, 2, 2]


def test_an_adopted_replay_keeps_its_ruling(site, duel):
    web = site(duel)

    web.post("do", form_in(web.send("replay --rule block-spent=contact")))

    assert duel.status().rulings["block-spent"] == "contact"


def test_a_preview_asks_for_the_tables_new_die_and_adopts_it(site, start):
    fight = start("dq-try146", "add Glug weapon=battle-axe", "add Bran", "attack Glug Bran 90", dice="table")
    web = site(fight)

    web.send(form_in(web.post("amend", {"number": 4})) | {"die.strike": "30"})
    assert "Glug's damage: d10 + 4" in web.question
    preview = web.answer(face=1)
    assert fight.head == 4
    web.post("do", form_in(preview))

    assert fight["Bran"].pools["fatigue"].now == 20 - (1 + 4)


@pytest.mark.parametrize(
    ("choice", "fields"),
    [("none", {"block": False, "protect": ""}), ("block", {"block": True}), ("protect Old Tor", {"protect": "4.1"})],
)
def test_an_attack_waits_for_its_reaction_and_is_then_one_entry_with_its_reason(site, start, choice, fields):
    fight = start("newera", *OGRE)
    web = site(fight)

    question = web.send('attack Ogre Mira 12 --why "an ambush"')
    assert (question["kind"], fight.head) == ("asked", 4)
    web.answer(choice=choice)

    entry = fight.timeline.entries[-1]
    assert (entry.number, entry.why) == (5, "an ambush")
    assert {field: getattr(entry.action.command, field) for field in fields} == fields


@pytest.mark.parametrize("text", ["--secret", "a=b", "# not a comment", '"half quoted', "5"])
def test_text_in_a_form_is_never_read_as_grammar(site, duel, text):
    web = site(duel)
    web.send({"verb": "note", "text": text})
    assert (duel.timeline.actions[-1].command.text, duel.timeline.actions[-1].command.secret) == (text, False)

    preview = web.send(form_in(web.post("amend", {"number": 4})) | {"text": f"{text}!"})
    web.post("do", form_in(preview))

    assert duel.timeline.actions[-1].command.text == f"{text}!"


@pytest.mark.parametrize("book", BOOKS)
def test_every_word_of_every_action_has_a_control(start, book):
    fight = start(book, *CASTS[game_of(book)])
    who = next(iter(fight.state.combatants.values())).name
    own = pane.sheet_of(fight, fight.state, who).verbs

    for name in (*own, *[name for name in pane.TABLE_VERBS if name in fight.rules.grammar.verbs]):
        html = (pane.move if name in own else panels.form)(fight, {"verb": [name], "move": [name], "who": [who]})[
            "html"
        ]
        assert [
            word.field for word in fight.rules.grammar.verbs[name].words if f'name="{word.field}"' not in html
        ] == []


@settings(max_examples=8, phases=[Phase.generate])
@given(SCRIPTS)
def test_an_amendments_form_holds_its_whole_action(lines):
    with played(*lines) as fight:
        for action in fight.timeline.actions:
            form = form_in(amend(fight, {"number": [str(action.number)]}))
            if "amend" in form:
                with pytest.raises(Misuse, match="Nothing in the form is changed"):
                    do(Sitting(fight), form | {"head": [str(fight.head)]})
            assert history.working(fight, {"number": [str(action.number)]})["html"]


@pytest.mark.parametrize("book", [game.books[-1] for game in GAMES.values()], ids=GAMES)
def test_each_action_of_a_fight_can_be_made_by_its_form(book):
    with played(*script(book, 1, 40)) as fight:
        for action in fight.log():
            form = form_in(amend(fight, {"number": [str(action.number)]}))
            if "amend" in form and not action.void and not any(type(each) is FellAway for each in action.events):
                _, state = action_and_state(fight, action.number)
                request = request_from(fight.rules.grammar, fight.rules.grammar.verb_of(action.command), form)
                made = draft(fight.rules.grammar, state, request.command, {}, action.number, 0).action
                # One who was named twice has only one tick, and ticks have no order.
                said = made.said, write(action.command, fight.rules.grammar, state)
                ticked, typed = ({*split(line.replace(",", " "))} for line in said)
                assert ticked == typed


@pytest.mark.parametrize(
    ("book", "lines"),
    [
        ("newera", (*OGRE, "attack Ogre Mira 12")),
        ("newera", (*OGRE, "bash Mira Ogre", "add Orc shield=targe", "bash Orc Mira 12")),
        ("osr", ('add Orc strike="axe +3 1d8"', "add Ann shield=kite side=party", "attack Orc Ann 19")),
        ("pf2e", (*CASTS["pathfinder"][:2], "next Bran", "raise Bran", "next Glug", "attack Glug Bran 15")),
    ],
)
def test_every_button_of_a_reactions_question_answers_it(start, book, lines):
    fight = start(book, *lines[:-1])
    sitting = Sitting(fight)

    def ask():
        do(sitting, {"head": [str(fight.head)], "line": [lines[-1]]})
        return {"html": question_html(sitting.open)}

    buttons = re.findall(r'name="choice" value="([^"]*)"', ask()["html"])
    assert len(buttons) > 1
    for choice in buttons:
        assert do(sitting, form_in(ask()) | {"choice": [choice]})["kind"] == "done"
        fight.undo()


def test_each_of_several_who_save_is_asked_in_turn_and_the_engine_can_roll_the_rest(site, start):
    fight = start("pf2e", "add Ann hp=30 ref=3", 'add "Old Tor" hp=30', "add Imp --count 2", "fight --dice table")
    web = site(fight)
    web.send(
        {"verb": "damage", "targets": ["Ann", "Old Tor", "Imp1", "Imp2"], "amount": "10", "save": "ref", "dc": "15"}
    )

    assert "Ann's save: d20 + 3" in web.question
    web.answer(face=13)
    assert "Old Tor's save: d20" in web.question
    web.answer(face=9, total="on")
    assert web.answer(by="engine-to-the-end")["kind"] == "done"

    assert [fight[name].pools["hp"].now for name in ("Ann", "Old Tor")] == [25, 20]


@pytest.mark.parametrize("book", ["5e", "pf2e", "d20"])
def test_each_part_of_the_damage_is_asked_for_by_its_type(site, start, book):
    cast = 'add Og hp=9 strike="axe +12 2d12+4 slashing plus 1d6 cold"', "add Ann hp=90 ac=20"
    web = site(start(book, *cast))

    web.send({"verb": "attack", "who": "Og", "target": "Ann", "real-dice": "on"})
    asked = []
    for face in (10, 13, 2):
        asked.append(re.search(r"Og's [^:]*: \S+( \+ \d+)?", web.question)[0])
        web.answer(face=face)

    assert asked == ["Og's attack: d20 + 12", "Og's slashing damage: 2d12 + 4", "Og's cold damage: d6"]
    assert web.fight["Ann"].pools["hp"].now == 90 - 17 - 2


def test_a_form_and_the_command_box_offer_the_same_combatants_in_the_order_of_turns(start):
    fight = start("pf2e", "add Slow init=1", "add Gone init=5", "add Quick init=20", "add Ann side=party", "leave Gone")
    html = pane.move(fight, {"who": ["Ann"], "move": ["trip"]})["html"]

    assert re.findall(r'data-target="(\w+)"', html) == ["Quick", "Slow"]
    offered = re.findall("<b>(.*?)</b>", panels.complete(fight, {"typed": ["attack Slow "]})["html"])
    assert [name for name in offered if name != "Ann"] == ["Quick", "Slow"]
    assert "<b>Quick.will</b>" in panels.complete(fight, {"typed": ["check Slow +3 --against Q"]})["html"]


def test_names_stay_text_wherever_they_show(site, start):
    name = "<b title>'&"
    fight = start("dq-try146", ["add", name, "side=party"], "add Orc", ["attack", "Orc", name, "90"], name=name)
    web = site(fight)
    asked = {"verb": "damage", "number": 4, "name": name, "who": name, "move": "attack"}

    pages = [web.get(link).text for link in (web.gm, web.players)]
    pages += [web.post(panel, asked)["html"] for panel in ("form", "working", "amend", "card", "edit", "pane", "move")]
    pages += [web.post("past", {"count": 3})["board"], web.post("complete", {"typed": "retract "})["html"]]
    pages += [web.send(line)["html"] for line in ("status", "retract 4 --dry-run", "undo")]

    for page in pages:
        assert "&lt;b" in page
        assert "<b title" not in page


def test_the_players_transcript_keeps_secrets_and_has_no_whole_log(site, duel):
    web = site(duel)
    duel.do("note a trap --secret")

    assert "a trap" in web.get(web.gm + "transcript/gm/md").text
    assert "a trap" not in web.get(web.gm + "transcript/players/md").text
    assert web.get(web.gm + "transcript/players/jsonl").status_code == 422


@pytest.mark.parametrize(("choice", "left"), [("none", 24), ("shield", 30)])
def test_a_reaction_to_a_spell_is_answered(site, start, choice, left):
    cast = "add Wiz class=wizard spell=magic-missile", "add Two class=wizard hp=30 spell=shield side=party"
    web = site(start("5e", *cast))

    web.send("cast Wiz magic-missile --at Two damage=1,1,1")
    web.answer(choice=choice)

    assert (web.fight.head, web.fight["Two"].pools["hp"].now) == (4, left)


@pytest.mark.parametrize(("book", "spell"), [("pf2e", "heal"), ("5e", "cure-wounds")])
def test_a_healing_spells_dice_are_its_casters(site, start, book, spell):
    web = site(start(book, f"add Ann side=party init=1 hp=5/30 dc=17 spell={spell}", dice="party"))

    web.send(f"cast Ann {spell} --at Ann")

    assert "Ann's healing: " in web.question


def test_the_command_box_has_the_games_own_help_on_one_page(site, duel):
    web = site(duel)

    page = web.send("help a")["html"]

    assert page == web.send("attack --help")["html"]
    assert ("--arc" in page, "--off-guard" in page, "--json" in page) == (True, False, False)
    assert "--from" not in web.send("help add all")["html"]
    assert "horseback" in web.send("help add mounted")["html"]
    for line in ("help", *[f"help {name}" for name in duel.rules.grammar.verbs]):
        assert web.send(line)["html"].partition("<pre")[2].count("\n") <= 50
