"""The panels that show how a guess splits the candidates, beside another guess's split."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Container

from app.session.coach.review import ReplyGroup, Review
from app.session.work import Stop, Work
from app.tui.widgets.board.look import GameLook
from app.tui.widgets.canvas.drawing import Sketch, inks_of
from app.tui.widgets.canvas.lines import Line
from app.tui.widgets.review.turns import group_list
from core.coach.lessons import Judgement
from core.phrases import counted

_SPLIT_PANEL_COUNT = 2  # one for the guess that was played, and one for a guess to compare with it


class _Split(NamedTuple):
    """How a guess divides the candidate secrets: one group for each reply that it could get."""

    label: str
    """The words that go before the guess in its panel's title, such as "Your"."""
    guess: str
    groups: list[ReplyGroup]


class Selection(NamedTuple):
    """The selected row and board, and the judgement of the guess that is shown for them."""

    row: int
    board_index: int
    judgement: Judgement | None


_WorkRunner = Callable[[str, Work[list[_Split]], Callable[[list[_Split]], None]], None]


class SplitPanels(Container):
    """The groups of the guess that was played, and those of the solver's or one that is tried."""

    def __init__(self, review: Review, look: GameLook) -> None:
        super().__init__(id="splits")
        self._review = review
        self._look = look
        self._splits: list[_Split] = []
        self._selection: Selection | None = None
        """What was selected when the work on `_splits` last began."""
        self._panels = [
            Sketch(partial(self._draw_split, index), classes="panel groups")
            for index in range(_SPLIT_PANEL_COUNT)
        ]

    def compose(self) -> ComposeResult:
        yield from self._panels

    def select(self, selection: Selection, run_work: _WorkRunner) -> None:
        """Have `run_work` work out the groups for a selection, unless it is the same as before."""
        if selection != self._selection:
            self._selection = selection
            self._splits = []
            run_work("split", partial(self._work_out_splits, selection), self._show_splits)

    def _work_out_splits(self, selection: Selection, stop: Stop) -> Iterator[list[_Split]]:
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
        _, second_panel = self._panels
        second_panel.display = len(splits) > 1
        for index, panel in enumerate(self._panels):
            panel.border_title = self._split_title(splits[index]) if index < len(splits) else ""
            panel.redraw()

    def _split_title(self, split: _Split) -> str:
        guess = self._look.capital(split.guess)
        return f"{split.label} {guess}: {counted(len(split.groups), 'group')}"

    def _draw_split(self, index: int, width: int, height: int) -> list[Line]:
        """Draw the groups of candidates for the panel with this index, if they are ready."""
        groups = self._splits[index].groups if index < len(self._splits) else []
        return group_list(groups, self._look, inks_of(self), (width, height))
