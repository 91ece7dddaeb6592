"""The leagues of the player and their friends, from chats, reply codes and rooms.

Each kind of game has a league of its own, since guesses at one can't be averaged with guesses at
another. Importing this module loads numpy.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from datetime import date
from functools import partial
from typing import NamedTuple

from app.session.coach.review import judge_record
from app.session.history.elsewhere import build_outside_record
from app.session.history.friend_list import FriendList
from app.session.history.friends import Friends, ReceivedGame
from app.session.player import Player
from app.session.work import Stop
from app.storage.friend_scores import FriendScores
from app.storage.friends import save_cost
from core import Game, GameError, Mode, Record, Series, Setup
from core.games.catalog import Words
from core.history import newspaper
from core.history.league import HeadToHead, League, LeagueGame
from core.history.newspaper import LOSS_SCORE, Result, day_of, results_that_count
from core.history.reply_code import ReplyCode
from core.words.lexicon import Difficulty

_NEWSPAPER_SETUP = Setup(newspaper.GAME)
_MOST_REVIEWS = 200
"""The most games that are reviewed at one look at the league. A table may bring thousands."""
_REVIEWS_BETWEEN_UPDATES = 25


class _AwaitedReview(NamedTuple):
    """A game whose words are known, and whose cost isn't yet."""

    day: date
    run: Callable[[Stop], None]


