"""Phrases that more than one screen or command uses."""

from datetime import date, timedelta

from assets import define
from core import Board, Game, Opponent, Record, Source, capital, daily_date


def counted(count: int, noun: str) -> str:
    plural = {"guess": "guesses", "try": "tries"}.get(noun, f"{noun}s")
    return f"{count:,} {noun if count == 1 else plural}"


def duration(time: timedelta) -> str:
    hours, minutes = divmod(-(-int(time.total_seconds()) // 60), 60)
    return f"{hours}h {minutes:02}m" if hours else f"{minutes}m"


def greeting(record: Record, today: date, waiting: int = 0) -> str:
    """What to say as a round opens, if anything. `waiting` counts other unfinished rounds."""
    if record.over:
        return "You have already played this one"
    if record.source is Source.PRACTICE:
        return "Practice: this round won't count in your statistics"
    if record.guesses:
        return "Picking up where you left off"
    if record.daily is None:
        kept = f"{counted(waiting, 'unfinished round')} kept for later, in the menu" * bool(waiting)
        return "The adversary dodges for as long as it can" if record.setup.adversary else kept
    if daily_date(record.daily) < today:
        return "A past day: it won't change your streak"
    return "Today's puzzle (not the New York Times's)" if record.setup.game is Game.WORDLE else ""


def percent(share: float) -> str:
    """Never 0% or 100% unless it is."""
    if 0 < share < 0.0995:
        return "<0.1%" if share < 0.001 else f"{share:.1%}"
    return ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def some_candidates(board: Board, most: int) -> str:
    listed = board.printable_candidates[:most]
    more = len(board.candidates) - len(listed)
    return capital(" ".join(listed)) + f" and {more:,} more" * bool(more)


def meaning(record: Record, word: str) -> tuple[str, ...]:
    """Its part of speech and definition, unless it may be another language's and only look ours."""
    return () if record.setup.own_words else define(word) or ()


def mean(value: float | None) -> str:
    return "-" if value is None else f"{value:.1f}"


def outcome(record: Record) -> str:
    friends = record.setup.opponent is Opponent.FRIEND
    if record.won:
        return f"{'Player 1' if friends else 'You'} won in {counted(len(record.guesses), 'guess')}!"
    if record.rival and record.beaten:
        guesses = counted(len(record.rival.guesses), "guess")
        winner = "Player 2" if friends else f"You lost: {str(record.setup.opponent).title()}"
        return f"{winner} won in {guesses}"
    if record.gave_up:
        return "Player 1 gave up" if friends else "You gave up: a loss"
    return "You lost: out of tries"


def round_name(record: Record) -> str:
    """What tells a round from the standard game, or nothing."""
    if record.daily is None:
        return record.variant.name.removeprefix("standard")
    day = daily_date(record.daily)
    return ", ".join([f"daily #{record.daily} ({day.day} {day:%b})", *record.setup.traits])
