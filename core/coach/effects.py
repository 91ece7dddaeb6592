"""What one guess does on one of several boards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import log2

from core.board import Board
from core.games.rules import Reply

_MISSES_PER_BIT = 0.1  # roughly, for each doubling of the candidates that are left


@dataclass(frozen=True)
class Effect:
    """A guess on one unsolved board, before its reply is known."""

    board: Board
    guess: str
    free_words: tuple[str, ...] = ()
    """The words that are certain on other boards. They get played anyway, and give clues too."""

    @cached_property
    def groups(self) -> Mapping[Reply, Sequence[str]]:
        """The likely candidates by their replies to the guess, each group's likeliest first."""
        return self.board.rules.groups(self.guess, self.board.likely)

    @cached_property
    def chance(self) -> float:
        """The chance that the guess wins the board."""
        return self.board.chance(self.guess)

    @cached_property
    def fits(self) -> bool:
        """Whether the guess agrees with every clue, even if it isn't a likely answer."""
        score = self.board.rules.score
        return all(score(clue.guess, self.guess) == clue.reply for clue in self.board.clues)

    @property
    def largest_group(self) -> Sequence[str]:
        return max(self.groups.values(), key=len)

    @cached_property
    def lasting_groups(self) -> list[Sequence[str]]:
        """The groups that remain once the free words have been played too."""
        groups = list(self.groups.values())
        for word in self.free_words:
            splits = [self.board.rules.groups(word, group) for group in groups]
            groups = [part for split in splits for part in split.values()]
        return groups

    @property
    def costliest_group(self) -> Sequence[str]:
        """The lasting group in which the secret is likeliest to be other than the first word."""
        return max(self.lasting_groups, key=lambda group: self._share(group[1:]))

    @property
    def is_informative(self) -> bool:
        return len(self.groups) > 1

    @property
    def settles(self) -> bool:
        """Whether the board is in doubt, and any reply to the guess would leave one word."""
        return self.is_informative and len(self.largest_group) == 1

    @cached_property
    def chance_of_certain_word(self) -> float:
        """The chance that the reply leaves one word."""
        lone_words = [group[0] for group in self.groups.values() if len(group) == 1]
        return self._share(lone_words)

    @cached_property
    def misses_left(self) -> float:
        """Roughly how many more guesses would miss on the board, after the free words."""
        total = 0.0
        for group in self.lasting_groups:
            share = self._share(group)
            top_chance = self._share(group[:1]) / share
            total += share * (1 - top_chance - _MISSES_PER_BIT * log2(top_chance))
        return total

    def _share(self, words: Sequence[str]) -> float:
        return self.board.rules.lexicon.total_weight(words) / self._total_weight

    @cached_property
    def _total_weight(self) -> float:
        return self.board.rules.lexicon.total_weight(self.board.likely)
