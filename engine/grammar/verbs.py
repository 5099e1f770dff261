"""The commands that every game has. A game adds its own flags, dice and outcomes to those in the Fight group."""

from msgspec.structs import replace

from ...events import commands
from .. import limits
from .words import Key, Verb, Word, option, switch

ACTOR = Word("who", "who", "WHO", optional=True)
TARGET = Word("target", "who", "TARGET")
SUBJECT = Word("target", "who", "WHO")
ITEM = Word("item", "item", "ITEM", rest=True)
SUFFERERS = (Word("targets", "who", "WHO", many=True), Word("amount", "amount", "N"))
NAME = Word("name", "text", "NAME", rest=True)
NUMBER = Word("number", "number", "N", most=10**9)

WHY = option("why", "text", "TEXT", "A reason, kept in the log.")
FORCE = switch("force", "Do it though the rules forbid it, on the record.")
MOD = Word("mods", "mod", '"+N REASON"', "A named modifier; may repeat.", "--mod", many=True)
OUTCOME = option("outcome", "choice", "OUTCOME", "Overrule the result. The log keeps what the dice said.")
RULE = Word("rulings", "ruling", "K=V", "A ruling for this action alone; may repeat.", "--rule", many=True)
POOL = option("pool", "choice", "POOL", "Exactly this many points, in this pool.")
DRY_RUN = switch("dry-run", "Show what would change, and write nothing.")
ROLL = Word(
    "rolls", "text", "N.DIE=FACE", "A die that action N now needs; or engine, for all the rest.", "--roll", many=True
)
STEPS = Word("steps", "number", "N", "How many (default 1).", "--steps", least=1)
REVISING = (DRY_RUN, ROLL, WHY)

SHARED_KEYS = (
    Key("side", "text", "party, or any other name (default foes)", stat=False),
    Key("hidden", "yes-no", "unseen by the players", stat=False),
    Key("init", "number", "a fixed initiative", least=-limits.NUMBER),
)
NAME_KEY = Key("name", "text", "a new name", stat=False)

