"""Short definitions from WordNet's database files.

WordNet's unit is the synset: some words that share one meaning, with a gloss that explains it.
"""

import re
from collections import Counter, defaultdict
from math import log, sqrt
from pathlib import Path
from typing import NamedTuple, Self

from .files import read

# The parts of speech by the names of their files, in the order that breaks ties.
_PARTS_BY_FILE = {"noun": "noun", "adj": "adjective", "verb": "verb", "adv": "adverb"}
_PARTS_BY_DIGIT = {"1": "noun", "2": "verb", "3": "adjective", "4": "adverb", "5": "adjective"}
_OFFSET_LENGTH = 8  # digits, with which a synset's line begins

# Usage pointers to "ethnic slur", "obscenity" and "disparagement", and glosses that say as much.
_COARSE = re.compile(
    r";u (06718862|07124340|06717170) "
    r"|\|[^\"]*\b(obscene|vulgar (slang|term)|ethnic slur|derogatory|disparaging|pejorative"
    r"|offensive (term|name|word)|slang for sexual|sexual intercourse)"
)

_PLANTS = "20"  # the number of the lexicographer file that holds them
_SPECIALIZED = {";c", ";u"}  # pointers to a field, such as law, or to a usage, such as slang

_START_OF_EXAMPLE = re.compile(r'[;:,]\s*(?:e\.g\.,? )?"')
_PARENTHESIS = re.compile(r"\s*\([^()]*\)")
# Where a long gloss may be cut, cleanest first, with the shortest text worth keeping.
_BOUNDARIES = (
    (r"[;:]| --", 15),
    (r" (that|which|who|whose|where|when|but|especially|usually|often|typically|such as)\b", 40),
    (r" (having|used|consisting|containing|with(?! or| and))\b", 40),
)
_DANGLING_WORD = re.compile(
    r"\b(a|an|the|and|or|but|of|in|on|to|by|for|from|with|as|at|is|are|so|that)$"
)


class Sense(NamedTuple):
    """One meaning of a word."""

    part: str
    """Its part of speech."""
    gloss: str


class Synset(NamedTuple):
    """A group of words that share one meaning in WordNet, without its definition."""

    topic: str
    """The number of its broad category, such as plants, which WordNet calls a lexicographer file.
    """
    is_verb: bool
    words: list[str]
    """Its words, the commonest first."""
    sense_ids: list[str]
    """For each word, which of that word's senses in the topic this is, counted from zero."""
    link_count: int
    """How many pointers it has to other synsets."""
    is_specialized: bool
    """Whether it belongs to a special field or usage, such as law or slang."""

    @classmethod
    def parse(cls, head: str) -> Self:
        """Parse the part of a line of a WordNet data file that comes before the `|` and the gloss.

        Its fields are an offset, a topic, a part of speech, the number of words in hexadecimal,
        each word with its sense's id, the number of pointers to other synsets, and those pointers.
        """
        _offset, topic, kind, hexadecimal_size, *fields = head.split()
        end_of_words = 2 * int(hexadecimal_size, 16)  # each word is followed by its sense's id
        # Some adjectives have a marker such as "(p)" after them.
        words = [word.partition("(")[0] for word in fields[0:end_of_words:2]]
        return cls(
            topic=topic,
            is_verb=kind == "v",
            words=words,
            sense_ids=fields[1:end_of_words:2],
            link_count=int(fields[end_of_words]),
            is_specialized=not _SPECIALIZED.isdisjoint(fields),
        )


def familiarity(word: str, synset: Synset, tags: int) -> float:
    """Score how likely a WordNet synset, which is one meaning, is to be a word's everyday sense.

    `tags` is how often WordNet's sample texts use the word in this sense. That isn't enough by
    itself, because most long words occur once or never, so properties of the synset are scored too.
    The weights were fitted to about 380 answers whose everyday senses were model-labelled.
    """
    position = synset.words.index(word)
    score = 2 * sqrt(tags)
    score += 1.4 * log(1 + synset.link_count)  # a familiar idea has many links to others
    score -= 1.4 * log(1 + position)  # CHASSIS is only the eleventh word for a human body
    if synset.sense_ids[position] == "0":  # the lexicographers thought of this sense first
        score += 0.5
    if synset.topic == _PLANTS:  # APRICOT is the fruit before it is the tree
        score -= 1.5
    if synset.is_verb:  # verbs have more links than other words, however rare they are
        score -= 1
    if synset.is_specialized:
        score -= 1
    return score


