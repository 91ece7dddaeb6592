"""One solver for every game. Importing it loads numpy, which `core` itself never does."""

from core.coach.story import Turn
from core.solver.opponents.move import Move, opponent_move
from core.solver.ranking import Ranking, rank
from core.solver.round_review import review
from core.solver.solver import Solver

__all__ = ["Move", "Ranking", "Solver", "Turn", "opponent_move", "rank", "review"]
