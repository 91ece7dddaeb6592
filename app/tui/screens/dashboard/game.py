"""The dashboard's page for one game: a variant's figures, and its past rounds."""

from textual.app import ComposeResult
from textual.containers import Container

from app.text.rounds import past_round
from app.tui.screens.confirm import Confirm
from app.tui.screens.dashboard.page import BACK, panel
from app.tui.screens.dashboard.past_round import PastRound
from app.tui.screens.dashboard.report_page import ReportPage
from app.tui.screens.dashboard.state import Dashboard
from app.tui.screens.page import cycled, key
from app.tui.widgets.board.games import LOOKS
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import Line, centred_block
from app.tui.widgets.stats.figures import figure_row
from app.tui.widgets.stats.graphs import GRAPHS
from app.tui.widgets.stats.month import month_grid
from app.tui.widgets.stats.panels import openers_panel, opponents_panel
from app.tui.widgets.stats.past_rounds import PastRounds
from core import Game, Record, Series
from core.history.daily import DAILY_BOARDS
from core.history.newspaper import Totals
from core.history.rankings import Order
from core.history.stats import Played

# The actions that are available only during a search of the past rounds, and only outside one.
_WHILE_SEARCHING = {"end_search", "erase"}
_NOT_WHILE_SEARCHING = {
    "search",
    "next_order",
    "next_graph",
    "calendar",
    "review",
    "review_record",
    "delete",
}


