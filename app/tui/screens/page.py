"""What every screen shares: size classes, the storage notice, the footer and slow work."""

from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import aclosing
from enum import StrEnum
from functools import partial
from typing import TYPE_CHECKING, Literal, Protocol, TypeVar, cast

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Offset, Size
from textual.screen import Screen
from textual.widget import Widget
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
from core.games.catalog import DEFAULT_GAME
from core.history.reply_code import ReplyCode, mentions_code

if TYPE_CHECKING:
    from app.importing.pasted_share import PastedShare
    from app.session.coach.finder import Finder
    from app.session.coach.review import Review
    from app.session.coach.training import Trainer
    from app.tui.widgets.board.look import GameLook

T = TypeVar("T")


class SizeClass(StrEnum):
    """The CSS class that a page has for the terminal's size. The TCSS says what each means."""

    ROOMY = "-roomy"
    REGULAR = "-regular"
    COMPACT = "-compact"
    TINY = "-tiny"


_SMALLEST_SIZES = {
    SizeClass.ROOMY: Size(110, 36),
    SizeClass.REGULAR: Size(80, 24),
    SizeClass.COMPACT: Size(40, 16),
}


def _size_class(size: Size) -> SizeClass:
    """Return the largest size class whose minimum size this terminal meets."""
    for size_class, smallest in _SMALLEST_SIZES.items():  # the largest class comes first
        if size.width >= smallest.width and size.height >= smallest.height:
            return size_class
    return SizeClass.TINY


def key(keys: str, action: str, label: str = "", key_display: str | None = None) -> Binding:
    """Return a priority binding of comma-separated keys to an action.

    It is shown in the footer if it has a `label`, with `key_display` in place of the key's name.

    The app finishes a priority binding's action before it reads the next key. A burst of keys is
    therefore handled in order, and each key reaches the screen that the previous key opened.
    """
    return Binding(keys, action, label, show=bool(label), priority=True, key_display=key_display)


def cycled(choices: Sequence[T], current: T, steps: int = 1) -> T:
    """Return the choice that is `steps` after the current one, wrapping around at the ends.

    If `current` isn't among the choices, one step forward gives the first choice.
    """
    index = choices.index(current) if current in choices else -1
    return choices[(index + steps) % len(choices)]


def scroll_page(widget: Widget, direction: Literal["up", "down"]) -> None:
    """Scroll a widget by its own height, without an animation."""
    if direction == "up":
        widget.scroll_page_up(animate=False)
    else:
        widget.scroll_page_down(animate=False)


class Typing(Protocol):
    """Anything that takes typed and pasted text, such as a draft or a text field."""

    def take(self, character: str) -> bool:
        """Handle a typed character, and return whether it was used."""

    def paste(self, text: str) -> None:
        """Take pasted text."""


class Navigator(Protocol):
    """The part of the app that screens use, so that they needn't import it or each other.

    `WordGames` implements this protocol, and documents each member.
    """

    player: Player
    few_colours: bool
    analysing: bool

    @property
    def animated(self) -> bool: ...
    def submit(self, seat: Seat, move: SeatMove) -> list[Event]: ...
    def run_in_thread(self, work: Work[T]) -> AsyncGenerator[T, None]: ...
    def change_setting(self, name: str, value: object) -> None: ...
    async def action_quit(self) -> None: ...

    # Pages that replace the others
    async def replace_all(self, page: "Page") -> None: ...
    async def play(self, seat: Seat, message: str = "") -> None: ...
    async def action_play(self, game: Game, setup: Setup | None = None) -> None: ...
    async def action_daily(self, game: Game, boards: int = 1) -> None: ...
    async def train(self, trainer: "Trainer") -> None: ...
    async def action_train(self) -> None: ...
    async def challenge_computer(self, setup: Setup) -> None: ...

    # Pages that open over the others
    async def action_help(self, topic: str | None = None) -> None: ...
    async def set_up(self, setup: Setup) -> None: ...
    async def share(self, record: Record) -> None: ...
    async def compare(self, friends_game: ReplyCode) -> None: ...
    async def action_rename(self) -> None: ...
    async def review(self, round: "Record | Review", row: int | None = None) -> None: ...
    async def action_review(self) -> None: ...
    async def action_newspaper(self, pasted: "PastedShare | None" = None) -> None: ...
    async def action_import(self) -> None: ...
    async def action_coach(self, setup: Setup | None = None) -> None: ...
    async def set_up_computer(self, setup: Setup | None = None) -> None: ...
    async def action_find(self, finder: "Finder | None" = None) -> None: ...
    async def action_settings(self) -> None: ...
    async def action_challenge(self, pasted: str = "") -> None: ...
    async def action_calendar(self) -> None: ...
    async def action_stats(self, variant: Variant | None = None) -> None: ...
    async def action_insights(self) -> None: ...


