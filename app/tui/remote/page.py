"""What the pages of a room share: its keys, and the line with its chat and its clock."""

from functools import cached_property

from app.session.rooms.room_view import RoomView
from app.tui.remote import prompts
from app.tui.remote.chat import CHAT_KEY, ChatAndClock, ChatDialog
from app.tui.remote.room_form import NextGameForm
from app.tui.remote.visitors_page import VisitorsPage
from app.tui.screens.confirm import Confirm
from app.tui.screens.page import key

ROOM_KEYS = [
    key("enter", "ready", "Ready"),
    key("enter", "not_ready", "Not yet"),
    key("plus", "go_on", "Go on without them"),
    key("tab", "change_game", "Game"),
    key("slash", "leave", "Leave"),
    key("minus", "sit_out", "Sit out"),
    key(CHAT_KEY, "chat"),
]

_SECONDS_BETWEEN_COUNTDOWNS = 5


class RoomPage(VisitorsPage):
    """A page that follows a room. A subclass binds `ROOM_KEYS`, and shows `chat_and_clock`."""

    room_view: RoomView

    @cached_property
    def chat_and_clock(self) -> ChatAndClock:
        return ChatAndClock(lambda: self.room_view, self.player.clock)

    def on_mount(self) -> None:
        self.set_interval(_SECONDS_BETWEEN_COUNTDOWNS, self._count_down)

    def follow(self, view: RoomView) -> None:
        """Take `view` as the `room_view`, and repaint what it changes."""
        raise NotImplementedError

    def can_follow(self, view: RoomView) -> bool:
        """Whether this page can show the room as it now is. Another game needs another page."""
        return view.setup == self.room_view.setup

    def _count_down(self) -> None:
        """Look at the room again while somebody holds it up, since mere time is never news."""
        if self.room_view.time_left_to_wait is not None:
            self.app.call_later(self.server.show_news)

    @property
    def room_actions(self) -> set[str]:
        """The actions of `ROOM_KEYS` that are on offer just now."""
        view = self.room_view
        actions = {"leave", "chat"}
        if view.overdue:
            actions.add("go_on")
        if view.playing:
            return actions
        if view.you.ready:
            actions.add("not_ready")
        elif view.you.plays_next or view.you.sitting_out:
            actions.add("ready")
        if view.mid_match:
            return actions
        actions.add("change_game")
        if not view.you.sitting_out:
            actions.add("sit_out")
        return actions

    def action_ready(self) -> None:
        self.visit.ask_server().toggle_ready()

    # Bindings are enabled by action name, so each label needs its own name for this action.
    action_not_ready = action_ready

    def action_sit_out(self) -> None:
        self.visit.ask_server().sit_out()

    async def action_change_game(self) -> None:
        await self.app.push_screen(NextGameForm(self.room_view))

    async def action_chat(self) -> None:
        await self.app.push_screen(ChatDialog(self.room_view))

    async def action_go_on(self) -> None:
        def go_on() -> None:
            self.visit.ask_server().go_on()

        outcome = "It is as if they had left the room, which they can join again."
        await self.app.push_screen(Confirm("Go on without them", outcome, go_on))

    async def action_leave(self) -> None:
        async def leave() -> None:
            self.visit.ask_server().leave()
            await self.server.action_room()

        view = self.room_view
        way_back = f"You can come back with its code, {view.code}, while anybody is in it."
        outcome = prompts.cost_of_leaving(view) or way_back
        await self.app.push_screen(Confirm("Leave the room", outcome, leave))
