"""A game in which Space switches the keys from typing to making notes, and back."""

from textual.binding import BindingType

from app.play import Play
from app.screens.game import KEYS, GameScreen
from app.screens.page import key


def noting_keys(label: str, *more: BindingType) -> list[BindingType]:
    switch = [key("space", "note", label), key("space,enter,escape", "stop_noting", "Done")]
    return [*switch, *more, *KEYS]


class NotingScreen(GameScreen):
    how = ""
    """What the message line says while the keys make notes."""
    _noting = False

    def note(self, character: str) -> None:
        raise NotImplementedError

    def start(self, play: Play) -> None:
        self._noting = False
        super().start(play)

    def type(self, character: str) -> bool:
        if self._noting and character.isalnum():
            self.note(character)
            return True
        return super().type(character)

    def say(self, text: str = "", ink: str = "muted") -> None:
        if self._noting and not text and not self.play.record.over:
            text, ink = self.how, "accent"
        super().say(text, ink)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("note", "stop_noting") and self._noting != (action == "stop_noting"):
            return False
        return super().check_action(action, parameters)

    def action_note(self) -> None:
        self._noting = not self._noting
        self.say()
        self.refresh_bindings()

    action_stop_noting = action_note
