from dataclasses import replace
from datetime import date, datetime, timedelta, timezone

import pytest

from assets import daily_words
from core import (
    Game,
    Series,
    Streak,
    daily_date,
    daily_number,
    daily_streak,
    on_time,
    until_next_daily,
)
from tests.histories import NOON, played_daily

DAY = timedelta(days=1)


def zone(hours):
    return timezone(timedelta(hours=hours))


def streak_of(records, days_later=0):
    return daily_streak(records, (NOON + days_later * DAY).date())


def test_numbers_count_from_the_first_day_of_2025():
    assert daily_number(date(2025, 1, 1)) == 1
    assert daily_date(366) == date(2026, 1, 1)


def test_numbers_follow_the_local_date():
    chicago_evening = datetime(2026, 3, 7, 23, tzinfo=zone(-6))
    after_the_clocks_change = datetime(2026, 3, 9, 0, 30, tzinfo=zone(-5))
    assert daily_number(chicago_evening) == daily_number(date(2026, 3, 7))
    assert daily_number(after_the_clocks_change) == daily_number(chicago_evening) + 2


def test_time_to_the_next():
    assert until_next_daily(NOON + timedelta(minutes=30)) == timedelta(hours=11, minutes=30)


def test_no_repeat_until_the_pool_is_used_up():
    pool = daily_words()[:40]
    secrets = [Series(Game.WORDLE).secrets(number, pool)[0] for number in range(1, 81)]
    first_cycle = secrets[:40]
    second_cycle = secrets[40:]
    assert sorted(first_cycle) == pool
    assert sorted(second_cycle) == pool
    assert first_cycle != second_cycle


@pytest.mark.parametrize(("game", "secret"), [("wordle", "beast"), ("jotto", "layup")])
def test_a_day_keeps_its_word_in_every_release(game, secret):
    christmas = daily_number(date(2026, 12, 25))
    assert Series(Game(game)).secrets(christmas, daily_words()) == (secret,)


def test_a_streak_lasts_until_a_whole_day_is_missed():
    records = [played_daily(NOON - days * DAY) for days in (5, 4, 3, 1, 0)]
    assert streak_of(records) == Streak(current=2, best=3)
    assert streak_of(records, days_later=1) == Streak(current=2, best=3)
    assert streak_of(records, days_later=2) == Streak(current=0, best=3)


def test_a_loss_ends_a_streak():
    records = [played_daily(NOON - DAY), played_daily(NOON, won=False)]
    assert streak_of(records) == Streak(current=0, best=1)


def test_a_past_day_neither_mends_nor_breaks_a_streak():
    either_side = [played_daily(NOON - 2 * DAY), played_daily(NOON)]
    late_win = played_daily(NOON - DAY, late_by=1)
    late_loss = played_daily(NOON - 9 * DAY, won=False, late_by=9)
    assert streak_of([*either_side, late_win]) == Streak(current=1, best=1)
    assert streak_of([*either_side, late_loss]) == Streak(current=1, best=1)


def test_midnight_may_interrupt_a_round_but_a_week_may_not():
    next_day = replace(played_daily(NOON), ended=NOON + DAY)
    next_week = replace(played_daily(NOON), ended=NOON + 7 * DAY)
    assert streak_of([next_day], days_later=1) == Streak(current=1, best=1)
    assert streak_of([next_week], days_later=7) == Streak(current=0, best=0)


def test_flying_across_time_zones_keeps_a_streak():
    auckland = played_daily(datetime(2026, 3, 24, 0, 10, tzinfo=zone(13)))
    honolulu = played_daily(datetime(2026, 3, 25, 23, 50, tzinfo=zone(-10)))  # seventy hours later
    assert daily_streak([auckland, honolulu], honolulu.day) == Streak(current=2, best=2)
    assert daily_streak([auckland], auckland.day - DAY) == Streak(current=1, best=1)


@pytest.mark.parametrize(("days", "counts"), [(0, True), (1, True), (2, False)])
def test_a_daily_that_was_opened_on_its_day_has_one_day_of_grace(days, counts):
    assert on_time(replace(played_daily(NOON), ended=NOON + timedelta(days))) is counts
