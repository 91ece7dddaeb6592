"""Reading a player's own word list, in whatever shape they saved it."""

import re
import unicodedata
from collections import Counter
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from app.words.data_formats import read_hunspell, read_json
from app.words.handwritten import read_handwritten
from app.words.source_code import read_source_code
from app.words.textfile import Decoded, decode
from core import GameError
from core.phrases import counted
from core.words.language import LENGTH
from core.words.letters import composed, fold

_MEGABYTE = 1024 * 1024
MAX_BYTES = 64 * _MEGABYTE
MOST_LETTERS = 48
"""The most letters in an alphabet, which fill four rows of the keyboard grid."""

# Words beyond these lengths aren't offered as a length to choose.
_SHORTEST_WORD = 2
_LONGEST_WORD = 30
_DOMINANT_LENGTH_FRACTION = 0.75
"""The fraction of a file's words that must have one length for it to be chosen automatically."""
# From a list of mixed lengths, the five-letter words are taken if there are enough of them: either
# this many, or this ratio to the number of words of the commonest length.
_ENOUGH_FIVE_LETTER_WORDS = 100
_ENOUGH_FIVE_LETTER_RATIO = 0.1
_MAX_FOREIGN_FRACTION = 0.1
"""The largest fraction of a list that may be left out for having foreign letters."""
_WORDS_SAMPLED_FOR_THE_SCRIPT = 5000
_TURKISH_LETTERS_PER_CAPITAL_I = 0.1
"""A text is Turkish if it has more Turkish letters than this for each capital I."""
_EXAMPLES_SHOWN = 3

_MARKDOWN_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # A chat puts these around a list.
_DOCUMENT_SIGNATURES = (
    b"PK\3\4",  # zip, which today's Office files are
    b"PK\5\6",  # an empty zip
    b"%PDF-",
    b"\xd0\xcf\x11\xe0",  # older Office files
    b"{\\rtf",
    b"\x1f\x8b",  # gzip
)


class BadWordFile(GameError):
    """A file that gives no word list. The message names the cause."""


class SkipReason(Enum):
    """A reason that something in a file isn't taken as a word."""

    DUPLICATE = auto()
    OTHER_LENGTH = auto()
    DIGITS_OR_SIGNS = auto()
    PHRASE = auto()
    FOREIGN_LETTERS = auto()
    NAME = auto()
    HEADING = auto()


class WordFile(NamedTuple):
    """The words that a file gave, and an account of what was left out."""

    words: tuple[str, ...]
    """The distinct words in the file's order, normalised to lower case and all of one length."""
    skipped: dict[SkipReason, int]
    """How many entries were left out for each reason that applies."""
    examples: tuple[str, ...] = ()
    """A few of the skipped entries if most of the file was skipped, and otherwise none."""
    old_encoding: str = ""
    """The file's encoding, unless that is Unicode."""

    @property
    def summary(self) -> str:
        """A line that counts the words taken and skipped, with a warning if most were skipped."""
        summary = f"{counted(len(self.words), 'word')} taken"
        if self.skipped:
            reasons = [self._describe(reason, count) for reason, count in self.skipped.items()]
            summary += f"; {sum(self.skipped.values()):,} skipped: {', '.join(reasons)}"
        if self.old_encoding:
            summary += f"; read as {self.old_encoding}"
        most_were_skipped = bool(self.examples)  # examples are kept only in that case
        if most_were_skipped:
            examples = ", ".join(repr(example[:_LONGEST_WORD]) for example in self.examples)
            return f"MOST OF THIS FILE WAS SKIPPED, such as {examples}. {summary}"
        return summary

    def _describe(self, reason: SkipReason, count: int) -> str:
        """Return a phrase such as `2 duplicates` for the entries skipped for one reason."""
        phrases = {
            SkipReason.DUPLICATE: counted(count, "duplicate"),
            SkipReason.OTHER_LENGTH: f"{count:,} not {len(self.words[0])} letters long",
            SkipReason.DIGITS_OR_SIGNS: f"{count:,} with digits or signs",
            SkipReason.PHRASE: counted(count, "phrase"),
            SkipReason.FOREIGN_LETTERS: f"{count:,} with foreign letters",
            SkipReason.NAME: counted(count, "name"),
            SkipReason.HEADING: counted(count, "heading"),
        }
        return phrases[reason]


class _Listing(NamedTuple):
    """What a file lists, before any of it has been checked."""

    entries: list[str]
    """The text at each position where a word is expected, normalised to lower case."""
    names: list[str]
    """The entries that a dictionary marks as names."""
    heading_count: int = 0


