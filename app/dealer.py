"""Where rounds come from: resumed, drawn at random, the daily, or chosen by a person."""

import os
from datetime import date, datetime, timedelta
from random import Random

from app.play import Clock, Play, rules_for
from app.storage.history import History
from assets import daily_words
from core import (
    Challenge,
    Game,
    Record,
    Setup,
    Source,
    Streak,
    Words,
    dailies_by_game,
    daily_id,
    daily_number,
    daily_secret,
    daily_streak,
    until_next_daily,
)


def local_time() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)


class Dealer:
    """One for each run of the program, whose rounds are the session."""

    def __init__(self, history: History, seed: int | None = None, clock: Clock = local_time):
        self.history = history
        self.clock = clock
        self._rng = Random(seed)
        self._plays: list[Play] = []

    @property
    def today(self) -> date:
        return self.clock().date()

    @property
    def session(self) -> list[Record]:
        """The rounds finished in this run, oldest first."""
        return [play.record for play in self._plays if play.ended_here]

    def unfinished(self, game: Game) -> list[Record]:
        """Rounds to resume, the last played first. An old daily waits in the calendar instead."""
        today = daily_number(self.today)
        return [
            record
            for record in reversed(self.history.unfinished())
            if record.setup.game is game and (record.daily is None or record.daily >= today)
        ]

    def resume(self, setup: Setup, *, exactly: bool = False) -> Play:
        """The game's unfinished round (of `exactly` this set-up, if asked), or else a new one."""
        for record in self.unfinished(setup.game):
            if record.setup == setup or not exactly:
                return self._open(record)
        return self.draw(setup)

    def draw(self, setup: Setup) -> Play:
        secret = setup.draw(rules_for(setup), self._rng)
        return self._open(self._waiting(setup, secret, Source.RANDOM))

    def again(self, record: Record) -> Play:
        """A new round like this one. Only a person's secret is taken from the whole dictionary."""
        setup = record.setup
        return self.draw(setup.changed(words=Words.COMMON) if setup.words is Words.ALL else setup)

    @staticmethod
    def challenge_for(setup: Setup, secret: str) -> Challenge:
        """A secret that somebody typed, in a set-up that has it. Raises a `Refusal`."""
        rules = rules_for(setup)
        secret = rules.accept(secret)
        listed = secret in rules.lexicon.secrets
        return Challenge(setup if listed else setup.changed(words=Words.ALL), secret)

    def chosen(self, setup: Setup, secret: str) -> Play:
        """A round against a secret that somebody typed. Raises a `Refusal`."""
        return self._keep(self._waiting(*self.challenge_for(setup, secret), Source.CHOSEN))

    def challenge(self, code: str) -> Play:
        """Raises `GameError`. A code that was played before opens that round, to count once."""
        setup, secret = challenge = Challenge.from_code(code)
        record = Record(f"challenge-{challenge.code}", setup, secret, self.clock(), Source.CHOSEN)
        record.check()
        return self._keep(record)

    def daily(self, setup: Setup, day: date | None = None) -> Play:
        """Today's puzzle or a past one. Everybody gets the same game: only the mode is kept."""
        game, number = setup.game, daily_number(day or self.today)
        id = daily_id(game, number)
        if stored := self.history.get(id):
            return self._open(stored)
        setup = Setup(game, setup.mode)
        pool = rules_for(setup).lexicon.secrets if game is Game.MASTERMIND else daily_words()
        secret = daily_secret(game, number, pool)
        return self._open(Record(id, setup, secret, self.clock(), Source.DAILY, number))

    def dailies(self) -> dict[Game, dict[int, Record]]:
        return dailies_by_game(self.history.dailies())

    def daily_streak(self, game: Game) -> Streak:
        return daily_streak(self.dailies()[game].values(), self.today)

    def until_next_daily(self) -> timedelta:
        # Without its fixed offset, the time follows the system's zone across a clock change.
        return until_next_daily(self.clock().replace(tzinfo=None))

    def _waiting(self, setup: Setup, secret: str, source: Source) -> Record:
        """A new round, unless a repeated command left one unfinished with this very secret."""
        for record in self.unfinished(setup.game):
            if (record.setup, record.secret, record.source) == (setup, secret, source):
                return record
        return Record(os.urandom(12).hex(), setup, secret, self.clock(), source)

    def _keep(self, record: Record) -> Play:
        """Stored at once, since the secret can't be drawn again. Others wait for a first move."""
        return self._open(self.history.update(record, lambda latest: latest))

    def _open(self, record: Record) -> Play:
        play = Play(record, self.history, self.clock)
        self._plays = [*(earlier for earlier in self._plays if earlier.ended_here), play]
        return play
