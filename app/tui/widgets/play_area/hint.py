"""The panel for a hint, which has three steps: what the clues prove, a nudge, and best guesses."""

from collections.abc import Callable
from functools import partial

from textual.message import Message

from app.session.coach.hints import Hints
from app.session.play.help import HelpKind
from app.session.work import Situation
from app.text.advice import describe
from app.text.remark import BoardMessage
from app.tui.widgets.board.look import GameLook
from app.tui.widgets.canvas.drawing import Drawing
from app.tui.widgets.canvas.lines import Line, Span, beside, padded, paragraph, stacked
from app.tui.widgets.play_area.advice import advice_status, advice_table
from core import Advice

_PROMPT_AFTER_STEP = {
    HelpKind.FACT: "for a nudge",
    HelpKind.NUDGE: "for best guesses",
    HelpKind.GUESSES: "to use it",
}
"""What the hint key does next, after each step."""
_TABLE_KEYS = [
    Span("  ↑↓ ", "accent"),
    Span("choose", "muted"),
    Span("  % ", "accent", "%"),
    Span("maths", "muted", "%"),
]
_TABLE_KEYS_MIN_WIDTH = 34

_TWO_COLUMNS_MIN_WIDTH = 70
_COLUMN_GAP = 3
# The selected guess is described in words only if the panel is this tall.
_DESCRIPTION_BESIDE_MIN_HEIGHT = 5
_DESCRIPTION_BELOW_MIN_HEIGHT = 10
_MOST_DESCRIPTION_LINES = 3


