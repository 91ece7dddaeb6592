"""Reading a chat in plain text: its share texts, and who sent each of them.

A share text is what Wordle's Share button copies: a heading such as `Wordle 1,234 4/6`, and rows of
coloured squares. A header is different: it is the start of a chat message, which gives the sender
and usually the time, in a format that depends on the chat program.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from app.importing.readers.findings import FoundItem, Remark, quoted, safe_name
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
_IRC = rf"(?: \[? {_TIMESTAMP} \]? [ ] )? < (?P<name> [^ >]{{1,30}} ) > (?: [ ] | $ )"
_KAKAOTALK = rf"\[ {_NAME} \] [ ] \[ [^\]]{{0,12}} \d:\d\d [^\]]{{0,6}} \] (?: [ ] | $ )"
_DISCORD_EXPORT = rf"\[ {_TIMESTAMP} \] [ ] {_NAME} (?: [ ] \(pinned\) )? $"
# These two have the name on a line of its own.
_IMESSAGE_OR_SLACK = rf"{_TIMESTAMP} (?: [ ] \( .* \) )? $"
_COPIED_FROM_TELEGRAM_OR_DISCORD = rf"""
    {_NAME}
    (?: ,[ ]\[ | [ ][—–-][ ] | [ ]\[ | (?<! [ ]at ) [ ] )
    {_TIMESTAMP} \]? $
"""
_HEADER_PATTERNS = [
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
# Discord's copy has this where the name should be, if a badge has put the name on the line above.
_BADGE_OR_DASH = re.compile(r"[—–-]|Role icon, .*")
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
_CHARACTERS_SAMPLED = 100_000
_LONGEST_HEADER = 160
_SEARCHED_FOR_A_BARE_NAME = 40
_QUOTED_OF_A_HEADING = 30
_LONGEST_USUAL_HEADING = len("Wordle 1,234 🎉 4/6")


class _Message(NamedTuple):
    """The sender and date of the chat message that contains a shared Wordle result."""

    sender: str
    day: str
    before_share: str
    """What the message says ahead of the share text, on the same line."""


def read_chat(text: str) -> Iterator[FoundItem]:
    """Yield each Wordle result that was shared in a chat, with its line number and its sender.

    The sender and date come from the nearest message header above the result, such as
    `31/12/24, 9:05 - Ann:`. Until the first header, a plain `Ann:` just before a result names its
    sender. Last come remarks on any shared results that seem to be from other games.
    """
    header_pattern = _commonest_header_pattern(text)
    has_seen_a_header = False
    sender = ""
    day = ""
    for share in find_shares(text):
        text_since_last_result = share.lead
        # `before_share` is what the sender wrote on the result's own line, ahead of the result.
        before_share = last_line(text_since_last_result)
        message = _last_message_in(text_since_last_result, header_pattern)
        if message:
            has_seen_a_header = True
            sender, day, before_share = message
        elif bare_name := _bare_name_at_end(text_since_last_result):
            before_share = ""  # that text is only a name, such as "Ann:"
            if not has_seen_a_header:
                sender = safe_name(bare_name["name"])
        elif not has_seen_a_header:
            sender = ""  # a bare name covers one result, whereas a header lasts until the next
        yield FoundItem(f"line {share.line}", read_share(share, before_share, day), sender)
    yield from _remarks_on_other_games(text)


def _bare_name_at_end(text: str) -> re.Match[str] | None:
    """Match a name without a date or a time, such as `Ann:`, at the end of a text."""
    return _ENDS_IN_A_BARE_NAME.search(text[-_SEARCHED_FOR_A_BARE_NAME:])


def _commonest_header_pattern(text: str) -> re.Pattern[str]:
    """Return the pattern of message header that matches the most lines at the start of a chat.

    Each chat program writes a message's sender and time in its own format. Only one format is used
    for the whole chat, because otherwise an ordinary line such as "awake since 5:30" could match
    another program's format, as a name followed by a time.
    """
    counts = _header_counts(text[:_CHARACTERS_SAMPLED])
    return max(counts, key=counts.__getitem__)


def count_headers(text: str) -> int:
    """Return how many of a text's lines begin a message, in the format that fits it best."""
    return max(_header_counts(text).values())


def _header_counts(text: str) -> dict[re.Pattern[str], int]:
    lines = [line[:_LONGEST_HEADER].strip() for line in with_squares(text).split("\n")]
    return {
        pattern: sum(1 for line in lines if pattern.match(line)) for pattern in _HEADER_PATTERNS
    }


def _last_message_in(preceding_text: str, header_pattern: re.Pattern[str]) -> _Message | None:
    """Return the chat message that contains a shared Wordle result, or None if it has no header.

    It is returned as its sender, its date, and what was written before the result on the same line.
    `preceding_text` is the chat up to the start of the result. `header_pattern` matches the start
    of a message. A header for which no sender's name can be found is ignored.
    """
    lines = preceding_text.split("\n")
    for index in reversed(range(len(lines))):
        header = header_pattern.match(lines[index][:_LONGEST_HEADER].strip())
        if not header:
            continue
        parts = header.groupdict(default="")
        day = parts.get("day", "")
        name = parts.get("name") or _name_beside_header(lines, index, is_dated=bool(day))
        if _BADGE_OR_DASH.fullmatch(name):
            name = lines[index - 1] if index else ""
        if not name:
            continue
        before_share = lines[-1]
        if index == len(lines) - 1:
            # The header is on the result's own line, and isn't part of what the sender wrote.
            before_share = before_share.lstrip()[header.end() :].removeprefix(" ")
        return _Message(safe_name(name), day, before_share)
    return None


def _name_beside_header(lines: list[str], index: int, is_dated: bool) -> str:
    """Return the sender's name from the line next to the message header at `lines[index]`.

    Some chat programs put the name on its own line: below a header that has a date, or above one
    that has only a time. Return an empty string if there is no such line. The last of the `lines`
    doesn't count, because the shared result begins on it.
    """
    name_index = index + 1 if is_dated else index - 1
    if 0 <= name_index < len(lines) - 1:
        return lines[name_index]
    return ""


def _remarks_on_other_games(text: str) -> Iterator[FoundItem]:
    """Yield a remark for each shared result in a chat that isn't from the New York Times's Wordle.

    Such a result has a score out of 6 above coloured squares, but no heading like `Wordle 1,234`.
    """
    line_number = 1
    counted_up_to = 0
    for score in _SCORE_ABOVE_SQUARES.finditer(text):
        end = score.end("tries")
        usual_start = text.rfind("Wordle", max(end - _LONGEST_USUAL_HEADING, 0), end)
        if usual_start >= 0 and HEADING.fullmatch(text, usual_start, end):
            continue  # most are like this, and need none of the tidying below
        start = max(end - _LONGEST_HEADER, 0)
        up_to_score = with_squares(text[start:end])
        if _ends_in_a_wordle_heading(up_to_score):
            continue
        # Counting on from the previous match avoids scanning the whole chat for each one.
        line_number += text.count("\n", counted_up_to, end)
        counted_up_to = end
        heading = quoted(last_line(up_to_score)[-_QUOTED_OF_A_HEADING:])
        yield FoundItem(
            f"line {line_number}", Remark(f"{heading} isn't a heading of the newspaper's")
        )


def _ends_in_a_wordle_heading(text: str) -> bool:
    return any(heading.end() == len(text) for heading in HEADING.finditer(text))
