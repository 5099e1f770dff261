"""What a report says: its verdict, what was left out, and what an author needs."""

import re

import pytest
from msgspec.structs import replace

from shieldlog.engine import Fight, Refusal
from shieldlog.engine.simulation.report import report_lines
from shieldlog.engine.simulation.verdict import verdict
from shieldlog.projections.styled_text import plain

WIZARD = "add Wren class=wizard level=5 int=18 hp=30 init=20 side=party spell=fireball,fire-bolt,misty-step,hold-person"


def text_of(found):
    return [plain(line) for line in report_lines(found)]


@pytest.mark.parametrize(
    ("wins", "draws", "falls", "dies", "words"),
    [
        (0.97, 0, 0.5, 0.083, "wins 29 times in 30. Someone falls in half of the fights, and someone dies in 1 of 12."),
        (
            0.9,
            0,
            0.31,
            0,
            "wins 9 times in 10. Someone falls in 3 of 10 fights, and nobody dies before the fight is over.",
        ),
        (1, 0, 0, 0, "wins all 1,000 fights. Nobody falls."),
        (0.999, 0, 0.004, 0, "wins nearly every time. Someone falls in 1 of 250 fights, and nobody dies."),
        (
            0.52,
            0.48,
            0.95,
            0.2,
            "wins half the time. It is a draw in half of the fights. Someone falls in 19 of 20 fights",
        ),
        (
            0.02,
            0,
            0.999,
            0.6,
            "wins 1 time in 50. Someone falls in nearly all of the fights, and someone dies in 6 of 10",
        ),
        (0, 0, 1, 1, "wins none of the 1,000 fights. Someone falls in all of the fights, and someone dies in all."),
    ],
)
def test_the_verdict_is_in_small_numbers_and_never_rounds_a_risk_away(duel, wins, draws, falls, dies, words):
    found = duel.simulate(1).variants[0]
    found = replace(found, wins={"party": wins}, draws=draws, someone_falls=falls, someone_dies=dies)
    assert verdict(found, 1000).startswith(f"The party {words}")


def test_it_leads_with_the_verdict_and_its_cost_and_ends_with_what_was_left_out(start):
    """Wren goes first, and half of any Fireball is enough for a trap."""
    trap = 'add Trap --count 2 hp=4 init=1 ac=30 type=construct gm="Reset: it winds itself" strike="dart +0 30"'
    fight = start("5e", WIZARD, trap, "damage Wren 7")

    found = fight.simulate(5)

    assert text_of(found)[:2] == [
        "The party wins all 5 fights. Nobody falls.",
        "On average it costs them 0 of their 23 hit points, and 1.0 of their 9 spell slots: "
        "Wren spends 1.0 of level 3.",
    ]
    assert found.variants[0].abilities == {"fireball": 1, "fire-bolt": 0, "misty-step": 0, "hold-person": 0}
    assert [(each.who, each.ability) for each in found.left_out] == [
        *[("Wren", name) for name in ("fire-bolt", "misty-step", "hold-person")],
        *[(who, "Reset") for who in ("Trap1", "Trap2")],
    ]
    assert [each.ability for each in found.passed_over] == ["fire-bolt", "hold-person"]
    assert text_of(found)[-2:] == ["   Wren: misty-step", "   Trap1 and Trap2: Reset"]


def test_the_hit_points_lost_are_the_partys(start):
    cast = 'add Ann hp=50 init=1 strike="sword +99 99" side=party', 'add Orc init=9 strike="axe +99 7"'
    ann, _ = start("d20", *cast, rulings=["critical=none"]).simulate(200).variants[0].combatants
    assert ann.hp_lost == pytest.approx(7, abs=0.6)  # 19 in 20 of 7 a round, for 20 / 19 rounds


def test_whoever_could_do_nothing_is_named(start):
    found = start("d20", 'add Ann strike="sword +5 1d8" side=party', "add Pip side=party", "add Orc").simulate(5)
    assert found.idle == ["Pip", "Orc"]
    assert any(line.startswith("Pip and Orc could do nothing") for line in text_of(found))


