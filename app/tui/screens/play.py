"""A round of any game. Keys edit a draft; Enter plays it; the table redraws from the round."""

from textual.app import ComposeResult

from app.session.play.duel import DuelPlay
from app.session.play.sitting import Doubt, Play
from app.text.languages import typing_tip
from app.text.rounds import greeting, round_name, rows_named
from app.tui.draft import BLANK, Draft, accented
from app.tui.screens.page import Page
from app.tui.screens.play_keys import KEYS, on_offer
from app.tui.widgets.board.games import LOOKS
from app.tui.widgets.board.keyboard import Keyboard
from app.tui.widgets.board.view import TileAt
from app.tui.widgets.canvas.caption import MessageLine, TitleBar
from app.tui.widgets.table.tables import SoloTable, WideTable, goes_across
from core import GameError, Refusal
from core.phrases import counted

_PACE = 0.7  # seconds between the computer's guesses, when it makes several


class PlayScreen(Page):
    BINDINGS = [*KEYS]

    def __init__(self, play: Play, news: str = "") -> None:
        super().__init__("-table -empty")
        self.game, self._news = play.record.setup.game, news
        self._look = LOOKS[self.game]
        self._title, self._message = TitleBar(), MessageLine()
        self.table = _table_for(play)(play, lambda guess: self.draft.put(guess), self._pick)
        self._open(play)

    def _open(self, play: Play) -> None:
        self.play, self._duel = play, play if isinstance(play, DuelPlay) else None
        self.draft = Draft(play.rules, self._edited)
        self._noting, self._noted = False, ""
        """Whether the keys make marks, in place of typing, and the last that did."""
        self._actions: set[str] = set()
        self.table.open(play)

    def content(self) -> ComposeResult:
        yield from (self._title, self.table, self._message)

    def on_mount(self) -> None:
        self._countdown = self.set_interval(20, self._show, pause=True)
        self._begin()

    def _begin(self) -> None:
        record = self.play.record
        others = sum(other.id != record.id for other in self.dealer.unfinished(self.game))
        kept = f"{counted(others, 'unfinished round')} kept for later" if others else ""
        self._next_turn()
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
        return None if self.play.record.over or self.table.waiting else self.draft

    def type(self, character: str) -> bool:
        if self._noting and character.isalnum():
            self._note(character)
            return True
        if self._noting and (meant := accented(self.play.rules, self._noted, character)):
            self._note(self._noted * 2 + meant)  # twice more takes the plain letter's mark back
            return True
        if self.table.waiting and character.isalnum():
            raise Refusal(self.table.request)
        return super().type(character)

    def action_erase(self) -> None:
        self.draft.erase()

    def action_move(self, places: int) -> None:
        self.draft.move(places)

    def action_skip(self) -> None:
        if self.draft.row.cursor < self.play.rules.length:
            self.draft.move(1)

    def action_edge(self, end: str) -> None:
        """An open list has these keys until something is typed."""
        if self.draft.guess or not self.table.side.scroll(end):
            self.draft.go_to(0 if end == "home" else self.play.rules.length)

    def action_hold(self, place: int | None = None) -> None:
        self.draft.hold("".join(self.play.record.guesses[-1:]), place)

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
        self._next_turn()  # the round may have moved on in another window
        if isinstance(error, Doubt):
            self._say(f"{error}. Enter plays it anyway", "accent")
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
        self.play.mark(symbols)
        self._noted = symbols[-1]
        self._show()
        self._say()

    def on_keyboard_right_clicked(self, event: Keyboard.RightClicked) -> None:
        if self.play.has_notes and self.play.under_way:
            self.app.call_later(self._note, event.symbol)

    # Moves

    def action_guess(self) -> None:
        board = self.table.board_in_use
        self.stop_thinking("trap")
        self.play.guess(self.draft.guess, careful=True)
        self.draft.next_row()
        if warning := self.play.trap_warning():
            self.think("trap", warning, lambda danger: self._say(danger, "accent"))
        self._next_turn()
        self._say(self._look.remark(board.sheet.boards[0]) if self.play.under_way else "", "accent")
        if self.host.animated:
            board.reveal()

    def action_choose(self, draw: bool = False) -> None:
        if self._duel:
            self._duel.choose(None if draw else self.draft.guess)
            self.draft.next_row()
            self._next_turn()
            self._say()

    def action_draw(self) -> None:
        self.action_choose(draw=True)

    def _next_turn(self) -> None:
        if self._duel and self._duel.computer_to_play:
            self.think("rival", self._duel.ponder, self._computer_plays)
        self._show()

    def _computer_plays(self, _: object) -> None:
        if duel := self._duel:
            duel.computer_guesses()
            if duel.computer_to_play and self.host.animated:
                self._show()
                self.set_timer(_PACE, self._next_turn)
            else:
                self._next_turn()
            if self.table.request:
                self._say()
            elif duel.remark and duel.under_way and not self.table.side.shows_status:
                self._say(f"“{duel.remark}”")

    def action_pass(self) -> None:
        """While the computer is still guessing, it only hurries it."""
        if duel := self._duel:
            if duel.lingering:
                duel.pass_turn()
            else:
                duel.let_computer_play()
            self._show()
            self._say()

    async def action_give_up(self) -> None:
        from app.tui.screens.confirm import Confirm  # dialogs load after the first frame

        def give_up() -> None:
            self.stop_thinking("trap")
            self.play.give_up()
            self._show()
            self._say()

        self.play.require_under_way()
        question = f"{self.table.forfeit}. If you only leave it, it is kept for later."
        await self.app.push_screen(Confirm("Give up", question, give_up))

    def action_again(self) -> None:
        self._open(self.dealer.again(self.play))
        self._begin()

    action_next_game = action_again

    # The side panel

    def action_hint(self) -> None:
        self.table.side.hint(self.think)
        self._show()

    def on_hint_panel_arrived(self) -> None:
        self._light()

    def action_count(self) -> None:
        self.play.ask_count()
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
        from app.session.coach.finder import Finder

        await self.host.action_find(Finder.during(self.play))

    async def action_review(self) -> None:
        await self.host.review(self.play.record)

    async def action_share(self) -> None:
        await self.host.share(self.play.record)

    async def action_set_up(self) -> None:
        await self.host.set_up(self.play.sequel)

    async def action_stats(self) -> None:
        await self.host.action_stats(self.play.record.variant)

    # Drawing

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action in self._actions

    def _say(self, text: str = "", ink: str = "muted") -> None:
        """Without anything to say, what the keys are for just now."""
        if not text and self._noting:
            text, ink = self._look.noting, "accent"
        elif (request := self.table.request) and not (text and ink != "muted"):
            text, ink = request, "accent"
        elif not text and self.play.under_way and not self.play.record.guesses:
            text, ink = typing_tip(self.play.rules) or self._look.legend, "muted"
        self._message.show(text, ink)
        self._light()

    def _light(self) -> None:
        named = rows_named(f"{self._message.text} {self.table.side.hint_text}")
        self.table.board_in_use.light(named)

    def _show(self) -> None:
        play, record, duel = self.play, self.play.record, self._duel
        self._noting = self._noting and play.under_way
        self.draft.masked = bool(duel and duel.between_friends and duel.choosing is not None)
        self.table.show(self.draft.row)
        status = self.table.result if record.over else self.table.progress
        status = f"assisted · {status}" if record.help else status
        self._title.show(self.game.title(), round_name(record), status)
        side = self.table.side
        if self.host.analysing:
            side.reckon(self.think)
        classes = {"-over": record.over, "-asked": side.asked, "-empty": side.empty}
        self.update_classes(classes, animate=False)
        self._light()
        if (actions := on_offer(self.table, noting=self._noting)) != self._actions:
            self._actions = actions
            self.refresh_bindings()
        if record.over and record.daily is not None:
            self._countdown.resume()
        else:
            self._countdown.pause()
        self.show_notice()


def _table_for(play: Play) -> type[SoloTable]:
    if not play.record.rival:
        return WideTable if goes_across(play) else SoloTable
    from app.tui.widgets.table.contests import DuelTable, MatchTable

    return MatchTable if play.record.setup.is_match else DuelTable
