"""Phrases that more than one screen or command uses."""

from datetime import date, timedelta

from core import Game, Record, daily_date


def counted(count: int, noun: str) -> str:
    plural = {"guess": "guesses", "try": "tries"}.get(noun, f"{noun}s")
    return f"{count:,} {noun if count == 1 else plural}"


def duration(time: timedelta) -> str:
    hours, minutes = divmod(-(-int(time.total_seconds()) // 60), 60)
    return f"{hours}h {minutes:02}m" if hours else f"{minutes}m"


def greeting(record: Record, today: date) -> str:
    """What to say as a round opens, if anything."""
    if record.over:
        return "You have already played this one"
    if record.guesses:
        return "Picking up where you left off"
    if record.daily is None:
        return ""
    if daily_date(record.daily) < today:
        return "A past day: it won't change your streak"
    return "Today's puzzle (not the New York Times's)" if record.setup.game is Game.WORDLE else ""


def mean(value: float | None) -> str:
    return "-" if value is None else f"{value:.1f}"


def outcome(record: Record) -> str:
    if record.won:
        return f"You won in {counted(len(record.guesses), 'guess')}!"
    return "You gave up: a loss" if record.gave_up else "You lost: out of tries"


def round_name(record: Record) -> str:
    """What tells a round from the standard game, or nothing."""
    if record.daily is None:
        return record.variant.name.removeprefix("standard")
    day = daily_date(record.daily)
    return ", ".join([f"daily #{record.daily} ({day.day} {day:%b})", *record.setup.traits])
