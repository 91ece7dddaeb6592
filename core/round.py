"""One round: some boards, the secret behind each, and a limit on tries."""

from dataclasses import dataclass, replace
from typing import Self

from core.board import Board, unsolved_among
from core.errors import RoundOver
from core.games.rules import Reply, Rules


@dataclass(frozen=True)
class Round:
    """A round in play or finished. It is immutable, so playing returns a new round."""

    boards: tuple[Board, ...]
    secrets: tuple[str, ...]
    tries: int | None = None
    """The most guesses that may be made, or None for no limit."""
    adversary: bool = False
    """Whether the secret changes after each guess, to whichever candidate helps least."""
    gave_up: bool = False

    @classmethod
    def against(
        cls, rules: Rules, *secrets: str, tries: int | None = None, adversary: bool = False
    ) -> Self:
        """Return a new round, with an empty board for each secret.

        `tries` limits the guesses, unless it is None. With `adversary`, the secret changes after
        each guess, to whichever candidate helps least.
        """
        boards = (Board(rules),) * len(secrets)
        return cls(boards, secrets, tries=tries, adversary=adversary)

    @property
    def rules(self) -> Rules:
        return self.boards[0].rules

    @property
    def guesses(self) -> tuple[str, ...]:
        """Every guess so far. They are read from the longest board, as solved ones stop early."""
        return max((board.guesses for board in self.boards), key=len)

    @property
    def unsolved(self) -> tuple[Board, ...]:
        return tuple(unsolved_among(self.boards))

    @property
    def tries_left(self) -> int | None:
        return None if self.tries is None else self.tries - len(self.guesses)

    @property
    def won(self) -> bool:
        return not self.unsolved

    @property
    def over(self) -> bool:
        """Whether the round is won, given up or out of tries."""
        if self.won or self.gave_up:
            return True
        return self.tries_left is not None and self.tries_left <= 0

    def play(self, text: str) -> Self:
        """Return the round after a typed guess. Raise a `Refusal` if it can't be played."""
        self._raise_if_over()
        # Hard mode depends on a board's clues, so each unsolved board has to accept the guess.
        accepted = [self.rules.accept(text, board.clues) for board in self.unsolved]
        return self.scored(accepted[0])  # every board reads the text as the same word

    def play_unlisted(self, text: str) -> Self:
        """Like `play`, but the guess needn't be in the word list. Every other rule applies."""
        self._raise_if_over()
        guess = self.rules.read(text)
        for board in self.unsolved:
            self.rules.obey(guess, board.clues)
        return self.scored(guess)

    def scored(self, guess: str) -> Self:
        """Return the round with a guess and its reply added to every unsolved board.

        Unlike `play`, this doesn't validate the guess. Against the adversary, the secret is chosen
        again before the guess is scored. Raise `RoundOver` if the round has ended.
        """
        self._raise_if_over()
        boards = list(self.boards)
        secrets = list(self.secrets)
        for index, board in enumerate(self.boards):
            if board.solved:
                continue
            if self.adversary:
                secrets[index] = _least_helpful_secret(board, guess)
            boards[index] = board.with_clue(guess, self.rules.score(guess, secrets[index]))
        return replace(self, boards=tuple(boards), secrets=tuple(secrets))

    def _raise_if_over(self) -> None:
        if self.over:
            raise RoundOver("The round is over")

    def give_up(self) -> Self:
        """Return the round as given up, unless it is over already."""
        return self if self.over else replace(self, gave_up=True)

    def rewound(self, guesses: int) -> Self:
        """Return the round as it stood after this many guesses."""
        boards = tuple(board.rewound(guesses) for board in self.boards)
        return replace(self, boards=boards, gave_up=False)


def _least_helpful_secret(board: Board, guess: str) -> str:
    """Return the secret that an adversary picks in answer to a guess.

    The candidates are grouped by the reply that each would give, and the secret is taken from the
    largest group. A tie goes to the reply with the fewest matches. The winning reply is chosen only
    if there is no other. Within the group, an inoffensive word is preferred.
    """
    rules = board.rules
    groups = rules.groups(guess, board.candidates)
    win = rules.winning_reply(guess)

    def helpfulness(reply: Reply) -> tuple[bool, int, int, Reply]:
        """Return a sort key for a reply. Each part matters only if the earlier parts are tied."""
        is_win = reply == win
        candidates_left = len(groups[reply])
        match_score = sum(reply)  # a reply's numbers are higher the more of the guess matches
        # The reply itself comes last, so that the same one is always picked from a full tie.
        return is_win, -candidates_left, match_score, reply

    least_helpful_reply = min(groups, key=helpfulness)
    group = groups[least_helpful_reply]
    for secret in group:
        if secret not in rules.lexicon.offensive:
            return secret
    return next(iter(group))  # every word in the group is offensive
