"""Challenge the computer: it is given a secret, and explains each guess on its way there."""

from random import Random

from textual.app import ComposeResult
from textual.containers import Container

from app import coaching, commentary
from app.screens.page import key
from app.screens.typing_page import TypingPage
from app.styles import stylesheet
from app.widgets.board import BoardView, Sheet
from app.widgets.candidates import funnel
from app.widgets.drawing import Sketch
from app.widgets.lines import Line, Span, middle, paragraph, stacked
from app.widgets.looks import LOOKS
from app.wording import counted
from core import Refusal, Round, Rules, Setup, Strategy, Suggestion, capital

_NAMED = 120  # candidates


class Watch(TypingPage):
    DEFAULT_CSS = stylesheet("coach")
    SCOPED_CSS = False
    BINDINGS = [
        key("enter", "again", "Another secret"),
        key("enter,space", "step", "Next guess"),
        key("enter", "enter", "Start"),
        key("backspace,ctrl+h,delete", "erase"),
        key("tab", "draw", "Draw one"),
        key("semicolon", "strategy", "Strategy"),
        key("slash", "set_up", "Set-up"),
        key("question_mark", "app.help('coach')", "Help"),
        key("escape", "app.menu", "Menu"),
    ]

    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self._setup, self.game = setup, setup.game
        self._rules = self.games.dealer.library.rules(setup, any_word=True)
        self._steps: list[tuple[Suggestion, Round]] = []
        self._start: Round | None = None
        self._wanted = 0
        """How many guesses the player has asked to see. The solver works ahead of them."""
        self.board = BoardView(self._sheet(), id="board")
        self._panel = Sketch(self._draw_panel, classes="panel side")

    def content(self) -> ComposeResult:
        yield self.title_bar
        yield Container(self.board, self._panel, id="table")
        yield self.message

    def on_mount(self) -> None:
        self._show()

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def room(self) -> int | None:
        return None if self._start else self.rules.length

    @property
    def _shown(self) -> list[tuple[Suggestion, Round]]:
        return self._steps[: self._wanted]

    @property
    def _round(self) -> Round | None:
        return self._shown[-1][1] if self._shown else self._start

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        stage = "enter" if not self._round else "again" if self._round.over else "step"
        return {"erase": "enter", "draw": "enter"}.get(action, action) in (
            stage,
            "strategy",
            "set_up",
        )

    def edit(self, draft: str) -> None:
        self.draft = draft
        self._show()

    def action_enter(self) -> None:
        try:
            self._solve(self.rules.accept(self.draft))
        except Refusal as refusal:
            self.refuse(str(refusal))

    def action_draw(self) -> None:
        self.edit(self._setup.draw(self.games.dealer.library.rules(self._setup), Random())[0])

    def action_step(self) -> None:
        self._wanted = len(self._shown) + 1
        self._show()

    def action_again(self) -> None:
        self._start, self._steps = None, []
        self.edit("")

    def action_strategy(self) -> None:
        self.games.settings.step("strategy")
        self._solve(self._start.secrets[0]) if self._start else self._show()

    async def action_set_up(self) -> None:
        await self.games.action_coach(self._setup, "computer")

    def _solve(self, secret: str) -> None:
        self._start = start = Round.against(self.rules, secret, tries=self._setup.tries)
        self._steps, self._wanted, strategy = [], 1, self.games.settings["strategy"]
        self.think("solve", lambda stop: coaching.solver_game(start, stop, strategy), self._arrived)
        self._show()

    def _arrived(self, step: tuple[Suggestion, Round]) -> None:
        self._steps.append(step)
        self._show()

    def _sheet(self) -> Sheet:
        boards = (self._round or Round.against(self.rules, "")).boards
        return Sheet(
            boards, LOOKS[self.game], self._setup.tries, None if self._start else self.draft
        )

    def _show(self) -> None:
        before, round = self.board.sheet.played, self._round
        self.board.show(self._sheet())
        if self.board.sheet.played > before and self.games.animated:
            self.board.reveal()
        detail = ", ".join([self.game.title(), *self._setup.traits])
        self.title_bar.show("The computer plays", detail, self.games.settings["strategy"])
        self._panel.border_title = f"Guess {len(self._shown)}" if self._shown else "Your secret"
        self._panel.redraw()
        if round is None:
            self.say(f"Type a secret {self.rules.secret_name} for it to find", "accent")
        elif round.over:
            guesses = counted(len(round.guesses), "guess")
            self.say(
                *(f"It found your secret in {guesses}", "good")
                if round.won
                else ("You beat it!", "good")
            )
        else:
            thinking = len(self._steps) < self._wanted
            self.say("Thinking…" if thinking else f"Your secret: {capital(round.secrets[0])}")
        self.refresh_bindings()

    def _draw_panel(self, width: int, height: int) -> list[Line]:
        if not self._shown:
            words = "The computer sees only the feedback, as you would."
            return middle(paragraph(words, width, "muted"), width, height)
        choice, round = self._shown[-1]
        board, strategy = round.boards[0], Strategy(self.games.settings["strategy"])
        why = paragraph(commentary.reason(strategy, choice, board.rewound(-1)), width)
        steps = list(zip(["start", *map(capital, board.guesses)], board.counts, strict=True))
        left: list[Line] = []
        if not board.solved:
            named = board.printable_candidates[:_NAMED]
            more = " …" * (len(named) < len(board.candidates))
            left = paragraph(
                capital(" ".join(named)) + more, width, "muted", most=max(height // 3, 1)
            )
            left.insert(
                0,
                [Span(f"{counted(len(board.candidates), board.rules.secret_name)} left", "accent")],
            )
        room = height - len(why) - len(left) - 2
        return stacked(
            [why, funnel(steps, board.counts[0], width)[-room:] if room > 1 else [], left], height
        )
