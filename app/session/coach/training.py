"""Training: a position, a guess, and the verdict on that guess. It counts in no game statistics."""

from collections.abc import Iterator
from itertools import cycle
from typing import NamedTuple

from app.session.coach.review import Explained, Review, judge
from app.session.player import Player
from app.session.work import Situation, Stop, Work, solver
from app.text.rounds import past_round
from core import Board, Game, GameError, Setup
from core.coach.lessons import Judgement
from core.history.insights import Slip, habits
from core.phrases import number, percent
from core.solver.drills import Drill, Task, make_drill

KINDS = ("mixed", *(task.value for task in Task), "mistakes")
_START, _MISTAKE = 1000, 80  # a first rating; the skill under which a turn is worth replaying
_MENDED = 90
_TASKS = {
    Task.TRAP: (
        "Escape the trap",
        "There are {left} {noun}s and {tries} tries left. Find a guess that can't lose.",
    ),
    Task.SPLIT: (
        "Split these {noun}s",
        "There are {left} {noun}s left. Which guess finds the right one soonest, on average?",
    ),
    Task.ONLY: ("Find the only {noun}", "Only one {kind} fits every clue. Which?"),
}


class Rating(NamedTuple):
    points: float = _START
    puzzles: int = 0

    def after(self, puzzle: int, solved: bool) -> "Rating":
        """Elo's rule, with large steps at first so that a level is soon found."""
        chance = 1 / (1 + 10 ** ((puzzle - self.points) / 400))
        return Rating(
            self.points + max(80 - 4 * self.puzzles, 24) * (solved - chance), self.puzzles + 1
        )


class Puzzle(NamedTuple):
    situation: Situation
    title: str
    task: str
    source: Drill | Slip

    @property
    def board(self) -> Board:
        return self.situation.boards[0]

    @property
    def shows_candidates(self) -> bool:
        return isinstance(self.source, Drill) and self.source.task is not Task.ONLY


class Attempt(NamedTuple):
    solved: bool
    text: str
    judgement: Judgement
    change: int
    """In the rating."""

    @property
    def word(self) -> str:
        return "Right" if self.solved else "Not quite"


class Trainer:
    def __init__(
        self, player: Player, game: Game, kind: str = "mixed", language: str | None = None
    ) -> None:
        """Without a language, the drills are in the player's."""
        if kind not in KINDS:
            raise GameError(f"{kind!r} isn't a kind of training. These are: {', '.join(KINDS)}")
        self.player, self.game, self.kind = player, game, kind
        self.setup = Setup(game, language=language) if language else player.settings.standard(game)
        self._tasks = cycle((Task.SPLIT, Task.ONLY, Task.TRAP))
        self._seen: list[str] = []
        self._judged: Puzzle | None = None

    @property
    def rating(self) -> Rating:
        match self.player.history.values("progress", name := f"rating:{self.game}").get(name):
            case {"points": int(points) | float(points), "puzzles": int(puzzles)} if (
                abs(points) < 1e4
            ):
                return Rating(points, puzzles)
        return Rating()

    def next_kind(self) -> None:
        self.kind = KINDS[(KINDS.index(self.kind) + 1) % len(KINDS)]

    def deal(self, stop: Stop) -> Iterator[Puzzle]:
        """The next one. Raises `GameError` if there is none."""
        yield self._mistake() if self.kind == "mistakes" else self._drill(stop)

    def attempt(self, puzzle: Puzzle, text: str) -> Work[Attempt]:
        """Only a puzzle's first attempt counts. Raises a `Refusal`."""
        guess = puzzle.board.rules.accept(text, puzzle.board.clues)
        return lambda stop: [self._result(puzzle, judge(puzzle.situation, guess, stop))]

    def _drill(self, stop: Stop) -> Puzzle:
        player, task = self.player, next(self._tasks) if self.kind == "mixed" else Task(self.kind)
        rules, vocabulary = player.library.rules(self.setup), player.settings["vocabulary"]
        drill = make_drill(rules, task, self.rating.points, player.rng, solver(stop, vocabulary))
        noun, left = rules.secret_name, number(len(drill.board.candidates))
        kind = f"everyday {noun}" if rules.lexicon.everyday else noun
        title, words = (
            text.format(noun=noun, left=left, tries=number(drill.tries or 0), kind=kind)
            for text in _TASKS[task]
        )
        return Puzzle(Situation((drill.board,), drill.tries, vocabulary), title, words, drill)

    def _mistake(self) -> Puzzle:
        """The worst that hasn't been played well since. One just missed waits for its next turn."""
        mended = self.player.history.values("progress")
        found = habits([r for r in self.player.history.finished() if r.setup.game is self.game])
        slips = [
            slip
            for habit in found
            for slip in habit.slips
            if slip.row
            and slip.verdict.skill < _MISTAKE
            and slip.record.setup.boards == 1
            and _name(slip) not in mended
        ]
        if not slips:
            raise GameError(f"There are no mistakes at {self.game.title()} left to replay")
        slip = min(slips, key=lambda slip: (self._seen.count(_name(slip)), slip.verdict.skill))
        self._seen.append(_name(slip))
        situation = Review(self.player, slip.record).situation(slip.row)
        played = situation.boards[0].rules.capital(slip.record.guesses[slip.row])
        task = f"{past_round(slip.record)}. You played {played} here. Find a better guess."
        return Puzzle(situation, "My mistakes", task, slip)

    def _result(self, puzzle: Puzzle, explained: Explained) -> Attempt:
        source, rules, (judgement, text), change = puzzle.source, puzzle.board.rules, explained, 0
        first, self._judged = puzzle is not self._judged, puzzle
        if isinstance(source, Slip):
            solved = judgement.skill >= _MENDED
            if solved and first:
                self.player.save_progress({_name(source): True})
            return Attempt(solved, text, judgement, change)
        solved, guess = source.accepts(judgement.played, judgement.best), judgement.played.guess
        if source.task is Task.ONLY:  # a rarer word may fit too
            objections = [
                f"Row {row}: {why}."
                for row, clue in enumerate(puzzle.board.clues, 1)
                if (why := rules.objection(guess, clue))
            ]
            solved = not objections
            text = (
                f"{rules.capital(guess)} fits every clue."
                if solved
                else f"{objections[0]} It is {rules.capital(source.answer)}."
            )
        elif source.task is Task.TRAP and solved:
            text = f"After {rules.capital(guess)}, there are tries enough whatever the reply."
        elif source.task is Task.TRAP and judgement.lesson != "trap":
            risk, best = percent(judgement.played.risk), rules.capital(source.answer)
            text = f"{rules.capital(guess)} runs a {risk} risk of losing. {best} can't lose."
        elif not solved and judgement.lesson == "good":  # a drill asks for the very best
            best = rules.capital(judgement.best.guess)
            text = f"{rules.capital(guess)} is close, but {best} is better."
        if first:
            before = self.rating
            after = before.after(source.rating, solved)
            self.player.save_progress({f"rating:{self.game}": after._asdict()})
            change = round(after.points) - round(before.points)
        return Attempt(solved, text, judgement, change)


def _name(slip: Slip) -> str:
    return f"mended:{slip.record.id}:{slip.row}"
