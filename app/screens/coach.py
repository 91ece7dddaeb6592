"""The way in to the coach's three tools."""

from typing import Any

from app.screens.options import STRATEGIES
from app.screens.setup import SetupForm
from app.widgets.form import Field
from core import Game, Setup

_TOOLS = {
    "assistant": "For a game played elsewhere: enter its clues, and get the best next guess.",
    "computer": "Challenge the computer: give it a secret, and watch it reason its way there.",
    "finder": "Look up words by pattern, by their letters, or by anagram.",
}


class CoachForm(SetupForm):
    def __init__(self, setup: Setup, tool: str = "assistant") -> None:
        super().__init__(setup)
        self.heading, self._tool = "Coach", tool

    def idle(self) -> set[str]:
        return super().idle() | {"secret", "opponent", "boards", "difficulty"}

    def fields(self) -> list[Field]:
        tool = Field("tool", "Tool", list(_TOOLS), self._tool, _TOOLS[self._tool])
        if self._tool == "finder":
            return [tool]
        strategy = self.games.settings["strategy"]
        return [
            tool,
            Field("game", "Game", list(Game), self.game),
            Field("strategy", "Strategy", list(STRATEGIES), strategy, STRATEGIES[strategy]),
            *(
                # Somebody else's secret may be any word, whichever built-in list is chosen.
                field._replace(choices=["common", "own"]) if field.name == "words" else field
                for field in super().fields()
            ),
        ]

    def choose(self, name: str, value: Any) -> None:
        match name:
            case "tool":
                self._tool = value
            case "game":
                self.load(Setup(value))
                self.form.problem = ""
            case "strategy":
                self.games.settings[name] = value
            case _:
                super().choose(name, value)

    async def start(self, setup: Setup) -> None:
        from app.screens.assistant import Assistant
        from app.screens.watch import Watch

        if self._tool == "finder":
            await self.action_close()
            await self.games.action_find()
        else:
            await self.games.replace_all((Assistant if self._tool == "assistant" else Watch)(setup))
