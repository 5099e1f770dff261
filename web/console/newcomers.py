"""Bringing someone in: a character's short form, and monsters from the bestiary, a paste or files."""

from collections import Counter
from secrets import token_hex

from msgspec.structs import replace

from ...engine import Fight, Upload, limits
from ...engine.commands.candidates import sides_in
from ...engine.commands.forms import Field, Filled, first, given
from ...engine.commands.name_matching import exact, nearest, normalised
from ...engine.commands.newcomers import MONSTER, laid_over, members_of
from ...engine.commands.notation import number
from ...engine.commands.sheet_keys import bind_keys, grouped
from ...engine.files.rosters import read_roster
from ...engine.kit.judge import candidates_in, rehearse, status_of
from ...engine.table.moves import Sheet
from ...events.commands import Add, AddMany
from ...events.refusal import Misuse, Refusal
from ...projections.state import PARTY, State
from ..rendering import PageParts, render
from ..sheets import StatBlock, stat_block
from .forms import Fields
from .moments import state_for

FOUND = 12
"""Monsters listed for a search."""
KEPT = 2 * limits.COMBATANTS
"""Previews that can still join."""
CHOSEN = ("side", "alias", "hidden")


def character(fight: Fight, filled: Filled) -> PageParts:
    verb = fight.rules.grammar.verbs["add"]
    fields = Fields(verb, fight.rules, state_for(fight, filled), {"key.side": given(filled, "key.side") or [PARTY]})
    return {"html": render("add_character", form=fields.form())}


def monsters(fight: Fight, _: Filled) -> PageParts:
    rules = fight.rules
    html = render("add_monsters", has_bestiary=bool(rules.grammar.monster_names()), files=rules.system.layout.files)
    return {"html": html}


def bestiary(fight: Fight, filled: Filled) -> PageParts:
    """Those whose names hold every word, the ones that begin so first; or failing that, the nearest."""
    grammar, query = fight.rules.grammar, first(filled, "search")[: limits.NAME]
    names, words = grammar.monster_names(), [normalised(word) for word in query.split()]
    found = [name for name in names if words and all(word in normalised(name) for word in words)]
    found.sort(key=lambda name: not normalised(name).startswith(words[0]))
    found = found or nearest(query, names)
    rows = {name: grouped(_keys_of_row(fight, name)) for name in found[:FOUND]}
    return {"html": render("bestiary", rows=rows, query=query, more=len(found) - len(rows))}


def _keys_of_row(fight: Fight, name: str) -> tuple[str, ...]:
    grammar = fight.rules.grammar
    return (*grammar.book.monsters.get(name, ()), *grammar.bestiary().get(name, ()))


