"""Regeneration and fast healing."""

import re

from ...kit import NONE, Combatant, ConditionGained, Refusal
from .damage_types import slug
from .tables import Scene

REGENERATION, STOPPED = "regeneration", "no-regeneration"


def checked_regeneration(text: str) -> str:
    """In the spelling that is stored. A stat block's "20 (deactivated by acid or fire)" will do."""
    words = re.sub(r"[(),]| or | and ", " ", text.casefold().replace("cold iron", "cold-iron")).split()
    if words == [NONE]:
        return NONE
    found = re.fullmatch(r"([0-9]{1,4})(?: (?:except|unless|deactivated by) ([^\W\d][\w -]*))?", " ".join(words))
    if not found:
        raise Refusal(f'{REGENERATION} cannot be "{text}".', 'Write it like "20 except fire electricity".')
    return f"{int(found[1])} except {' '.join(map(slug, found[2].split()))}" if found[2] else str(int(found[1]))


def _words(who: Combatant) -> list[str]:
    return str(who.stats.get(REGENERATION, NONE)).split()


def regenerates(who: Combatant) -> bool:
    return _words(who)[0] not in (NONE, "0") and STOPPED not in who.conditions


def stopped_by(who: Combatant) -> list[str]:
    """Types of damage, or traits."""
    return _words(who)[2:]


def stop_regenerating(scene: Scene, who: Combatant) -> None:
    if "dead" not in who.conditions:
        scene.record(ConditionGained(who.id, STOPPED, until="end"))


def regained_each_turn(who: Combatant) -> int:
    return who.stat("fast-healing") + (int(_words(who)[0]) if regenerates(who) else 0)
