"""What a hit or a save does, clause by clause. Reading stops where a sentence is not understood, and says so."""

import re
from collections.abc import Callable
from itertools import groupby

from msgspec import Struct

from ..stats import SIZES
from .sheet import Table, filled
from .wording import AMOUNT, CONDITION, CREATURE, DAMAGE, DAMAGE_TYPE, SIZE, sentences, typed_damage

KINDS = rf"(?:{CREATURE}|elf)(?:,? (?:or |and )?(?:an? )?(?:{CREATURE}|elf))*"
TESTS = {
    r"(?:it is )?(?:an? )?(?:creature|flammable object)(?: or a flammable object)?": "",
    r"that isn't being worn or carried|and|that(?= has)": "",
    r"ME (?:isn't already \w+ a creature|doesn't have \w+ other creatures grappled)": "DOUBT",
    r"(?:it )?doesn't (?:already )?have (?:an infernal wound|one)": "DOUBT",
    r"during the first round of (?:each )?combat": "round == 1",
    r"(?:it )?has (\d+) hit points or fewer": r"target.hp.now <= \1",
    r"ME (?:is bloodied|has half (?:of )?its hit points or fewer)": "owner.bloodied",
    r"it is bloodied": "target.bloodied",
    r"it doesn't have all its hit points": "target.hp.now < target.hp.max",
    r"(?:it is )?(grappled|prone)(?: by ME)?": r"'\1' in target.conditions",
    r"(?:ME|the attack roll) ha[ds] advantage(?: on the attack roll)?": "advantage",
    r"it is reduced to 0 hit points by this attack": "target.hp.now == 0",
}
"""DOUBT stands for what cannot be tested, and is seldom so: the effect is applied, and the GM is told."""

