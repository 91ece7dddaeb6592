"""Challenging the computer: a secret goes in, and its reasoning comes out."""

from app.plain import lines
from app.plain.activity import Command, Lines, Prompt
from app.session.coach.finder import Finder
from app.session.play.computer import Computer
from app.session.player import Player
from app.session.work import Stop
from app.text.rounds import game_name
from core import Setup


class Challenging:
    def __init__(self, player: Player, setup: Setup, stop: Stop) -> None:
        self.setup, self.finder, self._stop = setup, Finder(setup.language), stop
        self._computer = Computer(player, setup)
        self.prompt = Prompt(f"Your secret {self._computer.rules.secret_name} (Enter draws one): ")
        self.commands: dict[str, Command] = {}

    def introduce(self) -> Lines:
        yield f"\nThe computer plays {game_name(self.setup)}."
        yield "It sees only the feedback, as you would."

    def begin(self) -> Lines:
        return iter(())

    def take(self, text: str) -> Lines:
        secret = text or self._computer.draw()
        steps = self._computer.solve(secret)(self._stop)
        rules = self._computer.rules
        yield f"Your secret is {rules.capital(rules.read(secret))}."
        for step in steps:
            yield from lines.rival_turn(
                self.setup.game, "The computer", step.round.boards[0], step.reason
            )
            if step.ending:
                yield lines.sentence(step.ending)
