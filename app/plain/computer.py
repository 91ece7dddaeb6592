"""Challenging the computer in the line mode: a secret goes in, and its reasoning comes out."""

from app.plain import lines
from app.plain.activity import Command, Lines, Prompt
from app.session.coach.finder import Finder
from app.session.play.computer import ComputerGuesser
from app.session.player import Player
from app.session.work import Stop
from app.text.advice import computers_ending_text
from app.text.rounds import game_name
from core import Setup


class ComputerActivity:
    """An activity in which the computer looks for the player's secret, and explains each guess."""

    def __init__(self, player: Player, setup: Setup, stop: Stop) -> None:
        """Prepare for the computer to guess the player's secrets. `stop` can cancel its search."""
        self.setup = setup
        self.finder = Finder(setup.language)
        """The dictionary search, which every activity offers."""
        self.commands: dict[str, Command] = {}
        """This activity has no commands of its own."""
        self._stop = stop
        self._computer = ComputerGuesser(player, setup)

    @property
    def prompt(self) -> Prompt:
        return Prompt(f"Your secret {self._computer.rules.secret_name} (Enter draws one): ")

    def introduce(self) -> Lines:
        yield f"\nThe computer plays {game_name(self.setup)}."
        yield "It sees only the feedback, as you would."

    def begin(self) -> Lines:
        """Say nothing: there is nothing to show until the player gives a secret."""
        return iter(())

    def answer(self, text: str) -> Lines:
        """Play the computer's whole game against this secret, or against a random one."""
        secret = text or self._computer.draw()
        play_game = self._computer.solve(secret)  # nothing is played until this is called
        rules = self._computer.rules
        yield f"Your secret is {rules.capital(rules.read(secret))}."

        for step in play_game(self._stop):
            board = step.round.boards[0]
            yield from lines.rival_turn(self.setup.game, "The computer", board, step.reason)
            if step.round.over:
                yield computers_ending_text(step.round, full_stop=True)
