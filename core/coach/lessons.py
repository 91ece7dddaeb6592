"""Why a guess cost what it did: the one cause that fits best, and the evidence for it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from math import ceil, inf, log2

from core import ledger
from core.advice import Suggestion
from core.board import Board, shared_marks
from core.coach.families import Family, FamilyProbe, largest_family, whole_family
from core.games.rules import Mark, Reply, Rules

_COST_DECIMALS = 9  # so that guesses which differ by a rounding error cost the same
_ROUNDING_ERROR = 1e-6  # in a chance
_FEW_CANDIDATES = 12  # among more, choosing one is always a choice
_MOST_COUNTED = 5_000  # candidates; more are judged by an even sample
_BITS_WORTH_A_WIN = 6  # in deciding which of several boards a lesson is about

# A needless risk is the lesson if it is real, and its price is grave or a fair part of the cost.
_REAL_RISK = 0.01
_GRAVE_PRICE = 0.08  # guesses
_PRICES_SHARE_OF_COST = 1 / 6

_LONG_SHOT = 0.25  # of the likeliest candidate's odds
_FAIR_CHANCE = 0.12  # of a win, that is worth going for
_FOUND_FOR_A_TRY = 2  # letters; a guess that keeps fewer doesn't look like a try for the win

# Look-alikes are worth naming if there are several, and they are a fair part of the candidates.
_FEWEST_LOOK_ALIKES = 3
_LOOK_ALIKES_SHARE = 0.25

_SELDOM_DOUBLED = 0.25  # of the candidates, for a letter that few of them have twice
_RARE_SHARE = 0.12  # of the candidates, for a letter that is in few of them
_FAR_COMMONER = 2  # times as many candidates as a rare letter is in
_FEWEST_FOR_COMMON = 3  # candidates that a letter must be in to be called common
_FEWEST_FOR_LETTERS = 6  # candidates; with fewer, it is words that a player thinks of


class Lesson(StrEnum):
    """What there is to learn from a guess. A guess gets the first of these that fits."""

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
    """The tries that were left, this one included."""
    played: Suggestion
    standard: Suggestion
    """The coach's own guess, which the one played may match or even beat."""
    proved: bool = False
    """Whether it is certain that no guess of the vocabulary beats `best`."""
    way_round: FamilyProbe | None = None
    """How the best guess deals with the `trap`, if there is one."""

    @property
    def cost(self) -> float:
        """The guesses that the round is expected to take, beyond those after the coach's guess."""
        extra_guesses = self.played.expected - self.standard.expected
        return round(max(extra_guesses, 0), _COST_DECIMALS)

    @property
    def best(self) -> Suggestion:
        """The coach's guess, or the one played if that is no worse."""
        return self.standard if self.cost else self.played

    @property
    def skill(self) -> int:
        return ledger.skill(self.cost)

    @property
    def is_mistake(self) -> bool:
        """Whether the guess cost enough to be called a mistake."""
        return self.cost >= ledger.GOOD

    @property
    def opening(self) -> bool:
        """Whether this is the round's first guess."""
        return not any(board.clues for board in self.boards)

    @cached_property
    def forced(self) -> bool:
        """Whether there was nothing to choose between the candidates, or nothing left to save."""
        is_already_lost = self.tries is not None and self.tries < len(self.unsolved)
        if is_already_lost:
            return True
        if self.is_mistake or not self.played.candidate:
            return False
        if len(self.unsolved) > 1 or not self._few_are_left:
            return self.played.chance >= 1
        return self.tries == 1 or self._candidates_split_alike

    @property
    def _candidates_split_alike(self) -> bool:
        """Whether each serious candidate, as a guess, splits them into groups of the same sizes."""
        long_shots_chance = _LONG_SHOT * self._favourites_chance
        serious = [
            word for word in self.board.likely if self.board.chance(word) > long_shots_chance
        ]
        splits = {_group_sizes(self.rules, word, serious) for word in serious}
        return len(splits) == 1

    @cached_property
    def lesson(self) -> Lesson:
        """The first lesson that fits the guess."""
        if self.played.guess in self.unsolved[0].guesses:
            return Lesson.REPEAT
        if not self.is_mistake:
            return Lesson.GOOD
        if self.opening:
            return Lesson.OPENER
        if self.long_shot:
            return Lesson.LONG_SHOT
        if self.ignored_clue:
            return Lesson.IGNORED_CLUE
        if self.trap:
            return Lesson.TRAP
        if self.missed_win:
            return Lesson.MISSED_WIN
        if self.look_alikes:
            return Lesson.TOO_EAGER
        if self.dead_letters:
            return Lesson.DEAD_LETTERS
        if self.doubled:
            return Lesson.DOUBLED
        if self.known_letters:
            return Lesson.KNOWN_LETTERS
        if self.rare_letters:
            return Lesson.RARE_LETTERS
        return Lesson.WEAK_SPLIT

    # The position

    @property
    def rules(self) -> Rules:
        return self.boards[0].rules

    @property
    def unsolved(self) -> list[Board]:
        return [board for board in self.boards if not board.solved]

    @cached_property
    def board(self) -> Board:
        """The board that the lesson is about."""
        if len(self.unsolved) == 1:
            return self.unsolved[0]
        if self.is_mistake:
            return max(self.unsolved, key=self._shortfall_on)
        return max(self.unsolved, key=lambda board: board.chance(self.played.guess))

    def _shortfall_on(self, board: Board) -> float:
        """Return how much more the best guess does on a board. Nothing outweighs a sure win."""
        if board.chance(self.best.guess) >= 1:
            return inf
        return _merit(board, self.best.guess) - _merit(board, self.played.guess)

    def chance(self, guess: Suggestion) -> float:
        """Return the chance that a guess wins the board that the lesson is about."""
        return guess.chance if len(self.unsolved) == 1 else self.board.chance(guess.guess)

    @property
    def _favourites_chance(self) -> float:
        """The chance of the likeliest candidate."""
        return self.board.chance(self.board.likely[0])

    @property
    def _few_are_left(self) -> bool:
        return len(self.board.likely) <= _FEW_CANDIDATES

    @cached_property
    def played_groups(self) -> Mapping[Reply, Sequence[str]]:
        """The likely candidates, grouped by their reply to the guess that was played."""
        return self.rules.groups(self.played.guess, self.board.likely)

    @cached_property
    def best_groups(self) -> Mapping[Reply, Sequence[str]]:
        """The likely candidates, grouped by their reply to the best guess."""
        return self.rules.groups(self.best.guess, self.board.likely)

    @cached_property
    def _sample(self) -> Sequence[str]:
        """The likely candidates, or an even sample of them if they are too many to count."""
        likely = self.board.likely
        step = ceil(len(likely) / _MOST_COUNTED)
        return likely[::step]

    @cached_property
    def shares(self) -> Counter[str]:
        """How many of the likely candidates have each symbol."""
        return Counter(symbol for word in self._sample for symbol in set(word))

    def fresh(self, guess: str) -> list[str]:
        """Return the symbols in a guess that no earlier one had."""
        tried = "".join(self.board.guesses)
        return [symbol for symbol in dict.fromkeys(guess) if symbol not in tried]

    @property
    def _tells_less(self) -> bool:
        """Whether the guess gains less information than the best."""
        return self.played.information < self.best.information

    @property
    def _tried_another_board(self) -> bool:
        """Whether the guess went for the win on a board that the lesson isn't about."""
        return self.played.chance > self.chance(self.played) + _ROUNDING_ERROR

    @property
    def _win_mattered(self) -> bool:
        """Whether the chance of winning at once is a real part of the cost."""
        chance_given_up = self._favourites_chance - self.chance(self.played)
        return self._few_are_left or chance_given_up >= min(_FAIR_CHANCE, self.cost / 2)

    # The evidence for each lesson, which is empty where the lesson doesn't fit

    @property
    def long_shot(self) -> bool:
        """Whether the guess could be the secret, but was far less likely than another."""
        if self.broken_rows or self._tried_another_board:
            return False
        is_unlikely = self.chance(self.played) <= _LONG_SHOT * self._favourites_chance
        return is_unlikely and self._win_mattered

    @cached_property
    def broken_rows(self) -> list[int]:
        """The rows by which the guess can't be the secret."""
        return [
            row
            for row, clue in enumerate(self.board.clues)
            if self.rules.score(clue.guess, self.played.guess) != clue.reply
        ]

    @property
    def ignored_clue(self) -> bool:
        """Whether the guess looks like a try for the win, although a clue had ruled it out."""
        if not self.broken_rows or self._tried_another_board:
            return False
        if not self.rules.marks_each_place:
            fits_all_rows_but_one = len(self.broken_rows) == 1 and len(self.board.clues) > 1
            return fits_all_rows_but_one and self.best.candidate and self._win_mattered
        if not self._keeps_all_that_was_found:
            return False
        if self._few_are_left:
            return True
        return self.best.candidate and (self._win_mattered or not self.dead_letters)

    @property
    def _keeps_all_that_was_found(self) -> bool:
        """Whether the clues have revealed several letters, and the guess has them all."""
        found = [mark for mark in self.board.marks.values() if mark is not Mark.MISS]
        if len(found) < _FOUND_FOR_A_TRY:
            return False
        return all(self.rules.keeps_revealed(self.played.guess, clue) for clue in self.board.clues)

    @cached_property
    def trap(self) -> Family | None:
        """The look-alikes that the guess could leave, if they outnumber the tries after it."""
        tries = self.tries
        if tries is None or tries <= 1 or self.opening or len(self.unsolved) > 1:
            return None
        if not self.is_mistake or not self._ran_needless_risk:
            return None
        large_groups = [group for group in self.played_groups.values() if len(group) >= tries]
        families = [largest_family(self.rules, group) for group in large_groups]
        traps = [family for family in families if len(family.words) >= tries]
        return max(traps, key=lambda family: len(family.words), default=None)

    @property
    def _ran_needless_risk(self) -> bool:
        """Whether the guess risked losing enough more than the best did to explain its cost."""
        needless_risk = self.played.risk - self.best.risk
        price = needless_risk * ledger.LOSS
        explains_cost = price >= _GRAVE_PRICE or price >= _PRICES_SHARE_OF_COST * self.cost
        return needless_risk >= _REAL_RISK and explains_cost

    @property
    def missed_win(self) -> bool:
        """Whether the guess passed up a chance of winning that was worth taking."""
        # On several boards a sure win is a free guess at the others, so it comes before a gamble.
        if self._tried_another_board and self.best.chance >= 1:
            return True
        was_worth_taking = self.chance(self.best) >= _FAIR_CHANCE or self.tries == 1
        is_poor_probe = bool(self.dead_letters) and self._tells_less  # which is another lesson
        return was_worth_taking and not self.played.candidate and not is_poor_probe

    @cached_property
    def look_alikes(self) -> Family | None:
        """The look-alikes of a try for the win, if the best guess is a probe that parts more."""
        if not self.chance(self.played) or self.best.candidate:
            return None
        likely = self.board.likely
        family = whole_family(self.board) or largest_family(self.rules, likely)
        fewest_worth_naming = max(_FEWEST_LOOK_ALIKES, _LOOK_ALIKES_SHARE * len(likely))
        if len(family.words) < fewest_worth_naming or self.played.guess not in family.words:
            return None
        left_by_played = max(_group_sizes(self.rules, self.played.guess, family.words))
        left_by_best = max(_group_sizes(self.rules, self.best.guess, family.words))
        return family if left_by_best < left_by_played else None

    @cached_property
    def dead_letters(self) -> list[str]:
        """The guess's symbols that were known to be out, if the best guess has fewer of them."""
        marks = shared_marks(self.unsolved)
        in_played = [symbol for symbol in self.played.guess if marks.get(symbol) is Mark.MISS]
        in_best = [symbol for symbol in self.best.guess if marks.get(symbol) is Mark.MISS]
        return in_played if len(in_played) > len(in_best) else []

    @cached_property
    def doubled(self) -> str:
        """A symbol that the guess has twice, though few of the candidates have it twice."""
        played = self.played.guess
        best = self.best.guess
        if len(set(played)) >= len(set(best)) or not self._tells_less:
            return ""
        overused = [symbol for symbol in played if played.count(symbol) > best.count(symbol)]
        symbol = max(overused, key=played.count)
        uses = played.count(symbol)
        with_as_many = sum(1 for word in self._sample if word.count(symbol) >= uses)
        is_seldom_doubled = with_as_many < _SELDOM_DOUBLED * len(self._sample)
        return symbol if uses > 1 and is_seldom_doubled else ""

    @cached_property
    def known_letters(self) -> list[str]:
        """The greens that are played again where the best guess tests something new."""
        greens = self.rules.exact_places(self.board.clues)

        def greens_in(guess: str) -> list[str]:
            return [symbol for place, symbol in enumerate(guess) if (place, symbol) in greens]

        played = self.played.guess
        best = self.best.guess
        has_more_greens = len(greens_in(played)) > len(greens_in(best))
        has_fewer_new_letters = len(self.fresh(played)) < len(self.fresh(best))
        if has_more_greens and has_fewer_new_letters and self._tells_less:
            return greens_in(played)
        return []

    @cached_property
    def rare_letters(self) -> list[str]:
        """The new letters that few of the candidates have, if the best guess has commoner ones."""
        candidates = len(self._sample)
        if not self.rules.has_words or candidates < _FEWEST_FOR_LETTERS or not self._tells_less:
            return []
        new_letters = self._new_symbols_only_in(self.played, unlike=self.best)
        most_for_rare = max(_RARE_SHARE * candidates, 1)
        rare = [letter for letter in new_letters if self.shares[letter] <= most_for_rare]
        return rare if rare and self.commoner_than(rare) else []

    def commoner_than(self, symbols: Sequence[str]) -> list[str]:
        """Return the best guess's own new symbols that are far commoner, the commonest first."""
        fewest_for_common = max(
            _FAR_COMMONER * max(self.shares[symbol] for symbol in symbols),
            _FAR_COMMONER * _RARE_SHARE * len(self._sample),
            _FEWEST_FOR_COMMON,
        )
        new_symbols = self._new_symbols_only_in(self.best, unlike=self.played)
        common = [symbol for symbol in new_symbols if self.shares[symbol] >= fewest_for_common]
        return sorted(common, key=lambda symbol: self.shares[symbol], reverse=True)

    def _new_symbols_only_in(self, suggestion: Suggestion, unlike: Suggestion) -> list[str]:
        """Return the untried symbols that one guess has and the other lacks."""
        return [symbol for symbol in self.fresh(suggestion.guess) if symbol not in unlike.guess]


def _group_sizes(rules: Rules, guess: str, words: Sequence[str]) -> tuple[int, ...]:
    """Return the sizes of the groups into which a guess splits some words, the smallest first."""
    groups = rules.groups(guess, words)
    return tuple(sorted(map(len, groups.values())))


def _merit(board: Board, guess: str) -> float:
    """Return what a guess does on a board, in bits: what it tells, and its chance of winning."""
    groups = board.rules.groups(guess, board.likely)
    shares = [len(group) / len(board.likely) for group in groups.values()]
    information = -sum(share * log2(share) for share in shares)
    return _BITS_WORTH_A_WIN * board.chance(guess) + information
