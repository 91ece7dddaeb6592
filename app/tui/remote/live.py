"""A round in a room: the usual play area, which also follows what the others do."""

from math import inf
from time import monotonic

from textual.app import ComposeResult

from app.session.play.moves import Event, SeatMove, Wait
from app.session.rooms.room_seat import RoomSeat
from app.session.rooms.room_view import RoomView
from app.text.rooms import contest_name, room_traits
from app.tui.remote.finish import Finish
from app.tui.remote.page import ROOM_KEYS, RoomPage
from app.tui.remote.race import RaceArea, race_area_for
from app.tui.screens.play import PlayScreen, area_type_for
from app.tui.screens.play_keys import KEYS, Action
from core.phrases import listed

_DEAF = 1.5  # seconds


class LiveScreen(PlayScreen, RoomPage, inherit_bindings=False):
    BINDINGS = [*KEYS, *ROOM_KEYS]

    def __init__(self, seat: RoomSeat, view: RoomView) -> None:
        self.room_view = view
        self._cut_short = -inf
        super().__init__(
            seat, area_type_for(seat.view) if seat.view.rival else race_area_for(seat.view)
        )
        self._finish = Finish()
        self._finish.display = False

    def content(self) -> ComposeResult:
        yield from (self.title_bar, self.area, self._finish, self.message_line)

    def on_mount(self) -> None:
        self._begin()

    def send(self, move: SeatMove) -> list[Event]:
        events = super().send(move)
        self.room_view = self.visit.room_view or self.room_view
        return events

    def _begin(self) -> None:
        self._game = self.room_view.game
        self._said = ""
        self.redraw()
        self.say()

    def follow(self, view: RoomView) -> None:
        self.room_view = view
        if self.draft.guess and self.typing and not view.playing:
            self._cut_short = monotonic()
        if view.game != self._game and (seat := self.visit.room_seat()):
            self.stop_work("ledger", "trap")
            self.open_seat(seat)
            self._begin()
        elif self.view.rival and view.playing and self._rival_has_moved():
            self.submit(Wait())
        elif isinstance(self.area, RaceArea) and self.view.under_way and self._is_current():
            self.area.follow(view.racers)  # and no more: it comes with each of their guesses
        else:
            self.redraw()
            if self._news_of_room != self._said:
                self.say()

    def _rival_has_moved(self) -> bool:
        """Whether there is a move to announce, even if a redraw has happened to show it already."""
        assert isinstance(self.seat, RoomSeat)
        return self.seat.has_new_events or self.seat.view != self.view

    def take_character(self, character: str) -> bool:
        """The rest of a word mustn't be taken for commands, when the other side ends the game."""
        if not self.typing and monotonic() < self._cut_short + _DEAF:
            return True
        return super().take_character(character)

    def cost_of_giving_up(self) -> str:
        view = self.view
        if view.match:
            return f"{self.area.give_up_warning}."
        if view.record.rival:
            return f"You resign, and {view.record.rival.name} wins the duel."
        secret = view.rules.secret_name
        return f"{self.area.give_up_warning}, and you see the {secret} only when the race is over."

    def _is_current(self) -> bool:
        return self._news_of_room == self._said and self.actions_on_offer() == self.offered_actions

    def on_screen_resume(self) -> None:
        self.app.clear_notifications()  # they have come to see what the room was waiting for

    # Drawing

    def heading(self) -> tuple[str, str]:
        view = self.room_view
        parts = f"room {view.code}", room_traits(view.setup), self.score
        return contest_name(view.setup), " · ".join(filter(None, parts))

    def actions_on_offer(self) -> set[str]:
        offered = super().actions_on_offer() | self.room_actions
        if self.view.round.won:  # a duellist who waits for the last reply has nothing to give up
            offered.discard(Action.GIVE_UP)
        return offered

    @property
    def _news_of_room(self) -> str:
        view = self.room_view
        if view.playing or self.hold_up:
            racing = view.awaited if self.view.finished else []
            return self.hold_up or (f"Waiting for {listed(racing)} to finish" if racing else "")
        others = [person for person in view.people if not person.you]
        if not others:
            left = "The others have left" if view.racers[2:] else "Your friend has left"
            return f"{left}. Anybody can join with the code {view.code}"
        if not any(person.present for person in others):
            return f"{_are([person.name for person in others])} away, and can come back"
        what = "the next game" if self.view.over and self.view.has_next_game else "a rematch"
        if ready := [person.name for person in view.people if person.ready]:
            return f"{_are(ready)} ready. Press Enter for {what}"
        return f"Press Enter for {what}"

    def say(self, text: str = "", ink: str = "muted", rows: frozenset[int] = frozenset()) -> None:
        self._said = self._news_of_room
        if self._said and not text:
            self.message_line.show(self._said, "accent")
        else:
            super().say(text, ink, rows)

    def redraw(self) -> None:
        super().redraw()
        self._start_ledger()
        if isinstance(self.area, RaceArea):
            self.area.display = not self.view.finished
            self._finish.display = self.view.finished
            if self.view.finished:
                self._finish.show(self.room_view, self.view.rules, self.view.record.secrets)
            else:
                self.area.follow(self.room_view.racers)

    def _start_ledger(self) -> None:
        if not isinstance(self.area, RaceArea):
            self.area.side.start_ledger(self.start_work)


def _are(names: list[str]) -> str:
    return f"{listed(names)} {'are' if names[1:] else 'is'}"
