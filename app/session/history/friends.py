"""Friends' games of the player's puzzles, which come and go as reply codes."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from app.session.play.dealer import Dealer, daily_secrets
from app.session.play.seat import Seat
from app.session.player import Player
from app.session.work import Stop
from app.storage.replies import (
    StoredReply,
    add_reply,
    read_replies,
    read_sent,
    save_sent,
    save_verdicts,
)
from app.text.friends import YOU
from app.text.rounds import invitation
from core import Challenge, GameError, Record, Series, Source, Verdict, daily_date, daily_number
from core.history.reply_code import LABEL, ReplyCode, find_reply_codes
from core.history.rivalry import HeadToHead, NamedGame


class GameComparison(NamedTuple):
    own: NamedGame | None
    """None for a challenge that the player set, and so didn't play."""
    theirs: NamedGame


class Friends:
    """A friend's game is shown only to somebody who knows its secret already."""

    def __init__(self, player: Player) -> None:
        self._player, self._history = player, player.history

    # What goes out

    def share_text(self, record: Record) -> str:
        """With a reply code, if others can play that round."""
        text = self._player.share_text(record)
        if not (reply := ReplyCode.of(record, self._player.settings.name)):
            return text
        self._note_sent(reply.puzzle, record.id)
        return f"{text}\n\n{LABEL} {reply.code}"

    def invitation(self, challenge: Challenge) -> str:
        if not self._own(challenge.id):
            self._note_sent(challenge.id, "")
        return invitation(challenge)

    def _note_sent(self, puzzle: str, id: str) -> None:
        """Having once drawn the same secret isn't knowing it, so only what was sent counts."""
        if puzzle != id and not read_sent(self._history, puzzle):
            save_sent(self._history, puzzle, id)

    # What comes in

    def receive(self, text: str) -> ReplyCode | None:
        """Keeps every friend's game in a text, and returns the last. Raises `GameError`."""
        return next(reversed(self.receive_all(text)), None)

    def receive_all(self, text: str) -> list[ReplyCode]:
        found = find_reply_codes(text)
        replies = [reply for reply in found if not self._is_own(reply)]
        if found and not replies:
            raise GameError("That is your own game: send it to a friend, and paste theirs here")
        for reply in replies:
            self._check(reply)
        for reply in replies:
            add_reply(self._history, reply)
        return replies

    def _is_own(self, reply: ReplyCode) -> bool:
        own = self._own(reply.puzzle)
        named = reply.name in self._player.settings.names
        return bool(own and named and ReplyCode.of(own, reply.name) == reply)

    def _check(self, reply: ReplyCode) -> None:
        setup, secrets = reply.challenge
        self._player.library.check(setup)
        if setup.opponent or setup.adversary:
            raise GameError("That reply code is for a game that can't be compared")
        try:
            self._their_record(reply)
        except GameError as error:
            raise GameError(f"The game in that reply code doesn't add up: {error}") from error
        if reply.daily and reply.daily > daily_number(self._player.today) + 1:
            raise GameError("That day's puzzle isn't out yet")
        if reply.daily and secrets != daily_secrets(Series.of(setup), reply.daily):
            raise GameError("That reply code has another secret than that day's")

    def _kept(self, reply: ReplyCode) -> StoredReply | None:
        of_puzzle = read_replies(self._history, reply.puzzle)
        return next((kept for kept in of_puzzle if kept.reply == reply), None)

    def _own(self, puzzle: str) -> Record | None:
        sent = read_sent(self._history, puzzle)
        own = (self._history.get(sent) if sent else None) or self._history.get(puzzle)
        return own if own and own.over and sent != "" else None

    def may_see(self, reply: ReplyCode) -> bool:
        return bool(self._own(reply.puzzle)) or read_sent(self._history, reply.puzzle) == ""

    def deal(self, reply: ReplyCode) -> Seat:
        """The puzzle, for the player to finish first. Raises `GameError`."""
        dealer, setup = Dealer(self._player), reply.challenge.setup
        if not reply.daily:
            return dealer.challenge(reply.challenge.code)
        if (day := daily_date(reply.daily)) > self._player.today:
            raise GameError(
                f"{reply.name} is a day ahead. Their game is kept until you have played"
            )
        return dealer.daily_of(Series.of(setup), day)

    def replies(self, puzzle: str) -> list[ReplyCode]:
        return [kept.reply for kept in read_replies(self._history, puzzle)]

    def replies_to(self, record: Record) -> list[ReplyCode]:
        """Those that the player may see, of the puzzle that this round was."""
        played = ReplyCode.of(record, "")
        if not played or (record.source is Source.RANDOM and self._own(played.puzzle) != record):
            return []
        return [reply for reply in self.replies(played.puzzle) if self.may_see(reply)]

    # Side by side

    def comparison(self, reply: ReplyCode) -> GameComparison:
        """With whatever verdicts there are so far. Raises `GameError`."""
        if not self.may_see(reply):
            raise GameError(f"{reply.name}'s game stays hidden until you have finished yours")
        kept = self._kept(reply)
        return self._compared(reply, kept.verdicts if kept else None)

    def _compared(self, reply: ReplyCode, verdicts: tuple[Verdict, ...] | None) -> GameComparison:
        own, theirs = self._own(reply.puzzle), replace(self._their_record(reply), verdicts=verdicts)
        return GameComparison(NamedGame(YOU, own) if own else None, NamedGame(reply.name, theirs))

    def _their_record(self, reply: ReplyCode) -> Record:
        setup, secrets = reply.challenge
        return reply.record(self._player.library.rules(setup, *secrets), self._player.clock())

    def judging(self, reply: ReplyCode, stop: Stop) -> Iterator[GameComparison]:
        """The comparison again, with each game's verdicts as they are worked out and saved."""
        own, theirs = comparison = self.comparison(reply)
        if own and own.record.verdicts is None:
            own = own._replace(record=self._judged(own.record, stop))
            self._player.save_review(own.record)
            yield (comparison := GameComparison(own, theirs))
        if theirs.record.verdicts is None:
            theirs = theirs._replace(record=self._judged(theirs.record, stop))
            if kept := self._kept(reply):
                save_verdicts(self._history, kept, theirs.record)
            yield comparison._replace(theirs=theirs)

    def _judged(self, record: Record, stop: Stop) -> Record:
        from app.session.coach.review import judged  # the coach loads numpy

        player = self._player
        return judged(record, player.rules_of(record), player.settings.vocabulary, stop)

    # Over time

    @property
    def any(self) -> bool:
        return bool(self._history.progress("reply:"))

    def counts(self, reply: ReplyCode) -> bool:
        """Whether this game is the one of its puzzle in the record against its player."""
        return any(kept.reply == reply for kept in self._counting(reply.puzzle))

    def _counting(self, puzzle: str = "") -> list[StoredReply]:
        """Return each name's first game of a puzzle, since a second try would know the secret."""
        firsts: dict[tuple[str, str], StoredReply] = {}
        for kept in read_replies(self._history, puzzle):
            firsts.setdefault((kept.reply.puzzle, kept.reply.friend), kept)
        return list(firsts.values())

    def head_to_head(self, name: str, stop: Stop) -> HeadToHead | None:
        """With every game judged."""
        *_, friends = self.head_to_heads(stop, name)
        return next(iter(friends), None)

    def head_to_heads(self, stop: Stop, name: str = "") -> Iterator[list[HeadToHead]]:
        """The friend with the most games first: at once, and again when all has been judged."""
        yield (friends := self._head_to_heads(name))
        pairs = [pair for friend in friends for pair in friend.games]
        waiting = [pair[1] for pair in pairs if None in (entry.record.verdicts for entry in pair)]
        for theirs in waiting:
            list(self.judging(reply_of(theirs), stop))
        if waiting:
            yield self._head_to_heads(name)

    def _head_to_heads(self, name: str) -> list[HeadToHead]:
        games = defaultdict[str, list[tuple[NamedGame, NamedGame]]](list)
        for kept in self._counting():
            friend = kept.reply.friend
            if name.casefold() in ("", friend):
                with suppress(GameError):  # an import may have brought anything
                    own, theirs = self._compared(kept.reply, kept.verdicts)
                    games[friend] += [(own, theirs)] if own else []
        for pairs in games.values():
            pairs.sort(key=lambda pair: pair[0].record.started, reverse=True)
        found = (HeadToHead(pairs[0][1].name, pairs) for pairs in games.values() if pairs)
        return sorted(found, key=lambda friend: (-len(friend.games), friend.name))


def reply_of(theirs: NamedGame) -> ReplyCode:
    reply = ReplyCode.of(theirs.record, theirs.name)
    assert reply
    return reply
