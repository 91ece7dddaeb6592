import gc
from dataclasses import replace
from functools import cache
from itertools import pairwise
from math import inf, log2
from random import Random

import pytest

from assets import load_lexicon
from core import (
    Board,
    Cancelled,
    Clue,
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

IGHT = ["fight", "light", "might", "night", "right", "sight"]


def small(seed, size=9):
    """Words alike enough to make a solver think."""
    words = Random(seed).sample(
        [word for word in WORDLE.lexicon.secrets if word[1:3] in ("at", "ar")], 2 * size
    )
    return Lexicon.of(words[:size], words)


def optimum(rules, tries):
    """The least total of guesses without a loss, by trying everything."""

    def legal(guess, clues):
        try:
            return rules.accept(guess, clues)
        except GameError:
            return None

    @cache
    def least(secrets, tries, clues):
        best = inf
        for guess in rules.lexicon.guesses if tries else ():
            groups = rules.groups(guess, [secret for secret in secrets if secret != guess])
            if legal(guess, clues) and (guess in secrets or len(groups) > 1):
                bound = getattr(rules, "mode", Mode.NORMAL) is not Mode.NORMAL
                rest = (
                    least(tuple(group), tries - 1, (*clues, Clue(guess, reply)) if bound else ())
                    for reply, group in groups.items()
                )
                best = min(best, len(secrets) + sum(rest))
        return best

    return least(tuple(rules.lexicon.secrets), tries, ())


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "make",
    [
        Wordle,
        Jotto,
        lambda words: Wordle(words, Mode.HARD),
        lambda words: Wordle(words, Mode.STRICT),
    ],
)
def test_the_search_finds_the_optimum_of_a_small_list(make, seed):
    rules = make(small(seed))
    solution = Solver(effort="max").solve(Board(rules), 5)
    assert (solution.total, solution.lost) == (optimum(rules, 5), 0)


@pytest.mark.parametrize(
    ("strategy", "total", "worst"), [("minimax", 5801, 5), ("entropy", 5722, 6), ("parts", 5668, 6)]
)
def test_masterminds_published_totals(strategy, total, worst):
    solution = Solver(strategy).solve(Board(MASTERMIND), 8)
    assert (solution.total, solution.worst) == (total, worst)


def test_the_search_nears_masterminds_optimum_and_can_keep_to_five_tries():
    assert 5625 <= Solver().solve(Board(MASTERMIND), 8).total <= 5630
    assert Solver().solve(Board(MASTERMIND), 5, opener="RROY").lost == 0


@pytest.mark.parametrize("strategy", Strategy)
@pytest.mark.parametrize("mode", Mode)
def test_every_path_is_a_legal_game_that_cannot_have_seen_the_secret(strategy, mode):
    rules = Wordle(small(0, 30), mode)
    solution, choices = Solver(strategy).solve(Board(rules), 6), {}
    for secret, path in solution.paths.items():
        board = board_after(rules, secret, *path)
        assert board.solved
        for row, guess in enumerate(path):
            assert choices.setdefault(board.clues[:row], guess) == guess
    assert Solver(strategy).solve(Board(rules), 6) == solution
    assert Solver(strategy).solve(Board(rules), 6, secrets=[secret]).paths == {secret: path}


def test_first_dont_lose():
    board = Board(Wordle(Lexicon.of(IGHT, ["flams", "snarl"])))
    best = Solver().suggest(board, 3).suggestions[0]
    assert (best.guess, best.risk, best.candidate) == ("flams", 0, False)
    last = Solver().suggest(board, 1).suggestions[0]
    assert (last.guess, last.risk) == ("fight", pytest.approx(5 / 6))


def test_a_lost_game_is_played_to_its_end_and_counted():
    solution = Solver().solve(Board(Wordle(Lexicon.of(IGHT))), 4)
    assert (solution.total, solution.worst, solution.lost) == (21, 6, 2)


def test_a_suggestions_figures():
    board = Board(Wordle(Lexicon.of(IGHT, ["flams"])))
    figures = {s.guess: s for s in Solver().suggest(board, including=["night"]).suggestions}
    bits = 4 / 6 * log2(6) + 2 / 6 * log2(3)
    assert figures["flams"][1:] == pytest.approx((13 / 6, 0, bits, 5, 2, 0))
    assert figures["night"][3:] == pytest.approx((log2(6) - 5 / 6 * log2(5), 2, 5, 1 / 6))


def test_the_likelier_word_is_tried_first_and_the_unlikely_one_still_found():
    rules = Wordle(load_lexicon("all"))
    board = board_after(rules, "buist", "milky", "pound", "rates")
    assert set(board.candidates) >= {"buist", "quist"}
    assert Solver().solve(board, 3, secrets=["buist"]).lost == 0
    weighted = Wordle(replace(Lexicon.of(IGHT, ["flams"]), weights={"sight": 1}))
    assert Solver().suggest(Board(weighted), 6).suggestions[0].guess == "sight"


@pytest.mark.parametrize("strategy", Strategy)
def test_an_offensive_word_is_only_suggested_as_the_last_candidate(strategy):
    rules = Wordle(replace(Lexicon.of(IGHT, ["flams"]), offensive=frozenset({"flams", "fight"})))
    assert not rules.lexicon.offensive & {
        s.guess for s in Solver(strategy).suggest(Board(rules)).suggestions
    }
    paths = Solver(strategy).solve(Board(rules)).paths
    assert paths["fight"] == (*sorted(IGHT[1:]), "fight")


