"""Safety and proofs, against trying everything."""

from dataclasses import replace

import pytest

from assets import define, load_lexicon
from core import (
    Board,
    Cancelled,
    Effort,
    GameError,
    Lexicon,
    Mastermind,
    Mode,
    Round,
    Wordle,
)
from core.solver import Solver, review
from core.solver.exact import bounds, remaining_guesses
from core.solver.search import branch_and_bound, driver
from core.solver.tables.shortlist import Shortlist
from tests.core.examples import JOTTO, MASTERMIND, WORDLE, board_after
from tests.core.solver.brute_force import GAMES, outcomes, position

HARD = Wordle(WORDLE.words, Mode.HARD)


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("game", GAMES)
def test_a_proof_is_of_the_optimum(game, seed, monkeypatch):
    monkeypatch.setattr(remaining_guesses, "_MANY_GUESSES", 0)  # so that every bound has its say
    monkeypatch.setattr(remaining_guesses, "_SYMMETRICAL", 0)
    monkeypatch.setattr(remaining_guesses, "_CROWD", 0)
    monkeypatch.setattr(remaining_guesses, "_SMALL", 0)
    monkeypatch.setattr(remaining_guesses, "_FIRST_BATCH", 3)
    monkeypatch.setattr(bounds, "_FEW_GUESSES", 150 * (seed % 2))
    monkeypatch.setattr("core.solver.search.Search.hunch", lambda *_: None)
    board, tries = position(game, seed)
    true = outcomes(game, seed)
    advice = Solver(effort="exact").suggest(board, tries)
    best = advice.suggestions[0]
    assert advice.proved
    assert (best.risk, best.expected) == pytest.approx(min(true.values()))
    assert true[best.guess] == pytest.approx(min(true.values()))
    solution = Solver(effort="exact").solve(board, tries)
    assert solution.proved
    if not board.rules.lexicon.weights:
        assert solution.lost == pytest.approx(best.risk * len(board.candidates))


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("game", GAMES)
def test_a_safe_guess_is_advised_even_from_a_useless_shortlist(game, seed, monkeypatch):
    monkeypatch.setattr(driver, "_WITHIN_REACH", 0)
    monkeypatch.setattr(driver.SearchDriver, "_entrants", lambda self, at, count: [at.group[0]])
    board, tries = position(game, seed)
    true = outcomes(game, seed)
    advice = Solver(effort="quick").suggest(board, tries)
    winnable, best = min(true.values())[0] == 0, advice.suggestions[0]
    assert not advice.proved
    assert (true[best.guess][0] == 0, best.risk == 0) == (winnable, winnable)
    assert (Solver(effort="quick").solve(board, tries).lost == 0) == winnable


@pytest.mark.parametrize("seed", range(8))
def test_hard_mode_loses_as_few_as_can_be_even_from_a_useless_shortlist(seed, monkeypatch):
    monkeypatch.setattr(driver, "_WITHIN_REACH", 0)
    monkeypatch.setattr(
        branch_and_bound, "shortlist", lambda _, at, *__: Shortlist([at.group[0]], [0], 81)
    )
    (board, tries), true = position("traps", seed), outcomes("traps", seed)
    lost = {guess: round(risk * len(board.candidates)) for guess, (risk, _) in true.items()}
    best = Solver().suggest(board, tries).suggestions[0]
    assert lost[best.guess] == round(best.risk * len(board.candidates)) == min(lost.values())
    for opener in (None, *sorted(true)[::4]):
        solution = Solver().solve(board, tries, opener=opener)
        assert solution.lost == solution.unavoidable == lost[opener or best.guess]
        assert not solution.proved


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("game", GAMES)
def test_every_guess_that_is_asked_about_gets_its_true_figures(game, seed):
    (board, tries), true = position(game, seed), outcomes(game, seed)
    for each in Solver(effort="exact").suggest(board, tries, including=list(true)).suggestions:
        assert (each.risk, each.expected) == pytest.approx(true[each.guess])


@pytest.mark.parametrize("effort", Effort)
@pytest.mark.parametrize("tries", [None, 5, 3])
@pytest.mark.parametrize(
    ("guesses", "expected"), [("slate", 2), ("crane moist sport", 2.5)], ids=["one", "two"]
)
def test_a_wasted_guess_costs_one_more(guesses, expected, tries, effort):
    board = board_after(WORDLE, "stale" if expected == 2 else "story", *guesses.split())
    *_, wasted = Solver(effort=effort).suggest(board, tries, including=["about"]).suggestions
    assert (wasted.guess, wasted.expected, wasted.risk) == ("about", expected, 0)


