"""Two copies of the app that share one history."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from app.session.play.moves import MovedOn
from app.storage import database, rescue
from app.storage.history import History
from core import Game, Refusal, Setup
from tests.app.storage.files import PAGE, set_aside
from tests.histories import dealer

WORDLE = Setup("wordle")


def test_two_copies_take_turns_on_one_round():
    first = dealer().chosen(WORDLE, "crane")
    second = dealer().resume(Game.WORDLE)
    first.guess("slate")
    with pytest.raises(MovedOn):
        second.guess("moist")
    second.guess("moist")
    with pytest.raises(MovedOn):
        first.give_up()
    first.guess("crane")
    with pytest.raises(MovedOn):
        second.give_up()
    [record] = History().finished()
    assert record.guesses == ("slate", "moist", "crane")
    assert first.record == record
    assert second.record == record


def test_two_copies_keep_each_others_notes():
    first = dealer().chosen(Setup("jotto"), "crane")
    second = dealer().resume(Game.JOTTO)
    first.mark("x")
    second.mark("y")
    first.guess("slate")
    assert first.record.notes.outside == "xy"


def test_a_daily_opened_twice_in_different_modes_counts_once():
    normal = dealer().daily(Game.WORDLE)
    hard = dealer().daily(Game.WORDLE, Setup("wordle", mode="hard"))
    hard.guess("fuzzy")
    with pytest.raises(MovedOn):
        normal.guess("jiffy")
    assert normal.view.rules == hard.view.rules
    normal.give_up()
    assert len(History().finished()) == 1


def test_racing_copies_lose_and_double_nothing():
    def race(word):
        """Play on the shared daily and alone, and return how many guesses the daily took."""
        history = History()
        shown = 0
        shared = dealer(history).daily(Game.JOTTO)
        for _ in range(8):
            with suppress(Refusal):
                before = len(shared.record.guesses)
                shared.guess(word)
                shown += len(shared.record.guesses) - before
            dealer(history).draw(WORDLE).give_up()
        history.flush()
        return shown

    words = ["aahed", "aalii"]
    with ThreadPoolExecutor() as pool:
        shown = list(pool.map(race, words))
    [daily] = History().dailies()
    assert [daily.guesses.count(word) for word in words] == shown
    assert len(History().finished()) == 16


def test_one_rescue_at_a_time(stored, monkeypatch):
    """The second copy finds the damage while the first is at work, and a win follows at once."""
    os.truncate(stored, stored.stat().st_size - 2 * PAGE)
    begun = threading.Event()
    waiting = threading.Event()
    said = []

    def slow_rescue(path):
        begun.set()
        assert waiting.wait(30)
        return rescue.rescue(path)

    def announce(text):
        said.append(text)
        if "Waiting" in text:
            waiting.set()

    def win_a_round():
        dealer(History(announce=announce)).chosen(Setup("wordle"), "fuzzy").guess("fuzzy")

    monkeypatch.setattr(database, "rescue", slow_rescue)
    monkeypatch.setattr("app.storage.database._SHORT_WAIT", 0.2)
    with ThreadPoolExecutor() as pool:
        first_copy = pool.submit(win_a_round)
        assert begun.wait(30)
        seen = History(announce=announce).finished()
        first_copy.result()
    assert said[0].endswith("Rescuing it…")
    assert said[1].startswith("Waiting for another copy")
    assert len(set_aside(stored)) == 1
    finished = History().finished()
    assert {record.id for record in seen} <= {record.id for record in finished}
    assert ("fuzzy",) in [record.guesses for record in finished]
