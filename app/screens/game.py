"""A round of any game. Keys edit a draft; Enter plays it; the widgets redraw from the round."""

from functools import cached_property
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Container
from textual.widget import Widget

from app.play import MovedOn, Play
from app.screens.page import key
from app.screens.sideline import Sideline
from app.screens.typing_page import TypingPage
from app.widgets.board import BoardView, Sheet
from app.widgets.candidates import CandidateCount, CandidateList
from app.widgets.keyboard import Keyboard
from app.widgets.long_list import LongList
from app.widgets.looks import LOOKS, Marks
from app.wording import counted, duration, greeting, round_name
from core import Mark, Refusal, Round, Rules, WordRules, Words

if TYPE_CHECKING:
    from app.widgets.result import ResultView

KEYS = [
    key("enter", "enter"),
    key("backspace,ctrl+h,delete", "erase"),
    key("enter", "again", "Play again"),
    key("r", "review", "Review"),
    key("space", "share", "Share"),
    key("full_stop", "hint", "Hint"),
    key("tab", "list", "List"),
    key("exclamation_mark", "give_up", "Give up"),
    key("slash", "set_up", "Set-up"),
    key("number_sign", "stats", "Stats"),
    key("equals_sign", "find"),
    key("percent_sign", "maths"),
    key("question_mark", "app.help", "Help"),
    key("escape", "app.menu", "Menu"),
    *(key(name, f"scroll({name!r})") for name in ("up", "down", "home", "end")),
    *(key(f"page{name}", f"scroll('page_{name}')") for name in ("up", "down")),
]
"""A subclass's binding replaces every inherited one for its key, so subclasses repeat these."""
_AFTERWARDS = {"again", "review", "share"}
_ALWAYS = {"set_up", "stats", "find", "scroll"}


