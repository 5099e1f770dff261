"""`damage`, which may have types, and which those who save take half of. A spell's is dealt the same way."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from ...kit import (
    SUBJECTS,
    VERBS,
    Combatant,
    Damage,
    Deed,
    Misuse,
    NoTables,
    Roll,
    Scene,
    Word,
    deal_by_hand,
    harm,
    read_damage,
    sufferers,
)
from .damage import DAMAGE_DICE, roll_by_type, suffered
from .defences import warn_of_types

PARTS_DICE = {name: 0 for name in DAMAGE_DICE if name.startswith("damage")}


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


AMOUNT = Word("amount", "text", "DAMAGE", rest=True, read=lambda text: str(read_damage(text.removeprefix("+"))))
DEED = Deed(
    damage,
    dice=PARTS_DICE,
    verb=replace(
        VERBS["damage"],
        summary="Deal damage, which meets immunities, resistances and weaknesses.",
        example="damage Ann Ogre 4d6 fire --half Ann",
        args=(SUBJECTS, AMOUNT),
    ),
)
