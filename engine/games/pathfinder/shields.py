"""A shield: raised, broken and dropped. In a Shield Block, it and its bearer each take all past its hardness."""

from msgspec import Struct

from ... import kit
from ...kit import Combatant, Impossible, Item, Refusal
from .conditions import SHIELD_SPELL, spent_condition
from .damage_types import BLOCKABLE, Damage, type_of
from .defences import Defences
from .reactions import has_feat, reactions_left, require_feat, require_reaction, spend_reaction
from .stats import cantrip_rank
from .tables import Scene

RAISED = "raised"
TEN_MINUTES = 100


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


def shield_to_mend(scene: Scene, who: Combatant) -> Item:
    """The one in hand, or else their only one, though it lies where it fell."""
    shields = kit.items_of(who, "shield")
    if not (shield := shields[0] if len(shields) == 1 else who.shield):
        raise Refusal(f"{who.name} has no shield in hand.", "`ready` takes one in hand.")
    if not shield.now:
        mend = f"`set {who.name} shield={shield.name.replace(' ', '-')}` hands out another."
        scene.forbid("destroyed", f"{who.name}'s {shield.title} is destroyed, and cannot be repaired.", mend)
    return shield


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
    """A shield that is ready to block, and the rulings that it blocks by.

    The Shield spell's is no item, and blocks `anything` that is magical.
    """

    who: Combatant
    shield: Item | None
    hardness: int
    before: bool
    physical_only: bool
    anything: bool = False

    def share(self, rolled: Damage, defences: Defences) -> tuple[int, int | None]:
        """What the target takes, and what the shield takes if the block happens."""
        unblocked = defences.left_of(rolled)
        if not any(unblocked.values() if self.anything else map(unblocked.get, BLOCKABLE)):
            return sum(unblocked.values()), None
        damage = rolled if self.before else unblocked
        met = self.met(damage)
        rest = max(0, met - self.hardness)
        if self.before:
            return sum(defences.left_of(self.past(rolled)).values()), rest
        return sum(damage.values()) - met + rest, rest

    def met(self, damage: Damage) -> int:
        return sum([points for kind, points in damage.items() if self.meets(kind)])

    def meets(self, kind: str) -> bool:
        return not self.physical_only or type_of(kind) in BLOCKABLE

    def past(self, damage: Damage) -> Damage:
        """Hardness comes off bludgeoning, piercing and slashing first."""
        left, to_stop = dict(damage), self.hardness
        for kind in sorted(damage, key=lambda kind: type_of(kind) not in BLOCKABLE):
            if self.meets(kind):
                left[kind], to_stop = max(0, left[kind] - to_stop), max(0, to_stop - left[kind])
        return left


def block_of(scene: Scene, who: Combatant, *, magical: bool, attack: bool = True) -> Block | None:
    """A real shield blocks only an `attack`."""
    before = scene.ruling("block-order", noted=False) == "before"
    physical_only = scene.ruling("block-stops", noted=False) == "physical"
    if _blocks_by_spell(who, attack=attack):
        origin = who.conditions[SHIELD_SPELL].origin
        rank = (origin and origin.slot) or cantrip_rank(who)
        return Block(who, None, 5 * ((rank + 1) // 2), before, physical_only and not magical, magical)
    shield = kit.whole_shield(who) if attack else None
    return shield and Block(who, shield, hardness(shield), before, physical_only)


def _blocks_by_spell(who: Combatant, *, attack: bool = True) -> bool:
    """The spell is kept for later by one who can block with a real shield."""
    return SHIELD_SPELL in who.conditions and not (
        attack and RAISED in who.conditions and has_feat(who, "shield-block")
    )


def can_block(scene: Scene, who: Combatant, target: Combatant, *, attack: bool = True, raising: bool = False) -> bool:
    """`raising` is for a shield that is not raised yet."""
    for_another = has_feat(who, "shield-warden") and who.side == target.side
    willing = attack and has_feat(who, "shield-block") and (who is target or for_another)
    by_shield = willing and bool(kit.whole_shield(who)) and (raising or RAISED in who.conditions)
    by_spell = who is target and SHIELD_SPELL in who.conditions and not raising
    return (by_shield or by_spell) and reactions_left(scene, who, to_block=True) > 0


def require_block(scene: Scene, who: Combatant, target: Combatant, field: str, *, raising: bool = False) -> None:
    """`raising` is for a shield that Reactive Shield is about to raise."""
    fields = (field,)
    if who is not target:
        require_feat(scene, who, "shield-warden", fields)
        if who.side != target.side:
            scene.forbid("ally", f"{target.name} is no ally of {who.name}'s.", falls_away=fields)
    elif field == "block_by":
        raise Impossible(f"{who.name} is the target.", "Write --block.", fields)
    if raising or who is not target or not _blocks_by_spell(who):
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
    if not block.shield:
        scene.record(
            kit.Fact("spell-block", "{who} blocks with the Shield spell.", block.who.id, seen="all", tone="shield")
        )
        scene.end(block.who, SHIELD_SPELL)
        scene.record(kit.ConditionGained(block.who.id, spent_condition(SHIELD_SPELL), TEN_MINUTES))
        return
    scene.record(kit.BlockAttempted(block.who.id, block.shield.id))
    scene.record(kit.ShieldStruck(block.who.id, block.shield.id, by, met, max(0, met - block.hardness)))
    damage_shield(scene, block.who, block.shield, to_shield)
