"""How a simulated combatant fights."""

from collections.abc import Iterator
from functools import partial

from ...kit import Combatant, Command, Drop, Item, Offer, Reaction, Ready, Reckoned, Tactic, nothing, sum_of
from .blow import ShieldBash, Strike
from .reactions import why_no_reaction
from .shields import block_terms
from .stats import (
    FRAMES,
    HANDS,
    UNARMED,
    free_hands,
    hands_for,
    passive_agility,
    shield_in_hand,
    weapon_in_hand,
    weapon_row,
    weapon_to_parry_with,
)
from .tables import Scene

HARDEST_TRY = 15
"""Against a die of more than this, a block is likelier to make the hit critical than to stop it."""


def guard(scene: Scene, who: Combatant, foe: Combatant, *, keep_shield: bool = True) -> Iterator[Command]:
    """At the foe while the frames last. A frame that is left over goes to another foe, or to a bash."""
    weapon = weapon_in_hand(scene, who)
    keep_shield = keep_shield and not (weapon and hands_for(scene, weapon) == HANDS)
    for item in who.items.values():
        if item.id in who.hands:
            if item.broken or (item.kind == "shield" and not keep_shield):
                yield Drop(who.id, item.id)
        elif item.kind == "shield" and keep_shield and not item.broken and not who.shield and free_hands(scene, who):
            yield Ready(who.id, item.id)
    if attack := _attack_in_time(scene, who, weapon, foe):
        yield attack
    for other in scene.state.combatants.values():
        is_foe = other.side != who.side and other.in_the_fight
        if is_foe and other is not foe and (attack := _attack_in_time(scene, who, weapon, other)):
            yield attack
    yield from _first_bash(who, foe)


def bash(scene: Scene, who: Combatant, foe: Combatant) -> Iterator[Command]:
    for move in guard(scene, who, foe):
        if isinstance(move, Strike):
            yield from _first_bash(who, foe)
        yield move


def _attack_in_time(scene: Scene, who: Combatant, weapon: Item | None, foe: Combatant) -> Strike | None:
    left = who.stat("actions", FRAMES) - who.used
    row = weapon_row(scene, weapon) if weapon else None
    again = who.deeds.get(f"attack {foe.id} {weapon.id if weapon else UNARMED}", 0) + 1
    frames = max(again, 2 if row and row.needs_two_hands else 1)
    if frames > left:
        return None
    if row and row.power and left >= 3:
        return Strike(who.id, foe.id, power=True)
    # A second blow costs two frames anyway.
    both = frames > 1 and len(who.hands) == 1 and who.stat("two-handed") >= who.stat("one-handed")
    return Strike(who.id, foe.id, two_handed=bool(both and row and row.two_hands))


def _first_bash(who: Combatant, foe: Combatant) -> Iterator[ShieldBash]:
    if (shield := shield_in_hand(who)) and not shield.broken and f"bash {foe.id} {shield.id}" not in who.deeds:
        yield ShieldBash(who.id, foe.id)


def block_what_would_hit(scene: Scene, offer: Offer, *, with_shield: bool = True) -> Reaction | None:
    """With the shield, or else with a weapon that one more notch will not break."""
    target = scene[scene.command.sole_target]
    if why_no_reaction(target):
        return None
    attack = next(event for event in reversed(scene.events) if type(event) is Reckoned)
    natural = attack.terms[0][1]
    total = attack.total - scene.house_sum("defence", scene[scene.command.actor], target)
    if natural == 1 or (natural < 20 and total < passive_agility(target)):
        return None
    item = shield = shield_in_hand(target) if with_shield else None
    if not item or item.broken:
        item = weapon_to_parry_with(scene, target)
        if not item or item.now <= 1:
            return None
    if natural < 20 and total - sum_of(block_terms(scene, target, item)) > HARDEST_TRY:
        return None
    words = ("block",) if item is shield else ("parry",)
    return next((reaction for reaction in offer.reactions if reaction.words == words), None)


TACTICS = {
    "guard": Tactic(guard, "attacks, and blocks or parries a blow that would hit, at fair odds", block_what_would_hit),
    "bash": Tactic(bash, "opens each turn with a bash, and blocks as guard does", block_what_would_hit),
    "no-block": Tactic(guard, "attacks, and never reacts", nothing),
    "no-shield": Tactic(
        partial(guard, keep_shield=False),
        "drops the shield, attacks, and parries",
        partial(block_what_would_hit, with_shield=False),
    ),
}
