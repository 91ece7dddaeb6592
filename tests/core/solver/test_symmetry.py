"""Mastermind's mirror images, against trying every renaming."""

from itertools import permutations

import numpy as np
import pytest

from core import Board
from core.solver.exact.symmetry import Symmetry
from core.solver.meter import WorkMeter
from core.solver.tables.reply_table import ReplyTable
from tests.core.examples import MASTERMIND

# Bytes of memory, for a whole table and for one that has to be sampled.
WHOLE = 1 << 24
SAMPLED = 20_000


def renamed(code, places, colours):
    return "".join(colours[code[place]] for place in places)


def renamings_that_keep(candidates):
    for places in permutations(range(MASTERMIND.length)):
        for order in permutations(MASTERMIND.alphabet):
            colours = dict(zip(MASTERMIND.alphabet, order, strict=True))
            if all(renamed(code, places, colours) in candidates for code in candidates):
                yield places, colours


def images(memory, *clues):
    """Return the candidates, and the first of each guess's mirror images."""
    board = Board(MASTERMIND)
    for guess, reply in clues:
        board = board.with_clue(guess, reply)
    table = ReplyTable(board, WorkMeter(), memory)
    assert table.sampled == (memory == SAMPLED)
    rows = np.arange(len(table.weights))
    firsts = Symmetry(table).first_images(rows, WorkMeter())
    pairs = {guess: table.words[first] for guess, first in zip(table.words, firsts, strict=True)}
    return {table.words[row] for row in rows}, pairs


@pytest.mark.parametrize("memory", [WHOLE, SAMPLED])
@pytest.mark.parametrize(
    "clues",
    [
        [("RRRR", (2, 0)), ("OOOO", (1, 0))],
        [("RROO", (2, 0)), ("YYGG", (0, 1))],
        [("ROYG", (0, 2))],
    ],
)
def test_a_guess_shares_its_figures_only_with_a_true_mirror_image(clues, memory):
    candidates, firsts = images(memory, *clues)
    renamings = list(renamings_that_keep(candidates))
    for guess, first in firsts.items():
        assert any(renamed(guess, *renaming) == first for renaming in renamings)


def test_there_are_five_kinds_of_first_guess():
    _, firsts = images(WHOLE)
    assert len(set(firsts.values())) == 5
