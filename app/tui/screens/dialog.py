"""A box over the page that opened it, and the kind that holds a form."""

from textual.app import ComposeResult
from textual.containers import Container
from textual.screen import ModalScreen

from app.tui.screens.page import Page, Typing, key
from app.tui.styles import stylesheet
from app.tui.widgets.canvas.caption import MessageLine
from app.tui.widgets.form import Form, TextField
from core import GameError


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

    @property
    def typing(self) -> Typing | None:
        return self.focused if isinstance(self.focused, TextField) else None

    async def action_close(self) -> None:
        await self.app.pop_screen()


class TextPrompt(Dialog):
    """One field, with a line under it for what is wrong."""

    def __init__(self) -> None:
        super().__init__()
        self._message = MessageLine()
        self._field = TextField(lambda _: self._message.show(""))

    def on_mount(self) -> None:
        self.set_focus(self._field)

    def refuse(self, error: GameError) -> None:
        self._message.show(str(error), "alert")


class FormDialog(Dialog):
    BINDINGS = [
        key("up,shift+tab", "move(-1)"),
        key("down,tab", "move(1)", "Choose", key_display="↑↓"),
        key("left", "change(-1)"),
        key("right,space", "change(1)", "Change", key_display="←→"),
    ]
    form: Form

    def body(self) -> ComposeResult:
        yield self.form

    def refuse(self, error: GameError) -> None:
        self.form.show(str(error))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "change" or not self.form.text_field

    def action_move(self, rows: int) -> None:
        self.form.move(rows)

    def action_change(self, steps: int) -> None:
        self.form.change(steps)
