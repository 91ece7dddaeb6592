"""The search of several boards together."""

from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from core import Board, Cancelled, GameError, Jotto, Lexicon, Round, Vocabulary, Wordle
from core.ledger import LOSS
from core.solver import Solver
from core.solver.coach.coach import Coach
from core.solver.joint.deals import every_deal, some_deals
from core.solver.joint.endgame import Endgame
from core.solver.joint.first_look import FirstLook
from core.solver.joint.lookahead import Lookahead
from core.solver.joint.playouts import Playouts
from core.solver.joint.search import NOT_LOSING_FIRST, TABLE_BYTES
from core.solver.joint.simulation import Simulation
from core.solver.joint.table import JointTable
from core.solver.meter import WorkMeter
from tests.core.examples import WORDLE
from tests.core.solver.brute_force import seeded_position
from tests.core.solver.joint_brute_force import seeded_round, true_outcomes

WIDE_WORDLE = Wordle(WORDLE.lexicon.widened())


def round_after(secrets, guesses, rules=WORDLE):
    secrets = secrets.split()
    round = Round.against(rules, *secrets, tries=len(secrets) + 5)
    for guess in guesses.split():
        round = round.scored(guess)
    return round


def table_and_position(boards, tries):
    candidates = [board.candidates for board in boards if not board.solved]
    every_candidate = [word for words in candidates for word in words]
    table = JointTable(boards[0].rules, every_candidate, Vocabulary.ALL, WorkMeter(), TABLE_BYTES)
    return table, table.position(candidates, tries)


def with_penalty(outcome):
    return outcome.expected + LOSS * outcome.risk


# Against brute force


@pytest.mark.parametrize("seed", range(40))
def test_the_solver_takes_the_least_risk_and_then_the_fewest_guesses(seed):
    round = seeded_round(seed)
    truths = true_outcomes(round, NOT_LOSING_FIRST)
    best = min(truths.values(), key=lambda truth: truth.expected + NOT_LOSING_FIRST * truth.risk)
    advice = Solver().suggest(round.boards, round.tries_left)
    assert advice.proved
    assert not advice.sampled
    assert advice.suggestions[0].risk == pytest.approx(best.risk)
    assert advice.suggestions[0].expected == pytest.approx(best.expected)
    for suggestion in advice.suggestions:
        assert suggestion.risk == pytest.approx(truths[suggestion.guess].risk)
        assert suggestion.expected == pytest.approx(truths[suggestion.guess].expected)


@pytest.mark.parametrize("seed", range(40, 70))
def test_the_coach_gives_every_guess_its_true_cost(seed):
    round = seeded_round(seed)
    truths = true_outcomes(round, LOSS)
    least = min(map(with_penalty, truths.values()))
    coach = Coach()
    for guess, truth in truths.items():
        judgement = coach.judge(round.boards, round.tries_left, guess)
        assert judgement.proved
        assert judgement.cost == pytest.approx(with_penalty(truth) - least, abs=1e-6)


@pytest.mark.parametrize("seed", range(70, 100))
def test_the_exact_search_needs_no_first_guess_from_an_estimate(seed):
    round = seeded_round(seed)
    table, position = table_and_position(round.boards, round.tries_left)
    choice = Endgame(table, FirstLook(table), LOSS).best(position)
    least = min(map(with_penalty, true_outcomes(round, LOSS).values()))
    assert choice.cost + position.expected_secrets == pytest.approx(least)


@pytest.mark.parametrize("seed", range(6))
def test_one_board_is_a_case_of_the_joint_search(seed):
    board, tries = seeded_position("normal", seed)
    table, position = table_and_position([board], tries)
    value = Endgame(table, FirstLook(table), NOT_LOSING_FIRST).best(position).value
    proved = Solver(effort="exact").suggest(board, tries).suggestions[0]
    assert value.risk == pytest.approx(proved.risk)
    assert 1 + value.misses == pytest.approx(proved.expected)


# Worked positions


def test_a_probe_is_preferred_to_a_gamble_that_may_lose():
    round = round_after("mouse saver", "adieu story louse")
    judgement = Coach().judge(round.boards, round.tries_left, "house")
    assert judgement.played.risk == pytest.approx(1 / 8)
    assert judgement.best.risk == 0
    assert judgement.cost == pytest.approx(0.875)


def test_a_probe_that_makes_the_win_certain_is_no_mistake():
    round = round_after("thigh sweep geode creak", "audio stern decoy geode cream creak")
    judgement = Coach().judge(round.boards, round.tries_left, "aloft")
    assert judgement.played.risk == 0
    assert not judgement.is_mistake


def test_a_certain_win_on_eight_boards_is_kept():
    secrets = "reach mural gauze mamma ruler relic twist pouch"
    round = round_after(secrets, "roate lysin mural reach ruler relic magma mamma")
    steps = list(Solver().play_out(round))
    assert [choice.risk for choice, _ in steps] == [0] * len(steps)
    assert steps[-1][1].won


def test_a_rare_word_is_advised_only_when_it_is_safer():
    secrets = ["batch", "catch", "hatch", "mills", "pills", "wills"]
    lexicon = replace(Lexicon.of(secrets, ["bcmpz"]), everyday=frozenset(secrets))
    boards = round_after("batch mills", "", Wordle(lexicon)).scored("aaaaa").boards
    solver = Solver(vocabulary="everyday")
    assert solver.suggest(boards, tries=3).suggestions[0].guess == "bcmpz"
    assert solver.suggest(boards, tries=9).suggestions[0].guess in secrets


