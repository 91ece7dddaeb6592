"""The short words of a Hunspell dictionary: its stems, with their suffixes and prefixes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

NOT_ALONE = ("NEEDAFFIX", "ONLYINCOMPOUND", "FORBIDDENWORD")


class Affix(NamedTuple):
    strip: str
    add: str
    condition: str
    flags: frozenset[str]
    """Those of the word that it makes."""


class Dictionary:
    def __init__(self, path: Path) -> None:
        self.stems = path.read_text(encoding="utf-8-sig").splitlines()[1:]
        text = path.with_suffix(".aff").read_text(encoding="utf-8-sig")
        lines = [fields for line in text.splitlines() if len(fields := line.split()) > 1]
        settings = {fields[0]: fields[1] for fields in lines}
        self.flag = {"long": "..", "num": r"\d+"}.get(settings.get("FLAG", ""), ".")
        self.not_alone = {settings[name] for name in NOT_ALONE if name in settings}
        self.suffixes: dict[str, list[Affix]] = defaultdict(list)
        self.prefixes: dict[str, list[Affix]] = defaultdict(list)
        for kind, flag, *rule in lines:
            # The line that opens a group has Y or N where a rule has what it strips.
            if kind in ("SFX", "PFX") and len(rule) > 2 and rule[0] not in ("Y", "N"):
                add, flags = self.split(rule[1])
                affix = Affix(rule[0].strip("0"), add.strip("0"), rule[2], flags)
                (self.suffixes if kind == "SFX" else self.prefixes)[flag].append(affix)

    def split(self, entry: str) -> tuple[str, frozenset[str]]:
        word, _, flags = entry.partition("/")
        return word, frozenset(re.findall(self.flag, flags))

    def forms(self, longest: int) -> Iterator[tuple[str, bool]]:
        """Each word of up to so many letters, and whether it is a stem."""
        for line in filter(str.strip, self.stems):
            stem, flags = self.split(re.split(r"\t| \w\w:", line)[0].strip())
            for word, own in self.inflected(stem, flags, longest):
                if self.not_alone.isdisjoint(own):
                    yield word, word == stem

    def inflected(
        self, stem: str, flags: frozenset[str], longest: int
    ) -> Iterator[tuple[str, frozenset[str]]]:
        once = list(self.suffixed(stem, flags, longest))
        twice = [form for word, own in once for form in self.suffixed(word, own, longest)]
        for word, own in (stem, flags), *once, *twice:
            if len(word) <= longest:
                yield word, own
                yield from self.prefixed(word, flags | own, longest)

    def suffixed(
        self, word: str, flags: frozenset[str], longest: int
    ) -> Iterator[tuple[str, frozenset[str]]]:
        for flag in flags:
            for strip, add, condition, own in self.suffixes.get(flag, ()):
                kept = len(word) - len(strip)
                fits = kept + len(add) <= longest and word.endswith(strip)
                if fits and re.search(f"{condition}$", word):
                    yield word[:kept] + add, own

    def prefixed(
        self, word: str, flags: frozenset[str], longest: int
    ) -> Iterator[tuple[str, frozenset[str]]]:
        for flag in flags:
            for strip, add, condition, own in self.prefixes.get(flag, ()):
                made = add + word.removeprefix(strip)
                if len(made) <= longest and word.startswith(strip) and re.match(condition, word):
                    yield made, own
