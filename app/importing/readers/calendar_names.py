"""Recognising the names of months and weekdays, in English and other European languages."""

import re
from unicodedata import normalize

_MONTHS = (
    "january januar janner enero janvier gennaio januari janeiro",
    "february februar febrero fevrier febbraio februari fevereiro",
    "march marz maerz mrz marzo mars maart mrt marco marts",
    "april abril avril aprile",
    "may mai mayo maggio mei maio maj",
    "june juni junio juin giugno junho",
    "july juli julio juillet luglio julho",
    "august agosto aout augustus augusti",
    "september septiembre setiembre septembre settembre setembro",
    "october oktober octubre octobre ottobre outubro",
    "november noviembre novembre novembro",
    "december dezember diciembre decembre dicembre dezembro desember",
)
_WEEKDAYS = (
    "monday tuesday wednesday thursday friday saturday sunday",
    "montag dienstag mittwoch donnerstag freitag samstag sonnabend sonntag",
    "lunes martes miercoles jueves viernes sabado domingo",
    "lundi mardi mercredi jeudi vendredi samedi dimanche",
    "lunedi martedi mercoledi giovedi venerdi sabato domenica",
    "maandag dinsdag woensdag donderdag vrijdag zaterdag zondag",
    "segunda terca quarta quinta sexta sabado domingo",
)
_MARCH = 3
_ACCENTS = re.compile("[\u0300-\u036f]")
_LETTERS = re.compile(r"[^\W\d_]+")


def _abbreviations(names: str, shortest: int) -> set[str]:
    """Return every prefix of these space-separated names that has at least `shortest` letters.

    For example, `march` with a `shortest` of 3 gives `mar`, `marc` and `march`.
    """
    abbreviations: set[str] = set()
    for name in names.split():
        abbreviations.update(name[:length] for length in range(shortest, len(name) + 1))
    return abbreviations


def _month_numbers() -> dict[str, int]:
    """Return a map from every name and abbreviation of a month to its number, from 1 to 12."""
    numbers = {}
    for number, names in enumerate(_MONTHS, start=1):
        for name in _abbreviations(names, shortest=3):
            numbers[name] = number
    del numbers["jui"]  # It begins both juin and juillet.
    return numbers


_MONTH_NUMBERS = _month_numbers()


def _unaccented_words(text: str) -> list[str]:
    """Return the words of a text, in lower case and without their accents."""
    decomposed = normalize("NFD", text.lower())
    return _LETTERS.findall(_ACCENTS.sub("", decomposed))


def month_in(text: str) -> int | None:
    """Return the number of the month that this text names, if it names just one."""
    months = {_MONTH_NUMBERS[word] for word in _unaccented_words(text) if word in _MONTH_NUMBERS}
    if len(months) > 1:
        months.discard(_MARCH)  # "mar" is also Tuesday, in Spanish, French and Italian.
    return months.pop() if len(months) == 1 else None


def are_weekdays(cells: list[str]) -> bool:
    """Whether all of these cells hold the names of weekdays, in one language."""
    words = set(_unaccented_words(" ".join(cells)))
    words.discard("feira")  # Portuguese has it after each working day, as in segunda-feira.
    return any(words <= _abbreviations(names, shortest=2) for names in _WEEKDAYS)
