"""A group's standings, worked out from its games."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from datetime import date
from functools import cached_property
from statistics import fmean, median
from typing import NamedTuple

from core.errors import GameError
from core.history.league.games import MOST_PLAYERS, LeagueGame, first_attempts
from core.history.league.head_to_head import HeadToHead
from core.history.league.model import Scores
from core.history.league.ratings import COSTS, GAMES_TO_BE_RATED, GUESSES, Rating, Ratings, Unrated
from core.history.league.streaks import streaks_of

_DAYS_LISTED = 3


class MonthForm(NamedTuple):
    """A player's figures in the league's latest month."""

    games: int
    mean: float
    rating: float | None
    """It is on the scale of all time, whoever was away. Too few shared games give None."""


class Standing(NamedTuple):
    """One player's line in a league."""

    name: str
    games: int
    mean: float
    rating: Rating | None
    why_unrated: Unrated | None
    better_than: list[str]
    """The players who score worse by more than luck explains, the best first."""
    wins: int
    """The games that they solved."""
    top_scores: int
    """The shared puzzles that they solved in the fewest guesses, alone or with others."""
    streak: int
    best_streak: int
    posted: float
    """The share of the group's days on which they posted, counting from their own first."""
    month: MonthForm | None
    cost_rating: Rating | None
    """Guesses a game lost to poor choices, beside the group, where costs are known."""
    chooses_better_than: list[str]
    """The players whose choices cost more, by more than chance explains."""


class LeagueDay(NamedTuple):
    """One puzzle, and how hard the group found it."""

    puzzle: Hashable
    day: date
    players: int
    mean: float
    difficulty: float
    """The guesses that the average player would have needed, which allows for who played."""


