"""A page that only a server's visitors see."""

from typing import Protocol, cast

from app.session.rooms.visit import Visit
from app.tui.screens.page import Page


class VisitorsNavigator(Protocol):
    """The part of `VisitorApp` that its pages use."""

    visit: Visit

    async def action_room(self) -> None: ...
    async def show_news(self) -> None: ...


class VisitorsPage(Page):
    @property
    def server(self) -> VisitorsNavigator:
        return cast(VisitorsNavigator, self.app)

    @property
    def visit(self) -> Visit:
        return self.server.visit

    @property
    def who_you_are(self) -> str:
        name = self.player.settings.name
        return f"you are {name}, a guest" if self.visit.guest else f"you are {name}"
