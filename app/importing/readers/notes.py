"""Reading notes that have a date or a puzzle's number, and then that day's guesses below it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby

from app.importing.readers.calendar_names import are_weekdays, month_in
from app.importing.readers.dates import (
    DateCell,
    detect_order,
    looks_like_a_date,
    puzzles_by_order,
)
from app.importing.readers.findings import (
    ONLY_SCORE,
    Found,
    FoundItem,
    Remark,
    Skipped,
    WordGame,
    quoted,
)
from app.importing.readers.questions import Answers
from app.importing.readers.recaps import has_recap
from core import GameError
from core.games.squares import HEADING
from core.history.newspaper import LAST_NUMBER, TRIES, Result

_FLAGS = re.VERBOSE | re.IGNORECASE
_WORD = r"[^\W\d_]{5} \b"
_GUESSES = re.compile(
    rf"""
    [^\w⬛⬜🟨🟩🟧🟦]*+                     # a bullet, but not the squares of a share text
    (?: (?: guess [ ]? )? [1-6] \W++ )?     # the turn's number
    (?P<words> {_WORD} (?: [ ,>→-]++ {_WORD} )*+ )
    (?: [ ]? \( [^)]* \) )? \W*             # a note in brackets, squares or a tick
    """,
    _FLAGS,
)
_SPACED_LETTERS = re.compile(r"(?:[^\W\d_] ){4}[^\W\d_]")
_MISTYPED_GUESS = re.compile(r"[\W\d]*+(?:[^\W\d_]{4}|[^\W\d_]{6})")
_ANSWER = re.compile(
    rf"""
    \b (?: answer | solution | word )
    (?: [ ]was | [ ]is | [ ]?[:=-] ) \W*+
    (?P<word> {_WORD} )
    """,
    _FLAGS,
)
_LOSS = re.compile(r"\W*+ (?: x | fail | failed | lost | loss | dnf ) \b | ❌", _FLAGS)
_SCORE = re.compile(r"(?<! [\w/] ) (?P<score> [1-6X] ) /6 (?P<hard> \* )? (?! [\d/] )", _FLAGS)
_HARD_MODE = re.compile(r"\bhard mode\b|\(hard\)", re.IGNORECASE)
_PUZZLE_NUMBER = re.compile(
    r"""
    (?: (?: wordle | puzzle | game | day | no\.? ) [ ]? \#? | \# | ^ (?= [\d,.]{2,5} $ ) )
    (?P<digits> \d [,. ] \d{3} | \d{1,4} )
    (?! \d | [-/.] \d )                     # which would make it the start of a date
    """,
    _FLAGS,
)
_WORD_AFTER_THE_DAY = re.compile(rf"\d (?P<gap> \W+ ) (?P<word> {_WORD} ) \W* $", _FLAGS)
_ANOTHER_GAME = re.compile(r"\W*+\w*dle\W++\d", re.IGNORECASE)  # as in "Quordle 738"
_CELL_SEPARATORS = set(",;|\t")
_DECORATION = " \t-–—=*_:[]()>•"
_LONGEST_LINE = 80
_SAMPLED_CHARACTERS = 20_000
_MIN_FRACTION_UNDERSTOOD = 0.6
"""The fraction of a text's lines that must be days or guesses. The rest may be comments."""
_ASSUMED_WON = Remark("no answer or score is noted, so a sixth guess is taken to have won")


@dataclass
class _Entry:
    """What is noted about one day's game."""

    line: int
    heading: str
    guesses: list[str] = field(default_factory=list)
    answer: str = ""
    score: str = ""
    """A figure from 1 to 6, or X for a loss. It is empty if none is noted."""
    hard: bool = False
    last_guess_line: int | None = None
    has_adjacent_guesses: bool = False
    """If not, the writer may leave an empty line after every guess."""
    is_ended: bool = False
    """Whether an empty line, a weekday or another game has marked the end of the guesses."""
    fault: str = ""
    unread: list[FoundItem] = field(default_factory=list)

    def add(self, line: int, text: str) -> None:
        """Take in one of the lines below the heading."""
        if not text:
            self.is_ended = self.is_ended or self.has_adjacent_guesses
            return
        is_outcome = self.note_outcome(text)
        guesses = _guesses_in(text)
        if self.guesses and not guesses and _begins_something_else(text):
            self.is_ended = True
        if guesses and not self.is_ended and not _ANSWER.search(text):
            self.guesses += guesses
            self.has_adjacent_guesses = len(guesses) > 1 or self.last_guess_line == line - 1
            self.last_guess_line = line
        elif is_outcome:
            return
        elif _MISTYPED_GUESS.fullmatch(text) and not self.is_ended:
            self.fault = f"{quoted(text)} isn't a word of five letters"
        elif any(map(str.isalnum, text)):
            remark = Remark("it isn't one of a day's guesses, so it isn't read")
            self.unread.append(FoundItem(f"line {line}", remark))

    def note_outcome(self, text: str) -> bool:
        """Note any answer, score or mode in a line, and return whether it has one."""
        answer = _ANSWER.search(text)
        score = _SCORE.search(text)
        is_loss = bool(_LOSS.match(text))
        is_hard = bool(_HARD_MODE.search(text) or (score and score["hard"]))
        if answer:
            self.answer = answer["word"].lower()
        if score:
            self.score = score["score"].upper()
        if is_loss:
            self.score = "X"
        self.hard = self.hard or is_hard
        return bool(answer or score or is_loss or is_hard)


def _begins_something_else(line: str) -> bool:
    """Whether a line is a heading that gives no puzzle of Wordle, such as `Saturday`."""
    if len(line) > _LONGEST_LINE:
        return False
    is_weekday = any(map(str.isalpha, line)) and are_weekdays([line])
    return is_weekday or bool(_ANOTHER_GAME.match(line))


def is_notes(text: str) -> bool:
    """Whether most of a text is days on lines of their own, with guesses on the lines below."""
    sample = text[:_SAMPLED_CHARACTERS]
    lines = [line.strip() for line in sample.split("\n")]
    filled = [line for line in lines if any(map(str.isalnum, line))]
    guess_line_count = sum(1 for line in filled if _guesses_in(line))
    if guess_line_count < len(filled) / 4:  # a day may also have a score and a comment
        return False
    may_be_a_chat = bool(HEADING.search(sample)) or has_recap(sample)
    if may_be_a_chat and _has_mostly_lone_words(filled):
        return False
    headings = list(filter(_is_heading, filled))
    if any(map(_is_a_row_of_a_table, headings)):
        return False
    day_count = len(headings)
    outcome_count = sum(1 for line in filled if _ANSWER.search(line) or _LOSS.match(line))
    understood = guess_line_count + day_count + outcome_count
    return day_count > 0 and understood >= _MIN_FRACTION_UNDERSTOOD * len(filled)


def _has_mostly_lone_words(lines: list[str]) -> bool:
    """Whether most words of five letters stand alone, as a chat's names do, and not in runs."""
    word_counts = [len(_guesses_in(line)) for line in lines]
    runs = [sum(counts) for has_words, counts in groupby(word_counts, key=bool) if has_words]
    return runs.count(1) > len(runs) / 2


def _is_a_row_of_a_table(heading: str) -> bool:
    """Whether a day has a word in a cell beside it, as in a table with a row for each guess."""
    beside = _WORD_AFTER_THE_DAY.search(heading)
    return beside is not None and not _CELL_SEPARATORS.isdisjoint(beside["gap"])


def read_notes(text: str, today: date, answers: Answers) -> Iterator[FoundItem]:
    """Yield the game of each day in the notes.

    Raise `AmbiguousDates` if the dates could be read two ways, and `GameError` if the notes seem
    to list only answers.
    """
    entries = _split_into_entries(text)
    games = [entry for entry in entries if entry.guesses]
    if games and all(len(entry.guesses) == 1 and entry.score != "1" for entry in games):
        raise GameError("it has one word for each day, so it lists answers and not guesses")
    unnumbered = [entry for entry in games if _number_in(entry.heading) is None]
    dates = [DateCell(entry.line, _date_in(entry.heading)) for entry in unnumbered]
    order = answers.dates or detect_order(dates, today)
    for entry in entries:
        if entry.guesses or entry.score:
            for found in _read_entry(entry, order):
                yield FoundItem(f"line {entry.line}", found)
        yield from entry.unread


def _split_into_entries(text: str) -> list[_Entry]:
    """Return an entry for each heading. Whatever stands above the first is a title."""
    entries: list[_Entry] = []
    for number, whole_line in enumerate(text.split("\n"), start=1):
        line = whole_line.strip()
        if not _is_heading(line):
            if entries:
                entries[-1].add(number, line)
            continue
        is_below_a_heading = bool(entries) and entries[-1].line == number - 1
        if is_below_a_heading and _completes(entries[-1].heading, line):
            entries[-1].heading += f" | {line}"
        else:
            entries.append(_Entry(number, heading=line))
        entries[-1].note_outcome(line)
    return entries


def _completes(heading: str, next_line: str) -> bool:
    """Whether a line has the date of the puzzle whose number is in the heading above it."""
    return _number_in(heading) in puzzles_by_order(_date_in(next_line)).values()


def _guesses_in(line: str) -> list[str]:
    """Return the words on a line, in lower case, if it has nothing but guesses."""
    if len(line) > _LONGEST_LINE:
        return []
    if _SPACED_LETTERS.fullmatch(line):
        line = line.replace(" ", "")
    match = _GUESSES.fullmatch(line)
    return re.findall(r"\w+", match["words"].lower()) if match else []


def _is_heading(line: str) -> bool:
    """Whether a line gives a day, by its date or by its puzzle's number."""
    if len(line) > _LONGEST_LINE or _guesses_in(line):
        return False
    return _number_in(line) is not None or looks_like_a_date(_date_in(line))


def _date_in(heading: str) -> str:
    return _SCORE.sub("", heading).strip(_DECORATION + "#")


def _number_in(heading: str) -> int | None:
    """Return the puzzle's number in a heading such as `Wordle 1,234` or `#957`, or None."""
    text = heading.strip(_DECORATION).replace("# ", "")
    number = _PUZZLE_NUMBER.search(text)
    if not number:
        return None
    rest = text[: number.start()] + text[number.end() :]
    puzzle = int(re.sub(r"\D", "", number["digits"]))
    if not looks_like_a_date(_date_in(text)):
        return puzzle
    # Beside a date, it may be the day of the month, or the player's own count of their games.
    return puzzle if puzzle in puzzles_by_order(_date_in(rest)).values() else None


def _read_entry(entry: _Entry, order: str) -> list[Found]:
    """Return a day's game and any remark on it, or the reason for skipping it."""
    puzzle = _number_in(entry.heading)
    if puzzle is None:
        puzzle = puzzles_by_order(_date_in(entry.heading)).get(order)
    if puzzle is None:
        return [Skipped(f"{quoted(entry.heading)} isn't a whole date, with its year")]
    if not 0 <= puzzle <= LAST_NUMBER:
        return [Skipped(f"{quoted(entry.heading)} isn't a day that had a puzzle")]
    if entry.fault:
        return [Skipped(entry.fault)]

    guesses = tuple(entry.guesses)
    beside = _WORD_AFTER_THE_DAY.search(entry.heading)
    if beside and not month_in(beside["word"]) and beside["word"].lower() not in guesses:
        word = quoted(beside["word"])
        return [Skipped(f"{word} may be a guess or the answer: put it on a line of its own")]
    if entry.score == "X" and not (entry.answer and guesses):
        return [Result(puzzle, won=False, turns=TRIES, hard=entry.hard), ONLY_SCORE]
    if not guesses:
        return [Result(puzzle, won=True, turns=int(entry.score), hard=entry.hard), ONLY_SCORE]
    if entry.score.isdigit() and int(entry.score) != len(guesses):
        return [Skipped(f"its guesses don't add up to the score {entry.score}/{TRIES}")]
    game = WordGame(puzzle, guesses, secret=entry.answer or guesses[-1], hard=entry.hard)
    if len(guesses) == TRIES and not entry.answer and not entry.score:
        return [game, _ASSUMED_WON]
    return [game]
