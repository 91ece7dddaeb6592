"""A room before its game: the code to tell friends, and who has come."""

from textual.app import ComposeResult

from app.session.rooms.room_view import Person, RoomView
from app.text.rooms import contest_name, room_traits, walkover
from app.tui.remote import prompts
from app.tui.remote.page import ROOM_KEYS, RoomPage
from app.tui.screens.name import NamePrompt
from app.tui.screens.page import key
from app.tui.styles import stylesheet
from app.tui.widgets.board.tiles import DENSE, SQUARE, Tile, tile_row
from app.tui.widgets.canvas.caption import MessageLine, TitleBar
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import Line, Span, centred_block, paragraph, stacked, table
from core.phrases import counted

_ROWS_FOR_LARGE_TILES = 17  # what a full room needs beside them
_TABLE_WIDTH = 44


class Lobby(RoomPage):
    DEFAULT_CSS = stylesheet("remote")
    SCOPED_CSS = False
    BINDINGS = [
        *ROOM_KEYS,
        key("n", "rename", "Name"),
        key("escape", "app.menu", "Menu"),
        key("question_mark", "app.help('friends')", "Help"),
    ]

    def __init__(self, view: RoomView) -> None:
        super().__init__("-remote")
        self.room_view = view
        self._title = TitleBar()
        self._panel = Sketch(self._draw, id="lobby")
        self._message = MessageLine()

    def content(self) -> ComposeResult:
        yield self._title
        yield self._panel
        yield self._message
        yield self.chat_and_clock

    def on_mount(self) -> None:
        self.follow(self.room_view)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action == "rename" or action in self.room_actions

    async def action_rename(self) -> None:
        def join_under_new_name() -> None:
            self.visit.ask_server().join(self.room_view.code)

        await self.app.push_screen(NamePrompt(join_under_new_name))

    def can_follow(self, view: RoomView) -> bool:
        return not (view.seated or view.has_game_to_watch)

    def follow(self, view: RoomView) -> None:
        self.room_view = view
        setup = view.next_setup
        self.game = setup.game
        self._title.show(contest_name(setup), room_traits(setup), f"room {view.code}")
        self._panel.redraw()
        self._message.show(prompts.hold_up(view) or self._request, "accent")
        self.refresh_bindings()

    @property
    def _request(self) -> str:
        view = self.room_view
        is_alone = len(view.people) == 1
        if is_alone and view.walkover:
            deserter, won, absence = view.walkover
            return f"{walkover(deserter, absence, won=won)}. Waiting for a friend"
        if is_alone:
            return "Waiting for a friend"
        if reason := prompts.why_not_playing_next(view):
            return reason
        return "Waiting for the others" if view.you.ready else "Press Enter when everybody is here"

    def _draw(self, width: int, height: int) -> list[Line]:
        view = self.room_view
        shape = SQUARE if height >= _ROWS_FOR_LARGE_TILES else DENSE
        code = tile_row((Tile(letter, "selected") for letter in view.code), shape, self.inks)
        directions = paragraph(_how_to_join(view), width, "muted")
        people = table([_row(person, view) for person in view.people], min(width, _TABLE_WIDTH))
        lines = stacked([code, directions, people])
        if len(lines) > height:
            lines = stacked([code, people], height)
        return centred_block(lines, width, height)


def _how_to_join(view: RoomView) -> str:
    if view.listed:
        return "Friends run the same ssh command and press f, where this room is listed."
    return f"Friends run the same ssh command, press f and then c, and type {view.code}."


def _row(person: Person, view: RoomView) -> list[Line]:
    name = [Span(person.name, "strong")]
    if person.you:
        name.append(Span(" (you)", "muted"))
    wins = counted(person.wins, "win") if person.wins else ""
    return [name, [Span(wins, "muted")], [_state(person, view)]]


def _state(person: Person, view: RoomView) -> Span:
    if not person.present:
        return Span("away", "faint")
    if person.playing:
        return Span("playing", "muted")
    if person.sitting_out:
        return Span("sitting out", "faint")
    if not person.plays_next:
        return Span("will watch", "faint")
    if person.ready:
        return Span("ready", "good")
    are_some_left_out = len(view.next_players) < len(view.people)
    return Span("plays next" if are_some_left_out else "here", "muted")
