"""Share texts among other messages: whose each is, and whether it is a game of the newspaper's."""

import re
from collections.abc import Iterator

from app.importing.readers.dates import readings
from app.importing.readers.findings import (
    Finding,
    Found,
    Remark,
    Skipped,
    WordGame,
    name_of,
    quoted,
)
from core import GameError, Lexicon, Wordle
from core.games.squares import HEADING, Share, find_shares, with_squares
from core.history.newspaper import LENGTH, TRIES, Result

_TIME = r"\d\d?[:.]\d\d(?:[:.]\d\d)?(?: ?[ap]\.? ?m\.?)?"
_MONTH = r"[^\W\d_]{3,10}\.?"
_SPELLED_DATE = rf"{_MONTH} \d\d?, \d{{4}}|\d\d?\.? (?:de )?{_MONTH} (?:de )?\d{{4}}"
_DATE = r"\d{1,4}[-/.] ?\d\d?[-/.] ?\d{1,4}\.?|" + _SPELLED_DATE
_DAY = rf"(?:(?P<day>{_DATE})|today|yesterday|\d\d?[/.]\d\d?)"
_STAMP = rf"(?:{_DAY},? (?:at )?(?:[^\W\d_]{{1,8}} )?)?{_TIME}"
_NAME = r"(?P<name>[^:]{1,60}?)"
_OPENINGS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        # WhatsApp, whose times are written in each language's way
        rf"\[?(?P<day>{_DATE})(?:\]| [-–]|[^\]]{{0,30}}?(?:\]:?| [-–])) {_NAME} ?:(?: |$)",
        rf"\[{_TIME}, {_DAY}\] {_NAME}:(?: |$)",  # its web page
        rf"\[?{_STAMP}(?:\]:?| [-–])? {_NAME}:(?: |$)",  # Signal
        rf"(?:\[?{_STAMP}\]? )?<(?P<name>[^ >]{{1,30}})> ",  # IRC
        rf"\[{_NAME}\] \[[^\]]{{0,12}}\d:\d\d[^\]]{{0,6}}\] ",  # KakaoTalk
        rf"\[{_STAMP}\] {_NAME}$",  # Discord's exporters
        rf"{_STAMP}(?: \(.*\))?$",  # iMessage and Slack, with the name on a line of its own
        rf"{_NAME}(?:, \[| [—–-] | \[|(?<! at) ){_STAMP}\]?$",  # copied from Telegram or Discord
    )
]
_BARE_NAME = re.compile(r"(?:^|\n)(?P<name>[^\W\d_][^:!?,\n]{0,29}):\s$")
_SAMPLE = 100_000  # characters, by which to tell how a chat's messages begin
_LONGEST_OPENING = 160
_QUOTING = re.compile(r"[“„«]\s?$|^\s?>|\w \"$")
_ENDS_IN_A_WORD = re.compile(r"[^\W_] ?$")
_ADDRESS = re.compile(r"\S*w[oö]rdle?[\w-]*\.[a-z]{2,}\S*", re.IGNORECASE)
_SAME_GAME = re.compile("nytimes|powerlanguage|scoredle")
_SCORE_ABOVE_SQUARES = re.compile(r"/6\*?[^\n/]{0,20}\n\s{0,9}[⬛⬜🟨🟩🟧🟦]")
_A_DAY_OR_TWO = 2
_score = Wordle(Lexicon.of(["x" * LENGTH])).score


def read_chat(text: str) -> Iterator[Finding]:
    # One form for the whole chat, or "awake since 5:30" would be somebody's name and the time.
    lines = [line[:_LONGEST_OPENING].strip() for line in with_squares(text[:_SAMPLE]).split("\n")]
    form = max(_OPENINGS, key=lambda form: sum(bool(form.match(line)) for line in lines))
    sender, day, stamped = "", "", False
    for share in find_shares(text):
        *above, before = share.lead.split("\n")
        if opened := _opening([*above, before], form):
            (sender, day, before), stamped = opened, True
        elif named := _BARE_NAME.search(share.lead[-40:]):
            sender, before = sender if stamped else name_of(named["name"]), ""
        elif not stamped:
            sender = ""
        yield Finding(f"line {share.line}", judge(share, before, day), sender)
    yield from _under_other_headings(text)


