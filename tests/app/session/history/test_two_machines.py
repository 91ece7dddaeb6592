"""Exports both ways leave two machines with the same history."""

from contextlib import suppress
from random import Random

import pytest

from app.session.history.exports import Export
from core import Game, GameError, Record, Setup, Source
from tests.app.files import share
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


def test_a_daily_won_on_one_machine_counts_and_the_others_start_becomes_practice(machines):
    here, there = machines
    begun = PeekingDealer(here).daily(Game.WORDLE)
    won = PeekingDealer(there).daily(Game.WORDLE)
    begun.guess("fuzzy")
    won.guess(won.record.secrets[0])

    [clash] = send(there, here).details
    assert clash.endswith("1/6 counts, and the unfinished one is kept as a practice round")
    stored = {record.source: record.guesses for record in here.history.finished()}
    assert stored == {Source.DAILY: won.record.guesses, Source.PRACTICE: ("fuzzy",)}


def test_an_older_export_leaves_help_and_marks_be(machines):
    here, _ = machines
    seat = PeekingDealer(here).chosen(Setup("jotto"), "crane")
    seat.guess("slate")
    seat.mark("xyz", "out")
    older_export = Export(here).json()
    seat.use_help("list")
    seat.mark("yz", "clear")

    assert bring(here, older_export).summary == "Nothing new; 1 already here"
    assert here.history.unfinished() == [seat.record]


def test_a_deleted_round_stays_deleted_and_goes_from_the_other_machine(machines):
    here, there = machines
    seat = PeekingDealer(here).chosen(Setup("wordle"), "crane")
    seat.guess("slate")
    send(here, there)
    seat.guess("crane")
    here.delete(seat.record)

    assert "1 left out, since you deleted it here" in send(there, here).summary
    assert "1 deleted, as on the other machine" in send(here, there).summary
    assert here.history.all_records() == []
    assert there.history.all_records() == []


def test_conflicting_results_are_both_kept_and_that_is_said(machines):
    here, there = machines
    bring(here, share(900, 3))
    bring(there, share(900, 5))

    [clash] = send(here, there).details
    assert clash.endswith("5/6 counts, and 3/6 is kept beside it")
    assert len(there.history.results()) == 2


def act_at_random(player, rng, guesses_by_secrets):
    """Play, import or delete, and keep `guesses_by_secrets` to the play that mustn't be lost."""
    [action] = rng.choices(["play", "import", "delete"], weights=[8, 3, 1])
    match action:
        case "play":
            if record := play_at_random(player, rng):
                guesses_by_secrets.setdefault(record.secrets, set()).add(record.guesses)
        case "import":
            import_at_random(player, rng)
        case "delete":
            deleted = delete_at_random(player, rng)
            if isinstance(deleted, Record):
                guesses_by_secrets.pop(deleted.secrets, None)


@pytest.mark.parametrize("seed", range(25))
def test_two_machines_converge_and_lose_nothing(machines, seed):
    rng = Random(seed)
    guesses_by_secrets = {}
    for _ in range(30):
        with suppress(GameError):
            act_at_random(rng.choice(machines), rng, guesses_by_secrets)
        if rng.random() < 0.1:
            source, target = rng.sample(machines, 2)
            send(source, target)

    first, second = rng.sample(machines, 2)
    both_export_at_once = seed % 2 == 1
    if both_export_at_once:
        seconds_export = Export(second).json()
        send(first, second)
        bring(first, seconds_export)
    else:
        send(first, second)
        send(second, first)

    assert contents_of(first) == contents_of(second)
    kept = beginnings_of(*first.history.all_records())
    for secrets, played in guesses_by_secrets.items():
        for guesses in played:
            assert (secrets, guesses) in kept
    assert not send(first, second).merge.changes
