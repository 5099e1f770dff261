"""`serve`."""

from __future__ import annotations

import os
import re
from io import StringIO
from threading import Thread
from typing import TYPE_CHECKING

import click

from ...engine.table.replies.reply import Reply
from ...events.refusal import Misuse, Refusal
from ...projections.styled_text import INDENT, line, table
from .. import current_fight
from ..session import Session
from ..terminal import show_code, show_lines
from .options import own_command

if TYPE_CHECKING:
    from ...web.server.auth import Keyring
    from ...web.server.listener import Address

PORT = 8146


@own_command("serve", "serve --open")
@click.option(
    "--port", metavar="N", type=click.IntRange(0, 65535), default=PORT, help=f"The port (default {PORT}; 0 is any)."
)
@click.option("--open", "opens", is_flag=True, help="Open your page in the browser.")
@click.option("--lan", is_flag=True, help="Let phones on the same network join. The traffic is not encrypted.")
@click.option("--address", "host", metavar="HOST", help="Like --lan, but put this address in the players' links.")
@click.option("--new-links", is_flag=True, help="Make new links. The old ones stop working at once.")
def command(session: Session, port: int, opens: bool, lan: bool, host: str | None, new_links: bool) -> None:
    """Run the fight in a browser, with the players on their phones."""
    from ...web.home.folder import Folder, console_path
    from ...web.server.auth import Keyring
    from ...web.server.listener import LOOPBACK, Address, lan_addresses, listen
    from ...web.server.process import serve
    from ...web.server.site import Site

    if host is not None and not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9.-]*", host):
        raise Misuse(f'"{host}" is not an address.', "Give one such as 192.168.1.20, with no port.")
    named = session.named or os.environ.get(current_fight.VARIABLE)
    fight = session.fight if named or session.has_fight() else None
    path, folder = session.path if fight else None, Folder()
    keyring = Keyring(os.path.join(click.get_app_dir("shieldlog"), "links"))
    lan = lan or host is not None
    hosts = [host] if host else lan_addresses() if lan else []
    host = hosts[0] if hosts else LOOPBACK
    # Before listening, since a server that has the port is just the one whose links must stop.
    if new_links:
        for each in [folder.path, *([path] if path else folder.files())]:
            keyring.renew(each)
    try:
        listener = listen(port, lan=lan)
    except Refusal as refusal:
        if not new_links or keyring.trouble:
            raise
        links = " and ".join(dict.fromkeys(_links(keyring, Address(port, host, lan), folder.path, path).values()))
        stopped = f"The old links have stopped all the same. If it is this folder's server, it now answers at {links}"
        raise Refusal(f"{refusal.cause} {stopped} .", refusal.mend) from None

    with listener:
        address = Address(listener.getsockname()[1], host, lan)
        site, links = Site(folder, keyring, address), _links(keyring, address, folder.path, path)
        first_page, seats = links["gm"], {}
        if fight and path:
            seats = site.admit(fight, path).seat_links()
            if file := folder.file_at(path):
                first_page = links["home"] + console_path(file)
        if keyring.trouble:
            show_lines([line(f"{keyring.trouble}, so these links last for this run alone.", "warning")], err=True)

        def announce() -> None:
            session.show(_announcement(fight.name if fight else None, links, seats))
            if lan:
                _show_lan(links["players"], hosts, err=session.as_json)
            elif not session.as_json:
                show_lines([line("Only this computer can open them; --lan lets in phones on your network.", "quiet")])
            if opens:
                Thread(target=_open, args=[first_page], daemon=True).start()  # Some browsers do not return.

        serve(site, listener, announce)


def _links(keyring: Keyring, address: Address, folder: str, fight: str | None) -> dict[str, str]:
    secrets = keyring.of(fight or folder)
    return {
        "gm": address.gm_link(secrets.gm),
        "players": address.invitation("players", secrets.players).link,
        "home": address.gm_link(keyring.of(folder).gm),
    }


def _announcement(fight: str | None, links: dict[str, str], seats: dict[str, str]) -> Reply:
    titles = {"home": "Home page", "players": "Players' view"}
    if fight is not None:
        titles = {"gm": "GM's console", "players": "Players' view", "home": "All fights"}
    listed = {title: links[key] for key, title in titles.items()} | {f"{who}'s seat": seats[who] for who in seats}
    rows = table([[title, (link, "shield")] for title, link in listed.items()], INDENT)
    return Reply(
        {**links, "seats": seats}, [line(f"Serving {fight or 'this folder'}. Ctrl-C stops it.", "strong"), *rows]
    )


def _show_lan(players: str, hosts: list[str], *, err: bool) -> None:
    import segno

    code = StringIO()
    segno.make(players, error="L", micro=False).terminal(code, compact=True, border=2)
    show_lines([line(), line("The players' link:")], err=err)
    show_code(code.getvalue().splitlines(), err=err)
    if hosts:
        where = line(f"From another device, any link works at {' or '.join(hosts)}; --address names one.", "quiet")
    else:
        where = line(
            "This computer seems to be on no network. Join one, or name its address with --address.", "warning"
        )
    unsafe = "The traffic is not encrypted: others on this network can read it, and the links with it."
    show_lines([where, line(unsafe, "warning")], err=err)


def _open(link: str) -> None:
    import webbrowser

    if not webbrowser.open(link):
        show_lines([line("No browser was found to open. Copy the link into one.", "warning")], err=True)
