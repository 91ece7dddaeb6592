"""The dashboard's insights: habits by what they cost, and the worst examples of each."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Container

from app.session.history.statistics import Insights
from app.text.habits import cure_text, example, habit_advice, habit_name, handicaps, still_waiting
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import Line, Span, around, paragraph, shortened, stacked, table
from core.history.insights import Habit, Slip

EXAMPLES = 5
_TRENDS = {"improving": "good", "worsening": "alert"}


class Habits(Container):
    def __init__(self) -> None:
        super().__init__(id="insights")
        self._insights, self._selected = Insights({}, 0, []), 0
        self._list = Sketch(self._draw_habits, classes="panel")
        self._detail = Sketch(self._draw_examples, id="examples", classes="panel")

    def compose(self) -> ComposeResult:
        yield from (self._list, self._detail)

    def show(self, insights: Insights) -> None:
        self._insights = insights
        self._list.border_title = "Your habits"
        self._list.border_subtitle = still_waiting(insights.waiting) if insights.waiting else ""
        self.move(0)

    def move(self, rows: int) -> None:
        self._selected = max(0, min(self._selected + rows, len(self._insights.habits) - 1))
        self._detail.border_title = habit_name(self.habit.lesson) if self.habit else ""
        self._list.redraw()
        self._detail.redraw()

    @property
    def habit(self) -> Habit | None:
        return next(iter(self._insights.habits[self._selected :]), None)

    @property
    def examples(self) -> list[Slip]:
        return self.habit.examples(EXAMPLES) if self.habit else []

    def _draw_habits(self, width: int, height: int) -> list[Line]:
        found, _, habits = self._insights
        if habit := self.habit:  # one game's is enough, since the habits of each add up to it
            found = {habit.game: found[habit.game]}
        lead = paragraph(" ".join(handicaps(found, self._insights.waiting)), width, "strong")
        if not habits:
            return lead
        names = "guesses a round", "turns", "trend", "game"
        rows = [[[], *([Span(name, "faint")] for name in names)]]
        room = max((width - 70) // 2 + 6, 0) if width >= 70 else 0
        for place, habit in enumerate(habits):
            chosen, pick = place == self._selected, partial(self.move, place - self._selected)
            name = Span(habit_name(habit.lesson), "strong" if chosen else "", pick)
            bar = "▇" * round(room * habit.per_round / habits[0].per_round)
            rows.append(
                [
                    [Span("▸ " if chosen else "  ", "accent"), name],
                    [Span(bar.ljust(room), "accent"), Span(f" {habit.per_round:4.2f}")],
                    [Span(f"{len(habit.slips):,}", "muted")],
                    [Span(habit.trend, _TRENDS.get(habit.trend, "muted"))],
                    [Span(habit.game.title(), "muted")],
                ]
            )
        heading, *lines = table(rows, width, 4)
        lead = lead if height > 4 else []
        shown = around(lines, self._selected, height - len(lead) - 1)
        return stacked([lead, [heading, *shown]], height)

    def _draw_examples(self, width: int, height: int) -> list[Line]:
        if not self.habit:
            return []
        examples = [
            [Span(f"{n} ", "accent", str(n)), Span(shortened(example(slip), width - 2), "", str(n))]
            for n, slip in enumerate(self.examples, 1)
        ]
        advice = paragraph(habit_advice(self.habit.lesson), width, "muted")
        return stacked(
            [advice + paragraph(cure_text(self.habit), width, "accent"), examples], height
        )
