"""One puzzle, from its question to its answer."""

from collections.abc import Callable, Sequence
from functools import cached_property

from app.session.coach.review import ReplyGroup, groups_of
from app.text import puzzles as say
from app.text.remark import BoardMessage
from core import Board, Notes, Refusal
from core.coach import nudge
from core.coach.drills import (
    ENOUGH,
    AnswerStep,
    Drill,
    GuessJudge,
    Task,
    best_guess,
    best_line,
    hardest_reply,
)


class Puzzle:
    """A guess is judged as a review would judge it. What can't be done raises a `Refusal`."""

    def __init__(
        self,
        drill: Drill,
        question: tuple[str, str],
        coach: GuessJudge,
        count: Callable[[float], int],
        chances: int = 3,
        most_hints: int = 2,
    ) -> None:
        """`count` takes the score, once, and returns the change in the player's rating."""
        self.drill, (self.title, self.task) = drill, question
        self._coach, self._count, self._chances = coach, count, chances
        self._most_hints = most_hints
        self.board, self.tries = drill.board, drill.tries
        self.notes, self.said = Notes(), BoardMessage("")
        self.named: list[str] = []
        self.hints: list[BoardMessage] = []
        self.missed = self.solved = self.over = False
        """`missed` is about the last guess alone."""
        self.score: float | None = None
        self.change = 0

    @property
    def is_naming(self) -> bool:
        """Whether it asks for the words that are left, and not for a guess."""
        return self.drill.task in (Task.RECALL, Task.ONLY)

    @property
    def shown(self) -> Sequence[str]:
        """The words that are left, if the task shows them."""
        return self.board.likely if self.drill.task in (Task.TRAP, Task.SPLIT) else ()

    def answer(self, text: str) -> None:
        """Nothing at all ends a list of words."""
        self._require_open()
        rules = self.board.rules
        if self.drill.task is Task.RECALL and not text and self.named:
            return self._end_naming()
        self.missed = False
        if self.is_naming:
            return self._name(rules.accept(text))
        guess = rules.accept(text, self.board.clues)
        if self.drill.task is Task.FINISH:
            return self._play(guess)
        judgement = self._coach.judge([self.board], self.tries, guess)
        if not judgement.faulted:
            return self._end(say.verdict(judgement), solved=True)
        return self._miss(say.fault(judgement), say.verdict(judgement))

    def _name(self, word: str) -> None:
        if word in self.named:
            raise Refusal("You have named that one")
        if word in self.board.likely:
            self.named.append(word)
            self.said = BoardMessage("")
            if len(self.named) == len(self.board.likely):
                self._end_naming()
        elif word in self.board.candidates:
            self.said = say.unlikely(self.board, word)
        else:
            self._miss(say.ruled_out(self.board, word), say.recalled(self.board, self.named))

    def _end_naming(self) -> None:
        solved = sum(map(self.board.chance, self.named)) >= ENOUGH
        self._end(say.recalled(self.board, self.named), solved=solved)

    def _play(self, guess: str) -> None:
        self.board = hardest_reply(self._coach, self.board, self.tries, guess)
        self.tries = tries = (self.tries or 0) - 1
        if self.board.solved:
            self._end(say.finished(self.board), solved=True)
        elif tries and not best_guess(self._coach, self.board, tries).risk:
            self.said = say.replied(self.board, tries)
        else:
            closed = say.trap_closed(self.board, tries)
            self.board, self.tries = self.drill.board, self.drill.tries
            self._miss(say.from_the_start(closed), closed)

    def _miss(self, why: BoardMessage, at_last: BoardMessage) -> None:
        """The first counts, though the puzzle may yet be solved. A list can bear two slips."""
        self._chances, self.said, self.missed = self._chances - 1, why, True
        if not self._chances and self.named:
            self._end_naming()
        elif not self._chances:
            self._end(at_last, solved=False)
        elif self.drill.task is not Task.RECALL:
            self._score(0)

    def give_up(self) -> None:
        self._require_open()
        self.board, self.tries = self.drill.board, self.drill.tries
        if self.is_naming:
            self._end_naming()
        else:
            best = best_guess(self._coach, self.board, self.tries).guess
            judgement = self._coach.judge([self.board], self.tries, best)
            self._end(say.solution(judgement), solved=False)

    def hint(self) -> None:
        """Each halves what solving it is worth."""
        self._require_open()
        if len(self.hints) == self._most_hints:
            none = "There are no more hints" if self.hints else "This puzzle has no hints"
            raise Refusal(f"{none}, but giving up shows the answer")
        board, first = self.board, not self.hints
        if self.drill.task is Task.RECALL and first:
            hint = say.how_many(board)
        elif self.is_naming and not first:
            hint = say.beginnings(board, [word for word in board.likely if word not in self.named])
        else:
            best = best_guess(self._coach, board, self.tries).guess
            steps = [BoardMessage(nudge(board, best)), say.beginnings(board, [best])]
            if board.clues and not (self.shown or self.is_naming):
                steps.insert(0, say.candidates(board))
            hint = steps[len(self.hints)]
        self.hints.append(hint)

    def mark(self, symbols: str) -> None:
        """Steps each through out, in and unmarked."""
        for symbol in self.board.rules.normalize("".join(symbols.split())):
            if symbol not in self.board.rules.alphabet:
                raise Refusal(self.board.rules.unknown(symbol))
            self.notes = self.notes.cycled(symbol)

    def _require_open(self) -> None:
        if self.over:
            raise Refusal("This puzzle is over")

    def _end(self, said: BoardMessage, *, solved: bool) -> None:
        self.said, self.solved, self.over, self.missed = said, solved, True, False
        self._score(solved / 2 ** len(self.hints))

    def _score(self, score: float) -> None:
        if self.score is None:
            self.score, self.change = score, self._count(score)

    @cached_property
    def line(self) -> list[AnswerStep]:
        """The answer, and how it goes on against the hardest replies."""
        naming = self.is_naming or not self.drill.board.clues
        return [] if naming else list(best_line(self._coach, self.drill.board, self.drill.tries))

    def groups(self, step: int) -> list[ReplyGroup]:
        """How that guess of the line splits what was left."""
        guess, after = self.line[step]
        before: Board = after.rewound(-1)
        return groups_of(before, guess, after.clues[-1].reply)
