"""Word lists as people write them: in lines, columns and tables, with titles and meanings."""

import re
from collections import Counter
from collections.abc import Iterable

from core import GameError

_TOP, _WIDEST = 20, 200  # how many lines, and how much of each, are searched for headings
_WORD_COLUMNS = {"word", "words", "term", "answer", "solution", "wort", "wörter", "palabra", "mot"}
_OTHER_COLUMNS = {"definition", "meaning", "translation", "english", "frequency", "count"}
_TITLE_WORDS = {"word", "words", "list", "wordlist", "spelling", "spellings", "vocabulary"}

# Repeats are possessive or bounded, so that one enormous line costs no more than many short ones.
_QUOTED_CELL = re.compile(r'(?<![^,;\t\n])"([^"]*+)"(?![^,;\t\n])')
_COMMENT = re.compile(r"(?:#|//).*|\Asep=.")
_MONTH = r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY, _WEEKDAY = r"\d\d?(?:st|nd|rd|th)?\b", r"(?:\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?"
_DATE = re.compile(rf"{_WEEKDAY}(?:{_MONTH} {_DAY}|\b{_DAY}[ -]{_MONTH})(?:,?[ -]\d{{4}})?")
_PUZZLE = re.compile(r"(?:wordle )?#\d++(?:,\d{3})?")
_LABEL = re.compile(
    r"\A\s*+\w++\n(?:===|---)"  # an underlined title
    r"|^.{0,80}:[ \t]*+$"  # Animals:
    r"|^[\w ]{0,40}(?:\bwords|\blist|\w \d\d?) ?[:=]",  # Week 1: crane, slate
    re.MULTILINE,
)
_GROUP = re.compile(r"\w++: *+\w++(?:, *+\w++){2}")
_TOTAL = re.compile(r"total\W++\d[\W\d]*+")
_BULLET = re.compile(r"\s*+(?:\d++\b|[-*+•·‣◦▪●–—])")
_MARGIN = re.compile(r'(?:\[x\]|[-\s,;|.:()\[\]"*+>•·‣◦▪●–—]|\d++(?=\W))++')
_DEFINITION = re.compile(r"\([^()]*+\)|(?:[:=–—→]|\s-++>?\s).*")
_SEPARATOR = re.compile(r"[,;\t|，、]")


def _lines(text: str) -> tuple[list[str], int]:
    """The lines that say something, without comments and labels, and how many labels there were."""
    if text.replace("\n", "").isalpha():  # a clean list, which must be quick
        return text.split(), 0
    text = _QUOTED_CELL.sub(lambda cell: re.sub(r"[,;|\s]", " ", cell[1]), text)
    for margin in _DATE, _PUZZLE:  # as in a list of past answers, and not just here and there
        bare, count = margin.subn("0", text)
        text = bare if 2 * count > text.strip().count("\n") + 1 - text.count("\n\n") else text
    text, labels = _LABEL.subn("", _COMMENT.sub("", text))
    return [line for line in text.splitlines() if any(map(str.isalnum, line))], labels


def from_lines(text: str) -> tuple[list[str], int]:
    """What stands where a word should, and how many headings there were."""
    lines, headings = _lines(text)
    if lines and (_TOTAL.fullmatch(lines[-1]) or (len(lines) == 1 and _is_header(lines[0]))):
        lines, headings = lines[:-1], headings + 1
    for _ in range(_TOP):
        if len(lines) < 2 or len(lines[0]) > _WIDEST:
            break
        below = [line[:_WIDEST] for line in lines[1:_TOP]]
        if (column := _word_column(lines[0], below)) is not None:
            cells = (_SEPARATOR.split(line)[column : column + 1] for line in lines[1:])
            return [entry for cell in cells for entry in _row("".join(cell))], headings + 1
        if not _is_heading(lines[0], below):
            break
        lines, headings = lines[1:], headings + 1
    if all(map(str.isalpha, lines)):
        return lines, headings
    if all(map(_GROUP.match, lines)):
        raise GameError("the words could be before or after each colon: put one on each line")
    return _from_rows(list(filter(None, map(_row, lines)))), headings


def _word_column(line: str, below: list[str]) -> int | None:
    """Where the words are, if this line is a header that says so."""
    names, *rows = ([_bare(c.strip()) for c in _SEPARATOR.split(row)] for row in (line, *below))
    cells = [cell for row in (names, *rows) for cell in row]
    if not 1 < len(names) <= max(map(len, rows)) or _share(cells, cells) == 1:
        return None
    return next((column for column, name in enumerate(names) if name in _WORD_COLUMNS), None)


