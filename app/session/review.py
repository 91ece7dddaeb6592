"""The review of a finished round, beside the solver's own game against the same secret."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from app.session.player import Player, require_over
from app.session.work import Stop, solver
from app.text.advice import verdict
from core import Record, Round, Vocabulary

if TYPE_CHECKING:
    from core.solver import Turn


class Review:
    """It fills in as `run` works through the round."""

    def __init__(self, player: Player, record: Record) -> None:
        require_over(record)
        self._player, self.record = player, record
        self.round = record.replay(player.rules_of(record))
        self.vocabulary = player.settings["vocabulary"]
        self.turns: list[Turn] = []
        self.rematch = self.round.rewound(0)

    @property
    def scores(self) -> tuple[int, int] | None:
        """The mean skill and luck, once every turn has been judged."""
        turns = self.turns
        if not turns or len(turns) < len(self.round.guesses):
            return None
        skill, luck = sum(turn.skill for turn in turns), sum(turn.luck for turn in turns)
        return round(skill / len(turns)), round(luck / len(turns))

    def verdict(self, turn: "Turn") -> str:
        rules = self.round.rules
        everyday = self.vocabulary is Vocabulary.EVERYDAY and bool(rules.lexicon.everyday)
        return verdict(turn, rules, everyday=everyday)

    def run(self, stop: Stop) -> Iterator["Turn | Round"]:
        """Each turn, and then the solver's game as it grows. Saves the skill."""
        from core.solver import review  # numpy is loaded by the worker, not by the screen

        self.turns = turns = []
        for turn in review(self.round, solver(stop, self.vocabulary)):
            turns.append(turn)
            if scores := self.scores:
                self._save(scores[0])
            yield turn
        rematch, lexicon = self.round.rewound(0), self.round.rules.lexicon
        # The opener is by far the dearest guess to find; but it may be the player's, and any word.
        opener = turns[0].best.guess if turns else ""
        if opener in lexicon.guesses and opener not in lexicon.offensive:
            self.rematch = rematch = rematch.play(opener)
            yield rematch
        for _, played in solver(stop, self.vocabulary).play_out(rematch):
            self.rematch = played
            yield played

    def _save(self, skill: int) -> None:
        self.record = replace(self.record, skill=skill)
        if self._player.history.get(self.record.id):  # an outside game may not be logged yet
            self._player.save(self.record, lambda latest: replace(latest, skill=skill))
