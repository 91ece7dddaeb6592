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
from app.text.rounds import shared_match_score_text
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
from core.games.race import SINGLE_GAME, MatchScore
from core.history.match import Match, matches
from core.history.newspaper import Totals
from core.history.stats import Played

Clock = Callable[[], datetime]
"""Returns the time where a player is, with its UTC offset."""


def local_time() -> datetime:
    """Return this machine's time to the second, with its UTC offset."""
    return datetime.now().astimezone().replace(microsecond=0)


class Permissions(NamedTuple):
    """Whether a player may use the files and the clipboard of the machine that runs the game."""

    files: bool = False
    clipboard: bool = False
    """Whether the system clipboard may be used. Copying through the terminal is always allowed."""


class RoundEndStats(NamedTuple):
    """The statistics that are shown at the end of a round. `name` is their heading."""

    name: str
    stats: Stats
    streak: Streak | None = None


class Player:
    """One person, with their history, settings, word lists, clock and permissions."""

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
        """Make a player. By default they have the history's settings, and no permissions.

        `seed` makes their random secrets and puzzles repeatable.
        """
        self.history = history
        self.clock = clock
        self.settings = settings or Settings(history)
        self.permissions = permissions or Permissions()
        self.library = Library(history, reads_files=self.permissions.files)
        self.hosted = hosted
        """Whether they play on a server, which analyses their past rounds at its own pace."""
        self.rng = Random(seed)
        self.opponents_rng = Random(seed)
        """The source of the computer's luck in each game, apart so that it moves no secret."""
        self._session_rounds: dict[str, Record] = {}
        """The rounds that they have finished in this session, by id."""

    @classmethod
    def local(cls, seed: int | None = None, *, stored: bool = True) -> Self:
        """Return the person at this machine, who may use its files and its clipboard.

        If `stored` is false, their history is kept in memory and nothing is written to disk.
        """
        history = History(announce=_print_to_stderr) if stored else History(IN_MEMORY)
        return cls(history, permissions=Permissions(files=True, clipboard=True), seed=seed)

    @property
    def today(self) -> date:
        return self.clock().date()

    # The state of their history

    @property
    def notice(self) -> str:
        """A message for the player about a problem with their history, or "" if there is none."""
        return self.without_paths(self.history.notice)

    @property
    def unsaved_warning(self) -> str:
        """A sentence that says why the latest games aren't on disk, or "" if all are saved."""
        if not self.history.has_unsaved:
            return ""
        return self.without_paths(f"Your latest games aren't saved: {self.history.problem}.")

    def without_paths(self, error: object) -> str:
        """Return an error or a message as text that is safe to show to this player.

        A player who has no permission to use files, such as a visitor to a server, shouldn't learn
        where they are kept. For them, the path of the data folder is removed from the text.
        """
        text = str(error)
        if self.permissions.files:
            return text
        data_folder = f"{self.history.database.path.parent}{os.sep}"
        return text.replace(data_folder, "")

    def leave(self) -> None:
        """Retry any writes that failed earlier, and then back up the history if it has changed."""
        self.history.flush()
        if self.history.changes:
            self.back_up()

    def back_up(self) -> None:
        self.history.back_up()

    def announce_waits(self, announce: Callable[[str], None]) -> None:
        """Set the callback that receives a message when the database is about to be slow.

        The callback may be called from any thread.
        """
        self.history.database.announce = announce

    # Reading their rounds

    def rules_of(self, record: Record) -> Rules:
        """Return the rules, including the word lists, that apply to the player in this round."""
        return self.library.rules(record.setup, *record.secrets, any_word=takes_any_word(record))

    def rival_rules(self, record: Record) -> Rules:
        """Return the rules that apply to the player's opponent in this round.

        The opponent is looking for a secret that the player chose, so any word is a candidate.
        That secret is stored with the opponent's guesses, in `record.rival`.
        """
        # A round without an opponent has no such secret.
        players_secret = record.rival.secret if record.rival else ""
        return self.library.rules(record.setup, players_secret, any_word=True)

    def result_to_share(self, record: Record) -> str:
        """Return the grid of coloured squares by which a finished round is shared.

        For a game of a match, the match's score follows it. An unfinished round raises a `Refusal`.
        """
        require_over(record)
        rules = self.rules_of(record)
        text = share_text(record, rules, high_contrast=self.settings.high_contrast)
        if not record.setup.is_match:
            return text
        return f"{text}\n\n{shared_match_score_text(self.match_of(record))}"

    def match_of(self, record: Record) -> Match:
        """Return the match that this game belongs to, without any games that came after it."""
        place = record.place
        assert place, "a game of a match has a place: the match's id, and its own number in it"
        earlier_games = [
            game
            for game in self.history.in_matches()
            if game.place and game.place.match == place.match and game.place.number < place.number
        ]
        [match] = matches([*earlier_games, record])
        return match

    def match_score_before(self, record: Record) -> MatchScore:
        """Return how a game's match stood when the game began. A duel has no earlier score."""
        if record.place is None:
            return SINGLE_GAME
        *earlier_games, _this_game = self.match_of(record).games
        games_to_come = record.setup.games - record.place.number
        return MatchScore(Match(earlier_games).lead, games_to_come)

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
        """Apply `change` to a round, store the result in the history, and return what was stored.

        If the history already has a round with this id, `change` is applied to that stored copy.
        Otherwise it is applied to `record`. This session's list of finished rounds is kept in step.
        """
        stored = self.history.update(record, change)
        if stored.id in self._session_rounds:
            self._session_rounds[stored.id] = stored
        return stored

    def save_review(self, record: Record) -> None:
        """Store the results of reviewing a round, which are its `skill` and its `verdicts`.

        Nothing is stored unless the history already has the round with the same guesses. The copy
        in this session's list of finished rounds is updated on the same condition.
        """
        self.history.save_review(record)
        session_copy = self._session_rounds.get(record.id)
        if session_copy and session_copy.guesses == record.guesses:
            self._session_rounds[record.id] = record

    def delete(self, unwanted: Played | Totals) -> None:
        """Delete a round, an imported result or the imported totals from the history.

        It is deleted from the backups too. Raise `GameError` if the deletion fails.
        """
        try:
            self.history.delete(unwanted)
        except StorageError as error:
            raise GameError(f"It wasn't deleted: {self.without_paths(error)}") from error
        if isinstance(unwanted, Record):
            self._session_rounds.pop(unwanted.id, None)

    # This session, and the dailies

    def count_in_session(self, record: Record) -> None:
        """Add a finished round to the list of this session's rounds, unless it was practice."""
        if record.source is not Source.PRACTICE:
            self._session_rounds[record.id] = record

    @property
    def session(self) -> list[Record]:
        """The rounds that the player has finished in this session, oldest first."""
        return list(self._session_rounds.values())

    def round_end_stats(self, record: Record) -> RoundEndStats:
        """Return the statistics to show at the end of this round.

        After a daily puzzle, they cover all dailies of the same game, number of boards and
        language. After any other round, they cover this session's rounds of the same game.
        """
        if record.daily is None:
            return self._session_stats(record)
        return self._daily_stats(record)

    def _session_stats(self, record: Record) -> RoundEndStats:
        """Return the statistics of this session's rounds that are of the same game as `record`."""
        rounds = [other for other in self.session if other.setup.game is record.setup.game]
        stats = Stats.of(rounds, record.setup.tries, record.setup.boards)
        return RoundEndStats("This session", stats)

    def _daily_stats(self, record: Record) -> RoundEndStats:
        """Return the statistics and the streak of the series that this daily puzzle belongs to.

        A series is all the dailies of one game, number of boards and language.
        """
        dailies = self.dailies()[Series.of(record.setup)].values()
        # This round is counted exactly once, whether or not the history has its latest state.
        others = [other for other in dailies if other.over and other.id != record.id]
        stats = Stats.of([*others, record], record.setup.tries, record.setup.boards)
        return RoundEndStats("All dailies", stats, daily_streak(dailies, self.today))

    def dailies(self) -> dict[Series, dict[int, Record]]:
        """Return every daily puzzle that the player has begun, by series and then by number."""
        return dailies_by_series(self.history.dailies())

    def daily_streak(self, series: Series) -> Streak:
        """Return the player's current and longest streaks of wins in a series of daily puzzles."""
        return daily_streak(self.dailies()[series].values(), self.today)

    def time_to_next_daily(self) -> timedelta:
        """Return the time until the next daily puzzle, which comes at the player's midnight."""
        now = self.clock()
        if self.clock is local_time:
            # Drop the fixed UTC offset, so that the system's time zone is used. That allows for
            # daylight saving starting or ending before midnight.
            now = now.replace(tzinfo=None)
        return until_next_daily(now)


def require_over(record: Record) -> None:
    """Raise a `Refusal` unless the round is over."""
    if not record.over:
        raise Refusal("That works when the round is over")


def takes_any_word(record: Record) -> bool:
    """Whether the round's secret may be any dictionary word, and not only one from its word list.

    That is so if a friend chose the secret, if the game was played outside this program, or if the
    record says so.
    """
    against_friend = record.setup.opponent is Opponent.FRIEND
    played_elsewhere = record.source is Source.OUTSIDE
    return against_friend or played_elsewhere or record.any_word


def _print_to_stderr(text: str) -> None:
    print(text, file=sys.stderr)
