"""The table that a board's values are worked out on. One serves a whole game, if that fits."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from hashlib import sha256

from core.advice import Vocabulary
from core.board import Board
from core.games.rules import Rules, WordRules
from core.solver.coach.values import Values
from core.solver.meter import WorkMeter
from core.solver.tables.reply_table import Position, ReplyTable, fits

_MEMORY = 48 << 20  # bytes, for a whole game
_SAMPLE = 2 << 20  # bytes, for one board of a game that is too large
_WIDEST, _WIDEST_IN_A_SAMPLE = 8, 2
_LARGE = 2 << 20  # cells, from which a broad search of every reply to an opener takes seconds
_EDITION = 1  # raise it whenever values change, so that stored openers are worked out again


class CachedTable:
    def __init__(self, table: ReplyTable, widest: int) -> None:
        self.table, self.values = table, Values(table, widest)
        self.opening = Values(table, 1) if table.replies.size > _LARGE else self.values
        """For first guesses, whose hundreds of replies are each played out with less care."""
        self.openers: dict[str, tuple[float, float]] = {}

    def position(self, board: Board, tries: int | None) -> Position:
        table, (group, _, limits) = self.table, self.table.start(None)
        for guess, reply in board.clues[len(table.clues) :]:
            code, replies = table.scorer.code(reply), table.scorer.replies(guess).tolist()
            group = tuple([row for row in group if replies[row] == code])
            limits = table.referee.after(limits, guess, code)
        return Position(group, len(group) + 1 if tries is None else tries, limits)

    @cached_property
    def name(self) -> str:
        """The same in any process for the same rules, words and odds, and otherwise not."""
        table = self.table
        rules = table.scorer.rules
        plain = replace(rules, words=None) if isinstance(rules, WordRules) else rules  # type: ignore[arg-type]
        parts = f"{_EDITION} {plain!r} {' '.join(table.words)}".encode()
        return sha256(parts + table.weights.tobytes() + table.usual.tobytes()).hexdigest()[:16]


def book_for(board: Board, vocabulary: Vocabulary) -> CachedTable:
    """Of a board that `among_the_likely` made."""
    start = board.rewound(0)
    if fits(start, _MEMORY):
        return _book(start, vocabulary, _MEMORY, _WIDEST)
    return _sampled_book(board, vocabulary, _SAMPLE, _WIDEST_IN_A_SAMPLE)


def _new_book(board: Board, vocabulary: Vocabulary, memory: int, widest: int) -> CachedTable:
    return CachedTable(ReplyTable(board, WorkMeter(), memory, vocabulary=vocabulary), widest)


# Apart, so that the boards of one large game don't push the usual games' tables out.
_book, _sampled_book = lru_cache(6)(_new_book), lru_cache(2)(_new_book)


def among_the_likely(board: Board, vocabulary: Vocabulary) -> Board:
    """The same clues, in a game that has only the likely secrets and the vocabulary's guesses."""
    rare = tuple(board.likely) if board.surprising else ()
    return Board(_narrowed(board.rules, vocabulary, rare), board.clues)


@lru_cache(maxsize=32)
def _narrowed(rules: Rules, vocabulary: Vocabulary, secrets: Sequence[str]) -> Rules:
    if not isinstance(rules, WordRules):
        return rules
    lexicon = rules.lexicon
    secrets = secrets or (tuple(lexicon.plausible) if lexicon.weights else lexicon.secrets)
    guesses = lexicon.guesses
    if vocabulary is Vocabulary.EVERYDAY:
        guesses = tuple(dict.fromkeys([*secrets, *filter(lexicon.is_known, guesses)]))
    return replace(rules, words=replace(lexicon, secrets=secrets, guesses=guesses))
