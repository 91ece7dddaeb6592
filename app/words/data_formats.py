"""Reading word lists in two formats that programs keep them in: JSON and Hunspell's."""

import json
import re
from typing import NamedTuple

from core import GameError

WORD_KEYS = ("word", "term", "answer", "solution")
"""The keys under which an object keeps its word."""

_MOST_LISTS_NAMED = 5

# In a Hunspell dictionary, a word's flags follow a slash, and its notes a tab or a code like "po:".
_FLAGGED_WORD = re.compile(r"^[^\s/]++/\S", re.MULTILINE)
_END_OF_A_HUNSPELL_WORD = re.compile(r"[/\t]| \w\w:")
# The fraction of lines that must have flags, for a text to count as a Hunspell dictionary. Fewer
# are needed if the first line is a count of the words, since that is strong evidence in itself.
_MIN_FLAGGED_FRACTION = 0.5
_MIN_FLAGGED_FRACTION_AFTER_A_COUNT = 0.05


class HunspellWords(NamedTuple):
    """The entries of a Hunspell dictionary, without their flags."""

    words: list[str]
    names: list[str]
    """The proper names and abbreviations, which are recognised by their capital letters."""


def read_json(text: str) -> list[str] | None:
    """Return the words of a JSON list, or the keys of an object. Return None if it isn't JSON.

    Raise `GameError` if it is JSON of another shape.
    """
    if not text.lstrip().startswith(("[", "{")):
        return None
    try:
        document = json.loads(text)
    except (RecursionError, ValueError):
        return None
    items = _unwrapped(document)
    # An object such as {"answers": [...], "guesses": [...]} has lists' names as keys, not words.
    if isinstance(items, dict) and items and all(map(_is_list_of_words, items.values())):
        names = ", ".join(list(items)[:_MOST_LISTS_NAMED])
        raise GameError(f"it has several lists ({names}): save one by itself")
    words = [_word_of(item) for item in items]  # looping over an object gives its keys
    return [word for word in words if word != ""]


def _unwrapped(document: list[object] | dict[str, object]) -> list[object] | dict[str, object]:
    """Return the inner list or object of a one-key wrapper such as `{"words": [...]}`.

    Return any other JSON document unchanged.
    """
    if isinstance(document, dict) and len(document) == 1:
        [value] = document.values()
        if isinstance(value, list | dict):
            return value
    return document


def _is_list_of_words(value: object) -> bool:
    """Whether a JSON value is a list in which every item is a string of letters."""
    if not isinstance(value, list):
        return False
    return all(isinstance(item, str) and item.isalpha() for item in value)


def _word_of(item: object) -> str:
    """Return the word in one item of a JSON word list, or an empty string if it has no text.

    The item may be `"crane"`, `{"word": "crane"}` or `["crane", 12]`. Raise `GameError` for a list
    or an object of any other shape.
    """
    word = item
    if isinstance(item, dict):
        named_words = [value for key, value in item.items() if key.lower() in WORD_KEYS]
        if named_words:
            word = named_words[0]
    elif isinstance(item, list):
        is_word_with_number = len(item) == 2 and not isinstance(item[1], str)  # not two words
        if is_word_with_number:
            word = item[0]
    if isinstance(word, dict | list):  # no word could be taken out of it
        raise GameError('JSON must be one list of words, such as ["crane", "slate"]')
    return word.strip() if isinstance(word, str) else ""


def read_hunspell(text: str) -> HunspellWords | None:
    """Return the entries of a Hunspell spelling dictionary, or None if the text isn't one.

    Such a .dic file has a count on its first line, and then entries such as `crane/SM`, where the
    letters after the slash are flags for the word's inflections. The flags are dropped.

    A text counts as such a dictionary if enough of its lines have flags. Fewer are needed if it
    begins with a count, since that is good evidence in itself.
    """
    lines = [line for line in text.splitlines() if _is_hunspell_entry(line)]
    begins_with_a_count = bool(lines) and lines[0].strip().isdigit()
    min_fraction = (
        _MIN_FLAGGED_FRACTION_AFTER_A_COUNT if begins_with_a_count else _MIN_FLAGGED_FRACTION
    )
    flagged_count = len(_FLAGGED_WORD.findall(text))
    if flagged_count == 0 or flagged_count < min_fraction * len(lines):
        return None
    if begins_with_a_count:
        del lines[0]
    entries = [_END_OF_A_HUNSPELL_WORD.split(line)[0].strip() for line in lines]
    return _separate_names(entries)


def _is_hunspell_entry(line: str) -> bool:
    """Whether a line of a Hunspell dictionary is an entry, and not blank or a comment.

    A comment is indented, or begins with `#` or `/`.
    """
    return bool(line) and not line[0].isspace() and not line.startswith(("#", "/"))


def _separate_names(entries: list[str]) -> HunspellWords:
    """Split a dictionary's entries into ordinary words and proper names, by their capitalisation.

    Normally any capital letter marks a name. If most entries are capitalised, as German nouns are,
    a name must be entirely in upper case. If every entry is in upper case, none is a name.
    """
    if all(entry.isupper() for entry in entries):
        return HunspellWords(words=entries, names=[])
    capitalised = [entry for entry in entries if not entry.islower()]
    most_are_capitalised = len(capitalised) > len(entries) / 2

    def is_name(entry: str) -> bool:
        return entry.isupper() if most_are_capitalised else _has_a_capital(entry)

    return HunspellWords(
        words=[entry for entry in entries if not is_name(entry)],
        names=[entry for entry in entries if is_name(entry)],
    )


def _has_a_capital(entry: str) -> bool:
    return entry != entry.lower()
