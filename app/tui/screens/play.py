"""A round of any game. Keys edit a draft; Enter plays it; the table redraws from the round."""

from functools import partial

from textual.app import ComposeResult

from app.session.accounts.quotas import TooBusy
from app.session.coach.finder import Finder
from app.session.play.moves import (
    Choose,
    Event,
    GiveUp,
    Guess,
    Guessed,
    MarkLetters,
    NeedsConfirming,
    SeatMove,
    TrapWarning,
    Wait,
)
from app.session.play.seat import Seat
from app.session.play.view import View
from app.text.languages import typing_tip
from app.text.rounds import greeting, round_name
from app.tui.draft import BLANK, Draft, accented
from app.tui.screens import screen
from app.tui.screens.page import Page
from app.tui.screens.play_keys import KEYS, on_offer
from app.tui.widgets.board.games import LOOKS
from app.tui.widgets.board.keyboard import Keyboard
from app.tui.widgets.board.view import TileAt
from app.tui.widgets.canvas.caption import MessageLine, TitleBar
from app.tui.widgets.play_area.areas import SoloArea, WideArea, goes_across
from app.tui.widgets.play_area.contests import DuelArea, MatchArea
from core import GameError, Refusal
from core.history.reply_code import ReplyCode, mentions_code
from core.phrases import counted, listed

_PACE = 0.7  # seconds between the computer's guesses, when it makes several
_RETRY = 10  # seconds, when a server has no time for the computer


