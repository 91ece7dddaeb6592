"""One training puzzle, from its question to its answer."""

from collections.abc import Callable, Sequence
from functools import cached_property

from app.session.coach.review import ReplyGroup, groups_of
from app.text import puzzle_verdicts, puzzles
from app.text.puzzles import PuzzleQuestion
from app.text.remark import BoardMessage
from core import Board, Notes, Refusal
from core.board import unsolved_among
from core.coach import nudge
from core.coach.drills import (
    CHANCE_TO_RECALL,
    AnswerStep,
    Boards,
    Drill,
    GuessJudge,
    Task,
    best_guess,
    best_line,
    hardest_replies,
    rows_played,
)
from core.coach.pointers import board_best_served

USUAL_CHANCES = 3
"""The number of wrong answers that ends a puzzle."""
USUAL_HINTS = 2
_SCORE_FACTOR_PER_HINT = 0.5


class Puzzle:
    """A training puzzle that the player is working on: its answers, hints and score so far.

    The `drill` is the position and the task. An action that isn't allowed raises a `Refusal`.
    """

    def __init__(
        self,
        drill: Drill,
        question: PuzzleQuestion,
        coach: GuessJudge,
        count_score: Callable[[float], int],
        chances: int = USUAL_CHANCES,
        most_hints: int = USUAL_HINTS,
        points_for: Callable[[float], int] | None = None,
    ) -> None:
        """Set a puzzle on the drill's position.

        `chances` is the number of wrong answers that end the puzzle. `count_score` is called once
        with the puzzle's score, and returns the change in the player's rating. In a rated puzzle,
        `points_for` says what that change would be, without making it.
        """
        self.drill = drill
        self.title = question.title
        self.task = question.task
        self._advice = question.advice
        self._coach = coach
        self._count_score = count_score
        self._points_for = points_for
        self._chances_left = chances
        self._most_hints = most_hints

        self.rules = drill.rules
        self.boards = drill.boards
        self.tries = drill.tries
        self.notes = Notes()
        self.named: list[str] = []
        """The likely words that the player has named so far."""
        self._own_guesses: list[str] = []
        """The player's guesses from the drill's position, as long as they have been right."""
        self.hints: list[BoardMessage] = []
        self.response = BoardMessage("")
        """The response to the last answer."""
        self.missed = False
        """Whether the last answer was wrong, and the player may try again."""

        self.over = False
        self.solved = False
        self.score: float | None = None
        """The puzzle's score from 0 to 1, or None until it has been scored."""
        self.rating_change = 0
        """The change in the player's rating that the score caused, in points."""

    @property
    def only_board(self) -> Board:
        """The board, in any task but `Task.MIDDLE`, which alone may have several."""
        [board] = self.boards
        return board

    @property
    def asks_for_candidates(self) -> bool:
        """Whether the task is to name what fits the clues (all words, or the only one)."""
        return self.drill.task in (Task.RECALL, Task.ONLY)

    @property
    def _asks_for_every_word(self) -> bool:
        """Whether the task is to name all the likely words that are left, one answer at a time."""
        return self.drill.task is Task.RECALL

    @property
    def listed_candidates(self) -> Sequence[str]:
        """The likely candidates, for the tasks that list them for the player. Otherwise empty."""
        return self.only_board.likely if self.drill.task in (Task.TRAP, Task.SPLIT) else ()

    @property
    def advice(self) -> str:
        """Any rule to take away from the puzzle. It is "" until the puzzle is over."""
        return self._advice if self.over else ""

    @property
    def outcome(self) -> str:
        """A word or two on how a finished puzzle went."""
        if not self.solved:
            return "Missed"
        return "Right" if self.score else "Right, but only the first try counts"

    @property
    def is_rated(self) -> bool:
        """Whether the puzzle's score moves the player's rating."""
        return self._points_for is not None

    @property
    def worth(self) -> str:
        """What a right answer would now add to the rating, or "" if hints have no such price."""
        if self._points_for is None or self.score is not None or not self._most_hints:
            return ""
        return puzzles.worth_text(self._points_for(self._score_if_solved), len(self.hints))

    @property
    def _score_if_solved(self) -> float:
        return _SCORE_FACTOR_PER_HINT ** len(self.hints)

    # Answering

    def answer(self, text: str) -> None:
        """Handle the player's answer, which is a candidate word or a guess, as the task requires.

        In the task of naming all remaining words, an empty answer means that they have no more.
        """
        self._require_open()
        has_begun_list = self._asks_for_every_word and len(self.named) > 0
        if has_begun_list and not text:
            self._score_named_words_and_end()
            return

        self.missed = False  # until this answer turns out to be wrong
        if self.asks_for_candidates:
            self._name_word(self.rules.accept(text))
            return
        clues_to_obey = self.boards[0].clues  # only a round on one board has a hard mode
        guess = self.rules.accept(text, clues_to_obey)
        if self.drill.task is Task.FINISH:
            self._play_against_hardest_reply(guess)
        else:
            self._judge_guess(guess)

    def _judge_guess(self, guess: str) -> None:
        """Solve the puzzle if a guess is good enough, or else count a miss."""
        judgement = self._coach.judge(self.boards, self.tries, guess)
        if self.drill.is_solved_by(judgement):
            self._own_guesses = [guess]
            self._end(puzzle_verdicts.merit_message(judgement, self.drill.task), solved=True)
        else:
            self._count_miss(puzzle_verdicts.fault_message(judgement))

    def _name_word(self, word: str) -> None:
        """Handle a word that the player names as one that still fits the clues.

        A likely candidate is added to their list. A candidate too rare to be likely is neither
        right nor wrong. A word that the clues rule out counts as a miss.
        """
        if word in self.named:
            raise Refusal("You have named that one")
        if word in self.only_board.likely:
            self.named.append(word)
            self.response = BoardMessage("")
            if len(self.named) == len(self.only_board.likely):
                self._score_named_words_and_end()
        elif word in self.only_board.candidates:
            self.response = puzzles.unlikely_word_message(self.only_board, word)
        else:
            self._count_miss(puzzles.ruled_out_message(self.only_board, word))

    def _score_named_words_and_end(self) -> None:
        """End a puzzle in which the player names the words that still fit the clues.

        It is solved if the named words' chances of being the secret add up to `CHANCE_TO_RECALL`.
        """
        chance_named = sum(self.only_board.chance(word) for word in self.named)
        solved = chance_named >= CHANCE_TO_RECALL
        message = puzzles.missed_words_message(self.only_board, self.named, solved=solved)
        self._end(message, solved=solved)

    def _play_against_hardest_reply(self, guess: str) -> None:
        """Play a guess in a puzzle whose task is to win whatever the secret is.

        The guess gets the feedback that is worst for the player. If a win is then no longer
        certain, that counts as a miss, and the board is reset to the puzzle's starting position.
        """
        assert self.tries is not None  # this task is always set with a limit on tries
        self.boards = hardest_replies(self._coach, self.boards, self.tries, guess)
        tries_left = self.tries - 1
        self.tries = tries_left
        self._own_guesses.append(guess)
        if self.only_board.solved:
            self._end(puzzles.forced_win_message(self.only_board), solved=True)
            return

        has_a_try = tries_left > 0
        win_is_certain = has_a_try and best_guess(self._coach, self.boards, tries_left).risk == 0
        if win_is_certain:
            self.response = puzzles.candidates_left_message(self.only_board, tries_left)
            return
        failure_message = puzzles.win_not_certain_message(self.only_board, tries_left)
        self._reset_boards()
        self._count_miss(failure_message)
        if not self.over:
            self.response = puzzles.restart_message(failure_message)

    def _reset_boards(self) -> None:
        self.boards = self.drill.boards
        self.tries = self.drill.tries
        self._own_guesses = []

    def _count_miss(self, fault: BoardMessage) -> None:
        """Say what is wrong with an answer. If it was the player's last chance, end the puzzle."""
        self._chances_left -= 1
        if self._chances_left == 0:
            self.give_up()
            self.response = puzzles.followed_by(fault, self.response)
            return
        self.response = fault
        self.missed = True
        # A list of many words may have a slip in it, and still earn its score.
        if not self._asks_for_every_word:
            self._score_once(0)  # the retry is only for practice

    def give_up(self) -> None:
        """End the puzzle, and show its answer with the reason for it.

        If the task is to name words, the puzzle still counts as solved if enough have been named.
        """
        self._require_open()
        self._reset_boards()  # the answer is for the starting position, before any guesses played
        if self.asks_for_candidates:
            self._score_named_words_and_end()
            return
        judgement = self._coach.judge(self.boards, self.tries, self.coachs_guess)
        self._end(puzzle_verdicts.best_guess_message(judgement, self.drill.task), solved=False)

    def _require_open(self) -> None:
        if self.over:
            raise Refusal("This puzzle is over")

    def _end(self, message: BoardMessage, *, solved: bool) -> None:
        """End the puzzle with this message, and score it.

        If an earlier wrong answer has already scored it as 0, that score stands.
        """
        self.response = message
        self.solved = solved
        self.over = True
        self.missed = False  # that flag invites another try, and there is none now
        self._score_once(self._score_if_solved if solved else 0.0)

    def _score_once(self, score: float) -> None:
        """Count this score towards the player's rating, unless the puzzle has one already."""
        if self.score is None:
            self.rating_change = self._count_score(score)
            self.score = score

    # Help

    def hint(self) -> None:
        """Append the next hint to `hints`. Each hint halves what a right answer gains."""
        self._require_open()
        if len(self.hints) == self._most_hints:
            reason = "There are no more hints" if self.hints else "This puzzle has no hints"
            raise Refusal(f"{reason}, but giving up shows the answer")
        self.hints.append(self._next_hint())

    def _next_hint(self) -> BoardMessage:
        """Return the hint that suits the task, given how many the player has had.

        - To name every word left: first how many there are, and then how they begin.
        - To name the only word left: first a nudge towards it, and then how it begins.
        - To make a guess: ever stronger hints at the best one.
        """
        is_first_hint = not self.hints
        if self._asks_for_every_word and is_first_hint:
            return puzzles.count_hint(self.only_board)
        if self.asks_for_candidates and not is_first_hint:
            unnamed = [word for word in self.only_board.likely if word not in self.named]
            return puzzles.beginnings_hint(self.only_board, unnamed)
        # This also gives the nudge towards the only word left, since that is the best guess.
        hints_taken = len(self.hints)
        return self._hints_towards_best_guess()[hints_taken]

    def _hints_towards_best_guess(self) -> list[BoardMessage]:
        """Return the hints that lead to the best guess, the least revealing first.

        Of several boards, they speak of the one that the best guess does most for.
        """
        best = self.drill.answer or best_guess(self._coach, self.boards, self.tries).guess
        board = board_best_served(self.boards, best)
        hints = []
        is_board_empty = not board.clues
        candidates_are_shown = len(self.listed_candidates) > 0
        list_is_no_hint = is_board_empty or candidates_are_shown or self.asks_for_candidates
        if len(unsolved_among(self.boards)) > 1:  # a list might be of one word, which is the answer
            hints.append(puzzles.counts_hint(self.boards))
        elif not list_is_no_hint:
            hints.append(puzzles.about_board(self.boards, board, puzzles.candidates_hint(board)))
        hints.append(puzzles.about_board(self.boards, board, BoardMessage(nudge(board, best))))
        hints.append(puzzles.beginnings_hint(board, [best]))
        return hints

    def mark(self, symbols: str) -> None:
        """Cycle each of these letters or colours in the player's notes: out, in, and unmarked."""
        for symbol in self.rules.normalize("".join(symbols.split())):
            if symbol not in self.rules.alphabet:
                raise Refusal(self.rules.unknown(symbol))
            self.notes = self.notes.cycled(symbol)

    # The answer

    @cached_property
    def coachs_guess(self) -> str:
        """The coach's answer, in the drill's own position."""
        drill = self.drill
        return drill.answer or best_guess(self._coach, drill.boards, drill.tries).guess

    @property
    def solution_steps(self) -> list[AnswerStep]:
        """The line of play that answers the puzzle, with each guess given the worst feedback.

        It begins with the player's own answer if that was right, and the coach plays the rest. It
        is empty until the puzzle is over, and if it asks for a list of words or for a first guess.
        """
        return self._line_of_play if self.over else []

    @cached_property
    def _line_of_play(self) -> list[AnswerStep]:
        drill = self.drill
        if self.asks_for_candidates or rows_played(drill.boards) == 0:
            return []
        first_guesses = self._own_guesses or [self.coachs_guess]
        return list(best_line(self._coach, drill.boards, drill.tries, first_guesses))

    def is_own_step(self, step: int) -> bool:
        """Whether the guess at this index of `solution_steps` is the player's own."""
        return step < len(self._own_guesses)

    @property
    def other_answer(self) -> str:
        """The coach's guess, if the player solved the puzzle with one other guess, or else ""."""
        if len(self._own_guesses) != 1 or self._own_guesses == [self.coachs_guess]:
            return ""
        return self.coachs_guess if self.solved else ""

    @property
    def final_boards(self) -> Boards:
        """The boards of a finished puzzle that has no `solution_steps`, with any single answer.

        An opener can't be shown, since there is no secret to give it a reply.
        """
        if self.drill.task is not Task.ONLY:
            return self.boards
        [word] = self.only_board.likely
        return (self.only_board.with_clue(word, self.rules.score(word, word)),)

    def groups(self, step: int, board_index: int) -> list[ReplyGroup]:
        """Return a board's candidates before a step of the solution, grouped by feedback.

        `step` is an index into `solution_steps`. The feedback is what its guess would get.
        """
        guess, before, after = self.solution_steps[step]
        reply = after[board_index].clues[-1].reply
        return groups_of(before[board_index], guess, reply)

    def board_of_step(self, step: int) -> int:
        """Return the index of the board that a guess of the solution does most for."""
        guess, before, _after = self.solution_steps[step]
        return before.index(board_best_served(before, guess))
