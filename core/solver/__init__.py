"""One solver for every game. Importing it loads numpy, which `core` itself never does."""

from core.coach.story import Turn
from core.solver.coach.review import review
from core.solver.opponents.jotto import Move, opponent_move
from core.solver.ranking import Ranking, rank
from core.solver.solver import Solver

__all__ = ["Move", "Ranking", "Solver", "Turn", "opponent_move", "rank", "review"]
