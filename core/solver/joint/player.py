"""Whole games on several boards."""

from collections.abc import Sequence

from core.board import Board
from core.games.rules import Rules
from core.round import Round
from core.solver.joint.advice import JointAdviser, with_any_safer_word
from core.solver.joint.search import JointSettings
from core.solver.meter import WorkMeter


class JointPlayer:
    """Plays games on one number of boards, looking only at the boards and never at the secrets."""

    def __init__(
        self, settings: JointSettings, meter: WorkMeter, tries: int | None, opener: str | None
    ) -> None:
        """Prepare to play within `tries`. Without an `opener`, one is chosen in the first game."""
        self._settings = settings
        self._meter = meter
        self._tries = tries
        self._opener = opener

    def play(self, rules: Rules, secrets: Sequence[str]) -> tuple[str, ...]:
        """Return the guesses of one game, which goes on past its tries until every board is won."""
        round = Round.against(rules, *secrets)
        self._opener = self._opener or self._best_guess(round.unsolved, self._tries)
        round = round.scored(self._opener)
        while not round.won:
            round = round.scored(self._best_guess(round.unsolved, self._tries_left(round)))
        return round.guesses

    def _tries_left(self, round: Round) -> int | None:
        """Return a round's tries left, or None if it has no limit or is already lost."""
        if self._tries is None:
            return None
        tries_left = self._tries - len(round.guesses)
        return tries_left if tries_left > 0 else None

    def _best_guess(self, boards: Sequence[Board], tries: int | None) -> str:
        for board in boards:
            if len(board.candidates) == 1:  # the search would choose it too, but more slowly
                return board.candidates[0]
        adviser = JointAdviser(boards[0].rules, boards, tries, self._settings, self._meter)
        advice = adviser.final_advice()
        advice = with_any_safer_word(advice, boards, tries, self._settings, self._meter)
        return advice.suggestions[0].guess
