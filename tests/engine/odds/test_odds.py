"""What holds for the odds in any game."""

from itertools import product
from pathlib import Path

import icepool
import pytest
from msgspec.structs import replace

from expected_odds import reported
from shieldlog.engine.kit.dice import Throw
from shieldlog.engine.odds import branches
from shieldlog.engine.odds.branches import every_branch
from shieldlog.engine.table.sitting import answer
from shieldlog.events.refusal import Refusal
from shieldlog.projections.styled_text import plain


def shown(fight, line):
    return [" ".join(plain(each).split()) for each in answer(fight, line.split()).lines]


def test_questions_on_tangled_rolls_agree_with_trying_every_face():
    def rule(ask):
        """`ask` puts a question to some of four rolls, by their places."""
        first = ask((0, 1), lambda a, b: a > b)
        second = ask((2, 3), lambda c, d: (c + d) % 3)
        third = ask((3, 0, 2), lambda d, a, c: d - a >= c - 2) if first else ask((1,), int)
        return first, second, third, ask((2, 1), lambda c, b: c == b)

    expected, found = {}, {}
    for faces in product(range(1, 5), repeat=4):
        result = rule(lambda places, question, faces=faces: question(*[faces[place] for place in places]))
        expected[result] = expected.get(result, 0) + 1 / 4**4
    for dice in every_branch([], {}):
        rolls = [dice.roll(Throw(name, 4))[0] for name in "abcd"]
        result = rule(lambda at, question, rolls=rolls: rolls[at[0]].ask_with([rolls[n] for n in at[1:]], question))
        found[result] = dice.branch.chance

    assert found == pytest.approx(expected)


def test_asking_writes_nothing_and_needs_none_of_the_tables_dice(start):
    fight = start("dq-book", "add Glug weapon=mace", "add Bran", dice="table")
    before = fight.status()

    assert fight.odds("attack Glug Bran").outcomes == {"hit": 0.35, "miss": 0.65}
    assert (fight.head, fight.status()) == (3, before)


def test_what_the_rules_forbid_has_odds_only_when_forced(duel):
    duel.do("condition Glug stunned")

    with pytest.raises(Refusal, match="stunned"):
        duel.odds("attack Glug Bran")
    assert duel.odds("attack Glug Bran --force").outcomes["hit"] == 0.4


def test_an_action_with_nothing_to_weigh_is_refused(duel):
    with pytest.raises(Refusal, match="odds takes attack, bash, disarm, recover, act, cast, damage or roll"):
        duel.odds("heal Bran 1d6")


def test_the_manuals_table_of_shields_is_what_its_script_prints(capsys):
    page = (Path(__file__).parents[3] / "docs/developers/simulation.md").read_text(encoding="utf-8")

    exec(page.partition("```python\n")[2].partition("```")[0], {})

    table = capsys.readouterr().out
    assert (table.count("\n"), table in page) == (5, True)


def test_odds_that_rest_on_a_placeholder_say_so_once(start):
    fight = start("newera", "add Ann shield=kite", "add Bob")

    assert sum("placeholder" in text for text in shown(fight, "odds bash Ann Bob")) == 1
    fight.do("set Ann bash-damage=1d6")
    assert fight.odds("bash Ann Bob").cautions == []


def test_past_the_most_branches_it_samples_and_says_so(duel, monkeypatch):
    monkeypatch.setattr(branches, "MOST_BRANCHES", 10)

    odds = duel.odds("attack Glug Bran")

    assert not odds.exact
    assert odds.outcomes == pytest.approx({"hit": 0.4, "blocked": 0.2, "deflected": 0.15, "miss": 0.25}, abs=0.002)
    assert odds.expected_damage == pytest.approx(2.44, abs=0.05)


@pytest.mark.parametrize(
    ("dice", "model", "exact"),
    [
        ("100d10", 100 @ icepool.d10, True),
        ("2d1000", 2 @ icepool.d(1000), True),
        ("9d8-3d6+4d6kh3+2", 9 @ icepool.d8 - 3 @ icepool.d6 + icepool.d6.highest(4, 3) + 2, True),
        ("8d400", 8 @ icepool.d(400), False),
        ("9d12kh6", icepool.d12.highest(9, 6), False),
    ],
)
def test_a_wide_roll_is_weighed_and_one_too_wide_is_sampled(start, dice, model, exact):
    middle = model.median_low()
    fight = start("newera", "add Titan hp=9999", f"add Ann hp={middle} lp=0")

    odds = fight.odds(f"damage Ann {dice}")

    assert odds.exact == exact
    assert odds.dies == pytest.approx(float(model.probability(">=", middle)), abs=1e-9 if exact else 0.02)
    assert fight.odds(f"damage Titan {dice}").expected_damage == pytest.approx(float(model.mean()), rel=0.01)
    assert ("1,000 samples" in shown(fight, f"odds damage Ann {dice}")[-1]) != exact