def _under_other_headings(text: str) -> Iterator[Finding]:
    """Squares under a score whose heading isn't Wordle's, as another game or a slip leaves them."""
    line, counted = 1, 0
    for score in _SCORE_ABOVE_SQUARES.finditer(text):
        end = score.start() + len("/6")
        above = with_squares(text[max(end - _LONGEST_OPENING, 0) : end])
        if not any(heading.end() == len(above) for heading in HEADING.finditer(above)):
            line += text.count("\n", counted, end)
            counted = end
            heading = quoted(above.rpartition("\n")[2][-30:])
            yield Finding(f"line {line}", Remark(f"{heading} isn't a heading of the newspaper's"))


def read_message(text: str, day: str = "") -> list[Found]:
    """One that stands alone, in a cell or a string."""
    return [judge(share, share.lead.rpartition("\n")[2], day) for share in find_shares(text)]


def _opening(lines: list[str], form: re.Pattern[str]) -> tuple[str, str, str] | None:
    """The sender and the date of the last message to begin, and its part of the last line."""
    for number in reversed(range(len(lines))):
        line = lines[number][:_LONGEST_OPENING].lstrip()
        is_last = number == len(lines) - 1
        if match := form.match(line):
            parts = match.groupdict("")
            # A dated line is followed by its sender, and a bare time follows theirs.
            beside = lines[number + 1 : -1][:1] if parts.get("day") else lines[:number][-1:]
            if name := parts.get("name") or "".join(beside):
                before = lines[-1].lstrip()[match.end() :] if is_last else lines[-1]
                return name_of(name), parts.get("day", ""), before
    return None


def judge(share: Share, before: str, day: str) -> Found:
    """`before` is what its message says ahead of it on its line, and `day` the message's date."""
    said, number = quoted(f"{before[-30:]}{share.heading}".strip()), share.number
    # The archive lets people play old puzzles, so a date can speak for a share but not against it.
    timely = any(abs(puzzle - (number or 0)) <= _A_DAY_OR_TWO for puzzle in readings(day).values())
    address = _ADDRESS.search(f"{share.after[:200]} {share.below[:200]}")
    if _QUOTING.search(before[-200:]):
        return Skipped(f"{quoted(share.heading)} is quoted from another message")
    if number is None:
        return Skipped(f"{said} isn't one of the newspaper's puzzles")
    if not share.rows and (_says(before) or (_says(share.after) and not timely)):
        return Skipped(f"{said} is only a mention, without its squares")
    if (
        share.tries != TRIES
        or (share.rows and all(len(row.reply) != LENGTH for row in share.rows))
        or (_ENDS_IN_A_WORD.search(before[-2:]) and not timely and not _is_ours(before))
        or (address and not _SAME_GAME.search(address[0]) and not timely)
    ):
        return Skipped(f"{said} seems to be from another game")
    return Skipped(share.fault) if share.fault else _game(share, number)


def _says(text: str) -> bool:
    return any(map(str.isalpha, text))


def _is_ours(before: str) -> bool:
    """Whether the word before a heading leaves it the newspaper's game, as a title would not."""
    word = before[-20:].lower().split()[-1]
    return word in ("nyt", "today's", "today’s", "todays", "archive", "my") or word.isdigit()


def _game(share: Share, number: int) -> Found:
    guesses = tuple(row.guess.lower() for row in share.rows)
    # One word after a single winning row is more likely a remark than the answer.
    worded = share.guesses and len(guesses) > 1 and {*map(len, guesses)} == {LENGTH}
    if worded and all(_score(row.guess.lower(), guesses[-1]) == row.reply for row in share.rows):
        return WordGame(number, guesses, guesses[-1], share.hard)
    replies = tuple("".join(map(str, row.reply)) for row in share.rows)
    try:
        return Result(number, bool(share.guesses), share.guesses or TRIES, share.hard, replies)
    except GameError as error:
        return Skipped(str(error))
