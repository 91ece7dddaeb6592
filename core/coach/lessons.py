"""Diagnosing a guess: the kind of mistake that best explains its cost, and the evidence.

A guess's cost is the expected guesses that it adds to the round, compared with the coach's best
guess. A probe is a guess that can't win, played only for information.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from core import ledger
from core.advice import Suggestion
from core.board import Board, shared_marks, unsolved_among
from core.coach.count_lessons import CountDiagnosis
from core.coach.families import Family, largest_family, whole_family
from core.coach.grades import Grade, grade_of
from core.coach.joint_lessons import JointDiagnosis
from core.coach.lesson_kinds import Lesson
from core.coach.race import RaceJudgement
from core.coach.risk import ran_needless_risk
from core.coach.symbol_use import SymbolUse
from core.coach.thresholds import (
    FEW_CANDIDATES,
    FEWEST_LOOK_ALIKES,
    LONG_SHOT_RATIO,
    MOST_OF_THE_COST,
    WORTHWHILE_WIN_CHANCE,
)
from core.coach.tiles import TileComparison, Waste, WastedTiles
from core.games.rules import Mark, Reply, Rules

_COST_DECIMALS = 9  # so that guesses which differ by a rounding error cost the same
_LEAST_COST_OF_A_MISTAKE = ledger.GOOD  # guesses

_FEWEST_FOUND_LETTERS = 2  # a guess that reuses fewer doesn't look like an attempt to win

_LOOK_ALIKES_SHARE = 0.25  # of the candidates, from which a family is worth naming

_MOST_PICTURED = 30  # candidates
_MOST_TOLD_APART = 150  # candidates; among more, no one group of words decides a cost
_WELL_SPLIT = 0.67  # of a group, the most that may stay together, such as two of three
_MUCH_OF_THE_COST = 0.4

_LESSON_FOR_WASTE = {
    Waste.ABSENT: Lesson.DEAD_LETTERS,
    Waste.SAME_PLACE: Lesson.DEAD_LETTERS,
    Waste.DOUBLE: Lesson.DOUBLED,
    Waste.GREEN: Lesson.KNOWN_LETTERS,
    Waste.FOUND: Lesson.KNOWN_LETTERS,
    Waste.VOWEL: Lesson.RARE_LETTERS,
    Waste.LETTER: Lesson.RARE_LETTERS,
    Waste.PLACE: Lesson.WEAK_SPLIT,
}


@dataclass(frozen=True)
class Judgement:
    """A comparison of a player's guess with the coach's, on the boards as they were before it."""

    boards: tuple[Board, ...]
    tries: int | None
    """The tries that were left, this one included."""
    played: Suggestion
    coachs_guess: Suggestion
    """The coach's own guess, which the one played may match or even beat."""
    proved: bool = False
    """Whether it is certain that no word which the solver may play is better than `best`."""
    runner_up: Suggestion | None = None
    """If the coach's guess is a certain word that the player passed over, the best other guess."""
    race: RaceJudgement | None = None
    """In a duel or a match, what the guess did to the chance of winning."""
    cost_by_secret: Mapping[str, float] = field(default_factory=dict, compare=False)
    """How much of the cost each candidate accounts for, if `needs_cost_by_secret`."""

    @property
    def cost(self) -> float:
        """The expected guesses that the guess adds to the round, compared with the coach's.

        It is never negative, and is rounded so that floating-point error doesn't count as a cost.
        """
        guesses_allowed = self.coachs_guess.expected
        if self.race and self.race.overrides_speed:
            needed = self.played if self.race.is_as_good_as_best else self.race.best
            guesses_allowed = max(guesses_allowed, needed.expected)
        extra_guesses = self.played.expected - guesses_allowed
        return round(max(extra_guesses, 0), _COST_DECIMALS)

    @property
    def best(self) -> Suggestion:
        """The better of the coach's guess and the guess played. A tie goes to the one played.

        In a duel or a match, the guess that the race calls for takes the place of the coach's.
        """
        if self.race and (self.race.overrides_speed or self.gave_up_the_race):
            return self.played if self.race.is_as_good_as_best else self.race.best
        played_is_worse = self.cost > 0
        return self.coachs_guess if played_is_worse else self.played

    @property
    def skill(self) -> int:
        return ledger.skill(self.cost)

    @property
    def grade(self) -> Grade:
        return grade_of(self.cost, self.race)

    @property
    def is_mistake(self) -> bool:
        """Whether the guess cost enough, in guesses or in a race, to be called a mistake."""
        return self.cost >= _LEAST_COST_OF_A_MISTAKE or self.gave_up_the_race

    @property
    def gave_up_the_race(self) -> bool:
        """Whether the guess gave up a real chance of winning, and not just by being slow."""
        if self.race is None or not self.race.is_mistake:
            return False
        was_quick_enough = self.cost < _LEAST_COST_OF_A_MISTAKE
        had_other_odds = self.played.chance != self.race.best.chance  # of being the secret
        return was_quick_enough or (self.race.overrides_speed and had_other_odds)

    @property
    def opening(self) -> bool:
        """Whether this is the round's first guess."""
        return not any(board.clues for board in self.boards)

    @cached_property
    def forced(self) -> bool:
        """Whether the player had no real choice, so that the guess shows nothing of their skill.

        There is no choice if the round was lost already. Otherwise the guess must be a candidate
        and no mistake. It is then forced if it was sure to win, or as good as any other candidate.
        """
        tries_needed = len(self.unsolved)  # each board takes a guess of its own
        is_already_lost = self.tries is not None and self.tries < tries_needed
        if is_already_lost:
            return True
        played_could_win = self.played.chance > 0
        if self.is_mistake or not played_could_win:
            return False
        can_compare_candidates = len(self.unsolved) == 1 and self._few_candidates_left
        if not can_compare_candidates:
            return self.played.chance >= 1  # it was sure to win
        # On the last try, it doesn't matter how a guess splits the candidates.
        return self._is_last_try or self._candidates_split_alike

    @property
    def _is_last_try(self) -> bool:
        return self.tries == 1

    @property
    def _candidates_split_alike(self) -> bool:
        """Whether the plausible candidates are all equally informative as guesses.

        Candidates far less probable than the likeliest are ignored. Each of the others must split
        them into groups of the same sizes, where a group is the words that give the same reply.
        """
        chance_threshold = LONG_SHOT_RATIO * self._highest_chance
        contenders = [
            word for word in self.board.likely if self.board.chance(word) > chance_threshold
        ]
        distinct_splits = {_group_sizes(self.rules, word, contenders) for word in contenders}
        return len(distinct_splits) == 1

    @cached_property
    def lesson(self) -> Lesson:
        """The diagnosis of the guess: the first `Lesson` for which there is evidence."""
        earlier_guesses = self.unsolved[0].guesses  # every unsolved board has had them all
        if self.played.guess in earlier_guesses:
            return Lesson.REPEAT
        if not self.is_mistake:
            return Lesson.GOOD
        if self.gave_up_the_race:
            return Lesson.RACE
        if self.opening:
            return Lesson.OPENER
        if self.joint:
            return self.joint.lesson
        if self.counts:
            return Lesson.LONG_SHOT if self.long_shot else self._lesson_from_counts(self.counts)
        if self.wasted_tiles:
            return _LESSON_FOR_WASTE[self.wasted_tiles.waste]
        return self._lesson_about_winning or Lesson.WEAK_SPLIT

    @cached_property
    def _lesson_about_winning(self) -> Lesson | None:
        """What was wrong with when or how the guess went for the win, if anything was."""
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
        return None

    def _lesson_from_counts(self, counts: CountDiagnosis) -> Lesson:
        """Return the first lesson for which there is evidence, where replies are only counts."""
        if counts.known_reply:
            return Lesson.KNOWN_SCORE
        if counts.lone_color:
            return Lesson.ONE_COLOR
        if counts.row_changed_once is not None:
            return Lesson.ONE_CHANGE
        if counts.stranded:
            return Lesson.TRAP
        if counts.missed_deduction:
            return Lesson.MISSED_DEDUCTION
        if counts.wasted_symbols:
            return Lesson.DEAD_LETTERS
        if self.ignored_clue:
            return Lesson.IGNORED_CLUE
        if self.missed_win:
            return Lesson.MISSED_WIN
        if self.doubled:
            return Lesson.DOUBLED
        if self.symbols.rare_letters:
            return Lesson.RARE_LETTERS
        return Lesson.WEAK_SPLIT

    # The position

    @property
    def rules(self) -> Rules:
        return self.boards[0].rules

    @property
    def unsolved(self) -> list[Board]:
        return unsolved_among(self.boards)

    @cached_property
    def joint(self) -> JointDiagnosis | None:
        """The diagnosis across the boards, if two or more are unsolved."""
        if len(self.unsolved) == 1:
            return None
        return JointDiagnosis(tuple(self.unsolved), self.played, self.best, self.runner_up)

    @cached_property
    def counts(self) -> CountDiagnosis | None:
        """The evidence for lessons in a game whose replies are only counts."""
        if self.rules.marks_each_place:
            return None
        return CountDiagnosis(self.board, self.tries, self.played, self.best)

    @cached_property
    def symbols(self) -> SymbolUse:
        """The evidence about doubled and rare symbols, where replies are only counts."""
        return SymbolUse(self.board, self.played, self.best)

    @cached_property
    def tiles(self) -> TileComparison:
        """The guess beside the best one, tile by tile, where replies mark each place."""
        return TileComparison(self.board, self.played.guess, self.best.guess)

    @cached_property
    def board(self) -> Board:
        """The unsolved board on which the guess is diagnosed.

        A mistake is diagnosed where its cost arose. A good guess is diagnosed where it had its
        highest chance of winning.
        """
        if self.joint and self.is_mistake and not self.opening:
            return self.joint.board
        return max(self.unsolved, key=lambda board: board.chance(self.played.guess))

    @property
    def board_number(self) -> int:
        """The number of that board among all the boards, counted from one."""
        return self.boards.index(self.board) + 1

    def chance_on_board(self, guess: Suggestion) -> float:
        """Return the probability that a guess solves `self.board`, the board being diagnosed."""
        return guess.chance if len(self.unsolved) == 1 else self.board.chance(guess.guess)

    @property
    def _highest_chance(self) -> float:
        """The probability that the likeliest candidate is the secret."""
        return self.board.chance(self.board.likely[0])

    @property
    def _few_candidates_left(self) -> bool:
        return len(self.board.likely) <= FEW_CANDIDATES

    @cached_property
    def played_groups(self) -> Mapping[Reply, Sequence[str]]:
        """The likely candidates, grouped by their reply to the guess that was played."""
        return self.rules.groups(self.played.guess, self.board.likely)

    @cached_property
    def best_groups(self) -> Mapping[Reply, Sequence[str]]:
        """The likely candidates, grouped by their reply to the best guess."""
        return self.rules.groups(self.best.guess, self.board.likely)

    @property
    def _gains_less_information(self) -> bool:
        """Whether the guess played gains less information on average than the best guess."""
        return self.played.information < self.best.information

    @property
    def _win_chance_mattered(self) -> bool:
        """Whether giving up the chance of an immediate win explains much of the guess's cost.

        It does if few candidates were left. Otherwise the probability given up, compared with the
        likeliest candidate, must be worthwhile in itself or amount to half of the cost.
        """
        if self._few_candidates_left:
            return True
        chance_given_up = self._highest_chance - self.chance_on_board(self.played)
        was_worthwhile = chance_given_up >= WORTHWHILE_WIN_CHANCE
        explains_half_of_cost = chance_given_up >= self.cost / 2
        return was_worthwhile or explains_half_of_cost

    # The evidence for each lesson, which is false or empty if the lesson doesn't apply

    @property
    def long_shot(self) -> bool:
        """Whether the guess fitted every clue, but was far less likely than the best candidate."""
        if self.broken_rows:
            return False
        is_unlikely = self.chance_on_board(self.played) <= LONG_SHOT_RATIO * self._highest_chance
        return is_unlikely and self._win_chance_mattered

    @cached_property
    def broken_rows(self) -> list[int]:
        """The indices of the rows whose replies rule the guess out as the secret."""
        return [
            row
            for row, clue in enumerate(self.board.clues)
            if self.rules.score(clue.guess, self.played.guess) != clue.reply
        ]

    @property
    def ignored_clue(self) -> bool:
        """Whether the guess looks like an attempt to win, although a clue had ruled it out.

        A guess that can't win may be a deliberate probe for information. It counts as an attempt
        only if it nearly fits the clues, and it was time to go for the win.
        """
        fits_every_clue = not self.broken_rows
        if fits_every_clue:
            return False
        if self.rules.marks_each_place:
            return self._tried_to_win_with_found_letters
        if self.counts and self.counts.could_only_try_to_win:
            return True
        # Replies that are only counts reveal no letters, so judge by the rows that it fits.
        fits_all_rows_but_one = len(self.broken_rows) == 1 and len(self.board.clues) > 1
        best_could_win = self.best.chance > 0
        was_time_to_win = best_could_win and self._win_chance_mattered
        return fits_all_rows_but_one and was_time_to_win

    @property
    def _tried_to_win_with_found_letters(self) -> bool:
        """Whether the guess reused every letter found so far, when it was time to try to win.

        It was time if few candidates were left, or if the best guess could itself have won.
        """
        if not self._keeps_all_that_was_found:
            return False
        if self._few_candidates_left:
            return True
        best_could_win = self.best.chance > 0
        if not best_could_win:
            return False
        reused_absent_letters = bool(self.dead_letters)
        if reused_absent_letters:
            # That is a fault of its own, so blame the missed chance only if it was costly.
            return self._win_chance_mattered
        return True

    @property
    def _keeps_all_that_was_found(self) -> bool:
        """Whether the clues have revealed several letters, and the guess reuses them all."""
        found = [mark for mark in self.board.marks.values() if mark is not Mark.MISS]
        if len(found) < _FEWEST_FOUND_LETTERS:
            return False
        return all(self.rules.keeps_revealed(self.played.guess, clue) for clue in self.board.clues)

    @cached_property
    def trap(self) -> Family | None:
        """The largest family of look-alike words in which the guess risked trapping the player.

        A family, such as the words that end in ATCH, is a trap if one reply to the guess leaves
        more of its words than there are tries afterwards. This is None if there is no such trap.
        """
        tries_left = self.tries
        if tries_left is None or tries_left <= 1:  # no limit, or no later try to be trapped in
            return None
        if self.opening or self.joint:  # `joint` has its own test for a trap
            return None
        if not self.is_mistake or not ran_needless_risk(self.played, self.best):
            return None
        tries_after = tries_left - 1
        large_groups = [group for group in self.played_groups.values() if len(group) > tries_after]
        families = [largest_family(self.rules, group) for group in large_groups]
        traps = [family for family in families if len(family.words) > tries_after]
        return max(traps, key=lambda family: len(family.words), default=None)

    @property
    def missed_win(self) -> bool:
        """Whether the guess passed up a worthwhile chance of winning at once."""
        went_for_the_win = self.played.chance > 0
        if went_for_the_win:
            return False
        was_worth_taking = (
            self.chance_on_board(self.best) >= WORTHWHILE_WIN_CHANCE or self._is_last_try
        )
        if not was_worth_taking:
            return False
        if self.counts:  # wasted symbols have been looked for already
            return True
        # A guess that wastes absent letters is better explained by `Lesson.DEAD_LETTERS`.
        wastes_absent_letters = bool(self.dead_letters) and self._gains_less_information
        return not wastes_absent_letters

    @cached_property
    def look_alikes(self) -> Family | None:
        """The family of look-alike words that the player guessed among too early, or else None.

        This applies if the guess was one of a sizeable family, such as the words that end in ATCH,
        while the best guess couldn't win but would have split the family into smaller groups.
        """
        played_could_win = self.chance_on_board(self.played) > 0
        best_could_win = self.best.chance > 0
        if not played_could_win or best_could_win:
            return None
        likely = self.board.likely
        # The well-known candidates may all look alike. If not, take the largest set that does.
        family = whole_family(self.board)
        if family is None:
            family = largest_family(self.rules, likely)
        fewest_worth_naming = max(FEWEST_LOOK_ALIKES, _LOOK_ALIKES_SHARE * len(likely))
        if len(family.words) < fewest_worth_naming or self.played.guess not in family.words:
            return None
        largest_group_after_played = max(_group_sizes(self.rules, self.played.guess, family.words))
        largest_group_after_best = max(_group_sizes(self.rules, self.best.guess, family.words))
        return family if largest_group_after_best < largest_group_after_played else None

    @cached_property
    def dead_letters(self) -> list[str]:
        """The guess's symbols that were already known not to be in the secret.

        The list is empty if the best guess has at least as many such symbols.
        """
        marks = shared_marks(self.unsolved)
        in_played = [symbol for symbol in self.played.guess if marks.get(symbol) is Mark.MISS]
        in_best = [symbol for symbol in self.best.guess if marks.get(symbol) is Mark.MISS]
        return in_played if len(in_played) > len(in_best) else []

    @property
    def doubled(self) -> str:
        """The symbol that the guess repeats to no purpose, or else ""."""
        if self.counts:
            return self.symbols.doubled
        wasted = self.wasted_tiles
        return wasted.tiles[0].letter if wasted and wasted.waste is Waste.DOUBLE else ""

    @cached_property
    def wasted_tiles(self) -> WastedTiles | None:
        """The tiles that left the guess behind the best one, if they are what decided its cost."""
        if self.joint or self.counts or self._is_last_try or self.lost_chance_decided:
            return None
        if self._lesson_about_winning and not self.opening:
            return None
        wasted = self.tiles.main_waste
        if wasted is None:
            return None
        # Among few words, how common a letter is says less than which words stay together.
        is_about_frequency = wasted.waste in (Waste.LETTER, Waste.PLACE)
        is_about_reuse = wasted.waste in (Waste.GREEN, Waste.FOUND)
        is_poor_example = self.tiles.best_wastes_a_place or self._few_candidates_left
        words_say_more = is_about_frequency or (is_about_reuse and is_poor_example)
        can_picture_the_words = len(self.board.likely) <= _MOST_PICTURED
        if words_say_more and can_picture_the_words and self.costliest_group:
            return None
        return wasted

    @property
    def lost_chance_decided(self) -> bool:
        """Whether the guess could win, and its lower chance of that is most of its cost."""
        lost_chance = self.chance_on_board(self.best) - self.chance_on_board(self.played)
        # A win now saves about one guess, so a chance can be compared with a cost in guesses.
        return self.played.candidate and lost_chance >= MOST_OF_THE_COST * self.cost

    @cached_property
    def costliest_group(self) -> Sequence[str]:
        """The words that the guess leaves together at the greatest cost.

        The best guess must split them up. This is empty if the cost is spread over many groups.
        """

        def cost_of(group: Sequence[str]) -> float:
            # What the best guess gains by winning at once is offset by the played guess's own win.
            offset = [self.played.guess] if self.best.guess in group else []
            return sum(self.cost_by_secret.get(word, 0) for word in [*group, *offset])

        def is_split_by_best(group: Sequence[str]) -> bool:
            most_together = max(_group_sizes(self.rules, self.best.guess, group))
            return most_together <= _WELL_SPLIT * len(group)

        split_by_best = filter(is_split_by_best, self.played_groups.values())
        costliest = max(split_by_best, key=cost_of, default=())
        return costliest if cost_of(costliest) >= _MUCH_OF_THE_COST * self.cost else ()

    @property
    def needs_cost_by_secret(self) -> bool:
        """Whether the lesson may be about particular words, and so needs `cost_by_secret`."""
        if self.opening or self.joint or self.counts or self._is_last_try:
            return False
        return self.is_mistake and len(self.board.likely) <= _MOST_TOLD_APART


def _group_sizes(rules: Rules, guess: str, words: Sequence[str]) -> tuple[int, ...]:
    """Group words by their reply to a guess, and return the groups' sizes, the smallest first."""
    groups = rules.groups(guess, words)
    sizes = [len(group) for group in groups.values()]
    return tuple(sorted(sizes))
