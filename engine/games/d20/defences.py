"""Types of damage, and who is immune, resistant or weak to them."""

import re
from collections.abc import Iterable, Sequence

from ...kit import NONE, Combatant, Key, NoTables, Refusal, Scene, nearest

TYPES = (
    *("acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic"),
    *("piercing", "poison", "psychic", "radiant", "slashing", "thunder"),
)
"""The fifth edition's. Any other word is a type too."""
ALL, PHYSICAL = "all", "physical"
USUAL = (*TYPES, ALL, PHYSICAL, NONE)
SHARES = {"immune": "none", "resist": "half", "weak": "double"}
ALIASES = {
    "immune": ("immunity", "immunities"),
    "resist": ("resistant", "resistance", "resistances"),
    "weak": ("weakness", "weaknesses", "vulnerable", "vulnerability", "vulnerabilities"),
}


def _is_a_type(text: str) -> bool:
    return text.replace("-", "").isalpha()


def _listed(text: str) -> list[str]:
    """A stat block's list. A clause with a proviso, such as "slashing from nonmagical attacks", stays whole."""
    entries: list[str] = []
    for clause in re.split(r"[;\n]", text.casefold()):
        words = [word.strip().removesuffix(" damage") for word in re.split(r"[,/&]|\b(?:and|or)\b", clause)]
        words = [word for word in words if word]
        entries += words if all(map(_is_a_type, words)) else [" ".join(clause.replace(",", " ").split())]
    return entries or [text]


def _checked(text: str) -> str:
    if re.fullmatch(r"[\W\d]*|\S+ [0-9]+", text):
        raise Refusal(f'"{text}" is not a type of damage.', "Write just the type, such as fire, or all.")
    return text


KEYS = [
    Key(
        name,
        "text",
        f"a type of damage, physical or all, of which they take {share}; may repeat",
        many=True,
        read=_checked,
        split=_listed,
        aliases=ALIASES[name],
    )
    for name, share in SHARES.items()
]


def defences(who: Combatant, kind: str) -> tuple[str, ...]:
    """The keys of theirs that meet this type."""
    names = {kind, ALL, PHYSICAL} if kind in ("bludgeoning", "piercing", "slashing") else {kind, ALL}
    return tuple([key for key in SHARES if not names.isdisjoint(who.listed(key))])


def warn_of_entries(scene: Scene[NoTables], key: str, entries: Sequence[str]) -> None:
    for entry in entries:
        if not _is_a_type(entry):
            scene.warn(f'{key} "{entry}" is only kept on the sheet. Where it holds, give those types alone.')
        elif entry not in USUAL:
            guess = "".join([f" Did you mean {near}?" for near in nearest(entry, USUAL, 0.75)[:1]])
            scene.warn(f'{key}={entry} meets only damage that is given that type, as in "5 {entry}".{guess}')


def warn_of_types(scene: Scene[NoTables], kinds: Iterable[str], *, dealt: bool = False) -> None:
    """Of one that is nearly a usual type; or, where it is `dealt`, of any that no defence in the fight names."""
    for kind in kinds:
        if not kind or kind in TYPES:
            continue
        if near := nearest(kind, TYPES, 0.75):
            scene.warn(f"{kind} is taken for a type of damage of its own. Did you mean {near[0]}?")
        elif dealt and not any(kind in who.listed(key) for who in scene.state.combatants.values() for key in SHARES):
            scene.warn(f"{kind} is taken for a type of damage, which nobody's defences name.")
