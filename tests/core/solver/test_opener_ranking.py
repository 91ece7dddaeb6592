"""Ranking guesses by their whole games."""

from dataclasses import replace
from functools import partial
from itertools import islice, product

import pytest

from core import Board, Cancelled, GameError, Lexicon, Setup
from core.solver import Solver
from core.solver.exact.prover import Prover
from core.solver.exact.remaining_guesses import NO_CEILING
from core.solver.exact.workers import in_processes
from core.solver.meter import WorkMeter
from core.solver.search import opener_ranking
from core.solver.solver import MOST_PROVED
from core.solver.tables.reply_table import ReplyTable
from tests.core.examples import MASTERMIND
from tests.core.solver.brute_force import GAMES, outcomes, position

EXACT = Solver(effort="exact")


def last(steps):
    *_, placings = steps
    return placings


@pytest.mark.parametrize("effort", ["normal", "exact"])
@pytest.mark.parametrize("seed", range(1, 5))
@pytest.mark.parametrize("game", [*GAMES, "traps"])
def test_the_best_few_are_those_of_trying_everything(game, seed, effort):
    (board, tries), true = position(game, seed), outcomes(game, seed)
    placings = last(Solver(effort=effort).rank_by_games(board, tries, 4))
    assert placings.proved
    assert len(placings.best) == 4
    for placing in placings.best:
        guess, expected, risk, *_ = placing.suggestion
        assert placing.proved
        assert (risk, expected) == pytest.approx(true[guess])
        assert placing.total == pytest.approx(expected * len(board.candidates), abs=0.01)
    listed = {"".join(sorted(placing.suggestion.guess)) for placing in placings.best}
    # In Jotto one guess stands for its anagrams.
    others = [true[guess] for guess in true if "".join(sorted(guess)) not in listed]
    ranked = [true[placing.suggestion.guess] for placing in placings.best] + sorted(others)[:1]
    rounded = [(round(risk, 6), round(expected, 6)) for risk, expected in ranked]
    assert rounded == sorted(rounded)


def test_a_pool_gives_the_same_list(monkeypatch):
    monkeypatch.setattr(opener_ranking, "_WORTH_A_POOL", 0)
    board, tries = position("traps", 2)
    pooled = list(EXACT.rank_by_games(board, tries, 3, workers=partial(in_processes, 2)))
    assert pooled[-1][:4] == last(EXACT.rank_by_games(board, tries, 3))[:4]
    assert len({step.unsettled for step in pooled}) > 10


@pytest.mark.parametrize("top", [1, 3, 8])
def test_a_proof_goes_on_from_any_checkpoint_for_any_number_of_places(top, monkeypatch):
    monkeypatch.setattr(opener_ranking, "_REPORT", 0)
    board, tries = position("hard", 4)
    whole = last(EXACT.rank_by_games(board, tries, top))
    for step in list(EXACT.rank_by_games(board, tries, 3))[::-9]:
        resumed = list(EXACT.rank_by_games(board, tries, top, resume=step.checkpoint))
        assert resumed[-1][:4] == whole[:4]
        assert top > 3 or resumed[0].unsettled == step.unsettled


def test_the_checkpoint_of_another_problem_is_refused():
    board, tries = position("hard", 4)
    checkpoint = last(EXACT.rank_by_games(board, tries)).checkpoint
    for other in ((board, tries + 1), position("hard", 5)):
        with pytest.raises(GameError, match="other words, rules or clues"):
            next(EXACT.rank_by_games(*other, resume=checkpoint))


def test_advice_comes_early_with_progress_and_can_be_cancelled():
    board, seen = Board(MASTERMIND), []
    steps = Solver(cancelled=lambda: len(seen) > 2).advise_by_games(board, 8, 3)
    with pytest.raises(Cancelled):
        seen.extend(steps)
    assert [len(advice.suggestions) for advice in seen] == [3, 3, 3]
    assert 0 < seen[0].progress < seen[-1].progress < 1
    assert not any(advice.proved for advice in seen)


def test_a_sample_proves_nothing():
    board, tries = position("normal", 1)
    placings = last(Solver(memory=60).rank_by_games(board, tries, 2))
    assert (placings.sampled, placings.proved, placings.best[0].proved) == (True, False, False)


def test_losing_every_game_of_the_largest_weighted_proof_is_still_under_the_ceiling():
    words = ["".join(letters) for letters in islice(product("abcdef", repeat=5), MOST_PROVED)]
    lexicon = replace(Lexicon.of(words), weights=dict.fromkeys(words, 1.0) | {words[0]: 0.5})
    meter = WorkMeter(bool)
    prover = Prover(ReplyTable(Board(Setup("wordle").rules(lexicon)), meter, EXACT.memory), meter)
    assert prover.loss * prover.unit * MOST_PROVED < NO_CEILING
