"""Joining the fight, and changing a sheet: `add` and `set`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count
from typing import Any

from ... import events
from ...events.commands import Add, AddMany, Set
from ...events.event_types import Stat
from ...events.refusal import Misuse, Refusal
from ...projections.evolve import remember_series
from ...projections.state import PARTY, Combatant
from .. import limits
from ..commands.declarations import Key
from ..commands.given_dice import ENGINE_ROLLS
from ..commands.lookup import DIGITS
from ..commands.name_matching import nearest, normalised
from ..commands.newcomers import MONSTER, newcomers
from ..commands.notation import NONE
from ..commands.sheet_keys import find_key, grouped
from .bestiary import with_monster
from .items import KeyValues, without_none
from .scene import Scene
from .turns import fix_order, order_is_open

DEFAULT_SIDE = "foes"
NO_SLIPS = ("int",)
"""Keys that are on most sheets, though one letter from a known one."""
PARTY_LIKE = ("pc", "pcs", "player", "players", "hero", "heroes")


def add(scene: Scene[Any], command: Add | AddMany) -> None:
    joining = newcomers(scene.rules.grammar, scene.state, command, scene.number)
    if len(scene.state.combatants) + len(joining) > limits.COMBATANTS:
        raise Refusal(f"An encounter holds at most {limits.COMBATANTS} combatants.", "`encounter` begins the next.")
    for id, member in joining.items():
        _require_free(scene, member.name)
        values = grouped(member.keys)
        side, hidden = values.get("side", [DEFAULT_SIDE])[0], values.get("hidden") == ["yes"]
        alias = _unless_none(values, "alias")
        scene.record(events.Joined(id, member.name, side, hidden, alias if hidden else _told_apart(scene, alias, id)))
        _apply(scene, scene[id], with_monster(scene, member), id, joining=True)
        if scene.system.join:
            scene.system.join(scene, scene[id])
    remember_series(scene.state, command)
    if scene.system.join:
        fix_order(scene)


def set_keys(scene: Scene[Any], command: Set) -> None:
    who = scene[command.target]
    values = grouped(resolved(scene, who, command.keys))
    if MONSTER in values and scene.grammar.bestiary():
        raise Misuse(f"{MONSTER} is for joining.", f"`amend {who.name} {MONSTER}=NAME` changes what they joined as.")
    if not values:
        raise Misuse("set needs something to set.", f"Write it like set {who.name} side=party.")
    # Hiding comes first and revealing after, so that the players never hear of what changed unseen.
    if values.get("hidden") == ["yes"] and not who.hidden:
        scene.record(events.Hidden(who.id))
    alias = _unless_none(values, "alias") if "alias" in values else who.alias
    revealed = who.hidden and values.get("hidden") == ["no"]
    if revealed or (not who.hidden and "alias" in values):
        alias = _told_apart(scene, alias, who.id)
    if alias and alias != who.alias:
        scene.record(events.Aliased(who.id, alias, who.alias))
    if (name := values.get("name", [who.name])[0]) != who.name:
        _require_free(scene, name, who)
        scene.record(events.Renamed(who.id, name, who.name))
    if (side := values.get("side", [who.side])[0]) != who.side:
        scene.record(events.SideChanged(who.id, side))
    if who.alias and not alias:
        scene.record(events.Aliased(who.id, "", who.alias))
    if revealed:
        scene.record(events.Revealed(who.id))
    place = 1 + (scene.command.targets.index(who.id) if isinstance(scene.command, Set) else 0)
    _apply(scene, who, values, f"{scene.number}.{place}", joining=False)
    if values.get("init") == [ENGINE_ROLLS]:
        reroll_initiative(scene, who)
    if "init" in values and not order_is_open(scene.state):
        fix_order(scene)


def _unless_none(values: KeyValues, key: str) -> str:
    text = values.get(key, [NONE])[0]
    return "" if text.casefold() == NONE else text


def _told_apart(scene: Scene[Any], alias: str, owner: str) -> str:
    """An alias that the players already know gets a number. The hidden take none, or the gap would give them away."""
    if not alias:
        return ""
    taken = {normalised(who.alias) for who in scene.state.combatants.values() if who.id != owner and not who.hidden}
    stem = alias.rstrip("0123456789 ")
    gap = " " if " " in alias else ""
    numbered = (f"{stem}{gap}{number}" for number in count(2))
    return next(name for name in chain([alias], numbered) if normalised(name) not in taken)


def reroll_initiative(scene: Scene[Any], who: Combatant) -> None:
    """As on joining, where a game rolls for whoever has no `init`."""
    if scene.system.join and "init" in scene.system.join_dice:
        who.stats = {name: stat for name, stat in who.stats.items() if name != "init"}
        scene.system.join(scene, who)


def _require_free(scene: Scene[Any], name: str, owner: Combatant | None = None) -> None:
    wanted = normalised(name)
    for who in scene.state.combatants.values():
        if who is not owner and normalised(who.name) == wanted:
            raise Refusal(
                f'The name "{name}" is in use, by {who.name}.', "Choose another; `set` changes someone who has joined."
            )


def _apply(scene: Scene[Any], who: Combatant, values: KeyValues, stem: str, *, joining: bool) -> None:
    pools = who.pools
    values = _by_their_names(scene, values)
    values = {**scene.system.implied_keys(who, values), **values}
    if (
        "side" in values
        and who.side not in (PARTY, DEFAULT_SIDE)
        and (who.side in PARTY_LIKE or nearest(who.side, [PARTY], 0.7))
    ):
        scene.warn(f"The side {who.side} is not the party: the players' characters need side=party.")
    if "notes" in values and (notes := _unless_none(values, "notes")) != who.notes:
        scene.record(events.Annotated(who.id, notes))
    for key in scene.grammar.keys:
        if key.name in values and key.stat:
            _set(scene, who, key, values[key.name])
        elif joining and key.default is not None:
            _set(scene, who, key, [str(key.default)], assumed=key.assumed)
    if keys := [key.name for key in scene.system.ability_keys if key.name in values]:
        from .abilities.handing_out import hand_out

        hand_out(scene, who, {key: values[key] for key in keys})
    known = [key.name for key in scene.grammar.verbs["set"].keys]
    for name in [name for name in values if name not in known]:
        _set_other(scene, who, name, values[name][0], known if joining else [*known, *who.pools, *who.stats])
    scene.system.equip(scene, who, values, lambda label: f"{stem}.{label}")
    if who.pools is not pools:
        scene.system.settle(scene, who, pools)


def _by_their_names(scene: Scene[Any], values: KeyValues) -> KeyValues:
    """A stored command may hold a key from before it was another's alias."""
    names = {alias: key.name for key in scene.system.keys for alias in key.aliases}
    return grouped(f"{names.get(name, name)}={text}" for name, texts in values.items() for text in texts)


