"""The statistics of a player's history, as every front end shows them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from operator import attrgetter
from time import monotonic
from typing import NamedTuple, TypeVar

from app.session.coach.familiar_book import with_familiar_words
from app.session.coach.insights import analyse
from app.session.history.reports import Report, Reports, count_unanalysed, records_among
from app.session.player import Player
from app.session.work import Stop, never
from app.storage.trials import read_trials
from core import (
    Game,
    GameError,
    Mode,
    Record,
    Series,
    Setup,
    Source,
    Streak,
    Variant,
    by_variant,
    dailies_by_series,
    daily_streak,
    streak,
)
from core.history import newspaper
from core.history.daily import daily_number, daily_results, streak_of_puzzles
from core.history.insights import Habit, Handicap, habits, handicap
from core.history.newspaper import Totals, number_of, results_that_count
from core.history.openings import OpeningBook, opening_books
from core.history.recent_handicap import RecentHandicap, recent_habits, recent_handicap
from core.history.stats import Played

_SECONDS_BETWEEN_UPDATES = 2  # while rounds are being analysed

_Measure = TypeVar("_Measure")


class Insights(NamedTuple):
    """What the analysis of a player's rounds has found so far."""

    handicaps: dict[Game, Handicap]
    """Each game's handicap over all of its rounds."""
    unanalysed_count: int
    """The number of rounds that haven't been analysed yet."""
    habits: list[Habit]
    """The habits in all the rounds, whose costs add up to `handicaps`."""
    recent_handicaps: dict[Game, RecentHandicap]
    recent_habits: list[Habit]
    """The habits in the latest rounds, whose costs add up to `recent_handicaps`."""
    book: OpeningBook | None
    """The opening book of the set-up that is played most today."""

    @property
    def rounds(self) -> int:
        """The total number of rounds from which the handicaps were calculated."""
        return sum(handicap_in_game.rounds for handicap_in_game in self.handicaps.values())


