"""The way in to the coach's three tools."""

from typing import Any

from app.session.options import FILES, ORDER, Options
from app.tui.screens.assistant import AssistantScreen
from app.tui.screens.computer import ComputerScreen
from app.tui.screens.dialog import FormDialog
from app.tui.screens.page import key
from app.tui.screens.setup import option_fields
from app.tui.widgets.form import Field, Form
from core import Game, Setup, Strategy

_TOOLS = {
    "assistant": "For a game played elsewhere: enter its clues, and get the best next guess.",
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
        strategy = self.player.settings["strategy"]
        return [
            tool,
            Field("game", "Game", list(Game), self._options.game),
            Field("strategy", "Strategy", list(_STRATEGIES), strategy, _STRATEGIES[strategy]),
            *option_fields(self._options),
        ]

    def _choose(self, name: str, value: Any) -> None:
        match name:
            case "tool":
                self._tool = value
            case "game":
                self._options.switch_to(Setup(value))
            case "strategy":
                self.player.settings[name] = value
            case _:
                self._options.choose(name, value)

    async def action_start(self) -> None:
        if self._tool == "finder":
            await self.action_close()
            await self.host.action_find()
        else:
            screen = AssistantScreen if self._tool == "assistant" else ComputerScreen
            await self.host.replace_all(screen(self._options.setup()))
