"""Training, a puzzle at a time."""

from app.plain import lines
from app.plain.activity import Command, Lines, Prompt
from app.session.coach.finder import Finder
from app.session.coach.puzzle import Puzzle
from app.session.coach.training import Trainer
from app.session.work import Stop
from app.text.figures import clock
from app.text.puzzles import kind_name
from app.text.rounds import game_name
from core import Game, GameError

_GROUPS, _WORDS, _POINTS = 8, 12, 12


class Training:
    def __init__(self, trainer: Trainer, stop: Stop) -> None:
        self._trainer, self._stop = trainer, stop
        self.setup, self.finder = trainer.setup, Finder(trainer.setup.language)
        self._puzzle: Puzzle | None = None
        self._answered: Puzzle | None = None
        self._step = 0
        self.commands = {
            "hint": Command(self._hint, "a hint, which halves what the puzzle is worth"),
            "giveup": Command(self._give_up, "the answer; it counts as a miss"),
            "skip": Command(self._give_up, "the same"),
            "step": Command(self._next_step, "the next guess of the last answer's line"),
            "board": Command(lambda _: self.recap(), "the puzzle again"),
            "rating": Command(self._rating, "how your rating has moved"),
        }
        if trainer.game is not Game.WORDLE:
            self.commands["mark"] = Command(self._mark, "step through out and in", "LETTERS")

    @property
    def prompt(self) -> Prompt:
        if not self._puzzle:
            return Prompt("Enter for more: ")
        left = self._trainer.time_left
        asked = "Your answer: " if self._puzzle.is_naming else "Your guess: "
        return Prompt(asked if left is None else f"{clock(left)} left. {asked}")

    def introduce(self) -> Lines:
        trainer = self._trainer
        name = f"{game_name(trainer.setup)}, {kind_name(trainer.kind, trainer.habit)}"
        yield f"\nTraining: {name}. Your rating is {trainer.rating:.0f}."
        yield "Your guess is judged, and not your luck. !hint helps, and !giveup shows the answer."

    def begin(self) -> Lines:
        self._puzzle = None
        try:
            [self._puzzle] = self._trainer.deal(self._stop)
        except GameError as error:
            yield f"{error}. !train mixed has more puzzles."
        yield from self.recap()

    def recap(self) -> Lines:
        if puzzle := self._puzzle:
            yield f"\n{puzzle.title}."
            yield from lines.replay(self.setup.game, [puzzle.board], "After")
            yield from [puzzle.board.rules.capital(" ".join(puzzle.shown))] if puzzle.shown else ()
            yield puzzle.task

    def take(self, text: str) -> Lines:
        if not (puzzle := self._puzzle):
            yield from self.begin()
            return
        if self._trainer.time_left is None or not self._trainer.over:
            rows, named = len(puzzle.board.clues), len(puzzle.named)
            puzzle.answer(text)
            for clue in puzzle.board.clues[rows:]:
                yield lines.clue(self.setup.game, puzzle.board.rules, clue)
            yield from ["Yes. Any more?"] if len(puzzle.named) > named and not puzzle.over else ()
        yield from self._report(puzzle)

    def _report(self, puzzle: Puzzle) -> Lines:
        trainer, rushing = self._trainer, self._trainer.time_left is not None
        if puzzle.over:
            yield f"{'Right' if puzzle.solved else 'Missed'}. {puzzle.said.text}"
            self._answered, self._step = puzzle, 0
            yield from self._next_step("") if puzzle.line and not rushing else ()
            if puzzle.change:
                yield f"Your rating is {trainer.rating:.0f} ({puzzle.change:+})."
        elif not (rushing and trainer.over):
            said = puzzle.said.text
            yield from filter(None, [f"Not quite. {said} Try again." if puzzle.missed else said])
            return
        if trainer.over:
            self._puzzle = None
            yield f"\n{trainer.summary}"
        else:
            yield from self.begin()

    def _open(self) -> Puzzle:
        if not self._puzzle:
            raise GameError("There is no puzzle just now")
        return self._puzzle

    def _hint(self, _: str) -> Lines:
        self._open().hint()
        yield self._open().hints[-1].text

    def _give_up(self, _: str) -> Lines:
        self._open().give_up()
        return self._report(self._open())

    def _mark(self, text: str) -> Lines:
        (puzzle := self._open()).mark(text)
        yield lines.notes(puzzle.notes, puzzle.board.rules)

    def _next_step(self, _: str) -> Lines:
        if not (puzzle := self._answered) or self._step == len(puzzle.line):
            raise GameError("There is no more of an answer to step through")
        rules, (guess, after) = puzzle.board.rules, puzzle.line[self._step]
        groups, self._step = puzzle.groups(self._step), self._step + 1
        yield f"The coach plays {rules.capital(guess)}:"
        for group in groups[:_GROUPS]:
            words = rules.capital(" ".join(group.words[:_WORDS])) + " …" * (group.size > _WORDS)
            yield f"  {rules.format_reply(group.clue.reply)}: {words}"
        if self._step < len(puzzle.line):
            yield f"!step goes on after {rules.format_reply(after.clues[-1].reply)}."

    def _rating(self, _: str) -> Lines:
        ratings = self._trainer.ratings
        some = ratings[:: -(len(ratings) // _POINTS + 1)][::-1]
        yield f"Your rating has gone {', '.join(f'{each.points:.0f}' for each in some)}."
