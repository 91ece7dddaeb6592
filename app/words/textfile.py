"""Text files as people save them, in whatever encoding their editor chose."""

from charset_normalizer import from_bytes

from core import GameError
from core.letters import visible

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_MESS = 1  # the library's usual limit takes rows of coloured squares for noise


def decode(data: bytes) -> str:
    """With plain line breaks, and nothing invisible. Raises `GameError`."""
    text = from_bytes(data, cp_isolation=_ENCODINGS, threshold=_MESS).best()
    if text is None:
        raise GameError("it isn't a text file in an encoding that can be told: save it as UTF-8")
    return visible(str(text)).replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
