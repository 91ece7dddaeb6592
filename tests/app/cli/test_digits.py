"""The commands and the line mode, with --digits."""

import pytest

from app.storage.history import History
from tests.app.command import refusal, run, run_json

BULLS_AND_COWS = ("--digits", "--colors", 10, "--no-repeats")


def play_in_lines(*lines):
    typed = "".join(f"{line}\n" for line in lines)
    return run("play", "mastermind", *BULLS_AND_COWS, "--secret", "0971", "--plain", input=typed)


def test_suggest_takes_bulls_and_cows_and_gives_digits():
    advice = run_json("suggest", "mastermind", "0123=3B", "0456=1,0", "0178=2b1c", *BULLS_AND_COWS)
    assert advice["candidates"] == ["0127", "0183"]


def test_solve_shows_digits_with_their_bulls_and_cows():
    result = run("solve", "mastermind", "1634", "--digits", "--opener", "1122")
    assert "1122 1 bull and 0 cows 256" in " ".join(result.stdout.split())


def test_rank_gives_digits():
    result = run("rank", "mastermind", "--digits", "--top", 1)
    assert result.stdout.splitlines()[1].startswith("1234")


def test_a_reviews_json_has_digits():
    review = run_json("review", "mastermind", "1122", "1345", "1634", "--digits")
    assert [turn["guess"] for turn in review["turns"]] == ["1122", "1345", "1634"]


def test_the_line_mode_speaks_of_digits_bulls_and_cows():
    output = play_in_lines("0123", "4568", "!hint", "0971", "!share Ana").stdout
    assert "Welcome to Bulls and Cows!" in output
    assert "0123: 1 bull and 1 cow." in output
    assert "The code was 0971." in output
    assert "3/12 (Bulls and Cows)" in output
    assert "colour" not in output


@pytest.mark.parametrize("name", ["history.json", "history.csv"])
def test_a_round_keeps_its_leading_zeros_through_an_export(name, tmp_path, monkeypatch):
    play_in_lines("0123", "!mark out 0", "0971")
    [original] = History().finished()
    run("export", tmp_path / name)

    monkeypatch.setenv("WORDGAMES_HOME", str(tmp_path / "another machine"))
    run("import", tmp_path / name)
    [imported] = History().finished()
    assert imported.setup == original.setup
    assert imported.guesses == ("0123", "0971")
    assert imported.notes.outside == "0"


def test_the_daily_stays_in_colours():
    assert "same for everybody" in refusal("play", "mastermind", "--daily", "--digits", "--plain")
