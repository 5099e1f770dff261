import pytest

from foundry_files import creature, item, melee

REFLEX = "@Check[reflex|dc:20|basic|options:area-effect]"
CLAW = melee("Claw", ("2d6+1", "slashing"))


def action(name, text, kind="action", actions=2, **more):
    return item(
        "action", name, actionType={"value": kind}, actions={"value": actions}, description={"value": text}, **more
    )


def test_a_basic_save_with_damage_works_whole(against):
    text = f"<p>It spits in a @Template[cone|distance:30] for @Damage[3d6[acid],1d6[persistent,acid]] ({REFLEX}).</p>"
    played = against(creature(CLAW, action("Bog Spit", text, frequency={"max": 1, "per": "PT1H"})))
    played.do('set Ogre weak="area 3"', "act Foe bog-spit --at Ilsa --at Ogre damage=11 ilsa.save=13 ogre.save=2")
    assert (played.lost("Ilsa"), played.lost("Ogre"), played.has("Ogre")) == (5, 22 + 3, {"persistent-acid": 1})
    assert (played.figure("Foe", "actions"), played.warnings) == (1, "")
    assert "Bog Spit: It spits in a 30-foot cone for 3d6 acid plus" in played["Foe"].stats["printed"][0]
    played.refuses("act Foe bog-spit --at Ilsa", "no bog spit left")


@pytest.mark.parametrize(
    ("text", "taken", "is_named"),
    [
        ("@Damage[(2+3)[bludgeoning]], @Check[type:reflex|dc:20|basic:true]", 5, False),
        (f"It deals @Damage[4[fire]] damage and @Damage[3[cold]]{{3 cold}} damage ({REFLEX}).", 7, False),
        (f"It deals @Damage[4[fire]] damage. Each must attempt a {REFLEX} save.", 4, False),
        (f"It deals @Damage[4[fire]] damage ({REFLEX}). If it critically fails, @Damage[9[cold]] too.", 4, True),
        (f"It deals @Damage[4[fire]] damage ({REFLEX}), and @Damage[9[cold]] to itself if wet.", 4, True),
        (f"It deals @Damage[4[fire]] damage or @Damage[3[cold]] damage ({REFLEX}).", 0, True),
        (f"It deals @Damage[(@actor.level)d6[fire]] damage ({REFLEX}).", 0, True),
        (f"It regains @Damage[9[healing]] ({REFLEX}).", 0, True),
        ("Pass a @Check[reflex|dc:20] save or take @Damage[4[acid]].", 0, True),
    ],
)
def test_only_damage_that_is_plainly_the_saves_is_dealt(against, text, taken, is_named):
    played = against(creature(CLAW, action("Blast", f"<p>{text}</p>"))).do("act Foe blast --at Ilsa save=10")
    assert (played.check, played.lost("Ilsa"), "Blast" in played.warnings) == ((17, 20), taken, is_named)


@pytest.mark.parametrize(("die", "shown"), [(20, "Shrugs"), (14, "Shrugs"), (8, "Weeps"), (2, "Wails")])
def test_any_other_save_shows_that_degrees_text(against, die, shown):
    degrees = {"Success": "Shrugs.", "Failure": "Weeps.", "Critical Failure": "Wails."}
    text = "<p>A @Check[will|dc:20].</p><hr />" + "".join(
        f"<p><strong>{k}</strong> {v}</p>" for k, v in degrees.items()
    )
    played = against(creature(action("Dirge", text))).do(f"act Foe dirge --at Ilsa save={die}")
    assert [word for word in ("Shrugs", "Weeps", "Wails") if word in " ".join(played.remarks)] == [shown]


def test_incapacitation_spares_one_of_a_higher_level(against):
    gaze = action("Gaze", "@Check[will|dc:20]", traits={"value": ["incapacitation"]})
    played = against(creature(gaze))
    assert played.do("act Foe gaze --at Ilsa save=8").outcome == "failure"
    assert played.do("set Ilsa level=4", "act Foe gaze --at Ilsa save=8").outcome == "success"


def test_its_dc_falls_as_it_is_frightened(against):
    played = against(creature(action("Gaze", "@Check[will|dc:20]")))
    assert played.do("condition Foe frightened 2", "act Foe gaze --at Ilsa save=8").check == (14, 18)


@pytest.mark.parametrize("words", ["use Roar again", "Roar"])
def test_a_recharge_skips_so_many_turns(against, words):
    roar = action("Roar", f"<p>It can't {words} for [[/gmr 1d4 #Recharge]]{{1d4 rounds}}.</p>")
    played = against(creature(roar)).do("act Foe roar roar=2")
    for _ in range(2):
        played.do("round").refuses("act Foe roar roar=1", "no roar left")
    assert played.do("round")["Foe"].pools["roar"].now == 1


