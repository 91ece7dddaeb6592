"""A friend's game beside the player's own, with what each one's decisions cost and its luck."""

from collections.abc import Iterator
from functools import partial

from textual.app import ComposeResult
from textual.containers import Container

from app.session.history.friends import Friends, GameComparison
from app.session.work import Stop
from app.text.friends import head_to_head, not_counted, result, verdict
from app.text.rounds import round_name
from app.tui.screens.page import Page, key
from app.tui.styles import stylesheet
from app.tui.widgets.board.games import look_for
from app.tui.widgets.board.played import played_game
from app.tui.widgets.canvas.caption import TitleBar
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import Line, middle, paragraph
from core.history.reply_code import ReplyCode


class CompareScreen(Page):
    DEFAULT_CSS = stylesheet("compare")
    BINDINGS = [
        key("left", "turn(-1)"),
        key("right,tab", "turn(1)", "Friend", key_display="←→"),
        key("r", "review", "Review"),
        key("space", "share", "Share"),
        key("up", "scroll(-1)"),
        key("down", "scroll(1)"),
        key("escape,enter", "app.pop_screen", "Back"),
    ]

    def __init__(self, reply: ReplyCode) -> None:
        """Raises `GameError` unless the player may see it."""
        super().__init__()
        self._friends = Friends(self.player)
        self._comparison = self._friends.comparison(reply)
        self._replies = self._friends.replies(reply.puzzle) or [reply]
        self._shown = self._replies.index(reply) if reply in self._replies else 0
        self._warning = ""
        self.game, self._standing, self._scrolled = reply.challenge.setup.game, "", 0
        self._title, self._verdict = TitleBar(), Sketch(self._draw_verdict, id="verdict")
        self._sheets = [Sketch(partial(self._draw, side), classes="panel") for side in (0, 1)]

    def content(self) -> ComposeResult:
        yield from (self._title, Container(*self._sheets, id="games"), self._verdict)

    def on_mount(self) -> None:
        self.action_turn(0)

    def action_turn(self, steps: int) -> None:
        self._shown = (self._shown + steps) % len(self._replies)
        reply = self._replies[self._shown]
        found = self._friends.comparison(reply)
        left_out = found.own is not None and not self._friends.counts(reply)
        self._warning = not_counted(reply.name) if left_out else ""

        def work(stop: Stop) -> Iterator[tuple[GameComparison, str]]:
            *_, comparison = found, *self._friends.judging(reply, stop)
            yield comparison, ""
            friend = self._friends.head_to_head(reply.name, stop)
            yield comparison, head_to_head(friend) if friend and friend.games[1:] else ""

        self._show((found, ""))
        self.think("compare", work, self._show)

    def _show(self, found: tuple[GameComparison, str]) -> None:
        self._comparison, self._standing = found
        own, theirs = self._comparison
        count = f"{self._shown + 1} of {len(self._replies)}" if self._replies[1:] else ""
        self._title.show(self.game.title(), round_name(theirs.record), count)
        for sheet, entry in zip(self._sheets, (own, theirs), strict=True):
            sheet.display = entry is not None
            if entry:
                sheet.border_title, sheet.border_subtitle = entry.name, result(entry.record)
                sheet.redraw()
        self._verdict.redraw()
        self.refresh_bindings()

    def _draw(self, side: int, width: int, height: int) -> list[Line]:
        if not (entry := self._comparison[side]):
            return []
        rules = self.player.rules_of(entry.record)
        rows = max(each.record.turns for each in self._comparison if each)
        look, round = look_for(self.game, rules), entry.record.replay(rules)
        heading, *lines = played_game(entry.record, round, look, self.inks, (width, height), rows)
        self._scrolled = max(0, min(self._scrolled, len(lines) + 1 - height))
        return middle([heading, *lines[self._scrolled :]], width, height)

    def _draw_verdict(self, width: int, height: int) -> list[Line]:
        said = paragraph(self._warning, width, "accent") if self._warning else []
        for text in verdict(*self._comparison):
            said += paragraph(text, width, "strong")
        standing = paragraph(self._standing, width, "muted")
        return middle(said + standing * (len(said + standing) <= height), width, height)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        played = self._comparison.own is not None
        return {"turn": len(self._replies) > 1, "review": played, "share": played}.get(action, True)

    def action_scroll(self, rows: int) -> None:
        self._scrolled += rows
        for sheet in self._sheets:
            sheet.redraw()

    async def action_review(self) -> None:
        if own := self._comparison.own:
            await self.host.review(own.record)

    async def action_share(self) -> None:
        if own := self._comparison.own:
            await self.host.share(own.record)
