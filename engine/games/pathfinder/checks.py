"""A d20 against a DC, in four degrees. Of each type of modifier, only the best bonus and the worst penalty count."""

from collections.abc import Iterable, Sequence

from ...kit import Addition, Check, Checked, Combatant, FactValue, Roll, Term, nearest, spend_points
from .tables import Scene

STATUS, CIRCUMSTANCE, ITEM, UNTYPED = "status", "circumstance", "item", ""
HERO = "hero"
MODIFIER_TYPES = (STATUS, CIRCUMSTANCE, ITEM)

Modifier = tuple[str, str, int]
"""Its name, its type and its size."""
DEGREES = CRITICAL_SUCCESS, SUCCESS, FAILURE, CRITICAL_FAILURE = (
    "critical-success",
    "success",
    "failure",
    "critical-failure",
)
PASSES = (CRITICAL_SUCCESS, SUCCESS)


def stacked(modifiers: Iterable[Modifier]) -> tuple[list[Modifier], list[Modifier]]:
    """Those that count, and those that do not."""
    counted: list[Modifier] = []
    passed_over: list[Modifier] = []
    taken: set[tuple[str, bool]] = set()
    for modifier in sorted(modifiers, key=lambda modifier: -abs(modifier[2])):
        _, kind, size = modifier
        if size and kind and (kind, size > 0) in taken:
            passed_over.append(modifier)
        elif size:
            counted.append(modifier)
            taken.add((kind, size > 0))
    return counted, passed_over


def total(modifiers: Sequence[Modifier]) -> int:
    return sum([size for _, _, size in stacked(modifiers)[0]]) if modifiers else 0


def reckon(scene: Scene, what: str, base: Sequence[Term], modifiers: Sequence[Modifier]) -> int:
    """The sum, on the record, with what did not stack."""
    counted, passed_over = stacked(modifiers)
    result = scene.reckon(what, [*base, *map(_term, _with_secrets_apart(scene, modifiers) if passed_over else counted)])
    if passed_over:
        terms = ", ".join(f"{name} {size:+}" for name, size in map(_term, passed_over))
        scene.remark(f"does not stack in the {what}: {terms}")
    return result


def _with_secrets_apart(scene: Scene, modifiers: Sequence[Modifier]) -> list[Modifier]:
    """Those that count. A secret one is only what it adds to the rest, so that the players' total can leave it out."""
    secrets = {name for who in scene.state.combatants.values() for name, held in who.conditions.items() if held.secret}
    known = [each for each in modifiers if each[0] not in secrets]
    unknown = [each for each in stacked(modifiers)[0] if each[0] in secrets]
    return stacked(known)[0] + [
        (name, kind, total([*known, (name, kind, size)]) - total(known)) for name, kind, size in unknown
    ]


def _term(modifier: Modifier) -> Term:
    name, kind, size = modifier
    return f"{name} ({kind})" if kind else name, size


def typed_mods(scene: Scene) -> list[Modifier]:
    """Those of `--mod`, whose second word may be a type."""
    return by_type(scene, scene.mods())


def by_type(scene: Scene, terms: Iterable[Term]) -> list[Modifier]:
    modifiers: list[Modifier] = []
    for reason, size in terms:
        kind, _, name = reason.partition(" ")
        typed = kind.casefold() in MODIFIER_TYPES
        if not typed and (meant := _type_meant(reason)):
            scene.warn(f'"{size:+} {reason}" has no type, so it stacks. Did you mean "{size:+} {meant}"?')
        modifiers.append((name or "modifier", kind.casefold(), size) if typed else (reason, UNTYPED, size))
    return modifiers


def _type_meant(reason: str) -> str:
    """A type that is misspelt, cut short, or not the first word."""
    for word in reason.casefold().split():
        if found := [kind for kind in MODIFIER_TYPES if len(word) > 3 and kind.startswith(word)] or nearest(
            word, MODIFIER_TYPES, 0.75
        ):
            return found[0]
    return ""


def added(scene: Scene, total: str, actor: Combatant | None, target: Combatant, **facts: FactValue) -> list[Modifier]:
    """What abilities, conditions and house rules add to a sum."""
    return as_modifiers(scene, scene.additions(total, actor, target, **facts))


def as_modifiers(scene: Scene, additions: Sequence[Addition]) -> list[Modifier]:
    if not additions:
        return []
    terms = zip(additions, scene.terms_of(additions), strict=True)
    return [(name, each.type if each.type in MODIFIER_TYPES else UNTYPED, size) for each, (name, size) in terms]


def steps_from_best(face: int, margin: int) -> int:
    """The place in DEGREES of a total that is `margin` over the DC."""
    if margin >= 10:
        steps = 0
    elif margin >= 0:
        steps = 1
    else:
        steps = 3 if margin <= -10 else 2
    if face == 20:
        return max(0, steps - 1)
    return min(3, steps + 1) if face == 1 else steps


def roll_check(
    scene: Scene,
    who: Combatant,
    die: str,
    base: Term,
    modifiers: Sequence[Modifier],
    *,
    what: str = "",
    reroll: bool = False,
    personal: bool = False,
    twice: bool = False,
) -> Check:
    """Rolled `twice`, the higher die counts."""
    bonus, label = base[1] + total(modifiers), "reroll" if reroll else "die"
    if twice and not reroll:
        label, rolled = (
            "higher die",
            scene.roll(die, 20, who, count=2, keep=max, bonus=bonus, sheet=base[1], summed=True),
        )
    else:
        rolled = _d20(scene, who, die, bonus, base[1], reroll=reroll, personal=personal)
    reckon(scene, what or die, [(label, rolled.shown), base], modifiers)
    return Check(who, what or die, rolled, bonus)


def degree(scene: Scene, check: Check, dc: int, names: Sequence[str] = DEGREES) -> str:
    steps = check.die.ask(lambda face: steps_from_best(face, face + check.bonus - dc))
    result = names[steps].replace("-", " ")
    scene.record(Checked(check.who.id, check.name, check.shown, dc, result))
    if result != names[steps_from_best(10, check.shown - dc)].replace("-", " ") and check.die.shown in (1, 20):
        scene.remark(f"the natural {check.die.shown} moves it one degree {'down' if check.die.shown == 1 else 'up'}")
    return names[steps]


def flat_check(scene: Scene, who: Combatant, die: str, dc: int, what: str) -> str:
    rolled = _d20(scene, who, die, reroll=is_rerolled(scene, who, die), personal=True)
    return degree(scene, Check(who, what, rolled), dc)


def passes_flat(scene: Scene, who: Combatant, die: str, dc: int, why: str, *, reroll: bool = False) -> bool:
    check = Check(who, f"flat check ({why})", _d20(scene, who, die, reroll=reroll, personal=die != "flat"))
    return degree(scene, check, dc, (SUCCESS, SUCCESS, FAILURE, FAILURE)) == SUCCESS


def is_rerolled(scene: Scene, who: Combatant, die: str) -> bool:
    """Where --reroll cannot say whose d20 it means, two faces do."""
    return scene.dice.has_second_face(scene.next_die(die, who.id), who.id)


def _d20(
    scene: Scene, who: Combatant, die: str, bonus: int = 0, sheet: int = 0, *, reroll: bool = False, personal: bool
) -> Roll:
    if reroll and HERO in who.pools:
        spend_points(scene, who, HERO, 1, f"`set {who.name} {HERO}=1` gives a point.")
    return scene.roll(die, 20, who, count=2 if reroll else 1, keep=_last, bonus=bonus, sheet=sheet, personal=personal)


def _last(faces: Sequence[int]) -> int:
    return faces[-1]
