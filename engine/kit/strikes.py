"""Damage and strikes as people write them, or paste them from a stat block: longsword +11 1d8+4 slashing."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Any

from msgspec import Struct

from ...events.commands import FactValue
from ...events.refusal import Refusal
from ...projections.state import Combatant, Item
from .. import limits
from ..commands.declarations import Key, Word
from ..commands.name_matching import fit_name
from ..commands.notation import NONE, Amount, amount, number
from ..commands.quoting import check_words
from ..commands.verbs import SPELL_FLAGS
from .dice import Roll
from .scene import Addition, Scene

__all__: list[str] = ["DAMAGE_DICE", "Part", "Parts", "checked_damage", "read_damage", "typed_spell_flags"]
__all__ += [
    "Strike",
    "added_damage",
    "as_parts",
    "checked_strike",
    "line_of",
    "read_strike",
    "roll_darts",
    "strike_key",
    "strike_names",
]

DAMAGE_DICE = {"damage": 0} | {f"damage{number}": 0 for number in range(2, limits.DAMAGE_PARTS + 1)}
"""A die for each part of a blow's damage."""
DASHES = str.maketrans("\u2010\u2011\u2013\u2014\u2212", "-----")
_TERM = r"(?:[0-9]*d[0-9%]\w*%?|[0-9]+)"
_PART = rf"(?i)(-?{_TERM}(?: ?[+-] ?{_TERM})*)(.*?)(?:(?:,? and|,) (.+))?"
_WORDS = r"(persistent\b)? ?([^\W\d]+(?:-[^\W\d]+)*(?: splash)?)??(?: ?\bdamage)?"
_JOINT = rf"(?i)(?:^|,? )plus\b ?|(?:,? and|,) (?={_TERM} )|(?<=[a-z]{{2}}) \+ (?={_TERM})"


class Part(Struct, frozen=True):
    """Dice or a number, in the spelling of `amount`. Its `type` is empty if none was given."""

    dice: str
    type: str = ""
    persistent: bool = False

    def __str__(self) -> str:
        kind = f"persistent {self.type}" if self.persistent else self.type
        return f"{self.dice} {kind}".strip()


class Parts(Struct, frozen=True, dict=True):
    """`riders` are the other words after a plus: a reply shows them, and the GM does the rest."""

    parts: tuple[Part, ...]
    riders: tuple[str, ...] = ()

    @cached_property
    def immediate(self) -> tuple[Part, ...]:
        return tuple([part for part in self.parts if not part.persistent])

    @cached_property
    def persistent(self) -> tuple[Part, ...]:
        return tuple([part for part in self.parts if part.persistent])

    def __str__(self) -> str:
        return " plus ".join([*map(str, self.parts), *self.riders])


@lru_cache(maxsize=512)
def read_damage(text: str, *, riders_alone: bool = False) -> Parts:
    """`str` of the result reads back as the same."""
    check_words([text])
    pieces = re.split(_JOINT, " ".join(text.translate(DASHES).split()).rstrip("."))
    if len(pieces) > 1 and not pieces[0]:
        del pieces[0]
    parts: list[Part] = []
    riders: list[str] = []
    for piece in pieces:
        if not piece:
            raise Refusal(f'The damage "{text}" lacks a part.', "Write it like 2d6+3 piercing plus 1d6 fire.")
        if found := re.fullmatch(_PART, piece):
            parts.append(_part(found[1], found[2]))
        if rider := found[3] if found else piece:
            riders.append(rider)
    if not parts and not riders_alone:
        raise Refusal(f'The damage "{text}" has neither a number nor dice.', "Write it like 7, or 2d6+3 fire.")
    if len(parts) > limits.DAMAGE_PARTS:
        raise Refusal(f"Damage has at most {limits.DAMAGE_PARTS} parts.", "Put those of one type together.")
    return Parts(tuple(parts), tuple(riders))


def _part(dice: str, words: str) -> Part:
    in_order = re.sub(r"^splash (?!damage)(\w+)", r"\1 splash", words.strip().casefold())
    if not (found := re.fullmatch(_WORDS, in_order)):
        raise Refusal(
            f'"{dice}{words}" is not dice or a number, and one type.',
            "Put plus between the parts, as in 2d6+3 piercing plus 1d6 fire plus Knockdown.",
        )
    return Part(str(amount(dice, "The damage")), found[2] or "", bool(found[1]))


_HEADING = r"(?i)(melee|ranged) ?(?:\[[^\]]*\]|single action|one.action|[^\w\s+-]|(?<= ))(?! ?[+-]\d+ \d)"
_BONUS = r"(?<=\S) ([+-][0-9]+)(?![\w/]| [+-][0-9])"
_REST = r"(?i) ?(?:\[[^\]]*\]|/[-+/0-9]+)? ?(?:\(([^()]*)\))?[,;]? ?(?:(?:damage|effect)\b:? ?)?(.*)"
_DAMAGE_IN_WORDS = r"(?i)[0-9]d[0-9]|\bd[0-9]|[0-9] (?:\w+ )?damage|\bto hit\b|\bhit:"
EXAMPLE = '"longsword +11 (versatile p) 1d8+4 slashing"'


