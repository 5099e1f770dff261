import re


def test_with_no_turns_kept_the_likely_attacker_is_of_another_side_than_the_target(site, duel):
    web = site(duel)

    forms = [web.post("form", {"verb": "attack", "target": name})["html"] for name in ("Bran", "Glug")]

    assert [re.findall(r'value="(\w+)" selected', form)[:2] for form in forms] == [["Glug", "Bran"], ["Bran", "Glug"]]


def test_a_card_offers_only_what_fits_its_combatant(site, duel):
    duel.do("condition Bran prone")
    web = site(duel)

    bran, glug = (web.post("shortcuts", {"name": name})["html"] for name in ("Bran", "Glug"))

    assert [("To the shield" in html, "End prone" in html) for html in (bran, glug)] == [(True, True), (False, False)]
    assert "Nobody is called Ulf" in web.post("shortcuts", {"name": "Ulf"})["message"]


def test_a_variant_is_defined_from_another_row(site, duel):
    form = {"verb": "define", "kind": "weapon", "name": "grandfather's mace", "key.like": "mace", "key.damage": "6"}

    site(duel).send(form)

    weapons = duel.rules.tables(duel.state).weapons
    assert (weapons["grandfather's mace"].damage, weapons["grandfather's mace"].base) == (6, weapons["mace"].base)
