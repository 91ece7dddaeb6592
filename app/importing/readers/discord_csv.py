"""Reading the CSV of DiscordChatExporter, which has a row for each message."""

import csv
import io
import re
from collections.abc import Iterator
from datetime import date

from app.importing.readers.findings import FoundItem, safe_name
from app.importing.readers.members import Members
from app.importing.readers.questions import Answers
from app.importing.readers.recaps import Recap, has_recap, read_recaps
from app.importing.readers.shares import read_message
from core import GameError

_HEADER = re.compile(
    r"""
    ^ (?: "? AuthorID "? [,;\t] )?      # older releases have no ids
    "? Author "? (?P<separator> [,;\t] ) "? Date "? [,;\t] "? Content \b
    """,
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_SAMPLED_CHARACTERS = 1000


def is_discord_csv(text: str) -> bool:
    return bool(_HEADER.search(text, 0, _SAMPLED_CHARACTERS))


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
    header = _HEADER.search(text)
    assert header
    header_line = text.count("\n", 0, header.start()) + 1
    rows = csv.reader(io.StringIO(text[header.start() :]), delimiter=header["separator"])
    line = header_line
    try:
        headings = [heading.strip().lower() for heading in next(rows)]
        line = header_line + rows.line_num
        for row in rows:
            cells = dict(zip(headings, map(str.strip, row), strict=False))
            if "content" in cells:
                yield line, cells
            line = header_line + rows.line_num
    except csv.Error:
        raise GameError(f"line {line}: a quotation mark isn't closed") from None
