"""The forms that open a room, and that change what it plays next."""

from typing import Any

from textual.app import ComposeResult

from app.session.rooms.room_options import ROOM_OPTIONS, RoomOptions
from app.session.rooms.room_view import RoomView
from app.text.rooms import who_plays
from app.tui.remote.dialogs import leaving_hint
from app.tui.remote.room_fields import room_fields
from app.tui.remote.visitors_page import VisitorsPage
from app.tui.screens.dialog import FormDialog
from app.tui.screens.page import key
from app.tui.widgets.form import Field, Form
from core import Game, Setup

_GAME = "game"
_LISTED = "listed"


class RoomForm(FormDialog, VisitorsPage):
    """A form with a game's options, and who may join the room."""

    def __init__(self, setup: Setup, *, listed: bool | None) -> None:
        """Start from a set-up. With None for `listed`, the form doesn't ask who may join."""
        super().__init__("-options")
        self._listed = listed
        self._options = RoomOptions(self.player, setup)
        self.form = Form(self._fields, self._choose, (_GAME, *ROOM_OPTIONS, _LISTED))

    def _fields(self) -> list[Field]:
        fields = room_fields(self._options)
        if self._listed is not None:
            fields.append(_listed_field(self._listed))
        return fields

    def _choose(self, name: str, value: Any) -> None:
        if name == _GAME:
            self._options = RoomOptions(self.player, self.visit.room_setup(value))
        elif name == _LISTED:
            self._listed = value
        else:
            self._options.choose(name, value)


def _listed_field(listed: bool) -> Field:
    if listed:
        about = "The friends' page shows the room to everybody on this server."
    else:
        about = "The room is private. Friends need its four letters."
    return Field(
        _LISTED,
        label="Open to",
        choices=(True, False),
        value=listed,
        about=about,
        names={True: "everybody here", False: "those with its code"},
    )


class NewRoomForm(RoomForm):
    BINDINGS = [key("enter", "open", "Open the room")]

    def __init__(self, setup: Setup, *, listed: bool) -> None:
        super().__init__(setup, listed=listed)
        self.heading = f"New room for {setup.game.title()}"

    def body(self) -> ComposeResult:
        yield from super().body()
        yield from leaving_hint(self.visit.room_view)

    async def action_open(self) -> None:
        self.visit.ask_server().open_room(self._options.setup(), self._listed)
        await self.server.action_room()


class NextGameForm(RoomForm):
    BINDINGS = [key("enter", "keep", "Play this next")]
    heading = "What next?"

    def __init__(self, view: RoomView) -> None:
        listed = view.listed if view.may_change_listing else None
        super().__init__(view.next_setup, listed=listed)

    def _fields(self) -> list[Field]:
        game = Field(
            _GAME,
            label="Game",
            choices=list(Game),
            value=self._options.game,
            about=who_plays(is_race=self._options.is_race),
            names={game: game.title() for game in Game},
        )
        return [game, *super()._fields()]

    async def action_keep(self) -> None:
        self.visit.ask_server().choose_next(self._options.setup())
        if self._listed is not None:
            self.visit.ask_server().set_listed(self._listed)
        await self.action_close()
        await self.server.show_news()