class League:
    """The standings of everybody who has a game among those given."""

    def __init__(self, games: Iterable[LeagueGame], today: date) -> None:
        """Take games in the order of posting, since only a player's first of a puzzle counts.

        Raise `GameError` if there are more than `MOST_PLAYERS` players.
        """
        self.games = first_attempts(games)
        self._by_player: dict[str, list[LeagueGame]] = defaultdict(list)
        self._by_puzzle: dict[Hashable, list[LeagueGame]] = defaultdict(list)
        for game in self.games:
            self._by_player[game.player].append(game)
            self._by_puzzle[game.puzzle].append(game)
        if len(self._by_player) > MOST_PLAYERS:
            raise GameError(
                f"a league may have {MOST_PLAYERS:,} players, "
                f"and this has {len(self._by_player):,} different names"
            )

        self._days = sorted({game.day for game in self.games})
        self.first_day = min(self._days, default=today)
        self.last_day = max(self._days, default=today)
        self.puzzle_count = len(self._by_puzzle)
        # Somebody to the east may have posted tomorrow's puzzle already.
        self._latest_day = min(self.last_day, today)
        self.month = self._latest_day.replace(day=1)
        """The first day of this month, or of the group's last if it has no games in this one."""

        self._ratings = Ratings(_guesses_by_puzzle(self.games), GUESSES)
        self._cost_ratings = Ratings(_costs_by_puzzle(self.games), COSTS)

    @cached_property
    def standings(self) -> list[Standing]:
        """The rated players, the best first, and then the others, by their numbers of games."""
        rated = list(self._ratings.by_player)
        unrated = sorted(self._by_player.keys() - rated)
        unrated.sort(key=lambda player: len(self._by_player[player]), reverse=True)
        return [self._standing(player) for player in [*rated, *unrated]]

    @property
    def hardest_days(self) -> list[LeagueDay]:
        """Up to three puzzles that were harder than most, the hardest first."""
        hardest_first = sorted(self._judged_days, key=lambda day: day.difficulty, reverse=True)
        return hardest_first[: self._listed_day_count]

    @property
    def easiest_days(self) -> list[LeagueDay]:
        """Up to three other puzzles that were easier than most, the easiest first."""
        hardest = self.hardest_days
        easiest_first = sorted(self._judged_days, key=lambda day: day.difficulty)
        others = [day for day in easiest_first if day not in hardest]
        return others[: self._listed_day_count]

    def head_to_head(self, player: str, other: str) -> HeadToHead:
        """Return two players' record on the puzzles that both of them played."""
        their_games = {game.puzzle: game for game in self._by_player.get(other, [])}
        pairs = [
            (game, their_games[game.puzzle])
            for game in self._by_player.get(player, [])
            if game.puzzle in their_games
        ]
        pairs.sort(key=lambda pair: pair[0].day, reverse=True)
        return HeadToHead(
            player=player,
            other=other,
            games=pairs,
            better=_better_of(player, other, self._ratings),
            better_chooser=_better_of(player, other, self._cost_ratings),
        )

    def _standing(self, player: str) -> Standing:
        games = self._by_player[player]
        streaks = streaks_of(games, self._latest_day)
        return Standing(
            name=player,
            games=len(games),
            mean=fmean(game.guesses for game in games),
            rating=self._ratings.by_player.get(player),
            why_unrated=self._ratings.why_unrated(player),
            better_than=self._ratings.better_than(player),
            wins=sum(game.won for game in games),
            top_scores=self._top_scores[player],
            streak=streaks.current,
            best_streak=streaks.longest,
            posted=self._share_posted(games),
            month=self._month_form(player),
            cost_rating=self._cost_ratings.by_player.get(player),
            chooses_better_than=self._cost_ratings.better_than(player),
        )

    def _share_posted(self, games: list[LeagueGame]) -> float:
        own_days = {game.day for game in games}
        days_before_joining = bisect_left(self._days, min(own_days))
        return len(own_days) / (len(self._days) - days_before_joining)

    @cached_property
    def _top_scores(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        for games in self._by_puzzle.values():
            if len(games) > 1:
                fewest = min(game.guesses for game in games)
                counts.update(game.player for game in games if game.won and game.guesses == fewest)
        return counts

    def _in_month(self, games: list[LeagueGame]) -> list[LeagueGame]:
        recent = [game for game in games if game.day >= self.month]
        return [game for game in recent if game.day.replace(day=1) == self.month]

    def _month_form(self, player: str) -> MonthForm | None:
        games = self._in_month(self._by_player[player])
        if not games:
            return None
        mean = fmean(game.guesses for game in games)
        return MonthForm(games=len(games), mean=mean, rating=self._month_ratings.get(player))

    @cached_property
    def _month_ratings(self) -> dict[str, float]:
        """The month's rating of each rated player who has shared enough of its puzzles."""
        all_time = self._ratings.by_player
        month_ratings = Ratings(_guesses_by_puzzle(self._in_month(self.games)), GUESSES)
        month = month_ratings.by_player
        players = [player for player in month if player in all_time]
        if len(players) < 2:
            return {}
        # Without this shift, everybody would seem to improve when a strong player is away.
        shift = fmean(all_time[player].value - month[player].value for player in players)
        # These are shown without a margin, so even a young month gets no allowance.
        return {
            player: month[player].value + shift
            for player in players
            if month_ratings.game_counts[player] >= GAMES_TO_BE_RATED
        }

    @property
    def _listed_day_count(self) -> int:
        return min(_DAYS_LISTED, len(self._judged_days) // 2)

    @cached_property
    def _judged_days(self) -> list[LeagueDay]:
        """The puzzles that enough people played, the latest first."""
        effects = self._ratings.effects
        days = []
        for puzzle, all_games in self._by_puzzle.items():
            games = [game for game in all_games if game.player in effects]
            if len(games) < 2:
                continue
            day = LeagueDay(
                puzzle=puzzle,
                day=min(game.day for game in games),
                players=len(games),
                mean=fmean(game.guesses for game in games),
                difficulty=fmean(game.guesses - effects[game.player] for game in games),
            )
            days.append(day)
        if not days:
            return []
        # The extremes would otherwise be the days with the fewest players, where luck counts most.
        players_needed = median(day.players for day in days) / 2
        well_attended = [day for day in days if day.players >= players_needed]
        return sorted(well_attended, key=lambda day: day.day, reverse=True)


def _guesses_by_puzzle(games: Iterable[LeagueGame]) -> Scores:
    scores: dict[Hashable, dict[str, float]] = defaultdict(dict)
    for game in games:
        scores[game.puzzle][game.player] = game.guesses
    return scores


def _costs_by_puzzle(games: Iterable[LeagueGame]) -> Scores:
    scores: dict[Hashable, dict[str, float]] = defaultdict(dict)
    for game in games:
        if game.cost is not None:
            scores[game.puzzle][game.player] = game.cost
    return scores


def _better_of(player: str, other: str, ratings: Ratings) -> str | None:
    if other in ratings.better_than(player):
        return player
    if player in ratings.better_than(other):
        return other
    return None
