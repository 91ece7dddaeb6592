"""A round in progress, in step with the history. It knows nothing of screens."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from app.library import Library
from app.storage.history import History
from core import Duel, Notes, Record, Refusal, Round

Clock = Callable[[], datetime]


class MovedOn(Refusal):
    """Another copy of the program played this round first."""


class Play:
    """Each change is committed before it shows in `round`, so what a player sees is saved."""

    def __init__(self, record: Record, history: History, library: Library, clock: Clock) -> None:
        self.record, self.rules = record, library.rules_of(record)
        self.ended_here = False
        self._history, self._library, self._clock = history, library, clock

    @property
    def round(self) -> Round:
        return self.record.replay(self.rules)

    @property
    def notes(self) -> Notes:
        return self.record.notes

    def guess(self, text: str) -> None:
        """Raises a `Refusal` that says why not."""
        self._advance(self.round.play(text))

    def give_up(self) -> None:
        self._advance(self.round.give_up())

    def cycle_note(self, letter: str) -> None:
        self._change(lambda record: replace(record, notes=record.notes.cycled(letter)))

    def use_help(self, kind: str) -> None:
        if kind not in self.record.help:
            self._change(lambda record: record.helped(kind))

    def _advance(self, played: Round | Duel) -> None:
        seen = self.record
        wanted = seen.advanced(played, self._clock())

        def moves(record: Record) -> object:
            return record.setup, record.guesses, record.rival and record.rival.guesses, record.over

        self._change(
            lambda latest: (
                latest.advanced(played, self._clock()) if moves(latest) == moves(seen) else latest
            )
        )
        if moves(self.record) != moves(wanted):
            raise MovedOn("This round moved on in another window; here it is now")
        self.ended_here = self.record.over

    def _change(self, change: Callable[[Record], Record]) -> None:
        self.record = self._history.update(
            self.record, lambda record: record if record.over else change(record)
        )
        # Another copy may have opened the same daily in another mode.
        self.rules = self._library.rules_of(self.record)
