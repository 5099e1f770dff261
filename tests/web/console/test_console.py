import cProfile
import re
from html.parser import HTMLParser

import pytest
from hypothesis import Phase, given, settings

from fights import BOOKS, CASTS, GAMES, SCRIPTS, game_of, played, script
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
from shieldlog.web.console import history, panels, submit
from shieldlog.web.console.amendments import action_and_state, filled_from
from shieldlog.web.console.forms import verbs_with_forms, with_defaults

OGRE = ("add Ogre weapon=axe", "add Mira hp=24 shield=iron-kite side=party", 'add "Old Tor" shield=targe side=party')


class Form(HTMLParser):
    """What a browser would send for some HTML's controls, left as they are."""

    def __init__(self, html):
        super().__init__()
        self.values = {}
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "input" and (attrs.get("type") != "checkbox" or "checked" in attrs):
            self.values.setdefault(attrs["name"], []).append(attrs.get("value", "on" * ("checked" in attrs)))
        elif tag == "select":
            self.list = self.values.setdefault(attrs["name"], [])
            self.list.append(None)
        elif tag == "option" and hasattr(self, "list") and (self.list[-1] is None or "selected" in attrs):
            self.list[-1] = attrs["value"]


def form_in(reply):
    return Form(reply["html"]).values


def test_the_same_form_sent_twice_records_one_action(site, duel):
    web = site(duel)
    form = {"head": 3, "verb": "attack", "who": "Glug", "target": "Bran", "die.strike": 52}

    first, second = web.post("do", form), web.post("do", form)

    assert (first["kind"], second["kind"], duel.head) == ("done", "stale", 4)
    assert "52, blocked" in second["frame"]["story"]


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
    form = form_in(panels.form(fight, {"verb": ["attack"], "who": ["Ogre"]})) | {"verb": ["attack"]}
    sent = {"line": ["attack Ogre Mira 12"]} if typed else form | {"die.attack": ["12"]}

    with cProfile.Profile() as profile:
        question = submit.do(sitting, sent | {"head": ["4"]})
        submit.do(sitting, form_in(question) | {"choice": ["block"], "face": ["14"]})

    calls = {entry.code: entry.callcount for entry in profile.getstats()}
    assert fight.log()[-1].said == "attack Ogre Mira --block attack=12 defense=14"
    assert [calls.get(step.__code__, 0) for step in (read_action, bind, decide, write)] == [typed, 1, 2, 2]


def test_an_adopted_replay_keeps_its_ruling(site, duel):
    web = site(duel)

    web.post("do", form_in(web.send("replay --rule block-spent=contact")))

    assert duel.status().rulings["block-spent"] == "contact"


def test_a_preview_asks_for_the_tables_new_die_and_adopts_it(site, start):
    fight = start("dq-try146", "add Glug weapon=battle-axe", "add Bran", "attack Glug Bran 90", dice="table")
    web = site(fight)

    question = web.send(form_in(web.post("amend", {"number": 4})) | {"die.strike": "30"})
    assert "damage (d10)" in question["html"]
    preview = web.post("do", form_in(question) | {"face": "1"})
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
    web.post("do", form_in(question) | {"choice": choice, "face": "15"})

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

    for name, verb in verbs_with_forms(fight.rules).items():
        html = panels.form(fight, {"verb": [name]})["html"]
        missing = [word.field for word in (*verb.args, *verb.flags) if f'name="{word.field}"' not in html]
        assert missing == ["roster"] * (name == "add")


def test_a_fresh_form_starts_with_whose_turn_it_is_and_their_last_target(start):
    fight = start("dq-try146", "add Bran side=party", "add Orc --count 2", "attack Bran Orc2 90", "round", "next Bran")

    values = form_in(panels.form(fight, {"verb": ["attack"]}))

    assert (values["who"], values["target"]) == (["Bran"], ["Orc2"])


def test_once_the_last_foe_is_dead_the_form_aims_at_no_ally(start):
    fight = start("d20", "add Ann side=party", "add Bo side=party", "add Rat hp=1", "damage Rat 1", "next Ann")

    assert not any(form_in(panels.form(fight, {"verb": ["attack"]}))["target"])


@settings(max_examples=8, phases=[Phase.generate])
@given(SCRIPTS)
def test_an_amendments_form_holds_its_whole_action(lines):
    with played(*lines) as fight:
        for action in fight.timeline.actions:
            form = form_in(panels.amend(fight, {"number": [str(action.number)]}))
            if "line" not in form:
                with pytest.raises(Misuse, match="Nothing in the form is changed"):
                    submit.do(Sitting(fight), form | {"head": [str(fight.head)]})
            assert history.working(fight, {"number": [str(action.number)]})["html"]


