"""A hint, in three steps: what the clues prove, a nudge, and the best guesses."""

from collections.abc import Callable

from textual.message import Message

from app.session.coach.hints import Hints
from app.session.work import Situation
from app.text.advice import describe
from app.text.remark import BoardMessage
from app.tui.widgets.board.games import GameLook
from app.tui.widgets.canvas.drawing import Drawing
from app.tui.widgets.canvas.lines import Line, Span, beside, padded, paragraph, stacked
from app.tui.widgets.play_area.advice import advice_status, advice_table
from core import Advice

_TWO_COLUMNS = 70
_NEXT = {"fact": "for a nudge", "nudge": "for best guesses", "guesses": "to use it"}


class HintPanel(Drawing):
    class Arrived(Message):
        """Its `rows` may be others now."""

    def __init__(self, look: GameLook, use: Callable[[str], None]) -> None:
        super().__init__(classes="panel side")
        self._look, self._use = look, use
        self._texts: list[BoardMessage] = []
        self._advice: Advice | None = None
        self._selected, self._maths = 0, False

    def expect(self, hints: Hints, situation: Situation) -> Callable[[BoardMessage | Advice], None]:
        """Makes room for the step just taken. Returns what to call with its results."""
        step, self._steps = hints.taken, hints.steps
        self._situation, self._advice, self._selected = situation, None, 0
        self._texts = [*self._texts[: step - 1], BoardMessage("Thinking…")]
        self.border_title, self.border_subtitle = f"Hint {step} of {len(self._steps)}", ""
        self.redraw()

        def arrived(hint: BoardMessage | Advice) -> None:
            if isinstance(hint, BoardMessage):
                self._texts[step - 1] = hint
                self.post_message(self.Arrived())
            else:
                self._advice, self.border_subtitle = hint, advice_status(hint)
                self._selected %= len(hint.suggestions)
            self.redraw()

        return arrived

    @property
    def rows(self) -> frozenset[int]:
        """Those that the steps on show speak of."""
        shown = self._texts if self._texts and len(self._texts) < len(self._steps) else []
        return frozenset(row for said in shown for row in said.rows)

    def move(self, steps: int) -> None:
        if self._advice:
            self._selected = (self._selected + steps) % len(self._advice.suggestions)
            self.redraw()

    def toggle_maths(self) -> None:
        self._maths = not self._maths
        self.redraw()

    def use_choice(self) -> None:
        self._pick(self._selected)

    def _pick(self, number: int) -> None:
        if self._advice:
            self._selected = number
            self._use(self._advice.suggestions[number].guess)
            self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        if not self._texts:
            return []
        more = _NEXT[self._steps[len(self._texts) - 1]]
        prompt = [Span(". ", "accent", "."), Span(more, "muted", ".")]
        if len(self._texts) < len(self._steps):
            blocks = [paragraph(said.text, width) for said in self._texts]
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
            about = describe(self._advice.suggestions[self._selected], self._situation.boards)
        words = [paragraph(about, room, most=3) if halved or height > 9 else [], [prompt]]
        rows = height if halved else height - sum(len(block) + 1 for block in words if block)
        best = advice_table(
            self._advice, self._look, (room, rows), self._selected, self._pick, maths=self._maths
        )
        if halved:
            return beside([[padded(line, room) for line in best], stacked(words, height)], 3)
        return stacked([best, *words], height)
