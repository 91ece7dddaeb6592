"""A finished round's board, opened from the dashboard."""

from textual.app import ComposeResult
from textual.widgets import Static

from app.screens.dialog import Dialog
from app.screens.page import key
from app.widgets.board import BoardView, Sheet
from app.widgets.looks import LOOKS
from app.wording import outcome, round_name
from core import Record, capital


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
        rules = self.games.dealer.library.rules_of(record)
        look, rows = LOOKS[record.setup.game], max(len(record.guesses), 1)
        boards = record.replay(rules).boards
        if record.rival:
            theirs = self.games.dealer.library.rival_rules(record)
            boards += record.replay_duel(rules, theirs).rival.boards
            rows = max(rows, len(record.rival.guesses))
        self.set_class(len(boards) > 1 or rules.length > 6, "-wide")
        yield BoardView(
            Sheet(boards, look, rows, marks={} if record.rival else record.notes.marks())
        )
        facts = [
            outcome(record)
            if record.won
            else f"{outcome(record)}. It was {capital(' '.join(record.secrets))}",
            round_name(record),
            f"help: {', '.join(record.help)}" * bool(record.help),
        ]
        yield Static(" · ".join(filter(None, facts)), markup=False)

    def action_scroll(self, rows: int) -> None:
        self.query_one(BoardView).scroll_rows(rows)

    async def action_share(self) -> None:
        await self.games.share(self.record)

    async def action_review(self) -> None:
        await self.games.review(self.record)
