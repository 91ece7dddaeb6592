"""A friend's game beside the player's own, with what each one's decisions cost and its luck."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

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


class _Findings(NamedTuple):
    """What has been worked out so far about the two games."""

    comparison: GameComparison
    standing: str = ""
    """The score over all their games, if they have played more than one."""


class CompareScreen(Page):
    """A page with the player's game and a friend's, and the verdict under them.

    Making one raises `GameError` unless the player may see the friend's game.
    """

    DEFAULT_CSS = stylesheet("compare")
    BINDINGS = [
        key("left", "change_friend(-1)"),
        key("right,tab", "change_friend(1)", "Friend", key_display="←→"),
        key("r", "review", "Review"),
        key("space", "share", "Share"),
        key("up", "scroll(-1)"),
        key("down", "scroll(1)"),
        key("escape,enter", "app.pop_screen", "Back"),
    ]

    def __init__(self, reply: ReplyCode) -> None:
        super().__init__()
        self.game = reply.challenge.setup.game
        self._friends = Friends(self.player)
        self._comparison = self._friends.comparison(reply)
        self._replies = self._friends.replies(reply.puzzle) or [reply]
        self._reply_index = self._replies.index(reply) if reply in self._replies else 0
        self._warning = ""
        self._standing = ""
        self._rows_scrolled = 0

        self._title = TitleBar()
        self._panels = [Sketch(partial(self._draw_game, side), classes="panel") for side in (0, 1)]
        self._verdict = Sketch(self._draw_verdict, id="verdict")

    def content(self) -> ComposeResult:
        yield self._title
        yield Container(*self._panels, id="games")
        yield self._verdict

    def on_mount(self) -> None:
        self._compare_with(self._replies[self._reply_index])

    def _compare_with(self, reply: ReplyCode) -> None:
        """Show a friend's game at once, and have it judged in the background."""
        comparison = self._friends.comparison(reply)
        is_left_out = comparison.own is not None and not self._friends.counts(reply)
        self._warning = not_counted(reply.name) if is_left_out else ""
        self._show(_Findings(comparison))
        self.start_work("compare", partial(self._judge, reply, comparison), self._show)

    def _judge(
        self, reply: ReplyCode, comparison: GameComparison, stop: Stop
    ) -> Iterator[_Findings]:
        """Yield the comparison with both games judged, and then with the friends' standing too."""
        for judged in self._friends.judging(reply, stop):
            comparison = judged
        yield _Findings(comparison)

        rivalry = self._friends.head_to_head(reply.name, stop)
        if rivalry and len(rivalry.games) > 1:
            yield _Findings(comparison, standing=head_to_head(rivalry))

    # Keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Whether an action is on offer. Some need several friends, or the player's own game."""
        match action:
            case "change_friend":
                return len(self._replies) > 1
            case "review" | "share":
                return self._comparison.own is not None
        return True

    def action_change_friend(self, steps: int) -> None:
        """Turn to another friend's game of the same puzzle."""
        self._reply_index = (self._reply_index + steps) % len(self._replies)
        self._compare_with(self._replies[self._reply_index])

    def action_scroll(self, rows: int) -> None:
        self._rows_scrolled += rows
        for panel in self._panels:
            panel.redraw()

    async def action_review(self) -> None:
        if self._comparison.own:
            await self.navigator.review(self._comparison.own.record)

    async def action_share(self) -> None:
        if self._comparison.own:
            await self.navigator.share(self._comparison.own.record)

    # Drawing

    def _show(self, findings: _Findings) -> None:
        """Draw the title, both games and the verdict again, from what has been worked out."""
        self._comparison = findings.comparison
        self._standing = findings.standing
        self._show_title()
        for panel, game in zip(self._panels, self._comparison, strict=True):
            panel.display = game is not None
            if game:
                panel.border_title = game.name
                panel.border_subtitle = result(game.record)
                panel.redraw()
        self._verdict.redraw()
        self.refresh_bindings()

    def _show_title(self) -> None:
        """Name the puzzle and, if several friends have played it, say which of them this is."""
        which_friend = ""
        if len(self._replies) > 1:
            which_friend = f"{self._reply_index + 1} of {len(self._replies)}"
        puzzle = round_name(self._comparison.theirs.record)
        self._title.show(self.game.title(), puzzle, which_friend)

    def _draw_game(self, side: int, width: int, height: int) -> list[Line]:
        """Draw the player's game (side 0) or the friend's, scrolled under its heading."""
        game = self._comparison[side]
        if not game:
            return []
        rules = self.player.rules_of(game.record)
        round = game.record.replay(rules)
        look = look_for(self.game, rules)
        most_turns = max(either.record.turns for either in self._comparison if either)
        lines = played_game(
            game.record, round, look, self.inks, size=(width, height), rows=most_turns
        )

        furthest_scroll = len(lines) - height
        self._rows_scrolled = max(0, min(self._rows_scrolled, furthest_scroll))
        heading, *rows = lines
        return middle([heading, *rows[self._rows_scrolled :]], width, height)

    def _draw_verdict(self, width: int, height: int) -> list[Line]:
        """Draw any warning, then who won and who played better, and the standing if it fits."""
        lines: list[Line] = []
        if self._warning:
            lines += paragraph(self._warning, width, "accent")
        for sentence in verdict(self._comparison.own, self._comparison.theirs):
            lines += paragraph(sentence, width, "strong")
        standing = paragraph(self._standing, width, "muted")
        if len(lines) + len(standing) <= height:
            lines += standing
        return middle(lines, width, height)
