"""Whole fights in every game, played at random, for the laws to hold over."""

from contextlib import suppress
from pathlib import Path
from random import Random

import msgspec
from hypothesis import strategies as st

from gamemaster import Actions, Corrections, Game
from shieldlog.engine import Fight, Refusal
from shieldlog.engine.commands.quoting import split
from shieldlog.engine.table.sitting import answer

GIFTS = "ability=riposte,power,flinch,second-wind,breath spell=bless focus=3/3 slot1=2/2 slot2=1/1"


def with_abilities(game):
    return str(Path(__file__).parent / "books" / f"{game}-abilities.toml")


GAMES = {
    "dragonquest": Game(
        books=["dq-try146", "dq-revised3", "dq-book", with_abilities("dq")],
        cast=[
            "add Glug ps=20 md=18 en=16 ft=9 weapon=battle-axe:3 weapon=dagger",
            "add Bran md=16 ag=16 en=18 ft=12 weapon=broadsword:3 shield=small-round:3 armour=leather side=party",
            "add Ulf ag=27 en=9 ft=6 weapon=mace:1 weapon=sling shield=buckler:0 side=party",
            "add Orc --count 2 en=12 ft=5 weapon=spear:1 shield=large-round",
        ],
        monster="en=2d6+4 weapon=dagger:2",
        keys=["shield=kite", "weapon=dagger", "armour=2", "shield=none", "ag+=2", "wp-=1", "en=20/20"],
        flags={
            "attack": ["--arc rear", "--at-shield", "--cleave", "--charge", "--force", "--outcome hit", "--mod +10"],
            "cast": ["--chance 50 --cost 2", "--cost 1"],
        },
        definitions=("weapon dagger damage=3", "shield kite per-rank=4", "armour hide protection=2"),
    ),
    "newera": Game(
        books=["newera", with_abilities("newera")],
        cast=[
            "add Glug str=18 hp=22 lp=0 one-handed=2 weapon=axe weapon=dagger",
            "add Bran str=14 hp=14 defense=3 weapon=shortsword shield=wooden-kite shield-condition=2 side=party",
            "add Ulf hp=8 lp=6 defense=5 shield=targe feat=party-protector feat=perfect-block side=party",
            "add Orc --count 2 hp=9 weapon=club shield=ceramic-targe feat=shield-impact",
        ],
        monster="hp=2d6+4 weapon=dagger",
        keys=["shield=kite", "weapon=dagger", "armour=2", "shield=none", "str+=2", "dex-=1", "init=roll"],
        flags={
            "attack": ["--adv", "--dis", "--mod +2", "--block", "--counter", "--block --force"],
            "bash": ["--charge", "--adv"],
        },
        definitions=("weapon dagger one-hand=d6",),
    ),
    "pathfinder": Game(
        books=["pf2e", with_abilities("pf2e")],
        cast=[
            'add Glug hp=40 ac=15 dc=17 athletics=6 feat=reactive-strike strike="axe +8 (sweep) 1d12+3 slashing"'
            ' strike="dagger +7 (agile, thrown 10, deadly d6) 1d4 piercing plus 1d4 bleed"'
            ' regeneration="3 except fire"',
            'add Bran hp=24 ac=14 dc=16 shield=steel feat=shield-block,quick-shield-block resist="physical 2" hero=2'
            ' strike="sword +7 1d8+3 slashing" strike="shield bash +7 1d4+3 bludgeoning" side=party',
            "add Ulf hp=16 temp=4 dc=15 shield=buckler feat=shield-block,shield-warden,reactive-shield side=party"
            ' strike="mace +5 1d6 bludgeoning plus 1d4 fire" strike="shield boss +5 1d6 bludgeoning"',
            'add Orc --count 2 hp=19 dc=14 shield=wooden weak="fire 3" ability=ferocity'
            ' strike="pick +6 (fatal d10) 1d6+1 piercing plus 1 splash plus Knockdown"',
        ],
        monster='hp=2d6+14 dc=14 strike="spear +6 2d4 piercing plus Grab"',
        keys=[
            "shield=tower",
            "shield=none",
            "temp=5",
            "ac+=2",
            "init=roll",
            "immune=fire",
            "adjust=elite",
            "type=undead",
            "ability=retributive-strike,sneak-attack",
            "spell=shield,heal,fear,ignition,force-barrage",
        ],
        flags={
            "attack": ["--off-guard", "--cover lesser", "--nonlethal", "--reroll", "--flat 5", '--extra "1d6 fire"'],
            "cast": ["--actions 1", "--area", "--save ref"],
            "trip": ["--outcome critical-success", '--mod "+2 status"'],
        },
        definitions=("shield steel hardness=6", "weapon club traits=agile"),
        texts={
            "check": ["athletics --dc 15", "-1 feint --against Bran.will"],
            "escape": ["--dc 9"],
        },
    ),
    "d20": Game(
        books=["d20", "osr", with_abilities("d20")],
        cast=[
            'add Glug hp=22 ac=12 strike="axe +5 1d12+3 slashing" strike="dagger +4 1d4 piercing plus 1d4 fire"',
            'add Bran hp=14 ac=14 shield=kite strike="sword +5 1d8+3" resist=fire side=party',
            'add Ulf hp=8 temp=4 slots=3/3 shield=buckler strike="mace +3 1d6" side=party',
            'add Orc --count 2 hp=9 shield=hide strike="club +3 1d6+1" weak=fire',
        ],
        monster='hp=2d6+4 strike="bite +4 2d4"',
        keys=["shield=kite", "shield=none", "temp=5", "ac+=2", "initiative-=1", "init=roll", "immune=fire"],
        flags={"attack": ["--adv", "--dis", "--mod +2", "--outcome critical-hit", "--damage 2d6", "--force"]},
    ),
    "fifth": Game(
        books=["5e"],
        cast=[
            'add Glug class=barbarian level=5 hp=42 ac=12 str=16 strike="axe +5 (topple) 1d12+3 slashing"'
            ' strike="dagger +4 (vex) 1d4 piercing plus 1d4 fire" regeneration="3 unless fire"',
            'add Bran class=paladin level=6 hp=24 ac=14 cha=14 shield=kite strike="sword +5 (sap) 1d8+3 slashing"'
            " resist=fire ability=protection spell=bless,hold-person side=party",
            'add Ulf class=wizard level=5 hp=18 temp=4 shield=buckler strike="mace +3 (graze) 1d6" side=party'
            " spell=shield,fireball,magic-missile,scorching-ray,hellish-rebuke,guiding-bolt,hunters-mark,sleep",
            "add Orc --count 2 monster=ghoul shield=hide weak=fire",
        ],
        monster="monster=wolf hp=2d6+4",
        keys=["shield=kite", "shield=none", "temp=5", "ac+=2", "level=7", "init=roll", "immune=prone", "dex=16"],
        flags={
            "attack": ["--adv", "--dis", "--cover half", "--far", "--nonlethal", "--reaction", '--extra "1d6 fire"'],
            "cast": ["--bonus"],
        },
        texts={"check": ["--dc 12"], "escape": ["--dc 9"]},
    ),
}
CASTS = {name: game.cast for name, game in GAMES.items()}
BOOKS = [book for game in GAMES.values() for book in game.books if not book.endswith(".toml")]
NAMES = ["Glug", "Bran", "Ulf", "Orc1", "Orc2"]
CELLAR = (
    'add Ann hp=20 ac=15 side=party init=15 strike="sword +5 1d8+3 slashing"',
    'add Orc hp=30 ac=13 init=10 strike="axe +5 1d12+3 slashing"',
    "attack Orc Ann 9",
    "attack Orc Ann 15 12",
    "attack Ann Orc 15 5",
    "heal Ann 10",
)
"""A d20 fight in which #4 misses by 1. Had it hit for 9, Ann would have fallen before her attack."""


