"""A finished round as text to send to a friend, with no letters to spoil it."""

from itertools import zip_longest

from core.challenge import Challenge
from core.daily import Series
from core.language import trait
from core.record import Record, Source
from core.rules import Reply, Rules
from core.wordle import Mode

_MOST_GRIDS = 4  # more boards than this are shared as the guess that solved each


def share_text(
    record: Record, rules: Rules, *, high_contrast: bool = False, signed: bool = False
) -> str:
    """A first line that names the puzzle and the score, a blank line, and a row for each guess.

    If `signed`, the first line has our name, and can't be taken for the New York Times's.
    """
    setup = record.setup
    colours = "⬛🟦🟧" if high_contrast else "⬛🟨🟩"

    def squares(reply: Reply) -> str:
        return "".join(colours[mark] for mark in rules.squares(reply))

    boards = record.replay(rules).boards
    if record.rival:
        boards += record.replay_duel(rules, rules).rival.boards
    grids = [[squares(clue.reply) for clue in board.clues] for board in boards]
    star = "" if setup.mode is Mode.NORMAL else "*"
    puzzle, score = _puzzle(record), record.result if signed else record.score
    if signed and record.place:
        score = f"game {record.place.number}"
    if signed and record.daily is not None:  # other programs look for a number after "Wordle"
        series = Series.of(setup).setup.traits
        puzzle = f"daily {puzzle}" + (f" ({', '.join(series)})" if series else "")
    name = f"wordgames-tui {setup.game.title()}" if signed else setup.game.title()
    if language := rules.lexicon.language:
        puzzle = puzzle.replace(trait(language.code), language.name)
    lines = [f"{name} {puzzle} {score}{star}" + " (with help)" * bool(record.help)]
    if len(grids) > _MOST_GRIDS:
        cells = [f"{colours[2]} {len(b.clues):>2}" if b.solved else "🟥  X" for b in boards]
        return "\n".join([*lines, "", *map("  ".join, zip(cells[::2], cells[1::2], strict=True))])
    for start in range(0, len(grids), 2):  # two abreast, as a phone has no room for more
        rows = zip_longest(*grids[start : start + 2], fillvalue="⬜" * rules.length)
        lines += ["", *map(" ".join, rows)]
    return "\n".join(lines).strip()


def _puzzle(record: Record) -> str:
    """Its number or its code, or else its name if nobody else can play it."""
    if record.daily is not None:
        return str(record.daily)
    if record.rival or record.setup.own_words or record.source is Source.OUTSIDE:
        return f"({record.variant.name})"
    return Challenge(record.setup, record.secrets).code
