import re
from html.parser import HTMLParser

from shieldlog.events.commands import Note
from shieldlog.projections.transcripts.combatant_summaries import HealthCurve
from shieldlog.projections.transcripts.html_format import ChartMark, strip, ticks
from shieldlog.projections.transcripts.transcript import RoundSection


class Page(HTMLParser):
    def __init__(self, fight, **options):
        super().__init__()
        self.elements, self.text = [], ""
        self.feed(fight.export("html", **options))

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def having(self, name):
        return [each for _, each in self.elements if each.get("class") == name]


def test_the_page_fetches_nothing_and_every_link_leads_somewhere_in_it(duel):
    for line in ["attack Glug Bran 52", "condition Bran stunned", *["round"] * 5]:
        duel.do(line)
    duel.undo()

    page = Page(duel)

    links = {each["href"] for _, each in page.elements if "href" in each}
    assert {"#round-4", "#stun", "#corrections"} <= links <= {f"#{each.get('id')}" for _, each in page.elements}
    assert not [tag for tag, each in page.elements if tag in ("script", "link", "img") or "src" in each]
    assert "url(" not in page.text


def test_what_people_type_stays_text_in_the_page(start):
    markup = '"><i onclick=x>{{7*7}}</title>'
    plain, marked = start("newera", name="plain"), start("newera", name=markup)
    for fight, words in ((plain, "plain"), (marked, markup)):
        fight.do(["add", f"A{words}".replace("=", " "), "shield=targe", "side=party"])
        fight.do(Note(words))
        fight.undo(why=words)
        fight.redo()

    def shape(page):
        return [(tag, list(each)) for tag, each in page.elements]

    assert shape(Page(marked)) == shape(Page(plain))
    assert markup in Page(marked).text


def test_the_working_is_folded_beneath_its_sentence(duel):
    duel.do("attack Glug Bran 52")

    _, after = duel.export("html").split("Glug attacks Bran (52).")

    folded = after[after.index("<details>") : after.index("</details>")]
    assert "<summary>strike 52</summary>" in folded
    assert "hit 1-40 | shield 41-60 | skill 61-75 | miss 76+" in folded


def test_the_chart_follows_each_shield_and_marks_breaks_stuns_and_falls(duel):
    for line in ["damage Bran 2 --shield", "damage Bran 3 --shield", "condition Glug stunned", "condition Glug prone"]:
        duel.do(line)

    page = Page(duel)

    # Four moments, each a fifth of 200 columns; the shield goes from 5 to 3 to 0, and the top is 0.
    assert [each["d"] for each in page.having("line")] == ["M0 0H200", "M0 0H40V40H80V100H200", "M0 0H200"]
    marks = [(each["href"], each["x"]) for each in page.having("mark") if "x" in each]
    assert marks == [("#break", "40.0%"), ("#stun", "60.0%"), ("#fall", "80.0%")]


def test_the_players_chart_draws_a_foe_by_its_word(start):
    fight = start("newera", "add Orc hp=100 lp=0", "damage Orc 9", "damage Orc 30", "damage Orc 21")

    assert [each["d"] for each in Page(fight).having("line")] == ["M0 0H50V9H100V39H150V60H200"]
    assert [each["d"] for each in Page(fight, players=True).having("line")] == ["M0 0H50V25H150V50H200"]


def test_a_long_line_is_thinned_and_keeps_its_one_dip():
    shares = {moment: 1 - moment % 2 / 100 for moment in range(100_000)} | {50_001: 0.0}

    line = strip(HealthCurve(shares), 99_999).line

    assert line.count("V") <= 2 * 201
    assert line.count("V100") == 1


def test_marks_in_one_place_are_counted_and_stacked():
    curve = HealthCurve({0: 1}, [(500, "stun"), (501, "stun"), (501, "fall")])

    assert strip(curve, 999).marks == [ChartMark("stun", 50, 25, 2), ChartMark("fall", 50, 75, 1)]


def test_marks_that_would_hide_the_line_give_way_to_the_gravest_above_it():
    mishaps = [(moment, kind) for moment in range(0, 600, 100) for kind in ("fall", "death")]

    assert strip(HealthCurve({0: 1}, mishaps), 999).marks == [ChartMark("death", x, -25, 1) for x in range(0, 60, 10)]


def test_a_new_shield_carries_on_the_line_of_the_broken_one(duel):
    for line in ["damage Bran 5 --shield", "drop Bran shield", "set Bran shield=small-round"]:
        duel.do(line)

    assert [each["d"] for each in Page(duel).having("line")] == ["M0 0H200", "M0 0H50V100H150V0H200", "M0 0H200"]


def test_the_axis_of_a_long_fight_names_only_ten_rounds():
    rounds = [RoundSection("", number + 1, 10 * number) for number in range(1200)]

    assert [(tick.round, tick.x) for tick in ticks(rounds, 12_000)] == [(120 * n + 1, 10 * n) for n in range(10)]


def test_the_axis_puts_no_event_under_an_empty_round_before_it(start):
    page = start("newera", "add Orc", "damage Orc 1", "round", "round", "damage Orc 1").export("html")

    assert re.findall(r'y="70%">(\d+)</text>', page) == ["1", "3"]


def test_each_chapter_has_ids_of_its_own(duel):
    for line in [*["round"] * 4, "encounter", "add Orc", *["round"] * 4]:
        duel.do(line)

    ids = [each["id"] for _, each in Page(duel).elements if "id" in each]

    assert {"round-4", "encounter-2-round-4"} <= set(ids)
    assert len(ids) == len(set(ids))


def test_a_crowd_is_folded_and_nobody_is_left_out(start):
    page = Page(start("newera", "add Rat --count 30"))

    assert len(page.having("more")) == 2
    assert len(page.having("fighter")) == 30
    assert "18 more" in page.text
