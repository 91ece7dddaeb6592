"""Reading the recap that Discord's own Wordle posts each day, with yesterday's scores by name.

A recap has no puzzle number, so its games are dated by the day on which it was posted:

    Your group is on a 4 day streak! 🔥 Here are yesterday's results:
    👑 3/6: @Ana
    5/6: @Ben Ng <@297641031401209857>
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from app.importing.readers.dates import DateCell, detect_order, puzzles_by_order
from app.importing.readers.findings import FoundItem, Skipped, WordGame, quoted, safe_name
from app.importing.readers.questions import Answers
from core.history.newspaper import LAST_NUMBER, TRIES, Result

# The apostrophe may be straight, curly or escaped.
_OPENING = re.compile(r"Here are yesterday\S{0,6}s results|Nobody got yesterday\S{0,6}s Wordle")
_SCORE_LINE = re.compile(
    r"""
    \W*+ (?: crown \W*+ )?      # the best score has a crown, which may be written :crown:
    (?P<score> [1-6X] ) /6 [\\*]*+ :
    (?P<players> .* )
    """,
    re.VERBOSE | re.IGNORECASE,
)
# Discord's names have no @ in them, but may have spaces.
_MENTION = re.compile(r"<@!?(?P<id>\d+)>|@(?P<name>(?:[^@<]|<(?!@))+)")
_MARKDOWN_ESCAPE = re.compile(r"\\(?=[\W_])")
_NAMES_OF_NOBODY = {"unknown", "unknown-user", "deleted user"}
_APP_NAME = re.compile(r"Wordle(?:#\d{4})?(?! #?\d[\d,.]* [\dX]/)")
_NUMBER_AFTER_A_NAME = re.compile(r"#\d{4}$")
_TIME = re.compile(r"\d:\d\d")
_DATE_IN_FIGURES = re.compile(r"\b\d\d?[-/.]\d\d?[-/.]\d{2,4}\b(?=,? (?:at )?\d\d?[:.]\d\d)")

_LONGEST_RECAP = 4000  # characters, which is Discord's limit on a message
_CHARACTERS_ABOVE = 600
"""How far above a recap its date is looked for. The app's other messages may come between."""
_LINES_OF_A_HEADER = 3
"""Copied text has "Wordle", "APP" and the time on a line each."""
_HOW_TO_DATE = "write the full date in its place, or export the chat with DiscordChatExporter"


class Recap(NamedTuple):
    """One day's recap, and its place in the file."""

    place: str
    posted: str
    """When it was posted, as the file writes that. It is empty if the file doesn't say."""
    text: str
    line: int = 0


class _Mention(NamedTuple):
    """A player in a recap, who has either a name or an id."""

    name: str
    member_id: str


def has_recap(text: str) -> bool:
    return "yesterday" in text and bool(_OPENING.search(text))  # the first test is much quicker


def read_recaps_in_text(text: str, today: date, answers: Answers) -> Iterator[FoundItem]:
    """Yield the results in the recaps of a chat that was copied, or exported as plain text."""
    recaps = list(_find_recaps(text))
    if recaps:
        yield from read_recaps(recaps, today, answers, _DATE_IN_FIGURES.findall(text))


def _find_recaps(text: str) -> Iterator[Recap]:
    line = 1
    previous_start = 0
    for opening in _OPENING.finditer(text):
        start = opening.start()
        line += text.count("\n", previous_start, start)
        above = text[max(previous_start, start - _CHARACTERS_ABOVE) : start]
        body = text[start : start + _LONGEST_RECAP]
        yield Recap(f"line {line}", _time_of_posting(above), body, line)
        previous_start = start


def _time_of_posting(text_above: str) -> str:
    """Return the date or time in the header above a recap, or an empty string if it has none."""
    lines = [line for line in text_above.split("\n") if line.strip()]
    for index in reversed(range(len(lines))):
        before_recap = lines[index].partition("Your group")[0]
        posted = _APP_NAME.sub("", before_recap).replace("APP", "").strip(" \t[]—–-:*")
        if not _TIME.search(posted) and not puzzles_by_order(posted):
            continue
        header = lines[max(index + 1 - _LINES_OF_A_HEADER, 0) : index + 1]
        is_the_apps = any(_APP_NAME.search(line) for line in header)
        is_next_to_recap = index >= len(lines) - 2  # the last line is the recap's own start
        return posted if is_the_apps or is_next_to_recap else ""
    return ""


