"""The dashboard's first page: a card for each game, or a showcase of the player's main one."""

from datetime import timedelta
from functools import partial

from textual.app import ComposeResult
from textual.containers import Container

from app.session.history.reports import countable
from app.tui.screens.dashboard.page import panel
from app.tui.screens.dashboard.report_page import ReportPage
from app.tui.screens.page import key
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import Line, centred_block
from app.tui.widgets.stats.figures import figure_row
from app.tui.widgets.stats.game_card import game_card
from app.tui.widgets.stats.graphs import guesses_graph
from app.tui.widgets.stats.year import year_grid
from core import Game
from core.games.catalog import DEFAULT_GAME

_YEAR = timedelta(weeks=52)  # whole weeks, so that each row of the calendar keeps its weekday


class OverviewPage(ReportPage):
    """The dashboard's first page, which summarizes the player's whole history.

    It has two layouts: a card for each game, or a detailed "showcase" of one game if the player
    plays little else. Both are built and CSS shows one, since the history is loaded only later.
    """

    BINDINGS = [
        key("c", "calendar", "Calendar"),
        key("b", "app.import", "Import a history"),
        key("up", "change_year(-1)"),
        key("up", "scroll_rows(-1)"),
        key("down", "change_year(1)", "Year", key_display="↑↓"),
        key("down", "scroll_rows(1)"),
    ]

    def panels(self) -> ComposeResult:
        """Yield both layouts: the games' cards, and the showcase of the main game."""
        cards = [panel(partial(self._draw_card, game), id=game) for game in Game]
        yield Container(*cards, id="cards")
        yield Container(
            Sketch(self._draw_figures, classes="figures"),
            panel(self.draw_guesses, "Guess distribution", id="distribution"),
            panel(self.draw_records, "Records", id="records"),
            panel(self._draw_graph, "Guesses over time", id="over-time"),
            Sketch(self._draw_year, id="year"),
            id="showcase",
        )

    @property
    def shows_one_variant(self) -> bool:
        """Whether the page details a single variant, instead of having a card for each game.

        It does if the player has a main game, and plays little else.
        """
        return self.dashboard.main_game is not None

    @property
    def shows_records(self) -> bool:
        return self.shows_one_variant

    def redraw(self) -> None:
        """Choose the layout, hide the cards of unplayed games, and redraw every panel."""
        self.game = self.dashboard.main_game or DEFAULT_GAME
        # This CSS class replaces the games' cards with the main game's detailed panels.
        self.set_class(self.shows_one_variant, "-showcase")
        self.show_unanalysed_count("records", self.report.unanalysed_count)
        self._update_game_cards()
        super().redraw()

    def _update_game_cards(self) -> None:
        """Show the cards of the games played, each with its number of unanalysed rounds.

        If nothing has been played at all, one card without a title says so.
        """
        nothing_played = not any(self.dashboard.reports.values())
        for game, reports in self.dashboard.reports.items():
            card = self.query_one(f"#{game}")
            card.display = game is DEFAULT_GAME if nothing_played else bool(reports)
            card.border_title = game.title() if reports else ""
            self.show_unanalysed_count(game, sum(report.unanalysed_count for report in reports))

    def _draw_card(self, game: Game, width: int, height: int) -> list[Line]:
        """Draw one game's summary card, or nothing until the history has been loaded."""
        statistics = self.dashboard.statistics
        if statistics is None:
            return []
        reports = countable(self.dashboard.reports[game])
        daily_streak = statistics.daily_streak(self.dealer.series(game))
        return game_card(reports, daily_streak.current, width, height)

    def _draw_figures(self, width: int, height: int) -> list[Line]:
        """Draw the report's headline numbers, leaving out zeros unless all of them are zero."""
        figures = self.report.figures
        nonzero = [figure for figure in figures if figure.value != "0"]  # values are text
        return figure_row(nonzero or figures, width, height)

    def _draw_graph(self, width: int, height: int) -> list[Line]:
        return guesses_graph(self.report, width, height)

    def _draw_year(self, width: int, height: int) -> list[Line]:
        """Draw a calendar of the rounds played in one year.

        The year ends on the day of the latest round, or as many years earlier as the player has
        scrolled.
        """
        played = self.report.played
        if not played:
            return []
        last_day = played[-1].day - self.dashboard.years_back * _YEAR
        return centred_block(year_grid(played, last_day, self.inks, width), width, height)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Whether an action is available. Only the detailed layout has a year to change."""
        if action == "change_year":
            # On a small screen, the same keys are needed for scrolling.
            return self.shows_one_variant and not self.has_class("-compact")
        return super().check_action(action, parameters)

    def action_change_year(self, years: int) -> None:
        """Move the calendar later by `years`, or earlier if negative, within the years played."""
        played = self.report.played
        if not played:
            return
        first_to_latest_round = played[-1].day - played[0].day
        furthest_back = first_to_latest_round // _YEAR  # in whole years
        years_back_wanted = self.dashboard.years_back - years
        self.dashboard.years_back = max(0, min(years_back_wanted, furthest_back))
        self.redraw()

    def action_scroll_rows(self, rows: int) -> None:
        self.scroller.scroll_relative(y=rows, animate=False)
