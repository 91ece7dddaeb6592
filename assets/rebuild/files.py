"""Reading and writing the text of data files."""

import textwrap
from collections.abc import Iterable
from pathlib import Path

_COMMENT_WIDTH = 98  # so that a line with its "# " is a hundred characters at most


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def data_lines(path: Path) -> list[str]:
    """Return a file's lines, without blank ones and comments."""
    return [line for line in read(path).splitlines() if line.strip() and not line.startswith("#")]


def tab_separated(rows: Iterable[Iterable[str]]) -> str:
    """Return some rows as lines, with tabs between their cells."""
    return "".join("\t".join(row) + "\n" for row in rows)


def flags_cell(applies_by_flag: dict[str, bool]) -> str:
    """Join the flag letters whose values are true, or return a dash if none is."""
    return "".join(flag for flag, applies in applies_by_flag.items() if applies) or "-"


def comment(*paragraphs: str) -> str:
    """Format paragraphs as a comment for a data file: wrapped lines that each begin with a #."""
    wrapper = textwrap.TextWrapper(_COMMENT_WIDTH, break_long_words=False, break_on_hyphens=False)
    return "".join(f"# {line}\n" for paragraph in paragraphs for line in wrapper.wrap(paragraph))
