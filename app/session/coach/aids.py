"""Paging through the deduction aids of a game such as Jotto. Each page counts as help."""

from app.session.play.any_seat import AnySeat
from app.session.play.help import HelpKind
from app.text.aids import PAGES, Aid, aid
from core import Refusal

_CLOSED = 0  # the pages are numbered from 1


class Aids:
    """Keeps track of which page of the deduction aids a player has open."""

    def __init__(self, seat: AnySeat) -> None:
        self.seat = seat
        self._page_number = _CLOSED

    def turn_page(self) -> None:
        """Open the next page of the aids, or close them if the last page was open.

        Opening a page marks the round as assisted. Raise a `Refusal` if the game has no aids, or if
        the round isn't in progress.
        """
        view = self.seat.view
        if not view.has_aids:
            raise Refusal(f"{view.setup.game.title()} has no aids")
        next_number = self._page_number + 1
        if next_number > len(PAGES):
            self.close()
            return
        page_name = list(PAGES)[next_number - 1]  # the pages are numbered from 1
        self.seat.use_help(HelpKind(page_name))  # each page is a kind of help, of the same name
        self._page_number = next_number

    def close(self) -> None:
        self._page_number = _CLOSED

    @property
    def page(self) -> Aid | None:
        """The open page of deduction aids, or None if they are closed.

        Its content is worked out afresh from the board's clues and the player's letter notes.
        """
        if self._page_number == _CLOSED:
            return None
        view = self.seat.view
        return aid(self._page_number, view.round.boards[0], view.record.notes)
