"""Diagnosing a guess on several boards: the kind of mistake, and the board where its cost arose.

A guess can fall short in two ways. It can be less likely to win a board than the better guess, or
it can leave some board in more doubt. The diagnosis follows whichever explains the cost.
"""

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
from core.games.rules import Mark

ALL_BUT_CERTAIN = 0.85
"""From this chance of winning at once, a word is as good as certain."""

_WORTHWHILE_WIN_CHANCE = 0.12
_MOST_OF_THE_COST = 0.6  # the share of it from which a lost chance of winning is the cause
_NOTABLE_SHORTFALL = 0.05  # misses, on one board
_FEWEST_LOOK_ALIKES = 3

# A guess looks like an attempt to win a board with few words left, if it keeps the letters found.
_FEW_CANDIDATES = 12
_FEWEST_FOUND_LETTERS = 3
_LONG_SHOT_RATIO = 0.25  # of the likeliest candidate's odds

_FEWEST_OPENING_WORDS = 2  # before this guess; any good second guess has only new letters
_MOST_REUSED_LETTERS = 1  # in each word of a fixed opening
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
            return Lesson.FIXED_OPENING, self.best_chance
        if self._looks_like_fixed_opening and len(self.absent_letters) >= _FEWEST_ABSENT_LETTERS:
            return Lesson.FIXED_OPENING, self.worst_shortfall
        if failed_attempt := self._failed_attempt:
            lesson = Lesson.LONG_SHOT if failed_attempt.played.fits else Lesson.IGNORED_CLUE
            return lesson, failed_attempt
        if self.better.chance >= ALL_BUT_CERTAIN > self.played.chance:
            return Lesson.CERTAIN_WORD, self.best_chance
        if self._lost_chance_is_the_cause:
            return self._lesson_of_lost_chance, self.best_chance
        if self.attempt and self.look_alikes:
            return Lesson.TRAP if self.ran_needless_risk else Lesson.TOO_EAGER, self.attempt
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
        if self.runner_up is None:
            return self.most_telling_best
        cost_of_the_order = self.runner_up.expected - self.best.expected
        cost_of_the_word = self.played.expected - self.runner_up.expected
        was_poor_anyway = cost_of_the_word > max(cost_of_the_order, ledger.GOOD)
        return self.runner_up if was_poor_anyway else self.most_telling_best

    @cached_property
    def most_telling_best(self) -> Suggestion:
        """The best guess. Certain words are all equally good, so it is the one that tells most."""
        certain_words = [board.likely[0] for board in self.boards if len(board.likely) == 1]
        if self.best.guess not in certain_words:
            return self.best

        def misses_left(word: str) -> float:
            return sum(Effect(board, word).misses_left for board in self.boards)

        return self.best._replace(guess=min(certain_words, key=misses_left))

    @cached_property
    def contrasts(self) -> list[Contrast]:
        """The two guesses on each unsolved board."""
        return [
            Contrast(Effect(board, self.played.guess), Effect(board, self.better.guess))
            for board in self.boards
        ]

    @property
    def best_chance(self) -> Contrast:
        """The board that the better guess is likeliest to win."""
        return max(self.contrasts, key=lambda contrast: contrast.better.chance)

    @property
    def attempt(self) -> Contrast | None:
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

    @property
    def could_win(self) -> bool:
        """Whether the played guess fits the clues of some board, however unlikely it is there."""
        return any(contrast.played.fits for contrast in self.contrasts)

    @property
    def ran_needless_risk(self) -> bool:
        return ran_needless_risk(self.played, self.better)

    # The evidence for each lesson

    @property
    def was_time_to_win(self) -> bool:
        return self.better.chance >= _WORTHWHILE_WIN_CHANCE

    @cached_property
    def absent_letters(self) -> list[str]:
        """The letters of the guess that no likely word has, on any board."""
        in_some_word = {letter for board in self.boards for word in board.likely for letter in word}
        return [letter for letter in dict.fromkeys(self.played.guess) if letter not in in_some_word]

    @cached_property
    def _looks_like_fixed_opening(self) -> bool:
        """Whether the guess is no try to win, and all so far have had almost only new letters."""
        guesses = [*self.boards[0].guesses, self.played.guess]
        if len(guesses) <= _FEWEST_OPENING_WORDS or self.played.chance >= _WORTHWHILE_WIN_CHANCE:
            return False
        letters_tried: set[str] = set()
        for guess in guesses:
            new_letter_count = len(set(guess) - letters_tried)
            if len(guess) - new_letter_count > _MOST_REUSED_LETTERS:
                return False
            letters_tried.update(guess)
        return True

    @cached_property
    def _failed_attempt(self) -> Contrast | None:
        """The board that the guess seems meant to win, if it had little or no chance on any."""
        if self.played.chance >= _WORTHWHILE_WIN_CHANCE:
            return None
        for contrast in sorted(self.contrasts, key=lambda contrast: not contrast.played.fits):
            board = contrast.board
            top_chance = board.chance(board.likely[0])
            is_unlikely = self.played.chance <= _LONG_SHOT_RATIO * top_chance
            # A guess that fits one board isn't said to have been ruled out on another.
            is_true_of_all = contrast.played.fits or not self.could_win
            if is_unlikely and is_true_of_all and _looks_like_attempt(board, self.played.guess):
                return contrast
        return None

    @property
    def _lost_chance_is_the_cause(self) -> bool:
        """Whether the guess's lower chance of winning a board explains most of its cost."""
        lost_chance = self.better.chance - self.played.chance  # a win now saves about one guess
        if lost_chance <= 0:
            return False
        splits_as_well = not self.shortfalls
        had_to_win = self.played.risk == 1
        cost_in_guesses = self.played.expected - self.better.expected
        cost_in_guesses -= ledger.LOSS * max(self.played.risk - self.better.risk, 0)
        is_most_of_cost = lost_chance >= max(
            _MOST_OF_THE_COST * cost_in_guesses, _WORTHWHILE_WIN_CHANCE / 2
        )
        return splits_as_well or had_to_win or is_most_of_cost

    @property
    def _lesson_of_lost_chance(self) -> Lesson:
        if not self.could_win:
            return Lesson.MISSED_WIN
        attempt = self.attempt
        if attempt and attempt.board != self.best_chance.board:
            return Lesson.WRONG_BOARD
        return Lesson.LONG_SHOT

    @property
    def _lesson_of_split(self) -> Lesson:
        if self.attempt is None:
            return Lesson.DEAD_LETTERS if self.dead_letters else Lesson.WEAK_SPLIT
        was_a_try_to_win = self.played.chance >= _WORTHWHILE_WIN_CHANCE or _looks_like_attempt(
            self.attempt.board, self.played.guess
        )
        better_is_a_probe = self.better.chance < min(self.played.chance, _WORTHWHILE_WIN_CHANCE)
        neglects_another = any(each.board != self.attempt.board for each in self.shortfalls)
        if was_a_try_to_win and better_is_a_probe and neglects_another:
            return Lesson.ONE_BOARD
        return Lesson.WEAK_SPLIT

    @cached_property
    def look_alikes(self) -> Family | None:
        """The family that the guess tried one word of, if a probe would have tested more of it."""
        contrast = self.attempt
        if contrast is None or contrast.better.chance:
            return None
        least_shortfall = max(self.worst_shortfall.shortfall / 2, _NOTABLE_SHORTFALL)
        if contrast.shortfall < least_shortfall:  # the cost arose elsewhere
            return None
        family = largest_family(contrast.board.rules, contrast.board.likely)
        is_most_of_the_board = 2 * len(family.words) >= len(contrast.board.likely)
        is_worth_naming = len(family.words) >= _FEWEST_LOOK_ALIKES and is_most_of_the_board
        return family if is_worth_naming and self.played.guess in family.words else None

    @cached_property
    def dead_letters(self) -> list[str]:
        """The guess's letters that were out on every board, if the better guess has fewer such."""
        marks = shared_marks(self.boards)
        in_played = [letter for letter in self.played.guess if marks.get(letter) is Mark.MISS]
        in_better = [letter for letter in self.better.guess if marks.get(letter) is Mark.MISS]
        return in_played if len(in_played) > len(in_better) else []


def _looks_like_attempt(board: Board, guess: str) -> bool:
    """Whether a board had few words left, and a guess reuses several letters found there."""
    if len(board.likely) > _FEW_CANDIDATES:
        return False
    greens = board.rules.exact_places(board.clues)
    greens_kept = [place for place, letter in greens if guess[place] == letter]
    if len(greens_kept) >= _FEWEST_FOUND_LETTERS:
        return True
    found = [mark for mark in board.marks.values() if mark is not Mark.MISS]
    keeps_them_all = all(board.rules.keeps_revealed(guess, clue) for clue in board.clues)
    return len(found) >= _FEWEST_FOUND_LETTERS and keeps_them_all
