"""Small pieces of English."""

from collections.abc import Iterable

_PLACES = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh"
_NUMBERS = "no one two three four five six seven eight nine ten"


def ordinal(place: int) -> str:
    """Counted from zero."""
    return _PLACES.split()[place]


def number(count: int) -> str:
    return _NUMBERS.split()[count] if count <= 10 else f"{count:,}"


def listed(items: Iterable[object], joint: str = "and") -> str:
    *first, last = map(str, items)
    return f"{', '.join(first)} {joint} {last}" if first else last


def counted(count: int, noun: str) -> str:
    plural = {"guess": "guesses", "try": "tries"}.get(noun, f"{noun}s")
    return f"{count:,} {noun if count == 1 else plural}"


def spelled_out(count: int, noun: str) -> str:
    """As `counted`, but in words up to ten."""
    return f"{number(count)} {counted(count, noun).partition(' ')[2]}"


def a_chance(share: float) -> str:
    bound, figure = percent(share)[0], percent(share).lstrip("<>")
    article = "an" if figure.startswith(("8", "11%", "18%")) else "a"
    return {"<": "less than ", ">": "more than "}.get(bound, "") + f"{article} {figure} chance"


def percent(share: float) -> str:
    """Never 0% or 100% unless it is."""
    if 0 < share < 0.0995:
        return "<0.1%" if share < 0.001 else f"{share:.1%}"
    return ">99%" if 0.99 < share < 1 else f"{share:.0%}"
