"""How a simulated combatant spends three actions and a reaction."""

from collections.abc import Iterator
from functools import partial

from ... import kit
from ...kit import HP, TEMP, Combatant, Command, Item, Offer, Reaction, Tactic
from .actions import Raise, Ready
from .attack import Strike
from .conditions import RESTRAINED, holds_on
from .defences import DEFENCE_KEYS, Defences
from .manoeuvres import STUCK, Escape
from .reactions import STRIKE_BACK, may_strike_back
from .shields import RAISED
from .strikes import ready_strikes, weapon_in
from .tables import Scene, Tables
from .turns import attack_penalty, attacks_made


def _behind_a_shield(scene: Scene, who: Combatant, foe: Combatant) -> Iterator[Command]:
    """The last action raises the shield, since a third strike seldom hits."""
    left = kit.actions_left(scene, who)
    if not kit.whole_shield(who) and left > 1 and RESTRAINED not in who.conditions:
        spare = [item for item in kit.items_of(who, "shield") if not item.broken]
        yield from (Ready(who.id, item.id) for item in spare)
    if left == 1 and who.used and kit.whole_shield(who) and RAISED not in who.conditions:
        yield Raise(who.id)
    yield from _all_out(scene, who, foe)


def _all_out(scene: Scene, who: Combatant, foe: Combatant) -> Iterator[Command]:
    if RESTRAINED in who.conditions:
        if holds_on(who) and not who.mark(STUCK):
            yield Escape(who.id)
        return
    left = kit.actions_left(scene, who)
    strikes = [item for item in ready_strikes(who) if _can_use(who, item, left)]
    if len(strikes) > 1:
        strikes.sort(key=lambda item: -_worth(scene, who, item, foe))
    yield from (Strike(who.id, foe.id, item.id) for item in strikes)


def _can_use(who: Combatant, item: Item, actions: int) -> bool:
    weapon = weapon_in(item)
    return (actions > 1 or "spell" not in weapon.traits) and not (weapon.of_the_shield and not kit.whole_shield(who))


def _worth(scene: Scene, who: Combatant, item: Item, foe: Combatant) -> int:
    """Roughly, the damage to expect: a usual hit through the foe's defences, by the faces that hit.

    The core could choose among the strikes, but only as for a first attack, and the best changes with the penalty.
    """
    weapon = weapon_in(item)
    usual: dict[str, int] = {}
    for part in weapon.damage.parts:
        usual[part.type] = usual.get(part.type, 0) + max(
            1, (kit.amount(part.dice).least + kit.amount(part.dice).most) // 2
        )
    if "vitality" in usual or any(key in foe.stats for key in (*DEFENCE_KEYS, "type")):
        usual = dict(Defences(scene, foe, next(iter(usual), ""), weapon.traits).left_of(usual))
    _, _, penalty = attack_penalty(attacks_made(who), agile="agile" in weapon.traits)
    return sum(usual.values()) * max(1, 21 + weapon.bonus + penalty - foe.stat("ac"))


def _spare_the_shield(scene: Scene, offer: Offer) -> Reaction | None:
    """A block that would break the shield is kept for a blow that would fell."""
    for reaction in offer.reactions:
        shield, target = reaction.who.shield, scene[reaction.command.sole_target or reaction.who.id]
        breaks = shield and reaction.shield_takes and shield.now - reaction.shield_takes <= shield.broken_at
        if not breaks or (offer.damage or 0) >= target.pools[HP].now + target.pools[TEMP].now:
            return reaction
    return None


def _strike_back(scene: Scene, who: Combatant) -> Iterator[Command]:
    """As a champion may, once their reaction has shielded an ally."""
    if who.mark(STRIKE_BACK) and RESTRAINED not in who.conditions:
        for foe in scene.state.combatants.values():
            if foe.in_the_fight and may_strike_back(who, foe):
                yield from (Strike(who.id, foe.id, item.id, reaction=True) for item in ready_strikes(who))


def never_simulated(who: Combatant) -> list[str]:
    """Nobody moves, so nobody gives an opening."""
    return [feat for feat in who.listed("feat") if feat == "reactive-strike"]


_Tactic = partial(Tactic[Tables], between_turns=_strike_back)
TACTICS = {
    "guard": _Tactic(
        _behind_a_shield,
        "strikes twice and raises the shield; lets a block break it only against a blow that would fell",
        _spare_the_shield,
    ),
    "block": _Tactic(_behind_a_shield, "strikes twice and raises the shield; blocks whenever it can"),
    "raise-only": _Tactic(_behind_a_shield, "strikes twice and raises the shield, and never blocks", kit.nothing),
    "all-out": _Tactic(_all_out, "strikes three times, and never raises the shield", kit.nothing),
}
