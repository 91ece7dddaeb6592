"""The form that opens the coach's tools: the assistant, the computer's game and the finder."""

from enum import StrEnum, auto

from app.session.play.options import FIELD_ORDER, FILE_FIELDS, Options
from app.tui.screens.assistant import AssistantScreen
from app.tui.screens.dialog import FormDialog
from app.tui.screens.page import key
from app.tui.screens.setup import option_fields
from app.tui.widgets.form import Field, Form
from core import Game, Setup, Strategy


class Tool(StrEnum):
    """One of the coach's tools."""

    ASSISTANT = auto()
    COMPUTER = auto()
    FINDER = auto()


_ABOUT_TOOLS = {
    Tool.ASSISTANT: "For a game played elsewhere: enter its clues, and ask for hints.",
    Tool.COMPUTER: "Challenge the computer: give it a secret, and watch it reason its way there.",
    Tool.FINDER: "Look up words by pattern, by their letters, or by anagram.",
}
_ABOUT_STRATEGIES = {
    Strategy.SEARCH: "Looks ahead for the fewest guesses. The strongest.",
    Strategy.ENTROPY: "Takes the guess that tells the most.",
    Strategy.SPREAD: "Splits the candidates as evenly as it can.",
    Strategy.LETTERS: "Plays the commonest letters, as many people do.",
    Strategy.MINIMAX: "Makes the worst case as small as it can.",
    Strategy.PARTS: "Takes the guess with the most different replies.",
}
_ANY_WORD = "any"
_ABOUT_ANY_WORD = (
    "Any word in the dictionary may be the secret, and the familiar ones are likelier."
)


class CoachForm(FormDialog):
    """A form that chooses one of the coach's tools, and the game to use it on."""

    BINDINGS = [key("enter", "start", "Start")]
    heading = "Coach"

    def __init__(self, setup: Setup, tool: Tool) -> None:
        """Make the form, with this tool and this set-up selected."""
        super().__init__("-options")  # the CSS class of a wide form
        self._tool = tool
        self._options = Options(self.player, setup, coach=True)
        # `FIELD_ORDER` has the names of the game's options.
        all_field_names = ["tool", "game", "strategy", *FIELD_ORDER]
        # Only the paths of word files are typed. The other fields offer choices.
        self.form = Form(self._fields, self._choose, all_field_names, typed=FILE_FIELDS)

    def _fields(self) -> list[Field]:
        """Return the field for the tool, followed by those that the chosen tool needs."""
        tool = Field("tool", "Tool", list(Tool), value=self._tool, about=_ABOUT_TOOLS[self._tool])
        if self._tool is Tool.FINDER:
            return [tool]

        game = Field("game", "Game", list(Game), value=self._options.game)
        options = [_with_any_word(field) for field in option_fields(self._options)]
        if self._tool is Tool.ASSISTANT:
            # The strategy is left out, since its names are too technical for a casual player.
            return [tool, game, *options]

        one_board_options = [field for field in options if field.name != "boards"]
        return [tool, game, self._strategy_field(), *one_board_options]

    def _strategy_field(self) -> Field:
        """Return the field for the solver's strategy, with a description of the chosen one."""
        strategy = self.player.settings.strategy
        about = _ABOUT_STRATEGIES[strategy]
        return Field("strategy", "Strategy", list(_ABOUT_STRATEGIES), value=strategy, about=about)

    def _choose(self, name: str, value: object) -> None:
        """Apply a change to a field: the tool, the game, the strategy or a game option."""
        if isinstance(value, Tool):
            self._tool = value
        elif isinstance(value, Game):
            self._options.switch_to(self.player.settings.standard(value))
        elif isinstance(value, Strategy):
            self.player.settings.strategy = value
        elif name == "words" and value == _ANY_WORD:
            # "any" is only this form's label for the word list whose real name is "common".
            self._options.choose(name, "common")
        else:
            self._options.choose(name, value)

    async def action_start(self) -> None:
        """Open the chosen tool."""
        match self._tool:
            case Tool.ASSISTANT:
                await self.navigator.replace_all(AssistantScreen(self._options.setup()))
            case Tool.COMPUTER:
                await self.navigator.challenge_computer(self._options.setup())
            case Tool.FINDER:
                await self.action_close()
                await self.navigator.action_find()


def _with_any_word(field: Field) -> Field:
    """Return the "words" field with its choice "common" relabelled "any". Others are unchanged.

    With that choice the coach allows any word in the dictionary as the secret, and only treats the
    common ones as likelier.
    """
    if field.name != "words":
        return field
    choices = [_ANY_WORD if choice == "common" else choice for choice in field.choices]
    if field.value == "common":
        return field._replace(choices=choices, value=_ANY_WORD, about=_ABOUT_ANY_WORD)
    return field._replace(choices=choices)
