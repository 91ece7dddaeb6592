"""Reading the CSV of DiscordChatExporter, which has a row for each message."""

import csv
import io
import re
from collections.abc import Iterator
from datetime import date
from itertools import islice
from typing import NamedTuple

from app.importing.readers.findings import FoundItem, safe_name
from app.importing.readers.members import Members
from app.importing.readers.questions import Answers
from app.importing.readers.recaps import Recap, has_recap, read_recaps
from app.importing.readers.shares import read_message
from core import GameError

_NEEDED_HEADINGS = {"author", "date", "content"}
_SEPARATORS = ",;\t"
_SAMPLED_CHARACTERS = 1000


class _Header(NamedTuple):
    line: int
    separator: str
    headings: list[str]
    """The columns' names, in lower case and with only their letters."""


def is_discord_csv(text: str) -> bool:
    """Whether a text has these columns, and an id or a recap that a table's reader would miss."""
    header = _find_header(text)
    return header is not None and ("authorid" in header.headings or has_recap(text))


def _find_header(text: str) -> _Header | None:
    lines = text[:_SAMPLED_CHARACTERS].lower().split("\n")
    for number, line in enumerate(lines, start=1):
        for separator in _SEPARATORS:
            headings = [re.sub("[^a-z]", "", cell) for cell in line.split(separator)]
            if _NEEDED_HEADINGS.issubset(headings):
                return _Header(number, separator, headings)
    return None


def read_discord_csv(
    text: str, today: date, answers: Answers, members: Members
) -> Iterator[FoundItem]:
    """Yield the games in the messages' share texts, and then those in Discord's daily recaps."""
    recaps = []
    dates = []
    for line, message in _messages(text):
        place = f"line {line}"
        name = safe_name(message["author"])
        member_id = message.get("authorid", "")
        members.add_from_message(member_id, name)
        dates.append(message["date"])
        if has_recap(message["content"]):
            recaps.append(Recap(place, message["date"], message["content"], line))
        for found in read_message(message["content"], message["date"]):
            yield FoundItem(place, found, name, member_id)
    yield from read_recaps(recaps, today, answers, dates)


def _messages(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield the line on which each message begins, and its cells by their lower-case headings."""
    header = _find_header(text)
    if header is None:
        return
    body = islice(io.StringIO(text), header.line, None)
    rows = csv.reader(body, delimiter=header.separator, skipinitialspace=True)
    line = header.line + 1
    try:
        for row in rows:
            cells = dict(zip(header.headings, map(str.strip, row), strict=False))
            if _NEEDED_HEADINGS.issubset(cells):
                yield line, cells
            line = header.line + rows.line_num + 1
    except csv.Error:
        raise GameError(f"line {line}: a quotation mark isn't closed") from None
