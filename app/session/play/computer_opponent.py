"""The computer as the other side of a duel or a match: the secret that it hides, and its moves."""

from random import Random
from typing import NamedTuple

from app.session.player import Player
from app.session.work import ComputerMove, computers_move, experts_secret
from core import Board, Opponent, Record, Setup
from core.games.race import Race

LUCK_DIGITS = 8
"""A game's id begins with this many hexadecimal digits, which seed the computer's moves."""


def studies_its_secret(setup: Setup) -> bool:
    """Whether the computer picks a hard secret along with the player, and has none drawn for it."""
    return setup.opponent is Opponent.EXPERT and setup.has_words


class _PreparedMove(NamedTuple):
    """A move that the computer has worked out, and the board that it is for."""

    board: Board
    move: ComputerMove


class ComputerOpponent:
    """Decides what the computer does in one game. A `Sitting` says when, and makes its moves."""

    def __init__(self, player: Player, setup: Setup) -> None:
        """Oppose a player, at the level that the set-up names."""
        assert setup.opponent
        self._level = setup.opponent
        self._player = player
        self._setup = setup
        self._prepared: _PreparedMove | None = None

    def study_words(self) -> None:
        """Do the slow part of `choose_secret`, which takes a second or two the first time."""
        self._hard_secret(Random())  # the player's own generator must not be advanced

    def choose_secret(self) -> str:
        """Return a word that is hard to find."""
        return self._hard_secret(self._player.rng)

    def _hard_secret(self, rng: Random) -> str:
        library = self._player.library
        rules = library.rules(self._setup)
        rules_for_any_word = library.rules(self._setup, any_word=True)
        return experts_secret(self._setup, rules, rules_for_any_word, rng)

    def choose_move(self, record: Record, board: Board, race: Race) -> ComputerMove:
        """Return the computer's next move on its board. Asking again in that turn is instant.

        `record` is the player's, and serves only to seed the choice.
        """
        prepared = self._prepared  # read once, since another thread may replace it
        if prepared is None or prepared.board != board:
            move = computers_move(board, self._level, _generator_for_turn(record, board), race)
            prepared = _PreparedMove(board, move)
            self._prepared = prepared
        return prepared.move


def _generator_for_turn(record: Record, board: Board) -> Random:
    """Return a generator seeded from the game so far, so that resuming can't change a move."""
    # The seed must differ from turn to turn. It uses the player's guesses, or the computer's own
    # while the player has made none.
    guesses = record.guesses if record.guesses else board.guesses
    # It mustn't depend on the computer's own secret, or its moves would hint at that.
    game_number = record.place.number if record.place else 1
    return Random(f"{record.id[:LUCK_DIGITS]} {game_number} {guesses}")
