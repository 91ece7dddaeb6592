"""The tables that the coach's values are worked out on, kept from one question to the next.

The coach thinks only of the likely secrets. So one table usually has room for a whole game, and
serves every round of it. A game that is too large gets a small sampled table for each board.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from hashlib import sha256
from typing import NamedTuple

from core.advice import Vocabulary
from core.board import Board
from core.games.rules import Rules, WordRules
from core.solver.coach.values import PositionValues
from core.solver.meter import WorkMeter
from core.solver.tables.reply_table import Position, ReplyTable, fits


class _TableSize(NamedTuple):
    """How much is spent on one kind of table."""

    memory: int
    """The most bytes for its replies."""
    most_compared: int
    """The most guesses that are compared in one of its positions."""


_WHOLE_GAME = _TableSize(memory=48 << 20, most_compared=8)
# Each turn needs a new one of these, so it is small.
_ONE_BOARD = _TableSize(memory=2 << 20, most_compared=2)

_LARGE_TABLE_CELLS = 2 << 20  # from here, a broad search of every reply to an opener takes seconds
_EDITION = 1  # raise it whenever values change, so that stored openers are worked out again


class CachedTable:
    """A table, with the values that have been worked out on it."""

    def __init__(self, board: Board, vocabulary: Vocabulary, size: _TableSize) -> None:
        self.table = ReplyTable(board, WorkMeter(), size.memory, vocabulary=vocabulary)
        self.is_large = self.table.replies.size > _LARGE_TABLE_CELLS
        self.values = PositionValues(self.table, size.most_compared)
        self.opener_values = (
            PositionValues(self.table, most_compared=1) if self.is_large else self.values
        )
        """The values after a first guess, whose hundreds of replies are played with less care."""
        self.openers: dict[str, tuple[float, float]] = {}
        """The guesses to expect and the risk of the first guesses that have been worked out."""

    def position(self, board: Board, tries: int | None) -> Position:
        """Return the position of a board whose clues begin with the table's own."""
        table = self.table
        group, _, limits = table.start(None)
        for guess, reply in board.clues[len(table.clues) :]:
            code = table.scorer.code(reply)
            replies = table.scorer.replies(guess).tolist()
            group = tuple([row for row in group if replies[row] == code])
            limits = table.hard_mode.after(limits, guess, code)
        if tries is None:
            tries = len(group) + 1
        return Position(group, tries, limits)

    @cached_property
    def digest(self) -> str:
        """A name that is the same in any process for the same rules, words and odds."""
        table = self.table
        rules = table.scorer.rules
        if isinstance(rules, WordRules):  # the table's own words stand for the whole lexicon
            rules = replace(rules, words=None)  # type: ignore[arg-type]
        words = " ".join(table.words)
        digest = sha256(f"{_EDITION} {rules!r} {words}".encode())
        digest.update(table.weights.tobytes())
        digest.update(table.in_vocabulary.tobytes())
        return digest.hexdigest()[:16]


def table_for(board: Board, vocabulary: Vocabulary) -> CachedTable:
    """Return the table for a board that `among_the_likely` has made."""
    start = board.rewound(0)
    if fits(start, _WHOLE_GAME.memory):
        return _whole_game_table(start, vocabulary)
    return _one_board_table(board, vocabulary)


@lru_cache(maxsize=6)
def _whole_game_table(start: Board, vocabulary: Vocabulary) -> CachedTable:
    """Return the table of a board without clues, which serves all the boards that follow it."""
    return CachedTable(start, vocabulary, _WHOLE_GAME)


@lru_cache(maxsize=2)
def _one_board_table(board: Board, vocabulary: Vocabulary) -> CachedTable:
    """Return a table for one board. It has a cache of its own, so as to push no whole game out."""
    return CachedTable(board, vocabulary, _ONE_BOARD)


def among_the_likely(board: Board, vocabulary: Vocabulary) -> Board:
    """Return the same clues in a game of only the likely secrets and the vocabulary's guesses."""
    rare_secrets = tuple(board.likely) if board.surprising else ()
    return Board(_narrowed_rules(board.rules, vocabulary, rare_secrets), board.clues)


@lru_cache(maxsize=32)
def _narrowed_rules(rules: Rules, vocabulary: Vocabulary, rare_secrets: Sequence[str]) -> Rules:
    """Return rules with the vocabulary's guesses, and these secrets or else the plausible ones."""
    if not isinstance(rules, WordRules):
        return rules
    lexicon = rules.lexicon
    if rare_secrets:
        secrets = rare_secrets
    elif lexicon.weights:
        secrets = tuple(lexicon.plausible)
    else:
        secrets = lexicon.secrets
    guesses = lexicon.guesses
    if vocabulary is Vocabulary.EVERYDAY:
        known_words = filter(lexicon.is_known, guesses)
        guesses = tuple(dict.fromkeys([*secrets, *known_words]))
    return replace(rules, words=replace(lexicon, secrets=secrets, guesses=guesses))
