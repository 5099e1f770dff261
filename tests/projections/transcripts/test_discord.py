import re

import pytest

from shieldlog.events.commands import Note


def posts(fight, **options):
    return fight.export("discord", **{"players": False, **options}).removesuffix("\n").split("\n---\n")


def size(post):
    return len(post.encode("utf-16-le")) // 2


def test_a_round_is_a_heading_its_actions_with_what_mattered_in_bold_and_a_quoted_standing(duel):
    for line in ["attack Glug Bran 52", "damage Bran 3 --shield", "round"]:
        duel.do(line)

    assert posts(duel, players=True)[0].splitlines()[:9] == [
        "# fight",
        "-# DragonQuest (dq-try146). Players' copy.",
        "### Cast",
        "- Bran (party): broadsword, small round shield, leather 4",
        "- Glug (foes): battle axe",
        "### Pulse 1",
        "Glug attacks Bran. Bran's small round shield blocks the blow and loses 2 health (3/5).",
        "Bran's small round shield loses 3 health (0/5) and **breaks**.",
        "> After pulse 1: Bran unhurt, shield broken; Glug unhurt.",
    ]


@pytest.mark.parametrize("brief", [False, True])
@pytest.mark.parametrize("filler", ["x", "\U0001f6e1", "*@"])
def test_posts_fit_and_are_split_between_actions(duel, filler, brief):
    for number in range(40):
        duel.do(Note(f"start{number} {filler * (5 * number)} end{number}"))
        if number % 15 == 0:
            duel.do("round")

    sent = posts(duel, brief=brief)

    assert len(sent) > 2
    assert max(map(size, sent)) <= 2000
    assert [int(n) for post in sent for n in re.findall(r"start(\d+) \S* end\1\b", post)] == list(range(40))
    assert not [post for post in sent if post.splitlines()[-1].startswith("#")]


def test_a_round_in_which_nothing_happened_has_no_heading_and_its_encounter_keeps_one(start):
    fight = start("d20", "encounter the ford", "round", "note rain", "round", "encounter the keep")

    assert posts(fight)[0].splitlines()[2:] == [
        "## Encounter 2: the ford",
        "### Round 2",
        "**rain**",
        "## Encounter 3: the keep",
    ]


def test_a_note_that_no_post_could_hold_is_cut_and_loses_no_word(duel):
    words = [f"@w{number}_" for number in range(280)]
    duel.do(Note(" ".join(words)))

    sent = posts(duel)

    assert max(map(size, sent)) <= 2000
    assert re.findall(r"@w\d+_", re.sub("[\\\\\u200b]", "", "\n".join(sent))) == words


@pytest.mark.parametrize("mention", ["@everyone", "@here", "<@80351110224678912>", "<@&1655115915>", "http://a/@here"])
@pytest.mark.parametrize("brief", [False, True])
def test_nothing_that_people_type_mentions_anyone(start, mention, brief):
    fight = start("d20", ["encounter", mention], ["add", "Ann", f"alias=A {mention}"], name=mention)
    fight.do(Note(mention), why=mention)
    fight.do(["cast", "Ann", mention])
    fight.do(["leave", "Ann", mention])

    for players in (False, True):
        sent = fight.export("discord", players=players, brief=brief)
        assert "@\u200b" in sent or "%40" in sent
        assert not re.search("@(?!\u200b)", sent)


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("||a|| ~~b~~ __c__ `d`", r"\|\|a\|\| \~\~b\~\~ \_\_c\_\_ \`d\`"),
        ("[a](b) <#12> <t:1>", r"\[a\](b) \<\#12\> \<t:1\>"),
        ("---", "\n**---**\n"),
        ("a\n---\nb", r"a\\n---\\nb"),
        ("see https://example.com/a_b.", "see <https://example.com/a_b>"),
    ],
)
def test_what_people_type_is_no_markup_and_splits_no_post(duel, typed, written):
    duel.do(Note(typed))

    (post,) = posts(duel)

    assert written in post
