"""The figures that every front end shows of the history."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from time import monotonic
from typing import Any, NamedTuple

from app.session.coach.insights import analyse
from app.session.player import Player
from app.session.work import Stop
from app.storage.trials import read_trials
from app.text.figures import mean
from app.text.habits import handicap_figure
from app.text.rounds import variant_name
from core import (
    OPTIONS,
    Game,
    GameError,
    Mode,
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
from core.history.daily import daily_number, daily_results, streak_of_puzzles
from core.history.insights import Habit, Handicap, habits, handicap
from core.history.match import matches
from core.history.newspaper import Totals, counting, number_of
from core.history.stats import Played

_RECOUNT = 2  # seconds between readings, while rounds are being analysed


@dataclass(frozen=True)
class Report:
    """One variant's finished rounds."""

    variant: Variant
    played: Sequence[Played]
    streak: Streak
    totals: Totals | None = None
    """In place of rounds, for a history that was brought over as totals."""

    @property
    def name(self) -> str:
        return variant_name(self.variant) + (", totals" if self.totals else "")

    @cached_property
    def stats(self) -> Stats:
        if totals := self.totals:
            return Stats(totals.played, dict(enumerate(totals.wins, 1)), None)
        return Stats.of(self.played, self.variant.setup.tries, self.variant.setup.boards)

    @cached_property
    def records(self) -> list[Record]:
        """The rounds that have their words."""
        return [each for each in self.played if isinstance(each, Record)]

    @cached_property
    def handicap(self) -> Handicap | None:
        return handicap(self.records)

    @cached_property
    def waiting(self) -> int:
        """How many rounds the handicap, the skill and the records don't count yet."""
        return _count_waiting(self.records)

    @property
    def figures(self) -> dict[str, str]:
        return {
            "played": f"{self.stats.played:,}",
            "win %": str(self.stats.win_percent),
            "streak": f"{self.streak.current:,}",
            "best streak": f"{self.streak.best:,}",
            "mean guesses": mean(self.stats.mean_guesses),
        } | (handicap_figure(self.handicap, self.waiting) if self.handicap else {})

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
            "waiting": self.waiting,
        }


def _count_waiting(records: Sequence[Record]) -> int:
    return sum(record.verdicts is None for record in records if record.guesses)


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
        self._finished, self._totals = player.history.finished(), player.history.totals()
        self._played: Sequence[Played] = self._finished
        if results := counting(player.history.results(), self._finished):
            self._played = sorted([*results, *self._finished], key=attrgetter("day"))
        self.dailies = dailies_by_series([*self._finished, *player.history.unfinished()])

    @property
    def stale(self) -> bool:
        return self._changes != self._player.history.changes

    def daily_streak(self, series: Series) -> Streak:
        return daily_streak(self.dailies[series].values(), self._player.today)

    @cached_property
    def played(self) -> Counter[Game]:
        """How often each game was."""
        totals = Counter({Game.WORDLE: self._totals.played if self._totals else 0})
        return totals + Counter(each.setup.game for each in self._played)

    def reports(
        self, *, session: bool = False, assisted: bool | None = None, modes: Collection[Mode] = ()
    ) -> Reports:
        """Of all time or of this session, and of all rounds or those with or without help.

        Given `modes`, the games played elsewhere in any of those make one history.
        """
        played = self._player.session if session else self._played
        if assisted is not None:
            played = [each for each in played if bool(each.help) == assisted]
        found: Reports = {game: [] for game in Game}
        for variant, group in _joined(by_variant(played), modes).items():
            found[variant.setup.game].append(Report(variant, group, self._streak(group, played)))
        if (totals := self._totals) and not session and not assisted:
            variant = Variant(Setup(Game.WORDLE), Source.OUTSIDE)
            found[Game.WORDLE].append(Report(variant, [], self._streak_of_totals(totals), totals))
        return found

    def _streak_of_totals(self, totals: Totals) -> Streak:
        """Return their streak, as known games and the days since have lengthened or ended it."""
        known = {each.puzzle: each.won for each in self._played if each.puzzle is not None}
        results = totals.with_known(known)
        if not results:  # undated totals, and nothing to set them against
            return Streak(totals.streak, totals.best_streak)
        run = streak_of_puzzles(results, number_of(self._player.today), results)
        return Streak(run.current, max(run.best, totals.best_streak))

    def _streak(self, group: Sequence[Played], played: Sequence[Played]) -> Streak:
        """Of one variant. A day in another mode doesn't break a run of puzzles, or add to it."""
        today, first = self._player.today, next(iter(group), None)
        if isinstance(first, Record) and first.daily is not None:
            series = dailies_by_series(r for r in played if isinstance(r, Record))[
                Series.of(first.setup)
            ]
            own = {r.daily for r in group if isinstance(r, Record) and r.daily is not None}
            return streak_of_puzzles(daily_results(series.values()), daily_number(today), own)
        if own := {each.puzzle for each in group if each.puzzle is not None}:
            results = {each.puzzle: each.won for each in played if each.puzzle is not None}
            return streak_of_puzzles(results, number_of(today), own)
        return streak(group)

    def insights(self, game: Game | None = None) -> Insights:
        records = [
            r
            for r in self._finished
            if game in (None, r.setup.game) and r.source is not Source.PRACTICE and r.guesses
        ]
        waiting = _count_waiting(records)
        found = {each: handicap([r for r in records if r.setup.game is each]) for each in Game}
        return Insights(
            {each: h for each, h in found.items() if h},
            waiting,
            habits(records, read_trials(self._player.history)),
        )

    def checked(self, record: Played) -> Record:
        """Read again, since a long history is loaded without playing each round through."""
        if not isinstance(record, Record):
            raise GameError(
                "Only its result was brought over. Review it from its guesses in the menu"
            )
        if (sound := self._player.history.get(record.id)) is None:
            raise GameError("That round is gone, or its moves don't add up: it can only be deleted")
        return sound

    def latest(self, game: Game) -> list[Played]:
        """The newest first."""
        return [record for record in reversed(self._played) if record.setup.game is game]


def is_newspapers(variant: Variant) -> bool:
    """A Wordle that was played elsewhere, where the mode is a switch within one history."""
    return variant.source is Source.OUTSIDE and variant.setup.game is Game.WORDLE


def whole(variant: Variant) -> Variant:
    """The variant under which the dashboard shows this one."""
    normal = variant._replace(setup=variant.setup.changed(mode=Mode.NORMAL))
    return normal if is_newspapers(variant) else variant


def _joined(
    variants: dict[Variant, list[Played]], modes: Collection[Mode]
) -> dict[Variant, list[Played]]:
    """The most played first, whatever the modes leave out, so that a filter turns no page."""
    joined: dict[Variant, list[Played]] = {}
    sizes: Counter[Variant] = Counter()
    for variant, group in variants.items():
        sizes[whole(variant) if modes else variant] += len(group)
        if modes and is_newspapers(variant):
            kept = [
                *joined.get(whole(variant), []),
                *(group if variant.setup.mode in modes else []),
            ]
            joined[whole(variant)] = sorted(kept, key=attrgetter("day"))
        else:
            joined[variant] = group
    return dict(sorted(joined.items(), key=lambda item: -sizes[item[0]]))


def growing_insights(player: Player, stop: Stop) -> Iterator[Insights]:
    """What is known at once, and more as the rounds that were waiting are analysed."""
    yield (insights := Statistics(player).insights())
    read = monotonic()
    for share in analyse(player, stop) if insights.waiting else ():
        if share == 1 or monotonic() > read + _RECOUNT:
            yield Statistics(player).insights()
            read = monotonic()
