"""Jotto adds the scratch alphabet: Space switches the letter keys from typing to marking."""

from app.play import Play
from app.screens.game import GameScreen
from app.screens.page import key
from app.widgets.keyboard import Keyboard
from app.widgets.looks import Marks

_HOW = "Marking: a letter's key steps it through out, in and unmarked"


class JottoScreen(GameScreen):
    BINDINGS = [
        key("space", "mark", "Mark"),
        key("space", "share", "Share"),
        key("space,enter,escape", "stop_marking", "Done"),
        # A subclass's binding replaces the inherited ones for its key, so these come again.
        key("enter", "enter"),
        key("enter", "again", "Play again"),
        key("escape", "app.menu", "Menu"),
    ]
    _marking = False

    def start(self, play: Play) -> None:
        self._marking = False
        super().start(play)

    def marks(self) -> Marks:
        return self.play.record.notes.marks()

    def type(self, character: str) -> bool:
        letter = self.play.rules.normalize(character)
        if self._marking and letter and letter in self.play.rules.alphabet:
            self._cycle(letter)
            return True
        return super().type(character)

    def say(self, text: str = "", ink: str = "muted") -> None:
        if self._marking and not text:
            text, ink = _HOW, "accent"
        super().say(text, ink)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("mark", "stop_marking"):
            return not self.play.record.over and self._marking == (action == "stop_marking")
        return super().check_action(action, parameters)

    def action_mark(self) -> None:
        self._set_marking(True)

    def action_stop_marking(self) -> None:
        self._set_marking(False)

    def on_keyboard_right_clicked(self, event: Keyboard.RightClicked) -> None:
        self._cycle(event.symbol)

    def _set_marking(self, marking: bool) -> None:
        self._marking = marking
        self.say()
        self.refresh_bindings()

    def _cycle(self, letter: str) -> None:
        self.play.cycle_note(letter)
        self.show_round()
