"""Dealing and answering training puzzles."""

from app.session.coach.puzzle import Puzzle
from app.session.coach.training import Trainer
from app.session.work import never, new_coach
from app.text.puzzles import PuzzleQuestion
from core import Game, Vocabulary
from tests.histories import someone


def trainer_for(kind, game=Game.WORDLE, seed=1, **options):
    return Trainer(someone(seed=seed), game, kind, **options)


def deal(trainer):
    [puzzle] = trainer.deal(never)
    return puzzle


def first_puzzle_where(is_wanted, trainer):
    puzzles = (deal(trainer) for _ in range(50))
    return next(filter(is_wanted, puzzles))


def everyday_coach():
    return new_coach(never, Vocabulary.EVERYDAY)


def puzzle_on(drill):
    """Return a puzzle that belongs to no sitting."""
    return Puzzle(drill, PuzzleQuestion("", ""), everyday_coach(), count_score=lambda score: 0)


def right_answer(puzzle):
    if puzzle.asks_for_candidates:
        return next(word for word in puzzle.only_board.likely if word not in puzzle.named)
    return everyday_coach().best(puzzle.boards, puzzle.tries).suggestions[0].guess


def solve(puzzle):
    while not puzzle.over:
        puzzle.answer(right_answer(puzzle))


def miss(puzzle):
    """Answer with the board's first guess, which is always wrong."""
    puzzle.answer(puzzle.only_board.guesses[0])
