"""The coach's part in a round: its hints and its warnings. Nothing loads until it is wanted."""

from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from app.coaching import Position
    from app.screens.game import GameScreen
    from app.widgets.hint import HintPanel


class Sideline:
    def __init__(self, screen: "GameScreen") -> None:
        self._screen = screen
        self.hinting = False
        """Whether the hint is showing."""
        self._begun = False
        self._doubted = ""

    @property
    def position(self) -> "Position":
        from app.coaching import Position

        return Position.of(self._screen.round)

    @cached_property
    def panel(self) -> "HintPanel":
        from app.widgets.hint import HintPanel

        return HintPanel(self._screen.look, self._screen.put)

    def hint(self) -> None:
        """The next step of this turn's hint."""
        if not self._begun:
            self.panel.begin(self.position)
        self.hinting = self._begun = True
        self._screen.play.use_help(self.panel.step(self._screen))

    def new_turn(self) -> None:
        self.hinting, self._begun, self._doubted = False, False, ""
        self._screen.stop_thinking("fact", "nudge", "guesses", "trap")

    def doubts(self, guess: str) -> bool:
        """Whether a warning holds this guess back, as it does once. Raises a `Refusal`."""
        if not self._screen.games.settings["clue-warning"] or guess == self._doubted:
            return False
        from app.coaching import clue_warning

        self._screen.round.play(guess)  # a refusal comes before any warning
        warning, self._doubted = clue_warning(self.position, guess), guess
        self._warn(warning and f"{warning}. Enter plays it anyway")
        return bool(warning)

    def look_for_a_trap(self) -> None:
        if self._screen.games.settings["trap-warning"] and not self._screen.play.record.over:
            from app.coaching import trap_warning

            position = self.position
            self._screen.think("trap", lambda stop: [trap_warning(position, stop)], self._warn)

    def _warn(self, warning: str | None) -> None:
        if warning and not self._screen.play.record.over:
            self._screen.play.use_help("warning")
            self._screen.show_round()
            self._screen.say(warning, "accent")
