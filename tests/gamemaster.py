"""A GM who types at random, but looks at the fight first: nearly every line makes sense where it is typed."""

from contextlib import suppress
from keyword import iskeyword
from pathlib import Path
from typing import NamedTuple

from shieldlog.engine import Refusal
from shieldlog.engine.commands.drafts import draft
from shieldlog.engine.commands.quoting import quote
from shieldlog.engine.commands.write import write
from shieldlog.engine.kit.judge import Judge
from shieldlog.engine.kit.questions import Answers, ChoiceQuestion, attempt
from shieldlog.events import Rolled
from shieldlog.projections.evolve import fold

AMOUNTS = ["2", "5", "9", "d8", "2d6+1", "2d4 + 1d6", "3d4kh2"]
DURATIONS = ["", "--rounds 1", "--rounds 2", "--until start", "--until end"]
NEWCOMERS = ["Wolf", "Vole", "Hag", "Imp", "Troll", "Yeti", "Djinn"]
WEIGHTS = {
    "attack": 12,
    "act": 3,
    "cast": 2,
    "next": 4,
    "condition": 4,
    "damage": 2,
    "set": 2,
    "amend": 3,
    "encounter": 0.4,
}
"""Any other verb has 1, but for these, which are seldom possible."""
WEIGHTS |= {"act": 3, "cast": 2, "stand": 8, "recover": 3, "ready": 6, "redo": 12, "escape": 3}


class Game(NamedTuple):
    """What cannot be read from a game's declarations: values that make sense in it."""

    books: list[str]
    cast: list[str]
    monster: str
    keys: list[str]
    flags: dict[str, list[str]]
    definitions: tuple[str, ...] = ()
    texts: dict[str, list[str]] = {}  # noqa: RUF012
    """What a verb cannot do without, after its names."""


class NotNow(Exception):
    """The fight offers nothing for this verb."""