class Statistics:
    """A snapshot of a player's history, from which statistics are calculated.

    Creating it reads the whole history, so an interactive front end should do so on another thread.
    """

    def __init__(self, player: Player) -> None:
        """Read the player's whole history: rounds, and results and totals that were imported."""
        history = player.history
        self._player = player
        self._changes_when_read = history.changes
        """The history's count of changes, by which `stale` notices any later one."""
        self._finished = history.finished()
        self._totals = history.totals()
        """The totals that were imported from the New York Times, if any were."""
        self._played: Sequence[Played] = self._finished
        """The finished rounds and the imported results, oldest first."""
        results = results_that_count(history.results(), self._finished)
        if results:
            self._played = sorted([*results, *self._finished], key=attrgetter("day"))
        self.dailies = dailies_by_series([*self._finished, *history.unfinished()])
        """The daily puzzles that were begun, finished or not, by their series."""

    @property
    def stale(self) -> bool:
        """Whether this program has changed the history since it was read."""
        return self._changes_when_read != self._player.history.changes

    def daily_streak(self, series: Series) -> Streak:
        """Return the current and the longest streaks of wins in a series of daily puzzles."""
        return daily_streak(self.dailies[series].values(), self._player.today)

    def newspaper_streak(self) -> Streak:
        """Return the streaks of the New York Times's puzzles in any mode, with imported totals."""
        if self._totals:
            return self._streak_of_totals(self._totals)
        won_by_puzzle = _wins_by_puzzle(self._played)
        return streak_of_puzzles(won_by_puzzle, number_of(self._player.today), won_by_puzzle.keys())

    @cached_property
    def played(self) -> Counter[Game]:
        """The number of times that each game was played, with any imported totals."""
        counts: Counter[Game] = Counter()
        if self._totals:
            counts[newspaper.GAME] = self._totals.played
        games_of_rounds = [round.setup.game for round in self._played]
        counts.update(games_of_rounds)
        return counts

    def reports(
        self, *, session: bool = False, assisted: bool | None = None, modes: Collection[Mode] = ()
    ) -> Reports:
        """Return a report on each variant that the player has finished a round of, by game.

        The arguments are filters:

        - `session` keeps only the rounds that were finished in this session;
        - `assisted` keeps the rounds with help (True), without it (False), or both (None);
        - `modes`, if given, keeps only the New York Times games of those modes, in one report.
        """
        rounds = self._player.session if session else self._played
        if assisted is not None:
            rounds = [played for played in rounds if bool(played.help) == assisted]

        reports: Reports = {game: [] for game in Game}
        for variant, group in _group_by_variant(rounds, modes).items():
            report = Report(variant, group, self._streak_of_variant(group, rounds))
            reports[variant.setup.game].append(report)

        # Imported totals aren't from this session, and they count as played without help.
        filters_exclude_totals = session or assisted is True
        if self._totals and not filters_exclude_totals:
            reports[newspaper.GAME].append(self._report_on_totals(self._totals))
        return reports

    def _report_on_totals(self, totals: Totals) -> Report:
        variant = Variant(Setup(newspaper.GAME), Source.OUTSIDE)
        return Report(variant, played=[], streak=self._streak_of_totals(totals), totals=totals)

    def _streak_of_totals(self, totals: Totals) -> Streak:
        """Return today's current and best streaks, starting from the New York Times's totals.

        The imported streak is extended or ended by the games that are stored individually, and by
        any days that have been missed since.
        """
        won_by_puzzle = totals.outcomes_by_puzzle(_wins_by_puzzle(self._played))
        if not won_by_puzzle:  # the totals have no date, and no individual games are stored
            return Streak(totals.streak, totals.best_streak)
        todays_puzzle = number_of(self._player.today)
        every_puzzle = won_by_puzzle.keys()
        updated = streak_of_puzzles(won_by_puzzle, todays_puzzle, counted=every_puzzle)
        return Streak(updated.current, max(updated.best, totals.best_streak))

    def _streak_of_variant(
        self, variant_rounds: Sequence[Played], all_rounds: Sequence[Played]
    ) -> Streak:
        """Return the current and the longest winning streaks of one variant's rounds.

        For daily puzzles, a streak counts consecutive days. A day that was won in another mode
        appears only in `all_rounds`. It doesn't break the streak, but it doesn't add to it either.
        For any other rounds, a streak counts consecutive wins.
        """
        series = _daily_series_of(variant_rounds)
        if series is not None:
            return self._streak_of_dailies(series, variant_rounds, all_rounds)

        newspaper_puzzles = {
            played.puzzle for played in variant_rounds if played.puzzle is not None
        }
        if newspaper_puzzles:  # these are dailies too, but the New York Times's
            won_by_puzzle = _wins_by_puzzle(all_rounds)
            todays_puzzle = number_of(self._player.today)
            return streak_of_puzzles(won_by_puzzle, todays_puzzle, counted=newspaper_puzzles)
        return streak(variant_rounds)

    def _streak_of_dailies(
        self, series: Series, counted_rounds: Sequence[Played], all_rounds: Sequence[Played]
    ) -> Streak:
        """Return the streaks of consecutive days won in a series of daily puzzles.

        `counted_rounds` are those of `all_rounds` whose wins add to a streak's length. Any other
        win just keeps the streak alive. So if only hard mode is counted, wins in hard, normal and
        hard mode on three days running are a streak of 2.
        """
        whole_series = dailies_by_series(records_among(all_rounds))[series]
        won_by_puzzle = daily_results(whole_series.values())
        counted_puzzles = {
            record.daily for record in records_among(counted_rounds) if record.daily is not None
        }
        todays_puzzle = daily_number(self._player.today)
        return streak_of_puzzles(won_by_puzzle, todays_puzzle, counted_puzzles)

    def insights(self, game: Game | None = None, stop: Stop = never) -> Insights:
        """Return the handicaps, habits and openings of the analysed rounds of one game, or of all.

        Practice rounds are left out, because the player may have known their secrets. So are rounds
        that ended before any guess.
        """
        records = [
            record
            for record in self._finished
            if record.guesses and record.source is not Source.PRACTICE
        ]
        if game is not None:
            records = [record for record in records if record.setup.game == game]
        training_attempts = read_trials(self._player.history)
        all_habits = habits(records, training_attempts)
        books = opening_books(records, training_attempts)
        return Insights(
            handicaps=_by_game(handicap, records),
            unanalysed_count=count_unanalysed(records),
            habits=all_habits,
            recent_handicaps=_by_game(recent_handicap, records),
            recent_habits=recent_habits(all_habits, records),
            book=with_familiar_words(self._player, books[0], stop) if books else None,
        )

    def checked(self, listed: Played) -> Record:
        """Read a round from the history again, validate it and return it, or raise `GameError`.

        For speed, a whole history is loaded without replaying its rounds, so a listed round may be
        invalid. An imported result always raises, because it has no guesses.
        """
        if not isinstance(listed, Record):  # it is an imported result
            raise GameError(
                "Only its result was brought over. Review it from its guesses in the menu"
            )
        validated = self._player.history.get(listed.id)
        if validated is None:
            raise GameError("That round is gone, or its moves don't add up: it can only be deleted")
        return validated

    def latest(self, game: Game) -> list[Played]:
        """Return a game's finished rounds and imported results, the newest first."""
        return [played for played in reversed(self._played) if played.setup.game is game]


