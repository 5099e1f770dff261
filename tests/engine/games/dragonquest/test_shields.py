"""When a shield defends, by how much and how often, and what a blocked blow does to it, in each book."""

import pytest

from .working import bands, blocks_in_a_row, events, ft_en

SHIELDS = ["buckler", "small-round", "large-round", "kite", "tower"]
MISSED = "attack Ann Bob --chance 50 98"


def face_and_skill(fight, flags=""):
    tops = bands(fight.do(f"attack Ann Bob --chance 110 98 1 {flags}"))
    face = tops.get("shield", tops["hit"]) - tops["hit"]
    return face, tops.get("skill", tops["hit"] + face) - tops["hit"] - face


@pytest.mark.parametrize(
    ("book", "rank", "defences"),
    [
        ("dq-book", "", [(0, 0), (0, 0), (0, 0), (0, 0), (0, 0)]),
        ("dq-book", ":3", [(6, 0), (9, 0), (12, 0), (15, 0), (18, 0)]),
        ("dq-try146", "", [(0, 0), (6, 0), (12, 0), (18, 0), (24, 0)]),
        ("dq-try146", ":0", [(15, 0), (19, 0), (24, 0), (29, 0), (33, 0)]),
        ("dq-try146", ":3", [(15, 18), (19, 15), (24, 12), (29, 9), (33, 6)]),
        ("dq-revised3", "", [(0, 0), (0, 0), (6, 0), (12, 0), (20, 0)]),
        ("dq-revised3", ":0", [(9, 0), (13, 0), (18, 0), (23, 0), (29, 0)]),
        ("dq-revised3", ":3", [(21, 0), (25, 0), (30, 0), (35, 0), (41, 0)]),
    ],
)
def test_the_face_and_skill_of_each_shield(arena, book, rank, defences):
    assert [face_and_skill(arena("", f"ps=20 shield={name}{rank}", book=book)) for name in SHIELDS] == defences


@pytest.mark.parametrize(("book", "face"), [("dq-try146", 18 + 15), ("dq-revised3", 12 + 15)])
def test_the_ruling_shield_md_may_put_raw_md_in_the_face(arena, book, face):
    assert face_and_skill(arena("", "ps=20 shield=kite:0", book=book, rulings=["shield-md=raw"])) == (face, 0)


@pytest.mark.parametrize(
    ("keys", "flags", "defends"),
    [
        ("", "", True),
        ("", "--arc shield-front", True),
        ("", "--arc weapon-front", True),
        ("", "--range 1", True),
        ("", "--arc shield-rear", False),
        ("", "--arc weapon-rear", False),
        ("", "--arc rear --range 1", False),
        ("", "--close", False),
        ("", "--no-block", False),
        ("shield-health=0", "", False),
        ("block=nobody", "", False),
        ("block=anyone", "", True),
        ("block=Ann", "", True),
    ],
)
def test_when_a_shield_defends(arena, keys, flags, defends):
    attack = arena("weapon=dagger", f"shield=kite {keys}").do(f"{MISSED} {flags}")

    assert bool(events(attack, "block_attempted")) == defends


def test_a_shield_saved_for_the_ogre_spends_no_block_on_anyone_else(arena):
    fight = arena("", "shield=kite", "add Ogre", "set Bob block=Ogre")

    attack = fight.do(MISSED)

    assert [remark["text"] for remark in events(attack, "remarked")] == ["Bob's kite shield is not raised against Ann"]
    assert blocks_in_a_row(fight, "attack Ogre Bob 98") == 1


@pytest.mark.parametrize("book", ["dq-try146", "dq-revised3"])
@pytest.mark.parametrize(("rank", "blocks"), [("", 1), (":0", 1), (":1", 1), (":2", 2), (":3", 2), (":4", 3)])
def test_blocks_go_by_rank_and_come_back_each_pulse(arena, book, rank, blocks):
    fight = arena("", f"shield=buckler{rank}", book=book)
    assert blocks_in_a_row(fight, MISSED) == blocks

    fight.do("round")
    assert fight["Bob"].figures["blocks"] == blocks


