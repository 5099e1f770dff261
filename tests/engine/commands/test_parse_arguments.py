import pytest

from shieldlog.engine import Refusal


@pytest.mark.parametrize(
    ("line", "mend"),
    [
        ("damage 3 Ann", "Write damage Ann 3."),
        ("heal Ann 2d6 gobs", "Write heal Ann gobs 2d6."),
        ("condition stunned Ann", "Write condition Ann stunned."),
        ("condition Ann stunned Onyx", "the names first"),
        ("roll climb d20", "Write roll d20 climb."),
        ("add 3 Orc", "--count 3"),
        ("add Assassin hidden", "hidden=yes"),
        ("add Hidden Assassin", "hidden=yes"),
        ("add Assassin secret ps=3", "hidden=yes"),
        ("add Assassin ps=3 hidden", "hidden=yes"),
        ("add Assassin -hidden", "hidden=yes"),
        ("add Assassin --hidden", "hidden=yes"),
        ("add Vampire alias Stranger", "alias="),
        ("add Bo party", "side=party"),
        ("set Ann hidden", "hidden=yes"),
        ("condition Ann cursed secret", "--secret"),
        ("condition Ann cursed -secret", "--secret"),
        ("roll d20 listen -secret", "--secret"),
        ("condition Ann cursed hidden", "--secret"),
        ("roll d20 listen private", "--secret"),
        ("roll Ann d20 climb", "Write roll d20 --by Ann climb."),
        ("condition Ann cursed --why clue for later --secret", '--why "clue for later".'),
        ("set Ann notes=owes the duke ps=3", 'notes="owes the duke".'),
        ("cast Ann bolt 45", "45 would be read as text"),
        ("cast Ann bolt cost=2", "Write --cost 2."),
        ("roll d20 15", "roll=N"),
        ("order before Ann Onyx", "Write order Ann before Onyx."),
        ("define claw weapon base=35", "Write define weapon claw."),
        ("ready dagger Ann", "Write ready Ann dagger."),
        ("damage Ann 3 ft", "Write --pool ft."),
        ("damage Ann 3 shield", "Write --shield."),
        ("damage Ann 2d6 7", "damage=7"),
        ("rest Ann ft", "Write --pool ft."),
        ("damage all 3 --half Ann Onyx", "--half Ann --half Onyx"),
        ("cast Ann bolt --at Gob1 Gob2 --damage 3", "--at Gob1 --at Gob2"),
        ("cast Ann bolt --at Gob1 --damage 2d6 fire", '"fire" is left over'),
        ("condition Gob1 Gob9 stunned", 'no combatant "Gob9"'),
        ("condition Ann stunned for 3 rounds", "--rounds"),
        ("condition Ann blessed +10", "--attack"),
        ("condition Ann bleeding 1d4", "--damage"),
        ("condition Ann blessed rounds=3", "Write --rounds 3."),
        ("condition Ann not stunned", "stunned --end"),
        ("condition Ann prone off", "prone --end"),
        ("condition Ann stunned and prone", "a command of its own"),
        ("add Orc x3", "--count 3"),
        ("add Orc count=3", "--count 3"),
        ("condition Ann very stunned", "and not stunned"),
        ("add Assassin hiden", "hidden=yes"),
        ("add Assassin -hiden", "hidden=yes"),
        ("add Orc 3x", "--count 3"),
        ("condition Ann cursed --rounds 3 secret", "--secret"),
        ("roll d20 spot --over 10 -secret", "--secret"),
        ("attack Ann Gob1 force", "Write --force."),
        ("damage Ann 5 by Gob1", "--by"),
        ("add Orc ps:20", "ps=20"),
        ("add Orc mounted", "mounted=yes"),
        ("add Orc --count 2 hidden", "hidden=yes"),
        ("add Orc secret=yes", "hidden=yes"),
        ("add Orc notes=fears fire", 'notes="fears fire"'),
        ("set Ann ft += 3", "no space"),
        ("set gobs name=Zed", "Rename each"),
        ("attack Ann gobs", "is a group"),
        ('attack Ann Gob1 --mod "+10 high ground - 20 dark"', "a sign stands apart"),
        ("note secret: the duke did it", "--secret"),
        ("note secret the duke did it", "--secret"),
        ("note secret Vex did it", "--secret"),
        ("note SECRET poison in the well", "--secret"),
    ],
)
def test_a_word_out_of_place_is_told_where_it_goes(camp, line, mend):
    with pytest.raises(Refusal) as refusal:
        camp.do(line)
    assert mend in str(refusal.value)


@pytest.mark.parametrize("book", ["dq-try146", "newera", "d20", "pf2e"])
@pytest.mark.parametrize(("key", "mend"), [("hiden=yes", "hidden"), ("alais=Dog", "alias")])
def test_a_near_miss_of_a_key_is_refused_in_every_game(start, book, key, mend):
    with pytest.raises(Refusal, match=mend):
        start(book, f"add Wolf {key}")


