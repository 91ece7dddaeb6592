"""A round of any game. Keys edit a draft; Enter plays it; the widgets redraw from the round."""

from textual.app import ComposeResult
from textual.containers import Container

from app.play import Play
from app.screens.page import Page, key
from app.styles import stylesheet
from app.widgets.board import BoardView, Sheet
from app.widgets.candidates import CandidateCount, CandidateList
from app.widgets.caption import MessageLine, TitleBar
from app.widgets.keyboard import Keyboard
from app.widgets.looks import LOOKS, Marks
from app.widgets.result import Result, ResultView
from app.wording import counted, duration, greeting, round_name
from core import Refusal, Stats, Words

_IN_PLAY = {"enter", "erase", "list", "give_up"}
_AFTERWARDS = {"again", "share"}


class GameScreen(Page):
    DEFAULT_CSS = stylesheet("game")
    BINDINGS = [
        key("enter", "enter"),
        key("backspace,ctrl+h,delete", "erase"),
        key("enter", "again", "Play again"),
        key("space", "share", "Share"),
        key("tab", "list", "List"),
        key("exclamation_mark", "give_up", "Give up"),
        key("slash", "set_up", "Set-up"),
        key("number_sign", "stats", "Stats"),
        key("question_mark", "app.help", "Help"),
        key("escape", "app.menu", "Menu"),
        *(key(name, f"scroll({name!r})") for name in ("up", "down", "home", "end")),
        *(key(f"page{name}", f"scroll('page_{name}')") for name in ("up", "down")),
    ]

    def __init__(self, play: Play) -> None:
        super().__init__()
        self.play = play
        self.game = play.record.setup.game
        self.draft = ""
        self._title = TitleBar()
        self._message = MessageLine()
        sheet = self._sheet()
        self._board, self._keyboard = BoardView(sheet), Keyboard(sheet)
        self._count, self._list = CandidateCount(sheet), CandidateList(sheet)
        self._result = ResultView()

    def content(self) -> ComposeResult:
        yield self._title
        yield Container(
            self._board, self._count, self._list, self._result, self._keyboard, id="table"
        )
        yield self._message

    def on_mount(self) -> None:
        self._countdown = self.set_interval(20, self._show_result, pause=True)
        self.start(self.play)

    def start(self, play: Play) -> None:
        self.play, self.draft = play, ""
        self.show_round()
        self.say(greeting(play.record, self.games.dealer.today))

    def settings_changed(self) -> None:
        super().settings_changed()
        self.show_round()

    def say(self, text: str = "", ink: str = "muted") -> None:
        fresh = not self.play.record.guesses and not self.play.record.over
        self._message.show(text or (LOOKS[self.game].legend if fresh else ""), ink)

    # The draft

    def type(self, character: str) -> bool:
        rules = self.play.rules
        symbol = rules.normalize(character)
        if self.play.record.over or not symbol.isalnum():
            return False
        if symbol not in rules.alphabet:
            self._refuse(rules.unknown(symbol))
        elif len(self.draft) < rules.length:
            self._edit(self.draft + symbol)
        return True

    def paste(self, text: str) -> None:
        """Each line is typed, and entered if a line break ends it, until one is refused."""
        for line in text.splitlines(keepends=True):
            guess = self.play.rules.normalize("".join(line.split()))
            if self.play.record.over or not guess:
                continue
            if len(self.draft + guess) > self.play.rules.length:
                self._refuse("That paste is too long for the row")
                return
            for symbol in guess:
                if symbol not in self.play.rules.alphabet:
                    self._refuse(self.play.rules.unknown(symbol))
                    return
            self._edit(self.draft + guess)
            if line.endswith(("\r", "\n")):
                self.action_enter()
                if self.draft:
                    return

    def action_erase(self) -> None:
        self._edit(self.draft[:-1])

    def action_enter(self) -> None:
        try:
            self.play.guess(self.draft)
        except Refusal as refusal:
            self.show_round()
            self._refuse(str(refusal))
            return
        self.draft = ""
        self.show_round()
        self.say()
        if self.games.animated:
            self._board.reveal()

    def _edit(self, draft: str) -> None:
        self.draft = draft
        self._board.edit(draft)
        self.say()

    def _refuse(self, reason: str) -> None:
        self.say(reason, "alert")
        if self.games.animated:
            self._board.shake()

    # Everything else that a key can do

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in (_IN_PLAY if self.play.record.over else _AFTERWARDS)

    def action_again(self) -> None:
        self.start(self.games.dealer.again(self.play.record))

    def action_list(self) -> None:
        self.games.settings[self._list_setting] = not self._list_open
        self.show_round()

    def action_scroll(self, way: str) -> None:
        if self._list.display:
            getattr(self._list, f"scroll_{way}")(animate=False)
        elif way in ("up", "down"):
            self._board.scroll_rows(-1 if way == "up" else 1)

    async def action_give_up(self) -> None:
        from app.screens.confirm import Confirm

        question = "This round will count as a loss. To keep it for later, leave with Esc instead."
        await self.app.push_screen(Confirm("Give up", question, self._give_up))

    def _give_up(self) -> None:
        try:
            self.play.give_up()
            self.say()
        except Refusal as refusal:
            self.say(str(refusal), "alert")
        self.show_round()

    async def action_share(self) -> None:
        from app.screens.share import Share

        await self.app.push_screen(Share.of(self.play.record, self.games.high_contrast))

    async def action_set_up(self) -> None:
        from app.screens.setup import SetupForm

        await self.app.push_screen(SetupForm(self.play.record.setup))

    async def action_stats(self) -> None:
        await self.games.action_stats(self.play.record.variant)

    # Drawing

    @property
    def _list_setting(self) -> str:
        return "scrabble-list" if self.play.record.setup.words is Words.SCRABBLE else "list"

    @property
    def _list_open(self) -> bool:
        return bool(self.games.settings[self._list_setting])

    def marks(self) -> Marks:
        return self.play.round.board.marks

    def _sheet(self) -> Sheet:
        round = self.play.round
        draft = None if round.over else self.draft
        return Sheet(round.board, LOOKS[self.game], round.tries, draft, self.marks())

    def show_round(self) -> None:
        record, sheet = self.play.record, self._sheet()
        listing = self._list_open and not record.over
        if listing:
            self._list.show(sheet)
            if record.guesses:  # before any clue, the list gives nothing away
                self.play.use_help("list")
        for widget in (self._board, self._keyboard, self._count):
            widget.show(sheet)
        progress = f"guess {len(record.guesses) + 1} of {record.setup.tries}"
        status = record.score if record.over else progress
        self._title.show(self.game.title(), round_name(record), status)
        self._countdown.pause()
        if record.over:
            self._show_result()
        if record.over != self.has_class("-over"):
            self.refresh_bindings()
        self.update_classes({"-over": record.over, "-listing": listing}, animate=False)
        self.show_notice()

    def _show_result(self) -> None:
        record, dealer = self.play.record, self.games.dealer
        session = [played for played in dealer.session if played.setup == record.setup]
        footnote = ""
        if record.daily is not None:
            days = counted(dealer.daily_streak(self.game).current, "day")
            footnote = f"Streak {days} · next in {duration(dealer.until_next_daily())}"
            self._countdown.resume()
        self._result.show(Result(record, Stats.of(session, record.setup.tries), footnote))
