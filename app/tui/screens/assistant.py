"""The assistant: a worksheet of clues, the best guesses or corrections, and the candidates."""

from textual.app import ComposeResult

from app.session.assistant import Assistant
from app.session.clues import Repairs
from app.session.finder import Finder
from app.text.advice import describe
from app.text.rounds import game_name
from app.tui.screens.confirm import Confirm
from app.tui.screens.page import Page, key
from app.tui.styles import stylesheet
from app.tui.widgets.advice import advice_status, advice_table, correction_table
from app.tui.widgets.candidates import CandidateList
from app.tui.widgets.caption import MessageLine, TitleBar
from app.tui.widgets.drawing import Sketch
from app.tui.widgets.games import look_for
from app.tui.widgets.lines import Line, middle, paragraph, stacked
from app.tui.widgets.tables import Table
from app.tui.widgets.worksheet import WorksheetView
from app.tui.worksheet import Worksheet
from core import Advice, BadReply, GameError, Setup
from core.phrases import counted


class AssistantScreen(Page):
    DEFAULT_CSS = stylesheet("coach")
    SCOPED_CSS = False
    BINDINGS = [
        key("enter", "log", "Log it"),
        key("enter", "enter"),
        key("r", "review", "Review"),
        key("backspace", "erase"),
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
        *(key(f"page{way}", f"page({way!r})") for way in ("up", "down")),
        key("question_mark", "app.help('coach')", "Help"),
        key("escape", "app.menu", "Menu"),
    ]

    def __init__(self, setup: Setup) -> None:
        super().__init__("-table")
        self.assistant = Assistant(self.player, setup)
        self.game, self._look = setup.game, look_for(setup.game, self.assistant.rules)
        self.sheet = Worksheet(self.assistant)
        self._title, self._message = TitleBar(), MessageLine()
        self._board = WorksheetView(self.sheet, self._look, self._cycle)
        self._panel = Sketch(self._draw_panel, classes="panel side")
        self._list = CandidateList(self._look, odds=True)
        self._asked: object = None
        self._news: Advice | Repairs | None = None
        self._taken: int | None = None
        """The suggestion or correction that is picked out."""
        self._maths = False

    def content(self) -> ComposeResult:
        table = Table(self._board, self._panel, self._list, id="table")
        yield from (self._title, table, self._message)

    def on_mount(self) -> None:
        self._show()

    # Typing

    @property
    def _complete(self) -> bool:
        return self.sheet.at_end and self.assistant.round is not None

    def type(self, character: str) -> bool:
        if self.sheet.scoring:
            try:
                self.sheet.mark(character)
            except BadReply:
                if character.isalnum():
                    raise
                return False
        elif self._complete or not self.sheet.draft.take(character):
            return False
        self._show()
        return True

    def paste(self, text: str) -> None:
        try:
            self.sheet.paste(text)
        except BadReply as error:  # it says more than the keys to type would
            raise GameError(error) from error
        self._show()

    def refuse(self, error: GameError) -> None:
        self._show()
        keyed = isinstance(error, BadReply) and self.sheet.scoring
        self._message.show(
            f"Feedback is {self._look.feedback_keys}" if keyed else str(error), "alert"
        )
        if self.host.animated:
            self._board.shake()

    def action_erase(self) -> None:
        self.sheet.erase()
        self._show()

    def action_enter(self) -> None:
        if (
            isinstance(self._news, Repairs)
            and self._taken is not None
            and not self.sheet.draft.typed
        ):
            self._pick(self._taken)
        else:
            self.sheet.enter()
            self._show()

    def _cycle(self, row: int, place: int) -> None:
        self.sheet.cycle(row, place)
        self._show()

    def action_move(self, rows: int) -> None:
        self.sheet.select(self.sheet.row + rows)
        self._show()

    def action_remove(self) -> None:
        self.sheet.remove()
        self._show()

    def action_take(self, steps: int) -> None:
        """Steps through the suggestions, putting each in the row, or through the corrections."""
        news = self._news
        offered = news.corrections if isinstance(news, Repairs) else news and news.suggestions
        if offered:
            taken = min(steps, 0) if self._taken is None else self._taken + steps
            self._taken = taken % len(offered)
            if isinstance(news, Advice):
                self._pick(self._taken)
            self._panel.redraw()

    def _pick(self, number: int) -> None:
        self._taken = number
        if isinstance(self._news, Repairs):
            self.assistant.correct(self._news.corrections[number])
            self.sheet.select()
        elif self._news:
            self.sheet.select()
            self.sheet.draft.put(self._news.suggestions[number].guess)
        self._show()

    # Other keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("log", "review"):
            return self._complete
        return action not in ("enter", "take") or not self._complete

    def action_strategy(self) -> None:
        self.player.settings.step("strategy")
        self._show()

    def action_maths(self) -> None:
        self._maths = not self._maths
        self._panel.redraw()

    def action_page(self, way: str) -> None:
        getattr(self._list, f"scroll_page_{way}")(animate=False)

    async def action_clear(self) -> None:
        def clear() -> None:
            self.assistant.clear()
            self.sheet.select()
            self._show()

        if self.assistant.board.clues:
            await self.app.push_screen(Confirm("Clear", "Every row will be removed.", clear))

    def action_log(self) -> None:
        self.assistant.log()
        self.sheet.select()
        self._show()
        self._message.show("Logged in your statistics, under “played elsewhere”", "good")

    async def action_review(self) -> None:
        await self.host.review(self.assistant.review())

    async def action_find(self) -> None:
        await self.host.action_find(Finder(self.assistant.board))

    async def action_set_up(self) -> None:
        await self.host.action_coach(self.assistant.setup)

    # Drawing

    def _show(self) -> None:
        assistant, strategy = self.assistant, self.player.settings["strategy"]
        if self._asked != (assistant.board, strategy):
            self._asked, self._news, self._taken = (assistant.board, strategy), None, None
            self.think("advice", assistant.consult(), self._arrived)
        self._board.update()
        self._list.show((assistant.board,))
        self._show_panel()
        self._title.show("Assistant", game_name(assistant.setup), strategy)
        self._message.show(self._instruction())
        if self._complete != self.has_class("-over"):
            self.toggle_class("-over")
            self.refresh_bindings()
        self.show_notice()

    def _arrived(self, news: Advice | Repairs) -> None:
        self._news = news
        if isinstance(news, Repairs):
            self._taken = 0 if news.corrections else None
            self._message.show(self._instruction())
        elif self._taken is not None:  # the order may have changed under the row's guess
            guesses, typed = [each.guess for each in news.suggestions], self.sheet.draft.typed
            self._taken = guesses.index(typed) if typed in guesses else None
        self._show_panel()

    def _show_panel(self) -> None:
        if isinstance(self._news, Repairs):
            title, status = "Nothing fits", ""
        else:
            title = "Finished" if self.assistant.finished else "Best guesses"
            status = advice_status(self._news)
        self._panel.border_title, self._panel.border_subtitle = title, status
        self._panel.redraw()

    def _instruction(self) -> str:
        sheet = self.sheet
        if sheet.revisiting and sheet.scoring:
            return "Type new feedback, Backspace to change the guess, or Delete to remove it"
        if self.assistant.next_reply and not sheet.revisiting:
            return f"Type the word of row {sheet.row + 1} and press Enter: its colours are pasted"
        if sheet.scoring:
            return f"Now its feedback: {self._look.feedback_keys}"
        if isinstance(self._news, Repairs) and self._news.corrections:
            return "Enter takes the correction, and Tab shows the next"
        if sheet.at_end:
            return "" if self._complete else "Type the answer, to review this game or log it"
        return "Type the guess that you played, then its feedback"

    def _draw_panel(self, width: int, height: int) -> list[Line]:
        board, news, look = self.assistant.board, self._news, self._look
        if isinstance(news, Repairs):
            words = paragraph(news.diagnosis, width)
            size = width, height - len(words) - 1
            fixes = correction_table(news, look, self.inks, size, self._taken, self._pick)
            return stacked([words, fixes], height)
        if self.assistant.finished:
            won = f"Solved in {counted(len(board.clues), 'guess')}"
            text, ink = (won, "good") if board.solved else ("Out of tries", "alert")
            return middle(paragraph(text, width, ink), width, height)
        about: list[Line] = []
        if news and news.suggestions and height >= 8:
            about = paragraph(describe(news.suggestions[self._taken or 0], [board]), width, most=2)
        size = width, height - (3 if about else 0)
        best = advice_table(news, look, size, self._taken, self._pick, maths=self._maths)
        return stacked([best, about], height)