class Actions:
    """Lines for one state of a fight. A method is named for its verb; any other verb is typed as it is declared."""

    def __init__(self, rng, game, fight, state):
        self.rng, self.game, self.fight, self.state = rng, game, fight, state
        self.system = fight.rules.system
        self.grammar = fight.rules.grammar
        self.verbs = {name: verb for name, verb in self.grammar.verbs.items() if verb.command}
        self.everyone = list(state.combatants.values())
        self.present = [who for who in self.everyone if not who.gone]

    def line(self, *names):
        names = names or list(self.verbs)
        while True:
            [name] = self.rng.choices(names, [WEIGHTS.get(name, 1) for name in names])
            with suppress(NotNow):
                return " ".join(filter(None, [name, *self.words(name)]))

    def words(self, name):
        method = getattr(self, f"{name}_" if iskeyword(name) or name == "fight" else name, None)
        return method() if method else self.deed(self.verbs[name])

    def one(self, choices):
        if not (choices := list(choices)):
            raise NotNow
        return self.rng.choice(choices)

    def maybe(self, choices, chance=0.4):
        return self.one(choices) if choices and self.rng.random() < chance else ""

    def several(self, joint=" "):
        """A name, two names or a group."""
        who, other = self.one(self.present), self.one(self.present)
        return self.one([who.name, who.name, f"{who.name}{joint}{other.name}", who.side, who.name.rstrip("0123456789")])

    def actor(self, fit=bool, barring=None):
        barring = set(self.system.barring if barring is None else barring)
        able = [who for who in self.present if barring.isdisjoint(who.conditions) and fit(who)]
        return self.one(able + [who for who in able if who.id == self.state.turn] * 3)

    def die(self, verb):
        name, sides = next(iter(verb.dice.items()), ("", 0))
        return self.maybe([f"{name}={self.rng.randint(1, sides)}"]) if sides and verb.bare else ""

    def deed(self, verb, fit=bool, target_fit=bool):
        who = self.actor(fit)
        words = []
        for arg in verb.args:
            if arg.field == "who":
                words.append(who.name)
            elif arg.kind == "who":
                words.append(self.one(each.name for each in self.present if each is not who and target_fit(each)))
            elif arg.choices and not arg.optional:
                words.append(self.one(arg.choices))
        words.append(self.maybe(self.game.texts.get(verb.name), 1))
        return self.with_reaction(verb, [*words, self.maybe(self.game.flags.get(verb.name)), self.die(verb)])

    def with_reaction(self, verb, words):
        """Half the time, with one of the reactions that the table would be offered."""
        rules, typed = self.fight.rules, " ".join([verb.name, *words])
        if (rules.has_abilities(self.state) or any(flag.role for flag in verb.flags)) and self.rng.random() < 0.5:
            with suppress(Refusal):
                new = draft(rules.grammar, self.state, typed, {}, 0, len(self.fight.timeline.stack))
                asked = attempt(Judge(rules, self.fight.timeline), self.state, new, Answers.to(new))
                if isinstance(asked, ChoiceQuestion):
                    command = self.grammar.stored(self.one(asked.choices).command)
                    return write(command, self.grammar, self.state, []).split(None, 1)[1:]
        return words

    def attack(self):
        return self.deed(self.verbs["attack"], lambda who: who.weapon and not who.weapon.broken)

    def bash(self):
        return self.deed(self.verbs["bash"], lambda who: who.shield and not who.shield.broken)

    def raise_(self):
        return self.deed(self.verbs["raise"], lambda who: who.shield and not who.shield.broken)

    def delay(self):
        return [self.actor(lambda who: who.id == self.state.turn).name]

    def disarm(self):
        return self.deed(self.verbs["disarm"], lambda who: who.weapon, lambda target: target.weapon)

    def recover(self):
        return [self.actor(lambda who: "stunned" in who.conditions, ["unconscious"]).name]

    def escape(self):
        is_held = (lambda who: "grappled" in who.conditions) if "grappled" in self.system.conditions else bool
        return self.deed(self.verbs["escape"], is_held)

    def stand(self):
        return [self.actor(lambda who: "prone" in who.conditions).name]

    def drop(self):
        who = self.actor(lambda who: who.hands)
        return [who.name, quote(self.one(who.holding).name)]

    def ready(self):
        who = self.actor(lambda who: not (who.weapon and who.shield))
        lying = [item for owner in self.everyone for item in owner.items.values() if item.on_ground]
        spare = [item for item in (*who.items.values(), *lying) if not item.broken and not who.in_hand(item.kind)]
        return [who.name, quote(self.one(item for item in spare if not item.innate).name)]

    def act(self):
        who = self.actor()
        ready = [name for name in ("breath", "second-wind") if name in who.abilities and self.has(who, name)]
        ready += [name for name in ("rage",) if name in who.abilities] + [
            name for name in self.system.common_abilities if name not in ("help", "stabilize")
        ]
        if not ready:
            return [who.name, "strides"]
        name = self.one(ready)
        return [who.name, name, f"--at {self.several(' --at ')}" if name == "breath" else ""]

    def has(self, who, pool):
        return pool in self.fight.rules.book.abilities and pool in who.pools and who.pools[pool].now

    def cast(self):
        who = self.actor()
        if "bless" in self.fight.rules.book.abilities and "focus" in who.pools and who.pools["focus"].now:
            return [who.name, "bless", f"--at {self.several(' --at ')}"]
        if self.system.common_abilities and (spells := who.listed("spell")) and self.rng.random() < 0.8:
            return [who.name, self.one(spells), f"--at {self.several(' --at ')}"]
        effect = f"--at {self.several(' --at ')} {self.one(['--damage', '--damage', '--heal'])} {self.one(AMOUNTS)}"
        return [who.name, "wild fire", self.maybe([effect], 0.8), self.maybe(self.game.flags.get("cast"))]

    def next(self):
        return [self.maybe([self.one(self.present).name], 0.2)]

    def add(self):
        taken = {who.name.rstrip("0123456789") for who in self.everyone}
        if len(self.present) > 7:
            raise NotNow
        if "Orc" in taken and self.rng.random() < 0.3:
            return ["Orc --count 2"]
        extras = ["--count 2", "hidden=yes", "alias=Shade", "actions=2", "side=party", 'notes="fears fire"']
        return [self.one(name for name in NEWCOMERS if name not in taken), self.game.monster, self.maybe(extras, 0.7)]

    def leave(self):
        if (gone := [who.name for who in self.everyone if who.left]) and self.rng.random() < 0.7:
            return [self.one(gone), "--back"]
        return [self.maybe([self.several(",")], 0.2) or self.one(self.present).name, self.maybe(["flees"])]

    def encounter(self):
        return [self.maybe(["the ford"])]

    def define(self):
        return [self.one(self.game.definitions)]

    def rule(self):
        name, ruling = self.one(self.fight.rules.book.rulings.items())
        return [f"{name}={self.one(ruling.choices)}"]

    def fight_(self):
        """With the table's dice, most of the lines that follow would only be refused."""
        return [self.one(['--title "Session 3: the ford"', "--dice engine"])]

    def pool(self):
        return f"--pool {self.one(self.system.wording.vital)}"

    def damage(self):
        who = self.one(self.present)
        if who.shield and self.rng.random() < 0.3:
            return [who.name, self.one(AMOUNTS), "--shield"]
        extras = [self.pool(), f"--by {self.one(self.present).name}", f"--half {who.name}"]
        return [who.name, self.maybe([self.several()]), self.one(AMOUNTS), self.maybe(extras, 0.6)]

    def heal(self):
        if (who := self.one(self.present)).shield and self.rng.random() < 0.3:
            return [who.name, self.one(AMOUNTS), "--shield"]
        return [self.several(), self.one(AMOUNTS), self.maybe([self.pool()])]

    def rest(self):
        party = any(who.in_party for who in self.present) and self.rng.random() < 0.5
        return ["" if party else self.several(), self.maybe([self.pool()])]

    def set(self):
        shared = ["init=12", "side=party", "hidden=yes", "hidden=no", "alias=Shade", "alias=none", "actions=3"]
        return [self.several(), self.one(self.one([shared, self.game.keys]))]

    def condition(self):
        who = self.one(self.present)
        if who.conditions and self.rng.random() < 0.3:
            return [who.name, quote(self.one(who.conditions)), "--end"]
        if self.rng.random() < 0.5:
            known = [name for name in self.system.conditions if name != "dead"]
            return [who.name, self.one([*known, "prone", "prone", "stunned", "stunned"]), self.maybe(DURATIONS)]
        terms = ["blessed --attack 3", "on fire --damage d4", "mending --heal 2", "shaken 2", "hexed --secret"]
        terms += self.fight.rules.book.conditions
        return [self.several(), self.one(terms), self.one([*DURATIONS, f"--until end --of {who.name}"])]

    def order(self):
        who = self.one(self.present)
        return [
            who.name,
            self.one(["before", "after"]),
            self.one(each.name for each in self.present if each is not who),
        ]

    def roll(self):
        flags = [self.maybe([f"--by {who.name}" for who in self.present]), self.maybe(["--under 9", "--over 9"], 0.7)]
        return [self.one(["d20+2", "d%", "2d20kl1"]), self.maybe(["climb the wall", "eavesdrop --secret"], 0.7), *flags]

    def note(self):
        return [self.one(['"rain begins"', '"a trap" --secret'])]


