"""Which abilities a simulated combatant uses, and on whom."""

import pytest

POST = 'add Post hp=300 ac=10 init=1 strike="poke -99 0"'
BRUTE = 'add Brute hp=300 ac=15 init=1 strike="club +6 2d8+4"'
CLERIC = "add Ilsa class=cleric level=1 wis=16 hp=40 init=20 side=party"
DRUID = "add Dru class=druid level=5 wis=18 hp=40 init=20 side=party"
FIGHTER = 'hp=60 ac=16 attacks=2 strike="sword +5 2d6+4" side=party init=10'


def uses(fight, fights=10, **settings):
    return fight.simulate(fights, jobs=1, **settings).variants[0].abilities


@pytest.mark.parametrize(("area", "caught"), [({}, 2), ({"area": 3}, 3), ({"area": 9}, 4)])
def test_an_area_goes_on_a_group(start, played, area, caught):
    fight = start("5e", f"{DRUID} spell=fireball", "add Orc --count 4 hp=30 init=1")
    first = played(fight, "Dru ", **area)[0]
    assert first.startswith("cast Dru fireball")
    assert first.count("--at Orc") == caught


def test_no_slot_is_spent_on_what_a_cantrip_will_kill(start):
    fight = start("5e", f"{DRUID} spell=fireball,fire-bolt", 'add Rat hp=2/30 init=1 strike="bite +0 1"')
    assert uses(fight)["fireball"] == 0


def test_a_spell_is_chosen_by_what_the_foe_would_take_of_it(start, played):
    fight = start("5e", f"{DRUID} spell=fireball,lightning-bolt", f"{POST} immune=fire")
    assert set(played(fight, "cast")) == {"cast Dru lightning-bolt --at Post"}


@pytest.mark.parametrize(("hp", "heals"), [(0, True), (5, True), (30, False)])
def test_one_who_is_down_or_nearly_is_healed(start, played, hp, heals):
    fight = start("5e", f"{CLERIC} spell=cure-wounds,sacred-flame", f"add Ann {FIGHTER}", POST, f"damage Ann {60 - hp}")
    assert (played(fight, "Ilsa ")[0] == "cast Ilsa cure-wounds --at Ann") == heals


def test_lay_on_hands_gives_what_is_lacking_and_the_dead_are_revived(start, played):
    paladin = "add Pal class=paladin level=9 hp=70 init=20 spell=revivify side=party"
    fight = start("5e", paladin, f"add Ann {FIGHTER}", "add Bo hp=2/20 side=party init=5", POST, "condition Ann dead")
    assert played(fight, "Pal ")[:2] == ["act Pal lay-on-hands --at Bo --heal 18", "cast Pal revivify --at Ann"]


def test_a_lasting_spell_opens_a_long_fight_and_is_kept_up(start, played):
    cleric = f"{CLERIC} spell=bless,sacred-flame,bane"
    fight = start("5e", cleric, f"add Ann --count 3 {FIGHTER}", "add Post hp=300 ac=18 init=1")
    first, *later = played(fight, "cast Ilsa")[:9]
    assert first == "cast Ilsa bless --at Ann1 --at Ann2 --at Ann3"
    assert set(later) == {"cast Ilsa sacred-flame --at Post"}


def test_a_lasting_spell_is_not_cast_when_the_fight_is_all_but_over(start):
    fight = start("5e", f"{CLERIC} spell=bless,sacred-flame", f"add Ann {FIGHTER}", "add Rat hp=4 ac=5 init=1")
    assert uses(fight)["bless"] == 0


def test_a_spell_that_is_up_is_used_again_once_a_turn(start, played):
    fight = start("5e", f"{DRUID} spell=moonbeam", POST)
    said = [line.split(" --")[0] for line in played(fight) if "moonbeam" in line or line == "round"]
    assert said[:5] == ["cast Dru moonbeam", "round", "act Dru moonbeam", "round", "act Dru moonbeam"]


def test_the_most_dangerous_foe_is_the_one_held(start, played):
    fight = start("5e", f"{DRUID} spell=hold-person slot3=0/0", f"add Ann {FIGHTER}", POST, BRUTE)
    assert played(fight, "cast")[0] == "cast Dru hold-person --at Brute"


def test_those_under_a_spell_that_damage_ends_are_left_for_last(start, played):
    lines = "set Brute hp=200/300", "condition Brute incapacitated --ends damage"
    assert played(start("5e", f"add Ann {FIGHTER}", POST, BRUTE, *lines), "attack")[0].startswith("attack Ann Post")


