"""How a simulated combatant fights."""

from collections.abc import Iterator

from ... import kit
from ...kit import HP, TEMP, Combatant, Drop, NoTables, Offer, Reaction, Ready, Scene, Tactic, TacticMove
from .attack import Strike


def _with_a_shield(scene: Scene[NoTables], who: Combatant, foe: Combatant) -> Iterator[TacticMove]:
    if not kit.whole_shield(who):
        spare = [item for item in kit.items_of(who, "shield") if item.on_ground and not item.broken]
        yield from (Ready(who.id, item.id) for item in spare)
    yield _strikes(who, foe)


def _without_a_shield(scene: Scene[NoTables], who: Combatant, foe: Combatant) -> Iterator[TacticMove]:
    if who.shield:
        yield Drop(who.id, who.shield.id)
    yield _strikes(who, foe)


def _strikes(who: Combatant, foe: Combatant) -> TacticMove:
    weapons = [id for id in who.hands if who.items[id].kind == "weapon"]
    return tuple([Strike(who.id, foe.id, id) for id in weapons]) if len(weapons) > 1 else Strike(who.id, foe.id)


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
