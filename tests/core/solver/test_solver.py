"""The solver as its users see it: advice, whole games, rankings and reviews."""

import gc
import weakref
from dataclasses import replace
from itertools import count, pairwise
from math import log2
from random import Random

import pytest

from assets import define, load_lexicon
from core import (
    Board,
    Cancelled,
    GameError,
    Jotto,
    Lexicon,
    Mastermind,
    Mode,
    Round,
    Strategy,
    Wordle,
)
from core.solver import Solver, rank, review
from core.solver.tables.reply_table import ReplyTable
from tests.core.examples import JOTTO, MASTERMIND, WORDLE, board_after
from tests.core.solver.brute_force import try_everything

IGHT = ["fight", "light", "might", "night", "right", "sight"]
SMALL_MASTERMIND = Mastermind(4, 4)


def look_alikes(seed, size=9):
    """Return `size` secrets and as many other guesses, alike enough to make a solver think."""
    alike = [word for word in WORDLE.lexicon.secrets if word[1:3] in ("at", "ar")]
    words = Random(seed).sample(alike, 2 * size)
    return Lexicon.of(words[:size], words)


def optimum(board, tries):
    """Return the least total of guesses without a loss, by trying everything."""
    best = min(try_everything(board, tries).values())
    assert best.risk == 0
    return round(best.expected * len(board.candidates))


def guesses_in(advice):
    return {suggestion.guess for suggestion in advice.suggestions}


# Whole games


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", ["jotto", *Mode])
def test_the_search_finds_the_optimum_of_a_small_list(game, seed):
    lexicon = look_alikes(seed)
    board = Board(Jotto(lexicon) if game == "jotto" else Wordle(lexicon, game))
    solution = Solver(effort="max").solve(board, 5)
    assert solution.total == optimum(board, 5)
    assert solution.lost == 0


@pytest.mark.parametrize("rules", [Mastermind(3, 3), Mastermind(3, 4, repeats=False)])
def test_the_search_finds_the_optimum_of_other_mastermind_sizes(rules):
    assert Solver().solve(Board(rules), 4).total == optimum(Board(rules), 4)


@pytest.mark.parametrize(
    ("strategy", "total", "worst"), [("minimax", 5801, 5), ("entropy", 5722, 6), ("parts", 5668, 6)]
)
def test_masterminds_published_totals(strategy, total, worst):
    solution = Solver(strategy).solve(Board(MASTERMIND), 8)
    assert solution.total == total
    assert solution.worst == worst


def test_the_search_nears_masterminds_optimum():
    assert 5625 <= Solver().solve(Board(MASTERMIND), 8).total <= 5630


def test_the_search_can_keep_mastermind_to_five_tries():
    assert Solver().solve(Board(MASTERMIND), 5, opener="RROY").lost == 0


@pytest.mark.parametrize("strategy", Strategy)
@pytest.mark.parametrize("mode", Mode)
def test_every_path_is_a_legal_game_that_cannot_have_seen_the_secret(strategy, mode):
    rules = Wordle(look_alikes(0, size=30), mode)
    solution = Solver(strategy).solve(Board(rules), 6)
    guess_after_clues = {}
    for secret, path in solution.paths.items():
        board = board_after(rules, secret, *path)
        assert board.solved
        for row, guess in enumerate(path):
            assert guess_after_clues.setdefault(board.clues[:row], guess) == guess

    assert Solver(strategy).solve(Board(rules), 6) == solution
    one_game = Solver(strategy).solve(Board(rules), 6, secrets=[secret])
    assert one_game.paths == {secret: path}


def test_a_lost_game_is_played_to_its_end_and_counted():
    solution = Solver().solve(Board(Wordle(Lexicon.of(IGHT))), 4)
    assert solution.total == 1 + 2 + 3 + 4 + 5 + 6
    assert solution.worst == 6
    assert solution.lost == 2


def test_an_unlikely_word_is_still_found():
    board = board_after(Wordle(load_lexicon("all")), "buist", "milky", "pound", "rates")
    assert set(board.candidates) >= {"buist", "quist"}
    assert Solver().solve(board, 3, secrets=["buist"]).lost == 0


def test_anagrams_are_one_candidate_when_they_win():
    rules = Jotto(Lexicon.of(["least", "steal", "stale", "crane"]), anagram_wins=True)
    paths = Solver().solve(Board(rules)).paths
    assert [len(path) for path in paths.values()] == [1, 1, 1, 2]


