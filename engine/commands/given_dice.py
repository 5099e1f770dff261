"""Reading the dice that are typed with a command."""

import re
from collections.abc import Mapping, Sequence

from ...events.commands import Command
from ...events.entries import Die
from ...events.refusal import Refusal
from ...projections.state import State
from .. import limits
from .declarations import dice_of_family, die_of, family_of, is_family
from .grammar import Grammar
from .lookup import find_combatant, ids_by_name
from .name_matching import find
from .newcomers import newcomers
from .notation import is_number, number

ENGINE_ROLLS = "roll"
"""Typed in place of a face, this leaves the die to the engine."""


AGAIN = ":"
"""Where a rule calls for one die again in the same action, it is NAME:2, and so on."""


PERCENTILE = 100
"""Nothing is added to these dice, so a number that is too high for them is no total."""


class BadDie(Refusal):
    """What was given for the die in `field` is not something that it can show."""


def no_such_face(name: str, face: int, sides: int) -> BadDie:
    hint = f"Give the number on the die, from 1 to {sides}."
    if face > sides and sides != PERCENTILE:
        hint = f"If {face} is the total with the bonus, write t{face}. Otherwise give the number on the die."
    return BadDie(f"The {name} die is a d{sides}, which has no {face}.", hint, field=name, word=str(face))


GivenDice = Mapping[str, int | str | Sequence[int]]
"""Dice by name: a face, several faces, or words such as "12,17" and "t19"."""

NOUGHTS = {"0": 10, "00": 100}
"""How a d10 and percentile dice show their highest face."""


def bind_dice(grammar: Grammar, state: State, command: Command, action: int, given: GivenDice) -> list[Die]:
    """Typed dice as faces on record. Of two values for one die, the later stands."""
    if not given:
        return []
    verb = grammar.verb_of(command)
    dice: dict[tuple[str, str], list[Die]] = {}
    ongoing: dict[str, int] = {}
    if verb.name in ("next", "round"):
        held = [each for who in state.combatants.values() for each in who.conditions.items()]
        # A condition may have any name, even that of one of the game's own dice.
        ongoing = {die_of(name): 0 for name, terms in held if terms.damage or terms.heal}
    abilities = grammar.ability_dice(state)
    if used := getattr(command, "ability", ""):
        abilities[used] = 0
    sides = abilities | verb.dice | ongoing
    personal = {*ongoing, *grammar.personal_dice, *abilities}
    for key, value in given.items():
        owner, _, text = key.rpartition(".")
        text, *again = [text] if text in ongoing else re.split(f"{AGAIN}(?=[0-9]*$)", text)
        what = f"die in {verb.name} called"
        name = text if text in ongoing else family_of(text, verb.dice) or find(text, sides, what)
        if is_family(name):
            text = find(text, dice_of_family(name, grammar.known_conditions(state)), what)
        joining = {member.name: id for id, member in newcomers(grammar, state, command, action).items()}
        of = find_combatant(owner, ids_by_name(state) | joining) if owner else ""
        if of and name not in personal:
            raise Refusal(f"Only one {name} die is rolled, so it needs no owner.", f"Write {name}={value}.")
        words = str(value) if isinstance(value, (int, str)) else ",".join(map(str, value))
        repeat = [str(number(nth, f"The N of {name}:N", 2)) for nth in again]
        die = AGAIN.join([text if is_family(name) else name, *repeat])
        try:
            dice[die, of] = _faces(die, of, sides[name], words.casefold().replace(" ", ""))
        except Refusal as refusal:
            raise refusal.about(die, words) from None
    return [die for faces in dice.values() for die in faces]


def _faces(name: str, of: str, sides: int, text: str) -> list[Die]:
    if text.startswith("t"):
        return [Die(name, of=of, total=number(text[1:], f"The total of {name}"))]
    words = text.split(",")
    if len(words) > limits.DICE:
        raise Refusal(f"A roll has at most {limits.DICE} dice.", "Give fewer numbers.")
    dice: list[Die] = []
    for index, word in enumerate(words):
        if word == ENGINE_ROLLS:
            dice.append(Die(name, index=index, of=of, by="engine"))
            continue
        if not is_number(word):
            raise Refusal(f'The {name} die cannot show "{word}".', "Give the number on the die, or a total like t19.")
        if word in NOUGHTS and sides in (0, NOUGHTS[word]):
            dice.append(Die(name, NOUGHTS[word], 0 if sides else NOUGHTS[word], index, of))
            continue
        face = number(word, f"The {name} die")
        if sides and not 1 <= face <= sides:
            raise no_such_face(name, face, sides)
        if not 1 <= face <= limits.SIDES:
            raise Refusal(f"The {name} die has no {face}.", "Give the number on the die, or a total like t19.")
        dice.append(Die(name, face, index=index, of=of))
    return dice
