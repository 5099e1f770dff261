import json
import mimetypes
import os
import re
import signal
import socket
import stat

import httpx
import pytest

from shieldlog.cli import terminal
from shieldlog.web.server.auth import Keyring
from shieldlog.web.server.listener import lan_addresses
from unix import need_unix


def frames(response):
    return (json.loads(line[6:]) for line in response.iter_lines() if line.startswith("data: "))


def stream(link):
    return httpx.stream("GET", link + "events", timeout=20, trust_env=False)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "SIGTERM"])
def test_the_stream_carries_anothers_write_and_a_signal_ends_it_quietly(server, stop):
    need_unix("signals")
    with stream(server.new().start().players) as response:
        coming = frames(response)
        assert "rain begins" not in next(coming)["story"]
        server.fight.do("note a trap --secret")
        server.fight.do("note rain begins")

        frame = next(coming)

        assert "rain begins" in frame["story"]
        assert "trap" not in str(frame)
        assert server.stop(stop) == (0, "")


def test_links_last_until_new_ones_are_asked_for_and_lan_shows_a_code_and_a_warning(server):
    old = server.new().start().gm
    server.stop()

    server.start("--lan", "--new-links")

    assert [httpx.get(link, trust_env=False).status_code for link in (old, server.gm)] == [404, 200]
    assert server.gm.split("/")[-2].encode() not in server.path.read_bytes()
    printed = server.stop()[1]
    assert "not encrypted" in printed
    assert printed.count("█") > 100


def test_new_links_beside_a_running_server_stop_the_old_ones_and_their_streams(server):
    old = [server.new().start().gm, server.players, server.home]
    with stream(server.players) as response:
        coming = frames(response)
        next(coming)

        refusal = server.shell.refusal(f"serve --new-links --port {server.port}")
        server.fight.do("note rain begins")

        assert list(coming) == []
    new = re.findall(r"http://\S+", refusal)
    assert [httpx.get(link, trust_env=False).status_code for link in old + new] == [404] * 3 + [200] * 3
    assert httpx.post(old[0] + "do", json={"head": ["4"], "line": ["round"]}, trust_env=False).status_code == 404


def test_lan_serves_players_at_an_address_of_this_machines_own(server):
    own = lan_addresses() or pytest.skip("This machine is on no network.")

    server.new().start("--lan")

    assert server.players.startswith(f"http://{own[0]}:{server.port}/players/")
    assert server.gm.startswith("http://127.0.0.1:")
    with stream(server.players) as response:
        assert "Bran joins" in next(frames(response))["story"]
    server.stop()


def test_address_names_the_host_in_the_players_link_and_the_server_answers_to_it(server):
    server.new().start("--address", "table.example")
    here = server.players.replace("table.example", "127.0.0.1")

    assert server.players.startswith("http://table.example:")
    assert httpx.get(here, headers={"Host": "table.example"}, trust_env=False).status_code == 200
    server.stop()


def test_the_terminals_code_brings_its_own_black_and_white(monkeypatch, capsys):
    monkeypatch.setattr(terminal, "in_colour", lambda _: True)

    terminal.show_code(["█ █"])

    assert capsys.readouterr().out.strip() == "\x1b[38;5;231;48;5;16m█ █\x1b[0m"


def test_scripts_are_scripts_whatever_the_system_calls_them(site, monkeypatch):
    mimetypes.init()
    for ending in (".js", ".css", ".svg"):
        monkeypatch.setitem(mimetypes.types_map, ending, "text/plain")
    web = site()

    types = [web.get(f"/static/{name}").headers["Content-Type"] for name in ("live.js", "table.css", "shield.svg")]

    assert [each.partition(";")[0] for each in types] == ["text/javascript", "text/css", "image/svg+xml"]


def test_open_hands_the_browser_a_console_that_leads_back_home(server, tmp_path):
    need_unix("named pipes among its files")
    os.mkfifo(opened := tmp_path / "opened")
    server.shell.env["BROWSER"] = f"sh -c 'echo $0 > {opened}' %s"

    server.new().start("--open")

    assert opened.read_text().strip() == server.home + "fights/bridge.fight/"


def test_a_port_in_use_is_refused_with_the_mend(server):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        refusal = server.new().shell.refusal(f"serve --port {port}")

    assert f"Port {port} is in use" in refusal
    assert "--port 0" in refusal


def test_secrets_are_kept_for_each_fight_where_only_their_owner_reads_them(tmp_path):
    folder = str(tmp_path / "links")
    first, again, other = (Keyring(folder).of(name) for name in ("a.fight", "./a.fight", "b.fight"))

    assert first == again
    assert len({first.gm, first.players, other.gm, other.players}) == 4
    need_unix("modes on its files")
    assert {stat.S_IMODE(file.stat().st_mode) for file in (tmp_path / "links").iterdir()} == {0o600}


@pytest.mark.parametrize("damage", [b"", b"\xff", b'{"gm": "", "players": ""}'])
def test_damaged_secrets_are_replaced_and_never_used(tmp_path, damage):
    Keyring(str(tmp_path)).of("a.fight")
    next(tmp_path.iterdir()).write_bytes(damage)

    assert len(Keyring(str(tmp_path)).of("a.fight").gm) == 22


@pytest.mark.parametrize("workers", ["", "many", "4"])
def test_another_servers_settings_in_the_environment_are_passed_by(server, workers):
    server.shell.env["WEB_CONCURRENCY"] = workers

    assert httpx.get(server.new().start().gm, trust_env=False).status_code == 200
