"""`grapple`, `shove`, `escape`, `stand` and `check`."""

from msgspec.structs import replace

from ... import kit
from ...kit import ACTOR, ADVANTAGE_FLAGS, TARGET, Combatant, Deed, Held, Refusal, Rolling, Verb, Word
from .conditions import ESCAPE, HELD, impose
from .rolls import passes, saves_as_told
from .stats import SCORES, SKILLS, Scene, check_bonus, dc_with, modifier, save_bonus, size_of
from .to_hit import require_target
from .turns import spend_action, spend_attack, spend_reaction

OUTCOMES = SUCCESS, FAILURE = "success", "failure"
STATISTICS = (*SCORES, *[f"{score}-save" for score in SCORES], *SKILLS)


class Test(Rolling, frozen=True, kw_only=True):
    advantage: bool = False
    disadvantage: bool = False


class Grapple(Test, frozen=True):
    who: str
    target: str
    reaction: bool = False


class Shove(Grapple, frozen=True):
    pass


def grapple_or_shove(scene: Scene, command: Grapple) -> None:
    """It takes the place of an attack. The outcome is the attacker's."""
    (spend_reaction if command.reaction else spend_attack)(scene, scene[command.who])
    who, target = kit.opponents(scene, command)
    verb = scene.grammar.verb_name(command)
    require_target(scene, who, target)
    if size_of(target) > size_of(who) + 1:
        scene.forbid("size", f"{target.name} is too large for {who.name} to {verb}.", "One size larger is the most.")
    scene.record(kit.Fact(verb, f"{{who}} tries to {verb} {{target}}", who.id, target.id, seen="all", headline=True))
    statistic = max(("str", "dex"), key=lambda score: save_bonus(target, score))
    if scene.conclude(FAILURE if saves_as_told(scene, target, statistic, _hold_dc(who)) else SUCCESS) == FAILURE:
        return
    if isinstance(command, Shove):
        impose(scene, target, "prone")
    else:
        impose(scene, target, "grappled", of=who.id, escape=_hold_dc(who))


def _hold_dc(who: Combatant) -> int:
    return dc_with(who, modifier(who, "str"))


class Escape(Test, frozen=True):
    who: str
    dc: int | None = None


def escape(scene: Scene, command: Escape) -> None:
    """From the newest hold, with the better skill."""
    who = scene[command.who]
    spend_action(scene, who)
    holds = [(name, held) for name, held in who.instances() if name == "grappled" or ESCAPE in dict(held.terms)]
    holds = holds or [(name, held) for name, held in who.instances() if name in HELD and command.dc is not None]
    if not holds:
        raise Refusal(f"{who.name} is not grappled.", "For any other hold, give its --dc.")
    name, held = holds[-1]
    dc = _escape_dc(scene, who, held) if command.dc is None else command.dc
    scene.record(kit.Fact("escape", "{who} tries to escape", who.id, seen="all", headline=True))
    skill = max(("athletics", "acrobatics"), key=lambda skill: check_bonus(who, skill))
    if scene.conclude(SUCCESS if passes(scene, who, skill, dc) else FAILURE) == SUCCESS:
        scene.end_source(who, name, held)


def _escape_dc(scene: Scene, who: Combatant, held: Held) -> int:
    if ESCAPE in dict(held.terms):
        return int(dict(held.terms)[ESCAPE])
    if not held.source:
        raise Refusal(f"Nobody is named as holding {who.name}.", "Give the --dc.", field="dc")
    return _hold_dc(scene[held.source])


def stand(scene: Scene, command: kit.Stand) -> None:
    who = scene[command.who]
    for name in HELD:
        if name in who.conditions:
            scene.forbid(name, f"{who.name} is {name}, and cannot stand.", f"`escape {who.name}` may end it.")
    kit.stand(scene, command, cost=0)


def drop(scene: Scene, command: kit.Drop) -> None:
    """It is no action, so it takes nobody's turn."""
    who = scene[command.who]
    scene.record(kit.ItemDropped(who.id, scene.held(who, command.item).id))


class Check(Test, frozen=True):
    who: str
    statistic: str
    dc: int | None = None


def check(scene: Scene, command: Check) -> None:
    """It costs nothing, and leaves the turn where it is."""
    who = scene[command.who]
    if command.dc is None:
        raise kit.Misuse("check needs its DC.", "Add --dc N.", field="dc")
    kit.require_able(scene, who, ("dead",))
    what = command.statistic.replace("-", " ")
    scene.record(kit.Fact("check", "{who} rolls {detail}", who.id, detail=what, seen="all", headline=True))
    scene.conclude(SUCCESS if passes(scene, who, command.statistic, command.dc) else FAILURE)


DC = kit.option("dc", "number", "N", "The DC to meet.")
HOLD_FLAGS = (
    *[
        replace(word, help=word.help.replace("Roll", "The target saves"), title=f"they save with {word.field}")
        for word in ADVANTAGE_FLAGS
    ],
    kit.switch("reaction", "Make it as an Opportunity Attack."),
)
GRAPPLE = Verb("grapple", "Fight", "Grab someone, in place of an attack.", "grapple Ann Ogre 12", args=(ACTOR, TARGET))
SHOVE = Verb("shove", "Fight", "Knock someone prone, in place of an attack.", "shove Ann Ogre 12", args=(ACTOR, TARGET))
ESCAPE_VERB = Verb("escape", "Fight", "Try to break free of a grapple.", "escape Ann 14", args=(ACTOR,))
STATISTIC = Word("statistic", "choice", "STAT", choices=STATISTICS)
CHECK = Verb(
    "check",
    "Fight",
    "Roll an ability check, a skill check or a saving throw.",
    "check Ann dex-save --dc 15 9",
    args=(ACTOR, STATISTIC),
)
DEEDS = {
    Grapple: Deed(grapple_or_shove, HOLD_FLAGS, {"save": 20}, ("save",), OUTCOMES, GRAPPLE),
    Shove: Deed(grapple_or_shove, HOLD_FLAGS, {"save": 20}, ("save",), OUTCOMES, SHOVE),
    Escape: Deed(escape, (*ADVANTAGE_FLAGS, DC), {"check": 20}, ("check",), OUTCOMES, ESCAPE_VERB),
    Check: Deed(check, (*ADVANTAGE_FLAGS, DC), {"check": 20}, ("check",), OUTCOMES, CHECK),
    kit.Stand: Deed(stand),
    kit.Drop: Deed(drop),
}
