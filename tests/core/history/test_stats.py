from dataclasses import replace

import pytest

from core import Record, Rival, Setup, Source, Stats, Streak, by_variant, openers, streak, trend
from tests.histories import NOON, played

WORDLE = Setup("wordle")
IN_ONE = played(WORDLE, "crane", ["crane"])
IN_TWO = played(WORDLE, "crane", ["slate", "crane"])
LOST = played(WORDLE, "crane", ["slate"], give_up=True)


def test_figures():
    stats = Stats.of([IN_ONE, LOST, IN_TWO], tries=6)
    assert stats.played == 3
    assert stats.won == 2
    assert stats.win_percent == 66
    assert stats.mean_guesses == 1.5
    assert stats.distribution == {1: 1, 2: 1, 3: 0, 4: 0, 5: 0, 6: 0}
    assert stats.latest == 2


def test_no_rounds():
    stats = Stats.of([], tries=2)
    assert stats.win_percent == 0
    assert stats.mean_guesses is None
    assert stats.latest is None
    assert streak([]) == Streak(current=0, best=0)
    assert trend([], points=5) == []
    assert openers([], most=3) == {}


def test_streak():
    assert streak([IN_ONE, IN_ONE, IN_TWO, LOST, IN_TWO]) == Streak(current=1, best=3)
    assert streak([IN_ONE, LOST]) == Streak(current=0, best=1)


def test_variants_with_other_odds_are_kept_apart_and_unfinished_rounds_left_out():
    hard = played(Setup("wordle", mode="hard", tries=5), "crane", ["crane"])
    chosen = played(WORDLE, "crane", ["crane"], source=Source.CHOSEN)
    unfinished = played(WORDLE, "crane", ["slate"])
    groups = by_variant([hard, IN_ONE, chosen, LOST, unfinished])
    counts = {variant.name: len(records) for variant, records in groups.items()}
    assert counts == {"standard": 2, "hard mode, 5 tries": 1, "from a friend": 1}


def test_trend_counts_a_loss_as_one_try_too_many():
    assert trend([IN_ONE, IN_TWO, IN_ONE, LOST], points=2) == [1.5, 4]
    assert trend([IN_ONE, IN_TWO], points=10) == [1, 2]


def test_openers():
    favourites = openers([IN_ONE, IN_TWO, LOST], most=1)
    assert list(favourites) == ["slate"]
    assert favourites["slate"].played == 2
    assert favourites["slate"].win_percent == 50


@pytest.mark.parametrize(("win", "loss"), [(3, 9), (12, 13)])
def test_without_a_limit_on_tries_a_quick_loss_is_worse_than_any_win(win, loss):
    unlimited = Setup("wordle", adversary=True)
    gave_up = Record("lost", unlimited, ("crane",), NOON, ended=NOON)
    won = replace(gave_up, guesses=("fuzzy",) * (win - 1) + ("crane",))
    winner = Rival("slate", opens=True, guesses=("slate",), replies=("solved",))
    duel = replace(gave_up, setup=Setup("jotto", opponent="expert"), rival=winner)
    assert trend([won, gave_up, duel], points=3) == [win, loss, loss]


def test_no_bar_is_kept_for_a_win_sooner_than_any_against_the_adversary():
    against_adversary = replace(IN_TWO, setup=Setup("wordle", adversary=True))
    assert min(Stats.of([against_adversary], tries=6).possible_wins) == 2
    assert min(Stats.of([IN_TWO], tries=6).possible_wins) == 1


def test_no_bar_is_kept_for_fewer_guesses_than_boards():
    won = played(Setup("wordle", boards=2), "crane,slate", ["moist", "crane", "slate"])
    assert min(Stats.of([won], tries=7, boards=2).possible_wins) == 2