def test_the_small_games_are_of_both_kinds():
    for game in GAMES:
        risks = [min(outcomes(game, seed).values())[0] for seed in range(30)]
        assert min(risks) == 0 < max(risks)


@pytest.mark.parametrize("effort", Effort)
def test_the_atch_trap(effort):
    board = board_after(HARD, "watch", "crane")
    advice = Solver(effort=effort).suggest(board, 5, including=["clamp", "match"])
    risks = {each.guess: each.risk for each in advice.suggestions}
    assert (advice.suggestions[0].risk, risks["clamp"], risks["match"]) == (
        0,
        0,
        pytest.approx(1 / 27),
    )
    assert advice.proved


def test_a_safe_guess_that_no_shortlist_has():
    board = Board(HARD).with_clue("stare", (0, 0, 0, 1, 1))
    solver = Solver(effort="quick")
    best = solver.suggest(board, 5).suggestions[0]
    assert (best.risk, solver.solve(board, 5, opener=best.guess).lost) == (0, 0)


def test_masterminds_optimum_is_proved():
    shares = []
    solution = Solver(effort="exact").solve(Board(MASTERMIND), 8, progress=shares.append)
    assert (solution.total, solution.proved) == (5625, True)
    assert len({round(share, 1) for share in shares}) > 5


def test_only_a_proof_is_called_one():
    advice = Solver(effort="quick").suggest(Board(MASTERMIND), 8)
    assert (advice.proved, advice.sampled) == (False, False)
    small = board_after(WORDLE, "story", "crane", "moist")
    advice = Solver(effort="quick").suggest(small, 4)
    assert (advice.proved, advice.sampled) == (True, False)
    assert not Solver("entropy", "exact").suggest(small, 4).proved
    assert not Solver(memory=2000).suggest(small, 4).proved
    round = Round.against(WORDLE, "story", tries=6).play("crane").play("moist").play("story")
    assert [turn.proved for turn in review(round, Solver(effort="quick"))] == [False, False, True]


@pytest.mark.parametrize(
    "boards",
    [Board(Mastermind(6, 10)), Board(Wordle(load_lexicon("scrabble"))), [Board(WORDLE)] * 2],
)
def test_what_cannot_be_proved_is_refused_at_once(boards):
    with pytest.raises(GameError, match=r"too many for a proof|can't be exact"):
        Solver(effort="exact", cancelled=lambda: True).suggest(boards)


def test_a_proof_can_be_cancelled():
    progress = [0]
    solver = Solver(effort="exact", cancelled=lambda: progress[-1] > 0.2)
    with pytest.raises(Cancelled):
        solver.solve(Board(MASTERMIND), opener="RROY", progress=progress.append)


def test_everyday_words_are_known_and_defined():
    everyday = WORDLE.lexicon.everyday
    assert everyday >= {*WORDLE.lexicon.secrets, "tales", "baked"}
    assert everyday.isdisjoint(
        {"horst", "bunco", "salet", "james", "calif", *WORDLE.lexicon.offensive}
    )
    assert all(map(define, everyday))


@pytest.mark.parametrize("strategy", ["search", "entropy"])
@pytest.mark.parametrize("rules", [WORDLE, JOTTO])
def test_the_everyday_vocabulary_is_kept_to(rules, strategy):
    board = board_after(rules, "story", "crane", "fuzzy")
    solver = Solver(strategy, "quick", vocabulary="everyday")
    played = {guess for path in solver.solve(board, 12).paths.values() for guess in path}
    played |= {each.guess for each in solver.suggest([board, board.rewound(1)]).suggestions}
    assert played <= rules.lexicon.everyday


@pytest.mark.parametrize("effort", ["quick", "exact"])
@pytest.mark.parametrize(("tries", "rare"), [(2, True), (5, False)])
def test_a_rare_word_is_played_when_it_alone_is_safe(effort, tries, rare):
    words = ["fight", "light", "might", "night", "sight"]
    lexicon = replace(Lexicon.of(words, ["flams"]), everyday=frozenset(words))
    best = (
        Solver(effort=effort, vocabulary="everyday")
        .suggest(Board(Wordle(lexicon)), tries)
        .suggestions[0]
    )
    assert (best.guess == "flams", best.risk) == (rare, 0)
