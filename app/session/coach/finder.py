"""The word finder, as a player has it: in a round, what it shows them counts as help."""

from collections.abc import Sequence

from app.session.play.seat import Seat
from app.words.finder import FoundWord, find
from assets import load_lexicon
from core import Board, Wordle, WordRules
from core.coach import Query
from core.words.language import ENGLISH


class Finder:
    def __init__(
        self, language: str = ENGLISH, board: Board | None = None, seat: Seat | None = None
    ) -> None:
        self.board = board if board and isinstance(board.rules, WordRules) else None
        """The one whose candidates it can keep to."""
        self.rules = self.board.rules if self.board else Wordle(load_lexicon(language=language))
        self._language, self._seat = language, seat

    @classmethod
    def during(cls, seat: Seat) -> "Finder":
        board = seat.situation.nearest if seat.view.under_way else None
        return cls(seat.view.setup.language, board, seat)

    def query(self, *parts: str, **named: str) -> Query:
        """As `Query` takes them, folded as the words are. Raises `GameError`."""
        fold = self.rules.normalize
        return Query(*map(fold, parts), **{name: fold(part) for name, part in named.items()})

    def search(self, query: Query, *, within: bool = False) -> Sequence[str]:
        """Slow enough for a thread."""
        board = self.board if within else None
        return find(query, board, self._language) if board or query != Query() else ()

    def entry(self, word: str) -> FoundWord:
        return FoundWord.of(word, self._language)

    def seen(self, words: Sequence[str]) -> None:
        if words and self.board and self._seat and self._seat.view.under_way:
            self._seat.use_help("finder")
