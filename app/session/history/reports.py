"""The report on one variant's rounds, and the figures that add several reports up."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from app.text.figures import Figure, mean_text
from app.text.habits import handicap_figure
from app.text.rounds import variant_name
from core import OPTIONS, Game, Opponent, Record, Stats, Streak, Variant
from core.history.match import matches
from core.history.newspaper import Totals
from core.history.recent_handicap import RecentHandicap, recent_handicap
from core.history.stats import Played


class ReportKey(NamedTuple):
    """A value that identifies a report, so that it can be found again after a refresh."""

    variant: Variant
    of_totals: bool = False


@dataclass(frozen=True)
class Report:
    """The statistics of the finished rounds of one variant.

    A variant is a set-up together with where its secrets come from, such as the daily puzzle.
    """

    variant: Variant
    played: Sequence[Played]
    streak: Streak
    totals: Totals | None = None
    """Totals imported from the New York Times. A report that has these has no `played` rounds."""

    @property
    def key(self) -> ReportKey:
        return ReportKey(self.variant, of_totals=bool(self.totals))

    @property
    def name(self) -> str:
        """The report's heading: the variant's name, followed by ", totals" for imported totals."""
        name = variant_name(self.variant)
        return f"{name}, totals" if self.totals else name

    @cached_property
    def stats(self) -> Stats:
        """The counts of games and wins, from any imported totals or else from the rounds."""
        if self.totals:
            wins_by_guesses = dict(enumerate(self.totals.wins, 1))
            # Totals don't say how the latest game went.
            return Stats(self.totals.played, distribution=wins_by_guesses, latest=None)
        setup = self.variant.setup
        return Stats.of(self.played, setup.tries, setup.boards)

    @cached_property
    def records(self) -> list[Record]:
        """The rounds that have full records, unlike imported results, which have no guesses."""
        return records_among(self.played)

    @cached_property
    def handicap(self) -> RecentHandicap | None:
        return recent_handicap(self.records)

    @cached_property
    def unanalysed_count(self) -> int:
        """The number of unreviewed rounds, which the handicap and the mean skill leave out."""
        return count_unanalysed(self.records)

    @property
    def figures(self) -> list[Figure]:
        """The main statistics, such as games played and streaks, as labelled values for display."""
        figures = [
            Figure("played", f"{self.stats.played:,}"),
            Figure("win %", str(self.stats.win_percent)),
            Figure("streak", f"{self.streak.current:,}"),
            Figure("best streak", f"{self.streak.best:,}", brief_label="best"),
            Figure("mean guesses", mean_text(self.stats.mean_guesses), brief_label="mean"),
        ]
        if self.handicap:
            figures.append(handicap_figure(self.handicap, self.unanalysed_count))
        return figures

    def to_dict(self) -> dict[str, Any]:
        """Return the report's statistics as a dictionary for JSON output."""
        stats = self.stats
        assisted = [record for record in self.records if record.help]
        return {
            "game": self.variant.setup.game,
            "variant": self.name,
            "played": stats.played,
            "won": stats.won,
            "lost": stats.lost,
            "win_percent": stats.win_percent,
            "distribution": stats.distribution,
            "streak": self.streak.current,
            "best_streak": self.streak.best,
            "mean_guesses": _rounded(stats.mean_guesses, digits=4),
            "mean_skill": _rounded(self._mean_skill(), digits=1),
            "assisted": len(assisted),
            "waiting": self.unanalysed_count,
        }

    def _mean_skill(self) -> float | None:
        """Return the mean skill of the rounds that have one, or None if none has."""
        skills = [record.skill for record in self.records if record.skill is not None]
        return sum(skills) / len(skills) if skills else None


def _rounded(value: float | None, digits: int) -> float | None:
    return None if value is None else round(value, digits)


def records_among(rounds: Sequence[Played]) -> list[Record]:
    """Return the rounds that have full records, leaving out imported results without guesses."""
    return [played for played in rounds if isinstance(played, Record)]


def count_unanalysed(records: Sequence[Record]) -> int:
    """Return the number of rounds that have at least one guess, and haven't been reviewed yet."""
    return sum(1 for record in records if record.guesses and record.verdicts is None)


Reports = dict[Game, list[Report]]
"""A report on each variant of each game, the most played first."""


def countable(reports: Sequence[Report]) -> Sequence[Report]:
    """Return the reports that can be added up without counting any game twice.

    A report of imported totals may include games that are also stored as rounds. It is therefore
    left out, unless there are no other reports.
    """
    of_rounds = [report for report in reports if not report.totals]
    return of_rounds if of_rounds else reports


class OpponentResults(NamedTuple):
    """How many duels and matches the player has won, drawn and lost against one opponent."""

    won: int
    drawn: int
    lost: int


def record_against(reports: Sequence[Report]) -> dict[Opponent, OpponentResults]:
    """Return the player's wins, draws and losses against each opponent that a game offers.

    `reports` mustn't be empty, and must all be about the same game.
    """
    game = reports[0].variant.setup.game
    # The choices include None, which stands for playing alone.
    opponents = [opponent for opponent in OPTIONS[game]["opponent"] if opponent is not None]
    results = {}
    for opponent in opponents:
        records: list[Record] = []
        for report in reports:
            if report.variant.setup.opponent is opponent:
                records += report.records
        results[opponent] = _results_of(records)
    return results


def _results_of(records: list[Record]) -> OpponentResults:
    """Count the wins, draws and losses in the duels and the matches among these rounds.

    A match of several games counts as one result. It is left out unless it is `whole`: over, and
    with all its games among these rounds.
    """
    duels = Stats.of([record for record in records if record.setup.is_duel], tries=None)
    # A lead is how many fewer guesses the player needed than the rival, over a whole match.
    complete_matches = [match for match in matches(records) if match.whole]
    leads = [match.lead for match in complete_matches]
    return OpponentResults(
        won=duels.won + sum(1 for lead in leads if lead > 0),
        drawn=duels.drawn + leads.count(0),
        lost=duels.lost + sum(1 for lead in leads if lead < 0),
    )