class Leagues:
    """The player's leagues, as the history had them when this was made.

    A league's players are the labels of `friends`, and its `own_name`.
    """

    def __init__(self, player: Player) -> None:
        self._player = player
        self._received = Friends(player)
        self.friends = FriendList(player)
        self._games: dict[Setup, list[LeagueGame]] = defaultdict(list)
        self._reply_codes: dict[tuple[str, Hashable], ReplyCode] = {}
        """The friends' games that can be shown beside the player's, by label and puzzle."""
        self._awaited_reviews: list[_AwaitedReview] = []
        if self.friends.scores:
            self._add_friends_scores()
            self._add_own_newspaper_games()
        self._add_received_games()

    @property
    def setups(self) -> list[Setup]:
        """The kind of game of each league, that with the most games first."""
        return sorted(self._games, key=lambda setup: len(self._games[setup]), reverse=True)

    def largest_setup(self, game: Game | None = None) -> Setup:
        """Return the kind of game of the largest league, or of the largest of one game.

        If there is no such league, that of the setup which is returned has no players.
        """
        matching = [setup for setup in self.setups if game in (None, setup.game)]
        return matching[0] if matching else Setup(game or newspaper.GAME)

    def league(self, setup: Setup) -> League:
        return League(self._games.get(setup, []), self._player.today)

    @property
    def labels_without_games(self) -> list[str]:
        """The friends who are in no league, because none of their games counts yet."""
        players = {game.player for games in self._games.values() for game in games}
        return [friend.label for friend in self.friends.all if friend.label not in players]

    def latest_shared_game(self, label: str, setup: Setup) -> ReplyCode | None:
        """Return a friend's latest game that can be shown side by side, in a league if possible."""
        in_league = self._games.get(setup, [])
        shared = [
            game
            for game in in_league
            if game.player == label and (label, game.puzzle) in self._reply_codes
        ]
        if shared:
            latest = max(reversed(shared), key=lambda game: game.day)
            return self._reply_codes[label, latest.puzzle]
        others = [code for (sender, _), code in self._reply_codes.items() if sender == label]
        return others[-1] if others else None

    def record_against_sender(self, reply_code: ReplyCode) -> HeadToHead | None:
        """Return the player's record against a game's sender, at that kind of game, if any."""
        friend = self.friends.sender_of(reply_code)
        if friend is None:
            return None
        both = (self.friends.own_name, friend.label)
        games = self._games.get(_league_setup(reply_code), [])
        league = League([game for game in games if game.player in both], self._player.today)
        record = league.head_to_head(*both)
        return record if record.games else None

    # The newspaper's puzzles

    def _add_friends_scores(self) -> None:
        games = []
        for handle, scores in self.friends.scores.items():
            friend = self.friends.with_handle(handle)
            assert friend  # every handle with scores is somebody's
            for puzzle, score in scores.scores.items():
                game = LeagueGame(
                    player=friend.label,
                    puzzle=puzzle,
                    day=day_of(puzzle),
                    guesses=score,
                    won=score != LOSS_SCORE,
                    cost=scores.costs.get(puzzle),
                )
                games.append(game)
            for puzzle in scores.words.keys() - scores.costs.keys():
                review = partial(self._review_imported_game, handle, scores, puzzle)
                self._awaited_reviews.append(_AwaitedReview(day_of(puzzle), review))
        # Merged friends may have two scores for a puzzle. A league takes the first, and the worse
        # should count, because a better one may come from a second attempt.
        games.sort(key=lambda game: (game.guesses, game.cost is not None), reverse=True)
        self._games[_NEWSPAPER_SETUP] += games

    def _add_own_newspaper_games(self) -> None:
        """Add the player's games of the days that friends' files cover.

        On any other day the friends would seem to have stayed away.
        """
        covered: set[int] = set()
        with_words: set[int] = set()
        for scores in self.friends.scores.values():
            covered.update(range(scores.first, scores.last + 1))
            with_words.update(scores.words)

        history = self._player.history
        records = history.newspaper_rounds()
        for result in results_that_count(history.results(), records):
            if result.puzzle in covered:
                self._add_own_result(result, cost=None)
        for record in records:
            if record.puzzle not in covered or record.help:
                continue
            self._add_own_result(Result.of(record), _cost_of(record))
            if record.verdicts is None and record.puzzle in with_words:
                review = partial(self._review_own_game, record)
                self._awaited_reviews.append(_AwaitedReview(record.day, review))

    def _add_own_result(self, result: Result, cost: float | None) -> None:
        game = LeagueGame(
            player=self.friends.own_name,
            puzzle=result.puzzle,
            day=result.day,
            guesses=result.turns if result.won else LOSS_SCORE,
            won=result.won,
            cost=cost,
        )
        self._games[_NEWSPAPER_SETUP].append(game)

    # This program's puzzles

    def _add_received_games(self) -> None:
        by_puzzle: dict[str, list[ReceivedGame]] = defaultdict(list)
        for received in self._received.first_attempts():
            by_puzzle[received.reply_code.puzzle].append(received)
        for games in by_puzzle.values():
            self._add_puzzle(games)

    def _add_puzzle(self, games: list[ReceivedGame]) -> None:
        """Add the friends' games of one puzzle, and the player's, except any that had help."""
        first = games[0]
        records: dict[str, Record] = {}
        if first.comparison.own:
            records[self.friends.own_name] = first.comparison.own.record
        for reply_code, comparison, _day in games:
            friend = self.friends.sender_of(reply_code)
            if friend is None:  # the game has arrived since the friends were read
                continue
            records[friend.label] = comparison.theirs.record
            self._reply_codes[friend.label, reply_code.puzzle] = reply_code
            if first.day and any(game.record.verdicts is None for game in comparison if game):
                review = partial(self._review_received_game, reply_code)
                self._awaited_reviews.append(_AwaitedReview(first.day, review))

        unaided = {name: record for name, record in records.items() if not record.help}
        has_a_friends_game = bool(unaided.keys() - {self.friends.own_name})
        if first.day is None or not has_a_friends_game:
            return
        setup = _league_setup(first.reply_code)
        # Without a limit on tries, giving up must still be worse than the slowest win.
        tries = setup.tries or max(record.turns for record in unaided.values())
        for name, record in unaided.items():
            won = record.won and record.turns <= tries  # a daily may be played with extra tries
            game = LeagueGame(
                player=name,
                puzzle=first.reply_code.puzzle,
                day=first.day,
                guesses=record.turns if won else tries + 1,
                won=won,
                cost=_cost_of(record),
            )
            self._games[setup].append(game)

    # Reviews

    @property
    def awaits_reviews(self) -> bool:
        return bool(self._awaited_reviews)

    def review(self, stop: Stop) -> Iterator["Leagues"]:
        """Review the latest games that lack a cost, and now and then yield the leagues anew."""
        latest_first = sorted(self._awaited_reviews, key=lambda each: each.day, reverse=True)
        due = latest_first[:_MOST_REVIEWS]
        for count, awaited in enumerate(due, start=1):
            awaited.run(stop)
            if count == len(due) or count % _REVIEWS_BETWEEN_UPDATES == 0:
                yield Leagues(self._player)

    def _review_received_game(self, reply_code: ReplyCode, stop: Stop) -> None:
        for _comparison in self._received.review_both(reply_code, stop):
            pass  # each step saves a review

    def _review_own_game(self, record: Record, stop: Stop) -> None:
        self._player.save_review(self._judged(record, stop))

    def _review_imported_game(
        self, handle: str, scores: FriendScores, puzzle: int, stop: Stop
    ) -> None:
        secret, _, guesses = scores.words[puzzle].partition(" ")
        try:
            record = build_outside_record(self._player, _NEWSPAPER_SETUP, guesses.split(), [secret])
        except GameError:  # the words make no game, though its score still counts
            cost = None
        else:
            cost = _cost_of(self._judged(record, stop))
        save_cost(self._player.history, handle, puzzle, cost)

    def _judged(self, record: Record, stop: Stop) -> Record:
        rules = self._player.rules_of(record)
        return judge_record(record, rules, self._player.settings.vocabulary, stop)


def record_against_sender(player: Player, reply_code: ReplyCode) -> HeadToHead | None:
    """Return the player's record against a game's sender, or None if no shared puzzle counts."""
    return Leagues(player).record_against_sender(reply_code)


def _league_setup(reply_code: ReplyCode) -> Setup:
    """Return the kind of game whose league a game counts in.

    The mode and the choice of secret make no league of their own, as in a group's chat.
    """
    setup = reply_code.challenge.setup
    if reply_code.daily:
        return Series.of(setup).setup
    return replace(setup, mode=Mode.NORMAL, difficulty=Difficulty.RANDOM, words=Words.COMMON)


def _cost_of(record: Record) -> float | None:
    return record.cost if record.rated else None
