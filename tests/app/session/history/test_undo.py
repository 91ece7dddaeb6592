"""Undoing an import never takes what the import didn't bring."""

from contextlib import suppress
from random import Random

import pytest

from app.importing.imports import undo_import
from app.storage.errors import StorageError
from core import Game, GameError, Record, Source
from tests.app.session.history.machines import (
    beginnings_of,
    bring,
    contents_of,
    delete_at_random,
    import_at_random,
    play_at_random,
    send,
)
from tests.histories import PeekingDealer


def play_daily(player, *guesses, win=False):
    seat = PeekingDealer(player).daily(Game.WORDLE)
    for guess in guesses:
        seat.guess(guess)
    if win:
        seat.guess(seat.record.secrets[0])
    return seat.record


def guesses_by_source(player):
    return {record.source: record.guesses for record in player.history.all_records()}


def totals(played):
    return f'{{"gamesPlayed": {played}, "guesses": {{"3": 2}}}}'


@pytest.fixture
def two_wins(machines):
    """Return the player, their own win, and the earlier one that an import has put before it."""
    here, there = machines
    earlier = play_daily(there, "moist", win=True)
    own = play_daily(here, "slate", win=True)
    send(there, here)
    return here, own, earlier


def test_a_displaced_win_counts_again(two_wins):
    here, own, _ = two_wins
    assert undo_import(here) == "Undid the import of 1 round"
    assert here.history.all_records() == [own]


def test_a_displaced_win_counts_again_after_the_imported_one_is_deleted(two_wins):
    here, own, earlier = two_wins
    here.delete(earlier)
    undo_import(here)
    assert here.history.all_records() == [own]


def test_a_win_that_counts_again_survives_a_rescue(two_wins):
    here, own, _ = two_wins
    undo_import(here)
    here.history.database.path.write_bytes(b"junk" * 2000)
    assert here.history.all_records() == [own]


def test_a_win_that_counts_again_survives_the_same_import(two_wins, machines):
    here, own, _ = two_wins
    [copy] = [record for record in here.history.finished() if record.source is Source.PRACTICE]
    here.delete(copy)
    undo_import(here)
    send(machines[1], here)
    assert guesses_by_source(here)[Source.PRACTICE] == own.guesses


def test_a_deleted_round_that_is_played_again_survives_the_next_import(machines):
    here, there = machines
    play_daily(here, "slate")
    earlier = play_daily(there, "moist", win=True)
    send(there, here)
    for record in here.history.finished():
        here.delete(record)
    there.delete(earlier)
    play_daily(there, "fuzzy", win=True)
    play_daily(here, "slate")
    send(there, here)
    assert guesses_by_source(here)[Source.PRACTICE] == ("slate",)


def test_own_guesses_stay_beside_an_imported_daily_that_was_played_on(machines):
    here, there = machines
    play_daily(here, "slate")
    play_daily(there, "moist", "fuzzy")
    send(there, here)
    play_daily(here, "jumpy")
    assert undo_import(here) == "Undid the last import, but kept 1 round that you have played since"
    assert guesses_by_source(here) == {
        Source.DAILY: ("moist", "fuzzy", "jumpy"),
        Source.PRACTICE: ("slate",),
    }


def test_a_deleted_round_stays_deleted_though_the_import_only_finished_it(machines):
    here, there = machines
    play_daily(here, "slate")
    finished = play_daily(there, "slate", win=True)
    bring(there, totals(3))
    send(there, here)
    here.delete(finished)
    assert undo_import(here) == "Undid the import of the totals"
    assert here.history.all_records() == []


def test_a_round_that_the_import_deleted_comes_back_beside_its_replay(machines):
    here, there = machines
    own = play_daily(here, "slate", win=True)
    send(here, there)
    there.delete(own)
    send(there, here)
    play_daily(here, "moist")
    undo_import(here)
    assert guesses_by_source(here) == {Source.DAILY: own.guesses, Source.PRACTICE: ("moist",)}


def test_guesses_that_waited_in_memory_stay_though_the_import_had_them_too(machines, monkeypatch):
    here, there = machines
    play_daily(there, "slate", win=True)
    seat = PeekingDealer(here).daily(Game.WORDLE)
    send(there, here)

    def fail(work, **options):
        raise StorageError("the disk is full")

    with monkeypatch.context() as full_disk:
        full_disk.setattr(here.history.database, "write", fail)
        seat.guess("slate")
    undo_import(here)
    assert guesses_by_source(here)[Source.DAILY][0] == "slate"


def test_earlier_totals_come_back_after_the_imported_ones_are_deleted(machines):
    here, _ = machines
    bring(here, totals(3))
    bring(here, totals(9))
    here.delete(here.history.totals())
    undo_import(here)
    assert here.history.totals().played == 3


def play_and_delete(player, rng, steps, own_play):
    """Take some steps at random, and keep `own_play` to what was played and not deleted."""
    for _ in range(steps):
        with suppress(GameError):
            if rng.random() < 0.3:
                deleted = delete_at_random(player, rng)
                if isinstance(deleted, Record):
                    own_play -= beginnings_of(deleted)
            elif record := play_at_random(player, rng):
                own_play.add((record.secrets, record.guesses))


@pytest.mark.parametrize("seed", range(20))
def test_every_guess_made_here_survives_an_undo(machines, seed):
    here, there = machines
    rng = Random(seed)
    own_play = set()
    for _ in range(4):
        play_and_delete(there, rng, 4, set())
        play_and_delete(here, rng, 2, own_play)
        if rng.random() < 0.3:
            send(here, there)
        send(there, here)
        play_and_delete(here, rng, 3, own_play)
        with suppress(GameError):
            undo_import(here)
        assert own_play <= beginnings_of(*here.history.all_records())


@pytest.mark.parametrize("seed", range(8))
def test_an_undo_at_once_leaves_the_games_as_they_were(machines, seed):
    here, there = machines
    rng = Random(seed)
    for player in machines:
        import_at_random(player, rng)
        play_and_delete(player, rng, 8, set())
    before = contents_of(here)
    assert send(there, here).merge.changes
    undo_import(here)
    assert contents_of(here) == before
