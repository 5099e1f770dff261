"""A command that waits on a question: what the table is told, and how its answer is read, for every front end."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from ...events.entries import Action
from ...events.event_types import Reckoned, Rolled
from ...events.refusal import Misuse, Refusal
from ...projections.narration import narrate
from ...projections.state import State
from ...projections.text import listed
from ...projections.voice import Voice
from ..commands.bind import bind
from ..commands.declarations import Word, name_in_words
from ..commands.given_dice import AGAIN, ENGINE_ROLLS
from ..commands.name_matching import find, matches
from ..commands.parse import read_action
from ..commands.parse_flags import is_flag
from ..commands.quoting import join
from ..kit.dice import on_record
from ..kit.questions import ChoiceQuestion, DieQuestion, Question, Unanswered
from ..kit.system import Reaction
from .pending import Pending, PendingAction, PendingCommand

if TYPE_CHECKING:
    from ..odds.chances import Odds


NO_REACTION = "none"
DICE_IN_WORDS = {"init": "initiative", "death": "death save", "second-death": "death save", "heal": "healing"}


class NumberBox(Struct, frozen=True):
    """One number that a roll wants: a face, or the sum of several."""

    label: str
    least: int
    most: int


class WaitingForDie(Struct, frozen=True):
    pending: Pending
    question: DieQuestion

    def headline(self, voice: Voice | None = None) -> str:
        """That the blow has hit, say: the outcome, once the dice so far have settled it."""
        so_far = self.question.so_far
        told = (
            isinstance(self.pending, PendingAction) and so_far and so_far.outcome and _told(self.pending, so_far, voice)
        )
        return told or ""

    def in_words(self, *, bonus: int | None = None, to_its_roller: bool = False) -> str:
        """As "Ilsa's attack: d20 + 11". Give a `bonus` to be said in place of the whole one."""
        needed = self.question.needed
        throw, bonus = needed.throw, needed.throw.bonus if bonus is None else bonus
        name, _, again = throw.name.partition(AGAIN)
        if to_its_roller and name in self.pending.fight.rules.book.rules:
            what = "roll for a house rule"
        else:
            what = throw.about or DICE_IN_WORDS.get(name) or name_in_words(name) + (f" {again}" if again else "")
        whose = "Your" if to_its_roller else f"{needed.who}'s" if needed.who else "The"
        dice = f"one more {throw.notation(len(needed.known))}" if needed.known else throw.notation()
        if throw.picks_one and not needed.known:
            dice = f"the {'higher' if throw.keep([1, 2]) == 2 else 'lower'} of {dice}"
        return f"{whose} {what}: {dice}" + (f" {'+' if bonus > 0 else '-'} {abs(bonus)}" if bonus else "")

    def boxes(self) -> list[NumberBox]:
        needed = self.question.needed
        throw = needed.throw
        if throw.summed and throw.amount and throw.count > 1 and not needed.known and throw.span[0] > 0:
            return [NumberBox("The dice, added up", *throw.span)]
        each = throw.each_die[len(needed.known) :]
        if len(each) == 1:
            return [NumberBox("On the die", 1, each[0])]
        return [NumberBox(f"Die {place}, d{sides}", 1, sides) for place, sides in enumerate(each, 1)]

    def left_to_engine(self) -> PendingAction:
        """This die and all that follow, but for those of a player who rolls their own."""
        pending = self.rolled("")
        assert isinstance(pending, PendingAction)
        return replace(pending, answers=replace(pending.answers, policy="engine", asks_rest=False))

    def rolled(self, typed: str) -> Pending:
        """Given its faces, a total, or nothing for the engine to roll."""
        needed, typed = self.question.needed, typed.strip()
        faces = typed.casefold().replace(",", " ").split()
        are_faces = len(faces) <= needed.count and all(face.isdigit() or face == ENGINE_ROLLS for face in faces)
        if not are_faces and not re.fullmatch(r"[tT]-?\d+", typed):
            wanted = "the number on the die" if needed.count == 1 else f"the {needed.count} numbers on the dice"
            raise Refusal(f'"{typed}" is not a roll of {needed.label}.', f"Give {wanted} or a total (t12).")
        return self.pending.rolling({needed.own_key: needed.answer(typed)})


class WaitingForChoice(Struct, frozen=True):
    pending: PendingAction
    question: ChoiceQuestion

    def headline(self, voice: Voice | None = None) -> str:
        """What is being done, and how it stands. Give the players' `voice` to tell it to them."""
        so_far, damage = self.question.so_far, self.question.damage
        told = _told(self.pending, so_far, voice)
        facts = [
            self.question.known
            or ("" if so_far.outcome or damage is not None else _last_roll(so_far, self.pending.state))
        ]
        facts += [] if damage is None else [f"{damage} damage"]
        if not (news := ", ".join(filter(None, facts))):
            return told
        return f"{told} {news}." if so_far.outcome else f"{told.rpartition(':')[0] or told.rstrip('.')}: {news}."

    def cost(self, choice: Reaction) -> str:
        """What the answer would cost, where the rule knows."""
        target = self.pending.state.combatants.get(choice.command.sole_target, choice.who)
        costs = ((target.name, choice.takes), ("the shield", choice.shield_takes))
        return choice.says or ", ".join(f"{whose} takes {points}" for whose, points in costs if points is not None)

    def details(self) -> list[Word]:
        """The flags that may go with a choice: its details, and a second reaction or another way to make one."""
        if self.question.choices[0].says:
            return []
        command = self.pending.fight.rules.grammar.typed(self.pending.answers.command)
        offered = {choice.words[0] for choice in self.question.choices}
        flags = [word for word in self.pending.verb.flags if word.role and not getattr(command, word.field)]
        others = [word for word in flags if word.role == "reaction" and word.kind != "switch"]
        return [word for word in flags if word.role == "detail"] + [
            word for word in others if word.flag[2:].partition("-")[0] in offered
        ]

    def odds(self) -> "Odds":
        """Of each answer, with every die so far known."""
        from ..odds.chances import odds

        pending = self.pending
        action = replace(pending.draft.action, command=pending.answers.command)
        known = [die for die in on_record(self.question.so_far) if die.face or die.total is not None]
        return odds(pending.fight.rules, pending.state, replace(pending.draft, action=action, given=known))

    def declined(self, who: str = "") -> PendingAction:
        """By all who are asked or, given an id, by that one alone."""
        return replace(self.pending, answers=self.pending.answers.declining(self.question, who))

    def taken(
        self, choice: Reaction | None, face: str = "", values: Mapping[str, Any] = {}, dice: Mapping[str, str] = {}
    ) -> PendingAction:
        """A choice, the face of its die, and the `values` of flags and other dice to go with it, or to stand alone."""
        pending, rules = self.pending, self.pending.fight.rules
        command = rules.grammar.typed(choice.command if choice else pending.answers.command)
        values = dict(values)
        if face:
            if not (choice and choice.die):
                raise Misuse(f"That answer rolls no die, so {face} has no use.", "Leave it out, or pick a reaction.")
            if choice.die in dice:
                raise Refusal(f"The {choice.die} die is given twice.", "Give it once.", field=choice.die)
            dice = {choice.die: face, **dice}
        draft = replace(pending.draft, why=values.pop("why", pending.draft.why))
        flags = [word for word in pending.verb.flags if word.field in values]
        for word in flags:
            if choice and word.kind == "who" and getattr(command, word.field) == choice.who.id:
                cause = f"{join(choice.words)} says who reacts, and so does {word.flag}."
                raise Refusal(cause, "Give one of them.", field=word.field)
        if flags:
            added = {word.field: (*getattr(command, word.field), *values[word.field]) for word in flags if word.many}
            command = bind(rules.grammar, pending.state, replace(command, **(values | added)), afresh=False)
        # A reaction that is named by its flag alone renames the dice as the first on offer does.
        meant = choice or (self.question.choices[0] if any(word.role == "reaction" for word in flags) else None)
        answers = pending.answers.taking(self.question, meant) if meant else pending.answers.declining(self.question)
        answers = replace(answers, command=rules.grammar.stored(command))
        return replace(pending, draft=draft, answers=answers).rolling(dict(dice))

    def typed(self, words: Sequence[str]) -> PendingAction:
        """As at the prompt: `block 14`, `protect Tor 15 --helper Ulf`, or nothing."""
        if not words or (len(words) == 1 and matches(words[0], [NO_REACTION])):
            return self.declined()
        choice, rest = self._chosen(words[0], list(words[1:])) if _is_plain(words[0]) else (None, list(words))
        face = rest.pop(0) if rest and _is_plain(rest[0]) else ""
        verb, grammar = self.pending.verb, self.pending.fight.rules.grammar
        command = grammar.typed(choice.command if choice else self.pending.answers.command)
        values, dice = read_action(verb, rest, grammar, self.pending.state, command)
        if strays := [values[arg.field] for arg in verb.args if arg.field in values]:
            raise Misuse(f'The reaction has no use for "{strays[0]}".', "Its die comes first, then any flags.")
        return self.taken(choice, face, values, dice)

    def _chosen(self, word: str, rest: list[str]) -> tuple[Reaction, list[str]]:
        """Of the target's own reactions that begin alike, the first listed is meant: b is block."""
        choices = self.question.choices
        if choices[0].says and matches(word, ["yes"]):
            word = choices[0].words[0]
        kinds = matches(word, dict.fromkeys(choice.words[0] for choice in choices))
        fitting = [choice for choice in choices if choice.words[0] in kinds]
        if not fitting:
            offered = listed([join(choice.words) for choice in choices], "or")
            raise Refusal(f'"{word}" is not a reaction that is open.', f"Type {offered}, or just Enter for none.")
        reactors = dict.fromkeys(choice.who.name for choice in fitting)
        if rest and _is_name(rest[0], reactors):
            who = find(rest[0], reactors, f"one who can {listed(kinds, 'or')} called")
            return next(choice for choice in fitting if choice.who.name == who), rest[1:]
        if len(fitting[0].words) == 1 or len(choices) == 1 or (len(fitting) == 1 and len(word) > 1):
            return fitting[0], rest
        raise Refusal("Say who reacts.", f"Type {listed([join(choice.words) for choice in fitting], 'or')}.")


