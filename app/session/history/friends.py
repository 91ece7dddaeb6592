"""Friends' games of the player's puzzles, which come and go as reply codes.

A puzzle is named by the id that a round of it has: a daily's, or a challenge's.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from app.session.play.dealer import Dealer, daily_secrets
from app.session.play.seat import Seat
from app.session.player import Player
from app.session.work import Stop
from app.storage.replies import (
    StoredFriendsGame,
    add_friends_game,
    read_challenge_origin,
    read_friends_games,
    save_challenge_origin,
    save_verdicts,
)
from app.text.friends import YOU
from app.text.rounds import invitation
from core import Challenge, GameError, Record, Series, Source, Verdict, daily_date, daily_number
from core.history.reply_code import LABEL, ReplyCode, find_reply_codes
from core.history.rivalry import HeadToHead, NamedGame

_SET_BY_PLAYER = ""
"""Stored in place of a round's id, for a challenge that the player set and didn't play."""


class GameComparison(NamedTuple):
    """The player's game of a puzzle, and a friend's."""

    own: NamedGame | None
    """None for a challenge that the player set, and so didn't play."""
    theirs: NamedGame


class Friends:
    """Sends a player's games to friends, keeps theirs, and compares the two.

    A friend's game is shown only to somebody who knows its secret already.
    """

    def __init__(self, player: Player) -> None:
        self._player = player
        self._history = player.history

    # What goes out

    def share_text(self, record: Record) -> str:
        """Return a round's text to share, with a reply code if others can play that round."""
        text = self._player.share_text(record)
        reply = ReplyCode.of(record, self._player.settings.name)
        if reply is None:
            return text
        self._note_sent(reply.puzzle, record.id)
        return f"{text}\n\n{LABEL} {reply.code}"

    def invitation(self, challenge: Challenge) -> str:
        """Return the text that invites a friend to a challenge, and remember that it was sent."""
        if not self._own_round(challenge.id):
            self._note_sent(challenge.id, _SET_BY_PLAYER)
        return invitation(challenge)

    def _note_sent(self, puzzle: str, round_id: str) -> None:
        """Remember which of the player's rounds a puzzle was sent from, unless one is known.

        A round that was drawn at random stands for a puzzle only once it has been sent.
        """
        if puzzle != round_id and not read_challenge_origin(self._history, puzzle):
            save_challenge_origin(self._history, puzzle, round_id)

    # What comes in

    def receive(self, text: str) -> ReplyCode | None:
        """Keep every friend's game in a text and return the last, if any, or raise `GameError`."""
        replies = self.receive_all(text)
        return replies[-1] if replies else None

    def receive_all(self, text: str) -> list[ReplyCode]:
        """Keep and return every friend's game in a text, or keep none and raise `GameError`."""
        codes = find_reply_codes(text)
        replies = [reply for reply in codes if not self._is_players_own(reply)]
        if codes and not replies:
            raise GameError("That is your own game: send it to a friend, and paste theirs here")
        for reply in replies:
            self._check(reply)
        for reply in replies:
            add_friends_game(self._history, reply)
        return replies

    def _is_players_own(self, reply: ReplyCode) -> bool:
        """Whether the player made this reply code themselves, under any of their names."""
        own_round = self._own_round(reply.puzzle)
        if own_round is None or reply.name not in self._player.settings.names:
            return False
        return ReplyCode.of(own_round, reply.name) == reply

    def _check(self, reply: ReplyCode) -> None:
        """Raise `GameError` unless a reply code holds a game that can have been played."""
        setup, secrets = reply.challenge
        self._player.library.check(setup)
        if setup.opponent or setup.adversary:
            raise GameError("That reply code is for a game that can't be compared")
        try:
            self._their_record(reply)
        except GameError as error:
            raise GameError(f"The game in that reply code doesn't add up: {error}") from error

        if not reply.daily:
            return
        tomorrows_number = daily_number(self._player.today) + 1  # a friend may be further east
        if reply.daily > tomorrows_number:
            raise GameError("That day's puzzle isn't out yet")
        if secrets != daily_secrets(Series.of(setup), reply.daily):
            raise GameError("That reply code has another secret than that day's")

    def _stored(self, reply: ReplyCode) -> StoredFriendsGame | None:
        """Return a friend's game as the history has it, or None if it isn't there."""
        for stored in read_friends_games(self._history, reply.puzzle):
            if stored.reply == reply:
                return stored
        return None

    def _own_round(self, puzzle: str) -> Record | None:
        """Return the player's finished round of a puzzle, or None if they have none or set it."""
        sent_from = read_challenge_origin(self._history, puzzle)
        if sent_from == _SET_BY_PLAYER:
            return None
        record = self._history.get(sent_from) if sent_from else None
        if record is None:
            record = self._history.get(puzzle)
        return record if record and record.over else None

    def may_see(self, reply: ReplyCode) -> bool:
        """Whether the player knows this game's secret, having finished its puzzle or set it."""
        if self._own_round(reply.puzzle):
            return True
        return read_challenge_origin(self._history, reply.puzzle) == _SET_BY_PLAYER

    def deal(self, reply: ReplyCode) -> Seat:
        """Deal the puzzle of a friend's game, for the player to finish, or raise `GameError`."""
        dealer = Dealer(self._player)
        if not reply.daily:
            return dealer.challenge(reply.challenge.code)
        day = daily_date(reply.daily)
        if day > self._player.today:
            raise GameError(
                f"{reply.name} is a day ahead. Their game is kept until you have played"
            )
        return dealer.daily_of(Series.of(reply.challenge.setup), day)

    def replies(self, puzzle: str) -> list[ReplyCode]:
        """Return all friends' games of a puzzle, whether or not the player may see them yet."""
        return [stored.reply for stored in read_friends_games(self._history, puzzle)]

    def replies_to(self, record: Record) -> list[ReplyCode]:
        """Return the friends' games of this round's puzzle that the player may see."""
        own_reply = ReplyCode.of(record, "")
        if own_reply is None:
            return []
        puzzle = own_reply.puzzle
        if record.source is Source.RANDOM and self._own_round(puzzle) != record:
            return []  # it has the same secret only by chance
        return [reply for reply in self.replies(puzzle) if self.may_see(reply)]

    # Side by side

    def comparison(self, reply: ReplyCode) -> GameComparison:
        """Return a friend's game beside the player's, with whatever verdicts there are so far.

        If the player may not see it yet, this raises `GameError`.
        """
        if not self.may_see(reply):
            raise GameError(f"{reply.name}'s game stays hidden until you have finished yours")
        stored = self._stored(reply)
        return self._compare(reply, stored.verdicts if stored else None)

    def _compare(self, reply: ReplyCode, verdicts: tuple[Verdict, ...] | None) -> GameComparison:
        """Return a friend's game, with these verdicts on it, beside the player's own."""
        own_round = self._own_round(reply.puzzle)
        their_round = replace(self._their_record(reply), verdicts=verdicts)
        return GameComparison(
            own=NamedGame(YOU, own_round, is_own=True) if own_round else None,
            theirs=NamedGame(reply.name, their_round),
        )

    def _their_record(self, reply: ReplyCode) -> Record:
        """Return the record that playing a reply code's guesses makes, or raise `GameError`."""
        setup, secrets = reply.challenge
        rules = self._player.library.rules(setup, *secrets)
        return reply.record(rules, self._player.clock())

    def judging(self, reply: ReplyCode, stop: Stop) -> Iterator[GameComparison]:
        """Judge and save whichever of the two games has no verdicts, yielding after each."""
        own, theirs = self.comparison(reply)
        if own and own.record.verdicts is None:
            own = self._with_verdicts(own, stop)
            self._player.save_review(own.record)
            yield GameComparison(own, theirs)
        if theirs.record.verdicts is None:
            theirs = self._with_verdicts(theirs, stop)
            stored = self._stored(reply)
            if stored:
                save_verdicts(self._history, stored, theirs.record)
            yield GameComparison(own, theirs)

    def _with_verdicts(self, game: NamedGame, stop: Stop) -> NamedGame:
        """Return a game with the coach's verdict on each of its guesses."""
        from app.session.coach.review import judged  # the coach loads numpy

        rules = self._player.rules_of(game.record)
        record = judged(game.record, rules, self._player.settings.vocabulary, stop)
        return game._replace(record=record)

    # Over time

    @property
    def any(self) -> bool:
        """Whether the player has received any friend's game."""
        return bool(self._history.progress("reply:"))

    def counts(self, reply: ReplyCode) -> bool:
        """Whether this game counts in the record against its friend, being their first try."""
        return any(stored.reply == reply for stored in self._first_tries(reply.puzzle))

    def _first_tries(self, puzzle: str = "") -> list[StoredFriendsGame]:
        """Return each friend's first game of one puzzle, or of all. A second knew the secret."""
        first_tries: dict[tuple[str, str], StoredFriendsGame] = {}
        for stored in read_friends_games(self._history, puzzle):
            puzzle_and_friend = (stored.reply.puzzle, stored.reply.friend)
            first_tries.setdefault(puzzle_and_friend, stored)
        return list(first_tries.values())

    def head_to_head(self, name: str, stop: Stop) -> HeadToHead | None:
        """Return the player's record against a friend, fully judged, or None without any games."""
        updates = list(self.head_to_heads(stop, name))
        fully_judged = updates[-1]
        return fully_judged[0] if fully_judged else None

    def head_to_heads(self, stop: Stop, name: str = "") -> Iterator[list[HeadToHead]]:
        """Yield the player's record against each friend, or against the one named.

        It comes at once, and again after judging, if any game had no verdicts.
        """
        head_to_heads = self._read_head_to_heads(name)
        yield head_to_heads

        unjudged = _unjudged_replies(head_to_heads)
        for reply in unjudged:
            for _comparison in self.judging(reply, stop):
                pass
        if unjudged:
            yield self._read_head_to_heads(name)

    def _read_head_to_heads(self, name: str) -> list[HeadToHead]:
        """Return the record against each friend or the one named, the most games first."""
        pairs_by_friend: dict[str, list[tuple[NamedGame, NamedGame]]] = defaultdict(list)
        for stored in self._first_tries():
            if name and stored.reply.friend != name.casefold():
                continue
            try:
                own, theirs = self._compare(stored.reply, stored.verdicts)
            except GameError:  # an import may have brought anything
                continue
            if own:
                pairs_by_friend[stored.reply.friend].append((own, theirs))

        head_to_heads = [_head_to_head(pairs) for pairs in pairs_by_friend.values()]
        return sorted(head_to_heads, key=lambda friend: (-len(friend.games), friend.name))


def _head_to_head(pairs: list[tuple[NamedGame, NamedGame]]) -> HeadToHead:
    """Return the record that these pairs of games make, under the friend's latest name."""

    def when_player_began(pair: tuple[NamedGame, NamedGame]) -> datetime:
        own, _theirs = pair
        return own.record.started

    latest_first = sorted(pairs, key=when_player_began, reverse=True)
    _own, their_latest = latest_first[0]
    return HeadToHead(their_latest.name, latest_first)


def _unjudged_replies(head_to_heads: list[HeadToHead]) -> list[ReplyCode]:
    """Return the friend's game of each pair in which either game has no verdicts yet."""
    replies = []
    for friend in head_to_heads:
        for own, theirs in friend.games:
            if own.record.verdicts is None or theirs.record.verdicts is None:
                replies.append(reply_of(theirs))
    return replies


def reply_of(theirs: NamedGame) -> ReplyCode:
    """Return the reply code that a friend's game came from."""
    reply = ReplyCode.of(theirs.record, theirs.name)
    assert reply
    return reply
