"""What each word, key and die could be, as the fight stands. Completion and every form offer just these."""

from collections.abc import Mapping

from ...projections.state import PARTY, Combatant, State
from .abilities import actions_of, library_names, optional_abilities, written_with
from .declarations import Key, Verb, Word, dice_of_family, is_family
from .grammar import Grammar
from .lookup import FOES, groups_of, lying_about
from .notation import NONE
from .rulings import rulings_in_force
from .table_columns import LIKE, column_keys

SIDES = (PARTY, FOES)


def sides_in(state: State) -> list[str]:
    return list(dict.fromkeys([*SIDES, *[who.side for who in state.combatants.values()]]))


class Candidates:
    """`combatants` are those on offer, by name and in the order to show them."""

    def __init__(self, grammar: Grammar, state: State, combatants: Mapping[str, Combatant]) -> None:
        self.grammar, self.state, self.combatants = grammar, state, combatants

    def of_word(self, verb: Verb, word: Word, given: Mapping[str, str]) -> dict[str, str]:
        """Each value, with a few words on it where they help. `given` holds what other fields say so far."""
        match word.kind:
            case "who":
                # Whoever joins in a reaction is a third party.
                involved = [given.get(arg.field) for arg in verb.args if word.role]
                return {name: self._about(name) for name in self.names(verb) if name not in involved}
            case "stat":
                others = [name for name in self.names(verb) if name != given.get("who")]
                return {f"{name}.{stat}": "" for name in others for stat in word.choices}
            case "item":
                owner = self.combatants.get(given.get(word.owner, ""))
                return (self.items(verb, word, owner) if owner else {}) | dict.fromkeys(word.choices, "")
            case "ability":
                return self._optional()
            case "ruling":
                rulings, chosen = self.grammar.book.rulings, rulings_in_force(self.grammar.book, self.state)
                return {f"{key}={each}": "" for key in rulings for each in rulings[key].choices if each != chosen[key]}
            case _:
                return self._of_text(verb, word, given)

    def of_key(self, key: Key) -> list[str]:
        match key.kind:
            case "catalogue":
                return [*self.grammar.catalogue(self.grammar.tables(self.state), key.name), NONE]
            case "ability":
                return list(dict.fromkeys([*self.grammar.book.abilities, *library_names(self.grammar)]))
            case "names":
                return [*key.choices, *self.combatants]
            case "yes-no":
                return ["yes", "no"]
            case _ if key.name == "side":
                return sides_in(self.state)
            case _:
                return list(key.choices)

    def columns(self, kind: str) -> list[Key]:
        """The keys of `define`: the row to start from, and the columns of this kind of equipment."""
        like = Key(
            LIKE, "text", "The row to start from.", choices=tuple(sorted(self.grammar.rows_of(self.state, kind)))
        )
        return [like, *[key for key in column_keys(self.grammar.rows[kind][1]) if key.name != LIKE]]

    def of_dice(self, verb: Verb) -> dict[str, int]:
        """The sides of each die by its name, or 0 where they vary. A family stands for those that are in play."""
        held = [name for who in self.state.combatants.values() for name in who.conditions]
        in_play = {
            *held,
            *self.grammar.book.rules,
            *[name for who in self.combatants.values() for name in who.abilities],
        }
        abilities = {name: 0 for name in self.grammar.ability_dice(self.state) if name in in_play}
        return {
            name: sides
            for die, sides in (verb.dice | abilities).items()
            for name in (dice_of_family(die, held) if is_family(die) else [die])
        }

    def names(self, verb: Verb) -> list[str]:
        """The dead, and those who have left, have no part in a verb of the fight."""
        return [name for name, who in self.combatants.items() if not (verb.group == "Fight" and who.gone)]

    def groups(self) -> dict[str, tuple[str, ...]]:
        """Those that spare some typing, each with its members' names."""
        groups = {
            name: tuple([who.name for who in group if not who.gone]) for name, group in groups_of(self.state).items()
        }
        return {name: members for name, members in groups.items() if len(members) > 1}

    def _optional(self) -> dict[str, str]:
        """An ability that several have is offered with each one's name."""
        everyone, offered = self.state.combatants, dict[str, str]()
        present = [who for who in self.combatants.values() if not who.gone]
        for name, owners in optional_abilities(self.grammar, self.state, present).items():
            if name in self.grammar.book.rules:
                offered[name] = self.grammar.book.rules[name].says
            elif len(owners) == 1:
                offered[name] = f"{everyone[owners[0]].name}'s"
            else:
                offered |= {written_with(everyone[id].name, name, None): "" for id in owners}
        return offered

    def _of_text(self, verb: Verb, word: Word, given: Mapping[str, str]) -> dict[str, str]:
        match verb.name, word.field:
            case "condition", "name":
                who = self.combatants.get(given.get("targets", ""))
                return dict.fromkeys([*(who.conditions if who else ()), *self.grammar.known_conditions(self.state)], "")
            case ("act", "text") | ("cast", "spell") if who := self.combatants.get(given.get("who", "")):
                actions, spells = actions_of(self.grammar, self.state, who), who.listed("spell")
                spells += tuple([name for name, each in actions.items() if "spell" in each.traits])
                found = {name: each.says for name, each in actions.items() if (name in spells) == (verb.name == "cast")}
                return found | dict.fromkeys(self.grammar.common_abilities if verb.name == "act" else (), "")
            case "add", "name":
                waves = {first.name: "another wave, with --count" for first in self.state.series}
                return dict.fromkeys(self.grammar.monster_names(), "") | waves
            case _, "pool":
                return dict.fromkeys(
                    [*word.choices, *[pool for who in self.combatants.values() for pool in who.pools]], ""
                )
            case "define", "kind" if self.grammar.rows:
                return dict.fromkeys(self.grammar.rows, "")
            case "define", "name":
                return dict.fromkeys(sorted(self.grammar.rows_of(self.state, given.get("kind", ""))), "")
            case _:
                return dict.fromkeys(word.choices, "")

    def items(self, verb: Verb, word: Word, owner: Combatant) -> dict[str, str]:
        """The names of those that the word could take, each with where it is."""
        if verb.name != "ready":
            held = [item for item in owner.holding if word.field != "weapon" or item.kind == "weapon"]
            innate = [item for item in owner.items.values() if item.innate and word.field == "weapon"]
            return {item.name: f"in {owner.name}'s hand" for item in held} | {item.name: "innate" for item in innate}
        own = [(owner, item) for item in owner.items.values() if item.id not in owner.hands]
        places: dict[str, str] = {}
        for who, item in (*own, *lying_about(self.state, owner)):
            place = "put away" if who is owner else f"{who.name}'s"
            places.setdefault(item.name, "on the ground" if item.on_ground else place)
        return places

    def _about(self, name: str) -> str:
        who = self.combatants[name]
        return ", ".join([who.side, *who.conditions])
