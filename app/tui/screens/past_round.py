"""A finished round's board, opened from the dashboard."""

from textual.app import ComposeResult
from textual.widgets import Static

from app.text.rounds import outcome, round_name
from app.tui.screens.dialog import Dialog
from app.tui.screens.page import key
from app.tui.widgets.board.games import look_for
from app.tui.widgets.board.sheet import Sheet
from app.tui.widgets.board.view import BoardView
from core import Record
from core.board import with_notes


class PastRound(Dialog):
    BINDINGS = [
        key("r", "review", "Review"),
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
        boards = self.player.boards_of(record)
        look = look_for(record.setup.game, boards[0].rules)
        rows = max(1, *(len(board.clues) for board in boards))
        self.set_class(len(boards) > 1 or record.setup.length > 6, "-wide")
        yield BoardView(
            Sheet(
                boards, look, rows, marks={} if record.rival else with_notes(boards, record.notes)
            )
        )
        facts = [
            outcome(record)
            if record.won
            else f"{outcome(record)}. It was {look.capital(' '.join(record.secrets))}",
            round_name(record),
            "" if record.skill is None else f"skill {record.skill}",
            f"help: {', '.join(record.help)}" if record.help else "",
        ]
        yield Static(" · ".join(filter(None, facts)), markup=False)

    def action_scroll(self, rows: int) -> None:
        self.query_one(BoardView).scroll_rows(rows)

    async def action_share(self) -> None:
        await self.host.share(self.record)

    async def action_review(self) -> None:
        await self.host.review(self.record)
