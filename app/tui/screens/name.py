"""The name that friends see."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.widgets import Static

from app.tui.screens.dialog import Dialog
from app.tui.screens.page import key
from app.tui.widgets.canvas.caption import MessageLine
from app.tui.widgets.form import TextField
from core import GameError
from core.history.rivalry import LONGEST_NAME


class NamePrompt(Dialog):
    BINDINGS = [key("enter", "keep", "Keep it")]
    heading = "Your name"

    def __init__(self, then: Callable[[], object] = lambda: None) -> None:
        super().__init__()
        self._then, self._message = then, MessageLine()
        self._field = TextField(lambda _: self._message.show(""))
        self._field.placeholder = self.player.settings.name

    def body(self) -> ComposeResult:
        yield Static(f"What do your friends call you? Up to {LONGEST_NAME} letters.")
        yield from (self._field, self._message)

    def on_mount(self) -> None:
        self.set_focus(self._field)

    def refuse(self, error: GameError) -> None:
        self._message.show(str(error), "alert")

    async def action_keep(self) -> None:
        self.player.settings.rename(self._field.value or self._field.placeholder)
        await self.action_close()
        self._then()
