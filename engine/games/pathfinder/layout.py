"""A Pathfinder sheet, as buttons."""

from typing import Any

from ...kit import HP, Combatant, Item, Layout, StrikeSummary
from .adjustments import is_written_out, to_abilities
from .casting import casting_of, spell_attack
from .reactions import DELAYING
from .stats import Scene, title
from .strikes import USUAL, weapon_in
from .tables import Tables
from .turns import attack_penalty, attacks_made


def _strike(scene: Scene, who: Combatant, item: Item | None) -> StrikeSummary:
    """With the multiple attack penalty that it would have now."""
    if not item:
        return StrikeSummary()
    weapon = weapon_in(item)
    before = attacks_made(who) if scene.state.turn == who.id else 0
    bonus = weapon.bonus + attack_penalty(before, agile="agile" in weapon.traits)[2]
    can = {"thrown": weapon.throwable and weapon.melee, "two-hand": weapon.two_hand, "versatile": weapon.versatile}
    return StrikeSummary(f"{bonus:+}, {weapon.damage}", [trait for trait, has in can.items() if has])


def _roll(scene: Scene, who: Combatant, name: str, kind: str, words: Any) -> str:
    ability = scene.grammar.ability(scene.state, "abilities", name, who)
    adjusted = to_abilities(who)[2] if ability and is_written_out(ability) else 0
    match kind:
        case "attack":
            return f"{spell_attack(who, name) if words == 'spell' else words + adjusted:+}"
        case "save":
            dc = words[1] + adjusted if words[1] else who.stat("dc") and who.stat("dc") + casting_of(who, name).dc
            return title(words[0]) + (f" DC {dc}" if dc else "")
        case _:
            return title(words[0])


LAYOUT = Layout[Tables](
    moves={
        "Stand up": "stand",
        "Escape": "escape",
        "Stride": "act strides",
        "Step": "act steps",
        "Raise shield": "raise",
        "Demoralize": "demoralize",
        "Trip": "trip",
        "Grapple": "grapple",
        "Delay": "delay",
    },
    switches={
        "--off-guard": ("attack", "bash"),
        "--cover": ("attack", "bash"),
        "--two-handed": ("two-hand",),
        "--thrown": ("thrown",),
        "--type": ("versatile",),
        "--rank": ("slot",),
        "--as": ("choice",),
        "--dc": ("dc", "check"),
        "--against": ("check",),
    },
    titles={
        "--off-guard": "target is off-guard",
        "--extra": "extra damage",
        "--flat": "flat check DC",
        "--reduce": "resistance to all",
        "--raised": "target had raised a shield",
        "--then": "on a hit, go on to",
        "--map": "attacks made before this",
        "--reroll": "reroll with a hero point",
        "--area": "it is an area",
        "--weak": "weakness",
        "--resist": "resistance",
        "adjust": "elite or weak",
        "fort": "Fortitude",
        "ref": "Reflex",
        "hero": "hero points",
        "casting": "a spell's rank and DC",
    },
    strike=_strike,
    roll=_roll,
    strike_out_of_turn="Reactive Strike",
    delaying=DELAYING,
    character=(
        "level",
        HP,
        "ac",
        "init",
        "fort",
        "ref",
        "will",
        "perception",
        "strike",
        "shield",
        "feat",
        "spell",
        "dc",
    ),
    monster=("adjust",),
    unshown=(USUAL, "adjusted", "printed"),
    files="a Foundry creature, a Pathbuilder character or a spreadsheet",
)
