"""Handing seats out, and taking them back."""

import asyncio

import httpx

from shieldlog.engine import limits
from shieldlog.web.server.auth import Keyring


def test_a_seat_follows_its_combatant_into_the_party_through_a_new_name_and_out(ford, bran):
    before = ford.pages.seat_links()
    assert list(before) == ["Bran", "Ulf"]

    ford.send("set Bran name=Brandon")
    ford.send("set Glug side=party")
    assert list(ford.pages.seat_links()) == ["Glug", "Brandon", "Ulf"]
    assert ford.pages.seat_links()["Brandon"] == before["Bran"]

    ford.send("set Brandon side=foes")
    assert ford.get(bran.path).status_code == 404


def test_a_seat_that_is_taken_back_stops_at_once_and_alone(ford, bran, ulf, phone):
    panel = ford.post("seats", {"take-back": bran.seat.id})["html"]

    assert (ford.get(bran.path).status_code, bran.post({"verb": "evade"}).status_code) == (404, 404)
    assert ford.get(ulf.path).status_code == 200
    assert phone(ford, "Bran").path in panel
    assert bran.path not in panel


def test_a_link_opens_nothing_in_another_fight_of_the_same_file(start, site):
    first, second = (site(start("d20", "add Ann side=party", seed=seed)).pages.seating for seed in (1, 2))
    secrets = Keyring().of("a")

    assert secrets.seat(*first.seats) != secrets.seat(*second.seats)


def test_on_a_network_each_seat_has_a_qr_code(duel, site):
    assert site(duel, lan=True).post("seats", {})["html"].count("<title>QR code</title>") == 1


def test_of_too_many_streams_the_oldest_ends_and_the_console_hears_who_is_connected(ford, bran):
    async def connect():
        streams = [bran.seat.stream(lambda: True) for _ in range(limits.SEAT_PAGES + 1)]
        for stream in streams:
            await anext(stream)
        live = [await anext(stream, None) is not None for stream in streams]
        await ford.live.refresh()
        connected = ford.live.gm.frame.parts["seated"]
        for stream in streams:
            await stream.aclose()
        await ford.live.refresh()
        return live, connected

    assert asyncio.run(connect()) == ([False, *[True] * limits.SEAT_PAGES], bran.seat.id)
    assert ford.live.gm.frame.parts["seated"] == ""


def test_serve_lists_the_seats_which_outlast_it_until_there_are_new_links(server):
    seats = server.new().start().seats
    assert list(seats) == ["Bran"]
    server.stop()
    assert server.start().seats == seats

    with httpx.stream("GET", seats["Bran"] + "events", trust_env=False) as stream:
        server.shell.refusal(f"serve --new-links --port {server.port}")
        assert '"name":"Bran"' in stream.read().decode()
    assert httpx.get(seats["Bran"], trust_env=False).status_code == 404
