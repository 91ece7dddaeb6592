"""The dashboard's page of friends: their league, and the head-to-head of any two."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content

from app.session.history.friend_list import Friend
from app.session.history.league import Leagues
from app.session.work import HistoryWork, Stop
from app.text import league as wording
from app.tui.screens.confirm import Confirm
from app.tui.screens.dashboard.page import DashboardPage, panel
from app.tui.screens.dashboard.state import Dashboard
from app.tui.screens.friend_dialogs import MergeFriend, RenameFriend
from app.tui.screens.page import cycled, key
from app.tui.screens.share import ShareDialog
from app.tui.widgets.canvas.lines import Line, Span, first_to_fit
from app.tui.widgets.stats import friends as drawings
from app.tui.widgets.stats.parts import placeholder
from core import Setup
from core.games.catalog import DEFAULT_GAME
from core.history.league import League
from core.history.reply_code import ReplyCode
from core.phrases import counted

_LINES_AROUND_STANDINGS = 4  # two of the border, the heading, and a gap above the verdicts
_WIDEST_PAGE = 120  # as in dashboard.tcss
_CELLS_BESIDE_STANDINGS = 6  # the border and the widest padding


class _Shown(NamedTuple):
    """The league that is on display, among all the player's."""

    leagues: Leagues
    setup: Setup
    league: League
    names: list[str]
    """The name in each row: the league's players, and then the friends who are in no league."""


