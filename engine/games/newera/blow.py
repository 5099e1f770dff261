"""An attack or a bash: its command, its roll, its damage, and how it lands."""

from msgspec import Struct

from ...kit import Attack, Bash, Check, Combatant, Item, Term, attack_conditions, roll_d20, sum_of
from .checks import ATTACK_DEGREES, Degree, against_number
from .stats import damage_types, made_of, modifier, passive_agility, weapon_die
from .tables import Scene
from .wounds import hurt


class Strike(Attack, frozen=True):
    both_hands: bool = False


class ShieldBash(Bash, frozen=True):
    both_hands: bool = False
    protect: str = ""
    helpers: tuple[str, ...] = ()
    distance: int | None = None
    counter: bool = False
    disarm: bool = False
    bash: bool = False
    by: str = ""


AnyAttack = Strike | ShieldBash


class Blow(Struct):
    """An attack once it is rolled. `weapon` is what strikes: nothing when unarmed."""

    attacker: Combatant
    target: Combatant
    weapon: Item | None
    check: Check
    two_handed: bool = False
    power: bool = False
    damage_type: str = ""
    _damage: int | None = None

    def resolve(self, scene: Scene, degree: Degree) -> None:
        """What the attack does to its target, at the attack's own degree."""
        if degree >= Degree.SUCCESS:
            self.hit(scene, self.target, critical=degree == Degree.CRITICAL_SUCCESS)

    def hit(self, scene: Scene, struck: Combatant, *, critical: bool = False) -> None:
        damage = self.damage(scene)
        if critical:
            damage = scene.reckon("critical hit", [("damage", damage), ("again", damage)])
        hurt(scene, struck, damage, self.attacker.id)

    def damage(self, scene: Scene) -> int:
        """Rolled once, and only if it is needed."""
        if self._damage is None:
            self._damage = self.roll_damage(scene)
        return self._damage

    def roll_damage(self, scene: Scene) -> int:
        attacker, weapon = self.attacker, self.weapon
        strength, added = modifier(attacker, "str"), scene.additions("damage", attacker, self.target)
        if weapon:
            material = made_of(scene, weapon)[1].damage
            sides, count = weapon_die(scene, weapon, two_handed=self.two_handed), 2 if self.power else 1
            bonus = strength + material + sum([each.points for each in added])
            die = scene.roll("damage", sides, attacker, count=count, bonus=bonus, sheet=strength + material)
            rolled, house = scene.total_with(die, added)
            terms = [("die", rolled), ("Str", strength), ("material", material)]
        else:
            terms, house = [("unarmed", 1), ("Str", strength)], scene.terms_of(added)
        return max(0, scene.reckon(f"{self.damage_type or damage_types(scene, weapon)[0]} damage", [*terms, *house]))


def roll_attack(scene: Scene, command: AnyAttack, die: str, terms: list[Term], *, ranged: bool = False) -> Check:
    attacker, target = scene[command.who], scene[command.target]
    exposed, down = "prone" in target.conditions and not ranged, "prone" in attacker.conditions
    if exposed:
        scene.remark(f"advantage, as {target.name} is prone")
    if down:
        scene.remark(f"disadvantage, as {attacker.name} is prone")
    sheet = sum_of(terms)
    terms = [*terms, *attack_conditions(attacker), *scene.house_terms("attack", attacker, target), *scene.mods()]
    better, worse = command.advantage or exposed, command.disadvantage or down
    return roll_d20(scene, attacker, die, terms, advantage=better, disadvantage=worse, seeded_as="attack", sheet=sheet)


def against_passive(scene: Scene, blow: Blow) -> Degree:
    return against_number(scene, blow.check, agility_against(scene, blow), ATTACK_DEGREES)


def agility_against(scene: Scene, blow: Blow) -> int:
    agility = passive_agility(blow.target)
    if terms := scene.house_terms("defence", blow.attacker, blow.target):
        return scene.reckon("Passive Agility", [("own", agility), *terms])
    return agility
