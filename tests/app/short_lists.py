"""Short word lists, for tests in which the solver runs but what it finds doesn't matter."""

from dataclasses import replace
from functools import cache

from app.words import library
from assets import load_lexicon

_ONE_WORD_IN = 100
_WORDS_THAT_TESTS_PLAY = {
    *["brace", "crane", "fjord", "fuzzy", "gory", "mamma", "moist", "plumb", "slate", "story"],
    *["xylyl", "arbol", "fuego", "lucha", "mundo", "señor", "große", "größe", "crank"],
}


def use_short_lists(monkeypatch, *more_words):
    """Have every game played on a small part of its built-in word list, and any `more_words`."""

    def load_short_lexicon(*which_list):
        return _shortened(load_lexicon(*which_list), more_words)

    monkeypatch.setattr(library, "load_lexicon", load_short_lexicon)


@cache
def _shortened(lexicon, more_words):
    kept = _WORDS_THAT_TESTS_PLAY.union(lexicon.secrets[::_ONE_WORD_IN], more_words)
    return replace(
        lexicon,
        secrets=tuple(word for word in lexicon.secrets if word in kept),
        guesses=tuple(word for word in lexicon.guesses if word in kept),
    )