def test_a_guess_that_isnt_in_the_word_list_can_be_judged():
    round = round_after("mouse saver", "adieu story louse")
    judgement = Coach().judge(round.boards, round.tries_left, "qqqqq")
    best_with_a_try_less = Coach().best(round.boards, round.tries_left - 1).suggestions[0]
    assert judgement.played.expected == pytest.approx(1 + best_with_a_try_less.expected)


def test_a_board_with_only_rare_words_left_is_searched_with_the_others():
    round = round_after("fjeld story", "field slate", WIDE_WORDLE)
    assert round.boards[0].surprising
    assert Coach().best(round.boards, round.tries_left).suggestions[0].guess == "fjeld"


def test_boards_that_have_had_different_guesses_get_only_an_estimate():
    first = round_after("watch", "crane moist").boards[0]
    second = round_after("watch", "crane hotly").boards[0]
    advice = Solver().suggest([first, second], tries=4)
    assert advice.sampled
    assert not advice.proved


def test_anagrams_that_win_are_one_candidate():
    rules = Jotto(Lexicon.of(["least", "steal", "brick"]), anagram_wins=True)
    advice = Solver().suggest([Board(rules)] * 2, including=["steal", "least"])
    assert advice.suggestions[0].expected == pytest.approx(1 + 5 / 9)


# Large positions


@pytest.mark.parametrize(
    ("secrets", "guesses", "rules"),
    [
        ("vivid snack", "slate", WORDLE),
        ("fuzzy crane moist light", "slate round", WIDE_WORDLE),
        ("skill skull spill", "slate", WORDLE),
    ],
    ids=["over 64 candidates", "unequal weights", "twins"],
)
def test_the_simulation_finds_the_same_forks_as_the_exact_search(secrets, guesses, rules):
    table, position = table_and_position(round_after(secrets, guesses, rules).boards, tries=20)
    guess = table.number_of("crimp")
    expected = Counter()
    for fork, chance in table.forks(position, guess):
        expected[round(max(board.top_chance for board in fork.boards), 6)] += chance

    deals = every_deal(position)
    [forks] = Simulation(table, position, deals).forks(table.replies[:, [guess]])
    found = Counter()
    for deal, top_chance in zip(forks.deals, forks.top_chances.max(axis=0), strict=True):
        found[round(top_chance, 6)] += deals.chances[deal]
    assert dict(found) == pytest.approx(dict(expected))


def test_a_sample_of_deals_gives_each_candidate_its_share():
    _, position = table_and_position(round_after("vivid snack", "slate").boards, tries=6)
    deals = some_deals(position, most=1000)
    for board, places in zip(position.boards, deals.places, strict=True):
        assert np.bincount(places) / 1000 == pytest.approx(board.chances, abs=1 / 1000)


def test_the_estimates_come_near_the_exact_values():
    table, position = table_and_position(round_after("snack cream", "slate").boards, tries=6)
    first_look = FirstLook(table)
    guesses = [table.number_of(word) for word in ("prink", "crown", "mummy")]
    endgame = Endgame(table, first_look, LOSS)
    truths = [endgame.evaluate(position, guess).value.misses for guess in guesses]
    for estimator in Lookahead(table, position), Playouts(table, first_look, position):
        assert [value.misses for value in estimator.values(guesses)] == pytest.approx(
            truths, abs=0.15
        )


def test_a_large_position_has_an_estimate_with_a_risk_that_grows_as_tries_run_out():
    boards = round_after("story crane light mound", "slate").boards
    advice_by_tries = {tries: Solver().suggest(boards, tries) for tries in (3, 5, 6, 8)}
    risks = [advice.suggestions[0].risk for advice in advice_by_tries.values()]
    assert risks == sorted(risks, reverse=True)
    assert risks[0] == 1
    assert 0.2 < risks[1] < 0.9
    assert risks[-1] < 0.001
    assert advice_by_tries[8].sampled
    assert not advice_by_tries[8].proved


def test_a_weak_opener_costs_more_than_a_good_one():
    boards = [Board(WORDLE)] * 4
    assert Coach().judge(boards, 9, "slate").cost < 0.05
    assert Coach().judge(boards, 9, "fuzzy").cost > 0.4


def test_a_proof_of_too_many_combinations_is_refused_at_once():
    with pytest.raises(GameError, match="a proof takes 4,000 at most"):
        Solver(effort="exact").suggest([Board(WORDLE)] * 2)


def test_a_small_memory_makes_the_search_work_on_a_sample():
    boards = round_after("snack cream", "slate").boards
    assert Solver(effort="quick", memory=1_000).suggest(boards, tries=6).sampled


def test_the_search_can_be_cancelled():
    with pytest.raises(Cancelled):
        Solver(cancelled=lambda: True).suggest([Board(WORDLE)] * 2)


# Whole games


@pytest.mark.parametrize("strategy", ["search", "entropy", "letters", "minimax"])
def test_every_deal_is_played_until_its_boards_are_won(strategy):
    rules = Wordle(Lexicon.of(WORDLE.lexicon.secrets[:200]))
    rng = Random(1)
    deals = [rng.sample(rules.lexicon.secrets, 4) for _ in range(5)]
    paths = Solver(strategy).solve_deals(rules, deals, tries=4)
    for secrets, path in zip(deals, paths, strict=True):
        assert set(secrets) <= set(path)
        assert len(path) < 9
