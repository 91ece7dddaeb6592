"""One round: some boards, the secret behind each, and a limit on tries."""

from dataclasses import dataclass, replace
from itertools import chain
from typing import Self

from core.board import Board
from core.errors import RoundOver
from core.games.rules import Rules


@dataclass(frozen=True)
class Round:
    """Immutable: playing returns a new round, and the outcome follows from the clues."""

    boards: tuple[Board, ...]
    secrets: tuple[str, ...]
    tries: int | None = None
    """None is no limit."""
    adversary: bool = False
    """Whether a secret gives way to any other candidate that makes a guess tell less."""
    gave_up: bool = False

    @classmethod
    def against(
        cls, rules: Rules, *secrets: str, tries: int | None = None, adversary: bool = False
    ) -> Self:
        """A new round, with a board for each secret."""
        return cls((Board(rules),) * len(secrets), secrets, tries, adversary)

    @property
    def rules(self) -> Rules:
        return self.boards[0].rules

    @property
    def guesses(self) -> tuple[str, ...]:
        return max((board.guesses for board in self.boards), key=len)

    @property
    def unsolved(self) -> tuple[Board, ...]:
        return tuple(board for board in self.boards if not board.solved)

    @property
    def tries_left(self) -> int | None:
        return None if self.tries is None else self.tries - len(self.guesses)

    @property
    def won(self) -> bool:
        return not self.unsolved

    @property
    def over(self) -> bool:
        return self.won or self.gave_up or (self.tries_left is not None and self.tries_left <= 0)

    def play(self, text: str) -> Self:
        """The round after this guess, which goes to every unsolved board. Raises a `Refusal`."""
        self._require_open()
        for board in self.unsolved:
            guess = self.rules.accept(text, board.clues)
        return self.scored(guess)

    def scored(self, guess: str) -> Self:
        """As `play`, for a guess that has been accepted already."""
        self._require_open()
        secrets = tuple(
            _evade(board, guess) if self.adversary and not board.solved else secret
            for board, secret in zip(self.boards, self.secrets, strict=True)
        )
        boards = tuple(
            board if board.solved else board.with_clue(guess, self.rules.score(guess, secret))
            for board, secret in zip(self.boards, secrets, strict=True)
        )
        return replace(self, boards=boards, secrets=secrets)

    def _require_open(self) -> None:
        if self.over:
            raise RoundOver("The round is over")

    def give_up(self) -> Self:
        return self if self.over else replace(self, gave_up=True)

    def rewound(self, guesses: int) -> Self:
        """As it stood after this many guesses."""
        boards = tuple(board.rewound(guesses) for board in self.boards)
        return replace(self, boards=boards, gave_up=False)


def _evade(board: Board, guess: str) -> str:
    """A secret from the largest group. Ties go to the reply that says least, and never to a win."""
    groups, offensive = board.rules.groups(guess, board.candidates), board.rules.lexicon.offensive
    win = board.rules.score(guess, guess)
    reply = min(groups, key=lambda reply: (reply == win, -len(groups[reply]), sum(reply), reply))
    return next(chain((word for word in groups[reply] if word not in offensive), groups[reply]))
