"""Jotto's aids to deduction, a page at a time. Each counts as help."""

from app.session.play.seat import Seat
from app.text.aids import PAGES, Aid, aid
from core import Refusal


class Aids:
    def __init__(self, seat: Seat) -> None:
        self.seat, self._page = seat, 0

    def turn_page(self) -> None:
        """After the last page, the aids close. Raises a `Refusal`."""
        if not self.seat.view.has_aids:
            raise Refusal(f"{self.seat.view.setup.game.title()} has no aids")
        if self._page < len(PAGES):
            self.seat.use_help(list(PAGES)[self._page])
        self._page = (self._page + 1) % (len(PAGES) + 1)

    def close(self) -> None:
        self._page = 0

    @property
    def page(self) -> Aid | None:
        """The open one, for the clues and marks as they now are."""
        view = self.seat.view
        return aid(self._page, view.round.boards[0], view.record.notes) if self._page else None
