"""Training in the line mode, a puzzle at a time."""

from app.plain import lines
from app.plain.activity import Command, Lines, Prompt
from app.session.coach.finder import Finder
from app.session.coach.puzzle import Puzzle
from app.session.coach.training import KINDS, Trainer
from app.session.coach.training_record import TrainingKind
from app.session.work import Stop
from app.text.figures import minutes_and_seconds
from app.text.puzzles import word_list
from app.text.rounds import game_name
from app.text.training import kind_description, kind_name, position_name
from core import GameError
from core.coach.drills import AnswerStep, Task, rows_played
from core.phrases import counted, listed

_MOST_GROUPS = 8
"""How many groups are shown for each guess of the coach's answer."""
_MOST_GROUPS_ON_SEVERAL_BOARDS = 3

_MOST_RATINGS = 12
"""How many of the player's past ratings `!rating` gives."""


class TrainingActivity:
    """An activity in which the player answers the trainer's puzzles, one after another."""

    def __init__(self, trainer: Trainer, stop: Stop) -> None:
        """Set up training and its `!` commands. `stop` returns True to cancel slow work."""
        self.setup = trainer.setup
        self.finder = Finder(trainer.setup.language)
        """The word finder that `!find` uses."""
        self._trainer = trainer
        self._stop = stop
        self._puzzle: Puzzle | None = None
        """The puzzle that is being asked. It is None between two sittings."""
        self._has_more_puzzles = True
        """Whether another sitting can follow. If so, the prompt says that Enter starts it."""
        self._last_answered: Puzzle | None = None
        self._steps_shown = 0
        """How many of the solution's guesses have been shown for the puzzle last answered."""
        self.commands = {
            "hint": Command(self._hint, "a hint, which halves what a right answer gains"),
            "giveup": Command(self._give_up, "the answer; it counts as a miss"),
            "skip": Command(self._give_up, "the same"),
            "step": Command(
                lambda _: self._show_next_step(), "the next guess of the last answer's line"
            ),
            "board": Command(
                self._show_board, "the puzzle again, or one of several boards", "[NUMBER]"
            ),
            "rating": Command(self._show_ratings, "how your rating has moved"),
            "kinds": Command(self._list_kinds, "the kinds of puzzle, and what is due"),
            "revisit": Command(self._revisit, "after a sitting, its misses again"),
        }
        if trainer.has_notes:
            self.commands["mark"] = Command(self._mark, "step through out and in", "LETTERS")

    @property
    def _is_rush(self) -> bool:
        return self._trainer.is_rush

    @property
    def _is_daily(self) -> bool:
        return self._trainer.kind is TrainingKind.DAILY

    @property
    def _rush_is_over(self) -> bool:
        return self._is_rush and self._trainer.over

    @property
    def prompt(self) -> Prompt:
        """What to ask the player next, such as "Your guess: ", with any time that is left.

        Between two sittings there is no current one, and the prompt says how to go on.
        """
        if not self._puzzle and self._has_more_puzzles:
            return Prompt("Enter for more: ")
        if not self._puzzle:
            return Prompt("Type !train or !back to go on: ")

        # Some puzzles ask the player to name the possible secrets, and not to make a guess.
        request = "Your answer: " if self._puzzle.asks_for_candidates else "Your guess: "
        time_left = self._trainer.time_left
        if time_left is None:
            return Prompt(request)
        return Prompt(f"{minutes_and_seconds(time_left)} left. {request}")

    def introduce(self) -> Lines:
        """Say what is being trained, the player's rating, and the rules of the training."""
        trainer = self._trainer
        subject = f"{game_name(trainer.setup)}, {kind_name(trainer.kind, trainer.habit)}"
        yield f"\nTraining: {subject}. Your rating is {trainer.rating:.0f}."
        yield "Your guess is judged, and not your luck. !giveup shows the answer."
        if self._is_rush:
            yield "You have three minutes, and it ends at your third miss."
        elif not self._is_daily:
            yield "!hint halves what a right answer gains. !kinds lists the other kinds."

    def begin(self) -> Lines:
        """Deal the next puzzle and show it, or say why there is none."""
        self._puzzle = None
        try:
            # Dealing is a cancellable job, which yields exactly one puzzle.
            [self._puzzle] = self._trainer.deal(self._stop)
        except GameError as error:
            self._has_more_puzzles = False
            yield f"{error}. !kinds lists the other kinds."
        yield from self.recap()

    def recap(self) -> Lines:
        """Show the current puzzle, if there is one: its title, its clues and its task."""
        puzzle = self._puzzle
        if not puzzle:
            return
        yield f"\n{self._heading(puzzle)}."
        yield from lines.guesses_so_far(self.setup.game, puzzle.boards, "After")
        if puzzle.listed_candidates:
            yield word_list(puzzle.only_board, puzzle.listed_candidates)
        yield puzzle.task

    def _heading(self, puzzle: Puzzle) -> str:
        """Return a puzzle's title, with its place ("3 of 10") if the sitting has a fixed length."""
        trainer = self._trainer
        if self._is_rush or trainer.length == 1:
            return puzzle.title
        return f"{puzzle.title}, {trainer.place_of(puzzle)} of {trainer.length}"

    def answer(self, text: str) -> Lines:
        """Submit an answer and show the result, or start a new sitting if no puzzle is open.

        An answer that comes after a timed rush has ended isn't counted.
        """
        puzzle = self._puzzle
        if not puzzle:
            yield from self.begin()
            return
        if not self._rush_is_over:
            yield from self._submit(puzzle, text)
        yield from self._respond_and_advance(puzzle)

    def _submit(self, puzzle: Puzzle, text: str) -> Lines:
        """Submit an answer, and yield any new clue or confirm a correctly named word."""
        rows_before = rows_played(puzzle.boards)
        named_before = len(puzzle.named)
        puzzle.answer(text)
        if rows_played(puzzle.boards) > rows_before:  # the task is to play the round out
            yield lines.clue_text(self.setup.game, puzzle.rules, puzzle.only_board.clues[-1])
        if len(puzzle.named) > named_before and not puzzle.over:
            yield "Yes. Any more?"

    def _respond_and_advance(self, puzzle: Puzzle) -> Lines:
        """Yield the response to an answer, and move on if the puzzle or the timed rush is over."""
        if puzzle.over:
            yield from self._show_result(puzzle)
            yield from self._move_on()
        elif self._rush_is_over:
            yield from self._move_on()
        elif puzzle.missed:
            yield f"Not quite. {puzzle.response.text} Try again."
        elif puzzle.response.text:
            yield puzzle.response.text

    def _show_result(self, puzzle: Puzzle) -> Lines:
        """Show a finished puzzle's verdict, its answer's groups, and any change of rating."""
        yield f"{puzzle.outcome}. {puzzle.response.text}"
        if puzzle.other_answer:
            yield f"The coach would play {puzzle.rules.capital(puzzle.other_answer)}."

        self._last_answered = puzzle
        self._steps_shown = 0
        has_seen_the_line = puzzle.solved and puzzle.drill.task is Task.FINISH
        if puzzle.solution_steps and not self._is_rush and not has_seen_the_line:
            yield from self._show_next_step()
        if puzzle.advice:
            yield puzzle.advice
        if puzzle.rating_change:
            yield f"Your rating is {self._trainer.rating:.0f} ({puzzle.rating_change:+})."

    def _move_on(self) -> Lines:
        """Deal and show the next puzzle or, if the sitting is over, show its summary."""
        if self._trainer.over:
            self._puzzle = None
            self._has_more_puzzles = not self._is_daily
            yield f"\n{self._trainer.summary}"
            yield from self._list_misses()
        else:
            yield from self.begin()

    def _list_misses(self) -> Lines:
        """Show the puzzles that were missed in the sitting, and how to try them again."""
        misses = self._trainer.misses
        if not misses:
            return
        yield f"!revisit sets {'this' if len(misses) == 1 else 'these'} again, unrated:"
        for miss in misses:
            yield f"  {miss.question.title}, {position_name(miss.drill, with_reply=True)}"

    def _require_puzzle(self) -> Puzzle:
        """Return the puzzle that is being asked. Raises `GameError` if there is none."""
        if not self._puzzle:
            raise GameError("There is no puzzle just now")
        return self._puzzle

    # Commands

    def _show_board(self, number_text: str) -> Lines:
        """Show the puzzle again or, given a board's number, that board's clues and letters."""
        if not number_text:
            return self.recap()
        return lines.one_board(self.setup.game, self._require_puzzle().boards, number_text)

    def _hint(self, _: str) -> Lines:
        """Give the puzzle's next hint."""
        puzzle = self._require_puzzle()
        puzzle.hint()
        yield puzzle.hints[-1].text
        if puzzle.worth:
            yield f"{puzzle.worth}."

    def _list_kinds(self, _: str) -> Lines:
        """List the kinds of training, each with the command that opens it and what is due."""
        waiting = self._trainer.waiting(self._stop)
        for kind in map(TrainingKind, KINDS):
            due = f" ({waiting[kind]:,} due)" if waiting.get(kind) else ""
            yield f"!train {kind}: {kind_description(kind)}{due}."

    def _revisit(self, _: str) -> Lines:
        """Begin a sitting of the puzzles that were just missed."""
        self._trainer.revisit()
        return self.begin()

    def _give_up(self, _: str) -> Lines:
        """Give the puzzle up, show its answer, and move on."""
        puzzle = self._require_puzzle()
        puzzle.give_up()
        return self._respond_and_advance(puzzle)

    def _mark(self, symbols: str) -> Lines:
        """Cycle each symbol in the player's notes (out, in, unmarked), and show the notes."""
        puzzle = self._require_puzzle()
        puzzle.mark(symbols)
        yield lines.notes_text(puzzle.notes, puzzle.rules)

    def _show_next_step(self) -> Lines:
        """Show the next guess of the solution to the puzzle that was last answered.

        The candidates follow it, grouped by the feedback that they would give to that guess. Raise
        `GameError` if there are no more guesses to show.
        """
        puzzle = self._last_answered
        if not puzzle or self._steps_shown == len(puzzle.solution_steps):
            raise GameError("There is no more of an answer to step through")
        step_index = self._steps_shown
        step = puzzle.solution_steps[step_index]
        self._steps_shown += 1

        whose = "Your" if puzzle.is_own_step(step_index) else "The coach's"
        yield f"{whose} {puzzle.rules.capital(step.guess)} makes these groups:"
        for board_index, board in enumerate(step.before):
            if not board.solved:
                yield from _groups_on_board(puzzle, step_index, board_index)
        if self._steps_shown < len(puzzle.solution_steps):
            yield f"!step goes on after {_replies_text(step)}."

    def _show_ratings(self, _: str) -> Lines:
        """Show evenly spaced ratings from the player's past, ending with the latest."""
        ratings = self._trainer.ratings
        spacing = len(ratings) // _MOST_RATINGS + 1  # wide enough to show at most `_MOST_RATINGS`
        latest_first = ratings[::-spacing]
        points = ", ".join(f"{rating.points:.0f}" for rating in reversed(latest_first))
        yield f"Your rating has gone {points}."


def _groups_on_board(puzzle: Puzzle, step_index: int, board_index: int) -> Lines:
    """Yield the largest groups that a guess of the solution makes on one board."""
    rules = puzzle.rules
    groups = puzzle.groups(step_index, board_index)
    most_groups = _MOST_GROUPS
    if len(puzzle.boards) > 1:
        most_groups = _MOST_GROUPS_ON_SEVERAL_BOARDS
        yield f"Board {board_index + 1}:"
    for group in groups[:most_groups]:
        yield f"  {rules.name_reply(group.clue.reply)}: {lines.words_of_group(group, rules)}"
    if len(groups) > most_groups:
        yield f"  and {counted(len(groups) - most_groups, 'more group')}"


def _replies_text(step: AnswerStep) -> str:
    """Return the replies that the solution assumes for a guess, with any board numbers."""
    replies = []
    for number, (before, after) in enumerate(zip(step.before, step.after, strict=True), 1):
        if not before.solved:
            reply = after.rules.name_reply(after.clues[-1].reply)
            replies.append(f"{reply} on board {number}" if len(step.before) > 1 else reply)
    return listed(replies)
