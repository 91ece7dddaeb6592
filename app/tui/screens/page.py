"""What every screen shares: size classes, the storage notice, the footer and slow work."""

from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import aclosing
from enum import StrEnum
from functools import partial
from typing import TYPE_CHECKING, Literal, Protocol, TypeVar, cast

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size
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
from core.games.setup import DEFAULT_GAME
from core.history.reply_code import ReplyCode, mentions_code

if TYPE_CHECKING:
    from app.session.coach.finder import Finder
    from app.session.coach.review import Review
    from app.session.coach.training import Trainer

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
    """Return the roomiest class that a terminal of this size is large enough for."""
    for size_class, smallest in _SMALLEST_SIZES.items():
        if size.width >= smallest.width and size.height >= smallest.height:
            return size_class
    return SizeClass.TINY


def key(keys: str, action: str, label: str = "", key_display: str | None = None) -> Binding:
    """Return a binding of keys to an action, which shows in the footer if it has a label.

    The app finishes a priority binding's action before it takes the next key, so a burst of
    keys is handled in order, and each reaches the screen that the key before it opened.
    """
    return Binding(keys, action, label, show=bool(label), priority=True, key_display=key_display)


def cycled(choices: Sequence[T], current: T, steps: int = 1) -> T:
    """Return the choice that is some steps on from the current one, going round at the ends.

    If the current one isn't among the choices, one step leads to the first.
    """
    place = choices.index(current) if current in choices else -1
    return choices[(place + steps) % len(choices)]


def scroll_page(widget: Widget, direction: Literal["up", "down"]) -> None:
    """Scroll a widget by its own height, without an animation."""
    if direction == "up":
        widget.scroll_page_up(animate=False)
    else:
        widget.scroll_page_down(animate=False)


class Typing(Protocol):
    """Anything that takes typed and pasted text, such as a draft or a text field."""

    def take(self, character: str) -> bool:
        """Take a typed character, and return whether it was of use."""

    def paste(self, text: str) -> None:
        """Take pasted text."""


class Navigator(Protocol):
    """The app, as a screen knows it. Through it, screens open each other without importing.

    `WordGames` is the one that there is, and says what each member does.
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
    async def play(self, seat: Seat, news: str = "") -> None: ...
    async def action_play(self, game: Game) -> None: ...
    async def action_daily(self, game: Game, boards: int = 1) -> None: ...
    async def train(self, trainer: "Trainer") -> None: ...
    async def action_train(self) -> None: ...
    async def challenge_computer(self, setup: Setup) -> None: ...

    # Pages that open over the others
    async def action_help(self, topic: str | None = None) -> None: ...
    async def set_up(self, setup: Setup) -> None: ...
    async def share(self, record: Record) -> None: ...
    async def compare(self, reply: ReplyCode) -> None: ...
    async def action_rename(self) -> None: ...
    async def review(self, round: "Record | Review", row: int | None = None) -> None: ...
    async def action_review(self) -> None: ...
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
    """A screen of ours. It has its `content` between the storage notice and the footer."""

    AUTO_FOCUS = ""
    DEFAULT_CSS = stylesheet("page")
    SCOPED_CSS = False

    game = DEFAULT_GAME
    """The game that help, statistics and the menu open on from here."""

    def __init__(self, classes: str = "") -> None:
        super().__init__(classes=f"{_size_class(self.app.size)} {classes}")
        self.navigator = cast(Navigator, self.app)
        self.player = self.navigator.player
        self.dealer = Dealer(self.player)
        self._notice = Static(markup=False, id="notice")

    @property
    def kind(self) -> type["Page"]:
        """The class that this page counts as. The app never opens two pages of one kind."""
        return type(self)

    # Layout and styles

    def content(self) -> ComposeResult:
        """Yield the page's own widgets."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield Static("Make the window at least 40×16 to play.", id="too-small")
        yield self._notice
        yield from self.content()
        yield KeyBar()

    def on_mount(self) -> None:
        self.show_notice()

    def on_resize(self, event: events.Resize) -> None:
        """Give the page the one size class that fits the terminal now."""
        fitting = _size_class(event.size)
        self.update_classes({name: name is fitting for name in SizeClass}, animate=False)
        self.refresh_bindings()

    @property
    def inks(self) -> Inks:
        return inks_of(self)

    def restyle(self) -> None:
        """Have each of the page's drawings take up the present theme and settings."""
        for widget in self.query(Inked):
            widget.notify_style_update()
            widget.refresh()
        self.show_notice()

    def show_notice(self) -> None:
        """Show what the player should know about their storage, or hide the line if nothing."""
        text = self.player.notice
        if text != self._notice.content:
            self._notice.update(text)
            self._notice.set_class(bool(text), "-shown")

    # Typing

    @property
    def typing(self) -> Typing | None:
        """Whatever takes typed and pasted text just now, if anything does."""
        return None

    def take_character(self, character: str) -> bool:
        """Take a typed character as text, or return False to leave its key to the bindings."""
        return self.typing is not None and self.typing.take(character)

    def paste(self, text: str) -> None:
        """Take pasted text. Where nothing is being typed, a friend's code opens its prompt."""
        if self.typing is not None:
            self.typing.paste(text)
        elif not self.is_modal and mentions_code(text):
            self.app.call_later(self.navigator.action_challenge, text)

    def refuse(self, error: GameError) -> None:
        """Say why a key or a paste did nothing. The app brings every `GameError` here."""
        self.notify(str(error), severity="warning", markup=False)

    # Slow work

    def start_work(self, topic: str, work: Work[T], then: Callable[[T], object]) -> None:
        """Run work in a thread, and call `then` with each result while this page is open.

        Any earlier work on the same topic is stopped.
        """
        deliver = partial(self._deliver_results, work, then)
        self.run_worker(deliver, group=topic, exclusive=True)  # type: ignore[arg-type]

    async def _deliver_results(self, work: Work[T], then: Callable[[T], object]) -> None:
        """Call `then` with each result of some work, and show the error if the work fails."""
        try:
            async with aclosing(self.navigator.run_in_thread(work)) as results:
                async for result in results:
                    is_open = self.app.is_running and self in self.app.screen_stack
                    if not is_open:
                        break  # a page's widgets go before its workers are stopped
                    then(result)
        except GameError as error:
            self.refuse(error)
        except WorkFailed as error:
            self.notify(f"That didn't work: {error}", severity="error", markup=False)

    def stop_work(self, *topics: str) -> None:
        """Stop this page's slow work on these topics."""
        for topic in topics:
            self.workers.cancel_group(self, topic)
