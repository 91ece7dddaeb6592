"""What the overview and the games' pages share: reading the history, and filtering it."""

from collections.abc import Iterator
from datetime import date
from itertools import chain

from app.session.history.reports import Report, Reports
from app.session.history.statistics import Statistics, is_newspapers
from app.session.work import HistoryWork, Stop
from app.text.habits import still_waiting
from app.tui.screens.calendar import Calendar
from app.tui.screens.dashboard.page import DashboardPage
from app.tui.screens.dashboard.state import Dashboard
from app.tui.screens.page import key
from app.tui.widgets.board.games import LOOKS, look_for
from app.tui.widgets.board.look import GameLook
from app.tui.widgets.canvas.lines import Line
from app.tui.widgets.stats.filters import Filter, draw_filters
from app.tui.widgets.stats.panels import guesses_panel, personal_bests, records_panel
from core import Series
from core.words.language import ENGLISH

_SECONDS_BETWEEN_POLLS = 5  # while rounds are being analysed


class ReportPage(DashboardPage):
    """A dashboard page that shows reports, and reloads them when the history changes.

    A report has the statistics of the finished rounds of one variant of a game.
    """

    BINDINGS = [
        key("v", "next_variant"),
        key("t", "next_period"),
        key("a", "next_help"),
        key("h", "next_mode"),
        key("1", "review_record(1)"),
        key("2", "review_record(2)"),
        key("3", "review_record(3)"),
    ]

    def __init__(self, dashboard: Dashboard) -> None:
        super().__init__(dashboard)
        self._is_rebuilding = False

    # What is shown

    @property
    def report(self) -> Report:
        """The statistics of the selected variant of this page's game."""
        return self.dashboard.report(self.game)

    @property
    def shows_one_variant(self) -> bool:
        """Whether the page is about one variant of one game. A page on all games overrides this."""
        return True

    @property
    def shows_newspaper_games(self) -> bool:
        """Whether the page shows the newspaper's Wordle, played elsewhere and logged here."""
        return self.shows_one_variant and is_newspapers(self.report.variant)

    @property
    def shows_records(self) -> bool:
        """Whether the panel of personal records is shown, so that digit keys can open them."""
        return False

    @property
    def series(self) -> Series:
        """The series of daily puzzles that the calendar opens on."""
        return self.dealer.series(self.game)

    @property
    def look(self) -> GameLook:
        """The style for drawing this variant's guesses.

        Another language, or the player's own word list, may have a different alphabet, and so do
        digits. Those get a style built from their rules, and others use the game's standard one.
        """
        setup = self.report.variant.setup
        if setup.digits or setup.own_words or setup.language != ENGLISH:
            return look_for(self.game, self.player.library.rules(setup))
        return LOOKS[self.game]

    def filter_line(self, width: int) -> Line:
        """Draw the line that shows the selected variant and the filters that apply to it."""
        filters = self.dashboard.filters
        shown: list[Filter[object]] = [filters.only_this_session, filters.assisted]
        if self.shows_newspaper_games:
            shown.append(filters.modes)
        variant_name = self.report.name if self.shows_one_variant else ""
        variant_count = len(self.dashboard.reports[self.game])  # each variant has one report
        return draw_filters(shown, variant_name, variant_count, width)

    def draw_guesses(self, width: int, height: int) -> list[Line]:
        return guesses_panel(self.report, width, height)

    def draw_records(self, width: int, height: int) -> list[Line]:
        return records_panel(self.report, self.look, width, height)

    def show_unanalysed_count(self, panel_id: str, round_count: int) -> None:
        """Show under a panel how many rounds it omits because they haven't been analysed yet."""
        note = still_waiting(round_count) if round_count else ""
        self.query_one(f"#{panel_id}").border_subtitle = note

    # Reading the history

    def on_mount(self) -> None:
        """Show any statistics already loaded, and poll for more if rounds are being analysed."""
        if self.dashboard.statistics:
            self.redraw()
        if self.navigator.analysing:
            self.set_interval(_SECONDS_BETWEEN_POLLS, self.follow_analysis)

    def on_screen_resume(self) -> None:
        """Reload outdated statistics. This runs when the page opens, and when a dialog closes."""
        if self.dashboard.is_outdated:
            self.rebuild_reports()

    def follow_analysis(self) -> None:
        """Reload the statistics if rounds were awaiting analysis and the history has changed.

        This does nothing while a reload is under way, or while another screen covers this page.
        """
        if self._is_rebuilding or not self.is_active:
            return
        every_report = chain.from_iterable(self.dashboard.reports.values())
        has_unanalysed_rounds = any(report.unanalysed_count > 0 for report in every_report)
        if has_unanalysed_rounds and self.dashboard.is_outdated:
            self.rebuild_reports()

    def rebuild_reports(self) -> None:
        """Build the reports in a thread, since a history may be very long, and then show them."""
        self._is_rebuilding = True
        self.start_work("reports", HistoryWork(self._make_reports), self._show_reports)

    def _make_reports(self, stop: Stop) -> Iterator[tuple[Statistics, Reports]]:
        """Yield the statistics, reloaded if stale, together with their filtered reports.

        All background work is a generator that takes `stop`. This one yields once, and can't stop.
        """
        statistics = self.dashboard.statistics
        if statistics is None or statistics.stale:
            statistics = Statistics(self.player)
        yield statistics, self.dashboard.filters.reports(statistics)

    def _show_reports(self, result: tuple[Statistics, Reports]) -> None:
        """Store newly loaded statistics and reports in the dashboard, and redraw."""
        self._is_rebuilding = False
        statistics, reports = result
        self.dashboard.set_statistics(statistics, reports)
        self.redraw()

    # Keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Tell Textual whether a key's action is available, given what the page is showing."""
        match action:
            case "next_variant":
                return self.shows_one_variant
            case "next_mode":
                return self.shows_newspaper_games
            case "review_record":
                return self.shows_records
            case "calendar":  # it shows this app's own daily puzzles, and not the newspaper's
                return not self.shows_newspaper_games
        return True

    def action_next_variant(self) -> None:
        self.dashboard.choose_next_variant(self.game)
        self.redraw()

    def action_next_period(self) -> None:
        self._advance_filter(self.dashboard.filters.only_this_session)

    def action_next_help(self) -> None:
        """Change the filter on whether rounds were played with help to its next value."""
        self._advance_filter(self.dashboard.filters.assisted)

    def action_next_mode(self) -> None:
        self._advance_filter(self.dashboard.filters.modes)

    def _advance_filter(self, filter: Filter[object]) -> None:
        """Change a filter to its next value, and rebuild the reports."""
        self.dashboard.step_filter(filter)
        self.rebuild_reports()

    async def action_review_record(self, number: int) -> None:
        """Open the review of the round that set a personal record, numbered from 1 as shown."""
        records = list(personal_bests(self.report).values())
        if number <= len(records):
            await self.navigator.review(records[number - 1])

    async def action_calendar(self, day: date | None = None) -> None:
        await self.app.push_screen(Calendar(self.series, day))
