"""What each game's tactics do, read from a kept fight."""

import pytest
from msgspec.structs import replace

from shieldlog.engine import Fight
from shieldlog.engine.games import registry
from shieldlog.engine.kit.system import Tactic
from shieldlog.events import Rolled
from shieldlog.events.commands import Attack, Note


@pytest.fixture
def moves(start, tmp_path):
    """The first combatant's simulated commands, and then everyone else's."""

    def moves(book, *lines, tactics=()):
        fight = start(book, *lines)
        first = next(iter(fight.state.combatants))
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.fight"
        with Fight.open(fight.simulate(1, tactics=tactics, keep=path).kept) as kept:
            actions = [action for action in kept.log()[len(lines) :] if hasattr(action.command, "who")]
        return [[each.said for each in actions if (each.command.who == first) == mine] for mine in (True, False)]

    return moves


def test_one_recovers_stands_and_takes_up_the_weapon_before_attacking(moves):
    mine, _ = moves(
        "dq-book",
        "add Bran wp=60 en=99 armour=99 weapon=mace:1 side=party",
        "add Rat md=1 ag=1",
        "drop Bran mace",
        "round",
        "condition Bran prone",
        "condition Bran stunned",
    )
    assert mine[:4] == ["recover Bran", "stand Bran", "ready Bran mace", "attack Bran Rat"]


def test_one_presses_the_foe_who_is_worst_hurt_and_still_up(moves):
    mine, _ = moves("d20", "add Ann side=party", "add Rat hp=4", "add Ogre hp=20/60", "add Orc hp=1/9", "leave Orc")
    assert set(mine) == {"attack Ann Ogre"}


@pytest.mark.parametrize(
    ("keys", "tactic", "first"),
    [
        ("", "guard", ["attack Bran Orc"]),
        ("shield-health=0", "guard", ["drop Bran kite", "attack Bran Orc --two-handed"]),
        ("", "no-shield", ["drop Bran kite", "attack Bran Orc --two-handed"]),
        ("", "bash", ["bash Bran Orc"]),
        ("", "break-shields", ["attack Bran Orc --at-shield"]),
    ],
)
def test_dragonquest(moves, keys, tactic, first):
    cast = f"add Bran init=99 weapon=battle-axe:1 shield=kite:1 side=party {keys}", "add Orc shield=tower"
    assert moves("dq-try146", *cast, tactics={"Bran": tactic})[0][: len(first)] == first


@pytest.mark.parametrize(
    ("keys", "tactic", "first"),
    [
        ("weapon=axe", "guard", ["attack Mira Ogre", "attack Mira Ogre"]),
        ("weapon=axe actions=2", "guard", ["attack Mira Ogre", "bash Mira Ogre"]),
        ("weapon=axe", "bash", ["bash Mira Ogre", "attack Mira Ogre"]),
        ("weapon=axe", "no-shield", ["drop Mira iron-targe", "attack Mira Ogre", "attack Mira Ogre --two-handed"]),
        ("weapon=katana", "guard", ["drop Mira iron-targe", "attack Mira Ogre --power"]),
    ],
)
def test_newera(moves, keys, tactic, first):
    cast = f"add Mira init=99 shield=targe side=party {keys}", "add Ogre hp=99 init=1"
    said = moves("newera", *cast, tactics={"Mira": tactic})[0][: len(first)]
    assert [line.replace('"iron targe"', "iron-targe") for line in said] == first


@pytest.mark.parametrize(("tactic", "met"), [("guard", {"--block"}), ("no-block", set()), ("no-shield", {"--parry"})])
def test_newera_reacts_by_the_defenders_tactic(moves, tactic, met):
    cast = "add Mira hp=60 defense=9 weapon=knife shield=body side=party", "add Ogre hp=99 one-handed=5 weapon=club"
    _, theirs = moves("newera", *cast, tactics={"Mira": tactic})
    assert {word for line in theirs for word in line.split() if word in ("--block", "--parry")} == met


def test_newera_blocks_what_a_house_rule_would_let_through_and_the_kept_fight_is_sound(start, tmp_path):
    """At agility 21 only a natural 20 would hit. Under the rule, a 13 does."""
    (tmp_path / "ours.toml").write_text('extends = "newera"\nrules.open = { on = "defence", add = -8 }')
    cast = "add Mira hp=60 agility=21 str=30 defense=10 shield=body side=party", "add Ogre hp=999 weapon=club"
    with Fight.open(start(tmp_path / "ours.toml", *cast).simulate(1, keep=tmp_path / "kept.fight").kept) as kept:
        assert kept.verify().drift == []
        blocked = [action for action in kept.log() if "--block" in action.said]
    faces = [next(event.faces[0] for event in action.events if type(event) is Rolled) for action in blocked]
    assert 13 <= min(faces) < 20


@pytest.mark.parametrize(("tactic", "falls", "breaks"), [("guard", 4, 3), ("splinter", 4, 1), ("keep-shield", 3, None)])
def test_osr_splinters_when_its_tactic_says(start, tactic, falls, breaks):
    """Each hit takes 4 of Ann's 10 hit points, and one blow in twenty misses."""
    fight = start("osr", "add Ann shield=yes side=party", 'add Orc strike="axe +99 4"')
    found = fight.simulate(30, tactics={"Ann": tactic}).variants[0]
    assert found.round_by(0.5) == falls
    assert found.combatants[0].shield_lasts == (breaks and pytest.approx(breaks, abs=0.4))


def test_d20_takes_the_strike_that_the_foe_does_not_shrug_off(moves):
    ann = 'add Ann strike="sword +4 1d8 slashing" strike="torch +4 1d4 fire" side=party'
    assert set(moves("d20", ann, "add Ooze immune=slashing")[0]) == {"attack Ann Ooze --weapon torch"}


@pytest.fixture
def given(monkeypatch):
    """Gives d20 these tactics in place of its own."""

    def given(**tactics):
        game = registry.game_named("d20")
        monkeypatch.setattr(registry, "system_named", lambda _: replace(game.system, tactics=tactics))

    return given


def test_a_game_with_no_tactics_makes_plain_attacks(start, given):
    given()
    found = start("d20", 'add Ann strike="sword +99 99" side=party', "add Orc").simulate(5, jobs=1)
    assert (found.variants[0].wins["party"], found.variants[0].combatants[0].tactic) == (1, "attack")


def test_a_refused_move_is_passed_over_and_reported(start, given):
    given(odd=Tactic(lambda scene, who, foe: [Attack(who.id, who.id), Attack(who.id, foe.id)]))
    found = start("d20", 'add Ann init=99 strike="sword +99 99" side=party', "add Orc").simulate(1)
    assert found.variants[0].wins["party"] == 1
    assert "Ann is both attacker and target" in found.warnings[0]


def test_a_tactic_that_goes_in_a_circle_ends_in_a_draw(start, given):
    given(fidget=Tactic(lambda scene, who, foe: [Note("hm")]))
    assert start("d20", "add Ann side=party", "add Orc").simulate(1).variants[0].draws == 1
