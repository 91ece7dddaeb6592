"""A finished game in a few lines, with what each guess cost and its luck."""

from app.text.friends import figures
from app.text.story import signed
from app.tui.widgets.board.games import GameLook
from app.tui.widgets.board.tiles import TOUCHING, Shape, tile_row
from app.tui.widgets.canvas.inks import Inks
from app.tui.widgets.canvas.lines import Line, Span, apart, gap, padded, width_of
from core import Record, Round
from core.ledger import GOOD

_COLUMN = 7
_NOTABLE = 0.25  # guesses


def played_game(
    record: Record, round: Round, look: GameLook, inks: Inks, size: tuple[int, int], rows: int
) -> list[Line]:
    """Laid out for `rows` guesses, so that two games read across. It may be too tall."""
    (width, height), length = size, round.rules.length
    reply = width_of(look.reply(None, length, roomy=False))
    aside = reply + bool(reply) + 2 * (len(round.boards) > 1)
    columns = 2 if width >= 2 * length + aside + 2 * _COLUMN else 0

    def fits(shape: Shape) -> bool:
        return shape.across(length) + aside + columns * _COLUMN <= width

    spaced = (shape for shape in look.shapes if fits(shape) and shape.down(rows) <= height - 3)
    shape = next(spaced, None) or next(filter(fits, TOUCHING), TOUCHING[-1])
    width = shape.across(length) + aside + columns * _COLUMN

    def figured(line: Line, *cells: Span) -> Line:
        right = [cell._replace(text=cell.text.rjust(_COLUMN)) for cell in cells[:columns]]
        return apart(line, right, width)

    lines = [figured([], Span("cost", "faint"), Span("luck", "faint"))]
    for row in range(rows):
        block = _row(round, row, look, inks, shape) if row < record.turns else [[]] * shape.height
        if row < len(verdicts := record.verdicts or ()):
            cells = _figures(verdicts[row].guesses_lost, verdicts[row].saved)
            block[shape.height // 2] = figured(block[shape.height // 2], *cells)
        lines += block + [[]] * shape.leading
    totals = [Span(figure, "strong") for figure in figures(record).values()]
    lines += [[]] * (not shape.leading) + [
        figured([Span("in all" * bool(totals), "muted")], *totals)
    ]
    return [padded(line, width) for line in lines]


def _row(round: Round, row: int, look: GameLook, inks: Inks, shape: Shape) -> list[Line]:
    guess, (board, *others) = round.guesses[row], round.boards
    if others:  # there is no room for every board, so only whether it solved one
        tiles = look.revealed(guess, won=guess in round.secrets)
        aside = [Span("✓", "good")] if guess in round.secrets else []
    else:
        tiles = look.played(board.clues[row], {})
        aside = look.reply(board.clues[row].reply, len(guess), roomy=False)
    lines = tile_row(tiles, shape, inks)
    lines[shape.height // 2] += [gap(1), *aside] if aside else []
    return lines


def _figures(cost: float, saved: float) -> tuple[Span, Span]:
    costly = "faint" if cost < GOOD else "alert" if cost >= _NOTABLE else ""
    lucky = "good" if saved >= _NOTABLE else "near" if saved <= -_NOTABLE else "faint"
    return Span(f"{cost:.2f}", costly), Span(signed(saved), lucky)
