"""The assistant: a worksheet of clues and, when they are asked for, hints and the candidates."""

from typing import Literal

from textual.app import ComposeResult

from app.session.coach.assistant import Assistant
from app.session.coach.hints import STEPS, Hints
from app.session.coach.shares import OtherBoardCount
from app.session.settings import Settings
from app.text.repairs import diagnosis, nothing_fits
from app.text.rounds import game_name
from app.tui.screens.confirm import Confirm
from app.tui.screens.page import key, scroll_page
from app.tui.screens.turning import TURNING_KEYS, Turning, TurningPage
from app.tui.styles import stylesheet
from app.tui.widgets.board.games import look_for
from app.tui.widgets.board.keyboard import Keyboard
from app.tui.widgets.board.worksheet import WorksheetView
from app.tui.widgets.canvas.caption import MessageLine, TitleBar
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import Line, centred_block, paragraph, stacked
from app.tui.widgets.play_area.advice import correction_table
from app.tui.widgets.play_area.areas import PlayArea
from app.tui.widgets.play_area.candidates import CandidateList
from app.tui.widgets.play_area.hint import HintPanel
from app.tui.worksheet import Worksheet
from core import BadReply, Board, GameError, Setup
from core.board import shared_marks, unsolved_among
from core.coach.corrections import Repairs
from core.phrases import counted

# Each step of a hint is a background job with its own topic, so that asking for the next step
# doesn't cancel the previous one.
_HINT_JOB_NAMES = [f"hint {number}" for number in range(1, len(STEPS) + 1)]

_LIST_IS_OPEN = "-listing"
"""The CSS class that the page has while it shows the list of candidates."""