def test_the_book_sets_no_limit_on_blocks(arena):
    assert blocks_in_a_row(arena("", "shield=buckler:1", book="dq-book"), MISSED) == 8


@pytest.mark.parametrize(("choice", "left"), [("declared", [1, 1, 1, 1]), ("contact", [2, 1, 1, 2])])
def test_the_ruling_block_spent_decides_whether_a_hit_or_a_miss_costs_a_block(duel, choice, left):
    def blocks_left(strike):
        duel.do("round")
        duel.do(f"attack Glug Bran {strike} 1")
        return duel["Bran"].figures["blocks"]

    duel.do(f"rule block-spent={choice}")

    assert [blocks_left(strike) for strike in (40, 60, 75, 76)] == left


@pytest.mark.parametrize(
    ("rank", "choice", "missiles"),
    [
        (4, "size", [1, 2, 3, 4, 6]),
        (1, "size-and-rank", [1, 2, 3, 4, 6]),
        (2, "size-and-rank", [2, 3, 4, 5, 7]),
        (3, "size-and-rank", [2, 3, 4, 5, 7]),
        (4, "size-and-rank", [3, 4, 5, 6, 8]),
    ],
)
def test_in_try146_missile_blocks_go_by_size(arena, rank, choice, missiles):
    fights = [arena("weapon=sling", f"shield={name}:{rank}", rulings=[f"missile-blocks={choice}"]) for name in SHIELDS]

    assert [blocks_in_a_row(fight, MISSED) for fight in fights] == missiles


@pytest.mark.parametrize(("book", "melee_blocks"), [("dq-try146", 1), ("dq-revised3", 0)])
def test_only_try146_counts_missiles_apart(arena, book, melee_blocks):
    fight = arena("weapon=dagger", "shield=buckler", f"{MISSED} --range 1", book=book)

    assert blocks_in_a_row(fight, MISSED) == melee_blocks


@pytest.mark.parametrize(
    ("book", "choices", "covered"),
    [
        ("dq-try146", [], ["front", "shield-front", "shield-rear"]),
        ("dq-try146", ["horseback=front-only"], ["front", "shield-front"]),
        ("dq-revised3", [], ["front", "shield-front", "weapon-front"]),
        ("dq-book", [], ["front", "shield-front", "weapon-front"]),
    ],
)
@pytest.mark.parametrize("shield", ["kite", "main-gauche"])
def test_the_hexes_that_a_riders_shield_covers(arena, book, choices, covered, shield):
    def covers(arc):
        fight = arena("weapon=rapier", f"shield={shield} mounted=yes", book=book, rulings=choices)
        return events(fight.do(f"{MISSED} --arc {arc}"), "block_attempted")

    arcs = ["front", "shield-front", "weapon-front", "shield-rear", "weapon-rear", "rear"]
    assert [arc for arc in arcs if covers(arc)] == covered


def test_the_rear_modifier_applies_though_the_riders_shield_defends(arena):
    attack = arena("", "shield=kite mounted=yes").do(f"{MISSED} --arc shield-rear")

    assert bands(attack) == {"hit": 50 + 30 - 15 - 18, "shield": 50 + 30 - 15}


@pytest.mark.parametrize(("shield", "ps"), list(zip(SHIELDS, [8, 11, 14, 17, 20], strict=True)))
def test_in_revised3_each_shield_needs_a_strength(arena, shield, ps):
    fights = [arena("", f"ps={each} shield={shield}:4", book="dq-revised3") for each in (ps - 1, ps)]

    assert [blocks_in_a_row(fight, MISSED) for fight in fights] == [1, 3]


@pytest.mark.parametrize(("choice", "face"), [("unranked", 12), ("ignore", 12 + 11 + 8)])
def test_the_ruling_too_weak_decides_the_face(arena, choice, face):
    fight = arena("", "ps=16 shield=kite:2", book="dq-revised3", rulings=[f"too-weak={choice}"])

    assert face_and_skill(fight) == (face, 0)


