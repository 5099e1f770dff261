"""Damage: its types, its dice, what a critical adds, and who is immune, resistant or weak to it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from ... import kit
from ...kit import DAMAGE_DICE, NONE, Combatant, Key, NoTables, Part, Parts, Refusal, Roll, Scene, Term

HIT_DICE = DAMAGE_DICE | {die.replace("damage", "critical"): 0 for die in DAMAGE_DICE}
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


def listed_types(text: str) -> list[str]:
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


DEFENCE_KEYS = [
    Key(
        name,
        "text",
        f"damage of which they take {share}: a type, physical or all",
        many=True,
        read=_checked,
        split=listed_types,
        aliases=ALIASES[name],
    )
    for name, share in SHARES.items()
]


def names_of(kind: str) -> set[str]:
    """The words by which a defence may name this type."""
    return {kind, ALL, PHYSICAL} if kind in ("bludgeoning", "piercing", "slashing") else {kind, ALL}


def defences(who: Combatant, kind: str) -> tuple[str, ...]:
    """The keys of theirs that meet this type."""
    if who.stats.keys().isdisjoint(SHARES):
        return ()
    names = names_of(kind)
    return tuple([key for key in SHARES if not names.isdisjoint(who.listed(key))])


def warn_of_entries(scene: Scene[NoTables], key: str, entries: Sequence[str]) -> None:
    for entry in entries:
        if not _is_a_type(entry):
            scene.warn(f'{key} "{entry}" is only kept on the sheet. Where it holds, give those types alone.')
        elif entry not in USUAL:
            near = kit.nearest(entry, USUAL, 0.75)
            guess = f" Did you mean {near[0]}?" if near else ""
            scene.warn(f'{key}={entry} meets only damage that is given that type, as in "5 {entry}".{guess}')


def warn_of_types(scene: Scene[NoTables], kinds: Iterable[str], *, dealt: bool = False) -> None:
    """Of one that is nearly a usual type; or, where it is `dealt`, of any that no defence in the fight names."""
    for kind in kinds:
        if not kind or kind in TYPES:
            continue
        if near := kit.nearest(kind, TYPES, 0.75):
            scene.warn(f"{kind} is taken for a type of damage of its own. Did you mean {near[0]}?")
        elif dealt and not any(kind in who.listed(key) for who in scene.state.combatants.values() for key in SHARES):
            scene.warn(f"{kind} is taken for a type of damage, which nobody's defences name.")


def roll_strike(
    scene: Scene[NoTables], attacker: Combatant, target: Combatant, damage: Parts, *, critical: bool
) -> dict[str, Roll]:
    """With what abilities add. A critical hit treats their dice as it does the weapon's."""
    if not (damage.immediate and scene.rules.has_abilities(scene.state)):
        return roll_by_type(scene, attacker, damage, [target], critical=critical)
    bonuses, added = kit.added_damage(scene, attacker, target, damage.immediate[0].type)
    by_type = roll_by_type(scene, attacker, damage, [target], scene.terms_of(bonuses), critical=critical)
    return with_added(scene, attacker, by_type, added, critical=critical)


def with_added(
    scene: Scene[NoTables],
    attacker: Combatant | None,
    by_type: dict[str, Roll],
    added: Mapping[str, Part],
    *,
    critical: bool,
) -> dict[str, Roll]:
    """`added` are further parts, by the names of their dice."""
    for name, part in added.items():
        roll = _rolled(scene, attacker, part, name, (), scene.ruling("critical") if critical else "none")
        by_type[part.type] = scene.dice.pool([by_type[part.type], roll]) if part.type in by_type else roll
    return by_type


def roll_by_type(
    scene: Scene[NoTables],
    who: Combatant | None,
    damage: Parts,
    targets: Sequence[Combatant],
    house: Sequence[Term] = (),
    *,
    critical: bool = False,
) -> dict[str, Roll]:
    """`house` goes to the first part. Whatever else the damage does is shown, for the GM to see to."""
    if damage.persistent or damage.riders:
        scene.remark(f"plus {', '.join([*map(str, damage.persistent), *damage.riders])}")
    parts = damage.immediate
    ruling = scene.ruling("critical") if critical and parts else "none"
    is_one_call = len(parts) > 1 and not any(scene.dice.has(f"damage{nth}") for nth in range(2, len(parts) + 1))
    if is_one_call and (called := _called(scene, who, "damage", parts, house, ruling)) is not None:
        return _shared_out(called, parts, targets, house, ruling)
    by_type: dict[str, Roll] = {}
    for nth, part in enumerate(parts, 1):
        die, added = ("damage", house) if nth == 1 else (f"damage{nth}", ())
        called = None if ruling == "none" else _called(scene, who, die, [part], added, ruling)
        roll = _rolled(scene, who, part, die, added, ruling) if called is None else Roll(called)
        by_type[part.type] = scene.dice.pool([by_type[part.type], roll]) if part.type in by_type else roll
    return by_type


