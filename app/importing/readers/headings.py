"""What people call their columns."""

import re
from enum import Enum, auto

from core.words.letters import composed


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
        r".*(vowel|consonant|letter|syllable|frequency|scrabble).*|(word )?length",
        r"mood|location|place|where|device|source|tag|wochentag",
        r"feelings?|thoughts?|remarks?|weather|category|type|part of speech|time of day",
    ),
    Role.DATE: (r"(.* )?(date|datum|fecha|data|timestamp)( .*)?", r"when|played( on| at)?|time"),
    Role.YEAR: ("year|jahr|año|année|anno|jaar|ano",),
    Role.MONTH: ("month|monat|mes|mois|mese|maand|mês",),
    Role.PUZZLE: (r"(wordle|puzzle|nyt|rätsel)( ?(#|no|nr|num|number|id))?",),
    Role.COUNT: (r"(game |day )?(#|no|nr|num|number|nummer|id)|game|day",),
    Role.HARD: (r"(is )?hard( ?mode)?|(game )?mode|difficulty|modus",),
    Role.OUTCOME: (r"won|win|solved|success|outcome|status|got it|win loss|w l",),
    Role.FAILURE: ("fail|failed|lost|loss",),
    Role.SCORE: (
        r"(.* )?(score|result|share|shared|ergebnis|punkte)( .*)?|solved in",
        r"resultado|résultat|risultato|resultaat",
        r"(#|no|num|number)( of)? (guesses|tries|attempts)|(guess|try) count",
    ),
    Role.GUESS: (
        r"(my )?(guess|guesses|words|try|tries|attempts?|rows?|turns?)( .*|\d)?",
        r"(versuche?|intentos?|essais?|tentativ[aeoi]s?|poging(en)?)( ?\d)?",
        r"(word|g|w|r)? ?[1-6]|(my )?(open(er|ing)|start(er|ing)?)( word| guess)?",
        rf"({'|'.join(_ORDINALS)}|1st|2nd|3rd|[456]th)( .*)?",
    ),
    Role.SECRET: (
        r"(.* )?(answer|solution|secret|target|lösung|solución|wort|mot|palabra)( .*)?",
        r"(.* )?(word|parola|woord|palavra|réponse|respuesta|resposta|antwoord)( of the day)?",
    ),
    Role.PLAYER: (
        r"(.* )?(player|user|sender|author|person|spieler|name|username)( id)?|from|e ?mail.*",
        r"who( .*)?|(your )?name .*|.* are you",
        r"wer|nombre|jugador|nom|prénom|joueur|nome|giocatore|jogador|naam",
        r"speler|member|participant|nickname|friend|kid|child|student|initials|handle",
    ),
}
_PATTERNS = {role: re.compile("|".join(names)) for role, names in _NAMES.items()}


_SCORE_WORDS = re.compile(
    r"scores?|scored|results?|guess(es|ed)?|try|tries|attempts?|turns|rows|goes|solved|won|got"
    r"|moves|outcome|ergebnis|punkte|punktzahl|versuchen?|intentos|puntuación|resultado|essais|résultat"
    r"|tentativ(es|as|i)|risultato|punteggio|pogingen|beurten|resultaat|pontuação"
)
# These can stand around such a word without making it the score of something else.
_FILLER_WORDS = re.compile(
    r"wordle|nyt|my|your|the|today|todays|s|daily|final|game|puzzle|total|#|n|no|nr|num|number"
    r"|count|how|many|what|was|is|did|do|you|i|it|in|to|of|out|for|if|or|get|take|took|taken|used"
    r"|needed|made|required|solve|win|enter|x|fail|failed|loss|[0-7]|anzahl|der|de|di|aantal"
    r"|número|nombre|numero|until|correct|winning|miss|missed|lost|dnf|max"
)
_OTHER_GAMES = re.compile(
    r"nerdle|dordle|quordle|octordle|sedecordle|duotrigordle|worldle|heardle|globle|tradle|framed"
    r"|primel|mathler|squabble|absurdle|lewdle|taylordle|termo|sutom|wördle|connections|strands"
)


def _words(heading: str) -> list[str]:
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", composed(heading[:60]))
    return re.findall(r"[^\W_]+|#", spaced.lower())


def role_of(heading: str) -> Role | None:
    name = " ".join(_words(heading))
    return next((role for role, names in _PATTERNS.items() if names.fullmatch(name)), None)


def names_a_score(heading: str) -> bool:
    """Whether figures under this heading can only be Wordle scores."""
    words = _words(heading)
    if words in (["wordle"], ["my", "wordle"], ["nyt", "wordle"]):
        return True
    if len(words) == 2 and words[1].isdigit() and "/" not in heading:
        return False  # "Guess 2" is one guess.
    telling = [word for word in words if not _FILLER_WORDS.fullmatch(word)]
    return bool(telling) and all(map(_SCORE_WORDS.fullmatch, telling))


def names_another_game(text: str) -> bool:
    """Whether this heading, title or cell names a game like Wordle, and not Wordle too."""
    words = _words(text)
    return "wordle" not in words and any(map(_OTHER_GAMES.fullmatch, words))


def turn_of(heading: str) -> int:
    """Which guess a heading names, or 0 if it doesn't say."""
    named = re.search(f"[1-6]|{'|'.join(_ORDINALS)}", heading.lower())
    if not named:
        return 0
    return int(named[0]) if named[0].isdigit() else _ORDINALS.index(named[0]) + 1
