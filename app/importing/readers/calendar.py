"""The names of months and weekdays, in the languages that we have words for and their kin."""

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


def _abbreviations(names: str, shortest: int) -> set[str]:
    """Each of these names, whole and cut to any length from `shortest` up."""
    return {name[:end] for name in names.split() for end in range(shortest, len(name) + 1)}


_MONTH_NUMBERS = {
    name: number
    for number, names in enumerate(_MONTHS, 1)
    for name in _abbreviations(names, shortest=3)
    if name != "jui"  # It begins both juin and juillet.
}


def _words(text: str) -> list[str]:
    unaccented = _ACCENTS.sub("", normalize("NFD", text.lower()))
    return re.findall(r"[^\W\d_]+", unaccented)


def month_in(text: str) -> int | None:
    """The number of the month that this text names, if it names just one."""
    months = {_MONTH_NUMBERS[word] for word in _words(text) if word in _MONTH_NUMBERS}
    if len(months) > 1:
        months.discard(_MARCH)  # "mar" is also Tuesday, in Spanish, French and Italian.
    return months.pop() if len(months) == 1 else None


def are_weekdays(cells: list[str]) -> bool:
    """Whether all of these are the names of weekdays, in one language."""
    words = {word for cell in cells for word in _words(cell)} - {"feira"}
    return any(words <= _abbreviations(names, shortest=2) for names in _WEEKDAYS)
