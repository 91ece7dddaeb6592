"""Mastermind's mirror images, against trying every renaming."""

from collections import defaultdict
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
    return "".join([colours[code[place]] for place in places])


def renamings_that_keep(candidates):
    for order in permutations(MASTERMIND.alphabet):
        colours = dict(zip(MASTERMIND.alphabet, order, strict=True))
        for places in permutations(range(MASTERMIND.length)):
            if all(renamed(code, places, colours) in candidates for code in candidates):
                yield places, colours


def table_after(clues, memory):
    board = Board(MASTERMIND)
    for guess, reply in clues:
        board = board.with_clue(guess, reply)
    return ReplyTable(board, WorkMeter(), memory)


def guesses_by_first_image(table):
    """Return the guesses that the solver takes for mirror images, under the first of each set."""
    rows = np.arange(len(table.weights))
    lowest_equivalents = Symmetry(table).lowest_equivalents(rows, WorkMeter())
    guesses = defaultdict(set)
    for guess, first in zip(table.words, lowest_equivalents, strict=True):
        guesses[table.words[first]].add(guess)
    return guesses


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
    table = table_after(clues, memory)
    assert table.sampled == (memory == SAMPLED)
    candidates = set(table.words[: len(table.weights)])
    renamings = list(renamings_that_keep(candidates))
    for first, guesses in guesses_by_first_image(table).items():
        true_images = {renamed(first, places, colours) for places, colours in renamings}
        assert guesses <= true_images


def test_there_are_five_kinds_of_first_guess():
    table = ReplyTable(Board(MASTERMIND), WorkMeter(), WHOLE)
    assert len(guesses_by_first_image(table)) == 5