@pytest.mark.parametrize(
    ("weapon", "wear"),
    [
        ("none", 0),
        ("short-bow", 0),
        ("heavy-crossbow", 2),
        ("giant-spear", 3),
        ("sling", 1),
        ("tulwar", 1),
        ("mace", 2),
        ("two-handed-sword", 2),
        ("giant-club", 3),
        ("giant-axe", 6),
    ],
)
def test_wear_goes_by_class_and_weight(arena, weapon, wear):
    fight = arena(f"weapon={weapon}", "shield=tower")

    assert fight.do("attack Ann Bob --chance 80 50").outcome == "blocked"
    assert fight["Bob"].shield.now == 25 - wear


@pytest.mark.parametrize(
    ("shield", "health"), [("buckler", 2), ("small-round", 5), ("large-round", 10), ("kite", 15), ("tower", 25)]
)
def test_a_shields_health_is_its_weight(arena, shield, health):
    assert arena("", f"shield={shield}")["Bob"].shield.max == health


def test_a_worn_shield_defends_in_full_and_blocks_the_blow_that_breaks_it(duel):
    duel.do("set Bran shield-health=1")

    assert duel.do("attack Glug Bran 41").outcome == "blocked"
    assert (duel["Bran"].shield.now, ft_en(duel["Bran"])) == (0, (20, 18))
    assert bands(duel.do("attack Glug Bran 98")) == {"hit": 75}


def test_a_mended_shield_defends_again(duel):
    duel.do("damage Bran 9 --shield")
    duel.do("heal Bran 9 --shield")

    assert duel.do("attack Glug Bran 41").outcome == "blocked"
    assert duel["Bran"].shield.now == 3


@pytest.mark.parametrize("book", ["dq-book", "dq-revised3"])
def test_in_the_other_books_a_shield_stays_whole(arena, book):
    fight = arena("weapon=giant-axe", "shield=buckler:4", book=book)

    assert fight.do("attack Ann Bob 50").outcome == "blocked"
    assert (fight["Bob"].shield.now, fight["Bob"].shield.max) == (1, 1)


BOOKS = ["dq-book", "dq-try146", "dq-revised3"]


@pytest.mark.parametrize("book", BOOKS)
def test_its_face_is_2_a_rank_with_no_wear_and_no_limit(arena, book):
    fight = arena("weapon=rapier", "shield=main-gauche:10", book=book)

    assert bands(fight.do("attack Ann Bob --chance 65 50")) == {"hit": 30, "shield": 50}
    assert blocks_in_a_row(fight, "attack Ann Bob --chance 65 50") == 8


@pytest.mark.parametrize("book", ["dq-book", "dq-try146"])
def test_an_axe_does_not_wear_it_and_a_thrown_one_passes_it(arena, book):
    fight = arena("weapon=battle-axe", "shield=main-gauche:5", book=book)

    assert fight.do("attack Ann Bob 45").outcome == "blocked"
    assert (fight["Bob"].shield.now, fight["Bob"].shield.max) == (1, 1)
    assert bands(fight.do("attack Ann Bob --range 1 98")) == {"hit": 60 - 3 - 15}


@pytest.mark.parametrize(
    ("keys", "verb", "outcome"),
    [
        ("weapon=rapier", "attack", "blocked"),
        ("weapon=main-gauche", "attack", "blocked"),
        ("weapon=estoc", "attack", "hit"),
        ("", "attack", "hit"),
        ("weapon=rapier shield=buckler", "bash", "hit"),
    ],
)
def test_in_revised3_it_meets_only_fencing_weapons_and_is_never_outweighed(arena, keys, verb, outcome):
    fight = arena(keys, "shield=main-gauche:5", book="dq-revised3", rulings=["outweigh=armour"])

    assert fight.do(f"{verb} Ann Bob --chance 65 50").outcome == outcome


def test_it_does_not_share_the_rank_of_true_shields(arena):
    fight = arena("", "shield=kite:3", "set Bob shield=main-gauche")

    assert [item.rank for item in fight["Bob"].items] == [3, None]


@pytest.fixture
def outweighed(arena):
    """The optional rule of dq-revised3. Bob's buckler has a face of 17, and takes 8 off a battle axe."""

    def outweighed(choice, ann="weapon=battle-axe", bob="", *others):
        return arena(ann, f"en=60 shield=buckler:2 {bob}", book="dq-revised3", rulings=[f"outweigh={choice}", *others])

    return outweighed


