"""Training, a puzzle at a time."""

from typing import TYPE_CHECKING

from app.plain import lines
from app.plain.activity import Command, Lines, Prompt
from app.session.coach.finder import Finder
from app.session.work import Stop
from core import GameError

if TYPE_CHECKING:
    from app.session.coach.training import Puzzle, Trainer


class Training:
    def __init__(self, trainer: "Trainer", stop: Stop) -> None:
        self._trainer, self._stop = trainer, stop
        self.setup, self.finder = trainer.setup, Finder(trainer.setup.language)
        self._puzzle: Puzzle | None = None
        self.commands = {
            "skip": Command(lambda _: self.begin(), "another puzzle"),
            "board": Command(lambda _: self.recap(), "the puzzle again"),
        }

    @property
    def prompt(self) -> Prompt:
        return Prompt("Your guess: " if self._puzzle else "Command: ")

    def introduce(self) -> Lines:
        trainer = self._trainer
        yield f"\nTraining: {trainer.game.title()}. Your rating is {trainer.rating.points:.0f}."
        yield "It is the guess that is judged, and not what comes of it."

    def begin(self) -> Lines:
        self._puzzle = None
        try:
            [self._puzzle] = self._trainer.deal(self._stop)
        except GameError as error:
            yield f"{error}. !train mixed has drills."
        yield from self.recap()

    def recap(self) -> Lines:
        if puzzle := self._puzzle:
            yield f"\n{puzzle.title}."
            yield from lines.replay(self.setup.game, [puzzle.board], "After")
            if puzzle.shows_candidates:
                yield from lines.candidates([puzzle.board])
            yield puzzle.task

    def take(self, text: str) -> Lines:
        if self._puzzle:
            [result] = self._trainer.attempt(self._puzzle, text)(self._stop)
            yield f"{result.word}. {result.text}"
            if result.change:
                yield f"Your rating is {self._trainer.rating.points:.0f} ({result.change:+})."
        yield from self.begin()
