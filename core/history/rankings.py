"""Sorting and searching past rounds: by date, by the quality of play, or by luck."""

from collections.abc import Callable, Sequence
from enum import StrEnum

from core.history.record import Record
from core.history.stats import Played

_FEWEST_TURNS_TO_SHOW_SKILL = 3  # a win in one or two has too few decisions to show anything


class Order(StrEnum):
    """A way of listing past rounds."""

    LATEST = "latest"
    BEST = "best"
    """Wins, with those that lost the fewest expected guesses to poor choices first."""
    COSTLIEST = "costliest"
    LUCKIEST = "luckiest"
    UNLUCKIEST = "unluckiest"
    NARROWEST = "narrowest"
    """Wins on the last try, with the luckiest winning guess first."""


def _quality_of_win(record: Record) -> float | None:
    """Return a sort key that is higher for a better played win.

    A round's `cost` is how many guesses its mistakes wasted, compared with best play, so the key
    is minus the cost. It is None for a round that was lost, or won too quickly to show any skill.
    """
    if record.won and record.turns >= _FEWEST_TURNS_TO_SHOW_SKILL:
        return -record.cost
    return None


def _luck_on_last_try(record: Record) -> float | None:
    """Return how lucky the winning guess was, in guesses saved compared with an average reply.

    Return None unless the round has been reviewed and was won on its last try.
    """
    if record.verdicts and record.won and record.turns == record.setup.tries:
        return record.verdicts[-1].saved
    return None


# The value by which each order ranks a record, the highest first. None leaves the record out.
_SORT_KEYS: dict[Order, Callable[[Record], float | None]] = {
    Order.BEST: _quality_of_win,
    Order.COSTLIEST: lambda record: record.cost,
    Order.LUCKIEST: lambda record: record.saved,
    Order.UNLUCKIEST: lambda record: -record.saved,
    Order.NARROWEST: _luck_on_last_try,
}


def ranked(played: Sequence[Played], order: Order) -> list[Played]:
    """Sort past rounds, which are given oldest first, into an order. Ties go to the latest.

    Every order but `LATEST` depends on a review, and so leaves out the rounds that have none, as
    well as those that the order doesn't apply to.
    """
    latest_first = list(reversed(played))
    if order is Order.LATEST:
        return latest_first
    # An imported result that has only a score isn't a `Record`, and can't have been reviewed.
    records = [record for record in latest_first if isinstance(record, Record)]
    reviewed = [record for record in records if record.rated]  # reviewed, and not given up
    value_of = _SORT_KEYS[order]  # it returns None for a round that the order doesn't apply to
    valued: list[tuple[float, Record]] = []
    for record in reviewed:
        value = value_of(record)
        if value is not None:
            valued.append((value, record))
    valued.sort(key=lambda pair: pair[0], reverse=True)
    return [record for _value, record in valued]


def containing(played: Sequence[Played], *texts: str) -> list[Played]:
    """Return the rounds in which a secret or a guess contains any of these texts."""
    return [record for record in played if isinstance(record, Record) and _has_any(record, texts)]


def _has_any(record: Record, texts: Sequence[str]) -> bool:
    words = record.secrets + record.guesses
    return any(text in word for word in words for text in texts)
