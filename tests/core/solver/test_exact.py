"""Safety and proofs, against trying everything."""

from dataclasses import replace
from statistics import mean

import pytest

from assets import load_lexicon
from core import Board, Cancelled, Effort, GameError, Lexicon, Mastermind, Mode, Round, Wordle
from core.solver import Solver, review
from core.solver.exact import bounds, remaining_guesses
from core.solver.search import branch_and_bound, driver
from core.solver.tables.shortlist import Shortlist
from tests.core.examples import MASTERMIND, WORDLE, board_after
from tests.core.solver.brute_force import (
    GAMES,
    outcome_of,
    outcomes,
    seeded_position,
    try_everything,
)

HARD = Wordle(WORDLE.words, Mode.HARD)
SEEDS = range(30)
WEIGHTED_SEEDS = SEEDS[::3]


@pytest.fixture
def unaided_prover(monkeypatch):
    """Give every bound its say even in a small game, and give the prover no plan to start from."""
    monkeypatch.setattr(remaining_guesses, "_MOST_TRIED_SINGLY", 0)
    monkeypatch.setattr(remaining_guesses, "_DROP_ABOVE_GUESSES", 0)
    monkeypatch.setattr(remaining_guesses, "_DROP_ABOVE_CANDIDATES", 0)
    monkeypatch.setattr(remaining_guesses, "_MIRRORS_ABOVE_CANDIDATES", 0)
    monkeypatch.setattr(remaining_guesses, "_FIRST_BATCH", 3)
    monkeypatch.setattr(branch_and_bound.Search, "planned_guess", lambda self, position: None)


@pytest.fixture
def no_proofs(monkeypatch):
    monkeypatch.setattr(driver, "_MOST_TO_TRY_PROVING", 0)


@pytest.mark.parametrize("game", GAMES)
def test_the_small_games_are_of_both_kinds(game):
    risks = [min(outcomes(game, seed).values()).risk for seed in SEEDS]
    assert min(risks) == 0
    assert max(risks) > 0


@pytest.mark.usefixtures("unaided_prover")
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_a_proof_is_of_the_optimum(game, seed, monkeypatch):
    if seed % 2 == 0:  # half the games weigh their groups in the way that is meant for large ones
        monkeypatch.setattr(bounds, "_FEWEST_GUESSES_FOR_PAIRS", 0)
    board, tries = seeded_position(game, seed)
    true = outcomes(game, seed)
    optimum = pytest.approx(min(true.values()))

    advice = Solver(effort="exact").suggest(board, tries)
    best = advice.suggestions[0]
    assert advice.proved
    assert outcome_of(best) == optimum
    assert true[best.guess] == optimum

    solution = Solver(effort="exact").solve(board, tries)
    assert solution.proved
    if not board.rules.lexicon.weights:
        assert solution.lost == pytest.approx(best.risk * len(board.candidates))


@pytest.mark.usefixtures("unaided_prover")
@pytest.mark.parametrize("tries", [3, 4])
@pytest.mark.parametrize("rules", [Mastermind(3, 4), Mastermind(3, 5, repeats=False)])
def test_whole_games_of_mastermind_are_proved_although_positions_share_costs(rules, tries):
    board = Board(rules)
    true = try_everything(board, tries)

    advice = Solver(effort="exact").suggest(board, tries, including=list(true))
    for suggestion in advice.suggestions:
        assert outcome_of(suggestion) == pytest.approx(true[suggestion.guess])

    solution = Solver(effort="exact").solve(board, tries)
    guesses_within_tries = [min(len(path), tries) for path in solution.paths.values()]
    assert solution.lost / len(board.candidates) == pytest.approx(min(true.values()).risk)
    assert mean(guesses_within_tries) == pytest.approx(min(true.values()).expected)


@pytest.mark.usefixtures("no_proofs")
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_a_safe_guess_is_advised_even_from_a_useless_shortlist(game, seed, monkeypatch):
    def first_candidate_only(self, position, count):
        return [position.group[0]]

    monkeypatch.setattr(driver.SearchDriver, "_guesses_to_race", first_candidate_only)
    board, tries = seeded_position(game, seed)
    true = outcomes(game, seed)
    winnable = min(true.values()).risk == 0

    advice = Solver(effort="quick").suggest(board, tries)
    best = advice.suggestions[0]
    assert not advice.proved
    assert (true[best.guess].risk == 0) == winnable
    assert (best.risk == 0) == winnable

    solution = Solver(effort="quick").solve(board, tries)
    assert (solution.lost == 0) == winnable


@pytest.fixture
def brief_openings(monkeypatch):
    monkeypatch.setattr(driver, "_FEWEST_IN_AN_OPENING", 0)


@pytest.mark.usefixtures("brief_openings")
@pytest.mark.parametrize("seed", WEIGHTED_SEEDS)
def test_a_brief_opening_calls_no_risky_guess_safe(seed):
    board, tries = seeded_position("normal", seed)
    true = outcomes("normal", seed)
    for suggestion in Solver().suggest(board, tries).suggestions:
        if suggestion.risk == 0:
            assert true[suggestion.guess].risk == 0


def board_with_one_likely_word(weight_of_others):
    words = ["crane", "slate", "mound", "pithy", "gawky", "blitz", "fjord", "vouch"]
    weights = dict.fromkeys(words, weight_of_others) | {"crane": 1}
    return Board(Wordle(replace(Lexicon.of(words, words), weights=weights)))


@pytest.mark.usefixtures("brief_openings")
@pytest.mark.parametrize("tries", [8, None])
def test_a_brief_opening_has_no_risk_with_a_try_for_every_word(tries):
    board = board_with_one_likely_word(weight_of_others=0.001)
    for suggestion in Solver().suggest(board, tries).suggestions:
        assert suggestion.risk == 0


