"""The word finder, which searches the dictionary by pattern. In a round, it counts as help."""

from collections.abc import Sequence

from app.session.play.any_seat import AnySeat
from app.session.play.help import HelpKind
from app.words.finder import FoundWord, find
from assets import load_lexicon
from core import Board, Rules, Setup
from core.coach import Query
from core.games.catalog import DEFAULT_GAME
from core.words.language import ENGLISH


def _usual_rules(language: str) -> Rules:
    """Return the rules of the default game, with this language's words."""
    return Setup(DEFAULT_GAME).rules(load_lexicon(language=language))


class Finder:
    """Searches a language's words, or only the candidates of a board."""

    def __init__(
        self, language: str = ENGLISH, board: Board | None = None, seat: AnySeat | None = None
    ) -> None:
        """Prepare to search the words of a language.

        `seat` is the round in progress, if any. Showing words during it counts as help. `board` is
        the board that is being solved, if any.
        """
        self._language = language
        self._seat = seat
        self.board = board if board and board.rules.has_words else None
        """The board to whose candidates a search can be limited. None in a game without words."""
        self.rules = self.board.rules if self.board else _usual_rules(language)
        """The rules that say how typed letters are folded and shown."""

    @classmethod
    def for_seat(cls, seat: AnySeat) -> "Finder":
        """Return a finder for a seat's round.

        While the round is in progress, a search can be limited to the candidates of the unsolved
        board that has the fewest left.
        """
        view = seat.view
        board = seat.situation.nearest if view.under_way else None
        return cls(view.setup.language, board, seat)

    def query(self, *parts: str, **named: str) -> Query:
        """Build a `Query` from typed arguments, normalizing their case and accents first.

        Raise `GameError` if they don't form a valid query.
        """
        folded_parts = [self.rules.normalize(part) for part in parts]
        folded_named = {name: self.rules.normalize(part) for name, part in named.items()}
        return Query(*folded_parts, **folded_named)

    def search(self, query: Query, *, within: bool = False) -> Sequence[str]:
        """Return the words that match a query, among the board's candidates if `within` is set.

        An empty query of the whole dictionary returns nothing. A search can be slow, so an
        interactive front end should run it on another thread.
        """
        board = self.board if within else None
        if board is None and query == Query():
            return ()
        return find(query, board, self._language)

    def entry(self, word: str) -> FoundWord:
        """Return a word with its definition and how familiar it is."""
        return FoundWord.of(word, self._language)

    def note_shown(self, words: Sequence[str]) -> None:
        """Mark the round as assisted, if any words were shown during a word game in progress."""
        is_word_game = self.board is not None  # a finder keeps the board only in a word game
        if not words or not is_word_game:
            return
        if self._seat and self._seat.view.under_way:  # a finder opened outside a round has no seat
            self._seat.use_help(HelpKind.FINDER)
