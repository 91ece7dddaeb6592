"""Text files as people save them, in whatever encoding their editor chose."""

import codecs
import re

from core import GameError
from core.letters import visible

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# An old file doesn't say what its encoding is. Read as Windows-1252, another one gives a mixture
# of letters that no Western language has: each of these is one language's, with its loanwords.
_LOANS = "àáâäçèéêëíîïñóôöùúûü"
_WESTERN = [
    set(own)
    for own in (_LOANS + "ßœæåÿ", _LOANS + "ãõªº", _LOANS + "ìò", "æøåäöüéèêóòôà", "áéíóúýþðæö")
]
_PUNCTUATION = "\xa0\xad‘’‚“”„«»–—…•·´€£©®™°§¡¿"
_STRAYS = 0.005


class NotUTF8(GameError):
    """Text in an encoding that can't be told from others."""


def decode(data: bytes) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252. Raises `GameError` for any other file."""
    marked = [encoding for mark, encoding in _MARKS.items() if data.startswith(mark)]
    if not marked and b"\0" in data:  # UTF-16 has a zero byte in each space and line break
        marked = ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    text = visible(data.decode(marked[0], "replace") if marked else _eight_bit(data))
    signs = set(text)
    if (marked and "\ufffd" in signs) or not all(
        c.isprintable() or c.isspace() or c == "\x1a" for c in signs
    ):
        raise GameError("it isn't a text file")
    return text.rstrip("\x1a")


def _eight_bit(data: bytes) -> str:
    """UTF-8 where it can be, since a file put together from others may have lines of both."""
    text = data.decode("utf-8-sig", "surrogateescape")
    old: list[str] = []

    def reread(line: re.Match[str]) -> str:
        old.append(line[0].encode("utf-8", "surrogateescape").decode("cp1252", "replace"))
        return old[-1]

    if re.search("[\udc80-\udcff]", text):
        text = re.sub("(?<![^\r\n])[^\r\n\udc80-\udcff]*+[\udc80-\udcff][^\r\n]*+", reread, text)
        if not re.search("[\0-\b]", text) and not _is_western("\n".join(old).lower()):
            raise NotUTF8(
                "it's in an older encoding, whose letters can't be told: save it as UTF-8"
            )
    return text


def _is_western(text: str) -> bool:
    foreign = [sign for sign in re.findall(r"[^\0-\x7f]", text) if sign not in _PUNCTUATION]
    strays = min(sum(sign not in letters for sign in foreign) for letters in _WESTERN)
    strays += len(re.findall("[a-z][¡¿£©®°§][a-z]", text))
    only_accents = len(foreign) > 4 * len(re.findall("[a-z]", text)) + 3
    return not only_accents and strays <= _STRAYS * len(foreign)
