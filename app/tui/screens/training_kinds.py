"""The list from which a kind of training is chosen."""

from collections.abc import Awaitable, Callable
from functools import partial

from textual.app import ComposeResult

from app.session.coach.training import KINDS, Trainer
from app.session.coach.training_record import TrainingKind
from app.session.work import HistoryWork
from app.text.training import kind_description, kind_name
from app.tui.screens.dialog import Dialog
from app.tui.screens.page import cycled, key
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import Line, Span, apart, clickable, padded, pointer

_KINDS = [TrainingKind(kind) for kind in KINDS]
_NAME_COLUMN_WIDTH = 20  # the pointer, the longest name, and a gap after it
_NARROWEST_WITH_DESCRIPTIONS = 64


class KindList(Dialog):
    """A dialog that lists the kinds of training, with the number of puzzles that are due."""

    BINDINGS = [
        key("enter", "begin", "Begin"),
        key("up,shift+tab", "move(-1)"),
        key("down,tab", "move(1)", "Choose", key_display="↑↓"),
    ]
    heading = "What to train"

    def __init__(self, trainer: Trainer, then: Callable[[TrainingKind], Awaitable[None]]) -> None:
        """Open the list at the trainer's own kind. `then` is called with the one that is chosen."""
        super().__init__()
        self._trainer = trainer
        self._on_chosen = then
        self._selected = trainer.kind if trainer.kind in _KINDS else _KINDS[0]
        self._waiting: dict[TrainingKind, int] = {}
        self._list = Sketch(self._draw_list)

    def body(self) -> ComposeResult:
        yield self._list

    def on_mount(self) -> None:
        count_waiting = HistoryWork(lambda stop: [self._trainer.waiting(stop)])
        self.start_work("waiting", count_waiting, self._show_waiting)

    def _show_waiting(self, waiting: dict[TrainingKind, int]) -> None:
        self._waiting = waiting
        self._list.redraw()

    def action_move(self, steps: int) -> None:
        self._selected = cycled(_KINDS, self._selected, steps)
        self._list.redraw()

    async def action_begin(self) -> None:
        await self._choose(self._selected)

    async def _choose(self, kind: TrainingKind) -> None:
        await self.action_close()
        await self._on_chosen(kind)

    def _draw_list(self, width: int, height: int) -> list[Line]:
        return [self._draw_kind(kind, width) for kind in _KINDS]

    def _draw_kind(self, kind: TrainingKind, width: int) -> Line:
        """Draw a kind's name, what it is if there is room, and how many of its puzzles are due."""
        is_selected = kind is self._selected
        name = Span(kind_name(kind).capitalize(), "strong" if is_selected else "")
        line = padded([pointer(is_selected), name], _NAME_COLUMN_WIDTH)
        if width >= _NARROWEST_WITH_DESCRIPTIONS:
            line.append(Span(kind_description(kind), "muted"))
        due_count = self._waiting.get(kind)
        due = [Span(f"{due_count:,} due", "accent")] if due_count else []
        return clickable(apart(line, due, width), partial(self._choose, kind))
