"""A chat in plain text: its share texts, and who sent each of them.

Every chat program begins a message in a way of its own, with the sender and usually the time.
That beginning is called the message's header here.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from app.importing.readers.findings import Finding, Remark, quoted, safe_name
from app.importing.readers.shares import last_line, read_share
from core.games.squares import HEADING, find_shares, with_squares

_LETTER = r"[^\W\d_]"
_TIME = r"""
    \d\d? [:.] \d\d (?: [:.] \d\d )?    # 9:05, or 21.05.30
    (?: [ ]? [ap] \.? [ ]? m \.? )?     # pm, or p. m.
"""
_MONTH = rf"{_LETTER}{{3,10}} \.?"
_DATE = rf"""
      \d{{1,4}} [-/.] [ ]? \d\d? [-/.] [ ]? \d{{1,4}} \.?              # 31/12/24, or 2024. 12. 31.
    | {_MONTH} [ ] \d\d? , [ ] \d{{4}}                                 # Dec 31, 2024
    | \d\d? \.? [ ] (?: de[ ] )? {_MONTH} [ ] (?: de[ ] )? \d{{4}}     # 31 de dic. de 2024
"""
_DAY = rf"(?: (?P<day> {_DATE} ) | today | yesterday | \d\d? [/.] \d\d? )"
_TIMESTAMP = rf"""
    (?: {_DAY} ,? [ ] (?: at[ ] )?
        (?: {_LETTER}{{1,8}} [ ] )?     # a word such as "um", or one for the afternoon
    )?
    {_TIME}
"""
_NAME = r"(?P<name> [^:]{1,60}? )"
_DASH = r"[ ] [-–]"
_COLON = r": (?: [ ] | $ )"

_WHATSAPP = rf"""
    \[? (?P<day> {_DATE} )
    (?: \] | {_DASH}
      | [^\]]{{0,30}}? (?: \]:? | {_DASH} )     # the time, which each language writes its own way
    )
    [ ] {_NAME} [ ]? {_COLON}
