"""Numbers and other values, as a player reads them."""

from collections.abc import Iterable
from datetime import timedelta
from math import ceil
from typing import NamedTuple

from core.coach.grades import grade_of
from core.ledger import Ledger


class Figure(NamedTuple):
    """A statistic that is formatted for display, with its label."""

    label: str
    value: str
    brief_label: str = ""
    """A shorter label for a narrow space, or "" if there is none."""


def figures_text(figures: Iterable[Figure], separator: str = ", ") -> str:
    """Return labelled statistics as one line, such as "skill 90, luck 40"."""
    return separator.join(f"{figure.label} {figure.value}" for figure in figures)


def signed(guesses: float) -> str:
    """Format a number with two decimal places, after a plus sign or a typographic minus sign.

    A number that rounds to zero gets a plus sign.
    """
    sign = "−" if round(guesses, 2) < 0 else "+"
    return f"{sign}{abs(guesses):.2f}"


def guess_cost_text(cost: float) -> str:
    """Format one guess's cost with two decimal places, without rounding it up to a worse grade."""
    rounded = round(cost, 2)
    if grade_of(rounded) is not grade_of(cost):
        rounded -= 0.01
    return f"{rounded:.2f}"


def ledger_figures(ledger: Ledger) -> list[Figure]:
    """Return a round's par, cost and luck as labelled values, all measured in guesses.

    Par is the expected score with the coach's play, and cost is what the player's decisions added
    to it. Good luck is shown as positive, although it lowers the score.
    """
    return [
        Figure("par", f"{ledger.par:.2f}"),
        Figure("cost", f"{ledger.cost:.2f}"),
        Figure("luck", signed(ledger.saved)),
    ]


def ledger_meanings(ledger: Ledger) -> list[str]:
    """Return a few words to explain each of `ledger_figures`, in the same order."""
    luck = "saved by lucky replies" if round(ledger.saved, 2) >= 0 else "lost to unlucky replies"
    return ["guesses the solver needs", "added by your choices", luck]


def duration(time: timedelta) -> str:
    """Return a length of time such as "2h 05m" or "7m", rounded up to a whole minute."""
    seconds = int(time.total_seconds())
    hours, minutes = divmod(ceil(seconds / 60), 60)
    if hours:
        return f"{hours}h {minutes:02}m"
    return f"{minutes}m"


def minutes_and_seconds(time: timedelta) -> str:
    """Return a length of time in minutes and seconds, such as "2:05"."""
    minutes, seconds = divmod(round(time.total_seconds()), 60)
    return f"{minutes}:{seconds:02}"


def mean_text(value: float | None) -> str:
    """Return an average to one decimal place, or a dash if there is none."""
    return "-" if value is None else f"{value:.1f}"


def option_text(choice: object) -> str:
    """Return the value of an option or a setting as text, with "on" or "off" for a Boolean."""
    if isinstance(choice, bool):
        return "on" if choice else "off"
    return str(choice)


def cost_with_unit(cost: float) -> str:
    """Return a cost such as "0.25 of a guess" or "1.50 guesses"."""
    unit = "of a guess" if cost < 1 else "guesses"
    return f"{guess_cost_text(cost)} {unit}"
