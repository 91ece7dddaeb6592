"""Challenging the computer: it is given a secret, and explains each guess on its way there."""

from collections.abc import Iterator
from typing import NamedTuple

from app.session.player import Player
from app.session.work import Stop, Work, solver
from app.text.advice import computers_ending, reason
from core import Round, Setup


class ComputerTurn(NamedTuple):
    round: Round
    """After the guess."""
    reason: str

    @property
    def ending(self) -> str:
        return computers_ending(self.round)


class Computer:
    def __init__(self, player: Player, setup: Setup) -> None:
        self._player, self.setup = player, setup.changed(boards=1)
        self.rules = player.library.rules(self.setup, any_word=True)

    def draw(self) -> str:
        """A secret, for a player who has none in mind."""
        return self.setup.draw(self._player.library.rules(self.setup), self._player.rng)[0]

    def solve(self, secret: str) -> Work[ComputerTurn]:
        """Raises a `Refusal`."""
        start = Round.against(self.rules, self.rules.listed(secret), tries=self.setup.tries)
        strategy = self._player.settings.strategy
        vocabulary = self._player.settings.vocabulary

        def work(stop: Stop) -> Iterator[ComputerTurn]:
            for choice, round in solver(stop, vocabulary, strategy).play_out(start):
                yield ComputerTurn(round, reason(strategy, choice, round.boards[0].rewound(-1)))

        return work
