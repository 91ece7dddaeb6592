"""Looking back: reviews, statistics, leaderboards, and the history as a whole."""

from collections.abc import Callable, Sequence
from io import BytesIO
from math import ceil
from zipfile import ZIP_DEFLATED, ZipFile

from app.bot.cards import Button, Card, SlowCard, lines, paragraphs, plain, small
from app.bot.games import LOOKS, word
from app.session.accounts.leaderboard import DAYS, Standing
from app.session.accounts.member import Member
from app.session.coach.review import Review
from app.session.history import elsewhere
from app.session.history.exports import reading_all
from app.session.history.statistics import Report, Statistics
from app.text.figures import mean
from app.text.rounds import game_name, past_round
from app.text.story import ledger_text, rematch_text, scores_text, turn_figures
from core import MAX_TRIES, Game, GameError, Record, Series, Setup, Stats
from core.phrases import counted

_VARIANTS, _PLACES, _BAR = 4, 10, 14
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_EXPORT = "wordgames-history.json"
_ZIPPED_EXPORT = "wordgames-history.zip"
_LARGEST_UPLOAD = 8_000_000  # bytes, safely under what Discord takes from anybody


def review_round(member: Member, id: str) -> SlowCard:
    return _review(member, member.round(id).view.record)


def review_latest(member: Member, game: Game | None) -> SlowCard:
    return _review(member, member.latest(game))


def review_typed(member: Member, setup: Setup, guesses: str, secret: str) -> SlowCard:
    return _review(member, elsewhere.typed_game(member.player, setup, guesses, secret))


def _review(member: Member, record: Record) -> SlowCard:
    review = Review(member.player, record)
    if not record.guesses:
        raise GameError("That round has no guess to review")

    def reviewed() -> Card:
        member.quotas.solver.spend(review.run)
        heading = lines("### Review", small(past_round(record)))
        turns = [_turn(review, row) for row in range(len(review.lessons))]
        return Card(lines(heading, paragraphs(*turns, _summary(review))))

    return reviewed


def _turn(review: Review, row: int) -> str:
    turn, round = review.turns[row], review.round
    if len(round.boards) == 1:
        guess = LOOKS[review.record.setup.game].row(round.rules, round.boards[0].clues[row])
    else:
        guess = word(round.rules, round.guesses[row])
    left = "" if turn.won else f" · {turn.before:,} → {turn.after:,} left"
    figures = f"{turn_figures(turn).capitalize().replace(', ', ' · ')}{left}"
    return lines(guess, plain(review.lessons[row].text), small(figures))


def _summary(review: Review) -> str:
    if not review.ledger:
        rest = len(review.round.guesses) - len(review.turns)
        return f"That is all the thought that I can spare: {counted(rest, 'guess')} not judged."
    return lines(
        f"**{scores_text(review.scores, ' · ').capitalize()}**",
        ledger_text(review.ledger),
        plain(review.summary),
        rematch_text(review.rematch, review.round) if review.rematch.over else "",
    )


def stats(member: Member, game: Game | None) -> Card:
    with reading_all(member.player):
        by_game = Statistics(member.player).reports()
    reports = [report for each in Game if game in (None, each) for report in by_game[each]]
    if not reports:
        return Card("You have no finished round to count yet. Start one with `/play`.")
    reports.sort(key=lambda report: -report.stats.played)
    more = len(reports) - _VARIANTS
    rest = small(f"And {counted(more, 'variant')} that you play less.") if more > 0 else ""
    return Card(paragraphs(*map(_report, reports[:_VARIANTS]), rest))


def _report(report: Report) -> str:
    stats, streak = report.stats, report.streak
    return lines(
        f"### {report.variant.setup.game.title()}, {report.name}",
        f"**{stats.played:,}** played · **{stats.win_percent}%** won",
        f"Streak **{streak.current:,}** · best **{streak.best:,}**",
        _distribution(stats, report.variant.setup.boards),
    )


def _distribution(stats: Stats, boards: int) -> str:
    usual = range(boards, MAX_TRIES + 1)  # a duel may run to any length
    rows = [(str(n), wins) for n, wins in stats.distribution.items() if wins or n in usual]
    rows.append(("X", stats.lost))
    most = max(rounds for _, rounds in rows)
    bars = [
        f"{label:>2} {'█' * ceil(_BAR * rounds / most)} {rounds:,}" if rounds else f"{label:>2} ·"
        for label, rounds in rows
    ]
    average = f", {mean(stats.mean_guesses)} on average" if stats.won else ""
    return lines(small(f"Guesses to win{average}. X is a loss."), "```", *bars, "```")


def leaderboard(member: Member, setup: Setup) -> Card:
    if (server := member.caller.server) is None:
        raise GameError("A leaderboard belongs to a server: ask for it in one")
    found = member.leaderboards.of(server, Series.of(setup))

    def table(title: str, standings: Sequence[Standing], score: Callable[[Standing], str]) -> str:
        """The leaders, and whoever asked."""
        shown = [s for n, s in enumerate(standings) if n < _PLACES or s.member == member.caller.id]
        rows = (f"{_place(s)} {plain(s.name)} · {score(s)}" for s in shown)
        more = len(standings) - len(shown)
        rest = f"and {more:,} more" if more else "" if standings else "Nobody yet"
        return lines(f"**{title}**", *rows, small(rest))

    tables = []
    if found.number:
        tables += [
            table(f"Today's daily, #{found.number}", found.today, lambda s: s.results[0].score),
            table(f"Dailies, last {DAYS} days", found.dailies, _record),
        ]
    if found.others or not tables:
        tables.append(table(f"Random rounds, last {DAYS} days", found.others, _record))
    terms = small("Rounds by those who have played here. Only a win without hints is a win.")
    return Card(lines(f"### 🏆 {game_name(setup)}", paragraphs(*tables, terms)))


def _place(standing: Standing) -> str:
    medal = _MEDALS.get(standing.place) if standing.wins else None
    return medal or f"`{standing.place:>2}`"


def _record(standing: Standing) -> str:
    won = f"won {standing.wins:,} of {len(standing.results):,}"
    return f"{won} · avg {mean(standing.mean_guesses)}" if standing.wins else won


def export(member: Member) -> Card:
    exported = member.export()
    name, data = _EXPORT, exported.data
    if len(data) > _LARGEST_UPLOAD:
        name, data = _ZIPPED_EXPORT, _zipped(name, data)
    text = lines(
        f"Your history is attached. {exported.summary} In a terminal:",
        f"`wordgames-tui import {name}`",
    )
    return Card(text, file=(name, data))


def _zipped(name: str, data: bytes) -> bytes:
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return packed.getvalue()


def offer_to_forget(member: Member) -> Card:
    return Card(
        "**Delete everything that I keep about you?** Your rounds, statistics, challenges and "
        "places on every leaderboard go for good. `/export` gives you a copy first. "
        "A daily that you have played today won't be ranked if you play it again.",
        (Button("Delete it all", "forget"), Button("Keep it", "keep")),
    )


def forget(member: Member) -> Card:
    member.forget()
    return Card("Deleted. I keep nothing about you now.")


def keep(member: Member) -> Card:
    return Card("Nothing was deleted.")
