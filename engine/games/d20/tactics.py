"""How a simulated combatant fights."""

from collections.abc import Iterator

from ... import kit
from ...kit import HP, TEMP, Combatant, Command, Drop, Item, NoTables, Offer, Reaction, Ready, Scene, Tactic
from .attack import Strike
from .damage import defences

SHARES = {"immune": 0, "resist": 0.5, "weak": 2}


def _with_a_shield(scene: Scene[NoTables], who: Combatant, foe: Combatant) -> Iterator[Command]:
    if not kit.whole_shield(who):
        spare = [item for item in kit.items_of(who, "shield") if item.on_ground and not item.broken]
        yield from (Ready(who.id, item.id) for item in spare)
    yield _best_strike(who, foe)


def _without_a_shield(scene: Scene[NoTables], who: Combatant, foe: Combatant) -> Iterator[Command]:
    if who.shield:
        yield Drop(who.id, who.shield.id)
    yield _best_strike(who, foe)


def _best_strike(who: Combatant, foe: Combatant) -> Strike:
    """The usual one, unless the foe's defences make more of another."""
    if not any(key in foe.stats for key in SHARES):
        return Strike(who.id, foe.id)
    strikes = [item for item in who.holding if item.kind == "weapon"]
    best = max(strikes, key=lambda item: _share_taken(foe, item), default=None)
    return Strike(who.id, foe.id, best.id if best else "")


def _share_taken(foe: Combatant, weapon: Item) -> float:
    first = kit.read_strike(kit.line_of(weapon)).damage.parts[:1]
    return next((SHARES[key] for part in first for key in defences(foe, part.type)), 1)


def _splinter_to_stay_up(scene: Scene[NoTables], offer: Offer) -> Reaction | None:
    for reaction in offer.reactions:
        if (offer.damage or 0) >= reaction.who.pools[HP].now + reaction.who.pools[TEMP].now:
            return reaction
    return None


TACTICS = {
    "guard": Tactic(
        _with_a_shield, "attacks, and splinters the shield only for a blow that would fell", _splinter_to_stay_up
    ),
    "splinter": Tactic(_with_a_shield, "attacks, and splinters the shield at the first blow"),
    "keep-shield": Tactic(_with_a_shield, "attacks, and never splinters the shield", kit.nothing),
    "no-shield": Tactic(_without_a_shield, "drops the shield, and attacks"),
}
