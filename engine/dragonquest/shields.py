"""Whether a shield defends, by how much, and what the blow does to it."""

from msgspec import Struct

from ...events.commands import Bash, Disarm
from ...events.shields import BlockSpent, ShieldStruck
from ...projections.state import Combatant, Item
from ..wear import wear_down
from .blow import FRONT_ARCS, Blow
from .fighter import helpless, modified_ag, modified_md, shield_row
from .tables import Pulse

BLOCK, MISSILE_BLOCK = "block", "missile block"


class Guard(Struct, frozen=True):
    """A shield that defends. If it is outweighed it gives `protection` instead, as `outweighed` rules."""

    shield: Item
    face: int
    skill: int
    kind: str
    limit: int | None
    outweighed: str = ""
    protection: int = 0


def agility_against(scene: Pulse, target: Combatant) -> int:
    if helpless(target) and not (scene.has_ruling("stunned-ag") and scene.ruling("stunned-ag") == "kept"):
        return 0
    return modified_ag(scene, target)


def _rank(scene: Pulse, who: Combatant, shield: Item) -> int | None:
    too_weak = shield.rank is not None and who.stat("ps") < shield_row(scene, shield).ps
    return (
        None
        if too_weak and (not scene.has_ruling("too-weak") or scene.ruling("too-weak") == "unranked")
        else shield.rank
    )


def face_of(scene: Pulse, who: Combatant, shield: Item) -> int:
    """The part of a shield's defence in which the blow meets the shield."""
    row, rules, rank = shield_row(scene, shield), scene.tables.shield_rules, _rank(scene, who, shield)
    terms = [("base", row.base)]
    if rank is not None and rules.adds_md and not row.parrying:
        raw = row.md_loss and scene.has_ruling("shield-md") and scene.ruling("shield-md") == "raw"
        terms.append(("MD", who.stat("md") if raw else modified_md(scene, who)))
    if row.parrying or not rules.rank_is_skill:
        terms.append(("rank", row.per_rank * (rank or 0)))
    return max(0, scene.reckon("shield's face", terms))


def skill_with(scene: Pulse, who: Combatant, shield: Item) -> int:
    """The part in which the bearer turns the blow aside, and the shield is not worn."""
    row = shield_row(scene, shield)
    if row.parrying or not scene.tables.shield_rules.rank_is_skill:
        return 0
    return row.per_rank * (_rank(scene, who, shield) or 0)


def blocks_a_pulse(scene: Pulse, who: Combatant, shield: Item, kind: str) -> int | None:
    row, by_rank = shield_row(scene, shield), scene.tables.shield_rules.blocks
    if row.parrying:
        return 0 if kind == MISSILE_BLOCK else None
    rank = _rank(scene, who, shield) or 0
    if kind == MISSILE_BLOCK and row.missiles is not None:
        ranked = rank >= 2 and scene.has_ruling("missile-blocks") and scene.ruling("missile-blocks") == "size-and-rank"
        return row.missiles + (min(rank, 4) // 2 if ranked else 0)
    return by_rank[min(rank, len(by_rank) - 1)] if by_rank else None


def covers(scene: Pulse, who: Combatant, arc: str) -> bool:
    if who.stats.get("mounted") != "yes" or not scene.has_ruling("horseback"):
        return arc in FRONT_ARCS
    return arc in ("front", "shield-front") or (arc == "shield-rear" and scene.ruling("horseback") == "three-hexes")


def guard_against(scene: Pulse, blow: Blow) -> Guard | None:
    target, shield = blow.target, blow.target.shield
    if not shield or shield.broken or helpless(target) or blow.distance == "close" or blow.command.no_block:
        return None
    raised_against = target.listed("block") or ("anyone",)
    if not ("anyone" in raised_against or blow.attacker.id in raised_against) or not covers(scene, target, blow.arc):
        return None
    row = shield_row(scene, shield)
    if row.parrying and blow.distance == "ranged":
        return None
    if row.only_against and not (
        blow.item and blow.item.name in row.only_against and not isinstance(blow.command, Bash)
    ):
        return None
    kind = MISSILE_BLOCK if blow.distance == "ranged" and row.missiles is not None else BLOCK
    limit = blocks_a_pulse(scene, target, shield, kind)
    if limit is not None and target.blocks.count(kind) >= limit:
        _spent_on_contact_only(scene)
        scene.remark(f"{target.name} has no {kind} left this pulse")
        return None
    face, skill = face_of(scene, target, shield), skill_with(scene, target, shield)
    excess = blow.weapon.weight - row.weight
    can_outweigh = excess > 0 and not row.parrying and not blow.weapon.missile and not isinstance(blow.command, Disarm)
    if can_outweigh and scene.has_ruling("outweigh") and (how := scene.ruling("outweigh")) != "off":
        return Guard(shield, 0 if how == "armour" else face, skill, kind, limit, how, max(1, int(10 - excess)))
    return Guard(shield, face, skill, kind, limit)


def _spent_on_contact_only(scene: Pulse) -> bool:
    return scene.has_ruling("block-spent") and scene.ruling("block-spent") == "contact"


def spend_block(scene: Pulse, who: Combatant, guard: Guard, *, contact: bool) -> None:
    if guard.limit is not None and (contact or not _spent_on_contact_only(scene)):
        scene.record(BlockSpent(who.id, guard.kind, guard.limit))


def take_blocked_blow(scene: Pulse, blow: Blow, shield: Item) -> None:
    scene.record(ShieldStruck(blow.target.id, shield.id, blow.attacker.id))
    if scene.tables.shield_rules.wear and not shield_row(scene, shield).parrying and blow.weapon.grade:
        wear_down(scene, blow.target, shield, int(blow.weapon.weight // 5) + (blow.weapon.grade != "A"))
