"""Challenging the computer: it is given a secret, and explains each guess on its way there."""

from collections.abc import Iterator
from typing import NamedTuple

from app.session.player import Player
from app.session.work import Stop, Work, new_solver
from app.text.advice import computers_ending_text, reason
from core import Round, Setup


class ComputerTurn(NamedTuple):
    """One guess of the computer's, and why it chose it."""

    round: Round
    """The round after the guess."""
    reason: str

    @property
    def ending(self) -> str:
        """A sentence on how the round ended. It is empty while the round goes on."""
        return computers_ending_text(self.round)


class ComputerGuesser:
    """Has the solver find a secret that the player gives it, and explain each of its guesses.

    It plays on one board, with the strategy and the vocabulary in the player's settings.
    """

    def __init__(self, player: Player, setup: Setup) -> None:
        """Prepare for the computer to guess secrets that the player chooses, under this set-up."""
        self._player = player
        self.setup = setup.changed(boards=1)  # it is given one secret at a time
        # The player may choose any word as the secret, not only one of the usual answers.
        self.rules = player.library.rules(self.setup, any_word=True)

    def draw(self) -> str:
        """Return a random secret, for a player who has none in mind."""
        # `self.rules` allow any word as the secret, but a drawn one should be a usual answer.
        usual_rules = self._player.library.rules(self.setup)
        [secret] = self.setup.draw(usual_rules, self._player.rng)
        return secret

    def solve(self, secret: str) -> Work[ComputerTurn]:
        """Return a function that plays the computer's game against a secret, yielding each turn.

        The function takes a `stop` callback that can cancel it. A secret that the rules don't allow
        raises a `Refusal` here, before any turn is played.
        """
        valid_secret = self.rules.listed(secret)
        start = Round.against(self.rules, valid_secret, tries=self.setup.tries)
        strategy = self._player.settings.strategy
        vocabulary = self._player.settings.vocabulary

        def play_turns(stop: Stop) -> Iterator[ComputerTurn]:
            solver = new_solver(stop, vocabulary, strategy)
            for choice, round in solver.play_out(start):
                board = round.boards[0]
                board_before_guess = board.rewound(len(board.clues) - 1)
                explanation = reason(strategy, choice, board_before_guess)
                yield ComputerTurn(round, explanation)

        return play_turns
