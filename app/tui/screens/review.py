"""The review of a finished round: a lesson from each guess, and any other guess to try."""

from collections.abc import Iterator
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Container
from textual.widget import Widget
from textual.widgets import Static

from app.session.coach.review import ExplainedTurn, ReplyGroup, Review
from app.session.history import elsewhere
from app.session.work import Stop
from app.text.figures import figures_text, ledger_figures
from app.text.rounds import round_name
from app.tui.draft import Draft
from app.tui.screens.page import Page, SizeClass, key
from app.tui.styles import stylesheet
from app.tui.widgets.board.games import look_for
from app.tui.widgets.canvas.caption import TitleBar
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import Line, paragraph
from app.tui.widgets.review import turns
from app.tui.widgets.review.duel_panels import DuelPanels
from core import Round
from core.coach.lessons import Judgement
from core.phrases import counted

_SPLIT_PANEL_COUNT = 2  # one for the guess that was played, and one for a guess to compare with it


class _View(StrEnum):
    """Which panels the page shows, where there isn't room for all. Each is a CSS class."""

    OWN_GAME = "-own-game"
    SOLVERS_GAME = "-solvers-game"
    BOTH_SIDES = "-both-sides"
    CHART = "-chart"
    OWN_SECRET = "-own-secret"


class _Split(NamedTuple):
    """How a guess divides the candidate secrets: one group for each reply that it could get."""

    label: str
    """The words that go before the guess in its panel's title, such as "Your"."""
    guess: str
    groups: list[ReplyGroup]


class _Selection(NamedTuple):
    """The selected row and board, and the judgement of the guess that is shown for them."""

    row: int
    board_index: int
    judgement: Judgement | None


