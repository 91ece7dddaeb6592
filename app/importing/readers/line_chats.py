"""Reading the chats that LINE exports, which have each day's date above its messages.

A message begins with its time, its sender and its text. The phone puts tabs between those, and the
desktop program only spaces.
"""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from app.importing.readers.chats import count_headers
from app.importing.readers.findings import FoundItem, safe_name
from app.importing.readers.shares import read_message
from core.games.squares import HEADING

_TIME = r"""
    (?: [^\W\d_]{2} [ ]? )?             # a word for the morning or afternoon, such as 午後
    \d\d? [:.] \d\d (?: :\d\d )?
    (?: [ \u202f]? [AaPp] \.? [Mm] \.? )?+
"""
_DATE_LINE = r"""
    [^\d\n]{0,12}                       # the weekday may come first
    (?: \d{1,4} [-/.年년] [ ]? \d\d? [-/.月월] [ ]? \d{1,4}
      | \d\d? ,? [ ] (?: [^\W\d_]{3,10} [ ] )? \d{4}
      | [^\W\d_]{3,10} [ ] \d\d? , [ ] \d{4}
    )
    [^\d\n]{0,14}
"""
_FLAGS = re.VERBOSE | re.MULTILINE
_DATE = re.compile(rf"^ {_DATE_LINE} $", _FLAGS)
_PHONE_MESSAGE = re.compile(rf'^ {_TIME} \t (?P<name> [^\t\n]* ) \t "?', _FLAGS)
_DESKTOP_MESSAGE = re.compile(rf"^ {_TIME} [ ]", _FLAGS)
# Other programs' logs have a colon after the name, or brackets around it.
_START_OF_A_DAY = re.compile(
    rf"^ {_DATE_LINE} \n+ {_TIME} (?: \t | [ ] (?! [<\[\n-] | [^:\n]{{1,30}} :\s ) )", _FLAGS
)
_CHARACTERS_BEFORE_THE_FIRST_DAY = 2000
_SAMPLED_CHARACTERS = 50_000
_LONGEST_NAME = 40
_END_OF_A_SENTENCE = tuple(".,:!?")


class _Message(NamedTuple):
    line: int
    day: str
    name: str
    """The sender's name, or an empty string if it is still a part of the text."""
    text: str


def is_line_chat(text: str) -> bool:
    beginning = text[:_CHARACTERS_BEFORE_THE_FIRST_DAY]
    if beginning.lstrip().startswith("[LINE]"):
        return True
    if not _START_OF_A_DAY.search(beginning):
        return False
    # A timetable in one of another program's messages also has times under a date.
    sample = text[:_SAMPLED_CHARACTERS]
    message_count = len(_PHONE_MESSAGE.findall(sample)) + len(_DESKTOP_MESSAGE.findall(sample))
    return message_count > count_headers(sample)


def read_line_chat(text: str) -> Iterator[FoundItem]:
    """Yield each Wordle result that was shared in the chat, with its sender."""
    if _PHONE_MESSAGE.search(text):
        messages = list(_messages_with_shares(text, _PHONE_MESSAGE))
    else:
        messages = _with_names(list(_messages_with_shares(text, _DESKTOP_MESSAGE)))
    for message in messages:
        for found in read_message(message.text, message.day):
            yield FoundItem(f"line {message.line}", found, safe_name(message.name))


def _messages_with_shares(text: str, message_start: re.Pattern[str]) -> Iterator[_Message]:
    """Yield the messages that have a heading such as `Wordle 1,234 4/6`."""
    line = 1
    day = ""
    name = ""
    position = 0
    for start in chain(message_start.finditer(text), [None]):
        body = text[position : start.start() if start else len(text)]
        if HEADING.search(body):
            yield _Message(line, day, name, body)
        # The next day's date stands at the end of the last message before it.
        last_line = body.rstrip().rpartition("\n")[-1]
        if _DATE.fullmatch(last_line):
            day = last_line
        if start:
            line += body.count("\n")
            name = start.groupdict().get("name", "")
            position = start.end()


def _with_names(messages: list[_Message]) -> list[_Message]:
    """Split the sender's name from the text of each of the desktop program's messages.

    A name may have spaces in it, so nothing marks its end. But most share texts follow the name at
    once, and those show what the names are.
    """
    openings = {_text_before_heading(message.text) for message in messages}
    names = {opening for opening in openings if _is_only_a_name(opening, openings)}
    named = []
    for message in messages:
        beginnings = _first_words(message.text)
        known = [beginning for beginning in beginnings if beginning in names]
        name = known[-1] if known else beginnings[0]
        named.append(message._replace(name=name, text=message.text.removeprefix(name)))
    return named


def _text_before_heading(text: str) -> str:
    """Return what precedes a heading on a message's first line, or an empty string."""
    heading = HEADING.search(text.partition("\n")[0])
    return text[: heading.start()].rstrip(' "') if heading else ""


def _is_only_a_name(opening: str, openings: set[str]) -> bool:
    """Whether the text before a heading is a name, and not another name followed by a remark."""
    for shorter in _first_words(opening)[:-1]:
        rest = opening.removeprefix(shorter).strip()
        is_a_surname = rest.istitle() and not rest.endswith(_END_OF_A_SENTENCE)
        if shorter in openings and not is_a_surname:
            return False
    return bool(opening)


def _first_words(text: str) -> list[str]:
    """Return a text's first word, its first two words, and so on up to the length of a name."""
    words = text[:_LONGEST_NAME].partition("\n")[0].split(" ")
    return [" ".join(words[:count]) for count in range(1, len(words) + 1)]
