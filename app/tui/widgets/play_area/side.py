"""The panel beside the board: the round's status, or what the player has asked for, or the end."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

from textual.containers import Container
from textual.widget import Widget

from app.session.coach.aids import Aids
from app.session.coach.hints import Hints
from app.session.coach.insights import ledger
from app.session.play.seat import Seat
from app.session.work import Work
from app.tui.widgets.board.games import GameLook
from app.tui.widgets.canvas.long_list import LongList
from app.tui.widgets.play_area.aids import AidPanel
from app.tui.widgets.play_area.candidates import CandidateList
from app.tui.widgets.play_area.hint import HintPanel
from app.tui.widgets.play_area.result import ResultView
from app.tui.widgets.play_area.status import Status


class SidePanel(Container):
    """Each panel is made when it is first wanted, to keep it out of the first frame's time."""

    def __init__(self, status: type[Status], look: GameLook, use: Callable[[str], None]) -> None:
        """The `status` stands there when nothing else is asked for, if it is wanted."""
        super().__init__(id="side")
        self.status, self._look, self._use = status(), look, use
        self._shown: Widget | None = None

    def open(self, seat: Seat) -> None:
        self._seat, self._hints, self._aids = seat, Hints(seat), Aids(seat)
        self._hinting = self._reckoned = False

    @cached_property
    def _hint(self) -> HintPanel:
        return HintPanel(self._look, self._use)

    @cached_property
    def _list(self) -> CandidateList:
        return CandidateList(self._look)

    @cached_property
    def _aid(self) -> AidPanel:
        return AidPanel()

    @cached_property
    def _result(self) -> ResultView:
        return ResultView()

    @property
    def asked(self) -> bool:
        return self._shown not in (None, self.status) and not self._seat.view.over

    @property
    def empty(self) -> bool:
        return self._shown is None

    @property
    def hinted_rows(self) -> frozenset[int]:
        return self._hint.rows if self._hinting else frozenset()

    @property
    def shows_status(self) -> bool:
        return self.display and self._shown is self.status

    def hint(self, think: Callable[[str, Work[Any], Callable[[Any], None]], None]) -> None:
        """The next step or, after the last, its guess in the row."""
        if self._hints.at_top and self._hinting:
            self._hint.use_choice()
        elif not self._hints.at_top:
            work, step = self._hints.climb(), self._hints.taken
            think(f"hint {step}", work, self._hint.expect(self._hints, self._seat.situation))
        self._hinting = True

    def reckon(self, think: Callable[[str, Work[Any], Callable[[Any], None]], None]) -> None:
        """Has a finished round's ledger worked out, once."""
        record, player = self._seat.view.record, self._seat.player

        if record.over and not self._reckoned:
            self._reckoned = True
            think(
                "ledger",
                partial(ledger, player, record),
                partial(self._result.show_ledger, record.id),
            )

    def toggle_maths(self) -> None:
        if self._hinting:
            self._hint.toggle_maths()

    def toggle_list(self) -> None:
        self._seat.list_candidates(not isinstance(self._shown, CandidateList))
        self._hinting = False
        self._aids.close()

    def next_aid(self) -> None:
        self._aids.turn_page()
        self._hinting = False

    def scroll(self, way: str) -> bool:
        """Returns whether the panel has a use for the arrow keys."""
        if self._hinting and self._hints.at_top:
            self._hint.move({"up": -1, "down": 1}.get(way, 0))
            return True
        if isinstance(self._shown, LongList):
            getattr(self._shown, f"scroll_{way}")(animate=False)
        return isinstance(self._shown, LongList)

    def show(self, seat: Seat, *, status: bool) -> None:
        self._seat = self._hints.guesser = self._aids.seat = seat
        if self._hinting and not (self._seat.view.under_way and self._hints.taken):
            self._hinting = False
        if not self._hints.taken:
            for worker in self.workers:
                if worker.group.startswith("hint"):
                    worker.cancel()
        if (panel := self._updated_panel(status)) is not self._shown:
            if panel is not None and panel.parent is None:
                self.mount(panel)
            for child in self.children:
                child.display = child is panel
            self._shown = panel

    def _updated_panel(self, status: bool) -> Widget | None:
        view = self._seat.view
        if view.over:
            self._result.show(self._seat)
            return self._result
        if self._hinting:
            return self._hint
        if aid := self._aids.page:
            self._aid.show(aid)
            return self._aid
        if view.listing and view.under_way:
            self._list.show(view.round.boards)
            return self._list
        if not status:
            return None
        self.status.show(view)
        return self.status
