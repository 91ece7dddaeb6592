"""Which rounds the dashboard counts, and the line that says so."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from app.session.history.statistics import Reports, Statistics
from app.tui.widgets.canvas.lines import Line, Span, first_to_fit, gap, joined, shortened
from core import Mode

T_co = TypeVar("T_co", covariant=True)

_VARIANT_KEY = "v"
_WIDE = 60  # the columns from which the line has room for all that it can say
_AROUND_LABEL = 5  # the columns of a filter's key, and of the gaps on either side of that
_AROUND_VARIANT = 4  # the columns of the variant's key, and of the margins


class Filter(Generic[T_co]):
    """A key that steps through some choices, each of which is a label and a value."""

    def __init__(self, key: str, *choices: tuple[str, T_co], is_minor: bool = False) -> None:
        self.key = key
        self._choices = choices
        self._is_minor = is_minor
        self._place = 0

    def step(self) -> None:
        self._place = (self._place + 1) % len(self._choices)

    @property
    def label(self) -> str:
        label, _ = self._choices[self._place]
        return label

    @property
    def value(self) -> T_co:
        _, value = self._choices[self._place]
        return value

    @property
    def can_be_hidden(self) -> bool:
        """Whether a narrow line may leave it out: it is minor, and still on its first choice."""
        return self._is_minor and self._place == 0


class Filters:
    """The dashboard's three filters."""

    def __init__(self) -> None:
        self.period = Filter("t", ("all time", False), ("this session", True))
        self.help = Filter("a", ("all rounds", None), ("unaided", False), ("assisted", True))
        self.modes: Filter[tuple[Mode, ...]] = Filter(
            "h",
            ("any mode", tuple(Mode)),
            ("hard mode", (Mode.HARD, Mode.STRICT)),
            ("normal mode", (Mode.NORMAL,)),
            is_minor=True,
        )

    def reports(self, statistics: Statistics) -> Reports:
        """Return the reports of the rounds that pass all the filters."""
        return statistics.reports(
            session=self.period.value, assisted=self.help.value, modes=self.modes.value
        )


def filter_line(
    filters: Sequence[Filter[object]], variant: str, variant_count: int, width: int
) -> Line:
    """Return the variant's name, if any, and each filter's choice, with their keys if those fit."""
    is_wide = width >= _WIDE
    labels = {filter.key: filter.label for filter in filters if is_wide or not filter.can_be_hidden}
    if variant:
        count = f" (of {variant_count})" if is_wide and variant_count > 1 else ""
        filters_width = sum(len(label) + _AROUND_LABEL for label in labels.values())
        room = width - filters_width - len(count) - _AROUND_VARIANT
        labels = {_VARIANT_KEY: shortened(variant, room) + count, **labels}

    with_keys = []
    without_keys = []
    for key, label in labels.items():
        with_keys.append([Span(f"{key} ", "accent", key), Span(label, "", key)])
        without_keys.append([Span(label, "muted", key)])
    full_line = [gap(1), *joined(with_keys, gap(3))]
    brief_line = joined(without_keys, Span(" · ", "faint"))
    return first_to_fit(width, full_line, brief_line)
