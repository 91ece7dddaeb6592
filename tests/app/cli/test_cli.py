"""`score`, `play`, and what every command shares."""

import pytest

from app import __version__
from app.cli import play
from core import Challenge, Setup
from tests.app.command import refusal, run, run_json
from tests.histories import PeekingSeat

JOTTO_CHALLENGE = Challenge(Setup("jotto", tries=9), ("hello",)).code


def test_version():
    assert run("--version").stdout == f"wordgames-tui {__version__}\n"


@pytest.mark.parametrize(
    ("arguments", "line"),
    [
        ("wordle ARRAY spray", "00222"),
        ("mastermind rrrb BPRR", "1,2"),
        ("jotto world hello", "2"),
        ("jotto steal steal", "5"),
        ("Wordle tarse crane", "01102"),
    ],
)
def test_score(arguments, line):
    assert run("score", *arguments.split()).stdout == f"{line}\n"


@pytest.mark.parametrize(
    ("arguments", "count"),
    [
        ("wordle --words scrabble milky=-y--- pound=⬛⬛🟨⬛⬛ rates=..Y.Y", 3),
        ("mastermind RROY=(1,1) ggrb=0,2", 47),
        ("jotto --words scrabble least=5", 11),
    ],
)
def test_suggest_lists_every_candidate(arguments, count):
    command = "suggest", *arguments.split(), "--effort", "quick"
    answer = run_json(*command)
    assert answer["count"] == count
    assert len(answer["candidates"]) == count
    assert f"{count} candidates" in run(*command).stdout


def test_clues_that_leave_nothing():
    result = run("suggest", "mastermind", "RROO=3,1")
    assert result.exit_code == 1
    assert "No secret" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("score wordle abc crane", "Not enough letters"),
        ("score mastermind RPYX ROYG", "'X' isn't a colour"),
        ("score chess a b", "'chess' is not one of"),
        ("suggest wordle crane", "GUESS=FEEDBACK"),
        ("suggest wordle crane=01", "In 'crane=01'"),
        ("suggest jotto --hard-mode", "Jotto has no choice of mode"),
        ("play", "name a game"),
        ("play wordle --secret xxxxx", "XXXXX isn't in the word list"),
        ("play wordle --tries 0", "1<=x<=30"),
        ("play wordle --daily --secret crane", "give one"),
        ("play wordle --daily --tries 9", "same for everybody"),
        (f"play wordle --challenge {JOTTO_CHALLENGE}", "a Jotto challenge"),
        (f"play --challenge {JOTTO_CHALLENGE}0", "mistake"),
        ("play wordle", "needs a terminal"),
        ("", "needs a terminal"),
    ],
)
def test_bad_input(arguments, cause):
    assert cause in refusal(*arguments.split())


@pytest.fixture
def opened(monkeypatch):
    """Return a function from `play`'s arguments to the seat that the app would open on."""
    seats = []

    def launch(player, seat):
        seats.append(PeekingSeat(seat._sitting))

    def opened(arguments):
        assert run("play", *arguments.split()).exit_code == 0
        return seats[-1]

    monkeypatch.setattr(play, "has_terminal", lambda: True)
    monkeypatch.setattr(play, "launch", launch)
    return opened


def test_play_takes_a_set_up_and_a_secret(opened):
    record = opened("wordle --strict --difficulty hard --words scrabble --secret BUIST").record
    expected = Setup("wordle", mode="strict", difficulty="hard", words="scrabble", tries=10)
    assert record.setup == expected
    assert record.secrets == ("buist",)


def test_a_challenge_brings_its_own_set_up(opened):
    assert opened(f"--challenge {JOTTO_CHALLENGE}").record.setup.tries == 9


def test_play_opens_the_daily(opened):
    assert opened("mastermind --daily").record.daily


def test_a_seed_repeats_its_secrets(opened):
    secrets = opened("jotto --seed 0").record.secrets
    assert opened("jotto --seed 0").record.secrets == secrets
    assert opened("jotto --seed 1").record.secrets != secrets


def test_play_resumes_unless_options_ask_for_another(opened):
    opened("wordle --secret crane").guess("slate")
    assert opened("wordle").record.guesses == ("slate",)
    assert opened("wordle --secret crane").record.guesses == ("slate",)
    assert opened("wordle --hard-mode").record.guesses == ()


def test_a_tilde_is_the_home_folder_whatever_the_shell(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    assert run("export", "~/games.json").exit_code == 0
    assert (tmp_path / "games.json").exists()
    assert run("import", "~/games.json").exit_code == 0

    (tmp_path / "words.txt").write_text("fight light might")
    lists = "--answers", "~/words.txt", "--guesses", "~/words.txt"
    assert run("rank", "wordle", *lists, "--csv", "~/rank.csv").exit_code == 0
    assert (tmp_path / "rank.csv").exists()


def test_a_name_that_only_begins_with_a_tilde_is_kept(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("export", "~games.json").exit_code == 0
    assert (tmp_path / "~games.json").exists()