class AssistantScreen(TurningPage):
    """A page where the player enters the guesses and feedback of a game played elsewhere.

    On request it gives hints and lists the candidates. If the clues contradict each other, it
    offers corrections.
    """

    DEFAULT_CSS = stylesheet("coach")
    SCOPED_CSS = False
    BINDINGS = [
        key("enter", "log", "Log it"),
        key("enter", "enter"),
        key("r", "review", "Review"),
        key("backspace", "erase"),
        key("full_stop", "hint", "Hint"),
        key("asterisk", "rank_openers", "Best openers"),
        key("tab", "change_correction(1)", "Next correction"),
        key("shift+tab", "change_correction(-1)"),
        key("tab", "toggle_list", "List"),
        *TURNING_KEYS,
        key("up", "move(-1)"),
        key("down", "move(1)", "Row", key_display="↑↓"),
        key("delete", "remove_row"),
        key("semicolon", "next_strategy"),
        key("percent_sign", "toggle_maths"),
        key("exclamation_mark", "clear", "Clear"),
        key("slash", "set_up"),
        key("equals_sign", "find"),
        key("pageup", "scroll_list('up')"),
        key("pagedown", "scroll_list('down')"),
        key("question_mark", "app.help('coach')", "Help"),
        key("escape", "app.menu", "Menu"),
    ]

    def __init__(self, setup: Setup, share_text: str = "") -> None:
        """Start a worksheet for a game of this set-up, and make the page's widgets.

        `share_text` was pasted in an assistant with another number of boards, and is taken here.
        """
        css_classes = "-table -several" if setup.boards > 1 else "-table"
        super().__init__(css_classes)
        self.game = setup.game
        self.assistant = Assistant(self.player, setup)
        """The rows entered so far, and what follows from them."""
        self.worksheet = Worksheet(self.assistant)
        """The editor of those rows: which one is selected, and what is being typed."""
        self._look = look_for(setup.game, self.assistant.rules)
        self.help_look = self._look
        self._hints = Hints(self.assistant)
        self._checked_boards: tuple[Board, ...] | None = None
        """The boards as they were when last checked for clues that don't add up."""
        self._contradiction: Repairs | None = None
        """The contradiction and its possible corrections, while no secret fits the clues."""
        self._selected_correction = 0
        self._turning = Turning()
        self._share_text = share_text

        self._title = TitleBar()
        self._board = WorksheetView(self.worksheet, self._look, self._cycle_feedback)
        self._status_panel = Sketch(self._draw_status, id="status", classes="panel side")
        self._hint_panel = HintPanel(self._look, self._use_hinted_guess)
        self._candidate_list = CandidateList(self._look, odds=True)
        self._keyboard = Keyboard(self._board.sheet)
        self._message = MessageLine()

    def content(self) -> ComposeResult:
        side_panels = [self._status_panel, self._hint_panel, self._candidate_list]
        yield self._title
        yield PlayArea(self._board, *side_panels, self._keyboard, id="table")
        yield self._message

    def on_mount(self) -> None:
        self._redraw()
        if self._share_text:
            self._take_share_text()

    def _take_share_text(self) -> None:
        """Enter the share text that this page was opened for, and say that the boards changed."""
        try:
            self.paste(self._share_text)
        except GameError as error:
            self.refuse(error)
            return
        boards = counted(len(self.assistant.boards), "board")
        self._message.show(f"Now on {boards}, as that game is. Type its words in turn", "accent")

    @property
    def _is_complete(self) -> bool:
        """Whether the game is over and its answer known, so that it can be reviewed and logged."""
        # The assistant's `round` is None for as long as the answer is unknown.
        return self.worksheet.is_at_end and self.assistant.round is not None

    @property
    def _has_corrections(self) -> bool:
        """Whether no secret fits the clues, and there are corrections to offer."""
        return self._contradiction is not None and bool(self._contradiction.corrections)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Whether an action is available now. Textual disables and hides its key if it isn't."""
        match action:
            case "log" | "review":
                return self._is_complete
            case "enter":
                return not self._is_complete
            case "change_correction":
                return self._contradiction is not None
            case "turn_board":
                return self._turning.is_possible
            case "turn_to_all":
                return self._turning.board is not None
            case "rank_openers":
                return self.assistant.can_rank_openers
            case "hint" | "toggle_list":
                return self._contradiction is None and not self.assistant.finished
        return True

    # Typing

    def take_character(self, character: str) -> bool:
        """Type a character into the guess or its feedback, and return whether it was used."""
        if self._is_complete:
            return False
        if self.worksheet.is_typing_feedback:
            was_taken = self._take_feedback(character)
        elif not self.worksheet.draft.guess and self._turning.take(character):
            was_taken = True  # later in the row, a digit is more likely to be meant as feedback
        else:
            was_taken = self.worksheet.draft.take(character)
        if was_taken:
            self._redraw()
        return was_taken

    def _take_feedback(self, character: str) -> bool:
        """Type a character of feedback, and return whether it was valid.

        An invalid letter or digit raises `BadReply`. Invalid punctuation only returns False, so
        that its key can go to the bindings.
        """
        try:
            self.worksheet.type_feedback(character)
        except BadReply:
            if character.isalnum():
                raise
            return False
        return True

    def paste(self, text: str) -> None:
        """Enter a pasted guess, pasted feedback, or whole rows with both.

        A share text with another number of boards opens the assistant for that number. This one's
        rows are saved, so nothing is lost.
        """
        try:
            self.worksheet.paste(text)
        except OtherBoardCount as other:
            page = AssistantScreen(self.assistant.with_boards(other.boards), text)
            self.app.call_later(self.navigator.replace_all, page)
        except BadReply as error:
            # The screen answers a `BadReply` with only a list of the feedback keys. As a plain
            # `GameError`, its own message is shown, which says more about a paste.
            raise GameError(error) from error
        self._redraw()

    def refuse(self, error: GameError) -> None:
        """Show why input was rejected, and shake the row. For bad feedback, list the valid keys."""
        self._redraw()
        if isinstance(error, BadReply) and self.worksheet.is_typing_feedback:
            self._message.show(f"Feedback is {self._look.feedback_keys}", "alert")
        else:
            self._message.show(str(error), "alert")
        if self.navigator.animated:
            self._board.shake()

    def action_erase(self) -> None:
        self.worksheet.erase()
        self._redraw()

    def action_enter(self) -> None:
        """Accept what was typed or, if the row is empty, apply any selected correction."""
        if self._has_corrections and not self.worksheet.draft.guess:
            self._apply_correction(self._selected_correction)
        else:
            self.worksheet.enter()
            self._redraw()

    def _cycle_feedback(self, row: int, place: int) -> None:
        """Change the feedback of a clicked tile to its next value."""
        self.worksheet.cycle_feedback(row, place)
        self._redraw()

    def action_move(self, rows: int) -> None:
        """Move the selection among the suggested guesses if they are shown, or else the rows."""
        shows_suggestions = self._hints.all_taken  # the last hint is the list of best guesses
        if shows_suggestions:
            self._hint_panel.move(rows)
        else:
            self.worksheet.select(self.worksheet.row + rows)
        self._redraw()

    def action_remove_row(self) -> None:
        self.worksheet.remove_row()
        self._redraw()

    async def action_clear(self) -> None:
        """Ask whether to remove every row, if there are any."""
        if self.assistant.rows:
            question = Confirm("Clear", "Every row will be removed.", self._clear_board)
            await self.app.push_screen(question)

    def _clear_board(self) -> None:
        self.assistant.clear()
        self.worksheet.select_new_row()
        self._redraw()

    # Turning to one of several boards

    def _show_turning(self) -> None:
        self._redraw()

    # Hints

    def action_hint(self) -> None:
        """Show the next step of the hint. After the last, copy the selected guess into the row.

        Each step gives away more, and the last one lists the best guesses.
        """
        if self._hints.all_taken:
            self._hint_panel.use_choice()
        else:
            work = self._hints.next_hint()
            show_result = self._hint_panel.begin_step(self._hints, self.assistant.situation)
            self.start_work(self._latest_hint_job_name, work, show_result)
        self._redraw()

    @property
    def _latest_hint_job_name(self) -> str:
        """The name of the background job that works out the hint last asked for."""
        latest_hint_index = self._hints.taken - 1
        return _HINT_JOB_NAMES[latest_hint_index]

    def action_rank_openers(self) -> None:
        """Rank the first guesses in the background, and show the best in the hint panel."""
        opening = self.assistant.opening
        self._hints.skip_to_strongest()  # seeing the best guesses counts as the strongest hint
        show_result = self._hint_panel.begin_step(self._hints, opening)
        self.start_work(self._latest_hint_job_name, opening.ranking, show_result)
        self._redraw()

    def on_hint_panel_arrived(self) -> None:
        """Highlight the rows that a hint refers to, once the hint has been worked out."""
        self._highlight_rows()

    def _use_hinted_guess(self, guess: str) -> None:
        """Put a guess from the hint panel in a new row."""
        self.worksheet.select_new_row()
        self.worksheet.draft.replace(guess)
        self._redraw()

    def action_next_strategy(self) -> None:
        """Switch hints to the solver's next strategy, and name it on the message line."""
        self.player.settings.step(Settings.strategy)
        self._redraw()
        self._message.show(f"Hints now follow the strategy “{self.player.settings.strategy}”")

    def action_toggle_maths(self) -> None:
        self._hint_panel.toggle_maths()

    def action_toggle_list(self) -> None:
        """Show or hide the list of candidates."""
        self.toggle_class(_LIST_IS_OPEN)
        self._redraw()

    def action_scroll_list(self, direction: Literal["up", "down"]) -> None:
        scroll_page(self._candidate_list, direction)

    # Clues that don't add up

    def _check_clues(self) -> None:
        """If the clues have changed, have them checked in the background for a contradiction."""
        if self._checked_boards != self.assistant.boards:
            self._checked_boards = self.assistant.boards
            self._contradiction = None
            self.start_work("repairs", self.assistant.repairs, self._offer_repairs)

    def _offer_repairs(self, repairs: Repairs) -> None:
        """Show a contradiction that was found in the clues, with its first correction selected."""
        self._contradiction = repairs
        self._selected_correction = 0
        self._redraw()

    def action_change_correction(self, steps: int) -> None:
        """Select a later or an earlier correction, wrapping around at the ends."""
        if self._contradiction and self._contradiction.corrections:
            count = len(self._contradiction.corrections)
            self._selected_correction = (self._selected_correction + steps) % count
            self._status_panel.redraw()

    def _apply_correction(self, index: int) -> None:
        """Apply the correction with this index, which changes the feedback of one row."""
        if self._contradiction:
            self.assistant.correct(self._contradiction.corrections[index])
            self.worksheet.select_new_row()
            self._redraw()

    # Afterwards, and other screens

    def action_log(self) -> None:
        """Add the finished game to the player's history, and go on to an empty board."""
        self.assistant.log()
        self.worksheet.select_new_row()
        self._redraw()
        self._message.show("Logged in your statistics, under “played elsewhere”", "good")

    async def action_review(self) -> None:
        await self.navigator.review(self.assistant.review())

    async def action_find(self) -> None:
        await self.navigator.action_find(self.assistant.finder)

    async def action_set_up(self) -> None:
        await self.navigator.action_coach(self.assistant.setup)

    # Drawing

    def _redraw(self) -> None:
        """Bring the whole page up to date with the worksheet."""
        self._check_clues()
        self._show_candidates()
        self._show_board()
        self._show_status()
        has_hint_this_turn = self._hints.taken > 0
        if not has_hint_this_turn:  # any hint still being worked out is for an earlier position
            self.stop_work(*_HINT_JOB_NAMES)
        self.set_class(has_hint_this_turn, "-hinting")
        self._show_title()
        self._message.show(self._instruction())
        self.refresh_bindings()
        self.show_notice()

    def _show_title(self) -> None:
        turned_to = self._turning.board
        status = "" if turned_to is None else f"turned to board {turned_to + 1}"
        self._title.show("Assistant", game_name(self.assistant.setup), status)

    def _show_candidates(self) -> None:
        """Update the list of candidates if it is open.

        The list closes when the game finishes, so that it won't spoil the next game.
        """
        if self.assistant.finished:
            self.remove_class(_LIST_IS_OPEN)
        if self.has_class(_LIST_IS_OPEN):
            self._candidate_list.show(self.assistant.see_candidates())

    def _show_board(self) -> None:
        """Redraw the rows, and colour the keyboard by what the clues show about each key."""
        self._turning.follow(self.assistant.boards)
        self._board.update(self._turning.board)
        self._highlight_rows()
        marks = shared_marks(self.assistant.boards)
        board_as_drawn = self._board.sheet
        self._keyboard.show(board_as_drawn._replace(marks=marks))

    def _highlight_rows(self) -> None:
        """Highlight the rows that contradict each other, or else those that a hint refers to."""
        if self._contradiction:
            self._board.highlight_rows(diagnosis(self._contradiction).rows)
        elif self._hints.taken:
            self._board.highlight_rows(self._hint_panel.rows)
        else:
            self._board.highlight_rows(frozenset())

    def _show_status(self) -> None:
        """Redraw the status panel. It has a title only while no secret fits the clues."""
        title = ""
        if self._contradiction:
            title = nothing_fits(self.assistant.boards, self._contradiction.board)
        self._status_panel.border_title = title
        self._status_panel.redraw()

    def _instruction(self) -> str:
        """Return the sentence that says what to type next."""
        worksheet = self.worksheet
        awaits_feedback = worksheet.is_typing_feedback and not worksheet.pasted_replies
        if awaits_feedback and len(self.assistant.boards) > 1:
            return (
                f"Board {worksheet.board + 1}'s feedback, then Enter: G exact, Y misplaced, B miss"
            )
        if worksheet.is_editing_stored_row and worksheet.is_typing_feedback:
            return "Type new feedback, Backspace to change the guess, or Delete to remove it"
        has_pasted_feedback = bool(self.assistant.pasted_replies)
        if has_pasted_feedback and not worksheet.is_editing_stored_row:
            return (
                f"Type the word of row {worksheet.row + 1} and press Enter: its colours are pasted"
            )
        if worksheet.is_typing_feedback:
            return f"Now its feedback: {self._look.feedback_keys}"
        if self._has_corrections:
            return "Enter takes the correction, and Tab shows the next"
        if self._is_complete:  # there is nothing more to type
            return ""
        if worksheet.is_at_end:  # the game was lost, and its answer is still unknown
            return "Type the answer, to review this game or log it"
        return "Type the guess that you played, then its feedback"

    def _draw_status(self, width: int, height: int) -> list[Line]:
        """Draw the status panel: a contradiction, the game's outcome, or the candidate count."""
        if self._contradiction:
            return self._draw_repairs(self._contradiction, width, height)
        if self.assistant.finished:
            return centred_block(self._draw_outcome(width), width, height)
        count = paragraph(self._candidates_left_text(), width, "strong")
        reassurance = paragraph("Nothing is given away until you ask for a hint.", width, "faint")
        return centred_block(stacked([count, reassurance], height), width, height)

    def _draw_repairs(self, repairs: Repairs, width: int, height: int) -> list[Line]:
        """Draw the explanation of why no secret fits the clues, above the possible corrections."""
        explanation = paragraph(diagnosis(repairs).text, width)
        rows_left = height - len(explanation) - 1  # a blank line comes between them
        corrections = correction_table(
            repairs,
            self._look,
            self.inks,
            size=(width, rows_left),
            selected=self._selected_correction,
            pick=self._apply_correction,
        )
        return stacked([explanation, corrections], height)

    def _draw_outcome(self, width: int) -> list[Line]:
        if self.assistant.solved:
            guesses = counted(len(self.assistant.rows), "guess")
            return paragraph(f"Solved in {guesses}", width, "good")
        return paragraph("Out of tries", width, "alert")

    def _candidates_left_text(self) -> str:
        """Return each unsolved board's count of likely candidates, as in "12 + 3 words left"."""
        unsolved = unsolved_among(self.assistant.boards)
        counts = [len(board.likely) for board in unsolved]
        nouns = {board.likely_noun for board in unsolved}
        # Use the boards' own noun if they all agree on it, and otherwise the game's general one.
        noun = nouns.pop() if len(nouns) == 1 else self.assistant.rules.secret_name
        is_singular = counts == [1]
        if not is_singular:
            noun += "s"
        counts_text = " + ".join(f"{count:,}" for count in counts)
        return f"{counts_text} {noun} left"
