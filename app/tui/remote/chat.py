"""A room's chat: its latest line beside the clock, and the dialog in which to read and write."""

from collections.abc import Callable

from textual.app import ComposeResult

from app.session.player import Clock
from app.session.rooms.chat import ChatLine
from app.session.rooms.room_view import RoomView
from app.text.friends import YOU
from app.text.rooms import clock_time
from app.tui.remote.visitors_page import VisitorsPage
from app.tui.screens.dialog import TextPrompt
from app.tui.screens.page import key
from app.tui.widgets.canvas.drawing import Drawing, Sketch
from app.tui.widgets.canvas.lines import (
    Line,
    Span,
    apart,
    blank_lines,
    clickable,
    gap,
    paragraph,
    shortened,
    width_of,
)

CHAT_KEY = "at"

_HELD = "Until the race is over, only those who have found the secret see what you say"
_HELD_MARK = " (held)"
_NARROWEST_TEXT = 2  # cells, which one wide character takes


class ChatAndClock(Drawing):
    """One row, with the latest line of chat at the left and the game's clock at the right."""

    def __init__(self, room_view: Callable[[], RoomView], clock: Clock) -> None:
        super().__init__()
        self._room_view = room_view
        self._clock = clock

    def on_mount(self) -> None:
        self.set_interval(1, self.redraw)  # which paints nothing unless the row has changed

    def draw(self, width: int, height: int) -> list[Line]:
        view = self._room_view()
        time = []
        if view.started:
            time = [Span(f"  {clock_time(self._clock() - view.started)}", "muted")]
        chat = [Span("@ ", "accent")]
        if view.chat:
            latest = view.chat[-1]
            chat.append(_speaker(latest))
            text_width = width - width_of(chat) - width_of(time)
            chat.append(Span(shortened(latest.text, text_width)))
        else:
            chat.append(Span("Chat", "muted"))
        return [apart(clickable(chat, CHAT_KEY), time, width)]


class ChatDialog(TextPrompt, VisitorsPage):
    """What has been said in the room, over a field for saying more."""

    BINDINGS = [key("enter", "send", "Send")]
    heading = "Chat"

    def __init__(self, view: RoomView) -> None:
        super().__init__()
        self._view = view
        self._history = Sketch(self._draw_history, id="history")
        self._field.placeholder = "Say something"

    def body(self) -> ComposeResult:
        yield self._history
        yield self._field
        yield self._message

    def on_mount(self) -> None:
        self._clear_message(self._field.value)

    def follow(self, view: RoomView) -> None:
        was_held = self._view.chat_is_held
        self._view = view
        self._history.redraw()
        if view.chat_is_held != was_held:
            self._clear_message(self._field.value)

    def _clear_message(self, typed: str) -> None:
        self._message.show(_HELD if self._view.chat_is_held else "", "accent")

    async def action_send(self) -> None:
        if self._field.value.strip():
            self.visit.ask_server().say(self._field.value)
        await self.action_close()

    async def action_close(self) -> None:
        await super().action_close()
        await self.server.show_news()  # a new game's page has waited for the dialog to close

    def _draw_history(self, width: int, height: int) -> list[Line]:
        if not self._view.chat:
            return [*blank_lines(height - 1), [Span("Nobody has said anything yet", "faint")]]
        lines = [line for said in self._view.chat for line in _wrapped(said, width)]
        latest = lines[-height:]
        return blank_lines(height - len(latest)) + latest


def _speaker(said: ChatLine) -> Span:
    name = YOU if said.you else said.name
    mark = _HELD_MARK if said.held else ""
    return Span(f"{name}{mark}: ", "muted" if said.you else "strong")


def _wrapped(said: ChatLine, width: int) -> list[Line]:
    """Return a line of chat with its text wrapped beside the speaker's name."""
    speaker = _speaker(said)
    indent = width_of([speaker])
    first, *rest = paragraph(said.text, max(width - indent, _NARROWEST_TEXT))
    return [[speaker, *first], *([gap(indent), *line] for line in rest)]
