"""The dashboard's page of habits: what each one costs, and its worst examples."""

from collections.abc import Iterator
from functools import partial

from textual.app import ComposeResult
from textual.containers import Container

from app.session.coach.training import Trainer
from app.session.history.statistics import Insights, Statistics, growing_insights
from app.session.work import HistoryWork, Stop
from app.text.habits import habit_name, still_waiting
from app.tui.screens.dashboard.page import DashboardPage, panel
from app.tui.screens.dashboard.state import Dashboard
from app.tui.screens.page import key
from app.tui.widgets.canvas.lines import Line
from app.tui.widgets.stats.habits import EXAMPLES_SHOWN, examples_panel, habits_panel
from core.history.insights import Habit

# A longer history takes longer to read, so a server reads it less often.
_LEAST_SECONDS_BETWEEN_READINGS = 2
_ROUNDS_FOR_EACH_EXTRA_SECOND = 500


class InsightsPage(DashboardPage):
    """It fills in while the rounds that were waiting are analysed."""

    BINDINGS = [
        key("t", "train", "Train it"),
        key("enter", "example(1)", "Worst example"),
        *(key(str(number), f"example({number})") for number in range(1, EXAMPLES_SHOWN + 1)),
        key("up", "move(-1)"),
        key("down", "move(1)"),
    ]

    def __init__(self, dashboard: Dashboard) -> None:
        super().__init__(dashboard)
        self._insights = Insights(handicaps={}, waiting=0, habits=[])
        self._cursor = 0
        self._habits_panel = panel(self._draw_habits, "Your habits")
        self._examples_panel = panel(self._draw_examples, id="examples")

    def panels(self) -> ComposeResult:
        yield Container(self._habits_panel, self._examples_panel, classes="stack")

    def on_mount(self) -> None:
        if self.player.hosted:
            self._follow_server()
        else:
            self.start_work("insights", partial(growing_insights, self.player), self._show)

    def _follow_server(self) -> None:
        """Show what the server has analysed so far, and look again later if it hasn't finished."""

        def read(stop: Stop) -> Iterator[Insights]:
            yield Statistics(self.player).insights()

        def show(insights: Insights) -> None:
            self._show(insights)
            if insights.waiting:
                extra = (insights.rounds + insights.waiting) / _ROUNDS_FOR_EACH_EXTRA_SECOND
                self.set_timer(_LEAST_SECONDS_BETWEEN_READINGS + extra, self._follow_server)

        self.start_work("insights", HistoryWork(read), show)

    def _show(self, insights: Insights) -> None:
        self._insights = insights
        waiting = insights.waiting
        self._habits_panel.border_subtitle = still_waiting(waiting) if waiting else ""
        self._select(self._cursor)

    def _select(self, place: int) -> None:
        last = len(self._insights.habits) - 1
        self._cursor = max(0, min(place, last))
        habit = self._habit
        self._examples_panel.border_title = habit_name(habit.lesson) if habit else ""
        self.redraw()

    @property
    def _habit(self) -> Habit | None:
        """The habit under the cursor, unless there are none."""
        habits = self._insights.habits
        return habits[self._cursor] if habits else None

    def _draw_habits(self, width: int, height: int) -> list[Line]:
        return habits_panel(self._insights, self._cursor, self._select, (width, height))

    def _draw_examples(self, width: int, height: int) -> list[Line]:
        return examples_panel(self._habit, width, height) if self._habit else []

    def action_move(self, rows: int) -> None:
        self._select(self._cursor + rows)

    async def action_example(self, number: int) -> None:
        """Open the review of the habit's example that has this number, on the faulty guess."""
        examples = self._habit.examples(EXAMPLES_SHOWN) if self._habit else []
        if number <= len(examples):
            slip = examples[number - 1]
            await self.navigator.review(slip.record, slip.row)

    async def action_train(self) -> None:
        if habit := self._habit:
            trainer = Trainer(self.player, habit.game, habit=habit.lesson)
            await self.navigator.train(trainer)
