"""Finds the words for a set-up: built in, or the player's own."""

from typing import TYPE_CHECKING

from app.wording import counted
from assets import load_lexicon
from core import (
    BadSetup,
    Challenge,
    Game,
    GameError,
    Lexicon,
    NotAWord,
    Opponent,
    Record,
    Rules,
    Setup,
    Source,
    Words,
)

if TYPE_CHECKING:
    from app.own_words import OwnWords
    from app.storage.history import History


class Library:
    """With a history, own lists are copied into it, so that rounds outlive their files."""

    def __init__(self, history: "History | None" = None) -> None:
        self._history = history
        self._news = ""
        self._own: dict[str, Lexicon] = {}
        # Kept, because boards remember their candidates by the identity of the word list.
        self._rules: dict[tuple[Setup, bool], Rules] = {}

    def add(self, setup: Setup, own: "OwnWords", news: str = "") -> None:
        """The list that a set-up names. Raises `BadSetup`, and then doesn't keep it."""
        self._own[own.key] = own.lexicon
        self.check(setup)
        self._news = news
        if self._history:
            self._history.save_value("word_lists", own.key, own.stored)

    def check(self, setup: Setup) -> None:
        """Raises `BadSetup` if an own list is too short for this game."""
        if setup.own_words and (usable := len(self.rules(setup).lexicon.drawable())) < setup.boards:
            needed = counted(setup.boards, "answer") + " without a repeat" * (not setup.repeats)
            raise BadSetup(f"This game needs {needed}, and the list has {usable}")

    def take_news(self) -> str:
        """What was taken from the files last read, to be told to the player once."""
        news, self._news = self._news, ""
        return news

    def rules(self, setup: Setup, *secrets: str, any_word: bool = False) -> Rules:
        """The lists are stretched if they no longer have the secrets.

        With `any_word`, every guess may be the secret, as it may if a person chose it.
        """
        if setup.game is Game.MASTERMIND:
            return self._rules.setdefault((setup, False), setup.rules())
        if (setup, any_word) not in self._rules:
            self._rules[setup, any_word] = setup.rules(self._lexicon(setup, any_word))
        rules = self._rules[setup, any_word]
        lexicon = rules.lexicon.including(*filter(None, secrets))
        return rules if lexicon is rules.lexicon else setup.rules(lexicon)

    def rules_of(self, record: Record) -> Rules:
        any_word = record.setup.opponent is Opponent.FRIEND or record.source is Source.OUTSIDE
        return self.rules(record.setup, *record.secrets, any_word=any_word)

    def rival_rules(self, record: Record) -> Rules:
        """The other side's, in a duel: the player's own secret may be any word."""
        return self.rules(record.setup, record.rival.secret if record.rival else "", any_word=True)

    def challenge(self, setup: Setup, *typed: str) -> Challenge:
        """Secrets that somebody typed, in a set-up that has them. Raises `GameError`."""
        if setup.adversary:
            raise GameError("The adversary has no secret to choose")
        if len(typed) != setup.boards:
            raise GameError(f"Give one secret for each board: {setup.boards}, with commas between")
        rules = self.rules(setup)
        secrets = tuple(map(rules.accept, typed))
        if all(map(rules.lexicon.secrets.__contains__, secrets)):
            return Challenge(setup, secrets)
        if setup.own_words or setup.opponent:
            raise NotAWord("That word is a guess here, but not one of the answers")
        return Challenge(setup.changed(words=Words.ALL), secrets)

    def _lexicon(self, setup: Setup, any_word: bool) -> Lexicon:
        if setup.own_words and (own := self._own_lexicon(setup.own_words)):
            return own.widened() if any_word else own
        return load_lexicon(Words.ALL if any_word else setup.words, setup.length)

    def _own_lexicon(self, key: str) -> Lexicon | None:
        from app.own_words import OwnWords

        if key not in self._own and self._history:
            stored = self._history.values("word_lists", key).get(key)
            if own := OwnWords.restored(key, stored):
                self._own[key] = own.lexicon
        return self._own.get(key)
