"""The law: two fights that differ only in their secrets send a seat the same bytes, whatever it asks."""

import re
from zlib import crc32

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from forms import form_in
from shieldlog.engine.kit.dice import Dice
from shieldlog.engine.table.seat_view import SeatView

PARTY = ("Ann", "Bo")
SHEETS = {
    "dq-try146": (
        "md=18 en=900 ft=900 weapon=broadsword:3 weapon=dagger shield=small-round:3",
        "md=18 weapon=mace:3 shield=kite",
        ("ag=12 en=5000 ft=5000 wp=9", "ag=13 en=7319 ft=7319 wp=11 weapon=sling"),
    ),
    "newera": (
        "hp=900 weapon=shortsword weapon=dagger shield=iron-kite feat=party-protector",
        "weapon=club shield=iron-kite",
        ("hp=5000 lp=10", "hp=7319 lp=17 weapon=axe"),
    ),
    "osr": (
        'hp=900 ac=14 strike="sword +4 2d4+1" shield=yes',
        "shield=yes",
        ('hp=5000 ac=10 strike="club +3 1d6"', 'hp=7319 ac=12 strike="club +5 1d6" morale=7'),
    ),
    "5e": (
        'hp=900 ac=14 class=wizard level=5 spell=fire-bolt,hold-person,shield strike="sword +4 2d4+1 slashing"',
        "shield=steel",
        (
            'hp=5000 ac=10 strike="club +3 1d6 bludgeoning"',
            'hp=7319 ac=12 strike="club +5 1d6 bludgeoning" resist=cold',
        ),
    ),
    "pf2e": (
        'hp=900 ac=14 strike="sword +4 2d4+1 slashing" shield=steel feat=shield-block feat=reactive-shield',
        "shield=steel",
        (
            'hp=5000 ac=12 strike="club +8 1d6 bludgeoning"',
            'hp=7319 ac=13 strike="club +9 1d6 bludgeoning" weak="fire 5"',
        ),
    ),
}
"""The party's keys, the foes' in both fights, and the foes' in each. At the dice's extremes those decide nothing."""
SECRET_STEPS = [
    'note "the bridge is mined" --secret',
    "condition Ann cursed --secret",
    "condition Vampire cursed --secret",
    "set Ann notes=doomed",
    "damage Lurker 1",
    "roll d20 --by Ann --secret",
    "roll d20 --by Lurker",
]
PRYING = [
    {"verb": "attack", "target": "Lurker"},
    {"verb": "attack", "target": "Vampire"},
    {"verb": "attack", "target": "Ogre", "die.damage": 99},
    {"verb": "attack", "target": "Ogre", "weapon": "s"},
    {"verb": "attack", "target": "Ogre", "version": "old"},
    {"verb": "disarm", "target": "Stranger", "item": "sling"},
    {"verb": "disarm", "target": "Stranger", "item": "dagger"},
    {"verb": "ready", "item": "axe"},
    {"verb": "cast", "spell": "bolt", "targets": "foes"},
    {"verb": "cast", "spell": "bolt", "targets": "Stranger", "damage": 1},
    {"line": "odds attack Ann Ogre"},
    {"question": "guessed", "face": 1},
    {"verb": "next"},
]
STEPS = st.lists(
    st.tuples(st.integers(0, 999), st.sampled_from(SECRET_STEPS), st.sampled_from(PRYING)), min_size=10, max_size=14
)


def extreme(_, throw, index, sides):
    """The engine's dice would otherwise follow the number of entries, which a secret write changes."""
    return (1, sides)[crc32(f"{throw.seeded_as or throw.name}{throw.who and throw.who.side}".encode()) % 2]