def _set_other(scene: Scene[Any], who: Combatant, name: str, text: str, known: Sequence[str]) -> None:
    # slot2 is no slip for slot1.
    unlike = [each for each in known if name[-1] not in DIGITS or each.rstrip(DIGITS) != name.rstrip(DIGITS)]
    if name not in (*who.pools, *who.stats, *NO_SLIPS) and (near := nearest(name, unlike, 0.75)):
        scene.warn(f"{name} is only kept on the sheet. Did you mean {near[0]}?")
    if re.fullmatch("[0-9]+/[0-9]+", text) or (name in who.pools and re.fullmatch("[0-9]{1,9}", text)):
        _set(scene, who, Key(name, "pool", "", pool=name), [text])
    elif name in who.pools:
        raise Refusal(
            f"{who.name}'s {name} has a present value and a maximum.",
            f"Write {name}=N, {name}=NOW/MAX, {name}+=N or {name}-=N.",
        )
    elif not scene.system.other_keys:
        raise Refusal(f"{who.name} has no {name}.", f"{name}=NOW/MAX gives them some.", field=name)
    else:
        scene.record(events.StatSet(who.id, name, int(text) if re.fullmatch("0|-?[1-9][0-9]{0,4}", text) else text))


def _set(scene: Scene[Any], who: Combatant, key: Key, texts: Sequence[str], *, assumed: bool = False) -> None:
    if key.kind == "pool" and "d" in texts[0]:
        full = min(max(key.least, scene.roll_amount(f"{key.name}-roll", texts[0], who, personal=True)), key.most)
        _set_pool(scene, who, events.PoolSet(who.id, key.pool, full, full))
    elif key.kind == "pool":
        now, _, most = texts[0].partition("/")
        keeps_its_max = not most and key.pool in who.pools and key.pool not in scene.system.wording.passing
        full = who.pools[key.pool].max if keeps_its_max else int(most or now)
        if int(now) > full:
            raise Refusal(
                f"{who.name}'s {key.pool} goes no higher than {full}.", f"Raise that too with {key.name}={now}/{now}."
            )
        if full < key.least:
            raise Refusal(
                f"{key.name} cannot be {full}.", f"Give at least {key.least}, or write {key.name}={now}/FULL."
            )
        _set_pool(scene, who, events.PoolSet(who.id, key.pool, int(now), full, assumed))
    elif key.kind == "ability":
        scene.record(events.StatSet(who.id, key.name, tuple(dict.fromkeys(without_none(",".join(texts).split(","))))))
    elif key.kind == "names":
        scene.record(
            events.StatSet(who.id, key.name, tuple([text if text in key.choices else scene[text].id for text in texts]))
        )
    elif (key.name, texts[0]) != ("init", ENGINE_ROLLS):
        value = int(texts[0]) if key.kind == "number" else tuple(texts) if key.many else texts[0]
        scene.record(events.StatSet(who.id, key.name, value, assumed))