class PlayScreen(Page):
    BINDINGS = [*KEYS]

    def __init__(self, seat: Seat, news: str = "") -> None:
        super().__init__("-table -empty")
        self.game, self._news = seat.view.setup.game, news
        self._look = LOOKS[self.game]
        self._title, self._message = TitleBar(), MessageLine()
        self._said_rows = frozenset[int]()
        table = self._table_for(seat.view)
        self.table = table(seat, lambda guess: self.draft.put(guess), self._pick)
        self._open(seat)

    def _table_for(self, view: View) -> type[SoloArea]:
        if view.rival:
            return MatchArea if view.match else DuelArea
        return WideArea if goes_across(view) else SoloArea

    def _open(self, seat: Seat) -> None:
        seat.paced = True
        self.draft = Draft(seat.view.rules, self._edited)
        self._noting, self._noted = False, ""
        """Whether the keys make marks, in place of typing, and the last that did."""
        self._actions: set[str] = set()
        self.table.open(seat)

    @property
    def seat(self) -> Seat:
        """Of whoever has the keyboard."""
        return self.table.seat

    @property
    def view(self) -> View:
        """As it was last drawn."""
        return self.table.view

    def content(self) -> ComposeResult:
        yield from (self._title, self.table, self._message)

    def on_mount(self) -> None:
        self._countdown = self.set_interval(20, self._show, pause=True)
        self._begin()

    def _begin(self) -> None:
        record = self.seat.bench[0].view.record
        others = sum(other.id != self.seat.id for other in self.dealer.unfinished(self.game))
        kept = f"{counted(others, 'unfinished round')} kept for later" if others else ""
        self._show()
        self._await_computer()
        self._say(self._news or greeting(record, self.player.today) or kept)
        if len(self._news) > self.app.size.width:
            self.notify(self._news, severity="warning", timeout=20, markup=False)
        self._news = ""

    def on_screen_resume(self) -> None:
        if self._actions:  # the finder may have been used, or a setting changed
            self._show()

    # Typing

    @property
    def typing(self) -> Draft | None:
        return None if self.view.over or self.table.waiting else self.draft

    def type(self, character: str) -> bool:
        if self._noting and character.isalnum():
            self._note(character)
            return True
        if self._noting and (meant := accented(self.view.rules, self._noted, character)):
            self._note(self._noted * 2 + meant)  # twice more takes the plain letter's mark back
            return True
        if self.table.waiting and character.isalnum():
            raise Refusal(self.table.request)
        return super().type(character)

    def paste(self, text: str) -> None:
        if mentions_code(text):  # no guess looks like a code
            self.app.call_later(self.host.action_challenge, text)
        else:
            super().paste(text)

    def action_erase(self) -> None:
        self.draft.erase()

    def action_move(self, places: int) -> None:
        self.draft.move(places)

    def action_skip(self) -> None:
        if self.draft.row.cursor < self.view.rules.length:
            self.draft.move(1)

    def action_edge(self, end: str) -> None:
        """An open list has these keys until something is typed."""
        if self.draft.guess or not self.table.side.scroll(end):
            self.draft.go_to(0 if end == "home" else self.view.rules.length)

    def action_hold(self, place: int | None = None) -> None:
        self.draft.hold("".join(self.view.record.guesses[-1:]), place)

    def _pick(self, tile: TileAt) -> None:
        """A click chooses a place. On a peg that is chosen, or was last played, it holds."""
        if not self.typing:
            return
        holds, row = "hold" in self._actions, self.table.board_in_use.sheet.played
        again = tile.place == self.draft.row.cursor and self.draft.row.text[tile.place] != BLANK
        if tile.row == row and holds and again:
            self.action_hold()
        elif tile.row == row:
            self.draft.go_to(tile.place)
        elif tile.row == row - 1 and holds:
            self.action_hold(tile.place)

    def _edited(self) -> None:
        self.table.board_in_use.edit(self.draft.row)
        self._say()

    def refuse(self, error: GameError) -> None:
        self._show()  # the round may have moved on in another window
        if isinstance(error, TooBusy):
            self.set_timer(_RETRY, self._await_computer)
        else:
            self._await_computer()
        if isinstance(error, NeedsConfirming):
            self._say(f"{error}. Enter plays it anyway", "accent", error.rows)
            return
        self._say(str(error), "alert")
        if self.host.animated:
            self.table.board_in_use.shake()

    # Marks

    def action_mark(self) -> None:
        self._noting, self._noted = not self._noting, ""
        self._show()
        self._say()

    action_pencil = action_stop_noting = action_mark

    def _note(self, symbols: str) -> None:
        self._submit(MarkLetters(symbols))
        self._noted = symbols[-1]

    def on_keyboard_right_clicked(self, event: Keyboard.RightClicked) -> None:
        if self.view.has_notes and self.view.under_way:
            self.app.call_later(self._note, event.symbol)

    # Moves

    def _send(self, move: SeatMove) -> list[Event]:
        return self.host.submit(self.seat, move)

    def _submit(self, move: SeatMove) -> None:
        """Every move goes this way, and so does all that comes of it."""
        table, events = self.table, self._send(move)
        view, guessed = self.seat.view, {e.side for e in events if isinstance(e, Guessed)}
        if view.between_friends and isinstance(move, Guess):  # so that they can make their marks
            table.lingering = not view.round.won
        elif view.match and guessed - {view.side}:  # so that they can see their code broken
            table.lingering = not view.waiting
        table.lingering = table.lingering and view.under_way
        if isinstance(move, Choose | Guess):
            self.draft.next_row()
        if isinstance(move, Guess | GiveUp):
            self.stop_thinking("trap")
        for event in events:
            if isinstance(event, TrapWarning):
                self.think("trap", event.warning, lambda danger: self._say(danger, "accent"))
        self._show()
        self._say()

    def action_guess(self) -> None:
        board = self.table.board_in_use
        self._submit(Guess(self.draft.guess, careful=True))
        self._await_computer()
        self._say(self._look.remark(board.sheet.boards[0]) if self.view.under_way else "", "accent")
        if self.host.animated:
            board.reveal()

    def action_choose(self, draw: bool = False) -> None:
        self._submit(Choose(None if draw else self.draft.guess))
        self._await_computer()

    def action_draw(self) -> None:
        self.action_choose(draw=True)

    def _await_computer(self) -> None:
        if self.view.awaits_computer:
            self.think("rival", self.seat.pondering, self._computer_plays)

    def _computer_plays(self, _: object) -> None:
        self._submit(Wait(guesses=1))
        view = self.view
        if view.awaits_computer and self.host.animated:
            self.set_timer(_PACE, self._await_computer)
        else:
            self._await_computer()
        if view.remark and view.under_way and not self.table.side.shows_status:
            self._say(f"“{view.remark}”")

    def action_pass(self) -> None:
        """While the computer is still guessing, it only hurries it."""
        self.table.lingering = False
        self._submit(Wait())

    async def action_give_up(self) -> None:
        self.seat.require_under_way()
        give_up = partial(self._submit, GiveUp())
        await self.app.push_screen(screen("confirm", "Give up", self._cost_of_giving_up, give_up))

    @property
    def _cost_of_giving_up(self) -> str:
        return f"{self.table.forfeit}. If you only leave it, it is kept for later."

    def action_again(self) -> None:
        self._open(self.dealer.again(self.seat))
        self._begin()

    action_next_game = action_again

    # The side panel

    def action_hint(self) -> None:
        self.table.side.hint(self.think)
        self._show()

    def on_hint_panel_arrived(self) -> None:
        self._light()

    def action_count(self) -> None:
        self.seat.ask_count()
        self._show()

    def action_maths(self) -> None:
        self.table.side.toggle_maths()

    def action_list(self) -> None:
        self.table.side.toggle_list()
        self._show()

    def action_aid(self) -> None:
        self.table.side.next_aid()
        self._show()

    def action_scroll(self, way: str) -> None:
        if not self.table.side.scroll(way):
            for board in self.table.boards:
                board.scroll_rows({"up": -1, "down": 1}.get(way, 0))

    # Other screens

    async def action_find(self) -> None:
        await self.host.action_find(Finder.during(self.seat))

    async def action_review(self) -> None:
        await self.host.review(self.view.record)

    async def action_share(self) -> None:
        await self.host.share(self.view.record)

    @property
    def _replies(self) -> list[ReplyCode]:
        from app.session.history.friends import Friends  # not before the first frame

        return Friends(self.player).replies_to(self.view.record)

    async def action_compare(self) -> None:
        replies = self._replies
        await (self.host.compare(replies[0]) if replies else self.host.action_challenge())

    async def action_set_up(self) -> None:
        await self.host.set_up(self.seat.sequel)

    async def action_stats(self) -> None:
        await self.host.action_stats(self.view.record.variant)

    # Drawing

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action in self._actions

    def _say(self, text: str = "", ink: str = "muted", rows: frozenset[int] = frozenset()) -> None:
        """Without anything to say, what the keys are for just now."""
        if not text and self._noting:
            text, ink = self._look.noting, "accent"
        elif (request := self.table.request) and not (text and ink != "muted"):
            text, ink = request, "accent"
        elif not text and self.view.over and (replies := self._replies):
            text, ink = f"Press c to compare with {listed(r.name for r in replies)}", "accent"
        elif not text and self.view.under_way and not self.view.rounds[0].guesses:
            text, ink = typing_tip(self.view.rules) or self._look.legend, "muted"
        self._message.show(text, ink)
        self._said_rows = rows
        self._light()

    def _light(self) -> None:
        self.table.board_in_use.light(self._said_rows | self.table.side.hinted_rows)

    @property
    def _heading(self) -> tuple[str, str]:
        return self.game.title(), round_name(self.view.record)

    def _on_offer(self) -> set[str]:
        return on_offer(self.table, noting=self._noting)

    def _reckon(self) -> None:
        if self.host.analysing:
            self.table.side.reckon(self.think)

    def _show(self) -> None:
        view = (self.seat if self.table.lingering else self.seat.due).view
        self._noting = self._noting and view.under_way
        self.draft.masked = view.between_friends and view.choosing
        self.table.show(self.draft.row)
        status = self.table.result if view.over else self.table.progress
        self._title.show(*self._heading, f"assisted · {status}" if view.record.help else status)
        self._reckon()
        self.update_classes(self.table.page_classes, animate=False)
        self._light()
        if (actions := self._on_offer()) != self._actions:
            self._actions = actions
            self.refresh_bindings()
        if view.over and view.record.daily is not None:
            self._countdown.resume()
        else:
            self._countdown.pause()
        self.show_notice()