@pytest.mark.parametrize(
    ("choice", "strike", "outcome", "left"),
    [
        ("off", 28, "hit", (6, 60)),
        ("off", 29, "blocked", (20, 60)),
        ("armour", 7, "hit", (20, 46)),
        ("armour", 8, "hit", (14, 60)),
        ("armour", 45, "hit", (14, 60)),
        ("armour", 46, "miss", (20, 60)),
        ("blocks-only", 4, "hit", (20, 46)),
        ("blocks-only", 5, "hit", (6, 60)),
        ("blocks-only", 28, "hit", (6, 60)),
        ("blocks-only", 29, "hit", (14, 60)),
        ("blocks-only", 45, "hit", (14, 60)),
        ("blocks-only", 46, "miss", (20, 60)),
    ],
)
def test_a_battle_axe_under_each_choice(outweighed, choice, strike, outcome, left):
    fight = outweighed(choice)

    assert fight.do(f"attack Ann Bob {strike} 10").outcome == outcome
    assert ft_en(fight["Bob"]) == left


def test_a_block_that_becomes_a_hit_is_an_ordinary_one_even_on_a_1(outweighed):
    fight = outweighed("blocks-only")

    fight.do("attack Ann Bob --chance 20 1 10")

    assert ft_en(fight["Bob"]) == (14, 60)


def test_the_protection_adds_to_the_armour(outweighed):
    fight = outweighed("armour", bob="armour=4")

    fight.do("attack Ann Bob 40 10")

    assert ft_en(fight["Bob"]) == (18, 60)


@pytest.mark.parametrize(
    ("ann", "action", "outcome"),
    [
        ("weapon=broadsword", "attack Ann Bob", "blocked"),
        ("weapon=falchion", "attack Ann Bob", "hit"),
        ("weapon=spear", "attack Ann Bob --range 1", "hit"),
        ("weapon=long-bow", "attack Ann Bob", "blocked"),
        ("shield=small-round", "bash Ann Bob", "hit"),
        ("shield=buckler", "bash Ann Bob", "blocked"),
        ("weapon=mace", "disarm Ann Bob --item buckler --mod +20", "blocked"),
    ],
)
def test_only_a_strictly_heavier_blow_or_throw_outweighs(outweighed, ann, action, outcome):
    assert outweighed("armour", ann).do(f"{action} --chance 65 45").outcome == outcome


def test_a_shield_that_does_not_defend_gives_no_protection(outweighed):
    fight = outweighed("armour")

    fight.do("attack Ann Bob --no-block 40 10")

    assert ft_en(fight["Bob"]) == (6, 60)


@pytest.mark.parametrize(
    ("choice", "strike", "blocks"),
    [("armour", 7, 2), ("armour", 8, 1), ("armour", 46, 2), ("blocks-only", 28, 2), ("blocks-only", 29, 1)],
)
def test_on_contact_a_block_is_spent_only_when_the_shield_adds_its_protection(outweighed, choice, strike, blocks):
    fight = outweighed(choice, "weapon=battle-axe", "", "block-spent=contact")

    fight.do(f"attack Ann Bob {strike} 1")

    assert fight["Bob"].figures["blocks"] == blocks


def test_as_written_a_buckler_is_safer_than_a_tower_against_a_battle_axe(start):
    fight = start(
        "dq-revised3",
        "add Glug ps=20 md=18 weapon=battle-axe:3",
        "add Pip ps=20 shield=buckler:2 armour=leather",
        "add Wall ps=20 shield=tower:2 armour=leather",
        rulings=["outweigh=armour"],
    )

    # A blow averages 9.5 on endurance, 5.5 through leather, and 0.3 through leather and the buckler.
    assert fight.odds("attack Glug Pip").expected_damage == pytest.approx(0.11 * 9.5 + 0.65 * 0.3)
    assert fight.odds("attack Glug Wall").expected_damage == pytest.approx(0.06 * 9.5 + 0.33 * 5.5)
