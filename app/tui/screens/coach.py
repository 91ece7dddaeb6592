"""The way in to the coach's three tools."""

from typing import Any

from app.session.play.options import FILES, ORDER, Options
from app.tui.screens.assistant import AssistantScreen
from app.tui.screens.computer import ComputerScreen
from app.tui.screens.dialog import FormDialog
from app.tui.screens.page import key
from app.tui.screens.setup import option_fields
from app.tui.widgets.form import Field, Form
from core import Game, Setup, Strategy

_TOOLS = {
    "assistant": "For a game played elsewhere: enter its clues, and ask for hints.",
    "computer": "Challenge the computer: give it a secret, and watch it reason its way there.",
    "finder": "Look up words by pattern, by their letters, or by anagram.",
}
_STRATEGIES = {
    Strategy.SEARCH: "Looks ahead for the fewest guesses. The strongest.",
    Strategy.ENTROPY: "Takes the guess that tells the most.",
    Strategy.SPREAD: "Splits the candidates as evenly as it can.",
    Strategy.LETTERS: "Plays the commonest letters, as many people do.",
    Strategy.MINIMAX: "Makes the worst case as small as it can.",
    Strategy.PARTS: "Takes the guess with the most different replies.",
}


class CoachForm(FormDialog):
    BINDINGS = [key("enter", "start", "Start")]
    heading = "Coach"

    def __init__(self, setup: Setup, tool: str) -> None:
        super().__init__("-options")
        self._tool, self._options = tool, Options(self.player, setup, coach=True)
        self.form = Form(self._fields, self._choose, ("tool", "game", "strategy", *ORDER), FILES)

    def _fields(self) -> list[Field]:
        tool = Field("tool", "Tool", list(_TOOLS), self._tool, _TOOLS[self._tool])
        if self._tool == "finder":
            return [tool]
        strategy = self.player.settings.strategy
        fields = [
            tool,
            Field("game", "Game", list(Game), self._options.game),
            *(_any_word(field) for field in option_fields(self._options)),
        ]
        if self._tool == "assistant":  # which is no place for technical names
            return fields
        about = _STRATEGIES[strategy]
        fields.insert(2, Field("strategy", "Strategy", list(_STRATEGIES), strategy, about))
        return [field for field in fields if field.name != "boards"]

    def _choose(self, name: str, value: Any) -> None:
        match name:
            case "tool":
                self._tool = value
            case "game":
                self._options.switch_to(self.player.settings.standard(value))
            case "strategy":
                self.player.settings.strategy = value
            case "words":
                self._options.choose(name, "common" if value == "any" else value)
            case _:
                self._options.choose(name, value)

    async def action_start(self) -> None:
        if self._tool == "finder":
            await self.action_close()
            await self.host.action_find()
        else:
            screen = AssistantScreen if self._tool == "assistant" else ComputerScreen
            await self.host.replace_all(screen(self._options.setup()))


def _any_word(field: Field) -> Field:
    """The coach counts every word in the dictionary, the common ones as likelier."""
    if field.name != "words":
        return field
    choices = ["any" if choice == "common" else choice for choice in field.choices]
    if field.value != "common":
        return field._replace(choices=choices)
    about = "Any word in the dictionary may be the secret, and the familiar ones are likelier."
    return field._replace(choices=choices, value="any", about=about)
