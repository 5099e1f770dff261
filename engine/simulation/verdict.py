"""How a fight usually goes, in a GM's words."""

from ...projections.state import PARTY
from ...projections.text import listed
from .results import CombatantResult, VariantResult

CLOSE_TO_ALL = (20, 30, 50, 100)
"""Above 9 in 10, a share is said as all but one in one of these."""
NOTABLE = 0.05


def verdict(found: VariantResult, fights: int) -> str:
    """It is the party's, or else that of the first side."""
    side = found.side
    lead = f"{'The party' if side == PARTY else f'The side {side}'} {_wins(found.wins[side], fights)}."
    if found.draws >= NOTABLE:
        lead += f" It is a draw in {_of_the_fights(found.draws)}."
    if not found.someone_falls:
        return f"{lead} Nobody falls."
    dies = f"someone dies in {_briefly(found.someone_dies)}" if found.someone_dies else "nobody dies"
    if 1 - found.wins[side] - found.draws >= NOTABLE and found.someone_dies < 1:
        dies += " before the fight is over"  # What the winners do to the fallen is the GM's to say.
    return f"{lead} Someone falls in {_of_the_fights(found.someone_falls)}, and {dies}."


def cost(found: VariantResult) -> str:
    ours = [who for who in found.combatants if who.side == found.side]
    had = sum([who.hp for who in ours])
    points = f"On average it costs them {found.hp_lost:.0f} of their {had} hit points"
    if not (casters := [who for who in ours if who.slots_spent]):
        return f"{points}, and no spell slot." if any(who.slots for who in ours) else f"{points}."
    spent, slots = sum([sum(who.slots_spent.values()) for who in ours]), sum([who.slots for who in ours])
    return f"{points}, and {spent:.1f} of their {slots} spell slots: {'; '.join(map(_slots, casters))}."


def _slots(who: CombatantResult) -> str:
    levels = [f"{_small(spent)} of level {level}" for level, spent in who.slots_spent.items()]
    return f"{who.name} spends {listed(levels)}"


def _small(mean: float) -> str:
    return f"{mean:.1f}" if mean >= 0.05 else "under 0.1"


def _wins(share: float, fights: int) -> str:
    if share in (0, 1) and fights == 1:
        return "wins the one fight" if share else "does not win the one fight"
    if share in (0, 1):
        return f"wins {'all' if share else 'none of the'} {fights:,} fights"
    times, of = _in_small_numbers(share)
    if of > CLOSE_TO_ALL[-1] and times > 1:
        return "wins nearly every time"
    return "wins half the time" if 2 * times == of else f"wins {times} time{'' if times == 1 else 's'} in {of:,}"


def _of_the_fights(share: float) -> str:
    words = _briefly(share)
    return f"{words} of the fights" if words in ("half", "nearly all", "all") else f"{words} fights"


def _briefly(share: float) -> str:
    if share == 1:
        return "all"
    times, of = _in_small_numbers(share)
    if of > CLOSE_TO_ALL[-1] and times > 1:
        return "nearly all"
    return "half" if 2 * times == of else f"{times} of {of:,}"


def _in_small_numbers(share: float) -> tuple[int, int]:
    """So many in so many: in tenths, but more finely where it is rare to go one way or the other."""
    if share < 0.15:
        return 1, int(float(f"{1 / share:.2g}") + 0.5)
    if share < 0.93:
        return round(10 * share), 10
    of = min((*CLOSE_TO_ALL, 200), key=lambda each: abs(1 - 1 / each - share))
    return of - 1, of