class WordNet:
    """The meanings of words in the WordNet database, without proper names and offensive senses."""

    def __init__(self, folder: Path) -> None:
        """Read every word's senses and irregular forms from a folder of WordNet's files."""
        self.irregular: dict[str, list[tuple[str, str]]] = defaultdict(list)
        """For each irregular form, its base words and their parts of speech."""
        self._familiarity_of_senses: dict[str, dict[Sense, float]] = defaultdict(dict)
        """For each word, a score for each of its senses. The everyday sense scores highest."""
        self._tag_counts = _read_tag_counts(folder / "cntlist.rev")
        """How often WordNet's sample texts use each sense of each word."""
        for name, part in _PARTS_BY_FILE.items():
            self._read_senses(folder / f"index.{name}", folder / f"data.{name}", part)
            self._read_irregular_forms(folder / f"{name}.exc", part)

    def best(self, word: str, *parts: str) -> Sense | None:
        """Return a word's most familiar sense, among these parts of speech if any are given."""
        scores = self._familiarity_of_senses.get(word, {})
        senses = [sense for sense in scores if not parts or sense.part in parts]
        return max(senses, key=lambda sense: scores[sense], default=None)

    def _read_senses(self, index: Path, data: Path, part: str) -> None:
        """Read and score every word's senses for one part of speech, leaving out names and slurs.

        The `index` file has a line for each word, which ends with the offsets of its synsets (its
        meanings). The `data` file has a line for each synset, which begins with its offset.
        """
        lines_by_offset = {line[:_OFFSET_LENGTH]: line for line in _database_lines(data)}
        for entry in _database_lines(index):
            word, _, sense_count, *fields = entry.split()
            offsets = fields[-int(sense_count) :]  # the last fields, one for each sense
            for sense_number, offset in enumerate(offsets, 1):
                line = lines_by_offset[offset]
                head, gloss = line.split(" | ", 1)
                synset = Synset.parse(head)
                # The index is all in lower case, but the synset keeps a name's capital letters.
                is_name = word not in synset.words
                if is_name or _COARSE.search(line):
                    continue
                uses_in_sample_texts = self._tag_counts[word, part, sense_number]
                score = familiarity(word, synset, uses_in_sample_texts)
                sense = Sense(part, gloss.strip())
                self._familiarity_of_senses[word].setdefault(sense, score)

    def _read_irregular_forms(self, path: Path, part: str) -> None:
        """Add to `irregular` from a file with lines of a form and its bases: `geese goose`."""
        for line in _database_lines(path):
            form, *bases = line.split()
            self.irregular[form] += [(base, part) for base in bases if base != form]


def _read_tag_counts(path: Path) -> Counter[tuple[str, str, int]]:
    """Read how often each sense of each word occurs in WordNet's sample texts.

    The counts are keyed by the word, its part of speech and the number of the sense. The line
    `dog%1:05:00:: 1 42` gives 42 for ("dog", "noun", 1). The digit after `%` is the part of speech.
    """
    counts: Counter[tuple[str, str, int]] = Counter()
    for line in _database_lines(path):
        key, sense_number, count = line.split()
        word, code = key.split("%")
        counts[word, _PARTS_BY_DIGIT[code[0]], int(sense_number)] += int(count)
    return counts


def _database_lines(path: Path) -> list[str]:
    """Return the lines of a database file, without the indented licence at its top."""
    return [line for line in read(path).splitlines() if not line.startswith(" ")]


def shorten(gloss: str, limit: int) -> str:
    """Shorten a WordNet definition, called a gloss, to at most `limit` characters.

    Its quoted examples are always removed. If it is still too long, its parentheses are removed,
    and then it is cut at the end of a clause or, failing that, after a word.
    """
    without_examples = _START_OF_EXAMPLE.split(gloss)[0]
    gloss = without_examples.strip(" ;:").replace("`", "'")
    if len(gloss) > limit:
        gloss = _PARENTHESIS.sub("", gloss).strip()
    if len(gloss) <= limit:
        return gloss
    return _cut_at_clause(gloss, limit) or _cut_at_word(gloss, limit)


def _cut_at_clause(gloss: str, limit: int) -> str | None:
    """Cut a definition at a clause boundary so that it has at most `limit` characters.

    The types of boundary in `_BOUNDARIES` are tried from the cleanest, and the longest prefix that
    fits is returned. A prefix is rejected if it is too short, or ends in a word such as `of`.
    Return None if no prefix is acceptable.
    """
    for boundary, min_length in _BOUNDARIES:
        prefixes = [gloss[: match.start()].rstrip(" ,") for match in re.finditer(boundary, gloss)]
        for prefix in reversed(prefixes):
            if min_length <= len(prefix) <= limit and not _DANGLING_WORD.search(prefix):
                return prefix
    return None


def _cut_at_word(gloss: str, limit: int) -> str:
    """Cut a definition after a whole word and add `...`, within `limit` characters in all."""
    room = limit - len("...")
    with_next_character = gloss[: room + 1]  # which shows whether the last word is whole
    return with_next_character.rsplit(" ", 1)[0] + "..."
