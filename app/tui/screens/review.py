"""The review of a finished round: a lesson from each guess, and any other guess to try."""

from typing import Literal

from textual import events
from textual.app import ComposeResult
from textual.containers import Container
from textual.widgets import Static

from app.session.coach.review import ExplainedTurn, Review
from app.session.history import elsewhere
from app.text.crowd import short_crowd_text
from app.text.figures import figures_text, guess_cost_text, ledger_figures
from app.text.review_figures import alternative_figure, slip_name, words_left_text
from app.text.rounds import round_name
from app.tui.draft import Draft
from app.tui.screens.page import Page, SizeClass, key, scroll_page
from app.tui.screens.review_views import (
    Panel,
    TabLabel,
    View,
    compact_views,
    regular_views,
    roomy_views,
)
from app.tui.styles import stylesheet
from app.tui.widgets.board.games import look_for
from app.tui.widgets.canvas.caption import TitleBar
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import Line, paragraph, stacked
from app.tui.widgets.review import turns
from app.tui.widgets.review.duel_panels import DuelPanels
from app.tui.widgets.review.likely_words import LikelyWords
from app.tui.widgets.review.ranking import ranking
from app.tui.widgets.review.splits import Selection, SplitPanels
from core import Round
from core.coach.alternatives import Alternative
from core.coach.grades import Grade
from core.coach.lessons import Judgement


