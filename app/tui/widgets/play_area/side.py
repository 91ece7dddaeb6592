"""The panel beside the board, which shows the round's status, a hint, an aid or the result."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Protocol, TypeVar

from textual.containers import Container
from textual.widget import Widget

from app.session.coach.aids import Aids
from app.session.coach.hints import Hints
from app.session.coach.insights import review_for_ledger
from app.session.play.any_seat import AnySeat
from app.session.work import Work
from app.tui.widgets.board.look import GameLook
from app.tui.widgets.canvas.long_list import LongList
from app.tui.widgets.play_area.aids import AidPanel
from app.tui.widgets.play_area.candidates import CandidateList
from app.tui.widgets.play_area.hint import HintPanel
from app.tui.widgets.play_area.result import ResultView
from app.tui.widgets.play_area.status import Status

T = TypeVar("T")

_HINT_TOPIC = "hint"
_ROWS_MOVED = {"up": -1, "down": 1}


class WorkRunner(Protocol):
    """A screen's way to run slow work in a thread, and call `then` with each of its results."""

    def __call__(self, topic: str, work: Work[T], then: Callable[[T], object], /) -> None: ...


class SidePanel(Container):
    """The container beside the board, which shows one of several panels at a time.

    Each panel is created when it is first needed, so that it doesn't delay the first frame.
    """

    def __init__(self, status: type[Status], look: GameLook, use: Callable[[str], None]) -> None:
        """Make a side panel whose default content is an instance of the class `status`.

        `use` is called with a guess that the player picks from a hint.
        """
        super().__init__(id="side")
        self.status = status()
        self._look = look
        self._use_guess = use
        self._shown_panel: Widget | None = None

    def open(self, seat: AnySeat) -> None:
        """Reset the panel for a new round at this seat, with no hint or aid open."""
        self._seat = seat
        self._hints = Hints(seat)
        self._aids = Aids(seat)
        self._hint_is_open = False
        self._ledger_was_started = False  # the analysis of par, cost and luck for the result panel

    @cached_property
    def _hint_panel(self) -> HintPanel:
        return HintPanel(self._look, self._use_guess)

    @cached_property
    def _candidate_list(self) -> CandidateList:
        return CandidateList(self._look)

    @cached_property
    def _aid_panel(self) -> AidPanel:
        return AidPanel()

    @cached_property
    def _result_panel(self) -> ResultView:
        return ResultView()

    # What is on show

    @property
    def shows_requested_panel(self) -> bool:
        """Whether the panel on show is one that the player asked for: a hint, an aid or a list.

        The other two, the status and a finished round's result, appear without being asked for.
        """
        if self._shown_panel in (None, self.status):
            return False
        shows_result = self._seat.view.over  # a finished round always shows its result
        return not shows_result

    @property
    def shows_nothing(self) -> bool:
        """Whether no panel is on show."""
        return self._shown_panel is None

    @property
    def shows_status(self) -> bool:
        """Whether the player can see the status panel."""
        return self.display and self._shown_panel is self.status

    @property
    def hinted_rows(self) -> frozenset[int]:
        """The indexes of the board's rows that the open hint refers to, if one is open."""
        return self._hint_panel.rows if self._hint_is_open else frozenset()

    # What the player asks for

    def advance_hint(self, run_work: WorkRunner) -> None:
        """Respond to the hint key by opening the next step of the hint, computed by `run_work`.

        The last step is a list of the best guesses. Once every step has been taken, the key reopens
        that list. If the list is open already, the key types its selected guess into the row.
        """
        if not self._hints.all_taken:
            work = self._hints.next_hint()
            show_result = self._hint_panel.begin_step(self._hints, self._seat.situation)
            run_work(f"{_HINT_TOPIC} {self._hints.taken}", work, show_result)
        elif self._hint_is_open:
            self._hint_panel.use_choice()
        self._hint_is_open = True

    def start_ledger(self, run_work: WorkRunner) -> None:
        """Start computing a finished round's ledger (par, cost and luck) for the result panel.

        This does nothing if the round isn't over, or if the work has been started already.
        """
        record = self._seat.view.record
        if not record.over or self._ledger_was_started:
            return
        self._ledger_was_started = True
        work = partial(review_for_ledger, self._seat.player, record)
        show_ledger = partial(self._result_panel.show_ledger, self._seat.player, record.id)
        run_work("ledger", work, show_ledger)

    def toggle_maths(self) -> None:
        """Switch an open hint's table between its simple columns and its mathematical ones."""
        if self._hint_is_open:
            self._hint_panel.toggle_maths()

    def toggle_list(self) -> None:
        """Open the list of candidates in place of any hint or aid, or close it if it is open."""
        list_is_open = isinstance(self._shown_panel, CandidateList)
        self._seat.list_candidates(not list_is_open)
        self._hint_is_open = False
        self._aids.close()

    def next_aid(self) -> None:
        """Open the next page of deduction aids, closing any hint. The last page closes the aids."""
        self._aids.turn_page()
        self._hint_is_open = False

    def scroll(self, direction: str) -> bool:
        """Move the selection among a hint's best guesses, or scroll an open list.

        `direction` is `up`, `down`, `page_up`, `page_down`, `home` or `end`. Return False if there
        is nothing open that could move.
        """
        # The list of best guesses is the last of a hint's steps.
        shows_best_guesses = self._hint_is_open and self._hints.all_taken
        if shows_best_guesses:
            rows_to_move = _ROWS_MOVED.get(direction, 0)  # only `up` and `down` move the selection
            self._hint_panel.move(rows_to_move)
            return True
        if isinstance(self._shown_panel, LongList):
            scroll_list = getattr(self._shown_panel, f"scroll_{direction}")
            scroll_list(animate=False)
            return True
        return False

    # Showing the right panel

    def show(self, seat: AnySeat, *, with_status: bool) -> None:
        """Update and display whichever panel suits the state of the seat's round.

        If there is no result, hint, aid or list to show, that is the status panel or, without
        `with_status`, nothing.
        """
        # The hints and aids keep their progress, but work from this seat from now on.
        self._seat = seat
        self._hints.guesser = seat
        self._aids.seat = seat
        self._drop_outdated_hint()
        panel = self._update_wanted_panel(with_status=with_status)
        if panel is not self._shown_panel:
            self._switch_to(panel)

    def _drop_outdated_hint(self) -> None:
        """Close the hint if play has stopped, or if the hint was for an earlier turn.

        Any worker that is still computing an earlier turn's hint is cancelled.
        """
        if not self._seat.view.under_way:
            self._hint_is_open = False
        has_hint_for_this_turn = self._hints.taken > 0  # the count restarts at each turn
        if has_hint_for_this_turn:
            return
        self._hint_is_open = False
        for worker in self.workers:
            if worker.group.startswith(_HINT_TOPIC):
                worker.cancel()

    def _update_wanted_panel(self, *, with_status: bool) -> Widget | None:
        """Choose the panel to display, update its contents and return it, or None for no panel."""
        view = self._seat.view
        if view.over:
            self._result_panel.show(self._seat)
            return self._result_panel
        if self._hint_is_open:
            return self._hint_panel
        if aid := self._aids.page:
            self._aid_panel.show(aid)
            return self._aid_panel
        if view.listing and view.under_way:
            self._candidate_list.show(view.round.boards)
            return self._candidate_list
        if with_status:
            self.status.show(view)
            return self.status
        return None

    def _switch_to(self, panel: Widget | None) -> None:
        """Show this panel and hide the others, mounting it if it is new."""
        if panel is not None and panel.parent is None:
            self.mount(panel)
        for child in self.children:
            child.display = child is panel
        self._shown_panel = panel
