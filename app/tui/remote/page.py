"""What the screens for visitors share."""

from typing import Protocol, cast

from app.session.rooms.room_view import RoomView
from app.session.rooms.visit import Visit
from app.text.friends import YOU
from app.text.rooms import contest_name, running_score
from app.tui.screens.confirm import Confirm
from app.tui.screens.page import Page, key
from core.phrases import listed

_NOTICE = 120  # seconds of patience left, from which it is counted down


class VisitorsNavigator(Protocol):
    visit: Visit

    async def action_room(self) -> None: ...


class VisitorsPage(Page):
    @property
    def server(self) -> VisitorsNavigator:
        return cast(VisitorsNavigator, self.app)

    @property
    def visit(self) -> Visit:
        return self.server.visit


ROOM_KEYS = [
    key("enter", "ready", "Ready"),
    key("enter", "not_ready", "Not yet"),
    key("plus", "go_on", "Go on without them"),
    key("slash", "leave", "Leave"),
]


class RoomPage(VisitorsPage):
    room_view: RoomView

    def on_mount(self) -> None:
        self.set_interval(5, self._count_down)

    def follow(self, view: RoomView) -> None:
        raise NotImplementedError

    def can_follow(self, view: RoomView) -> bool:
        """Whether this page can show the room as it now is. Another game needs another page."""
        return view.setup == self.room_view.setup

    def _count_down(self) -> None:
        if self.room_view.time_left_to_wait is None:
            return
        self.visit.look_again()
        if view := self.visit.room_view:
            self.follow(view)

    @property
    def room_actions(self) -> set[str]:
        view = self.room_view
        ready = set() if view.playing else {"not_ready" if view.you.ready else "ready"}
        return {"leave", *ready, *["go_on"] * view.overdue}

    @property
    def score(self) -> str:
        people = self.room_view.people
        wins = [(YOU if person.you else person.name, person.wins) for person in people]
        return running_score(wins)

    @property
    def hold_up(self) -> str:
        """Whom they are waiting for, if it is worth saying."""
        view = self.room_view
        if view.time_left_to_wait is None:
            return ""
        away = {person.name for person in view.people if not person.present}
        names = listed(name + " (away)" * (name in away) for name in view.awaited)
        if view.overdue:
            return f"Still waiting for {names}. Press + to go on without them"
        if (seconds := view.time_left_to_wait.total_seconds()) < _NOTICE or away & set(
            view.awaited
        ):
            return f"Waiting for {names}. In {-int(-seconds // 60)} min you may go on without them"
        return "" if view.playing else f"Waiting for {names}"

    def action_ready(self) -> None:
        self.visit.ask_server().toggle_ready()

    action_not_ready = action_ready

    async def action_go_on(self) -> None:
        outcome = "It is as if they had left the room, which they can join again."

        def go_on() -> None:
            self.visit.ask_server().go_on()

        await self.app.push_screen(Confirm("Go on without them", outcome, go_on))

    async def action_leave(self) -> None:
        async def leave() -> None:
            self.visit.ask_server().leave()
            await self.server.action_room()

        back = f"You can come back with its code, {self.room_view.code}, while anybody is in it."
        cost = cost_of_leaving(self.room_view) or back
        await self.app.push_screen(Confirm("Leave the room", cost, leave))


def cost_of_leaving(view: RoomView) -> str:
    if view.forfeits:
        return f"You will lose the {contest_name(view.setup)} that you are playing."
    if view.round_kept and view.due:
        return "Your round is kept for you to finish alone, once the race is over."
    if view.round_kept:
        return "Your round goes into your history once the race is over."
    return ""
