"""Expanding a Hunspell spelling dictionary into its words, up to a given length.

The .dic file lists stems with flags. Each flag names a group of suffixes or prefixes, which the
.aff file defines.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

# These settings name the flags of forms that aren't words by themselves.
_NOT_STANDALONE_SETTINGS = ("NEEDAFFIX", "ONLYINCOMPOUND", "FORBIDDENWORD")
# A flag is one character, unless the FLAG setting says that it is two, or a number.
_FLAG_PATTERNS = {"long": "..", "num": r"\d+"}
_NOTHING = "0"  # an affix's way of stripping or adding no letters
_START_OF_NOTES = re.compile(r"\t| \w\w:")  # on a stem's line, such as " po:noun"


class _Form(NamedTuple):
    """A stem or an inflected word, with the flags that name the affixes that it can take."""

    word: str
    flags: frozenset[str]


class _Affix(NamedTuple):
    """A rule for one suffix or prefix: remove some letters, and attach others."""

    letters_removed: str
    letters_added: str
    condition: str
    """A pattern that the end of the word must match, or for a prefix its start."""
    flags: frozenset[str]
    """The flags of the form that it makes."""


class Dictionary:
    """A Hunspell spelling dictionary: a .dic file of stems, with its .aff file of affixes."""

    def __init__(self, path: Path) -> None:
        """Read the .dic file at `path`, and the .aff file beside it.

        A stem is written with flags, as in `walk/SD`. Each flag names some affixes that it takes.
        """
        _stem_count, *self._stem_lines = _read_lines(path)
        rows = [line.split() for line in _read_lines(path.with_suffix(".aff"))]
        rows = [row for row in rows if len(row) > 1]
        settings = {row[0]: row[1] for row in rows}  # from lines such as `FLAG long`
        flag_format = settings.get("FLAG", "")
        self._flag_pattern = _FLAG_PATTERNS.get(flag_format, ".")
        """A regular expression for one flag, which by default is any one character."""
        self._not_standalone_flags = {
            settings[name] for name in _NOT_STANDALONE_SETTINGS if name in settings
        }
        """The flags that mark a form as not being a word by itself."""
        self._suffixes = self._read_affixes(rows, "SFX")
        self._prefixes = self._read_affixes(rows, "PFX")

    def _read_affixes(self, rows: list[list[str]], affix_type: str) -> dict[str, list[_Affix]]:
        """Parse the suffix or prefix rules of an .aff file, and group them by their flag.

        `rows` are the file's lines, split into fields. `affix_type` is `SFX` for suffixes or `PFX`
        for prefixes. For example, the rule `SFX D y ied [^aeiou]y` has the flag D. It strips "y"
        and adds "ied", on condition that the word ends in a consonant and "y".
        """
        affixes = defaultdict(list)
        for directive, flag, *rule in rows:
            if directive != affix_type or len(rule) < 3:
                continue
            removed, addition, condition = rule[:3]
            is_header = removed in ("Y", "N")  # a line such as `SFX D Y 4` precedes a flag's rules
            if is_header:
                continue
            added, further_flags = self._read_form(addition)
            # The file writes "0" where there are no letters to remove or to add.
            removed = removed.strip(_NOTHING)
            added = added.strip(_NOTHING)
            affixes[flag].append(_Affix(removed, added, condition, further_flags))
        return affixes

    def _read_form(self, text: str) -> _Form:
        """Parse a text such as `walk/SD` into its letters and the set of flags after the slash."""
        word, _, flags = text.partition("/")
        return _Form(word, frozenset(re.findall(self._flag_pattern, flags)))

    def forms(self, longest: int) -> Iterator[tuple[str, bool]]:
        """Yield each stem or inflection of at most `longest` letters, and whether it is a stem."""
        for line in filter(str.strip, self._stem_lines):
            entry, *_notes = _START_OF_NOTES.split(line)  # as in `walk/SD po:verb`
            stem = self._read_form(entry.strip())
            for form in self._inflected(stem, longest):
                is_word_by_itself = self._not_standalone_flags.isdisjoint(form.flags)
                if is_word_by_itself:
                    yield form.word, form.word == stem.word

    def _inflected(self, stem: _Form, longest: int) -> Iterator[_Form]:
        """Yield a stem and its forms with one or two suffixes, each with and without its prefixes.

        Forms of more than `longest` letters are left out.
        """
        one_suffix = list(self._suffixed(stem, longest))
        two_suffixes = [longer for form in one_suffix for longer in self._suffixed(form, longest)]
        for form in [stem, *one_suffix, *two_suffixes]:
            if len(form.word) <= longest:
                yield form
                # A suffixed form can take its stem's prefixes, as well as any that its suffix adds.
                prefix_flags = stem.flags | form.flags
                yield from self._prefixed(_Form(form.word, prefix_flags), longest)

    def _suffixed(self, form: _Form, longest: int) -> Iterator[_Form]:
        """Yield each word of at most `longest` letters that is this form plus one suffix.

        Each of the form's flags names some suffixes that it can take. A suffix's `condition` is a
        regular expression that the end of the word must match.
        """
        for flag in form.flags:
            for suffix in self._suffixes.get(flag, ()):
                if not form.word.endswith(suffix.letters_removed):
                    continue
                word = form.word.removesuffix(suffix.letters_removed) + suffix.letters_added
                if len(word) <= longest and re.search(f"{suffix.condition}$", form.word):
                    yield _Form(word, suffix.flags)

    def _prefixed(self, form: _Form, longest: int) -> Iterator[_Form]:
        """Yield each word of at most `longest` letters that is this form plus one prefix.

        Each of the form's flags names some prefixes that it can take. A prefix's `condition` is a
        regular expression that the start of the word must match.
        """
        for flag in form.flags:
            for prefix in self._prefixes.get(flag, ()):
                if not form.word.startswith(prefix.letters_removed):
                    continue
                word = prefix.letters_added + form.word.removeprefix(prefix.letters_removed)
                if len(word) <= longest and re.match(prefix.condition, form.word):
                    yield _Form(word, prefix.flags)


def _read_lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8-sig").splitlines()
