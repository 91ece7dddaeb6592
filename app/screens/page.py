"""What every screen shares: size classes, the storage notice and the footer."""

from collections.abc import Callable
from contextlib import aclosing
from typing import TYPE_CHECKING, TypeVar, cast

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen
from textual.widgets import Static

from app.background import Work, WorkFailed, results
from app.styles import stylesheet
from app.widgets.drawing import Inked
from app.widgets.key_bar import KeyBar
from core import Game

if TYPE_CHECKING:
    from app.tui import WordGames

T = TypeVar("T")

# Each class applies from its width and height up.
_SIZES = {"-roomy": (110, 36), "-regular": (80, 24), "-compact": (40, 16), "-tiny": (0, 0)}


def _size_class(width: int, height: int) -> str:
    return next(name for name, (w, h) in _SIZES.items() if width >= w and height >= h)


def key(keys: str, action: str, label: str = "", key_display: str | None = None) -> Binding:
    """A binding, shown in the footer if it has a label.

    The app finishes a priority binding's action before it takes the next key, so a burst of
    keys is handled in order, and each reaches the screen that the key before it opened.
    """
    return Binding(keys, action, label, show=bool(label), priority=True, key_display=key_display)


class Page(Screen[None]):
    AUTO_FOCUS = ""
    DEFAULT_CSS = stylesheet("page")
    SCOPED_CSS = False

    game = Game.WORDLE
    """The game that help, statistics and the menu open on from here."""

    def __init__(self, classes: str = "") -> None:
        super().__init__(classes=f"{_size_class(*self.app.size)} {classes}")

    @property
    def games(self) -> "WordGames":
        return cast("WordGames", self.app)

    def content(self) -> ComposeResult:
        raise NotImplementedError

    def type(self, character: str) -> bool:
        """Take a typed character, or return False to leave it to the bindings."""
        return False

    def paste(self, text: str) -> None:
        """Take pasted text."""

    def settings_changed(self) -> None:
        for widget in self.query(Inked):
            widget.notify_style_update()
            widget.refresh()
        self.show_notice()

    def compose(self) -> ComposeResult:
        yield Static("Make the window at least 40×16 to play.", id="too-small")
        yield Static(markup=False, id="notice")
        yield from self.content()
        yield KeyBar()

    def on_mount(self) -> None:
        self.show_notice()

    def on_resize(self, event: events.Resize) -> None:
        fitting = _size_class(*event.size)
        self.update_classes({name: name == fitting for name in _SIZES}, animate=False)
        self.refresh_bindings()

    def show_notice(self) -> None:
        notice, text = self.query_one("#notice", Static), self.games.dealer.history.notice
        if text != notice.content:
            notice.update(text)
            notice.set_class(bool(text), "-shown")

    def in_background(self, work: Callable[[], T], then: Callable[[T], None]) -> None:
        """Run `work` in a thread, and `then` with its result if this screen is still open."""
        self.think("", lambda stop: [work()], then)

    def think(self, topic: str, work: Work[T], then: Callable[[T], None]) -> None:
        """Like `in_background`, for each of many results. New work on a topic stops the old."""

        async def follow() -> None:
            try:
                async with aclosing(results(work, self.games.give_way)) as stream:
                    async for result in stream:
                        then(result)
            except WorkFailed as error:
                self.notify(f"That didn't work: {error}", severity="error", markup=False)

        self.run_worker(follow, group=topic, exclusive=bool(topic))  # type: ignore[arg-type]

    def stop_thinking(self, *topics: str) -> None:
        for topic in topics:
            self.workers.cancel_group(self, topic)
