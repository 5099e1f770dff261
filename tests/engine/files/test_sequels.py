import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from fights import SCRIPTS, played
from shieldlog.projections.state import Pool


def pools(card):
    return [(pool.now, pool.max) for name, pool in card.pools.items() if name != "temp"]


def test_the_living_party_goes_on_with_its_wounds_and_worn_shields(duel):
    for line in ("attack Glug Bran 52", "damage Bran 6 --pool ft", "add Ulf side=party", "condition Ulf dead"):
        duel.do(line)
    duel.do("condition Bran stunned")
    duel.do("leave Bran flees")

    with duel.sequel(None) as sequel, duel.sequel(None, rested=True) as rested:
        [bran] = sequel.status().combatants
        assert (pools(bran), bran.shield.now, bran.conditions, bran.left) == ([(14, 20), (18, 18)], 3, {}, False)
        assert (bran.holding, bran.armour, bran.assumed) == (["broadsword", "small round"], 4, ["pc", "ps", "wp"])
        assert (pools(rested["Bran"]), rested["Bran"].shield.now) == ([(20, 20), (18, 18)], 3)


def test_rulings_and_definitions_go_on(start):
    fight = start("dq-try146", "define weapon claw base=35", "rule shield-md=raw", rulings=["stun-recovery=1"])
    fight.do("add Cat weapon=claw:2 side=party")

    with fight.sequel(None, rulings=["horseback=front-only"]) as sequel:
        rulings = sequel.status().rulings
        assert [rulings[name] for name in ("stun-recovery", "shield-md", "horseback")] == ["1", "raw", "front-only"]
        assert sequel["Cat"].holding == ["claw"]


def test_whoever_is_too_hurt_to_stand_stays_unconscious_until_rested(start):
    for fight in (start("dq-book", "add Pip en=2/18 side=party"), start("newera", "add Pip hp=0/9 side=party")):
        with fight.sequel(None) as sequel, fight.sequel(None, rested=True) as rested:
            assert "unconscious" in sequel["Pip"].conditions
            assert rested["Pip"].conditions == {}


def test_initiative_is_rolled_again_where_the_game_rolls_it_even_if_the_table_owns_the_dice(start):
    rolled = start("newera", "add Pip init=99 side=party", dice="table")
    fixed = start("dq-book", "add Pip init=99 side=party")

    with rolled.sequel(None) as one, fixed.sequel(None) as other:
        assert 1 <= one["Pip"].stats["init"] <= 20
        assert other["Pip"].stats["init"] == 99


def test_a_shield_is_no_longer_raised_against_a_foe_of_the_old_fight(duel):
    duel.do("set Bran block=Glug")
    with duel.sequel(None) as sequel:
        assert "block" not in sequel["Bran"].stats


def test_only_what_had_to_be_forced_is_forced_again(duel):
    duel.do("add Hero weapon=mace:9 side=party --force")
    with duel.sequel(None) as sequel:
        assert [action.command.force for action in sequel.timeline.actions] == [False, True]


def test_a_spare_shield_and_a_dropped_weapon_go_on_and_a_broken_weapon_does_not(start):
    fight = start("newera", "add Tor weapon=axe,club weapon-condition=0,4 shield=kite shield-condition=1 side=party")
    for line in (
        "set Tor shield=targe shield-condition=2",
        "drop Tor targe",
        "ready Tor club",
        "drop Tor club",
        "ready Tor targe",
    ):
        fight.do(line)

    with fight.sequel(None) as sequel:
        assert {item.name: (item.now, item.place) for item in sequel["Tor"].items} == {
            "iron club": (4, "in hand"),
            "iron targe": (2, "in hand"),
            "iron kite": (1, "put away"),
        }


@given(SCRIPTS, st.booleans())
def test_any_fight_has_a_sequel_with_the_same_party(script, rested):
    with played(*script) as fight, fight.sequel(None, rested=rested) as sequel:
        party = [card for card in fight.status().combatants if card.side == "party" and "dead" not in card.conditions]
        assert len(sequel.status().combatants) == len(party)
        for old in party:
            new = sequel[old.name]
            refilled = {name: Pool(pool.max, pool.max) for name, pool in old.pools.items() if rested and name != "hero"}
            assert sorted(pools(new)) == sorted(pools(replace(old, pools=old.pools | refilled)))
            assert (new.armour, new.hidden) == (old.armour, old.hidden)
            splintered = old.shield and old.shield.broken and old.shield.max == 1
            assert new.shield == old.shield or old.shield is None or splintered


@pytest.mark.parametrize("weight", [8, 20])
def test_a_shield_goes_on_as_it_is_though_its_row_is_redefined(start, weight):
    fight = start("dq-try146", "add Bran shield=kite shield-health=10 side=party", "add Ulf shield=kite side=party")
    fight.do(f"define shield kite weight={weight}")

    with fight.sequel(None) as sequel:
        assert [(sequel[name].shield.now, sequel[name].shield.max) for name in ("Bran", "Ulf")] == [(10, 15), (15, 15)]


def test_a_shields_full_health_is_otherwise_left_to_the_table(start):
    fight = start("dq-try146", "add Bran shield=kite shield-health=10 side=party", "add Ulf shield=kite side=party")

    with fight.sequel(None) as sequel:
        assert [[word for word in action.said.split() if "health" in word] for action in sequel.log()] == [
            ["shield-health=10"],
            [],
        ]


@pytest.mark.parametrize(
    ("book", "worn"), [("dq-try146", "shield-health=2"), ("newera", "shield-condition=2 bash-damage=1d8")]
)
def test_a_second_shield_of_a_kind_goes_on_with_its_own_wear(start, book, worn):
    fight = start(book, "add Bran shield=kite side=party", f"add Orc shield=kite {worn}", "drop Orc kite")
    fight.do(f"ready Bran {'iron-' * (book == 'newera')}kite")

    def shields(fight):
        bran = next(iter(fight.state.combatants.values()))
        return sorted((item.now, item.bash_damage, item is bran.shield) for item in bran.items.values())

    with fight.sequel(None) as sequel:
        assert len(shields(fight)) == 2
        assert shields(sequel) == shields(fight)


@pytest.mark.parametrize(("book", "worn", "left"), [("pf2e", "shield-hp=11", [11, 20]), ("d20", "", [1, 1])])
def test_a_spare_shield_that_was_taken_from_the_fallen_goes_on(start, book, worn, left):
    lines = ["add Ann shield=steel side=party", f"add Orc shield=steel {worn}", "condition Orc dead"]
    with start(book, *lines, "ready Ann Orc:steel").sequel(None) as sequel:
        assert [item.now for item in sequel["Ann"].items if item.name == "steel"] == left


def test_an_assumed_figure_that_the_rules_have_changed_goes_on_as_it_is(start):
    with start("pf2e", "add Bo adjust=elite side=party").sequel(None) as sequel:
        assert (sequel["Bo"].stats["ac"], sequel["Bo"].pools["hp"].max) == (10 + 2, 10 + 10)