def test_one_with_no_roll_costs_what_it_should_and_is_named_with_its_text(against):
    sidle = action("Lurker\u2019s Sidle", "<p>It @UUID[Compendium.x.Item.Step]{Steps} &amp; hisses.</p>", "reaction")
    played = against(creature(CLAW, sidle)).do("act Foe lurkers-sidle")
    assert (played.figure("Foe", "reactions"), "Sidle" in played.warnings) == (0, True)
    assert played["Foe"].stats["gm"] == ("Lurker\u2019s Sidle: It Steps & hisses.",)


def test_one_that_bursts_on_dying_can_be_used_by_the_dead(against):
    burst = action("Burst", f"When destroyed it deals @Damage[6[fire]] ({REFLEX}).", "passive")
    assert against(creature(burst)).do("damage Foe 45", "act Foe burst --at Ilsa save=10").lost("Ilsa") == 6


def test_rend_and_trample_deal_a_strikes_damage(against):
    played = against(creature(CLAW, action("Rend", "<p>Claw</p>"), action("Trample", f"Large, claw, {REFLEX}")))
    played.do("act Foe rend --at Ilsa damage=7", "act Foe trample --at Ogre save=15 damage=7")
    assert (played.lost("Ilsa"), played.lost("Ogre")) == (8, 4)


def test_the_passive_abilities_that_the_rules_have(against):
    regeneration = {"key": "FastHealing", "type": "regeneration", "value": 15, "deactivatedBy": ["acid", "cold-iron"]}
    dice = {"key": "DamageDice", "selector": "strike-damage", "diceNumber": 2, "dieSize": "d6"}
    sneaking = dice | {"category": "precision", "predicate": ["target:condition:off-guard"]}
    pack = [{"key": "RollOption", "option": "pack", "toggleable": True}, dice | {"predicate": ["pack"]}]
    passives = {"Regeneration 15": [regeneration], "Sneak Attack": [sneaking], "Pack Attack": pack, "Void Healing": []}
    items = [action(name, "", "passive", rules=rules) for name, rules in passives.items()]
    magic = {"allSaves": {"value": "+1 status to all saves vs. magic"}}
    played = against(creature(CLAW, *items, action("Ferocity", "", "reaction"), **magic))
    stats = played["Foe"].stats
    assert (stats["regeneration"], stats["type"], stats["ability"]) == (
        "15 except acid cold-iron",
        ("undead",),
        ("ferocity",),
    )
    played.do("attack Foe Ilsa --off-guard --with pack-attack 10 2 sneak-attack=12 pack-attack=5")
    assert played.lost("Ilsa") == 3 + 12 + 5
    assert played.do("cast Ilsa fireball --at Foe save=20").check[0] == 20 + 6 + 1


def test_a_push_takes_its_distance_from_the_action(against):
    ram = melee("Horn", ("1", "piercing"), effects=["push"])
    played = against(creature(ram, action("Push 10 feet", "@Localize[PF2E.Glossary.Push]", slug="push")))
    assert (played["Foe"].items[0].terms["strike"].endswith("plus Push 10 feet"), played.warnings) == (True, "")


def test_an_item_of_an_odd_shape_is_named_and_keeps_nobody_out(against):
    odd = [action("Jig", "", actions="some"), item("spell", "Hex", level="high"), action("7", "\ud800" + "<" * 99_999)]
    assert [name for name in ("Jig", "Hex", "7") if name not in against(creature(*odd)).warnings] == []


def test_a_creature_with_much_text_joins_and_its_script_can_be_run(against, shell, tmp_path):
    played = against(creature(*[action(f"Boast {number}", "It boasts. " * 150) for number in range(120)]))
    played.answer("amend Foe hp=50")
    (tmp_path / "again.txt").write_text(played.fight.export("script"), encoding="utf-8")
    shell(f"run {tmp_path / 'again.txt'}")
    assert "Boast 119: It boasts." in shell("status Foe")


@pytest.mark.parametrize(("die", "level"), [(20, 0), (14, 1), (8, 2), (2, 4)])
def test_a_frightful_presence_frightens(against, die, level):
    text = "<p>@Check[will|dc:20]</p><p>@Localize[PF2E.NPC.Abilities.Glossary.FrightfulPresence]</p>"
    played = against(creature(action("Frightful Presence", text, "passive")))
    assert played.do(f"act Foe frightful-presence --at Ilsa save={die}").has("Ilsa").get("frightened", 0) == level