def test_a_dragon_breathes_whenever_it_can_and_takes_its_legendary_actions_after_other_turns(start, played):
    fight = start("5e", "add Dragon monster=adult-white-dragon init=20", "add Ann --count 4 hp=400 init=1 side=party")
    said = played(fight)
    first_round = [line.split(" --")[0] for line in said[: said.index("round")] if line != "next"]
    dragons = [place for place, line in enumerate(first_round) if line.startswith("act Dragon")]
    assert first_round[0] == "act Dragon cold-breath"
    assert dragons == [0, 2, 4, 6]
    assert not first_round[7].startswith("act")


@pytest.mark.parametrize(
    ("monster", "turn"),
    [
        ("brown-bear", ["bite", "claw"]),
        ("xorn", ["bite", "claw", "claw", "claw"]),
        ("adult-red-dragon fire-breath=0/1 fireball=0/1", ["scorching-ray", "rend", "rend"]),
    ],
)
def test_a_multiattack_is_made_as_it_is_written(start, played, monster, turn):
    said = played(start("5e", f"add It monster={monster} init=20", "add Ann hp=200 ac=5 init=1 side=party", "next"))
    assert len(said[: said.index("next")]) == len(turn)
    assert all(name in line for name, line in zip(turn, said, strict=False))


def test_a_trample_waits_for_a_foe_who_is_prone(start):
    fight = start("5e", "add Elephant", "add Ann hp=60 size=gargantuan side=party")
    assert uses(fight)["trample"] == 0


def test_shield_is_cast_only_where_it_turns_a_hit_into_a_miss(start):
    wizard = "add Wren class=wizard level=5 hp=30 ac=12 spell=shield side=party"
    sure, close = (start("5e", wizard, f'add Orc hp=99 strike="axe {bonus} 5"') for bonus in ("+30", "+0"))
    assert uses(sure)["shield"] == 0
    assert uses(close)["shield"] > 1


@pytest.mark.parametrize(("spell", "resists"), [("sacred-flame", False), ("guiding-bolt,bane,inflict-wounds", True)])
def test_legendary_resistance_is_not_spent_on_a_cantrip(start, spell, resists):
    fight = start("5e", f"{CLERIC} spell={spell}", "add Post hp=30 ac=30 ability=legendary-resistance")
    assert (uses(fight)["legendary-resistance"] > 0) == resists


@pytest.mark.parametrize(("wolves", "flanks"), [("", False), ("--count 2", True)])
def test_pack_tactics_needs_a_pack(start, wolves, flanks):
    assert (uses(start("5e", f"add Wolf {wolves}", "add Ann hp=30 side=party"))["pack-tactics"] > 0) == flanks


def test_a_charge_and_a_potion_come_once_in_a_fight(start):
    found = uses(start("5e", "add Boar init=20", "add Ann hp=60 ac=1 ability=potion side=party"))
    assert 0.8 <= found["charge"] <= 1
    assert found["potion"] == 1


def test_a_fallen_troll_is_burnt_or_else_the_report_says_that_it_would_get_up(start):
    cast = 'add Ann hp=500 strike="sword +99 99" init=20 side=party', "add Troll init=1"
    burnt = start("5e", *cast, "add Dru hp=500 spell=fire-bolt init=10 side=party").simulate(10)
    only_felled = start("5e", *cast).simulate(10)

    assert (burnt.variants[0].combatants[1].dies, burnt.warnings) == (1, [])
    assert (only_felled.variants[0].wins["party"], only_felled.variants[0].combatants[1].dies) == (1, 0)
    assert "Troll gets up again" in only_felled.warnings[0]


def test_save_slots_spends_none_and_goes_with_another_tactic(start):
    fight = start("5e", f"{DRUID} spell=fireball,fire-bolt,shield", BRUTE)
    saving, spending = fight.simulate(
        10, tactics=["Dru=save-slots", "Dru=no-shield"], versus="Dru=spend-slots"
    ).variants

    assert (saving.combatants[0].tactic, saving.combatants[0].slots_spent) == ("no-shield, save-slots", {})
    assert saving.abilities["fire-bolt"] > 0
    assert (spending.combatants[0].tactic, spending.combatants[0].slots_spent[3]) == ("no-shield", 2)


@pytest.mark.parametrize(("tactics", "targets"), [([], 1), (["foes=spread"], 3)])
def test_foes_gang_up_unless_they_are_told_to_spread(start, played, tactics, targets):
    fight = start("d20", 'add Orc --count 3 init=9 strike="axe +99 1"', "add Ann --count 3 hp=9 init=1 side=party")
    assert len({line.split()[2] for line in played(fight, "attack Orc", tactics=tactics)[:3]}) == targets


