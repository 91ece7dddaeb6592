"""The panel beside the board: the round's status, or what the player has asked for, or the end."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from textual.containers import Container
from textual.widget import Widget

from app.session.coach.aids import Aids
from app.session.coach.hints import Hints
from app.session.play.sitting import Play
from app.session.work import Stop, Work
from app.tui.widgets.board.games import Look
from app.tui.widgets.canvas.long_list import LongList
from app.tui.widgets.table.candidates import CandidateCount, CandidateList

if TYPE_CHECKING:
    from app.tui.widgets.table.aids import AidPanel
    from app.tui.widgets.table.hint import HintPanel
    from app.tui.widgets.table.result import ResultView
    from app.tui.widgets.table.rivalry import DuelRace, Scoreboard

    Status = CandidateCount | DuelRace | Scoreboard


class SidePanel(Container):
    """Each panel is loaded when it is first wanted, to keep it out of the first frame's time."""

    def __init__(self, status: "type[Status]", look: Look, use: Callable[[str], None]) -> None:
        """The `status` stands there when nothing else is asked for, if it is wanted."""
        super().__init__(id="side")
        self._status, self._look, self._use = status(), look, use
        self._shown: Widget | None = None

    def open(self, play: Play) -> None:
        self._play, self._hints, self._aids = play, Hints(play), Aids(play)
        self._hinting = self._reckoned = False

    @cached_property
    def _hint(self) -> "HintPanel":
        from app.tui.widgets.table.hint import HintPanel

        return HintPanel(self._look, self._use)

    @cached_property
    def _list(self) -> CandidateList:
        return CandidateList(self._look)

    @cached_property
    def _aid(self) -> "AidPanel":
        from app.tui.widgets.table.aids import AidPanel

        return AidPanel()

    @cached_property
    def _result(self) -> "ResultView":
        from app.tui.widgets.table.result import ResultView

        return ResultView()

    @property
    def asked(self) -> bool:
        return self._shown not in (None, self._status) and not self._play.record.over

    @property
    def empty(self) -> bool:
        return self._shown is None

    @property
    def hint_text(self) -> str:
        return self._hint.text if self._hinting else ""

    @property
    def shows_status(self) -> bool:
        return self.display and self._shown is self._status

    def hint(self, think: Callable[[str, Work[Any], Callable[[Any], None]], None]) -> None:
        """The next step or, after the last, its guess in the row."""
        if self._hints.at_top and self._hinting:
            self._hint.use_choice()
        elif not self._hints.at_top:
            work, step = self._hints.climb(), self._hints.taken
            think(f"hint {step}", work, self._hint.expect(self._hints, self._play.situation))
        self._hinting = True

    def reckon(self, think: Callable[[str, Work[Any], Callable[[Any], None]], None]) -> None:
        """Has a finished round's ledger worked out, once."""
        record, player = self._play.record, self._play.player

        def work(stop: Stop) -> Iterator[object]:
            from app.session.coach.review import ledger  # numpy loads in the worker's thread

            return ledger(player, record, stop)

        if record.over and not self._reckoned:
            self._reckoned = True
            think("ledger", work, partial(self._result.show_ledger, record.id))

    def toggle_maths(self) -> None:
        if self._hinting:
            self._hint.toggle_maths()

    def toggle_list(self) -> None:
        self._play.list_candidates(not isinstance(self._shown, CandidateList))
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

    def show(self, *, status: bool) -> None:
        if self._hinting and not (self._play.under_way and self._hints.taken):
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
        play = self._play
        if play.record.over:
            self._result.show(play)
            return self._result
        if self._hinting:
            return self._hint
        if aid := self._aids.page:
            self._aid.show(aid)
            return self._aid
        if play.listing and play.under_way:
            self._list.show(play.guessing.boards)
            return self._list
        if not status:
            return None
        self._status.show(play)
        return self._status