FEET = r"(?:up to )?(\d+) feet"
AWAY = r"(?: straight)?(?: away)?(?: from (?:ME|itself|it))?"
COMMANDS = {
    rf"(?:(?:is |be )?pushed|ME pushes it) {FEET}{AWAY}": r"push {target} \1",
    rf"(?:(?:is |be )?pulled|ME (?:pulls|moves) it) {FEET}(?: straight)? towards? (?:ME|itself|it)": (
        r"note {target} is pulled up to \1 feet closer."
    ),
    r"is immune to [^,]{1,60} for (?:the next )?(\d+) hours": r"note {target} is safe from this for \1 hours.",
    r"(?:its hit point maximum (?:decreases|is reduced)|have its hit point maximum reduced) by an amount equal to the "
    rf"(?:({DAMAGE_TYPE}) )?damage(?: taken| it takes)?": r"drain {target} \1",
    r"ME regains hit points equal to (?:that amount|the damage it takes)": "siphon {target}",
    rf"ME regains ({AMOUNT}) hit points": r"heal {owner} \1",
    rf"regains ({AMOUNT}) hit points": r"heal {target} \1",
    rf"gains ({AMOUNT}) temporary hit points": r"set {target} temp=\1",
    r"drops? to 0 hit points": "damage {target} {target.hp.now + target.temp.now}",
    r"dies?(?=$|,| if it is reduced)": "condition {target} dead",
    r"gains? (?:1 exhaustion level|(?:1|one) level of exhaustion)": (
        "condition {target} exhaustion {target.conditions.exhaustion + 1}"
    ),
    r"can't be targeted by ME's (\w+)": r"note {target} is safe from the \1 while held.",
    r"ME can make one (\w+) attack against it$": r"strike {target} \1",
    r"starts burning": "condition {target} burning --each-turn '1d4 fire'",
    r"(?:which is )?no longer grappled|the grapple(?:d condition)? ends": "condition {target} grappled --end",
}
LASTING = {
    r"can't (?:take|use) reactions": "no-reactions",
    r"can't regain hit points(?! \w+ (?:by|it))": "no-healing",
    r"has disadvantage on the next attack roll it makes": "sapped --ends roll",
    r"its speed (?:decreases|is reduced) by (\d+) feet": r"slower-by-\1-feet",
    r"the next attack roll made against it before the (start|end) of ME's next turn has advantage": (
        r"exposed --ends roll --until \1 --of {owner}"
    ),
    r"its speed is halved": "speed-halved",
    r"its speed is 0|have its speed reduced to 0": "speed-zero",
    r"(?:takes a (-\d) penalty to|gains a \+(\d) bonus to) ac": r"changed-ac --defence \1\2",
    r"its ac increases by (\d)": r"changed-ac --defence \1",
    r"(?:is |be |becomes? )(cursed|swallowed|engulfed|diseased|possessed)(?: by ME)?": r"\1",
    r"ME swallows it": "swallowed",
    r"is transported to a harmless demiplane": "banished",
    r"receives an infernal wound": "wounded",
    r"ha(?:s|ve) disadvantage on .+?(?= for \d| until |$)|can (?:take either|move or take) .+? not both": "hindered",
}
"""Conditions of our own naming."""
ONLY_MARKS = ("cursed", "swallowed", "engulfed", "diseased", "possessed", "banished", "wounded", "hindered")
"""These are kept and timed, but what they mean is the GM's."""
DURATIONS = {
    r"(?:until|before) the (start|end) of ME's next turn": r"--until \1 --of {owner}",
    r"(?:until|before) the (start|end) of its next turn": r"--until \1",
    r"for (\d+) (minute|hour)s?": r"--\2s \1",
    r"for 1 day": "--hours 24",
    r"for (\d+) rounds?": r"--until start --of {owner} --rounds \1",
}
MOVES = (
    r"(?:ME |it )?(?:can )?(?:then )?(?:moves?|fl(?:y|ies)|teleports?) up to (?:half )?(?:its (?:\w+ )?speed|\d+ feet)"
    r"(?: to an unoccupied space it can see)?(?: without provoking opportunity attacks)?"
)
IDLE = [
    MOVES,
    r"ONCE|is pulled into ME's space|ME (?:then )?(?:disappears|enters its space)",
    r"from (?:one of|both|all) [\w' ]{1,30}?(?=$|,)",
    r"begins to turn to stone|instead of the \w+ condition|only$|by webbing",
    r"(?:isn't|is not) (?:knocked |pushed |flung away or knocked )?\w+(?: or knocked prone)?(?=$|,)",
    r"being underwater doesn't grant resistance (?:to|against) this (?:fire )?damage",
    r"(?:this|the) reduction lasts until it finishes a long rest",
    r"dies if this \w+ reduces its hit point maximum to 0",
    r"while it has any exhaustion levels, it appears \w+ years older",
    r"hit or miss: the \w+ returns to ME's hand[\w ]*",
    r"if it is a flammable object that isn't being worn or carried, it (?:starts burning|catches fire)",
    r"ME has \w+ \w+, each of which can grapple (?:only )?one target",
]
"""What is the map's, or what the rules do anyway."""
ASIDE = r"(?:is|be|can't|has)(?: (?!(?:if|when|until|unless|while|or|and|for|instead)\b)[\w']+){1,14}(?=,| and )"
"""A clause that is not understood, but on which the next does not hang."""
JOINT = re.compile(r"^(?:[ ,;-]|(?:and|but|it|then|in addition)\b)+")
WAKING = r"(?:,? or (?:if |until )?(?:someone|an?(?:other)? creature)[\w ]{0,60}(?:wake it|awake))?"


class Effect(Struct):
    """A command. One that imposes a `condition` may have a `time`, or be tied to a `host` condition."""

    command: str
    test: str = ""
    condition: str = ""
    time: str = ""
    host: str = ""

    def __str__(self) -> str:
        tie = f"--while {self.host} --of {{target}}" if self.host else ""
        return " ".join(filter(None, [self.command, self.time, tie]))


def all_of(*tests: str) -> str:
    return " and ".join(dict.fromkeys(filter(None, tests)))