def test_a_foe_who_cannot_be_harmed_is_left_for_last(start, played):
    cast = 'add Ann strike="torch +5 1d6 fire" side=party init=9', "add Imp hp=1/9 immune=fire", "add Orc"
    assert played(start("d20", *cast), "attack Ann")[0] == "attack Ann Orc"


GAMES = {
    "dq-book": ("en=60 ft=0/20 weapon=dagger", "--pool en"),
    "newera": ("hp=60 weapon=knife", "--pool hp"),
    "d20": ('hp=60 strike="knife +0 1d4"', "--pool hp"),
    "pf2e": ('hp=60 strike="knife +0 1d4 piercing"', "--pool hp"),
    "5e": ('hp=60 strike="knife +0 1d4"', "--pool hp"),
}


@pytest.mark.parametrize("book", GAMES)
def test_an_invented_ability_is_chosen_by_its_data_in_every_game(start, house, played, book):
    keys, into = GAMES[book]
    ours = house(
        book,
        f"""
        abilities.fireball = {{ cost = "action", uses = "2/day", do = "heal {{target}} 9 {into}" }}
        abilities.tickle = {{ cost = "action", uses = "2/day", traits = ["area"], do = "damage {{target}} 15 {into}" }}
        """,
    )
    fight = start(
        ours, f"add Ann {keys} ability=fireball,tickle init=99 side=party", f"add Orc --count 2 {keys} init=1"
    )
    first, second = played(fight, "act Ann")[:2]
    assert first.split(" --")[0] == second.split(" --")[0] == "act Ann tickle"
    assert first.count("--at Orc") == 2


def test_an_invented_condition_is_judged_by_what_it_does_to_the_sums(start, house, played):
    ours = house(
        "d20",
        """
        abilities.mutter = { cost = "action", do = "condition {target} keen --rounds 9" }
        abilities.mumble = { cost = "action", do = "condition {target} dull --rounds 9" }
        conditions.keen = { on = "damage", add = 9 }
        conditions.dull = { on = "attack", add = -9 }
        """,
    )
    fighter = 'hp=90 strike="axe +5 2d6"'
    fight = start(
        ours, "add Sage ability=mutter,mumble init=20 side=party", f"add Ann {fighter} side=party", f"add Orc {fighter}"
    )
    assert {*played(fight, "act Sage")[:2]} == {"act Sage mutter --at Ann", "act Sage mumble --at Orc"}


def test_a_pathfinder_caster_spends_two_actions_on_a_spell_and_a_champion_strikes_back(start, played):
    fight = start(
        "pf2e",
        'add Ezren level=5 hp=200 dc=21 spell=electric-arc strike="staff +4 1d4 bludgeoning" init=20 side=party',
        'add Seelah level=5 hp=200 ability=retributive-strike strike="sword +1 1d8 slashing" init=1 side=party',
        'add Ogre --count 2 hp=40 ac=20 strike="club +15 1d8+9 bludgeoning" init=10',
        "damage Ezren 9",
    )
    said = [line.split(" --")[0] for line in played(fight, "Ezren ")]
    assert said[0] == "cast Ezren electric-arc"
    assert said[1].startswith("attack Ezren")
    assert any("--reaction" in line for line in played(fight, "attack Seelah"))


def test_pathfinders_heal_raises_the_fallen(start, played):
    cast = "add Val hp=70 init=5 side=party", "add Kyra hp=50 dc=21 spell=heal slot3=4/4 init=20 side=party"
    fight = start("pf2e", *cast, 'add Brute hp=99 strike="claw +16 2d8 slashing" init=1', "damage Val 70")
    assert played(fight, "Kyra ")[0] == "cast Kyra heal --at Val"


def test_a_condition_whose_end_is_the_gms_is_not_imposed_for_good(start):
    found = start("5e", f"add Ann {FIGHTER}", "add Harpy").simulate(5)
    assert ("Harpy", "luring-song") in [(each.who, each.ability) for each in found.left_out]


def test_a_fist_is_used_on_a_foe_who_is_immune_to_the_sword(start, played):
    fight = start(
        "5e", 'add Ann hp=60 str=18 strike="sword +8 1d8 slashing" side=party', "add Jelly monster=ochre-jelly"
    )
    assert set(played(fight, "attack Ann")) == {"attack Ann Jelly --weapon unarmed"}


