"""One training puzzle, from its question to its answer."""

from collections.abc import Callable, Sequence
from functools import cached_property

from app.session.coach.review import ReplyGroup, groups_of
from app.text import puzzles as say
from app.text.remark import BoardMessage
from core import Notes, Refusal
from core.coach import nudge
from core.coach.drills import (
    CHANCE_TO_RECALL,
    AnswerStep,
    Drill,
    GuessJudge,
    Task,
    best_guess,
    best_line,
    hardest_reply,
)

USUAL_CHANCES = 3
"""The number of wrong answers that ends a puzzle."""
USUAL_HINTS = 2
_WORTH_AFTER_A_HINT = 0.5


class Puzzle:
    """A drill that a player is working on. A guess is judged as a review would judge it.

    `count_score` is called once with the score, and returns the change in the player's rating.
    What can't be done raises a `Refusal`.
    """

    def __init__(
        self,
        drill: Drill,
        question: tuple[str, str],
        coach: GuessJudge,
        count_score: Callable[[float], int],
        chances: int = USUAL_CHANCES,
        most_hints: int = USUAL_HINTS,
    ) -> None:
        self.drill = drill
        self.title, self.task = question
        self._coach = coach
        self._count_score = count_score
        self._chances_left = chances
        self._most_hints = most_hints

        self.board = drill.board
        self.tries = drill.tries
        self.notes = Notes()
        self.named: list[str] = []
        """The likely words that the player has named so far."""
        self.hints: list[BoardMessage] = []
        self.said = BoardMessage("")
        """The response to the last answer."""
        self.missed = False
        """Whether the last answer was wrong, and the player may try again."""

        self.over = False
        self.solved = False
        self.score: float | None = None
        """What the puzzle counted for, from 0 to 1, once that is settled."""
        self.change = 0
        """What the score did to the player's rating."""

    @property
    def is_naming(self) -> bool:
        """Whether the puzzle asks for the words that are left, and not for a guess."""
        return self.drill.task in (Task.RECALL, Task.ONLY)

    @property
    def shown(self) -> Sequence[str]:
        """The words that are left, if the task shows them, or else none."""
        return self.board.likely if self.drill.task in (Task.TRAP, Task.SPLIT) else ()

    # Answering

    def answer(self, text: str) -> None:
        """Take a word or a guess, as the task asks. An empty answer ends a list of words."""
        self._require_open()
        if self.drill.task is Task.RECALL and not text and self.named:
            self._end_naming()
            return

        self.missed = False
        if self.is_naming:
            self._name_word(self.board.rules.accept(text))
            return
        guess = self.board.rules.accept(text, self.board.clues)
        if self.drill.task is Task.FINISH:
            self._play_against_hardest_reply(guess)
        else:
            self._judge_guess(guess)

    def _judge_guess(self, guess: str) -> None:
        """Solve the puzzle if the coach finds no fault with this guess, or else count a miss."""
        judgement = self._coach.judge([self.board], self.tries, guess)
        if judgement.is_mistake:
            self._miss(if_retrying=say.fault(judgement), if_final=say.verdict(judgement))
        else:
            self._end(say.verdict(judgement), solved=True)

    def _name_word(self, word: str) -> None:
        """Take a word that the player thinks is left. It is a miss if the clues rule it out."""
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
            self._miss(
                if_retrying=say.ruled_out(self.board, word),
                if_final=say.recalled(self.board, self.named),
            )

    def _end_naming(self) -> None:
        """End the puzzle, as solved if the secret is likely enough to be among the words named."""
        chance_named = sum(self.board.chance(word) for word in self.named)
        self._end(say.recalled(self.board, self.named), solved=chance_named >= CHANCE_TO_RECALL)

    def _play_against_hardest_reply(self, guess: str) -> None:
        """Play a guess of a finish. If a win is no longer certain, miss and start again."""
        self.board = hardest_reply(self._coach, self.board, self.tries, guess)
        tries_left = (self.tries or 0) - 1
        self.tries = tries_left
        if self.board.solved:
            self._end(say.finished(self.board), solved=True)
            return

        win_is_certain = tries_left and not best_guess(self._coach, self.board, tries_left).risk
        if win_is_certain:
            self.said = say.replied(self.board, tries_left)
            return
        trap_closed = say.trap_closed(self.board, tries_left)
        self._reset_board()
        self._miss(if_retrying=say.from_the_start(trap_closed), if_final=trap_closed)

    def _reset_board(self) -> None:
        self.board = self.drill.board
        self.tries = self.drill.tries

    def _miss(self, *, if_retrying: BoardMessage, if_final: BoardMessage) -> None:
        """Use up a chance, and end the puzzle if it was the last.

        The first miss scores the puzzle as failed, unless the task is to recall a list of words.
        """
        self._chances_left -= 1
        self.said = if_retrying
        self.missed = True
        if self._chances_left:
            if self.drill.task is not Task.RECALL:
                self._score_once(0)
        elif self.named:
            self._end_naming()
        else:
            self._end(if_final, solved=False)

    def give_up(self) -> None:
        """End the puzzle and show its answer. Enough words named still count as solving it."""
        self._require_open()
        self._reset_board()
        if self.is_naming:
            self._end_naming()
            return
        best = best_guess(self._coach, self.board, self.tries).guess
        judgement = self._coach.judge([self.board], self.tries, best)
        self._end(say.solution(judgement), solved=False)

    def _require_open(self) -> None:
        if self.over:
            raise Refusal("This puzzle is over")

    def _end(self, message: BoardMessage, *, solved: bool) -> None:
        """End the puzzle with this message, and score it if no miss has done so already."""
        self.said = message
        self.solved = solved
        self.over = True
        self.missed = False
        worth = _WORTH_AFTER_A_HINT ** len(self.hints)
        self._score_once(worth if solved else 0.0)

    def _score_once(self, score: float) -> None:
        """Count this score towards the player's rating, unless the puzzle has one already."""
        if self.score is None:
            self.change = self._count_score(score)
            self.score = score

    # Help

    def hint(self) -> None:
        """Add the next hint to `hints`. Each halves what solving the puzzle is worth."""
        self._require_open()
        if len(self.hints) == self._most_hints:
            reason = "There are no more hints" if self.hints else "This puzzle has no hints"
            raise Refusal(f"{reason}, but giving up shows the answer")
        self.hints.append(self._next_hint())

    def _next_hint(self) -> BoardMessage:
        """Return the hint that suits the task, given how many the player has had."""
        board = self.board
        if self.drill.task is Task.RECALL and not self.hints:
            return say.how_many(board)
        if self.is_naming and self.hints:
            unnamed = [word for word in board.likely if word not in self.named]
            return say.beginnings(board, unnamed)
        return self._hints_towards_best_guess()[len(self.hints)]

    def _hints_towards_best_guess(self) -> list[BoardMessage]:
        """Return the hints that lead to the best guess, from the one that gives least away."""
        board = self.board
        best = best_guess(self._coach, board, self.tries).guess
        hints = []
        if board.clues and not self.shown and not self.is_naming:
            hints.append(say.candidates(board))
        hints.append(BoardMessage(nudge(board, best)))
        hints.append(say.beginnings(board, [best]))
        return hints

    def mark(self, symbols: str) -> None:
        """Step each letter or colour to its next mark in the notes: out, in, and unmarked."""
        rules = self.board.rules
        for symbol in rules.normalize("".join(symbols.split())):
            if symbol not in rules.alphabet:
                raise Refusal(rules.unknown(symbol))
            self.notes = self.notes.cycled(symbol)

    # The answer

    @cached_property
    def line(self) -> list[AnswerStep]:
        """The best guess, and how play goes on from it against the hardest replies.

        It is empty for a puzzle that asks for words, or for an opener.
        """
        if self.is_naming or not self.drill.board.clues:
            return []
        return list(best_line(self._coach, self.drill.board, self.drill.tries))

    def groups(self, step: int) -> list[ReplyGroup]:
        """Return the groups into which this step of `line` splits the words that were left."""
        guess, board_after = self.line[step]
        board_before = board_after.rewound(-1)
        reply = board_after.clues[-1].reply
        return groups_of(board_before, guess, reply)
