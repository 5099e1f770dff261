"""What holds after any entries, in every game."""

import tempfile
from collections import Counter
from contextlib import chdir, closing
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from msgspec.structs import replace

from fights import GAMES, SCRIPTS, SEEDS, a_correction, an_action, improvised, play, played, save_its_rulebook, standing
from gamemaster import Corrections
from shieldlog.cli.commands.run import run_script
from shieldlog.cli.session import Session
from shieldlog.engine import Fight, Refusal
from shieldlog.engine.commands.quoting import split
from shieldlog.engine.games.registry import all_systems
from shieldlog.engine.revisions.correct import TimelineJudge
from shieldlog.engine.table.sitting import answer
from shieldlog.events import Died, FellUnconscious, Next, Warned
from shieldlog.projections.evolve import fold
from shieldlog.projections.state import State

ROLES = ("who", "target", "targets", "protect", "helpers", "by")
REVISIONS = ("amend", "retract", "insert", "replay")
LEAST = 5
"""How often each verb must be accepted, for the laws to say anything of it."""

in_every_game = pytest.mark.parametrize("game", GAMES)


def snapshot(fight):
    return fight.timeline.actions, fight.timeline.rulebook, fight.state.copy()


def cast_of(action):
    """A `next` may come to name whoever had the turn from it."""
    return [getattr(action.command, role, None) for role in ROLES if type(action.command) is not Next]


def unwarned(action):
    """A warning about the words that were typed is given once, and judging again knows no words."""
    return replace(action, events=tuple(event for event in action.events if type(event) is not Warned))


class Table:
    """Plays lines, and checks the laws as it goes. `past` and `future` model what `undo` and `redo` bring back."""

    def __init__(self, fight):
        self.fight, self.past, self.future = fight, [], []

    def play(self, line):
        before, rows = snapshot(self.fight), list(self.fight.rows())
        done = play(self.fight, line)
        after = list(self.fight.rows())
        assert (after[: len(rows)], len(after)) == (rows, len(rows) + done)
        if not done:
            assert snapshot(self.fight) == before
        elif line.startswith(("undo", "redo")):
            self.stepping_restores(line, before)
        else:
            self.past.append(before)
            self.future.clear()
            self.no_pool_leaves_its_bounds()
            if line.startswith(REVISIONS):
                self.no_other_action_changes_its_cast(line, before[0])
                self.judging_again_changes_nothing()
        return done

    def stepping_restores(self, line, standing):
        source, sink = (self.past, self.future) if line.startswith("undo") else (self.future, self.past)
        for _ in range(2 if "--steps 2" in line else 1):
            sink.append(standing)
            standing = source.pop()
        assert snapshot(self.fight) == standing

    def no_other_action_changes_its_cast(self, line, earlier):
        before = {action.number: action for action in earlier}
        for action in self.fight.timeline.actions:
            if action.number in before and line.split()[:2] != ["amend", str(action.number)]:
                assert cast_of(action) == cast_of(before[action.number])

    def judging_again_changes_nothing(self):
        judge, state = TimelineJudge(self.fight.rules, self.fight.timeline), State()
        for stored in self.fight.timeline.actions:
            again, state = judge.again(state, stored)
            assert again == stored or unwarned(again) == unwarned(stored)
        assert state == self.fight.state == fold(self.fight.timeline.actions)

    def no_pool_leaves_its_bounds(self):
        for who in self.fight.state.combatants.values():
            assert who.armour >= 0
            assert all(0 <= pool.now <= pool.max for pool in (*who.pools.values(), *who.items.values()))

    def its_script_plays_to_the_same_end(self):
        with tempfile.TemporaryDirectory() as folder, chdir(folder), closing(Session()) as afresh:
            script = self.fight.export("script")
            save_its_rulebook(self.fight, script)
            run_script(afresh, "the exported script", script)
            assert standing(afresh.fight) == standing(self.fight)


def test_every_game_is_played():
    assert {system.name for system in all_systems()} == GAMES.keys()


