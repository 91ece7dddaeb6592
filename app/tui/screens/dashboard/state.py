"""What the dashboard remembers while the player turns from page to page."""

from collections.abc import Callable
from typing import NamedTuple

from app.session.history.statistics import Report, ReportKey, Reports, Statistics, shown_under
from app.session.player import Player
from app.tui.screens.page import Page, cycled
from app.tui.widgets.stats.filters import Filter, Filters
from app.tui.widgets.stats.graphs import GRAPHS
from core import Game, Setup, Streak, Variant
from core.history.rankings import Order

_MAIN_GAME_SHARE = 0.9  # a stray round of another game shouldn't change the overview's layout


class Tab(NamedTuple):
    """A page's title in the heading, and how to make that page."""

    title: str
    make_page: Callable[["Dashboard"], Page]


class Dashboard:
    """The tabs, the latest reading of the history, and the choices that the player has made."""

    def __init__(self, player: Player, tabs: list[Tab]) -> None:
        self.player = player
        self.tabs = tabs
        self.tab = tabs[0]
        self.filters = Filters()
        self.graph = GRAPHS[0]
        self.order = Order.LATEST
        self.years_back = 0
        self.statistics: Statistics | None = None
        """The latest reading of the history, or None until the first is complete."""
        self.reports: Reports = {game: [] for game in Game}
        """The reports of that reading, as the filters stood when it was made."""
        self._filters_changed = False
        self._chosen_reports: dict[Game, ReportKey] = {}
        self._first_variant: Variant | None = None

    def open(self, tab: Tab) -> Page:
        """Make a tab the current one, and return its page."""
        self.tab = tab
        return tab.make_page(self)

    def start_on(self, variant: Variant) -> None:
        """Have its game's page show this variant, even if no round of it is finished."""
        self._first_variant = shown_under(variant)
        self._chosen_reports[variant.setup.game] = ReportKey(self._first_variant)

    def step_filter(self, filter: Filter[object]) -> None:
        filter.step()
        self._filters_changed = True

    def keep_reading(self, statistics: Statistics, reports: Reports) -> None:
        self.statistics = statistics
        self.reports = reports
        self._filters_changed = False

    @property
    def is_outdated(self) -> bool:
        """Whether the reports are missing, or the history or a filter has changed since."""
        return self.statistics is None or self.statistics.stale or self._filters_changed

    def report(self, game: Game) -> Report:
        """Return the report of the game's chosen variant, or else of its most played one."""
        chosen = self._chosen_reports.get(game)
        for report in self.reports[game]:
            if chosen is None or report.key == chosen:
                return report
        if self._first_variant and self._first_variant.setup.game is game:
            return empty_report(self._first_variant)
        return empty_report(Variant(Setup(game)))

    def choose_next_variant(self, game: Game) -> None:
        keys = [report.key for report in self.reports[game]]
        if keys:
            self._chosen_reports[game] = cycled(keys, self.report(game).key)

    @property
    def main_game(self) -> Game | None:
        """The game that nearly all of the player's rounds are of, if there is one."""
        if self.statistics is None:
            return None
        rounds = self.statistics.played
        for game, count in rounds.items():
            if count >= _MAIN_GAME_SHARE * rounds.total():
                return game
        return None


def empty_report(variant: Variant) -> Report:
    return Report(variant, [], Streak())
