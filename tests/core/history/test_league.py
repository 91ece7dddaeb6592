"""A league's ratings, claims, streaks and days."""

from datetime import date
from random import Random

import pytest

from core import GameError
from core.history.league import MOST_PLAYERS, League, Tally, Unrated
from core.history.league.students_t import critical_t
from tests.groups import Habits, coverage, games_from, share_told_apart

LONG_AFTER = date(2025, 1, 15)


def league_of(today=LONG_AFTER, **scores_by_player):
    return League(games_from(scores_by_player), today)


def standings_of(**scores_by_player):
    return {standing.name: standing for standing in league_of(**scores_by_player).standings}


def test_skipping_the_hard_days_moves_nobody_up():
    standings = standings_of(Ana="3636363636", Ben="3 3 3 3 3 ")
    assert standings["Ben"].mean < standings["Ana"].mean
    assert standings["Ben"].rating.value == 0
    assert standings["Ben"].posted == 0.5


def test_the_strength_of_those_who_posted_the_same_day_moves_nobody():
    standings = standings_of(
        Ana="2222222222     ",
        Ben="44444     44444",
        Cy="     44444     ",
        Di="          66666",
    )
    assert standings["Ana"].rating.value == pytest.approx(-2)
    assert standings["Ben"].rating.value == pytest.approx(0)
    assert standings["Cy"].rating.value == pytest.approx(0)
    assert standings["Di"].rating.value == pytest.approx(2)


def test_a_day_with_one_player_is_no_evidence():
    before = standings_of(Ana="34534", Ben="44444")
    after = standings_of(Ana="34534111", Ben="44444")
    assert after["Ana"].rating == before["Ana"].rating
    assert after["Ana"].games == 8


def test_two_lucky_games_leave_a_newcomer_unrated_at_the_foot():
    league = league_of(Ana="4444444444", Ben="4545454545", Cy="        11")
    assert [standing.name for standing in league.standings] == ["Ana", "Ben", "Cy"]
    newcomer = league.standings[-1]
    assert newcomer.why_unrated is Unrated.TOO_FEW_GAMES
    assert newcomer.posted == 1


def test_players_who_never_met_the_main_group_are_not_rated_beside_it():
    standings = standings_of(Ana="444444", Ben="555555", Cy="      22222", Di="      33333")
    assert standings["Ana"].rating.value == pytest.approx(-0.5)
    assert standings["Cy"].why_unrated is Unrated.NOT_LINKED


def test_two_halves_that_met_once_are_not_told_apart_by_that_day():
    standings = standings_of(
        Ana="34" * 20 + "3",
        Ben="43" * 20,
        Cy=" " * 40 + "5" + "34" * 20,
        Di=" " * 41 + "43" * 20,
    )
    assert standings["Ana"].rating.value < standings["Cy"].rating.value
    assert standings["Ana"].better_than == []


def test_a_few_identical_days_are_not_certainty():
    ana = standings_of(Ana="333", Ben="444")["Ana"]
    assert ana.rating.high > 0
    assert ana.better_than == []


def test_a_steady_gap_is_evidence():
    league = league_of(Ana="3434" * 10, Ben="4455" * 10)
    assert league.standings[0].better_than == ["Ben"]
    assert league.head_to_head("Ben", "Ana").better == "Ana"


def test_an_erratic_player_has_a_wider_interval():
    standings = standings_of(Ana="44" * 30, Ben="44" * 30, Cy="44" * 30, Di="26" * 30)
    assert standings["Di"].rating.margin > 1.5 * standings["Ana"].rating.margin


def test_only_the_first_game_of_a_puzzle_counts():
    league = League(games_from({"Ana": "5"}) + games_from({"Ana": "1"}), LONG_AFTER)
    assert [game.guesses for game in league.games] == [5]


def test_a_top_score_needs_a_win_and_somebody_to_beat():
    ana = standings_of(Ana="34X52", Ben="44X3")["Ana"]
    assert ana.wins == 4
    assert ana.top_scores == 2


@pytest.mark.parametrize(
    ("scores", "current", "longest"),
    [("444X44", 2, 3), ("444 44", 2, 3), ("44444", 5, 5), ("4444", 0, 4), ("44444X", 0, 5)],
)
def test_streaks_stand_as_on_the_groups_last_day(scores, current, longest):
    ana = standings_of(Ana=scores, Ben="444444")["Ana"]
    assert ana.streak == current
    assert ana.best_streak == longest


def test_a_head_to_head_counts_only_the_puzzles_that_both_played():
    record = league_of(Ana="3345X1", Ben="4444X").head_to_head("Ana", "Ben")
    assert record.results == Tally(ahead=2, level=2, behind=1)
    assert record.gap == pytest.approx(-0.2)
    assert record.better is None


def test_the_hardest_day_allows_for_who_played():
    league = league_of(Ana="222224 ", Ben="222224 ", Cy="55555 5", Di="55555 5")
    hardest = league.hardest_days[0]
    assert hardest.day == date(2024, 3, 6)
    assert hardest.mean == 4
    assert hardest.difficulty == pytest.approx(5.5)


def test_a_chat_that_has_ended_shows_its_last_month():
    league = league_of(Ana="3" * 31 + "55555", Ben="4" * 36)
    ana = league.standings[0]
    assert league.month == date(2024, 4, 1)
    assert ana.month.games == 5
    assert ana.month.rating == pytest.approx(0.5)


def test_a_strong_players_absence_does_not_flatter_the_month():
    ben = standings_of(Ana="2" * 31, Ben="5" * 36, Cy="5" * 36)["Ben"]
    assert ben.month.rating == pytest.approx(ben.rating.value)


def test_costs_show_who_played_better_whoever_was_luckier():
    costs = {"Ana": 0.1, "Ben": 0.8}
    games = games_from({"Ana": "4" * 12, "Ben": "3" * 12})
    league = League([game._replace(cost=costs[game.player]) for game in games], LONG_AFTER)
    record = league.head_to_head("Ana", "Ben")
    assert record.better == "Ben"
    assert record.better_chooser == "Ana"
    assert record.choices == Tally(ahead=12, level=0, behind=0)


def test_a_league_may_be_empty():
    league = league_of()
    assert league.standings == []
    assert league.hardest_days == []


def test_too_many_names_are_refused():
    with pytest.raises(GameError, match="1,001 different names"):
        league_of(**{f"P{number}": "4" for number in range(MOST_PLAYERS + 1)})


@pytest.mark.parametrize(
    ("chance", "freedom", "published"),
    [(0.05, 1, 12.706), (0.05, 10, 2.228), (0.001, 5, 6.869), (0.05, 1000, 1.962)],
)
def test_students_t_agrees_with_the_published_tables(chance, freedom, published):
    assert critical_t(chance, freedom) == pytest.approx(published, abs=0.001)


AWKWARD = Habits(players=6, days=30, skips_hard_days=True, joins_late=True, luck=(0.7, 1.2))


def test_the_intervals_hold_the_truth_about_95_times_in_100():
    assert coverage(AWKWARD, 200, Random(1)) == pytest.approx(0.95, abs=0.02)


def test_equal_players_are_seldom_told_apart():
    assert share_told_apart(AWKWARD._replace(spread_of_skills=0), 200, Random(1)) <= 0.05


def test_four_games_give_no_rating_for_the_month():
    ana = standings_of(Ana="3" * 35, Ben="4" * 35)["Ana"]
    assert ana.month.games == 4
    assert ana.month.rating is None
