import pytest

from forms import form_in, text_of


def test_a_card_offers_only_what_fits_its_combatant(site, duel):
    duel.do("condition Bran prone")
    web = site(duel)

    bran, glug = (web.post("card", {"name": name})["html"] for name in ("Bran", "Glug"))

    assert [('name="shield"' in html, "End prone" in html) for html in (bran, glug)] == [(True, True), (False, False)]
    assert "Nobody is called Ulf" in web.post("card", {"name": "Ulf"})["message"]


def test_a_variant_is_defined_from_another_row(site, duel):
    form = {"verb": "define", "kind": "weapon", "name": "grandfather's mace", "key.like": "mace", "key.damage": "6"}

    site(duel).send(form)

    weapons = duel.rules.tables(duel.state).weapons
    assert (weapons["grandfather's mace"].damage, weapons["grandfather's mace"].base) == (6, weapons["mace"].base)


@pytest.mark.parametrize("book", ["5e", "pf2e", "d20"])
def test_a_cards_number_is_damage_of_a_type_healing_or_temporary_points(site, start, book):
    web = site(start(book, "add Ann hp=30 immune=fire"))

    for verb, amount, kind in (("damage", 9, "cold"), ("damage", 9, "fire"), ("heal", 2, ""), ("set", 5, "")):
        web.send({"card": "Ann", "verb": verb, "amount": amount, "type": kind})

    assert {name: pool.now for name, pool in web.fight["Ann"].pools.items()} == {"hp": 23, "temp": 5}
    assert "Only damage has a type" in web.send({"card": "Ann", "verb": "heal", "amount": 1, "type": "fire"})["message"]


@pytest.mark.parametrize(
    ("book", "line"),
    [
        ("5e", "add Ann monster=adult-red-dragon"),
        ("5e", "add Ann class=paladin level=5 hp=40 spell=bless,shield-of-faith shield=steel side=party"),
        ("pf2e", 'add Ann hp=30 shield=steel feat=shield-block spell=fear dc=17 strike="axe +5 1d8 slashing"'),
        ("d20", 'add Ann morale=8 charges=2/3 strike="axe +5 1d8" resist=fire notes="owes Bo 5 gp"'),
        ("newera", "add Ann weapon=axe shield=targe feat=shield-impact armour=3"),
        ("dq-try146", "add Ann weapon=mace:3 weapon=dagger shield=kite:2 armour=leather"),
    ],
)
def test_a_sheets_form_sets_only_what_was_changed_in_it(site, start, book, line):
    web = site(start(book, line))
    form = form_in(web.post("edit", {"name": "Ann"}))
    assert "Nothing in the form is changed" in web.send(form)["message"]

    web.fight.do("damage Ann 3")
    web.send(form | {"key.name": "Annis"})

    assert web.fight.log()[-1].said == "set Ann name=Annis"


@pytest.mark.parametrize("book", ["5e", "pf2e", "d20"])
def test_a_strike_that_is_wiped_from_the_form_leaves_the_sheet(site, start, book):
    web = site(
        start(book, 'add Ann hp=9 strike="axe +5 1d8 slashing" strike="bow +3 1d6 piercing" alias=Shade', "next")
    )
    form = form_in(web.post("edit", {"name": "Ann"}))

    assert "cannot be left blank" in web.send(form | {"key.hp": ""})["message"]
    sheet = text_of(web.send(form | {"key.strike": ["", "bow +4 1d6 piercing"], "key.alias": ""})["frame"]["pane"])

    assert ("Bow +4, 1d6 piercing" in sheet, "Axe" in sheet, web.fight["Ann"].alias) == (True, False, "")
    assert form_in(web.post("edit", {"name": "Ann"}))["key.strike"] == ["bow +4 1d6 piercing", ""]


def test_a_sheet_that_was_wrong_from_the_start_is_corrected_as_it_joined(site, start):
    ann = 'add Ann hp=40 ac=8 level=3 strike="sword +7 1d8 slashing" adjust=elite alias=Shade'
    web = site(fight := start("pf2e", ann, 'add Orc strike="axe +0 5"', "attack Orc Ann 12", "damage Ann 10"))
    form = form_in(web.post("edit", {"name": "Ann", "as-joined": "on"}))

    strikes = [*form["key.strike"], "axe +1 1d6 slashing"]
    web.post("do", form_in(web.send(form | {"key.ac": "13", "key.hp": "50", "key.strike": strikes, "key.alias": ""})))

    assert (fight["Ann"].pools["hp"].now, fight["Ann"].pools["hp"].max, fight["Ann"].alias) == (55, 65, "")
    assert [item.terms["strike"] for item in fight["Ann"].items] == ["sword +9 1d8+2 slashing", "axe +3 1d6+2 slashing"]


@pytest.mark.parametrize("book", ["5e", "pf2e"])
def test_a_weapon_on_the_ground_stays_there_when_another_is_edited(site, start, book):
    web = site(start(book, 'add Ann hp=9 strike="axe +5 1d8 slashing" strike="bow +3 1d6 piercing"', "drop Ann axe"))

    web.send(form_in(web.post("edit", {"name": "Ann"})) | {"key.strike": "bow +4 1d6 piercing"})

    assert sorted((item.name, item.place) for item in web.fight["Ann"].items) == [
        ("axe", "on the ground"),
        ("bow", "in hand"),
    ]


def test_a_weapon_that_cannot_be_wiped_from_a_sheet_is_refused(site, start):
    web = site(start("dq-try146", "add Ann weapon=broadsword:3 weapon=dagger:1"))
    form = form_in(web.post("edit", {"name": "Ann"}))

    assert "stays on the sheet" in web.send(form | {"key.weapon": "broadsword", "rank.weapon": "3"})["message"]
