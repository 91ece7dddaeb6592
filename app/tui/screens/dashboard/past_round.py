"""A finished round's board, opened from the dashboard."""

from textual.app import ComposeResult
from textual.widgets import Static

from app.text.friends import cost_and_luck
from app.text.rounds import outcome, round_name
from app.tui.screens.dialog import Dialog
from app.tui.screens.page import key
from app.tui.widgets.board.games import look_for
from app.tui.widgets.board.look import GameLook
from app.tui.widgets.board.sheet import Sheet
from app.tui.widgets.board.view import BoardView
from core import Record
from core.board import with_notes

_LONGEST_NARROW_WORD = 6  # in letters; a longer word needs the wide dialog


class PastRound(Dialog):
    """A dialog with a finished round's boards and a summary, and keys to review or share it."""

    BINDINGS = [
        key("r", "review", "Review"),
        key("space", "share", "Share"),
        key("enter", "close"),
        key("up", "scroll(-1)"),
        key("down", "scroll(1)"),
    ]

    def __init__(self, record: Record) -> None:
        """Make the dialog that shows a past round, headed by its game and date."""
        super().__init__()
        self.record = record
        played_at = record.ended or record.started
        date_text = f"{played_at.day} {played_at:%B %Y}"  # such as "3 March 2024"
        self.heading = f"{record.setup.game.title()}, {date_text}"

    def body(self) -> ComposeResult:
        """Yield the round's boards and its summary, and widen the dialog if they need it."""
        record = self.record
        boards = self.player.boards_of(record)
        look = look_for(record.setup.game, boards[0].rules)
        is_wide = len(boards) > 1 or record.setup.length > _LONGEST_NARROW_WORD
        self.set_class(is_wide, "-wide")
        most_clues = max(len(board.clues) for board in boards)
        # What the clues and the player's notes say of each letter is shown only for a solo round.
        marks = {} if record.rival else with_notes(boards, record.notes)
        row_count = max(most_clues, 1)  # a round may have been given up before any guess
        yield BoardView(Sheet(boards, look, row_count, marks=marks))
        yield Static(" · ".join(self._summary_parts(look)), markup=False)

    def _summary_parts(self, look: GameLook) -> list[str]:
        """Return phrases for the round's outcome, and for any name, figures and help."""
        record = self.record
        ending = outcome(record)
        if not record.won:
            ending += f". It was {look.capital(' '.join(record.secrets))}"
        facts = [ending]
        if name := round_name(record):
            facts.append(name)
        facts += [f"{figure.label} {figure.value}" for figure in cost_and_luck(record)]
        if record.help:
            facts.append(f"help: {', '.join(record.help)}")
        return facts

    def action_scroll(self, rows: int) -> None:
        self.query_one(BoardView).scroll_rows(rows)

    async def action_share(self) -> None:
        await self.navigator.share(self.record)

    async def action_review(self) -> None:
        await self.navigator.review(self.record)
