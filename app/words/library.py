"""Finding the words for a set-up: built in and shared by everybody, or one player's own."""

from functools import lru_cache
from typing import Protocol

from app.words.own import OwnWords
from assets import languages, load_language, load_lexicon
from core import BadSetup, Lexicon, Rules, Setup, Words
from core.phrases import counted
from core.words.language import ENGLISH


class WordListStore(Protocol):
    """A place where a player's own lists are kept, so that rounds outlive the lists' files."""

    def word_list(self, key: str) -> OwnWords | None: ...
    def save_word_list(self, own: OwnWords) -> None: ...


class Library:
    """All the word lists that one player can play on."""

    def __init__(self, store: WordListStore | None = None, *, reads_files: bool = True) -> None:
        self._store = store
        self.reads_files = reads_files
        """Whether this player may add lists from the machine's files."""
        self._own_lists: dict[str, OwnWords | None] = {}
        """Each own list that has been asked for, by its key. It is None if the store lacks it."""

    def rules(self, setup: Setup, *secrets: str, any_word: bool = False) -> Rules:
        """Return a set-up's rules with its words, adding any of `secrets` that those lack.

        With `any_word`, every guess may be the secret, as it may if a person chose it.
        """
        if not setup.has_words:
            return _cached_rules(setup, None, ())
        lexicon = self._lexicon_for(setup, any_word)
        missing = tuple(secret for secret in secrets if secret and secret not in lexicon.secrets)
        return _cached_rules(setup, lexicon, missing)

    def add(self, setup: Setup, own: OwnWords) -> Setup:
        """Keep a list of the player's own, and return the set-up changed to play on it.

        Raise `BadSetup` if the list doesn't suit the set-up.
        """
        self._own_lists[own.key] = own
        setup = setup.changed(own_words=own.key, length=own.length)
        self.check(setup)
        if self._store:
            self._store.save_word_list(own)
        return setup

    def check(self, setup: Setup) -> None:
        """Raise `BadSetup` if a set-up's language isn't here, or its own list is too short."""
        load_language(setup.language)
        if not setup.own_words:
            return
        usable = len(self.rules(setup).lexicon.drawable())
        if usable >= setup.boards:
            return
        needed = counted(setup.boards, "answer")
        if not setup.repeats:
            needed += " without a repeat"
        raise BadSetup(f"This game needs {needed}, and the list has {usable}")

    def _lexicon_for(self, setup: Setup, any_word: bool) -> Lexicon:
        """Return the player's own list that a set-up names, or else the built-in words."""
        if own := self._own_list(setup.own_words):
            return own.widened if any_word else own.lexicon
        # A round imported in a language that isn't here can still be shown, on English lists.
        language = setup.language if setup.language in languages() else ENGLISH
        words = Words.ALL if any_word else setup.words
        return load_lexicon(words, setup.length, language)

    def _own_list(self, key: str) -> OwnWords | None:
        """Return the own list with this key, if there is one. The store is asked only once."""
        if key and key not in self._own_lists and self._store:
            self._own_lists[key] = self._store.word_list(key)
        return self._own_lists.get(key)


@lru_cache(maxsize=64)
def _cached_rules(setup: Setup, lexicon: Lexicon | None, extra_secrets: tuple[str, ...]) -> Rules:
    """Return a set-up's rules on these words, and the same object each time that it is asked.

    That matters because boards remember their candidates by the identity of the word list.
    """
    if lexicon and extra_secrets:
        lexicon = lexicon.including(*extra_secrets)
    return setup.rules(lexicon)