def _spans(parts: Sequence[Part], house: Sequence[Term], ruling: str) -> list[tuple[int, int]]:
    """The least and the most of each part, under a choice of the ruling `critical`."""
    spans: list[tuple[int, int]] = []
    for part in parts:
        whole = kit.amount(part.dice)
        dice, added = whole.alone, 0 if spans else kit.sum_of(house)
        more = {"dice": (dice.least, dice.most), "double": (whole.least, whole.most), "max": (dice.most, dice.most)}
        least, most = more.get(ruling, (0, 0))
        spans.append((max(0, whole.least + least + added), max(0, whole.most + most + added)))
    return spans


def _called(
    scene: Scene[NoTables], who: Combatant | None, die: str, parts: Sequence[Part], house: Sequence[Term], ruling: str
) -> int | None:
    """A total that the table calls is all that these parts deal, with whatever a critical hit adds."""
    least, most = map(sum, zip(*_spans(parts, house, ruling), strict=True))
    return scene.called_total(die, who, least, most, kit.sum_of(house))


def _shared_out(
    total: int, parts: Sequence[Part], targets: Sequence[Combatant], house: Sequence[Term], ruling: str
) -> dict[str, Roll]:
    """One total, by type. What was rolled counts as its first type, so every target must take those types alike."""
    points: defaultdict[str, int] = defaultdict(int)
    rolled: list[str] = []
    for part, (least, most) in zip(parts, _spans(parts, house, ruling), strict=True):
        if least == most:
            points[part.type] += least
        else:
            rolled.append(part.type)
    for target in targets:
        if len({defences(target, kind) for kind in rolled}) > 1:
            kinds = kit.listed([kind or "untyped" for kind in dict.fromkeys(rolled)])
            cause = f"{target.name} does not take {kinds} damage alike, and t{total} does not say how much is which."
            raise Refusal(cause, "Give each part, as in damage=t9 damage2=t7.", field="damage")
    if rolled:
        rest = total - sum(points.values())
        points[rolled[0]] += rest
    return {kind: Roll(share) for kind, share in points.items()}


def suffered(scene: Scene[NoTables], who: Combatant, rolled: Mapping[str, Roll]) -> int:
    """Only the last sum is read, so that `odds` need not branch on each die."""
    return scene.dice.pool(
        [of_a_type(scene, defences(who, kind), kind, points) for kind, points in rolled.items()]
    ).total


def _rolled(
    scene: Scene[NoTables], attacker: Combatant | None, part: Part, die: str, house: Sequence[Term], ruling: str
) -> Roll:
    whole = kit.amount(part.dice)
    dice, times = whole.alone, 1
    of_ability = die not in DAMAGE_DICE
    about = f"{die if of_ability else part.type} damage".strip()
    bonus = kit.sum_of(house)
    rolls = [scene.roll_dice(die, whole, attacker, bonus, personal=of_ability, about=about)] if dice.terms else []
    shown = rolls[0].shown if rolls else 0
    terms = [("dice", shown), ("bonus", whole.plus)]
    match ruling:
        case "dice" if dice.terms:
            own = f"critical-{die}" if scene.system.names_critical_dice else die
            again = own if of_ability else die.replace("damage", "critical")
            rolls.append(
                scene.roll_dice(again, dice, attacker, personal=of_ability, about=f"extra {about} for the critical")
            )
            terms.append(("critical dice", rolls[1].shown))
        case "double":
            times = 2
            terms.append(("doubled", shown + whole.plus))
        case "max":
            terms.append(("critical maximum", dice.most))
        case _:
            pass
    rolled = scene.dice.pool(rolls)
    fixed = scene.reckon(about, [*terms, *house]) - times * rolled.shown
    return scene.dice.pool([rolled], lambda totals: max(0, times * totals[0] + fixed))


def of_a_type(scene: Scene[NoTables], keys: Sequence[str], kind: str, points: Roll) -> Roll:
    """What is left once it has met these defences."""
    if not keys:
        return points

    def share(totals: Sequence[int]) -> int:
        if "immune" in keys:
            return 0
        left = totals[0] // 2 if "resist" in keys else totals[0]
        return 2 * left if "weak" in keys else left

    taken = scene.dice.pool([points], share)
    if taken.shown != points.shown:
        scene.remark(f"{points.shown} {kind or 'damage'} becomes {taken.shown} ({' and '.join(keys)})")
    return taken
