"""The commands that every game has. A game adds its own flags, dice and outcomes to those in the Fight group."""

from typing import get_args

from msgspec.structs import replace

from ...events import commands
from ...events.event_types import DicePolicy
from .. import limits
from .declarations import Key, Verb, Word, option, switch
from .name_matching import fit_name, fit_title

ACTOR = Word("who", "who", "WHO", optional=True, title="who acts")
TARGET = Word("target", "who", "TARGET")
SUBJECT = Word("target", "who", "WHO", title="who")
ITEM = Word("item", "item", "ITEM", rest=True)
SUBJECTS = Word("targets", "who", "WHO", many=True, title="who")
SUFFERERS = (SUBJECTS, Word("amount", "amount", "N"))
NAME = Word("name", "text", "NAME", rest=True)
SPELL = Word(
    "spell",
    "text",
    "SPELL",
    rest=True,
    numbers_go="A number goes with its flag, as in --damage 6, and a die by its name.",
)
CONDITION = replace(
    NAME,
    numbers_go="A level comes last, with no sign; other numbers go with --rounds, --attack, --defence or --damage.",
)
PURPOSE = Word(
    "text", "text", "TEXT", optional=True, rest=True, title="what for",
    numbers_go="Write roll=N for the face, and --under N or --over N for what it must meet.",
)  # fmt: skip
NUMBER = Word("number", "number", "N", most=10**9)

WHY = option("why", "text", "TEXT", "A reason, kept in the log.")
FORCE = switch("force", "Do it though the rules forbid it, on the record.")
MOD = Word("mods", "mod", '"+N REASON"', "A named modifier; may repeat.", "--mod", many=True, title="modifier")
OUTCOME = option("outcome", "choice", "OUTCOME", "Overrule the result. The log keeps what the dice said.")
RULE = Word(
    "rulings", "ruling", "K=V", "A ruling for this action alone; may repeat.", "--rule", many=True, title="ruling"
)
POOL = option("pool", "choice", "POOL", "Exactly this many points, in this pool.")
WITH = Word(
    "using", "ability", "[WHO.]ABILITY", "An optional ability, if its moment comes; may repeat.", "--with", many=True
)
AT = Word("targets", "who", "TARGET", "Whom it is aimed at; may repeat.", "--at", many=True)
HALF = Word(
    "half", "who", "WHO", "They take half, rounded down; may repeat.", "--half", many=True, title="half damage to"
)
SLOT = Word("slot", "number", "N", "The level of the spell slot that it spends.", "--slot", least=1, most=10)
SPELL_FLAGS = (
    AT,
    option("damage", "amount", "DICE", "Points or dice, rolled once, as an ordinary hit on each target."),
    option("heal", "amount", "DICE", "Points or dice, rolled once, that each target regains."),
    replace(POOL, help="The pool that is harmed or healed. Armour stops nothing."),
)
DRY_RUN = switch("dry-run", "Show what would change, and write nothing.")
ROLL = Word(
    "rolls", "text", "N.DIE=FACE", "A die that action N now needs; or engine, for all the rest.", "--roll", many=True
)
STEPS = Word("steps", "number", "N", "How many (default 1).", "--steps", least=1)
ENCOUNTER = replace(NUMBER, field="encounter", flag="--encounter", least=1)
REVISING = (
    switch("now", "Apply just the difference, today. All that was played since stands."),
    switch("rewind", "Judge all that follows again, without asking first."),
    DRY_RUN,
    ROLL,
    WHY,
)

