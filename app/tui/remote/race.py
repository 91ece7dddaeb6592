"""The table for a race: the others' colours beside the board, and afterwards everybody's game."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult

from app.session.hosting.room_view import Racer, RoomView
from app.session.play.seat import Seat
from app.session.play.view import View
from app.text.friends import figures, who_played_best, who_won
from app.text.rounds import meaning
from app.tui.draft import TypedRow
from app.tui.styles import stylesheet
from app.tui.widgets.board.games import Look, look_for
from app.tui.widgets.board.tiles import BAR, SMALL, SQUARE, TOUCHING, Shape, tile_row
from app.tui.widgets.board.view import TileAt
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.inks import Inks
from app.tui.widgets.canvas.lines import (
    Line,
    Span,
    apart,
    beside,
    centred,
    gap,
    joined,
    middle,
    paragraph,
    shortened,
    stacked,
    table,
)
from app.tui.widgets.table.status import Status
from app.tui.widgets.table.tables import SoloTable
from core import Mark, Reply
from core.history.rivalry import ranked
from core.phrases import counted

_SHAPES = SQUARE, SMALL, BAR._replace(edged=True), *TOUCHING
_SQUARES = {Mark.MISS: "·", Mark.MISPLACED: "○", Mark.EXACT: "●"}
_CARD = 15  # columns, for a name and a score


class Others(Status):
    """Their colours: every row if there is room, and otherwise the latest."""

    BORDER_TITLE = "The others"
    racers: Sequence[Racer] = ()
    _tries = _length = 0

    def show(self, view: View) -> None:
        self._tries, self._length = view.setup.tries or 0, view.rules.length
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        others = sorted((racer for racer in self.racers if not racer.you), key=lambda r: r.name)
        for spacing in (1, 0):
            card = max(self._length * (1 + spacing) - spacing, 7)
            cards = [self._card(racer, card, spacing) for racer in others]
            if cards and len(lines := _in_rows(cards, card, (width, height))) <= height:
                return middle(lines, width, height)
        lines = []
        for racer in others:
            latest = self._squares(racer.clues[-1].reply if racer.clues else None, int(width > 30))
            right = [*latest, Span(f" {len(racer.clues)}", "muted")]
            name = Span(shortened(racer.name, width - len(right) - 2), _ink(racer))
            lines.append(apart([name], right, min(width, 30)))
        return middle(lines, width, height)

    def _card(self, racer: Racer, width: int, spacing: int) -> list[Line]:
        replies: list[Reply | None] = [clue.reply for clue in racer.clues]
        replies += [None] * (self._tries - len(replies))
        name, state = Span(shortened(racer.name, width), _ink(racer)), _state(racer)
        foot = [Span(shortened(state.partition(",")[0], width), "muted")]
        return [[name], *(self._squares(reply, spacing) for reply in replies), foot]

    def _squares(self, reply: Reply | None, spacing: int) -> Line:
        if reply is None:
            cells = [Span(" " if self.inks.marks else "·", "faint")] * self._length
        else:
            cells = [_square(Mark(mark), self.inks) for mark in reply]
        return joined(([cell] for cell in cells), gap(spacing))


def _square(mark: Mark, inks: Inks) -> Span:
    ink = {Mark.MISS: "faint", Mark.MISPLACED: "near", Mark.EXACT: "latest"}[mark]
    return Span(_SQUARES[mark] if inks.marks else "■", ink)


def _ink(racer: Racer) -> str:
    return "faint" if racer.gone or not racer.present else "accent" if racer.you else "strong"


def _state(racer: Racer) -> str:
    return racer.result or ("left" if racer.gone else "" if racer.present else "away")


def _in_rows(cards: list[list[Line]], card: int, size: tuple[int, int]) -> list[Line]:
    """As few rows as there is room for, of about the same length."""
    (width, height), spacing = size, 2
    most = max((width + spacing) // (card + spacing), 1)
    across = -(-len(cards) // -(-len(cards) // most))
    spacing = max(min((width - across * card) // (across + 1), 6), spacing)
    boxed = [[centred(line, card) for line in lines] for lines in cards]
    rows = (beside(boxed[n : n + across], spacing) for n in range(0, len(cards), across))
    return stacked(rows, height)


class RaceTable(SoloTable):
    DEFAULT_CSS = stylesheet("remote")
    SCOPED_CSS = False
    STATUS = Others

    def __init__(
        self, seat: Seat, use: Callable[[str], None], pick: Callable[[TileAt], None]
    ) -> None:
        super().__init__(seat, use, pick)
        self._field = Sketch(self._draw_field, id="field")
        self._room: RoomView | None = None

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self._field

    def follow(self, room: RoomView) -> None:
        others = self.side.status
        assert isinstance(others, Others)
        self._room, others.racers = room, room.racers
        if not self.view.over:
            others.redraw()

    @property
    def _has_status(self) -> bool:
        return True

    @property
    def _counts_in_panel(self) -> bool:
        return False

    def show(self, row: TypedRow) -> None:
        self.view = self.seat.view
        if self.view.over:
            self._field.redraw()
        else:
            super().show(row)

    def _draw_field(self, width: int, height: int) -> list[Line]:
        if not (room := self._room) or not self.view.over:
            return []
        look, record = look_for(self.view.setup.game, self.view.rules), self.view.record
        [secret] = record.secrets
        definition = "".join(meaning(record, secret)[1:])
        word = [Span(look.capital(secret), "good"), Span(f"  {definition}" * bool(definition))]
        heading = [word[0], Span(shortened(word[1].text, width - len(secret)), "muted")]
        said = [] if room.playing else [who_won(room.entries, race=True), _best(room)]
        verdict = [line for text in said for line in paragraph(text, width, "strong")]
        order = [entry.name for entry in ranked(room.entries)]
        racers = sorted(room.racers, key=lambda r: order.index(r.name) if r.record else len(order))
        games = self._games(racers, look, width, height - 1 - max(len(verdict), 2))
        return middle(stacked([[heading], games, verdict or [[], []]], height), width, height)

    def _games(self, racers: list[Racer], look: Look, width: int, height: int) -> list[Line]:
        """Everybody's board, or else a line for each."""
        rows = max(1, *(len(racer.clues) for racer in racers))
        for across in len(racers), -(-len(racers) // 2):
            for shape in _SHAPES:
                card = max(shape.across(self.view.rules.length), _CARD)
                tall = (shape.down(rows) + 2 * shape.leading + 3) * -(-len(racers) // across)
                if across * (card + 2) - 2 <= width and tall <= height:
                    cards = [self._card(racer, look, shape, card, rows) for racer in racers]
                    return _in_rows(cards, card, (width, height))
        return table([_summary(racer) for racer in racers], min(width, 60))

    def _card(self, racer: Racer, look: Look, shape: Shape, width: int, rows: int) -> list[Line]:
        inks, wins = self._field.inks, f" ★{racer.wins}" * bool(racer.wins)
        state = Span(f" {_state(racer).partition(',')[0]}".rstrip(), "muted")
        name = Span(shortened(racer.name, width - len(wins) - len(state.text)), _ink(racer))
        lines = [[name, Span(wins, "near"), state], *[[]] * shape.leading]
        for clue in racer.clues:
            lines += tile_row(look.played(clue, {}), shape, inks) + [[]] * shape.leading
        lines += [[]] * ((rows - len(racer.clues)) * (shape.height + shape.leading))
        return [*lines, *_ledger(racer)]


def _best(room: RoomView) -> str:
    return who_played_best(room.entries) or "Working out who played best…"


def _ledger(racer: Racer) -> list[Line]:
    """Two lines, whatever is known."""
    if racer.record and racer.record.help:
        return [[Span("with help", "muted")], []]
    known = figures(racer.record) if racer.record else {}
    return [[Span(n, "muted"), Span(f"{figure:>6}")] for n, figure in known.items()] or [[], []]


def _summary(racer: Racer) -> list[Line]:
    state = _state(racer).partition(",")[0] or counted(len(racer.clues), "guess")
    name = [Span(racer.name, _ink(racer)), Span(f" ★{racer.wins}" * bool(racer.wins), "near")]
    return [name, [Span(state)], *_ledger(racer)]
