"""The numbers that an author tunes, borrowed rulings, and keys that have no effect."""

import pytest

from shieldlog.engine.files.rulebook_diff import diff_from_built_in, idle_warnings
from shieldlog.engine.files.rulebooks import built_in_names, load_book

GLUG, BRAN = "add Glug ps=20 md=18 weapon=battle-axe:3", "add Bran md=16 ag=16 shield=small-round:3 armour=leather"


@pytest.fixture
def tuned(tmp_path):
    def tuned(base, *lines, name="ours.toml"):
        (tmp_path / name).write_text("\n".join([f'extends = "{base}"', *lines]), encoding="utf-8")
        return load_book(str(tmp_path / name))

    return tuned


@pytest.mark.parametrize(
    ("key", "line", "health"),
    [
        ("shield-rules.absorbs = 6", "50 5 --at-shield", (5 - (9 - 6), 5)),
        ("shield-rules.wear-step = 2.5", "52", (5 - (1 + 2), 5)),
        ("shield-rules.wear-step = 6", "52", (5 - 1, 5)),
        ("shields.small-round.health = 12", "52", (12 - 2, 12)),
    ],
)
def test_try146_is_tuned(start, tuned, key, line, health):
    shield = start(tuned("dq-try146", key), GLUG, BRAN, f"attack Glug Bran {line}")["Bran"].shield

    assert (shield.now, shield.max) == health


@pytest.mark.parametrize(("base", "protection"), [("", 10 - 3), ("shield-rules.outweigh-base = 6", 6 - 3)])
def test_a_book_borrows_anothers_ruling(start, tuned, base, protection):
    book = tuned("dq-try146", 'rulings.outweigh = "armour"', base)
    fight = start(book, GLUG, BRAN.replace("small-round", "buckler"), "attack Glug Bran 50 10 drop=1")

    assert fight["Bran"].pools["fatigue"].now == 20 - (14 - 4 - protection)


@pytest.mark.parametrize(
    ("key", "condition", "hp"),
    [("", 3, 20), ("pierce-multiple = 1.5", 0, 15), ("pierce-multiple = 1\npierce-cost = 1", 2, 15)],
)
def test_neweras_piercing_is_tuned(start, tuned, key, condition, hp):
    fight = start(
        tuned("newera", "[shield-rules]", key), "add Ogre str=14 weapon=axe", "add Mira hp=20 shield=wooden-targe"
    )
    fight.do("attack Ogre Mira --block attack=5 defense=15 damage=8 durability=1")

    assert (fight["Mira"].shield.now, fight["Mira"].pools["hp"].now) == (condition, hp)


@pytest.mark.parametrize(
    ("base", "lines", "idle"),
    [
        ("dq-book", ["shield-rules.absorbs = 8"], ["shield-rules.absorbs"]),
        ("dq-try146", ["shield-rules.absorbs = 6"], []),
        ("dq-revised3", ["shields.kite.health = 3", "shields.kite.weight = 3"], ["shields.kite.health"]),
        ("dq-revised3", ["shield-rules.per-rank = 5"], ["shield-rules.per-rank"]),
        ("dq-revised3", ["shield-rules.outweigh-base = 5"], ["shield-rules.outweigh-base"]),
        ("dq-revised3", ["shield-rules.outweigh-base = 5", 'rulings.outweigh = "armour"'], []),
        ("dq-book", ['rulings.block-spent = "declared"'], ["rulings.block-spent"]),
        ("dq-book", ["weapons.sap.range = 3"], ["weapons.sap.range"]),
        ("dq-book", ['rules.brittle = { on = "shield-wear", add = 1 }'], ["rules.brittle"]),
        (
            "newera",
            ["shield-rules.pierce-cost = 1", 'rulings.shield-damage = "overflow"'],
            ["shield-rules.pierce-cost"],
        ),
    ],
)
def test_a_key_with_no_effect_draws_a_warning(tuned, base, lines, idle):
    assert [warning.split()[0] for warning in idle_warnings(tuned(base, *lines))] == idle


@pytest.mark.parametrize("name", built_in_names())
def test_a_built_in_book_draws_none(name):
    assert idle_warnings(load_book(name)) == []


def test_new_rules_and_replay_all_give_the_warning(shell):
    (shell.folder / "ours.toml").write_text('extends = "dq-book"\nshield-rules.absorbs = 6', encoding="utf-8")

    for line in ("new ford --rules ours.toml", "rules ours.toml", "replay --rules ours.toml"):
        assert "shield-rules.absorbs has no effect" in shell(line)


def test_a_book_is_written_out_as_it_was_read_whatever_it_borrows(tuned):
    borrowed = ['block-spent = "contact"', 'shield-md = "raw"', 'horseback = "three-hexes"']
    book = tuned("dq-book", "[rulings]", *borrowed, "keen = false", "[rules.keen]", 'on = "attack"', "add = 1")
    extends, *lines = diff_from_built_in(book).toml()

    assert extends == 'extends = "dq-book"'
    assert tuned("dq-book", *lines) == book


def test_a_book_changes_one_key_of_a_rule_that_it_inherits(tuned):
    tuned("dq-book", 'rules.keen = { on = "attack", add = 1 }', name="club.toml")

    assert [(rule.on, rule.add) for rule in tuned("club.toml", "rules.Keen.add = 2").rules.values()] == [
        ("attack", "2")
    ]