def _daily_series_of(variant_rounds: Sequence[Played]) -> Series | None:
    """Return the series of daily puzzles that one variant's rounds belong to.

    The result is None unless they are this program's own dailies, as opposed to the newspaper's.
    """
    if not variant_rounds:
        return None
    example = variant_rounds[0]  # a variant's rounds are either all dailies, or none is
    if not isinstance(example, Record):  # an imported result is never one of our dailies
        return None
    return None if example.daily is None else Series.of(example.setup)


def _wins_by_puzzle(rounds: Sequence[Played]) -> dict[int, bool]:
    """Map the number of each New York Times puzzle among these rounds to whether it was won."""
    return {played.puzzle: played.won for played in rounds if played.puzzle is not None}


def _by_game(
    measure: Callable[[Sequence[Record]], _Measure | None], records: Sequence[Record]
) -> dict[Game, _Measure]:
    """Apply a measure to each game's rounds, and leave out the games for which it gives None."""
    measures = {}
    for game in Game:
        measured = measure([record for record in records if record.setup.game is game])
        if measured is not None:
            measures[game] = measured
    return measures


def is_newspapers(variant: Variant) -> bool:
    """Whether a variant is Wordle played elsewhere, which is taken as the New York Times's game.

    The newspaper keeps one history for normal and hard mode, so those can be shown together.
    """
    return variant.source is Source.OUTSIDE and variant.setup.game is newspaper.GAME


def shown_under(variant: Variant) -> Variant:
    """Return the variant under whose heading this one is displayed.

    All modes of the New York Times's game are displayed under its normal mode. Any other variant is
    displayed under itself.
    """
    if not is_newspapers(variant):
        return variant
    return variant._replace(setup=variant.setup.changed(mode=Mode.NORMAL))


def _group_by_variant(
    rounds: Sequence[Played], modes: Collection[Mode]
) -> dict[Variant, list[Played]]:
    """Group the rounds by their variant, with the most played variant first.

    If `modes` is given, the New York Times games of those modes are merged into one group. Its
    games in any other mode are left out.
    """
    groups: dict[Variant, list[Played]] = defaultdict(list)
    round_counts: Counter[Variant] = Counter()
    for variant, variant_rounds in by_variant(rounds).items():
        is_merged = bool(modes) and is_newspapers(variant)
        # The variants that are merged share one heading. Any other is its own heading.
        heading = shown_under(variant) if is_merged else variant
        # Rounds that are left out count too, so that changing `modes` doesn't reorder the groups.
        round_counts[heading] += len(variant_rounds)
        if not is_merged:
            groups[heading] = variant_rounds
        elif variant.setup.mode in modes:
            groups[heading] += variant_rounds
            groups[heading].sort(key=attrgetter("day"))  # to interleave the modes' rounds
    return {variant: groups[variant] for variant, _count in round_counts.most_common()}


def growing_insights(player: Player, stop: Stop) -> Iterator[Insights]:
    """Yield the player's handicaps and habits at once, and then as more rounds are reviewed.

    Any unreviewed rounds are reviewed here. An update is yielded every few seconds, and at the end.
    """
    insights = Statistics(player).insights(stop=stop)
    yield insights
    unreviewed_count = insights.unanalysed_count
    if unreviewed_count == 0:
        return

    last_update = monotonic()
    for fraction_done in analyse(player, stop):
        if fraction_done == 1 or monotonic() > last_update + _SECONDS_BETWEEN_UPDATES:
            yield Statistics(player).insights(stop=stop)
            last_update = monotonic()
