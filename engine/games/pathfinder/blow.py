"""A blow meets its target: the defences, any Shield Block, hardness, the damage, and then what persists."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from ...kit import Combatant, Fact, Reaction, record_prevented
from .damage import Blow
from .damage_types import Damage, type_and_category
from .defences import Defences
from .persistent import begin_persistent
from .regeneration import stop_regenerating, stopped_by
from .shields import Block, block_of, shield_block
from .tables import Scene
from .wounds import past_hardness, show_hardness, take_damage

BITS = 32
"""Several totals travel as one roll, with so many bits for each."""


class Impact:
    """What a blow would do to one target, with a block or without."""

    def __init__(self, scene: Scene, blow: Blow, target: Combatant) -> None:
        self.blow, self.target = blow, target
        self.defences = Defences(scene, target, blow.first, blow.traits, blow.reduce)
        self.rolled = blow.by_kind([roll.shown for roll in blow.totals.values()])

    def cost(self, rolled: Damage, block: Block | None = None) -> tuple[int, int | None]:
        """What reaches the target, and what the shield takes if it blocks."""
        return block.share(rolled, self.defences) if block else (sum(self.defences.left_of(rolled).values()), None)

    @property
    def unblocked(self) -> int:
        """What they would take, to tell whoever may react."""
        return past_hardness(self.target, self.cost(self.rolled)[0])


def impact_on(scene: Scene, blow: Blow, target: Combatant) -> Impact:
    """With any resistance that an ability gives against this blow, as a champion's reaction does."""
    impact, dealer = Impact(scene, blow, target), scene.state.combatants.get(blow.by)
    is_awaited = scene.rules.has_abilities(scene.state) and scene.awaiting("resistance", dealer, target)
    if is_awaited and blow.totals and (added := scene.additions("resistance", dealer, target, damage=impact.unblocked)):
        scene.moment_is_over()
        most = max(blow.reduce, *[size for _, size in scene.terms_of(added)])
        resisted = Impact(scene, replace(blow, reduce=most), target)
        record_prevented(scene, target, added, impact.unblocked - resisted.unblocked)
        return resisted
    return impact


def offer_blocks(
    scene: Scene, impact: Impact, blocks: Iterable[Reaction], known: str = "", *, attack: bool = True
) -> None:
    """Those that would happen, each with what it would cost."""

    def priced() -> Iterator[Reaction]:
        for reaction in blocks:
            block = block_of(scene, reaction.who, magical="magical" in impact.blow.traits, attack=attack)
            takes, to_shield = impact.cost(impact.rolled, block)
            if block and to_shield is not None:
                takes = past_hardness(impact.target, takes)
                yield replace(reaction, takes=takes, shield_takes=block.shield and to_shield)

    if scene.listener:
        scene.offer("damage", priced(), known=known, damage=impact.unblocked, anyone=True)


def ask_the_cost(scene: Scene, impact: Impact, block: Block | None) -> tuple[int, int | None, bool]:
    """The cost, and whether it stops regeneration, as a question to the dice.

    `odds` puts it to every set of totals, and three parts of many dice have tens of thousands. But points past all
    resistance and hardness cost the same whichever type they are of, so sets that differ only in that are made one.
    """
    blow, banes = impact.blow, stopped_by(impact.target)
    most = block.shield.now if block and block.shield else 0

    def cost(*totals: int) -> tuple[int, int | None, bool]:
        rolled = blow.by_kind(totals)
        taken, to_shield = impact.cost(rolled, block)
        return taken, to_shield and min(to_shield, most), bool(banes) and impact.defences.lets_through(rolled, banes)

    together, *others = blow.totals.values()
    if blow.shared or not others:
        return together.ask_with(others, cost)
    hardness = block.hardness if block and block.before else 0
    enough = [impact.defences.enough(kind) + hardness for kind in blow.totals]
    fates = [
        kind if type_and_category(kind)[1] else (impact.defences.is_immune(kind), block and block.meets(kind))
        for kind in blow.totals
    ]
    for place, roll in enumerate(others, 1):
        together = scene.dice.pool([together, roll], partial(_gathered, enough, fates, place))
    return together.ask(lambda packed: cost(*[_unpacked(packed, place) for place in range(len(enough))]))


def _gathered(enough: Sequence[int], fates: Sequence[Hashable], place: int, pair: Sequence[int]) -> int:
    """One more type's total joins the earlier ones, and gives what it can spare to one that fares alike."""
    packed, points = pair
    if (spare := points - enough[place]) > 0:
        for earlier in range(place):
            if fates[earlier] == fates[place] and _unpacked(packed, earlier) >= enough[earlier]:
                return packed + (spare << BITS * earlier) + (enough[place] << BITS * place)
    return packed + (points << BITS * place)


def _unpacked(packed: int, place: int) -> int:
    return (packed >> BITS * place) % 2**BITS


def land(scene: Scene, impact: Impact, block: Block | None = None) -> None:
    blow, target = impact.blow, impact.target
    taken = _hurt(scene, impact, block) if blow.totals else None
    for part in blow.persistent:
        if part.type != "bleed" or taken != 0:
            begin_persistent(scene, target, part, blow.persistent_scale)


def _hurt(scene: Scene, impact: Impact, block: Block | None) -> int:
    blow, rolled = impact.blow, impact.rolled
    reaching, to_shield, stops_regeneration = ask_the_cost(scene, impact, block)
    if len(blow.totals) > 1 or blow.scale:
        what = f"damage to {impact.target.name}"
        scene.reckon(f"{what}, {blow.scale}" if blow.scale else what, rolled.items())
    if block and to_shield is not None:
        shield_block(scene, block, rolled, impact.defences, to_shield, blow.by)
    else:
        impact.defences.show(scene, rolled)
        if block:
            scene.remark("no bludgeoning, piercing or slashing damage would be taken, so there is no block")
    show_hardness(scene, impact.target, reaching)
    taken = past_hardness(impact.target, reaching)
    if taken and stops_regeneration:
        stop_regenerating(scene, impact.target)
    take_damage(scene, impact.target, taken, blow.by, critical=blow.critical, nonlethal="nonlethal" in blow.traits)
    return taken


def show_riders(scene: Scene, riders: Sequence[str], target: Combatant) -> None:
    if riders:
        text = "Plus {detail}, which is for the GM to apply."
        scene.record(Fact("rider", text, target=target.id, detail=", ".join(riders), tone="warning"))
