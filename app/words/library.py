"""Providing the word list for a game's set-up: a built-in list, or one of the player's own."""

from functools import lru_cache
from typing import Protocol

from app.words.own import OwnWords
from assets import languages, load_language, load_lexicon
from core import BadSetup, Lexicon, Rules, Setup, Words
from core.phrases import counted
from core.words.language import ENGLISH


class WordListStore(Protocol):
    """Storage for a player's own word lists, so that saved rounds don't depend on the files."""

    def word_list(self, key: str) -> OwnWords | None: ...
    def save_word_list(self, own: OwnWords) -> None: ...


class Library:
    """The word lists that one player can use: the built-in ones, and any of their own."""

    def __init__(self, store: WordListStore | None = None, *, reads_files: bool = True) -> None:
        """Give one player access to the built-in word lists, and to their own.

        `store` keeps their own lists. Without one, an added list lasts only as long as this object.
        """
        self._store = store
        self.reads_files = reads_files
        """Whether this player may add lists from the machine's files."""
        self._own_lists: dict[str, OwnWords | None] = {}
        """Each own list that has been asked for, by its key. It is None if the store lacks it."""

    def rules(self, setup: Setup, *secrets: str, any_word: bool = False) -> Rules:
        """Return the rules for a set-up, with the right word list loaded.

        `secrets` are words that must be possible answers, such as those of a stored round. They are
        added to the list if it lacks them. With `any_word`, every allowed guess is a possible
        answer, which suits a secret that a person chose.
        """
        if not setup.has_words:
            return _cached_rules(setup, None, ())
        lexicon = self._lexicon_for(setup, any_word)
        # An empty secret is one that is hidden or not yet chosen, and so is no word to add.
        missing_secrets = tuple(
            secret for secret in secrets if secret and secret not in lexicon.secrets
        )
        return _cached_rules(setup, lexicon, missing_secrets)

    def add(self, setup: Setup, own: OwnWords) -> Setup:
        """Save one of the player's own word lists, and return a copy of the set-up that uses it.

        Raise `BadSetup`, without saving, if the list doesn't suit the set-up.
        """
        self._own_lists[own.key] = own  # in memory first, because `check` looks the list up here
        setup = setup.changed(own_words=own.key, length=own.length)
        self.check(setup)
        if self._store:
            self._store.save_word_list(own)
        return setup

    def check(self, setup: Setup) -> None:
        """Raise `BadSetup` if a set-up can't be played with the available words.

        That is so if its language isn't installed, or if it uses a player's own list that has fewer
        answers than the game has boards.
        """
        load_language(setup.language)  # raises if it isn't installed
        if not setup.own_words:
            return
        answer_count = len(self.rules(setup).lexicon.drawable())
        if answer_count >= setup.boards:
            return
        needed = counted(setup.boards, "answer")
        if not setup.repeats:  # this game can't use a word that has a letter twice
            needed += " without a repeat"
        raise BadSetup(f"This game needs {needed}, and the list has {answer_count}")

    def _lexicon_for(self, setup: Setup, any_word: bool) -> Lexicon:
        """Return the words for a set-up: the player's own list if it names one, or a built-in list.

        With `any_word`, every allowed guess is also a possible secret.
        """
        if own := self._own_list(setup.own_words):
            return own.widened if any_word else own.lexicon
        # A round imported in a language that isn't here can still be shown, on English lists.
        language = setup.language if setup.language in languages() else ENGLISH
        words = Words.ALL if any_word else setup.words
        return load_lexicon(words, setup.length, language)

    def _own_list(self, key: str) -> OwnWords | None:
        """Return the player's own word list with this key, or None. The result is cached."""
        if not key:  # the set-up uses a built-in list
            return None
        if self._store and key not in self._own_lists:
            self._own_lists[key] = self._store.word_list(key)
        return self._own_lists.get(key)


@lru_cache(maxsize=64)
def _cached_rules(setup: Setup, lexicon: Lexicon | None, extra_secrets: tuple[str, ...]) -> Rules:
    """Return the rules for a set-up and a word list, with `extra_secrets` added to the list.

    The same arguments give the same object. That matters because boards cache their candidate
    secrets by the identity of the word list.
    """
    if lexicon and extra_secrets:
        lexicon = lexicon.including(*extra_secrets)
    return setup.rules(lexicon)