@in_every_game
def test_the_laws_hold_over_every_verb(game):
    books, typed, accepted = GAMES[game].books, 0, Counter()
    for seed in range(settings().max_examples):
        with played(books[seed % len(books)], []) as fight:
            table, verbs = Table(fight), fight.rules.grammar.verbs
            for line in improvised(fight, seed, 40):
                print(f"seed {seed}: {line}")
                typed += 1
                accepted[line.split()[0]] += table.play(line)
            table.judging_again_changes_nothing()
            table.its_script_plays_to_the_same_end()

    writing = [name for name, verb in verbs.items() if verb.command or verb.group == "Correct"]
    assert {name: accepted[name] for name in writing if accepted[name] < LEAST} == {}
    assert accepted.total() > 0.9 * typed


@given(SCRIPTS)
def test_a_reopened_file_gives_the_same_state(script):
    with played(*script) as fight, tempfile.TemporaryDirectory() as folder:
        fight.save_as(Path(folder, "copy.fight"))
        with Fight.open(Path(folder, "copy.fight")) as reopened:
            assert snapshot(reopened) == snapshot(fight)
            assert reopened.seal == fight.seal


@given(SCRIPTS)
def test_whatever_was_played_can_be_looked_at(script):
    with played(*script) as fight:
        numbers = [action.number for action in fight.timeline.actions]
        assert all(play(fight, look) for look in ("status", "log", "audit", "rules"))
        assert all(play(fight, f"explain {number}") and play(fight, f"status --at {number}") for number in numbers)
        assert all(play(fight, f"status {card.name}") for card in fight.status().combatants)
        assert fight.verify().drift == []


@in_every_game
@pytest.mark.parametrize("verb", REVISIONS)
def test_a_preview_is_what_its_adoption_writes(game, verb):
    books, changes = GAMES[game].books, 0
    for seed in range(settings().max_examples // 4):
        rng = Random(seed)
        with played(books[seed % len(books)], []) as fight:
            for _ in range(20):
                play(fight, an_action(rng, fight))
            for _ in range(3):
                changes += previewed_and_adopted(fight, split(a_correction(rng, fight, verb)))
    assert changes >= LEAST


def previewed_and_adopted(fight, words):
    """Whether the revision changed the fight."""
    before, head = snapshot(fight), fight.head
    try:
        preview = answer(fight, words[:-1] if words[-1] == "--adopt" else [words[0], "--dry-run", *words[1:]]).data
    except Refusal:
        with pytest.raises(Refusal):
            answer(fight, words)
        return False
    assert (snapshot(fight), fight.head) == (before, head)
    assert answer(fight, words).data == preview | {"number": head + 1}
    assert fight.status() == preview["after"]
    return snapshot(fight) != before


@given(SCRIPTS, SEEDS)
def test_undoing_and_retyping_rolls_the_same(script, seed):
    with played(*script) as fight:
        line = an_action(Random(seed), fight)
        if play(fight, line):
            first = standing(fight)
            fight.undo()
            fight.do(line)
            assert standing(fight) == first


def bodies(status):
    return [
        (card.name, card.pools, [(item.now, item.place) for item in card.items], card.conditions)
        for card in sorted(status.combatants, key=lambda card: card.id)
    ]


@in_every_game
def test_on_the_last_action_now_leaves_what_a_rewind_does_unless_someone_falls(game):
    books, compared = GAMES[game].books, 0
    for seed in range(settings().max_examples):
        rng = Random(seed)
        with played(books[seed % len(books)], []) as fight:
            for _ in range(15):
                if not play(fight, an_action(rng, fight)):
                    continue
                last = fight.log()[-1]
                corrections = Corrections(rng, GAMES[game], fight, [last])
                words = [word for word in split(corrections.line("amend", "retract")) if word != "--now"]
                try:
                    rewind, now = (answer(fight, [*words[:1], way, "--dry-run", *words[1:]]).data for way in WAYS)
                except Refusal:
                    continue
                if words[1] == str(last.number) and not someone_falls(last, fight.state, rewind["after"]):
                    assert bodies(now["after"]) == bodies(rewind["after"]), (seed, last.said, words)
                    compared += 1
    assert compared >= 20 * LEAST


WAYS = ("--rewind", "--now")


def someone_falls(action, today, rewound):
    def is_down(conditions):
        return "dead" in conditions, "unconscious" in conditions

    after = {card.id: is_down(card.conditions) for card in rewound.combatants}
    differs = any(after[id] > is_down(who.conditions) for id, who in today.combatants.items())
    return differs or any(type(event) in (Died, FellUnconscious) for event in action.events)