# Advice


def test_not_losing_comes_before_the_chance_to_win():
    board = Board(Wordle(Lexicon.of(IGHT, ["flams", "snarl"])))
    best = Solver().suggest(board, 3).suggestions[0]
    assert best.guess == "flams"
    assert best.risk == 0
    assert not best.candidate


def test_the_last_try_goes_for_the_win():
    board = Board(Wordle(Lexicon.of(IGHT, ["flams", "snarl"])))
    best = Solver().suggest(board, 1).suggestions[0]
    assert best.guess == "fight"
    assert best.risk == pytest.approx(5 / 6)


def test_a_suggestions_figures():
    board = Board(Wordle(Lexicon.of(IGHT, ["flams"])))
    advice = Solver().suggest(board, including=["night"])
    by_guess = {suggestion.guess: suggestion for suggestion in advice.suggestions}

    probe = by_guess["flams"]
    assert probe.expected == pytest.approx(13 / 6)
    assert probe.risk == 0
    assert probe.information == pytest.approx(4 / 6 * log2(6) + 2 / 6 * log2(3))
    assert probe.groups == 5
    assert probe.largest_group == 2
    assert probe.chance == 0

    candidate = by_guess["night"]
    assert candidate.information == pytest.approx(log2(6) - 5 / 6 * log2(5))
    assert candidate.groups == 2
    assert candidate.largest_group == 5
    assert candidate.chance == pytest.approx(1 / 6)


def test_the_likelier_word_is_tried_first():
    lexicon = replace(Lexicon.of(IGHT, ["flams"]), weights={"sight": 1})
    assert Solver().suggest(Board(Wordle(lexicon)), 6).suggestions[0].guess == "sight"


def test_a_quick_answer_comes_first_and_better_ones_after():
    steps = list(Solver().advise(Board(MASTERMIND), 8))
    assert steps[0].sampled
    assert not steps[-1].sampled

    progress = [advice.progress for advice in steps]
    assert progress == sorted(progress)
    assert progress[0] == 0
    assert progress[-1] == 1
    assert progress.count(1) == 1

    expected = [advice.suggestions[0].expected for advice in steps[1:]]
    assert expected[-1] == min(expected)
    assert expected[-1] < expected[0]


def test_it_can_be_cancelled():
    polls = count()
    solver = Solver(cancelled=lambda: next(polls) == 500)
    with pytest.raises(Cancelled):
        solver.suggest(Board(JOTTO))


def test_a_solved_board_gets_no_advice():
    board = board_after(WORDLE, "crane", "crane")
    assert Solver().suggest(board).suggestions == ()


def test_a_board_without_candidates_gets_no_advice():
    board = Board(WORDLE).with_clue("crane", (2, 2, 2, 2, 1))
    assert Solver().suggest(board).suggestions == ()


@pytest.mark.parametrize("strategy", ["search", "entropy"])
def test_several_boards_are_solved_together(strategy):
    round = Round.against(WORDLE, "story", "crane", "light", "mound", tries=9).play("slate")
    *_, (_, ended) = Solver(strategy).play_out(round)
    assert ended.won


@pytest.mark.parametrize("strategy", ["search", "entropy"])
def test_a_sure_win_on_one_of_several_boards_is_played_at_once(strategy):
    round = Round.against(WORDLE, "story", "crane", "light", "mound", tries=9)
    round = round.play("slate").play("crone").play("dummy").play("stork")
    assert Solver(strategy).suggest(round.boards, round.tries_left).suggestions[0].chance == 1


# The words that it may play


@pytest.mark.parametrize("strategy", Strategy)
def test_an_offensive_word_is_only_suggested_as_the_last_candidate(strategy):
    offensive = frozenset({"flams", "fight"})
    board = Board(Wordle(replace(Lexicon.of(IGHT, ["flams"]), offensive=offensive)))
    assert offensive.isdisjoint(guesses_in(Solver(strategy).suggest(board)))
    paths = Solver(strategy).solve(board).paths
    assert paths["fight"] == ("light", "might", "night", "right", "sight", "fight")


def test_everyday_words_are_known_and_defined():
    everyday = WORDLE.lexicon.everyday
    assert everyday >= {*WORDLE.lexicon.secrets, "tales", "baked"}
    assert everyday.isdisjoint({"horst", "bunco", "salet", "james", "calif"})
    assert everyday.isdisjoint(WORDLE.lexicon.offensive)
    assert all(map(define, everyday))


