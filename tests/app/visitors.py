"""Visitors to a server, with both sides of each visit in the test's own process."""

import pickle

from app.session.play.moves import Choose, GiveUp, Guess
from app.session.rooms.attendance import Attendance
from app.session.rooms.export import ExportOrder
from app.session.rooms.visit import Visit
from core import Game, GameError
from tests.histories import PeekingDealer


def _through_a_pipe(value):
    return pickle.loads(pickle.dumps(value))


class _InAnotherProcess:
    """Passes calls on to an object as a pipe would, so that the two sides share no value."""

    def __init__(self, target):
        self._target = target

    def __getattr__(self, name):
        def call(*arguments):
            try:
                return _through_a_pipe(getattr(self._target, name)(*_through_a_pipe(arguments)))
            except GameError as refusal:
                raise _through_a_pipe(refusal) from None

        return call


class Visitor(Visit):
    """Both sides of a visit, with a method for each step that a test takes."""

    def __init__(self, state, key):
        self._state = state
        self._attendance = Attendance(state, key, announce=self.look_again)
        arrival = _through_a_pipe(self._attendance.arrival)
        super().__init__(arrival, _InAnotherProcess(self._attendance), state.pool.clock)

    def end(self):
        """End the visit, and return what the server says of their games."""
        super().end()
        return self.be_killed()

    def be_killed(self):
        """End the visit without a word from their own side."""
        return self._attendance.end(is_stopping=False)

    @property
    def room(self):
        """Their room itself, which only the server has."""
        return self._state.rooms.room_of(self.id)

    @property
    def seat(self):
        return self.room_seat()

    def open_room(self, setup):
        self.ask_server().open_room(setup)

    def join(self, code):
        self.ask_server().join(code)

    @property
    def wins(self):
        """The score in their room, by name."""
        return {person.name: person.wins for person in self.room_view.people}

    @property
    def history(self):
        return self.player.history

    @property
    def scores(self):
        """The score of each finished round in their history."""
        return [record.score for record in self.history.finished()]

    def get_ready(self):
        self.ask_server().toggle_ready()

    def sit_out(self):
        self.ask_server().sit_out()

    def choose_next(self, game, **options):
        self.ask_server().choose_next(self.room_setup(game).changed(**options))

    def say(self, text):
        self.ask_server().say(text)

    @property
    def chat(self):
        """The text of each line that they can read."""
        return [line.text for line in self.room_view.chat]

    @property
    def notices(self):
        return self.ask_server().read_notices()

    def go_on_without_them(self):
        self.ask_server().go_on()

    def leave(self):
        self.ask_server().leave()

    def choose(self, secret):
        self.seat.submit(Choose(secret))

    def guess(self, *guesses):
        for guess in guesses:
            self.seat.submit(Guess(guess))

    def give_up(self):
        self.seat.submit(GiveUp())

    def win_the_daily(self, *misses):
        """Play today's Wordle outside any room, and return its record."""
        seat = PeekingDealer(self.player).daily(Game.WORDLE)
        for guess in (*misses, *seat.record.secrets):
            self.submit(seat, Guess(guess))
        return seat.record


def export(state, key, *, csv=False):
    """Return the `ExportResult` for a key, or raise the reason that it has no file."""
    order = ExportOrder.for_key(state, key, csv=csv)
    result = _through_a_pipe(order).carry_out(state.pool.clock)
    order.charge(state, result)
    if result.data is None:
        raise GameError(result.message)
    return result
