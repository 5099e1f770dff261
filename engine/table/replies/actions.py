"""The reply to an action."""

from ....events.deeds import Attacked
from ....events.entries import Action
from ....projections.state import State
from ....projections.telling.layout import INDENT, line, passage_lines
from ....projections.telling.narration import narrate
from ....projections.telling.voice import Voice
from ...commands.lines import quote
from ...commands.write import dice_words
from ...fight import Fight
from .reply import Reply


def action_reply(fight: Fight, before: State, action: Action) -> Reply:
    passage = narrate(action, Voice(fight.rules.system.wording, before.copy()))
    data = {"number": action.number, "outcome": action.outcome, "events": action.events, "said": action.said}
    lines, after = passage_lines(passage) if passage else [], fight.state
    if unused := dice_words(action.spare, {id: who.name for id, who in after.everyone().items()}):
        lines.append(line(f"{INDENT}Not needed, and kept on record: {' '.join(unused)}.", "quiet"))
    for who in _unseen(action, after):
        lines.append(line(f"{INDENT}The players cannot see {who}: `set {quote(who)} hidden=no` shows them.", "quiet"))
    if len(standing := _standing(after)) == 1 and len(_standing(before)) > 1 and before.encounter == after.encounter:
        lines.append(line(f"{INDENT}The field is left to the {standing.pop()}.", "strong"))
    elif before.turn and after.turns_kept and not after.turn and not (passage and passage.signpost):
        coming = f"{fight.rules.system.wording.round} {after.round + 1}"
        lines.append(line(f"{INDENT}Nobody is left to act: `next` starts {coming}.", "quiet"))
    return Reply(data, lines)


def _standing(state: State) -> set[str]:
    return {who.side for who in state.combatants.values() if who.in_the_fight}


def _unseen(action: Action, state: State) -> list[str]:
    """Those who trade blows while hidden, which is usually an oversight."""
    ids = {id for event in action.events if type(event) is Attacked for id in (event.who, event.target)}
    return [who.name for who in state.combatants.values() if who.hidden and who.id in ids]
