"""A history brought over from elsewhere."""

import json

from tests.app.command import run, run_json
from tests.app.player import playing


def share(number, guesses):
    rows = ["⬛🟨⬛⬛⬛"] * (guesses - 1) + ["🟩" * 5]
    return "\n".join([f"Wordle {number:,} {guesses}/6", "", *rows, "", "see you tomorrow", ""])


TOTALS = {"gamesPlayed": 12, "gamesWon": 10, "currentStreak": 3, "maxStreak": 5}
TOTALS["guesses"] = {"1": 0, "2": 1, "3": 4, "4": 3, "5": 2, "6": 0, "fail": 2}


def rows():
    return {
        row["variant"]: (row["played"], row["won"], row["streak"], row["best_streak"])
        for row in run_json("stats")["stats"]
    }


def test_a_history_is_brought_over_once_and_travels(tmp_path, monkeypatch):
    (shares := tmp_path / "chat.txt").write_text("".join(share(n, 3) for n in (998, 999, 1001)))
    (totals := tmp_path / "stats.json").write_text(json.dumps(TOTALS))
    expected = {"played elsewhere": (3, 3, 1, 2), "played elsewhere, totals": (12, 10, 3, 5)}
    for _ in range(2):
        assert [run("import", file).exit_code for file in (shares, totals)] == [0, 0]
        assert rows() == expected
    run("export", tmp_path / "all.json")
    monkeypatch.setenv("WORDGAMES_HOME", str(tmp_path / "new"))
    run("import", tmp_path / "all.json")
    assert rows() == expected


def test_a_logged_game_must_agree_with_its_share_text(tmp_path):
    (chat := tmp_path / "chat.txt").write_text(share(1500, 2))
    run("import", chat)
    log = "--log", "--puzzle", 1500
    assert "different result" in run("review", "wordle", "plumb", *log).stderr
    assert run("review", "wordle", "crane", "plumb", *log).exit_code == 0
    assert rows() == {"played elsewhere": (1, 1, 1, 1)}


def test_a_groups_chat_is_refused_whole(tmp_path):
    (chat := tmp_path / "chat.txt").write_text(share(998, 2) + share(999, 3) + share(999, 4))
    result = run("import", chat)
    assert (result.exit_code, rows()) == (2, {})
    assert "two different results for puzzle 999" in result.stderr


def test_broken_totals_are_refused_with_the_place(tmp_path):
    (totals := tmp_path / "stats.json").write_text(json.dumps(TOTALS)[:-1] + ",}")
    assert "aren't sound JSON" in (said := run("import", totals).stderr)
    assert "line 1 column" in said


async def test_a_history_by_paste_and_by_form():
    async with playing() as player:
        await player.type("sb")
        await player.paste(share(998, 2) + share(999, 3))
        await player.type("b↓9↓0 1 4 3 2 0↓3↓5⏎")
        assert "Played" in player.text  # still the form, since ten wins don't fit nine games
        await player.type("↑↑↑⌫12⏎→")
        assert "played elsewhere (of 2)" in player.text
        await player.type("v")
        assert "totals" in player.text
    assert rows() == {"played elsewhere": (2, 2, 2, 2), "played elsewhere, totals": (12, 10, 3, 5)}
    async with playing() as player:
        await player.type("s")
        assert "100% won" in player.text  # and not 14, since the totals may include those two
        await player.type("→v⌦⏎")
    assert list(rows()) == ["played elsewhere"]
