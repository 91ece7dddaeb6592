"""What the guesser can see. A board has no secret, so nothing that reads one can cheat."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Self

from core.games.jotto import Notes
from core.games.rules import Clue, Mark, Reply, Rules

_HUGE = 100_000  # secrets, from which each set of candidates may take a megabyte


@dataclass(frozen=True)
class Board:
    rules: Rules
    clues: tuple[Clue, ...] = ()

    def with_clue(self, guess: str, reply: Reply) -> Self:
        return replace(self, clues=(*self.clues, Clue(guess, reply)))

    def rewound(self, guesses: int) -> Self:
        """As it stood after this many guesses."""
        return replace(self, clues=self.clues[:guesses])

    @property
    def guesses(self) -> tuple[str, ...]:
        return tuple(clue.guess for clue in self.clues)

    @cached_property
    def solved(self) -> bool:
        return any(reply == self.rules.score(guess, guess) for guess, reply in self.clues[-1:])

    @property
    def candidates(self) -> Sequence[str]:
        """The secrets that would have produced every clue, likeliest first."""
        return _narrowed(self.rules, self.clues)

    @cached_property
    def likely(self) -> Sequence[str]:
        """The candidates that somebody might really set or, once none is left, all the rest."""
        lexicon = self.rules.lexicon
        if not lexicon.weights:
            return self.candidates
        plausible = [word for word in self.candidates if word in lexicon.plausible]
        return sorted(plausible or self.candidates, key=lexicon.weight, reverse=True)

    @property
    def surprising(self) -> bool:
        """Whether the clues have ruled out every word that somebody might really set."""
        lexicon = self.rules.lexicon
        return bool(lexicon.weights and self.likely) and self.likely[0] not in lexicon.plausible

    @property
    def likely_noun(self) -> str:
        """What `likely` has: "likely word" where there are unlikely ones too."""
        noun = self.rules.secret_name
        if not self.rules.lexicon.weights:
            return noun
        return f"unlikely {noun}" if self.surprising else f"likely {noun}"

    def chance(self, word: str) -> float:
        """That it is the secret, if that is one of the likely candidates."""
        return self.rules.lexicon.weight(word) / self._weight if word in self.likely else 0

    @cached_property
    def _weight(self) -> float:
        lexicon = self.rules.lexicon
        return sum(map(lexicon.weight, self.likely)) if lexicon.weights else len(self.likely)

    @property
    def odds(self) -> Iterator[tuple[str, float]]:
        """Each likely candidate, with its chance of being the secret."""
        weight = self.rules.lexicon.weight
        return ((word, weight(word) / self._weight) for word in self.likely)

    @property
    def printable_candidates(self) -> Sequence[str]:
        """The candidates without offensive words, unless nothing else is left."""
        if not (offensive := self.rules.lexicon.offensive):
            return self.candidates
        return [word for word in self.candidates if word not in offensive] or self.candidates

    @cached_property
    def counts(self) -> list[int]:
        """How many candidates there were at the start, and after each clue."""
        return [len(self.rewound(n).candidates) for n in range(len(self.clues) + 1)]

    @property
    def marks(self) -> dict[str, Mark]:
        return self.rules.marks(self.clues)


def _narrowed(rules: Rules, clues: tuple[Clue, ...]) -> Sequence[str]:
    secrets = rules.lexicon.secrets
    remembered = _many_remembered if len(secrets) < _HUGE else _few_remembered
    return remembered(rules, clues) if clues else secrets


def _filtered(rules: Rules, clues: tuple[Clue, ...]) -> Sequence[str]:
    return rules.fitting(clues[-1], _narrowed(rules, clues[:-1]))


# Remembered, so that each new clue filters only what the clues before it left.
_many_remembered, _few_remembered = lru_cache(256)(_filtered), lru_cache(32)(_filtered)


def shared_marks(boards: Sequence[Board]) -> Mapping[str, Mark]:
    """What is known of each symbol. On several boards, only that it is out of them all."""
    if len(boards) == 1:
        return boards[0].marks
    known = [board.marks for board in boards if not board.solved] or [b.marks for b in boards]
    return {s: Mark.MISS for s in known[0] if all(marks.get(s) is Mark.MISS for marks in known)}


def with_notes(boards: Sequence[Board], notes: Notes) -> Mapping[str, Mark]:
    """What the clues say outright and, over that, what the player has marked."""
    return {**shared_marks(boards), **notes.marks()}


def found_so_far(board: Board) -> tuple[list[str], str]:
    """In Wordle, each place's letter, if it is known; and the letters that are somewhere else."""
    placed = [""] * board.rules.length
    for guess, reply in board.clues:
        for place, mark in enumerate(reply):
            placed[place] = guess[place] if mark == Mark.EXACT else placed[place]
    return placed, "".join(sorted(s for s, mark in board.marks.items() if mark is Mark.MISPLACED))
