"""Rolling damage: each part's dice, summed by type, with what a strike's traits add."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ...kit import DAMAGE_DICE, Combatant, Part, Parts, Refusal, Roll, added_damage, amount, limits, nearest
from .checks import CIRCUMSTANCE, STATUS, Modifier, as_modifiers, reckon, total
from .damage_types import CATEGORIES, CRITICAL_HITS, SPLASH, TYPES, Damage, type_and_category, type_of
from .defences import is_immune
from .stats import given_by_hand
from .strikes import THROWN, Weapon
from .tables import Scene

HALVED, WHOLE, DOUBLED = "halved", "", "doubled"


def scaled(points: int, scale: str) -> int:
    if scale == HALVED:
        return max(1, points // 2)
    return 2 * points if scale == DOUBLED else points


def _scale_for(kind: str, scale: str) -> str:
    return WHOLE if scale == DOUBLED and is_splash(kind) else scale


def is_splash(kind: str) -> bool:
    return type_and_category(kind)[1] == SPLASH


class Portion(Struct, frozen=True):
    """One part as rolled: its dice, if it has any, and what is added to them."""

    type: str
    dice: Roll | None
    plus: int = 0
    scale: str = WHOLE

    def points(self, rolled: int) -> int:
        return scaled(max(1, rolled + self.plus), self.scale)


def warn_of_odd_types(scene: Scene, parts: Sequence[Part]) -> None:
    """A slip of the pen would pass every defence by."""
    for kind in dict.fromkeys([part.type for part in parts if type_of(part.type) not in TYPES]):
        near = nearest(kind, sorted(TYPES))
        guess = f" Did you mean {near[0]}?" if near else ""
        scene.warn(f"The rulebook has no {kind} damage, so only a defence against {kind} or all meets it.{guess}")


def roll_parts(
    scene: Scene,
    who: Combatant | None,
    parts: Sequence[Part],
    scale: str = WHOLE,
    to_first: Sequence[Modifier] = (),
) -> list[Portion]:
    """Persistent parts are not rolled until they hurt."""
    parts = [part for part in parts if not part.persistent]
    if len(parts) > limits.DAMAGE_PARTS:
        raise Refusal(f"Damage has at most {limits.DAMAGE_PARTS} parts.", "Put those of one type together.")
    return [
        roll_part(scene, who, die, part, scale, to_first if die == "damage" else ())
        for die, part in zip(DAMAGE_DICE, parts, strict=False)
    ]


def roll_part(
    scene: Scene,
    who: Combatant | None,
    die: str,
    part: Part,
    scale: str = WHOLE,
    modifiers: Sequence[Modifier] = (),
    *,
    personal: bool = False,
) -> Portion:
    dice, bonus = amount(part.dice), total(modifiers)
    scale = _scale_for(part.type, scale)
    what = f"{part.type} damage" if die.startswith("damage") else f"{die.replace('-', ' ')} damage"
    roll = scene.roll_dice(die, dice, who, bonus, personal=personal, about=what) if dice.terms else None
    portion, rolled = Portion(part.type, roll, dice.plus + bonus, scale), roll.shown if roll else 0
    least = max(0, 1 - rolled - portion.plus)
    terms = [(str(dice.alone), rolled), ("bonus" if roll else "fixed", dice.plus), ("at least 1", least)]
    points = reckon(scene, what, terms, modifiers)
    if scale:
        scene.reckon(f"{what}, {scale}", [("rolled", points), (scale, portion.points(rolled) - points)])
    return portion


class Blow(Struct, frozen=True):
    """All that a strike, a spell or a trap deals: a total for each kind, and the parts that persist.

    `scale` is a save's, and is for each type apart. What persists has its own. One that is `shared` was rolled for
    all its targets at once.
    """

    totals: dict[str, Roll]
    persistent: tuple[Part, ...] = ()
    traits: frozenset[str] = frozenset()
    by: str = ""
    critical: bool = False
    scale: str = WHOLE
    persistent_scale: str = WHOLE
    reduce: int = 0
    shared: bool = False

    @property
    def first(self) -> str:
        return next(iter(self.totals), "")

    def by_kind(self, totals: Sequence[int]) -> Damage:
        damage = dict(zip(self.totals, totals, strict=True))
        if not self.scale:
            return damage
        return {kind: scaled(points, _scale_for(kind, self.scale)) for kind, points in damage.items()}


def summed(scene: Scene, portions: Sequence[Portion], first: str = "") -> dict[str, Roll]:
    """By kind. Precision and splash have the `first` part's type, unless they name their own."""
    kinds: dict[str, list[Portion]] = {}
    for portion in portions:
        kind = f"{type_of(first or portions[0].type)}-{portion.type}" if portion.type in CATEGORIES else portion.type
        kinds.setdefault(kind, []).append(portion)
    return {kind: _sum(scene, alike) for kind, alike in kinds.items()}


