import pytest

from shieldlog.engine import DieNeeded, Fight, Refusal, limits
from shieldlog.events.event_types import Warned

SPLINTERS = {"says": "It cuts.", "when": "shield_broken", "do": "damage {who} 1d4 --pool ft"}


def fatigue(fight, name="Bran"):
    return fight[name].pools["fatigue"].now


def test_a_rule_follows_its_event_in_the_same_action_with_a_die_of_its_name(house):
    fight = house(splinters=SPLINTERS)
    fight.do("damage Bran 3 --shield")

    assert fight.odds("attack Glug Bran 52").expected_damage == 2.5
    fight.do("attack Glug Bran 52 splinters=3")
    assert fatigue(fight) == 17
    fight.amend(words="splinters=4")
    assert fatigue(fight) == 16
    fight.replay(rulings=["splinters=off"], adopt=True)
    assert fatigue(fight) == 20


def test_a_face_that_its_die_lacks_refuses_the_action(house):
    with pytest.raises(Refusal, match="splinters die is a d4"):
        house(splinters=SPLINTERS).do("damage Bran 5 --shield splinters=5")


def test_the_table_is_asked_for_its_die(start, book):
    fight = start(book(splinters=SPLINTERS), "add Bran shield=buckler", dice="table")
    with pytest.raises(DieNeeded) as needed:
        fight.do("damage Bran 2 --shield")
    fight.do("damage Bran 2 --shield", {needed.value.key: 2})

    assert fatigue(fight) == 18


def test_each_time_that_it_rolls_has_a_die_of_its_own(house):
    fight = house(cuts={"when": "knocked_prone", "do": ["damage {who} d4 --pool ft", "damage {who} d6 --pool ft"]})
    fight.do("condition Bran prone cuts=1 cuts:2=6")

    assert fatigue(fight) == 13


def test_braces_hold_any_expression(house):
    thorns = {"when": "wounded", "if": "who == target", "do": "damage {actor} {event.amount / 2} --pool {event.pool}"}
    fight = house(thorns=thorns)
    fight.do("attack Glug Bran 30 7")

    assert (fatigue(fight), fatigue(fight, "Glug")) == (13, 17)


def test_a_rule_may_ask_for_the_outcome(house):
    fight = house(jarred={"when": "attacked", "if": "outcome == 'blocked'", "do": "condition {actor} jarred"})
    fight.do("attack Glug Bran 70")
    assert fight["Glug"].conditions == {}
    fight.do("attack Glug Bran 52")
    assert fight["Glug"].conditions == {"jarred": 1}


def test_a_rule_follows_a_turn_that_starts_by_itself_and_may_end_it(house):
    fight = house(faints={"when": "turn_started", "if": "who == 'Bran'", "do": "condition {who} unconscious"})
    fight.do("add Ulf ag=1")
    fight.do("next Glug")
    fight.do("attack Glug Bran 98")

    assert "unconscious" in fight["Bran"].conditions
    assert fight.status().turn == "Ulf"


def test_rules_set_each_other_off_but_never_themselves(house):
    fight = house(
        bleeds={"when": "wounded", "do": "damage {who} 2 --pool ft"},
        knits={"when": "wounded", "if": "event.amount == 2", "do": "heal {who} 1"},
    )
    fight.do("damage Bran 5 --pool ft")

    assert fatigue(fight) == 20 - 5 - 2 + 1


def test_what_the_game_refuses_is_passed_over_and_force_does_not_reach_it(house):
    fight = house(mercy={"when": "died", "do": ["heal {who} 5 --pool en", "note {who} is mourned"]})
    action = fight.do("damage Bran 99 --pool en --force")

    assert "dead" in fight["Bran"].conditions
    assert not action.waived
    assert "Bran is mourned" in fight.export("text", players=True)


def test_a_command_that_the_fight_makes_nonsense_of_draws_a_warning(house):
    action = house(ours={"when": "knocked_prone", "do": "heal {who} 1 --pool {who.side}"}).do("condition Bran prone")

    assert ['no pool "party"' in event.text for event in action.events if type(event) is Warned] == [True]


def test_a_note_about_someone_hidden_is_secret(house):
    fight = house(ours={"when": "joined", "do": "note {who} arrives"})
    fight.do("add Assassin hidden=yes")

    assert "Assassin arrives" in fight.export("text")
    assert "Assassin" not in fight.export("text", players=True)


def test_a_chain_runs_as_deep_as_the_limit_and_no_deeper(house):
    def chain(length):
        links = {"when": "wounded", "do": "damage {who} {event.amount + 1} --pool en"}
        fight = house(**{f"link{n}": links | {"if": f"event.amount == {n}"} for n in range(1, length + 1)})
        fight.do("set Bran en=99/99")
        fight.do("damage Bran 1 --pool en")
        return 99 - fight["Bran"].pools["endurance"].now

    assert chain(limits.RULE_DEPTH) == sum(range(limits.RULE_DEPTH + 2))
    with pytest.raises(Refusal, match="set each other off more than"):
        chain(limits.RULE_DEPTH + 1)


def test_rules_that_multiply_are_refused_with_nothing_written(house):
    fight = house(**{f"r{n}": {"when": "wounded", "do": ["damage {who} 1 --pool ft"] * 10} for n in range(5)})
    head = fight.do("set Bran ft=99999/99999").number
    with pytest.raises(Refusal, match="5,000 steps in one action"):
        fight.do("damage Bran 1 --pool ft")

    assert fight.head == head


def test_the_rules_travel_in_the_log_and_in_a_script(house, shell):
    fight = house(splinters=SPLINTERS, keen={"on": "attack", "if": "actor.weapon == 'battle axe'", "add": 5})
    for line in ("rule keen=off", "damage Bran 4 --shield", "attack Glug Bran 43", "rule keen=on"):
        fight.do(line)
    (shell.folder / "ours.toml").unlink()
    (shell.folder / "log.jsonl").write_text(fight.export("jsonl"), encoding="utf-8")
    script = fight.export("script")
    (shell.folder / "again.txt").write_text(script, encoding="utf-8")

    with Fight.from_jsonl(shell.folder / "log.jsonl", None) as copy:
        assert copy.status() == fight.status()
        assert copy.replay(rulings=["splinters=off"]).changed == [6]
    indented = [line[1:] for line in script.splitlines() if line.startswith("#   ")]
    (shell.folder / "ours.toml").write_text("\n".join(indented), encoding="utf-8")
    shell("run again.txt")
    with Fight.open(shell.folder / "fight.fight") as again:
        assert again.rules.book.rules == fight.rules.book.rules
        assert fatigue(again) == fatigue(fight) < 20


def test_odds_refuses_rules_that_roll_too_much_to_weigh(house):
    rule = {"when": "attacked", "do": [f"heal {{who}} 100d{sides}" for sides in range(4, 14)]}
    with pytest.raises(Refusal, match="too much here to work out odds"):
        house(one=rule, two=rule, three=rule).odds("attack Glug Bran")


def test_each_die_that_a_rule_rolls_is_a_step(house):
    rule = {"when": "attacked", "do": ["heal {who} 100d2"] * 10}
    with pytest.raises(Refusal, match="5,000 steps"):
        house(**{f"rule{number}": rule for number in range(5)}).do("attack Glug Bran")


def test_a_note_does_not_give_away_the_name_behind_an_alias(house):
    fight = house(ours={"when": "joined", "do": "note {who} arrives"})
    fight.do("add Vampire alias=Stranger")

    assert "Vampire arrives" in fight.export("text")
    assert "Vampire" not in fight.export("text", players=True)
