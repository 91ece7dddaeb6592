"""Reading Wordle's share texts, as phones and chats write them."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from core.errors import BadReply
from core.words.letters import visible

Reply = tuple[int, ...]

_MARKS = {"⬛": 0, "⬜": 0, "🟨": 1, "🟦": 1, "🟩": 2, "🟧": 2}
_NAMES = dict(zip(("black", "white", "yellow", "blue", "green", "orange"), _MARKS, strict=True))
_SHORTCODE = re.compile(rf":(?:large_)?({'|'.join(_NAMES)})_(?:large_)?square:", re.IGNORECASE)
_SQUARE = f"[{''.join(_MARKS)}]"
_SPACES = re.compile(r"[^\S\n]{2,}|[\xa0\u202f]")  # are made one, so no pattern can dwell on them
_ROW = re.compile(rf"(?P<squares>(?:{_SQUARE} ?)++)[|\s]*+(?P<word>[^\W\d_]++)?[|\s]*+(?P<rest>.*)")
_COUNT = re.compile(r"(?:\([\d,. ]+\))?")
# A puzzle's number, with any separator of thousands, or our own challenge code or daily.
_PUZZLE = (
    r"#?(?P<number>\d{1,3}(?:[,.'’\s]\d{3}){1,2}|\d{1,9})"
    r"|\w{5}(?:-\w{1,5}){1,40}|daily \d{1,9}(?: \([^,\d()]{1,40}\))?"
)
HEADING = re.compile(
    rf"\bWordle\s{{1,3}}(?:{_PUZZLE})\s{{1,3}}(?:\W\s)?(?P<score>\d\d?|X)/(?P<tries>\d\d?)(?P<hard>\\?\*)?",
    re.IGNORECASE,
)
_SHORTEST_ROW = 4
_LONGEST_BODY = 2000  # characters


class Squares(NamedTuple):
    guess: str
    """Empty where only the squares were shared."""
    reply: Reply


class Share(NamedTuple):
    """One game, and what stands around it. Its rows may have been left out."""

    number: int | None
    guesses: int | None
    """None for a loss."""
    tries: int
    hard: bool
    rows: tuple[Squares, ...]
    heading: str
    line: int
    lead: str
    """All that comes before its heading, since the previous game's."""
    after: str
    """The rest of its heading's line."""
    below: str
    """The first line after its rows."""

    @property
    def fault(self) -> str:
        """Why it can't be right, if it can't."""
        rows, guesses = self.rows, self.guesses
        wins = [count for count, row in enumerate(rows, 1) if set(row.reply) == {2}]
        if not 1 <= (self.tries if guesses is None else guesses) <= self.tries:
            return f"{self.heading!r} isn't a possible result"
        if len({len(row.reply) for row in rows}) > 1:
            return f"the rows under {self.heading!r} aren't all of one length"
        due = (guesses, [guesses]) if guesses else (min(len(rows), self.tries), [])
        if rows and (len(rows), wins) != due:
            return f"the rows under {self.heading!r} don't add up to that score"
        return ""


def with_squares(text: str) -> str:
    """With chats' names for the squares as squares, single spaces, and nothing invisible."""
    return _SPACES.sub(" ", _SHORTCODE.sub(lambda match: _NAMES[match[1].lower()], visible(text)))


def read_row(line: str) -> Squares | None:
    """Squares and nothing else, but for the word and count that Scoredle writes after them."""
    match = _ROW.fullmatch(with_squares(line).strip())
    return _row(match) if match and _COUNT.fullmatch(match["rest"]) else None


def read_shares(text: str) -> list[Share]:
    """Every game in a text. Raises `BadReply` if any can't be right."""
    shares = list(find_shares(text))
    for share in shares:
        if share.fault:
            raise BadReply(f"Line {share.line}: {share.fault}")
    return shares


def find_shares(text: str) -> Iterator[Share]:
    """Everything that looks like a game, whatever is said around it."""
    text = with_squares(text.replace("\r\n", "\n").replace("\r", "\n"))
    line, start = 1, 0
    for heading, following in pairwise(chain(HEADING.finditer(text), [None])):
        assert heading
        lead, end = text[start : heading.start()], following.start() if following else len(text)
        line, start = line + lead.count("\n"), heading.end()
        after, *lines = text[start : min(end, start + _LONGEST_BODY)].split("\n")
        rows, below = _rows(after, [line.strip() for line in lines if line.strip()])
        number = int(re.sub(r"\D", "", heading["number"])) if heading["number"] else None
        guesses = int(heading["score"]) if heading["score"].isdigit() else None
        figures = number, guesses, int(heading["tries"]), bool(heading["hard"])
        yield Share(*figures, rows, heading[0], line, lead, after, below)
        line += heading[0].count("\n")


def _rows(after: str, lines: list[str]) -> tuple[tuple[Squares, ...], str]:
    """A game's rows, and the line below them."""
    # Some places run a message's lines together.
    together = re.findall(f"{_SQUARE}{{{_SHORTEST_ROW},}}", after)
    if not together and lines and not re.search(f"{_SQUARE}|:", lines[0]):
        lines = lines[1:] if lines[1:] and _ROW.match(lines[1]) else lines  # Scoredle's count
    rows: list[Squares] = []
    for line in together + lines:
        match = _ROW.match(line.lstrip("> "))
        if (
            not match
            or len(_row(match).reply) < _SHORTEST_ROW
            or (rows and min(rows[-1].reply) == 2)
        ):
            return tuple(rows), line
        rows.append(_row(match))
    return tuple(rows), ""


def _row(match: re.Match[str]) -> Squares:
    return Squares(match["word"] or "", tuple(_MARKS[s] for s in match["squares"] if s != " "))
