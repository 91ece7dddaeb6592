"""The rate limiter, and each player's share of the processor."""

from itertools import count

import pytest

from app.session.accounts import quotas
from app.session.accounts.limits import Rate, RateLimiter
from app.session.accounts.quotas import Quota, TooBusy
from core import Cancelled
from tests.histories import NOON


def test_an_allowance_refills_up_to_its_burst():
    seconds = 0
    allowance = RateLimiter(Rate(burst=3, each_second=1), lambda: seconds)
    assert allowance.take(2)
    assert not allowance.take(2)
    assert allowance.take(1)

    seconds = 100
    assert allowance.left == 3
    assert allowance.is_full


def test_work_is_cut_off_at_the_limit_and_keeps_what_it_had_found(monkeypatch):
    def count_until_stopped(stop):
        for number in count():
            if stop():
                raise Cancelled
            yield number

    four_seconds_at_each_look = count(step=4).__next__
    monkeypatch.setattr(quotas, "thread_time", four_seconds_at_each_look)
    quota = Quota(clock=lambda: NOON, stop=lambda: False)
    assert quota.run(count_until_stopped) == [0, 1]
    with pytest.raises(TooBusy, match="more thought than I can spare"):
        quota.run(count_until_stopped, most_seconds=1)