class Strike(Struct, frozen=True):
    """`traits` are in lower case, and otherwise as written. A stat block's Melee or Ranged is the first of them."""

    name: str
    bonus: int
    traits: tuple[str, ...]
    damage: Parts

    def __str__(self) -> str:
        traits = f" ({', '.join(self.traits)})" if self.traits else ""
        return f"{self.name} {self.bonus:+}{traits} {self.damage}"


@lru_cache(maxsize=512)
def read_strike(text: str) -> Strike:
    """`str` of the result reads back as the same."""
    check_words([text])
    line = " ".join(text.translate(DASHES).split())
    heading = re.match(_HEADING, line)
    if heading and re.search(_BONUS, line[heading.end() :].strip()):
        line, reach = line[heading.end() :].strip(), [heading[1]]
    else:
        reach = []
    bonus = re.search(_BONUS, line)
    rest = bonus and re.fullmatch(_REST, line[bonus.end() :])
    if not bonus or not rest or re.search(r"\b[0-9]*d[0-9]+\b", line[: bonus.start()]):
        raise Refusal(f'The strike "{text}" lacks a name, or a bonus with its sign.', f"Write it like {EXAMPLE}.")
    if not rest[2] or rest[2][0] in "([":
        raise Refusal(
            f'In the strike "{text}", no damage follows the bonus and the traits.',
            f'Write it like {EXAMPLE}. If it deals none, say what it does: "tongue +9 plus Grab".',
        )
    traits = [trait.strip().casefold() for trait in (*reach, *(rest[1] or "").split(",")) if trait.strip()]
    return Strike(
        fit_name(line[: bonus.start()]),
        number(bonus[1], "A strike's bonus"),
        tuple(dict.fromkeys(traits)),
        read_damage(rest[2], riders_alone=True),
    )


def checked_strike(text: str) -> str:
    """A new strike in the spelling that is stored. Its damage must not be lost among words that are only shown."""
    strike = read_strike(text)
    in_brackets = any(re.match(r"[0-9]*d[0-9]", trait) for trait in strike.traits)
    if not strike.damage.parts and (in_brackets or re.search(_DAMAGE_IN_WORDS, " ".join(strike.damage.riders))):
        raise Refusal(
            f'The strike "{text}" cannot be read: its damage does not come just after its bonus.',
            f"Write only its name, bonus and damage, like {EXAMPLE}.",
        )
    return str(strike)


def checked_damage(text: str) -> str:
    """DAMAGE in the spelling that is stored."""
    return str(read_damage(text))


def added_damage(
    scene: Scene[Any], attacker: Combatant, target: Combatant, usual_type: str, **facts: FactValue
) -> tuple[list[Addition], dict[str, Part]]:
    """What abilities add to a strike: bonuses for its first part, and parts of their own by the names of their dice."""
    return as_parts(scene, scene.additions("damage", attacker, target, **facts), usual_type)


def as_parts(
    scene: Scene[Any], additions: Iterable[Addition], usual_type: str
) -> tuple[list[Addition], dict[str, Part]]:
    bonuses: list[Addition] = []
    parts: dict[str, Part] = {}
    for each in additions:
        dice = Amount(each.dice.terms, each.points)
        if (
            (dice.terms or each.type)
            and dice.least >= 0
            and each.type not in scene.system.bonus_types
            and each.name not in parts
        ):
            parts[each.name] = Part(str(dice), each.type or usual_type)
        else:
            bonuses.append(each)
    return bonuses, parts


def typed_spell_flags(example: str) -> list[Word]:
    """The flags of `cast`, with a --damage that has types."""
    help = f'The damage, rolled once for all, such as "{example}".'
    damage = Word("damage", "text", "DAMAGE", help, "--damage", read=checked_damage, example=example)
    return [damage if word.field == "damage" else word for word in SPELL_FLAGS]


def strike_key(help: str, example: str, check: Callable[[str], str] = checked_strike) -> Key:
    """The key `strike`, for a game that keeps each strike as a weapon whose term "strike" is its line."""

    def read(text: str) -> str:
        return NONE if text.casefold() == NONE else check(text)

    help = f"an attack, as {help}; the first is the one that they usually use"
    return Key("strike", "text", help, many=True, stat=False, read=read, example=example)


def line_of(item: Item) -> str:
    return str(dict(item.terms)["strike"])


def strike_names(lines: Iterable[str]) -> list[str]:
    names = [read_strike(line).name for line in lines]
    if twice := [name for name in names if names.count(name) > 1]:
        raise Refusal(f"Two strikes are called {twice[0]}.", "Give each a name of its own.")
    return names


def roll_darts(scene: Scene[Any], dart: Part, who: Combatant, targets: Sequence[str]) -> dict[str, Roll]:
    """Each target's dice, without the bonus. What all the darts come to goes on the record."""
    each = amount(dart.dice)
    rolls = scene.roll_apart("damage", each.sides, who, targets)
    dice = sum([roll.shown for roll in rolls.values()])
    scene.reckon(f"{dart.type} damage", [("darts", dice), ("bonus", each.plus * len(targets))])
    return rolls
