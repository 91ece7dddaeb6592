"""A finished round as text to send to a friend, with no letters to spoil it."""

from itertools import zip_longest

from core.games.challenge import Challenge
from core.games.rules import Reply, Rules
from core.games.wordle import Mode
from core.history.daily import Series
from core.history.record import Record, Source

_MOST_GRIDS = 4  # more boards than this are shared as the guess that solved each


def share_text(record: Record, rules: Rules, *, high_contrast: bool = False) -> str:
    """A first line that names the puzzle and the score, a blank line, and a row for each guess.

    The first line has our name, so that it can't be taken for the New York Times's.
    """
    setup = record.setup
    language = rules.lexicon.language.name if rules.lexicon.language else None
    colours = "⬛🟦🟧" if high_contrast else "⬛🟨🟩"

    def squares(reply: Reply) -> str:
        return "".join(colours[mark] for mark in rules.squares(reply))

    boards = record.replay(rules).boards
    if record.rival:
        boards += record.replay_duel(rules, rules).rival.boards
    grids = [[squares(clue.reply) for clue in board.clues] for board in boards]
    star = "" if setup.mode is Mode.NORMAL else "*"
    puzzle, score = (
        _puzzle(record, language),
        f"game {record.place.number}" if record.place else record.result,
    )
    name = f"wordgames-tui {setup.game.title()}"
    lines = [f"{name} {puzzle} {score}{star}" + " (with help)" * bool(record.help)]
    if len(grids) > _MOST_GRIDS:
        cells = [f"{colours[2]} {len(b.clues):>2}" if b.solved else "🟥  X" for b in boards]
        return "\n".join([*lines, "", *map("  ".join, zip(cells[::2], cells[1::2], strict=True))])
    for start in range(0, len(grids), 2):  # two abreast, as a phone has no room for more
        rows = zip_longest(*grids[start : start + 2], fillvalue="⬜" * rules.length)
        lines += ["", *map(" ".join, rows)]
    return "\n".join(lines).strip()


def _puzzle(record: Record, language: str | None) -> str:
    """Its number or its code, or else its name if nobody else can play it."""
    if record.daily is not None:
        # Other programs look for a number straight after "Wordle".
        series = Series.of(record.setup).setup.traits_in(language)
        return f"daily {record.daily}" + (f" ({', '.join(series)})" if series else "")
    if record.rival or record.setup.own_words or record.source is Source.OUTSIDE:
        return f"({record.variant.name_in(language)})"
    return Challenge(record.setup, record.secrets).code