SHARED_KEYS = (
    Key("side", "text", "party, or any other name (default foes)", stat=False),
    Key("hidden", "yes-no", "unseen by the players", stat=False),
    Key("alias", "text", "the only name that players see, until alias=none", stat=False, read=fit_name),
    Key("notes", "text", "a line on the sheet, for the GM alone; none clears it", stat=False, read=str.strip),
    Key("actions", "number", "the actions in a turn", least=1, most=99, overrides=True),
)
ABILITY_KEYS = (
    Key("ability", "ability", "abilities of the rulebook's, with commas between; or none", many=True),
    Key("spell", "ability", "spells, likewise", many=True),
)
OWN_KEY = Key(
    "own", "text", "an ability of theirs alone, as NAME {JSON}; may repeat", many=True, stat=False, read=str.strip
)
GM_KEY = Key("gm", "text", "something of theirs that is left to the GM; may repeat", many=True, read=str.strip)
INITIATIVE = Key("init", "number", "a fixed initiative", least=-limits.NUMBER, overrides=True)
NAME_KEY = Key("name", "text", "a new name", stat=False)

VERBS = {verb.name: verb for verb in (
    Verb("add", "Set up", "Bring someone in. The same name again, with a count, is a second wave.",
         "add Bran md=16 ag=16 weapon=broadsword:3 shield=small-round:3 armour=leather side=party",
         commands.Add, (replace(NAME, numbers_go="--count {number} adds several, and a stat is KEY=VALUE."),),
         (Word("count", "number", "N", "Add N, or N more, numbered.", "--count", least=1, most=limits.COUNT),
          option("from", "file", "ROSTER", "Add everyone in a CSV, TSV, xlsx or ods file; or NAME alone.", "roster")),
         takes_keys=True),
    Verb("leave", "Set up", "Take someone, or a group, out of the fight, or bring them back.", "leave Glug flees",
         commands.Leave, (replace(SUBJECTS, single=True), Word("reason", "text", "REASON", optional=True, rest=True)),
         (switch("back", "They return."),), title="Leave the fight"),
    Verb("encounter", "Set up", "End this encounter and begin the next. The party stays, and everyone else goes.",
         "encounter the ford", commands.Encounter, (replace(NAME, optional=True),), title="Next encounter"),
    Verb("define", "Set up", "Add a weapon, shield or armour to this fight's tables, or change one.",
         "define weapon claw base=35 damage=2 class=B natural=yes", commands.Define,
         (Word("kind", "choice", "KIND", choices=("weapon", "shield", "armour")), NAME),
         takes_keys=True, title="Define equipment"),
    Verb("rule", "Set up", "Change a ruling from now on.", "rule block-spent=contact",
         commands.Rule, (Word("rulings", "ruling", "K=V", many=True, title="ruling"),)),
    Verb("fight", "Set up", "Rename the fight, or change who rolls the dice from now on.", "fight --dice party",
         commands.ChangeFight,
         flags=(Word("title", "text", "TEXT", "Its new title.", "--title", read=fit_title),
                option("dice", "choice", "WHO", "Who rolls.", choices=get_args(DicePolicy)))),
    Verb("rules", "Set up", "Show this fight's rulebook, or BOOK; or one of its abilities, conditions or monsters.",
         "rules dq-try146",
         args=(Word("book", "book", "BOOK", optional=True), replace(NAME, optional=True))),

    Verb("attack", "Fight", "Attack someone. WHO may be left out on their turn.", "attack Glug Bran 15 4",
         commands.Attack, (ACTOR, TARGET)),
    Verb("bash", "Fight", "Strike someone with a shield.", "bash Bran Glug 12 3", commands.Bash, (ACTOR, TARGET)),
    Verb("disarm", "Fight", "Try to knock an item from someone's hand.", "disarm Bran Glug 12",
         commands.Disarm, (ACTOR, TARGET)),
    Verb("evade", "Fight", "Give up attacking to be harder to hit.", "evade Bran", commands.Evade, (ACTOR,)),
    Verb("recover", "Fight", "Try to end a stun.", "recover Glug 44", commands.Recover, (ACTOR,)),
    Verb("act", "Fight", "Use an ability, or spend an action on anything else.", "act Dragon fire-breath --at party",
         commands.Act, (ACTOR, Word("text", "text", "ABILITY", rest=True, title="what")), title="Something else"),
    Verb("cast", "Fight", "Cast a spell of the rulebook's, or any other with its damage or healing.",
         "cast Ysolde bolt --at Glug --damage 6", commands.Cast, (ACTOR, SPELL), title="Another spell"),
    Verb("stand", "Fight", "Get up.", "stand Glug", commands.Stand, (ACTOR,), title="Stand up"),
    Verb("drop", "Fight", "Let go of an item.", "drop Bran small-round", commands.Drop, (ACTOR, ITEM)),
    Verb("ready", "Fight", "Draw an item, or take it from the ground or the fallen.", "ready Glug battle-axe",
         commands.Ready, (ACTOR, ITEM), title="Draw or pick up"),
    Verb("next", "Fight", "End this turn and start the next, or give the turn to someone.", "next",
         commands.Next, (replace(SUBJECT, optional=True),),
         (switch("same-round", "Start no new round, even if nobody is left to act."),), title="Give the turn"),
    Verb("round", "Fight", "Start the next round. Whoever has not acted loses their turn.", "round", commands.Round,
         title="Skip to the next round"),

    Verb("damage", "By hand", "Deal an ordinary hit, in points or dice, with armour and all that follows.",
         "damage Bran Glug 2d6+1", commands.Damage, SUFFERERS,
         (switch("shield", "To the shield in hand."), POOL, option("by", "who", "WHO", "Who dealt it."), HALF),
         dice={"damage": 0}),
    Verb("heal", "By hand", "Give back points or dice, up to the maximum.",
         "heal Bran 4", commands.Heal, SUFFERERS,
         (switch("shield", "Mend the shield in hand, even a broken one."), replace(POOL, help="To this pool.")),
         dice={"heal": 0}),
    Verb("rest", "By hand", "Refill the party's pools, or anyone's, and end what a rest ends. Shields stay worn.",
         "rest", commands.Rest, (replace(SUBJECTS, optional=True, title="who, if not the party"),),
         (replace(POOL, help="Only this pool."),)),
    Verb("set", "By hand", "Change a sheet from now on. Whatever is not given stays as it is.",
         "set Bran ft=14/20 ag+=2", commands.Set, (SUBJECTS,), takes_keys=True, title="Change sheets"),
    Verb("condition", "By hand", "Start or end a condition. One that the rulebook knows has its full effect.",
         "condition Bran blessed --rounds 3 --attack 10", commands.Condition,
         (SUBJECTS, CONDITION, Word("level", "number", "LEVEL", optional=True, least=1)),
         (Word("rounds", "number", "N", "It ends by itself after N rounds.", "--rounds", least=1),
          option("until", "choice", "WHEN", "It ends as their next turn starts, or ends.", choices=("start", "end")),
          Word("of", "who", "WHO", "Whose turns --until counts, and who keeps it up.", "--of", title="of whose turn"),
          option("ends", "choice", "WHAT", "It ends on this too.", choices=("damage", "roll")),
          option("until-save", "text", "SAVE", "A save, as each of their turns ends, that ends it."),
          option("while", "text", "CONDITION", "It ends when this condition of --of does.", "during"),
          option("damage", "amount", "DICE", "They lose exactly this as each round ends."),
          option("heal", "amount", "DICE", "They regain this as each round ends."),
          switch("secret", "Keep it from the players."),
          Word("attack", "number", "N", "Added to their attacks.", "--attack", least=-limits.NUMBER),
          Word("defence", "number", "N", "Added to their defence.", "--defence", least=-limits.NUMBER),
          switch("end", "End it."))),
    Verb("order", "By hand", "Move someone in the order of turns, for good.", "order Bran before Glug", commands.Order,
         (SUBJECT, Word("place", "choice", "before|after", choices=("before", "after")),
          Word("other", "who", "OTHER")), title="Change the order"),
    Verb("roll", "By hand", "Put any roll on the record.", "roll d100 climb the wall --by Bran --under 40",
         commands.RollDice, (Word("dice", "amount", "DICE"), PURPOSE),
         (option("by", "who", "WHO", "Who rolls."),
          Word("under", "number", "N", "It succeeds at N or less.", "--under", least=-limits.NUMBER),
          Word("over", "number", "N", "It succeeds at N or more.", "--over", least=-limits.NUMBER),
          switch("secret", "Keep it from the players."))),
    Verb("note", "By hand", "Write a line into the story.", 'note "rain begins"',
         commands.Note, (Word("text", "text", "TEXT", rest=True),), (switch("secret", "Keep it from the players."),)),

    Verb("status", "Look", "Show how everyone stands, or one combatant's sheet.", "status Bran",
         args=(replace(SUBJECT, optional=True),),
         flags=(replace(NUMBER, field="at", flag="--at", help="Just after action N, in today's timeline."),
                replace(NUMBER, field="as_of", flag="--as-of", help="As the table saw it after entry N."),
                replace(ENCOUNTER, help="As encounter N ended."))),
    Verb("log", "Look", "Tell the present encounter: its actions in force.", "log --last 5",
         flags=(replace(NUMBER, field="last", flag="--last", help="Only the last N actions.", least=1),
                option("who", "who", "WHO", "Only the actions that concern WHO."),
                replace(ENCOUNTER, help="Look back at encounter N."))),
    Verb("explain", "Look", "Show an action's whole working (default: the last), and what other rulings would do.",
         "explain 4", args=(replace(NUMBER, optional=True),)),
    Verb("odds", "Look", "Work out an action's exact chances. Given dice count as known, and nothing is written.",
         "odds attack Glug Bran", tail="ACTION..."),
    Verb("audit", "Look", "List every entry, the undone and revised too, with who, when and why.", "audit"),

    Verb("undo", "Correct", "Take back the last action or revision.", "undo --steps 2", flags=(STEPS, WHY)),
    Verb("redo", "Correct", "Bring back what was just undone.", "redo", flags=(STEPS, WHY)),
    Verb("amend", "Correct",
         "Correct action N (default: the last), or WHO's sheet as they joined.",
         'amend 4 strike=82 --why "the die said 82"',
         flags=(option("as", "text", '"ACTION"', "Replace the action, and keep its dice.", "replacement"),
                Word("without", "text", "FLAG", "Take off a flag or key; may repeat.", "--without", many=True),
                *REVISING),
         tail="[N | WHO] WORDS..."),
    Verb("retract", "Correct", "Take out action N, which never happened.", "retract 4",
         args=(NUMBER,), flags=REVISING),
    Verb("insert", "Correct", "Put in a forgotten action, before action N.",
         "insert 4 attack Glug Bran 95", flags=REVISING, tail="N ACTION..."),
    Verb("replay", "Correct", "Run the same dice under another ruling, from action N (default: the start).",
         "replay --rule block-spent=contact", args=(replace(NUMBER, optional=True),),
         flags=(replace(RULE, help="The ruling to try; may repeat."),
                option("rules", "book", "BOOK", "Another rulebook of the same game, from the start.", "book"),
                switch("adopt", "Keep the result. Without this, nothing is written."), ROLL, WHY)),
)}  # fmt: skip


def outcome_flags(outcomes: tuple[str, ...]) -> tuple[Word, ...]:
    """The flags of any action that the dice decide."""
    return (MOD, replace(OUTCOME, choices=outcomes), RULE) if outcomes else ()


DEFAULT_VERBS = {
    "cast": replace(VERBS["cast"], flags=SPELL_FLAGS),
    "roll": replace(VERBS["roll"], flags=VERBS["roll"].flags + outcome_flags(("success", "failure")), dice={"roll": 0}),
}
"""As they are in a game that has no rule of its own for them."""