def read_words(path: Path, length: int | None = None) -> WordFile:
    """Read the word list in a file, taking the words of this length or else of its usual one.

    Raise `BadWordFile`, with a message that starts with the path, if it gives no usable list.
    """
    try:
        if path.is_dir():
            raise BadWordFile("it's a folder, not a file")
        if path.exists() and not (path.is_file() or path.is_fifo()):
            raise BadWordFile("it isn't an ordinary file")
        with path.open("rb") as file:
            # One byte beyond the limit is enough to show that the file is too big.
            return parse_words(file.read(MAX_BYTES + 1), length)
    except FileNotFoundError:
        cause = "there is no such file"
    except OSError as error:
        cause = f"it can't be read ({error.strerror})"
    except BadWordFile as error:
        cause = str(error)
    raise BadWordFile(f"{path}: {cause}")


def parse_words(data: bytes, length: int | None = None) -> WordFile:
    """Extract a word list from a file's bytes, and count what was left out for each reason.

    Only distinct, alphabetic words of one length are kept. That is `length` if it is given, and
    otherwise the file's usual length. Raise `BadWordFile` if there are no such words, or if the
    file's layout or word length is ambiguous.
    """
    try:
        text, old_encoding = _decode_list(data)
        listing = _read_listing(text)
    except GameError as error:
        raise BadWordFile(str(error)) from None

    # Narrow the entries down to the words that are kept, one test at a time.
    alphabetic = [entry for entry in listing.entries if entry.isalpha()]
    distinct = list(dict.fromkeys(alphabetic))
    in_main_script, in_other_scripts = _separate_foreign_words(
        distinct, _letters_of_other_scripts(distinct)
    )
    length = _choose_length(in_main_script, length)
    right_length = [word for word in in_main_script if len(word) == length]
    words, with_rare_letters = _separate_foreign_words(
        right_length, _letters_beyond_keyboard(right_length)
    )

    # Account for everything else. Duplicates and headings are only counted, and never quoted.
    not_alphabetic = [entry for entry in listing.entries if not entry.isalpha()]
    left_out = {
        SkipReason.OTHER_LENGTH: [word for word in in_main_script if len(word) != length],
        SkipReason.DIGITS_OR_SIGNS: [entry for entry in not_alphabetic if " " not in entry],
        SkipReason.PHRASE: [entry for entry in not_alphabetic if " " in entry],
        SkipReason.FOREIGN_LETTERS: in_other_scripts + with_rare_letters,
        SkipReason.NAME: listing.names,
    }
    counts = {SkipReason.DUPLICATE: len(alphabetic) - len(distinct)}
    counts |= {reason: len(entries) for reason, entries in left_out.items()}
    counts[SkipReason.HEADING] = listing.heading_count
    return WordFile(
        words=tuple(words),
        skipped={reason: count for reason, count in counts.items() if count},
        examples=_examples_if_mostly_skipped(left_out, taken_count=len(words)),
        old_encoding=old_encoding,
    )


def _examples_if_mostly_skipped(
    left_out: dict[SkipReason, list[str]], taken_count: int
) -> tuple[str, ...]:
    """Return a few of the entries that were skipped for the commonest reason.

    Return none unless the skipped entries outnumber the `taken_count` words that were kept.
    """
    groups = left_out.values()
    if sum(map(len, groups)) <= taken_count:
        return ()
    largest_group = max(groups, key=len)
    return tuple(largest_group[:_EXAMPLES_SHOWN])


def _decode_list(data: bytes) -> Decoded:
    """Return a word file's text. Raise `GameError` if it is too big, empty or not plain text."""
    if len(data) > MAX_BYTES:
        raise GameError(f"it's too big: the limit is {MAX_BYTES // _MEGABYTE} MB")
    if data.startswith(_DOCUMENT_SIGNATURES):
        raise GameError("it's a document or an archive: save the words as plain text")
    text, old_encoding = decode(data)
    if not text.strip():
        raise GameError("it's empty")
    text = _MARKDOWN_FENCE.sub("", composed(text))
    return Decoded(text, old_encoding)


def _read_listing(text: str) -> _Listing:
    """Detect the format of a word list, and return its entries, normalised to lower case.

    The formats are tried in order: JSON, source code, a Hunspell dictionary and a handwritten list.
    Only a Hunspell dictionary tells proper names apart, so the others have no `names`.
    """
    # In Turkish, the lower case of I is a dotless i. `fold` applies that rule if the alphabet
    # that it is given has that letter.
    alphabet = "ı" if _is_turkish(text) else ""
    for read in (read_json, read_source_code):
        entries = read(text)
        if entries is not None:
            return _Listing(_fold_all(entries, alphabet), names=[])
    if dictionary := read_hunspell(text):
        return _Listing(_fold_all(dictionary.words, alphabet), dictionary.names)
    handwritten = read_handwritten(fold(text, alphabet))
    return _Listing(handwritten.entries, names=[], heading_count=handwritten.heading_count)


