"""A room before its game: the code to tell friends, and who has come."""

from textual.app import ComposeResult

from app.session.rooms.room_view import Person, RoomView
from app.text.rooms import contest_name, room_traits, walkover
from app.tui.remote.page import ROOM_KEYS, RoomPage
from app.tui.screens.name import NamePrompt
from app.tui.screens.page import key
from app.tui.styles import stylesheet
from app.tui.widgets.board.tiles import DENSE, SQUARE, Tile, tile_row
from app.tui.widgets.canvas.caption import MessageLine, TitleBar
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import Line, Span, centred_block, paragraph, stacked, table
from core.phrases import counted


class Lobby(RoomPage):
    DEFAULT_CSS = stylesheet("remote")
    SCOPED_CSS = False
    BINDINGS = [
        *ROOM_KEYS,
        key("n", "rename", "Your name"),
        key("escape", "app.menu", "Menu"),
        key("question_mark", "app.help('friends')"),
    ]

    def __init__(self, view: RoomView) -> None:
        super().__init__("-remote")
        self.room_view = view
        self.game = view.setup.game
        self._title, self._message = TitleBar(), MessageLine()
        self._panel = Sketch(self._draw, id="lobby")

    def content(self) -> ComposeResult:
        yield from (self._title, self._panel, self._message)

    def on_mount(self) -> None:
        self.follow(self.room_view)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action in {"rename", *self.room_actions}

    async def action_rename(self) -> None:
        await self.app.push_screen(
            NamePrompt(lambda: self.visit.ask_server().join(self.room_view.code))
        )

    def can_follow(self, view: RoomView) -> bool:
        return super().can_follow(view) and not view.has_game_to_watch

    def follow(self, view: RoomView) -> None:
        self.room_view = view
        self._title.show(contest_name(view.setup), room_traits(view.setup), f"room {view.code}")
        self._panel.redraw()
        self._message.show(self.hold_up or self._request, "accent")
        self.refresh_bindings()

    @property
    def _request(self) -> str:
        view = self.room_view
        if view.walkover and not view.people[1:]:
            deserter, won, absence = view.walkover
            return f"{walkover(deserter, absence, won=won)}. Waiting for a friend"
        if not view.people[1:]:
            return "Waiting for a friend"
        return "Waiting for the others" if view.you.ready else "Press Enter when everybody is here"

    def _draw(self, width: int, height: int) -> list[Line]:
        view = self.room_view
        tiles = (Tile(letter, "selected") for letter in view.code)
        code = tile_row(tiles, SQUARE if height > 16 else DENSE, self.inks)
        how = f"Friends run the same ssh command, press f and then c, and type {view.code}."
        people = table([_row(person) for person in view.people], min(width, 40))
        said = paragraph(how, width, "muted") if len(people) + 4 < height else []
        return centred_block(stacked([code, said, people], height), width, height)


def _row(person: Person) -> list[Line]:
    return [
        [Span(person.name, "strong"), Span(" (you)" * person.you, "muted")],
        [Span(counted(person.wins, "win") if person.wins else "", "muted")],
        [_state(person)],
    ]


def _state(person: Person) -> Span:
    if not person.present:
        return Span("away", "faint")
    if person.ready:
        return Span("ready", "good")
    return Span("playing" if person.playing else "here", "muted")
