import pytest

from shieldlog.engine.commands.quoting import split
from shieldlog.engine.table.sitting import answer
from shieldlog.projections.styled_text import plain


def reply(fight, line):
    return [plain(each).strip() for each in answer(fight, split(line)).lines]


@pytest.fixture
def pair(start):
    return start("newera", "add Ann weapon=dagger side=party", "add Bo hp=90 shield=iron-kite")


@pytest.mark.parametrize(
    ("flag", "result"),
    [("--adv", "20 with advantage against 10, a critical hit"), ("--dis", "2 with disadvantage against 10, a miss")],
)
@pytest.mark.parametrize("faces", ["2,20", "20,2"])
def test_of_two_dice_the_headline_shows_the_one_that_counted(pair, flag, faces, result):
    assert f"at Bo: {result}" in reply(pair, f"attack Ann Bo {flag} attack={faces}")[0]


def test_a_reply_says_why_there_were_two_dice(pair):
    pair.do("condition Bo prone")

    assert "advantage, as Bo is prone" in reply(pair, "attack Ann Bo attack=2,20")


@pytest.mark.parametrize(("face", "turned"), [(20, "a critical miss."), (1, "a critical hit.")])
def test_a_critical_block_says_what_it_did_to_the_attack(pair, face, turned):
    lines = reply(pair, f"attack Ann Bo --block attack=10 defense={face}")

    assert [line for line in lines if line.endswith(f"block turns the attack into {turned}")]


def test_damage_to_a_shield_is_its_own_loss_and_no_blow(pair):
    (line,) = reply(pair, "damage Bo 1 --shield")

    assert line.startswith("#4 Bo's iron kite shield loses 1 condition")


@pytest.mark.parametrize(
    ("weapon", "told"),
    [("bite", "attacks Bran with a bite"), ("claws", "attacks Bran with claws"), ("maul", "swings a maul at Bran")],
)
def test_nobody_swings_a_part_of_their_body(duel, weapon, told):
    duel.do(f"define weapon {weapon} base=50 damage=2")
    duel.do(f"add Wolf weapon={weapon}")

    assert reply(duel, "attack Wolf Bran 90")[0].startswith(f"#6 Wolf {told}:")


@pytest.mark.parametrize(
    ("blow", "told"),
    [
        ("18 --pool ft", "is hurt"),
        ("10 --pool en", "is badly hurt"),
        ("11 --pool en", "falls unconscious"),
        ("14 --pool en", "dies"),
    ],
)
def test_a_foes_health_word_follows_the_pool_that_kills(start, blow, told):
    assert told in start("dq-book", "add Orc en=14 ft=18", f"damage Orc {blow}").export("text", players=True)


def test_death_saves_are_counted_and_are_not_what_someone_is(start):
    fight = start("d20", "add Ann hp=5 side=party", "damage Ann 5")

    assert "Ann has failed 1 death save." in "\n".join(reply(fight, "round death=4"))


def test_a_roll_of_the_gms_tells_its_total_and_not_the_face_again(duel):
    headline = plain(answer(duel, ["roll", "d20+2", "--over", "9", "roll=3"]).lines[0])
    assert "5 on" in headline and "3" not in headline


def test_a_reply_gives_the_total_once_and_the_die_beneath(start):
    fight = start("5e", 'add Ann strike="sword +7 1d8+4 slashing"', "add Orc hp=30 ac=15")

    headline, *others = reply(fight, "attack Ann Orc 10 7")

    assert "17 against AC 15, a hit, 11 slashing" in headline
    assert [line for line in others if "17" in line or "10" in line] == ["dice: attack 10, damage 7"]


def test_a_slot_and_a_use_are_spent_in_a_gms_words(start):
    fight = start("5e", "add Wren class=wizard level=5 spell=fireball", "add Ann class=fighter level=2", "add Ogre")

    assert "Wren spends a level 3 slot (1/2)." in reply(fight, "cast Wren fireball --at Ogre")
    assert "Ann spends 1 use of Action Surge (0/1)." in reply(fight, "act Ann action-surge")
