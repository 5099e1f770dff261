from shieldlog.engine.commands.drafts import draft
from shieldlog.engine.kit.judge import Judge
from shieldlog.engine.kit.questions import Answers, attempt


def test_reactive_shield_judges_the_same_roll_again_and_only_if_it_would_hit(table):
    played = table("set Ilsa feat=reactive-shield,shield-block", "attack Ogre Ilsa --reactive-shield 5")
    assert (played.has("Ilsa"), played.figure("Ilsa", "reactions")) == ({}, 1)
    played.refuses("attack Ogre Ilsa --reactive-shield --block", "needs two")
    played.do("attack Ogre Ilsa --reactive-shield --map 0 7")
    assert (played.outcome, played.has("Ilsa"), played.figure("Ilsa", "reactions")) == ("miss", {"raised": 1}, 0)


def test_reactive_shield_does_not_answer_an_arrow(table):
    played = table("set Ilsa feat=reactive-shield", 'set Ogre strike="bow +9 (range 60) 1d6 piercing"')
    played.refuses("attack Ogre Ilsa --reactive-shield", "only a melee strike")


def test_the_block_is_asked_once_the_damage_is_known_with_what_it_would_cost(table):
    fight = table("raise Ilsa").fight
    typed = draft(fight.rules.grammar, fight.state, "attack Ogre Ilsa 13 4", {}, 0, 0)
    asked = attempt(Judge(fight.rules, fight.timeline), fight.state, typed, Answers.to(typed))
    assert (asked.known, asked.damage) == ("25 against AC 20", 11)
    assert [(choice.words, choice.takes, choice.shield_takes) for choice in asked.choices] == [(("block",), 6, 6)]