VERBS = {verb.name: verb for verb in (
    Verb("add", "Set up", "Bring a combatant into the fight.",
         "add Bran md=16 ag=16 weapon=broadsword:3 shield=small-round:3 armour=leather side=party",
         commands.Add, (NAME,),
         (Word("count", "number", "N", "Add N of them, numbered from 1.", "--count", least=1, most=limits.COUNT),
          option("from", "file", "ROSTER", "Add everyone in a CSV, TSV, xlsx or ods file.", "roster")),
         takes_keys=True),
    Verb("leave", "Set up", "Take someone out of the fight, or bring them back.", "leave Glug flees",
         commands.Leave, (SUBJECT, Word("reason", "text", "REASON", optional=True, rest=True)),
         (switch("back", "They return."),)),
    Verb("define", "Set up", "Add a weapon, shield or armour to this fight's tables, or change one.",
         "define weapon claw base=35 damage=2 class=B natural=yes", commands.Define,
         (Word("kind", "choice", "KIND", choices=("weapon", "shield", "armour")), NAME),
         takes_keys=True),
    Verb("rule", "Set up", "Change a ruling from now on.", "rule block-spent=contact",
         commands.Rule, (Word("rulings", "ruling", "K=V", many=True),)),
    Verb("rules", "Set up", "List a rulebook's rulings and equipment: this fight's, or BOOK's.", "rules dq-try146",
         args=(Word("book", "book", "BOOK", optional=True),)),

    Verb("attack", "Fight", "Attack someone. WHO may be left out on their turn.", "attack Glug Bran 52 7",
         commands.Attack, (ACTOR, TARGET)),
    Verb("bash", "Fight", "Strike someone with a shield.", "bash Bran Glug 12 3", commands.Bash, (ACTOR, TARGET)),
    Verb("disarm", "Fight", "Try to knock an item from someone's hand.", "disarm Bran Glug 12",
         commands.Disarm, (ACTOR, TARGET)),
    Verb("evade", "Fight", "Give up attacking to be harder to hit.", "evade Bran", commands.Evade, (ACTOR,)),
    Verb("recover", "Fight", "Try to end a stun.", "recover Glug 44", commands.Recover, (ACTOR,)),
    Verb("cast", "Fight", "Record a spell, with its cost and damage.", "cast Ysolde bolt --cost 2 --at Glug --damage 6",
         commands.Cast, (ACTOR, Word("spell", "text", "SPELL", rest=True))),
    Verb("stand", "Fight", "Get up.", "stand Glug", commands.Stand, (ACTOR,)),
    Verb("drop", "Fight", "Let go of an item.", "drop Bran small-round", commands.Drop, (ACTOR, ITEM)),
    Verb("ready", "Fight", "Draw an item, or pick it up.", "ready Glug battle-axe", commands.Ready, (ACTOR, ITEM)),
    Verb("next", "Fight", "End this turn and start the next, or give the turn to WHO.", "next",
         commands.Next, (replace(SUBJECT, optional=True),),
         (switch("same-round", "Start no new round, even if nobody is left to act."),)),
    Verb("round", "Fight", "Start the next round. Whoever has not acted loses their turn.", "round", commands.Round),

    Verb("damage", "By hand", "Deal an ordinary hit of N points or dice, with armour and all that follows.",
         "damage Bran Glug 2d6+1", commands.Damage, SUFFERERS,
         (switch("shield", "To the shield in hand."), POOL, option("by", "who", "WHO", "Who dealt it.")),
         dice={"damage": 0}),
    Verb("heal", "By hand", "Give back N points or dice, up to the maximum.", "heal Bran 4", commands.Heal, SUFFERERS,
         (switch("shield", "Mend the shield in hand, even a broken one."), replace(POOL, help="To this pool.")),
         dice={"heal": 0}),
    Verb("set", "By hand", "Change any key of add, or name=, from now on.", "set Bran ft=14/20",
         commands.Set, (SUBJECT,), takes_keys=True),
    Verb("condition", "By hand", "Start or end a condition. One that the rulebook knows has its full effect.",
         "condition Bran blessed --rounds 3 --attack 10", commands.Condition,
         (SUBJECT, NAME),
         (Word("rounds", "number", "N", "It ends by itself after N rounds.", "--rounds", least=1),
          Word("attack", "number", "N", "Added to their attacks.", "--attack", least=-limits.NUMBER),
          Word("defence", "number", "N", "Added to their defence.", "--defence", least=-limits.NUMBER),
          switch("end", "End it."))),
    Verb("note", "By hand", "Write a line into the story.", 'note "rain begins"',
         commands.Note, (Word("text", "text", "TEXT", rest=True),), (switch("secret", "Keep it from the players."),)),

    Verb("status", "Look", "Show how everyone stands, or one combatant's sheet.", "status Bran",
         args=(replace(SUBJECT, optional=True),),
         flags=(replace(NUMBER, field="at", flag="--at", help="Just after action N, in today's timeline."),
                replace(NUMBER, field="as_of", flag="--as-of", help="As the table saw it after entry N."))),
    Verb("log", "Look", "Tell the timeline: the actions in force.", "log --last 5",
         flags=(replace(NUMBER, field="last", flag="--last", help="Only the last N actions.", least=1),
                option("who", "who", "WHO", "Only the actions that concern WHO."))),
    Verb("explain", "Look", "Show an action's whole working (default: the last), and what other rulings would do.",
         "explain 4", args=(replace(NUMBER, optional=True),)),
    Verb("odds", "Look", "Work out an action's exact chances. Given dice count as known, and nothing is written.",
         "odds attack Glug Bran", tail="ACTION..."),
    Verb("audit", "Look", "List every entry, the undone and revised too, with who, when and why.", "audit"),

    Verb("undo", "Correct", "Take back the last action or revision.", "undo --steps 2", flags=(STEPS, WHY)),
    Verb("redo", "Correct", "Bring back what was just undone.", "redo", flags=(STEPS, WHY)),
    Verb("amend", "Correct",
         "Lay new words over action N (default: the last), or over WHO as they joined, and judge the rest again.",
         'amend 4 strike=82 --why "the die said 82"',
         flags=(option("as", "text", '"ACTION"', "Replace the action, and keep its dice.", "replacement"),
                Word("without", "text", "FLAG", "Take off a flag or key; may repeat.", "--without", many=True),
                *REVISING),
         tail="[N | WHO] WORDS..."),
    Verb("retract", "Correct", "Take action N out of the past, and judge the rest again.", "retract 4",
         args=(NUMBER,), flags=REVISING),
    Verb("insert", "Correct", "Put a forgotten action before action N, and judge the rest again.",
         "insert 4 attack Glug Bran 95", flags=REVISING, tail="N ACTION..."),
    Verb("replay", "Correct", "Run the same dice under another ruling, from action N (default: the start).",
         "replay --rule block-spent=contact", args=(replace(NUMBER, optional=True),),
         flags=(replace(RULE, help="The ruling to try; may repeat."),
                option("rules", "book", "BOOK", "Another rulebook of the same game, from the start.", "book"),
                switch("adopt", "Keep the result. Without this, nothing is written."), ROLL, WHY)),
)}  # fmt: skip