class Page(Screen[None]):
    """The base class of all our screens.

    A subclass yields its widgets from `content`. They are placed between a line for warnings about
    storage and the footer of keys.
    """

    AUTO_FOCUS = ""
    DEFAULT_CSS = stylesheet("page")
    SCOPED_CSS = False

    game = DEFAULT_GAME
    """The game that help, statistics and the menu open on from here."""
    help_look: "GameLook | None" = None
    """The look whose rules the help gives for that game, if the page plays a variant of it."""

    def __init__(self, classes: str = "") -> None:
        """Make a page with these CSS classes, and the one for the terminal's size."""
        super().__init__(classes=f"{_size_class(self.app.size)} {classes}")
        self.navigator = cast(Navigator, self.app)
        """The app, as the object that opens other pages."""
        self.player = self.navigator.player
        self.dealer = Dealer(self.player)
        """The object that starts and resumes the player's rounds."""
        self._notice = Static(markup=False, id="notice")
        """The line for any warning about the player's stored history."""

    @property
    def kind(self) -> type["Page"]:
        """The class that this page counts as. The app never opens two pages of one kind."""
        return type(self)

    # Layout and styles

    def content(self) -> ComposeResult:
        """Yield the page's own widgets."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        """Yield the page's own content, between two warning lines and the bar that lists the keys.

        Each warning is hidden until it applies.
        """
        yield Static("Make the window at least 40×16 to play.", id="too-small")
        yield self._notice
        yield from self.content()
        yield KeyBar()

    def on_mount(self) -> None:
        self.show_notice()

    def get_widget_and_offset_at(self, x: int, y: int) -> tuple[Widget | None, Offset | None]:
        """Return the widget at a cell and the offset in its text, unless it has just been removed.

        A notification that has gone is found there until the next layout, and Textual would crash
        on a click that began to select its text.
        """
        widget, offset = super().get_widget_and_offset_at(x, y)
        if widget is not None and not widget.is_attached:
            return None, None
        return widget, offset

    def on_resize(self, event: events.Resize) -> None:
        """Set the CSS size class that matches the terminal's new size, and remove the others."""
        fitting = _size_class(event.size)
        self.update_classes({name: name is fitting for name in SizeClass}, animate=False)
        self.refresh_bindings()

    @property
    def inks(self) -> Inks:
        """The named text styles to draw with, in the current theme."""
        return inks_of(self)

    def restyle(self) -> None:
        """Repaint each of the page's own drawings with the current theme and settings."""
        for widget in self.query(Inked):
            widget.notify_style_update()
            widget.refresh()
        self.show_notice()

    def show_notice(self) -> None:
        """Show any warning about the player's stored history, or hide its line if there is none."""
        text = self.player.notice
        if text != self._notice.content:
            self._notice.update(text)
            self._notice.set_class(bool(text), "-shown")

    # Typing

    @property
    def typing(self) -> Typing | None:
        """The object that typed and pasted text goes to, or None if the page isn't taking text."""
        return None

    def take_character(self, character: str) -> bool:
        """Take a typed character as text, or return False to leave its key to the bindings."""
        return self.typing is not None and self.typing.take(character)

    def paste(self, text: str) -> None:
        """Pass pasted text to `typing`, the row or field that takes this page's typed text.

        A page without one opens the prompt for codes, if the text has a friend's challenge or
        result code. A dialog never does that.
        """
        if self.typing is not None:
            self.typing.paste(text)
        elif not self.is_modal and mentions_code(text):
            self.app.call_later(self.navigator.action_challenge, text)

    def refuse(self, error: GameError) -> None:
        """Show why the player's input was rejected. The app calls this for every `GameError`."""
        self.notify(str(error), severity="warning", markup=False)

    # Slow work

    def start_work(
        self,
        topic: str,
        work: Work[T],
        then: Callable[[T], object],
        if_refused: Callable[[GameError], None] | None = None,
    ) -> None:
        """Run work in a thread, and call `then` with each result while this page is open.

        `topic` names the job. Starting one cancels any earlier job of this page with the same
        topic. A `GameError` goes to `if_refused`, or by default to `refuse`.
        """
        deliver = partial(self._deliver_results, work, then, if_refused or self.refuse)
        self.run_worker(deliver, group=topic, exclusive=True)  # type: ignore[arg-type]

    async def _deliver_results(
        self, work: Work[T], then: Callable[[T], object], if_refused: Callable[[GameError], None]
    ) -> None:
        """Call `then` with each result of some work, and show the error if the work fails."""
        try:
            async with aclosing(self.navigator.run_in_thread(work)) as results:
                async for result in results:
                    is_open = self.app.is_running and self in self.app.screen_stack
                    if not is_open:
                        break  # a page's widgets are removed before its workers are stopped
                    then(result)
        except GameError as error:
            if_refused(error)
        except WorkFailed as error:
            self.notify(f"That didn't work: {error}", severity="error", markup=False)

    def stop_work(self, *topics: str) -> None:
        """Cancel the background jobs that `start_work` began under these topics."""
        for topic in topics:
            self.workers.cancel_group(self, topic)
