"""Reviews and their lessons, and logging a game played elsewhere."""

import pytest

from app.storage.history import History
from tests.app.command import run, run_json
from tests.app.player import playing

ATCH = "crane match batch patch hatch latch"


def review(line):
    return run_json("review", *line.split())


@pytest.mark.parametrize("words", ["", "--words common"])
def test_a_lost_game_names_the_turn_and_forced_moves_pad_nothing(words):
    found = review(f"wordle {ATCH} --secret watch --hard-mode {words}")
    first, second, *rest = found["turns"]
    assert (found["secret"], found["won"], second["lesson"]) == ("watch", False, "trap")
    assert "_ATCH words with four tries to go" in second["text"]
    assert "BASIC splits them" not in second["text"]  # it leaves four of the five together
    assert second["risk"] > 0.03 > 0.001 > second["best_risk"]
    assert (second["feedback"], second["after"], second["skill"] < 70) == ("02222", 5, True)
    assert found["summary"].startswith("Lost on guess 2: MATCH")
    assert all(turn["forced"] for turn in rest)
    assert found["skill"] == round((first["skill"] + second["skill"]) / 2)


def test_a_loss_that_nothing_could_prevent_is_called_luck(tmp_path):
    (words := tmp_path / "w.txt").write_text("batch catch hatch latch")
    found = review(
        f"wordle batch catch --secret latch --tries 2 --answers {words} --guesses {words}"
    )
    assert found["summary"].startswith("It was bad luck")


@pytest.mark.parametrize(
    ("game", "row", "lesson", "words"),
    [
        ("wordle fuzzy mummy fuzzy crane", 1, "dead-letters", "two places on U and Y"),
        ("wordle fuzzy mummy fuzzy crane", 2, "repeat", "already guess 1"),
        ("wordle fuzzy crane", 0, "weak-split", "FUZZY could leave 7,766"),
        ("wordle crane moist sport dumpy story --words common", 3, "missed-win", "STORY had a 50%"),
        ("wordle crane xyzzy plumb", 1, "weak-split", "XYZZY could leave"),
        ("wordle adieu story snafu", 2, "good", "SNAFU was as likely as any"),
        ("wordle slate crane", 0, "good", "SLATE split"),
        ("mastermind rrrr rrrg ggby", 1, "dead-letters", "three places on Red"),
        ("jotto crane crane moist", 1, "repeat", "already guess 1"),
    ],
)
def test_lessons(game, row, lesson, words):
    turn = review(game)["turns"][row]
    assert (turn["lesson"], words.lower() in turn["text"].lower()) == (lesson, True), turn["text"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("wordle crane cran", "'cran'"),
        ("wordle crane slate --secret crane", "had already won"),
        (f"wordle {ATCH} watch", "7 guesses"),
        ("wordle crane moist guano --hard-mode", "MOIST couldn't be guess 2"),
        ("wordle crane --log --puzzle 9999", "puzzle 9999"),
        ("wordle crane --boards 2", "one secret for each board"),
        ("wordle crane --log --date soon", "neither a date"),
        ("wordle crane --log --date 2999-01-01", "Nobody has played"),
        ("wordle crane --date 2025-01-01", "needs --log"),
    ],
)
def test_a_game_that_cannot_be_is_refused(line, cause):
    result = run("review", *line.split())
    assert (result.exit_code, cause in result.stderr, History().everything()) == (2, True, [])


@pytest.mark.parametrize(
    "game",
    ["wordle crane rizzy", "wordle crane --secret rizzy --words common", "jotto crane rizzy"],
)
def test_a_secret_that_we_lack_is_reviewed_with_a_doubt(game):
    said = run("review", *game.split()).stdout
    assert "RIZZY isn't in our dictionary" in said
    assert "RIZZY couldn't" not in said


def test_a_game_is_logged_once_by_date_or_number():
    review("wordle adieu plumb")
    assert History().everything() == []
    review("wordle adieu plumb --log --date 2025-07-28")
    review("wordle adieu plumb --log --puzzle 1,500")
    other = run("review", "wordle", "crane", "--log", "--puzzle", 1500)
    assert "Another game is logged for 2025-07-28" in other.stderr
    [record] = History().finished()
    assert (record.guesses, len(record.verdicts)) == (("adieu", "plumb"), 2)


async def test_this_mornings_game_from_the_menu():
    async with playing(size=(120, 40)) as player:
        await player.type(f"r{ATCH}↓watch")
        await player.choose(mode="hard")
        await player.type("⏎")
        for shown in ("Guess 2: MATCH", "Lost on guess 2", "WATCH PATCH BATCH HATCH LATCH"):
            assert shown in player.text
        await player.type("clamp⏎")
        assert "CLAMP in its place" in player.text
        assert "Trying CLAMP" in player.text
        await player.type("fuzzy⏎")
        assert "Hard mode: it needs one C" in player.text
        await player.type("++")
        assert "Log it" not in player.text
    assert [record.score for record in History().finished()] == ["X/6"]


async def test_several_boards_are_reviewed_one_by_one():
    async with playing("wordle", "crane,moist", boards=2) as player:
        await player.type("slate⏎crane⏎moist⏎r")
        assert "board 1" in player.text
        assert player.text.count("M O I S T") == 0
        await player.type("→")
        assert "M O I S T" in player.text


def test_the_line_mode_reviews_tries_and_logs():
    keys = "!try 1 slate\n!review adieu story clunk plumb\n!try 3 story\n!split 3\n!log 1500\n"
    said = run("play", "wordle", "--plain", input=f"{keys}!insights\n").stdout
    for words in ("works after !review", "STORY: skill 0.", "02200: 6. BLUFF", "for 2025-07-28"):
        assert words in said
    assert "From 1 round" in said