class Corrections(Actions):
    """`undo`, `redo` and the revisions, each with words that fit the fight as it stood at the action in question."""

    def __init__(self, rng, game, fight, among=()):
        super().__init__(rng, game, fight, fight.state)
        self.verbs = {name: verb for name, verb in self.grammar.verbs.items() if verb.group == "Correct"}
        self.later = among or [action for action in fight.timeline.actions[len(game.cast) :] if not action.void]

    def before(self, action):
        actions = self.fight.timeline.actions
        return Actions(self.rng, self.game, self.fight, fold(actions[: actions.index(action)]))

    def way(self):
        return self.one(["", "--now"])

    def undo(self):
        return [self.one(["", "", "--steps 2"][: max(0, len(self.fight.timeline.stack) - len(self.game.cast))])]

    def redo(self):
        return [self.one(["", "--steps 2"][: len(self.fight.timeline.undone)])]

    def amend(self):
        if self.rng.random() < 0.3:
            keys = [key for key in self.game.keys if "+=" not in key and "-=" not in key]
            return [self.way(), self.one(self.everyone).name, self.one([*keys, "init=1", "name=Zed"])]
        action = self.one(self.later)
        verb, then = self.grammar.verb_of(action.command), self.before(action)
        dice = [die for die in action.events if type(die) is Rolled and not die.personal and verb.dice.get(die.name)]
        if dice and self.rng.random() < 0.7:
            die = self.one(dice)
            return [self.way(), f"{action.number} {die.name}={self.rng.randint(1, verb.dice[die.name])}"]
        if verb.name in ("damage", "heal", "set", "act", "cast", "roll", "order", "note"):
            return [self.way(), str(action.number), *then.words(verb.name)]
        return [self.way(), f"{action.number} --as", quote(then.line())]

    def retract(self):
        return [self.way(), str(self.one(self.later * 3 + self.fight.timeline.actions).number)]

    def insert(self):
        action = self.one(self.later)
        return [self.way(), str(action.number), self.before(action).line()]

    def replay(self):
        others = [book for book in self.game.books if Path(book).stem != self.fight.rules.book.name]
        if others and self.rng.random() < 0.4:
            return ["--rules", self.one(others), "--adopt"]
        return [self.maybe([str(action.number) for action in self.later]), "--rule", *self.rule(), "--adopt"]
