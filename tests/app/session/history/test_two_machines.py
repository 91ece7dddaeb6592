"""Exports both ways leave two machines with the same history."""

from contextlib import suppress
from random import Random

import pytest

from app.session.history.exports import Export
from core import Game, GameError, Record, Setup, Source
from tests.app.files import share
from tests.app.session.history.machines import (
    bring,
    delete_at_random,
    holdings,
    import_at_random,
    play_at_random,
    send,
)
from tests.histories import PeekingDealer

WORDLE, JOTTO = Setup("wordle"), Setup("jotto")


def test_a_daily_begun_on_one_and_won_on_the_other(machines):
    begun, won = (PeekingDealer(player).daily(Game.WORDLE) for player in machines)
    begun.guess("fuzzy")
    won.guess(won.record.secrets[0])
    [clash] = send(*machines[::-1]).details
    assert clash.endswith("1/6 counts, and the unfinished one is kept as a practice round")
    stored = {record.source: record.guesses for record in machines[0].history.finished()}
    assert stored == {Source.DAILY: won.record.guesses, Source.PRACTICE: ("fuzzy",)}


def test_an_older_export_leaves_help_and_marks_be(machines):
    play = PeekingDealer(machines[0]).chosen(JOTTO, "crane")
    play.guess("slate")
    play.mark("xyz", "out")
    older = Export(machines[0]).json()
    play.use_help("list")
    play.mark("yz", "clear")
    assert bring(machines[0], older).summary == "Nothing new; 1 already here"
    assert machines[0].history.unfinished() == [play.record]


def test_a_deleted_round_stays_deleted_and_goes_from_the_other_machine(machines):
    first, second = machines
    (play := PeekingDealer(first).chosen(WORDLE, "crane")).guess("slate")
    send(first, second)
    play.guess("crane")
    first.delete(play.record)
    assert "1 left out, since you deleted it here" in send(second, first).summary
    assert "1 deleted, as on the other machine" in send(first, second).summary
    assert first.history.everything() == second.history.everything() == []


def test_conflicting_results_are_both_kept_and_that_is_said(machines):
    for player, guesses in zip(machines, (3, 5), strict=True):
        bring(player, share(900, guesses))
    [clash] = send(*machines).details
    assert clash.endswith("5/6 counts, and 3/6 is kept beside it")
    assert len(machines[1].history.results()) == 2


def live_a_little(player, rng, played):
    """Does one thing at random. `played` gathers the lines of guesses that mustn't be lost."""
    match rng.choices(["play", "import", "delete"], weights=[8, 3, 1]):
        case ["play"]:
            if record := play_at_random(player, rng):
                played.setdefault(record.secrets, set()).add(record.guesses)
        case ["import"]:
            import_at_random(player, rng)
        case ["delete"]:
            deleted = delete_at_random(player, rng)
            if isinstance(deleted, Record):
                played.pop(deleted.secrets, None)


@pytest.mark.parametrize("seed", range(25))
def test_two_machines_converge_and_lose_nothing(machines, seed):
    rng, played = Random(seed), {}
    for _ in range(30):
        with suppress(GameError):
            live_a_little(rng.choice(machines), rng, played)
        if rng.random() < 0.1:
            send(*rng.sample(machines, 2))
    first, second = rng.sample(machines, 2)
    crossing = Export(second).json()
    send(first, second)
    bring(first, crossing) if seed % 2 else send(second, first)
    assert holdings(first) == holdings(second)
    kept = first.history.everything()
    for secrets, lines in played.items():
        for line in lines:
            assert any((r.secrets, r.guesses[: len(line)]) == (secrets, line) for r in kept)
    assert not send(first, second).merge.changes
