"""What every screen shares: size classes, the storage notice, the footer and slow work."""

from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from typing import TYPE_CHECKING, Protocol, TypeVar, cast

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen
from textual.widgets import Static

from app.session.play.dealer import Dealer
from app.session.play.moves import Event, SeatMove
from app.session.play.seat import Seat
from app.session.player import Player
from app.session.work import Work
from app.tui.background import WorkFailed
from app.tui.styles import stylesheet
from app.tui.widgets.canvas.drawing import Inked, inks_of
from app.tui.widgets.canvas.inks import Inks
from app.tui.widgets.canvas.key_bar import KeyBar
from core import Game, GameError, Record, Setup, Variant
from core.history.reply_code import ReplyCode, mentions_code

if TYPE_CHECKING:
    from app.session.coach.finder import Finder
    from app.session.coach.review import Review

T = TypeVar("T")

# Each class applies from its width and height up. What it means for a screen is in the TCSS.
_SIZES = {"-roomy": (110, 36), "-regular": (80, 24), "-compact": (40, 16), "-tiny": (0, 0)}


def _size_class(width: int, height: int) -> str:
    return next(name for name, (w, h) in _SIZES.items() if width >= w and height >= h)


def key(keys: str, action: str, label: str = "", key_display: str | None = None) -> Binding:
    """A binding, shown in the footer if it has a label.

    The app finishes a priority binding's action before it takes the next key, so a burst of
    keys is handled in order, and each reaches the screen that the key before it opened.
    """
    return Binding(keys, action, label, show=bool(label), priority=True, key_display=key_display)


class Typing(Protocol):
    def take(self, character: str) -> bool: ...
    def paste(self, text: str) -> None: ...


class Navigator(Protocol):
    """The app, as a screen knows it. Through it, screens open each other without importing."""

    player: Player
    few_colours: bool
    analysing: bool

    @property
    def animated(self) -> bool: ...
    def submit(self, seat: Seat, move: SeatMove) -> list[Event]: ...
    def results(self, work: Work[T]) -> AsyncGenerator[T, None]: ...
    def change_setting(self, name: str, value: object) -> None: ...
    async def replace_all(self, page: "Page") -> None: ...
    async def play(self, seat: Seat, news: str = "") -> None: ...
    async def action_daily(self, game: str, boards: int = 1) -> None: ...
    async def set_up(self, setup: Setup) -> None: ...
    async def make_code(self, setup: Setup) -> None: ...
    async def share(self, record: Record) -> None: ...
    async def compare(self, reply: ReplyCode) -> None: ...
    async def action_challenge(self, pasted: str = ...) -> None: ...
    async def review(self, round: "Record | Review", row: int | None = None) -> None: ...
    async def action_coach(self, setup: Setup | None = None, tool: str = ...) -> None: ...
    async def action_find(self, finder: "Finder | None" = None) -> None: ...
    async def action_stats(self, variant: Variant | None = None) -> None: ...


class Page(Screen[None]):
    AUTO_FOCUS = ""
    DEFAULT_CSS = stylesheet("page")
    SCOPED_CSS = False

    game = Game.WORDLE
    """The game that help, statistics and the menu open on from here."""

    def __init__(self, classes: str = "") -> None:
        super().__init__(classes=f"{_size_class(*self.app.size)} {classes}")
        self.host = cast(Navigator, self.app)
        self.player, self.dealer = self.host.player, Dealer(self.host.player)
        self._notice = Static(markup=False, id="notice")

    @property
    def inks(self) -> Inks:
        return inks_of(self)

    def content(self) -> ComposeResult:
        raise NotImplementedError

    @property
    def typing(self) -> Typing | None:
        """What takes typed and pasted text just now."""
        return None

    def type(self, character: str) -> bool:
        """Returns False to leave the key to the bindings."""
        return self.typing is not None and self.typing.take(character)

    def paste(self, text: str) -> None:
        if self.typing is not None:
            self.typing.paste(text)
        elif not self.is_modal and mentions_code(text):  # it can only be a friend's code
            self.app.call_later(self.host.action_challenge, text)

    def refuse(self, error: GameError) -> None:
        """Say why a key or a paste did nothing. The app brings every `GameError` here."""
        self.notify(str(error), severity="warning", markup=False)

    def restyle(self) -> None:
        for widget in self.query(Inked):
            widget.notify_style_update()
            widget.refresh()
        self.show_notice()

    def compose(self) -> ComposeResult:
        yield Static("Make the window at least 40×16 to play.", id="too-small")
        yield self._notice
        yield from self.content()
        yield KeyBar()

    def on_mount(self) -> None:
        self.show_notice()

    def on_resize(self, event: events.Resize) -> None:
        fitting = _size_class(*event.size)
        self.update_classes({name: name == fitting for name in _SIZES}, animate=False)
        self.refresh_bindings()

    def show_notice(self) -> None:
        notice, text = self._notice, self.player.notice
        if text != notice.content:
            notice.update(text)
            notice.set_class(bool(text), "-shown")

    def think(self, topic: str, work: Work[T], then: Callable[[T], object]) -> None:
        """Runs work in a thread, and `then` with each result while this screen is open.

        New work on a topic stops the old.
        """

        async def follow() -> None:
            try:
                async with aclosing(self.host.results(work)) as stream:
                    async for result in stream:
                        if not (self.app.is_running and self in self.app.screen_stack):
                            break  # its widgets go before its workers are stopped
                        then(result)
            except GameError as error:
                self.refuse(error)
            except WorkFailed as error:
                self.notify(f"That didn't work: {error}", severity="error", markup=False)

        self.run_worker(follow, group=topic, exclusive=True)  # type: ignore[arg-type]

    def stop_thinking(self, *topics: str) -> None:
        for topic in topics:
            self.workers.cancel_group(self, topic)
