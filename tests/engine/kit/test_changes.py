import pytest

from shieldlog.engine import Refusal


@pytest.fixture
def fight(start):
    return start("dq-try146", "add Ann ft=14/20 ag=16 armour=2 shield=kite shield-health=5 weapon=mace")


def test_a_change_adds_to_what_is_there(fight):
    fight.do("set Ann ft+=3 ag-=2 armour+=1 shield-health-=1")
    ann = fight["Ann"]
    assert (ann.pools["fatigue"].now, ann.stats["ag"], ann.armour, ann.shield.now) == (17, 14, 3, 4)


def test_a_change_follows_a_correction_of_what_came_before(fight):
    fight.do("set Ann ag+=2")
    fight.amend("Ann", "ag=10")
    assert fight["Ann"].stats["ag"] == 12


@pytest.mark.parametrize("key", ["ft=+3", "ft=-3", "ag=+3", "armour=+3", "shield-health=+3", "init=+3"])
def test_a_signed_value_is_refused_with_both_forms(fight, key):
    name, _, signed = key.partition("=")
    with pytest.raises(Refusal, match=rf"{name}=3 .* {name}\{signed[0]}=3"):
        fight.do(f"set Ann {key}")


def test_a_modifier_keeps_its_sign(start):
    fight = start("newera", "add Ann defense=+2", "set Ann size=+1 init=-1")
    assert [fight["Ann"].stats[name] for name in ("defense", "size", "init")] == [2, 1, -1]


@pytest.mark.parametrize(
    "line",
    ["set Ann ft+=7", "set Ann ft-=15", "set Ann ft*=2", "set Ann weapon+=dagger", "set Ann init+=1", "add Bo ft+=3"],
)
def test_a_change_that_cannot_be_is_refused(fight, line):
    with pytest.raises(Refusal):
        fight.do(line)


def test_a_number_that_was_never_given_starts_from_0_unless_the_rules_work_it_out(start):
    fight = start("newera", "add Ann shield=kite", "set Ann defense+=2 size-=1 shield-condition-=1")
    assert (fight["Ann"].stats["defense"], fight["Ann"].stats["size"], fight["Ann"].shield.now) == (2, -1, 2)
    for key in ("agility", "actions"):
        with pytest.raises(Refusal, match=f"{key}=N"):
            fight.do(f"set Ann {key}+=1")


def test_in_the_d20_game_a_pool_of_any_name_changes_and_a_signed_armour_class_is_refused(start):
    fight = start("d20", "add Ann ac=15 slots=3/4", "set Ann slots-=1 ac+=2 initiative=+3")
    assert (fight["Ann"].pools["slots"].now, fight["Ann"].stats["ac"]) == (2, 17)
    for key in ("slots", "ac"):
        with pytest.raises(Refusal, match="a new value or a change"):
            fight.do(f"set Ann {key}=+1")


def test_a_change_to_a_shields_figure_starts_from_that_figure(start):
    fight = start("pf2e", "add Ann shield=steel", "set Ann hardness+=1 shield-hp-=2")

    assert {"hardness=6", "shield-hp=18"} <= {*fight.rules.system.keys_of(fight.state.combatants["2.1"])}


def test_temporary_points_have_no_ceiling(start):
    assert start("d20", "add Ann temp=2", "set Ann temp+=3")["Ann"].pools["temp"].now == 5
