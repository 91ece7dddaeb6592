"""The player, whom the session works for, and what they may use of this machine."""

import os
import sys
from collections.abc import Callable
from datetime import date, datetime, timedelta
from random import Random
from typing import NamedTuple, Self

from app.session.settings import Settings
from app.storage.database import IN_MEMORY
from app.storage.errors import StorageError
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
"""Returns the time where a player is, with its UTC offset."""


def local_time() -> datetime:
    """Return this machine's time to the second, with its UTC offset."""
    return datetime.now().astimezone().replace(microsecond=0)


class Permissions(NamedTuple):
    """What a player may use of the machine that the program runs on."""

    files: bool = False
    clipboard: bool = False
    """The machine's clipboard. That of the player's own terminal needs no permission."""


class RoundEndStats(NamedTuple):
    """The statistics that are shown at the end of a round, under their heading."""

    name: str
    stats: Stats
    streak: Streak | None = None


class Player:
    """One person, with their history, settings, word lists, clock and permissions.

    By default the settings are those in the history, and there are no permissions.
    """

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
        self.history = history
        self.clock = clock
        self.settings = settings or Settings(history)
        self.permissions = permissions or Permissions()
        self.library = Library(history, reads_files=self.permissions.files)
        self.hosted = hosted
        """Whether they play on a server, which analyses their past rounds at its own pace."""
        self.rng = Random(seed)
        self._session_rounds: dict[str, Record] = {}

    @classmethod
    def local(cls, seed: int | None = None, *, stored: bool = True) -> Self:
        """Return the person at this machine. Unless `stored`, their history is only in memory."""
        history = History(announce=_print_to_stderr) if stored else History(IN_MEMORY)
        return cls(history, permissions=Permissions(files=True, clipboard=True), seed=seed)

    @property
    def today(self) -> date:
        return self.clock().date()

    # The state of their history

    @property
    def notice(self) -> str:
        """What the player must be told about their history. It is empty if all is well."""
        return self.without_paths(self.history.notice)

    @property
    def unsaved_warning(self) -> str:
        """A sentence that says why their latest games aren't on disk, or nothing if they are."""
        if not self.history.has_unsaved:
            return ""
        return self.without_paths(f"Your latest games aren't saved: {self.history.problem}.")

    def without_paths(self, trouble: object) -> str:
        """Return an error's text, less the data folder's path if they may not reach its files."""
        text = str(trouble)
        if self.permissions.files:
            return text
        data_folder = f"{self.history.database.path.parent}{os.sep}"
        return text.replace(data_folder, "")

    def leave(self) -> None:
        """Try a last time to save what couldn't be saved, and back up a history that changed."""
        self.history.flush()
        if self.history.changes:
            self.back_up()

    def back_up(self) -> None:
        self.history.back_up()

    def announce_waits(self, announce: Callable[[str], None]) -> None:
        """Set the function that is told, from any thread, when the history will take a while."""
        self.history.database.announce = announce

    # Reading their rounds

    def rules_of(self, record: Record) -> Rules:
        """Return the rules, with their words, under which the player guesses in this round."""
        return self.library.rules(record.setup, *record.secrets, any_word=takes_any_word(record))

    def rival_rules(self, record: Record) -> Rules:
        """Return the rules under which the rival guesses. The player's secret may be any word."""
        players_secret = record.rival.secret if record.rival else ""
        return self.library.rules(record.setup, players_secret, any_word=True)

    def share_text(self, record: Record) -> str:
        """Return a finished round's squares to share, with the standing if it is in a match."""
        require_over(record)
        rules = self.rules_of(record)
        text = share_text(record, rules, high_contrast=self.settings.high_contrast)
        if not record.setup.is_match:
            return text
        return f"{text}\n\n{shared_standing(self.match_of(record))}"

    def match_of(self, record: Record) -> Match:
        """Return the match that a game is part of, up to and including that game."""
        place = record.place
        assert place
        earlier_games = [
            game
            for game in self.history.in_matches()
            if game.place and game.place.match == place.match and game.place.number < place.number
        ]
        [match] = matches([*earlier_games, record])
        return match

    def boards_of(self, record: Record) -> tuple[Board, ...]:
        """Return the boards of a round: the player's, and then the rival's if there is one."""
        rules = self.rules_of(record)
        if not record.rival:
            return record.replay(rules).boards
        duel = record.replay_duel(rules, self.rival_rules(record))
        return duel.player.boards + duel.rival.boards

    # Changing their rounds

    def save(
        self, record: Record, change: Callable[[Record], Record] = lambda record: record
    ) -> Record:
        """Store a round, and return it as stored.

        If the history has the round already, `change` is applied to that copy, not to `record`.
        """
        stored = self.history.update(record, change)
        if stored.id in self._session_rounds:
            self._session_rounds[stored.id] = stored
        return stored

    def save_review(self, record: Record) -> None:
        """Store a round's skill and verdicts, if the round is stored with these same guesses."""
        self.history.save_review(record)
        in_session = self._session_rounds.get(record.id)
        if in_session and in_session.guesses == record.guesses:
            self._session_rounds[record.id] = record

    def delete(self, unwanted: Played | Totals) -> None:
        """Delete a round, a result or the totals, from the backups too, or raise `GameError`."""
        try:
            self.history.delete(unwanted)
        except StorageError as error:
            raise GameError(f"It wasn't deleted: {self.without_paths(error)}") from error
        if isinstance(unwanted, Record):
            self._session_rounds.pop(unwanted.id, None)

    # This session, and the dailies

    def count_in_session(self, record: Record) -> None:
        """Add a finished round to this session's, unless it was only practice."""
        if record.source is not Source.PRACTICE:
            self._session_rounds[record.id] = record

    @property
    def session(self) -> list[Record]:
        """The rounds that they have finished since they arrived, oldest first."""
        return list(self._session_rounds.values())

    def tally(self, record: Record) -> RoundEndStats:
        """Return the statistics to show after a round: all dailies', or else this session's."""
        if record.daily is None:
            return self._session_tally(record)
        return self._daily_tally(record)

    def _session_tally(self, record: Record) -> RoundEndStats:
        """Return the statistics of this session's rounds of the record's game."""
        rounds = [other for other in self.session if other.setup.game is record.setup.game]
        return RoundEndStats("This session", Stats.of(rounds, record.setup.tries))

    def _daily_tally(self, record: Record) -> RoundEndStats:
        """Return the statistics and the streak of the series that this daily belongs to."""
        dailies = self.dailies()[Series.of(record.setup)].values()
        others = [other for other in dailies if other.over and other.id != record.id]
        stats = Stats.of([*others, record], record.setup.tries)
        return RoundEndStats("All dailies", stats, daily_streak(dailies, self.today))

    def dailies(self) -> dict[Series, dict[int, Record]]:
        """Return every daily that they have begun, by its series and then by its number."""
        return dailies_by_series(self.history.dailies())

    def daily_streak(self, series: Series) -> Streak:
        """Return their current and best runs of dailies won in a series."""
        return daily_streak(self.dailies()[series].values(), self.today)

    def until_next_daily(self) -> timedelta:
        """Return the time that is left until midnight where they are."""
        now = self.clock()
        if self.clock is local_time:
            # Without its fixed offset, the system's time follows its zone across a clock change.
            now = now.replace(tzinfo=None)
        return until_next_daily(now)


def require_over(record: Record) -> None:
    """Raise a `Refusal` unless the round is over."""
    if not record.over:
        raise Refusal("That works when the round is over")


def takes_any_word(record: Record) -> bool:
    """Whether the round's secret may be any word of the dictionary, whichever list it names."""
    against_friend = record.setup.opponent is Opponent.FRIEND
    played_elsewhere = record.source is Source.OUTSIDE
    return against_friend or played_elsewhere or record.any_word


def _print_to_stderr(text: str) -> None:
    print(text, file=sys.stderr)
