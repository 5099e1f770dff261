from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from shieldlog.engine import Fight, Refusal, limits
from shieldlog.engine.files.rulebooks import load_book
from shieldlog.events.ability import Ability
from shieldlog.events.rulebook import Ruling

ON, WHEN = {"on": "attack", "add": 1}, {"when": "wounded", "do": "heal {who} 1"}


def carrying(rule):
    """A book as a stranger's fight might hold it, which no file was checked for."""
    book = load_book("dq-try146")
    return replace(book, rules={"ours": rule}, rulings=book.rulings | {"ours": Ruling("on", ("on", "off"), "")})


@pytest.mark.parametrize(
    ("rule", "told"),
    [
        (ON | {"on": "atack"}, '.on: There is no sum "atack". Did you mean attack'),
        (WHEN | {"when": "shield_brokn"}, '.when: There is no event "shield_brokn". Did you mean shield_broken'),
        (ON | {"iff": "true"}, ".iff is not a key"),
        (ON | WHEN, ": It has on and add and when and do."),
        ({"says": "Nothing."}, ": It does nothing."),
        (ON | {"add": [1]}, ".add cannot be [1]"),
        (ON | {"if": "target.sheild.now"}, '.if: target has no "sheild" to read. Did you mean shield'),
        (ON | {"if": "false and whom.ps"}, '.if: There is no "whom" to read'),
        ({"do": "note x"}, ": It has no when"),
        (ON | {"if": "target.ft < 5"}, ".if: target.ft has several parts. Write target.ft.now or target.ft.max"),
        (ON | {"if": "round = 1"}, '.if: "round = 1" is not an expression'),
        (ON | {"if": "actor.ps == 'strong'"}, ".if: 'strong' is a text, where a number must be"),
        (ON | {"add": "actor.name"}, ".add: actor.name is a text"),
        (ON | {"add": 100_000}, ".add: 100000 is too large"),
        (WHEN | {"when": "hit"}, """.when: "hit" is an outcome, not an event. Write when = "attacked", with if"""),
        (WHEN | {"if": "event.item"}, '.if: event has no "item"'),
        (WHEN | {"when": "round_started"}, '.do: There is no "who"'),
        (WHEN | {"do": "heal {whom} 1"}, '.do: There is no "whom"'),
        (WHEN | {"do": "heal {who 1"}, ".do: The braces"),
        (WHEN | {"do": "hael {who} 1"}, '.do: A rule cannot do "hael". It may damage, heal'),
        (WHEN | {"do": "attack {who} {actor}"}, '.do: A rule cannot do "attack"'),
        (WHEN | {"do": "heal {who} 1 --pol {event.pool}"}, ".do: heal has no flag --pol"),
        (WHEN | {"do": "heal who 1"}, '.do: There is no combatant "who". A rulebook knows nobody'),
        (WHEN | {"if": "event.pool == 'ft'"}, '.if: event.pool is never "ft". Choose from fatigue or endurance'),
        (WHEN | {"if": "outcome in ('hit', 'blockd')"}, '.if: outcome is never "blockd". Did you mean blocked'),
        (ON | {"if": "actor.conditions.prone.now"}, '.if: actor.conditions has no "prone"'),
        (WHEN | {"do": "heal {who} 1 --force"}, ".do: A rule's command takes no"),
        (WHEN | {"do": "set {who} weapon=dagger"}, ".do: A rule cannot set weapon=dagger"),
        (WHEN | {"do": ["note x"] * (limits.RULE_COMMANDS + 1)}, ": A rule does at most"),
    ],
)
def test_a_mistake_names_the_file_the_rule_and_the_word(book, rule, told):
    path = book(ours=rule)
    with pytest.raises(Refusal) as refused:
        load_book(path)

    assert str(refused.value).startswith(f"{path}: rules.ours{told}")


@pytest.mark.parametrize("name", ["strike", "block-spent", "ps", '"a=b"', "3rd"])
def test_a_rule_needs_a_name_of_its_own(book, name):
    with pytest.raises(Refusal, match=r"already the name|cannot name a rule"):
        load_book(book(**{name: ON}))


def test_a_book_adds_as_many_rules_as_the_limit_and_no_more(book):
    rules = {f"r{n}": ON for n in range(limits.HOUSE_RULES)}

    assert len(load_book(book(**rules)).rules) == limits.HOUSE_RULES
    with pytest.raises(Refusal, match="adds at most"):
        load_book(book(**rules, more=ON))


@pytest.mark.parametrize(
    "text",
    [
        "__import__('os')",
        "open('notes.txt')",
        "actor.__class__",
        "actor.name.upper()",
        "().__class__",
        "min.__self__",
        "min(1, 2, key=abs)",
        "min(*actor.conditions, 1)",
        "9 ** 9 ** 9",
        "1 << 99999",
        "'a' * 99999",
        "'%99999d' % 1",
        "(1, 2) * 99999",
        "1e999",
        "[n for n in (1, 2)]",
        "(lambda: 1)()",
        "f'{round:99999}'",
        "(n := 1)",
        "actor.conditions[0]",
        "1; 2",
        "\0",
        "-" * 200 + "1",
        "(" * 140 + "1",
        "1+" * 200 + "1",
    ],
    ids=lambda text: ascii(text[:24]),
)
def test_an_expression_is_never_code_even_inside_a_fight(text):
    with pytest.raises(Refusal, match=r"rules\.ours\.if"):
        Fight.new(None, carrying(Ability(on="attack", add="1", if_=text)))


