"""Long fights, played by the real engine: three against four, with turns kept, and all harm patched up."""

import random
from contextlib import suppress
from pathlib import Path

from shieldlog.engine import Fight, Refusal
from shieldlog.events import Wounded

CASTS = {
    "dq-try146": [
        "add Bran ps=16 md=16 ag=16 en=24 ft=24 weapon=broadsword:3 shield=small-round:3 armour=leather side=party",
        "add Ulf ps=18 md=17 ag=14 en=26 ft=24 weapon=mace:2 shield=kite:2 armour=chainmail side=party",
        "add Ysolde md=19 ag=19 en=22 ft=22 weapon=rapier:4 shield=buckler:2 armour=leather side=party",
        "add Orc --count 4 ps=17 md=17 en=24 ft=22 weapon=battle-axe:2 shield=large-round:1 armour=leather",
    ],
    "newera": [
        "add Bran str=14 dex=12 hp=40 lp=60 defense=3 one-handed=2 weapon=shortsword shield=iron-kite side=party",
        "add Ulf str=16 hp=44 lp=60 defense=2 weapon=hammer shield=targe armour=2 side=party",
        "add Ysolde dex=16 hp=36 lp=60 defense=4 one-handed=3 weapon=dagger shield=wooden-kite side=party",
        "add Orc --count 4 str=18 hp=40 lp=60 one-handed=2 defense=1 weapon=axe shield=wooden-targe",
    ],
    "d20": [
        'add Bran hp=44 ac=16 shield=oak strike="longsword +6 1d8+4 slashing" side=party',
        'add Ulf hp=50 ac=16 shield=iron strike="mace +5 1d6+3 bludgeoning" side=party',
        'add Ysolde hp=36 ac=15 strike="rapier +7 1d8+4 piercing" side=party',
        'add Orc --count 4 hp=36 ac=13 shield=hide strike="axe +5 1d8+3 slashing"',
    ],
    "pf2e": [
        'add Bran hp=48 ac=18 shield=steel feat=shield-block strike="longsword +11 1d8+4 slashing" side=party',
        'add Ulf hp=54 ac=18 shield=steel feat=shield-block strike="mace +9 1d6+3 bludgeoning" side=party',
        'add Ysolde hp=42 ac=19 strike="rapier +10 (deadly d8, finesse) 1d6+4 piercing" side=party',
        'add Orc --count 4 hp=42 ac=17 shield=wooden strike="axe +8 (sweep) 1d8+3 slashing"',
    ],
}
REACTIONS = {"newera": ["", "--block", "--block", "--parry", "--counter", "--bash"], "pf2e": ["", "--block"]}


def play(path: Path, book: str, actions: int, encounter: int = 0) -> Path:
    """With `encounter`, a new one begins after every so many actions."""
    chance = random.Random(1)
    with Fight.new(None, book, seed=1) as fight:
        for line in (*CASTS[book], "next"):
            fight.do(line)
        while fight.head <= actions:
            if encounter and fight.head % encounter == 0 and fight.head < actions:
                for line in ("encounter", "rest", CASTS[book][-1], "next"):
                    fight.do(line)
            *wishes, fallback = _choices(fight, book, chance)
            for line in wishes:
                with suppress(Refusal):
                    fight.do(line)
                    break
            else:
                fight.do(fallback)
        last = fight.log()[-200:]
        wounding = sum(any(type(event) is Wounded for event in action.events) for action in last)
        if wounding < len(last) // 20:
            raise SystemExit(f"The {book} fight has petered out, so its figures would mean nothing.")
        fight.save_as(path)
    return path


def _choices(fight: Fight, book: str, chance: random.Random) -> list[str]:
    """Lines to try, in order, until one is not refused."""
    state = fight.state
    everyone = list(state.combatants.values())
    for who in everyone:
        if "dead" in who.conditions:
            return [f"condition {who.name} dead --end"]
        for name, pool in who.pools.items():
            if 3 * pool.now < pool.max:
                return [f"heal {who.name} {pool.max} --pool {name} --force"]
        if who.shield and who.shield.broken:
            return [f"heal {who.name} 25 --shield --force"]
        if book == "dq-try146" and all(item.broken for item in who.items.values() if item.kind == "weapon"):
            return [f"set {who.name} weapon=mace:2"]
    if not state.turn:
        return ["round"]
    actor = state.combatants[state.turn]
    target = chance.choice([who.name for who in everyone if who.side != actor.side])
    lost = [item for item in actor.items.values() if item.id not in actor.hands and not item.broken]
    return [
        *(["recover"] if "stunned" in actor.conditions else []),
        *(["stand"] if "prone" in actor.conditions else []),
        *[f'ready "{item.name}"' for item in lost],
        *(["raise"] if book == "pf2e" and actor.used == 2 else []),
        f"attack {target} {chance.choice(REACTIONS.get(book, ['']))}",
        f"attack {target}",
        "next",
    ]
