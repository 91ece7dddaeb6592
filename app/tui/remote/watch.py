"""The page of somebody who is in a room, but isn't playing its game."""

from textual.app import ComposeResult

from app.session.rooms.room_view import RoomView
from app.session.rooms.watched import WatchedPair, WatchedRace
from app.text.rooms import contest_name
from app.tui.remote import prompts
from app.tui.remote.finish import Finish
from app.tui.remote.page import ROOM_KEYS, RoomPage
from app.tui.remote.pair_boards import PairBoards
from app.tui.screens.page import key
from app.tui.styles import stylesheet
from app.tui.widgets.canvas.caption import MessageLine, TitleBar


class WatchScreen(RoomPage):
    DEFAULT_CSS = stylesheet("remote")
    SCOPED_CSS = False
    BINDINGS = [
        *ROOM_KEYS,
        key("escape", "app.menu", "Menu"),
        key("question_mark", "app.help('friends')", "Help"),
    ]

    def __init__(self, view: RoomView) -> None:
        super().__init__("-remote -watching")
        self.room_view = view
        self._title = TitleBar()
        self._games = Finish() if isinstance(view.watched, WatchedRace) else PairBoards()
        self._message = MessageLine()

    def content(self) -> ComposeResult:
        yield self._title
        yield self._games
        yield self._message
        yield self.chat_and_clock

    def on_mount(self) -> None:
        self.follow(self.room_view)

    def can_follow(self, view: RoomView) -> bool:
        return super().can_follow(view) and view.watched is not None and not view.seated

    def follow(self, view: RoomView) -> None:
        self.room_view = view
        match self._games, view.watched:
            case Finish() as finish, WatchedRace(rules, secrets):
                finish.show(view, rules, secrets)
            case PairBoards() as boards, WatchedPair() as pair:
                boards.show(view.setup, pair)
        self._title.show(contest_name(view.setup), prompts.room_details(view), "watching")
        self._message.show(prompts.hold_up(view) or self._request, "accent")
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action in self.room_actions

    @property
    def _request(self) -> str:
        view = self.room_view
        if view.playing or view.mid_match:
            return ""
        return prompts.between_games(view)