def game_of(book):
    return next(name for name, game in GAMES.items() if book in game.books)


def an_action(rng, fight):
    return Actions(rng, GAMES[fight.rules.system.name], fight, fight.state).line()


def a_correction(rng, fight, *verbs):
    return Corrections(rng, GAMES[fight.rules.system.name], fight).line(*verbs)


def improvised(fight, seed, length):
    """Lines, each made up for the fight as the caller has by then left it."""
    rng = Random(seed)
    for _ in range(length):
        yield (a_correction if rng.random() < (0.6 if fight.timeline.undone else 0.2) else an_action)(rng, fight)


def script(book, seed, length):
    with played(book, []) as fight:
        return book, [line for line in improvised(fight, seed, length) if play(fight, line)]


SEEDS = st.uuids().map(lambda seed: seed.int % 10**6)
"""One seed is no simpler than another, so none is shrunk."""
SCRIPTS = st.builds(
    script,
    st.sampled_from(list(GAMES.values())).flatmap(lambda game: st.sampled_from(game.books)),
    SEEDS,
    st.integers(8, 40),
)
"""A book, and lines with revisions, undo and redo among them: pass both to `played`."""


def play(fight, text):
    """Whether the line was done."""
    with suppress(Refusal):
        answer(fight, split(text))
        return True
    return False


def played(book, lines, path=None):
    fight = Fight.new(path, book, seed="a seed that is secret")
    for text in CASTS[game_of(book)]:
        fight.do(f"{text} {GIFTS}" if fight.rules.book.abilities else text)
    for text in lines:
        play(fight, text)
    return fight


def save_its_rulebook(fight, script):
    """In the present folder, from the comments of its exported script."""
    if lines := [line[1:] for line in script.splitlines() if line.startswith("#   ")]:
        Path(f"{fight.rules.book.name}.toml").write_text("\n".join(lines), encoding="utf-8")


def standing(fight):
    """The status without its ids, which differ between two fights that played the same actions."""
    status = msgspec.to_builtins(fight.status())
    for card in status["combatants"]:
        del card["id"]
    return status