@pytest.mark.parametrize(("hp", "adds", "is_taken"), [(30, 9, True), (30, 2, False), (5, 9, False)])
def test_hit_points_are_paid_only_for_more_damage_and_never_the_last(start, house, hp, adds, is_taken):
    ours = house("d20", f'abilities.power = {{ on = "damage", optional = true, cost = "5 hp", add = {adds} }}')
    fight = start(ours, f'add Ann hp={hp} strike="axe +9 1d8" ability=power side=party', "add Orc hp=20")
    assert (uses(fight)["power"] > 0) == is_taken


def test_a_bonus_action_goes_to_its_best_use_and_comes_before_what_it_helps(start, played):
    monk = start("5e", "add Mo class=monk level=2 hp=900 dex=18 init=20 side=party", BRUTE.replace("+6", "-9"))
    bonus_actions = [line for line in played(monk, "Mo ") if line.startswith("act") or "--bonus" in line]
    assert bonus_actions[:3] == [*["act Mo flurry-of-blows --at Brute"] * 2, "attack Mo Brute --weapon unarmed --bonus"]

    warlock = start("5e", "add Wy class=warlock level=5 hp=90 cha=18 spell=hex,eldritch-blast init=20 side=party", POST)
    assert [line.split()[2] for line in played(warlock, "cast")[:2]] == ["hex", "eldritch-blast"]


def test_healing_over_time_is_worth_an_action(start, house):
    ours = house(
        "d20",
        """
        abilities.mend = { cost = "action", uses = "1/day", do = "condition {target} mending --rounds 10" }
        conditions.mending = { when = "turn_started", do = "heal {owner} 10" }
        """,
    )
    keys = 'hp=30 strike="sword +5 1d8+2"'
    assert uses(start(ours, f"add Ann {keys} ability=mend side=party", f"add Bo {keys}"))["mend"] == 1


def test_no_healing_is_spent_on_one_whom_it_would_not_wake(start, house):
    ours = house("dq-book", 'abilities.mend = { cost = "action", uses = "3/day", do = "heal {target} 4d6" }')
    cast = "add Ann ability=mend en=99 ft=99 side=party", "add Bo en=2/22 ft=0/24 side=party", "add Rat en=4 ft=1"
    assert uses(start(ours, *cast))["mend"] == 0


@pytest.mark.parametrize(("left", "spell"), [(0, "hold-monster"), (3, "cone-of-cold")])
def test_a_spell_that_would_only_be_shrugged_off_gives_way_to_damage(start, played, left, spell):
    wizard = "add Wren class=wizard level=9 int=18 hp=90 spell=hold-monster,cone-of-cold init=20 side=party"
    dragon = f"add Dragon monster=adult-white-dragon immune=none init=1 legendary-resistance={left}/3"
    assert played(start("5e", wizard, f"add Ann --count 3 {FIGHTER}", dragon), "cast")[0].split()[2] == spell


def test_points_of_its_owners_choosing_may_come_from_any_pool(start, house, played):
    ours = house("5e", 'abilities.mend = { cost = "bonus action, {points} mana", do = "heal {target} {points}" }')
    fight = start(ours, "add Ann hp=2/12 mana=25/25 ability=mend init=20 side=party", POST)
    assert played(fight, "act")[0] == "act Ann mend --at Ann --heal 10"


@pytest.mark.parametrize(("foes", "is_cast"), [("", False), ("--count 2", True)])
def test_the_last_foe_is_not_put_to_sleep_only_to_be_woken(start, played, foes, is_cast):
    wizard = "add Wren class=wizard level=1 int=18 hp=90 spell=sleep,fire-bolt init=20 side=party"
    said = played(start("5e", wizard, f"add Ann {FIGHTER}", f"add Ogre {foes} init=1"), "cast")
    assert said[0].startswith("cast Wren sleep") == is_cast


@pytest.mark.parametrize(("sword", "backs"), [("", set()), ('strike="sword +9 1d8 slashing"', {"sword"})])
def test_a_champion_strikes_back_only_with_what_the_rules_allow(start, played, sword, backs):
    champion = f'add Se level=5 hp=200 ability=retributive-strike strike="ray +9 (spell) 1d4 fire" {sword} side=party'
    ogre = 'add Ogre hp=60 strike="club +30 1d8+9 bludgeoning" init=10'
    fight = start("pf2e", "add Ez hp=200 init=20 side=party", f"{champion} init=1", ogre, "damage Ez 50")
    assert {line.split("--weapon ")[1].split()[0] for line in played(fight, "--reaction")} == backs