class GamePage(ReportPage):
    """The dashboard's page for one game: the statistics and past rounds of one variant of it."""

    BINDINGS = [
        key("escape", "end_search", "End search"),
        BACK,
        key("backspace", "erase"),
        key("slash", "search", "Find"),
        key("o", "next_order", "Order"),
        key("s", "next_graph", "Graph"),
        key("c", "calendar", "Calendar"),
        key("r", "review", "Review"),
        key("enter", "open", "Open"),
        key("delete,backspace", "delete", "Delete"),
        key("up", "move(-1)"),
        key("down", "move(1)"),
    ]

    def __init__(self, dashboard: Dashboard, game: Game) -> None:
        """Make the dashboard's page of statistics and past rounds for one game."""
        super().__init__(dashboard)
        self.game = game
        self._rounds = PastRounds(LOOKS[game])
        # The order and the search text are kept in the dashboard, so that they outlast this page.
        self._rounds.order = dashboard.order
        self._rounds.search = dashboard.search

    def panels(self) -> ComposeResult:
        yield Container(
            Sketch(self._draw_figures, classes="figures"),
            panel(self.draw_guesses, "Guess distribution", id="guesses"),
            panel(self._draw_middle_panel, id="middle"),
            self._rounds,
            panel(self._draw_graph, id="graph"),
            panel(self._draw_openers, "Favourite openers"),
            id="details",
        )

    # What is shown

    @property
    def shows_records(self) -> bool:
        """Whether the panel of personal bests is shown.

        It is only for the New York Times's Wordle, which is played elsewhere and logged here.
        """
        return self.shows_newspaper_games

    @property
    def series(self) -> Series:
        """The series of daily puzzles for this variant, or the game's usual one if it has none."""
        series = Series.of(self.report.variant.setup)
        has_dailies = series.boards in DAILY_BOARDS  # only some numbers of boards have a daily
        if has_dailies:
            return series
        return super().series  # the game's one-board daily, in the player's language

    def redraw(self) -> None:
        """Update the list of rounds and the panels' titles, and redraw every panel."""
        unanalysed_count = self.report.unanalysed_count
        self._rounds.show(self.report.played, self.look)
        self.query_one("#middle").border_title = self._middle_title()
        # Of the middle panel's possible contents, only the personal bests depend on analysis.
        self.show_unanalysed_count("middle", unanalysed_count if self.shows_records else 0)
        self.query_one("#graph").border_title = self.dashboard.graph.title
        self.show_unanalysed_count("graph", unanalysed_count)
        super().redraw()

    def _middle_title(self) -> str:
        """Return the title of the middle panel, whose contents depend on the variant."""
        setup = self.report.variant.setup
        if setup.is_match:
            return "Matches"
        if setup.is_duel:
            return "Duels"
        if self.shows_records:
            return "Records"
        return f"Dailies, {self.player.today:%b %Y}"

    def _draw_middle_panel(self, width: int, height: int) -> list[Line]:
        """Draw the page's middle panel, which depends on the variant that is shown.

        The newspaper's Wordle has personal bests. A duel or match has the results against each
        opponent. Any other variant has a calendar of this month's dailies.
        """
        if self.shows_records:
            return self.draw_records(width, height)
        if self.report.variant.setup.opponent:
            reports = self.dashboard.reports[self.game]
            if not reports:  # no variant has been played, so this page's empty report stands in
                reports = [self.report]
            return opponents_panel(reports, width, height)
        statistics = self.dashboard.statistics  # None until the history has been loaded
        grid = month_grid(
            today=self.player.today,
            dailies=statistics.dailies[self.series] if statistics else {},
            on_click=self.action_calendar,
            inks=self.inks,
            size=(width, height),
        )
        return centred_block(grid, width, height)

    def _draw_figures(self, width: int, height: int) -> list[Line]:
        return figure_row(self.report.figures, width, height)

    def _draw_graph(self, width: int, height: int) -> list[Line]:
        return self.dashboard.graph.draw(self.report, width, height)

    def _draw_openers(self, width: int, height: int) -> list[Line]:
        return openers_panel(self.report, self.look, width, height)

    # Keys

    @property
    def _is_searching(self) -> bool:
        return self._rounds.search is not None

    @property
    def typing(self) -> PastRounds | None:
        return self._rounds if self._is_searching else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in _WHILE_SEARCHING:
            return self._is_searching
        if action in _NOT_WHILE_SEARCHING and self._is_searching:
            return False
        return super().check_action(action, parameters)

    async def action_change_tab(self, steps: int) -> None:
        """Turn to another page. An open search stays open on the other games' pages."""
        self.dashboard.search = self._rounds.search
        await super().action_change_tab(steps)

    def action_search(self) -> None:
        """Start a search of the past rounds, with nothing typed yet."""
        self._set_search_text("")

    def action_end_search(self) -> None:
        self._set_search_text(None)

    def action_erase(self) -> None:
        """Erase the last character of the search text."""
        typed = self._rounds.search or ""  # it is None outside a search
        self._set_search_text(typed[:-1])

    def _set_search_text(self, text: str | None) -> None:
        """Filter the past rounds by this text, and scroll them into view. None ends the search."""
        self._rounds.find(text)
        self._rounds.scroll_visible(animate=False)
        self.refresh_bindings()

    def action_next_order(self) -> None:
        """Sort the past rounds in the next order."""
        self.dashboard.order = cycled(list(Order), self.dashboard.order)
        self._rounds.sort_by(self.dashboard.order)

    def action_next_graph(self) -> None:
        self.dashboard.graph = cycled(GRAPHS, self.dashboard.graph)
        self.redraw()

    def action_move(self, rows: int) -> None:
        """Move the cursor among the past rounds or, if they are off screen, scroll the page."""
        if self._rounds.region.overlaps(self.region):
            self._rounds.move(rows)
        else:
            self.scroller.scroll_relative(y=rows, animate=False)

    def action_scroll_pages(self, pages: int) -> None:
        """Scroll the panels if they don't all fit, and otherwise the past rounds."""
        panels_overflow = self.scroller.max_scroll_y > 0
        if panels_overflow:
            super().action_scroll_pages(pages)
        else:
            self._rounds.move(pages * self._rounds.size.height)

    def _selected_record(self) -> Record | None:
        """Return the full record of the selected past round, or None if none is selected.

        The record is read again and validated, which raises `GameError` if it can't be opened.
        """
        statistics = self.dashboard.statistics  # None until the history has been loaded
        if statistics is None or self._rounds.selected is None:
            return None
        return statistics.checked(self._rounds.selected)

    async def action_open(self) -> None:
        if record := self._selected_record():
            await self.app.push_screen(PastRound(record))

    async def action_review(self) -> None:
        if record := self._selected_record():
            await self.navigator.review(record)

    async def action_delete(self) -> None:
        """Offer to delete the imported totals if they are shown, or else the selected round."""
        if totals := self.report.totals:
            description = "What you brought over as totals"
            await self._confirm_deletion(totals, "Delete these totals", description)
        elif played := self._rounds.selected:
            await self._confirm_deletion(played, "Delete this round", past_round(played))

    async def _confirm_deletion(
        self, unwanted: Played | Totals, title: str, description: str
    ) -> None:
        """Ask for confirmation, and then delete a round or totals and reload the statistics."""

        def delete() -> None:
            self.player.delete(unwanted)
            self.rebuild_reports()

        question = f"{description}. It will be gone from your statistics for good."
        await self.app.push_screen(Confirm(title, question, delete))