def _is_header(line: str) -> bool:
    """Whether a line names columns beyond doubt, as word,count does."""
    names = set(_row(line)) if len(line) < _WIDEST else set()
    return len(names) < 6 and bool(names & _WORD_COLUMNS and names & _OTHER_COLUMNS)


def _is_heading(line: str, below: list[str]) -> bool:
    """Whether a first line is a title or a header, going by how it differs from the rest."""
    row, rows = _row(line), list(filter(None, map(_row, below)))
    tokens = _tokens(row)
    if not tokens or not rows or _BULLET.match(line):
        return False
    if all(map(_BULLET.match, below)) or _is_header(below[0]):
        return True
    if row == tokens[:1]:
        return row[0] in _TITLE_WORDS | _WORD_COLUMNS
    if not re.search(r"\d", line) and all(re.search(r"\d", other) for other in below):
        return True
    if " " not in row[0]:
        return len(row) < 4 and not _OTHER_COLUMNS.isdisjoint(row) and not _is_grid([row, *rows])
    title, firsts = row[0].split(), [_tokens(other[:1]) for other in rows]
    if len(title) <= 8 and not _TITLE_WORDS.isdisjoint(title):
        return _share(title, title) < 1 or _most(len(first) < 2 for first in firsts)
    body = [token for first in firsts for token in first]
    return _share(body, body) >= 0.75 and _share(title, body) <= 0.5


def _row(line: str) -> list[str]:
    """A line's cells, without its number or bullet, its definition or its quotes."""
    if margin := _MARGIN.match(line):
        line = line[margin.end() :]
    cells = _SEPARATOR.split(_DEFINITION.sub("", line))
    return [bare for cell in cells if (bare := " ".join(filter(None, map(_bare, cell.split()))))]


def _bare(token: str) -> str:
    token = token.removesuffix(".").strip('"“”„«»`[]')
    # Single quotes go only in pairs: one alone is an apostrophe.
    return token[1:-1] if token.startswith(("'", "‘", "‚")) and token[-1] in "'’‘" else token


def _from_rows(rows: list[list[str]]) -> list[str]:
    """Every cell of a list, but only the first of a table."""
    spaced = _most(" " in row[0] for row in rows)
    if spaced:
        rows = [" ".join(row).split() for row in rows]
    if len(rows) > 1 and _is_table(rows, spaced):
        return [row[0] for row in rows]
    return [entry for row in rows for cell in row for entry in _entries(cell)]


def _is_table(rows: list[list[str]], spaced: bool) -> bool:
    """Whether what follows each line's first word is about it, rather than more words."""
    rests = [rest for row in rows if (rest := [cell for cell in row[1:] if _tokens([cell])])]
    if not rests:
        return any(len(row) > 1 for row in rows)  # numbers
    if _is_grid(rows):
        return False
    if _most(" " in "".join(rest[:2]) for rest in rests):  # definitions, perhaps with a comma
        return True
    firsts, widths = [row[0] for row in rows], set(map(len, rests))
    columns = widths == {1} or (widths == {2} and len(rests) == len(rows) > 2)
    prose = spaced and _most(any(len(w) < 3 or w == "the" for w in rest) for rest in rests)
    if _share(firsts, firsts) >= 0.75 and (widths == {1} or prose or (spaced and len(rows) > 3)):
        return True
    if prose or (columns and 2 * len(rests) > len(rows)):
        raise GameError(
            "what follows each line's first word could be more words or its meaning: "
            "put one word on each line, or a colon before each meaning"
        )
    return False


def _is_grid(rows: list[list[str]]) -> bool:
    """Whether the later columns hold words like the first's, and not a few labels such as noun."""
    distinct = set(map(tuple, rows))
    rest = _tokens(cell for row in distinct for cell in row[1:])
    return _share(rest, [row[0] for row in rows]) >= 0.75 and 2 * len(set(rest)) > len(rest)


def _entries(cell: str) -> list[str]:
    """Words of one length are more of the list. Any others are a phrase."""
    tokens = _tokens([cell]) if " " in cell else []
    return tokens if tokens and _share(tokens, tokens) == 1 else [cell]


def _tokens(cells: Iterable[str]) -> list[str]:
    return [token for cell in cells for token in cell.split() if any(map(str.isalpha, token))]


def _share(tokens: list[str], others: list[str]) -> float:
    """What share of the tokens have the commonest length among the others."""
    ours, theirs = (Counter(len(t) for t in _tokens(some)) for some in (tokens, others))
    return ours[theirs.most_common(1)[0][0]] / ours.total() if ours and theirs else 0


def _most(facts: Iterable[bool]) -> bool:
    votes = Counter(facts)
    return votes[True] >= votes[False]
