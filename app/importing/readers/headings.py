"""Recognising what a table's column holds from its heading, such as `Date` or `Guess 2`.

Before it is matched, a heading is normalised to its words in lower case, with single spaces.
"""

import re
from enum import Enum, auto

from core.words.letters import composed


class Topic(Enum):
    """What a heading says that its column holds."""

    DATE = auto()
    PUZZLE = auto()
    COUNT = auto()
    """A number that may be the puzzle's, or only the row's."""
    SECRET = auto()
    GUESS = auto()
    """Guessed words or, if the column holds numbers, how many guesses there were."""
    SCORE = auto()
    OUTCOME = auto()
    """Whether the game was won."""
    FAILURE = auto()
    """Whether the game was lost."""
    HARD = auto()
    YEAR = auto()
    MONTH = auto()
    SURNAME = auto()
    PLAYER = auto()
    OTHER = auto()
    """Something that we know to be no part of a game, such as a streak or a note."""


def _any_of(*patterns: str) -> re.Pattern[str]:
    """Return a pattern that matches whatever one of these does."""
    return re.compile("|".join(patterns))


def _containing(words: str) -> str:
    """Return the pattern of a heading that has one of these whole words anywhere in it."""
    return f"(.* )?({words})( .*)?"


def _ending_in(words: str) -> str:
    """Return the pattern of a heading whose last word is one of these."""
    return f"(.* )?({words})"


def _beginning_with(words: str) -> str:
    """Return the pattern of a heading whose first word is one of these."""
    return f"({words})( .*)?"


def _with_fragment(fragments: str) -> str:
    """Return the pattern of a heading that has one of these anywhere, even inside a word."""
    return f".*({fragments}).*"


_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth"]
_ORDINAL = "|".join(_ORDINALS)
_SUMMARY_WORDS = (
    "averages?|avg|mean|median|sum|best|worst|lowest|highest|minimum|maximum|wins|losses|fails"
    "|std|stdev|durchschnitt|schnitt|mittelwert|summe|gesamt|promedio|media|média|moyenne|gemiddelde"
)
_SUMMARY_LABEL = re.compile(_containing(f"{_SUMMARY_WORDS}|totals?|count|games|played|streak"))

# A heading has the first topic that matches, so "average score" isn't a score.
_HEADINGS_BY_TOPIC = {
    Topic.OTHER: _any_of(
        _with_fragment("streak|average|avg|total|rating"),
        _with_fragment("note|comment|left|remain"),
        _containing("skill|luck|lucky|meaning|bot"),
        _with_fragment("vowel|consonant|letter|syllable|frequency|scrabble"),
        "(word )?length|part of speech|category|type|tag",
        _ending_in("points|pts"),
        "(season|wk|hole|team|group)( #| no| number| name)?|ties?|tiebreak(er)?s?",
        "who (picked|chose).*|(picked|chosen) by",
        "day of (the )?week|weekday|wochentag|week|time taken|time of day",
        "(author|sender) id|location|place|where|device|source",
        _containing(_SUMMARY_WORDS),
        _containing("winners?|losers?|leader|champion|rank|diff|difference|spread|margin|par"),
        _containing("sieger|gewinner|ganador|gagnant|vincitore|vencedor|winnaar"),
        "who (won|lost).*|(winning|low|high|top|min|max|group) score|low|high|range",
        "(# |no |number )?(of )?(players|entries)",
        "greens|yellows|gr[ae]ys|minutes|mins|seconds",
        "feedback|pattern|colou?rs|hints?|clues?",
        "mood|feelings?|thoughts?|remarks?|weather",
    ),
    Topic.DATE: _any_of(
        _containing("date|datum|fecha|data|timestamp"),
        "when|played( on| at)?|time",
    ),
    Topic.YEAR: _any_of("year|jahr|año|année|anno|jaar|ano"),
    Topic.MONTH: _any_of("month|monat|mes|mois|mese|maand|mês"),
    Topic.PUZZLE: _any_of("(wordle|puzzle|nyt|rätsel)( ?(#|no|nr|num|number|id))?"),
    Topic.COUNT: _any_of("(game |day )?(#|no|nr|num|number|nummer|id)", "game|day"),
    Topic.HARD: _any_of("(is )?hard( ?mode)?", "(game )?mode|difficulty|modus"),
    Topic.OUTCOME: _any_of("won|win|solved|success|outcome|status|got it|win loss|w l"),
    Topic.FAILURE: _any_of("fail|failed|lost|loss"),
    Topic.SCORE: _any_of(
        _containing("score|result|share|shared|ergebnis|punkte"),
        "resultado|résultat|risultato|resultaat",
        "(#|no|num|number)( of)? (guesses|tries|attempts)",
        "(guess|try) count|solved in",
    ),
    Topic.SURNAME: _any_of(
        "(your )?(last ?name|family name|surname)",
        "nachname|apellidos?|nom de famille|cognome|sobrenome|achternaam",
    ),
    Topic.PLAYER: _any_of(
        _ending_in("player|user|sender|author|person|spieler|name|username") + "( id)?",
        _beginning_with("who"),
        "from|e ?mail.*|(your )?name .*|.* are you",
        "wer|vorname|nombre|jugador|nom|prénom|joueur|nome|giocatore|jogador|naam|speler",
        "member|participant|nickname|friend|kid|child|student|initials|handle",
    ),
    Topic.GUESS: _any_of(
        r"(my )?(guess|guesses|words|try|tries|attempts?|rows?|turns?)( .*|\d)?",
        r"(versuche?|intentos?|essais?|tentativ[aeoi]s?|poging(en)?)( ?\d)?",
        "(word|g|w|r)? ?[1-7]",
        "(my )?(open(er|ing)|start(er|ing)?)( word| guess)?",
        _beginning_with(f"{_ORDINAL}|1st|2nd|3rd|[456]th"),
    ),
    Topic.SECRET: _any_of(
        _containing("answer|solution|secret|target|lösung|solución|wort|mot|palabra"),
        _ending_in("word|parola|woord|palavra") + "( of the day)?",
        _ending_in("réponse|respuesta|resposta|antwoord") + "( of the day)?",
    ),
}

