"""A round of any game. Keys edit a draft, Enter plays it, and the play area is drawn again."""

from functools import partial
from typing import Literal

from textual.app import ComposeResult

from app.session.coach.finder import Finder
from app.session.play.any_seat import AnySeat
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
    UnknownWord,
    Wait,
)
from app.session.play.view import View
from app.text.languages import typing_tip
from app.text.rounds import round_name
from app.tui.draft import BLANK, Draft, with_accent
from app.tui.screens.play_keys import KEYS, Action, round_actions
from app.tui.screens.turning import Turning, TurningPage
from app.tui.widgets.board.games import look_for
from app.tui.widgets.board.keyboard import Keyboard
from app.tui.widgets.board.rows import TileAt
from app.tui.widgets.canvas.caption import MessageLine, TitleBar
from app.tui.widgets.play_area.areas import SoloArea, WideArea, needs_full_width
from app.tui.widgets.play_area.contests import DuelArea, MatchArea
from core import GameError, Refusal
from core.history.reply_code import mentions_code

_ROWS_TO_SCROLL = {"up": -1, "down": 1}


def area_type_for(view: View) -> type[SoloArea]:
    """Return the class of widget that lays out this round: a match, a duel or a solo round.

    A solo round with several boards, or with one large board, gets a wide layout.
    """
    if view.rival:
        return MatchArea if view.match else DuelArea
    return WideArea if needs_full_width(view) else SoloArea


