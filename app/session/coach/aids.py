"""The aids to deduction where replies ignore places, a page at a time. Each page counts as help."""

from app.session.play.help import HelpKind
from app.session.play.seat import Seat
from app.text.aids import PAGES, Aid, aid
from core import Refusal

_CLOSED = 0  # the pages are numbered from 1


class Aids:
    """Keeps track of which page of the aids is open at a seat."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self._page_number = _CLOSED

    def turn_page(self) -> None:
        """Open the next page, or close the aids after the last. This may raise a `Refusal`."""
        view = self.seat.view
        if not view.has_aids:
            raise Refusal(f"{view.setup.game.title()} has no aids")
        pages_left = list(PAGES)[self._page_number :]
        if not pages_left:
            self.close()
            return
        self.seat.use_help(HelpKind(pages_left[0]))
        self._page_number += 1

    def close(self) -> None:
        self._page_number = _CLOSED

    @property
    def page(self) -> Aid | None:
        """The open page, for the clues and notes as they now are, or None if none is open."""
        if self._page_number == _CLOSED:
            return None
        view = self.seat.view
        return aid(self._page_number, view.round.boards[0], view.record.notes)