def _is_turkish(text: str) -> bool:
    """Whether a text seems to be Turkish, in which a capital I stands for a dotless i.

    The Turkish letters are counted against the capital I's, so that a stray Turkish name in another
    language's list isn't enough.
    """
    turkish_letter_count = sum(text.count(letter) for letter in "İıĞğ")
    return turkish_letter_count > _TURKISH_LETTERS_PER_CAPITAL_I * text.count("I")


def _fold_all(entries: list[str], alphabet: str) -> list[str]:
    """Return the non-empty entries in lower case, with letter variants normalised by `fold`.

    They are joined and converted as one string, which is much faster than one at a time.
    """
    folded = fold("\0".join(entries), alphabet)
    return [entry for entry in folded.split("\0") if entry]


def _letters_of_other_scripts(words: list[str]) -> set[str]:
    """Return the letters in these words that aren't in their main script, such as Latin or Greek.

    The main script is the one that most of the letters belong to, in a sample of the words.
    """
    if all(map(str.isascii, words)):
        return set()
    step = len(words) // _WORDS_SAMPLED_FOR_THE_SCRIPT + 1
    letters_by_script: Counter[str] = Counter()
    for letter, count in Counter("".join(words[::step])).items():
        letters_by_script[_script_of(letter)] += count
    main_script = max(letters_by_script, key=lambda script: letters_by_script[script])
    return {letter for letter in set("".join(words)) if _script_of(letter) != main_script}


def _script_of(letter: str) -> str:
    """Return the first word of a letter's name in Unicode, such as `LATIN` or `CYRILLIC`."""
    return unicodedata.name(letter, "?").split()[0]


def _letters_beyond_keyboard(words: list[str]) -> set[str]:
    """Return the rarest letters of these words, if there are too many for the on-screen keyboard.

    These are all but the `MOST_LETTERS` commonest, so the result is usually empty.
    """
    letters = "".join(words)
    if len(set(letters)) <= MOST_LETTERS:
        return set()
    commonest_first = [letter for letter, _count in Counter(letters).most_common()]
    return set(commonest_first[MOST_LETTERS:])


def _separate_foreign_words(
    words: list[str], foreign_letters: set[str]
) -> tuple[list[str], list[str]]:
    """Split words into two lists: those with none of the `foreign_letters`, and those with any.

    A list that was gathered from real texts has a few foreign words by accident. But if over a
    tenth of the words have these letters, they are assumed to be deliberate, and all go in the
    first list.
    """
    if not foreign_letters:
        return words, []
    foreign = [word for word in words if not foreign_letters.isdisjoint(word)]
    kept = [word for word in words if foreign_letters.isdisjoint(word)]
    fewest_to_keep = (1 - _MAX_FOREIGN_FRACTION) * len(words)
    letters_are_deliberate = len(kept) < fewest_to_keep
    if letters_are_deliberate:
        return words, []
    return kept, foreign


def _choose_length(words: list[str], wanted: int | None) -> int:
    """Return the word length to take from a list: `wanted` if it is given, or else the usual one.

    The usual length is one that at least three quarters of the words have. Failing that, it is
    five, if enough words have five letters. Raise `BadWordFile` if no word has the wanted length,
    or no length can be chosen.
    """
    counts = {
        length: count
        for length, count in Counter(map(len, words)).items()
        if _SHORTEST_WORD <= length <= _LONGEST_WORD
    }
    if not counts:
        raise BadWordFile("it has no words")
    tally = ", ".join(f"{counts[length]:,} of {length} letters" for length in sorted(counts))
    if wanted is not None:
        if wanted not in counts:
            raise BadWordFile(f"it has no words of {wanted} letters, only {tally}")
        return wanted

    commonest = max(counts, key=lambda length: counts[length])
    if counts[commonest] >= _DOMINANT_LENGTH_FRACTION * sum(counts.values()):
        return commonest
    if _has_enough_five_letter_words(counts):
        return LENGTH
    raise BadWordFile(f"its words differ in length ({tally}): choose a length with --length")


def _has_enough_five_letter_words(counts_by_length: dict[int, int]) -> bool:
    """Whether five-letter words are numerous, either outright or beside the commonest length."""
    five_letter_count = counts_by_length.get(LENGTH, 0)
    if five_letter_count >= _ENOUGH_FIVE_LETTER_WORDS:
        return True
    ratio_to_commonest = five_letter_count / max(counts_by_length.values())
    return ratio_to_commonest >= _ENOUGH_FIVE_LETTER_RATIO
