"""The dashboard's page of friends: the record against each, and the games behind it."""

from textual.app import ComposeResult
from textual.containers import Container

from app.session.history.friends import Friends, reply_code_of
from app.tui.screens.dashboard.page import DashboardPage, panel
from app.tui.screens.dashboard.state import Dashboard
from app.tui.screens.page import key
from app.tui.widgets.canvas.lines import Line
from app.tui.widgets.stats.friends import friends_panel, shared_games_panel
from core.history.rivalry import HeadToHead


class FriendsPage(DashboardPage):
    """The dashboard's list of friends, above the latest games shared with the selected one."""

    BINDINGS = [
        key("enter", "compare", "Latest game"),
        key("up", "move(-1)"),
        key("down", "move(1)"),
    ]

    def __init__(self, dashboard: Dashboard) -> None:
        """Make the page that lists friends, with a panel of the selected friend's latest games."""
        super().__init__(dashboard)
        self._friends: list[HeadToHead] = []
        self._games_panel = panel(self._draw_games)

    def panels(self) -> ComposeResult:
        friends = panel(self._draw_friends, "Head to head")
        yield Container(friends, self._games_panel, classes="stack")

    def on_mount(self) -> None:
        """Load the head-to-head score against each friend in the background."""
        self.start_work("friends", Friends(self.player).head_to_heads, self._show)

    def _show(self, friends: list[HeadToHead]) -> None:
        self._friends = friends
        self._select(self.dashboard.selected_friend_row)

    def _select(self, index: int) -> None:
        """Select the friend with this index, clamped to the list, and show the games with them."""
        last = len(self._friends) - 1
        self.dashboard.selected_friend_row = max(0, min(index, last))
        friend = self._selected_friend
        self._games_panel.border_title = f"Latest with {friend.name}" if friend else ""
        self.redraw()

    @property
    def _selected_friend(self) -> HeadToHead | None:
        """The head-to-head record with the selected friend, or None if there are no friends."""
        return self._friends[self.dashboard.selected_friend_row] if self._friends else None

    def _draw_friends(self, width: int, height: int) -> list[Line]:
        return friends_panel(
            self._friends, self.dashboard.selected_friend_row, self._select, (width, height)
        )

    def _draw_games(self, width: int, height: int) -> list[Line]:
        """Draw the latest games shared with the selected friend, if there is a friend."""
        friend = self._selected_friend
        if friend is None:
            return []
        return shared_games_panel(friend, width, height)

    def action_move(self, rows: int) -> None:
        self._select(self.dashboard.selected_friend_row + rows)

    async def action_compare(self) -> None:
        """Open the comparison of the latest game shared with the selected friend."""
        friend = self._selected_friend
        if friend is None:
            return
        latest_pair = friend.games[0]
        _our_game, their_game = latest_pair
        reply_code = reply_code_of(their_game)  # the code in which the friend sent that game
        await self.navigator.compare(reply_code)
