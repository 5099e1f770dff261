"""Equipment from `define`."""

import pytest

from shieldlog.engine import Refusal

from .working import bands, events, ft_en, reckoned


@pytest.fixture
def wolf(arena):
    return arena(
        "",
        "weapon=mace:2",
        "define weapon claw base=35 damage=2 class=B natural=yes",
        "define weapon bite base=45 use=MC natural=yes",
        "set Ann weapon=claw weapon=bite",
    )


def test_a_natural_weapon_counts_as_ranked(wolf):
    attack = wolf.do("attack Ann Bob 35 3")

    assert (reckoned(attack, "strike chance"), ft_en(wolf["Bob"])) == (35 + 15, (15, 15))


def test_a_natural_weapon_needs_no_readying(wolf):
    assert reckoned(wolf.do("attack Ann Bob --weapon bite 98"), "strike chance") == 45 + 15


def test_no_fumble_parry_or_stun_takes_a_natural_weapon(wolf):
    for line in ("evade Bob", "attack Ann Bob 99 fumble=100 parry=10", "damage Ann 6 drop=100"):
        wolf.do(line)

    assert wolf["Ann"].holding == ["claw"]


@pytest.mark.parametrize("line", ["drop Ann claw", "disarm Bob Ann"])
def test_a_natural_weapon_is_neither_dropped_nor_taken(wolf, line):
    with pytest.raises(Refusal, match="natural"):
        wolf.do(line)


@pytest.mark.parametrize(
    ("columns", "shoots"), [("hands=2", True), ("missile=yes", True), ("natural=yes", True), ("hands=1", False)]
)
def test_a_ranged_weapon_that_shoots_stays_in_hand_and_never_outweighs(arena, columns, shoots):
    define = f"define weapon sting base=50 use=R range=20 weight=9 {columns}"
    fight = arena(
        "", "shield=buckler:2", define, "set Ann weapon=sting", book="dq-revised3", rulings=["outweigh=armour"]
    )

    attack = fight.do("attack Ann Bob --chance 80 --range 6 98")

    assert bands(attack) == ({"hit": 62 - 17, "shield": 62} if shoots else {"hit": 47})
    assert fight["Ann"].holding == (["sting"] if shoots else [])


@pytest.mark.parametrize(("book", "defence"), [("dq-revised3", 15 + 10 + 12 + 8), ("dq-try146", 15 + 10 + 12)])
def test_a_shield_with_no_rate_has_4_a_rank_only_in_revised3(arena, book, defence):
    fight = arena("", "", "define shield heater weight=8 base=10 md-loss=3", "set Bob shield=heater:2", book=book)

    assert fight["Bob"].figures["defence"] == defence


def test_a_shield_with_no_missiles_column_blocks_them_from_its_melee_count(arena):
    fight = arena("weapon=sling", "", "define shield heater weight=8", "set Bob shield=heater:2", "attack Ann Bob 98")

    assert (fight["Bob"].shield.max, fight["Bob"].figures["blocks"], fight["Bob"].figures["missiles"]) == (8, 1, 1)


def test_a_parrying_weapon_may_be_limited_to_one_with_a_long_name(arena):
    fight = arena(
        "weapon=hand-axe", "", "define shield hook weight=1 parrying=yes only-against=hand-axe", "set Bob shield=hook"
    )

    assert events(fight.do("attack Ann Bob 98"), "block_attempted")


def test_a_definition_may_change_one_column_of_a_printed_row(arena):
    fight = arena("weapon=broadsword", "", "define weapon broadsword base=70")

    attack = fight.do("attack Ann Bob 50 1")

    assert (reckoned(attack, "strike chance"), reckoned(attack, "damage")) == (70, 5)


def test_defined_armour_protects_and_slows(arena):
    bob = arena("", "", "define armour hide protection=3 ag-loss=2", "set Bob armour=hide", "damage Bob 5")["Bob"]

    assert (ft_en(bob), bob.figures["defence"]) == ((18, 15), 13)


@pytest.mark.parametrize(
    "column", ["class=D", "hands=3", "use=X", "damage=d6", "weight=-1", "weight=nan", "weight=inf"]
)
def test_an_odd_value_is_refused_by_its_column(arena, column):
    with pytest.raises(Refusal, match=column.partition("=")[0]):
        arena().do(f"define weapon odd base=40 {column}")


MAGIC = 'define weapon "broadsword +1" like=broad damage=5'


@pytest.mark.parametrize(
    "lines",
    [
        ['set Ann weapon="broadsword +1"'],
        ['set Bob weapon="broadsword +1":1', "drop Bob weapon", "ready Ann broadsword+1"],
        ["define weapon sting like=broadsword+1", "set Ann weapon=sting"],
    ],
)
def test_a_variant_starts_from_its_row_and_keeps_its_wielders_rank(arena, lines):
    fight = arena("weapon=broadsword:3", "", MAGIC, *lines)
    attack = fight.do("attack Ann Bob 40 2 drop=1")

    assert (reckoned(attack, "strike chance"), reckoned(attack, "damage")) == (55 + 15 + 12, 2 + 5)
    assert not [event for action in fight.log()[:-1] for event in events(action, "warned")]


def test_a_variant_goes_on_to_the_next_fight_and_can_stand_in_a_house_rulebook(arena, tmp_path):
    (tmp_path / "ours.toml").write_text('extends = "dq-book"\n[weapons.sting]\nlike = "broadsword"\ndamage = 5')
    housed = arena("", "weapon=broadsword:3 weapon=sting", book=tmp_path / "ours.toml")
    typed = arena("", "weapon=broadsword:3", "define weapon sting like=broadsword damage=5")
    with typed.sequel(None) as sequel:
        sequel.do("set Bob weapon=sting")
        assert [item.rank for fight in (housed, sequel) for item in fight["Bob"].items] == [3] * 4
    assert "define weapon sting " in housed.export("script")


@pytest.mark.parametrize(("name", "warned"), [("broadsword+1 base=60", 1), ("sting base=55", 1), ("whip base=40", 0)])
def test_a_rank_that_is_lost_to_a_lookalike_draws_a_warning(arena, name, warned):
    fight = arena("weapon=broadsword:3", "", f"define weapon {name}")

    assert len(events(fight.do(f"set Ann weapon={name.split()[0]}"), "warned")) == warned


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("define weapon sting like=brodsword", "Did you mean broadsword"),
        ("define weapon sting like=mace like=sap", "like is given twice"),
        ('define weapon "broadsword -1" like=broadsword', "cannot be told from"),
    ],
)
def test_a_variant_that_is_unclear_is_refused(arena, line, cause):
    with pytest.raises(Refusal, match=cause):
        arena("", "", MAGIC, line)


@pytest.mark.parametrize(("flags", "remarks"), [("", ["no range was given, so none is counted"]), ("--range 2", [])])
def test_a_shot_with_no_range_says_so(arena, flags, remarks):
    shot = arena("weapon=short-bow").do(f"attack Ann Bob 98 {flags}")

    assert [event["text"] for event in events(shot, "remarked")] == remarks