def size_test(largest: str) -> str:
    return f"target.size in {SIZES[: SIZES.index(largest) + 1]}" if largest != "tiny" else "target.size == 'tiny'"


def type_test(words: str, *, negated: bool) -> str:
    kinds = re.findall(CREATURE, words)
    if negated:
        return all_of(*[f"target.type != '{kind}'" for kind in kinds])
    return f"target.type in {tuple(kinds)}" if len(kinds) > 1 else f"target.type == '{kinds[0]}'"


def _as_commands(effects: list[Effect]) -> list[str | Table]:
    found: list[str | Table] = []
    for test, group in groupby(effects, lambda effect: effect.test):
        commands = [str(effect) for effect in group]
        found += [{"if": test, "do": commands}] if test else commands
    return found


class Reading:
    """The effects of a text, by the outcome that they follow. It is `whole` unless something is left to the GM."""

    def __init__(self, text: str = "") -> None:
        self.outcomes: dict[str, list[Effect]] = {name: [] for name in ("ANY", "FAILURE", "SUCCESS", "EITHER")}
        self.save, self.save_test, self.half, self.whole = "", "", False, True
        self._outcome, self._lost, self._last_test = "ANY", False, ""
        # Of the sentence in hand: its effects, and what its opening words say of them all.
        self._new: list[Effect] = []
        self._opening = Effect("")
        self.read(text)

    def read(self, text: str) -> None:
        """Up to any second save. One that is only made in some case is passed over."""
        text = re.sub(r"(SAVE .*\. )if [^.]*SAVE \w+ \d+\. FAILURE: [^.]*", r"\1UNREAD", text, count=1)
        for sentence in sentences(text):
            if self.save and "SAVE" in sentence:
                self.whole = False
                return
            if heading := re.match(r"([A-Z]+): ?", sentence):
                self._outcome, sentence = heading[1], sentence[heading.end() :]
                self._lost = not self.save or self._outcome == "OTHER"
            self._new, self._opening = [], Effect("")
            if self._outcome == "SECOND":
                self._second_failure(sentence)
            elif self._outcome == "OTHER" or not self._sentence(sentence):
                self.whole = False
            if not self._lost:
                self.outcomes.get(self._outcome, []).extend(self._new)
            elif self._new:
                self.whole = False

    def table(self) -> Table:
        """The keys of an ability that does all this."""
        do, failure, success, either = [_as_commands(effects) for effects in self.outcomes.values()]
        if not self.save:
            return {"do": do} if do else {}
        roll: Table = {"save": self.save, "failure": failure or "note {target} fails the save.", "success": success}
        if self.half and failure:
            roll["success"] = "half"
            either += [{"if": "outcome == 'success'", "do": success}] if success else []
        roll = filled(roll | {"then": either})
        if do and self.save_test:
            return {"do": [*do, {"if": self.save_test} | roll]}
        return {"if": self.save_test, "do": do} | roll

    def test(self, text: str) -> str | None:
        """The expression for what follows an "if", or None."""
        tests: list[str] = []
        while text := text.strip(" ,"):
            if found := re.match(rf"(?:it is )?(?:an? )?({SIZE}) or smaller", text):
                tests.append(size_test(found[1]))
            elif found := re.match(rf"(?:it is )?(?:an? )?(non-|other than |that isn't )?(?:an? )?({KINDS})\b", text):
                if not found[1] and "elf" in found[2]:
                    return None
                tests += [type_test(found[2], negated=bool(found[1])), "DOUBT" if "elf" in found[2] else ""]
            elif row := _first(TESTS, text):
                found = row[0]
                tests.append(row[1])
            else:
                return None
            text = text[found.end() :]
        if "DOUBT" in tests:
            self.whole = False
        return all_of(*[test for test in tests if test != "DOUBT"])

    def _sentence(self, text: str) -> bool:
        while text := JOINT.sub("", text):
            count = len(self._new)
            end = self._clause(text)
            if not end and (aside := re.match(ASIDE, text)):
                self.whole, text = False, text[aside.end() :]
                continue
            if not end:
                # What follows a sentence that made no sense may hang on it.
                self._lost = self._lost or not (self._new or self._opening.host or text.startswith(("with", "until")))
                return False
            text = text[end:]
            is_open = text and JOINT.sub("", text) == text.lstrip()
            if is_open and self._new[count:] and not self._goes_on(text.strip(), self._new[-1]):
                del self._new[count:]
                return False
        return True

    def _goes_on(self, text: str, effect: Effect) -> bool:
        """Whether an effect stands, given that more words follow with no "and" between."""
        if text.startswith("if "):
            return self.test(text[3:].partition(",")[0]) is not None
        if effect.condition:
            return bool(re.match(r"(?:until|before|for|by|with|while|from|in|due to|as)\b|\(", text))
        return text.startswith("of the type")

    def _clause(self, text: str) -> int:
        """Reads the clause that the text begins with. Returns where it ends, or 0."""
        if found := re.match("|".join(IDLE), text):
            return found.end()
        for pattern, read in CLAUSES.items():
            if (found := re.match(pattern, text)) and read(self, found):
                return found.end()
        if row := _first(DURATIONS, text):
            self._time(row[1], self._new)
        elif row := _first(LASTING, text):
            self._impose(row[1])
        elif row := _first(COMMANDS, text):
            self._command(row[1].strip())
        return row[0].end() if row else 0

    def _command(self, command: str) -> None:
        if command == "siphon {target}" and self._new and self._new[-1].command.startswith("drain"):
            command = self._new[-1].command.replace("drain", "siphon")
        if command in ("drain {target}", "siphon {target}"):
            command += " all"
        self._new.append(Effect(command, self._opening.test))

    def _impose(self, words: str) -> None:
        name, opening = words.split()[0], self._opening
        self._new.append(Effect(f"condition {{target}} {words}", opening.test, name, opening.time, opening.host))
        if name in ONLY_MARKS:
            self.whole = False

    def _conditions(self) -> list[Effect]:
        """Those so far that may end in some way of their own."""
        effects = [*self.outcomes["FAILURE" if self.save else "ANY"], *self._new]
        effects = list({id(each): each for each in effects}.values())
        return [each for each in effects if each.condition not in ("", "prone") and not each.host]

    def _time(self, flags: str, effects: list[Effect]) -> None:
        if not effects:
            self._opening.time = flags
        for effect in effects:
            if effect.condition not in ("", "prone") and not effect.time and not effect.host:
                effect.time = flags if effect.condition != "grappled" or effect is effects[-1] else ""

    def _second_failure(self, sentence: str) -> None:
        first = [each for each in self._conditions() if "--until-save" in each.command]
        found = re.match(rf"it is ({CONDITION})", sentence)
        if not first or (found and "--else" in first[0].command):
            self.whole = False
        elif found:
            first[0].command += f" --else {found[1]}"
            self._new = first[:1]
            # What a save gives way to has no saves of its own.
            self.whole &= self._sentence(sentence[found.end() :]) and "REPEAT" not in sentence
            self._new = []
        else:
            self.whole &= self._sentence(sentence)

    def on_if(self, found: re.Match[str]) -> bool:
        if (test := self.test(found[1])) is None:
            return False
        self._last_test = test
        if self._new and found.string[found.end() :][:4] != ", it":
            self._new[-1].test = all_of(self._new[-1].test, test)
        else:
            self._opening.test = all_of(self._opening.test, test)
        return True

    def on_otherwise(self, _: re.Match[str]) -> bool:
        self._opening.test = f"not ({self._last_test})"
        return bool(self._last_test)

    def on_save(self, found: re.Match[str]) -> bool:
        self.save, self.save_test = found[1], self._opening.test
        self.whole &= not found[2]
        return True

    def on_half(self, _: re.Match[str]) -> bool:
        self.half = self._outcome == "SUCCESS"
        return self.half

    def on_damage(self, found: re.Match[str]) -> bool:
        self._command(f"damage {{target}} {typed_damage(found[1])}")
        return True

    def on_each_turn(self, found: re.Match[str]) -> bool:
        if "infernal wound" in found.string:
            self._impose("wounded")
            self._opening.host = "wounded"
        hosts = [each for each in self._conditions() if each.condition == self._opening.host]
        for host in hosts[:1]:
            host.command += f" --each-turn '{typed_damage(found[1])}'"
        return bool(hosts)

    def on_condition(self, found: re.Match[str]) -> bool:
        for name in re.findall(CONDITION, found[1]):
            self._impose(f"{name} --escape {found[2]}" if found[2] and name == "grappled" else name)
        return True

    def on_while(self, found: re.Match[str]) -> bool:
        hosts = [each for each in self._conditions() if each.condition == found[1]]
        if hosts and self._new and self._new[-1] is not hosts[0]:
            self._new[-1].host = found[1]
        elif hosts:
            self._opening.host, self._opening.test = found[1], hosts[0].test
        return bool(hosts)

    def on_repeat(self, found: re.Match[str]) -> bool:
        """One save ends them all."""
        if not (conditions := self._conditions()) or not self.save:
            return False
        if "--until-save" not in conditions[0].command:
            conditions[0].command += f" --until-save '{self.save}'"
        for other in conditions[1:]:
            other.host, other.time = conditions[0].condition, ""
        return True

    def on_lasts(self, found: re.Match[str]) -> bool:
        row = _first(DURATIONS, found[1] or f"for {found[2]}")
        if not row or not self._conditions():
            return False
        self._time(row[1], self._conditions())
        return row[0].end() == len(row[0].string)

    def on_waking(self, _: re.Match[str]) -> bool:
        conditions = [each for each in (*self.outcomes["FAILURE"], *self._new) if each.condition]
        if not conditions or not self.whole:
            return False
        conditions[-1].command += " --ends damage"
        return True

    def on_escape(self, found: re.Match[str]) -> bool:
        holds = [each for each in self._conditions() if each.condition == "restrained"]
        for hold in holds[:1]:
            hold.command += f" --escape {found[1]}"
        return bool(holds)


