"""Unicode normalization of letters, shared by typing, word search and the word-file reader."""

import re
from unicodedata import combining, normalize

# Marks, soft hyphens, joiners and selectors, which come along with text from a chat or a page.
_INVISIBLE = re.compile(
    "[\xad\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]"
)
# Greek and Hebrew write these letters differently at the end of a word.
_FINAL_FORMS = {
    "\N{GREEK SMALL LETTER FINAL SIGMA}": "\N{GREEK SMALL LETTER SIGMA}",
    "\N{HEBREW LETTER FINAL KAF}": "\N{HEBREW LETTER KAF}",
    "\N{HEBREW LETTER FINAL MEM}": "\N{HEBREW LETTER MEM}",
    "\N{HEBREW LETTER FINAL NUN}": "\N{HEBREW LETTER NUN}",
    "\N{HEBREW LETTER FINAL PE}": "\N{HEBREW LETTER PE}",
    "\N{HEBREW LETTER FINAL TSADI}": "\N{HEBREW LETTER TSADI}",
}
_DOT_ABOVE = "\N{COMBINING DOT ABOVE}"
# Unicode doesn't take these apart into a letter and an accent.
_BASE_LETTERS = {"ı": "i", "ł": "l", "ø": "o", "đ": "d"}
# Composing takes quadratic time in a run of accents, so only the first eight are kept.
_LONG_RUN_OF_ACCENTS = re.compile("([\u0300-\u036f]{8})[\u0300-\u036f]+")


def visible(text: str) -> str:
    """Return text without its invisible characters."""
    return text if text.isascii() else _INVISIBLE.sub("", text)


def composed(text: str) -> str:
    """Return text in Unicode's composed form (NFC), without invisible characters.

    A letter and its accents become one character where Unicode has one. An absurdly long run of
    accents is cut short first.
    """
    shortened = _LONG_RUN_OF_ACCENTS.sub(r"\1", visible(text))
    return normalize("NFC", shortened)


def has_dotless_i(alphabet: str) -> bool:
    """Whether an alphabet is like Turkish, where i and dotless i each have their own capital."""
    return "ı" in alphabet or "ğ" in alphabet


def fold(text: str, alphabet: str = "") -> str:
    """Normalize text for comparison: lower case, with each variant of a letter in its plain form.

    Ligatures, wide letters and word-final forms are replaced, unless they are letters of `alphabet`
    in their own right. Accents are kept. With a Turkish alphabet, I becomes a dotless i.
    """
    if has_dotless_i(alphabet):
        text = text.replace(f"I{_DOT_ABOVE}", "i").replace("I", "ı")
    if text.isascii():
        return text.lower()
    text = composed(text).replace("İ", "i").lower()
    for character in set(text).difference(alphabet):
        text = text.replace(character, _plain_form(character))
    return normalize("NFC", text)


def _plain_form(character: str) -> str:
    """Return the ordinary spelling of a ligature, a wide letter or a word-final form.

    A stray combining dot is dropped, and any other character is returned unchanged.
    """
    if character == _DOT_ABOVE:
        return ""
    if character.isalpha():
        character = normalize("NFKC", character).lower()
    return _FINAL_FORMS.get(character, character)


def capital(text: str) -> str:
    """Return text in upper case, leaving any letter that wouldn't convert back to itself.

    For example, ß stays as it is, because its upper case is SS.
    """
    return "".join(
        letter.upper() if letter.upper().lower() == letter.lower() else letter for letter in text
    )


def unaccented(text: str) -> str:
    """Return text with every accent taken off."""
    decomposed = normalize("NFD", text)
    return "".join(
        _BASE_LETTERS.get(letter, letter) for letter in decomposed if not combining(letter)
    )
