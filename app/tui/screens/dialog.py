"""A box over the page that opened it, and the kinds that hold a text field or a form."""

from textual.app import ComposeResult
from textual.containers import Container
from textual.screen import ModalScreen

from app.tui.screens.page import Page, Typing, key
from app.tui.styles import stylesheet
from app.tui.widgets.canvas.caption import MessageLine
from app.tui.widgets.form import Form, TextField
from core import GameError


class Dialog(Page, ModalScreen[None]):
    """A box with a `heading` and a `body`, which Escape closes."""

    DEFAULT_CSS = stylesheet("dialogs")
    SCOPED_CSS = False
    BINDINGS = [key("escape", "close", "Back")]
    heading = ""

    def body(self) -> ComposeResult:
        """Yield the widgets inside the box."""
        raise NotImplementedError

    def content(self) -> ComposeResult:
        """Yield the dialog's box, with the heading on its border and the body inside."""
        with Container(id="dialog") as box:
            box.border_title = self.heading
            yield from self.body()

    @property
    def typing(self) -> Typing | None:
        """The text field that has the focus, if one has."""
        return self.focused if isinstance(self.focused, TextField) else None

    async def action_close(self) -> None:
        await self.app.pop_screen()


class TextPrompt(Dialog):
    """A dialog with one text field, and a message line under it for errors."""

    def __init__(self) -> None:
        """Make an empty text field, and a line for error messages that any typing clears."""
        super().__init__()
        self._message = MessageLine()
        self._field = TextField(self._clear_message)

    def on_mount(self) -> None:
        self.set_focus(self._field)

    def _clear_message(self, typed: str) -> None:
        """Clear the error message. The field calls this with its text whenever that changes."""
        self._message.show("")

    def refuse(self, error: GameError) -> None:
        self._message.show(str(error), "alert")


class FormDialog(Dialog):
    """A dialog whose `form` is filled in with the arrow keys."""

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
        """Whether an action is available. "change" is disabled while a text field is selected."""
        if action == "change":
            return self.form.text_field is None
        return True

    def action_move(self, rows: int) -> None:
        """Select a field further down the form, or further up."""
        self.form.move(rows)

    def action_change(self, steps: int) -> None:
        """Change the selected field to a later choice, or an earlier one for negative `steps`."""
        self.form.change(steps)
