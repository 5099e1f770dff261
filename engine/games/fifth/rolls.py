"""The d20 tests: what they all share, and then saves and checks."""

from collections.abc import Iterable, Sequence

import msgspec

from ... import kit
from ...kit import Addition, Check, Combatant, Term
from .stats import SKILLS, Scene, check_bonus, save_bonus

ADVANTAGE, DISADVANTAGE = kit.ADVANTAGE
COVER = {"": 0, "half": 2, "three-quarters": 5}
FAIL_STR_AND_DEX = ("stunned", "paralyzed", "petrified", "unconscious")
DEX_SAVES = {"restrained": DISADVANTAGE, "dodging": ADVANTAGE}
CHECKS = {"poisoned": DISADVANTAGE, "frightened": DISADVANTAGE}


class Circumstances(msgspec.Struct, frozen=True):
    """What only the map knows, as the GM's flags tell it."""

    advantage: bool = False
    disadvantage: bool = False
    cover: str = ""
    near: bool = False
    far: bool = False

    @classmethod
    def of(cls, scene: Scene) -> "Circumstances":
        return msgspec.convert(scene.command, cls, from_attributes=True)

    @property
    def edges(self) -> list[Addition]:
        given = {ADVANTAGE: self.advantage, DISADVANTAGE: self.disadvantage}
        return [Addition("the GM", hook=hook) for hook in given if given[hook]]


def edges_of(who: Combatant, table: dict[str, str], whose: str = "being") -> list[Addition]:
    """The advantage and disadvantage that a table gives for their conditions."""
    return [Addition(f"{whose} {name}", hook=table[name]) for name in who.conditions if name in table]


def net_edge(additions: Iterable[Addition]) -> str:
    """Any advantage with any disadvantage is neither."""
    edges = {each.hook for each in additions if each.hook}
    return edges.pop() if len(edges) == 1 else ""


def roll_test(
    scene: Scene, who: Combatant, die: str, what: str, terms: Sequence[Term], additions: Sequence[Addition]
) -> Check:
    """The first of the `terms` is their own bonus. Of two additions with one name, the greater counts."""
    additions = list(
        {(each.name, each.hook): each for each in sorted(additions, key=lambda each: each.points)}.values()
    )
    terms = [*terms, ("exhaustion", -2 * who.level("exhaustion")), *scene.terms_of(additions)]
    personal = die not in ("attack", "check")
    return kit.roll_d20(scene, who, die, terms, what=what, sheet=terms[0][1], personal=personal)


def inspired(scene: Scene, check: Check) -> Check:
    """With what may be added to a test that has failed."""
    if not (terms := scene.terms_of(scene.additions("failed-test", None, check.who))):
        return check
    scene.reckon(check.name, [("before", check.shown), *terms])
    return Check(check.who, check.name, check.die, check.bonus + kit.sum_of(terms))


def meets(scene: Scene, check: Check, dc: int, what: str) -> bool:
    def is_met(check: Check) -> bool:
        return not check.die.at_most(dc - check.bonus - 1)

    passed = is_met(check) or is_met(check := inspired(scene, check))
    scene.record(kit.Checked(check.who.id, what, check.shown, dc, "success" if passed else "failure"))
    return passed


def roll_save(
    scene: Scene,
    who: Combatant,
    statistic: str,
    die: str,
    terms: Sequence[Term],
    edges: Sequence[Addition],
    **facts: int,
) -> Check:
    """`statistic` is a score, or death."""
    bonus = 0 if statistic == "death" else save_bonus(who, statistic)
    additions = [*edges, *edges_of(who, DEX_SAVES if statistic == "dex" else {})]
    additions += scene.additions("save", None, who, statistic=statistic, **NO_FACTS | facts)
    return roll_test(scene, who, die, f"{who.name}'s {statistic} save", [("bonus", bonus), *terms], additions)


NO_FACTS = {"magical": 0, "concentration": 0}


def saves(
    scene: Scene,
    who: Combatant,
    statistic: str,
    dc: int,
    die: str = "save",
    terms: Sequence[Term] = (),
    edges: Sequence[Addition] = (),
    **facts: int,
) -> bool:
    helpless = [name for name in FAIL_STR_AND_DEX if name in who.conditions and statistic in ("str", "dex")]
    what = "concentration save" if die == "concentration" else f"{statistic} save"
    if helpless:
        scene.remark(f"{who.name} is {helpless[0]}, and fails the save with no roll")
    elif meets(scene, roll_save(scene, who, statistic, die, terms, edges, **facts), dc, what):
        return True
    return is_saved_anyway(scene, who, statistic, **facts)


def is_saved_anyway(scene: Scene, who: Combatant, statistic: str, **facts: int) -> bool:
    if turned := scene.additions("failed-save", None, who, statistic=statistic, **NO_FACTS | facts):
        scene.remark(f"{turned[0].name} makes it a success")
        scene.moment_is_over()
    return bool(turned)


def saves_as_told(
    scene: Scene, who: Combatant, statistic: str, dc: int, *, covers: bool = True, magical: bool = False
) -> bool:
    """The die `save`, with the GM's flags, unless those are for an attack."""
    is_an_attack = isinstance(scene.command, kit.Attack) or ("attack", "") in scene.dice_thrown
    given = Circumstances() if is_an_attack else Circumstances.of(scene)
    is_covered = covers and statistic == "dex" and who.id in scene.command.all_targets
    terms = [("cover", COVER[given.cover] if is_covered else 0), *scene.mods()]
    return saves(scene, who, statistic, dc, "save", terms, given.edges, magical=magical)


def passes(scene: Scene, who: Combatant, statistic: str, dc: int) -> bool:
    """The die `check`, with a score, a skill, or a save such as dex-save."""
    edges = Circumstances.of(scene).edges
    if statistic.endswith("-save"):
        return saves(scene, who, statistic.removesuffix("-save"), dc, "check", scene.mods(), edges)
    score, skill = SKILLS.get(statistic, statistic), statistic if statistic in SKILLS else ""
    additions = [*edges, *edges_of(who, CHECKS), *scene.additions("check", who, who, statistic=score, skill=skill)]
    terms = [("bonus", check_bonus(who, statistic)), *scene.mods()]
    return meets(scene, roll_test(scene, who, "check", f"{who.name}'s {statistic}", terms, additions), dc, statistic)
