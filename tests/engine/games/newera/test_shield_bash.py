import pytest


@pytest.mark.parametrize(("save", "holding"), [(19, ["iron axe"]), (18, [])])
def test_a_critical_bash_does_twice_the_damage_and_may_shake_the_weapons_loose(newera, save, holding):
    newera.do("set Ogre con=12 endurance=1 shield=none")  # He saves at 1 + 4 + 1, against 25.

    action = newera.do(f"bash Mira Ogre defense=20 bash-damage=3 save={save}")

    assert action.outcome == "critical-success"
    assert (newera.hp("Ogre"), newera["Ogre"].conditions) == (40 - 6, {"staggered": 1})
    assert newera["Ogre"].holding == holding


def test_a_bash_that_meets_passive_agility_hurts_and_staggers(newera):
    action = newera.do("set Mira bash=1", "bash Mira Ogre 4 3")

    assert action.outcome == "success"
    assert (newera.hp("Ogre"), newera["Ogre"].conditions) == (40 - 3, {"staggered": 1})


def test_a_failed_bash_misses(newera):
    action = newera.do("bash Mira Ogre 4")

    assert action.outcome == "failure"
    assert (newera.hp("Ogre"), newera["Ogre"].conditions, newera["Mira"].conditions) == (40, {}, {})


def test_a_critically_failed_bash_staggers_the_basher_and_tests_the_shield(newera):
    action = newera.do("bash Mira Ogre 1 durability=9")

    assert action.outcome == "critical-failure"
    assert (newera["Mira"].conditions, newera["Mira"].shield.now) == ({"staggered": 1}, 2)


def test_a_failed_save_drops_no_shield(newera):
    newera.do("bash Tor Mira defense=20 bash-damage=1 save=2")

    assert newera["Mira"].holding == ["iron kite"]


def test_a_target_knocked_out_rolls_no_save(newera):
    newera.do("set Ogre hp=2", "bash Mira Ogre defense=20 bash-damage=1")

    assert "unconscious" in newera["Ogre"].conditions
    assert newera["Ogre"].holding == ["iron axe"]


@pytest.mark.parametrize(("die", "damage"), [(10, 3 + 8), (20, 2 * (3 + 8))])
def test_a_charge_adds_speed_and_costs_a_frame(newera, die, damage):
    newera.do("set Mira speed=8", f"bash Mira Ogre --charge defense={die} bash-damage=3 save=20")

    assert (newera.hp("Ogre"), newera.frames("Mira")) == (40 - damage, 1)


@pytest.mark.parametrize(("prone", "outcome"), [("Ogre", "success"), ("Mira", "failure")])
def test_a_bash_is_an_attack_to_the_prone(newera, prone, outcome):
    assert newera.do(f"condition {prone} prone", "bash Mira Ogre 2,15 1").outcome == outcome


@pytest.mark.parametrize(
    ("die", "outcome", "damage", "staggered"),
    [
        (20, "critical-success", 4, "Ogre"),
        (13, "success", 2, "Ogre"),
        (12, "failure", 0, None),
        (2, "critical-failure", 0, "Mira"),
    ],
)
def test_as_a_reaction_it_stops_nothing(newera, die, outcome, damage, staggered):
    action = newera.do(f"attack Ogre Mira --bash attack=16 defense={die} bash-damage=2 save=2 damage=3 durability=1")

    assert action.outcome == outcome
    assert (newera.hp("Ogre"), newera.hp("Mira")) == (40 - damage, 24 - 7)
    assert next((name for name in ("Ogre", "Mira") if newera[name].conditions), None) == staggered


def test_the_attack_lands_even_if_the_bash_kills_the_attacker(newera):
    newera.do("set Ogre hp=1 lp=0", "attack Ogre Mira --bash attack=12 defense=15 bash-damage=2 damage=3")

    assert (newera["Ogre"].conditions, newera.hp("Mira")) == ({"dead": 1}, 24 - 7)


def test_after_a_failed_reaction_the_attack_must_still_meet_passive_agility(newera):
    assert newera.do("attack Ogre Mira --bash attack=9 defense=2").outcome == "failure"
    assert newera.hp("Mira") == 24


def test_an_ally_can_bash_in_the_target_s_place(newera):
    newera.do("attack Ogre Pip --bash --by Tor attack=12 defense=9 bash-damage=2 damage=3")

    assert (newera.hp("Ogre"), newera.hp("Pip"), newera.hp("Tor")) == (40 - 2, 20 - 7, 30)
    assert (newera["Tor"].figures["reaction"], newera["Pip"].figures["reaction"]) == ("no", "yes")


@pytest.mark.parametrize("flag", ["--block", "--parry"])
@pytest.mark.parametrize(
    ("die", "outcome", "damage", "staggered"),
    [
        (20, "critical-success", 0, "Tor"),
        (15, "success", 0, None),
        (13, "failure", 3, "Mira"),
        (2, "critical-failure", 6, "Mira"),
    ],
)
def test_a_bash_can_be_blocked_or_parried(newera, flag, die, outcome, damage, staggered):
    action = newera.do(f"bash Tor Mira {flag} attack=15 defense={die} bash-damage=3 save=20 durability=1")

    assert action.outcome == outcome
    assert newera.hp("Mira") == 24 - damage
    assert next((name for name in ("Tor", "Mira") if newera[name].conditions), None) == staggered


