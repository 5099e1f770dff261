import pytest

from shieldlog.engine import Refusal, Upload, limits
from shieldlog.engine.files.rulebooks import load_book
from unix import limited


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        ("add X --count 101", "1 to 100"),
        ("damage Bran 101d6", "1 to 100"),
        ("damage Bran 1d1001", "1 to 1000"),
        ("add X ft=100000", "99999"),
        (f"add X ft={'9' * 5000}", "99999"),
        (f"add {'x' * 61}", "60"),
        (f"note {'x' * 10_001}", "10,000"),
    ],
    ids=lambda value: value[:20],
)
def test_input_past_a_limit_is_refused_by_its_limit(duel, line, limit):
    with pytest.raises(Refusal, match=limit):
        duel.do(line)


def test_input_at_the_limits_is_taken(start):
    fight = start("dq-book", *[f"add {name} --count 100 ft=99999 en=99999" for name in "ABCDE"], "damage A1 100d1000")
    assert len(fight.status().combatants) == 500
    with pytest.raises(Refusal, match="at most 500"):
        fight.do("add F")


@pytest.mark.parametrize(
    "line", ["add X --count 1000000000", "damage Bran 999999d999999", "odds damage Bran 999999d999999"]
)
def test_absurd_sizes_come_back_under_a_memory_cap(shell, duel, line):
    duel.save_as(shell.folder / "duel.fight")
    done = shell.run(f"-f duel.fight {line}", preexec_fn=limited("RLIMIT_AS", 300 << 20))
    assert (done.returncode, "Give a number from 1 to 100." in done.stderr) == (1, True)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("[monsters.x]\nstrike = [" + ",".join(f'"s{n} +1 1d4"' for n in range(40_000)) + "]", "10,000 characters"),
        ('[monsters.x]\nshield = "' + ",".join(["steel"] * 101) + '"', "more than 100 values"),
        ("".join(f"[monsters.m{n}]\n" for n in range(5001)), "at most 5,000 monsters"),
        *[
            (table.format("0x" + "f" * 5000), "too large")
            for table in (
                "[shields.steel]\nhardness = {}",
                "[monsters.x]\nac = [{}]",
                "[rulings]\nblock-order = {}",
                '[rules.x]\non = "attack"\nadd = {}',
            )
        ],
    ],
    ids=lambda value: value[:24],
)
def test_a_strangers_rulebook_is_refused_by_its_limit(table, cause):
    with pytest.raises(Refusal, match=cause):
        load_book(Upload("theirs.toml", f'extends = "pf2e"\n{table}'.encode()))


@pytest.mark.parametrize("book", ["d20", "pf2e"])
def test_odds_refuses_too_many_dice(start, book):
    fight = start(book, f'add Ann strike="hail +5 {" plus ".join(["100d1000 fire"] * 9)}"', "add Orc")
    with pytest.raises(Refusal, match="200,000 sides"):
        fight.odds("attack Ann Orc")


def test_odds_gives_up_on_whatever_else_is_too_much_work(duel, monkeypatch):
    monkeypatch.setattr(limits, "ODDS_SECONDS", -1)
    with pytest.raises(Refusal, match="gives up"):
        duel.odds("attack Glug Bran")
