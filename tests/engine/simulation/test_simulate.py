"""Where a simulation starts, what it keeps, and what it refuses."""

import re
import runpy
import sys
from itertools import takewhile
from pathlib import Path
from xml.etree import ElementTree

import pytest

from fights import play
from shieldlog.engine import Fight, Refusal
from shieldlog.engine.files.rulebooks import built_in_names
from shieldlog.engine.games.registry import all_systems
from shieldlog.engine.simulation.tactics import tactics_of
from shieldlog.events import Warned

CASTS = {
    "dragonquest": [
        "add Bran weapon=broadsword:3 shield=small-round:3 armour=leather side=party",
        "add Ulf ag=27 weapon=long-bow:1 weapon=dagger shield=buckler:0 side=party",
        "add Orc --count 2 en=12 weapon=battle-axe:1 shield=tower",
        "add Imp en=6 weapon=throwing-dart:1 shield=main-gauche:2",
    ],
    "newera": [
        "add Bran hp=20 defense=3 weapon=shortsword shield=wooden-kite shield-condition=1 side=party",
        "add Ulf hp=20 weapon=greatsword weapon=knife shield=targe side=party",
        "add Orc --count 2 str=18 hp=19 weapon=axe shield=ceramic-targe",
    ],
    "pathfinder": [
        'add Bran hp=30 ac=16 shield=buckler feat=shield-block feat=reactive-shield strike="sword +8 1d8+3 slashing"'
        ' strike="shield bash +8 1d4+3 bludgeoning" strike="ray +8 (spell) 1d4 persistent fire" side=party',
        "add Ulf hp=20 ac=15 shield=steel feat=shield-block feat=shield-warden side=party",
        'add Orc --count 2 hp=15 ac=15 resist="slashing 5" strike="axe +7 (sweep) 1d8+2 slashing"',
    ],
    "d20": [
        'add Bran hp=20 shield=yes strike="sword +4 1d8+2 slashing" strike="torch +2 1d4 fire" side=party',
        'add Orc --count 2 shield=yes actions=2 resist=slashing strike="axe +3 1d6"',
    ],
    "fifth": [
        'add Bran class=fighter level=5 hp=44 ac=18 shield=steel ability=protection strike="sword +6 1d8+3" side=party',
        "add Wren class=wizard level=5 hp=27 spell=shield,fireball,fire-bolt side=party",
        "add Vex class=rogue level=5 hp=33 strike='rapier +7 1d8+4' side=party",
        "add Drake monster=red-dragon-wyrmling",
        'add "Minotaur of Baphomet"',
    ],
}
GAMES = {system.name: system for system in all_systems()}


@pytest.mark.parametrize("book", built_in_names())
def test_each_tactic_plays_only_legal_moves_and_its_kept_fight_passes_verify(start, tmp_path, book):
    fight = start(book, dice="table")
    game = fight.rules.book.system
    for line in CASTS[game]:
        fight.do(line + " init=9")
    seal, tactics = fight.seal, tactics_of(GAMES[game])
    assert len(tactics) > 1

    for tactic in tactics:
        found = fight.simulate(8, tactics=[f"party={tactic}"], keep=tmp_path / f"{tactic}.fight")
        assert [warning for warning in found.warnings if "placeholder" not in warning] == []
        with Fight.open(found.kept) as kept:
            assert kept.verify().drift == []
            played = kept.log()[len(fight.log()) :]
            assert [event for action in played for event in action.events if type(event) is Warned] == []
            up = {card.side for card in kept.status().combatants if not {"dead", "unconscious"} & {*card.conditions}}
        wins = found.variants[0].wins
        assert [wins[side] for side in up] == [max(wins.values())]
    assert fight.seal == seal


def test_the_result_depends_on_the_seed_and_not_on_the_fights_own(start):
    one, other = (start("dq-book", *CASTS["dragonquest"], seed=seed) for seed in (1, 2))
    assert one.simulate(10, seed=7) == other.simulate(10, seed=7)
    assert one.simulate(10, seed=7).variants != one.simulate(10, seed=8).variants


