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

WHY = option("why", "text", "TEXT", "Your reason, which is kept in the log.")
FORCE = switch("force", "Do it even if the rules forbid it. This is logged.")
MOD = Word("mods", "mod", '"+N REASON"', "A bonus or penalty, with its reason.", "--mod", many=True, title="modifier")
OUTCOME = option("outcome", "choice", "OUTCOME", "Decide the result yourself, whatever the dice say.")
RULINGS = Word("rulings", "ruling", "RULING=CHOICE", many=True, title="ruling")
RULE = replace(RULINGS, flag="--rule", help="Use another ruling, just this once.")
POOL = option("pool", "choice", "KIND", "The kind of points to take. Nothing reduces the damage.")
WITH = Word(
    "using", "ability", "[WHO.]ABILITY", "Use an optional ability, if the chance for it comes.", "--with", many=True
)
AT = Word("targets", "who", "TARGET", "Who it is aimed at.", "--at", many=True)
HALF = Word("half", "who", "WHO", "They take half damage, rounded down.", "--half", many=True, title="half damage to")
SLOT = Word("slot", "number", "N", "The level of the spell slot to spend.", "--slot", least=1, most=10)
SPELL_FLAGS = (
    AT,
    option("damage", "amount", "DICE", "The damage to each target, rolled once for all."),
    option("heal", "amount", "DICE", "The healing for each target, rolled once for all."),
    replace(POOL, help="The kind of points to harm or heal. Nothing reduces the damage."),
)
SECRET = switch("secret", "Keep it from the players.")
DRY_RUN = switch("dry-run", "Show what would change, without changing it.")
ROLL = Word(
    "rolls", "text", "N.DIE=ROLL", "Your roll for a die that action N now needs. With engine, shieldlog rolls them.",
    "--roll", many=True,
)  # fmt: skip
STEPS = Word("steps", "number", "N", "How many (default 1).", "--steps", least=1)
ENCOUNTER = replace(NUMBER, field="encounter", flag="--encounter", least=1)
REVISING = (
    switch("now", "Leave what was played since as it is, and apply the difference now."),
    switch("rewind", "Work out everything since again, without asking first."),
    DRY_RUN,
    ROLL,
    WHY,
)
REWINDS = "Everything after it is worked out again with the same dice. If that changes a lot, you are asked first."
OWN_TURN = "On their own turn you can leave out WHO, unless the target is on their side."

SHARED_KEYS = (
    Key("side", "text", "their side: party, foes (the default), or any other name", stat=False),
    Key("hidden", "yes-no", "whether they, and what they do meanwhile, are hidden from the players", stat=False),
    Key("alias", "text", "the name that the players see instead; none reveals the real one", stat=False, read=fit_name),
    Key("notes", "text", "a note that only you see; none clears it", stat=False, read=str.strip),
    Key("actions", "number", "how many actions they get in a turn", least=1, most=99, overrides=True),
)
ABILITY_KEYS = (
    Key("ability", "ability", "their abilities from the rulebook, with commas between, or none", many=True),
    Key("spell", "ability", "their spells, with commas between, or none", many=True),
)
OWN_KEY = Key("own", "text", "an ability that only they have, as NAME {JSON}", many=True, stat=False, read=str.strip)
GM_KEY = Key("gm", "text", "a reminder of an ability that you run yourself", many=True, read=str.strip)
INITIATIVE = Key(
    "init", "number", "their initiative total, if you already have it", least=-limits.NUMBER, overrides=True
)
NAME_KEY = Key("name", "text", "a new name", stat=False)

