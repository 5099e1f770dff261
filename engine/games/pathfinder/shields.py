"""A shield: raised, broken and dropped. In a Shield Block, it and its bearer each take all past its hardness."""

from msgspec import Struct

from ... import kit
from ...kit import Combatant, Impossible, Item, Refusal
from .defences import BLOCKABLE, Damage, Defences
from .reactions import has_feat, reactions_left, require_feat, require_reaction, spend_reaction
from .tables import Scene

RAISED = "raised"


def hardness(shield: Item) -> int:
    return int(dict(shield.terms)["hardness"])


def require_shield(who: Combatant, falls_away: str = "") -> Item:
    """An unbroken shield in hand. When an action is judged again without one, that field of it `falls_away`."""
    if shield := kit.whole_shield(who):
        return shield
    if who.shield and who.shield.now:
        cause, mend = f"{who.name}'s {who.shield.title} is broken.", f"`heal {who.name} N --shield` repairs it."
    elif who.shield:
        cause, mend = f"{who.name}'s {who.shield.title} is broken beyond repair.", ""
    else:
        owns = kit.items_of(who, "shield")
        cause = f"{who.name} has no shield in hand."
        mend = f"`ready {who.name} shield` takes it up." if owns else f"`set {who.name} shield=steel` gives them one."
    raise Impossible(cause, mend, (falls_away,)) if falls_away else Refusal(cause, mend)


def raise_shield(scene: Scene, who: Combatant) -> None:
    scene.record(kit.ConditionGained(who.id, RAISED))


def lower_if_useless(scene: Scene, who: Combatant) -> None:
    if not kit.whole_shield(who):
        scene.end(who, RAISED)


def damage_shield(scene: Scene, who: Combatant, shield: Item, points: int) -> None:
    kit.wear_down(scene, who, shield, points)
    lower_if_useless(scene, who)


def let_fall(scene: Scene, who: Combatant, item: Item, by: str = "") -> None:
    if item.kind == "shield":
        scene.end(who, RAISED)
    scene.record(kit.ItemDropped(who.id, item.id, by))


class Block(Struct, frozen=True):
    """A shield that is ready to block, and the rulings that it blocks by."""

    who: Combatant
    shield: Item
    hardness: int
    before: bool
    physical_only: bool

    def share(self, rolled: Damage, defences: Defences) -> tuple[int, int | None]:
        """What the target takes, and what the shield takes if the block happens."""
        unblocked = defences.left_of(rolled)
        if not any(map(unblocked.get, BLOCKABLE)):
            return sum(unblocked.values()), None
        damage = rolled if self.before else unblocked
        met = self.met(damage)
        rest = max(0, met - self.hardness)
        if self.before:
            return sum(defences.left_of(self.past(rolled)).values()), rest
        return sum(damage.values()) - met + rest, rest

    def met(self, damage: Damage) -> int:
        return sum([damage.get(kind, 0) for kind in BLOCKABLE] if self.physical_only else damage.values())

    def past(self, damage: Damage) -> Damage:
        """Hardness comes off bludgeoning, piercing and slashing first."""
        left, to_stop = dict(damage), self.hardness
        for kind in sorted(damage, key=lambda kind: kind not in BLOCKABLE):
            if kind in BLOCKABLE or not self.physical_only:
                left[kind], to_stop = max(0, left[kind] - to_stop), max(0, to_stop - left[kind])
        return left


def block_of(scene: Scene, who: Combatant) -> Block | None:
    shield = kit.whole_shield(who)
    before = scene.ruling("block-order", noted=False) == "before"
    physical_only = scene.ruling("block-stops", noted=False) == "physical"
    return shield and Block(who, shield, hardness(shield), before, physical_only)


def can_block(scene: Scene, who: Combatant, target: Combatant) -> bool:
    """If their shield is raised."""
    for_another = has_feat(who, "shield-warden") and who.side == target.side
    willing = has_feat(who, "shield-block") and (who is target or for_another)
    return willing and bool(kit.whole_shield(who)) and reactions_left(scene, who, to_block=True) > 0


def require_block(scene: Scene, who: Combatant, target: Combatant, field: str, *, raising: bool = False) -> None:
    """`raising` is for a shield that Reactive Shield is about to raise."""
    fields = (field,)
    if who is not target:
        require_feat(scene, who, "shield-warden", fields)
        if who.side != target.side:
            scene.forbid("ally", f"{target.name} is no ally of {who.name}'s.", falls_away=fields)
    elif field == "block_by":
        raise Impossible(f"{who.name} is the target.", "Write --block.", fields)
    require_feat(scene, who, "shield-block", fields)
    require_shield(who, field)
    if not (raising or RAISED in who.conditions):
        mend = f"`raise {who.name}` raises it, on their turn."
        scene.forbid("not-raised", f"{who.name}'s shield is not raised.", mend, falls_away=fields)
    require_reaction(scene, who, fields, to_block=True, needed=2 if raising else 1)


def shield_block(scene: Scene, block: Block, rolled: Damage, defences: Defences, to_shield: int, by: str) -> None:
    scene.ruling("block-order")
    scene.ruling("block-stops")
    met = block.met(rolled if block.before else defences.left_of(rolled))
    if not block.before:
        defences.show(scene, rolled)
    scene.remark(f"hardness {block.hardness} stops {min(met, block.hardness)} of {met}")
    if block.before:
        defences.show(scene, block.past(rolled))
    spend_reaction(scene, block.who, to_block=True)
    scene.record(kit.BlockAttempted(block.who.id, block.shield.id))
    scene.record(kit.ShieldStruck(block.who.id, block.shield.id, by, met, max(0, met - block.hardness)))
    damage_shield(scene, block.who, block.shield, to_shield)