def test_a_quick_answer_comes_first_and_better_ones_after():
    advice = list(Solver().advise(Board(MASTERMIND), 8))
    assert (advice[0].sampled, advice[-1].sampled) == (True, False)
    progress = [each.progress for each in advice]
    assert progress == sorted(progress)
    assert (progress[0], progress[-1], progress.count(1)) == (0, 1, 1)
    best = [each.suggestions[0].expected for each in advice[1:]]
    assert best[-1] == min(best) < best[0]


def test_it_can_be_cancelled():
    polls = iter(range(1000))
    with pytest.raises(Cancelled):
        Solver(cancelled=lambda: next(polls) == 500).suggest(Board(JOTTO))


def test_beyond_its_memory_it_samples_and_says_so():
    solver = Solver(effort="quick", memory=40_000)
    assert solver.suggest(Board(MASTERMIND)).sampled
    solution = solver.solve(Board(MASTERMIND), 8)
    assert (solution.sampled, solution.lost) == (True, 0)
    assert all(path[-1] == secret for secret, path in solution.paths.items())


def test_nothing_to_advise():
    for board in (
        board_after(WORDLE, "crane", "crane"),
        Board(WORDLE).with_clue("crane", (2, 2, 2, 2, 1)),
    ):
        assert Solver().suggest(board).suggestions == ()


def test_anagrams_are_one_candidate_when_they_win():
    rules = Jotto(Lexicon.of(["least", "steal", "stale", "crane"]), anagram_wins=True)
    paths = Solver().solve(Board(rules)).paths
    assert [len(path) for path in paths.values()] == [1, 1, 1, 2]


@pytest.mark.parametrize("strategy", ["search", "entropy"])
def test_several_boards_are_solved_together(strategy):
    round = Round.against(WORDLE, "story", "crane", "light", "mound", tries=9).play("slate")
    *_, (_, ended) = Solver(strategy).play_out(round)
    assert ended.won
    sure = round.play("crone").play("dummy").play("stork")
    assert Solver(strategy).suggest(sure.boards, sure.tries_left).suggestions[0].chance == 1


def test_the_one_step_scores():
    ranking = rank(
        Board(Wordle(Lexicon.of(["aaaab", "aabbc", "abcde"], ["zzzzz"]))), Strategy.LETTERS
    )
    scores = {
        name: dict(zip(ranking.guesses, column, strict=True))
        for name, column in ranking.scores.items()
    }
    assert scores["letters"] == {"abcde": 120, "aabbc": 100.5, "aaaab": 73.75, "zzzzz": 1.9375}
    assert scores["entropy"]["abcde"] == pytest.approx(log2(3))
    assert scores["spread"]["zzzzz"] == pytest.approx((9 / 243 - (3 / 243) ** 2) ** 0.5, abs=1e-6)
    assert (scores["minimax"]["zzzzz"], scores["parts"]["abcde"]) == (3, 3)


def test_other_mastermind_sizes():
    for rules in (Mastermind(3, 3), Mastermind(3, 4, repeats=False)):
        assert Solver().solve(Board(rules), 4).total == optimum(rules, 4)


@pytest.mark.parametrize("game", [Wordle, Jotto])
def test_a_secret_outside_the_answers_is_reviewed(game):
    rules = game(Lexicon.of(["crane", "slate"], ["buist", "moist"]))
    round = Round.against(rules, "buist", tries=6).play("moist").play("buist")
    turns = list(review(round, Solver()))
    assert [(turn.before, turn.after, turn.won) for turn in turns] == [(2, 1, False), (1, 1, True)]


def test_a_secret_that_the_rules_forbid_is_not_reviewed():
    round = Round.against(Mastermind(repeats=False), "RRRR").play("ROYG")
    with pytest.raises(GameError, match="RRRR can't be the secret"):
        list(review(round, Solver()))


@pytest.mark.parametrize("strategy", ["search", "parts"])
def test_a_sampled_job_reports_steady_progress_and_leaves_no_table_behind(strategy):
    shares = []
    gc.collect()
    gc.disable()
    known = {id(each) for each in gc.get_objects() if isinstance(each, ReplyTable)}  # the coach's
    try:
        solver = Solver(strategy, "quick", memory=100_000)
        assert solver.solve(Board(MASTERMIND), 8, progress=shares.append).sampled
        tables = [t for t in gc.get_objects() if isinstance(t, ReplyTable) and id(t) not in known]
    finally:
        gc.enable()
    assert (tables, shares[-1]) == ([], 1)
    assert all(-1e-9 < later - earlier < 0.15 for earlier, later in pairwise([0, *shares]))


@pytest.mark.parametrize("rules", [WORDLE, JOTTO])
def test_a_long_list_is_narrowed_as_by_scoring_each_word(rules):
    rng, words = Random(0), rules.lexicon.guesses
    for guess, secret in [
        ("geese", "eerie"),
        ("least", "steal"),
        *(rng.sample(words, 2) for _ in range(9)),
    ]:
        reply = rules.score(guess, secret)
        assert list(rules.fitting(Clue(guess, reply), words)) == rules.groups(guess, words)[reply]
