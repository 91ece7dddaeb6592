"""Decoding a text file, in whatever encoding its editor chose."""

import string
from typing import NamedTuple

from core import GameError
from core.words.letters import visible

_UNICODE_ENCODINGS = [
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-le",
    "utf-32-be",
]
# These are for Central European, Cyrillic, Western European, Greek and Turkish text.
_OLD_ENCODINGS = ["windows-1250", "windows-1251", "windows-1252", "windows-1253", "windows-1254"]
# Detection takes a millisecond, which adds up over the thousands of files in Slack's export.
_PLAIN_ASCII = string.printable.encode()
_DOS_END_OF_FILE = "\x1a"
_UNREADABLE = "it isn't a text file in an encoding that can be told: save it as UTF-8"


class Decoded(NamedTuple):
    """A file's text, and the encoding that it was taken to be in."""

    text: str
    """The text, with Unix line endings and without invisible characters."""
    old_encoding: str
    """The name of a legacy encoding such as Windows-1252, or an empty string for Unicode.

    A legacy encoding is only a guess, so the player should be told about it.
    """


def decode(data: bytes) -> Decoded:
    """Detect the encoding of some bytes, and decode them. Raise `GameError` if they aren't text."""
    is_plain_ascii = data.isascii() and not data.translate(None, delete=_PLAIN_ASCII)
    encoding = "ascii" if is_plain_ascii else _detect_encoding(data)
    if encoding is None:
        raise GameError(_UNREADABLE)
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise GameError(_UNREADABLE) from None
    text = visible(text)  # drops invisible characters, such as a zero-width space
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = text.rstrip(_DOS_END_OF_FILE)
    is_unicode = encoding.lower() in _UNICODE_ENCODINGS
    return Decoded(text, old_encoding="" if is_unicode else encoding)


def _detect_encoding(data: bytes) -> str | None:
    import chardet  # It is slow to load, and most runs read no file.

    detected = chardet.detect(
        data,
        max_bytes=len(data) + 1,  # examine all of the data, and not only its beginning
        include_encodings=_UNICODE_ENCODINGS + _OLD_ENCODINGS,
        no_match_encoding=None,
    )
    return detected["encoding"]
