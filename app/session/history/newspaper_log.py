"""Logging a day's New York Times Wordle from its guesses, with a way to correct or undo that."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from textwrap import wrap
from typing import NamedTuple

from app.session.history import elsewhere
from app.session.history.queries import Queries, Query
from app.session.player import Player
from core import GameError, Mode, Record, Setup
from core.history.newspaper import (
    FIRST_DAY,
    GAME,
    LENGTH,
    TRIES,
    Result,
    number_of,
    results_that_count,
)
from core.phrases import counted

_MOST_WORDS_CORRECTED = 1  # a game with more new words may be another day's
_ROUNDS_SEARCHED_FOR_A_COPY = 100


class AnswerWanted(Query):
    """The game was lost or may have been, so the player is asked for its answer."""


class TypedGame(NamedTuple):
    """What a player gives about a day's game."""

    day: date
    mode: Mode
    guesses: str
    answer: str = ""
    """It is empty if the last guess was the answer."""
    shared: Result | None = None
    """The game's share text, whose score and squares the words must fit."""


class Logged(NamedTuple):
    """A game that is now in the history."""

    record: Record
    is_new: bool
    """False if the history had this very game already."""
    replaced: Record | None = None
    """The game that was logged for that day before, which undoing brings back."""
    moved_from: date | None = None
    """The day that this game had just been logged for, and no longer is."""

    @property
    def message(self) -> str:
        """A sentence that says what was done."""
        game = f"{puzzle_name(self.record.started.date())}, {self.record.result}"
        if not self.is_new:
            return f"Already logged: {game}"
        if self.moved_from:
            game += f", moved from {puzzle_name(self.moved_from)}"
        if self.replaced:
            return f"Logged {game}, in place of {self.replaced.result}"
        return f"Logged {game}"


def puzzle_name(day: date) -> str:
    """Return the name that the newspaper gives to a day's puzzle, such as "Wordle 1,234"."""
    return f"{GAME.title()} {number_of(day):,}"


def split_guesses(text: str) -> list[str]:
    """Split typed guesses into words. All have one length, so they need no spaces between them.

    A run of letters that isn't a whole number of words is left as it is, to be refused.
    """
    words = []
    for run in elsewhere.split(text):
        words += [run] if len(run) % LENGTH else wrap(run, LENGTH, break_on_hyphens=False)
    return words


