"""The word finder, as a player has it: in a round, what it shows them counts as help."""

from collections.abc import Sequence

from app.session.play import Play
from app.words.finder import find
from core import Board, WordRules, capital
from core.coach import Query


class Finder:
    def __init__(self, board: Board | None = None, play: Play | None = None) -> None:
        self.board = board if board and isinstance(board.rules, WordRules) else None
        """The one whose candidates it can keep to."""
        self._play = play

    @classmethod
    def during(cls, play: Play) -> "Finder":
        return cls(play.situation.nearest, play) if play.under_way else cls()

    def query(self, *parts: str, **named: str) -> Query:
        """As `Query` takes them, in the board's language. Raises `GameError`."""
        fold = self.board.rules.normalize if self.board else str
        return Query(*map(fold, parts), **{name: fold(part) for name, part in named.items()})

    def capital(self, word: str) -> str:
        return self.board.rules.capital(word) if self.board else capital(word)

    def search(self, query: Query, *, within: bool = False) -> Sequence[str]:
        """Slow enough for a thread."""
        board = self.board if within else None
        return find(query, board) if board or query != Query() else ()

    def seen(self, words: Sequence[str]) -> None:
        if words and self.board and self._play and self._play.under_way:
            self._play.use_help("finder")
