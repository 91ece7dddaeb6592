"""The dashboard's page of habits: what each one costs, and its worst examples."""

from textual.app import ComposeResult
from textual.containers import Container

from app.session.coach.training import HABITS, Trainer
from app.session.history.statistics import Insights
from app.text.habits import habit_name, still_waiting
from app.tui.screens.dashboard.analysis_page import AnalysisPage
from app.tui.screens.dashboard.page import panel
from app.tui.screens.dashboard.state import Dashboard
from app.tui.screens.page import key
from app.tui.widgets.canvas.lines import Line
from app.tui.widgets.stats.habits import EXAMPLES_SHOWN, examples_panel, habits_panel
from core.history.insights import Habit


class InsightsPage(AnalysisPage):
    """The dashboard's list of the player's costly habits, with examples of the selected one."""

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
        self._insights: Insights | None = None
        self._habits_panel = panel(self._draw_habits, "Your habits")
        self._examples_panel = panel(self._draw_examples, id="examples")

    def panels(self) -> ComposeResult:
        yield Container(self._habits_panel, self._examples_panel, classes="stack")

    def show_insights(self, insights: Insights) -> None:
        """Show the latest insights, with a note of how many rounds still await analysis."""
        self._insights = insights
        waiting = insights.unanalysed_count
        self._habits_panel.border_subtitle = still_waiting(waiting) if waiting else ""
        # This redraws, and keeps the selection within the new list of habits.
        self._select(self.dashboard.selected_habit_row)

    def _select(self, index: int) -> None:
        """Select the habit with this index, clamped to the list, and show its examples."""
        last = len(self._habits) - 1
        self.dashboard.selected_habit_row = max(0, min(index, last))
        habit = self._selected_habit
        self._examples_panel.display = habit is not None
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
    def _habits(self) -> list[Habit]:
        return self._insights.recent_habits if self._insights else []

    @property
    def _selected_habit(self) -> Habit | None:
        """The selected habit, or None if there are no habits."""
        habits = self._habits
        return habits[self.dashboard.selected_habit_row] if habits else None

    def _draw_habits(self, width: int, height: int) -> list[Line]:
        if self._insights is None:
            return []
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
