"""`damage` and `cast`. Damage has types here, and those who save take half of it."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from ... import kit
from ...kit import Cast, Combatant, Damage, Deed, Misuse, NoTables, Roll, Scene, Word
from .damage import roll_by_type, suffered, warn_of_types


def damage(scene: Scene[NoTables], command: Damage) -> None:
    if not (command.shield or command.pool):
        dealer = scene[command.by] if command.by else None
        deal(scene, dealer, command.amount, kit.sufferers(scene, command), command.half)
    elif command.amount == kit.read_damage(command.amount).parts[0].dice:
        kit.deal_by_hand(scene, command)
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
    dealt = kit.read_damage(text)
    warn_of_types(scene, [part.type for part in dealt.parts], dealt=True)
    critical = scene.effect_is_critical
    rolled = {kind: roll.total for kind, roll in roll_by_type(scene, dealer, dealt, targets, critical=critical).items()}
    for target in targets:
        shares = {kind: whole // 2 for kind, whole in rolled.items()} if target.id in half else dict(rolled)
        if target.id in half:
            scene.remark(f"{target.name} takes half of {sum(rolled.values())}")
        points = shares.pop("", 0) if pool else 0
        points += suffered(scene, target, {kind: Roll(share) for kind, share in shares.items()})
        kit.harm(scene, target, points, pool, dealer.id if dealer else "")


def cast(scene: Scene[NoTables], command: Cast) -> None:
    who = scene[command.who]
    kit.check_half(scene, command.half, command.targets if command.damage else (), "Give --damage and --at too.")
    kit.require_able(scene, who)
    kit.spend(scene, who, 1)
    kit.begin_spell(scene, command)
    if not command.damage:
        kit.work_spell(scene, command)
        return
    deal(scene, who, command.damage, [scene[id] for id in command.targets], command.half, command.pool)


CAST = Deed(cast, (*kit.typed_spell_flags("8d6 fire"), kit.HALF), kit.DAMAGE_DICE | {"heal": 0})
AMOUNT = Word("amount", "text", "DAMAGE", rest=True, read=lambda text: kit.checked_damage(text.removeprefix("+")))
DAMAGE_BY_HAND = Deed(
    damage,
    dice=kit.DAMAGE_DICE,
    verb=replace(
        kit.VERBS["damage"],
        details="Give a number or dice, and any type. Dice are rolled once for everyone. Immunities, resistances "
        "and weaknesses count, except with --pool.",
        example="damage Ann Ogre 4d6 fire --half Ann",
        args=(kit.SUBJECTS, AMOUNT),
    ),
)
