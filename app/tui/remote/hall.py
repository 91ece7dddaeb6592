"""The friends' page: who is here, the ways into a room, and the dailies' leaderboards."""

from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Container

from app.session.rooms.noticeboard import ListedRoom, Notices
from app.text.rooms import contest_name, who_is_here
from app.text.rounds import game_name
from app.tui.remote.dialogs import EXPORTING, FORGETTING, JoinPrompt, Note, leaving_warning
from app.tui.remote.leaders import Leaders
from app.tui.remote.prompts import cost_of_leaving
from app.tui.remote.room_form import NewRoomForm
from app.tui.remote.visitors_page import VisitorsPage
from app.tui.screens.confirm import Confirm
from app.tui.screens.name import NamePrompt
from app.tui.screens.page import cycled, key
from app.tui.styles import stylesheet
from app.tui.widgets.board.games import LOOKS
from app.tui.widgets.canvas.caption import MessageLine, TitleBar
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import (
    Line,
    Span,
    apart,
    around,
    centred_block,
    clickable,
    padded,
    shortened,
    stacked,
    width_of,
)
from core import Game

_ROOM_DIGITS = "123456789"


class _Choice(NamedTuple):
    letter: str
    label: str
    action: str


def _new_room(game: Game) -> _Choice:
    return _Choice(LOOKS[game].letter, f"New room for {game.title()}", f"open('{game}')")


_BACK = _Choice("b", "Back to your room", "app.room")
_NEW_ROOMS = [_new_room(game) for game in Game]
_JOIN = _Choice("c", "Join a room by its code", "join_by_code")
_RENAME = _Choice("n", "Change your name", "rename")
_EXPORT = _Choice("e", "Take your history away", "export")
_FORGET = _Choice("x", "Be forgotten", "forget")
_CHOICES = [_BACK, *_NEW_ROOMS, _JOIN, _RENAME, _EXPORT, _FORGET]


