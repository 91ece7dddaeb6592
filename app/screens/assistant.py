"""The assistant, for a game played elsewhere: its clues go in, and the best guesses come out."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Container

from app import coaching, commentary
from app.screens.confirm import Confirm
from app.screens.page import key
from app.screens.typing_page import TypingPage
from app.styles import stylesheet
from app.widgets.advice import advice_status, advice_table, correction_table
from app.widgets.candidates import CandidateList
from app.widgets.drawing import Sketch
from app.widgets.lines import Line, middle, paragraph, stacked
from app.widgets.looks import LOOKS
from app.widgets.worksheet import WorksheetView
from app.wording import counted
from app.worksheet import Worksheet
from core import (
    MAX_TRIES,
    Advice,
    BadReply,
    Board,
    Clue,
    GameError,
    Record,
    Rules,
    Setup,
    Strategy,
    WordRules,
)
from core.coach import Correction, corrections, impossible_rows

_FINISHED = {"log", "review"}


class Assistant(TypingPage):
    DEFAULT_CSS = stylesheet("coach")
    SCOPED_CSS = False
    board: WorksheetView
    BINDINGS = [
        key("enter", "log", "Log it"),
        key("enter", "enter"),
        key("r", "review", "Review"),
        key("backspace,ctrl+h", "erase"),
        key("tab", "take(1)", "Next best"),
        key("shift+tab", "take(-1)"),
        key("up", "move(-1)"),
        key("down", "move(1)", "Row", key_display="↑↓"),
        key("delete", "remove"),
        key("semicolon", "strategy", "Strategy"),
        key("percent_sign", "maths", "Maths"),
        key("exclamation_mark", "clear", "Clear"),
        key("slash", "set_up"),
        key("equals_sign", "find"),
        *(key(f"page{way}", f"leaf({way!r})") for way in ("up", "down")),
        key("question_mark", "app.help('coach')", "Help"),
        key("escape", "app.menu", "Menu"),
    ]

    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self._setup, self.game, self._look = setup, setup.game, LOOKS[setup.game]
        self.work = self._blank()
        for guess, reply in self.games.settings.worksheet(setup, self.rules):
            self.work.put(self.work.row, Clue(guess, reply))
        self.board = WorksheetView(self.work, self._look, self._cycle)
        self._panel = Sketch(self._draw_panel, classes="panel side")
        self._list = CandidateList(self.board.sheet, odds=True)
        self._asked: tuple[Board, Strategy] | None = None
        self._advice: Advice | None = None
        self._repairs: tuple[list[int], list[Correction]] | None = None
        self._taken: int | None = None
        self._maths = False

    def _blank(self) -> Worksheet:
        rules = self.games.dealer.library.rules(self._setup, any_word=True)
        return Worksheet(rules, self._setup.tries or MAX_TRIES)

    def content(self) -> ComposeResult:
        yield self.title_bar
        yield Container(self.board, self._panel, self._list, id="table")
        yield self.message

    def on_mount(self) -> None:
        self._show()

    # Typing

    @property
    def rules(self) -> Rules:
        return self.work.board.rules

    @property
    def room(self) -> int | None:
        return None if self.work.at_end and self.work.round else self.rules.length

    def edit(self, draft: str) -> None:
        self.work.guess, self.work.feedback = draft, ""
        self._show()

    def type(self, character: str) -> bool:
        if not self.work.scoring:
            return super().type(character)
        try:
            self.work.mark(character)
        except BadReply:
            if character.isalnum():
                self.refuse(f"Feedback is {self._look.feedback_keys}")
            return character.isalnum()
        self._show()
        return True

    def paste(self, text: str) -> None:
        """Lines such as `crane=bygbb`, or just the row of squares that the game shared."""
        for line in text.splitlines(keepends=True)[: self.work.tries]:
            for character in line[:100].strip():
                self.type(character)
            if line.strip() and line.endswith(("\r", "\n")):
                self.action_enter()

    def action_erase(self) -> None:
        if not self.work.guess:
            self.action_remove()
            return
        self.work.erase()
        self._show()

    def action_enter(self) -> None:
        if self._repairs and self._taken is not None and not self.work.guess:
            self._pick(self._taken)
            return
        try:
            self.work.enter()
        except BadReply:
            self.say(f"Now its feedback: {self._look.feedback_keys}", "accent")
        except GameError as error:
            self.refuse(str(error))
        else:
            self._show()

    def _cycle(self, row: int, place: int) -> None:
        self.work.cycle(row, place)
        self._show()

    def action_move(self, rows: int) -> None:
        self.work.select(self.work.row + rows)
        self._show()

    def action_remove(self) -> None:
        self.work.put(self.work.row)
        self._show()

    def action_take(self, steps: int) -> None:
        """Steps through the suggestions, putting each in the row, or through the corrections."""
        offered = self._repairs[1] if self._repairs else self._advice and self._advice.suggestions
        if offered:
            self._taken = (min(steps, 0) if self._taken is None else self._taken + steps) % len(
                offered
            )
            self._panel.redraw() if self._repairs else self._pick(self._taken)

    def _pick(self, number: int) -> None:
        work, self._taken = self.work, number
        if self._repairs:
            row, reply, _ = self._repairs[1][number]
            work.put(row, Clue(work.board.guesses[row], reply))
        elif self._advice:
            work.select(len(work.board.clues))
            work.guess = self._advice.suggestions[number].guess
        self._show()

    # Other keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in _FINISHED or action in ("enter", "take"):
            return (action in _FINISHED) == (self.room is None)
        return True

    def action_strategy(self) -> None:
        self.games.settings.step("strategy")
        self._show()

    def action_maths(self) -> None:
        self._maths = not self._maths
        self._panel.redraw()

    def action_leaf(self, way: str) -> None:
        getattr(self._list, f"scroll_page_{way}")(animate=False)

    async def action_clear(self) -> None:
        if self.work.board.clues:
            await self.app.push_screen(Confirm("Clear", "Every row will be removed.", self._clear))

    def _clear(self) -> None:
        self.work = self.board.work = self._blank()
        self._show()

    def _record(self) -> Record | None:
        round = self.work.round
        return self.games.dealer.outside(self._setup, round) if round else None

    def action_log(self) -> None:
        if record := self._record():
            self.games.dealer.history.update(record, lambda latest: latest)
            self._clear()
            self.say("Logged in your statistics, under “played elsewhere”", "good")
            self.show_notice()

    async def action_review(self) -> None:
        if record := self._record():
            await self.games.review(record)

    async def action_find(self) -> None:
        await self.games.action_find(self.work.board if isinstance(self.rules, WordRules) else None)

    async def action_set_up(self) -> None:
        await self.games.action_coach(self._setup)

    # Drawing

    def _show(self) -> None:
        work, strategy = self.work, self.games.settings["strategy"]
        self.draft = work.guess
        self.board.update()
        self._list.show(self.board.sheet)
        if self._asked != (work.board, strategy):
            self._asked, self._advice, self._repairs, self._taken = (
                (work.board, strategy),
                None,
                None,
                None,
            )
            self._ask(work.board, strategy)
            self.games.settings.keep_worksheet(self._setup, work.board)
        self._show_panel()
        self.title_bar.show(
            "Assistant", ", ".join([self.game.title(), *self._setup.traits]), strategy
        )
        self.say(self._instruction())
        if (self.room is None) != self.has_class("-over"):
            self.toggle_class("-over")
            self.refresh_bindings()

    def _ask(self, board: Board, strategy: Strategy) -> None:
        self.stop_thinking("advice")
        if not board.candidates and not self.work.round:
            self.think(
                "advice", lambda stop: [(impossible_rows(board), corrections(board))], self._repair
            )
        elif not self.work.finished:
            position = coaching.Position((board,), self.work.tries - len(board.clues))
            self.think(
                "advice", partial(coaching.advice, position, strategy=strategy), self._advise
            )

    def _advise(self, advice: Advice) -> None:
        self._advice = advice
        if self._taken is not None:  # the order may have changed under the row's guess
            guesses = [suggestion.guess for suggestion in advice.suggestions]
            self._taken = guesses.index(self.work.guess) if self.work.guess in guesses else None
        self._show_panel()

    def _repair(self, repairs: tuple[list[int], list[Correction]]) -> None:
        self._repairs, self._taken = repairs, 0 if repairs[1] else None
        self._show_panel()
        self.say(self._instruction())

    def _show_panel(self) -> None:
        title = (
            "Nothing fits"
            if self._repairs
            else "Finished"
            if self.work.finished
            else "Best guesses"
        )
        self._panel.border_title, self._panel.border_subtitle = title, advice_status(self._advice)
        self._panel.redraw()

    def _instruction(self) -> str:
        work = self.work
        if work.row < len(work.board.clues) and work.scoring:
            return "Type new feedback, Backspace to change the guess, or Delete to remove it"
        if work.scoring:
            return f"Now its feedback: {self._look.feedback_keys}"
        if self._repairs and self._repairs[1]:
            return "Enter takes the correction, and Tab shows the next"
        if work.at_end and not work.round:
            return "Type the answer, to review this game or log it"
        return "" if work.at_end else "Type the guess that you played, then its feedback"

    def _draw_panel(self, width: int, height: int) -> list[Line]:
        board = self.work.board
        if self._repairs:
            words = paragraph(commentary.diagnosis(board, *self._repairs), width)
            size = width, height - len(words) - 1
            fixes = correction_table(
                board, self._repairs[1], self._look, self.games.inks, size, self._taken, self._pick
            )
            return stacked([words, fixes], height)
        if self.work.finished:
            won = f"Solved in {counted(len(board.clues), 'guess')}"
            return middle(
                paragraph(
                    *(won, width, "good") if board.solved else ("Out of tries", width, "alert")
                ),
                width,
                height,
            )
        about: list[Line] = []
        if self._advice and self._advice.suggestions and height >= 8:
            chosen = self._advice.suggestions[self._taken or 0]
            about = paragraph(commentary.describe(chosen, [board]), width, most=2)
        size = width, height - (3 if about else 0)
        best = advice_table(
            self._advice, self._look, size, self._taken, self._pick, maths=self._maths
        )
        return stacked([best, about], height)
