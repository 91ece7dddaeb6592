"""What the pages of habits and of openings share: following the analysis of the player's rounds."""

from collections.abc import Iterator
from functools import partial

from app.session.history.statistics import Insights, Statistics, growing_insights
from app.session.work import HistoryWork, Stop
from app.tui.screens.dashboard.page import DashboardPage

# How often a server polls for new insights. A longer history costs more, so is polled less often.
_LEAST_SECONDS_BETWEEN_POLLS = 2
_ROUNDS_FOR_EACH_EXTRA_SECOND = 500


class AnalysisPage(DashboardPage):
    """A dashboard page that is updated as more of the player's rounds are analysed."""

    def show_insights(self, insights: Insights) -> None:
        """Show what the analysis has found so far."""
        raise NotImplementedError

    def on_mount(self) -> None:
        """Start analysing the player's rounds or, on a server, poll for its own analysis."""
        if self.player.hosted:
            self._poll_server()
        else:
            self.start_work("insights", partial(growing_insights, self.player), self.show_insights)

    def _poll_server(self) -> None:
        """Show what the server has analysed so far, and poll again later if rounds remain."""

        def read(stop: Stop) -> Iterator[Insights]:
            yield Statistics(self.player).insights(stop=stop)

        def show(insights: Insights) -> None:
            self.show_insights(insights)
            if insights.unanalysed_count:
                round_count = insights.rounds + insights.unanalysed_count
                extra_seconds = round_count / _ROUNDS_FOR_EACH_EXTRA_SECOND
                self.set_timer(_LEAST_SECONDS_BETWEEN_POLLS + extra_seconds, self._poll_server)

        self.start_work("insights", HistoryWork(read), show)
