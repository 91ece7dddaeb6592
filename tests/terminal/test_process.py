"""The program as a process in a real terminal."""

import os
import re
import signal
import sys
import time
from random import Random

import pytest

from app.storage.history import History
from tests.histories import made_up

pytest.importorskip("termios", reason="needs a pty")

from tests.processes import GAME, PATIENCE
from tests.terminal.terminal import CTRL_C, ENTER, Terminal, entered, pasted

PLAY_AGAINST_CRANE = ["play", "wordle", "--secret", "crane"]
WORDLE = [*GAME, *PLAY_AGAINST_CRANE]
UNSAVED_WARNING = b"Your latest games aren't saved"
KILLS = int(os.environ.get("KILLS", 3))


def game_after(*statements):
    """Return the game's command, with these statements run first in its process."""
    script = "\n".join([*statements, "from app.__main__ import main", "main()"])
    return [sys.executable, "-c", script]


def test_keys_typed_early_in_bursts_and_pasted_arrive_in_order():
    with Terminal(WORDLE, typed_ahead=entered("slate")) as terminal:
        terminal.wait_for("guess 2 of 6")
        burst = entered("moist", "blank") + pasted("react\r\nfuzzy\r\n") + ENTER + entered("crane")
        terminal.send(burst)
        terminal.wait_for("You won in 5")

        terminal.send(CTRL_C)
        assert terminal.wait_for_exit() == 0
        assert terminal.restored

    [record] = History().finished()
    assert record.guesses == ("slate", "moist", "blank", "react", "crane")


def test_a_byte_that_is_not_utf_8_is_passed_over():
    latin_1_e_acute = b"\xe9".decode(errors="surrogateescape")
    with Terminal(WORDLE) as terminal:
        terminal.wait_for("guess 1 of 6")
        terminal.enter(f"cr{latin_1_e_acute}ane")
        terminal.wait_for("You won in 1")


def test_the_first_frame_needs_no_numpy():
    without_numpy = game_after("import sys", "sys.modules['numpy'] = None")
    with Terminal([*without_numpy, *PLAY_AGAINST_CRANE]) as terminal:
        terminal.wait_for("guess 1 of 6")


@pytest.mark.parametrize("redirection", ["</dev/null", "2>/dev/null"])
def test_it_refuses_to_start_without_a_keyboard_or_a_screen(redirection):
    with Terminal(["sh", "-c", f'"$@" {redirection}', "sh", *GAME]) as terminal:
        assert terminal.wait_for_exit() == 2


# Ending


@pytest.mark.parametrize("stop_signal", [signal.SIGTERM, signal.SIGHUP], ids=["TERM", "HUP"])
def test_a_signal_leaves_the_terminal_usable(stop_signal):
    with Terminal(GAME) as terminal:
        terminal.wait_for("Mastermind")
        terminal.process.send_signal(stop_signal)
        assert terminal.wait_for_exit() == 128 + stop_signal
        assert terminal.restored


def test_it_ends_when_its_terminal_goes_without_a_signal():
    checking_often = game_after(
        "from app.tui import launch",
        "launch._TERMINAL_CHECK_SECONDS = 0.02",
    )
    with Terminal(checking_often) as terminal:
        terminal.wait_for("Mastermind")
        terminal.disconnect()
        assert terminal.process.wait(PATIENCE) != 0


def test_a_crash_fails_and_prints_no_locals():
    crashing_on_enter = game_after(
        "from app.session.play.seat import Seat",
        "Seat.submit = lambda *_, **__: 1 / 0",
    )
    with Terminal([*crashing_on_enter, *PLAY_AGAINST_CRANE]) as terminal:
        terminal.wait_for("guess 1 of 6")
        terminal.send(ENTER)
        assert terminal.wait_for_exit() == 1
        assert terminal.restored
        assert b"ZeroDivisionError" in terminal.output
        assert b"locals" not in terminal.output


def test_a_busy_worker_does_not_delay_the_exit():
    stuck_reading_history = game_after(
        "import time",
        "from app.storage.history import History",
        "History.finished = lambda history: time.sleep(600)",
    )
    with Terminal([*stuck_reading_history, *PLAY_AGAINST_CRANE]) as terminal:
        terminal.wait_for("guess 1 of 6")
        terminal.send("#")  # the dashboard reads the history in a worker
        terminal.wait_for("Overview")
        terminal.send(CTRL_C)
        assert terminal.wait_for_exit() == 0


# Saving


def test_quitting_saves_what_waits_in_memory(home):
    home.write_text("a file is in the way of the data folder")
    with Terminal(WORDLE, typed_ahead=entered("slate")) as terminal:
        terminal.wait_for("guess 2 of 6")
        home.unlink()
        terminal.send(CTRL_C)
        terminal.wait_for_exit()

    assert UNSAVED_WARNING not in terminal.output
    assert len(History().unfinished()) == 1


def test_quitting_says_that_it_could_not_save(home):
    home.write_text("a file is in the way of the data folder")
    with Terminal(WORDLE, typed_ahead=entered("slate")) as terminal:
        terminal.wait_for("guess 2 of 6")
        terminal.send(CTRL_C)
        terminal.wait_for_exit()

    assert UNSAVED_WARNING in terminal.output
    assert len(History().unfinished()) == 0


@pytest.mark.parametrize("seed", range(KILLS))
def test_a_kill_loses_no_guess_that_was_shown(seed):
    rng = Random(seed)
    with Terminal([*GAME, "play", "jotto", "--secret", "crane"]) as terminal:
        terminal.wait_for("guess 1 of 20")
        for _ in range(rng.randint(1, 8)):
            terminal.enter("slate")
            terminal.read(0.05)
        goes_for_the_win = rng.randint(0, 1)
        if goes_for_the_win:
            terminal.enter("crane")
        time.sleep(rng.uniform(0, 0.05))  # so that the kill comes at any point of a save
        terminal.process.kill()
        terminal.wait_for_exit()
    slates_shown = len(re.findall(r"S +L +A +T +E +2", terminal.text))

    history = History()
    [record] = history.finished() + history.unfinished()
    record.check()
    assert record.guesses.count("slate") >= slates_shown
    if "You won" in terminal.text:
        assert record.won
    assert history.database.file_notice is None


def test_a_rescue_says_that_it_is_running(home):
    History().merge(made_up(50))
    with Terminal(WORDLE) as terminal:
        terminal.wait_for("guess 1 of 6")
        with (home / "history.sqlite3").open("r+b") as history_file:
            history_file.write(b"\0")  # which spoils its header
        terminal.enter("slate")
        terminal.wait_for("could be rescued")

    assert terminal.output.index(b"Rescuing it") < terminal.output.index(b"could be")