_SCORE_WORD = _any_of(
    "scores?|scored|results?|outcome|solved|won|got",
    "guess(es|ed)?|try|tries|attempts?|turns|rows|goes|moves",
    "ergebnis|punkte|punktzahl|versuchen?",
    "intentos|puntuación|resultado|pontuação",
    "essais|résultat|tentativ(es|as|i)|risultato|punteggio",
    "pogingen|beurten|resultaat",
)
# These can stand around a score word without making it the score of something else.
_FILLER_WORD = _any_of(
    "wordle|nyt|game|puzzle|my|your|the|today|todays|s|daily|final|total|max",
    "#|n|no|nr|num|number|count|[0-7]",
    "how|many|what|was|is|did|do|you|i|it|in|to|of|out|for|if|or|until",
    "get|take|took|taken|used|needed|made|required|solve|win|enter|correct|winning",
    "x|fail|failed|loss|miss|missed|lost|dnf",
    "anzahl|der|de|di|aantal|número|nombre|numero",
)
_OTHER_GAME = _any_of(
    "nerdle|dordle|quordle|octordle|sedecordle|duotrigordle|worldle|heardle|globle|tradle|framed",
    "primel|mathler|squabble|absurdle|lewdle|taylordle|termo|sutom|wördle|connections|strands",
)
_GUESS_NUMBER = re.compile(f"(?P<digit>[1-7])|(?P<ordinal>{_ORDINAL})")
_AROUND_A_NAME = re.compile(
    r"""
      (?: ['’]s? )? [ _:-]+ \(? (?: scores? | results? | guesses | tries | attempts ) \)? $
    | ^ (?: scores? | results? ) [ _:-]+
    """,
    re.VERBOSE | re.IGNORECASE,
)
_CAMEL_CASE_JOIN = re.compile("(?<=[a-z])(?=[A-Z])")
_WORD_OR_HASH = re.compile(r"[^\W_]+|#")
_LONGEST_HEADING = 60


def _words_of(heading: str) -> list[str]:
    """Split a heading into lower-case words, at spaces, punctuation and camelCase boundaries."""
    heading = composed(heading[:_LONGEST_HEADING])
    spaced = _CAMEL_CASE_JOIN.sub(" ", heading)
    return _WORD_OR_HASH.findall(spaced.lower())


def topic_of(heading: str) -> Topic | None:
    """Return what a heading says that its column holds, or None if we don't know the heading."""
    words = " ".join(_words_of(heading))
    for topic, pattern in _HEADINGS_BY_TOPIC.items():
        if pattern.fullmatch(words):
            return topic
    return None


def names_a_score(heading: str) -> bool:
    """Whether a column's heading clearly says that the column holds Wordle scores.

    It does if it is just `Wordle`, or if every word other than filler such as `my` or `number of`
    is a word for a score. So `Number of guesses` qualifies, and `Golf score` doesn't.
    """
    words = _words_of(heading)
    if words in (["wordle"], ["my", "wordle"], ["nyt", "wordle"]):
        return True
    # "Guess 2" heads a column of second guesses, but "Guesses/6" is a score out of six.
    is_word_and_number = len(words) == 2 and words[1].isdigit()
    if is_word_and_number and "/" not in heading:
        return False
    main_words = [word for word in words if not _FILLER_WORD.fullmatch(word)]
    return bool(main_words) and all(map(_SCORE_WORD.fullmatch, main_words))


def name_in(heading: str) -> str:
    """Return the player whom a heading such as `Ana` or `Ana's score` may name, or else ""."""
    if names_a_score(heading) or names_another_game(heading):
        return ""
    name = _AROUND_A_NAME.sub("", heading[:_LONGEST_HEADING]).strip()
    return name if topic_of(name) is None and topic_of(heading) is not Topic.OTHER else ""


def labels_a_summary(cell: str) -> bool:
    """Whether a cell, such as `Average`, says that its row sums up the others."""
    return bool(_SUMMARY_LABEL.fullmatch(" ".join(_words_of(cell))))


def names_another_game(text: str) -> bool:
    """Whether a text mentions a similar game, such as Quordle, and doesn't also mention Wordle."""
    words = _words_of(text)
    return "wordle" not in words and any(map(_OTHER_GAME.fullmatch, words))


def guess_number_in(heading: str) -> int:
    """Return which guess a heading names, such as 2 for `Second try`, or 0 if it doesn't say."""
    match = _GUESS_NUMBER.search(heading.lower())
    if not match:
        return 0
    if match["digit"]:
        return int(match["digit"])
    return _ORDINALS.index(match["ordinal"]) + 1
