"""Joining a room by its code, and what visitors are told of their data."""

from textual.app import ComposeResult
from textual.widgets import Static

from app.session.rooms.directory import CODE_LENGTH
from app.session.rooms.room_view import RoomView
from app.tui.remote.prompts import cost_of_leaving
from app.tui.remote.visitors_page import VisitorsPage
from app.tui.screens.dialog import Dialog, TextPrompt
from app.tui.screens.page import key

EXPORTING = (
    "Quit, and run the ssh command that brought you here again, with this at its end:\n\n"
    "    export > games.json\n\n"
    "That saves your history, but for unfinished rounds. To play on on your own machine, run:\n\n"
    "    wordgames-tui import games.json"
)
FORGETTING = (
    "Your rounds, settings, name and places on the leaderboards go for good. "
    "Friends keep their own records of duels with you. You can take your history away first."
)


def leaving_warning(view: RoomView) -> str:
    return f"This takes you out of room {view.code}. {cost_of_leaving(view)}".strip()


def leaving_hint(view: RoomView | None) -> ComposeResult:
    """Yield a warning that going to another room means leaving this one, if they are in one."""
    if view:
        yield Static(leaving_warning(view), classes="hint")


class Note(Dialog):
    """A dialog with some text to read."""

    BINDINGS = [key("enter", "close")]

    def __init__(self, heading: str, text: str) -> None:
        super().__init__()
        self.heading = heading
        self._text = text

    def body(self) -> ComposeResult:
        yield Static(self._text, markup=False)


class JoinPrompt(TextPrompt, VisitorsPage):
    BINDINGS = [key("enter", "join", "Join")]
    heading = "Join a room"

    def body(self) -> ComposeResult:
        yield Static(f"Type the {CODE_LENGTH} letters on your friend's screen.")
        yield self._field
        yield self._message
        yield from leaving_hint(self.visit.room_view)

    async def action_join(self) -> None:
        self.visit.ask_server().join(self._field.value)
        await self.server.action_room()