@pytest.mark.parametrize("words", ["--block", "--counter", "--bash --power --adv", "--protect Tor --helper Ulf"])
def test_samples_come_close_to_the_exact_odds(start, monkeypatch, words):
    cast = ["add Mira hp=9 defense=6 shield=wooden-kite", "add Tor shield=targe", "add Ulf", "add Ogre weapon=katana"]
    fight = start("newera", *cast, rulings=["failed-protect=passive"])
    exact = fight.odds(f"attack Ogre Mira {words}")
    monkeypatch.setattr(branches, "MOST_BRANCHES", 1)

    sampled = fight.odds(f"attack Ogre Mira {words}")

    assert (exact.exact, sampled.exact) == (True, False)
    assert sampled.outcomes == pytest.approx(exact.outcomes, abs=0.015)
    for name in ("falls", "shield_breaks", "attacker_falls"):
        assert getattr(sampled, name) == pytest.approx(getattr(exact, name), abs=0.015)


def test_a_d20_strike_of_several_types_is_exact_through_a_critical_and_defences(start):
    strike = 'strike="brand +4 2d6+1 slashing plus 2d8 fire plus 1d4 cold"'
    fight = start("d20", f"add Ann {strike}", "add Troll hp=30 ac=15 resist=slashing weak=fire immune=cold")

    def taken(times):
        return icepool.lowest(((2 * times) @ icepool.d6 + 1) // 2 + 2 * ((2 * times) @ icepool.d8), 30)

    model = icepool.d20.map(lambda face: taken(2) if face == 20 else taken(1) if face >= 11 else 0)
    odds = fight.odds("attack Ann Troll")
    assert odds.exact
    assert (odds.expected_damage, odds.dies) == pytest.approx((float(model.mean()), float(model.probability(30))))


def test_a_reaction_that_rolls_nothing_has_no_chance_of_success(start):
    fight = start("osr", 'add Orc strike="axe +0 4"', "add Ann shield=yes")
    assert shown(fight, "odds attack Orc Ann")[-3:] == [
        "reaction damage shield breaks",
        "none 2.00",
        "splinter 0.00 50.0%",
    ]


@pytest.mark.parametrize(
    ("book", "keys", "actions"),
    [
        (
            "dq-try146",
            "ps=20 md=18 en=9 weapon=battle-axe:3 shield=buckler:1",
            ["attack Ann Bob", "bash Ann Bob", "disarm Ann Bob", "damage Ann Bob 1d10"],
        ),
        (
            "newera",
            "hp=6 lp=2 weapon=dagger shield=wooden-kite shield-condition=1 feat=shield-impact,perfect-block",
            ["attack Ann Bob --bash", "bash Ann Bob", "bash Ann Bob --block"],
        ),
    ],
)
def test_exploring_the_idle_dice_too_would_move_no_figure(start, book, keys, actions):
    fight = start(book, f"add Ann {keys}", f"add Bob {keys}", *["evade Bob"] * (book != "newera"))
    quick = [fight.odds(action) for action in actions]

    fight.rules.system = replace(fight.rules.system, idle_dice=())

    for action, odds in zip(actions, quick, strict=True):
        assert reported(fight.odds(action)) == pytest.approx(reported(odds))


def test_a_chance_is_shown_as_certain_or_nil_only_if_it_is(start):
    fight = start("newera", "add Ann hp=6 lp=0", "add Bob hp=30 lp=0")

    assert "dies >99.9% ■■■■■■■■■□" in shown(fight, "odds damage Ann 5d6")
    assert "dies <0.1% ■□□□□□□□□□" in shown(fight, "odds damage Bob 5d6")
    assert "dies 100.0% ■■■■■■■■■■" in shown(fight, "odds damage Ann 6d6")
