"""Where visitors meet: the ways into a room, the daily's leaderboard, and what is kept of them."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Container

from app.session.accounts.leaderboard import DAYS_COUNTED, Leaderboard, Standing
from app.session.accounts.limits import MOST_IN_A_ROOM
from app.text.figures import mean_text
from app.text.rooms import contest_name
from app.text.rounds import game_name
from app.tui.remote.dialogs import EXPORTING, FORGETTING, JoinPrompt, Note, RoomForm
from app.tui.remote.page import VisitorsPage, cost_of_leaving
from app.tui.screens.confirm import Confirm
from app.tui.screens.menu import Menu
from app.tui.screens.name import NamePrompt
from app.tui.screens.page import key
from app.tui.styles import stylesheet
from app.tui.widgets.board.games import LOOKS
from app.tui.widgets.canvas.caption import MessageLine, TitleBar
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import (
    Line,
    Span,
    centred,
    centred_block,
    first_to_fit,
    padded,
    stacked,
    table,
    width_of,
)
from core import Game, Setup
from core.games.listing import friends_setups


def _room_label(setup: Setup) -> str:
    """Return the hall's entry for opening a room with this set-up."""
    name = contest_name(setup)
    return name if setup.opponent else f"{name}, for 2 to {MOST_IN_A_ROOM}"


# Key: (label, action).
_NEW_ROOMS = {
    LOOKS[setup.game].letter: (_room_label(setup), f"open('{setup.game}')")
    for setup in friends_setups()
}
_CHOICES = {
    "b": ("Back to your room", "app.room"),
    **_NEW_ROOMS,
    "c": ("Join a room by its code", "join"),
    "n": ("Change your name", "rename"),
    "e": ("Take your history away", "export"),
    "x": ("Be forgotten", "forget"),
}
_GROUPS = ["b", *_NEW_ROOMS, "c"], ["n", "e", "x"]


class VisitorsMenu(Menu, VisitorsPage):
    DEFAULT_CSS = stylesheet("remote")
    SCOPED_CSS = False
    BINDINGS = [key("f", "app.friends")]

    def footnotes(self) -> ComposeResult:
        yield Sketch(self._draw_friends, id="friends")

    def _draw_friends(self, width: int, height: int) -> list[Line]:
        room, name = self.visit.room_view, self.player.settings.name
        label = f"Your room, {room.code}" if room else "Play with friends"
        way = [Span(" f ", "selected", "f"), Span(f" {label}", "strong", "f")]
        who = Span(f"   you are {name}{', a guest' * self.visit.guest}", "muted")
        guest = Span(", as a guest" * self.visit.guest, "muted")
        return [centred(first_to_fit(width, [*way, who], [*way, guest]), width)]


