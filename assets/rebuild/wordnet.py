"""Short definitions from WordNet's database files."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from math import log, sqrt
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

# The number of the lexicographer file that holds plants.
PLANTS = "20"
# Pointers to a field, such as law, or to a usage, such as slang.
SPECIALIZED = {";c", ";u"}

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


def lemmas(head: str) -> list[str]:
    """A synset's words, without the markers such as "(p)" that follow some adjectives."""
    _, _, _, size, *fields = head.split()
    return [lemma.split("(")[0] for lemma in fields[: 2 * int(size, 16) : 2]]


def familiarity(word: str, head: str, tags: int) -> float:
    """How likely a synset is to be the word's everyday sense, from its fields before the gloss.

    Most long words were tagged in WordNet's corpus once or never, and untagged senses are in no
    useful order, so the synset itself has to speak. The weights were fitted to about 380 answers
    whose everyday senses were model-labelled.
    """
    _, topic, kind, size, *fields = head.split()
    place = lemmas(head).index(word)
    links = int(fields[2 * int(size, 16)])
    return (
        2 * sqrt(tags)
        # A familiar idea has many links to others.
        + 1.4 * log(1 + links)
        # Synonyms are listed commonest first: CHASSIS is the eleventh word for a human body.
        - 1.4 * log(1 + place)
        # Within a file, the sense that the lexicographers entered first has the id 0.
        + 0.5 * (fields[2 * place + 1] == "0")
        # APRICOT is the fruit before it is the tree.
        - 1.5 * (topic == PLANTS)
        # Verbs have more links than other words, however rare they are.
        - (kind == "v")
        - (not SPECIALIZED.isdisjoint(fields))
    )


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.senses: dict[str, dict[Sense, float]] = defaultdict(dict)
        self.irregular: dict[str, list[tuple[str, str]]] = defaultdict(list)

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
                    if word in lemmas(head) and not COARSE.search(synset):
                        score = familiarity(word, head, counts[word, part, number])
                        self.senses[word].setdefault(Sense(part, gloss.strip()), score)
            for line in records(folder / f"{name}.exc"):
                form, *bases = line.split()
                self.irregular[form] += [(base, part) for base in bases if base != form]

    def best(self, word: str, *parts: str) -> Sense | None:
        """The word's most familiar sense, among `parts` if any are given."""
        senses = [s for s in self.senses.get(word, ()) if not parts or s.part in parts]
        return max(senses, key=lambda sense: self.senses[word][sense], default=None)
