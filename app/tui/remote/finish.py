"""What a racer sees once they have finished: everybody's game, and in the end the verdict."""

from app.session.play.view import View
from app.session.rooms.racer import Racer
from app.session.rooms.room_view import RoomView
from app.text.friends import cost_and_luck, who_played_best, who_won
from app.text.rounds import meaning
from app.tui.remote.racers import SPACING, in_rows, name, state
from app.tui.styles import stylesheet
from app.tui.widgets.board.games import look_for
from app.tui.widgets.board.tiles import BAR, SMALL, SQUARE, TOUCHING, Shape, tile_row
from app.tui.widgets.canvas.drawing import Drawing
from app.tui.widgets.canvas.lines import (
    Line,
    Span,
    centred_block,
    paragraph,
    shortened,
    stacked,
    table,
)
from core.history.rivalry import LONGEST_NAME, ranked
from core.phrases import counted

_SHAPES = SQUARE, SMALL, BAR._replace(edged=True), *TOUCHING
_CARD = 15  # columns, for a name and a score
_WIDEST = 60
_NOT_YET = "The word and the others' letters show when the race is over"


class Finish(Drawing):
    DEFAULT_CSS = stylesheet("remote")
    SCOPED_CSS = False
    _shown: object = None

    def show(self, view: View, room: RoomView) -> None:
        verdicts = [entry.record.verdicts for entry in room.entries]  # which records don't compare
        if self._shown != (shown := (room.racers, verdicts, room.playing, view.phase)):
            self._shown, self._view, self._room = shown, view, room
            self._look = look_for(view.setup.game, view.rules)
            self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        if not self._shown:
            return []
        room = self._room
        heading = self._heading(width)
        best = who_played_best(room.entries) or "Working out who played best…"
        said = [] if room.playing else [who_won(room.entries, race=True), best]
        verdict = [line for text in said for line in paragraph(text, width, "strong")] or [[], []]
        order = [entry.name for entry in ranked(room.entries)]
        racers = sorted(room.racers, key=lambda r: order.index(r.name) if r.record else len(order))
        games = self._games(racers, width, height - 1 - len(verdict))
        return centred_block(stacked([[heading], games, verdict], height), width, height)

    def _heading(self, width: int) -> Line:
        record = self._view.record
        [secret] = record.secrets
        if not secret:
            return [Span(shortened(_NOT_YET, width), "muted")]
        definition = "".join(f"  {text}" for text in meaning(record, secret)[1:])
        return [
            Span(self._look.capital(secret), "good"),
            Span(shortened(definition, width - len(secret)), "muted"),
        ]

    def _games(self, racers: list[Racer], width: int, height: int) -> list[Line]:
        """Everybody's board, in one row or two, or else a line for each."""
        guesses = max(1, *(len(racer.clues) for racer in racers))
        for rows in 1, 2:
            across = -(-len(racers) // rows)
            for shape in _SHAPES:
                card = max(shape.row_width(self._view.rules.length), _CARD)
                tall = shape.rows_height(guesses) + 2 * shape.row_spacing + 3
                if across * (card + SPACING) - SPACING <= width and rows * tall <= height:
                    cards = [self._card(racer, shape, card, guesses) for racer in racers]
                    return in_rows(cards, card, width, height)
        return table([_summary(racer) for racer in racers], min(width, _WIDEST))

    def _card(self, racer: Racer, shape: Shape, width: int, guesses: int) -> list[Line]:
        after = Span(f" {state(racer)}".rstrip(), "muted")
        space: list[Line] = [[]] * shape.row_spacing
        lines = [[name(racer, width - len(after.text)), after], *space]
        for clue in racer.clues:
            lines += tile_row(self._look.played_tiles(clue, {}), shape, self.inks) + space
        lines += [[]] * ((guesses - len(racer.clues)) * (shape.height + shape.row_spacing))
        return [*lines, *_ledger(racer)]


def _ledger(racer: Racer) -> list[Line]:
    """Two lines, whatever is known."""
    if racer.record and racer.record.help:
        return [[Span("with help", "muted")], []]
    known = cost_and_luck(racer.record) if racer.record else []
    lines = [[Span(figure.label, "muted"), Span(f"{figure.value:>6}")] for figure in known]
    return lines or [[], []]


def _summary(racer: Racer) -> list[Line]:
    progress = state(racer) or counted(len(racer.clues), "guess")
    return [[name(racer, LONGEST_NAME)], [Span(progress)], *_ledger(racer)]