@pytest.mark.parametrize("strategy", ["search", "entropy"])
@pytest.mark.parametrize("rules", [WORDLE, JOTTO])
def test_the_everyday_vocabulary_is_kept_to(rules, strategy):
    board = board_after(rules, "story", "crane", "fuzzy")
    solver = Solver(strategy, "quick", vocabulary="everyday")
    for path in solver.solve(board, 12).paths.values():
        assert set(path) <= rules.lexicon.everyday
    advice_for_two = solver.suggest([board, board.rewound(1)])
    assert guesses_in(advice_for_two) <= rules.lexicon.everyday


@pytest.mark.parametrize("effort", ["quick", "exact"])
@pytest.mark.parametrize(("tries", "plays_rare_word"), [(2, True), (5, False)])
def test_a_rare_word_is_played_when_it_alone_is_safe(effort, tries, plays_rare_word):
    words = ["fight", "light", "might", "night", "sight"]
    lexicon = replace(Lexicon.of(words, ["flams"]), everyday=frozenset(words))
    solver = Solver(effort=effort, vocabulary="everyday")
    best = solver.suggest(Board(Wordle(lexicon)), tries).suggestions[0]
    assert (best.guess == "flams") == plays_rare_word
    assert best.risk == 0


# Samples


def test_beyond_its_memory_it_samples_and_says_so():
    solver = Solver(effort="quick", memory=2_000)
    assert solver.suggest(Board(SMALL_MASTERMIND)).sampled
    solution = solver.solve(Board(SMALL_MASTERMIND), 8)
    assert solution.sampled
    assert solution.lost == 0
    for secret, path in solution.paths.items():
        assert path[-1] == secret


@pytest.fixture
def living_tables(monkeypatch):
    """The solver's tables that are still in memory. The collector is off, so a cycle shows."""
    tables = weakref.WeakSet()

    def tracked_table(*arguments, **options):
        table = ReplyTable(*arguments, **options)
        tables.add(table)
        return table

    monkeypatch.setattr("core.solver.solver.ReplyTable", tracked_table)
    gc.disable()
    yield tables
    gc.enable()


@pytest.mark.parametrize("strategy", ["search", "parts"])
def test_a_sampled_job_reports_steady_progress_and_leaves_no_table_behind(strategy, living_tables):
    shares = [0]
    table_counts = []

    def note(share):
        shares.append(share)
        table_counts.append(len(living_tables))

    solver = Solver(strategy, "quick", memory=4_000)
    assert solver.solve(Board(SMALL_MASTERMIND), 8, progress=note).sampled
    assert max(table_counts) > 0
    assert len(living_tables) == 0
    assert shares[-1] == 1
    for earlier, later in pairwise(shares):
        assert -1e-9 < later - earlier < 0.15


# Rankings and reviews


def test_the_one_step_scores():
    board = Board(Wordle(Lexicon.of(["aaaab", "aabbc", "abcde"], ["zzzzz"])))
    ranking = rank(board, Strategy.LETTERS)
    scores = {
        strategy: dict(zip(ranking.guesses, column, strict=True))
        for strategy, column in ranking.scores.items()
    }
    assert scores["letters"] == {"abcde": 120, "aabbc": 100.5, "aaaab": 73.75, "zzzzz": 1.9375}
    assert scores["entropy"]["abcde"] == pytest.approx(log2(3))
    assert scores["spread"]["zzzzz"] == pytest.approx((9 / 243 - (3 / 243) ** 2) ** 0.5, abs=1e-6)
    assert scores["minimax"]["zzzzz"] == 3
    assert scores["parts"]["abcde"] == 3


@pytest.mark.parametrize("game", [Wordle, Jotto])
def test_a_secret_outside_the_answers_is_reviewed(game):
    rules = game(Lexicon.of(["crane", "slate"], ["buist", "moist"]))
    round = Round.against(rules, "buist", tries=6).play("moist").play("buist")
    turns = list(review(round, Solver()))
    assert [turn.before for turn in turns] == [2, 1]
    assert [turn.after for turn in turns] == [1, 1]
    assert [turn.won for turn in turns] == [False, True]


def test_a_secret_that_the_rules_forbid_is_not_reviewed():
    round = Round.against(Mastermind(repeats=False), "RRRR").play("ROYG")
    with pytest.raises(GameError, match="RRRR can't be the secret"):
        list(review(round, Solver()))