class Hall(VisitorsPage):
    DEFAULT_CSS = stylesheet("remote")
    SCOPED_CSS = False
    BINDINGS = [
        key("enter,space", "choose", "Choose"),
        key("up,shift+tab", "move(-1)"),
        key("down,tab", "move(1)"),
        key("d", "daily", "Play the daily"),
        key("left", "turn(-1)"),
        key("right", "turn(1)", "Other dailies", key_display="←→"),
        key("escape", "app.menu", "Menu"),
        key("question_mark", "app.help('friends')"),
        *(key(letter, f"take({letter!r})") for letter in _CHOICES),
    ]

    def __init__(self, news: str = "") -> None:
        super().__init__("-remote")
        self._series, self._shown, self._selected = self.dealer.every_series(), 0, 0
        self._leaderboard: Leaderboard | None = None
        self._title, self._message = TitleBar(), MessageLine()
        self._choices = Sketch(self._draw_choices, id="choices", classes="panel")
        self._leaders = Sketch(self._draw_leaders, classes="panel")
        self._choices.border_title = "Play live"
        self._message.show(news, "accent")

    def content(self) -> ComposeResult:
        yield from (self._title, Container(self._choices, self._leaders, id="hall"), self._message)

    def on_mount(self) -> None:
        self.action_turn(0)

    @property
    def _offered(self) -> list[str]:
        hidden = "b" * (not self.visit.room_view) + "ex" * self.visit.guest
        if self.visit.is_host:  # the server never deletes their own history
            hidden += "x"
        return [letter for letter in _CHOICES if letter not in hidden]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "take" or parameters[0] in self._offered

    def action_move(self, steps: int) -> None:
        self._selected = (self._selected + steps) % len(self._offered)
        self._choices.redraw()

    async def action_choose(self) -> None:
        await self.action_take(self._offered[self._selected % len(self._offered)])

    async def action_take(self, letter: str) -> None:
        await self.run_action(_CHOICES[letter][1])

    async def action_open(self, game: str) -> None:
        await self.app.push_screen(RoomForm(self.visit.room_setup(Game(game))))

    async def action_join(self) -> None:
        await self.app.push_screen(JoinPrompt())

    async def action_rename(self) -> None:
        await self.app.push_screen(NamePrompt(partial(self.action_turn, 0)))

    async def action_export(self) -> None:
        text = f"{EXPORTING}\n\n{self.visit.held_games_note}".strip()
        await self.app.push_screen(Note("Take your history away", text))

    async def action_forget(self) -> None:
        def forget() -> None:
            self.visit.forget()
            self.app.exit()

        cost = cost_of_leaving(view) if (view := self.visit.room_view) and view.forfeits else ""
        text = " ".join(filter(None, [FORGETTING, self.visit.held_games_note, cost]))
        await self.app.push_screen(Confirm("Be forgotten", text, forget))

    async def action_daily(self) -> None:
        series = self._series[self._shown]
        await self.navigator.action_daily(series.game, series.boards)

    def action_turn(self, steps: int) -> None:
        self._shown = (self._shown + steps) % len(self._series)
        series, guest = self._series[self._shown], ", a guest" * self.visit.guest
        self._title.show("Friends", "", f"you are {self.player.settings.name}{guest}")
        self._leaders.border_title = f"Daily {game_name(series.setup)}"
        self._leaders.border_subtitle = "guests aren't ranked" * self.visit.guest
        self._leaderboard = self.visit.leaderboard(series)
        self._leaders.redraw()

    def _draw_choices(self, width: int, height: int) -> list[Line]:
        offered, lines, room = self._offered, {}, self.visit.room_view
        for place, letter in enumerate(offered):
            inks = ("selected", "selected") if place == self._selected else ("accent", "")
            label = f"Back to room {room.code}" if room and letter == "b" else _CHOICES[letter][0]
            lines[letter] = [
                Span(f" {letter} ", inks[0], letter),
                Span(f"{label} ", inks[1], letter),
            ]
        widest = max(map(width_of, lines.values()))
        groups = [[padded(lines[k], widest) for k in group if k in lines] for group in _GROUPS]
        blocks = [stacked([[line] for line in groups[0]], height - 5), groups[1]]
        return centred_block(stacked(blocks, height), width, height)

    def _draw_leaders(self, width: int, height: int) -> list[Line]:
        if not (board := self._leaderboard):
            return []
        room = max((height - 3) // 2 if height > 7 else height - 1, 1)
        today = [(each, each.results[0].score) for each in board.today]
        month = [
            (
                each,
                f"{each.wins} won in {mean_text(each.mean_guesses)}" if each.wins else "none won",
            )
            for each in board.dailies
        ]
        tables = {f"Today, #{board.daily_number}": today, f"The last {DAYS_COUNTED} days": month}
        return stacked(
            [[Span(title, "accent")], *self._table(rows, width, room)]
            for title, rows in tables.items()
        )

    def _table(self, rows: list[tuple[Standing, str]], width: int, height: int) -> list[Line]:
        """The leaders and, if they are further down, this visitor."""
        if not rows:
            return [[Span("Nobody yet", "muted")]]
        own = [row for row in rows[height:] if row[0].account_id == self.visit.id]
        you = {self.visit.id: [Span(" (you)", "muted")]}
        cells = [
            [
                [
                    Span(f"{each.place:>2} ", "muted"),
                    Span(each.name),
                    *you.get(each.account_id, []),
                ],
                [Span(score, "muted")],
            ]
            for each, score in rows[: height - len(own)] + own
        ]
        return table(cells, width)