CLAUSES: dict[str, Callable[[Reading, re.Match[str]], bool]] = {
    r"if ([^,]+)": Reading.on_if,
    r"otherwise": Reading.on_otherwise,
    r"SAVE (\w+ \d+)( DOUBT)?": Reading.on_save,
    r"(?:takes )?(?:only )?half (?:the |as much )?(?:\w+ )?damage": Reading.on_half,
    rf"(?:takes?|loses?) ({DAMAGE}|{AMOUNT} hit points) at the start of each of its turns": Reading.on_each_turn,
    rf"(?:takes? )?({DAMAGE})": Reading.on_damage,
    rf"(?:(?:is|be|becomes?|falls?) )?(?:knocked )?({CONDITION}(?:,? (?:and )?{CONDITION})*)"
    r"(?: by (?:ME|it))?(?: \(escape dc ?(\d\d?)\))?": Reading.on_condition,
    r"while (\w+)(?: in this way)?": Reading.on_while,
    r"as an action, it can make a dc (\d\d?) strength check, [\w ]+ on a success": Reading.on_escape,
    r"REPEAT(?: ONCE MORE)?": Reading.on_repeat,
    r"(?:this effect lasts|these effects last) (.+)|after (\d+ minutes?), it succeeds automatically": Reading.on_lasts,
    r"(?:(?:this effect|which) ends (?:early )?(?:for (?:it|a creature) )?if|wakes up if|(?:or )?until) "
    rf"it takes (?:any )?damage{WAKING}": Reading.on_waking,
}


def _first(table: dict[str, str], text: str) -> tuple[re.Match[str], str] | None:
    for pattern, template in table.items():
        if found := re.match(pattern, text):
            return found, found.expand(template)
    return None