def _sum(scene: Scene, portions: Sequence[Portion]) -> Roll:
    rolled = [portion for portion in portions if portion.dice]
    fixed = sum([portion.points(0) for portion in portions if not portion.dice])
    return scene.dice.pool(
        [portion.dice for portion in portions if portion.dice],
        lambda totals: fixed + sum(map(Portion.points, rolled, totals)),
    )


class Swing(Struct, frozen=True):
    """`damage` and `traits` are the weapon's, with what the flags add. `type` is the first part's, if it is changed."""

    weapon: Weapon
    damage: Parts
    traits: frozenset[str]
    melee: bool
    thrown: bool = False
    two_handed: bool = False
    type: str = ""
    off_guard: bool = False

    @property
    def readable_traits(self) -> tuple[str, ...]:
        """For an ability's `if`. Only a ranged weapon is `ranged`: not a spell, nor a melee weapon that is thrown."""
        is_ranged_weapon = not (self.weapon.melee or "spell" in self.traits or self.weapon.name.startswith(THROWN))
        return (*sorted(self.traits - {"ranged"}), *(["ranged"] if is_ranged_weapon else []))


def roll_blow(
    scene: Scene, attacker: Combatant, target: Combatant, swing: Swing, earlier: int, *, critical: bool
) -> Blow:
    """`earlier` counts this turn's strikes with the same weapon."""
    scale = doubling(scene, target) if critical else WHOLE
    persistent, portions = swing.damage.persistent, []
    if parts := swing.damage.immediate:
        first = _first_part(swing, parts[0], critical=critical)
        modifiers = _to_first_part(attacker, swing, len(amount(first.dice).each_die) * min(2, earlier))
        bonuses, added = added_damage(
            scene, attacker, target, first.type, off_guard=swing.off_guard, traits=swing.readable_traits
        )
        portions = roll_parts(scene, attacker, [first, *parts[1:]], scale, modifiers + as_modifiers(scene, bonuses))
        portions += [roll_part(scene, attacker, die, part, scale, personal=True) for die, part in added.items()]
        for die, dice in (("deadly", swing.weapon.deadly), ("fatal", swing.weapon.fatal)):
            if critical and dice:
                portions.append(roll_part(scene, attacker, die, Part(dice, first.type)))
    traits = swing.traits | {CRITICAL_HITS} if critical else swing.traits
    return Blow(summed(scene, portions), persistent, traits, attacker.id, critical, persistent_scale=scale)


def doubling(scene: Scene, target: Combatant) -> str:
    """The scale of a critical hit."""
    if is_immune(target, CRITICAL_HITS):
        scene.remark("immunity to critical hits stops the doubling")
        return WHOLE
    return DOUBLED


def roll_splash(scene: Scene, attacker: Combatant, swing: Swing) -> Blow | None:
    """All that a miss deals, if anything. Its dice have the names that they would have had."""
    parts = swing.damage.immediate
    if not any(is_splash(part.type) for part in parts):
        return None
    splashes = [(die, part) for die, part in zip(DAMAGE_DICE, parts, strict=False) if is_splash(part.type)]
    portions = [roll_part(scene, attacker, die, part) for die, part in splashes]
    return Blow(summed(scene, portions, parts[0].type), traits=swing.traits, by=attacker.id)


def _first_part(swing: Swing, part: Part, *, critical: bool) -> Part:
    die = (critical and swing.weapon.fatal) or (swing.two_handed and swing.weapon.two_hand)
    dice = str(amount(part.dice).with_sides(amount(die).sides)) if die else part.dice
    return replace(part, dice=dice, type=swing.type or part.type)


def _to_first_part(who: Combatant, swing: Swing, momentum: int) -> list[Modifier]:
    by_strength = (swing.melee or swing.thrown) and "spell" not in swing.traits
    return [
        ("forceful", CIRCUMSTANCE, momentum if "forceful" in swing.traits else 0),
        ("enfeebled", STATUS, -who.level("enfeebled") if by_strength else 0),
        *given_by_hand(who, "strike-damage"),
    ]
