"""Text files as people save them, in whatever encoding their editor chose."""

import codecs

from core import GameError

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Marks, soft hyphens and joiners, which come along with text pasted from a web page.
_INVISIBLE = "\ufeff\xad\u200b\u200c\u200d\u200e\u200f\u2060"


def decode(data: bytes) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252. Raises `GameError` for a file that isn't text."""
    marked = [encoding for mark, encoding in _MARKS.items() if data.startswith(mark)]
    if marked:
        encodings = marked[:1]
    elif b"\0" in data:  # UTF-16 without a mark has a zero byte in each space and line break
        encodings = ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        for char in _INVISIBLE:
            text = text.replace(char, "")
        if all(char.isprintable() or char.isspace() or char == "\x1a" for char in set(text)):
            return text.rstrip("\x1a")
    raise GameError("it isn't a text file")