class FriendsPage(DashboardPage):
    """The standings, above the selected player's head-to-head and the hardest and easiest days."""

    BINDINGS = [
        key("c", "copy", "Copy"),
        key("v", "versus", "Versus"),
        key("n", "rename", "Rename"),
        key("m", "merge", "Merge"),
        key("x,delete", "remove", "Remove"),
        key("s", "separate"),
        key("g", "change_game"),
        key("enter", "compare"),
        key("up", "move(-1)"),
        key("down", "move(1)"),
    ]

    def __init__(self, dashboard: Dashboard) -> None:
        super().__init__(dashboard)
        self._shown: _Shown | None = None
        self._cursor = 0
        self._chosen_versus = ""
        """The player with whom the others are compared, or "" for the player themselves."""
        self._is_stale = False
        """Whether a comparison has been opened, in which a game may change hands."""
        self._standings_panel = panel(self._draw_standings, id="standings")
        self._pair_panel = panel(self._draw_pair, id="pair")

    def panels(self) -> ComposeResult:
        below = Container(self._pair_panel, panel(self._draw_days, "Days", id="days"), id="below")
        yield Container(self._standings_panel, below, id="league")

    # Reading

    def on_mount(self) -> None:
        self._reload()

    def _reload(self) -> None:
        """Read the leagues in the background, show them, and then review the games with words."""

        def read(stop: Stop) -> Iterator[_Shown]:
            yield self._chosen_league(Leagues(self.player))

        def show_and_review(shown: _Shown) -> None:
            self._show(shown)
            if shown.leagues.awaits_reviews:
                self.start_work("reviews", partial(self._review, shown.leagues), self._show)

        self.stop_work("reviews")
        self.start_work("friends", HistoryWork(read), show_and_review)

    def _review(self, leagues: Leagues, stop: Stop) -> Iterator[_Shown]:
        for reviewed in leagues.review(stop):
            yield self._chosen_league(reviewed)

    def _chosen_league(self, leagues: Leagues) -> _Shown:
        """Work out the league that the player has turned to, or else the largest. This is slow."""
        setup = self.dashboard.league_setup
        if setup is None or setup not in leagues.setups:
            setup = leagues.setups[0] if leagues.setups else Setup(DEFAULT_GAME)
        league = leagues.league(setup)
        players = [standing.name for standing in league.standings]
        return _Shown(leagues, setup, league, players + leagues.labels_without_games)

    def _show(self, shown: _Shown) -> None:
        """Show a league, with the cursor on whoever had it, or else on the first friend."""
        self._shown = shown
        if self.dashboard.selected_friend in shown.names:
            self._select(shown.names.index(self.dashboard.selected_friend))
        else:
            self._select(1 if shown.names[:1] == [self._versus] else 0)

    def _select(self, index: int) -> None:
        assert self._shown
        self._cursor = max(0, min(index, len(self._shown.names) - 1))
        self.dashboard.selected_friend = self._selected_name
        self._arrange()
        self.redraw()

    # What is selected

    @property
    def _selected_name(self) -> str:
        """The name at the cursor, or "" if there are no rows."""
        return self._shown.names[self._cursor] if self._shown and self._shown.names else ""

    @property
    def _selected_friend(self) -> Friend | None:
        """The friend at the cursor, or None if it is on the player."""
        return self._shown.leagues.friends.labelled(self._selected_name) if self._shown else None

    @property
    def _versus(self) -> str:
        assert self._shown
        if self._chosen_versus in self._shown.names:
            return self._chosen_versus
        return self._shown.leagues.friends.own_name

    @property
    def _shared_game(self) -> ReplyCode | None:
        """The selected friend's latest game that can be shown side by side, if they have one."""
        if self._shown is None:
            return None
        return self._shown.leagues.latest_shared_game(self._selected_name, self._shown.setup)

    # Drawing

    def on_resize(self, event: events.Resize) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """Title the panels, and give the standings only the height that they need."""
        shown = self._shown
        if shown is None:
            return
        standings = self._standings_panel
        width = min(self.app.size.width, _WIDEST_PAGE) - _CELLS_BESIDE_STANDINGS
        verdicts = drawings.verdicts(shown.league, width)
        standings.styles.height = len(shown.names) + len(verdicts) + _LINES_AROUND_STANDINGS
        has_room_to_explain = len(wording.RATING_MEANING) < width
        standings.border_title = wording.RATING_MEANING if has_room_to_explain else "Standings"
        places = wording.places(shown.league)
        own_place = places.get(shown.leagues.friends.own_name)
        standings.border_subtitle = f"Your place: {own_place} of {len(places)}" if own_place else ""

        name = self._selected_name
        title = name if name in ("", self._versus) else f"{self._versus} against {name}"
        self._pair_panel.border_title = Content(title)  # a plain string would be read as markup
        hints = []
        if self._shared_game:
            hints.append("Enter: side by side")
        if self._selected_friend and self._selected_friend.is_merged:
            hints.append("s: separate")
        self._pair_panel.border_subtitle = " · ".join(hints)

    def filter_line(self, width: int) -> Line:
        """Name the league's game and what it covers, with the key to any other league."""
        if self._shown is None or not self._shown.league.games:
            return []
        setup = self._shown.setup
        game = [Span(" "), Span(", ".join([setup.game.title(), *setup.traits]), "strong")]
        if len(self._shown.leagues.setups) > 1:
            game[:1] = [Span(" g ", "accent", "g")]
        covered = Span(f"  {wording.heading(self._shown.league)}", "muted")
        return first_to_fit(width, [*game, covered], game)

    def _draw_standings(self, width: int, height: int) -> list[Line]:
        if self._shown is None:
            return []
        if not self._shown.names:
            return placeholder("No friends' games are kept", width, height)
        selection = drawings.Selection(
            names=self._shown.names,
            cursor=self._cursor,
            own_name=self._shown.leagues.friends.own_name,
            select=self._select,
        )
        return drawings.standings_panel(self._shown.league, selection, width, height)

    def _draw_pair(self, width: int, height: int) -> list[Line]:
        """Draw the selected player's head-to-head, or their own figures if they are `_versus`."""
        name = self._selected_name
        if self._shown is None or not name:
            return []
        league = self._shown.league
        standing = next((each for each in league.standings if each.name == name), None)
        if standing is None:
            why = "A game counts once you have finished its puzzle, unless it had help"
            return placeholder(why, width, height)
        if name == self._versus:
            return drawings.player_panel(standing, width, height)
        return drawings.head_to_head_panel(league.head_to_head(self._versus, name), width, height)

    def _draw_days(self, width: int, height: int) -> list[Line]:
        return drawings.days_panel(self._shown.league, width, height) if self._shown else []

    # Keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Whether an action is on offer, which for most depends on who is selected."""
        shown = self._shown
        friend = self._selected_friend
        match action:
            case "move" | "rename":
                return bool(self._selected_name)
            case "copy":
                return bool(shown and shown.league.games)
            case "versus":
                return bool(shown and len(shown.league.standings) > 2)
            case "change_game":
                return bool(shown and len(shown.leagues.setups) > 1)
            case "compare":
                return self._shared_game is not None
            case "merge":
                return bool(shown and friend and len(shown.leagues.friends.all) > 1)
            case "separate":
                return bool(friend and friend.is_merged)
            case "remove":
                return friend is not None
        return True

    def action_move(self, rows: int) -> None:
        self._select(self._cursor + rows)

    def action_versus(self) -> None:
        """Compare the others with the selected player or, if they already are, with the player."""
        name = self._selected_name
        self._chosen_versus = "" if name == self._chosen_versus else name
        self._select(self._cursor)

    def action_change_game(self) -> None:
        assert self._shown
        self.dashboard.league_setup = cycled(self._shown.leagues.setups, self._shown.setup)
        self._reload()

    async def action_copy(self) -> None:
        assert self._shown
        summary = "\n".join(wording.summary(self._shown.league))
        await self.app.push_screen(ShareDialog("The league", summary))

    async def action_compare(self) -> None:
        if reply_code := self._shared_game:
            self._is_stale = True
            await self.navigator.compare(reply_code)

    def on_screen_resume(self) -> None:
        if self._is_stale:
            self._is_stale = False
            self._reload()

    async def action_rename(self) -> None:
        assert self._shown
        friends = self._shown.leagues.friends
        friend = self._selected_friend

        def rename(name: str) -> None:
            if friend:
                friends.rename(friend, name)
            else:
                friends.rename_player(name)
            self.dashboard.selected_friend = name

        await self.app.push_screen(RenameFriend(self._selected_name, rename, self._after_change))

    async def action_merge(self) -> None:
        assert self._shown
        if friend := self._selected_friend:
            friends = self._shown.leagues.friends
            await self.app.push_screen(MergeFriend(friends, friend, self._after_change))

    async def action_separate(self) -> None:
        assert self._shown
        if friend := self._selected_friend:
            names = wording.some_names(list(friend.names_by_handle.values()))
            consequence = f"{friend.label} becomes several friends again: {names}."
            separate = partial(self._shown.leagues.friends.separate, friend)
            await self._confirm("Separate this friend", consequence, separate)

    async def action_remove(self) -> None:
        assert self._shown
        if friend := self._selected_friend:
            games = counted(friend.game_count, "game")
            consequence = f"This deletes {friend.label} and their {games}. Your own games stay."
            remove = partial(self._shown.leagues.friends.remove, friend)
            await self._confirm("Remove this friend", consequence, remove)

    async def _confirm(self, action: str, consequence: str, change: Callable[[], None]) -> None:
        def make_change() -> None:
            self.stop_work("reviews")  # or a review might store a removed game again
            change()
            self._after_change()

        await self.app.push_screen(Confirm(action, consequence, make_change))

    def _after_change(self) -> None:
        """Read the friends again. Until then no key may act on one, who may no longer exist."""
        self._shown = None
        self._reload()
