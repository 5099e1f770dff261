"""`damage` and `cast`. Damage has types here, and those who save take half of it."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from ...kit import (
    DAMAGE_DICE,
    SPELL_FLAGS,
    SUBJECTS,
    VERBS,
    Cast,
    Combatant,
    Damage,
    Deed,
    Misuse,
    NoTables,
    Roll,
    Scene,
    Word,
    begin_spell,
    checked_damage,
    deal_by_hand,
    harm,
    read_damage,
    require_able,
    spend,
    sufferers,
    work_spell,
)
from .damage import DAMAGE_FLAG, roll_by_type, suffered, warn_of_types


def damage(scene: Scene[NoTables], command: Damage) -> None:
    if not (command.shield or command.pool):
        dealer = scene[command.by] if command.by else None
        deal(scene, dealer, command.amount, sufferers(scene, command), command.half)
    elif command.amount == read_damage(command.amount).parts[0].dice:
        deal_by_hand(scene, command)
    else:
        raise Misuse("--shield and --pool take exact points, with no type.", "Give a number or dice.")


def deal(
    scene: Scene[NoTables],
    dealer: Combatant | None,
    text: str,
    targets: Sequence[Combatant],
    half: Collection[str],
    pool: str = "",
) -> None:
    """Rolled once for all. Each type is halved before the defences meet it. Plain points in a `pool` meet none."""
    dealt = read_damage(text)
    warn_of_types(scene, [part.type for part in dealt.parts], dealt=True)
    rolled = {kind: roll.total for kind, roll in roll_by_type(scene, dealer, dealt, targets).items()}
    for target in targets:
        shares = {kind: whole // 2 for kind, whole in rolled.items()} if target.id in half else dict(rolled)
        if target.id in half:
            scene.remark(f"{target.name} takes half of {sum(rolled.values())}")
        points = shares.pop("", 0) if pool else 0
        points += suffered(scene, target, {kind: Roll(share) for kind, share in shares.items()})
        harm(scene, target, points, pool, dealer.id if dealer else "")


AMOUNT = Word("amount", "text", "DAMAGE", rest=True, read=lambda text: checked_damage(text.removeprefix("+")))
DAMAGE_BY_HAND = Deed(
    damage,
    dice=DAMAGE_DICE,
    verb=replace(
        VERBS["damage"],
        summary="Deal damage, which meets immunities, resistances and weaknesses.",
        example="damage Ann Ogre 4d6 fire --half Ann",
        args=(SUBJECTS, AMOUNT),
    ),
)


class Spell(Cast, frozen=True):
    half: tuple[str, ...] = ()


def cast(scene: Scene[NoTables], command: Spell) -> None:
    who = scene[command.who]
    for saved in command.half:
        if not command.damage or saved not in command.targets:
            raise Misuse(f"{scene[saved].name} takes no damage to halve.", "Give --damage and --at too.", field="half")
    require_able(scene, who)
    spend(scene, who, 1)
    begin_spell(scene, command)
    if not command.damage:
        work_spell(scene, command)
        return
    deal(scene, who, command.damage, [scene[id] for id in command.targets], command.half, command.pool)


SPELL_DAMAGE = replace(DAMAGE_FLAG, help='Rolled once, as in "8d6 fire".', example="8d6 fire")
HALF = Word(
    "half",
    "who",
    "WHO",
    "They saved, and take half, rounded down; may repeat.",
    "--half",
    many=True,
    title="half damage to",
)
CAST_FLAGS = (*[SPELL_DAMAGE if word.field == "damage" else word for word in SPELL_FLAGS], HALF)
CAST = Deed(cast, CAST_FLAGS, DAMAGE_DICE | {"heal": 0})
