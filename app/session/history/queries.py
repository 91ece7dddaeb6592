"""Questions about a typed game that may be mistyped. Each is asked only once."""

from collections.abc import Hashable

from app.session.player import Player
from core import GameError, Record
from core.phrases import listed


class Query(GameError):
    """Something in a typed game is doubtful. It is accepted if the game is entered again."""


class Queries:
    """Remembers which doubts the player has been shown, so that entering again overrules them."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self._asked: set[Hashable] = set()

    def ask_once(self, subject: Hashable, query: Query) -> None:
        """Raise the query, unless one about the same subject has been raised before."""
        if subject not in self._asked:
            self._asked.add(subject)
            raise query

    def check_spelling(self, record: Record) -> None:
        """Raise a `Query` about a game's words that our dictionary lacks, and that are new."""
        if not record.setup.has_words:
            return
        rules = self._player.library.rules(record.setup, any_word=True)
        words = [*record.guesses, *record.secrets]
        if record.rival:
            words += [*record.rival.guesses, record.rival.secret]
        unknown = [
            word
            for word in dict.fromkeys(words)
            if not rules.lexicon.accepts(word) and word not in self._asked
        ]
        if not unknown:
            return
        self._asked.update(unknown)
        names = listed(map(rules.capital, unknown), "or")
        raise Query(f"We don't know {names}. Correct it, or enter it again to keep it")
