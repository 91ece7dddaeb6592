"""The word finder, as a player has it: in a round, what it shows them counts as help."""

from collections.abc import Sequence

from app.session.play.help import HelpKind
from app.session.play.seat import Seat
from app.words.finder import FoundWord, find
from assets import load_lexicon
from core import Board, Rules, Setup
from core.coach import Query
from core.games.setup import DEFAULT_GAME
from core.words.language import ENGLISH


def _usual_rules(language: str) -> Rules:
    """Return the rules of the default game, with this language's words."""
    return Setup(DEFAULT_GAME).rules(load_lexicon(language=language))


class Finder:
    """Searches a language's words, or only the candidates of a board."""

    def __init__(
        self, language: str = ENGLISH, board: Board | None = None, seat: Seat | None = None
    ) -> None:
        self._language = language
        self._seat = seat
        self.board = board if board and board.rules.has_words else None
        """The board whose candidates a search can keep to. A board of pegs doesn't count."""
        self.rules = self.board.rules if self.board else _usual_rules(language)
        """The rules that say how typed letters are folded and shown."""

    @classmethod
    def for_seat(cls, seat: Seat) -> "Finder":
        """Return the finder for a seat's round, with its nearest board while that is under way."""
        view = seat.view
        board = seat.situation.nearest if view.under_way else None
        return cls(view.setup.language, board, seat)

    def query(self, *parts: str, **named: str) -> Query:
        """Return a `Query` of these parts, folded as the words are, or raise `GameError`."""
        folded_parts = [self.rules.normalize(part) for part in parts]
        folded_named = {name: self.rules.normalize(part) for name, part in named.items()}
        return Query(*folded_parts, **folded_named)

    def search(self, query: Query, *, within: bool = False) -> Sequence[str]:
        """Return the words that match, only from the board's candidates if `within` is set.

        An empty query doesn't list the whole dictionary. A search is slow enough for a thread.
        """
        board = self.board if within else None
        if board is None and query == Query():
            return ()
        return find(query, board, self._language)

    def entry(self, word: str) -> FoundWord:
        """Return a word with what the finder shows beside it."""
        return FoundWord.of(word, self._language)

    def note_shown(self, words: Sequence[str]) -> None:
        """Record that the player was shown these words. In a round of words, that is help."""
        if not words or self.board is None or self._seat is None:
            return
        if self._seat.view.under_way:
            self._seat.use_help(HelpKind.FINDER)
