"""Whether a shield defends, by how much, and what the blow does to it."""

from msgspec import Struct

from ...kit import BlockSpent, Combatant, Item, ShieldStruck, exact, wear_down, whole_shield
from .blow import FRONT_ARCS, Blow
from .stats import helpless, modified_md, shield_row
from .tables import Scene, Shield, ruled

BLOCK, MISSILE_BLOCK = "block", "missile block"


class Guard(Struct, frozen=True):
    """A shield that defends, with one of its `limit` blocks of this `kind`.

    If it is outweighed, `outweighed` is the choice of the ruling `outweigh`, and it may give `protection`.
    """

    shield: Item
    face: int
    skill: int
    kind: str
    limit: int | None
    outweighed: str = ""
    protection: int = 0


def guard_against(scene: Scene, blow: Blow) -> Guard | None:
    target, shield = blow.target, whole_shield(blow.target)
    if not shield or helpless(target) or blow.distance == "close" or blow.command.no_block:
        return None
    row = shield_row(scene, shield)
    if not covers(scene, target, blow.arc):
        return None
    if not _raised_against(target, blow.attacker):
        scene.remark(f"{target.name}'s {shield.title} is not raised against {blow.attacker.name}")
        return None
    if not _can_meet(row, blow):
        scene.remark(f"{target.name}'s {shield.title} is no use against this attack")
        return None

    kind = kind_of_block(row, ranged=blow.distance == "ranged")
    limit = blocks_a_pulse(scene, target, shield, kind, blow.attacker)
    if limit is not None and target.blocks.count(kind) >= limit:
        if scene.has_ruling("block-spent"):
            scene.ruling("block-spent")  # goes on the record: the other choice may have left a block
        scene.remark(f"{target.name} has no {kind} left this pulse")
        return None

    face, skill = shield_face(scene, target, shield, blow.attacker), skill_with(scene, target, shield)
    if scene.has_ruling("outweigh") and _outweighs(blow, row) and (how := scene.ruling("outweigh")) != "off":
        protection = max(1, int(scene.tables.shield_rules.outweigh_base - (blow.weapon.weight - row.weight)))
        return Guard(shield, 0 if how == "armour" else face, skill, kind, limit, how, protection)
    return Guard(shield, face, skill, kind, limit)


def covers(scene: Scene, who: Combatant, arc: str) -> bool:
    if who.stats.get("mounted") == "yes" and scene.has_ruling("horseback"):
        return arc in ("front", "shield-front") or (arc == "shield-rear" and ruled(scene, "horseback", "three-hexes"))
    return arc in FRONT_ARCS


def _raised_against(who: Combatant, attacker: Combatant) -> bool:
    chosen = who.listed("block")
    return not chosen or "anyone" in chosen or attacker.id in chosen


def _can_meet(row: Shield, blow: Blow) -> bool:
    if row.parrying and blow.distance == "ranged":
        return False
    if row.only_against:
        names = (blow.item.name, blow.weapon.like or "") if blow.item and not blow.is_bash else ()
        return any(exact(name, row.only_against) for name in names)
    return True


def _outweighs(blow: Blow, row: Shield) -> bool:
    return blow.weapon.weight > row.weight and not (row.parrying or blow.shot or blow.is_disarm)


def shield_face(scene: Scene, who: Combatant, shield: Item, attacker: Combatant | None = None) -> int:
    """The part of a shield's defence in which the blow meets the shield."""
    row, rules, rank = shield_row(scene, shield), scene.tables.shield_rules, _defending_rank(scene, who, shield)
    terms = [("base", row.base)]
    if rank is not None and rules.adds_md and not row.parrying:
        raw = row.md_loss and ruled(scene, "shield-md", "raw")
        terms.append(("MD", who.stat("md") if raw else modified_md(scene, who)))
    if row.parrying or not rules.rank_is_skill:
        terms.append(("rank", _rate(scene, row) * (rank or 0)))
    terms += scene.house_terms("shield-face", attacker, who)
    return max(0, scene.reckon("block chance", terms))


def skill_with(scene: Scene, who: Combatant, shield: Item) -> int:
    """The part in which the bearer turns the blow aside, and the shield is not worn."""
    row = shield_row(scene, shield)
    if row.parrying or not scene.tables.shield_rules.rank_is_skill:
        return 0
    return _rate(scene, row) * (_defending_rank(scene, who, shield) or 0)


def _rate(scene: Scene, row: Shield) -> int:
    return scene.tables.shield_rules.per_rank if row.per_rank is None else row.per_rank


def _defending_rank(scene: Scene, who: Combatant, shield: Item) -> int | None:
    too_weak = shield.rank is not None and who.stat("ps") < shield_row(scene, shield).ps
    return None if too_weak and not ruled(scene, "too-weak", "ignore") else shield.rank


def kind_of_block(row: Shield, *, ranged: bool) -> str:
    return MISSILE_BLOCK if ranged and row.missiles is not None else BLOCK


def blocks_a_pulse(
    scene: Scene, who: Combatant, shield: Item, kind: str, attacker: Combatant | None = None
) -> int | None:
    """Nothing, where there is no limit."""
    row, by_rank = shield_row(scene, shield), scene.tables.shield_rules.blocks
    if row.parrying:
        return None
    rank = _defending_rank(scene, who, shield) or 0
    if kind == MISSILE_BLOCK and row.missiles is not None:
        if rank >= 2 and ruled(scene, "missile-blocks", "size-and-rank"):
            return row.missiles + (1 if rank < 4 else 2)
        return row.missiles
    if not by_rank:
        return None
    blocks = by_rank[min(rank, len(by_rank) - 1)]
    terms = scene.house_terms("blocks", attacker, who)
    return max(0, scene.reckon("blocks a pulse", [("rank", blocks), *terms])) if terms else blocks


def spend_block(scene: Scene, who: Combatant, guard: Guard, *, contact: bool) -> None:
    if guard.limit is None:
        return
    if scene.has_ruling("block-spent"):
        saving = scene.ruling("block-spent", noted=False) == "contact"
        if saving or not contact:
            scene.ruling("block-spent")  # goes on the record: the other choice may have spent this block, or kept it
        if saving and not contact:
            return
    scene.record(BlockSpent(who.id, guard.kind, guard.limit))


def take_blocked_blow(scene: Scene, blow: Blow, shield: Item) -> None:
    scene.record(ShieldStruck(blow.target.id, shield.id, blow.attacker.id))
    if scene.tables.shield_rules.wear and not shield_row(scene, shield).parrying:
        steps = int(round(blow.weapon.weight / scene.tables.shield_rules.wear_step, 9))
        wear_shield(scene, blow, shield, {"A": steps, "B": 1 + steps, "C": 1 + steps, "": 0}[blow.weapon.grade])


def wear_shield(scene: Scene, blow: Blow, shield: Item, wear: int) -> None:
    if terms := scene.house_terms("shield-wear", blow.attacker, blow.target):
        wear = scene.reckon("shield's wear", [("blow", wear), *terms])
    wear_down(scene, blow.target, shield, wear)
