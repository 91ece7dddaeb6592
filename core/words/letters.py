"""What a letter is. Typing, the finder and the reader of word files all ask here."""

import re
from unicodedata import combining, normalize

# Marks, soft hyphens, joiners and selectors, which come along with text from a chat or a page.
_INVISIBLE = re.compile(
    "[\xad\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]"
)
_FINAL_FORMS = dict(
    zip("\u03c2\u05da\u05dd\u05df\u05e3\u05e5", "\u03c3\u05db\u05de\u05e0\u05e4\u05e6", strict=True)
)
_ACCENTED = {"ı": "i", "ł": "l", "ø": "o", "đ": "d"}  # which Unicode doesn't take apart
_LONGEST_RUN = re.compile("([\u0300-\u036f]{8})[\u0300-\u036f]+")  # composing is quadratic in it


def visible(text: str) -> str:
    return text if text.isascii() else _INVISIBLE.sub("", text)


def composed(text: str) -> str:
    return normalize("NFC", _LONGEST_RUN.sub(r"\1", visible(text)))


def has_dotless_i(alphabet: str) -> bool:
    """Turkish and its neighbours, where the dotted and the dotless i each have their capital."""
    return "ı" in alphabet or "ğ" in alphabet


def fold(text: str, alphabet: str = "") -> str:
    """In lower case, with one form for each letter. Any form that the alphabet has is left be."""
    if has_dotless_i(alphabet):
        text = text.replace("I\u0307", "i").replace("I", "ı")
    if text.isascii():
        return text.lower()
    text = composed(text).replace("İ", "i").lower()
    for letter in set(text).difference(alphabet):
        plain = normalize("NFKC", letter).lower() if letter.isalpha() else letter
        plain = "" if letter == "\u0307" else _FINAL_FORMS.get(plain, plain)
        if plain != letter:
            text = text.replace(letter, plain)
    return normalize("NFC", text)


def capital(text: str) -> str:
    """Upper case, except for letters that it would lose: ß would be two, and a dotless i an I."""
    return "".join(
        letter.upper() if letter.upper().lower() == letter.lower() else letter for letter in text
    )


def unaccented(text: str) -> str:
    return "".join(_ACCENTED.get(c, c) for c in normalize("NFD", text) if not combining(c))