VERBS = {verb.name: verb for verb in (
    Verb("add", "Set up", "Add a character or a monster to the fight.", "add Ann side=party",
         commands.Add, (replace(NAME, numbers_go="--count {number} adds several, and a stat is KEY=VALUE."),),
         (Word("count", "number", "N", "Add this many, numbered. Do it again for a second wave.", "--count",
               least=1, most=limits.COUNT),
          option("from", "file", "FILE", "Add everyone in a file, such as a CSV, TSV, xlsx or ods spreadsheet. "
                 "With NAME, add just that one.", "roster")),
         takes_keys=True,
         details="Give only the stats that you need: the reply says what was assumed. Health can be dice, such as "
                 "2d8+6. To count anything else, give it as NOW/MAX: arrows=20/20."),
    Verb("leave", "Set up", "Take someone out of the fight, or bring them back.", "leave Ogre flees",
         commands.Leave, (replace(SUBJECTS, single=True), Word("reason", "text", "REASON", optional=True, rest=True)),
         (switch("back", "Bring them back."),), title="Leave the fight",
         details="WHO can be a group, or several names with commas between: leave g1,g3 flee."),
    Verb("encounter", "Set up", "Start the next encounter. The party stays, and the rest go.",
         "encounter the ford", commands.Encounter, (replace(NAME, optional=True),), title="Next encounter"),
    Verb("define", "Set up", "Make up a weapon, shield or armour, or change one.",
         "define shield old-oak like=buckler", commands.Define,
         (Word("kind", "choice", "KIND", choices=("weapon", "shield", "armour")), NAME),
         takes_keys=True, title="Define equipment",
         details="It is for this fight only. The keys are the columns that `rules weapons` or `rules shields` shows, "
                 "and like=NAME starts from a copy of that one."),
    Verb("rule", "Set up", "Change a ruling from now on.", "rule RULING=CHOICE", commands.Rule, (RULINGS,),
         details="`rules` lists the rulings and their choices."),
    Verb("fight", "Set up", "Rename the fight, or change who rolls the dice.", "fight --dice party",
         commands.ChangeFight,
         flags=(Word("title", "text", "TEXT", "A new title. The file keeps its name.", "--title", read=fit_title),
                option("dice", "choice", "WHO", "Who rolls real dice: nobody (engine), the party, or the whole table.",
                       choices=get_args(DicePolicy)))),
    Verb("rules", "Set up", "Look up a rulebook, or a monster, spell or weapon in it.", "rules",
         args=(Word("book", "book", "BOOK", optional=True), replace(NAME, optional=True)),
         details="NAME is a monster, spell, ability, condition, ruling or piece of equipment, or a whole list, such "
                 "as conditions. In a fight you can leave out BOOK. Outside one, `rules` lists the rulebooks."),

    Verb("attack", "Fight", "Attack someone.", "attack Ann Ogre", commands.Attack, (ACTOR, TARGET), details=OWN_TURN),
    Verb("bash", "Fight", "Hit someone with a shield.", "bash Ann Ogre 12 3", commands.Bash, (ACTOR, TARGET),
         details=OWN_TURN),
    Verb("disarm", "Fight", "Try to knock something out of someone's hand.", "disarm Ann Ogre 12",
         commands.Disarm, (ACTOR, TARGET), details=OWN_TURN),
    Verb("evade", "Fight", "Give up attacking to be harder to hit.", "evade Ann", commands.Evade, (ACTOR,)),
    Verb("recover", "Fight", "Try to shake off being stunned.", "recover Ann 44", commands.Recover, (ACTOR,)),
    Verb("act", "Fight", "Use an ability, or spend an action on anything else.", "act Ann opens the gate",
         commands.Act, (ACTOR, Word("text", "text", "ABILITY", rest=True, title="what")), title="Something else",
         details="Words that name no ability take an action, and go into the story."),
    Verb("cast", "Fight", "Cast a spell.", "cast Ann spark --at Ogre --damage 6", commands.Cast, (ACTOR, SPELL),
         title="Another spell",
         details="A spell in the rulebook needs only its targets. For any other, give --damage or --heal."),
    Verb("stand", "Fight", "Stand up.", "stand Ann", commands.Stand, (ACTOR,), title="Stand up"),
    Verb("drop", "Fight", "Drop a weapon or a shield.", "drop Ann shield", commands.Drop, (ACTOR, ITEM)),
    Verb("ready", "Fight", "Draw a weapon or a shield, or pick one up.", "ready Ann shield",
         commands.Ready, (ACTOR, ITEM), title="Draw or pick up",
         details="It can be one that someone else dropped, or one taken from the unconscious or the dead. "
                 "To say whose, write Orc2:shield."),
    Verb("next", "Fight", "End this turn and start the next, or give someone the turn.", "next",
         commands.Next, (replace(SUBJECT, optional=True),),
         (switch("same-round", "Do not start a new round, even if everyone has acted."),), title="Give the turn",
         details="When everyone has acted, it starts the next round."),
    Verb("round", "Fight", "Start the next round. Anyone yet to act loses their turn.", "round", commands.Round,
         title="Skip to the next round"),

    Verb("damage", "By hand", "Deal damage without an attack, as from a trap.",
         "damage Ann Ogre 2d6+1", commands.Damage, SUFFERERS,
         (switch("shield", "Damage their shield instead."), POOL, option("by", "who", "WHO", "Who dealt it."), HALF),
         dice={"damage": 0},
         details="Give a number, or dice that are rolled once for everyone. Armour counts, as for any hit. With "
                 "--pool it does not, and the damage can knock out or kill, but never stuns."),
    Verb("heal", "By hand", "Heal someone, up to their maximum.", "heal Ann 4", commands.Heal, SUFFERERS,
         (switch("shield", "Repair their shield instead, even a broken one."),
          replace(POOL, help="The kind of points to give back."), option("by", "who", "WHO", "Who healed them.")),
         dice={"heal": 0}, details="Give a number, or dice that are rolled once for everyone."),
    Verb("rest", "By hand", "Let the party rest and recover. Shields stay damaged.",
         "rest", commands.Rest, (replace(SUBJECTS, optional=True, title="who, if not the party"),),
         (replace(POOL, help="Give back only this kind of points."),),
         details="It gives back health and whatever else was spent, and ends the conditions that a rest ends."),
    Verb("set", "By hand", "Change a character's stats from now on.",
         "set Ogre alias=Stranger", commands.Set, (SUBJECTS,), takes_keys=True, title="Change sheets",
         details="KEY+=3 and KEY-=2 raise and lower a number. For health, 14 is what they have now, and 14/22 sets "
                 "the maximum too. A new weapon or shield goes in hand, and shield=none puts one away."),
    Verb("condition", "By hand", "Give someone a condition, or end one.",
         "condition Ann inspired --rounds 3 --attack 2", commands.Condition,
         (SUBJECTS, CONDITION, Word("level", "number", "LEVEL", optional=True, least=1)),
         (Word("rounds", "number", "N", "How many rounds it lasts, counting this one.", "--rounds", least=1),
          option("until", "choice", "WHEN", "It lasts until the start, or the end, of their next turn.",
                 choices=("start", "end")),
          Word("of", "who", "WHO", "Whose turn --until waits for, or who keeps it up.", "--of", title="of whose turn"),
          option("ends", "choice", "WHAT", "It also ends when they take damage, or once it has added to a roll.",
                 choices=("damage", "roll")),
          option("until-save", "text", "SAVE", "A save that they roll after each of their turns to end it."),
          option("while", "text", "CONDITION", "It lasts while --of has this condition.", "during"),
          option("damage", "amount", "DICE", "Damage at the end of each round. Nothing reduces it."),
          option("heal", "amount", "DICE", "Healing at the end of each round."),
          replace(SECRET, help="Keep it from the players. They still see any wounds."),
          Word("attack", "number", "N", "A bonus or penalty to their attacks.", "--attack", least=-limits.NUMBER),
          Word("defence", "number", "N", "A bonus or penalty to their defence.", "--defence", least=-limits.NUMBER),
          switch("end", "End the condition.")),
         details="One that the rulebook knows has its full effect. Any other does only what the flags say. "
                 "With --until, --rounds counts those turns."),
    Verb("order", "By hand", "Move someone in the turn order.", "order Ogre before Ann", commands.Order,
         (SUBJECT, Word("place", "choice", "before|after", choices=("before", "after")),
          Word("other", "who", "OTHER")), title="Change the order",
         details="They keep the new place in later rounds, until you set their init."),
    Verb("roll", "By hand", "Roll any dice, and log the result.", "roll d20 climb the wall --by Ann --over 12",
         commands.RollDice, (Word("dice", "amount", "DICE"), PURPOSE),
         (option("by", "who", "WHO", "Who rolls, if not you."),
          Word("under", "number", "N", "It succeeds on this or less.", "--under", least=-limits.NUMBER),
          Word("over", "number", "N", "It succeeds on this or more.", "--over", least=-limits.NUMBER), SECRET)),
    Verb("note", "By hand", "Write a line into the story.", 'note "Rain begins to fall."',
         commands.Note, (Word("text", "text", "TEXT", rest=True),), (SECRET,)),

    Verb("status", "Look", "Show how everyone is doing, or one character's sheet.", "status Ann",
         args=(replace(SUBJECT, optional=True),),
         flags=(replace(NUMBER, field="at", flag="--at", help="Just after action N, with any corrections since."),
                replace(NUMBER, field="as_of", flag="--as-of",
                        help="As it looked at entry N of `audit`, before any later corrections."),
                replace(ENCOUNTER, help="At the end of encounter N."))),
    Verb("log", "Look", "Show what has happened in this encounter.", "log --last 5",
         flags=(replace(NUMBER, field="last", flag="--last", help="Only the last N actions.", least=1),
                option("who", "who", "WHO", "Only the actions that involve them."),
                replace(ENCOUNTER, help="Show encounter N instead."))),
    Verb("explain", "Look", "Show how an action was worked out, die by die.", "explain 4",
         args=(replace(NUMBER, optional=True),),
         details="Without N it explains the last action. It also shows what the action was before any correction, "
                 "and what other rulings would have done."),
    Verb("odds", "Look", "Work out the exact chances of an action, without doing it.",
         "odds attack Ann Ogre", tail="ACTION...", details="Any dice that you give count as already rolled."),
    Verb("audit", "Look", "List every entry, even undone ones, with who, when and why.", "audit"),

    Verb("undo", "Correct", "Take back the last action or correction.", "undo", flags=(STEPS, WHY)),
    Verb("redo", "Correct", "Bring back what you just undid.", "redo", flags=(STEPS, WHY),
         details="After a new action or correction, it is too late to redo."),
    Verb("amend", "Correct", "Correct an earlier action, or a character's stats.",
         'amend 4 damage=6 --why "the die said 6"',
         flags=(option("as", "text", '"ACTION"', "Replace the whole action, and keep its dice.", "replacement"),
                Word("without", "text", "FLAG", "Remove a flag or a key from it.", "--without", many=True),
                *REVISING),
         tail="[N | WHO] WORDS...",
         details="Give the action's number (or none, for the last one), then just the dice, flags or keys that were "
                 f"wrong. Give a name to correct their stats from when they joined. {REWINDS}"),
    Verb("retract", "Correct", "Remove an earlier action, as if it never happened.", "retract 4",
         args=(NUMBER,), flags=REVISING, details=REWINDS),
    Verb("insert", "Correct", "Put in a forgotten action, before an earlier one.", "insert 4 damage Ogre 3",
         flags=REVISING, tail="N ACTION...", details=f"It goes just before action N. {REWINDS}"),
    Verb("replay", "Correct", "See how the same dice would have gone under other rules.",
         "replay --rule RULING=CHOICE", args=(replace(NUMBER, optional=True),),
         flags=(replace(RULE, help="The ruling to try."),
                option("rules", "book", "BOOK", "Try another rulebook of the same game, from the start.", "book"),
                switch("adopt", "Keep the result. Without this, nothing changes."), ROLL, WHY),
         details="It replays from action N, or from the start."),
)}  # fmt: skip


def outcome_flags(outcomes: tuple[str, ...]) -> tuple[Word, ...]:
    """The flags of any action that the dice decide."""
    return (MOD, replace(OUTCOME, choices=outcomes), RULE) if outcomes else ()


DEFAULT_VERBS = {
    "cast": replace(VERBS["cast"], flags=SPELL_FLAGS),
    "roll": replace(VERBS["roll"], flags=VERBS["roll"].flags + outcome_flags(("success", "failure")), dice={"roll": 0}),
}
"""As they are in a game that has no rule of its own for them."""
