"""The figures that every front end shows of the history."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from time import monotonic
from typing import Any, NamedTuple

from app.session.brought import is_stand_in, results_by_puzzle, shared_rounds, stored_totals
from app.session.insights import analyse
from app.session.player import Player
from app.session.work import Stop
from app.text.figures import mean
from app.text.habits import handicap_figure
from app.text.rounds import variant_name
from core import (
    OPTIONS,
    Game,
    GameError,
    Opponent,
    Record,
    Series,
    Setup,
    Source,
    Stats,
    Streak,
    Variant,
    by_variant,
    dailies_by_series,
    daily_streak,
    streak,
)
from core.daily import streak_of_puzzles
from core.insights import Habit, Handicap, habits, handicap
from core.match import matches

_RECOUNT = 2  # seconds between readings, while rounds are being analysed


@dataclass(frozen=True)
class Report:
    """One variant's finished rounds."""

    variant: Variant
    records: Sequence[Record]
    streak: Streak
    totals: Stats | None = None
    """In place of records, for a history that was brought over as totals."""

    @property
    def name(self) -> str:
        return variant_name(self.variant) + (", totals" if self.totals else "")

    @cached_property
    def stats(self) -> Stats:
        return self.totals or Stats.of(self.records, self.variant.setup.tries)

    @property
    def with_words(self) -> list[Record]:
        return [record for record in self.records if not is_stand_in(record)]

    @cached_property
    def handicap(self) -> Handicap | None:
        return handicap(self.records)

    @property
    def figures(self) -> dict[str, str]:
        return {
            "played": f"{self.stats.played:,}",
            "win %": str(self.stats.win_percent),
            "streak": f"{self.streak.current:,}",
            "best streak": f"{self.streak.best:,}",
            "mean guesses": mean(self.stats.mean_guesses),
        } | (handicap_figure(self.handicap) if self.handicap else {})

    def to_dict(self) -> dict[str, Any]:
        stats = self.stats
        skills = [record.skill for record in self.records if record.skill is not None]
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
            "mean_guesses": stats.mean_guesses and round(stats.mean_guesses, 4),
            "mean_skill": round(sum(skills) / len(skills), 1) if skills else None,
            "assisted": sum(bool(record.help) for record in self.records),
        }


Reports = dict[Game, list[Report]]
"""Each game's variants, the most played first."""


def countable(reports: Sequence[Report]) -> Sequence[Report]:
    """Those that can be added up. Totals from elsewhere may include games that are logged too."""
    return [report for report in reports if not report.totals] or reports


class Results(NamedTuple):
    won: int
    drawn: int
    lost: int


def record_against(reports: Sequence[Report]) -> dict[Opponent, Results]:
    """From one game's variants. A match counts once, when all of its games are played."""
    found = {}
    for opponent in filter(None, OPTIONS[reports[0].variant.setup.game]["opponent"]):
        rounds = [
            r for each in reports if each.variant.setup.opponent is opponent for r in each.records
        ]
        duels = Stats.of([r for r in rounds if r.setup.is_duel], None)
        leads = [match.lead for match in matches(rounds) if match.whole]
        won, drawn = sum(lead > 0 for lead in leads), leads.count(0)
        found[opponent] = Results(
            duels.won + won, duels.drawn + drawn, duels.lost + len(leads) - won - drawn
        )
    return found


class Insights(NamedTuple):
    handicaps: dict[Game, Handicap]
    waiting: int
    """Rounds that haven't been analysed yet."""
    habits: list[Habit]

    @property
    def rounds(self) -> int:
        return sum(each.rounds for each in self.handicaps.values())


class Statistics:
    """A reading of the history, which takes long enough for a thread."""

    def __init__(self, player: Player) -> None:
        self._player, self._changes = player, player.history.changes
        self._finished, self._totals = player.history.finished(), stored_totals(player)
        if shared := shared_rounds(player, self._finished):
            self._finished = sorted(self._finished + shared, key=attrgetter("ended"))
        self.dailies = dailies_by_series([*self._finished, *player.history.unfinished()])

    @property
    def stale(self) -> bool:
        return self._changes != self._player.history.changes

    def daily_streak(self, series: Series) -> Streak:
        return daily_streak(self.dailies[series].values(), self._player.today)

    def reports(self, *, session: bool = False, assisted: bool | None = None) -> Reports:
        """Of all time or of this session, and of all rounds or those with or without help."""
        records = self._player.session if session else self._finished
        if assisted is not None:
            records = [record for record in records if bool(record.help) == assisted]
        found: Reports = {game: [] for game in Game}
        dailies = dailies_by_series(records)
        outside = [record for record in records if record.source is Source.OUTSIDE]
        for variant, group in by_variant(records).items():
            game = variant.setup.game
            if variant.source is Source.DAILY:
                run = daily_streak(dailies[Series.of(variant.setup)].values(), self._player.today)
            elif variant.source is Source.OUTSIDE and results_by_puzzle(group):
                run = streak_of_puzzles(results_by_puzzle(outside))
            else:
                run = streak(group)
            found[game].append(Report(variant, group, run))
        if (totals := self._totals) and not session and not assisted:
            variant, stats = (
                Variant(Setup(Game.WORDLE), Source.OUTSIDE),
                Stats(totals.played, dict(enumerate(totals.wins, 1)), None),
            )
            found[Game.WORDLE].append(
                Report(variant, [], Streak(totals.streak, totals.best_streak), stats)
            )
        return found

    def insights(self, game: Game | None = None) -> Insights:
        records = [
            r
            for r in self._finished
            if game in (None, r.setup.game)
            and r.source is not Source.PRACTICE
            and r.guesses
            and not is_stand_in(r)
        ]
        waiting = sum(record.verdicts is None for record in records)
        found = {each: handicap([r for r in records if r.setup.game is each]) for each in Game}
        return Insights({each: h for each, h in found.items() if h}, waiting, habits(records))

    def checked(self, record: Record) -> Record:
        """Read again, since a long history is loaded without playing each round through."""
        if is_stand_in(record):
            raise GameError(
                "Only its squares were brought over. Review it from its guesses in the menu"
            )
        if (sound := self._player.history.get(record.id)) is None:
            raise GameError("That round is gone, or its moves don't add up: it can only be deleted")
        return sound

    def latest(self, game: Game) -> list[Record]:
        """The newest first."""
        return [record for record in reversed(self._finished) if record.setup.game is game]


def growing_insights(player: Player, stop: Stop) -> Iterator[Insights]:
    """What is known at once, and more as the rounds that were waiting are analysed."""
    yield (insights := Statistics(player).insights())
    read = monotonic()
    for share in analyse(player, stop) if insights.waiting else ():
        if share == 1 or monotonic() > read + _RECOUNT:
            yield Statistics(player).insights()
            read = monotonic()
