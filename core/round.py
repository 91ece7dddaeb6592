"""One round: a board, the secret behind it, and a limit on tries."""

from dataclasses import dataclass, replace
from typing import Self

from core.board import Board
from core.errors import RoundOver


@dataclass(frozen=True)
class Round:
    """Immutable: playing returns a new round, and the outcome follows from the clues."""

    board: Board
    secret: str
    tries: int
    gave_up: bool = False

    @property
    def tries_left(self) -> int:
        return self.tries - len(self.board.clues)

    @property
    def won(self) -> bool:
        return self.board.solved

    @property
    def over(self) -> bool:
        return self.won or self.gave_up or self.tries_left <= 0

    def play(self, text: str) -> Self:
        """The round after this guess. Raises a `Refusal` that says why not."""
        if self.over:
            raise RoundOver("The round is over")
        rules = self.board.rules
        guess = rules.accept(text, self.board.clues)
        return replace(self, board=self.board.with_clue(guess, rules.score(guess, self.secret)))

    def give_up(self) -> Self:
        return self if self.over else replace(self, gave_up=True)
