"""Past rounds in an order: by their day, or as a player's records."""

from collections.abc import Callable, Sequence
from enum import StrEnum

from core.history.record import Record
from core.history.stats import Played


class Order(StrEnum):
    LATEST = "latest"
    BEST = "best"
    """The cheapest decisions. A win in one or two has too few to show anything."""
    COSTLIEST = "costliest"
    LUCKIEST = "luckiest"
    UNLUCKIEST = "unluckiest"
    NARROWEST = "narrowest"
    """Wins on the last try, by how much that guess still left to chance."""


_FIGURES: dict[Order, Callable[[Record], float | None]] = {
    Order.BEST: lambda r: -r.cost if r.won and r.turns > 2 else None,
    Order.COSTLIEST: lambda r: r.cost,
    Order.LUCKIEST: lambda r: r.saved,
    Order.UNLUCKIEST: lambda r: -r.saved,
    Order.NARROWEST: lambda r: (
        r.verdicts[-1].saved if r.verdicts and r.won and r.turns == r.setup.tries else None
    ),
}


def ranked(played: Sequence[Played], order: Order) -> list[Played]:
    """From those that are oldest first. Only reviewed rounds have a cost and luck."""
    if order is Order.LATEST:
        return list(reversed(played))
    rated = (each for each in reversed(played) if isinstance(each, Record) and each.rated)
    figures = [
        (record, figure) for record in rated if (figure := _FIGURES[order](record)) is not None
    ]
    return [record for record, _ in sorted(figures, key=lambda pair: -pair[1])]


def having(played: Sequence[Played], *texts: str) -> list[Played]:
    """Those with any of these in a secret or a guess."""
    records = (each for each in played if isinstance(each, Record))
    return [r for r in records if any(t in word for word in r.secrets + r.guesses for t in texts)]
