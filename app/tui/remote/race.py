"""The play area for a race, with the others' colours beside the board."""

from collections.abc import Sequence
from functools import cache

from app.session.play.sitting import Phase
from app.session.play.view import View
from app.session.rooms.racer import Racer
from app.tui.draft import TypedRow
from app.tui.remote.racers import in_rows, name, state
from app.tui.widgets.canvas.lines import Line, Span, apart, centred_block, gap, joined, width_of
from app.tui.widgets.play_area.areas import SoloArea
from app.tui.widgets.play_area.status import Status
from core import Mark, Reply

_SQUARES = {
    Mark.MISS: ("·", "faint"),
    Mark.MISPLACED: ("○", "near"),
    Mark.EXACT: ("●", "latest"),
}
_NARROWEST, _WIDEST = 7, 30  # columns, for a card and for a line


class Others(Status):
    """Every row of theirs if there is room, and otherwise the latest."""

    BORDER_TITLE = "The others"
    _racers: Sequence[Racer] = ()
    _tries = _length = 0

    def show(self, view: View) -> None:
        self._tries, self._length = view.setup.tries or 0, view.rules.length

    def follow(self, racers: Sequence[Racer]) -> None:
        # By name, so that nobody moves about when they finish.
        others = sorted((racer for racer in racers if not racer.you), key=lambda racer: racer.name)
        if others != self._racers:
            self._racers = others
            self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        for spacing in (1, 0):
            card = max(self._length * (1 + spacing) - spacing, _NARROWEST)
            cards = [self._card(racer, card, spacing) for racer in self._racers]
            if cards and len(lines := in_rows(cards, card, width, height)) <= height:
                return centred_block(lines, width, height)
        lines = [self._line(racer, min(width, _WIDEST)) for racer in self._racers]
        return centred_block(lines, width, height)

    def _card(self, racer: Racer, width: int, spacing: int) -> list[Line]:
        rows = [self._squares(clue.reply, spacing) for clue in racer.clues]
        rows += [self._squares(None, spacing)] * (self._tries - len(rows))
        return [[name(racer, width)], *rows, [Span(state(racer), "muted")]]

    def _line(self, racer: Racer, width: int) -> Line:
        latest = racer.clues[-1].reply if racer.clues else None
        right = [*self._squares(latest, width // _WIDEST), Span(f" {len(racer.clues)}", "muted")]
        return apart([name(racer, width - width_of(right) - 1)], right, width)

    def _squares(self, reply: Reply | None, spacing: int) -> Line:
        if reply is None:
            dots = (" " if self.inks.shows_signs else "·") * self._length
            return [Span((" " * spacing).join(dots), "faint")]
        return _squares(reply, spacing, self.inks.shows_signs)


@cache
def _squares(reply: Reply, spacing: int, marked: bool) -> Line:
    cells = (_SQUARES[Mark(mark)] for mark in reply)
    return joined(([Span(sign if marked else "■", ink)] for sign, ink in cells), gap(spacing))


class RaceArea(SoloArea):
    """It isn't shown once the racer has finished, when the `Finish` has its place."""

    STATUS = Others

    def follow(self, racers: Sequence[Racer]) -> None:
        assert isinstance(self.side.status, Others)
        self.side.status.follow(racers)

    @property
    def blocks_typing(self) -> bool:
        return self.view.phase is Phase.AWAITING_RACERS

    @property
    def request(self) -> str:
        if self.blocks_typing:
            return "You can review and share your round when the race is over"
        return ""

    @property
    def progress(self) -> str:
        return "finished" if self.blocks_typing else super().progress

    @property
    def _has_status(self) -> bool:
        return True

    @property
    def _counts_in_panel(self) -> bool:
        return False

    @property
    def page_classes(self) -> dict[str, bool]:
        # Restyling the page twice a race would be a tenth of a server's work.
        return {} if self.view.finished else super().page_classes

    def show(self, row: TypedRow) -> None:
        self.view = self.seat.view
        if not self.view.finished:
            super().show(row)
