"""A renaming of a code's colours and a reordering of its places, which changes no reply."""

from random import Random

from core.board import Board
from core.games.rules import Clue, Rules


class Shuffle:
    """A random disguise for the codes of one game."""

    def __init__(self, rules: Rules, rng: Random) -> None:
        self._places = rng.sample(range(rules.length), rules.length)
        """For each place of a shuffled code, the place that its peg comes from."""
        new_colors = "".join(rng.sample(rules.alphabet, len(rules.alphabet)))
        self._to_new_colors = str.maketrans(rules.alphabet, new_colors)
        self._to_old_colors = str.maketrans(new_colors, rules.alphabet)

    def of_board(self, board: Board) -> Board:
        """Return a board whose guesses are shuffled, and have the same replies."""
        clues = [Clue(self._of_code(guess), reply) for guess, reply in board.clues]
        return Board(board.rules, tuple(clues))

    def undone(self, shuffled_code: str) -> str:
        """Return the code that a shuffled one stands for."""
        peg_by_old_place = dict(zip(self._places, shuffled_code, strict=True))
        in_old_places = "".join(peg for _, peg in sorted(peg_by_old_place.items()))
        return in_old_places.translate(self._to_old_colors)

    def _of_code(self, code: str) -> str:
        in_new_places = "".join(code[place] for place in self._places)
        return in_new_places.translate(self._to_new_colors)
