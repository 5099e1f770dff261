"""How each combatant is told to fight: by one of the game's tactics, and with habits that every game has."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...events.commands import Attack, Command, Ready, Recover, Stand
from ...events.refusal import Misuse, Refusal
from ...projections.state import Combatant, State
from ...projections.text import listed
from ..commands.lookup import find_several
from ..commands.name_matching import matches
from ..commands.quoting import check_words
from ..kit.scene import Scene
from ..kit.system import System, Tactic
from ..kit.turns import allowance

PLAIN = {"attack": Tactic[Any](lambda scene, who, foe: [Attack(who.id, foe.id)])}
SPREAD, SAVE_SLOTS = "spread", "save-slots"
HABITS = {
    SPREAD: "shares its attacks out among its foes",
    SAVE_SLOTS: "spends no spell slot",
    "focus": "presses the foe who is worst hurt",
    "spend-slots": "spends a spell slot where that pays",
}
UNDOES = {"focus": SPREAD, "spend-slots": SAVE_SLOTS}
"""These two are what everyone does unless told."""


class Strategy(Struct, frozen=True):
    tactic: str
    habits: tuple[str, ...] = ()

    def told(self, name: str) -> "Strategy":
        if name not in HABITS:
            return replace(self, tactic=name)
        others = tuple([habit for habit in self.habits if habit != UNDOES.get(name, name)])
        return replace(self, habits=others if name in UNDOES else (*others, name))


Told = list[tuple[str, str]]
"""Each is an id, and the name of a tactic or a habit. A later one overrules an earlier."""


def tactics_of(system: System[Any]) -> Mapping[str, Tactic[Any]]:
    if not system.tactics and "attack" not in system.verbs:
        raise Refusal(f"{system.wording.game} gives no moves to simulate.", "Its System needs `tactics`.")
    return system.tactics or PLAIN


def described(system: System[Any]) -> dict[str, str]:
    """All that --tactic takes, with what each does."""
    return {name: tactic.says for name, tactic in tactics_of(system).items()} | HABITS


def read_told(system: System[Any], state: State, texts: Sequence[str]) -> Told:
    """From each WHO=NAME."""
    check_words(texts)
    known, told = list(described(system)), Told()
    for who, _, name in (text.rpartition("=") for text in texts):
        if not who or not name:
            raise Misuse("--tactic takes WHO=NAME.", f"Write it like --tactic foes={SPREAD}.", field="tactic")
        found = [name] if name in known else matches(name, tactics_of(system)) or matches(name, HABITS)
        if len(found) != 1:
            cause = f'{system.wording.game} has no tactic "{name}".'
            raise Refusal(cause, f"Choose {listed(known, 'or')}.", field="tactic")
        told += [(id, found[0]) for id in find_several(who, state, Command())]
    return told


def strategies_of(system: System[Any], everyone: Iterable[str], told: Told) -> dict[str, Strategy]:
    strategies = dict.fromkeys(everyone, Strategy(next(iter(tactics_of(system)))))
    for id, name in told:
        if id in strategies:
            strategies[id] = strategies[id].told(name)
    return strategies


def has_one_attack(scene: Scene[Any], who: Combatant, tactic: Tactic[Any]) -> bool:
    """A turn with no limit holds one, unless the tactic keeps count."""
    return not tactic.counts_actions and allowance(scene, who) is None


def getting_ready(scene: Scene[Any], who: Combatant) -> Iterator[Command]:
    """Recover, stand, and take up a weapon: any, with none in hand, and otherwise only the first, from the ground."""
    verbs = scene.system.verbs
    if "stunned" in who.conditions and "recover" in verbs:
        yield Recover(who.id)
    if ("prone" in who.conditions or "kneeling" in who.conditions) and "stand" in verbs:
        yield Stand(who.id)
    if len(who.hands) < len(who.items) and "ready" in verbs:
        whole = [item for item in who.items.values() if item.kind == "weapon" and not item.broken]
        armed = any(item.id in who.hands for item in whole)
        if not armed:
            yield from (Ready(who.id, item.id) for item in whole)
        elif whole[0].on_ground:
            yield Ready(who.id, whole[0].id)