"""
_WHATSAPP_WEB = rf"\[ {_TIME} , [ ] {_DAY} \] [ ] {_NAME} {_COLON}"
_SIGNAL = rf"\[? {_TIMESTAMP} (?: \]:? | {_DASH} )? [ ] {_NAME} {_COLON}"
_IRC = rf"(?: \[? {_TIMESTAMP} \]? [ ] )? < (?P<name> [^ >]{{1,30}} ) > [ ]"
_KAKAOTALK = rf"\[ {_NAME} \] [ ] \[ [^\]]{{0,12}} \d:\d\d [^\]]{{0,6}} \] [ ]"
_DISCORD_EXPORT = rf"\[ {_TIMESTAMP} \] [ ] {_NAME} $"
# These two have the name on a line of its own.
_IMESSAGE_OR_SLACK = rf"{_TIMESTAMP} (?: [ ] \( .* \) )? $"
_COPIED_FROM_TELEGRAM_OR_DISCORD = rf"""
    {_NAME}
    (?: ,[ ]\[ | [ ][—–-][ ] | [ ]\[ | (?<! [ ]at ) [ ] )
    {_TIMESTAMP} \]? $
"""
_HEADER_FORMS = [
    re.compile(pattern, re.VERBOSE | re.IGNORECASE)
    for pattern in (
        _WHATSAPP,
        _WHATSAPP_WEB,
        _SIGNAL,
        _IRC,
        _KAKAOTALK,
        _DISCORD_EXPORT,
        _IMESSAGE_OR_SLACK,
        _COPIED_FROM_TELEGRAM_OR_DISCORD,
    )
]
_ENDS_IN_A_BARE_NAME = re.compile(
    rf"""
    (?: ^ | \n )
    (?P<name> {_LETTER} [^:!?,\n]{{0,29}} )
    : \s $
    """,
    re.VERBOSE,
)
_SCORE_ABOVE_SQUARES = re.compile(
    r"""
    (?P<tries> /6 ) \*? [^\n/]{0,20} \n     # the end of a heading
    \s{0,9} [⬛⬜🟨🟩🟧🟦]                  # the first square
    """,
    re.VERBOSE,
)

# All of these are numbers of characters.
_SAMPLE_FOR_THE_FORM = 100_000
_LONGEST_HEADER = 160
_SEARCHED_FOR_A_BARE_NAME = 40
_QUOTED_OF_A_HEADING = 30


class _Message(NamedTuple):
    """What is known of the message that a share text stands in."""

    sender: str
    day: str
    before_share: str
    """What the message says ahead of the share text, on the same line."""


def read_chat(text: str) -> Iterator[Finding]:
    """Yield each share text of a chat with its sender, and then remarks on other games' squares."""
    header_form = _commonest_header_form(text)
    has_seen_a_header = False
    sender = ""
    day = ""
    for share in find_shares(text):
        before_share = last_line(share.lead)
        if message := _last_message_in(share.lead, header_form):
            has_seen_a_header = True
            sender, day, before_share = message
        elif bare_name := _ENDS_IN_A_BARE_NAME.search(share.lead[-_SEARCHED_FOR_A_BARE_NAME:]):
            before_share = ""
            if not has_seen_a_header:
                sender = safe_name(bare_name["name"])
        elif not has_seen_a_header:
            sender = ""
        yield Finding(f"line {share.line}", read_share(share, before_share, day), sender)
    yield from _remarks_on_other_headings(text)


def _commonest_header_form(text: str) -> re.Pattern[str]:
    """Return the form of header that most of the chat's first lines have.

    One form serves the whole chat, or "awake since 5:30" would be somebody's name and the time.
    """
    sample = with_squares(text[:_SAMPLE_FOR_THE_FORM])
    lines = [line[:_LONGEST_HEADER].strip() for line in sample.split("\n")]

    def count_matches(form: re.Pattern[str]) -> int:
        return sum(1 for line in lines if form.match(line))

    return max(_HEADER_FORMS, key=count_matches)


def _last_message_in(lead: str, header_form: re.Pattern[str]) -> _Message | None:
    """Return the last message to begin in the text that leads up to a share text, if any does."""
    lines = lead.split("\n")
    for index in reversed(range(len(lines))):
        header = header_form.match(lines[index][:_LONGEST_HEADER].lstrip())
        if not header:
            continue
        parts = header.groupdict(default="")
        day = parts.get("day", "")
        name = parts.get("name") or _name_beside_header(lines, index, is_dated=bool(day))
        if not name:
            continue
        before_share = lines[-1]
        if index == len(lines) - 1:
            before_share = before_share.lstrip()[header.end() :]
        return _Message(safe_name(name), day, before_share)
    return None


def _name_beside_header(lines: list[str], index: int, is_dated: bool) -> str:
    """Return the line with the sender's name, for a header that has none, or an empty string.

    The name is below a header with a date, and above one with only a time. It can't be the
    last line, on which the share text begins.
    """
    name_index = index + 1 if is_dated else index - 1
    if 0 <= name_index < len(lines) - 1:
        return lines[name_index]
    return ""


def _remarks_on_other_headings(text: str) -> Iterator[Finding]:
    """Yield a remark on each block of squares under a score whose heading isn't Wordle's."""
    line = 1
    counted_up_to = 0
    for score in _SCORE_ABOVE_SQUARES.finditer(text):
        end = score.end("tries")
        start = max(end - _LONGEST_HEADER, 0)
        up_to_score = with_squares(text[start:end])
        if _ends_in_a_wordle_heading(up_to_score):
            continue
        line += text.count("\n", counted_up_to, end)
        counted_up_to = end
        heading = quoted(last_line(up_to_score)[-_QUOTED_OF_A_HEADING:])
        yield Finding(f"line {line}", Remark(f"{heading} isn't a heading of the newspaper's"))


def _ends_in_a_wordle_heading(text: str) -> bool:
    return any(heading.end() == len(text) for heading in HEADING.finditer(text))
