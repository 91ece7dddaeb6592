"""Diagnosing a guess on several boards: the kind of mistake, and the board where its cost arose.

A guess can fall short in two ways. It can be less likely to win a board than the better guess, or
it can leave some board in more doubt. The diagnosis follows whichever explains the cost.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from core import ledger
from core.advice import Suggestion
from core.board import Board, shared_marks
from core.coach.effects import Effect
from core.coach.families import Family, largest_family
from core.coach.lesson_kinds import Lesson
from core.coach.risk import ran_needless_risk
from core.coach.thresholds import (
    ALL_BUT_CERTAIN,
    FEW_CANDIDATES,
    FEWEST_LOOK_ALIKES,
    LONG_SHOT_RATIO,
    MOST_OF_THE_COST,
    WORTHWHILE_WIN_CHANCE,
)
from core.games.rules import Mark

_LEAST_CHANCE_TO_BLAME = 0.06
_FEWEST_WASTED_PLACES = 2  # a single dead letter seldom explains a cost
_NOTABLE_SHORTFALL = 0.05  # misses, on one board
_TIMES_THE_COST_OF_ORDER = 2  # playing a certain word first is the easier lesson, so it is favoured

# A guess looks like an attempt to win a board if it keeps this many of the letters found there.
# One board needs fewer, but among several a probe often keeps two of some board's by chance.
_FEWEST_FOUND_LETTERS = 3

_FEWEST_OPENING_WORDS = 2  # before this guess; any good second guess has only new letters
_MOST_REUSED_LETTERS = 1  # in each earlier word of a fixed opening
_FEWEST_ABSENT_LETTERS = 2  # which show that a word wasn't chosen for these boards


class Contrast(NamedTuple):
    """The guess that was played and a better one, on one board."""

    played: Effect
    better: Effect

    @property
    def board(self) -> Board:
        return self.played.board

    @property
    def shortfall(self) -> float:
        """Roughly how many more misses the played guess leaves on the board."""
        return self.played.misses_left - self.better.misses_left

    @property
    def telling_letters(self) -> list[str]:
        """The better guess's own letters that split the played one's worst group, best first."""
        words = self.played.costliest_group
        own_letters = [letter for letter in self.better.guess if letter not in self.played.guess]
        counts = {letter: sum(letter in word for word in words) for letter in own_letters}
        telling = [letter for letter, count in counts.items() if 0 < count < len(words)]
        return sorted(telling, key=lambda letter: abs(counts[letter] - len(words) / 2))

    def is_settled_by(self, letters: Sequence[str]) -> bool:
        """Whether each word of the played guess's worst group has a different set of `letters`."""
        words = self.played.costliest_group
        patterns = {frozenset(letters).intersection(word) for word in words}
        return len(patterns) == len(words)