@pytest.mark.usefixtures("brief_openings")
def test_a_brief_opening_counts_unlikely_words_that_weigh_much_together():
    board = board_with_one_likely_word(weight_of_others=0.015)
    best = Solver().suggest(board, tries=4).suggestions[0]
    true = try_everything(board, tries=4)
    assert best.expected == pytest.approx(true[best.guess].expected)


@pytest.mark.usefixtures("brief_openings")
@pytest.mark.parametrize("seed", WEIGHTED_SEEDS)
def test_a_game_after_a_brief_opening_is_the_same_alone_as_among_others(seed):
    board, tries = seeded_position("normal", seed)
    for secret, path in Solver().solve(board, tries).paths.items():
        assert Solver().solve(board, tries, secrets=[secret]).paths[secret] == path


@pytest.mark.usefixtures("no_proofs")
@pytest.mark.parametrize("seed", range(8))
def test_hard_mode_loses_as_few_as_can_be_even_from_a_useless_shortlist(seed, monkeypatch):
    def first_candidate_only(table, position, breadth, meter):
        return Shortlist([position.group[0]], lower_bounds=[0], branching=len(table.reply_codes))

    monkeypatch.setattr(branch_and_bound, "make_shortlist", first_candidate_only)
    board, tries = seeded_position("traps", seed)
    games = len(board.candidates)
    true = outcomes("traps", seed)
    true_losses = {guess: round(outcome.risk * games) for guess, outcome in true.items()}

    best = Solver().suggest(board, tries).suggestions[0]
    assert true_losses[best.guess] == min(true_losses.values())
    assert round(best.risk * games) == true_losses[best.guess]

    for opener in (None, *sorted(true)[::4]):
        solution = Solver().solve(board, tries, opener=opener)
        assert solution.lost == true_losses[opener or best.guess]
        assert solution.unavoidable == solution.lost
        assert not solution.proved


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("game", GAMES)
def test_every_guess_that_is_asked_about_gets_its_true_figures(game, seed):
    board, tries = seeded_position(game, seed)
    true = outcomes(game, seed)
    advice = Solver(effort="exact").suggest(board, tries, including=list(true))
    for suggestion in advice.suggestions:
        assert outcome_of(suggestion) == pytest.approx(true[suggestion.guess])


@pytest.mark.parametrize("effort", Effort)
@pytest.mark.parametrize("tries", [None, 5, 3])
@pytest.mark.parametrize(("candidates", "expected"), [(["story"], 2), (["story", "stork"], 2.5)])
def test_a_wasted_guess_costs_one_more(candidates, expected, tries, effort):
    board = Board(Wordle(Lexicon.of(candidates, ["about"])))
    wasted = Solver(effort=effort).suggest(board, tries, including=["about"]).suggestions[-1]
    assert wasted.guess == "about"
    assert wasted.expected == expected
    assert wasted.risk == 0


@pytest.mark.parametrize("effort", Effort)
def test_the_atch_trap(effort):
    board = board_after(HARD, "watch", "crane")
    advice = Solver(effort=effort).suggest(board, 5, including=["clamp", "match"])
    risks = {suggestion.guess: suggestion.risk for suggestion in advice.suggestions}
    assert advice.proved
    assert advice.suggestions[0].risk == 0
    assert risks["clamp"] == 0
    assert risks["match"] == pytest.approx(1 / 27)


def test_a_safe_guess_that_no_shortlist_has():
    board = Board(HARD).with_clue("stare", (0, 0, 0, 1, 1))
    solver = Solver(effort="quick")
    best = solver.suggest(board, 5).suggestions[0]
    assert best.risk == 0
    assert solver.solve(board, 5, opener=best.guess).lost == 0


def test_masterminds_optimum_is_proved():
    shares = []
    solution = Solver(effort="exact").solve(Board(MASTERMIND), 8, progress=shares.append)
    assert solution.total == 5625
    assert solution.proved
    tenths_reported = {round(share, 1) for share in shares}
    assert len(tenths_reported) > 5


def test_a_search_alone_is_not_called_a_proof():
    advice = Solver(effort="quick").suggest(Board(Mastermind(4, 4)), 8)
    assert not advice.proved
    assert not advice.sampled


def test_a_small_position_is_proved_but_not_by_a_one_step_strategy_or_from_a_sample():
    board = board_after(WORDLE, "story", "crane", "moist")
    advice = Solver(effort="quick").suggest(board, 4)
    assert advice.proved
    assert not advice.sampled
    assert not Solver("entropy", "exact").suggest(board, 4).proved
    assert not Solver(memory=2000).suggest(board, 4).proved


def test_a_review_calls_only_an_obvious_turn_proved():
    rules = Wordle(Lexicon.of([*WORDLE.lexicon.secrets[::5], "story"], ["fuzzy", "moist"]))
    round = Round.against(rules, "story", tries=6).play("fuzzy").play("moist").play("story")
    turns = review(round, Solver(effort="quick"))
    assert [turn.proved for turn in turns] == [False, False, True]


@pytest.mark.parametrize(
    "boards",
    [Board(Mastermind(6, 10)), Board(Wordle(load_lexicon("scrabble"))), [Board(WORDLE)] * 2],
)
def test_what_cannot_be_proved_is_refused_at_once(boards):
    with pytest.raises(GameError, match=r"too many for a proof|and a proof takes 4,000 at most"):
        Solver(effort="exact", cancelled=lambda: True).suggest(boards)


def test_a_proof_can_be_cancelled():
    shares = [0]
    solver = Solver(effort="exact", cancelled=lambda: shares[-1] > 0.2)
    with pytest.raises(Cancelled):
        solver.solve(Board(Mastermind(4, 4)), opener="RROY", progress=shares.append)
