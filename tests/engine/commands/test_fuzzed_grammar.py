"""Whatever is typed gets a result or a refusal, and a refusal writes nothing."""

from hypothesis import given, settings
from hypothesis import strategies as st

from fights import BOOKS, NAMES, played
from shieldlog.engine import Refusal
from shieldlog.engine.commands.notation import amount
from shieldlog.engine.commands.verbs import VERBS
from shieldlog.engine.games.registry import all_systems
from shieldlog.engine.table.replies.reply import RunOptions
from shieldlog.engine.table.sitting import answer

ODD = [
    "",
    "-",
    "--",
    "=",
    "-1",
    "0",
    "00",
    "t",
    "t5",
    "t-3",
    "1,2",
    "1,,2",
    "roll",
    "²",
    "٣",
    "9" * 30,
    "1e9",
    "nan",
    "a b",
]
ODD += [
    "2d6+1",
    "d0",
    "0d6",
    "999999d999999",
    "5/9",
    "9/5",
    "none",
    "yes",
    "2.1",
    "2.1.w1",
    "#4",
    "\x1b[2J",
    "{who}",
    "x:y",
]
VALUES = [
    *NAMES,
    "g",
    "orc",
    "3",
    "6",
    "7",
    "12",
    "52",
    "dagger",
    "kite",
    "kite:2",
    "weapon",
    "shield",
    "armour",
    "rear",
]
VALUES += [
    "prone",
    "hit",
    "success",
    "ft",
    "hp",
    "attack",
    "strike",
    "ties=attack",
    "block-spent=contact",
    "dq-book",
    *ODD,
]
VALUE = st.sampled_from(VALUES) | st.sampled_from(NAMES) | st.text(max_size=4)


def words_for(name):
    verbs = [verb for system in all_systems() for each in (name, "attack") if (verb := system.grammar.verbs.get(each))]
    verbs = verbs if VERBS[name].tail else [verb for verb in verbs if verb.name == name]
    keys = (
        [key.name for system in all_systems() for key in system.grammar.verbs["set"].keys]
        if VERBS[name].takes_keys
        else []
    )
    keys += ["base", "weight", "class", "hands", "one-hand", "rating", "protection", "types"] * (name == "define")
    keys += [die for verb in verbs for die in verb.dice] + ["bran.drop", "7.damage"]
    flags = [word for verb in verbs for word in verb.flags]
    parts = [st.tuples(st.sampled_from(keys), VALUE).map(lambda pair: ["=".join(pair)]), VALUE.map(lambda word: [word])]
    if flags:
        parts.append(
            st.tuples(st.sampled_from(flags), VALUE).map(
                lambda pair: [pair[0].flag, pair[1]][: 1 + (pair[0].kind != "switch")]
            )
        )
    openings = [
        [],
        ["Glug", "Bran"],
        ["Bran"],
        ["Bran", "3"],
        ["Zed"],
        ["weapon", "claw"],
        ["6"],
        ["6", "attack", "Ulf", "Glug"],
    ]
    return st.tuples(st.sampled_from(openings), st.lists(st.one_of(parts), max_size=3)).map(
        lambda drawn: [name, *drawn[0], *[word for part in drawn[1] for word in part]]
    )


@settings(max_examples=settings.default.max_examples * 3)
@given(
    st.sampled_from([*BOOKS, "newera"]),
    st.lists(st.sampled_from(list(VERBS)).flatmap(words_for), min_size=5, max_size=15),
)
def test_any_words_get_a_result_or_a_refusal(book, lines):
    with played(book, ["attack Glug Bran", "next"]) as fight:
        for words in lines:
            head = fight.head
            try:
                answer(fight, words, RunOptions(files=False))
            except Refusal as refusal:
                assert refusal.cause
                assert fight.head == head
        assert fight.verify().drift == []


@given(st.text("0123456789dD+- ,t", max_size=12) | st.text(max_size=8))
def test_any_dice_notation_is_read_back_or_refused(text):
    try:
        dice = amount(text)
    except Refusal as refusal:
        assert refusal.mend
    else:
        assert amount(str(dice)) == dice
