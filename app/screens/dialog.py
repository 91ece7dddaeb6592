"""A box over the page that opened it."""

from textual.app import ComposeResult
from textual.containers import Container
from textual.screen import ModalScreen

from app.screens.page import Page, key
from app.styles import stylesheet


class Dialog(Page, ModalScreen[None]):
    DEFAULT_CSS = stylesheet("dialogs")
    SCOPED_CSS = False
    BINDINGS = [key("escape", "close", "Back")]
    heading = ""

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def content(self) -> ComposeResult:
        with Container(id="dialog") as box:
            box.border_title = self.heading
            yield from self.body()

    async def action_close(self) -> None:
        await self.app.pop_screen()
