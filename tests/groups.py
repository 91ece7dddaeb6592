"""Groups of Wordle players: written out by hand, or simulated with known skills."""

from collections import Counter
from math import erf, sqrt
from statistics import fmean
from typing import NamedTuple

from core.history.league import League, LeagueGame
from core.history.newspaper import day_of
from tests.app.files import share

FIRST_PUZZLE = 200
FIRST_OF_MARCH_2024 = 986
LOSS = 7
USUAL_GUESSES = 4.0
SPREAD_OF_DAYS = 0.5


def games_from(scores_by_player):
    """Return games from each player's scores, one character a day. A space is a day missed."""
    games = []
    for player, scores in scores_by_player.items():
        for puzzle, score in enumerate(scores, FIRST_OF_MARCH_2024):
            if score != " ":
                guesses = LOSS if score == "X" else int(score)
                games.append(LeagueGame(player, puzzle, day_of(puzzle), guesses, won=score != "X"))
    return games


class Habits(NamedTuple):
    """How a group plays. Every score is a whole number, from one to a loss."""

    players: int
    days: int
    spread_of_skills: float = 0.3
    absence: float = 0.15
    """The chance of missing any day."""
    skips_hard_days: bool = False
    """Whether every other player misses most of the hardest third of the days."""
    joins_late: bool = False
    """Whether every third player joins at some time in the first nine tenths."""
    luck: tuple[float, float] = (0.9, 0.9)
    """The standard deviation of one game for the steadiest player, and for the most erratic."""


class Member(NamedTuple):
    name: str
    skill: float
    luck: float
    first_day: int
    skips_hard_days: bool

    @property
    def true_mean(self):
        """Their expected score over all days, once it is rounded and kept between 1 and 7."""
        spread = sqrt(2 * (self.luck**2 + SPREAD_OF_DAYS**2))
        centre = USUAL_GUESSES + self.skill
        chances_of_more = [(1 - erf((score + 0.5 - centre) / spread)) / 2 for score in range(1, 7)]
        return 1 + sum(chances_of_more)


def members_of(habits, rng):
    members = []
    for number in range(habits.players):
        is_late = habits.joins_late and number % 3 == 1
        member = Member(
            name=f"Player {number + 1}",
            skill=rng.gauss(0, habits.spread_of_skills),
            luck=rng.uniform(*habits.luck),
            first_day=rng.randrange(habits.days * 9 // 10) if is_late else 0,
            skips_hard_days=habits.skips_hard_days and number % 2 == 0,
        )
        members.append(member)
    return members


def games_of(members, habits, rng):
    games = []
    for number in range(habits.days):
        puzzle = FIRST_PUZZLE + number
        day = day_of(puzzle)
        hardness = rng.gauss(0, SPREAD_OF_DAYS)
        is_hard = hardness > 0.43 * SPREAD_OF_DAYS  # a third of a normal curve lies beyond this
        for member in members:
            absence = 0.8 if is_hard and member.skips_hard_days else habits.absence
            if number < member.first_day or rng.random() < absence:
                continue
            score = round(rng.gauss(USUAL_GUESSES + member.skill + hardness, member.luck))
            guesses = min(max(score, 1), LOSS)
            games.append(LeagueGame(member.name, puzzle, day, guesses, won=guesses < LOSS))
    return games


def simulated_league(habits, rng):
    """Return a new group's members, and its league."""
    members = members_of(habits, rng)
    today = day_of(FIRST_PUZZLE + habits.days)
    return members, League(games_of(members, habits, rng), today)


def coverage(habits, group_count, rng):
    """Return the share of the intervals that hold the truth, in so many groups."""
    outcomes = Counter()
    for _ in range(group_count):
        members, league = simulated_league(habits, rng)
        true_means = {member.name: member.true_mean for member in members}
        rated = [standing for standing in league.standings if standing.rating]
        for standing in rated:
            truth = true_means[standing.name] - fmean(true_means[each.name] for each in rated)
            outcomes[standing.rating.low <= truth <= standing.rating.high] += 1
    return outcomes[True] / outcomes.total()


def share_told_apart(habits, group_count, rng):
    """Return the share of so many groups in which anybody is called better than another."""
    told_apart = 0
    for _ in range(group_count):
        _members, league = simulated_league(habits, rng)
        told_apart += any(standing.better_than for standing in league.standings)
    return told_apart / group_count


def score_text(game):
    return game.guesses if game.won else "X"


def as_whatsapp_chat(games):
    lines = []
    for game in games:
        text = share(game.puzzle, score_text(game))
        lines.append(f"{game.day:%d/%m/%Y}, 08:00 - {game.player}: {text}")
    return "\n".join(lines)


def as_table(games):
    rows = [f"{game.day},{game.player},{score_text(game)}" for game in games]
    return "\n".join(["date,player,score", *rows])
