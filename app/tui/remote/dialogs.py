"""Opening a room, joining one, and what visitors are told of their data."""

from textual.app import ComposeResult
from textual.widgets import Static

from app.session.rooms.directory import CODE_LENGTH
from app.session.rooms.room_options import ROOM_OPTIONS, RoomOptions
from app.session.rooms.room_view import RoomView
from app.tui.remote.page import VisitorsPage, cost_of_leaving
from app.tui.remote.room_fields import room_fields
from app.tui.screens.dialog import Dialog, FormDialog, TextPrompt
from app.tui.screens.page import key
from app.tui.widgets.form import Field, Form
from core import Setup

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


def _leaving(view: RoomView | None) -> ComposeResult:
    if view:
        yield Static(
            f"This takes you out of room {view.code}. {cost_of_leaving(view)}", classes="hint"
        )


class Note(Dialog):
    BINDINGS = [key("enter", "close")]

    def __init__(self, heading: str, text: str) -> None:
        super().__init__()
        self.heading, self._text = heading, text

    def body(self) -> ComposeResult:
        yield Static(self._text, markup=False)


class RoomForm(FormDialog, VisitorsPage):
    BINDINGS = [key("enter", "open", "Open the room")]

    def __init__(self, setup: Setup) -> None:
        super().__init__("-options")
        self.heading = f"New room for {setup.game.title()}"
        self._options = RoomOptions(self.player, setup)
        self.form = Form(self._fields, self._options.choose, ROOM_OPTIONS)

    def body(self) -> ComposeResult:
        yield from super().body()
        yield from _leaving(self.visit.room_view)

    def _fields(self) -> list[Field]:
        return room_fields(self._options)

    async def action_open(self) -> None:
        self.visit.ask_server().open_room(self._options.setup())
        await self.server.action_room()


class JoinPrompt(TextPrompt, VisitorsPage):
    BINDINGS = [key("enter", "join", "Join")]
    heading = "Join a room"

    def body(self) -> ComposeResult:
        yield Static(f"Type the {CODE_LENGTH} letters on your friend's screen.")
        yield from (self._field, self._message)
        yield from _leaving(self.visit.room_view)

    async def action_join(self) -> None:
        self.visit.ask_server().join(self._field.value)
        await self.server.action_room()