class GameScreen(TypingPage):
    BINDINGS = [*KEYS]

    def __init__(self, play: Play) -> None:
        super().__init__()
        self.play, self.game = play, play.record.setup.game
        self.look = LOOKS[self.game]
        self.coach = Sideline(self)
        sheet = self._sheet()
        self.board, self.keyboard = BoardView(sheet, id="board"), Keyboard(sheet)
        self._count = self._panel = self.status(sheet)

    def status(self, sheet: Sheet) -> Widget:
        """The panel that shows when nothing else is asked for."""
        return CandidateCount(sheet)

    def content(self) -> ComposeResult:
        yield self.title_bar
        yield Container(self.board, self._count, self.keyboard, id="table")
        yield self.message

    def on_mount(self) -> None:
        self._countdown = self.set_interval(20, self.show_round, pause=True)
        self.start(self.play)

    def start(self, play: Play) -> None:
        self.play, self.draft = play, ""
        self.coach.new_turn()
        self.show_round()
        dealer = self.games.dealer
        waiting = [record for record in dealer.unfinished(self.game) if record.id != play.record.id]
        self.say(dealer.library.take_news() or greeting(play.record, dealer.today, len(waiting)))

    def settings_changed(self) -> None:
        super().settings_changed()
        self.show_round()

    def say(self, text: str = "", ink: str = "muted") -> None:
        fresh = not self.play.record.guesses and not self.play.record.over
        super().say(text or (self.look.legend if fresh else ""), ink)

    # Playing

    @property
    def rules(self) -> Rules:
        return self.play.rules

    @property
    def round(self) -> Round:
        """The round that typing goes to."""
        return self.play.round

    @property
    def room(self) -> int | None:
        return None if self.play.record.over else self.rules.length

    @property
    def row(self) -> str:
        """The guess as it stands."""
        return self.draft

    def edit(self, draft: str) -> None:
        self.draft = draft
        self.board.edit(self.row)
        self.say()

    def put(self, guess: str) -> None:
        """In place of whatever was typed."""
        self.edit(guess)

    def action_enter(self) -> None:
        guess = self.row.replace(" ", "")
        try:
            if self.coach.doubts(guess):
                return
            self.play.guess(guess)
        except Refusal as refusal:
            if isinstance(refusal, MovedOn):
                self.coach.new_turn()
            self.show_round()
            self.refuse(str(refusal))
            return
        self.draft = ""
        self.played()

    def played(self) -> None:
        self.coach.new_turn()
        self.show_round()
        self.say()
        if self.games.animated:
            self.board.reveal()
        self.coach.look_for_a_trap()

    # Everything else that a key can do

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action in _ALWAYS or (action in _AFTERWARDS) == self.play.record.over

    def action_again(self) -> None:
        self.start(self.games.dealer.again(self.play.record))

    def action_hint(self) -> None:
        self.coach.hint()
        self.show_round()

    def action_maths(self) -> None:
        if self.coach.hinting:
            self.coach.panel.toggle_maths()

    def action_list(self) -> None:
        self.games.listing[self._list_kind] = not self._listing or self._panel is not self._list
        self.coach.hinting = False
        self.show_round()

    def action_scroll(self, way: str) -> None:
        step = {"up": -1, "down": 1}.get(way, 0)
        if self.coach.hinting and self.coach.panel.choosing:
            self.coach.panel.move(step)
        elif isinstance(self._panel, LongList):
            getattr(self._panel, f"scroll_{way}")(animate=False)
        else:
            for board in self.query(BoardView):
                board.scroll_rows(step)

    async def action_give_up(self) -> None:
        from app.screens.confirm import Confirm

        question = "This round will count as a loss. If you only leave it, it is kept for later."
        await self.app.push_screen(Confirm("Give up", question, self.give_up))

    def give_up(self) -> None:
        try:
            self.play.give_up()
            self.say()
        except Refusal as refusal:
            self.say(str(refusal), "alert")
        self.show_round()

    async def action_find(self) -> None:
        if self.play.record.over or not isinstance(self.rules, WordRules):
            await self.games.action_find()
        else:
            position = self.coach.position
            await self.games.action_find(position.boards[position.nearest], self._found)

    def _found(self) -> None:
        self.play.use_help("finder")
        self.show_round()

    async def action_review(self) -> None:
        await self.games.review(self.play.record)

    async def action_share(self) -> None:
        await self.games.share(self.play.record)

    async def action_set_up(self) -> None:
        await self.games.set_up(self.play.record.setup)

    async def action_stats(self) -> None:
        await self.games.action_stats(self.play.record.variant)

    # Drawing. A panel is made when it is first wanted, to keep it out of the first frame's time.

    @cached_property
    def _list(self) -> CandidateList:
        return CandidateList(self._sheet())

    @cached_property
    def _result(self) -> "ResultView":
        from app.widgets.result import ResultView

        return ResultView()

    @property
    def _list_kind(self) -> tuple[object, ...]:
        """A list left open stays so in later rounds of its kind, and so never spoils a daily."""
        record = self.play.record
        return self.game, record.setup.words is Words.SCRABBLE, record.daily

    @property
    def _listing(self) -> bool:
        return self.games.listing.get(self._list_kind, bool(self._list_kind[1]))

    def marks(self) -> Marks:
        boards = self.round.unsolved or self.round.boards
        known = boards[0].marks
        if len(self.round.boards) == 1:
            return known
        return {s: Mark.MISS for s in known if all(b.marks.get(s) is Mark.MISS for b in boards)}

    def _sheet(self) -> Sheet:
        round = self.play.round
        draft = None if self.room is None else self.row
        return Sheet(round.boards, self.look, round.tries, draft, self.marks())

    def progress(self) -> str:
        record = self.play.record
        return f"guess {len(record.guesses) + 1}" + f" of {record.setup.tries}" * bool(
            record.setup.tries
        )

    def panel(self, sheet: Sheet) -> Widget:
        """The one to show now, brought up to date."""
        if self.play.record.over:
            return self._final_panel()
        if self.coach.hinting:
            return self.coach.panel
        if self._listing:
            self._list.show(sheet._replace(boards=self.round.boards))
            if self.round.guesses:  # before any clue, the list gives nothing away
                self.play.use_help("list")
            return self._list
        if isinstance(self._count, CandidateCount):
            self._count.show(sheet)
        return self._count

    def show_round(self) -> None:
        self._countdown.pause()
        sheet = self._sheet()
        if (panel := self.panel(sheet)) is not self._panel:
            if panel.parent is None:
                self.query_one("#table").mount(panel, before=self.keyboard)
            self._panel.display, panel.display, self._panel = False, True, panel
        self.board.show(sheet)
        self.keyboard.show(sheet._replace(boards=self.round.boards))
        record = self.play.record
        status = record.score if record.over else self.progress()
        self.title_bar.show(
            self.game.title(), round_name(record), "assisted · " * bool(record.help) + status
        )
        if record.over != self.has_class("-over"):
            self.refresh_bindings()
        asked = panel is not self._count and not record.over
        self.update_classes({"-over": record.over, "-asked": asked}, animate=False)
        self.show_notice()

    def _final_panel(self) -> Widget:
        from app.widgets.result import Result

        record, dealer = self.play.record, self.games.dealer
        footnote = ""
        if record.daily is not None:
            days = counted(dealer.daily_streak(self.game).current, "day")
            footnote = f"Streak {days} · next in {duration(dealer.until_next_daily())}"
            self._countdown.resume()
        self._result.show(Result(record, dealer.session_stats(record.setup), footnote))
        return self._result
