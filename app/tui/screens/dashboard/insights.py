"""The dashboard's page of habits: what each one costs, and its worst examples."""

from collections.abc import Iterator
from functools import partial

from textual.app import ComposeResult
from textual.containers import Container

from app.session.coach.training import HABITS, Trainer
from app.session.history.statistics import Insights, Statistics, growing_insights
from app.session.work import HistoryWork, Stop
from app.text.habits import habit_name, still_waiting
from app.tui.screens.dashboard.page import DashboardPage, panel
from app.tui.screens.dashboard.state import Dashboard
from app.tui.screens.page import key
from app.tui.widgets.canvas.lines import Line
from app.tui.widgets.stats.habits import EXAMPLES_SHOWN, examples_panel, habits_panel
from core.history.insights import Habit

# How often a server polls for new insights. A longer history costs more, so is polled less often.
_LEAST_SECONDS_BETWEEN_POLLS = 2
_ROUNDS_FOR_EACH_EXTRA_SECOND = 500


class InsightsPage(DashboardPage):
    """The dashboard's list of the player's costly habits, with examples of the selected one.

    The list is updated as more of the player's rounds are analysed in the background.
    """

    BINDINGS = [
        key("t", "train", "Train it"),
        key("enter", "example(1)", "Worst example"),
        *(key(str(number), f"example({number})") for number in range(1, EXAMPLES_SHOWN + 1)),
        key("up", "move(-1)"),
        key("down", "move(1)"),
    ]

    def __init__(self, dashboard: Dashboard) -> None:
        """Make the page with no habits yet. They arrive as the player's rounds are analysed."""
        super().__init__(dashboard)
        self._insights = Insights(handicaps={}, unanalysed_count=0, habits=[])
        self._habits_panel = panel(self._draw_habits, "Your habits")
        self._examples_panel = panel(self._draw_examples, id="examples")

    def panels(self) -> ComposeResult:
        yield Container(self._habits_panel, self._examples_panel, classes="stack")

    def on_mount(self) -> None:
        """Start analysing the player's rounds or, on a server, poll for its own analysis."""
        if self.player.hosted:
            self._poll_server()
        else:
            self.start_work("insights", partial(growing_insights, self.player), self._show)

    def _poll_server(self) -> None:
        """Show what the server has analysed so far, and poll again later if rounds remain."""

        def read(stop: Stop) -> Iterator[Insights]:
            yield Statistics(self.player).insights()

        def show(insights: Insights) -> None:
            self._show(insights)
            if insights.unanalysed_count:
                # A longer history takes the server longer to read, so it is polled less often.
                round_count = insights.rounds + insights.unanalysed_count
                extra_seconds = round_count / _ROUNDS_FOR_EACH_EXTRA_SECOND
                self.set_timer(_LEAST_SECONDS_BETWEEN_POLLS + extra_seconds, self._poll_server)

        self.start_work("insights", HistoryWork(read), show)

    def _show(self, insights: Insights) -> None:
        """Show the latest insights, with a note of how many rounds still await analysis."""
        self._insights = insights
        waiting = insights.unanalysed_count
        self._habits_panel.border_subtitle = still_waiting(waiting) if waiting else ""
        # This redraws, and keeps the selection within the new list of habits.
        self._select(self.dashboard.selected_habit_row)

    def _select(self, index: int) -> None:
        """Select the habit with this index, clamped to the list, and show its examples."""
        last = len(self._insights.habits) - 1
        self.dashboard.selected_habit_row = max(0, min(index, last))
        habit = self._selected_habit
        self._examples_panel.border_title = habit_name(habit.lesson) if habit else ""
        self.redraw()
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Whether an action is available now. A habit can be trained only if it has drills."""
        habit = self._selected_habit
        if action == "train" and habit:
            return habit.lesson in HABITS
        return True

    @property
    def _selected_habit(self) -> Habit | None:
        """The selected habit, or None if there are no habits."""
        habits = self._insights.habits
        return habits[self.dashboard.selected_habit_row] if habits else None

    def _draw_habits(self, width: int, height: int) -> list[Line]:
        return habits_panel(
            self._insights, self.dashboard.selected_habit_row, self._select, (width, height)
        )

    def _draw_examples(self, width: int, height: int) -> list[Line]:
        return examples_panel(self._selected_habit, width, height) if self._selected_habit else []

    def action_move(self, rows: int) -> None:
        self._select(self.dashboard.selected_habit_row + rows)

    async def action_example(self, number: int) -> None:
        """Review one of the selected habit's examples, numbered from 1, at the costly guess."""
        examples = self._selected_habit.examples(EXAMPLES_SHOWN) if self._selected_habit else []
        if number <= len(examples):
            example = examples[number - 1]
            await self.navigator.review(example.record, example.row)

    async def action_train(self) -> None:
        """Start training with puzzles that target the selected habit."""
        if habit := self._selected_habit:
            trainer = Trainer(self.player, habit.game, habit=habit.lesson)
            await self.navigator.train(trainer)