class NewspaperLog:
    """Logs the newspaper's games for one player, and remembers the latest so as to undo it."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self._queries = Queries(player)
        self._latest: Logged | None = None
        """The last game that this log added to the history, unless that was undone."""

    @property
    def usual_mode(self) -> Mode:
        """The mode of the last game that the player entered."""
        return self._player.settings.outside_setup(GAME).mode

    @property
    def can_undo(self) -> bool:
        return self._latest is not None

    def stored_game(self, day: date) -> Record | None:
        """Return the game that is logged with its words for a day, if there is one."""
        return self._player.history.get(elsewhere.dated_id(GAME, day))

    def stored_result(self, day: date) -> Result | None:
        """Return the score and any squares that were imported for a day, if there are any."""
        results = results_that_count(self._player.history.results(), records=())
        return next((result for result in results if result.day == day), None)

    def log(self, typed: TypedGame) -> Logged:
        """Add a game to the history, or raise a `GameError` and change nothing.

        A `Query` is raised once for each doubt. If the game corrects the one that was logged last,
        it takes that one's place.
        """
        record = self._checked_record(typed)
        stored = self.stored_game(typed.day)
        latest = self._latest_if_still_stored()
        is_same_day = latest is not None and latest.id == record.id
        if stored and _is_same_game(stored, record):
            if not is_same_day:
                self._latest = None  # undoing would now take back a game that isn't on show
            return Logged(stored, is_new=False)

        corrects_words = latest is not None and is_same_day and _is_correction(record, latest)
        moved_from = None
        if latest and not is_same_day and _has_same_words(record, latest):
            moved_from = latest.started.date()
        if not moved_from:
            self._query_copying(record)
        if stored and not corrects_words:
            self._query_replacing(stored, record)
        if corrects_words or moved_from:
            self.undo()

        replaced = self.stored_game(typed.day)
        if replaced:
            self._remove(replaced)
        self._player.settings.remember_outside_mode(record.setup)
        saved = self._player.save(record)
        self._latest = Logged(saved, is_new=True, replaced=replaced, moved_from=moved_from)
        return self._latest

    def undo(self) -> str:
        """Put the history back as it was before the latest game, and return a message to show."""
        if self._latest is None:
            raise GameError("No newspaper game has just been logged")
        record = self._latest_if_still_stored()
        if record is None:
            raise GameError("That day's game has changed since, so nothing was undone")
        replaced = self._latest.replaced
        self._remove(record)
        self._latest = None
        name = puzzle_name(record.started.date())
        if replaced:
            self._player.save(replaced)
            return f"{name} is {replaced.result} again"
        return f"{name} is no longer logged"

    def _latest_if_still_stored(self) -> Record | None:
        """Return the latest game, unless another window has since replaced or deleted it."""
        if self._latest is None:
            return None
        record = self._latest.record
        stored = self.stored_game(record.started.date())
        return record if stored and _is_same_game(stored, record) else None

    def _remove(self, record: Record) -> None:
        # With its puzzle's number, a round would take that day's imported result with it.
        self._player.delete(replace(record, puzzle=None))

    # Checks

    def _checked_record(self, typed: TypedGame) -> Record:
        """Return the record of a typed game, once it is possible and no doubt is left."""
        if typed.day < FIRST_DAY:
            raise GameError(f"The newspaper's puzzles began on {FIRST_DAY}")
        guesses = split_guesses(typed.guesses)
        answers = elsewhere.split(typed.answer)
        if len(answers) > 1:
            raise GameError("The answer is one word")
        if typed.shared:
            _require_whole_game(typed.shared, guesses, answers)

        setup = Setup(GAME, typed.mode)
        record = elsewhere.build_outside_record(self._player, setup, guesses, answers, typed.day)
        self._queries.check_spelling(record)
        if not record.won and record.turns < TRIES:
            raise GameError(f"A lost game has {TRIES} guesses, and a won game ends in its answer")
        if typed.shared:
            self._require_same_squares(typed.shared, record)
        elif not answers:
            self._query_ending(record)
        elsewhere.require_no_other_result(self._player, record)
        return record

    def _require_same_squares(self, shared: Result, record: Record) -> None:
        """Raise `GameError` unless a game's words give the score and squares that were shared."""
        answer = record.secrets[0].upper()
        rows = zip(record.guesses, record.replies, shared.replies, strict=False)
        for number, (guess, reply, shared_reply) in enumerate(rows, 1):
            if reply != shared_reply:
                raise GameError(
                    f"{guess.upper()} doesn't give row {number}'s squares, "
                    f"if the answer was {answer}"
                )
        if record.won != shared.won:
            raise GameError(f"Those words score {record.result}, and not {shared.result}")

    def _query_ending(self, record: Record) -> None:
        """Query a game that ends in its first or last try, since its words may not be all of it."""
        last_guess = record.guesses[-1].upper()
        if record.turns == 1:
            query = Query("A win in one? Enter it again if so, or go on with your other guesses")
        elif record.turns == TRIES:
            query = AnswerWanted(
                f"Was {last_guess} right? Enter it again if so, or give the answer"
            )
        else:
            return
        self._queries.ask_once(record.guesses, query)

    def _query_copying(self, record: Record) -> None:
        """Query a game whose words were lately logged for another day."""
        for other in self._player.history.latest_finished(GAME, _ROUNDS_SEARCHED_FOR_A_COPY):
            is_of_another_day = other.puzzle not in (None, record.puzzle)
            if is_of_another_day and _has_same_words(other, record):
                name = puzzle_name(other.started.date())
                query = Query(f"That game is logged for {name} too. Enter it again to keep both")
                self._queries.ask_once((other.id, record.id), query)

    def _query_replacing(self, stored: Record, record: Record) -> None:
        words = " ".join(stored.guesses).upper()
        query = Query(f"That day has {words}. Enter this game again to replace it")
        self._queries.ask_once((stored.guesses, record.guesses), query)


def _require_whole_game(shared: Result, guesses: Sequence[str], answers: Sequence[str]) -> None:
    """Raise `GameError` unless there is a guess for each shared row, and an answer for a loss."""
    if len(guesses) != shared.turns:
        wanted = counted(shared.turns, "guess")
        raise GameError(f"A game of {shared.result} has {wanted}, and that is {len(guesses)}")
    if not shared.won and not answers:
        raise AnswerWanted("That game was lost, so give its answer too")


def _is_correction(record: Record, earlier: Record) -> bool:
    new_words = set(record.guesses) - set(earlier.guesses)
    return len(new_words) <= _MOST_WORDS_CORRECTED


def _has_same_words(one: Record, other: Record) -> bool:
    return one.guesses == other.guesses and one.secrets == other.secrets


def _is_same_game(one: Record, other: Record) -> bool:
    return _has_same_words(one, other) and one.setup.mode is other.setup.mode
