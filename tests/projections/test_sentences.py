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
    ("flag", "result"), [("--adv", "20 with advantage, critical hit."), ("--dis", "2 with disadvantage, miss.")]
)
@pytest.mark.parametrize("faces", ["2,20", "20,2"])
def test_of_two_dice_the_headline_shows_the_one_that_counted(pair, flag, faces, result):
    assert reply(pair, f"attack Ann Bo {flag} attack={faces}")[0].endswith(f"at Bo: {result}")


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
        ("18 --pool ft", "Orc takes damage (hurt)"),
        ("10 --pool en", "Orc takes damage (badly hurt)"),
        ("11 --pool en", "Orc takes damage (near death)"),
        ("14 --pool en", "Orc is struck down and dies."),
    ],
)
def test_a_foes_health_word_follows_the_pool_that_kills(start, blow, told):
    assert told in start("dq-book", "add Orc en=14 ft=18", f"damage Orc {blow}").export("text", players=True)


def test_death_saves_are_counted_and_are_not_what_someone_is(start):
    fight = start("d20", "add Ann hp=5 side=party", "damage Ann 5")

    assert "Ann's death failures now come to 1." in "\n".join(reply(fight, "round death=4"))


def test_a_roll_of_the_gms_tells_its_total_and_not_the_face_again(duel):
    headline = plain(answer(duel, ["roll", "d20+2", "--over", "9", "roll=3"]).lines[0])
    assert "5 on" in headline and "3" not in headline
