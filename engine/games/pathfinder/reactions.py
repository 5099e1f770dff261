"""Who has a reaction left."""

from ...kit import Combatant, Marked, Next, ReactionSpent, Refusal, Round, quote
from .conditions import CANNOT_ACT, can_act
from .tables import Scene

DELAYING = "delaying"
HAS_BEGUN, QUICK_BLOCK = "has begun a turn", "quick block"
STRIKE_BACK = "may strike back"
LAST_REACTION = "last round's reaction"


def has_feat(who: Combatant, feat: str) -> bool:
    return feat in who.listed("feat")


def require_feat(scene: Scene, who: Combatant, feat: str, falls_away: tuple[str, ...] = ()) -> None:
    if not has_feat(who, feat):
        feats = ",".join([*who.listed("feat"), feat])
        mend = f"`set {who.name} feat={feats}` gives it."
        scene.forbid(feat, f"{who.name} lacks the feat {feat}.", mend, falls_away=falls_away)


def keep_last_reaction(scene: Scene, who: Combatant) -> None:
    """A turn that starts by itself may do so before the GM has typed a Reactive Strike at the action before it."""
    by_itself = not isinstance(scene.command, (Next, Round))
    had_one = not who.had_reacted and DELAYING not in who.conditions and not _too_early(scene, who)
    if by_itself and had_one:
        scene.record(Marked(who.id, LAST_REACTION, for_turn=True))


def spend_last_reaction(scene: Scene, who: Combatant) -> bool:
    """Returns whether they still had it, and have not yet acted in their turn."""
    if not who.mark(LAST_REACTION) or scene.state.turn != who.id or who.deeds:
        return False
    scene.record(Marked(who.id, LAST_REACTION, 0, for_turn=True))
    scene.remark("it spends last round's reaction")
    return True


def regain_reactions(scene: Scene, who: Combatant) -> None:
    """The start of a turn gives back the ordinary one by itself."""
    if not who.mark(HAS_BEGUN):
        scene.record(Marked(who.id, HAS_BEGUN))
    if has_feat(who, "quick-shield-block"):
        scene.record(Marked(who.id, QUICK_BLOCK, for_turn=True))


def reactions_left(scene: Scene, who: Combatant, *, to_block: bool = False) -> int:
    if not can_act(who) or DELAYING in who.conditions or _too_early(scene, who):
        return 0
    ordinary = 0 if who.reacted else 1
    return ordinary + 1 if to_block and who.mark(QUICK_BLOCK) else ordinary


def _too_early(scene: Scene, who: Combatant) -> bool:
    return not who.mark(HAS_BEGUN) and scene.ruling("early-reactions", noted=False) == "no"


def require_reaction(
    scene: Scene, who: Combatant, falls_away: tuple[str, ...] = (), *, to_block: bool = False, needed: int = 1
) -> None:
    if not who.mark(HAS_BEGUN):
        scene.ruling("early-reactions")
    if (left := reactions_left(scene, who, to_block=to_block)) >= needed:
        return
    barred = [name for name in (*CANNOT_ACT, DELAYING) if name in who.conditions]
    if barred or who.left:
        cause, mend = f"{who.name} is {barred[0] if barred else 'away'}, and has no reaction.", ""
    elif _too_early(scene, who):
        cause, mend = f"{who.name} has no reaction before their first turn.", "`rule early-reactions=yes` gives one."
    elif left:
        cause, mend = f"{who.name} has one reaction, and this needs two.", "Leave out one."
    else:
        cause, mend = f"{who.name} has no reaction left.", "It comes back when their turn starts."
    scene.forbid("reaction", cause, mend, falls_away=falls_away)


def pay_reaction(scene: Scene, who: Combatant, _: int = 1) -> None:
    require_reaction(scene, who)
    spend_reaction(scene, who)


def spend_reaction(scene: Scene, who: Combatant, *, to_block: bool = False) -> None:
    quick = to_block and who.mark(QUICK_BLOCK)
    scene.record(Marked(who.id, QUICK_BLOCK, 0, for_turn=True) if quick else ReactionSpent(who.id))


def allow_strike_back(scene: Scene, who: Combatant, at: str) -> None:
    """It is part of a reaction that has been paid for, and is open until that foe's next turn."""
    if not (foe := next((each for each in scene.state.combatants.values() if each.name == at), None)):
        raise Refusal(f"{at} is not in the fight.")
    scene.record(Marked(who.id, STRIKE_BACK, f"{foe.id} {foe.turns}"))
    scene.remark(f"`attack {quote(who.name)} {quote(foe.name)} --reaction` strikes back, if that is within reach")


def may_strike_back(who: Combatant, foe: Combatant) -> bool:
    return who.mark(STRIKE_BACK) == f"{foe.id} {foe.turns}"


def takes_strike_back(scene: Scene, who: Combatant, foe: Combatant) -> bool:
    if is_open := may_strike_back(who, foe):
        scene.record(Marked(who.id, STRIKE_BACK, 0))
    return is_open
