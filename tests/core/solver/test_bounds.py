"""Each bound and cut of the proofs, on its own, against trying everything."""

from collections import Counter
from random import Random

import numpy as np
import pytest

from core import Board, Lexicon, Mode, Wordle
from core.solver.exact import lookahead, safety
from core.solver.exact.bounds import NO_UPPER_BOUND, extra_cost_by_size
from core.solver.exact.choices import GuessChoices
from core.solver.exact.families import Families
from core.solver.exact.prover import Prover
from core.solver.meter import WorkMeter
from core.solver.search.branch_and_bound import Search
from core.solver.tables.reply_table import ReplyTable
from tests.core.solver.brute_force import GAMES, outcomes, seeded_position

MEMORY = 1 << 20
UNWEIGHTED_SEEDS = (1, 2, 4, 5, 7, 8)  # these bounds are for equal candidates


class Case:
    """A small position. Its arrays have a value for each of the choices' guesses."""

    def __init__(self, game, seed):
        board, tries = seeded_position(game, seed)
        self.table = ReplyTable(board, WorkMeter(), MEMORY)
        self.start = self.table.start(tries)
        self.loss_cost = Prover(self.table, WorkMeter()).loss_cost
        self.choices = GuessChoices.of_table(self.table, WorkMeter()).at(self.start)
        self.places = np.arange(len(self.choices.guesses))

        games = len(self.start.group)
        true = [outcomes(game, seed)[self.table.words[guess]] for guess in self.choices.guesses]
        true_guesses = np.array([round(outcome.expected * games) for outcome in true])
        self.true_losses = np.array([round(outcome.risk * games) for outcome in true])
        self.true_costs = self.true_losses * self.loss_cost + true_guesses
        self.lower_bounds = 3 * games - self.choices.group_counts.astype(int) - self.choices.may_win


@pytest.fixture(scope="module")
def cases():
    return [Case(game, seed) for game in [*GAMES, "traps"] for seed in UNWEIGHTED_SEEDS]


@pytest.fixture(scope="module")
def cases_with_three_tries_or_more(cases):
    return [case for case in cases if case.start.tries >= 3]


@pytest.mark.parametrize("tries", [2, 3, 9])
def test_crowding_is_the_cost_of_a_tree_that_always_branches_fully(tries):
    turn_of_each_win = np.repeat([1, 2, 3, 4], [1, 3, 9, 27])
    tree_costs = np.minimum(turn_of_each_win, tries).cumsum()
    sizes = np.arange(1, 41)
    excess = extra_cost_by_size(branching=3, tries=tries, largest_size=40)[sizes]
    assert (2 * sizes - 1 + excess == tree_costs).all()


@pytest.mark.parametrize("largest_perfect", [2, 10])
def test_looking_ahead_gives_lower_bounds_and_with_three_tries_the_very_costs(
    cases_with_three_tries_or_more, largest_perfect, monkeypatch
):
    monkeypatch.setattr(lookahead, "_LARGEST_PERFECT", largest_perfect)
    lower_bounds_raised = 0
    for case in cases_with_three_tries_or_more:
        slack = np.full(len(case.places), NO_UPPER_BOUND)
        ahead = lookahead.Lookahead(case.loss_cost)
        excess = ahead.excess(case.choices, case.start, case.places, slack)
        assert (case.lower_bounds + excess <= case.true_costs).all()
        if case.start.tries == 3:
            assert (case.lower_bounds + excess == case.true_costs).all()
        lower_bounds_raised += np.count_nonzero(excess)
    assert lower_bounds_raised > 50


def test_a_guess_is_only_dropped_for_an_earlier_one_that_is_as_good(cases):
    dropped_by_mode = Counter()
    for case in cases:
        order = case.lower_bounds.argsort(kind="stable")
        kept = case.choices.without_dominated(order)
        kept_so_far = []
        for place in order:
            if place in kept:
                kept_so_far.append(place)
            else:
                assert case.true_costs[kept_so_far].min() <= case.true_costs[place]
                dropped_by_mode[case.table.hard_mode.mode] += 1
    assert dropped_by_mode[Mode.NORMAL] > 50
    assert dropped_by_mode[Mode.STRICT] == 0


def test_twins_are_dropped_in_hard_mode_but_not_a_guess_that_sets_other_limits():
    lexicon = Lexicon.of(["dabc", "eabc", "fabc"], ["xdez", "ydex", "xdea"])
    table = ReplyTable(Board(Wordle(lexicon, Mode.HARD)), WorkMeter(), MEMORY)
    kept = GuessChoices.of_table(table, WorkMeter()).without_dominated(np.arange(len(table.words)))
    dropped = set(table.words) - {table.words[place] for place in kept}
    assert dropped in ({"xdez"}, {"ydex"})


def test_a_guess_strands_no_more_than_it_loses(cases):
    all_stranded = 0
    for case in cases:
        fewest_losses_by_guess = Families(case.table, WorkMeter()).fewest_losses_by_guess(
            case.start, case.choices.guesses
        )
        assert (fewest_losses_by_guess <= case.true_losses).all()
        all_stranded += fewest_losses_by_guess.sum()
    assert all_stranded > 0


def test_families_trap_no_more_than_the_best_play_loses(cases):
    all_trapped = 0
    for case in cases:
        families = Families(case.table, WorkMeter())
        each_alone = [case.start._replace(group=family) for family in families.among(case.start)]
        trapped = sum(map(families.fewest_losses, each_alone))
        assert trapped <= case.true_losses.min()
        all_trapped += trapped
    assert all_trapped > 0


def test_losses_are_counted_exactly(cases, monkeypatch):
    monkeypatch.setattr(safety, "_TRIED_BEFORE_FILTERING", 0)  # so that every bound has its say
    for case in cases:
        counter = safety.Safety(case.table, WorkMeter())
        upper_bound = len(case.start.group)
        fewest = case.true_losses.min()
        assert counter.losses(case.start, upper_bound) == fewest
        assert (
            counter.losses_after(case.start, counter.best_guess(case.start), upper_bound) == fewest
        )
        for guess, true_losses in zip(case.choices.guesses, case.true_losses, strict=True):
            assert counter.losses_after(case.start, guess, upper_bound) == true_losses


def test_a_cost_is_exact_under_a_upper_bound_and_a_lower_bound_above_it(cases):
    for case in cases:
        rng = Random(0)
        prover = Prover(case.table, WorkMeter())
        guesses = case.choices.guesses.tolist()
        for guess, true_cost in zip(guesses, case.true_costs.tolist(), strict=True):
            upper_bound = true_cost + rng.choice([-case.loss_cost, -3, 0, 1, case.loss_cost])
            found = prover.cost_after(case.start, guess, upper_bound, case.choices)
            assert min(upper_bound, true_cost) <= found <= true_cost
        assert Prover(case.table, WorkMeter()).cost(case.start) == case.true_costs.min()


def test_some_cases_with_many_tries_must_lose_and_some_need_not(cases):
    fewest_losses = [case.true_losses.min() for case in cases if case.start.tries > 3]
    assert min(fewest_losses) == 0
    assert max(fewest_losses) > 0


def test_a_plan_at_its_lower_bound_is_the_best(cases_with_three_tries_or_more):
    plans_found = 0
    for case in cases_with_three_tries_or_more:
        plan = Search(case.table, WorkMeter())._plan_meeting_lower_bound(case.start)
        if plan:
            assert plan.cost == case.true_costs.min()
            plans_found += 1
    assert plans_found > 0
