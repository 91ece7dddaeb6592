import pytest

from app.storage.history import History
from tests.app.command import run


def play(arguments, *lines):
    result = run(
        "play", *arguments.split(), "--plain", input="".join(f"{line}\n" for line in lines)
    )
    assert result.exit_code == 0
    assert "\x1b" not in result.stdout
    return result.stdout


def test_a_whole_round_and_another():
    text = play(
        "wordle --secret crane --words common", "xxxxx", "slate", "CRANE ", "y", "!giveup", "n"
    )
    for said in (
        "Welcome to Wordle!",
        "XXXXX isn't in the word list. Try again.",
        "SLATE: 00202. S miss, L miss, A exact, T miss, E exact.",
        "Ruled out: L S T. 29 candidates left.",
        "You won in 2 guesses!",
        "1 played, 100% won",
        "1|\n2| X\n3|\n4|\n5|\n6|\n",
        "You gave up",
        "2 played, 50% won",
    ):
        assert said in text
    assert len(History().finished()) == 2


@pytest.mark.parametrize(
    ("game", "secret", "guess", "said"),
    [
        ("mastermind", "BPRR", "rrrb", "RRRB: 1,2. 1 in the right place, 2 in the wrong place."),
        ("jotto", "hello", "world", "WORLD: 2 in common."),
        ("wordle --boards 2", "crane,story", "crane", "Board 2: CRANE: 01000."),
    ],
)
def test_feedback_needs_no_colour_and_a_loss_reveals_the_secret(game, secret, guess, said):
    text = play(f"{game} --secret {secret} --tries 2", guess, guess)
    assert said in text
    assert "You lost" in text
    assert f"was {secret.split(',')[-1].upper()}" in text


@pytest.mark.parametrize("ending", [["!quit", "crane"], []])
def test_leaving_keeps_the_round(ending):
    assert "Your round is saved" in play("wordle --secret crane", "slate", *ending)
    text = play("wordle", "crane")
    assert "You guessed SLATE" in text
    assert "You won in 2" in text


def test_commands_work_at_any_prompt():
    text = play(
        "wordle --secret story",
        "crane",
        *["!hint"] * 3,
        "!what",
        "story",
        "!hint",
        "!review",
        "!share",
    )
    for said in ("Test ", "at worst", "This round is over", "skill", "🟩" * 5):
        assert said in text
    assert History().finished()[0].help == ("nudge", "guesses")


def test_a_duel():
    text = play(
        "jotto --opponent sleuth --secret hello", "!hint", "xxxxx", "crane", "world", "hello"
    )
    for said in (
        "once the guessing has begun",
        "Your word is CRANE",
        "Sleuth guesses",
        "You won in 2",
    ):
        assert said in text


def test_a_duel_between_friends():
    text = play("jotto --opponent friend", "crane", "hello", "world", "crane")
    assert "CRANE" not in text.partition("Player 2, Guess")[0]
    assert "Player 2 won in 1 guess" in text


def test_without_a_terminal_the_full_screen_points_here():
    assert "--plain" in run("play", "wordle", "--secret", "crane").stderr
    assert History().unfinished() == []


def test_a_default_spelled_out_changes_nothing():
    assert "Jotto, 20 tries." in play("jotto --difficulty random")


def test_a_friends_duel_draws_from_the_list_and_either_may_resign(tmp_path):
    (tmp_path / "two.txt").write_text("crane slate")
    text = play(
        f"jotto --opponent friend --answers {tmp_path / 'two.txt'}", "", "", "world", "!giveup"
    )
    assert "Player 2 gave up: Player 1 wins" in text
    [record] = History().finished()
    assert {*record.secrets, record.rival.secret} <= {"crane", "slate"}
