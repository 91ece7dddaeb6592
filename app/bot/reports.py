"""What `/stats` and `/leaderboard` show."""

from collections.abc import Callable, Sequence
from math import ceil

from app.bot.cards import Card, escaped, lines, paragraphs, small
from app.session.accounts.leaderboard import DAYS_COUNTED, Standing
from app.session.chat.member import Member
from app.session.history.exports import reading_all
from app.session.history.reports import Report
from app.session.history.statistics import Statistics
from app.text.figures import mean_text
from app.text.rounds import game_name
from core import MAX_TRIES, Game, GameError, Series, Setup, Stats
from core.phrases import counted

_MOST_VARIANTS = 4
_LONGEST_BAR = 14  # characters
_LEADERS_SHOWN = 10
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def stats(member: Member, game: Game | None) -> Card:
    """Return a card with the statistics of the member's most played variants of a game.

    If `game` is None, the variants of all the games are considered.
    """
    with reading_all(member.player):
        reports_by_game = Statistics(member.player).reports()
    wanted_games = [game] if game else list(Game)
    reports = []
    for wanted_game in wanted_games:
        reports += reports_by_game[wanted_game]
    if not reports:
        return Card("You have no finished round to count yet. Start one with `/play`.")
    reports.sort(key=lambda report: report.stats.played, reverse=True)
    parts = [_variant_text(report) for report in reports[:_MOST_VARIANTS]]
    left_out_count = len(reports) - _MOST_VARIANTS
    if left_out_count > 0:
        parts.append(small(f"And {counted(left_out_count, 'variant')} that you play less."))
    return Card(paragraphs(*parts))


def _variant_text(report: Report) -> str:
    """Return one variant's wins, streaks and chart."""
    setup = report.variant.setup
    return lines(
        f"### {setup.game.title()}, {report.name}",
        f"**{report.stats.played:,}** played · **{report.stats.win_percent}%** won",
        f"Streak **{report.streak.current:,}** · best **{report.streak.best:,}**",
        _distribution_chart(report.stats),
    )


def _distribution_chart(stats: Stats) -> str:
    """Return a bar chart of how many guesses the wins took, with the losses as its last bar."""
    # Each usual number of guesses gets a bar, even with no wins.
    rounds_by_label = {}
    for guesses, wins in stats.possible_wins.items():
        if guesses <= MAX_TRIES or wins > 0:  # a duel can be won in any number
            rounds_by_label[str(guesses)] = wins
    rounds_by_label["X"] = stats.lost
    most_rounds = max(rounds_by_label.values())
    bars = [f"{label:>2} {_bar(rounds, most_rounds)}" for label, rounds in rounds_by_label.items()]
    average = f", {mean_text(stats.mean_guesses)} on average" if stats.won else ""
    caption = small(f"Guesses to win{average}. X is a loss.")
    return lines(caption, "```", *bars, "```")


def _bar(rounds: int, most_rounds: int) -> str:
    """Return a chart's bar for a number of rounds, followed by that number, or a dot for 0.

    The bar is scaled so that `most_rounds` would have the full length.
    """
    if not rounds:
        return "·"
    length = ceil(_LONGEST_BAR * rounds / most_rounds)
    return f"{'█' * length} {rounds:,}"


def leaderboard(member: Member, setup: Setup) -> Card:
    """Return a card with the rankings of the member's Discord server for a set-up's game.

    A game with dailies gets rankings for today's and for the recent ones. Recent random rounds are
    ranked too, if there are any or if that is the only ranking. Raise `GameError` in a direct
    message.
    """
    server = member.caller.server
    if server is None:
        raise GameError("A leaderboard belongs to a server: ask for it in one")
    rankings = member.account.leaderboards.of(server, Series.of(setup))
    viewer = member.caller.id
    has_dailies = bool(rankings.daily_number)
    parts = []
    if has_dailies:
        title = f"Today's daily, #{rankings.daily_number}"
        parts.append(_ranking_text(title, rankings.today, _todays_score, viewer))
        title = f"Dailies, last {DAYS_COUNTED} days"
        parts.append(_ranking_text(title, rankings.dailies, _wins_and_average, viewer))
    if rankings.random_rounds or not has_dailies:
        title = f"Random rounds, last {DAYS_COUNTED} days"
        parts.append(_ranking_text(title, rankings.random_rounds, _wins_and_average, viewer))
    parts.append(small("Rounds by those who have played here. Only a win without hints is a win."))
    return Card(lines(f"### 🏆 {game_name(setup)}", paragraphs(*parts)))


def _ranking_text(
    title: str, standings: Sequence[Standing], describe: Callable[[Standing], str], viewer: int
) -> str:
    """Return a titled list of the top players, plus the viewer's own row if it is further down.

    `describe` returns the score to show for a player, and `viewer` is an account id.
    """
    shown = list(standings[:_LEADERS_SHOWN])
    shown += [standing for standing in standings[_LEADERS_SHOWN:] if standing.account_id == viewer]
    rows = [f"**{title}**"]
    for standing in shown:
        place = _medal_or_place(standing)
        rows.append(f"{place} {escaped(standing.name)} · {describe(standing)}")
    if not standings:
        rows.append(small("Nobody yet"))
    elif len(shown) < len(standings):
        rows.append(small(f"and {len(standings) - len(shown):,} more"))
    return lines(*rows)


def _medal_or_place(standing: Standing) -> str:
    """Return a medal for a top-three player who has a win, or else the player's rank as text."""
    if standing.wins and standing.place in _MEDALS:
        return _MEDALS[standing.place]
    return f"`{standing.place:>2}`"


def _todays_score(standing: Standing) -> str:
    """Return a player's score in the ranking of today's daily, where each has one result."""
    return standing.results[0].score


def _wins_and_average(standing: Standing) -> str:
    """Return a player's wins out of their rounds and, if they have any, their mean guesses."""
    wins = f"won {standing.wins:,} of {len(standing.results):,}"
    if not standing.wins:
        return wins
    return f"{wins} · avg {mean_text(standing.mean_guesses)}"