@pytest.mark.parametrize("later", [[], ["amend 4 strike=15 damage=1"], ["undo"], ["insert 4 note first"]])
def test_at_plays_on_from_where_status_at_stands(duel, tmp_path, later):
    for line in ["attack Glug Bran 52", "attack Bran Glug 90", "damage Bran 99 --pool en", *later]:
        assert play(duel, line)

    found = duel.simulate(10, at=4, keep=tmp_path / "kept.fight")

    assert found.variants[0].rounds > 1
    with Fight.open(found.kept) as kept:
        assert kept.verify().drift == []
        assert kept.status(at=4) == duel.status(at=4)
        assert kept.log()[len(duel.past(at=4)[1])].said == "next"


def test_a_fight_that_is_over_says_so(duel):
    duel.do("condition Bran dead")
    found = duel.simulate(5)
    assert (found.variants[0].wins, found.variants[0].rounds, found.actions) == ({"party": 0, "foes": 1}, 0, 0)
    assert "already over" in found.warnings[0]
    assert "already over" in found.html()


def test_a_variant_starts_as_replay_would_leave_the_fight(duel):
    """A 52 is blocked under the house rules, and hits under the book's."""
    duel.do("set Bran ft=0/20 en=6/18")
    duel.do("attack Glug Bran 52 10")
    usual, book = duel.simulate(20, versus="dq-book").variants
    assert (book.name, book.wins["foes"], book.rounds) == ("dq-book", 1, 0)
    assert usual.rounds >= 1


def test_a_variant_warns_of_what_it_cannot_replay_and_of_a_rule_line_that_its_book_overrules(duel):
    for line in ("attack Glug Bran --at-shield 50 5", "rule block-spent=declared"):
        duel.do(line)
    duel.do("rule stun-recovery=3")
    overruled, void = duel.simulate(1, versus=["dq-book", "block-spent=contact"]).warnings
    assert "2 actions that could not happen, from #4" in void
    assert "stun-recovery=3" in overruled


def test_a_house_rule_that_never_applies_or_cannot_be_worked_out_is_named(duel, tmp_path):
    (tmp_path / "ours.toml").write_text("""extends = "dq-try146"
        rules.sound = { on = "attack", add = 1 }
        rules.misspelt = { on = "attack", if = "'prnoe' in target.conditions", add = 5 }
        rules.nobody = { when = "round_started", do = "damage {target} 1" }
        rules.unused = { on = "attack", add = 1 }
        rules.zero = { on = "attack", add = "1 / 0" }
        rulings.unused = "off"
    """)
    assert duel.simulate(3, versus=tmp_path / "ours.toml").warnings == [
        "The house rule zero divides by zero or overflows here, so it is left out.",
        "The house rule misspelt never applied under ours.",
        "The house rule nobody never applied under ours.",
        "The house rule zero never applied under ours.",
    ]


def test_figures_that_rest_on_a_placeholder_say_so(start):
    fight = start("newera", "add Mira str=20 defense=9 shield=targe side=party", "add Ogre")
    assert any("placeholder" in warning for warning in fight.simulate(5, tactics={"Mira": "bash"}).warnings)


def test_a_side_that_a_house_rule_founds_has_its_wins(start, tmp_path):
    (tmp_path / "ours.toml").write_text(
        'extends = "d20"\nrules.bitten = { when = "wounded", do = ["set {actor} side=pack", "set {who} side=pack"] }'
    )
    fight = start(tmp_path / "ours.toml", 'add Ann strike="a +9 1" side=party', 'add Wolf strike="b +9 1"')
    assert fight.simulate(5).variants[0].wins == {"party": 0, "foes": 0, "pack": 1}


def test_the_report_tells_one_who_falls_dead_from_one_who_only_falls(start):
    cast = "add Ann hp=9 side=party", "add Pet hp=1 dies=zero side=party", 'add Orc hp=999 strike="axe +99 9"'
    page = start("d20", *cast).simulate(5).html()
    assert re.findall(r">(\w+ falls.*?|\s*and dies)<", page) == ["Ann falls", "Pet falls dead", "Orc falls"]


