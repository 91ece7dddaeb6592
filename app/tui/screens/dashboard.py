"""The statistics: all games side by side, a page for each, the insights, and friends."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from functools import partial
from typing import TypeVar

from textual.app import ComposeResult
from textual.containers import Container, VerticalScroll
from textual.timer import Timer

from app.session.coach.training import Trainer
from app.session.history.friends import Friends, reply_of
from app.session.history.statistics import (
    Insights,
    Report,
    Reports,
    Statistics,
    countable,
    growing_insights,
    is_newspapers,
    whole,
)
from app.session.work import HistoryWork
from app.text.habits import still_waiting
from app.text.rounds import past_round, variant_name
from app.tui.screens.calendar import Calendar
from app.tui.screens.confirm import Confirm
from app.tui.screens.page import Page, key
from app.tui.screens.past_round import PastRound
from app.tui.styles import stylesheet
from app.tui.widgets.board.games import LOOKS, GameLook, look_for
from app.tui.widgets.canvas.caption import tab_line
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import (
    Line,
    Span,
    apart,
    blank_if,
    first_to_fit,
    middle,
)
from app.tui.widgets.stats import panels
from app.tui.widgets.stats.filters import Filters
from app.tui.widgets.stats.habits import EXAMPLES, Habits
from app.tui.widgets.stats.month import month_grid
from app.tui.widgets.stats.past_rounds import PastRounds
from app.tui.widgets.stats.rivals import FriendRecords
from app.tui.widgets.stats.year import year_grid
from core import Game, Series, Setup, Streak, Variant
from core.history.daily import DAILY_BOARDS
from core.history.newspaper import Totals
from core.history.rankings import Order
from core.words.language import ENGLISH

T = TypeVar("T")

_GRAPHS = {
    "Guesses": panels.trend_panel,
    "Handicap": panels.handicap_panel,
    "Skill": panels.skill_panel,
}
_MOSTLY = 0.9
_A_YEAR = timedelta(weeks=52)
_RECOUNT = 5  # seconds between readings of the history, while rounds are being analysed


class Dashboard(Page):
    DEFAULT_CSS = stylesheet("dashboard")
    BINDINGS = [
        key("escape", "end_search", "End search"),
        key("backspace", "erase"),
        key("left,shift+tab", "turn(-1)"),
        key("right,tab", "turn(1)", "Page", key_display="←→"),
        key("v", "variant"),
        key("t", "filter('t')"),
        key("t", "train", "Train it"),
        key("a", "filter('a')"),
        key("h", "filter('h')"),
        key("slash", "search", "Find"),
        key("o", "order", "Order"),
        key("s", "graph", "Graph"),
        key("c", "calendar", "Calendar"),
        key("r", "review", "Review"),
        key("enter", "open", "Open"),
        key("delete,backspace", "delete", "Delete"),
        key("enter", "compare", "Latest game"),
        key("enter", "example(1)", "Worst example"),
        *(key(str(number), f"example({number})") for number in range(1, EXAMPLES + 1)),
        *(key(str(number), f"record({number})") for number in (1, 2, 3)),
        key("b", "import", "Import a history"),
        key("escape,number_sign", "app.pop_screen", "Back"),
        key("question_mark", "app.help"),
        key("up", "year(-1)"),
        key("up", "move(-1)"),
        key("down", "year(1)", "Year", key_display="↑↓"),
        key("down", "move(1)"),
        key("pageup", "page(-1)"),
        key("pagedown,space", "page(1)"),
    ]

    def __init__(self, variant: Variant | None = None, *, insights: bool = False) -> None:
        self._tab = variant.setup.game if variant else "insights" if insights else "overview"
        super().__init__(f"-{self._tab}")
        variant = variant and whole(variant)
        self._opened_on = variant
        self._chosen = {variant.setup.game: variant_name(variant)} if variant else {}
        """Each game's report, by its name."""
        self._habits, self._rivals, self._friends = Habits(), FriendRecords(), Friends(self.player)
        self._tabs: list[str] = ["overview", *Game, "insights", *["friends"] * self._friends.any]
        self._filters, self._graph, self._years_back = Filters(), next(iter(_GRAPHS)), 0
        self._statistics: Statistics | None = None
        self._next_look: Timer | None = None
        self._counting = False
        self._reports: Reports = {game: [] for game in Game}
        self._rounds = PastRounds(classes="panel")

    def content(self) -> ComposeResult:
        def panel(name: str, title: str, draw: Callable[[int, int], list[Line]]) -> Sketch:
            sketch = Sketch(draw, id=name, classes="panel")
            sketch.border_title = title
            return sketch

        def of_report(draw: Callable[[Report, int, int], list[Line]]) -> Callable[..., list[Line]]:
            return lambda width, height: draw(self.report, width, height)

        yield Sketch(self._draw_heading, id="heading")
        cards = (panel(game, game.title(), partial(self._draw_card, game)) for game in Game)
        yield VerticalScroll(
            Container(*cards, id="overview"),
            Container(
                Sketch(lambda *size: panels.figures(self._headline, *size), classes="figures"),
                panel("spread", "Guess distribution", of_report(panels.guesses_panel)),
                panel("records", "Records", self._draw_records),
                panel("course", "Guesses over time", of_report(panels.trend_panel)),
                Sketch(self._draw_year, id="year"),
                id="showcase",
            ),
            Container(
                Sketch(lambda *size: panels.figures(self.report.figures, *size), classes="figures"),
                panel("guesses", "Guess distribution", of_report(panels.guesses_panel)),
                panel("month", "", self._draw_month),
                self._rounds,
                panel("trend", "", self._draw_trend),
                panel("openers", "Favourite openers", self._draw_openers),
                id="details",
            ),
            self._habits,
            self._rivals,
            can_focus=False,
        )

    def on_mount(self) -> None:
        self._show()
        self._count()
        if self.host.analysing:
            self.set_interval(_RECOUNT, self._follow_analysis)

    # What is shown

    @property
    def _page(self) -> Game | None:
        return self._tab if isinstance(self._tab, Game) else None

    @property
    def report(self) -> Report:
        """The chosen variant of the page's game, or else its most played."""
        game = self._page or self._main_game or Game.WORDLE
        played, wanted = self._reports[game], self._chosen.get(game)
        for report in played:
            if wanted in (None, report.name):
                return report
        opened = self._opened_on
        return Report(
            opened if opened and opened.setup.game is game else Variant(Setup(game)), [], Streak()
        )

    @property
    def _main_game(self) -> Game | None:
        """The one that has the overview to itself, since they hardly play another."""
        played = self._statistics.played if self._statistics else Counter()
        return next((game for game in played if played[game] >= _MOSTLY * played.total()), None)

    @property
    def _apart(self) -> bool:
        """Whether the page is one that the filters don't apply to."""
        return self._tab in ("insights", "friends")

    @property
    def _showcase(self) -> bool:
        return self._tab == "overview" and self._main_game is not None

    @property
    def _headline(self) -> dict[str, str]:
        return {
            name: figure for name, figure in self.report.figures.items() if figure != "0"
        } or self.report.figures

    @property
    def typing(self) -> PastRounds | None:
        return self._rounds if self._page and self._rounds.search is not None else None

    def _count(self) -> None:
        """In a thread, since a history may be very long."""
        known = self._statistics
        self._counting = True

        def count(_: object) -> Iterator[tuple[Statistics, Reports]]:
            statistics = Statistics(self.player) if known is None or known.stale else known
            yield statistics, self._filters.reports(statistics)

        def show(counted: tuple[Statistics, Reports]) -> None:
            self._statistics, self._reports = counted
            self._counting = False
            self.add_class("-loaded")
            self._show()

        self.think("count", HistoryWork(count), show)
        if self._tab == "insights":
            self._find_insights()
        if self._tab == "friends":
            self.think("friends", self._friends.head_to_heads, self._rivals.show)

    def _find_insights(self) -> None:
        if self.player.hosted:
            reading = HistoryWork(lambda _: [Statistics(self.player).insights()])
            self.think("insights", reading, self._watch_insights)
        else:
            self.think("insights", partial(growing_insights, self.player), self._habits.show)

    def _watch_insights(self, insights: Insights) -> None:
        """Show them, and look again in a while if the server is still analysing."""
        self._habits.show(insights)
        if self._next_look:
            self._next_look.stop()
        if insights.waiting and self._tab == "insights":
            # A longer history takes longer to read, so it is read less often.
            seconds = 2 + (insights.rounds + insights.waiting) / 500
            self._next_look = self.set_timer(seconds, self._find_insights)

    def _follow_analysis(self) -> None:
        """Count again if the figures on show were waiting for rounds, and some have come in."""
        if self._counting or self._apart or not self.is_active:
            return
        waiting = any(report.waiting for game in Game for report in self._reports[game])
        if waiting and self._statistics and self._statistics.stale:
            self._count()

    def on_screen_resume(self) -> None:
        if self._statistics and self._statistics.stale:  # a review has saved its skill
            self._count()

    def _show(self) -> None:
        self.game = self._page or self._main_game or Game.WORDLE
        pages = {f"-{tab}": tab == self._tab for tab in self._tabs}
        self.update_classes(pages | {"-showcase": self._showcase}, animate=False)
        for game in Game:
            self.query_one(f"#{game}").display = bool(self._reports[game]) or not any(
                self._reports.values()
            )
        self.refresh_bindings()
        self._rounds.show(self.report.played, self._look)
        month = "Records" if self._from_elsewhere else f"Dailies, {self.player.today:%b %Y}"
        contests = "Matches" if self.report.variant.setup.is_match else "Duels"
        self.query_one("#month").border_title = contests if self._duelling else month
        self.query_one("#trend").border_title = f"{self._graph} over time"
        self._show_waiting()
        for sketch in self.query(Sketch):
            sketch.redraw()
        self.show_notice()

    def _show_waiting(self) -> None:
        """Say, under each panel that rests on reviews, how many rounds it doesn't count yet."""
        waiting: dict[str, int] = {
            "records": self.report.waiting,
            "month": self.report.waiting if self._from_elsewhere else 0,
            "trend": self.report.waiting,
        }
        for game in Game:
            waiting[game] = sum(report.waiting for report in self._reports[game])
        for panel, rounds in waiting.items():
            self.query_one(f"#{panel}").border_subtitle = still_waiting(rounds) if rounds else ""

    def _draw_heading(self, width: int, height: int) -> list[Line]:
        names = [page.title() for page in self._tabs]
        tabs = tab_line(names, self._tabs.index(self._tab), self.action_turn, width)
        keys = "" if self._apart else "tah" if self._from_elsewhere else "ta"
        variant = self.report.name if self._page or self._showcase else ""
        choices = self._filters.line(keys, variant, len(self._reports[self.game]), width)
        title = apart(tabs, [Span("Statistics ", "accent")], width)
        return [first_to_fit(width, title, tabs), *blank_if(height > 2), choices]

    def _draw_card(self, game: Game, width: int, height: int) -> list[Line]:
        played = self._reports[game] or [Report(Variant(Setup(game)), [], Streak())]
        days = (
            self._statistics.daily_streak(self.dealer.series(game)).current
            if self._statistics
            else 0
        )
        return panels.overview_card([*countable(played)], days, width, height)

    @property
    def _series(self) -> Series:
        """The dailies that go with the variant on show."""
        series = Series.of(self.report.variant.setup)
        return (
            series
            if self._page and series.boards in DAILY_BOARDS
            else self.dealer.series(self.game)
        )

    @property
    def _from_elsewhere(self) -> bool:
        variant = self.report.variant
        return (self._page is not None or self._showcase) and is_newspapers(variant)

    @property
    def _duelling(self) -> bool:
        return self.report.variant.setup.opponent is not None

    @property
    def _look(self) -> GameLook:
        setup = self.report.variant.setup
        if setup.own_words or setup.language != ENGLISH:  # only they have letters of their own
            return look_for(self.game, self.player.library.rules(setup))
        return LOOKS[self.game]

    def _draw_openers(self, width: int, height: int) -> list[Line]:
        return panels.openers_panel(self.report, self._look, width, height)

    def _draw_records(self, width: int, height: int) -> list[Line]:
        return panels.records_panel(self.report, self._look, width, height)

    def _draw_year(self, width: int, height: int) -> list[Line]:
        if not (played := self.report.played):
            return []
        last = played[-1].day - self._years_back * _A_YEAR
        return middle(year_grid(played, last, self.inks, width), width, height)

    def _draw_trend(self, width: int, height: int) -> list[Line]:
        return _GRAPHS[self._graph](self.report, width, height)

    def _draw_month(self, width: int, height: int) -> list[Line]:
        if self._from_elsewhere:
            return self._draw_records(width, height)
        if self._duelling:  # duels have no dailies, and their record takes that place
            return panels.duels_panel(self._reports[self.game] or [self.report], width, height)
        today, dailies = (
            self.player.today,
            self._statistics.dailies[self._series] if self._statistics else {},
        )
        grid = month_grid(today, dailies, self.action_calendar, self.inks, (width, height))
        return middle(grid, width, height)

    # Keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        page, insights, searching = (
            self._page is not None,
            self._tab == "insights",
            self.typing is not None,
        )
        return {
            **dict.fromkeys(
                ("graph", "review", "delete", "order", "search"), page and not searching
            ),
            **dict.fromkeys(("example", "train"), insights),
            **dict.fromkeys(("end_search", "erase"), searching),
            "variant": page or self._showcase,
            "open": page,
            "calendar": not (self._apart or searching or self._from_elsewhere),
            "filter": self._from_elsewhere if parameters == ("h",) else not self._apart,
            "compare": self._tab == "friends",
            "record": (self._showcase or self._from_elsewhere) and not searching,
            "year": self._showcase and not self.has_class("-compact"),
            "import": self._tab == "overview",
        }.get(action, True)

    def action_search(self) -> None:
        self._search("")

    def action_end_search(self) -> None:
        self._search(None)

    def action_erase(self) -> None:
        self._search((self._rounds.search or "")[:-1])

    def _search(self, text: str | None) -> None:
        self._rounds.find(text)
        self._rounds.scroll_visible(animate=False)
        self.refresh_bindings()

    def action_order(self) -> None:
        self._rounds.sort_by(_after(list(Order), self._rounds.order))

    def action_year(self, steps: int) -> None:
        if played := self.report.played:
            years = (played[-1].day - played[0].day) // _A_YEAR
            self._years_back = max(0, min(self._years_back - steps, years))
            self._show()

    async def action_record(self, number: int) -> None:
        for record in [*panels.records_of(self.report).values()][number - 1 : number]:
            await self.host.review(record)

    def action_turn(self, pages: int) -> None:
        self._tab = _after(self._tabs, self._tab, pages)
        if self._apart:
            self._count()
        self._show()
        self.query_one(VerticalScroll).scroll_home(animate=False)
        self.refresh_bindings()

    def action_variant(self) -> None:
        if names := [report.name for report in self._reports[self.game]]:
            self._chosen[self.game] = _after(names, self.report.name)
            self._show()

    def action_graph(self) -> None:
        self._graph = _after(list(_GRAPHS), self._graph)
        self._show()

    def action_filter(self, key: str) -> None:
        self._filters.step(key)
        self._count()

    async def action_calendar(self, day: date | None = None) -> None:
        await self.app.push_screen(Calendar(self._series, day))

    def action_move(self, rows: int) -> None:
        if self._tab == "insights":
            self._habits.move(rows)
        elif self._tab == "friends":
            self._rivals.move(rows)
        elif self._page and self._rounds.region.overlaps(self.region):
            self._rounds.move(rows)
        else:
            self.query_one(VerticalScroll).scroll_relative(y=rows, animate=False)

    def action_page(self, pages: int) -> None:
        """On a small screen the panels don't all fit, and it is they that scroll."""
        page = self.query_one(VerticalScroll)
        if page.max_scroll_y:
            page.scroll_relative(y=pages * page.size.height, animate=False)
        else:
            self._rounds.move(pages * self._rounds.size.height)

    async def action_open(self) -> None:
        if self._rounds.selected and self._statistics:
            await self.app.push_screen(PastRound(self._statistics.checked(self._rounds.selected)))

    async def action_review(self) -> None:
        if self._rounds.selected and self._statistics:
            record = self._statistics.checked(self._rounds.selected)
            await self.host.review(record)

    async def action_example(self, number: int) -> None:
        for slip in self._habits.examples[number - 1 : number]:
            await self.host.review(slip.record, slip.row)

    async def action_compare(self) -> None:
        if friend := self._rivals.friend:
            await self.host.compare(reply_of(friend.games[0][1]))

    async def action_train(self) -> None:
        if habit := self._habits.habit:
            trainer = Trainer(self.player, habit.game, habit=habit.lesson)
            await self.host.train(trainer)

    async def action_import(self) -> None:
        await self.run_action("app.import")

    async def action_delete(self) -> None:
        if (unwanted := self.report.totals or self._rounds.selected) is None:
            return
        title, what = "these totals", "What you brought over as totals"
        if not isinstance(unwanted, Totals):
            title, what = "this round", past_round(unwanted)

        def delete() -> None:
            self.player.delete(unwanted)
            self._count()

        question = f"{what}. It will be gone from your statistics for good."
        await self.app.push_screen(Confirm(f"Delete {title}", question, delete))


def _after(choices: Sequence[T], current: T, steps: int = 1) -> T:
    place = choices.index(current) if current in choices else -1
    return choices[(place + steps) % len(choices)]
