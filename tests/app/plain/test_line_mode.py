"""The line mode, from the command line and through standard input."""

import pytest

from app.storage.history import History
from tests.app.command import run


def play(arguments, typed=()):
    """Run `play --plain` with these lines as its input, and return all that it printed."""
    standard_input = "".join(f"{line}\n" for line in typed)
    result = run("play", *arguments.split(), "--plain", input=standard_input)
    assert result.exit_code == 0
    assert "\x1b" not in result.stdout
    return result.stdout


@pytest.fixture
def few_words(tmp_path):
    """The options for a list on which the solver has next to nothing to work out."""
    path = tmp_path / "few.txt"
    path.write_text("crane hello moist slate sport stork storm story world worst")
    return f"--answers {path} --guesses {path}"


def test_an_unknown_word_is_played_anyway(few_words):
    typed = ["!anyway", "snarf", "!anyway snarl", "!anyway", "crane", "!share"]
    text = play(f"wordle --secret crane {few_words}", typed)

    assert "No guess is waiting to be played anyway." in text
    assert "Or type !anyway to play it, which counts as help." in text
    assert "Type !anyway alone." in text
    assert "SNARF: 01210." in text
    assert "2/6 (with help)" in text


def test_a_whole_round_and_another():
    first_round = ["xxxxx", "slate", "CRANE "]
    second_round = ["y", "!giveup"]
    text = play("wordle --secret crane --words common", [*first_round, *second_round, "n"])

    assert "Welcome to Wordle!" in text
    assert "XXXXX isn't in the word list. Try again." in text
    assert "SLATE: 00202. S miss, L miss, A exact, T miss, E exact." in text
    assert "Ruled out: L S T. 29 candidates left." in text
    assert "You won in 2 guesses!" in text
    assert "1 played, 100% won" in text
    assert "1|\n2| X\n3|\n4|\n5|\n6|\n" in text

    assert "You gave up" in text
    assert "2 played, 50% won" in text
    assert len(History().finished()) == 2


@pytest.mark.parametrize(
    ("game", "secrets", "guess", "said"),
    [
        ("mastermind", "BPRR", "rrrb", "RRRB: 1,2. 1 in the right place, 2 in the wrong place."),
        ("jotto", "hello", "world", "WORLD: 2 in common."),
        ("wordle --boards 2", "crane,story", "crane", "Board 2: CRANE: 01000."),
    ],
)
def test_feedback_needs_no_colour_and_a_loss_reveals_the_secret(game, secrets, guess, said):
    text = play(f"{game} --secret {secrets} --tries 2", [guess, guess])
    last_secret = secrets.split(",")[-1]
    assert said in text
    assert "You lost" in text
    assert f"was {last_secret.upper()}" in text


@pytest.mark.parametrize(
    "typed", [["slate", "!quit", "crane"], ["slate"]], ids=["quit", "end of input"]
)
def test_leaving_keeps_the_round(typed):
    assert "Your round is saved" in play("wordle --secret crane", typed)

    resumed = play("wordle", ["crane"])
    assert "You guessed SLATE" in resumed
    assert "You won in 2" in resumed


def test_commands_work_at_any_prompt(few_words):
    during_the_round = ["crane", "!hint", "!hint", "!hint", "!hint", "!what", "story"]
    after_the_round = ["!hint", "!review", "!share"]
    text = play(f"wordle --secret story {few_words}", during_the_round + after_the_round)

    assert "Test " in text
    assert "at worst" in text
    assert "This round is over" in text
    assert "The solver would have played" in text
    assert "🟩🟩🟩🟩🟩" in text
    [record] = History().finished()
    assert record.help == ("fact", "nudge", "guesses")


def test_a_duel(few_words):
    choosing = ["!hint", "xxxxx", "crane"]
    guessing = ["world", "hello"]
    text = play(f"jotto --opponent sleuth --secret hello --seed 1 {few_words}", choosing + guessing)

    assert "once the guessing has begun" in text
    assert "Your word is CRANE" in text
    assert "Sleuth guesses" in text
    assert "You won in 2" in text


def test_a_duel_between_friends():
    secrets = ["crane", "hello"]
    guesses = ["world", "crane"]
    text = play("jotto --opponent friend", secrets + guesses)

    before_player_2_guesses, _, _ = text.partition("Player 2, Guess")
    assert "CRANE" not in before_player_2_guesses
    assert "Player 2 won in 1 guess" in text


def test_without_a_terminal_the_full_screen_points_here():
    result = run("play", "wordle", "--secret", "crane")
    assert "--plain" in result.stderr
    assert History().unfinished() == []


def test_a_default_spelled_out_changes_nothing():
    assert "Jotto, 20 tries." in play("jotto --difficulty random")


def test_a_friends_duel_draws_from_the_list_and_either_may_resign(tmp_path):
    answers = tmp_path / "two.txt"
    answers.write_text("crane slate")
    draw_both_secrets = ["", ""]
    typed = [*draw_both_secrets, "world", "!giveup"]
    text = play(f"jotto --opponent friend --answers {answers}", typed)

    assert "Player 2 gave up: Player 1 wins" in text
    [record] = History().finished()
    assert record.secrets[0] in ("crane", "slate")
    assert record.rival.secret in ("crane", "slate")
