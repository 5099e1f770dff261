"""The d20 tests: what they all share, and then saves and checks."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from ... import kit
from ...kit import Addition, Combatant, Roll, Term
from .stats import SKILLS, Scene, check_bonus, save_bonus

A = TypeVar("A", bound=Hashable)

ADVANTAGE, DISADVANTAGE = kit.ADVANTAGE
COVER = {"": 0, "half": 2, "three-quarters": 5}
FAIL_STR_AND_DEX = ("stunned", "paralyzed", "petrified", "unconscious")
DEX_SAVES = {"restrained": DISADVANTAGE, "dodging": ADVANTAGE}
CHECKS = {"poisoned": DISADVANTAGE, "frightened": DISADVANTAGE}
NO_FACTS = {"magical": 0, "concentration": 0}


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


class RolledTest(msgspec.Struct, frozen=True):
    """A d20 and the dice that are `added` to it. `shown` is the total, for the record and not to decide by."""

    who: Combatant
    die: Roll
    added: tuple[Roll, ...]
    shown: int

    def ask(self, question: Callable[[int, int], A]) -> A:
        """Put a pure question to its natural face and its total."""
        fixed = self.shown - self.die.shown - sum([each.shown for each in self.added])

        def of_faces(face: int, *more: int) -> A:
            return question(face, face + fixed + sum(more))

        return self.die.ask_with(self.added, of_faces)


def roll_test(
    scene: Scene, who: Combatant, die: str, what: str, terms: Sequence[Term], additions: Sequence[Addition]
) -> RolledTest:
    """The first of the `terms` is their own bonus. Of two additions with one name, the greater counts."""
    by_name = {(each.name, each.hook): each for each in sorted(additions, key=lambda each: each.points)}
    added, more = scene.rolled_terms(list(by_name.values()))
    terms = [*terms, ("exhaustion", -2 * who.level("exhaustion")), *more]
    check = kit.roll_d20(scene, who, die, terms, what=what, sheet=terms[0][1], personal=die not in ("attack", "check"))
    return RolledTest(who, check.die, tuple(added), check.shown)


def inspired(scene: Scene, test: RolledTest) -> RolledTest:
    """With what may be added to a test that has failed."""
    added, terms = scene.rolled_terms(scene.additions("failed-test", None, test.who))
    if not terms:
        return test
    return replace(test, added=(*test.added, *added), shown=scene.reckon("total", [("before", test.shown), *terms]))


def meets(scene: Scene, test: RolledTest, dc: int, what: str) -> bool:
    def is_met(_: int, total: int) -> bool:
        return total >= dc

    passed = test.ask(is_met) or (test := inspired(scene, test)).ask(is_met)
    scene.record(kit.Checked(test.who.id, what, test.shown, dc, "success" if passed else "failure"))
    return passed


def roll_save(
    scene: Scene,
    who: Combatant,
    statistic: str,
    die: str,
    terms: Sequence[Term],
    edges: Sequence[Addition],
    **facts: int,
) -> RolledTest:
    """`statistic` is a score, or death."""
    bonus = 0 if statistic == "death" else save_bonus(who, statistic)
    additions = [*edges, *edges_of(who, DEX_SAVES if statistic == "dex" else {})]
    additions += scene.additions("save", None, who, statistic=statistic, **NO_FACTS | facts)
    return roll_test(scene, who, die, f"{who.name}'s {statistic} save", [("bonus", bonus), *terms], additions)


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
