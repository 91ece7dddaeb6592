"""Challenging the computer: each Enter shows its next guess, and its reason."""

from textual.app import ComposeResult

from app.session.play.computer import Computer, ComputerTurn
from app.session.settings import Settings
from app.text.rounds import game_name, some_candidates
from app.tui.draft import Draft
from app.tui.screens.page import Page, key
from app.tui.styles import stylesheet
from app.tui.widgets.board.games import look_for
from app.tui.widgets.board.sheet import Sheet
from app.tui.widgets.board.view import BoardView
from app.tui.widgets.canvas.caption import MessageLine, TitleBar
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import Line, Span, middle, paragraph, stacked
from app.tui.widgets.play_area.areas import PlayArea
from app.tui.widgets.play_area.candidates import funnel
from core import Board, GameError, Setup
from core.phrases import counted

_NAMED = 120  # candidates
_STAGES = dict.fromkeys(("erase", "move", "draw", "start"), "start") | {
    "step": "step",
    "again": "again",
}


class ComputerScreen(Page):
    DEFAULT_CSS = stylesheet("coach")
    SCOPED_CSS = False
    BINDINGS = [
        key("enter", "again", "Another secret"),
        key("enter,space", "step", "Next guess"),
        key("enter", "start", "Start"),
        key("backspace,delete", "erase"),
        key("left", "move(-1)"),
        key("right", "move(1)"),
        key("tab", "draw", "Draw one"),
        key("semicolon", "strategy", "Strategy"),
        key("slash", "set_up", "Set-up"),
        key("question_mark", "app.help('coach')", "Help"),
        key("escape", "app.menu", "Menu"),
    ]

    def __init__(self, setup: Setup) -> None:
        super().__init__("-table")
        self.game, self._computer = setup.game, Computer(self.player, setup)
        self._look = look_for(self.game, self._computer.rules)
        self._draft = Draft(self._computer.rules, self._show)
        self._steps: list[ComputerTurn] = []
        self._wanted = 0
        """How many guesses the player has asked to see. The solver works ahead of them."""
        self._title, self._message = TitleBar(), MessageLine()
        self._board = BoardView(self._sheet(), id="board")
        self._panel = Sketch(self._draw_panel, id="side", classes="panel side")

    def content(self) -> ComposeResult:
        yield from (self._title, PlayArea(self._board, self._panel, id="table"), self._message)

    def on_mount(self) -> None:
        self._show()

    @property
    def _step(self) -> ComputerTurn | None:
        """The last that is shown."""
        return next(reversed(self._steps[: self._wanted]), None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        ended = self._step and self._step.ending
        stage = "start" if not self._wanted else "again" if ended else "step"
        return _STAGES.get(action, stage) == stage

    @property
    def typing(self) -> Draft | None:
        return None if self._wanted else self._draft

    def refuse(self, error: GameError) -> None:
        self._message.show(str(error), "alert")

    def action_erase(self) -> None:
        self._draft.erase()

    def action_move(self, places: int) -> None:
        self._draft.move(places)

    def action_draw(self) -> None:
        self._draft.put(self._computer.draw())

    def action_start(self) -> None:
        self.think("solve", self._computer.solve(self._draft.guess), self._arrived)
        self._steps, self._wanted = [], 1
        self._show()

    def _arrived(self, step: ComputerTurn) -> None:
        self._steps.append(step)
        self._show()

    def action_step(self) -> None:
        self._wanted = min(self._wanted, len(self._steps)) + 1
        self._show()

    def action_again(self) -> None:
        self._steps, self._wanted = [], 0
        self._draft.put("")

    def action_strategy(self) -> None:
        self.player.settings.step(Settings.strategy)
        if self._wanted:
            self.action_start()
        self._show()

    async def action_set_up(self) -> None:
        await self.host.action_coach(self._computer.setup, "computer")

    def _sheet(self) -> Sheet:
        boards = self._step.round.boards if self._step else (Board(self._computer.rules),)
        draft = None if self._wanted else self._draft.row
        return Sheet(boards, self._look, self._computer.setup.tries, draft)

    def _show(self) -> None:
        before, step, strategy = (
            self._board.sheet.played,
            self._step,
            self.player.settings.strategy,
        )
        self._board.show(self._sheet())
        if self._board.sheet.played > before and self.host.animated:
            self._board.reveal()
        self._title.show(
            "The computer plays", game_name(self._computer.setup), f"strategy: {strategy}"
        )
        self._panel.border_title = f"Guess {len(step.round.guesses)}" if step else "Your secret"
        self._panel.redraw()
        if not self._wanted:
            noun = self._computer.rules.secret_name
            self._message.show(f"Type a secret {noun} for it to find", "accent")
        elif step and step.ending:
            self._message.show(step.ending, "good")
        elif len(self._steps) < self._wanted:
            self._message.show("Thinking…")
        else:
            self._message.show(f"Your secret: {self._look.capital(self._draft.guess)}")
        self.refresh_bindings()

    def _draw_panel(self, width: int, height: int) -> list[Line]:
        if not self._step:
            words = "The computer sees only the feedback, as you would."
            return middle(paragraph(words, width, "muted"), width, height)
        [board], why = self._step.round.boards, paragraph(self._step.reason, width)
        left: list[Line] = []
        if not board.solved:
            count = counted(len(board.candidates), board.rules.secret_name)
            named = paragraph(some_candidates(board, _NAMED), width, "muted", max(height // 3, 1))
            left = [[Span(f"{count} left", "accent")], *named]
        steps = list(
            zip(["start", *map(self._look.capital, board.guesses)], board.counts, strict=True)
        )
        room = height - len(why) - len(left) - 2
        bars = funnel(steps, board.counts[0], width)[-room:] if room > 1 else []
        return stacked([why, bars, left], height)
