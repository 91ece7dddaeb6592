"""Short definitions from WordNet's database files."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

# File name -> part of speech, in the order that breaks ties.
PARTS = {"noun": "noun", "adj": "adjective", "verb": "verb", "adv": "adverb"}
SENSE_KEY_PARTS = {"1": "noun", "2": "verb", "3": "adjective", "4": "adverb", "5": "adjective"}

# Usage pointers to "ethnic slur", "obscenity" and "disparagement", and glosses that say as much.
COARSE = re.compile(
    r";u (06718862|07124340|06717170) "
    r"|\|[^\"]*\b(obscene|vulgar (slang|term)|ethnic slur|derogatory|disparaging|pejorative"
    r"|offensive (term|name|word)|slang for sexual|sexual intercourse)"
)

# Where a long gloss may be cut, cleanest first, with the shortest text worth keeping.
BOUNDARIES = (
    (r"[;:]| --", 15),
    (r" (that|which|who|whose|where|when|but|especially|usually|often|typically|such as)\b", 40),
    (r" (having|used|consisting|containing|with(?! or| and))\b", 40),
)
DANGLING = re.compile(r"\b(a|an|the|and|or|but|of|in|on|to|by|for|from|with|as|at|is|are|so|that)$")


class Sense(NamedTuple):
    part: str
    gloss: str


def records(path: Path) -> Iterator[str]:
    """The lines of a database file, without the indented licence at its top."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return (line for line in lines if not line.startswith(" "))


def shorten(gloss: str, limit: int) -> str:
    """Fit a gloss into `limit` characters, losing the least important text first."""
    gloss = re.split(r'[;:,]\s*(?:e\.g\.,? )?"', gloss)[0].strip(" ;:").replace("`", "'")
    if len(gloss) > limit:
        gloss = re.sub(r"\s*\([^()]*\)", "", gloss).strip()
    if len(gloss) <= limit:
        return gloss
    for boundary, shortest in BOUNDARIES:
        heads = (gloss[: match.start()].rstrip(" ,") for match in re.finditer(boundary, gloss))
        if fits := [h for h in heads if shortest <= len(h) <= limit and not DANGLING.search(h)]:
            return fits[-1]
    return gloss[: limit - 2].rsplit(" ", 1)[0] + "..."


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.senses: dict[str, list[Sense]] = defaultdict(list)
        self.irregular: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self.tags: Counter[tuple[str, Sense]] = Counter()

        counts: Counter[tuple[str, str, int]] = Counter()
        for line in records(folder / "cntlist.rev"):
            key, rank, count = line.split()
            word, code = key.split("%")
            counts[word, SENSE_KEY_PARTS[code[0]], int(rank)] += int(count)

        for name, part in PARTS.items():
            synsets = {line[:8]: line for line in records(folder / f"data.{name}")}
            for line in records(folder / f"index.{name}"):
                word, _, size, *rest = line.split()
                for number, offset in enumerate(rest[-int(size) :], 1):
                    synset = synsets[offset]
                    head, gloss = synset.split(" | ", 1)
                    # The index is lower-cased; only the synset shows whether this is a name.
                    if word in re.split(r"[ (]", head)[4:] and not COARSE.search(synset):
                        sense = Sense(part, gloss.strip())
                        self.senses[word].append(sense)
                        self.tags[word, sense] = counts[word, part, number]
            for line in records(folder / f"{name}.exc"):
                form, *bases = line.split()
                self.irregular[form] += [(base, part) for base in bases if base != form]

    def best(self, word: str, *parts: str) -> Sense | None:
        """The sense most often tagged in WordNet's corpus, among `parts` if any are given."""
        senses = [s for s in self.senses.get(word, ()) if not parts or s.part in parts]
        return max(senses, key=lambda sense: self.tags[word, sense], default=None)