def _set_pool(scene: Scene[Any], who: Combatant, new: events.PoolSet) -> None:
    """An ability's temporary points do not take the place of more."""
    old = who.pools.get(new.pool) if new.pool in scene.system.wording.passing else None
    if old and 0 < new.now < old.now and scene.effect_source:
        scene.remark(f"{who.name} keeps {old.now} {scene.system.wording.short(new.pool)}, in place of {new.now}")
    else:
        scene.record(new)


def resolved(scene: Scene[Any], who: Combatant, keys: Iterable[str]) -> Iterator[str]:
    """The keys, with each change as the value that it comes to."""
    for text in keys:
        name, _, size = text.partition("=")
        yield _changed(scene, who, name[:-1], int(name[-1] + size)) if name.endswith(("+", "-")) else text


def _changed(scene: Scene[Any], who: Combatant, name: str, change: int) -> str:
    key = find_key(scene.grammar, scene.state, name)
    now, least, most = _standing(scene, who, key)
    if type(now) is not int:
        raise Refusal(f"{who.name}'s sheet has no number for {name}.", f"Give the value itself: {name}=N.", field=name)
    if not least <= now + change <= most:
        cause = f"{who.name}'s {name} is {now}, and {change:+} would make it {now + change}."
        raise Refusal(cause, f"It runs from {least} to {most}.", field=name)
    return f"{name}={now + change}"


def _standing(scene: Scene[Any], who: Combatant, key: Key) -> tuple[Stat | None, int, int]:
    """A key's present value, and the least and the most that it may be."""
    if pool := who.pools.get(key.pool or key.name):
        return pool.now, 0, limits.NUMBER if key.pool in scene.system.wording.passing else pool.max
    if key.kind == "other":
        return who.stats.get(key.name), -limits.NUMBER, limits.NUMBER
    if key.name == "armour":
        return None if who.armour_name else who.armour, 0, limits.NUMBER
    if key.describes == "armour":
        return who.armour, key.least, key.most
    if key.describes in ("weapon", "shield"):
        # The game's own keys say it, for the item in hand first.
        said = grouped(scene.system.keys_of(who)).get(key.name) if who.in_hand(key.describes) else None
        now, _, full = (said or [""])[0].partition("/")
        return int(now) if now.isdecimal() else None, key.least, int(full or key.most)
    return who.stats.get(key.name, None if key.overrides or not key.stat else 0), key.least, key.most
