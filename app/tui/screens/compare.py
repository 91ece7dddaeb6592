"""A friend's game beside the player's own, with the cost and the luck of each."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Container

from app.session.history.friend_list import FriendList
from app.session.history.friends import Friends, GameComparison
from app.session.history.league import record_against_sender
from app.session.work import Stop
from app.text.friends import not_counted, result_text, verdict
from app.text.league import own_record
from app.text.rounds import round_name
from app.tui.screens.friend_dialogs import WhoseGame
from app.tui.screens.page import Page, key
from app.tui.styles import stylesheet
from app.tui.widgets.board.games import look_for
from app.tui.widgets.board.played import played_game
from app.tui.widgets.canvas.caption import TitleBar
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import Line, centred_block, paragraph
from core.history.reply_code import ReplyCode


class _AnalysisSoFar(NamedTuple):
    """A comparison of two games, as far as its background analysis has got."""

    comparison: GameComparison
    overall_score: str = ""
    """The head-to-head score over all the two players' games, if they have more than one."""


class CompareScreen(Page):
    """A page with the player's game beside a friend's, and under them who played better.

    Creating it raises `GameError` if the friend's game would give away a secret that the player
    doesn't know yet.
    """

    DEFAULT_CSS = stylesheet("compare")
    BINDINGS = [
        key("left", "change_friend(-1)"),
        key("right,tab", "change_friend(1)", "Friend", key_display="←→"),
        key("r", "review", "Review"),
        key("space", "share", "Share"),
        key("w", "say_whose", "Whose"),
        key("up", "scroll(-1)"),
        key("down", "scroll(1)"),
        key("escape,enter", "app.pop_screen", "Back"),
    ]

    def __init__(self, reply_code: ReplyCode) -> None:
        """Open on the friend's game that this reply code encodes."""
        super().__init__()
        self.game = reply_code.challenge.setup.game
        self._friends = Friends(self.player)
        self._comparison = self._friends.comparison(reply_code)
        stored_games = self._friends.replies(reply_code.puzzle)
        self._shared_games = stored_games if stored_games else [reply_code]
        """The friends' stored games of this puzzle, or just the given one if none is stored."""
        self._friend_index = 0
        """Which of those games is on display."""
        if reply_code in self._shared_games:
            self._friend_index = self._shared_games.index(reply_code)
        self._warning = ""
        """A note that the game on display doesn't count, being a later attempt, or ""."""
        self._overall_score = ""
        """A sentence on the score over all the two players' games, or ""."""
        self._rows_scrolled = 0

        self._title = TitleBar()
        self._panels = [Sketch(partial(self._draw_game, side), classes="panel") for side in (0, 1)]
        """The player's game and then the friend's."""
        self._verdict_panel = Sketch(self._draw_verdict, id="verdict")

    def content(self) -> ComposeResult:
        """Yield the title, the two games, and the panel that says who did better."""
        yield self._title
        yield Container(*self._panels, id="games")
        yield self._verdict_panel

    def on_mount(self) -> None:
        self._compare_with(self._shared_games[self._friend_index])

    def _compare_with(self, reply_code: ReplyCode) -> None:
        """Show a friend's game at once, and analyse both games in the background.

        Only a friend's first attempt at a puzzle counts in the head-to-head score, so a later one
        is shown with a warning.
        """
        comparison = self._friends.comparison(reply_code)
        # If the player only set the secret, no attempt counts, so there is nothing to warn of.
        both_played = comparison.own is not None
        is_later_attempt = both_played and not self._friends.is_first_attempt(reply_code)
        self._warning = not_counted(reply_code.name) if is_later_attempt else ""
        self._show(_AnalysisSoFar(comparison))
        self.start_work("compare", partial(self._analyse, reply_code, comparison), self._show)

    def _analyse(
        self, reply_code: ReplyCode, comparison: GameComparison, stop: Stop
    ) -> Iterator[_AnalysisSoFar]:
        """Yield the comparison once both games are analysed, then again with the overall score.

        The second result comes only if the two players have more than one game in common. `stop`
        says whether to cancel.
        """
        # There is an update for each game that hadn't been reviewed yet, and the last is complete.
        updates = list(self._friends.review_both(reply_code, stop))
        if updates:
            comparison = updates[-1]
        yield _AnalysisSoFar(comparison)

        record = record_against_sender(self.player, reply_code)
        if record and len(record.games) > 1:
            yield _AnalysisSoFar(comparison, overall_score=own_record(record))

    # Keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Whether an action is on offer. Some need several friends, or the player's own game."""
        match action:
            case "change_friend":
                return len(self._shared_games) > 1
            case "review" | "share":
                return self._comparison.own is not None
        return True

    def action_change_friend(self, steps: int) -> None:
        """Switch to another friend's game of the same puzzle, wrapping around at the ends."""
        self._friend_index = (self._friend_index + steps) % len(self._shared_games)
        self._compare_with(self._shared_games[self._friend_index])

    async def action_say_whose(self) -> None:
        """Ask whose the friend's game is, since two friends may send codes under one name."""
        reply_code = self._shared_games[self._friend_index]
        show_again = partial(self._compare_with, reply_code)
        await self.app.push_screen(WhoseGame(FriendList(self.player), reply_code, show_again))

    def action_scroll(self, rows: int) -> None:
        """Scroll both games down by some rows, or up if negative. Drawing keeps it in range."""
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

    def _show(self, analysis: _AnalysisSoFar) -> None:
        """Store the analysis so far, and redraw the title, both games and the verdict."""
        self._comparison = analysis.comparison
        self._overall_score = analysis.overall_score
        self._show_title()
        for panel, game in zip(self._panels, self._comparison, strict=True):
            panel.display = game is not None  # a player who only set the secret has no game
            if game:
                panel.border_title = game.name
                panel.border_subtitle = result_text(game.record)
                panel.redraw()
        self._verdict_panel.redraw()
        self.refresh_bindings()

    def _show_title(self) -> None:
        """Name the puzzle and, if several friends have played it, say which of them this is."""
        which_friend = ""
        if len(self._shared_games) > 1:
            which_friend = f"{self._friend_index + 1} of {len(self._shared_games)}"
        puzzle = round_name(self._comparison.theirs.record)
        self._title.show(self.game.title(), puzzle, which_friend)

    def _draw_game(self, side: int, width: int, height: int) -> list[Line]:
        """Draw the player's game if `side` is 0, or the friend's if it is 1.

        The heading stays in place while the rows scroll. This also clamps the scroll position,
        which both games share, since only here is the height known.
        """
        game = self._comparison[side]
        if not game:
            return []
        rules = self.player.rules_of(game.record)
        round = game.record.replay(rules)
        look = look_for(self.game, rules)
        most_turns = max(compared.record.turns for compared in self._comparison if compared)
        lines = played_game(
            game.record, round, look, self.inks, size=(width, height), rows=most_turns
        )

        furthest_scroll = len(lines) - height
        self._rows_scrolled = max(0, min(self._rows_scrolled, furthest_scroll))
        heading, *rows = lines
        return centred_block([heading, *rows[self._rows_scrolled :]], width, height)

    def _draw_verdict(self, width: int, height: int) -> list[Line]:
        """Draw any warning, who won and who played better, and the overall score if it fits."""
        lines: list[Line] = []
        if self._warning:
            lines += paragraph(self._warning, width, "accent")
        for sentence in verdict(self._comparison.own, self._comparison.theirs):
            lines += paragraph(sentence, width, "strong")
        overall_score = paragraph(self._overall_score, width, "muted")
        if len(lines) + len(overall_score) <= height:
            lines += overall_score
        return centred_block(lines, width, height)
