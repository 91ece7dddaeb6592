"""How a racer's name and progress are drawn in a small space, without their letters."""

from functools import cache

from app.session.rooms.racer import Racer
from app.tui.widgets.board.look import GameLook
from app.tui.widgets.canvas.lines import Line, Span, gap, joined, shortened
from core import Mark, Reply, Rules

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
