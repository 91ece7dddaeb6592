"""The word finder, as a player has it: in a round, what it shows them counts as help."""

from collections.abc import Sequence

from app.session.play.sitting import Play
from app.words.finder import Entry, find
from assets import load_lexicon
from core import Board, Wordle, WordRules
from core.coach import Query
from core.words.language import ENGLISH


class Finder:
    def __init__(
        self, language: str = ENGLISH, board: Board | None = None, play: Play | None = None
    ) -> None:
        self.board = board if board and isinstance(board.rules, WordRules) else None
        """The one whose candidates it can keep to."""
        self.rules = self.board.rules if self.board else Wordle(load_lexicon(language=language))
        self._language, self._play = language, play

    @classmethod
    def during(cls, play: Play) -> "Finder":
        board = play.situation.nearest if play.under_way else None
        return cls(play.record.setup.language, board, play)

    def query(self, *parts: str, **named: str) -> Query:
        """As `Query` takes them, folded as the words are. Raises `GameError`."""
        fold = self.rules.normalize
        return Query(*map(fold, parts), **{name: fold(part) for name, part in named.items()})

    def search(self, query: Query, *, within: bool = False) -> Sequence[str]:
        """Slow enough for a thread."""
        board = self.board if within else None
        return find(query, board, self._language) if board or query != Query() else ()

    def entry(self, word: str) -> Entry:
        return Entry.of(word, self._language)

    def seen(self, words: Sequence[str]) -> None:
        if words and self.board and self._play and self._play.under_way:
            self._play.use_help("finder")
