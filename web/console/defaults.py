"""Who will act next, against whom and with what: what a form starts with, and what it lets go of."""

from ...engine import Fight
from ...engine.commands.forms import Filled, first
from ...engine.commands.words import Verb
from ...engine.kit.judge import options_of
from ...projections.state import Combatant, State

MEMORY = 100
"""How many actions back to look for someone's last target."""


def with_defaults(fight: Fight, state: State, verb: Verb, filled: Filled) -> Filled:
    """An item that is not its owner's goes, as it does when the actor changes."""
    filled = {
        **filled,
        **{name: guess for name, guess in _defaults(fight, state, verb, filled).items() if not first(filled, name)},
    }
    options = options_of(fight.rules, state)
    for word in verb.words:
        if word.kind == "item":
            items = options.of_word(verb, word, {word.owner: first(filled, word.owner)})
            filled[word.field] = [item for item in filled.get(word.field, ()) if item in items]
    return filled


def _defaults(fight: Fight, state: State, verb: Verb, filled: Filled) -> dict[str, list[str]]:
    fields = [word.field for word in verb.args]
    order = list(options_of(fight.rules, state).combatants.values())
    present = [who for who in order if not who.gone]
    if "who" not in fields or not present:
        return {}
    chosen = [who for who in order if who.name == first(filled, "who")] or [w for w in present if w.id == state.turn]
    aimed_at = [who.side for who in present if who.name == first(filled, "target")]
    likely = [who for who in present if who.side not in aimed_at] or present
    actor = next(iter(chosen or [who for who in likely if not who.used] or likely))
    guesses = {"who": [actor.name]}
    if "target" in fields and (target := _target(fight, actor, present)):
        guesses["target"] = [target.name]
    return guesses


def _target(fight: Fight, actor: Combatant, present: list[Combatant]) -> Combatant | None:
    foes = {who.id: who for who in present if who.side != actor.side}
    for action in reversed(fight.timeline.actions[-MEMORY:]):
        target = action.command.sole_target
        if action.command.actor == actor.id and target in foes:
            return foes[target]
    # Where no sides were given, anyone may be a foe. Otherwise the last foe's fall must not aim the form at an ally.
    has_sides = any(who.side != actor.side for who in fight.state.combatants.values())
    others = foes.values() if has_sides else [who for who in present if who is not actor]
    return min(others, key=lambda who: who.hidden, default=None)
