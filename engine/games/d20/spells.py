"""`cast`, whose damage has types, and which those who save take half of."""

from msgspec.structs import replace

from ...kit import (
    SPELL_FLAGS,
    Cast,
    Deed,
    Misuse,
    NoTables,
    Roll,
    Scene,
    Word,
    begin_spell,
    harm,
    read_damage,
    require_able,
    spend,
    work_spell,
)
from .damage import DAMAGE, DAMAGE_DICE, roll_by_type, suffered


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
    rolled = {
        kind: roll.total
        for kind, roll in roll_by_type(
            scene, who, read_damage(command.damage), [scene[id] for id in command.targets]
        ).items()
    }
    for id in command.targets:
        target, share = scene[id], 2 if id in command.half else 1
        if id in command.half:
            scene.remark(f"{target.name} takes half of {sum(rolled.values())}")
        points = suffered(scene, target, {kind: Roll(whole // share) for kind, whole in rolled.items()})
        harm(scene, target, points, command.pool, who.id)


FLAGS = (
    *[
        replace(DAMAGE, help='Rolled once, as in "8d6 fire".') if word.field == "damage" else word
        for word in SPELL_FLAGS
    ],
    Word("half", "who", "WHO", "They saved, and take half, rounded down; may repeat.", "--half", many=True),
)
DEED = Deed(cast, FLAGS, {name: 0 for name in (*DAMAGE_DICE, "heal") if not name.startswith("critical")})