@pytest.mark.parametrize("command", ["add --from party.csv", "attack {who} {who}", "rules other.toml", "undo"])
def test_a_rule_inside_a_fight_does_nothing_but_by_hand(command):
    with Fight.new(None, carrying(Ability(when="joined", do=(command,)))) as fight:
        assert "A rule cannot do" in fight.do("add Bran").events[-1].text


ATOMS = st.sampled_from(["0", "-3", "2.5", "99999", "'a'", "round", "actor", "actor.shield.now", "target.conditions"])
FORMS = ["({} + {})", "({} / {})", "({} % {})", "({} * {})", "{} < {}", "{} in {}", "({} or {})", "min({}, {})"]
EXPRESSIONS = st.recursive(ATOMS, lambda part: st.builds(str.format, st.sampled_from(FORMS), part, part), max_leaves=4)


@given(EXPRESSIONS, EXPRESSIONS)
def test_a_rule_that_loads_never_stops_an_action(test, add):
    fight = None
    with suppress(Refusal):
        fight = Fight.new(None, carrying(Ability(on="damage", add=add, if_=test)))
    if fight:
        with fight:
            fight.do("add Glug weapon=dagger")
            fight.do("add Bran")
            assert fight.do("attack Glug Bran 20").outcome == "hit"


def test_a_book_opens_no_file_in_another_folder_that_is_not_named_as_a_rulebook(book, tmp_path):
    (tmp_path / "private").mkdir()
    (tmp_path / "private" / "notes.txt").write_text('extends = "d20"')
    with pytest.raises(Refusal, match=r"private/notes\.txt is not a rulebook"):
        load_book(book("private/notes.txt"))


@pytest.mark.parametrize(
    ("book", "keys", "told"),
    [
        ("dq-try146", 'save = "ref 15"\nfailure = "note x"', ".save: DragonQuest has no save"),
        ("d20", 'save = "dex 15"\nfailure = "note x"', ".save: d20 has no save"),
        ("pf2e", 'save = "dex 15"\nfailure = "note x"', '.save: "dex" is not one statistic'),
        ("pf2e", 'save = "ref 15"\nhit = "note x"', ".save: hit is no outcome of this roll"),
        ("pf2e", 'save = "ref 15"\nfailur = "note x"', ".failur is not a key"),
        ("pf2e", 'save = "ref 15"\nsuccess = "half"', ": It has no failure to take half of"),
        ("pf2e", 'save = "ref 15"\nchance = 5', ": It has save and chance"),
        ("pf2e", 'on = "attack"\nadd = "advantage"', '.add: In Pathfinder, attack takes no "advantage"'),
        (
            "pf2e",
            'on = "attack"\nadd = "1 statis"',
            '.add: In Pathfinder, attack takes no "statis". Did you mean status',
        ),
        ("d20", 'chance = 25\ndo = "note x"', ".chance: Nothing follows from the roll"),
        ("d20", 'chance = 0.25\nsuccess = "note x"', ".chance: 0.25 is no percentage"),
        ("d20", 'do = "note x"\ncost = "2 actoins"', '.cost: There is no cost "actoins"'),
        ("d20", "do = \"condition {target} held --until-save 'con 12'\"", ".do: d20 has no saves"),
        ("pf2e", "on = 'save'\nadd = 1\nif = \"statistic == 'reflex'\"", '.if: statistic is never "reflex"'),
        ("d20", 'success = "note x"', ": It has success, and no roll"),
        ("d20", 'chance = 25\nsuccess = "dammage {target} 1"', '.success: A rule cannot do "dammage"'),
        ("d20", 'chance = 25\nsuccess = { if = "round", do = "heal {whom} 1" }', '.success.do: There is no "whom"'),
        ("d20", 'do = { cost = "action", do = "note x" }', ".do: cost has no meaning here"),
        ("d20", 'do = "act {owner} nothing"', '.do: There is no ability "nothing"'),
        ("d20", 'do = "drop {target}"', ".do: drop needs two more words"),
        ("d20", 'do = "note x"\noptional = true', ": Nothing sets it off"),
        ("d20", 'do = "note x"\ncost = "acton"', '.cost: There is no cost "acton". Did you mean action'),
        ("d20", 'do = "note x"\ncost = "bonus action"', '.cost: There is no cost "bonus action"'),
        ("d20", 'do = "note x"\nuses = "1/week"', '.uses: "1/week" cannot be read'),
        ("d20", 'do = "note x"\nrecharge = "1-3"', '.recharge: "1-3" is not the highest rolls'),
        ("d20", 'do = "note x"\nat = "round"', '.at: "round" is nobody'),
        ("d20", "do = " + "{ do = " * 5 + '"note x"' + " }" * 5, ".do.do.do.do.do: Sections nest at most"),
    ],
)
def test_a_mistake_in_an_ability_names_the_file_the_ability_and_the_word(ours, book, keys, told):
    with pytest.raises(Refusal) as refused:
        ours(book, f"[abilities.zap]\n{keys}")

    assert str(refused.value).startswith(f"ours.toml: abilities.zap{told}")


def test_a_column_that_is_nearly_the_games_is_a_slip(ours):
    with pytest.raises(Refusal, match="Did you mean weight"):
        ours("dq-try146", "[shields.buckler]\nwieght = 3")


def test_abilities_that_use_each_other_cannot_hang_an_action(ours):
    def uses(number):
        return ", ".join([f'"act {{owner}} a{number + 1}"'] * 10)

    book = "".join(f"[abilities.a{number}]\ndo = [{uses(number)}]\n" for number in range(7))
    fight = ours("d20", book + '[abilities.a7]\ndo = "act {owner} a0"', "add Ann ability=a0")
    with pytest.raises(Refusal, match="5,000 steps"):
        fight.do("act Ann a0")
