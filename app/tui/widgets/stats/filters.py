"""The filters that choose which rounds the dashboard counts, and the line that displays them."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from app.session.history.reports import Reports
from app.session.history.statistics import Statistics
from app.tui.widgets.canvas.lines import Line, Span, first_to_fit, gap, joined, shortened
from core import Mode

T_co = TypeVar("T_co", covariant=True)

_VARIANT_KEY = "v"
_WIDE_MIN_WIDTH = 60  # the columns from which the line has room for all that it can say
_WIDTH_AROUND_LABEL = 5  # the columns of a filter's key, and of the gaps on either side of that
_WIDTH_AROUND_VARIANT = 4  # the columns of the variant's key, and of the margins


class Filter(Generic[T_co]):
    """A dashboard filter, whose key cycles through choices that are each a label and a value."""

    def __init__(self, key: str, *choices: tuple[str, T_co], is_minor: bool = False) -> None:
        """Make a filter that is set to the first of its `choices`, each a label and a value.

        Pressing `key` selects the next. A narrow screen may hide a filter that `is_minor`.
        """
        self.key = key
        self._choices = choices
        self._is_minor = is_minor
        self._index = 0

    def step(self) -> None:
        """Select the next choice, going back to the first after the last."""
        self._index = (self._index + 1) % len(self._choices)

    @property
    def label(self) -> str:
        label, _ = self._choices[self._index]
        return label

    @property
    def value(self) -> T_co:
        _, value = self._choices[self._index]
        return value

    @property
    def can_be_hidden(self) -> bool:
        """Whether a narrow screen may omit this filter, as it is minor and at its default."""
        is_at_default = self._index == 0  # the first choice
        return self._is_minor and is_at_default


class Filters:
    """The dashboard's three filters: by period, by whether help was used, and by mode."""

    def __init__(self) -> None:
        """Make each filter from the key that changes it, and its choices as (label, value)."""
        self.only_this_session = Filter("t", ("all time", False), ("this session", True))
        """Its value is whether to count only this session's rounds."""
        self.assisted = Filter("a", ("all rounds", None), ("unaided", False), ("assisted", True))
        """Its value is whether a round must have been assisted, or None to count both kinds."""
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
            session=self.only_this_session.value,
            assisted=self.assisted.value,
            modes=self.modes.value,
        )


def draw_filters(
    filters: Sequence[Filter[object]], variant: str, variant_count: int, width: int
) -> Line:
    """Draw the clickable line that shows the selected variant and each filter's current choice.

    `variant` is the name of the game variant on display, or "" to leave it out, and `variant_count`
    is how many there are to choose from. Each label is preceded by the key that changes it, if the
    keys all fit.
    """
    is_wide = width >= _WIDE_MIN_WIDTH
    shown_filters = [filter for filter in filters if is_wide or not filter.can_be_hidden]
    labels = {filter.key: filter.label for filter in shown_filters}
    if variant:
        # The variant goes first, shortened to the width that the filters leave.
        count_text = f" (of {variant_count})" if is_wide and variant_count > 1 else ""
        filters_width = sum(len(label) + _WIDTH_AROUND_LABEL for label in labels.values())
        variant_width = width - filters_width - len(count_text) - _WIDTH_AROUND_VARIANT
        labels = {_VARIANT_KEY: shortened(variant, variant_width) + count_text, **labels}

    with_keys = []
    without_keys = []
    for key, label in labels.items():
        # A click on a span presses its target key.
        with_keys.append([Span(f"{key} ", "accent", target=key), Span(label, target=key)])
        without_keys.append([Span(label, "muted", target=key)])
    full_line = [gap(1), *joined(with_keys, gap(3))]
    brief_line = joined(without_keys, Span(" · ", "faint"))
    return first_to_fit(width, full_line, brief_line)
