"""What there is to say of a round, from its greeting to its outcome."""

from collections.abc import Iterator, Sequence
from datetime import date

from app.text.languages import language_names
from app.text.position import BoardPhrases
from assets import define
from core import (
    Absence,
    Board,
    Challenge,
    Game,
    Record,
    Series,
    Setup,
    Source,
    Variant,
    Words,
    daily_date,
)
from core.history.match import Match
from core.history.rankings import Order
from core.history.stats import Played
from core.phrases import counted
from core.words.language import ENGLISH


def greeting(record: Record, today: date) -> str:
    """What to say as a round opens, if anything."""
    if record.over:
        return "You have already played this one"
    if record.source is Source.PRACTICE:
        return "Practice: this round won't count in your statistics"
    if record.guesses:
        return "Picking up where you left off"
    if record.daily is None:
        return "The adversary dodges for as long as it can" if record.setup.adversary else ""
    if daily_date(record.daily) < today:
        return "A past day: it won't change your streak"
    return (
        "Today's puzzle (not the New York Times's)"
        if Series.of(record.setup) == Series(Game.WORDLE)
        else ""
    )


def labelled(boards: Sequence[Board]) -> Iterator[tuple[str, Board]]:
    for number, board in enumerate(boards, 1):
        yield f"Board {number}: " if len(boards) > 1 else "", board


def some_candidates(board: Board, most: int | None) -> str:
    listed = board.printable_candidates[:most]
    words, more = board.rules.capital(" ".join(listed)), len(board.candidates) - len(listed)
    return f"{words} and {more:,} more" if more else words


def likely_left(board: Board) -> str:
    return f"{counted(len(board.likely), board.likely_noun)} left"


def some_likely(board: Board, most: int) -> str:
    """Those that the player would know, and a count of the rest."""
    known = BoardPhrases(board).known(board.likely)[:most]
    words, more = board.rules.capital(" ".join(known)), len(board.likely) - len(known)
    return f"{words} and {more:,} more" if more and known else words


def meaning(record: Record, word: str) -> tuple[str, ...]:
    """Its part of speech and definition, unless it may be another language's and only look ours."""
    english = record.setup.language == ENGLISH and not record.setup.own_words
    return (english and define(word)) or ()


ABSENCES = {Absence.TIMED_OUT: "ran out of time", Absence.DISCONNECTED: "disconnected"}
"""What somebody did, in words that follow their name or "You"."""


def outcome(record: Record) -> str:
    friends, (_, rival) = record.at_one_keyboard, side_names(record)
    guesses = counted(len(record.guesses), "guess")
    if record.setup.is_match:
        return (
            f"You broke it in {guesses}"
            if record.solved
            else f"Unbroken, it costs you {record.points[0]}"
        )
    if record.absence and record.won:
        return f"{rival} {ABSENCES[record.absence]}: you win"
    if record.absence:
        return f"You {ABSENCES[record.absence]}: a loss"
    if record.rival_resigned:
        return f"{rival} gave up: {'Player 1 wins' if friends else 'you win'}"
    if record.drawn:
        return f"A draw: both words found in {guesses}"
    if record.won:
        return f"{'Player 1' if friends else 'You'} won in {guesses}!"
    if record.rival and record.beaten:
        winner = rival if friends else f"You lost: {rival}"
        return f"{winner} won in {counted(len(record.rival.guesses), 'guess')}"
    if record.gave_up:
        return "Player 1 gave up: Player 2 wins" if friends else "You gave up: a loss"
    return "You lost: out of tries"


def standing(match: Match) -> str:
    """The fewer guesses come first."""
    _, rival = side_names(match.games[-1])
    score = f"{counted(min(match.points), 'guess')} to {max(match.points)}"
    if not match.lead:
        level = "The match is drawn" if match.over else "Level"
        return f"{level}, at {counted(match.points[0], 'guess')} each"
    if match.over:
        return (
            f"You win the match, {score}!" if match.lead > 0 else f"{rival} wins the match, {score}"
        )
    return f"You lead, {score}" if match.lead > 0 else f"{rival} leads, {score}"


def shared_standing(match: Match) -> str:
    """Under the squares of its latest game."""
    ours, theirs = match.points
    _, rival = side_names(match.games[-1])
    games = counted(len(match.games), "game")
    return f"After {games}: my {counted(ours, 'guess')} to {rival}'s {theirs}"


def invitation(challenge: Challenge) -> str:
    """For a friend who may never have seen the game."""
    setup, code = _as_played(challenge.setup), challenge.code
    return (
        f"Can you find my secret? It's {game_name(setup)}.\n"
        "In the wordgames-tui menu, press x and paste this message. Or run:\n"
        f"wordgames-tui play --challenge {code}"
    )


def side_names(record: Record) -> tuple[str, str]:
    if record.at_one_keyboard:
        return "Player 1", "Player 2"
    return "You", (record.rival and record.rival.name) or str(record.setup.opponent).title()


def traits(setup: Setup) -> list[str]:
    return setup.traits_in(language_names().get(setup.language))


def variant_name(variant: Variant) -> str:
    return variant.name_in(language_names().get(variant.setup.language))


def game_name(setup: Setup) -> str:
    return ", ".join([setup.game.title(), *traits(setup)])


def round_name(record: Record, *, tries: bool = True) -> str:
    """What tells a round from the standard game, or nothing. Its `tries` may be said apart."""
    setup = record.setup if tries else record.setup.changed(tries=None)
    if record.daily is not None:
        day = daily_date(record.daily)
        return ", ".join([f"daily #{record.daily} ({day.day} {day:%b})", *traits(setup)])
    setup = _as_played(setup) if record.source is Source.CHOSEN else setup
    is_standard = record.source is Source.RANDOM and not setup.unusual
    return "" if is_standard else variant_name(Variant(setup, record.source))


def _as_played(setup: Setup) -> Setup:
    """For a secret that a person chose, of which the list would tell that it is rare."""
    return setup.changed(words=Words.COMMON) if setup.words is Words.ALL else setup


def past_round(played: Played) -> str:
    name = round_name(played) if isinstance(played, Record) else "played elsewhere"
    name = ", ".join(filter(None, [played.setup.game.title(), name]))
    return f"{name}, {played.result} on {played.day.day} {played.day:%B %Y}"


def logged(day: date, *, already: bool) -> str:
    if already:
        return f"That game is already logged, for {day}"
    return f"Logged for {day}, under “played elsewhere”"


def order_figure(record: Record, order: Order) -> tuple[str, str]:
    """What puts a round where it stands in that order: its name, and the figure."""
    if order in (Order.BEST, Order.COSTLIEST):
        return "cost", f"{record.cost:.2f}"
    if order is Order.NARROWEST and record.verdicts:
        return "last try", f"{record.verdicts[-1].saved:+.1f}"
    return "luck", f"{record.saved:+.1f}"
