"""Finds the words for a set-up: built in and shared by everybody, or one player's own."""

from functools import lru_cache
from typing import Protocol

from app.words.own import OwnWords
from assets import languages, load_language, load_lexicon
from core import BadSetup, Lexicon, Rules, Setup, Words
from core.phrases import counted
from core.words.language import ENGLISH


class WordListStore(Protocol):
    """Where own lists are kept, so that rounds outlive their files."""

    def word_list(self, key: str) -> OwnWords | None: ...
    def save_word_list(self, own: OwnWords) -> None: ...


class Library:
    def __init__(self, shelf: WordListStore | None = None, *, reads_files: bool = True) -> None:
        self._shelf, self.reads_files = shelf, reads_files
        self._own: dict[str, OwnWords | None] = {}

    def rules(self, setup: Setup, *secrets: str, any_word: bool = False) -> Rules:
        """The lists are stretched if they no longer have the secrets.

        With `any_word`, every guess may be the secret, as it may if a person chose it.
        """
        if not setup.has_words:
            return _rules(setup, None, ())
        lexicon = self._lexicon(setup, any_word)
        return _rules(setup, lexicon, tuple(s for s in secrets if s and s not in lexicon.secrets))

    def add(self, setup: Setup, own: OwnWords) -> Setup:
        """This set-up on a list of the player's own, which is kept. Raises `BadSetup`."""
        self._own[own.key] = own
        self.check(setup := setup.changed(own_words=own.key, length=own.length))
        if self._shelf:
            self._shelf.save_word_list(own)
        return setup

    def check(self, setup: Setup) -> None:
        """Raises `BadSetup` if its language isn't here, or an own list is too short for it."""
        load_language(setup.language)
        if setup.own_words and (usable := len(self.rules(setup).lexicon.drawable())) < setup.boards:
            needed = counted(setup.boards, "answer")
            needed = needed if setup.repeats else f"{needed} without a repeat"
            raise BadSetup(f"This game needs {needed}, and the list has {usable}")

    def _lexicon(self, setup: Setup, any_word: bool) -> Lexicon:
        key = setup.own_words
        if key and key not in self._own and self._shelf:
            self._own[key] = self._shelf.word_list(key)
        if own := self._own.get(key):
            return own.widened if any_word else own.lexicon
        # A round imported in a language that isn't here can still be shown, on stretched lists.
        language = setup.language if setup.language in languages() else ENGLISH
        return load_lexicon(Words.ALL if any_word else setup.words, setup.length, language)


# Remembered, because boards remember their candidates by the identity of the word list.
@lru_cache(maxsize=64)
def _rules(setup: Setup, lexicon: Lexicon | None, strangers: tuple[str, ...]) -> Rules:
    return setup.rules(lexicon.including(*strangers) if lexicon and strangers else lexicon)
