"""Past rounds in an order: by their day, or by how well or luckily they were played."""

from collections.abc import Callable, Sequence
from enum import StrEnum

from core.history.record import Record
from core.history.stats import Played

_FEWEST_TURNS_FOR_BEST = 3  # a win in one or two has too few decisions to show anything


class Order(StrEnum):
    """A way of listing past rounds."""

    LATEST = "latest"
    BEST = "best"
    """Wins, by how little their decisions cost."""
    COSTLIEST = "costliest"
    LUCKIEST = "luckiest"
    UNLUCKIEST = "unluckiest"
    NARROWEST = "narrowest"
    """Wins on the last try, by how much that guess still left to chance."""


def _cheapness_of_win(record: Record) -> float | None:
    """Return a figure that is higher the less a win cost, or None for a loss or a quick win."""
    if record.won and record.turns >= _FEWEST_TURNS_FOR_BEST:
        return -record.cost
    return None


def _luck_on_last_try(record: Record) -> float | None:
    """Return the guesses that the winning reply saved, if the win came on the last try."""
    if record.verdicts and record.won and record.turns == record.setup.tries:
        return record.verdicts[-1].saved
    return None


# The figure by which each order ranks a record, the highest first. None leaves the record out.
_FIGURES: dict[Order, Callable[[Record], float | None]] = {
    Order.BEST: _cheapness_of_win,
    Order.COSTLIEST: lambda record: record.cost,
    Order.LUCKIEST: lambda record: record.saved,
    Order.UNLUCKIEST: lambda record: -record.saved,
    Order.NARROWEST: _luck_on_last_try,
}


def ranked(played: Sequence[Played], order: Order) -> list[Played]:
    """Put rounds that come oldest first into an order. Among equals, the latest comes first.

    Only reviewed rounds have a cost and luck, so orders by those leave the others out.
    """
    latest_first = list(reversed(played))
    if order is Order.LATEST:
        return latest_first
    figures: dict[int, float] = {}
    for index, record in enumerate(latest_first):
        if isinstance(record, Record) and record.rated:
            figure = _FIGURES[order](record)
            if figure is not None:
                figures[index] = figure
    highest_first = sorted(figures, key=lambda index: figures[index], reverse=True)
    return [latest_first[index] for index in highest_first]


def having(played: Sequence[Played], *texts: str) -> list[Played]:
    """Return the rounds that have any of these texts in a secret or a guess."""
    return [record for record in played if isinstance(record, Record) and _has_any(record, texts)]


def _has_any(record: Record, texts: Sequence[str]) -> bool:
    words = record.secrets + record.guesses
    return any(text in word for word in words for text in texts)