class HintPanel(Drawing):
    """The panel for a hint, which the player opens one step at a time.

    The early steps are sentences, shown one under another. The last is a table of the best guesses.
    """

    class Arrived(Message):
        """Posted when a step's text is ready, since the rows that it refers to may have changed."""

    def __init__(self, look: GameLook, use: Callable[[str], None]) -> None:
        """Make an empty panel, which calls `use` with a guess that the player picks."""
        super().__init__(classes="panel side")
        self._look = look
        self._use_guess = use
        self._step_names: list[HelpKind] = []
        """Every step that the hint offers. Each reveals more than the one before."""
        self._step_texts: list[BoardMessage] = []
        """The words of each step that has been taken."""
        self._advice: Advice | None = None
        """The solver's best guesses, which the last step shows."""
        self._selected = 0
        """The index of the highlighted one of those guesses."""
        self._shows_maths = False
        """Whether the table of best guesses has its mathematical columns, not its simple ones."""

    def begin_step(
        self, hints: Hints, situation: Situation
    ) -> Callable[[BoardMessage | Advice], None]:
        """Show "Thinking…" for the hint step that was just requested, and return a callback.

        Call the callback with each result of that step's work, to display it. `situation` is the
        position that the hint is about.
        """
        step_index = hints.taken - 1  # the count already includes this step
        self._step_names = hints.steps
        self._step_texts = [*self._step_texts[:step_index], BoardMessage("Thinking…")]
        self._situation = situation
        self._advice = None
        self._selected = 0
        self.border_title = f"Hint {hints.taken} of {len(hints.steps)}"
        self.border_subtitle = ""
        self.redraw()
        return partial(self._show_result, step_index)

    def _show_result(self, step_index: int, result: BoardMessage | Advice) -> None:
        """Display a result of a step's work: either its text, or the solver's latest advice."""
        if isinstance(result, BoardMessage):
            self._step_texts[step_index] = result
            self.post_message(self.Arrived())  # so that the rows it refers to get highlighted
        else:
            self._advice = result
            self._selected %= len(result.suggestions)  # the new list may be shorter
            self.border_subtitle = advice_status(result)
        self.redraw()

    @property
    def _is_at_last_step(self) -> bool:
        return len(self._step_texts) >= len(self._step_names)

    @property
    def rows(self) -> frozenset[int]:
        """The indexes of the board's rows that the displayed hint texts refer to."""
        if self._is_at_last_step:
            return frozenset()  # the table of best guesses has replaced the texts
        rows: set[int] = set()
        for text in self._step_texts:
            rows |= text.rows
        return frozenset(rows)

    # Choosing among the best guesses

    def move(self, steps: int) -> None:
        """Move the selection down the best guesses, or up if negative, wrapping at the ends."""
        if self._advice:
            self._selected = (self._selected + steps) % len(self._advice.suggestions)
            self.redraw()

    def toggle_maths(self) -> None:
        """Switch the table of best guesses between its simple and its mathematical columns."""
        self._shows_maths = not self._shows_maths
        self.redraw()

    def use_choice(self) -> None:
        """Put the selected guess in the row being typed."""
        self._pick(self._selected)

    def _pick(self, index: int) -> None:
        """Select one of the best guesses, and put it in the row being typed."""
        if self._advice:
            self._selected = index
            self._use_guess(self._advice.suggestions[index].guess)
            self.redraw()

    # Drawing

    def draw(self, width: int, height: int) -> list[Line]:
        """Draw the hint so far: sentences at the early steps, and the best guesses at the last."""
        if not self._step_texts:
            return []
        if not self._is_at_last_step:
            return self._draw_texts(width, height)
        if width >= _TWO_COLUMNS_MIN_WIDTH:
            return self._draw_in_two_columns(width, height)
        return self._draw_in_one_column(width, height)

    def _draw_texts(self, width: int, height: int) -> list[Line]:
        """Draw each step's text, and then the key prompt. Early steps are dropped if need be."""
        paragraphs = [paragraph(message.text, width) for message in self._step_texts]
        height_over_prompt = height - 1
        while len(paragraphs) > 1 and sum(map(len, paragraphs)) > height_over_prompt:
            del paragraphs[0]
        return stacked([*paragraphs, [self._draw_prompt(width)]], height)

    def _draw_in_two_columns(self, width: int, height: int) -> list[Line]:
        """Draw the best guesses at the left, and the description and prompt at the right."""
        column_width = (width - _COLUMN_GAP) // 2
        description = []
        if height >= _DESCRIPTION_BESIDE_MIN_HEIGHT:
            description = self._draw_description(column_width)
        left = [padded(line, column_width) for line in self._draw_table(column_width, height)]
        right = stacked([description, [self._draw_prompt(width)]], height)
        return beside([left, right], _COLUMN_GAP)

    def _draw_in_one_column(self, width: int, height: int) -> list[Line]:
        """Draw the table of best guesses, above the selected one's description and the prompt."""
        description = []
        if height >= _DESCRIPTION_BELOW_MIN_HEIGHT:
            description = self._draw_description(width)
        prompt = [self._draw_prompt(width)]
        footer_height = len(stacked([description, prompt]))
        blank_line_height = 1  # between the table and the footer
        table = self._draw_table(width, height - footer_height - blank_line_height)
        return stacked([table, description, prompt], height)

    def _draw_table(self, width: int, height: int) -> list[Line]:
        """Draw the table of the solver's best guesses, with the selected one highlighted."""
        return advice_table(
            self._advice,
            self._look,
            size=(width, height),
            selected=self._selected,
            pick=self._pick,
            shows_maths=self._shows_maths,
        )

    def _draw_description(self, width: int) -> list[Line]:
        """Draw a description of the selected guess, or nothing until the advice is ready."""
        if not self._advice:
            return []
        description = describe(self._advice.suggestions[self._selected], self._situation.boards)
        return paragraph(description, width, most_lines=_MOST_DESCRIPTION_LINES)

    def _draw_prompt(self, width: int) -> Line:
        """Draw what the hint key does next and, at the last step, the keys for the table."""
        steps_taken = len(self._step_texts)  # each has added one text
        current_step = self._step_names[steps_taken - 1]
        hint_key = "."
        # For example, ". for a nudge". Clicking on either part presses the key.
        prompt = [
            Span(f"{hint_key} ", "accent", target=hint_key),
            Span(_PROMPT_AFTER_STEP[current_step], "muted", target=hint_key),
        ]
        if self._is_at_last_step and width >= _TABLE_KEYS_MIN_WIDTH:
            prompt += _TABLE_KEYS
        return prompt