class PlayScreen(TurningPage):
    """The base screen for playing a round: typing, moves, the side panel and messages.

    `LocalPlayScreen` extends it for a player's own rounds, and `LiveScreen` for a server's rooms. A
    subclass needs only the methods under "For subclasses", and must call `redraw` once mounted.
    """

    BINDINGS = [*KEYS]

    def __init__(self, seat: AnySeat, area_type: type[SoloArea]) -> None:
        """Make the screen for a seat's round. `area_type` is the widget class that lays it out."""
        super().__init__("-table -empty")  # CSS classes
        self.game = seat.view.setup.game
        self.title_bar = TitleBar()
        self.area = area_type(seat, self._use_hinted_guess, self._on_tile_clicked)
        self.message_line = MessageLine()
        self._look = look_for(self.game, seat.view.rules)
        self.help_look = self._look
        self._rows_in_message = frozenset[int]()
        """The rows of the board that the current message refers to, which are highlighted."""
        self.open_seat(seat)

    def content(self) -> ComposeResult:
        yield self.title_bar
        yield self.area
        yield self.message_line

    def on_screen_resume(self) -> None:
        """Redraw on returning from another page, which may have given help or changed a setting."""
        has_been_drawn = bool(self.offered_actions)  # the set is empty until the first `redraw`
        if has_been_drawn:
            self.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action in self.offered_actions

    @property
    def seat(self) -> AnySeat:
        """The seat of whoever has the keyboard."""
        return self.area.seat

    @property
    def view(self) -> View:
        """The round as it was last drawn."""
        return self.area.view

    # For subclasses: to call, and to extend

    def open_seat(self, seat: AnySeat) -> None:
        """Switch to a seat's round, with an empty row. It appears at the next `redraw`."""
        self.draft = Draft(seat.view.rules, self._show_draft)
        self.offered_actions: set[str] = set()
        """The actions that were on offer when the round was last drawn."""
        self._is_marking = False
        """Whether letter keys mark letters as in or out of the secret, instead of typing them."""
        self._last_marked = ""
        """The letter that was marked last, in case an accent for it is typed next."""
        self._turning = Turning()
        self.area.open(seat)

    def submit(self, move: SeatMove) -> None:
        """Make a move, and update the screen with its results. Every move goes through here.

        A move may give a trap warning, which says that more look-alike candidates are left than
        tries. Its text is worked out in the background.
        """
        events = self.send(move)
        self.area.paused_until_enter = self._should_pause(move, events)
        uses_up_typed_row = isinstance(move, Choose | Guess)
        if uses_up_typed_row:
            self.draft.start_next_row()
        outdates_trap_warning = isinstance(move, Guess | GiveUp)
        if outdates_trap_warning:
            self.stop_work("trap")
        for event in events:
            if isinstance(event, TrapWarning):
                self.start_work("trap", event.warning, partial(self.say, ink="accent"))
        self.redraw()
        self.say()  # restores the default message

    def redraw(self) -> None:
        """Bring the play area, the title and the footer up to date with the round."""
        # Of two friends at a keyboard, show the one whose turn it is. But during a pause, the one
        # who has just moved keeps the screen.
        seat = self.seat if self.area.paused_until_enter else self.seat.seat_to_move
        view = seat.view
        if not view.under_way:
            self._is_marking = False
        self._turning.follow(view.round.boards if view.under_way else ())
        self.area.turned_to = self._turning.board
        # Friends who share a keyboard mustn't see each other's secret as it is typed.
        self.draft.masked = view.at_one_keyboard and view.choosing
        self.area.show(self.draft.row)
        self._show_title(view)
        self.update_classes(self.area.page_classes, animate=False)
        self._highlight_rows()
        self._update_footer()
        self.show_notice()

    def say(self, text: str = "", ink: str = "muted", rows: frozenset[int] = frozenset()) -> None:
        """Show text on the message line in the style named `ink`, and highlight the given `rows`.

        With no text, the line shows the first default that applies: how to mark letters, what the
        round is waiting for, which board is turned to, or a tip before the first guess.
        """
        # Muted text is a minor remark, so a prompt such as "Your turn" is shown in its place.
        is_urgent = bool(text) and ink != "muted"
        waiting_prompt = self.area.request
        if self._is_marking and not text:
            self.message_line.show(self._look.marking_prompt, "accent")
        elif waiting_prompt and not is_urgent:
            self.message_line.show(waiting_prompt, "accent")
        elif not text and self._turning.board is not None:
            self.message_line.show(f"Turned to board {self._turning.board + 1}", "accent")
        elif not text and self._awaits_first_guess:
            self.message_line.show(typing_tip(self.view.rules) or self._look.legend)
        else:
            self.message_line.show(text, ink)
        self._rows_in_message = rows
        self._highlight_rows()

    # For subclasses: to override

    def send(self, move: SeatMove) -> list[Event]:
        """Submit a move to the seat, and return the events since that seat's previous move."""
        return self.seat.submit(move)

    def heading(self) -> tuple[str, str]:
        """Return the title bar's title, and the detail that follows it."""
        return self.game.title(), round_name(self.view.record)

    def actions_on_offer(self) -> set[str]:
        """Return the actions that keys may take just now."""
        actions: set[str] = set(round_actions(self.area, marking=self._is_marking))
        if Action.GUESS in actions and self.draft.guess == self.seat.unknown_word:
            actions.add(Action.GUESS_ANYWAY)
        return actions

    def cost_of_giving_up(self) -> str:
        """Return the warning that is shown when the player is asked to confirm giving up."""
        return f"{self.area.give_up_warning}. If you only leave it, it is kept for later."

    # Typing

    @property
    def typing(self) -> Draft | None:
        """The row that keys type into, or None if typing is disabled.

        It is disabled once the round is over. It is also disabled while waiting for the other side,
        or until the player presses Enter to go on to the next turn.
        """
        if self.view.over or self.area.blocks_typing:
            return None
        return self.draft

    def take_character(self, character: str) -> bool:
        """Type a character or, in marking mode, mark it on the keyboard.

        Return False if it wasn't used, so that its key goes to the bindings. A letter typed while
        the round is waiting raises a `Refusal` that says what it is waiting for.
        """
        if self._is_marking and self._mark_character(character):
            return True
        if self._turning.take(character):
            self._show_turning()
            return True
        if self.area.blocks_typing and character.isalnum():
            raise Refusal(self.area.request)
        return super().take_character(character)

    def paste(self, text: str) -> None:
        """Paste text into the row or, if it has a friend's code, open the prompt for codes."""
        if mentions_code(text):
            open_code_prompt = self.navigator.action_challenge
            self.app.call_later(open_code_prompt, text)
        else:
            super().paste(text)

    def refuse(self, error: GameError) -> None:
        """Say why a move wasn't made, and shake the row unless it only needs confirming."""
        self.redraw()  # the round may have moved on in another window
        if isinstance(error, NeedsConfirming):
            self.say(f"{error}. Enter plays it anyway", "accent", error.rows)
            return
        if isinstance(error, UnknownWord):
            self.say(self._offer_to_play_anyway(error), "alert")
        else:
            self.say(str(error), "alert")
        if self.navigator.animated:
            self.area.board_in_use.shake()

    def _offer_to_play_anyway(self, error: UnknownWord) -> str:
        """Return a refusal with its key. In a long one the key comes first, so it is never cut."""
        in_full = f"{error}. * plays it anyway, as help"
        if self.message_line.has_room_for(in_full):
            return in_full
        return f"* plays it as help. {error}"

    def action_erase(self) -> None:
        self.draft.erase()

    def action_move(self, places: int) -> None:
        self.draft.move(places)

    def action_skip(self) -> None:
        """Move the cursor on by a place, unless typing has filled the row."""
        # Typing the row's last letter leaves the cursor just past the end.
        is_cursor_in_row = self.draft.row.cursor < self.view.rules.length
        if is_cursor_in_row:
            self.draft.move(1)

    def action_go_to_edge(self, edge: Literal["home", "end"]) -> None:
        """Move the cursor to the start or the end of the row.

        If nothing is typed and the side panel has a list open, scroll that list instead.
        """
        if not self.draft.guess and self.area.side.scroll(edge):
            return
        self.draft.go_to(0 if edge == "home" else self.view.rules.length)

    def action_hold(self) -> None:
        """Keep the peg under the cursor in place for the next rows, or release it if it is held."""
        self.draft.toggle_hold_at_cursor(self._last_guess)

    @property
    def _last_guess(self) -> str:
        guesses = self.view.record.guesses
        return guesses[-1] if guesses else ""

    def _on_tile_clicked(self, tile: TileAt) -> None:
        """Handle a click on a tile of the board.

        A click in the row being typed moves the cursor there.

        Some games let a peg be held, so that it is filled in for the next guesses. In those, two
        clicks hold or release a peg: one on the peg under the cursor, and one on a peg of the
        previous guess.
        """
        if not self.typing:
            return
        can_hold = Action.HOLD in self.offered_actions
        draft_row = self.area.board_in_use.sheet.guess_count
        is_in_previous_guess = tile.row == draft_row - 1
        if tile.row == draft_row:
            typed = self.draft.row
            is_peg_under_cursor = tile.place == typed.cursor and typed.text[tile.place] != BLANK
            if can_hold and is_peg_under_cursor:
                self.action_hold()
            else:
                self.draft.go_to(tile.place)
        elif is_in_previous_guess and can_hold:
            self.draft.toggle_hold_from_guess(self._last_guess, tile.place)

    def _use_hinted_guess(self, guess: str) -> None:
        self.draft.replace(guess)

    # Turning to one of several boards

    def _show_turning(self) -> None:
        self.redraw()
        self.say()  # shows the default message, which names the board

    # Marking letters on the keyboard

    def action_mark(self) -> None:
        """Turn marking mode on or off.

        In that mode a letter key doesn't type. It notes on the keyboard that the player believes
        the letter to be in or out of the secret.
        """
        self._is_marking = not self._is_marking
        self._last_marked = ""
        self.redraw()
        self.say()  # shows the default message, which depends on the mode

    # Bindings are enabled by action name, so each set of keys needs its own name for this action.
    action_start_marking = action_mark
    action_stop_marking = action_mark

    def _mark_character(self, character: str) -> bool:
        """Handle a character typed in marking mode, and return whether it was used.

        A letter gets its next mark. An accent means that the previous key was meant as an accented
        letter, so the plain letter's mark is restored and the accented letter is marked instead.
        """
        if character.isalnum():
            self._mark(character)
            return True
        accented = with_accent(self.view.rules, self._last_marked, character)
        if not accented:
            return False
        # Marks cycle through three states, so marking the plain letter twice more restores it.
        plain = self._last_marked
        self._mark(plain + plain + accented)
        return True

    def _mark(self, symbols: str) -> None:
        """Advance the player's mark on each symbol by one step of the cycle out, in, unmarked."""
        self.submit(MarkLetters(symbols))
        self._last_marked = symbols[-1]

    def on_keyboard_right_clicked(self, event: Keyboard.RightClicked) -> None:
        """Advance the mark on a right-clicked key, in a game where keys are marked by hand."""
        if self.view.has_notes and self.view.under_way:
            # Going through the app's queue lets the app show any refusal that this raises.
            self.app.call_later(self._mark, event.symbol)

    # Moves

    def action_guess(self) -> None:
        # With `careful`, a repeat of an earlier guess isn't played until the player confirms it.
        self.play_guess(Guess(self.draft.guess, careful=True))

    def action_guess_anyway(self) -> None:
        self.play_guess(Guess(self.draft.guess, anyway=True))

    def play_guess(self, guess: Guess) -> None:
        """Play a guess, show any remark on its feedback, and animate its tiles."""
        board_widget = self.area.board_in_use
        self.submit(guess)
        if self.view.under_way:
            first_board_shown = board_widget.sheet.boards[0]  # it now includes the new guess
            self.say(self._look.remark(first_board_shown), "accent")
        if self.navigator.animated:
            board_widget.reveal()

    def action_choose_secret(self) -> None:
        """Make the row the secret that the other side must find."""
        self.submit(Choose(self.draft.guess))

    def action_draw_secret(self) -> None:
        """Choose a random secret for the opponent to find."""
        self.submit(Choose(None))

    def action_go_ahead(self) -> None:
        """Go on to the next turn. If the computer is still guessing, make it finish at once."""
        self.area.paused_until_enter = False
        self.submit(Wait())

    async def action_give_up(self) -> None:
        """Ask whether to give up, and do so if the player agrees."""
        from app.tui.screens.confirm import Confirm  # imported late, for a quicker start

        self.seat.require_under_way()
        give_up = partial(self.submit, GiveUp())
        await self.app.push_screen(Confirm("Give up", self.cost_of_giving_up(), give_up))

    def _should_pause(self, move: SeatMove, events: list[Event]) -> bool:
        """Whether the screen should stay on the side that just moved, until Enter is pressed.

        `events` are the move's results. The screen pauses in two cases:
        - One of two friends at a keyboard has guessed, and hasn't won.
        - In a match, the opponent has finished guessing.
        """
        view = self.seat.view
        if not view.under_way:
            return False
        if view.at_one_keyboard and isinstance(move, Guess):
            return not view.round.won  # so that they can mark letters before handing over
        sides_that_guessed = {event.side for event in events if isinstance(event, Guessed)}
        opponent_guessed = any(side != view.side for side in sides_that_guessed)
        if view.match and opponent_guessed:
            return not view.waiting  # so that the player can see how their code was broken
        return self.area.paused_until_enter  # any other move, such as a mark, changes nothing

    # The side panel

    def action_hint(self) -> None:
        """Have the side panel work out the next hint in the background, and show it."""
        self.area.side.advance_hint(self.start_work)
        self.redraw()

    def on_hint_panel_arrived(self) -> None:
        """Highlight the rows that a hint refers to, once the hint has been worked out."""
        self._highlight_rows()

    def action_show_count(self) -> None:
        """Show how many candidates are left, in a round that hides it."""
        self.seat.ask_count()
        self.redraw()

    def action_toggle_maths(self) -> None:
        self.area.side.toggle_maths()

    def action_toggle_list(self) -> None:
        self.area.side.toggle_list()
        self.redraw()

    def action_next_aid(self) -> None:
        """Show the side panel's next aid to deduction."""
        self.area.side.next_aid()
        self.redraw()

    def action_scroll(self, direction: Literal["up", "down", "page_up", "page_down"]) -> None:
        """Scroll the side panel if it can be scrolled, and otherwise the boards."""
        if self.area.side.scroll(direction):
            return
        rows = _ROWS_TO_SCROLL.get(direction, 0)  # the page keys don't move the boards
        for board in self.area.boards:
            board.scroll_rows(rows)

    # Other screens

    async def action_find(self) -> None:
        await self.navigator.action_find(Finder.for_seat(self.seat))

    async def action_review(self) -> None:
        await self.navigator.review(self.view.record)

    async def action_share(self) -> None:
        await self.navigator.share(self.view.record)

    async def action_stats(self) -> None:
        await self.navigator.action_stats(self.view.record.variant)

    # Drawing

    @property
    def _awaits_first_guess(self) -> bool:
        return self.view.under_way and not self.view.rounds[0].guesses

    def _show_draft(self) -> None:
        """Repaint the row being typed, and reset the message line to its default."""
        self.area.board_in_use.edit(self.draft.row)
        if Action.GUESS_ANYWAY in self.offered_actions:  # it is only for the refused word
            self._update_footer()
        self.say()

    def _show_title(self, view: View) -> None:
        """Show the round's name in the title bar, with its progress or its result."""
        title, detail = self.heading()
        status = self.area.result if view.over else self.area.progress
        if view.record.help:
            status = f"assisted · {status}"
        self.title_bar.show(title, detail, status)

    def _highlight_rows(self) -> None:
        """Highlight the rows of the board that the current message or hint refers to."""
        self.area.board_in_use.highlight_rows(self._rows_in_message | self.area.side.hinted_rows)

    def _update_footer(self) -> None:
        """Work out which actions are on offer, and show their keys if they have changed."""
        actions = self.actions_on_offer()
        if actions != self.offered_actions:
            self.offered_actions = actions
            self.refresh_bindings()