def test_a_blocked_charge_is_a_blow_on_the_shield(newera):
    newera.do("set Tor speed=8", "bash Tor Mira --charge --block attack=5 defense=15 bash-damage=3 durability=9")

    assert newera["Mira"].shield.now == 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("bash Pip Ogre", "no shield"),
        ("bash Mira Ogre", "broken"),
        ("attack Ogre Pip --bash", "no shield"),
        ("attack Ogre Pip --bash --by Mira", "broken"),
        ("attack Tor Pip --bash --by Tor", "other than the attacker"),
    ],
)
def test_a_bash_needs_a_whole_shield(newera, line, cause):
    newera.do("set Mira shield-condition=0")

    assert cause in newera.refusal(line)


@pytest.mark.parametrize(
    "line",
    [
        "bash Mira Ogre 15 3",
        "bash Mira Tor --block attack=5 defense=15 bash-damage=3",
        "attack Ogre Mira --bash attack=2 defense=15 bash-damage=3",
    ],
)
def test_a_reply_that_uses_the_placeholder_damage_says_how_to_set_the_real_one(newera, line):
    assert "1d4 is a placeholder; set the real one with `set Mira bash-damage=DICE`" in newera.reply(line)


def test_a_miss_uses_no_placeholder(newera):
    assert "placeholder" not in newera.reply("bash Mira Ogre 2")


@pytest.mark.parametrize(
    ("setting", "dice", "damage"),
    [
        ("set Mira bash-damage=1d4", "bash-damage=3", 3),
        ("set Mira bash-damage=2d6+1", "bash-damage=6,5", 12),
        ("set Mira bash-damage=0", "", 0),
        ("define shield kite bash-damage=5", "", 5),
        ("rule bash-damage=d8", "bash-damage=8", 8),
    ],
)
def test_the_real_damage_ends_the_notice(newera, setting, dice, damage):
    newera.do(setting)

    assert "placeholder" not in newera.reply(f"bash Mira Ogre 15 {dice}")
    assert newera.hp("Ogre") == 40 - damage


def test_a_revision_and_the_odds_own_up_to_the_placeholder_too(newera):
    newera.do("bash Mira Ogre 2 3")

    assert "placeholder" in newera.reply("odds bash Tor Ogre")
    assert "placeholder" in newera.reply("amend defense=15")


@pytest.mark.parametrize(
    ("die", "outcome", "tor", "pip"),
    [
        (20, "critical-success", (30 - 4, {"prone": 1, "stunned": 1}), (20, {})),
        (15, "success", (30 - 2, {"prone": 1}), (20, {})),
        (14, "failure", (30, {}), (20 - 4, {"staggered": 1})),
        (4, "critical-failure", (30, {}), (20 - 8, {"staggered": 1})),
    ],
)
def test_a_bash_can_be_countered(newera, die, outcome, tor, pip):
    assert newera.do(f"bash Tor Pip --counter attack=10 defense={die} bash-damage=4").outcome == outcome
    assert [(newera.hp(name), newera[name].conditions) for name in ("Tor", "Pip")] == [tor, pip]


@pytest.mark.parametrize(
    ("dice", "staggered", "hp"),
    [
        ("attack=10 protect=15 bash-damage=4", "Pip", (24, 20 - 4)),
        ("defense=10 protect=14 bash-damage=4", "Mira", (24 - 4, 20)),
        ("attack=10 protect=20 durability=1", "Tor", (24, 20)),
    ],
)
def test_a_bash_staggers_whom_it_hits_and_a_critical_protector_makes_it_fail_critically(newera, dice, staggered, hp):
    newera.do(f"bash Tor Mira --protect Pip {dice}")

    assert [name for name in ("Tor", "Mira", "Pip") if "staggered" in newera[name].conditions] == [staggered]
    assert (newera.hp("Mira"), newera.hp("Pip")) == hp


def test_a_disarm_goes_for_the_shield_and_ends_the_bash(newera):
    newera.do("bash Tor Pip --disarm attack=10 defense=15")

    assert (newera["Tor"].holding, newera.hp("Pip")) == ([], 20)


def test_two_bashes_each_have_their_own_dice(newera):
    newera.do("bash Tor Mira --bash attack=10 defense=10 bash-damage=1 second-bash-damage=4")

    assert (newera.hp("Tor"), newera.hp("Mira")) == (30 - 1, 24 - 4)


def test_a_bash_keeps_its_dice_as_a_bash_in_answer_comes_and_goes(newera):
    newera.do("bash Tor Mira 10 4")
    newera.reply("amend --bash defense=10 bash-damage=1")
    assert (newera.hp("Tor"), newera.hp("Mira")) == (30 - 1, 24 - 4)

    newera.reply("amend Mira shield=none")
    assert (newera.hp("Tor"), newera.hp("Mira")) == (30, 24 - 4)


def test_every_reaction_is_open_against_a_bash(newera):
    assert {"block", "parry", "counter", "disarm", "bash", "protect Pip"} == {
        *newera.fight.odds("bash Tor Mira").reactions
    }