class ReviewScreen(Page):
    """A page with the player's game, the solver's game, and an explanation of one guess.

    `row` is the index of the guess to select first. Without it, the page selects the guess that
    mattered most once the analysis has found it, unless the player has moved or typed by then.
    """

    DEFAULT_CSS = stylesheet("review")
    BINDINGS = [
        key("enter", "judge_draft", "Judge it"),
        key("enter", "retry('long label')", "Retry from here"),
        key("enter", "retry('short label')", "Retry"),
        key("tab", "next_view", "More"),
        key("backspace", "erase"),
        key("up", "move(-1)"),
        key("down", "move(1)", "Guess", key_display="↑↓"),
        key("left", "change_board(-1)"),
        key("right", "change_board(1)", "Board", key_display="←→"),
        key("left", "change_side"),
        key("right", "change_side", "Player", key_display="←→"),
        key("plus", "log", "Log it"),
        key("percent_sign", "toggle_maths", "Maths"),
        key("tab", "swap_games", "Solver"),
        key("question_mark", "app.help('review')", "Help"),
        key("escape", "app.pop_screen", "Back"),
    ]

    def __init__(self, review: Review, row: int | None = None) -> None:
        """Make the page's panels, and select the guess at index `row` if that is given."""
        super().__init__()
        self.game = review.record.setup.game
        self._review = review
        self._look = look_for(self.game, review.round.rules)
        self._draft = Draft(review.round.rules, self._redraw_after_input)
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
        self._splits: list[_Split] = []
        """How each guess on show divides the candidates into groups, one group for each reply."""
        self._splits_selection: _Selection | None = None
        """What was selected when the work on `_splits` last began."""
        self._view = _View.BOTH_SIDES if review.duel else _View.OWN_GAME
        self.add_class(self._view)
        self._make_panels()
        has_several_boards = len(self._review.round.boards) > 1
        shows_deductions = not self._review.round.rules.marks_each_place
        self.set_class(has_several_boards or shows_deductions, "-long-lessons")

    def _make_panels(self) -> None:
        """Make the title, the summary, the two games, the explanation and the groups' panels."""
        self._title = TitleBar()
        self._summary = Static(markup=False, id="summary")
        self._players_game = Sketch(self._draw_players_game, id="yours", classes="panel")
        self._players_game.border_title = "Your game"
        self._solvers_game = Sketch(self._draw_solvers_game, id="solvers", classes="panel")
        self._solvers_game.border_title = "The solver's"
        self._explanation = Sketch(self._draw_explanation, id="detail", classes="panel")
        self._split_panels = [
            Sketch(partial(self._draw_split, index), classes="panel groups")
            for index in range(_SPLIT_PANEL_COUNT)
        ]
        self._duel_panels = DuelPanels(self._review, self._look, self._select_row)

    def content(self) -> ComposeResult:
        panels: list[Widget] = [self._players_game, self._solvers_game]
        if self._review.duel:
            duel = self._duel_panels
            panels += [duel.both_sides, duel.chart, self._explanation, duel.own_secret]
        else:
            panels.append(self._explanation)
        panels.append(Container(*self._split_panels, id="splits"))
        yield self._title
        yield self._summary
        yield Container(*panels, id="review")

    def on_mount(self) -> None:
        self.start_work("review", self._review.run, self._on_analysis_result)
        self._redraw()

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
            case "swap_games":  # a larger screen shows the player's and the solver's at once
                return self.has_class(SizeClass.COMPACT) and not self._review.duel
            case "next_view":
                return self._review.duel is not None
            case "retry":  # a narrow footer needs the room for Tab, which leads to the chart
                is_crowded = self.has_class(SizeClass.COMPACT) and self._review.duel is not None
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

    def action_swap_games(self) -> None:
        """Toggle between the player's game and the solver's, on a screen too small for both."""
        self._show_next_of([_View.OWN_GAME, _View.SOLVERS_GAME])

    def action_next_view(self) -> None:
        """Turn to the next of the views of a duel or a match."""
        views = [_View.BOTH_SIDES, _View.OWN_GAME]
        if self.has_class(SizeClass.COMPACT):  # there is room for one panel at a time
            secret = [_View.OWN_SECRET] if self._review.own_secret else []
            views = [_View.BOTH_SIDES, _View.CHART, *secret, _View.OWN_GAME, _View.SOLVERS_GAME]
        self._show_next_of(views)

    def _show_next_of(self, views: list[_View]) -> None:
        """Turn to the view that follows the present one, or to the first if that isn't listed."""
        index = views.index(self._view) + 1 if self._view in views else 0
        self.remove_class(self._view)
        self._view = views[index % len(views)]
        self.add_class(self._view)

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
        self._shows_statistics = not self._shows_statistics
        self._redraw()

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
        self._show_title()
        self._show_summary()
        if self._review.record.guesses:
            self._explanation.border_title = self._explanation_title()
            self._explanation.border_subtitle = self._prompt_to_try_a_guess()
        if len(self._review.round.boards) > 1:
            self._players_game.border_title = f"Your game, board {self._board_index + 1}"
        self._duel_panels.select(self._row, self._judgement)
        self.set_class(self._review.own_secret is not None, "-secret-rated")
        self._update_splits()
        for sketch in self.query(Sketch):
            sketch.redraw()

    def _show_title(self) -> None:
        """Show the round's result and name in the title bar, with its skill and luck."""
        record = self._review.record
        detail = f"{self.game.title()} {record.result}"
        name = round_name(record)
        if name:
            detail += f", {name}"
        self._title.show("Review", detail, figures_text(self._review.figures, " · "))

    def _show_summary(self) -> None:
        """Show the round's summary and the breakdown of its score, once the analysis has them.

        The breakdown is par (the score that the solver expects), the guesses lost to the player's
        decisions, and the guesses saved by luck.
        """
        self._summary.update(self._review.summary)
        self._summary.set_class(self._review.is_lost, "-lost")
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
            judgement = self._tried.judgement
            tried = self._look.capital(judgement.played.guess)
            return f"{heading}: {tried} in its place, cost {judgement.cost:.2f}"
        played = self._look.capital(self._review.record.guesses[self._row])
        return f"{heading}: {played}"

    def _prompt_to_try_a_guess(self) -> str:
        """Return the guess being typed, or else an invitation to type one."""
        if not self._draft.guess:
            return "type any guess to try it here"
        typed = self._look.capital(self._draft.guess)
        return f"Try {typed.ljust(self._review.round.rules.length, '_')}"

    # How guesses split the candidates

    def _update_splits(self) -> None:
        """Start working out how the selected row's guesses split the candidates into groups.

        Nothing is done if the selection hasn't changed since the last time.
        """
        selection = _Selection(self._row, self._board_index, self._judgement)
        if selection != self._splits_selection:
            self._splits_selection = selection
            self._splits = []
            self.start_work("split", partial(self._work_out_splits, selection), self._show_splits)

    def _work_out_splits(self, selection: _Selection, stop: Stop) -> Iterator[list[_Split]]:
        """Work out how two guesses divide the candidates, and yield both results in one list.

        The first is the guess that was played. The second is the guess that the player is trying,
        or else the solver's best. `stop` is unused, but all background work takes it.
        """
        row, board_index, judgement = selection
        round = self._review.round
        was_solved_earlier = row >= len(round.boards[board_index].clues)
        if judgement is None or was_solved_earlier:  # a row has no judgement until it is analysed
            yield []
            return

        # The judgement is of the guess being tried, or of the played guess if none is.
        played_guess = round.guesses[row]
        tried_guess = judgement.played.guess
        # Each guess's label begins its panel's title. A guess that is repeated keeps its first.
        labels = {played_guess: "Your"}
        labels.setdefault(tried_guess, "Trying")
        labels.setdefault(judgement.best.guess, "The solver's")
        splits = []
        for guess in list(labels)[:_SPLIT_PANEL_COUNT]:
            groups = self._review.groups(row, guess, board_index)
            splits.append(_Split(labels[guess], guess, groups))
        yield splits

    def _show_splits(self, splits: list[_Split]) -> None:
        """Show each guess's groups in a panel, and hide the second panel if it has no guess."""
        self._splits = splits
        _, second_panel = self._split_panels
        second_panel.display = len(splits) > 1
        for index, panel in enumerate(self._split_panels):
            panel.border_title = self._split_title(splits[index]) if index < len(splits) else ""
            panel.redraw()

    def _split_title(self, split: _Split) -> str:
        guess = self._look.capital(split.guess)
        return f"{split.label} {guess}: {counted(len(split.groups), 'group')}"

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
            return turns.figures_table(turn.judgement, self._look, width)
        return paragraph(turn.text, width, most_lines=max(height, 1))

    def _draw_split(self, index: int, width: int, height: int) -> list[Line]:
        """Draw the groups of candidates for the panel with this index, if they are ready."""
        groups = self._splits[index].groups if index < len(self._splits) else []
        return turns.group_list(groups, self._look, self.inks, (width, height))
