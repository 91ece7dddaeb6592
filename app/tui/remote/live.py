"""A round in a room: the usual play area, which also follows what the others do."""

from dataclasses import replace
from math import inf
from time import monotonic

from textual.app import ComposeResult

from app.session.history.friends import Friends
from app.session.play.moves import Event, SeatMove, Wait
from app.session.rooms.room_seat import RoomSeat
from app.session.rooms.room_view import RoomView
from app.text.rooms import contest_name
from app.tui.remote import prompts
from app.tui.remote.finish import Finish
from app.tui.remote.page import ROOM_KEYS, RoomPage
from app.tui.remote.race import RaceArea, race_area_for
from app.tui.screens.page import key
from app.tui.screens.play import PlayScreen, area_type_for
from app.tui.screens.play_keys import KEYS, Action
from core.phrases import listed

_SECONDS_TO_STOP_TYPING = 1.5

# The footer needs the place of the statistics' key for the room's own.
_ROUND_KEYS = [
    replace(binding, show=False) if binding.action == Action.STATS else binding for binding in KEYS
]


class LiveScreen(PlayScreen, RoomPage, inherit_bindings=False):
    """A player's page, which stays open from game to game for as long as the set-up is the same."""

    BINDINGS = [*_ROUND_KEYS, *ROOM_KEYS, key("k", "keep_results")]

    def __init__(self, seat: RoomSeat, view: RoomView) -> None:
        self.room_view = view
        is_race = seat.view.rival is None
        area_type = race_area_for(seat.view) if is_race else area_type_for(seat.view)
        super().__init__(seat, area_type)
        self._finish = Finish()
        self._finish.display = False
        self._game_number = view.game
        self._prompt_shown = ""
        """What `_room_prompt` was when the message line was last set."""
        self._ignores_typing_until = -inf

    def content(self) -> ComposeResult:
        yield self.title_bar
        yield self.area
        yield self._finish
        yield self.message_line
        yield self.chat_and_clock

    def on_mount(self) -> None:
        self.redraw()
        self.say()

    def on_screen_resume(self) -> None:
        self.app.clear_notifications()  # they have come to see what the room was waiting for

    # Following the room

    def can_follow(self, view: RoomView) -> bool:
        return super().can_follow(view) and view.seated

    def follow(self, view: RoomView) -> None:
        self.room_view = view
        was_cut_off_mid_word = self.draft.guess and self.typing and not view.playing
        if was_cut_off_mid_word:
            self._ignores_typing_until = monotonic() + _SECONDS_TO_STOP_TYPING

        if view.game != self._game_number:
            self._begin_next_game()
        elif view.playing and self._rival_has_moved():
            self.submit(Wait())  # which announces their move
        elif isinstance(self.area, RaceArea) and self._only_others_have_moved():
            self.area.follow(view.racers)  # this comes with each of their guesses, so must be quick
        else:
            self.redraw()
            if self._room_prompt != self._prompt_shown:
                self.say()

    def _begin_next_game(self) -> None:
        seat = self.visit.room_seat()
        if seat is None:
            return  # they have lost it this moment, and that news is on its way
        self.stop_work("ledger", "trap")
        self._game_number = self.room_view.game
        self.open_seat(seat)
        self.redraw()
        self.say()

    def _rival_has_moved(self) -> bool:
        """Whether there is a move to announce, even if a redraw has happened to show it already."""
        if self.view.rival is None:
            return False
        assert isinstance(self.seat, RoomSeat)
        return self.seat.has_new_events or self.seat.view != self.view

    def _only_others_have_moved(self) -> bool:
        """Whether the racer's own board, message and keys are all up to date."""
        return (
            self.view.under_way
            and self._room_prompt == self._prompt_shown
            and self.actions_on_offer() == self.offered_actions
        )

    # Playing

    def send(self, move: SeatMove) -> list[Event]:
        events = super().send(move)
        self.room_view = self.visit.room_view or self.room_view
        return events

    def take_character(self, character: str) -> bool:
        """Swallow the rest of a word that the game's end cut off, or it would be commands."""
        if not self.typing and monotonic() < self._ignores_typing_until:
            return True
        return super().take_character(character)

    def actions_on_offer(self) -> set[str]:
        offered = super().actions_on_offer() | self.room_actions
        if self.view.round.won:  # a duellist who waits for the last reply has nothing to give up
            offered.discard(Action.GIVE_UP)
        if self.room_view.games_to_keep:
            offered.add("keep_results")
        return offered

    def action_keep_results(self) -> None:
        """Put the other racers' games into the player's league."""
        self.room_view = self.visit.room_view or self.room_view  # somebody may have been forgotten
        others = self.room_view.games_to_keep
        if others:
            Friends(self.player).keep_race(self.view.record, others)
            self.say(f"Kept in your league: {listed(game.name for game in others)}", "good")

    def cost_of_giving_up(self) -> str:
        view = self.view
        if view.match:
            return f"{self.area.give_up_warning}."
        if view.record.rival:
            return f"You resign, and {view.record.rival.name} wins the duel."
        secret = view.rules.secret_name
        return f"{self.area.give_up_warning}, and you see the {secret} only when the race is over."

    # Drawing

    def heading(self) -> tuple[str, str]:
        return contest_name(self.room_view.setup), prompts.room_details(self.room_view)

    @property
    def _room_prompt(self) -> str:
        """What there is to say of the room, or "" to leave the message line to the round."""
        view = self.room_view
        if hold_up := prompts.hold_up(view):
            return hold_up
        if view.games_to_keep:  # the footer has no room for this key
            return f"{prompts.between_games(view)} · k keeps the results"
        if not view.playing:
            return prompts.between_games(view)
        if self.view.finished and view.awaited:
            return f"Waiting for {listed(view.awaited)} to finish"
        return ""

    def say(self, text: str = "", ink: str = "muted", rows: frozenset[int] = frozenset()) -> None:
        self._prompt_shown = self._room_prompt
        if self._prompt_shown and not text:
            self.message_line.show(self._prompt_shown, "accent")
        else:
            super().say(text, ink, rows)

    def redraw(self) -> None:
        super().redraw()
        self.chat_and_clock.redraw()
        if isinstance(self.area, RaceArea):
            self._show_race(self.area)
        else:
            self.area.side.start_ledger(self.start_work)

    def _show_race(self, area: RaceArea) -> None:
        """Show the board beside the others' progress or, once it is finished, everybody's games."""
        area.display = not self.view.finished
        self._finish.display = self.view.finished
        if self.view.finished:
            self._finish.show(self.room_view, self.view.rules, self.view.record.secrets)
        else:
            area.follow(self.room_view.racers)
