import pytest

from app import __version__
from app.cli import play
from core import Challenge, Setup
from tests.app.command import run, run_json
from tests.histories import PeekingSeat

CODE = Challenge(Setup("jotto", tries=9), ("hello",)).code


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
    answer = run_json("suggest", *arguments.split())
    assert answer["count"] == len(answer["candidates"]) == count
    assert f"{count} candidates" in run("suggest", *arguments.split()).stdout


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
        (f"play wordle --challenge {CODE}", "a Jotto challenge"),
        (f"play --challenge {CODE}0", "mistake"),
        ("play wordle", "needs a terminal"),
        ("", "needs a terminal"),
    ],
)
def test_bad_input(arguments, cause):
    result = run(*arguments.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


@pytest.fixture
def opened(monkeypatch):
    """The round that `play` would open with these arguments."""
    plays = []
    monkeypatch.setattr(play, "has_terminal", lambda: True)
    monkeypatch.setattr(play, "launch", lambda _, round: plays.append(PeekingSeat(round._sitting)))

    def opened(arguments):
        assert run("play", *arguments.split()).exit_code == 0
        return plays[-1]

    return opened


def test_play_options(opened):
    record = opened("wordle --strict --difficulty hard --words scrabble --secret BUIST").record
    assert record.setup == Setup("wordle", "strict", "hard", "scrabble", 10)
    assert record.secrets[0] == "buist"
    assert opened(f"--challenge {CODE}").record.setup.tries == 9
    assert opened("mastermind --daily").record.daily


def test_a_seed_repeats_its_secrets(opened):
    secrets = [opened(f"jotto --seed {seed}").record.secrets[0] for seed in (0, 0, 1)]
    assert secrets[0] == secrets[1] != secrets[2]


def test_play_resumes_unless_options_ask_for_another(opened):
    opened("wordle --secret crane").guess("slate")
    assert opened("wordle").record.guesses == ("slate",)
    assert opened("wordle --secret crane").record.guesses == ("slate",)
    assert opened("wordle --hard-mode").record.guesses == ()


def test_a_tilde_is_the_home_folder_whatever_the_shell(tmp_path, monkeypatch):
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    assert run("export", "~/games.json").exit_code == 0
    assert (tmp_path / "games.json").exists()
    assert run("import", "~/games.json").exit_code == 0

    (tmp_path / "words.txt").write_text("fight light might")
    words = "--answers", "~/words.txt", "--guesses", "~/words.txt"
    assert run("rank", "wordle", *words, "--csv", "~/rank.csv").exit_code == 0
    assert (tmp_path / "rank.csv").exists()


def test_a_name_that_only_begins_with_a_tilde_is_kept(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("export", "~games.json").exit_code == 0
    assert (tmp_path / "~games.json").exists()
