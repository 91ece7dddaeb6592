"""The program as a process in a real terminal."""

import os
import re
import signal
import subprocess
import sys
import time
from random import Random

import pytest

from app.storage.history import History
from tests.histories import made_up

pytest.importorskip("termios", reason="needs a pty")

from tests.processes import GAME, PATIENCE, ROOT
from tests.terminal.terminal import Terminal

CRANE = [*GAME, "play", "wordle", "--secret", "crane"]


def patched(code):
    """The game, after running this code in its process."""
    return [
        sys.executable,
        "-c",
        f"{code}\nfrom app.__main__ import main; main()",
        *CRANE[len(GAME) :],
    ]


def test_keys_typed_early_in_bursts_and_pasted():
    with Terminal(CRANE, typed_ahead="slate\r") as terminal:
        terminal.wait_for("guess 2 of 6")
        terminal.send("moist\rblank\r\x1b[200~react\r\nfuzzy\r\n\x1b[201~\rcrane\r")
        terminal.wait_for("You won in 5")
        terminal.send("\x03")
        assert terminal.wait_for_exit() == 0
        assert terminal.restored
    assert History().finished()[0].guesses == ("slate", "moist", "blank", "react", "crane")


@pytest.mark.parametrize("mended", [False, True])
def test_quitting_saves_what_waits_in_memory_or_says_that_it_could_not(home, mended):
    home.write_text("a file is in the way")
    with Terminal(CRANE) as terminal:
        terminal.wait_for("guess 1 of 6")
        terminal.send("slate\r")
        terminal.wait_for("guess 2 of 6")
        if mended:
            home.unlink()
        terminal.send("\x03")
        terminal.wait_for_exit()
        warned = b"Your latest games aren't saved" in terminal.output
    assert warned is not mended
    assert len(History().unfinished()) == (1 if mended else 0)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_signals_leave_the_terminal_usable(number):
    with Terminal(GAME) as terminal:
        terminal.wait_for("Mastermind")
        terminal.process.send_signal(number)
        assert terminal.wait_for_exit() == 128 + number
        assert terminal.restored


def test_a_crash_fails_and_prints_no_locals():
    with Terminal(
        patched("import app.session.play.seat as p; p.Seat.submit = lambda *_, **__: 1 / 0")
    ) as terminal:
        terminal.wait_for("guess 1 of 6")
        terminal.send("\r")
        assert terminal.wait_for_exit() == 1
        assert terminal.restored
        assert b"ZeroDivisionError" in terminal.output
        assert b"locals" not in terminal.output


def test_a_busy_worker_does_not_delay_the_exit():
    slow = "import time, app.storage.history as h; h.History.finished = lambda _: time.sleep(600)"
    with Terminal(patched(slow)) as terminal:
        terminal.wait_for("guess 1 of 6")
        terminal.send("#")
        terminal.wait_for("Overview")
        terminal.send("\x03")
        assert terminal.wait_for_exit() == 0


def test_the_first_frame_needs_no_numpy():
    with Terminal(patched("import sys; sys.modules['numpy'] = None")) as terminal:
        terminal.wait_for("guess 1 of 6")


@pytest.mark.parametrize("redirect", ["</dev/null", "2>/dev/null"])
def test_no_terminal(redirect):
    with Terminal(["sh", "-c", f'"$@" {redirect}', "sh", *GAME]) as terminal:
        assert terminal.wait_for_exit() == 2


@pytest.mark.parametrize("seed", range(int(os.environ.get("KILLS", 3))))
def test_a_kill_loses_no_guess_that_was_shown(seed):
    rng = Random(seed)
    with Terminal([*GAME, "play", "jotto", "--secret", "crane"]) as terminal:
        terminal.wait_for("guess 1 of 20")
        for _ in range(rng.randint(1, 8)):
            terminal.send("slate\r")
            terminal.read(0.05)
        terminal.send("crane\r" * rng.randint(0, 1))
        time.sleep(rng.uniform(0, 0.05))
        terminal.process.kill()
        terminal.wait_for_exit()
        shown = len(re.findall(r"S +L +A +T +E +2", terminal.text))
        won = "You won" in terminal.text
    history = History()
    [record] = history.finished() + history.unfinished()
    record.check()
    assert record.guesses.count("slate") >= shown
    assert record.won or not won
    assert history.database.news is None


@pytest.mark.parametrize(
    "command", ["stats >&-", "stats 2>&-", "play wordle --plain <&- >&-", "--help >&-"]
)
def test_a_closed_stream_is_quiet(command):
    result = subprocess.run(
        ["sh", "-c", f'"$@" {command}', "sh", *GAME], capture_output=True, cwd=ROOT
    )
    assert (result.returncode, result.stderr) == (0, b"")


@pytest.mark.parametrize("redirect", ["| cat >>", ">>"])
def test_an_export_to_standard_output(redirect, tmp_path):
    (file := tmp_path / "out").write_text("before ")
    script = f'"$@" export /dev/stdout {redirect} "{file}"'
    subprocess.run(["sh", "-c", script, "sh", *GAME], cwd=ROOT, check=True)
    assert file.read_text().startswith('before {"format": "wordgames-tui history"')


def test_a_byte_that_is_not_utf_8_is_passed_over():
    with Terminal(CRANE) as terminal:
        terminal.wait_for("guess 1 of 6")
        terminal.send("cr\udce9ane\r")
        terminal.wait_for("You won in 1")


def test_a_rescue_says_that_it_is_running(home):
    History().merge(made_up(50))
    with Terminal(CRANE) as terminal:
        terminal.wait_for("guess 1 of 6")
        with (home / "history.sqlite3").open("r+b") as file:
            file.write(b"\0")
        terminal.send("slate\r")
        terminal.wait_for("could be rescued")
        assert 0 < terminal.output.index(b"Rescuing it") < terminal.output.index(b"could be")


def test_it_ends_when_its_terminal_goes_without_a_signal():
    with Terminal(GAME) as terminal:
        terminal.wait_for("Mastermind")
        terminal.vanish()
        assert terminal.process.wait(PATIENCE) != 0
