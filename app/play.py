"""A round in progress, in step with the history. It knows nothing of screens."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from app.storage.history import History
from assets import load_lexicon
from core import Game, Lexicon, Record, Refusal, Round, Rules, Setup

Clock = Callable[[], datetime]


class MovedOn(Refusal):
    """Another copy of the program played this round first."""


def rules_for(setup: Setup, secret: str | None = None) -> Rules:
    """The rules on the built-in lists, which are stretched if they no longer have the secret."""
    if setup.game is Game.MASTERMIND:
        return setup.rules(Lexicon.of([]))
    words = load_lexicon(setup.words)
    return setup.rules(words.including(secret) if secret else words)


class Play:
    """Each change is committed before it shows in `round`, so what a player sees is saved."""

    def __init__(self, record: Record, history: History, clock: Clock) -> None:
        self.rules = rules_for(record.setup, record.secret)
        self.record = record
        self.ended_here = False
        self._history = history
        self._clock = clock

    @property
    def round(self) -> Round:
        return self.record.replay(self.rules)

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

    def _advance(self, round: Round) -> None:
        seen = self.record
        wanted = seen.advanced(round, self._clock())

        def advance(latest: Record) -> Record:
            in_step = (latest.setup, latest.guesses) == (seen.setup, seen.guesses)
            return latest.advanced(round, self._clock()) if in_step else latest

        self._change(advance)
        if (self.record.guesses, self.record.over) != (wanted.guesses, wanted.over):
            raise MovedOn("This round moved on in another window; here it is now")
        self.ended_here = self.record.over

    def _change(self, change: Callable[[Record], Record]) -> None:
        self.record = self._history.update(
            self.record, lambda record: record if record.over else change(record)
        )
        # Another copy may have opened the same daily in another mode.
        self.rules = rules_for(self.record.setup, self.record.secret)
