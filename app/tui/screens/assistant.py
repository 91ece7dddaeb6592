"""The assistant: a worksheet of clues and, when they are asked for, hints and the candidates."""

from textual.app import ComposeResult

from app.session.coach.assistant import Assistant
from app.session.coach.hints import Hints
from app.session.settings import Settings
from app.text.repairs import diagnosis, nothing_fits
from app.text.rounds import game_name
from app.tui.screens.confirm import Confirm
from app.tui.screens.page import Page, key
from app.tui.styles import stylesheet
from app.tui.widgets.board.games import look_for
from app.tui.widgets.board.keyboard import Keyboard
from app.tui.widgets.board.worksheet import WorksheetView
from app.tui.widgets.canvas.caption import MessageLine, TitleBar
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import Line, middle, paragraph, stacked
from app.tui.widgets.play_area.advice import correction_table
from app.tui.widgets.play_area.areas import PlayArea
from app.tui.widgets.play_area.candidates import CandidateList
from app.tui.widgets.play_area.hint import HintPanel
from app.tui.worksheet import Worksheet
from core import BadReply, GameError, Setup
from core.board import shared_marks
from core.coach.corrections import Repairs
from core.phrases import counted


class AssistantScreen(Page):
    DEFAULT_CSS = stylesheet("coach")
    SCOPED_CSS = False
    BINDINGS = [
        key("enter", "log", "Log it"),
        key("enter", "enter"),
        key("r", "review", "Review"),
        key("backspace", "erase"),
        key("full_stop", "hint", "Hint"),
        key("asterisk", "openers", "Best openers"),
        key("tab", "correction(1)", "Next correction"),
        key("shift+tab", "correction(-1)"),
        key("tab", "list", "List"),
        key("up", "move(-1)"),
        key("down", "move(1)", "Row", key_display="↑↓"),
        key("delete", "remove"),
        key("semicolon", "strategy"),
        key("percent_sign", "maths"),
        key("exclamation_mark", "clear", "Clear"),
        key("slash", "set_up"),
        key("equals_sign", "find"),
        *(key(f"page{way}", f"page({way!r})") for way in ("up", "down")),
        key("question_mark", "app.help('coach')", "Help"),
        key("escape", "app.menu", "Menu"),
    ]

    def __init__(self, setup: Setup) -> None:
        super().__init__("-table -several" if setup.boards > 1 else "-table")
        self.assistant = Assistant(self.player, setup)
        self.game, self._look = setup.game, look_for(setup.game, self.assistant.rules)
        self.sheet, self._hints = Worksheet(self.assistant), Hints(self.assistant)
        self._title, self._message = TitleBar(), MessageLine()
        self._board = WorksheetView(self.sheet, self._look, self._cycle)
        self._panel = Sketch(self._draw_panel, id="status", classes="panel side")
        self._hint = HintPanel(self._look, self._use)
        self._list, self._keyboard = (
            CandidateList(self._look, odds=True),
            Keyboard(self._board.sheet),
        )
        self._checked: object = None
        self._repairs: Repairs | None = None
        self._correction = 0

    def content(self) -> ComposeResult:
        parts = self._board, self._panel, self._hint, self._list, self._keyboard
        yield from (self._title, PlayArea(*parts, id="table"), self._message)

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
        if self._repairs and self._repairs.corrections and not self.sheet.draft.guess:
            self._correct(self._correction)
        else:
            self.sheet.enter()
            self._show()

    def _cycle(self, row: int, place: int) -> None:
        self.sheet.cycle(row, place)
        self._show()

    def action_move(self, rows: int) -> None:
        if self._hints.at_top:
            self._hint.move(rows)
        else:
            self.sheet.select(self.sheet.row + rows)
        self._show()

    def action_remove(self) -> None:
        self.sheet.remove()
        self._show()

    # Help

    def action_hint(self) -> None:
        """The next step or, after the last, its guess in the row."""
        if self._hints.at_top:
            self._hint.use_choice()
        else:
            work, situation = self._hints.climb(), self.assistant.situation
            self.think(f"hint {self._hints.taken}", work, self._hint.expect(self._hints, situation))
        self._show()

    def action_openers(self) -> None:
        opening = self.assistant.opening
        self._hints.skip_to_top()
        self.think("hint 1", opening.ranking, self._hint.expect(self._hints, opening))
        self._show()

    def on_hint_panel_arrived(self) -> None:
        self._light()

    def _use(self, guess: str) -> None:
        self.sheet.select()
        self.sheet.draft.put(guess)
        self._show()

    def action_list(self) -> None:
        self.toggle_class("-listing")
        self._show()

    def action_correction(self, steps: int) -> None:
        if self._repairs and self._repairs.corrections:
            self._correction = (self._correction + steps) % len(self._repairs.corrections)
            self._panel.redraw()

    def _correct(self, number: int) -> None:
        if self._repairs:
            self.assistant.correct(self._repairs.corrections[number])
            self.sheet.select()
            self._show()

    # Other keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        stuck, complete = self._repairs is not None, self._complete
        offered = {"log": complete, "review": complete, "enter": not complete, "correction": stuck}
        offered["openers"] = self.assistant.can_rank_openers
        helpful = not (stuck or self.assistant.finished)
        return (offered | {"hint": helpful, "list": helpful}).get(action, True)

    def action_strategy(self) -> None:
        self.player.settings.step(Settings.strategy)
        self._show()
        self._message.show(f"Hints now follow the strategy “{self.player.settings.strategy}”")

    def action_maths(self) -> None:
        self._hint.toggle_maths()

    def action_page(self, way: str) -> None:
        getattr(self._list, f"scroll_page_{way}")(animate=False)

    async def action_clear(self) -> None:
        def clear() -> None:
            self.assistant.clear()
            self.sheet.select()
            self._show()

        if self.assistant.rows:
            await self.app.push_screen(Confirm("Clear", "Every row will be removed.", clear))

    def action_log(self) -> None:
        self.assistant.log()
        self.sheet.select()
        self._show()
        self._message.show("Logged in your statistics, under “played elsewhere”", "good")

    async def action_review(self) -> None:
        await self.host.review(self.assistant.review())

    async def action_find(self) -> None:
        await self.host.action_find(self.assistant.finder)

    async def action_set_up(self) -> None:
        await self.host.action_coach(self.assistant.setup)

    # Drawing

    def _show(self) -> None:
        assistant = self.assistant
        if self._checked != assistant.boards:
            self._checked, self._repairs = assistant.boards, None
            self.think("repairs", assistant.repairs, self._offer)
        if not self._hints.taken:
            self.stop_thinking("hint 1", "hint 2", "hint 3")
        if assistant.finished:  # so that the next game starts without spoilers
            self.remove_class("-listing")
        if self.has_class("-listing"):
            self._list.show(assistant.see_candidates())
        self._board.update()
        self._light()
        self._keyboard.show(self._board.sheet._replace(marks=shared_marks(assistant.boards)))
        self._panel.border_title = (
            nothing_fits(assistant.boards, stuck.board) if (stuck := self._repairs) else ""
        )
        self._panel.redraw()
        self._title.show("Assistant", game_name(assistant.setup))
        self._message.show(self._instruction())
        self.set_class(bool(self._hints.taken), "-hinting")
        self.refresh_bindings()
        self.show_notice()

    def _light(self) -> None:
        hinted = self._hint.rows if self._hints.taken else frozenset()
        self._board.light(diagnosis(self._repairs).rows if self._repairs else hinted)

    def _offer(self, repairs: Repairs) -> None:
        self._repairs, self._correction = repairs, 0
        self._show()

    def _instruction(self) -> str:
        sheet = self.sheet
        if sheet.scoring and len(self.assistant.boards) > 1:
            return f"Board {sheet.board + 1}'s feedback, then Enter: G exact, Y misplaced, B miss"
        if sheet.revisiting and sheet.scoring:
            return "Type new feedback, Backspace to change the guess, or Delete to remove it"
        if self.assistant.next_replies and not sheet.revisiting:
            return f"Type the word of row {sheet.row + 1} and press Enter: its colours are pasted"
        if sheet.scoring:
            return f"Now its feedback: {self._look.feedback_keys}"
        if self._repairs and self._repairs.corrections:
            return "Enter takes the correction, and Tab shows the next"
        if sheet.at_end:
            return "" if self._complete else "Type the answer, to review this game or log it"
        return "Type the guess that you played, then its feedback"

    def _draw_panel(self, width: int, height: int) -> list[Line]:
        assistant, look = self.assistant, self._look
        if repairs := self._repairs:
            words = paragraph(diagnosis(repairs).text, width)
            size = width, height - len(words) - 1
            fixes = correction_table(
                repairs, look, self.inks, size, self._correction, self._correct
            )
            return stacked([words, fixes], height)
        if assistant.finished:
            won = f"Solved in {counted(len(assistant.rows), 'guess')}"
            text, ink = (won, "good") if assistant.solved else ("Out of tries", "alert")
            return middle(paragraph(text, width, ink), width, height)
        unsolved = [board for board in assistant.boards if not board.solved]
        left = " + ".join(f"{len(board.likely):,}" for board in unsolved)
        nouns = {board.likely_noun for board in unsolved}
        noun = nouns.pop() if len(nouns) == 1 else assistant.rules.secret_name
        if left != "1":
            noun += "s"
        count = paragraph(f"{left} {noun} left", width, "strong")
        promise = paragraph("Nothing is given away until you ask for a hint.", width, "faint")
        return middle(stacked([count, promise], height), width, height)
