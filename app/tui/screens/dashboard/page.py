"""What every page of the dashboard has: the row of tabs, and panels that scroll under it."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import VerticalScroll

from app.tui.screens.dashboard.state import Dashboard
from app.tui.screens.page import Page, cycled, key
from app.tui.styles import stylesheet
from app.tui.widgets.canvas.caption import tab_line
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import Line, Span, apart, blank_if, first_to_fit
from core.games.catalog import DEFAULT_GAME

_HEADING_LINE_COUNT = 2  # the tabs and the filters

BACK = key("escape,number_sign", "app.pop_screen", "Back")


def panel(draw: Callable[[int, int], list[Line]], title: str = "", id: str | None = None) -> Sketch:
    """Return a box with a title. `draw` is given its width and height, and returns its lines."""
    box = Sketch(draw, id=id, classes="panel")
    box.border_title = title
    return box


class DashboardPage(Page):
    """A page of the dashboard. A subclass yields its `panels`, and adds keys of its own.

    The panels are hidden until the subclass has loaded its data and called `redraw`.
    """

    DEFAULT_CSS = stylesheet("dashboard")
    SCOPED_CSS = False  # the stylesheet has the rules of the subclasses too
    BINDINGS = [
        key("left,shift+tab", "change_tab(-1)"),
        key("right,tab", "change_tab(1)", "Page", key_display="←→"),
        BACK,
        key("question_mark", "app.help"),
        key("pageup", "scroll_pages(-1)"),
        key("pagedown,space", "scroll_pages(1)"),
    ]

    def __init__(self, dashboard: Dashboard) -> None:
        """Make one tab's page of a dashboard. `game` is what help and the menu will open on."""
        super().__init__()
        self.dashboard = dashboard
        self.game = dashboard.main_game or DEFAULT_GAME

    @property
    def kind(self) -> type[Page]:
        """The class by which the app tells whether a page like this one is already open.

        All the dashboard's pages give the same class, so the dashboard is never open twice.
        """
        return DashboardPage

    def panels(self) -> ComposeResult:
        """Yield the page's own widgets, which go under the tabs."""
        raise NotImplementedError

    def filter_line(self, width: int) -> Line:
        """Return the line under the tabs, which is empty on a page without filters."""
        return []

    def content(self) -> ComposeResult:
        yield Sketch(self._draw_heading, id="heading")
        yield VerticalScroll(*self.panels(), can_focus=False)

    def redraw(self) -> None:
        """Reveal the panels if they are still hidden, and redraw them from the latest data."""
        self.add_class("-loaded")
        for sketch in self.query(Sketch):
            sketch.redraw()
        self.refresh_bindings()
        self.show_notice()

    @property
    def scroller(self) -> VerticalScroll:
        """The container of the panels, which scrolls when a small screen can't hold them all."""
        return self.query_one(VerticalScroll)

    def _draw_heading(self, width: int, height: int) -> list[Line]:
        """Draw the tabs, with the dashboard's title if it fits, above the line of filters."""
        titles = [tab.title for tab in self.dashboard.tabs]
        current = self.dashboard.tabs.index(self.dashboard.tab)
        tabs = tab_line(titles, current, self.action_change_tab, width)
        tabs_and_title = apart(tabs, [Span("Statistics ", "accent")], width)
        has_room_for_a_gap = height > _HEADING_LINE_COUNT
        return [
            first_to_fit(width, tabs_and_title, tabs),
            *blank_if(has_room_for_a_gap),
            self.filter_line(width),
        ]

    async def action_change_tab(self, steps: int) -> None:
        """Replace this page with the one `steps` tabs to its right, wrapping around."""
        tab = cycled(self.dashboard.tabs, self.dashboard.tab, steps)
        await self.app.switch_screen(self.dashboard.open(tab))

    def action_scroll_pages(self, pages: int) -> None:
        self.scroller.scroll_relative(y=pages * self.scroller.size.height, animate=False)
