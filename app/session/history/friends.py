"""Exchanging games with friends, and comparing games of the same puzzle.

A reply code is a short text that encodes one person's name, puzzle and guesses. A puzzle is
identified by the id that a round of it has: a daily's id, or a challenge's.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from app.session.play.dealer import Dealer, daily_secrets
from app.session.play.seat import Seat
from app.session.player import Player
from app.session.work import Stop
from app.storage.friends import friend_id, handle_of_game, read_links
from app.storage.replies import (
    StoredFriendsGame,
    add_friends_game,
    read_challenge_day,
    read_challenge_origin,
    read_friends_games,
    save_challenge_day,
    save_challenge_origin,
    save_verdicts,
)
from app.text.friends import YOU
from app.text.rounds import invitation as invitation_text
from core import Challenge, GameError, Record, Series, Source, Verdict, daily_date, daily_number
from core.history.reply_code import REPLY_CODE_LABEL, ReplyCode, find_reply_codes
from core.history.rivalry import NamedGame, tidy_name

_SET_BY_PLAYER = ""
"""Stored in place of a round's id, for a challenge that the player set and didn't play."""


class GameComparison(NamedTuple):
    """The player's game of a puzzle, and a friend's."""

    own: NamedGame | None
    """None for a challenge that the player set, and so didn't play."""
    theirs: NamedGame


class ReceivedGame(NamedTuple):
    """A friend's game that the player may see, beside the player's own."""

    reply_code: ReplyCode
    comparison: GameComparison
    day: date | None
    """None for a challenge that the player set before such days were stored."""


