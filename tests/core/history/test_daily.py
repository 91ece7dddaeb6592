from dataclasses import replace
from datetime import date, datetime, timedelta, timezone

import pytest

from assets import daily_words
from core import Game, Series, daily_date, daily_number, daily_streak, on_time, until_next_daily
from tests.histories import NOON, played_daily

DAY = timedelta(days=1)


def zone(hours):
    return timezone(timedelta(hours=hours))


def streak_of(records, days_later=0):
    return daily_streak(records, (NOON + days_later * DAY).date())


def test_numbers_follow_the_local_date():
    assert (daily_number(date(2025, 1, 1)), daily_date(366)) == (1, date(2026, 1, 1))
    chicago_evening = datetime(2026, 3, 7, 23, tzinfo=zone(-6))
    after_the_clocks_change = datetime(2026, 3, 9, 0, 30, tzinfo=zone(-5))
    assert daily_number(chicago_evening) == daily_number(date(2026, 3, 7))
    assert daily_number(after_the_clocks_change) == daily_number(chicago_evening) + 2


def test_time_to_the_next():
    assert until_next_daily(NOON + timedelta(minutes=30)) == timedelta(hours=11, minutes=30)


def test_no_repeat_until_the_pool_is_used_up():
    pool = daily_words()[:40]
    first, second = (
        [Series(Game.WORDLE).secrets(n + start, pool)[0] for n in range(40)] for start in (1, 41)
    )
    assert sorted(first) == sorted(second) == pool
    assert first != second


@pytest.mark.parametrize(("game", "secret"), [("wordle", "beast"), ("jotto", "layup")])
def test_a_day_keeps_its_word_in_every_release(game, secret):
    assert Series(Game(game)).secrets(daily_number(date(2026, 12, 25)), daily_words())[0] == secret


def test_a_streak_lasts_until_a_whole_day_is_missed():
    records = [played_daily(NOON - days * DAY) for days in (5, 4, 3, 1, 0)]
    assert [streak_of(records, later) for later in (0, 1, 2)] == [(2, 3), (2, 3), (0, 3)]


def test_a_loss_ends_it():
    assert streak_of([played_daily(NOON - DAY), played_daily(NOON, won=False)]) == (0, 1)


def test_a_past_day_neither_mends_nor_breaks():
    either_side = [played_daily(NOON - 2 * DAY), played_daily(NOON)]
    assert streak_of([*either_side, played_daily(NOON - DAY, late_by=1)]) == (1, 1)
    assert streak_of([*either_side, played_daily(NOON - 9 * DAY, won=False, late_by=9)]) == (1, 1)


def test_midnight_may_interrupt_a_round_but_a_week_may_not():
    record = played_daily(NOON)
    assert streak_of([replace(record, ended=NOON + DAY)], 1) == (1, 1)
    assert streak_of([replace(record, ended=NOON + 7 * DAY)], 7) == (0, 0)


def test_flying_across_time_zones_keeps_it():
    auckland = datetime(2026, 3, 24, 0, 10, tzinfo=zone(13))
    honolulu = datetime(2026, 3, 25, 23, 50, tzinfo=zone(-10))  # seventy hours later
    assert daily_streak(map(played_daily, (auckland, honolulu)), honolulu.date()) == (2, 2)
    assert daily_streak([played_daily(auckland)], date(2026, 3, 23)) == (1, 1)


@pytest.mark.parametrize(("days", "counts"), [(0, True), (1, True), (2, False)])
def test_a_daily_that_was_opened_on_its_day_has_one_day_of_grace(days, counts):
    assert on_time(replace(played_daily(NOON), ended=NOON + timedelta(days))) is counts