class ReviewScreen(Page):
    """A page with the player's game and the solver's, over what there is to say of one guess.

    `row` is the index of the guess to select first. Without it, the page selects the guess that
    mattered most once the analysis has found it, unless the player has moved or typed by then.
    """

    DEFAULT_CSS = stylesheet("review")
    BINDINGS = [
        key("enter", "judge_draft", "Judge it"),
        key("enter", "retry('long label')", "Retry from here"),
        key("enter", "retry('short label')", "Retry"),
        *(key("tab", f"next_view('{label}')", label) for label in TabLabel),
        key("backspace", "erase"),
        key("up", "move(-1)"),
        key("down", "move(1)", "Guess", key_display="↑↓"),
        key("left", "change_board(-1)"),
        key("right", "change_board(1)", "Board", key_display="←→"),
        key("left", "change_side"),
        key("right", "change_side", "Player", key_display="←→"),
        key("pageup", "scroll_words('up')"),
        key("pagedown", "scroll_words('down')", "Page", key_display="pgdn"),
        key("plus", "log", "Log it"),
        key("percent_sign", "toggle_maths", "Maths"),
        key("question_mark", "app.help('review')", "Help"),
        key("escape", "app.pop_screen", "Back"),
    ]

    def __init__(self, review: Review, row: int | None = None) -> None:
        """Make the page's panels, and select the guess at index `row` if that is given."""
        super().__init__()
        self.game = review.record.setup.game
        self._review = review
        self._look = look_for(self.game, review.round.rules)
        self._draft = Draft(review.round.rules, self._redraw_after_typing)
        """A guess that the player is typing, to try in place of the selected one."""
        self._can_log = elsewhere.awaits_logging(self.player, review.record)
        """Whether the game was played elsewhere, and can still be added to the history."""
        self._shows_statistics = False
        """Whether a table of statistics replaces the guess's explanation."""

        self._row = row or 0
        self._may_jump_to_deciding_turn = row is None
        """Whether to select the guess that mattered most, once the analysis has found it."""
        self._chosen_board: int | None = None
        """The index of the board that the player has turned to, if they have."""
        self._tried: ExplainedTurn | None = None
        """The guess that the player has typed to try in the selected row, once it is judged."""
        self._ranked_row: int | None = None
        """The row whose good guesses were asked for last."""
        self._view_index = 0
        self._make_panels()

    def _make_panels(self) -> None:
        """Make the title, the summary and every panel, whether or not it is on show."""
        self._title = TitleBar()
        self._summary = Static(markup=False, id="summary")
        self._players_game = Sketch(self._draw_players_game, id="yours", classes="panel")
        self._players_game.border_title = "Your game"
        self._solvers_game = Sketch(self._draw_solvers_game, id="solvers", classes="panel")
        self._solvers_game.border_title = "The solver's"
        self._explanation = Sketch(self._draw_explanation, id="detail", classes="panel")
        self._ranking = Sketch(self._draw_ranking, id="ranking", classes="panel")
        self._ranking.border_title = "Best guesses"
        self._likely_words = LikelyWords(self._review, self._look)
        self._split_panels = SplitPanels(self._review, self._look)
        self._duel_panels = DuelPanels(self._review, self._look, self._select_row)

    def content(self) -> ComposeResult:
        duel = self._duel_panels
        yield self._title
        yield self._summary
        with Container(id="review"):
            yield Container(self._players_game, self._solvers_game, id="games", classes="pair")
            yield Container(duel.both_sides, duel.chart, id="duel", classes="pair")
            yield Container(self._explanation, self._ranking, id="lesson", classes="pair")
            yield duel.own_secret
            yield self._likely_words
            yield self._split_panels

    def on_mount(self) -> None:
        self.start_work("review", self._review.run, self._on_analysis_result)
        self._redraw()

    def on_resize(self, event: events.Resize) -> None:
        self.call_next(self._redraw)  # by then the page has its new size class

    def _on_analysis_result(self, result: object) -> None:
        """Show the background analysis's latest result.

        It is either the solver's own game so far, or another part of the analysis of the player's.
        """
        is_solvers_game = isinstance(result, Round)
        if is_solvers_game:
            self._solvers_game.redraw()
            return

        # Select the turn that mattered most once it is known, unless a row has been chosen.
        if self._may_jump_to_deciding_turn:
            deciding_row = self._review.deciding_row
            if deciding_row is not None:
                self._row = deciding_row
                self._may_jump_to_deciding_turn = False
        self._redraw()

    # What is selected

    @property
    def _explained_turn(self) -> ExplainedTurn | None:
        """The analysis of the guess being tried, or else of the selected row. None until ready."""
        if self._tried:
            return self._tried
        is_analysed = self._row < len(self._review.explained_turns)  # they arrive a row at a time
        return self._review.explained_turns[self._row] if is_analysed else None

    @property
    def _judgement(self) -> Judgement | None:
        """The coach's judgement of the guess being explained, or None until it is ready."""
        turn = self._explained_turn
        return turn.judgement if turn else None

    @property
    def _board_index(self) -> int:
        """The index of the board to show: the player's choice, or else the one being explained."""
        if self._chosen_board is not None:
            return self._chosen_board
        judgement = self._judgement
        if judgement is None:  # the guess hasn't been analysed yet
            return 0
        return judgement.board_number - 1

    # Views

    @property
    def _views(self) -> list[View]:
        """The views that Tab turns through, at the terminal's present size."""
        is_duel = self._review.duel is not None
        if self.has_class(SizeClass.ROOMY):
            return roomy_views(is_duel=is_duel)
        if self.has_class(SizeClass.REGULAR):
            return regular_views(is_duel=is_duel)
        return compact_views(is_duel=is_duel, has_own_secret=self._review.own_secret is not None)

    def _view_after(self, steps: int) -> View:
        """Return the view that is so many presses of Tab away."""
        views = self._views
        return views[(self._view_index + steps) % len(views)]

    def _shows(self, panel: Panel) -> bool:
        if panel is Panel.OWN_SECRET and self._review.own_secret is None:
            return False
        return panel in self._view_after(0).panels

    def _show_view(self) -> None:
        """Show the present view's panels, and hide the others."""
        for panel in Panel:
            self.get_widget_by_id(panel).display = self._shows(panel)
        for pair in self.query(".pair"):
            pair.display = any(panel.display for panel in pair.children)
        self.get_widget_by_id("lesson").set_class(not self._shows(Panel.RANKING), "-alone")
        self.set_class(self._shows(Panel.OWN_SECRET), "-own-secret")

    def _turn_to_explanation(self) -> None:
        """Go back to the opening view, if the present one has no explanation."""
        if not self._shows(Panel.EXPLANATION):
            self._view_index = 0

    # Keys

    @property
    def typing(self) -> Draft | None:
        """Where the page sends typed text: the draft of a guess to try in place of a played one.

        If no guess was played there is nothing to replace, so this is None and typing is ignored.
        """
        return self._draft if self._review.record.guesses else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Whether an action is available now. Textual disables and hides its key if it isn't."""
        match action:
            case "next_view":  # Tab has a binding for each label
                return parameters == (self._view_after(1).label,)
            case "scroll_words":
                return self._shows(Panel.LIKELY_WORDS)
            case "retry":  # a narrow footer needs the room for Tab
                is_crowded = self.has_class(SizeClass.COMPACT) or self._shows(Panel.LIKELY_WORDS)
                return parameters == ("short label" if is_crowded else "long label",)
            case "judge_draft":
                return bool(self._draft.guess)
            case "change_board":
                return len(self._review.round.boards) > 1
            case "change_side":
                return self._review.record.at_one_keyboard
            case "log":
                return self._can_log
        return True

    def action_erase(self) -> None:
        self._draft.erase()

    def action_judge_draft(self) -> None:
        """Have the typed guess judged as if it had been played in the selected row."""
        judging = self._review.attempt(self._row, self._draft.guess)
        self.start_work("try", judging, self._show_tried_guess)
        self._draft.clear()

    def _show_tried_guess(self, tried: ExplainedTurn) -> None:
        """Show the analysis of the guess that the player typed, in place of the played one's."""
        self._tried = tried
        self._chosen_board = None  # go back to showing the board that the explanation is about
        self._redraw()

    def action_next_view(self, _label: str) -> None:
        self._view_index = (self._view_index + 1) % len(self._views)
        self._redraw()
        self.refresh_bindings()

    def action_scroll_words(self, direction: Literal["up", "down"]) -> None:
        scroll_page(self._likely_words, direction)

    def action_move(self, rows: int) -> None:
        self._select_row(self._row + rows)

    def _select_row(self, row: int) -> None:
        """Select the row with this index, clamped to the guesses, and drop any tried guess."""
        self.stop_work("try")
        last_row = len(self._review.record.guesses) - 1
        self._row = max(0, min(row, last_row))
        self._tried = None
        self._chosen_board = None
        self._redraw_after_input()

    def _redraw_after_typing(self) -> None:
        if self._draft.guess:
            self._turn_to_explanation()  # the draft is shown on its border
        self._redraw_after_input()

    def _redraw_after_input(self) -> None:
        """Redraw after the player has moved or typed. From now on, only they move the selection."""
        self._may_jump_to_deciding_turn = False
        self._redraw()
        self.refresh_bindings()

    def action_change_board(self, steps: int) -> None:
        self._chosen_board = (self._board_index + steps) % len(self._review.round.boards)
        self._redraw()

    async def action_change_side(self) -> None:
        """Open the review of the other friend at this keyboard, in place of this one."""
        navigator = self.navigator
        await self.app.pop_screen()
        await navigator.review(self._review.of_other_side())

    def action_toggle_maths(self) -> None:
        """Switch the explanation for the statistics or back. If it is hidden, turn to them."""
        self._shows_statistics = not (self._shows_statistics and self._shows(Panel.EXPLANATION))
        self._turn_to_explanation()
        self._redraw()
        self.refresh_bindings()

    def action_log(self) -> None:
        """Add this game, which was played elsewhere, to the player's history."""
        message = elsewhere.log(self.player, self._review.record)
        self.notify(message, markup=False)
        self._can_log = False
        self.refresh_bindings()

    async def action_retry(self, _label: str) -> None:
        """Play the round again from the selected row, for practice."""
        seat = self.dealer.practice(self._review.record, self._row)
        await self.navigator.play(seat)

    # Titles and captions

    def _redraw(self) -> None:
        """Bring the whole page up to date with the review and with what is selected."""
        self._show_view()
        self._show_title()
        self._show_summary()
        if self._review.record.guesses:
            self._explanation.border_title = self._explanation_title()
            self._explanation.border_subtitle = self._prompt_to_try_a_guess()
        if len(self._review.round.boards) > 1:
            self._players_game.border_title = f"Your game, board {self._board_index + 1}"
        self._duel_panels.select(self._row, self._judgement)
        if self._shows(Panel.LIKELY_WORDS):
            self._likely_words.show(self._row, self._board_index)
        if self._shows(Panel.RANKING):
            self._update_ranking()
        if self._shows(Panel.GROUPS):
            selection = Selection(self._row, self._board_index, self._judgement)
            self._split_panels.select(selection, self.start_work)
        for sketch in self.query(Sketch):
            sketch.redraw()

    def _show_title(self) -> None:
        """Show the round's result and name in the title bar, and its ratings with the maths."""
        record = self._review.record
        detail = f"{self.game.title()} {record.result}"
        name = round_name(record)
        if name:
            detail += f", {name}"
        ratings = self._review.ratings if self._shows_statistics else []
        self._title.show("Review", detail, figures_text(ratings, " · "))

    def _show_summary(self) -> None:
        """Show the round's summary and the breakdown of its score, once the analysis has them.

        The breakdown is par (the score that the solver expects), the guesses lost to the player's
        decisions, and the guesses saved by luck.
        """
        self._summary.update(self._review.summary)
        self._summary.set_class(self._review.is_lost, "-lost")
        if self._review.crowd:
            is_panel_narrow = self.has_class(SizeClass.REGULAR)  # a compact one has the whole width
            caption = short_crowd_text(self._review.crowd, is_abbreviated=is_panel_narrow)
            self._solvers_game.border_subtitle = caption
        breakdown = self._review.ledger
        if breakdown is None:  # some guesses are still to be analysed
            return
        figures = figures_text(ledger_figures(breakdown), " · ")
        self._players_game.border_subtitle = figures
        self._duel_panels.both_sides.border_subtitle = figures

    def _explanation_title(self) -> str:
        """Return the title that names the selected guess, or the one tried in its place."""
        heading = f"Guess {self._row + 1}"
        if self._tried:
            tried = self._look.capital(self._tried.judgement.played.guess)
            cost = guess_cost_text(self._tried.judgement.cost)
            return f"{heading}: {tried} in its place, cost {cost}"
        played = self._look.capital(self._review.record.guesses[self._row])
        judgement = self._judgement
        if judgement is None or judgement.grade is Grade.GOOD:
            return f"{heading}: {played}"
        return f"{heading}: {played}, {slip_name(judgement.grade)}"

    def _prompt_to_try_a_guess(self) -> str:
        """Return the guess being typed, or else an invitation to type one."""
        if not self._draft.guess:
            return "type any guess to try it here"
        typed = self._look.capital(self._draft.guess)
        return f"Try {typed.ljust(self._review.round.rules.length, '_')}"

    # The best guesses

    def _update_ranking(self) -> None:
        """Start ranking the selected row's guesses, once the one played there has been judged."""
        row = self._row
        is_judged = row < len(self._review.turns)
        # The opening row would otherwise be ranked just before the selection left it.
        if not is_judged or self._may_jump_to_deciding_turn or row == self._ranked_row:
            return
        self._ranked_row = row
        self.start_work("rank", lambda stop: [self._review.rank(row, stop)], self._show_ranking)

    def _show_ranking(self, alternatives: list[Alternative]) -> None:
        self._ranking.border_subtitle = alternative_figure(alternatives[0]).label
        self._ranking.redraw()

    # The panels

    def _draw_players_game(self, width: int, height: int) -> list[Line]:
        """Draw the player's guesses on one board, each of which can be clicked to select it."""
        return turns.your_game(
            self._review.round,
            self._board_index,
            list(self._review.turns),
            self._row,
            self._select_row,
            look=self._look,
            inks=self.inks,
            size=(width, height),
        )

    def _draw_solvers_game(self, width: int, height: int) -> list[Line]:
        """Draw the solver's own game against the same secrets, as far as it has been played."""
        return turns.solvers_game(
            self._review.solvers_round,
            self._board_index,
            self._row,
            look=self._look,
            inks=self.inks,
            size=(width, height),
        )

    def _draw_explanation(self, width: int, height: int) -> list[Line]:
        """Draw the selected guess's explanation or its statistics, or say why there is none."""
        turn = self._explained_turn
        if turn is None:
            reason = "Thinking…" if self._review.round.guesses else "No guess was made."
            return paragraph(reason, width, "faint")
        if self._shows_statistics:
            luck = None if self._tried else self._review.turns[self._row].luck
            return turns.maths(turn.judgement, luck, self._look, (width, height))
        lesson = paragraph(turn.text, width, most_lines=max(height, 1))
        words_left = paragraph(self._words_left(), width, "muted")
        has_room = len(lesson) + len(words_left) < height
        return stacked([lesson, words_left]) if has_room else lesson

    def _words_left(self) -> str:
        """Return the words that the selected row left, or "" while another guess is tried."""
        board = self._review.round.boards[self._board_index].rewound(self._row + 1)
        if self._tried or board.solved:
            return ""
        return words_left_text(board)

    def _draw_ranking(self, width: int, height: int) -> list[Line]:
        """Draw the selected row's best guesses, with the one played and any that is being tried."""
        if not self._review.round.guesses:
            return []
        tried = self._tried.judgement if self._tried else None
        alternatives = self._review.alternatives(self._row, tried)
        if not alternatives:
            return paragraph("Thinking…", width, "faint")
        labels = {self._review.round.guesses[self._row]: "yours"}
        if tried:
            labels.setdefault(tried.played.guess, "tried")
        return ranking(alternatives, labels, self._look, (width, height))
