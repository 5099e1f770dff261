"""A rule that offers a parry after its roll and a block after its damage, put to each way of answering."""

import pytest
from msgspec.structs import replace

from shieldlog.engine import Refusal
from shieldlog.engine.commands.drafts import draft
from shieldlog.engine.kit.judge import Judge
from shieldlog.engine.kit.questions import Answers, ChoiceQuestion, DieQuestion, Done, attempt
from shieldlog.engine.kit.rules import Rules
from shieldlog.engine.kit.system import Reaction
from shieldlog.engine.odds.chances import odds
from shieldlog.events.entries import Die
from shieldlog.events.event_types import Wounded

HARDNESS = 5


def strike(scene, command):
    attacker, target = scene[command.who], scene[command.target]
    roll = scene.roll("attack", 20, attacker)
    if not command.parry:
        scene.offer("attack", [Reaction(("parry",), target, replace(command, parry=True))])
    if scene.conclude("miss" if roll.at_most(15 if command.parry else 10) else "hit") == "miss":
        return
    damage = scene.roll("damage", 12, attacker).total
    left = max(0, damage - HARDNESS)
    if not command.block:
        scene.offer("damage", blocks(scene, command, left), damage=damage)
    scene.record(Wounded(target.id, "hp", left if command.block else damage))


def blocks(scene, command, left):
    for who in scene.state.combatants.values():
        if who.side == scene[command.target].side:
            yield Reaction(("block", who.name), who, replace(command, block=True), takes=left, shield_takes=left)


class Table:
    def __init__(self, fight, line, policy):
        system = fight.rules.system
        attack = system.verbs["attack"].command
        deed = replace(system.deeds[attack], rule=strike)
        system = replace(system, deeds={**system.deeds, attack: deed}, reactions=None)
        self.rules = Rules(fight.rules.book, system, lambda _: {}, list, lambda _: {})
        self.judge, self.state = Judge(self.rules, fight.timeline, policy), fight.state
        self.draft = draft(self.rules.grammar, self.state, line, {}, 9, 9)
        self.answers = Answers.to(self.draft)

    def attempt(self, answers=None):
        self.answers = answers or self.answers
        return attempt(self.judge, self.state, self.draft, self.answers)


@pytest.fixture
def table(start):
    fight = start("newera", "add Ogre hp=30", "add Mira hp=30 side=party", "add Tor hp=30 side=party")
    return lambda line, policy="table": Table(fight, line, policy)


def wounds(done):
    return [event.amount for event in done.action.events if isinstance(event, Wounded)]


def test_dice_and_choices_are_asked_for_in_the_order_that_the_rule_meets_them(table):
    table = table("attack Ogre Mira")
    asked = table.attempt()
    assert (type(asked), asked.stage, asked.asked) == (DieQuestion, "attack", ("2.1",))

    asked = table.attempt(table.answers.rolling([Die("attack", 12)]))
    assert (type(asked), asked.stage, asked.so_far.outcome) == (ChoiceQuestion, "attack", None)

    asked = table.attempt(table.answers.declining(asked))
    assert (type(asked), asked.stage, asked.so_far.outcome) == (DieQuestion, "damage", "hit")

    asked = table.attempt(table.answers.rolling([Die("damage", 11)]))
    assert (asked.damage, asked.choices[0].takes, asked.choices[0].shield_takes) == (11, 6, 6)

    done = table.attempt(table.answers.taking(asked, asked.choices[0]))
    assert wounds(done) == [6]
    assert done.action.said == "attack Ogre Mira --block attack=12 damage=11"


def test_one_who_declines_leaves_the_others_to_be_asked(table):
    table = table("attack Ogre Mira --parry attack=18 damage=11")
    asked = table.attempt()
    mira, tor = asked.asked

    asked = table.attempt(table.answers.declining(asked, mira))
    assert asked.asked == (tor,)
    assert wounds(table.attempt(table.answers.declining(asked, tor))) == [11]


def test_nobody_is_asked_for_a_foe_or_where_offers_are_off(table):
    assert isinstance(table("attack Mira Ogre attack=18 damage=11").attempt(), Done)
    shell = table("attack Ogre Mira attack=18 damage=11")
    assert wounds(shell.attempt(Answers.to(shell.draft, offers=False))) == [11]


def test_odds_list_each_reaction_that_any_branch_offers(table):
    table = table("attack Ogre Mira damage=11")
    found = odds(table.rules, table.state, table.draft)
    expected = {words: each.expected_damage for words, each in found.reactions.items()}
    assert found.expected_damage == 11 / 2
    assert expected == {"parry": 11 / 4, "block Mira": 6 / 2, "block Tor": 6 / 2}


def test_a_refusal_says_whether_it_can_be_waived(duel):
    duel.do("condition Bran stunned")
    with pytest.raises(Refusal) as stunned:
        duel.do("attack Bran Glug")
    with pytest.raises(Refusal) as unknown:
        duel.do("attack Bran Zed")
    assert (stunned.value.waivable, unknown.value.waivable) == (True, False)
    assert stunned.value.mend == f"{stunned.value.advice} --force does it anyway.".strip()