Waiting = WaitingForDie | WaitingForChoice


def waiting(pending: Pending, question: Question | Unanswered) -> Waiting:
    if isinstance(question, Unanswered):
        assert isinstance(pending, PendingCommand)
        pending, question = pending.action_at(question), question.question
    if isinstance(question, DieQuestion):
        return WaitingForDie(pending, question)
    assert isinstance(pending, PendingAction)
    return WaitingForChoice(pending, question)


def _told(pending: PendingAction, so_far: Action, voice: Voice | None) -> str:
    passage = narrate(so_far, voice or Voice(pending.fight.rules.system.wording, pending.state.copy()))
    is_past = so_far.number <= pending.head
    return (f"In #{so_far.number}, " if is_past else "") + passage.headline.text if passage else ""


def _last_roll(so_far: Action, state: State) -> str:
    """One that is not the actor's says whose it is."""
    faces: list[str] = []
    for die in (event for event in so_far.events if isinstance(event, Rolled)):
        roller = state.combatants.get(die.who) if die.personal and die.who != so_far.command.actor else None
        whose = f"{roller.name}'s {die.name} is " if roller else ""
        faces.append(f"{whose}{'/'.join(map(str, die.faces))} on the die")
    totals = [f"{event.total} in all" for event in so_far.events if isinstance(event, Reckoned)]
    return ", ".join(faces[-1:] + totals[-1:]) if faces else ""


def _is_plain(word: str) -> bool:
    return not is_flag(word) and "=" not in word


def _is_name(word: str, names: Iterable[str]) -> bool:
    """As in an action, t15 is a total unless it fits someone's name."""
    if not _is_plain(word) or not any(map(str.isalpha, word)):
        return False
    return bool(matches(word, names)) or not (word == ENGINE_ROLLS or word[1:].isdigit())
