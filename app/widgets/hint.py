"""A hint, in three steps: what the clues prove, a nudge, and the best guesses."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from app import coaching
from app.commentary import describe
from app.widgets.advice import advice_status, advice_table
from app.widgets.drawing import Drawing
from app.widgets.lines import Line, Span, beside, padded, paragraph, stacked
from app.widgets.looks import Look
from core import Advice

if TYPE_CHECKING:
    from app.screens.page import Page

_TWO_COLUMNS = 70
_NEXT = ("for a nudge", "for best guesses", "to use it")


class HintPanel(Drawing):
    def __init__(self, look: Look, use: Callable[[str], None]) -> None:
        super().__init__(classes="panel side")
        self._look, self._use = look, use
        self._position = coaching.Position((), None)
        self._steps = 0
        self._texts: dict[int, str] = {}
        self._advice: Advice | None = None
        self._selected = 0
        self._maths = False

    @property
    def choosing(self) -> bool:
        return self._steps == len(coaching.STEPS)

    def begin(self, position: coaching.Position) -> None:
        self._position, self._steps, self._texts = position, 0, {}
        self._advice, self._selected = None, 0

    def step(self, page: "Page") -> str:
        """Takes the next step, or at the last puts a guess in the row. Returns the step's name."""
        position = self._position
        if self.choosing:
            self._pick(self._selected)
            return coaching.STEPS[-1]
        step, self._steps = self._steps, self._steps + 1

        def say(text: str) -> None:
            self._texts[step] = text
            self.redraw()

        if step == 0:
            page.think("fact", lambda stop: [coaching.fact(position)], say)
        elif step == 1:
            page.think("nudge", lambda stop: [coaching.pointer(position, stop)], say)
        else:
            page.think("guesses", lambda stop: coaching.advice(position, stop), self._advise)
        self.border_title = f"Hint {self._steps} of {len(coaching.STEPS)}"
        self.border_subtitle = ""
        self.redraw()
        return coaching.STEPS[step]

    def move(self, rows: int) -> None:
        if self._advice:
            self._selected = (self._selected + rows) % len(self._advice.suggestions)
            self.redraw()

    def toggle_maths(self) -> None:
        self._maths = not self._maths
        self.redraw()

    def _advise(self, advice: Advice) -> None:
        self._advice, self.border_subtitle = advice, advice_status(advice)
        self.move(0)

    def _pick(self, number: int) -> None:
        if self._advice:
            self._selected = number
            self._use(self._advice.suggestions[number].guess)
            self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        prompt = [Span(". ", "accent", "."), Span(_NEXT[self._steps - 1], "muted", ".")]
        if not self.choosing:
            said = [self._texts.get(step, "Thinking…") for step in range(self._steps)]
            blocks = [paragraph(text, width) for text in said]
            while len(blocks) > 1 and sum(map(len, blocks)) >= height:
                del blocks[0]
            return stacked([*blocks, [prompt]], height)
        if width >= 34:
            prompt += [Span("  ↑↓ ", "accent"), Span("choose", "muted")]
            prompt += [Span("  % ", "accent", "%"), Span("maths", "muted", "%")]
        halved = width >= _TWO_COLUMNS
        room = (width - 3) // 2 if halved else width
        about = ""
        if self._advice and height >= 5:
            about = describe(self._advice.suggestions[self._selected], self._position.boards)
        words = [paragraph(about, room, most=3) if halved or height > 9 else [], [prompt]]
        rows = height if halved else height - sum(len(block) + 1 for block in words if block)
        best = advice_table(
            self._advice, self._look, (room, rows), self._selected, self._pick, maths=self._maths
        )
        if halved:
            return beside([[padded(line, room) for line in best], stacked(words, height)], 3)
        return stacked([best, *words], height)
