"""Making drills of the positions that teach something, and rating them by simulated players."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from random import Random
from statistics import fmean
from typing import NamedTuple

from core.coach.drill_positions import (
    RISKY_TASKS,
    PositionFinder,
    is_among_look_alikes,
)
from core.coach.drills import (
    CHANCE_TO_RECALL,
    Boards,
    Drill,
    GuessJudge,
    Task,
    best_guess,
    rows_played,
)
from core.coach.lesson_kinds import Lesson, can_arise
from core.coach.lessons import Judgement
from core.coach.recall import PEOPLES_RECALL, Recall
from core.coach.simulated_players import GRADES, SimulatedPlayer
from core.coach.temptations import most_tempting
from core.coach.tiles import Waste
from core.errors import GameError
from core.games.rules import Rules
from core.history.training import expected_score

# Choosing among positions
_MOST_TRIES_IN_A_RISKY_DRILL = 4
_MOST_SEARCHES_FOR_A_TRAP = 3  # in hard mode they are so rare that one search may find none
_OBVIOUS_GUESSES = 6  # the likeliest candidates, of which one must be a mistake
_AVERAGE_PLAYER = GRADES[2]
_GOOD_PLAYER = GRADES[3]
_ATTEMPTS_WITHOUT_THE_HABIT = 2
_MOST_COMPARED = 4  # drills, of which the one nearest to the player's level is set
_MOST_COMPARED_IF_SLOW_TO_FIND = 2  # as they are among look-alikes, and on several boards
_RATING_TOLERANCE = 150  # points from the player's level, allowed for each drill compared

# Rating drills
_ATTEMPTS = 3  # of each simulated player
_RATINGS = range(200, 2401, 20)
_PATIENCE_WITH_A_LIST = 10  # times the usual, where the words are in view or there is time

_NAMING_TASKS = (Task.RECALL, Task.ONLY)


_Judge = Callable[[Boards, int | None, str], Judgement]


class DrillMaker(NamedTuple):
    """A generator of training puzzles for one game. The same seed makes the same puzzles."""

    rules: Rules
    tries: int | None
    coach: GuessJudge
    rng: Random
    board_count: int = 1
    """More than one is for a habit of several boards, and must be among its `board_counts_for`."""
    recall: Recall = PEOPLES_RECALL
    """How readily words come to the simulated players, who reach its positions and rate them."""

    def drill(self, task: Task, level: float, habit: Lesson | None = None) -> Drill:
        """Return a drill whose Elo rating is near `level`, or raise `GameError` if none is found.

        A few drills are generated and rated, and the nearest is returned. If `habit` names a kind
        of mistake, the drill is one in which a player with that habit would make it.
        """
        if habit and not can_arise(habit, self.rules):
            raise GameError("That habit doesn't arise in this game")
        is_slow_to_find = is_among_look_alikes(task, habit) or self.board_count > 1
        drills_to_compare = _MOST_COMPARED_IF_SLOW_TO_FIND if is_slow_to_find else _MOST_COMPARED

        def distance(drill: Drill) -> float:
            return abs(drill.rating - level)

        rated = []
        for drill in islice(self._unrated_drills(task, habit), drills_to_compare):
            rated.append(drill._replace(rating=self.rate(drill)))
            # Drills are slow to find, so the tolerance widens with each one that misses it.
            tolerance = _RATING_TOLERANCE * len(rated)
            if any(distance(found) < tolerance for found in rated):
                break
        if not rated:
            reason = "That habit hardly arises" if habit else "No puzzle of that kind turned up"
            raise GameError(f"{reason} in this game and mode")
        return min(rated, key=distance)

    def _unrated_drills(self, task: Task, habit: Lesson | None) -> Iterator[Drill]:
        """Yield a drill, not yet rated, for each simulated position that makes a useful puzzle."""
        finder = PositionFinder(self.rules, self.tries, self.rng, self.board_count, self.recall)
        searches = _MOST_SEARCHES_FOR_A_TRAP if _is_about_risk(task, habit) else 1
        for _ in range(searches):
            has_found_one = False
            for boards in finder.positions(task, habit):
                drill = self._drill_at(boards, task, habit)
                if drill:
                    has_found_one = True
                    yield drill
            if has_found_one:
                return

    # Choosing among positions

    def _drill_at(self, boards: Boards, task: Task, habit: Lesson | None) -> Drill | None:
        """Turn a position into a drill, or return None if it wouldn't make a useful one.

        `habit` is the kind of mistake that the drill should tempt the player to make, if any.
        """
        tries_left = self.tries - rows_played(boards) if self.tries else None
        if task in _NAMING_TASKS:  # any position will do for naming its candidates
            return Drill(task, boards, tries_left)

        is_about_risk = _is_about_risk(task, habit)
        if is_about_risk:  # so allow only as many tries as perfect play needs
            safe_tries = self._fewest_safe_tries(boards, tries_left)
            if safe_tries is None:  # even perfect play might lose
                return None
            tries_left = safe_tries

        answer = best_guess(self.coach, boards, tries_left).guess
        if not self.rules.lexicon.is_known(answer):  # the player couldn't be expected to find it
            return None
        drill = Drill(task, boards, tries_left)
        is_instructive = (
            self._exposes_habit(drill, habit) if habit else self._has_obvious_mistake(drill)
        )
        if not is_instructive:
            return None
        if is_about_risk and not self._most_candidates_could_lose(drill):
            return None
        return drill

    def _fewest_safe_tries(self, boards: Boards, tries_left: int | None) -> int | None:
        """Return the fewest tries with which the best play is sure to win.

        Return None if that is more than `tries_left`, or more than a drill about risk may allow.
        """
        most_tries = _MOST_TRIES_IN_A_RISKY_DRILL
        if tries_left:  # it is None in a game with no limit
            most_tries = min(most_tries, tries_left)
        fewest_tries = 2  # one try can't be sure to win among several candidates
        for tries in range(fewest_tries, most_tries + 1):
            if best_guess(self.coach, boards, tries).risk == 0:
                return tries
        return None

    def _exposes_habit(self, drill: Drill, habit: Lesson) -> bool:
        """Whether a drill distinguishes players who have a bad habit from those who don't.

        An average simulated player with the habit must make that very mistake, and a good one
        without it must make no mistake in repeated attempts.
        """
        tempted_player = _AVERAGE_PLAYER._replace(habit=habit)
        if not _shows_habit(self._judge_guess_of(tempted_player, drill), habit):
            return False
        # Where replies are counts, candidates that seem alike to a player may be far from equal.
        if not self.rules.marks_each_place and not self._every_temptation_fails(drill, habit):
            return False
        attempts = range(_ATTEMPTS_WITHOUT_THE_HABIT)
        return not any(self._judge_guess_of(_GOOD_PLAYER, drill).is_mistake for _ in attempts)

    def _every_temptation_fails(self, drill: Drill, habit: Lesson) -> bool:
        """Whether each guess that a habit might lead to would be a mistake."""
        guesses = most_tempting(habit, drill.boards)
        return all(
            self.coach.judge(drill.boards, drill.tries, guess).is_mistake for guess in guesses
        )

    def _judge_guess_of(self, player: SimulatedPlayer, drill: Drill) -> Judgement:
        """Let a simulated player guess in a drill, and return the coach's judgement of it."""
        guess = player.guess(drill.boards, drill.tries, self.rng)
        return self.coach.judge(drill.boards, drill.tries, guess)

    def _most_candidates_could_lose(self, drill: Drill) -> bool:
        """Whether more than half of the candidates would risk losing, if they were guessed.

        Otherwise a player who never saw the trap would usually escape it.
        """
        [board] = drill.boards
        safe_count = 0
        for word in board.likely:
            if self.coach.judge(drill.boards, drill.tries, word).played.risk == 0:
                safe_count += 1
            if safe_count >= len(board.likely) / 2:
                return False
        return True

    def _has_obvious_mistake(self, drill: Drill) -> bool:
        """Whether guessing one of the likeliest candidates would be a mistake."""
        [board] = drill.boards  # a drill on several is always about a habit
        obvious_guesses = board.likely[:_OBVIOUS_GUESSES]
        return any(
            self.coach.judge(drill.boards, drill.tries, word).is_mistake for word in obvious_guesses
        )

    # Rating drills

    def rate(self, drill: Drill) -> int:
        """Return a drill's difficulty as an Elo rating.

        Simulated players of known ratings each attempt the drill a few times. The result is the
        rating for which the Elo formula best predicts the share of attempts that succeeded.
        """

        @cache
        def judge(boards: Boards, tries: int | None, guess: str) -> Judgement:
            return self.coach.judge(boards, tries, guess)

        players = [player._replace(recall=self.recall) for player in GRADES]
        outcomes = [
            self._solves(player, drill, judge) for player in players for _ in range(_ATTEMPTS)
        ]
        # Add half a success and half a failure, since a share of 0 or 1 has no finite rating.
        share_solved = (outcomes.count(True) + 0.5) / (len(outcomes) + 1)

        def prediction_error(rating: int) -> float:
            predicted = fmean(expected_score(player.rating, rating) for player in GRADES)
            return abs(predicted - share_solved)

        return min(_RATINGS, key=prediction_error)

    def _solves(self, player: SimulatedPlayer, drill: Drill, judge: _Judge) -> bool:
        """Whether a simulated player solves a drill in one attempt.

        What counts as solving depends on the task:

        - to name the candidates, it must recall words that are likely to include the secret;
        - to finish the round, it must never risk losing;
        - in any other task, its one guess must not be a mistake.
        """
        if drill.task in _NAMING_TASKS:
            [board] = drill.boards
            recalled = player.recalls(board, self.rng)
            return sum(map(board.chance, recalled)) >= CHANCE_TO_RECALL
        if drill.task is not Task.MIDDLE:
            # Outside the middle game, a person sees the candidates or has time to find them. So
            # raise its `patience`, which is how many words it draws from memory in a turn.
            player = player._replace(patience=_PATIENCE_WITH_A_LIST * player.patience)
        if drill.task is Task.FINISH:
            return self._finishes_safely(player, drill, judge)
        guess = player.guess(drill.boards, drill.tries, self.rng)
        return drill.is_solved_by(judge(drill.boards, drill.tries, guess))

    def _finishes_safely(self, player: SimulatedPlayer, drill: Drill, judge: _Judge) -> bool:
        """Whether a simulated player narrows a drill to one word without ever risking a loss.

        Each of its guesses gets the reply that leaves the most candidates. A drill with no limit
        on tries can't be lost, so it is always safe.
        """
        [board] = drill.boards
        tries = drill.tries
        if tries is None:
            return True
        while tries > 0 and len(board.likely) > 1:
            guess = player.guess([board], tries, self.rng)
            judgement = judge((board,), tries, guess)
            might_lose = judgement.played.risk > 0
            if might_lose:
                return False
            sizes = {reply: len(group) for reply, group in judgement.played_groups.items()}
            worst_reply = max(sizes, key=lambda reply: sizes[reply])
            board = board.with_clue(guess, worst_reply)
            tries -= 1
        return True


def _shows_habit(judgement: Judgement, habit: Lesson) -> bool:
    """Whether a guess is the kind of mistake that a habit leads to."""
    if judgement.lesson is habit:
        return True
    # Among as few words as a drill has, the coach blames a rare letter's cost on the split.
    if habit is Lesson.RARE_LETTERS and judgement.lesson is Lesson.WEAK_SPLIT:
        wasted = judgement.tiles.main_waste if judgement.rules.marks_each_place else None
        return wasted is not None and wasted.waste is Waste.LETTER
    return False


def _is_about_risk(task: Task, habit: Lesson | None) -> bool:
    """Whether a drill is to be set where the player could run out of tries."""
    return task in RISKY_TASKS or habit is Lesson.TRAP