class Evening:
    """One of the two fights, with all that its seats have been sent."""

    def __init__(self, start, site, phone, book, dice, lurks_at):
        party, foes, numbers = SHEETS[book]
        self.secret = lurks_at is not None
        self.foe = "Vampire" if self.secret else "Baron"
        lines = [f"add Lurker hidden=yes hp=99 init={lurks_at}".replace("hp=", "en=" if "dq" in book else "hp=")]
        lines = lines * self.secret + [
            f"add Ann {party} side=party init=40",
            f"add {self.foe} alias=Stranger {foes} {numbers[self.secret]} init=30",
            f"add Bo {party} side=party init=20",
            f"add Ogre {foes} {numbers[self.secret]} init=10",
            "next",
        ]
        self.fight = start(book, *lines, dice=dice, seed=f"seed {lurks_at}")
        self.site = site(self.fight)
        self.pass_hidden_turn()
        self.phones = [phone(self.site, name) for name in PARTY]
        self.got, self.asked = [], None
        self._tokens = {}

    def pass_hidden_turn(self):
        if (who := self.fight.state.combatants.get(self.fight.state.turn)) and who.hidden:
            self.fight.do("next --same-round")

    def note(self, response):
        """A question's id and a story's edition are random, so only when they change can be compared."""
        text = f"{response.status_code} {sorted(response.headers.items())} {response.text}"
        self.got.append(self._plain(text))

    def _plain(self, text):
        pattern = (
            r'(?:(?<=edition":")|(?<=edition=")|(?<=edition\': \')|(?<="question" value=")|(?<=data-question="))\w+'
        )
        return re.sub(pattern, lambda token: str(self._tokens.setdefault(token[0], len(self._tokens))), text)

    def look(self):
        self.got += [self._plain(str(phone.frame)) for phone in self.phones]

    def play(self, luck, secret_step, prying):
        self.note(self.phones[luck % 2].post(prying))
        self.pass_hidden_turn()
        self.look()
        held = self.site.live.gm.frame.parts
        if self.secret and not secret_step.startswith("roll"):
            self.fight.do(secret_step)
        elif self.secret and (not held["question"] or held["notice"]):
            self.asked = self.site.send(secret_step).get("question")
        self.look()
        self.go_on(luck)
        self.pass_hidden_turn()
        self.look()

    def go_on(self, luck):
        """Whoever the table waits for does something."""
        moods = [phone.frame["mood"] for phone in self.phones]
        if "asked" in moods or "turn" in moods:
            phone = self.phones[moods.index("asked" if "asked" in moods else "turn")]

            def one(options):
                return options[luck // 2 % len(options) if luck % 2 else min(1, len(options) - 1)]

            if "asked" in moods:
                form = {"question": phone.question} | (
                    {"choice": one(choices)} if (choices := phone.offered("choice")) else {}
                )
            elif f'data-move="{(move := one(phone.moves))}"' in phone.frame["call"]:
                self.got.append(html := phone.form(move))
                form = form_in(html) | ({"target": one(names)} if (names := phone.offered("target", move)) else {})
            else:
                form = {"verb": move}
            self.note(phone.post(form))
        if self.asked:
            self.site.send({"cancel": self.asked})
            self.asked = None
        if "asked" in moods or "turn" in moods:
            return
        if "waiting" in moods:
            self.as_gm({"question": self.site.live.gm.frame.parts["question"]})
        elif luck % 3:
            self.as_gm(f"attack {('Ogre', self.foe)[luck % 2]} Ann")
        else:
            self.site.send("next --same-round" if self.fight.state.turn else "round")

    def as_gm(self, fields):
        """The GM is done with the foes' dice before anyone looks."""
        self.site.send(fields)
        while True:
            parts = self.site.live.gm.frame.parts
            if not parts["question"] or any(phone.frame["mood"] == "asked" for phone in self.phones):
                return
            if self.site.send({"question": parts["question"]})["kind"] == "refused":
                self.site.send({"cancel": parts["question"]})

    def read_pages(self):
        for phone in self.phones:
            for path in ("", "earlier/5", "complete", "odds"):
                self.note(self.site.get(phone.path + path))


@pytest.mark.parametrize("book", SHEETS)
@settings(max_examples=max(2, settings().max_examples // 10), phases=[Phase.generate])  # To shrink takes minutes.
@given(st.sampled_from(["table", "party", "engine"]), st.sampled_from([35, 25, 5]), STEPS)
def test_secrets_change_no_byte_that_a_seat_can_get(start, site, phone, monkeypatch, book, dice, lurks_at, steps):
    monkeypatch.setattr(Dice, "draw", extreme)
    plain, secretive = (Evening(start, site, phone, book, dice, place) for place in (None, lurks_at))

    for step in steps:
        plain.play(*step)
        secretive.play(*step)
        assert secretive.got == plain.got
    plain.read_pages()
    secretive.read_pages()

    assert secretive.got == plain.got
    assert any(row.givers or row.by in PARTY for row in secretive.fight.audit())


@pytest.mark.parametrize("form", [{"verb": "evade"}, {"verb": "next"}])
def test_a_hidden_turn_does_not_show_in_what_the_next_player_can_do(start, site, phone, form):
    got = []
    for lurker in ([], ["add Lurker hidden=yes init=50"]):
        fight = start("dq-try146", "add Ann side=party init=40", "add Ogre init=30", *lurker, "next")
        ann = phone(site(fight), "Ann")
        got.append([ann.call, ann.frame["version"], ann.post(form).text, ann.call, ann.frame["version"]])

    assert got[0] == got[1]
    assert got[0][3] == "It is Ogre's turn."
    assert fight.status().turn == "Lurker"


def test_a_seat_is_judged_against_only_what_a_foe_has_in_view(ford):
    glug = SeatView(ford.fight.rules, ford.fight.state, "3.1").candidates.combatants["Glug"]

    assert [item.name for item in glug.items.values()] == ["battle axe"]


@pytest.mark.parametrize(("hidden", "told"), [("no", True), ("yes", False)])
def test_a_warden_is_told_what_an_ally_would_take_only_if_the_ally_is_in_view(start, site, phone, hidden, told):
    fight = start(
        "pf2e",
        "add Ann shield=steel feat=shield-block,shield-warden side=party init=30",
        f"add Bo hp=99 side=party hidden={hidden} init=20",
        'add Ogre strike="club +5 22 bludgeoning" init=10',
        "raise Ann",
    )
    served = site(fight)
    ann = phone(served, "Ann")
    served.send("attack Ogre Bo 10")

    assert (ann.frame["mood"], "would take 17" in ann.call) == ("asked", told)


def lurking_before_ilsa(start, book, *lines):
    keys = "shield=steel" if book == "pf2e" else ""
    cast = [f"add Ilsa side=party init=10 {keys}", "add Bo side=party init=5", "add Ogre hp=99 init=30"]
    return start(book, *cast, 'add Lurker hidden=yes init=20 strike="claw +1 1 slashing"', *lines)


@pytest.mark.parametrize(
    ("book", "lines"),
    [
        ("pf2e", ["raise Ilsa", "round"]),
        ("pf2e", ["set Ilsa hp=5/10 fast-healing=1", "next"]),
        ("d20", ["damage Ilsa 10", "next"]),
    ],
)
def test_a_turn_whose_start_would_show_is_not_announced_early(start, site, phone, book, lines):
    fight = lurking_before_ilsa(start, book, *lines)
    served = site(fight)
    ilsa, bo = phone(served, "Ilsa"), phone(served, "Bo")
    before = ilsa.call, bo.call, ilsa.frame["clock"], fight.players_status().turn

    fight.do("next")

    assert fight.status().turn == "Lurker"
    assert (ilsa.call, bo.call, ilsa.frame["clock"], fight.players_status().turn) == before
    assert ilsa.call == "It is Ogre's turn."
    assert "not your turn" in ilsa.refusal({"verb": "next"})


@pytest.mark.parametrize("form", [{"verb": "attack", "target": "Ogre"}, {"verb": "next"}])
def test_a_hidden_foe_loses_the_rest_of_its_turn_only_by_the_gms_word(start, site, phone, form):
    fight = lurking_before_ilsa(start, "pf2e", "next", "next", "act Lurker sneaks")
    served, head = site(fight), fight.head
    ilsa = phone(served, "Ilsa")

    ilsa.send(form)

    assert (fight.head, fight.status().turn, ilsa.call) == (head, "Lurker", "The table is waiting for the GM.")
    asked = served.live.gm.frame.parts
    assert "Lurker" in asked["asking"]
    served.send({"question": asked["question"]})
    assert fight.status().turn == "Ilsa"


def test_so_too_if_it_began_to_act_while_the_player_was_rolling(start, site, phone):
    fight = lurking_before_ilsa(start, "pf2e", "next", "next")
    ilsa = phone(site(fight), "Ilsa")
    ilsa.send({"verb": "attack", "target": "Ogre", "own-dice": "on"})
    fight.do("act Lurker sneaks")

    ilsa.answer(face=1)

    assert (fight.status().turn, ilsa.call) == ("Lurker", "The table is waiting for the GM.")
