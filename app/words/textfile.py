"""Text files as people save them, in whatever encoding their editor chose."""

from charset_normalizer import from_bytes

from core import GameError
from core.words.letters import visible

_UNICODE, _WESTERN = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"], "cp1252"
_NOISE = 1.2  # the library's usual limit takes a chat's squares and invisible marks for noise
_USUAL_NOISE = 0.2


def decode(data: bytes) -> str:
    """With plain line breaks, and nothing invisible. Raises `GameError`."""
    readings = from_bytes(data, cp_isolation=[*_UNICODE, _WESTERN], threshold=_NOISE)
    text = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
    if text is None or (text.encoding == _WESTERN and text.chaos > _USUAL_NOISE):
        raise GameError("it isn't a text file in an encoding that can be told: save it as UTF-8")
    return visible(str(text)).replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