@pytest.mark.parametrize("book", [game.books[-1] for game in GAMES.values()], ids=GAMES)
def test_each_action_of_a_fight_can_be_made_by_its_form(book):
    with played(*script(book, 1, 40)) as fight:
        for action in fight.log():
            form = form_in(panels.amend(fight, {"number": [str(action.number)]}))
            if "line" not in form and not action.void and not any(type(each) is FellAway for each in action.events):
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
        return submit.do(sitting, {"head": [str(fight.head)], "line": [lines[-1]]})

    buttons = re.findall(r'name="choice" value="([^"]*)"', ask()["html"])
    assert len(buttons) > 1
    for choice in buttons:
        assert submit.do(sitting, form_in(ask()) | {"choice": [choice]})["kind"] == "done"
        fight.undo()


def test_each_of_several_who_save_has_a_box_for_the_die(start):
    fight = start("pf2e", "add Ann hp=30", 'add "Old Tor" hp=30')
    filled = {"verb": ["damage"], "targets": ["Ann", "Old Tor"], "amount": ["10"], "save": ["ref"], "dc": ["15"]}
    form = form_in(panels.form(fight, filled)) | filled | {"head": ["3"]}
    boxes = [name for name in form if name.endswith("save") and name.startswith("die.")]

    submit.do(Sitting(fight), form | dict(zip(boxes, (["16"], ["9"]), strict=True)))

    assert [fight[name].pools["hp"].now for name in ("Ann", "Old Tor")] == [25, 20]
    assert not [name for name in form if "TYPE" in name]


@pytest.mark.parametrize("book", [game.books[-1] for game in GAMES.values()], ids=GAMES)
def test_a_fresh_form_offers_every_item_that_an_action_was_made_with(book):
    with played(*script(book, 2, 60)) as fight:
        for action in fight.log():
            verb, state = fight.rules.grammar.verb_of(action.command), action_and_state(fight, action.number)[1]
            filled = filled_from(action, fight.rules.grammar, state)
            kept = with_defaults(fight, state, verb, filled)
            assert action.void or action.command.force or filled.items() <= kept.items(), action.said


def dice_boxes(fight, filled):
    """Each box's die, and what it says to roll."""
    html = panels.form(fight, {name: [text] for name, text in filled.items()})["html"]
    return dict(re.findall(r'name="die\.([^"]*)" value="" placeholder="([^"]*)"', html))


def test_a_strike_has_a_box_for_each_part_of_its_damage_and_for_no_more(start):
    fight = start("pf2e", 'add Ogre strike="axe +12 2d12+4 slashing plus 1d6 cold"', "add Ann hp=90")

    boxes = dice_boxes(fight, {"verb": "attack", "who": "Ogre", "target": "Ann"})

    assert {die: roll for die, roll in boxes.items() if "damage" in die} == {"damage": "2d12", "damage2": "d6"}


@pytest.mark.parametrize(
    ("book", "condition", "verb", "dice"),
    [
        ("pf2e", "persistent-fire", "next", {"persistent-fire": "2d6", "flat-fire": "d20"}),
        ("d20", "burning", "round", {"burning": "2d6"}),
    ],
)
def test_the_dice_of_lasting_damage_have_boxes_whose_faces_count(start, book, condition, verb, dice):
    cast = "add Ann hp=30 init=20", "add Bo hp=30 init=10"
    fight = start(book, *cast, "next Ann", f"condition Ann {condition} --damage 2d6")
    if verb == "round":
        fight.do("next Bo")
    assert dice.items() <= dice_boxes(fight, {"verb": verb}).items()

    submit.do(Sitting(fight), {"verb": [verb], f"die.{condition}": ["3 4"], "head": [str(fight.head)]})

    assert fight["Ann"].pools["hp"].now == 23


def test_a_form_and_the_command_box_offer_the_same_combatants_in_the_order_of_turns(start):
    fight = start("pf2e", "add Slow init=1", "add Gone init=5", "add Quick init=20", "leave Gone")
    html = panels.form(fight, {"verb": ["attack"]})["html"].partition('name="target"')[2].partition("</select>")[0]

    assert re.findall(r'value="(\w+)"', html) == ["Quick", "Slow"]
    assert re.findall("<b>(.*?)</b>", panels.complete(fight, {"typed": ["attack Slow "]})["html"]) == ["Quick", "Slow"]
    assert "<b>Quick.will</b>" in panels.complete(fight, {"typed": ["check Slow +3 --against Q"]})["html"]


def test_names_stay_text_wherever_they_show(site, start):
    name = "<b title>'&"
    fight = start("dq-try146", ["add", name, "side=party"], "add Orc", ["attack", "Orc", name, "90"], name=name)
    web = site(fight)
    asked = {"verb": "attack", "number": 4, "name": name, "count": 3}

    pages = [web.get(link).text for link in (web.gm, web.players)]
    pages += [web.post(panel, asked)["html"] for panel in ("form", "working", "amend", "sheet")]
    pages += [web.post("past", asked)["board"], web.post("complete", {"typed": "retract "})["html"]]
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
