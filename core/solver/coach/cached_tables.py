"""The tables that the coach's values are worked out on, kept from one question to the next.

The coach considers only the likely secrets. So one table usually has room for a whole game, and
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
from core.solver.tables.reply_table import Position, ReplyTable, table_fits


class _TableSize(NamedTuple):
    """The limits on the memory and the search for one kind of table."""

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
    """A table of replies, with a cache of the values of the positions evaluated on it."""

    def __init__(self, board: Board, vocabulary: Vocabulary, size: _TableSize) -> None:
        """Compute the table of each candidate's reply to each guess, with empty caches for it."""
        self.table = ReplyTable(board, WorkMeter(), size.memory, vocabulary=vocabulary)
        self.is_large = self.table.replies.size > _LARGE_TABLE_CELLS
        self.values = PositionValues(self.table, size.most_compared)
        """What the coach expects the rest of a round to take from each position."""
        self.opener_values = self.values
        """The same, for the positions that follow a first guess."""
        if self.is_large:  # comparing several guesses after every reply would take seconds
            self.opener_values = PositionValues(self.table, most_compared=1)
        self.openers: dict[str, tuple[float, float]] = {}
        """The expected guesses and the risk of each first guess that has been evaluated."""

    def position(self, board: Board, tries: int | None) -> Position:
        """Convert a board into a `Position`, which names the candidates by their rows in the table.

        The board's clues must start with the clues that the table was built for. `tries` is the
        number of guesses left, or None for no limit.
        """
        table = self.table
        start = table.start(tries=None)
        rows = start.group  # every candidate's row, to be narrowed by each later clue
        hard_mode_limits = start.limits
        later_clues = board.clues[len(table.clues) :]
        for guess, reply in later_clues:
            feedback_code = table.scorer.code(reply)
            feedback_code_by_row = table.scorer.replies(guess).tolist()
            rows = tuple([row for row in rows if feedback_code_by_row[row] == feedback_code])
            hard_mode_limits = table.hard_mode.after(hard_mode_limits, guess, feedback_code)
        if tries is None:
            tries = len(rows) + 1  # more than enough to guess every candidate in turn
        return Position(rows, tries, hard_mode_limits)

    @cached_property
    def digest(self) -> str:
        """A hash of the table's rules, words and weights, which is the same in every process."""
        table = self.table
        rules = table.scorer.rules
        if isinstance(rules, WordRules):
            # The rules' word list is left out, because the table's own words are hashed below.
            rules = replace(rules, words=None)  # type: ignore[arg-type]
        words = " ".join(table.words)
        # The edition is raised whenever the coach's values change, to outdate stored ones.
        digest = sha256(f"{_EDITION} {rules!r} {words}".encode())
        digest.update(table.weights.tobytes())
        digest.update(table.in_vocabulary.tobytes())
        return digest.hexdigest()[:16]


def table_for(board: Board, vocabulary: Vocabulary) -> CachedTable:
    """Return a cached table of each candidate's reply to each guess, for a board.

    If the whole game fits in memory, all its boards share one table. Otherwise the board gets a
    small table of its own. `board` must be one that `among_the_likely` has returned, so that the
    table has only the words that the coach considers.
    """
    empty_board = board.rewound(guesses=0)
    if table_fits(empty_board, _WHOLE_GAME.memory):
        return _whole_game_table(empty_board, vocabulary)
    return _one_board_table(board, vocabulary)


@lru_cache(maxsize=6)
def _whole_game_table(start: Board, vocabulary: Vocabulary) -> CachedTable:
    """Return the table of a board without clues, which serves all the boards that follow it."""
    return CachedTable(start, vocabulary, _WHOLE_GAME)


@lru_cache(maxsize=2)
def _one_board_table(board: Board, vocabulary: Vocabulary) -> CachedTable:
    """Return a small table for one board, cached separately so as not to evict whole games."""
    return CachedTable(board, vocabulary, _ONE_BOARD)


def among_the_likely(board: Board, vocabulary: Vocabulary) -> Board:
    """Return a board with the same clues, on a word list cut down to what the coach considers.

    The secrets are normally the plausible ones. If the clues have ruled out all of those, they are
    the rare words that still fit. The guesses are those of the vocabulary.
    """
    only_rare_words_fit = board.surprising
    rare_secrets = tuple(board.likely) if only_rare_words_fit else ()
    return Board(_narrowed_rules(board.rules, vocabulary, rare_secrets), board.clues)


@lru_cache(maxsize=32)
def _narrowed_rules(rules: Rules, vocabulary: Vocabulary, rare_secrets: Sequence[str]) -> Rules:
    """Return the same rules with a smaller word list. Rules without words are returned unchanged.

    Normally `rare_secrets` is empty, and the plausible secrets are kept. Once the clues have ruled
    those out, it has the rare words that still fit, and they become the secrets.

    The everyday vocabulary also limits the guesses, to the secrets and well-known words.
    """
    if not isinstance(rules, WordRules):
        return rules
    lexicon = rules.lexicon
    if rare_secrets:
        secrets = rare_secrets
    elif lexicon.weights:
        secrets = tuple(lexicon.plausible)
    else:  # in a list without weights, every secret is as plausible as any other
        secrets = lexicon.secrets
    guesses = lexicon.guesses
    if vocabulary is Vocabulary.EVERYDAY:
        known_words = filter(lexicon.is_known, guesses)
        guesses = tuple(dict.fromkeys([*secrets, *known_words]))
    return replace(rules, words=replace(lexicon, secrets=secrets, guesses=guesses))
