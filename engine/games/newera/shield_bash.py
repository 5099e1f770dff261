"""What a Shield Bash does when it lands, and the bash as a reaction."""

from ...kit import Cautioned, Combatant, Item, ItemDropped, Pushed, Reacted, Rolled, quote, sum_of
from .blow import AnyAttack, Blow, ShieldBash, against_passive
from .checks import Degree, against_roll, against_total, conclude, roll_skill
from .reactions import defense_terms, impossible, react, require_reaction, require_whole
from .shields import durability_check, perfect_block
from .stats import bash_damage, has_feat, shield_in_hand, skill, weapons_in_hand
from .tables import Scene
from .wounds import stagger

BASH_DICE = {"bash-damage": 0, "save": 20, "durability": 20, "push": 4}
SECOND = {name: f"second-{name}" for name in BASH_DICE}
"""When a bash is met by a bash, and both roll one of these, the action's is the second."""


class ShieldBlow(Blow, kw_only=True):
    """A bash once it is rolled. `run` is what a charge adds to its damage."""

    shield: Item
    run: int = 0
    struck: Combatant | None = None

    def resolve(self, scene: Scene, degree: Degree) -> None:
        if degree == Degree.CRITICAL_FAILURE:
            stagger(scene, self.attacker)
            durability_check(scene, self.attacker, self.shield, self._die(scene, "durability"))
        else:
            super().resolve(scene, degree)

    def hit(self, scene: Scene, struck: Combatant, *, critical: bool = False) -> None:
        super().hit(scene, struck, critical=critical)
        stagger(scene, struck)
        self.struck = struck
        if critical:
            self._shake_loose(scene, struck)

    def roll_damage(self, scene: Scene) -> int:
        dice = bash_damage(scene, self.shield) or _ruled_damage(scene, self.attacker)
        terms = [("charge", self.run), *scene.house_terms("damage", self.attacker, self.target)]
        die = self._die(scene, "bash-damage")
        rolled = scene.roll_amount(die, dice, self.attacker, sum_of(terms))
        return max(0, scene.reckon("bludgeoning damage", [(dice, rolled), *terms]))

    def push(self, scene: Scene) -> None:
        """Shield Impact, whose die is the last of the action."""
        if self.struck and has_feat(self.attacker, "shield-impact"):
            scene.record(Pushed(self.struck.id, scene.roll(self._die(scene, "push"), 4, self.attacker).total))

    def _shake_loose(self, scene: Scene, struck: Combatant) -> None:
        if struck.conscious and (weapons := weapons_in_hand(scene, struck)):
            save = roll_skill(scene, struck, self._die(scene, "save"), skill(struck, "endurance"))
            if against_total(scene, save, self.check) < Degree.SUCCESS:
                for weapon in weapons:
                    scene.record(ItemDropped(struck.id, weapon.id))

    def _die(self, scene: Scene, name: str) -> str:
        command, second = scene.command, SECOND[name]
        if not isinstance(command, ShieldBash) or command.who != self.attacker.id:
            return name
        taken = command.bash and any(type(event) is Rolled and event.name == name for event in scene.events)
        return second if taken or scene.dice.has(second) else name


def bash_as_reaction(scene: Scene, command: AnyAttack, attack: Blow) -> None:
    """It stops nothing: the attack goes on, whatever became of the attacker."""
    basher, shield = _basher(scene, command)
    scene.record(Reacted(basher.id, attack.attacker.id, "bash"))
    check = react(scene, command, basher, "defense", defense_terms(basher, "bash"))
    degree = conclude(scene, against_roll(scene, check, attack.check))
    blow = ShieldBlow(basher, attack.attacker, shield, check, shield=shield)
    blow.resolve(scene, degree)
    if degree == Degree.CRITICAL_SUCCESS:
        perfect_block(scene, attack, basher)
    scene.resumed = True
    attack.resolve(scene, against_passive(scene, attack))
    blow.push(scene)


def require_basher(scene: Scene, command: AnyAttack) -> None:
    basher, shield = _basher(scene, command)
    require_reaction(scene, basher)
    require_whole(scene, basher, shield)


def _basher(scene: Scene, command: AnyAttack) -> tuple[Combatant, Item]:
    if command.by == command.who or (command.by and command.by not in scene.state.combatants):
        raise impossible("--by must name someone in the fight other than the attacker.")
    basher = scene[command.by or command.target]
    if not (shield := shield_in_hand(basher)):
        raise impossible(f"{basher.name} has no shield in hand.")
    return basher, shield


def _ruled_damage(scene: Scene, basher: Combatant) -> str:
    """The ruling's dice, which are a placeholder until the GM chooses others."""
    dice = scene.ruling("bash-damage")
    if dice == scene.rules.ruling("bash-damage").choices[0]:
        mend = f"`set {quote(basher.name)} bash-damage=DICE`"
        scene.record(Cautioned(f"The bash damage of {dice} is a placeholder; set the real one with {mend}."))
    return dice
