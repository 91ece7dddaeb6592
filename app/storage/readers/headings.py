"""What people call their columns."""

import re
from enum import Enum, auto


class Role(Enum):
    DATE = auto()
    PUZZLE = auto()
    COUNT = auto()
    """A puzzle's number, or only a row's."""
    SECRET = auto()
    GUESS = auto()
    """Words or, if it holds figures, how many there were."""
    SCORE = auto()
    OUTCOME = auto()
    FAILURE = auto()
    """An outcome the other way round."""
    HARD = auto()
    YEAR = auto()
    MONTH = auto()
    PLAYER = auto()
    OTHER = auto()


_ORDINALS = "first", "second", "third", "fourth", "fifth", "sixth"
_NAMES = {
    Role.OTHER: (
        r".*(streak|average|avg|mean|total|rating|skill|luck|note|comment|left|remain|\bbot).*",
        r"day of (the )?week|weekday|week|time taken|(author|sender) id|points",
    ),
    Role.DATE: (r"(.* )?(date|datum|fecha|data|timestamp)( .*)?", r"when|played( on| at)?|time"),
    Role.YEAR: ("year|jahr",),
    Role.MONTH: ("month|monat",),
    Role.PUZZLE: (r"(wordle|puzzle|nyt|rätsel)( ?(#|no|nr|num|number|id))?",),
    Role.COUNT: (r"(game |day )?(#|no|nr|num|number|nummer|id)|game|day",),
    Role.HARD: (r"(is )?hard( ?mode)?|(game )?mode|difficulty|modus",),
    Role.OUTCOME: (r"won|win|solved|success|outcome|status|got it|win loss|w l",),
    Role.FAILURE: ("fail|failed|lost|loss",),
    Role.SCORE: (
        r"(.* )?(score|result|share|shared|ergebnis|punkte)( .*)?|solved in",
        r"(#|no|num|number)( of)? (guesses|tries|attempts)|(guess|try) count",
    ),
    Role.GUESS: (
        r"(my )?(guess|guesses|words|try|tries|attempts?|rows?|turns?)( .*|\d)?",
        r"(versuche?|intentos?|essais?)( ?\d)?|(word|g|w|r)? ?[1-6]|opener|start(er|ing)?( word)?",
        rf"({'|'.join(_ORDINALS)}|1st|2nd|3rd|[456]th)( .*)?",
    ),
    Role.SECRET: (
        r"(.* )?(answer|solution|secret|target|lösung|solución|wort|mot|palabra)( .*)?",
        r"(.* )?word( of the day)?",
    ),
    Role.PLAYER: (
        r"(.* )?(player|user|sender|author|person|spieler|name|username)( id)?|who|from|e ?mail.*",
    ),
}
_PATTERNS = {role: re.compile("|".join(names)) for role, names in _NAMES.items()}


def role_of(heading: str) -> Role | None:
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", heading[:60])
    name = " ".join(re.findall(r"[^\W_]+|#", spaced.lower()))
    return next((role for role, names in _PATTERNS.items() if names.fullmatch(name)), None)


def turn_of(heading: str) -> int:
    """Which guess a heading names, or 0 if it doesn't say."""
    named = re.search(f"[1-6]|{'|'.join(_ORDINALS)}", heading.lower())
    if not named:
        return 0
    return int(named[0]) if named[0].isdigit() else _ORDINALS.index(named[0]) + 1
