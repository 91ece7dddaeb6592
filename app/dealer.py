"""Where rounds come from: resumed, drawn at random, the daily, or chosen by a person."""

import os
from dataclasses import replace
from datetime import date, datetime, timedelta
from random import Random

from app.duel_play import DuelPlay
from app.library import Library
from app.play import Clock, Play
from app.storage.history import History
from app.storage.settings import Settings
from assets import daily_words
from core import (
    Challenge,
    Game,
    Opponent,
    Record,
    Rival,
    Round,
    Setup,
    Source,
    Stats,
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


def _new_id() -> str:
    return os.urandom(12).hex()


class Dealer:
    """One for each run of the program, whose rounds are the session."""

    def __init__(self, history: History, seed: int | None = None, clock: Clock = local_time):
        self.history = history
        self.library = Library(history)
        self.clock = clock
        self._rng = Random(seed)
        self._plays: list[Play] = []

    @property
    def today(self) -> date:
        return self.clock().date()

    @property
    def session(self) -> list[Record]:
        """The rounds finished in this run, oldest first."""
        ended = [play.record for play in self._plays if play.ended_here]
        return [record for record in ended if record.source is not Source.PRACTICE]

    def session_stats(self, setup: Setup) -> Stats:
        return Stats.of([record for record in self.session if record.setup == setup], setup.tries)

    def unfinished(self, game: Game) -> list[Record]:
        """Rounds to resume, the last played first. An old daily waits in the calendar instead."""
        today = daily_number(self.today)
        return [
            record
            for record in reversed(self.history.unfinished())
            if record.setup.game is game and (record.daily is None or record.daily >= today)
        ]

    def usual(self, game: Game) -> Play:
        """The game's unfinished round, or else a new one with the set-up last chosen."""
        return self.resume(Settings(self.history).setup(game))

    def resume(self, setup: Setup, *, exactly: bool = False) -> Play:
        """The game's unfinished round (of `exactly` this set-up, if asked), or else a new one."""
        for record in self.unfinished(setup.game):
            if record.setup == setup or not exactly:
                return self._open(record)
        return self.draw(setup)

    def draw(self, setup: Setup) -> Play:
        """Raises `BadSetup` if a player's own list has too few words."""
        by_friend = setup.opponent is Opponent.FRIEND
        secrets = ("",) if by_friend else setup.draw(self.library.rules(setup), self._rng)
        return self._open(self._waiting(setup, secrets, Source.RANDOM))

    def again(self, record: Record) -> Play:
        """A new round like this one. Only a person's secret is taken from the whole dictionary."""
        setup = record.setup
        return self.draw(setup.changed(words=Words.COMMON) if setup.words is Words.ALL else setup)

    def chosen(self, setup: Setup, *secrets: str) -> Play:
        """A round against secrets that somebody typed. Raises `GameError`."""
        record = self._waiting(*self.library.challenge(setup, *secrets), Source.CHOSEN)
        return self._open(record) if setup.opponent else self._keep(record)

    def challenge(self, code: str) -> Play:
        """Raises `GameError`. A code that was played before opens that round, to count once."""
        setup, secrets = challenge = Challenge.from_code(code)
        source = Source.RANDOM if setup.adversary else Source.CHOSEN
        record = Record(f"challenge-{challenge.code}", setup, secrets, self.clock(), source)
        record.check()
        return self._keep(record)

    def daily(self, setup: Setup, day: date | None = None) -> Play:
        """Today's puzzle or a past one. Everybody gets the same game: only the mode is kept."""
        game, number = setup.game, daily_number(day or self.today)
        id = daily_id(game, number)
        if stored := self.history.get(id):
            return self._open(stored)
        setup = Setup(game, setup.mode)
        pool = daily_words() if setup.length == 5 else self.library.rules(setup).lexicon.drawable()
        secret = daily_secret(game, number, pool)
        return self._open(Record(id, setup, (secret,), self.clock(), Source.DAILY, number))

    def practice(self, record: Record, guesses: int) -> Play:
        """A finished round as it stood after this many guesses. A duel becomes a solo."""
        setup = record.setup.changed(opponent=None)
        round = replace(record.replay(self.library.rules_of(record)), tries=setup.tries)
        guesses = min(guesses, (setup.tries or guesses + 1) - 1)
        fresh = Record(_new_id(), setup, record.secrets, self.clock(), Source.PRACTICE)
        return self._open(fresh.advanced(round.rewound(guesses), self.clock()))

    def outside(self, setup: Setup, round: Round) -> Record:
        """A game played elsewhere, as a record that isn't stored yet."""
        record = Record(_new_id(), setup, round.secrets, self.clock(), Source.OUTSIDE)
        return record.advanced(round.give_up(), self.clock())

    def dailies(self) -> dict[Game, dict[int, Record]]:
        return dailies_by_game(self.history.dailies())

    def daily_streak(self, game: Game) -> Streak:
        return daily_streak(self.dailies()[game].values(), self.today)

    def until_next_daily(self) -> timedelta:
        # Without its fixed offset, the time follows the system's zone across a clock change.
        return until_next_daily(self.clock().replace(tzinfo=None))

    def _waiting(self, setup: Setup, secrets: tuple[str, ...], source: Source) -> Record:
        """A new round, unless a repeated command left one unfinished with this very secret."""
        for record in self.unfinished(setup.game):
            if (record.setup, record.secrets, record.source) == (setup, secrets, source):
                return record
        rival = None
        if setup.opponent:  # who opens alternates, and the player begins
            last = self.history.last_duel()
            rival = Rival("", opens=bool(last and last.rival and not last.rival.opens))
        return Record(_new_id(), setup, secrets, self.clock(), source, rival=rival)

    def _keep(self, record: Record) -> Play:
        """Stored at once, since the secret can't be drawn again. Others wait for a first move."""
        return self._open(self.history.update(record, lambda latest: latest))

    def _open(self, record: Record) -> Play:
        play = (DuelPlay if record.rival else Play)(record, self.history, self.library, self.clock)
        self._plays = [*(earlier for earlier in self._plays if earlier.ended_here), play]
        return play
