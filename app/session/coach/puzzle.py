"""One training puzzle, from its question to its answer."""

from collections.abc import Callable, Sequence
from functools import cached_property

from app.session.coach.review import ReplyGroup, groups_of
from app.text import puzzles
from app.text.remark import BoardMessage
from core import Board, Notes, Refusal
from core.board import unsolved_among
from core.coach import nudge
from core.coach.drills import (
    CHANCE_TO_RECALL,
    AnswerStep,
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
        question: tuple[str, str],
        coach: GuessJudge,
        count_score: Callable[[float], int],
        chances: int = USUAL_CHANCES,
        most_hints: int = USUAL_HINTS,
    ) -> None:
        """Set a puzzle on the drill's position. `question` is its title and its task, in words.

        `chances` is the number of wrong answers that end the puzzle. `count_score` is called once
        with the puzzle's score, and returns the change in the player's rating.
        """
        self.drill = drill
        self.title, self.task = question
        self._coach = coach
        self._count_score = count_score
        self._chances_left = chances
        self._most_hints = most_hints

        self.rules = drill.rules
        self.boards = drill.boards
        self.tries = drill.tries
        self.notes = Notes()
        self.named: list[str] = []
        """The likely words that the player has named so far."""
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
        """Solve the puzzle if the coach finds no mistake in a guess, or else count a miss."""
        judgement = self._coach.judge(self.boards, self.tries, guess)
        if judgement.is_mistake:
            without_spoiler = puzzles.fault_message(judgement)  # it doesn't name a better guess
            self._count_miss(
                if_retrying=without_spoiler, if_final=puzzles.verdict_message(judgement)
            )
        else:
            self._end(puzzles.verdict_message(judgement), solved=True)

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
            self._count_miss(
                if_retrying=puzzles.ruled_out_message(self.only_board, word),
                if_final=puzzles.missed_words_message(self.only_board, self.named),
            )

    def _score_named_words_and_end(self) -> None:
        """End a puzzle in which the player names the words that still fit the clues.

        It is solved if the named words' chances of being the secret add up to `CHANCE_TO_RECALL`.
        """
        chance_named = sum(self.only_board.chance(word) for word in self.named)
        self._end(
            puzzles.missed_words_message(self.only_board, self.named),
            solved=chance_named >= CHANCE_TO_RECALL,
        )

    def _play_against_hardest_reply(self, guess: str) -> None:
        """Play a guess in a puzzle whose task is to win whatever the secret is.

        The guess gets the feedback that is worst for the player. If a win is then no longer
        certain, that counts as a miss, and the board is reset to the puzzle's starting position.
        """
        assert self.tries is not None  # this task is always set with a limit on tries
        self.boards = hardest_replies(self._coach, self.boards, self.tries, guess)
        tries_left = self.tries - 1
        self.tries = tries_left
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
        self._count_miss(
            if_retrying=puzzles.restart_message(failure_message), if_final=failure_message
        )

    def _reset_boards(self) -> None:
        self.boards = self.drill.boards
        self.tries = self.drill.tries

    def _count_miss(self, *, if_retrying: BoardMessage, if_final: BoardMessage) -> None:
        """Count a wrong answer, and end the puzzle if the player has no chances left.

        `if_retrying` is the message to show if they may try again, and `if_final` if they may not.
        """
        self._chances_left -= 1
        self.response = if_retrying
        self.missed = True
        may_retry = self._chances_left > 0
        if may_retry and self._asks_for_every_word:
            return  # a list of many words may have a slip in it, and still earn its score
        if may_retry:
            self._score_once(0)  # the retry is only for practice
        elif len(self.named) > 0:
            self._score_named_words_and_end()  # the words named so far may be enough to solve it
        else:
            self._end(if_final, solved=False)

    def give_up(self) -> None:
        """End the puzzle and show its answer.

        If the task is to name words, the puzzle still counts as solved if enough have been named.
        """
        self._require_open()
        self._reset_boards()  # the answer is for the starting position, before any guesses played
        if self.asks_for_candidates:
            self._score_named_words_and_end()
            return
        best = best_guess(self._coach, self.boards, self.tries).guess
        judgement = self._coach.judge(self.boards, self.tries, best)
        self._end(puzzles.best_guess_message(judgement), solved=False)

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
        score_if_solved = _SCORE_FACTOR_PER_HINT ** len(self.hints)
        self._score_once(score_if_solved if solved else 0.0)

    def _score_once(self, score: float) -> None:
        """Count this score towards the player's rating, unless the puzzle has one already."""
        if self.score is None:
            self.rating_change = self._count_score(score)
            self.score = score

    # Help

    def hint(self) -> None:
        """Append the next hint to `hints`. Each hint halves the score for solving the puzzle."""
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
        best = best_guess(self._coach, self.boards, self.tries).guess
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
    def solution_steps(self) -> list[AnswerStep]:
        """The coach's solution: its guesses in order, each answered by the worst feedback.

        It is empty if the puzzle asks for a list of words, or for a first guess.
        """
        if self.asks_for_candidates or rows_played(self.drill.boards) == 0:
            return []
        return list(best_line(self._coach, self.drill.boards, self.drill.tries))

    def groups(self, step: int, board_index: int) -> list[ReplyGroup]:
        """Return a board's candidates before a step of the coach's solution, grouped by feedback.

        `step` is an index into `solution_steps`. The feedback is what its guess would get.
        """
        guess, before, after = self.solution_steps[step]
        reply = after[board_index].clues[-1].reply
        return groups_of(before[board_index], guess, reply)

    def board_of_step(self, step: int) -> int:
        """Return the index of the board that a guess of the coach's solution does most for."""
        guess, before, _after = self.solution_steps[step]
        return before.index(board_best_served(before, guess))
