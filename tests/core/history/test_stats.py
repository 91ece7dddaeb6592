from dataclasses import replace

import pytest

from core import Record, Rival, Setup, Source, Stats, by_variant, openers, streak, trend
from tests.histories import NOON, played

WORDLE = Setup("wordle")
IN_ONE = played(WORDLE, "crane", ["crane"])
IN_TWO = played(WORDLE, "crane", ["slate", "crane"])
LOST = played(WORDLE, "crane", ["slate"], give_up=True)


def test_figures():
    stats = Stats.of([IN_ONE, LOST, IN_TWO], tries=6)
    assert (stats.played, stats.won, stats.win_percent, stats.mean_guesses) == (3, 2, 66, 1.5)
    assert stats.distribution == {1: 1, 2: 1, 3: 0, 4: 0, 5: 0, 6: 0}
    assert stats.latest == 2


def test_no_rounds():
    stats = Stats.of([], tries=2)
    assert (stats.win_percent, stats.mean_guesses, stats.latest) == (0, None, None)
    assert (streak([]), trend([], 5), openers([], 3)) == ((0, 0), [], {})


def test_streak():
    assert streak([IN_ONE, IN_ONE, IN_TWO, LOST, IN_TWO]) == (1, 3)
    assert streak([IN_ONE, LOST]) == (0, 1)


def test_variants_with_other_odds_are_kept_apart_and_unfinished_rounds_left_out():
    hard = played(Setup("wordle", mode="hard", tries=5), "crane", ["crane"])
    chosen = played(WORDLE, "crane", ["crane"], source=Source.CHOSEN)
    groups = by_variant([hard, IN_ONE, chosen, LOST, played(WORDLE, "crane", ["slate"])])
    counts = {variant.name: len(records) for variant, records in groups.items()}
    assert counts == {"standard": 2, "hard mode, 5 tries": 1, "from a friend": 1}


def test_trend_counts_a_loss_as_one_try_too_many():
    assert trend([IN_ONE, IN_TWO, IN_ONE, LOST], 2) == [1.5, 4]
    assert trend([IN_ONE, IN_TWO], 10) == [1, 2]


def test_openers():
    favourites = openers([IN_ONE, IN_TWO, LOST], most=1)
    assert [(guess, s.played, s.win_percent) for guess, s in favourites.items()] == [
        ("slate", 2, 50)
    ]


@pytest.mark.parametrize(("win", "loss"), [(3, 9), (12, 13)])
def test_without_a_limit_on_tries_a_quick_loss_is_worse_than_any_win(win, loss):
    unlimited = Setup("wordle", adversary=True)
    gave_up = Record("lost", unlimited, ("crane",), NOON, ended=NOON)
    won = replace(gave_up, guesses=("fuzzy",) * (win - 1) + ("crane",))
    beaten = Rival("slate", True, ("slate",), ("solved",))
    duel = replace(gave_up, setup=Setup("jotto", opponent="expert"), rival=beaten)
    assert trend([won, gave_up, duel], 3) == [win, loss, loss]
