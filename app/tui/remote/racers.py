"""How a racer's name and progress are drawn in a small space, without their letters."""

from collections.abc import Sequence
from functools import cache
from math import ceil

from app.session.rooms.racer import Racer
from app.tui.remote.game_cards import in_rows
from app.tui.widgets.board.look import GameLook
from app.tui.widgets.canvas.lines import Line, Span, apart, beside, gap, joined, shortened, width_of
from core import Mark, Reply, Rules, Setup
from core.phrases import counted

_NARROWEST_CARD = 7  # columns, for "gave up"
_WIDEST_LINE = 36
_ROOMY_LINE = 32
_SHORTEST_NAME = 3
_COLUMN_SPACING = 2

_SQUARE = "■"
_INKS = {Mark.MISS: "faint", Mark.MISPLACED: "near", Mark.EXACT: "latest"}
_SIGNS = {Mark.MISS: "·", Mark.MISPLACED: "○", Mark.EXACT: "●"}
"""What takes the place of each square when meaning mustn't rest on colour."""


def racer_name(racer: Racer, width: int) -> Span:
    ink = "strong"
    if racer.gone or not racer.present:
        ink = "faint"
    elif racer.you:
        ink = "accent"
    return Span(shortened(racer.name, width), ink)


def racer_status(racer: Racer) -> str:
    """Return a racer's score or why they aren't playing, or "" while they are."""
    if racer.score:
        return racer.score
    if racer.gone:
        return "left"
    return "" if racer.present else "away"


class ProgressMarks:
    """Draws a racer's progress as colours, pins or counts, whichever the game has."""

    def __init__(self, rules: Rules, look: GameLook, *, with_signs: bool) -> None:
        self._rules = rules
        self._look = look
        self._with_signs = with_signs

    def reply(self, reply: Reply | None, *, roomy: bool) -> Line:
        """Draw the reply to one guess. None gives an unplayed row of the same width."""
        length = self._rules.length
        if not self._rules.marks_each_place:
            return self._look.draw_reply(reply, length, roomy=roomy)
        spacing = 1 if roomy else 0
        if reply is None:
            dot = " " if self._with_signs else "·"  # among signs, a dot would be a miss
            return joined([[Span(dot, "faint")]] * length, gap(spacing))
        return _squares(reply, spacing, self._with_signs)

    def latest(self, racer: Racer, *, roomy: bool) -> Line:
        """Draw a racer's latest reply or, of several boards, which ones they have solved."""
        if len(racer.solved_in) > 1:
            boards = [[self._board(guess_number)] for guess_number in racer.solved_in]
            return joined(boards, gap(1 if roomy else 0))
        reply = racer.clues[-1].reply if racer.clues else None
        return self.reply(reply, roomy=roomy)

    def _board(self, solved_in: int | None) -> Span:
        if solved_in is None:
            return Span("·", "faint")
        return Span("✓", "good")


@cache
def _squares(reply: Reply, spacing: int, with_signs: bool) -> Line:
    squares = []
    for mark in map(Mark, reply):
        symbol = _SIGNS[mark] if with_signs else _SQUARE
        squares.append([Span(symbol, _INKS[mark])])
    return joined(squares, gap(spacing))


def draw_progress(
    racers: Sequence[Racer], setup: Setup, marks: ProgressMarks, width: int, height: int
) -> list[Line]:
    """Draw every reply of each racer if there is room, and otherwise a line for each."""
    lines = []
    tries = setup.tries or 0
    if setup.boards == 1 and tries < height:
        lines = _every_reply(racers, marks, tries, width, height)
    return lines or _a_line_each(racers, marks, width, height)


def _every_reply(
    racers: Sequence[Racer], marks: ProgressMarks, tries: int, width: int, height: int
) -> list[Line]:
    """Draw a card of replies for each racer, or return no lines if the cards don't fit."""
    for roomy in (True, False):
        unplayed = marks.reply(None, roomy=roomy)
        card_width = max(width_of(unplayed), _NARROWEST_CARD)
        cards = []
        for racer in racers:
            rows = [marks.reply(clue.reply, roomy=roomy) for clue in racer.clues]
            rows += [unplayed] * (tries - len(rows))
            status = Span(racer_status(racer), "muted")
            cards.append([[racer_name(racer, card_width)], *rows, [status]])
        lines = in_rows(cards, card_width, width, height)
        if len(lines) <= height:
            return lines
    return []


def _a_line_each(
    racers: Sequence[Racer], marks: ProgressMarks, width: int, height: int
) -> list[Line]:
    """List the racers, in as many columns as the height calls for."""
    column_count = ceil(len(racers) / max(height, 1))
    per_column = ceil(len(racers) / column_count)
    width_for_columns = width - _COLUMN_SPACING * (column_count - 1)
    line_width = min(width_for_columns // column_count, _WIDEST_LINE)
    lines = [_progress_line(racer, marks, line_width) for racer in racers]
    columns = [lines[start : start + per_column] for start in range(0, len(lines), per_column)]
    return beside(columns, _COLUMN_SPACING)


def _progress_line(racer: Racer, marks: ProgressMarks, width: int) -> Line:
    """Draw a racer's name, their latest reply or solved boards, and their number of guesses."""
    roomy = width >= _ROOMY_LINE
    status = f"{len(racer.clues):>2}"
    if roomy:
        status = racer_status(racer) or counted(len(racer.clues), "guess")
        status = status.rjust(len("10 guesses"))
    progress = [*marks.latest(racer, roomy=roomy), Span(f" {status}", "muted")]
    board_count = len(racer.solved_in)
    if board_count > 1 and width_of(progress) + _SHORTEST_NAME >= width:
        progress = [Span(f"{racer.boards_solved}/{board_count}", "good")]
    name = racer_name(racer, width - width_of(progress) - 1)
    return apart([name], progress, width)
