"""What the dashboard remembers while the player turns from page to page."""

from collections.abc import Callable
from typing import NamedTuple

from app.session.history.reports import Report, ReportKey, Reports
from app.session.history.statistics import Statistics, shown_under
from app.session.player import Player
from app.tui.screens.page import Page, cycled
from app.tui.widgets.stats.filters import Filter, Filters
from app.tui.widgets.stats.graphs import GRAPHS
from core import Game, Setup, Streak, Variant
from core.history.rankings import Order

# The fraction of all rounds that makes a game the main one. It is below 1 so that a stray round
# of another game doesn't change the overview's layout.
_MAIN_GAME_SHARE = 0.9


class Tab(NamedTuple):
    """A tab of the dashboard: its title, and a function that makes its page."""

    title: str
    make_page: Callable[["Dashboard"], Page]


class Dashboard:
    """The state that the dashboard's pages share: tabs, statistics and the player's choices."""

    def __init__(
        self, player: Player, first: Tab, list_tabs: Callable[[Player, Tab], list[Tab]]
    ) -> None:
        """Start on the tab `first`, with default choices and with no statistics loaded yet.

        `list_tabs` returns the tabs that a player sees while they are on a given one.
        """
        self.player = player
        self.tab = first
        self.tabs = list_tabs(player, first)
        self._list_tabs = list_tabs
        self.filters = Filters()
        self.graph = GRAPHS[0]
        """The graph that the player has chosen to see."""
        self.order = Order.LATEST
        """The order in which past rounds are listed."""
        self.search: str | None = None
        """The text that past rounds are being searched for, or None if no search is open."""
        self.selected_habit_row = 0
        """The row of the cursor among the habits."""
        self.selected_opening_row = 0
        """The row of the cursor among the lines of the opening book."""
        self.selected_friend = ""
        """The name at the cursor in the league of friends."""
        self.league_setup: Setup | None = None
        """The kind of game whose league the player has turned to, if they have."""
        self.years_back = 0
        """How many years back the player has scrolled the overview's calendar."""
        self.statistics: Statistics | None = None
        """The statistics last loaded from the history, or None until the first load ends."""
        self.reports: Reports = {game: [] for game in Game}
        """Each game's reports, one for each variant, as filtered when they were last built."""
        self._filters_changed = False
        """Whether a filter has changed since the reports were built."""
        self._chosen_reports: dict[Game, ReportKey] = {}
        """The report that the player has selected for each game, if they have selected one."""
        self._opening_variant: Variant | None = None
        """The variant that the dashboard was opened on, if it was opened on one."""

    def open(self, tab: Tab) -> Page:
        """Make a tab the current one, and return its page."""
        self.tab = tab
        return tab.make_page(self)

    def start_on(self, variant: Variant) -> None:
        """Select a variant for its game's page to open on, even if it has no finished rounds.

        A variant without a report of its own selects the report that includes it. For example, the
        New York Times's hard mode selects its normal mode.
        """
        self._opening_variant = shown_under(variant)
        self._chosen_reports[variant.setup.game] = ReportKey(self._opening_variant)

    def step_filter(self, filter: Filter[object]) -> None:
        """Change a filter to its next value, which makes the reports outdated."""
        filter.step()
        self._filters_changed = True

    def set_statistics(self, statistics: Statistics, reports: Reports) -> None:
        """Store newly loaded statistics, and the reports built with the current filters."""
        if self.statistics and self.statistics.played != statistics.played:
            self.tabs = self._list_tabs(self.player, self.tab)  # as after an import
        self.statistics = statistics
        self.reports = reports
        self._filters_changed = False

    @property
    def is_outdated(self) -> bool:
        """Whether the reports are missing, or the history or a filter has changed since."""
        return self.statistics is None or self.statistics.stale or self._filters_changed

    def report(self, game: Game) -> Report:
        """Return the report of a game's selected variant, by default its most played one.

        If no such report exists, the result is an empty one.
        """
        reports = self.reports[game]  # the most played comes first
        chosen_key = self._chosen_reports.get(game)
        if chosen_key is not None:
            reports = [report for report in reports if report.key == chosen_key]
        if reports:
            return reports[0]

        return empty_report(self._default_variant(game))

    def _default_variant(self, game: Game) -> Variant:
        """Return the variant that the dashboard opened on, if of this game, or the standard one."""
        if self._opening_variant and self._opening_variant.setup.game is game:
            return self._opening_variant
        return Variant(Setup(game))

    def choose_next_variant(self, game: Game) -> None:
        """Select the game's next variant among those that have a report, wrapping around."""
        keys = [report.key for report in self.reports[game]]
        if not keys:  # the game has no finished rounds, so there is nothing to choose from
            return
        current_key = self.report(game).key
        self._chosen_reports[game] = cycled(keys, current_key)

    @property
    def main_game(self) -> Game | None:
        """The game that nearly all of the player's rounds are of, if there is one."""
        if self.statistics is None:
            return None
        round_counts = self.statistics.played
        for game, count in round_counts.items():
            if count >= _MAIN_GAME_SHARE * round_counts.total():
                return game
        return None


def empty_report(variant: Variant) -> Report:
    """Return the report of a variant that has no finished rounds."""
    return Report(variant, [], Streak())
