"""The value of openers, and of other guesses among very many candidates, from sample games.

An opener is only as good as the second guesses that go with it. So each game is played on with the
second guess that looks best for its own replies, and with every word that becomes certain. If it
then comes to another fork, the rest is estimated.
"""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from math import ceil

import numpy as np

from core.solver.joint.deals import Deals, some_deals
from core.solver.joint.first_look import FirstLook, doubts, work_left
from core.solver.joint.fork_estimate import expected_misses, mean_value
from core.solver.joint.position import Candidates, JointPosition, Value
from core.solver.joint.table import JointTable
from core.solver.tables.arrays import Array, Flags, Indices, indices_of_least

_BOARDS_PLAYED = 12_000  # in all the games of one opener together
_SECOND_GUESSES = 500  # that a game chooses from
_COMMONEST_REPLIES = 3  # on which those are picked
_MOST_CANDIDATES_AT_ONCE = 400_000
_WORK_PER_CANDIDATE = 20


class Playouts:
    """Estimates the values of guesses in one position. Every guess meets the same deals."""

    guess_count = 6
    """How many guesses there is time to compare."""

    def __init__(self, table: JointTable, first_look: FirstLook, position: JointPosition) -> None:
        self._table = table
        self._position = position
        self._deals = some_deals(position, _BOARDS_PLAYED // len(position.boards))
        self._first_look = first_look

    def values(self, guesses: Sequence[int]) -> list[Value]:
        """Return the estimated value of each guess."""
        return [self._value(guess) for guess in guesses]

    def _value(self, guess: int) -> Value:
        """Play a game on every deal that begins with this guess, and return their mean value."""
        deals = self._deals
        boards_by_game = self._boards_after(guess)
        second_guesses = self._best_second_guesses(guess, boards_by_game)
        misses_made = deals.are_missed_by(guess).astype(int)
        misses_to_come = np.zeros(deals.size)
        had_choice = np.array(
            [min(board.size for board in boards) > 1 for boards in boards_by_game]
        )
        misses_made += had_choice & deals.are_missed_by(second_guesses)

        # A poor guess leaves very many candidates, so its games are played a part at a time.
        candidate_count = sum(board.size for boards in boards_by_game for board in boards)
        part_count = ceil(candidate_count / _MOST_CANDIDATES_AT_ONCE)
        for part in np.array_split(np.arange(deals.size), part_count):
            games = _Games(self._table, deals.only(part), [boards_by_game[game] for game in part])
            games.play(second_guesses[part], is_playing=had_choice[part])
            games.play_certain_words()
            misses_to_come[part] = games.expected_misses
        return mean_value(self._position.tries, deals, misses_made, misses_to_come)

    def _boards_after(self, guess: int) -> list[tuple[Candidates, ...]]:
        """Return, for each deal, the candidates that a guess leaves on each board."""
        part_by_row = {}
        for board in set(self._position.boards):
            for part in self._table.split(board, guess):
                part_by_row.update(dict.fromkeys(part.rows, part))
        secrets_by_deal = self._deals.secrets.T.tolist()
        return [tuple([part_by_row[row] for row in secrets]) for secrets in secrets_by_deal]

    def _best_second_guesses(
        self, first_guess: int, boards_by_game: list[tuple[Candidates, ...]]
    ) -> Indices:
        """Return the most promising guess for each game, as `FirstLook.scores` would judge it."""
        guesses = self._second_guesses_to_compare(first_guess)
        replies = self._table.replies.take(guesses, axis=1)

        @cache
        def scores_on(board: Candidates) -> Array:
            """Return one board's part in the score of each guess."""
            work = work_left(doubts(board, replies[board.row_array], self._table.meter))
            win_chances = np.zeros(len(self._table.in_vocabulary))
            win_chances[board.row_array] = board.chances
            scores = work / len(self._position.boards) - win_chances[guesses]
            return np.asarray(scores, np.float32)

        places = [np.argmin(sum(map(scores_on, boards))) for boards in boards_by_game]
        return np.asarray(guesses[places])

    def _second_guesses_to_compare(self, first_guess: int) -> Indices:
        """Return the guesses that do best after the commonest replies to a first guess."""
        largest_board = self._position.boards[-1]
        largest_parts = self._table.split(largest_board, first_guess)[:_COMMONEST_REPLIES]
        scores = self._first_look.scores(self._position._replace(boards=largest_parts))
        playable = self._table.playable_guesses(self._position)
        return np.asarray(playable[indices_of_least(scores[playable], _SECOND_GUESSES)])


class _Games:
    """One game for each of some deals, all played at once.

    The candidates of all their boards stand in one flat array, so that one step can filter them.
    """

    def __init__(
        self, table: JointTable, deals: Deals, boards_by_game: list[tuple[Candidates, ...]]
    ) -> None:
        """Start each deal's game with these candidates on its boards."""
        self._table = table
        self._secrets = deals.secrets
        games_by_board = zip(*boards_by_game, strict=True)  # in the order of `_secrets`
        boards = list(chain.from_iterable(games_by_board))
        self._rows = np.concatenate([board.row_array for board in boards])
        """The row of every candidate, board by board."""
        self._sizes = np.array([board.size for board in boards])
        """The number of candidates of each board, in the order of the flattened `_secrets`."""

    @property
    def expected_misses(self) -> Array:
        """The misses to expect in each game, once all its certain words have been played."""
        return expected_misses(self._top_chances, self._table.reply_count)

    def play_certain_words(self) -> None:
        """Play each word that is certain, in every game, until none is."""
        every_game = np.arange(self._secrets.shape[1])
        is_played = np.zeros(self._secrets.shape, bool)
        while (is_due := self._certain_boards & ~is_played).any():
            boards = is_due.argmax(axis=0)  # in each game, the first that is due
            is_playing = np.asarray(is_due.any(axis=0))
            is_played[boards, every_game] |= is_playing
            self.play(self._secrets[boards, every_game], is_playing)

    @property
    def _certain_boards(self) -> Flags:
        """Whether each board has one candidate left, by board and by game."""
        return np.asarray(self._sizes == 1).reshape(self._secrets.shape)

    @property
    def _top_chances(self) -> Array:
        """The chance of each board's likeliest candidate, or 0 if it is certain, in that shape."""
        weights = self._table.weights[self._rows]
        chances = weights[self._starts] / np.add.reduceat(weights, self._starts)
        return np.where(self._certain_boards, 0, chances.reshape(self._secrets.shape))

    @property
    def _starts(self) -> Indices:
        """Where each board's candidates begin in `_rows`."""
        return np.asarray(self._sizes.cumsum() - self._sizes)

    def play(self, guesses: Indices, is_playing: Flags) -> None:
        """Play each game's own guess, in the games that are flagged."""
        self._table.meter.tick(_WORK_PER_CANDIDATE * len(self._rows))
        replies = self._table.replies

        def for_each_candidate(values: Array) -> Array:
            """Spread a value for each game, or for each of its boards, over the candidates."""
            return np.broadcast_to(values, self._secrets.shape).ravel().repeat(self._sizes)

        true_replies = for_each_candidate(replies[self._secrets, guesses])
        own_replies = replies[self._rows, for_each_candidate(guesses)]
        is_left = (own_replies == true_replies) | for_each_candidate(~is_playing)
        self._sizes = np.add.reduceat(is_left, self._starts, dtype=int)
        self._rows = self._rows[is_left]
