"""Text files as people save them, in whatever encoding their editor chose."""

from typing import NamedTuple

from core import GameError
from core.words.letters import visible

_UNICODE = [
    *("ascii", "utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be"),
]
_OLD = ["windows-1250", "windows-1251", "windows-1252", "windows-1253", "windows-1254"]
_UNREADABLE = "it isn't a text file in an encoding that can be told: save it as UTF-8"


class Decoded(NamedTuple):
    text: str
    """It has plain line breaks, and nothing invisible."""
    old_encoding: str
    """The encoding's name, which is empty for Unicode. Any other is a guess, to be told."""


def decode(data: bytes) -> Decoded:
    """Raises `GameError` if the bytes aren't text."""
    import chardet  # It is slow to load, and most runs read no file.

    encoding = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_UNICODE + _OLD, no_match_encoding=None
    )["encoding"]
    if encoding is None:
        raise GameError(_UNREADABLE)
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise GameError(_UNREADABLE) from None
    text = visible(text).replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    return Decoded(text, "" if encoding.lower() in _UNICODE else encoding)
