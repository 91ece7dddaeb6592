"""What a round from a file must satisfy, beyond having the right types, to be imported."""

import re
from collections.abc import Iterable

from app.storage.record_schema import FURTHEST_DAILY, StoredRival, StoredRound
from core import GameError, Record, Series, Setup, Verdict
from core.history import newspaper

# Control characters could act on a terminal, and the database separates words with spaces.
_PRINTABLE = re.compile(r"[^\x00-\x1f\x7f-\x9f]+")
_PRINTABLE_WITHOUT_SPACES = re.compile(r"[^\s\x00-\x1f\x7f-\x9f]+")
_SYMBOLS = re.compile(r"[^\W_]*")  # letters of any alphabet, or digits
_LESSON = re.compile(r"[a-z-]+")

_HIGHEST_SCORE = 99  # skill and luck are out of 99
_MOST_GUESSES = 100  # no decision or reply is worth this many guesses
_MOST_MARKINGS = 2**31  # more than any round has, and well within SQLite's integers
PLAUSIBLE_YEARS = range(1901, 9000)
"""The years far enough from the calendar's ends for any arithmetic on their dates."""


class BadExport(GameError):
    """An export file, or a part of one, is invalid. The message says what is wrong."""


def check_values(round: StoredRound) -> None:
    """Raise `BadExport` if a field has a value that this program can't have written."""
    _require_texts("id", [round.id], _PRINTABLE)
    _require_texts("secrets", round.secrets, _PRINTABLE_WITHOUT_SPACES)
    _require_texts("help", round.help, _PRINTABLE_WITHOUT_SPACES)
    _check_guesses_and_notes(round)
    _require_between("daily", round.daily, 1, FURTHEST_DAILY)
    _require_between("puzzle", round.puzzle, 0, newspaper.LAST_NUMBER)
    _require_between("markings", round.markings, 0, _MOST_MARKINGS)
    _require_between("skill", round.skill, 0, _HIGHEST_SCORE)
    if round.match:
        _require_texts("match", [round.match.id], _PRINTABLE)
    if round.rival:
        _require_texts("secret", [round.rival.secret], _PRINTABLE_WITHOUT_SPACES)
        _check_guesses_and_notes(round.rival)
    for verdict in round.verdicts or ():
        _check_verdict(verdict)


def _is_newspapers_setup(setup: Setup) -> bool:
    """Whether a set-up is the newspaper's standard one, apart from its mode and word list."""
    standard_setup = Setup(newspaper.GAME)
    # Give it the standard mode and word list, so that only other differences remain.
    # `making_room` also resets any option that would conflict with those two.
    with_standard_mode_and_words = setup.making_room(mode="normal", words="common")
    return with_standard_mode_and_words == standard_setup


def check_consistent(record: Record) -> None:
    """Raise `GameError` unless a round replays correctly and its fields agree with one another."""
    record.check()
    if record.verdicts and len(record.verdicts) != len(record.guesses):
        raise BadExport("there isn't one verdict for each guess")
    if record.started.year not in PLAUSIBLE_YEARS or record.day.year not in PLAUSIBLE_YEARS:
        raise BadExport("its year can't be right")
    if record.ended and record.ended < record.started:
        raise BadExport("it ends before it starts")
    if record.puzzle and not _is_newspapers_setup(record.setup):
        raise BadExport(f"this can't be the newspaper's puzzle {record.puzzle}")
    if record.daily:
        # Each daily has a fixed id, which is what stops it from being stored twice.
        daily_id = Series.of(record.setup).id(record.daily)
        if record.id != daily_id:
            raise BadExport(f"this daily's 'id' must be {daily_id!r}")


def _check_guesses_and_notes(side: StoredRound | StoredRival) -> None:
    """Raise `BadExport` if a player's guesses, replies or letter notes have invalid characters."""
    _require_texts("guesses", side.guesses, _PRINTABLE_WITHOUT_SPACES)
    _require_texts("replies", side.replies, _PRINTABLE_WITHOUT_SPACES)
    _require_texts("marked_in", [side.marked_in], _SYMBOLS)
    _require_texts("marked_out", [side.marked_out], _SYMBOLS)


def _check_verdict(verdict: Verdict) -> None:
    """Raise `BadExport` if any field of a guess's review is malformed or out of range."""
    _require_texts("lesson", [verdict.lesson], _LESSON)
    _require_texts("best", [verdict.best], _SYMBOLS)
    _require_between("skill", verdict.skill, 0, _HIGHEST_SCORE)
    _require_between("luck", verdict.luck, 0, _HIGHEST_SCORE)
    _require_between("guesses_lost", verdict.guesses_lost, 0, _MOST_GUESSES)
    _require_between("saved", verdict.saved, -_MOST_GUESSES, _MOST_GUESSES)


def _require_texts(field: str, texts: Iterable[str], pattern: re.Pattern[str]) -> None:
    """Raise `BadExport`, naming `field`, unless every text fully matches the pattern."""
    for text in texts:
        if not pattern.fullmatch(text):
            raise BadExport(f"its {field!r} can't hold {text!r:.40}")


def _require_between(field: str, number: float | None, lowest: int, highest: int) -> None:
    """Raise `BadExport`, naming `field`, unless the number is None or in the inclusive range."""
    if number is not None and not lowest <= number <= highest:
        raise BadExport(f"its {field!r} must be from {lowest:,} to {highest:,}")
