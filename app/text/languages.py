"""The names of the built-in languages, and notes on playing in them."""

from functools import cache

from assets import languages, load_language
from core import Rules
from core.phrases import listed

ABOUT = "Of the words only: the interface stays in English."
"""The help text for the language field of a form."""


@cache
def language_names() -> dict[str, str]:
    """Return the name of each built-in language, by its code."""
    return {code: load_language(code).name for code in languages()}


def typing_tip(rules: Rules) -> str:
    """Return a tip on typing the language's special letters on a keyboard that lacks them.

    For Spanish it is "For Ñ, type N and then an apostrophe". The result is "" if the language has
    no such letters.
    """
    language = rules.lexicon.language
    if not language:
        return ""

    # `folding` maps what is typed to the letter that it stands for, such as n' to ñ. This turns it
    # round and drops the apostrophe, to map ñ to n.
    base_letters = {
        letter: typed.removesuffix("'")
        for typed, letter in language.folding.items()
        if typed.endswith("'")
    }
    if not base_letters:
        return ""

    letters = listed(map(rules.capital, base_letters), "or")
    keys = listed(map(rules.capital, base_letters.values()), "or")
    return f"For {letters}, type {keys} and then an apostrophe"
