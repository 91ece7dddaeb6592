"""What there is to say of the built-in languages."""

from functools import cache

from assets import languages, load_language
from core import Rules
from core.phrases import listed

ABOUT = "Of the words only: the interface stays in English."


@cache
def language_names() -> dict[str, str]:
    return {code: load_language(code).name for code in languages()}


def typing_tip(rules: Rules) -> str:
    """For the language's own letters, on a keyboard that lacks them."""
    folding = rules.lexicon.language.folding if rules.lexicon.language else {}
    keys = {letter: typed[:-1] for typed, letter in folding.items() if typed.endswith("'")}
    if not keys:
        return ""
    letters, bases = (listed([*map(rules.capital, each)], "or") for each in (keys, keys.values()))
    return f"For {letters}, type {bases} and then an apostrophe"
