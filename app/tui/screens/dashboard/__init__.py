"""The statistics dashboard. Each of its pages is a screen, and `_tabs` lists them all."""

from functools import partial

from app.session.history.friend_list import has_friends
from app.session.history.played import games_played, has_openings
from app.session.player import Player
from app.tui.screens.dashboard.game import GamePage
from app.tui.screens.dashboard.insights import InsightsPage
from app.tui.screens.dashboard.openings import OpeningsPage
from app.tui.screens.dashboard.overview import OverviewPage
from app.tui.screens.dashboard.state import Dashboard, Tab
from app.tui.screens.page import Page
from core import Game, Variant


def _friends_page(dashboard: Dashboard) -> Page:
    from app.tui.screens.dashboard.friends import FriendsPage  # the league loads numpy

    return FriendsPage(dashboard)


_OVERVIEW = Tab("Overview", OverviewPage)
_GAMES = {game: Tab(game.title(), partial(GamePage, game=game)) for game in Game}
_INSIGHTS = Tab("Insights", InsightsPage)
_OPENINGS = Tab("Openings", OpeningsPage)
_FRIENDS = Tab("Friends", _friends_page)


def _tabs(player: Player, current: Tab) -> list[Tab]:
    """Return the tabs from left to right: the current one, and all that have something to show."""
    played = games_played(player)
    tabs = [_OVERVIEW]
    tabs += [tab for game, tab in _GAMES.items() if game in played or tab is current]
    if played or current is _INSIGHTS:
        tabs.append(_INSIGHTS)
    if has_openings(player):
        tabs.append(_OPENINGS)
    if has_friends(player):
        tabs.append(_FRIENDS)
    return tabs


def statistics_page(player: Player, variant: Variant | None = None) -> Page:
    """Return the dashboard's page for a variant of a game, or the overview if none is given."""
    tab = _OVERVIEW if variant is None else _GAMES[variant.setup.game]
    dashboard = Dashboard(player, tab, _tabs)
    if variant is not None:
        dashboard.start_on(variant)
    return dashboard.open(tab)


def insights_page(player: Player) -> Page:
    """Return the dashboard's page of the player's habits."""
    return Dashboard(player, _INSIGHTS, _tabs).open(_INSIGHTS)
