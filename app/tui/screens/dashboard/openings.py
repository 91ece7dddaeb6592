"""The dashboard's page of the opening book: what the player's second guesses cost, line by line."""

from textual.app import ComposeResult
from textual.containers import Container

from app.session.coach.opening_drills import lines_due
from app.session.coach.training import Trainer
from app.session.coach.training_record import TrainingRecord
from app.session.history.statistics import Insights
from app.text.habits import still_waiting
from app.text.openings import NO_BOOK_YET, book_title
from app.tui.screens.dashboard.analysis_page import AnalysisPage
from app.tui.screens.dashboard.page import panel
from app.tui.screens.dashboard.state import Dashboard
from app.tui.screens.page import key
from app.tui.screens.training import TrainingScreen
from app.tui.widgets.board.games import look_for
from app.tui.widgets.canvas.lines import Line
from app.tui.widgets.stats.openings import SECOND_GUESSES_SHOWN, book_panel, line_panel
from app.tui.widgets.stats.parts import placeholder
from core import capital
from core.history.openings import GAME, SECOND_ROW, OpeningBook, OpeningLine


class OpeningsDrill(TrainingScreen):
    """The drill of the book's lines, which opens over their page and returns to it."""

    BINDINGS = [key("escape", "app.pop_screen", "Back")]


class OpeningsPage(AnalysisPage):
    """The lines of the player's opening book, above the words played in the selected one."""

    BINDINGS = [
        key("t", "train", "Drill them"),
        key("a", "show_answers", "Show answers"),
        key("enter", "review(1)", "Review"),
        *(key(str(number), f"review({number})") for number in range(1, SECOND_GUESSES_SHOWN + 1)),
        key("up", "move(-1)"),
        key("down", "move(1)"),
    ]

    def __init__(self, dashboard: Dashboard) -> None:
        """Make the page with no book yet. It arrives once the history has been read."""
        super().__init__(dashboard)
        self.game = GAME
        self._book: OpeningBook | None = None
        self._shows_all_answers = False
        self._covered_lines: list[OpeningLine] = []
        """The lines whose best word is hidden, because the drill is about to ask for it."""
        self._book_panel = panel(self._draw_book)
        self._line_panel = panel(self._draw_line, id="line")

    def panels(self) -> ComposeResult:
        yield Container(self._book_panel, self._line_panel, classes="stack")

    def show_insights(self, insights: Insights) -> None:
        book = insights.book
        waiting = insights.unanalysed_count
        self._book = book
        self._book_panel.border_title = book_title(book) if book else ""
        self._book_panel.border_subtitle = still_waiting(waiting) if waiting else ""
        self._cover_due_lines()
        self._select(self.dashboard.selected_opening_row)

    def on_screen_resume(self) -> None:
        """Uncover the lines that a drill has just settled."""
        if self._book:
            self._cover_due_lines()
            self.redraw()

    def _cover_due_lines(self) -> None:
        if self._book is None or self._shows_all_answers:
            self._covered_lines = []
        else:
            self._covered_lines = lines_due(self._book, TrainingRecord(self.player, GAME))
        # A narrow footer has no room for these keys.
        keys = "t to drill, a for the answers" if self._covered_lines else ""
        self._line_panel.border_subtitle = keys

    @property
    def _lines(self) -> list[OpeningLine]:
        return self._book.lines if self._book else []

    @property
    def _selected_line(self) -> OpeningLine | None:
        return self._lines[self.dashboard.selected_opening_row] if self._lines else None

    def _select(self, index: int) -> None:
        """Select the line with this index, clamped to the book, and show its words."""
        last = len(self._lines) - 1
        self.dashboard.selected_opening_row = max(0, min(index, last))
        line = self._selected_line
        self._line_panel.display = line is not None
        self._line_panel.border_title = f"This reply to {capital(line.opener)}" if line else ""
        self.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "review":
            return bool(self._lines)
        if action == "show_answers":
            return bool(self._covered_lines)
        if action == "train":
            return any(line.is_worth_learning for line in self._lines)
        return True

    def _draw_book(self, width: int, height: int) -> list[Line]:
        if self._book is None:
            return placeholder(NO_BOOK_YET, width, height)
        rules = self.player.library.rules(self._book.setup)
        look = look_for(GAME, rules)
        # Narrow tiles read best as a word in rows that touch, but have no room for signs.
        clue_width = width if self.inks.shows_signs else rules.length

        def draw_clue(line: OpeningLine) -> Line:
            return look.draw_clue_line(
                line.clue(rules), self.inks, clue_width, spaced=self.inks.shows_signs
            )

        cursor = self.dashboard.selected_opening_row
        size = (width, height)
        return book_panel(self._book, self._covered_lines, draw_clue, cursor, self._select, size)

    def _draw_line(self, width: int, height: int) -> list[Line]:
        line = self._selected_line
        return line_panel(line, width, height) if line else []

    def action_move(self, rows: int) -> None:
        self._select(self.dashboard.selected_opening_row + rows)

    def action_show_answers(self) -> None:
        self._shows_all_answers = True
        self._cover_due_lines()
        self.redraw()

    async def action_review(self, number: int) -> None:
        """Review the latest round with one of the selected line's words, numbered from 1."""
        line = self._selected_line
        if line and number <= len(line.second_guesses):
            await self.navigator.review(line.second_guesses[number - 1].record, SECOND_ROW)

    async def action_train(self) -> None:
        """Start a drill of the book's lines that are due."""
        if self._book:
            trainer = Trainer.for_opening_book(self.player, self._book.setup)
            await self.app.push_screen(OpeningsDrill(trainer))