@pytest.mark.parametrize(
    ("keys", "mend"),
    [('note="is the spy"', 'notes="is the spy"'), ("secret=spy", "notes=spy"), ("gold=+5", "gold+=5")],
)
def test_a_game_that_keeps_any_key_does_not_keep_a_slip(start, keys, mend):
    fight = start("d20", "add Ann side=party gold=20 stealth=+3", "set Ann stealth=+4")
    with pytest.raises(Refusal) as refusal:
        fight.do(f"set Ann {keys}")
    assert mend in str(refusal.value)


def test_a_condition_may_be_called_hidden_and_a_secret_roll_may_end_so(camp):
    assert camp.do("condition Ann Onyx hidden").command.name == "hidden"
    assert camp.do("roll d100 spot hidden --secret").command.text == "spot hidden"


@pytest.mark.parametrize("name", ["orc shield bearer", "thing from beyond", "Level 3 Guard", "Secret Agent"])
def test_a_name_may_hold_a_plain_word_that_is_also_a_key_or_a_flag(camp, name):
    assert camp.do(f"add {name}").command.name == name


def test_quotes_make_any_words_a_name(camp):
    assert camp.do('add "Hidden One"').command.name == "Hidden One"
    assert camp.do("add Invisible Stalker").command.name == "Invisible Stalker"


def test_a_name_of_several_words_is_not_split_between_the_name_and_the_text(camp):
    tom = camp.do("add Old Tom").events[0].who
    assert camp.do("condition Old Tom blessed").command.name == "blessed"
    assert camp.do("cast Old Tom bolt").command.spell == "bolt"
    assert camp.do("damage Old Tom 3").command.targets == (tom,)
    assert camp.do("leave Old Tom").command.reason == ""


def test_a_number_after_a_series_is_a_member_only_if_an_amount_follows(camp):
    assert camp.do("damage Gob 2 5").command.targets == (camp["Gob2"].id,)
    assert camp.do("damage Gob 2").command.amount == "2"


def test_an_amendment_is_checked_as_the_action_was(camp):
    camp.do("cast Ann bolt")
    with pytest.raises(Refusal, match="45 would be read as text"):
        camp.amend(None, "Ann bolt 45")


@pytest.mark.parametrize(
    "line", ["roll d20 --by Ann secret door", "cast Ann --at Gob1 fire bolt", "add --count 2 Cave Rat"]
)
def test_free_text_may_follow_the_flags(camp, line):
    assert " ".join(line.split()[-2:]) in camp.do(line).said


@pytest.mark.parametrize(("words", "held"), [("3", {"shaken": 3}), ("sick 3", {"sick": 3}), ("sick", {"sick": 2})])
def test_a_level_is_amended_alone_or_with_its_name(camp, words, held):
    camp.amend(camp.do("condition Ann shaken 2").number, words)
    assert camp["Ann"].conditions == held


def test_on_their_own_turn_a_spell_or_an_item_of_several_words_needs_no_actor(camp):
    camp.do("set Ann weapon=dagger weapon=battle-axe")
    camp.do("next Ann")
    assert camp.do("cast fire bolt").said == 'cast Ann "fire bolt"'
    camp.amend(None, "ice storm")
    assert camp.log()[-1].said == 'cast Ann "ice storm"'
    camp.do("next Ann")
    with pytest.raises(Refusal, match="Did you mean Onyx"):
        camp.do("cast Onix bolt")
    camp.do("ready battle axe")
    assert camp["Ann"].holding == ["battle axe"]


@pytest.mark.parametrize(
    ("words", "struck"),
    [
        ("Gob1 An 5 fire", "Ann Gob1"),
        ("Ann gob 5", "Ann Gob1 Gob2"),
        ("Gob 5 fire", "Gob1 Gob2"),
        ("Gob 2 5 force", "Gob2"),
        ("Gob1 Gob2 --by Ann 3 fire plus 2 cold", "Gob1 Gob2"),
    ],
)
def test_all_that_stands_before_damage_of_a_type_is_names(start, words, struck):
    fight = start("pf2e", "add Ann hp=20", "add Gob --count 2 hp=20", f"damage {words}")
    assert [name for name in ("Ann", "Gob1", "Gob2") if fight[name].pools["hp"].now == 15] == struck.split()


def test_a_mistyped_name_is_not_taken_for_a_type_of_damage_out_of_its_place(start):
    with pytest.raises(Refusal, match='no combatant "Zed"'):
        start("d20", "add Ann", "damage Zed Ann 3")


def test_a_flag_is_no_type_of_damage(start):
    fight = start("pf2e", "add Ann shield=steel")
    with pytest.raises(Refusal, match="Write --shield"):
        fight.do("damage Ann 5 shield")