@dataclass(frozen=True)
class JointDiagnosis:
    """A comparison of a player's guess with the best one, while several boards are unsolved.

    Its `lesson` and its `board` mean something only if the guess was a mistake.
    """

    boards: tuple[Board, ...]
    """The unsolved boards."""
    played: Suggestion
    best: Suggestion
    runner_up: Suggestion | None
    """If the best guess is a certain word, the best of the guesses that aren't."""

    @property
    def lesson(self) -> Lesson:
        lesson, _ = self._lesson_and_contrast
        return lesson

    @property
    def contrast(self) -> Contrast:
        """The two guesses on the board that the lesson is about."""
        _, contrast = self._lesson_and_contrast
        return contrast

    @property
    def board(self) -> Board:
        return self.contrast.board

    @cached_property
    def _lesson_and_contrast(self) -> tuple[Lesson, Contrast]:
        if self._looks_like_fixed_opening and self.was_time_to_win:
            return Lesson.FIXED_OPENING, self.better_attempt
        if self._looks_like_fixed_opening and len(self.absent_letters) >= _FEWEST_ABSENT_LETTERS:
            return Lesson.FIXED_OPENING, self.worst_shortfall
        if board := self._board_of_failed_attempt:
            failed_attempt = self._contrast_on(board)
            lesson = Lesson.LONG_SHOT if failed_attempt.played.fits else Lesson.IGNORED_CLUE
            return lesson, failed_attempt
        if self.better.chance >= ALL_BUT_CERTAIN > self.played.chance:
            return Lesson.CERTAIN_WORD, self.better_attempt
        if self._lost_chance_is_the_cause:
            return self._lesson_of_lost_chance
        if self.played_attempt and self.look_alikes:
            lesson = Lesson.TRAP if self.ran_needless_risk else Lesson.TOO_EAGER
            return lesson, self.played_attempt
        return self._lesson_of_split, self.worst_shortfall

    # What the guess is compared with

    @property
    def passed_over_certain_word(self) -> bool:
        return self.best.chance >= ALL_BUT_CERTAIN > self.played.chance

    @cached_property
    def better(self) -> Suggestion:
        """The guess that shows what was wrong, which is normally the best one.

        A guess that passes over a certain word may be poor in any order. If that is most of its
        cost, the runner-up shows it better.
        """
        has_plainer_fault = self._looks_like_fixed_opening or self._board_of_failed_attempt
        if self.runner_up is None or has_plainer_fault:
            return self.best
        cost_of_the_word = self.played.expected - self.runner_up.expected
        is_mostly_the_word = cost_of_the_word > _TIMES_THE_COST_OF_ORDER * self.cost_of_the_order
        was_poor_anyway = is_mostly_the_word and cost_of_the_word >= ledger.GOOD
        return self.runner_up if was_poor_anyway else self.best

    @property
    def cost_of_the_order(self) -> float:
        """What even the best other guess loses by coming before the certain word."""
        return self.runner_up.expected - self.best.expected if self.runner_up else 0

    @cached_property
    def _certain_words(self) -> tuple[str, ...]:
        return tuple(board.likely[0] for board in self.boards if len(board.likely) == 1)

    @cached_property
    def contrasts(self) -> list[Contrast]:
        """The two guesses on each unsolved board."""
        # A board that a certain word will settle anyway can't be where a guess fell short.
        free_words = () if self.better.guess in self._certain_words else self._certain_words
        contrasts = []
        for board in self.boards:
            played = Effect(board, self.played.guess, free_words)
            better = Effect(board, self.better.guess, free_words)
            contrasts.append(Contrast(played, better))
        return contrasts

    def _contrast_on(self, board: Board) -> Contrast:
        return self.contrasts[self.boards.index(board)]

    @property
    def better_attempt(self) -> Contrast:
        """The board that the better guess is likeliest to win."""
        return max(self.contrasts, key=lambda contrast: contrast.better.chance)

    @property
    def played_attempt(self) -> Contrast | None:
        """The board that the played guess is likeliest to win, if it has a chance on any."""
        likeliest = max(self.contrasts, key=lambda contrast: contrast.played.chance)
        return likeliest if likeliest.played.chance else None

    @property
    def worst_shortfall(self) -> Contrast:
        """The board that the played guess leaves furthest behind the better one."""
        return max(self.contrasts, key=lambda contrast: contrast.shortfall)

    @property
    def shortfalls(self) -> list[Contrast]:
        """The boards on which the better guess does notably better."""
        return [each for each in self.contrasts if each.shortfall >= _NOTABLE_SHORTFALL]

    @cached_property
    def boards_that_it_fits(self) -> list[Board]:
        """The boards that the played guess could win, however unlikely it is there."""
        return [board for board in self.boards if Effect(board, self.played.guess).fits]

    @property
    def ran_needless_risk(self) -> bool:
        return ran_needless_risk(self.played, self.better)

    # The evidence for each lesson

    @property
    def was_time_to_win(self) -> bool:
        return self.better.chance >= WORTHWHILE_WIN_CHANCE

    @cached_property
    def absent_letters(self) -> list[str]:
        """The letters of the guess that no likely word has, on any board."""
        in_some_word = {letter for board in self.boards for word in board.likely for letter in word}
        return [letter for letter in dict.fromkeys(self.played.guess) if letter not in in_some_word]

    @cached_property
    def _looks_like_fixed_opening(self) -> bool:
        """Whether the guess is no try to win, and has only new letters as those before it had."""
        earlier_guesses = self.boards[0].guesses
        is_a_try_to_win = self.played.chance >= WORTHWHILE_WIN_CHANCE
        if is_a_try_to_win or len(earlier_guesses) < _FEWEST_OPENING_WORDS:
            return False
        letters_tried: set[str] = set()
        for guess in earlier_guesses:
            new_letters = set(guess) - letters_tried
            if len(guess) - len(new_letters) > _MOST_REUSED_LETTERS:
                return False
            letters_tried |= new_letters
        new_letters = set(self.played.guess) - letters_tried
        return len(new_letters) == len(self.played.guess)

    @cached_property
    def _board_of_failed_attempt(self) -> Board | None:
        """The board that the guess seems meant to win, if it had little or no chance on any."""
        if self.played.chance >= WORTHWHILE_WIN_CHANCE:
            return None
        was_time_to_probe = self.best.chance < WORTHWHILE_WIN_CHANCE
        if self.played.chance and was_time_to_probe:  # a likelier word would have been wrong too
            return None
        # A guess that fits one board isn't said to have been ruled out on another.
        for board in self.boards_that_it_fits or self.boards:
            top_chance = board.chance(board.likely[0])
            is_unlikely = self.played.chance <= LONG_SHOT_RATIO * top_chance
            if is_unlikely and _looks_like_attempt(board, self.played.guess):
                return board
        return None

    @property
    def _lost_chance_is_the_cause(self) -> bool:
        """Whether the guess's lower chance of winning a board explains most of its cost."""
        lost_chance = self.better.chance - self.played.chance  # a win now saves about one guess
        if lost_chance <= 0:
            return False
        splits_as_well = not self.shortfalls
        had_to_win = self.played.risk == 1
        if splits_as_well or had_to_win:
            return True
        price_of_extra_risk = ledger.LOSS * max(self.played.risk - self.better.risk, 0)
        extra_guesses = self.played.expected - self.better.expected - price_of_extra_risk
        is_most_of_cost = lost_chance >= MOST_OF_THE_COST * extra_guesses
        return is_most_of_cost and lost_chance >= _LEAST_CHANCE_TO_BLAME

    @property
    def _lesson_of_lost_chance(self) -> tuple[Lesson, Contrast]:
        if not self.boards_that_it_fits:
            return Lesson.MISSED_WIN, self.better_attempt
        if self.played_attempt is None:
            return Lesson.LONG_SHOT, self._contrast_on(self.boards_that_it_fits[0])
        if self.played_attempt.board == self.better_attempt.board:
            return Lesson.LONG_SHOT, self.played_attempt
        return Lesson.WRONG_BOARD, self.better_attempt

    @property
    def _lesson_of_split(self) -> Lesson:
        if self.played_attempt is None:
            return Lesson.DEAD_LETTERS if self.dead_letters else Lesson.WEAK_SPLIT
        had_few_words = len(self.played_attempt.board.likely) <= FEW_CANDIDATES
        was_a_try_to_win = had_few_words or self.played.chance >= WORTHWHILE_WIN_CHANCE
        better_is_a_probe = self.better.chance < min(self.played.chance, WORTHWHILE_WIN_CHANCE)
        neglects_another = any(each.board != self.played_attempt.board for each in self.shortfalls)
        if was_a_try_to_win and better_is_a_probe and neglects_another:
            return Lesson.ONE_BOARD
        return Lesson.WEAK_SPLIT

    @cached_property
    def look_alikes(self) -> Family | None:
        """The family that the guess tried one word of, if a probe would have tested more of it."""
        contrast = self.played_attempt
        if contrast is None or contrast.better.chance:
            return None
        least_shortfall = max(self.worst_shortfall.shortfall / 2, _NOTABLE_SHORTFALL)
        if contrast.shortfall < least_shortfall:  # the cost arose elsewhere
            return None
        family = largest_family(contrast.board.rules, contrast.board.likely)
        is_most_of_the_board = 2 * len(family.words) >= len(contrast.board.likely)
        is_worth_naming = len(family.words) >= FEWEST_LOOK_ALIKES and is_most_of_the_board
        return family if is_worth_naming and self.played.guess in family.words else None

    @cached_property
    def dead_letters(self) -> list[str]:
        """The guess's letters that were out on every board, if they are a real waste."""
        marks = shared_marks(self.boards)
        in_played = [letter for letter in self.played.guess if marks.get(letter) is Mark.MISS]
        in_better = [letter for letter in self.better.guess if marks.get(letter) is Mark.MISS]
        return in_played if len(in_played) - len(in_better) >= _FEWEST_WASTED_PLACES else []


def _looks_like_attempt(board: Board, guess: str) -> bool:
    """Whether a board had few words left, and a guess is near one or reuses the letters found."""
    if len(board.likely) > FEW_CANDIDATES:
        return False
    if any(_differ_in_one_place(guess, word) for word in board.likely):
        return True
    greens = board.rules.exact_places(board.clues)
    greens_kept = [place for place, letter in greens if guess[place] == letter]
    if len(greens_kept) >= _FEWEST_FOUND_LETTERS:
        return True
    found = [mark for mark in board.marks.values() if mark is not Mark.MISS]
    keeps_them_all = all(board.rules.keeps_revealed(guess, clue) for clue in board.clues)
    return len(found) >= _FEWEST_FOUND_LETTERS and keeps_them_all


def _differ_in_one_place(first: str, second: str) -> bool:
    return sum(letter != other for letter, other in zip(first, second, strict=True)) == 1
