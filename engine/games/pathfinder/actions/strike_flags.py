"""All that can be said of a strike: its command, and the flags that fill it."""

from ....kit import Word, option, switch
from ..traits import checked_damage, slug
from .costs import COST, MAP, REROLL, AttackAction

COVER = {"lesser": 1, "standard": 2, "greater": 4}


class Strike(AttackAction, frozen=True):
    who: str
    target: str
    weapon: str = ""
    damage_type: str = ""
    thrown: bool = False
    extra: str = ""
    off_guard: bool = False
    cover: str = ""
    flat: int | None = None
    nonlethal: bool = False
    two_handed: bool = False
    reduce: int | None = None
    reaction: bool = False
    raised: bool = False
    reactive_shield: bool = False
    block: bool = False
    block_by: str = ""


FLAGS = (
    option("weapon", "item", "NAME", "One of the attacker's strikes."),
    Word("damage_type", "text", "TYPE", "The type that a versatile strike deals.", "--type", read=slug),
    switch("thrown", "Throw a melee weapon that has the trait thrown."),
    Word(
        "extra",
        "text",
        "DAMAGE",
        'More, as in "1d6 precision".',
        "--extra",
        read=checked_damage,
        example="1d6 precision",
    ),
    switch("off-guard", "The target is off-guard to this strike, as when flanked."),
    option("cover", "choice", "COVER", "The target's cover: +1, +2 or +4.", choices=tuple(COVER)),
    Word("flat", "number", "DC", "A flat check that it must pass first.", "--flat", least=1, most=20),
    switch("nonlethal", "Knock out and do not kill, at -2 with a lethal strike."),
    switch("two-handed", "With the die of the trait two-hand."),
    Word("reduce", "number", "N", "Resistance N to all, as from a champion.", "--reduce", role="detail"),
    switch("reaction", "A Reactive Strike: it spends the reaction, and no action."),
    switch("raised", "The target had raised their shield, though nobody typed it."),
    switch("reactive-shield", "Reaction: if it would hit, the target raises their shield.", role="reaction"),
    switch("block", "Reaction: if it hits, the target blocks with their raised shield.", role="reaction"),
    Word("block_by", "who", "WHO", "Reaction: a Shield Warden blocks for the target.", "--block-by", role="reaction"),
    MAP,
    REROLL,
    COST,
)