def read_recaps(
    recaps: list[Recap], today: date, answers: Answers, other_dates: Sequence[str] = ()
) -> Iterator[FoundItem]:
    """Yield each player's result in these recaps.

    Raise `AmbiguousDates` if their dates could have the day or the month first, and the chat's
    `other_dates` don't settle that either.
    """
    cells = [DateCell(recap.line, recap.posted) for recap in recaps]
    is_order_needed = any(len(set(puzzles_by_order(cell.text).values())) > 1 for cell in cells)
    if is_order_needed:
        cells += [DateCell(0, text) for text in dict.fromkeys(other_dates)]
    order = answers.dates or detect_order(cells, today)
    for recap in recaps:
        puzzle_when_posted = puzzles_by_order(recap.posted).get(order)
        if puzzle_when_posted is None or not 1 <= puzzle_when_posted <= LAST_NUMBER:
            yield FoundItem(recap.place, Skipped(_why_undated(recap)))
        else:
            yield from _read_recap(recap, puzzle_when_posted - 1)


def _why_undated(recap: Recap) -> str:
    if not recap.posted:
        return "Discord's recap has no date above it: copy it with the line that has its date"
    posted = quoted(recap.posted)
    if puzzles_by_order(recap.posted):
        return f"Discord's recap is dated {posted}, which isn't a day that had a puzzle"
    return f"Discord's recap is dated {posted}, without a day, month and year: {_HOW_TO_DATE}"


def _read_recap(recap: Recap, puzzle: int) -> Iterator[FoundItem]:
    """Yield the result of each player in a recap, or the reason for leaving it out."""
    scores = list(_scores_in(recap.text))
    if not scores:
        yield FoundItem(recap.place, Skipped("Discord's recap has no scores such as '3/6: @Ana'"))
    counts = Counter(mention for mention, _score in scores)
    for mention, score in scores:
        if counts[mention] > 1 or mention.name.lower() in _NAMES_OF_NOBODY:
            why = f"the recap doesn't say which person {quoted(mention.name)} is"
            yield FoundItem(recap.place, Skipped(why))
            continue
        won = score.isdigit()
        result = Result(puzzle, won=won, turns=int(score) if won else TRIES)
        yield FoundItem(recap.place, result, mention.name, mention.member_id, is_from_recap=True)


def _scores_in(text: str) -> Iterator[tuple[_Mention, str]]:
    """Yield each player whom a recap mentions, with a score from 1 to 6, or X."""
    _opening_line, *lines = text.split("\n")
    for line in lines:
        if not any(map(str.isalnum, line)):
            continue
        score_line = _SCORE_LINE.fullmatch(line)
        if not score_line:
            return
        for mention in _MENTION.finditer(score_line["players"]):
            name = _MARKDOWN_ESCAPE.sub("", mention["name"] or "").rstrip(", ")
            yield _Mention(safe_name(name), mention["id"] or ""), score_line["score"]


def without_repeated_games(items: list[FoundItem]) -> list[FoundItem]:
    """Return the items without a recap's results for games that the players shared themselves.

    A share text says more than a recap, and has its puzzle's number.
    """
    if not any(item.is_from_recap for item in items):
        return items
    items = _with_names_as_mentioned(items)
    shared = {_player_and_puzzle(item) for item in items if not item.is_from_recap}
    return [
        item for item in items if not item.is_from_recap or _player_and_puzzle(item) not in shared
    ]


def _with_names_as_mentioned(items: list[FoundItem]) -> list[FoundItem]:
    """Return the items without the number in a name such as `Ana#1234`, as a recap writes it.

    A number stays if it tells two people apart.
    """
    senders = {item.sender for item in items if not item.is_from_recap}
    shortened = {sender: _NUMBER_AFTER_A_NAME.sub("", sender) for sender in senders}
    uses = Counter(shortened.values())
    names = {sender: short for sender, short in shortened.items() if uses[short] == 1}
    return [item._replace(sender=names.get(item.sender, item.sender)) for item in items]


def _player_and_puzzle(item: FoundItem) -> tuple[str, int | None]:
    puzzle = item.content.puzzle if isinstance(item.content, WordGame | Result) else None
    return item.sender.casefold(), puzzle
