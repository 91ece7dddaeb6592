"""The chart of the chance of winning, in the review of a duel or a match."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from app.tui.widgets.canvas.lines import (
    Line,
    Span,
    around,
    clickable,
    gap,
)
from core.coach.race_story import EVEN, RaceStory
from core.coach.story import Turn

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_STEPS_IN_A_CELL = len(_EIGHTHS) - 1
_GIVEN_UP = "░"
_AXIS_WIDTH = len("100%┤")
_WIDEST_SLOT = 5  # cells for a bar and the gap after it
_END = "end"


class _Bar(NamedTuple):
    """One bar of the chart. What its guess gave up is shaded, from `chance` to `at_best`."""

    label: str
    chance: float
    at_best: float
    ink: str
    target: Callable[[], None] | None = None


def chance_chart(
    story: RaceStory, selected: int, select: Callable[[int], None], size: tuple[int, int]
) -> list[Line]:
    """Draw a bar for the chance of winning with each guess, and one for the chance at the end.

    The bar of the row at index `selected` stands out, and a click on a bar selects its row.
    """
    width, height = size
    plot_width = width - _AXIS_WIDTH
    plot_height = max(height - 1, 1)  # the last line has the bars' labels
    bars = [_bar_of(turn, row, row == selected, select) for row, turn in enumerate(story.turns)]
    end_ink = "lost" if story.went_badly else "latest"
    end = _Bar(_END, story.last_chance, story.last_chance, end_ink)

    slot = (plot_width - len(_END)) // max(len(bars), 1)
    slot = max(1, min(slot, _WIDEST_SLOT))
    bars = around(bars, selected, max((plot_width - len(_END)) // slot, 1))
    lines = []
    for level in reversed(range(plot_height)):
        is_middle = level == int(EVEN * plot_height)
        blank = Span("┈" if is_middle else " ", "faint")
        line = _axis(level, plot_height, is_middle=is_middle)
        for bar in bars:
            cell = _cell(bar, level, plot_height) or blank
            cells = [cell] * (slot - 1) + [blank] if slot > 1 else [cell]
            line += clickable(cells, bar.target)
        line += [_cell(end, level, plot_height) or blank] * len(_END)
        lines.append(line)
    return [*lines, [gap(_AXIS_WIDTH), *_labels(bars, slot), Span(_END, "muted")]]


def _bar_of(turn: Turn, row: int, is_selected: bool, select: Callable[[int], None]) -> _Bar:
    race = turn.race
    at_best = race.win_chance if race.is_mistake else race.played_chance
    ink = "accent" if is_selected else "bar"
    return _Bar(str(row + 1), race.played_chance, at_best, ink, partial(select, row))


def _axis(level: int, level_count: int, *, is_middle: bool) -> Line:
    """Return the start of the chart's line that is `level` lines above the bottom one."""
    label = "50%" if is_middle else ""
    if level == level_count - 1:
        label = "100%"
    if level == 0:
        label = "0%"
    return [Span(label.rjust(_AXIS_WIDTH - 1), "muted"), Span("┤" if label else "│", "faint")]


def _cell(bar: _Bar, level: int, level_count: int) -> Span | None:
    """Return a bar's character in the line that is `level` lines up, or None if it has none."""
    steps = round(bar.chance * level_count * _STEPS_IN_A_CELL)
    if bar.at_best > bar.chance:
        # One cell can't show both parts, so the shading takes any that is mostly empty.
        first_shaded = round(steps / _STEPS_IN_A_CELL)
        top = max(round(bar.at_best * level_count), first_shaded + 1)
        if first_shaded <= level < top:
            return Span(_GIVEN_UP, "lost")
    steps = max(steps, 1)  # a bar of nothing still shows its place
    steps_here = min(steps - level * _STEPS_IN_A_CELL, _STEPS_IN_A_CELL)
    return Span(_EIGHTHS[steps_here], bar.ink) if steps_here > 0 else None


def _labels(bars: Sequence[_Bar], slot: int) -> Line:
    """Return the numbers under the bars. Where they would run together, some are left out."""
    widest = max((len(bar.label) for bar in bars), default=0)
    bars_per_label = ceil((widest + 1) / slot)
    line = []
    for start in range(0, len(bars), bars_per_label):
        covered = bars[start : start + bars_per_label]
        bar = covered[0]
        room = slot * len(covered)
        text = bar.label.center(slot - 1) if len(bar.label) < room else ""
        ink = "accent" if bar.ink == "accent" else "muted"
        line.append(Span(text.ljust(room), ink, bar.target))
    return line
