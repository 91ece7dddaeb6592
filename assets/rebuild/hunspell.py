"""The short words of a Hunspell dictionary: its stems, with their suffixes and prefixes.

The .dic file has stems with flags. Each flag names a group of affixes in the .aff file.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

# These settings name the flags of forms that aren't words by themselves.
_NOT_ALONE = ("NEEDAFFIX", "ONLYINCOMPOUND", "FORBIDDENWORD")
# A flag is one character, unless the FLAG setting says that it is two, or a number.
_FLAG_PATTERNS = {"long": "..", "num": r"\d+"}
_NOTHING = "0"  # an affix's way of stripping or adding no letters
_START_OF_NOTES = re.compile(r"\t| \w\w:")  # on a stem's line, such as " po:noun"


class _Form(NamedTuple):
    word: str
    flags: frozenset[str]


class _Affix(NamedTuple):
    strip: str
    add: str
    condition: str
    """A pattern that the end of the word must match, or for a prefix its start."""
    flags: frozenset[str]
    """The flags of the form that it makes."""


class Dictionary:
    """A .dic file, with the .aff file beside it."""

    def __init__(self, path: Path) -> None:
        _count, *self._stem_lines = _read_lines(path)
        rows = [line.split() for line in _read_lines(path.with_suffix(".aff"))]
        rows = [row for row in rows if len(row) > 1]
        settings = {row[0]: row[1] for row in rows}
        self._flag_pattern = _FLAG_PATTERNS.get(settings.get("FLAG", ""), ".")
        self._not_alone = {settings[name] for name in _NOT_ALONE if name in settings}
        self._suffixes = self._read_affixes(rows, "SFX")
        self._prefixes = self._read_affixes(rows, "PFX")

    def _read_affixes(self, rows: list[list[str]], wanted: str) -> dict[str, list[_Affix]]:
        """Return the suffixes or the prefixes, by the flag of their group."""
        affixes = defaultdict(list)
        for kind, flag, *rule in rows:
            if kind != wanted or len(rule) < 3:
                continue
            strip, addition, condition = rule[:3]
            if strip in ("Y", "N"):  # this line only opens a group
                continue
            add, flags = self._read_form(addition)
            affixes[flag].append(
                _Affix(strip.strip(_NOTHING), add.strip(_NOTHING), condition, flags)
            )
        return affixes

    def _read_form(self, text: str) -> _Form:
        """Read some letters, which may have a slash and flags after them."""
        word, _, flags = text.partition("/")
        return _Form(word, frozenset(re.findall(self._flag_pattern, flags)))

    def forms(self, longest: int) -> Iterator[tuple[str, bool]]:
        """Yield each word of up to so many letters, and whether it is a stem."""
        for line in filter(str.strip, self._stem_lines):
            stem = self._read_form(_START_OF_NOTES.split(line)[0].strip())
            for form in self._inflected(stem, longest):
                if self._not_alone.isdisjoint(form.flags):
                    yield form.word, form.word == stem.word

    def _inflected(self, stem: _Form, longest: int) -> Iterator[_Form]:
        """Yield a stem with up to two suffixes, and each of those with a prefix."""
        one_suffix = list(self._suffixed(stem, longest))
        two_suffixes = [longer for form in one_suffix for longer in self._suffixed(form, longest)]
        for form in [stem, *one_suffix, *two_suffixes]:
            if len(form.word) <= longest:
                yield form
                yield from self._prefixed(_Form(form.word, stem.flags | form.flags), longest)

    def _suffixed(self, form: _Form, longest: int) -> Iterator[_Form]:
        for flag in form.flags:
            for suffix in self._suffixes.get(flag, ()):
                if not form.word.endswith(suffix.strip):
                    continue
                word = form.word.removesuffix(suffix.strip) + suffix.add
                if len(word) <= longest and re.search(f"{suffix.condition}$", form.word):
                    yield _Form(word, suffix.flags)

    def _prefixed(self, form: _Form, longest: int) -> Iterator[_Form]:
        for flag in form.flags:
            for prefix in self._prefixes.get(flag, ()):
                if not form.word.startswith(prefix.strip):
                    continue
                word = prefix.add + form.word.removeprefix(prefix.strip)
                if len(word) <= longest and re.match(prefix.condition, form.word):
                    yield _Form(word, prefix.flags)


def _read_lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8-sig").splitlines()
