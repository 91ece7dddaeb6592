"""Whom the session works for. Players in one process share nothing but the built-in words."""

import os
import sys
from collections.abc import Callable
from datetime import date, datetime, timedelta
from random import Random
from typing import NamedTuple, Self

from app.session.settings import Settings
from app.storage.database import IN_MEMORY, StorageError
from app.storage.history import History
from app.text.rounds import shared_standing
from app.words.library import Library
from core import (
    Board,
    GameError,
    Opponent,
    Record,
    Refusal,
    Rules,
    Series,
    Source,
    Stats,
    Streak,
    dailies_by_series,
    daily_streak,
    share_text,
    until_next_daily,
)
from core.history.match import Match, matches
from core.history.newspaper import Totals
from core.history.stats import Played

Clock = Callable[[], datetime]


def local_time() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)


class Permissions(NamedTuple):
    """What the place where they play allows."""

    files: bool = False
    clipboard: bool = False
    """This machine's. That of their own terminal needs no permission."""


class Tally(NamedTuple):
    name: str
    stats: Stats
    streak: Streak | None = None


class Player:
    def __init__(
        self,
        history: History,
        settings: Settings | None = None,
        clock: Clock = local_time,
        permissions: Permissions | None = None,
        seed: int | None = None,
        *,
        hosted: bool = False,
    ) -> None:
        """Without settings, those in the history. Without permissions, none."""
        self.history, self.clock = history, clock
        self.settings = settings or Settings(history)
        self.permissions = permissions or Permissions()
        self.library = Library(history, reads_files=self.permissions.files)
        self.hosted = hosted
        """Whether they play on a server, which analyses their past rounds at its own pace."""
        self.rng = Random(seed)
        self._session: dict[str, Record] = {}

    @classmethod
    def local(cls, seed: int | None = None, *, stored: bool = True) -> Self:
        """The person at this machine."""
        history = (
            History(announce=lambda text: print(text, file=sys.stderr))
            if stored
            else History(IN_MEMORY)
        )
        return cls(history, permissions=Permissions(files=True, clipboard=True), seed=seed)

    @property
    def today(self) -> date:
        return self.clock().date()

    @property
    def notice(self) -> str:
        """What they must know about their history, if anything."""
        return self.without_paths(self.history.notice)

    @property
    def unsaved_warning(self) -> str:
        """A sentence that says why their latest games aren't on disk, or nothing if they are."""
        if not self.history.has_unsaved:
            return ""
        return self.without_paths(f"Your latest games aren't saved: {self.history.problem}.")

    def without_paths(self, trouble: object) -> str:
        """Without this machine's paths, unless they may reach its files."""
        folder = f"{self.history.database.path.parent}{os.sep}"
        return str(trouble) if self.permissions.files else str(trouble).replace(folder, "")

    def leave(self) -> None:
        """A last try at saving whatever couldn't be, and a backup of what was."""
        self.history.flush()
        if self.history.changes:
            self.back_up()

    def back_up(self) -> None:
        self.history.back_up()

    def announce_waits(self, announce: Callable[[str], None]) -> None:
        """Where to say, from any thread, that the history is about to take a while."""
        self.history.database.announce = announce

    # Their rounds

    def rules_of(self, record: Record) -> Rules:
        return self.library.rules(record.setup, *record.secrets, any_word=takes_any_word(record))

    def rival_rules(self, record: Record) -> Rules:
        """The other side's, in a duel: the player's own secret may be any word."""
        secret = record.rival.secret if record.rival else ""
        return self.library.rules(record.setup, secret, any_word=True)

    def share_text(self, record: Record) -> str:
        require_over(record)
        rules, high_contrast = self.rules_of(record), self.settings.high_contrast
        text = share_text(record, rules, high_contrast=high_contrast)
        return (
            f"{text}\n\n{shared_standing(self.match_of(record))}" if record.setup.is_match else text
        )

    def match_of(self, record: Record) -> Match:
        """As far as this game of it."""
        place = record.place
        assert place
        games = self.history.in_matches()
        earlier = [g for g in games if g.place and g.place.match == place.match and g.place < place]
        return matches([*earlier, record])[0]

    def boards_of(self, record: Record) -> tuple[Board, ...]:
        """The player's, and then any rival's."""
        rules = self.rules_of(record)
        if not record.rival:
            return record.replay(rules).boards
        duel = record.replay_duel(rules, self.rival_rules(record))
        return duel.player.boards + duel.rival.boards

    def save(self, record: Record, change: Callable[[Record], Record] = lambda r: r) -> Record:
        """Stores a round, with a change to its latest state, and returns it as it now is."""
        record = self.history.update(record, change)
        if record.id in self._session:
            self._session[record.id] = record
        return record

    def save_review(self, record: Record) -> None:
        self.history.save_review(record)
        if (held := self._session.get(record.id)) and held.guesses == record.guesses:
            self._session[record.id] = record

    def delete(self, unwanted: Played | Totals) -> None:
        """For good, backups and all. Raises `GameError`."""
        try:
            self.history.delete(unwanted)
        except StorageError as error:
            raise GameError(f"It wasn't deleted: {self.without_paths(error)}") from error
        if isinstance(unwanted, Record):
            self._session.pop(unwanted.id, None)

    def count_in_session(self, record: Record) -> None:
        if record.source is not Source.PRACTICE:
            self._session[record.id] = record

    @property
    def session(self) -> list[Record]:
        """The rounds finished since they arrived, oldest first."""
        return list(self._session.values())

    def tally(self, record: Record) -> Tally:
        """For the end of this round: every daily of its series, or this session of its game."""
        setup = record.setup
        if record.daily is None:
            rounds = [other for other in self.session if other.setup.game is setup.game]
            return Tally("This session", Stats.of(rounds, setup.tries))
        dailies = self.dailies()[Series.of(setup)].values()
        others = [other for other in dailies if other.over and other.id != record.id]
        stats = Stats.of([*others, record], setup.tries)
        return Tally("All dailies", stats, daily_streak(dailies, self.today))

    def dailies(self) -> dict[Series, dict[int, Record]]:
        return dailies_by_series(self.history.dailies())

    def daily_streak(self, series: Series) -> Streak:
        return daily_streak(self.dailies()[series].values(), self.today)

    def until_next_daily(self) -> timedelta:
        now = self.clock()
        # Without its fixed offset, the system's time follows its zone across a clock change.
        return until_next_daily(now.replace(tzinfo=None) if self.clock is local_time else now)


def require_over(record: Record) -> None:
    if not record.over:
        raise Refusal("That works when the round is over")


def takes_any_word(record: Record) -> bool:
    by_a_person = record.setup.opponent is Opponent.FRIEND or record.source is Source.OUTSIDE
    return by_a_person or record.any_word
