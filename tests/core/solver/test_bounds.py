"""Each bound and cut of the proofs, on its own, against trying everything."""

from collections import Counter
from functools import cache
from random import Random

import numpy as np
import pytest

from core import Board, Jotto, Lexicon
from core.solver.exact import lookahead, safety
from core.solver.exact.bounds import crowding
from core.solver.exact.choices import Choices
from core.solver.exact.families import Families
from core.solver.exact.prover import Prover
from core.solver.meter import WorkMeter
from core.solver.search.branch_and_bound import Search
from core.solver.tables import counting
from core.solver.tables.reply_table import ReplyTable
from tests.core.solver.brute_force import GAMES, outcomes, position

# Seeds that are multiples of three are weighted, and these bounds are for equal candidates.
CASES = [(game, seed) for game in [*GAMES, "traps"] for seed in (1, 2, 4, 5, 7, 8)]


class Case:
    """The true losses and costs are in the order of the choices' guesses."""

    def __init__(self, game, seed):
        board, tries = position(game, seed)
        self.table = ReplyTable(board, WorkMeter(), 1 << 20)
        self.start, self.prover = self.table.start(tries), Prover(self.table, WorkMeter())
        self.choices = Choices.every(self.table, WorkMeter()).at(self.start)
        true = [outcomes(game, seed)[self.table.words[guess]] for guess in self.choices.guesses]
        self.lost, guesses = np.rint(np.array(true).T * len(self.start.group)).astype(int)
        self.costs = self.lost * self.prover.loss + guesses
        self.places = np.arange(len(true))
        self.floors = 3 * len(self.start.group) - self.choices.parts.astype(int)
        self.floors -= self.choices.candidates


@cache
def cases():
    return [Case(*case) for case in CASES]


@pytest.mark.parametrize("shape", [(3, 7), (16, 40), (17, 9), (17, 3000), (37, 4000), (300, 5)])
def test_every_way_of_counting_groups_agrees_with_a_set(shape):
    block = np.random.default_rng(0).integers(0, 2 * shape[0], shape).astype(np.uint16)
    expected = [len(set(column)) for column in block.T.tolist()]
    assert counting.count_replies(block, WorkMeter()).tolist() == expected


def test_crowding_is_the_cost_of_a_tree_that_always_branches_fully():
    turns = [1, *[2] * 3, *[3] * 9, *[4] * 27]
    for tries in (2, 3, 9):
        costs = np.minimum(turns, tries).cumsum()
        assert (2 * np.arange(1, 41) - 1 + crowding(3, tries, 40)[1:] == costs).all()


@pytest.mark.parametrize("tested", [2, 10])
def test_looking_ahead_gives_floors_and_with_three_tries_the_very_costs(tested, monkeypatch):
    monkeypatch.setattr(lookahead, "_TESTED", tested)
    raised = 0
    for case in (case for case in cases() if case.start.tries > 2):
        slack = np.full(len(case.places), 1 << 40)
        ahead = lookahead.Lookahead(case.prover.loss)
        excess = ahead.excess(case.choices, case.start, case.places, slack)
        assert (case.floors + excess <= case.costs).all()
        if case.start.tries == 3:
            assert (case.floors + excess == case.costs).all()
        raised += np.count_nonzero(excess)
    assert raised > 50


def test_a_guess_is_only_dropped_for_an_earlier_one_that_is_as_good():
    dropped = Counter()
    for case in cases():
        order = case.floors.argsort(kind="stable").tolist()
        kept = case.choices.essential(np.array(order)).tolist()
        for place in set(order) - set(kept):
            earlier = [other for other in order[: order.index(place)] if other in kept]
            assert case.costs[earlier].min() <= case.costs[place]
            dropped[case.table.referee.mode] += 1
    assert dropped["normal"] > 50
    assert "strict" not in dropped


def test_twins_are_dropped_in_hard_mode_but_not_a_guess_that_sets_other_limits():
    rules = position("hard", 1)[0].rules
    lexicon = Lexicon.of(["dabc", "eabc", "fabc"], ["xdez", "ydex", "xdea"])
    table = ReplyTable(Board(type(rules)(lexicon, rules.mode)), WorkMeter(), 1 << 20)
    kept = Choices.every(table, WorkMeter()).essential(np.arange(len(table.words)))
    assert set(table.words) - {table.words[place] for place in kept} in ({"xdez"}, {"ydex"})


def test_a_family_is_only_given_up_if_it_is_lost():
    stranded = trapped = 0
    for case in cases():
        families = Families(case.table, WorkMeter())
        floors = families.stranded(case.start, case.choices.guesses)
        assert (floors <= case.lost).all()
        whole = [case.start._replace(group=family) for family in families.among(case.start)]
        assert sum(map(families.trapped, whole)) <= case.lost.min()
        stranded, trapped = stranded + floors.sum(), trapped + sum(map(families.trapped, whole))
    assert min(stranded, trapped) > 0


def test_losses_are_counted_exactly(monkeypatch):
    monkeypatch.setattr(safety, "_HOPEFUL", 0)  # so that every bound has its say
    for case in cases():
        counter, ceiling = safety.Safety(case.table, WorkMeter()), len(case.start.group)
        assert counter.lost(case.start, ceiling) == case.lost.min()
        assert counter.lost_after(case.start, counter.best(case.start), ceiling) == case.lost.min()
        counted = [counter.lost_after(case.start, g, ceiling) for g in case.choices.guesses]
        assert counted == case.lost.tolist()


def test_a_cost_is_exact_under_a_ceiling_and_a_floor_above_it():
    for case in cases():
        rng, prover = Random(0), Prover(case.table, WorkMeter())
        for guess, cost in zip(case.choices.guesses.tolist(), case.costs.tolist(), strict=True):
            ceiling = cost + rng.choice([-prover.loss, -3, 0, 1, prover.loss])
            found = prover.cost_after(case.start, guess, ceiling, case.choices)
            assert min(ceiling, cost) <= found <= cost
        assert Prover(case.table, WorkMeter()).cost(case.start) == case.costs.min()
    assert {case.lost.min() > 0 for case in cases() if case.start.tries > 3} == {False, True}


def test_a_plan_at_its_floor_is_the_best():
    roomy = [case for case in cases() if case.start.tries > 2]
    plans = [(Search(case.table, WorkMeter())._at_floor(case.start), case) for case in roomy]
    assert {plan.cost - case.costs.min() for plan, case in plans if plan} == {0}


def test_a_lean_table_keeps_one_guess_for_each_column_of_replies():
    board = Board(Jotto(Lexicon.of(["abcd", "abef", "cdef"], ["abxy", "abyz", "cdxy", "efab"])))
    whole, lean = (ReplyTable(board, WorkMeter(), 1 << 20, lean=lean) for lean in (False, True))
    columns = [dict(zip(t.words, map(tuple, t.replies.T), strict=True)) for t in (whole, lean)]
    assert sorted(columns[1].values()) == sorted(set(columns[0].values()))
    assert columns[1].items() < columns[0].items()