class Friends:
    """Sends a player's games to friends, keeps theirs, and compares the two.

    A friend's game is shown only to somebody who knows its secret already.
    """

    def __init__(self, player: Player) -> None:
        self._player = player
        self._history = player.history

    # What goes out

    def share_text(self, record: Record) -> str:
        """Return the text by which a finished round is shared.

        If others can play the same puzzle, the text ends with a reply code that encodes the
        player's game. The round is then linked to that puzzle, so that friends' replies can be
        compared with it.
        """
        text = self._player.result_to_share(record)
        reply_code = ReplyCode.of(record, self._player.settings.name)
        if reply_code is None:
            return text
        self._remember_sent_round(reply_code.puzzle, record.id)
        return f"{text}\n\n{REPLY_CODE_LABEL} {reply_code.code}"

    def invitation(self, challenge: Challenge) -> str:
        """Return the text that invites a friend to a challenge, and remember that it was sent."""
        player_chose_the_secret = self._own_round(challenge.id) is None  # rather than played it
        if player_chose_the_secret:
            # There is no round to link the challenge to, so a marker takes the place of its id.
            self._remember_sent_round(challenge.id, _SET_BY_PLAYER)
            if read_challenge_day(self._history, challenge.id) is None:
                save_challenge_day(self._history, challenge.id, self._player.today)
        return invitation_text(challenge)

    def _remember_sent_round(self, puzzle: str, round_id: str) -> None:
        """Store which of the player's rounds is their game of a puzzle that they have shared.

        A round with a random secret has an id that differs from the puzzle's, so this link is
        needed to compare it with friends' games later. A link to a round is never replaced.
        """
        if puzzle == round_id:
            return  # the round can be found without a link
        linked_round_id = read_challenge_origin(self._history, puzzle)
        if linked_round_id in (None, _SET_BY_PLAYER):  # neither of these is a link to a round
            save_challenge_origin(self._history, puzzle, round_id)

    # What comes in

    def receive(self, text: str) -> ReplyCode | None:
        """Store the friends' games whose reply codes are in a text, and return the last of them.

        Return None if the text has no reply code. Raise `GameError` as `receive_all` does.
        """
        reply_codes = self.receive_all(text)
        return reply_codes[-1] if reply_codes else None

    def receive_all(self, text: str) -> list[ReplyCode]:
        """Store and return the friends' games whose reply codes are in a text.

        A reply code is a finished game, encoded as text for sharing. The player's own are skipped.
        Raise `GameError`, and store nothing, if any is invalid or if all are the player's own.
        """
        found_codes = find_reply_codes(text)
        reply_codes = [code for code in found_codes if not self._is_players_own(code)]
        if found_codes and not reply_codes:
            raise GameError("That is your own game: send it to a friend, and paste theirs here")
        for reply_code in reply_codes:
            self._validate(reply_code)
        for reply_code in reply_codes:
            add_friends_game(self._history, reply_code)
        return reply_codes

    def keep_race(self, own_round: Record, others: Sequence[NamedGame]) -> None:
        """Store the other racers' games of a race that is over, as if they had sent reply codes."""
        for game in others:
            reply_code = ReplyCode.of(game.record, tidy_name(game.name))
            if reply_code is None:
                continue
            self._remember_sent_round(reply_code.puzzle, own_round.id)
            add_friends_game(self._history, reply_code)

    def _is_players_own(self, reply_code: ReplyCode) -> bool:
        """Whether the player made this reply code themselves, under any of their names."""
        own_round = self._own_round(reply_code.puzzle)
        if own_round is None or reply_code.name not in self._player.settings.names:
            return False
        return ReplyCode.of(own_round, reply_code.name) == reply_code

    def _validate(self, reply_code: ReplyCode) -> None:
        """Raise `GameError` unless a friend's shared game is legal, and can be compared.

        A daily puzzle must also have been released, and have that day's real secret.
        """
        setup, secrets = reply_code.challenge
        self._player.library.check(setup)
        if setup.opponent or setup.adversary:
            raise GameError("That reply code is for a game that can't be compared")
        try:
            self._their_record(reply_code)  # replaying the guesses is what checks them
        except GameError as error:
            raise GameError(f"The game in that reply code doesn't add up: {error}") from error

        if not reply_code.daily:
            return
        # It may already be tomorrow in the friend's time zone.
        tomorrows_number = daily_number(self._player.today) + 1
        if reply_code.daily > tomorrows_number:
            raise GameError("That day's puzzle isn't out yet")
        if secrets != daily_secrets(Series.of(setup), reply_code.daily):
            raise GameError("That reply code has another secret than that day's")

    def _find_stored(self, reply_code: ReplyCode) -> StoredFriendsGame | None:
        """Return the history's entry for this friend's game, or None if it isn't stored."""
        for stored in read_friends_games(self._history, reply_code.puzzle):
            if stored.reply_code == reply_code:
                return stored
        return None

    def _own_round(self, puzzle: str) -> Record | None:
        """Return the player's own finished round of the puzzle with this id.

        Return None if they haven't finished it, or if they chose its secret for others to find.
        """
        # If the player sent this puzzle to friends, this is the id of the round that it came from.
        sent_round_id = read_challenge_origin(self._history, puzzle)
        if sent_round_id == _SET_BY_PLAYER:  # it came from no round, since they chose its secret
            return None
        record = None
        if sent_round_id is not None:  # the player sent this puzzle
            record = self._history.get(sent_round_id)
        if record is None:
            # A daily, or a challenge that the player accepted, is stored under the puzzle's id.
            record = self._history.get(puzzle)
        return record if record and record.over else None

    def may_see(self, reply_code: ReplyCode) -> bool:
        """Whether the player may see a friend's game, which reveals the secret.

        They may if they have finished the same puzzle, or if they chose its secret themselves.
        """
        if self._own_round(reply_code.puzzle):
            return True
        return read_challenge_origin(self._history, reply_code.puzzle) == _SET_BY_PLAYER

    def deal(self, reply_code: ReplyCode) -> Seat:
        """Return a seat at the puzzle that a friend played, so that the player can play it too.

        Raise `GameError` if it is a daily puzzle whose day hasn't begun for the player.
        """
        dealer = Dealer(self._player)
        if not reply_code.daily:  # `daily` is the daily puzzle's number, which a challenge lacks
            return dealer.challenge(reply_code.challenge.code)
        day = daily_date(reply_code.daily)
        if day > self._player.today:
            raise GameError(
                f"{reply_code.name} is a day ahead. Their game is kept until you have played"
            )
        return dealer.daily_of(Series.of(reply_code.challenge.setup), day)

    def replies(self, puzzle: str) -> list[ReplyCode]:
        """Return all friends' games of a puzzle, whether or not the player may see them yet."""
        return [stored.reply_code for stored in read_friends_games(self._history, puzzle)]

    def games_of_same_puzzle(self, record: Record) -> list[ReplyCode]:
        """Return the friends' games of this round's puzzle, if the player may see them."""
        puzzle = _puzzle_id_of(record)
        if puzzle is None:
            return []
        # A random round may draw a shared puzzle's secret by chance. It counts as a game of that
        # puzzle only if it is the very round that the player shared.
        if record.source is Source.RANDOM and self._own_round(puzzle) != record:
            return []
        return [reply_code for reply_code in self.replies(puzzle) if self.may_see(reply_code)]

    # Side by side

    def comparison(self, reply_code: ReplyCode) -> GameComparison:
        """Return a friend's game and the player's game of the same puzzle.

        Each has its review if one is stored. Raise `GameError` if the player may not see it yet.
        """
        if not self.may_see(reply_code):
            raise GameError(f"{reply_code.name}'s game stays hidden until you have finished yours")
        stored = self._find_stored(reply_code)
        return self._compare(reply_code, stored.verdicts if stored else None)

    def _compare(
        self, reply_code: ReplyCode, verdicts: tuple[Verdict, ...] | None
    ) -> GameComparison:
        """Pair a friend's game with the player's own, attaching `verdicts` to the friend's."""
        own_round = self._own_round(reply_code.puzzle)
        their_round = replace(self._their_record(reply_code), verdicts=verdicts)
        return GameComparison(
            own=NamedGame(YOU, own_round, is_own=True) if own_round else None,
            theirs=NamedGame(reply_code.name, their_round),
        )

    def _their_record(self, reply_code: ReplyCode) -> Record:
        """Replay the guesses in a friend's reply code, and return the resulting record.

        Raise `GameError` if they don't form a legal game.
        """
        setup, secrets = reply_code.challenge
        # The secrets are passed so that they are allowed even if this machine's list lacks them.
        rules = self._player.library.rules(setup, *secrets)
        return reply_code.record(rules, self._player.clock())

    def review_both(self, reply_code: ReplyCode, stop: Stop) -> Iterator[GameComparison]:
        """Review the player's game and the friend's, skipping either if it is already reviewed.

        Each review is saved, and the updated comparison is yielded after it.
        """
        own, theirs = self.comparison(reply_code)
        if own and own.record.verdicts is None:
            own = self._with_verdicts(own, stop)
            self._player.save_review(own.record)
            yield GameComparison(own, theirs)
        if theirs.record.verdicts is None:
            theirs = self._with_verdicts(theirs, stop)
            stored = self._find_stored(reply_code)
            if stored:  # a game that isn't in the history has nowhere to keep its review
                save_verdicts(self._history, stored, theirs.record)
            yield GameComparison(own, theirs)

    def _with_verdicts(self, game: NamedGame, stop: Stop) -> NamedGame:
        """Return a game with the coach's verdict on each of its guesses."""
        from app.session.coach.review import judge_record  # the coach loads numpy

        rules = self._player.rules_of(game.record)
        record = judge_record(game.record, rules, self._player.settings.vocabulary, stop)
        return game._replace(record=record)

    # For the league

    def is_first_attempt(self, reply_code: ReplyCode) -> bool:
        """Whether a friend's game is their first attempt, and so counts in the league."""
        first_attempts = self._stored_first_attempts(reply_code.puzzle)
        return any(stored.reply_code == reply_code for stored in first_attempts)

    def first_attempts(self) -> list[ReceivedGame]:
        """Return each friend's first attempt at each puzzle whose games the player may see."""
        received = []
        for stored in self._stored_first_attempts():
            reply_code = stored.reply_code
            if not self.may_see(reply_code):
                continue
            try:
                comparison = self._compare(reply_code, stored.verdicts)
            except GameError:  # an imported history may contain an invalid game
                continue
            day = self._day_of(reply_code, comparison.own)
            received.append(ReceivedGame(reply_code, comparison, day))
        return received

    def _stored_first_attempts(self, puzzle: str = "") -> list[StoredFriendsGame]:
        """Return each friend's first stored game of a puzzle, or of every puzzle if it is "".

        Later attempts are ignored, because by then the friend knew the secret. The order isn't
        known between a friend's different names, so of those the worse game is taken as the first.
        """
        links = read_links(self._history)
        first_by_handle: dict[tuple[str, str], StoredFriendsGame] = {}
        for stored in read_friends_games(self._history, puzzle):
            handle = handle_of_game(stored.reply_code, links)
            first_by_handle.setdefault((stored.reply_code.puzzle, handle), stored)

        attempts: dict[tuple[str, str], list[StoredFriendsGame]] = defaultdict(list)
        for (puzzle_id, handle), stored in first_by_handle.items():
            attempts[puzzle_id, friend_id(handle, links)].append(stored)
        return [max(games, key=_worst_last) for games in attempts.values()]

    def _day_of(self, reply_code: ReplyCode, own: NamedGame | None) -> date | None:
        """Return the day of a daily, or else that on which the player played or set the puzzle."""
        if reply_code.daily:
            return daily_date(reply_code.daily)
        if own:
            return own.record.day
        return read_challenge_day(self._history, reply_code.puzzle)


def _worst_last(stored: StoredFriendsGame) -> tuple[bool, int]:
    """Return a sort key that puts wins before losses, and the shorter of two games first."""
    reply_code = stored.reply_code
    has_lost = not set(reply_code.challenge.secrets).issubset(reply_code.guesses)
    return has_lost, len(reply_code.guesses)


def _puzzle_id_of(record: Record) -> str | None:
    """Return the id by which friends know a round's puzzle, or None if they can't play it."""
    reply_code = ReplyCode.of(record, name="")  # the puzzle's id doesn't depend on the name
    return reply_code.puzzle if reply_code else None