class Hall(VisitorsPage):
    DEFAULT_CSS = stylesheet("remote")
    SCOPED_CSS = False
    BINDINGS = [
        key("enter,space", "choose", "Choose"),
        key("up,shift+tab", "move(-1)"),
        key("down,tab", "move(1)"),
        key("d", "daily", "Play the daily"),
        key("left", "turn(-1)"),
        key("right", "turn(1)", "Other dailies", key_display="←→"),
        key("escape", "app.menu", "Menu"),
        key("question_mark", "app.help('friends')"),
        *(key(choice.letter, f"take({choice.action!r})") for choice in _CHOICES),
        *(key(digit, f"join_listed({index})") for index, digit in enumerate(_ROOM_DIGITS)),
    ]

    def __init__(self, news: str = "") -> None:
        """Make the page, with any `news` of why the visitor is no longer in a room."""
        super().__init__("-remote")
        self._every_series = self.dealer.every_series()
        self._series = self._every_series[0]
        self._notices = self._read_notices()
        self._selected = _BACK.action if self.visit.room_view else self._offered_actions[0]
        """The action that Enter takes. It stays with its room while others open and close."""

        self._title = TitleBar()
        self._notices_panel = Sketch(self._draw_notices, id="notices", classes="panel")
        self._notices_panel.border_title = "Here now"
        self._choices_panel = Sketch(self._draw_choices, id="choices", classes="panel")
        self._choices_panel.border_title = "Play live"
        self._leaders = Leaders(self.visit.id)
        if self.visit.guest:
            self._leaders.border_subtitle = "guests aren't ranked"
        self._message = MessageLine()
        self._message.show(news, "accent")

    def content(self) -> ComposeResult:
        yield self._title
        yield Container(self._notices_panel, self._choices_panel, self._leaders, id="hall")
        yield self._message

    def on_mount(self) -> None:
        self._show_name_and_leaders()

    def follow_notices(self) -> None:
        self._notices = self._read_notices()
        if self._selected not in self._offered_actions:
            self._selected = self._offered_actions[0]
        self._redraw_choices()

    def _read_notices(self) -> Notices:
        """Return who is here, and the listed rooms other than the visitor's own."""
        notices = self.visit.ask_server().read_notices()
        own_room = self.visit.room_view
        own_code = own_room.code if own_room else None
        return notices._replace(rooms=[room for room in notices.rooms if room.code != own_code])

    # What is on offer

    @property
    def _room_choices(self) -> list[_Choice]:
        choices = [*_NEW_ROOMS, _JOIN]
        if room := self.visit.room_view:
            choices.insert(0, _BACK._replace(label=f"Back to room {room.code}"))
        return choices

    @property
    def _account_choices(self) -> list[_Choice]:
        if self.visit.guest:
            return [_RENAME]
        if self.visit.is_host:  # the server never deletes their own history
            return [_RENAME, _EXPORT]
        return [_RENAME, _EXPORT, _FORGET]

    @property
    def _offered_actions(self) -> list[str]:
        """The action of each room and each choice, from the top of the page."""
        choices = self._room_choices + self._account_choices
        joining = [_action_to_join(room) for room in self._notices.rooms]
        return joining + [choice.action for choice in choices]

    def action_move(self, steps: int) -> None:
        self._selected = cycled(self._offered_actions, self._selected, steps)
        self._redraw_choices()

    async def action_choose(self) -> None:
        await self.action_take(self._selected)

    async def action_take(self, action: str) -> None:
        if action in self._offered_actions:
            await self.run_action(action)

    # Rooms

    async def action_open(self, game: str) -> None:
        setup = self.visit.room_setup(Game(game))
        listed = self.visit.ask_server().lists_rooms_by_default()
        await self.app.push_screen(NewRoomForm(setup, listed=listed))

    async def action_join_by_code(self) -> None:
        await self.app.push_screen(JoinPrompt())

    async def action_join_listed(self, index: int) -> None:
        if index < len(self._notices.rooms):
            await self.action_join(self._notices.rooms[index].code)

    async def action_join(self, code: str) -> None:
        """Join a room, after asking if that would take them out of a game."""

        async def join() -> None:
            self.visit.ask_server().join(code)
            await self.server.action_room()

        own_room = self.visit.room_view
        if own_room and cost_of_leaving(own_room):
            await self.app.push_screen(Confirm("Change rooms", leaving_warning(own_room), join))
        else:
            await join()

    # Their account

    async def action_rename(self) -> None:
        def show_new_name() -> None:
            self.follow_notices()  # any request tells the server the name
            self._show_name_and_leaders()

        await self.app.push_screen(NamePrompt(show_new_name))

    async def action_export(self) -> None:
        text = f"{EXPORTING}\n\n{self.visit.held_games_note}".strip()
        await self.app.push_screen(Note(_EXPORT.label, text))

    async def action_forget(self) -> None:
        def forget() -> None:
            self.visit.forget()
            self.app.exit()

        warnings = [FORGETTING]
        if held_games := self.visit.held_games_note:
            warnings.append(held_games)
        room = self.visit.room_view
        if room and room.forfeits:
            warnings.append(cost_of_leaving(room))
        await self.app.push_screen(Confirm(_FORGET.label, " ".join(warnings), forget))

    # The dailies

    async def action_daily(self) -> None:
        await self.navigator.action_daily(self._series.game, self._series.boards)

    def action_turn(self, steps: int) -> None:
        self._series = cycled(self._every_series, self._series, steps)
        self._show_name_and_leaders()

    # Drawing

    def _show_name_and_leaders(self) -> None:
        self._title.show("Friends", status=self.who_you_are)
        self._leaders.border_title = f"Daily {game_name(self._series.setup)}"
        self._leaders.show(self.visit.leaderboard(self._series))

    def _redraw_choices(self) -> None:
        self._notices_panel.redraw()
        self._choices_panel.redraw()

    def _draw_notices(self, width: int, height: int) -> list[Line]:
        rooms = self._notices.rooms
        visitors = [Span(shortened(who_is_here(self._notices.others), width), "muted")]
        if not rooms:
            return stacked([[visitors], [[Span("No other room is open to you", "faint")]]], height)
        lines = [self._room_line(index, room, width) for index, room in enumerate(rooms)]
        actions = [_action_to_join(room) for room in rooms]
        selected_index = actions.index(self._selected) if self._selected in actions else 0
        return stacked([[visitors], around(lines, selected_index, height - 1)], height)

    def _room_line(self, index: int, room: ListedRoom, width: int) -> Line:
        digit = _ROOM_DIGITS[index] if index < len(_ROOM_DIGITS) else " "
        action = _action_to_join(room)
        widest = max(len(contest_name(other.setup)) for other in self._notices.rooms)
        label = contest_name(room.setup).ljust(widest)
        entry = self._entry(_Choice(digit, label, action))
        state = [_room_state(room)]
        names_width = width - width_of(entry) - width_of(state)
        names = Span(shortened(f" {', '.join(room.names)} ", names_width), "muted")
        line = apart([*entry, names], state, width)
        return clickable(line, partial(self.action_take, action))

    def _draw_choices(self, width: int, height: int) -> list[Line]:
        groups = [self._room_choices, self._account_choices]
        widest = max(width_of(self._entry(choice)) for group in groups for choice in group)
        blocks = [[padded(self._entry(choice), widest) for choice in group] for group in groups]
        return centred_block(stacked(blocks, height), width, height)

    def _entry(self, choice: _Choice) -> Line:
        is_selected = choice.action == self._selected
        letter = Span(f" {choice.letter} ", "selected" if is_selected else "accent")
        label = Span(f"{choice.label} ", "selected" if is_selected else "")
        return clickable([letter, label], choice.letter)


def _action_to_join(room: ListedRoom) -> str:
    return f"join('{room.code}')"


def _room_state(room: ListedRoom) -> Span:
    if room.full:
        return Span("full", "faint")
    return Span("playing", "muted") if room.playing else Span("waiting", "good")
