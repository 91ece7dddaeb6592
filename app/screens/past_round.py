"""A finished round's board, opened from the dashboard."""

from textual.app import ComposeResult
from textual.widgets import Static

from app.play import rules_for
from app.screens.dialog import Dialog
from app.screens.page import key
from app.screens.share import Share
from app.widgets.board import BoardView, Sheet
from app.widgets.looks import LOOKS
from app.widgets.tiles import capital
from app.wording import outcome, round_name
from core import Record


class PastRound(Dialog):
    BINDINGS = [
        key("space", "share", "Share"),
        key("enter", "close"),
        key("up", "scroll(-1)"),
        key("down", "scroll(1)"),
    ]

    def __init__(self, record: Record) -> None:
        super().__init__()
        self.record = record
        day = record.ended or record.started
        self.heading = f"{record.setup.game.title()}, {day.day} {day:%B %Y}"

    def body(self) -> ComposeResult:
        record = self.record
        board = record.replay(rules_for(record.setup, record.secret)).board
        look, rows = LOOKS[record.setup.game], max(len(board.clues), 1)
        yield BoardView(Sheet(board, look, rows, marks=record.notes.marks()))
        facts = [
            outcome(record)
            if record.won
            else f"{outcome(record)}. It was {capital(record.secret)}",
            round_name(record),
            f"help: {', '.join(record.help)}" * bool(record.help),
        ]
        yield Static(" · ".join(filter(None, facts)), markup=False)

    def action_scroll(self, rows: int) -> None:
        self.query_one(BoardView).scroll_rows(rows)

    async def action_share(self) -> None:
        await self.app.push_screen(Share.of(self.record, self.games.high_contrast))
