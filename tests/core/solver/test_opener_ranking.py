"""Ranking guesses by their whole games."""

from dataclasses import replace
from functools import partial
from itertools import islice, product

import pytest

from core import Board, Cancelled, GameError, Lexicon, Wordle
from core.solver import Solver
from core.solver.exact.bounds import NO_UPPER_BOUND
from core.solver.exact.prover import Prover
from core.solver.exact.workers import in_processes
from core.solver.meter import WorkMeter
from core.solver.search import opener_ranking
from core.solver.solver import MOST_PROVED
from core.solver.tables.reply_table import ReplyTable
from tests.core.examples import MASTERMIND
from tests.core.solver.brute_force import GAMES, outcome_of, outcomes, seeded_position

EXACT = Solver(effort="exact")


def last(steps):
    *_, placings = steps
    return placings


def without_checkpoint(placings):
    """Return a list without the part that depends on the order in which its work was done."""
    return placings._replace(checkpoint=None)


def rounded(outcome):
    return round(outcome.risk, 6), round(outcome.expected, 6)


@pytest.mark.parametrize("effort", ["normal", "exact"])
@pytest.mark.parametrize("seed", range(1, 5))
@pytest.mark.parametrize("game", [*GAMES, "traps"])
def test_the_best_few_are_those_of_trying_everything(game, seed, effort):
    board, tries = seeded_position(game, seed)
    true = outcomes(game, seed)
    placings = last(Solver(effort=effort).rank_by_games(board, tries, top=4))
    assert placings.proved
    assert len(placings.best) == 4
    for placing in placings.best:
        suggestion = placing.suggestion
        assert placing.proved
        assert outcome_of(suggestion) == pytest.approx(true[suggestion.guess])
        assert placing.total == pytest.approx(suggestion.expected * len(board.candidates), abs=0.01)

    listed = [placing.suggestion.guess for placing in placings.best]
    listed_outcomes = [rounded(true[guess]) for guess in listed]
    assert listed_outcomes == sorted(listed_outcomes)
    listed_letters = [sorted(guess) for guess in listed]  # in Jotto, one stands for its anagrams
    for guess, outcome in true.items():
        if sorted(guess) not in listed_letters:
            assert rounded(outcome) >= listed_outcomes[-1]


def test_a_pool_gives_the_same_list(monkeypatch):
    monkeypatch.setattr(opener_ranking, "_WORK_WORTH_A_POOL", 0)
    board, tries = seeded_position("traps", 2)
    alone = last(EXACT.rank_by_games(board, tries, top=3))
    pooled = list(EXACT.rank_by_games(board, tries, top=3, workers=partial(in_processes, 2)))
    assert without_checkpoint(pooled[-1]) == without_checkpoint(alone)
    assert len({step.unsettled for step in pooled}) > 10


@pytest.mark.parametrize("top", [1, 3, 8])
def test_a_proof_goes_on_from_any_checkpoint_for_any_number_of_places(top, monkeypatch):
    monkeypatch.setattr(opener_ranking, "_WORK_BETWEEN_REPORTS", 0)
    board, tries = seeded_position("hard", 4)
    in_one_go = last(EXACT.rank_by_games(board, tries, top))
    steps_for_three = list(EXACT.rank_by_games(board, tries, top=3))
    for step in steps_for_three[::-9]:
        resumed = list(EXACT.rank_by_games(board, tries, top, resume=step.checkpoint))
        assert without_checkpoint(resumed[-1]) == without_checkpoint(in_one_go)
        if top <= 3:  # for more places, a guess that was refuted may have to be tried again
            assert resumed[0].unsettled == step.unsettled


def test_the_checkpoint_of_another_problem_is_refused():
    board, tries = seeded_position("hard", 4)
    checkpoint = last(EXACT.rank_by_games(board, tries)).checkpoint
    with pytest.raises(GameError, match="other words, rules or clues"):
        next(EXACT.rank_by_games(board, tries + 1, resume=checkpoint))
    other_board, other_tries = seeded_position("hard", 5)
    with pytest.raises(GameError, match="other words, rules or clues"):
        next(EXACT.rank_by_games(other_board, other_tries, resume=checkpoint))


def test_advice_comes_early_with_progress_and_can_be_cancelled():
    seen = []
    solver = Solver(cancelled=lambda: len(seen) > 2)
    with pytest.raises(Cancelled):
        seen.extend(solver.advise_by_games(Board(MASTERMIND), 8, top=3))
    assert [len(advice.suggestions) for advice in seen] == [3, 3, 3]
    assert 0 < seen[0].progress < seen[-1].progress < 1
    assert not any(advice.proved for advice in seen)


def test_a_sample_proves_nothing():
    board, tries = seeded_position("normal", 1)
    placings = last(Solver(memory=60).rank_by_games(board, tries, top=2))
    assert placings.sampled
    assert not placings.proved
    assert not placings.best[0].proved


def test_losing_every_game_of_the_largest_weighted_proof_is_still_under_the_upper_bound():
    words = ["".join(letters) for letters in islice(product("abcdef", repeat=5), MOST_PROVED)]
    weights = dict.fromkeys(words, 1.0)
    weights[words[0]] = 0.5
    board = Board(Wordle(replace(Lexicon.of(words), weights=weights)))
    prover = Prover(ReplyTable(board, WorkMeter(), EXACT.memory), WorkMeter())
    assert prover.loss_cost * prover.unit * MOST_PROVED < NO_UPPER_BOUND
