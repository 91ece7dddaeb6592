"""Mastermind adds holding: pegs of the last guess that stay in place for the rows after it."""

from app.play import Play
from app.screens.noting import NotingScreen, noting_keys


class MastermindScreen(NotingScreen):
    BINDINGS = noting_keys("Hold")
    how = "Holding: a place's number keeps its last peg, or lets it go"

    def __init__(self, play: Play) -> None:
        self._held: dict[int, str] = {}
        super().__init__(play)

    def start(self, play: Play) -> None:
        self._held = {}
        super().start(play)

    @property
    def room(self) -> int | None:
        room = super().room
        return room and room - len(self._held)

    @property
    def row(self) -> str:
        typed = iter(self.draft)
        return "".join(self._held.get(n) or next(typed, " ") for n in range(self.rules.length))

    def put(self, guess: str) -> None:
        self._held = {}
        super().put(guess)

    def note(self, character: str) -> None:
        guesses, place = self.play.record.guesses, "123456".find(character)
        if not guesses:
            self.say("Play a row first: holding keeps its pegs for the next", "alert")
        elif place in range(self.rules.length):
            if not self._held.pop(place, None):
                self._held[place] = guesses[-1][place]
            self.edit(self.draft[: self.room])
