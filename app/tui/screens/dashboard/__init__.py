"""The statistics dashboard. Each of its pages is a screen, and `_tabs` lists them all."""

from functools import partial

from app.session.history.friends import Friends
from app.session.player import Player
from app.tui.screens.dashboard.friends import FriendsPage
from app.tui.screens.dashboard.game import GamePage
from app.tui.screens.dashboard.insights import InsightsPage
from app.tui.screens.dashboard.overview import OverviewPage
from app.tui.screens.dashboard.state import Dashboard, Tab
from app.tui.screens.page import Page
from core import Game, Variant

_OVERVIEW = Tab("Overview", OverviewPage)
_GAMES = {game: Tab(game.title(), partial(GamePage, game=game)) for game in Game}
_INSIGHTS = Tab("Insights", InsightsPage)
_FRIENDS = Tab("Friends", FriendsPage)


def _tabs(player: Player) -> list[Tab]:
    """Return the tabs that this player sees, from left to right."""
    tabs = [_OVERVIEW, *_GAMES.values(), _INSIGHTS]
    if Friends(player).has_received_games:
        tabs.append(_FRIENDS)
    return tabs


def statistics_page(player: Player, variant: Variant | None = None) -> Page:
    """Return the dashboard's page for a variant of a game, or the overview if none is given."""
    dashboard = Dashboard(player, _tabs(player))
    if variant is None:
        return dashboard.open(_OVERVIEW)
    dashboard.start_on(variant)
    return dashboard.open(_GAMES[variant.setup.game])


def insights_page(player: Player) -> Page:
    """Return the dashboard's page of the player's habits."""
    return Dashboard(player, _tabs(player)).open(_INSIGHTS)
