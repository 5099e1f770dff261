"""A strike as people write it, NAME BONUS [(TRAIT, ...)] DAMAGE, or paste it from a stat block."""

import re
from functools import lru_cache

from msgspec import Struct

from ...events.refusal import Refusal
from .damage import DASHES, Parts, read_damage
from .lines import check_words
from .names import fit_name
from .notation import number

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