def test_a_variant_may_be_a_book_with_rulings_and_tactics(duel):
    variant = duel.simulate(1, versus="dq-revised3, outweigh=arm, party=bash").variants[1]
    assert variant.name == "dq-revised3, outweigh=armour, party=bash"
    assert [who.tactic for who in variant.combatants] == ["guard", "bash"]


def test_whoever_has_acted_this_round_does_not_act_again_though_no_turns_are_kept(duel, tmp_path):
    duel.do("attack Bran Glug 90")
    with Fight.open(duel.simulate(1, keep=tmp_path / "kept.fight").kept) as kept:
        said = [action.said for action in kept.log()[3:] if action.said != "next"]
    assert said[0].startswith("attack Glug Bran")
    assert said[1] == "round"


def test_one_who_has_acted_is_not_handed_another_attack_by_the_one_before(start, played):
    fight = start("d20", "add Ann init=9 side=party", "add Orc init=5", "add Rat init=1", "attack Orc Ann")
    said = [line.split()[1] for line in takewhile("round".__ne__, played(fight)) if line != "next"]
    assert said == ["Ann", "Rat"]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"fights": 0}, "from 1 to 1,000,000"),
        ({"fights": 1_000_001}, "from 1 to 1,000,000"),
        ({"area": 0}, "--area 1 or more"),
        ({"jobs": 0}, "--jobs 1 or more"),
        ({"at": 9}, "no action 9"),
        ({"at": 2}, "two sides"),
        ({"versus": ["dq-book"] * 8}, "at most 7"),
        ({"versus": "newera"}, "another game"),
        ({"versus": "dq-book,dq-revised3"}, "not one variant"),
        ({"versus": "block-spent=never"}, 'no choice "never"'),
        ({"versus": "wear-step=2"}, "goes in a house rulebook"),
        ({"versus": "Bran=flee"}, 'no tactic "flee"'),
        ({"tactics": {"Bran": "flee"}}, "guard, bash, break-shields, no-shield, spread"),
        ({"tactics": {"Zed": "bash"}}, "Zed"),
        ({"tactics": ["bash"]}, "WHO=NAME"),
        ({"keep": __file__}, "never overwritten"),
        ({"keep": f"{__file__}.d/kept.fight"}, "folder is missing"),
    ],
)
def test_bad_settings_are_refused(duel, settings, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        duel.simulate(**settings)


def test_ctrl_c_carries_the_fights_that_were_played(duel):
    def impatient(steps, label):
        yield from steps[:5]
        raise KeyboardInterrupt

    duel.progress = impatient
    with pytest.raises(KeyboardInterrupt) as stop:
        duel.simulate(100_000, jobs=1)
    found = stop.value.simulation
    assert 5 < found.fights < found.asked == 100_000
    assert found.variants == Fight.of_rows(None, duel.rows()).simulate(found.fights).variants


def test_the_page_stands_alone_and_names_stay_text(start):
    fight = start("osr", 'add "<script>x</script>" shield=yes strike="a +9 9" side=party', 'add Orc strike="b +9 9"')
    page = fight.simulate(20, versus="splinter=no").html()
    assert "&lt;script&gt;x&lt;/script&gt;: shield" in page
    assert not re.search(r"<script|src=|href=|url\(", page)
    assert page.count('<svg class="plot"') == 2


def test_the_manuals_comparison_of_shields_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["shields.py", str(tmp_path / "plot.svg"), "3"])
    runpy.run_path(str(Path(__file__).parents[3] / "samples" / "shields.py"))
    assert capsys.readouterr().out.count("%") == 6 * 4
    assert len(ElementTree.parse(tmp_path / "plot.svg").findall("{*}circle")) == 3 + 6 * 3


@pytest.mark.parametrize("versus", ["shield-ac=2", "d20"])
def test_a_variant_wins_over_the_fights_rule_lines(start, versus):
    cast = ('add Ann side=party shield=oak strike="axe +5 1d8"', 'add Orc strike="axe +5 1d8"')
    plain = start("d20", *cast).simulate(40, jobs=1).variants[0]
    ruled, variant = start("d20", *cast, "rule shield-ac=30").simulate(40, jobs=1, versus=versus).variants

    assert variant.wins == plain.wins != ruled.wins