class Newcomers:
    """Those who have been previewed, each under a token that their part of the form sends back."""

    def __init__(self) -> None:
        self._previewed: dict[str, Add] = {}

    def monster(self, fight: Fight, filled: Filled) -> PageParts:
        grammar = fight.rules.grammar
        if not (name := exact(first(filled, "row"), grammar.monster_names())):
            raise Refusal("The bestiary has no such monster.", "Search again.")
        row = exact(name, grammar.bestiary())
        keys = (f"{MONSTER}={row}",) if row else grammar.book.monsters[name]
        return {"html": self._preview(fight, [Add(name, keys)], "", [])}

    def from_file(self, fight: Fight, file: Upload) -> str:
        """A name that is taken is no fault of the file's, since the preview can change it."""
        try:
            command, warnings = fight.read_roster(file)
        except Refusal:
            command, warnings = read_roster(file, fight.rules, _emptied(fight.state))
        return self._preview(fight, list(members_of(command)), file.name, warnings)

    def stat_block(self, fight: Fight, filled: Filled) -> PageParts:
        member = self._as_chosen(fight, first(filled, "about"), filled)
        return {"html": render("stat_block", block=_block_of(fight, member), wording=fight.rules.system.wording)}

    def command(self, fight: Fight, state: State, filled: Filled) -> Add | AddMany:
        """Several of one name are numbered, and so is one whose name is taken."""
        counts = Counter[Add]()
        for token in given(filled, "newcomer"):
            member, field = self._as_chosen(fight, token, filled), f"count.{token}"
            try:
                counts[member] += number(first(filled, field), f"How many of {member.name}", 0, limits.COUNT)
            except Refusal as refusal:
                raise refusal.about(field) from None
        taken = {normalised(who.name) for who in (*state.combatants.values(), *state.series)}
        members = [
            replace(member, count=count if count > 1 or normalised(member.name) in taken else None)
            for member, count in counts.items()
            if count
        ]
        if not members:
            raise Misuse("Nobody is chosen.", "Pick a monster, or give how many.")
        only = members[0]
        return only if len(members) == 1 and MONSTER in grouped(only.keys) else AddMany(tuple(members))

    def _preview(self, fight: Fight, members: list[Add], file: str, warnings: list[str]) -> str:
        previews: list[tuple[str, StatBlock, list[Field]]] = []
        for member in members:
            self._previewed[token := token_hex(6)] = member
            previews.append((token, _block_of(fight, member), _fields_of(fight, member, token)))
        self._previewed = dict(list(self._previewed.items())[-KEPT:])
        return render("newcomers", previews=previews, file=file, warnings=warnings, wording=fight.rules.system.wording)

    def _as_chosen(self, fight: Fight, token: str, filled: Filled) -> Add:
        if not (member := self._previewed.get(token)):
            raise Refusal("That preview is no longer held.", "Close this, and bring it in again.")
        grammar, state, names = fight.rules.grammar, fight.state, (*CHOSEN, *fight.rules.system.layout.monster)
        chosen = {name: first(filled, f"{name}.{token}") for name in names}
        keys = [f"{name}={'yes' if name == 'hidden' else text}" for name, text in chosen.items() if text]
        own = [key for key in bind_keys(grammar, state, member.keys, "add") if key.partition("=")[0] not in names]
        keys = laid_over(grammar, own, bind_keys(grammar, state, keys, "add"))
        return replace(member, name=first(filled, f"name.{token}") or member.name, keys=keys)


def _fields_of(fight: Fight, member: Add, token: str) -> list[Field]:
    rules, keys = fight.rules, grouped(member.keys)
    verb = rules.grammar.verbs["add"]
    fields = Fields(verb, rules, fight.state, {f"key.{name}": texts for name, texts in keys.items()})
    by_name = {key.name: fields.of_key(key) for key in verb.keys if key.name in (*CHOSEN, *rules.system.layout.monster)}
    by_name["side"] = replace(
        by_name["side"], options=[*dict.fromkeys([*sides_in(fight.state), *keys.get("side", ())])]
    )
    by_name["hidden"] = replace(
        by_name["hidden"], control="switch", values=["on" if keys.get("hidden") == ["yes"] else ""]
    )
    own = {
        "name": Field("", "name", "text", [member.name], required=True),
        "count": Field("", "how many", "number", [str(member.count or 1)], required=True),
    }
    return [replace(field, name=f"{name}.{token}", size="") for name, field in (own | by_name).items()]


def _emptied(state: State) -> State:
    return replace(state, combatants={}, order=(), turn="", series=(), moves=(), former_names=())


def _block_of(fight: Fight, member: Add) -> StatBlock:
    """As they would join, but for an initiative that is yet to be rolled."""
    rules, command = fight.rules, AddMany((replace(member, count=None),))
    try:
        state = rehearse(rules, _emptied(fight.state), command, forced=True).state
    except Refusal:  # A key may name someone who is here.
        state = rehearse(rules, fight.state, command, forced=True).state
    who = list(state.combatants.values())[-1]
    card = next(card for card in status_of(rules, state).combatants if card.id == who.id)
    if "init" not in grouped(member.keys) and "init" in rules.system.join_dice:
        figures, stats = ({k: v for k, v in each.items() if k != "init"} for each in (card.figures, card.stats))
        card = replace(card, figures=figures, stats=stats)
    return stat_block(Sheet(rules, candidates_in(rules, state), who), card)