def test_a_caster_with_no_slots_to_run_out_of_is_named(start):
    found = start("5e", "add Hag hp=9 spell=fireball", "add Ann hp=99 side=party").simulate(2)
    assert "Hag has no spell slots to spend, and so cast fireball without limit" in found.warnings[0]


def test_what_is_played_only_in_part_or_has_no_cost_is_named(start, house):
    ours = house("5e", 'abilities.zap = { do = "damage {target} 9" }')
    found = start(ours, "add Ghoul", "add Ann hp=99 spell=blur slot2=1 ability=zap side=party").simulate(3)
    assert [(each.who, each.ability) for each in found.played_in_part] == [("Ann", "blur")]
    assert found.warnings == ["zap has no cost, so nothing says when it would be used."]


def test_each_rule_is_counted_as_often_as_it_fired(start, house):
    """The orc has three turns, and swings in each."""
    ours = house(
        "d20",
        """
        rules.bleed = { when = "turn_ended", if = "who.name == 'Orc'", do = "damage {who} 1" }
        rules.clumsy = { on = "attack", if = "actor.name == 'Orc'", add = -1 }
        """,
    )
    fight = start(ours, "add Orc hp=3 init=9", "add Ann init=1 side=party")
    usual, other = fight.simulate(4, versus="clumsy=off").variants
    assert (usual.abilities, other.abilities) == ({"bleed": 3, "clumsy": 3}, {"bleed": 3, "clumsy": 0})


def test_keep_saves_a_fight_under_each_variants_own_rules(duel, tmp_path):
    duel.do("rule block-spent=declared")
    versus = ["dq-book", "block-spent=contact", "Bran=bash"]

    found = duel.simulate(5, versus=versus, keep=tmp_path / "one.fight")

    names = ["one.fight", "one-dq-book.fight", "one-block-spent-contact.fight", "one-bran-bash.fight"]
    assert [each.kept for each in found.variants] == [str(tmp_path / name) for name in names]
    kept = [Fight.open(tmp_path / name) for name in names]
    assert [fight.verify().drift for fight in kept] == [[]] * 4
    assert [fight.rules.book.name for fight in kept] == ["dq-try146", "dq-book", "dq-try146", "dq-try146"]
    assert [kept[index].status().rulings["block-spent"] for index in (0, 2)] == ["declared", "contact"]
    assert any(action.said.startswith("bash Bran") for action in kept[3].log())
    for fight in kept:
        fight.close()


def test_keep_writes_nothing_if_any_of_its_names_is_taken(duel, tmp_path):
    (tmp_path / "one-dq-book.fight").write_text("mine")
    with pytest.raises(Refusal, match="never overwritten"):
        duel.simulate(5, versus="dq-book", keep=tmp_path / "one.fight")
    assert [path.name for path in tmp_path.iterdir()] == ["one-dq-book.fight"]


def test_the_page_has_the_verdicts_the_differences_the_sheets_and_the_rules_but_no_notes(start, house):
    ours = house("d20", 'rules.heavy = { says = "Axes <b>bite</b>.", on = "damage", add = 9 }')
    fight = start("d20", 'add Ann hp=30 strike="knife +0 1d4" side=party notes="a spy"', 'add Orc strike="axe +5 1d8"')

    found = fight.simulate(30, versus=[ours, "critical=max"])
    page = found.html()

    assert all(variant.verdict in page for variant in found.variants)
    assert "strike +5 1d8" in page
    assert "Axes &lt;b&gt;bite&lt;/b&gt;." in page
    assert "critical = &#34;max&#34;" in page
    assert "a spy" not in page
    dots = re.findall(r'<line x1="([\d.]+)%" x2="([\d.]+)%"[^>]*/><circle.*\n.*\n *<b>\S+( \*)?</b>', page)
    assert {(float(low) > 50 or float(high) < 50, bool(star)) for low, high, star in dots} <= {
        (True, True),
        (False, False),
    }
    assert len(dots) > 2
