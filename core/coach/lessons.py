"""Why a guess cost what it did: the one cause that fits best, and the evidence for it."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from math import inf, log2

from core import ledger
from core.advice import Suggestion
from core.board import Board, shared_marks
from core.coach.families import Family, FamilyProbe, largest_family, whole_family
from core.games.rules import Mark, Reply, Rules, WordRules
from core.games.wordle import Wordle

_INTERCHANGEABLE = 12  # candidates; among more, choosing one is always a choice
_COUNTED = 5_000  # candidates; more are judged by an even sample
_REAL_RISK = 0.01  # of losing
_GRAVE = 0.08  # guesses, from which the price of a risk is the lesson, whatever else it cost
_LONG_SHOT = 0.25  # of the likeliest candidate's odds
_FAIR_CHANCE = 0.12  # of a win, that is worth going for
_SELDOM = 0.12  # of the candidates, for a letter that is in few of them
_FOR_LETTERS = 6  # candidates; with fewer, it is words that a player thinks of


class Lesson(StrEnum):
    """A guess gets the first of these that fits."""

    REPEAT = "repeat"
    GOOD = "good"
    OPENER = "opener"
    LONG_SHOT = "long-shot"
    IGNORED_CLUE = "ignored-clue"
    TRAP = "trap"
    MISSED_WIN = "missed-win"
    TOO_EAGER = "too-eager"
    DEAD_LETTERS = "dead-letters"
    DOUBLED = "doubled"
    KNOWN_LETTERS = "known-letters"
    RARE_LETTERS = "rare-letters"
    WEAK_SPLIT = "weak-split"


@dataclass(frozen=True)
class Judgement:
    """A guess beside the coach's best, on the boards as they stood before it."""

    boards: tuple[Board, ...]
    tries: int | None
    played: Suggestion
    standard: Suggestion
    """The coach's own guess, which the one played may match or even beat."""
    proved: bool = False
    way_round: FamilyProbe | None = None
    """Of a trap."""

    @property
    def cost(self) -> float:
        return round(max(self.played.expected - self.standard.expected, 0), 9)

    @property
    def best(self) -> Suggestion:
        return self.standard if self.cost else self.played

    @property
    def skill(self) -> int:
        return ledger.skill(self.cost)

    @property
    def faulted(self) -> bool:
        return self.cost >= ledger.GOOD

    @property
    def opening(self) -> bool:
        return not any(board.clues for board in self.boards)

    @cached_property
    def forced(self) -> bool:
        """Whether there was nothing to choose between the candidates, or nothing left to save."""
        if self.tries is not None and self.tries < len(self.unsolved):
            return True
        if self.faulted or not self.played.candidate:
            return False
        likely = self.board.likely
        if len(self.unsolved) > 1 or len(likely) > _INTERCHANGEABLE:
            return self.played.chance >= 1
        rivals = [word for word in likely if self.board.chance(word) > _LONG_SHOT * self._favourite]
        splits = {(*sorted(map(len, self.rules.groups(w, rivals).values())),) for w in rivals}
        return len(splits) == 1 or self.tries == 1

    @cached_property
    def lesson(self) -> Lesson:
        if self.played.guess in self.unsolved[0].guesses:
            return Lesson.REPEAT
        if not self.faulted:
            return Lesson.GOOD
        if self.opening:
            return Lesson.OPENER
        return next((lesson for lesson, fits in _CAUSES.items() if fits(self)), Lesson.WEAK_SPLIT)

    # The position

    @property
    def rules(self) -> Rules:
        return self.boards[0].rules

    @property
    def unsolved(self) -> list[Board]:
        return [board for board in self.boards if not board.solved]

    @cached_property
    def board(self) -> Board:
        """The one that the lesson is about: where the best guess does most that this doesn't."""

        def merit(board: Board, guess: str) -> float:
            weights = [len(group) / len(board.likely) for group in _groups(board, guess).values()]
            return 3 * board.chance(guess) - sum(w * log2(w) for w in weights) / 2

        def gap(board: Board) -> float:
            if not self.faulted:
                return board.chance(self.played.guess)
            if board.chance(self.best.guess) >= 1:
                return inf
            return merit(board, self.best.guess) - merit(board, self.played.guess)

        return max(self.unsolved, key=gap) if len(self.unsolved) > 1 else self.unsolved[0]

    def chance(self, guess: Suggestion) -> float:
        """Of winning that board."""
        return guess.chance if len(self.unsolved) == 1 else self.board.chance(guess.guess)

    @property
    def _favourite(self) -> float:
        """The likeliest candidate's chance."""
        return self.board.chance(self.board.likely[0])

    @cached_property
    def played_groups(self) -> Mapping[Reply, Sequence[str]]:
        return _groups(self.board, self.played.guess)

    @cached_property
    def best_groups(self) -> Mapping[Reply, Sequence[str]]:
        return _groups(self.board, self.best.guess)

    @cached_property
    def shares(self) -> Counter[str]:
        """How many of the likely candidates have each symbol."""
        return Counter(symbol for word in _counted(self.board) for symbol in set(word))

    def fresh(self, guess: str) -> list[str]:
        """The symbols in a guess that no earlier one had."""
        tried = "".join(self.board.guesses)
        return [symbol for symbol in dict.fromkeys(guess) if symbol not in tried]

    # The evidence for each cause, which is empty where the cause doesn't fit

    @cached_property
    def trap(self) -> Family | None:
        """Look-alikes that the guess could leave, which outnumber the tries that would be left."""
        needless = self.played.risk - self.best.risk
        risky = needless >= _REAL_RISK and needless * ledger.LOSS >= min(self.cost / 6, _GRAVE)
        if not (self.faulted and risky and self.tries) or self.opening or len(self.unsolved) > 1:
            return None
        crowded = (group for group in self.played_groups.values() if len(group) >= self.tries)
        families = (largest_family(self.rules, group) for group in crowded)
        family = max(families, key=lambda family: len(family.words), default=None)
        return family if family and len(family.words) >= self.tries > 1 else None

    @property
    def win_mattered(self) -> bool:
        """Whether the chance of winning at once is a real part of the cost."""
        lost = self._favourite - self.chance(self.played)
        return lost >= min(_FAIR_CHANCE, self.cost / 2) or self._few

    @property
    def _few(self) -> bool:
        return len(self.board.likely) <= _INTERCHANGEABLE

    @property
    def long_shot(self) -> bool:
        seldom = self.chance(self.played) <= _LONG_SHOT * self._favourite
        return seldom and not self.broken_rows and not self._tried_elsewhere and self.win_mattered

    @cached_property
    def broken_rows(self) -> list[int]:
        """The clues by which the guess can't be the secret."""
        score, clues = self.rules.score, enumerate(self.board.clues)
        return [row for row, (guess, reply) in clues if score(guess, self.played.guess) != reply]

    @property
    def ignored_clue(self) -> bool:
        """It has all that was found, or fits all the rows but one, and so looks like a try."""
        clues, guess = self.board.clues, self.played.guess
        if not self.broken_rows or self._tried_elsewhere:
            return False
        if not isinstance(self.rules, Wordle):
            nearly = len(self.broken_rows) == 1 and len(clues) > 1
            return nearly and self.best.candidate and self.win_mattered
        found = sum(mark is not Mark.MISS for mark in self.board.marks.values())
        if not (found >= 2 and all(self.rules.keeps_revealed(guess, clue) for clue in clues)):
            return False
        return self._few or (self.best.candidate and (self.win_mattered or not self.dead_letters))

    @property
    def missed_win(self) -> bool:
        worth_it = self.chance(self.best) >= _FAIR_CHANCE or self.tries == 1
        # On several boards a sure win is a free guess at the others, so it comes before a gamble.
        gambled = self._tried_elsewhere and self.best.chance >= 1
        wasteful = self.dead_letters and self._tells_less
        return gambled or (worth_it and not self.played.candidate and not wasteful)

    @property
    def _tried_elsewhere(self) -> bool:
        """Whether it went for the win on another board."""
        return self.played.chance > self.chance(self.played) + 1e-6

    @cached_property
    def look_alikes(self) -> Family | None:
        """Those that a try for the win could leave together, and that the best probe parts."""
        if not self.chance(self.played) or self.best.candidate:
            return None
        family = whole_family(self.board) or largest_family(self.rules, self.board.likely)
        ours, theirs = (
            max(map(len, self.rules.groups(guess, family.words).values()), default=0)
            for guess in (self.played.guess, self.best.guess)
        )
        notable = len(family.words) >= max(3, len(self.board.likely) / 4)
        return family if notable and theirs < ours and self.played.guess in family.words else None

    @cached_property
    def dead_letters(self) -> list[str]:
        """One for each place that is spent on a symbol known to be out."""
        marks = shared_marks(self.unsolved)
        ours, theirs = (
            [symbol for symbol in guess if marks.get(symbol) is Mark.MISS]
            for guess in (self.played.guess, self.best.guess)
        )
        return ours if len(ours) > len(theirs) else []

    @cached_property
    def doubled(self) -> str:
        """A symbol that is there twice, though few of the candidates have it twice."""
        guess, likely = self.played.guess, _counted(self.board)
        symbol = max(
            guess, key=lambda s: guess.count(s) * (self.best.guess.count(s) < guess.count(s))
        )
        twice = sum(word.count(symbol) >= guess.count(symbol) for word in likely)
        narrower = len(set(guess)) < len(set(self.best.guess)) and self._tells_less
        return symbol if narrower and guess.count(symbol) > 1 and twice < len(likely) / 4 else ""

    @cached_property
    def known_letters(self) -> list[str]:
        """Greens that are played again where the best guess tests something new."""
        if not isinstance(self.rules, Wordle) or not self._tells_less:
            return []
        greens = {
            (place, symbol)
            for guess, reply in self.board.clues
            for place, symbol in enumerate(guess)
            if reply[place] == Mark.EXACT
        }
        played, best = self.played.guess, self.best.guess
        ours, theirs = ([s for n, s in enumerate(g) if (n, s) in greens] for g in (played, best))
        more = len(ours) > len(theirs) and len(self.fresh(best)) > len(self.fresh(played))
        return ours if more else []

    @cached_property
    def rare_letters(self) -> list[str]:
        """New letters that few of the candidates have, where the best guess has commoner ones."""
        count = len(_counted(self.board))
        if not isinstance(self.rules, WordRules) or count < _FOR_LETTERS or not self._tells_less:
            return []
        played, best, shares = self.played.guess, self.best.guess, self.shares
        ours = [s for s in self.fresh(played) if s not in best]
        rare = [s for s in ours if shares[s] <= max(_SELDOM * count, 1)]
        return rare if rare and self.commoner_than(rare) else []

    def commoner_than(self, symbols: Sequence[str]) -> list[str]:
        """The best guess's own new symbols that are far commoner than these, in that order."""
        shares = self.shares
        bar = max(2 * max(shares[s] for s in symbols), 2 * _SELDOM * len(_counted(self.board)), 3)
        new = (s for s in self.fresh(self.best.guess) if s not in self.played.guess)
        return sorted((s for s in new if shares[s] >= bar), key=lambda symbol: -shares[symbol])

    @property
    def _tells_less(self) -> bool:
        return self.played.information < self.best.information


_CAUSES: dict[Lesson, Callable[[Judgement], object]] = {
    Lesson.LONG_SHOT: lambda judgement: judgement.long_shot,
    Lesson.IGNORED_CLUE: lambda judgement: judgement.ignored_clue,
    Lesson.TRAP: lambda judgement: judgement.trap,
    Lesson.MISSED_WIN: lambda judgement: judgement.missed_win,
    Lesson.TOO_EAGER: lambda judgement: judgement.look_alikes,
    Lesson.DEAD_LETTERS: lambda judgement: judgement.dead_letters,
    Lesson.DOUBLED: lambda judgement: judgement.doubled,
    Lesson.KNOWN_LETTERS: lambda judgement: judgement.known_letters,
    Lesson.RARE_LETTERS: lambda judgement: judgement.rare_letters,
}


def _counted(board: Board) -> Sequence[str]:
    likely = board.likely
    return likely[:: -(-len(likely) // _COUNTED)]


def _groups(board: Board, guess: str) -> Mapping[Reply, Sequence[str]]:
    return board.rules.groups(guess, board.likely)
