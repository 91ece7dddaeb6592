"""What the overview and the games' pages share: reading the history, and filtering it."""

from collections.abc import Iterator
from datetime import date

from app.session.history.statistics import Report, Reports, Statistics, is_newspapers
from app.session.work import HistoryWork, Stop
from app.text.habits import still_waiting
from app.tui.screens.calendar import Calendar
from app.tui.screens.dashboard.page import DashboardPage
from app.tui.screens.dashboard.state import Dashboard
from app.tui.screens.page import key
from app.tui.widgets.board.games import LOOKS, GameLook, look_for
from app.tui.widgets.canvas.lines import Line
from app.tui.widgets.stats.filters import Filter, filter_line
from app.tui.widgets.stats.panels import guesses_panel, records_of, records_panel
from core import Series
from core.words.language import ENGLISH

_SECONDS_BETWEEN_READINGS = 5  # while rounds are being analysed


class ReportPage(DashboardPage):
    """A page that draws the reports of finished rounds, and reads them again when they change."""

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
        self._is_reading = False

    # What is shown

    @property
    def report(self) -> Report:
        return self.dashboard.report(self.game)

    @property
    def shows_one_variant(self) -> bool:
        """Whether the page is about `report`, rather than about all the games."""
        return True

    @property
    def shows_newspaper_games(self) -> bool:
        return self.shows_one_variant and is_newspapers(self.report.variant)

    @property
    def shows_records(self) -> bool:
        """Whether the panel of records is there, so that a digit may open one."""
        return False

    @property
    def series(self) -> Series:
        """The dailies that the calendar opens on."""
        return self.dealer.series(self.game)

    @property
    def look(self) -> GameLook:
        """How the variant's words are spelled. Only another language or list has other letters."""
        setup = self.report.variant.setup
        if setup.own_words or setup.language != ENGLISH:
            return look_for(self.game, self.player.library.rules(setup))
        return LOOKS[self.game]

    def filter_line(self, width: int) -> Line:
        filters = self.dashboard.filters
        shown: list[Filter[object]] = [filters.period, filters.help]
        if self.shows_newspaper_games:
            shown.append(filters.modes)
        variant = self.report.name if self.shows_one_variant else ""
        return filter_line(shown, variant, len(self.dashboard.reports[self.game]), width)

    def draw_guesses(self, width: int, height: int) -> list[Line]:
        return guesses_panel(self.report, width, height)

    def draw_records(self, width: int, height: int) -> list[Line]:
        return records_panel(self.report, self.look, width, height)

    def note_waiting(self, panel_id: str, rounds: int) -> None:
        """Say under a panel how many rounds it leaves out, because they await analysis."""
        note = still_waiting(rounds) if rounds else ""
        self.query_one(f"#{panel_id}").border_subtitle = note

    # Reading the history

    def on_mount(self) -> None:
        if self.dashboard.statistics:
            self.redraw()
        if self.navigator.analysing:
            self.set_interval(_SECONDS_BETWEEN_READINGS, self.follow_analysis)

    def on_screen_resume(self) -> None:
        """Bring the figures up to date, when the page opens and when a dialog over it closes."""
        if self.dashboard.is_outdated:
            self.read_history()

    def follow_analysis(self) -> None:
        """Read the history again if some of the rounds that were waiting have been analysed."""
        if self._is_reading or not self.is_active:
            return
        reports = self.dashboard.reports
        is_waiting = any(report.waiting for game in reports for report in reports[game])
        if is_waiting and self.dashboard.is_outdated:
            self.read_history()

    def read_history(self) -> None:
        """Work out the reports in a thread, since a history may be very long, and show them."""
        self._is_reading = True
        self.start_work("reports", HistoryWork(self._make_reports), self._show_reports)

    def _make_reports(self, stop: Stop) -> Iterator[tuple[Statistics, Reports]]:
        statistics = self.dashboard.statistics
        if statistics is None or statistics.stale:
            statistics = Statistics(self.player)
        yield statistics, self.dashboard.filters.reports(statistics)

    def _show_reports(self, reading: tuple[Statistics, Reports]) -> None:
        self._is_reading = False
        self.dashboard.keep_reading(*reading)
        self.redraw()

    # Keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action:
            case "next_variant":
                return self.shows_one_variant
            case "next_mode":
                return self.shows_newspaper_games
            case "review_record":
                return self.shows_records
            case "calendar":
                return not self.shows_newspaper_games
        return True

    def action_next_variant(self) -> None:
        self.dashboard.choose_next_variant(self.game)
        self.redraw()

    def action_next_period(self) -> None:
        self._step(self.dashboard.filters.period)

    def action_next_help(self) -> None:
        self._step(self.dashboard.filters.help)

    def action_next_mode(self) -> None:
        self._step(self.dashboard.filters.modes)

    def _step(self, filter: Filter[object]) -> None:
        self.dashboard.step_filter(filter)
        self.read_history()

    async def action_review_record(self, number: int) -> None:
        """Open the review of the record that the panel shows under this number."""
        records = list(records_of(self.report).values())
        if number <= len(records):
            await self.navigator.review(records[number - 1])

    async def action_calendar(self, day: date | None = None) -> None:
        await self.app.push_screen(Calendar(self.series, day))
