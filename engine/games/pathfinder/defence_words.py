"""Which words in a defence something could meet, so that a slip of the pen draws a warning."""

from ... import kit
from ...kit import KeyValues
from .conditions import LEVELLED
from .damage_types import CRITICAL_HITS, PERSISTENT_DAMAGE, TYPES, slug
from .defences import DEFENCE_KEYS, read_entries
from .strikes import strikes_of, weapon_in
from .tables import Scene

MATERIALS = ("adamantine", "cold-iron", "dawnsilver", "duskwood", "orichalcum", "silver", "metal", "wood")
OF_A_BLOW = frozenset(
    {*TYPES, *MATERIALS, "all", "physical", "energy", CRITICAL_HITS, PERSISTENT_DAMAGE, "area", "spell"}
    | {"magical", "non-magical", "nonlethal", "unarmed", "holy", "unholy", "ghost-touch", "vorpal"}
    | {"air", "earth", "water", "plant", "light", "arcane", "divine", "occult", "primal"}
    | {"auditory", "curse", "death-effects", "disease", "emotion", "fear-effects", "illusion", "inhaled"}
    | {"olfactory", "polymorph", "possession", "radiation", "scrying", "sleep", "visual", "fortune", "misfortune"}
)
"""The types and the traits that strikes, spells and abilities have."""
ONLY_FOR_IMMUNITY = frozenset(
    {*LEVELLED, "blinded", "confused", "controlled", "dazzled", "deafened", "fascinated", "fatigued", "fleeing"}
    | {"grabbed", "immobilized", "off-guard", "paralyzed", "petrified", "prone", "restrained", "unconscious"}
    | {"concealed", "invisible", "quickened", "healing", "swarm-mind", "fortune-effects", "misfortune-effects"}
)


def can_be_met(key: str, name: str) -> bool:
    return name in OF_A_BLOW or (key == "immune" and name in ONLY_FOR_IMMUNITY)


def warn_of_idle_words(scene: Scene, values: KeyValues) -> None:
    for key in DEFENCE_KEYS:
        given = [entry for text in values.get(key, ()) for entry in read_entries(text, key)]
        for name in [name for entry in given for name in (entry.name, *entry.exceptions, *entry.doubled)]:
            if not can_be_met(key, name) and name not in _in_the_fight(scene):
                near = kit.nearest(name, sorted(OF_A_BLOW | ONLY_FOR_IMMUNITY), 0.75)
                guess = f" Did you mean {near[0]}?" if near and near[0] != name else ""
                scene.warn(f"In {key}, nothing meets {name} but a strike with a trait of that name.{guess}")


def _in_the_fight(scene: Scene) -> set[str]:
    """The traits of every strike and ability here, and the rulebook's conditions."""
    book, everyone = scene.rules.book, scene.state.combatants.values()
    abilities = [*book.abilities.values(), *scene.state.abilities.values()]
    traits = {trait for who in everyone for item in strikes_of(who) for trait in weapon_in(item).traits}
    return traits | {slug(trait) for each in abilities for trait in each.traits} | book.conditions.keys()
