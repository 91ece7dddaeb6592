"""Safety and proofs, against trying everything."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from assets import define, load_lexicon
from core import (
    Board,
    Cancelled,
    Clue,
    Effort,
    GameError,
    Jotto,
    Lexicon,
    Mastermind,
    Mode,
    Round,
    Wordle,
)
from core.solver import Solver, adviser, review
from core.solver.exact import bounds, rivals
from tests.core.examples import JOTTO, MASTERMIND, WORDLE, board_after

GAMES = ["normal", "hard", "strict", "jotto", "mastermind"]
HARD = Wordle(WORDLE.words, Mode.HARD)


def position(game, seed):
    """A small board with look-alikes on it, and few enough tries to matter."""
    rng = Random(f"{game} {seed}")
    if game == "mastermind":
        rules = Mastermind(3, rng.choice([3, 4]))
        guess, secret = rng.sample(list(rules.lexicon.secrets), 2)
        return board_after(rules, secret, guess), rng.choice([2, 2, 2, 3])
    letters = "abcdefgh"[: rng.randint(5, 8)]
    words = {"".join(rng.choices(letters, k=4)) for _ in range(24)}
    words |= {letter + "abc" for letter in rng.sample(letters, rng.randint(0, 5))}
    guesses = rng.sample(sorted(words), len(words))
    if seed % 2:  # all the look-alikes are secrets
        guesses.sort(key=lambda word: not word.endswith("abc"))
    lexicon = Lexicon.of(guesses[: rng.randint(6, 14)], guesses)
    if seed % 3 == 0:
        weights = sorted(rng.choices([1, 0.5, 0.1, 0.001], k=len(lexicon.secrets)), reverse=True)
        lexicon = replace(lexicon, weights=dict(zip(lexicon.secrets, weights, strict=True)))
    rules = Jotto(lexicon) if game == "jotto" else Wordle(lexicon, Mode(game))
    return Board(rules), rng.choice([2, 2, 3, 4])


@cache
def outcomes(game, seed):
    """For each guess, with the best play after it: the risk, and the guesses to expect."""
    board, tries = position(game, seed)
    rules, weight, score = board.rules, board.rules.lexicon.weight, cache(board.rules.score)

    @cache
    def allows(clue):
        legal = set()
        for guess in rules.lexicon.guesses:
            with suppress(GameError):
                legal.add(rules.accept(guess, [clue]))
        return legal

    def options(secrets, tries, legal):
        for guess in legal:
            groups = defaultdict(list)
            for secret in secrets:
                if secret != guess:
                    groups[score(guess, secret)].append(secret)
            rest = [
                least(tuple(group), tries - 1, legal & allows(Clue(guess, reply)))
                for reply, group in groups.items()
            ]
            guesses = sum(map(weight, secrets)) + sum(each[1] for each in rest)
            yield guess, (round(sum(each[0] for each in rest), 9), guesses)

    @cache
    def least(secrets, tries, legal):
        if not tries or len(secrets) == 1:
            return (0, weight(secrets[0])) if tries else (sum(map(weight, secrets)), 0)
        return min(outcome for _, outcome in options(secrets, tries, legal))

    whole = sum(map(weight, board.candidates))
    found = options(tuple(board.candidates), tries, frozenset(rules.lexicon.guesses))
    return {guess: (lost / whole, guesses / whole) for guess, (lost, guesses) in found}


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("game", GAMES)
def test_a_proof_is_of_the_optimum(game, seed, monkeypatch):
    monkeypatch.setattr(rivals, "_MANY_GUESSES", 0)  # so that every bound has its say
    monkeypatch.setattr(rivals, "_SYMMETRICAL", 0)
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
    monkeypatch.setattr(adviser, "_WITHIN_REACH", 0)
    monkeypatch.setattr(adviser.Adviser, "_entrants", lambda self, at, count: [at.group[0]])
    board, tries = position(game, seed)
    true = outcomes(game, seed)
    advice = Solver(effort="quick").suggest(board, tries)
    winnable, best = min(true.values())[0] == 0, advice.suggestions[0]
    assert not advice.proved
    assert (true[best.guess][0] == 0, best.risk == 0) == (winnable, winnable)
    assert (Solver(effort="quick").solve(board, tries).lost == 0) == winnable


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
