"""Mastermind's mirror images and standard forms, against trying every renaming."""

from collections import defaultdict
from itertools import combinations, permutations

import numpy as np
import pytest

from core import Board, Mastermind
from core.solver.exact.standard_form import StandardForms
from core.solver.exact.symmetry import Symmetry
from core.solver.meter import WorkMeter
from core.solver.tables.reply_table import ReplyTable
from tests.core.examples import MASTERMIND

# Bytes of memory, for a whole table and for one that has to be sampled.
WHOLE = 1 << 24
SAMPLED = 20_000


def renamed(code, places, colours):
    return "".join([colours[code[place]] for place in places])


def every_renaming(rules):
    for order in permutations(rules.alphabet):
        colours = dict(zip(rules.alphabet, order, strict=True))
        for places in permutations(range(rules.length)):
            yield places, colours


def renamings_that_keep(candidates):
    for places, colours in every_renaming(MASTERMIND):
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


def standard_form_after(rules, *clues):
    board = Board(rules)
    table = ReplyTable(board, WorkMeter(), WHOLE)
    for guess, reply in clues:
        board = board.with_clue(guess, reply)
    group = tuple(sorted(map(table.column, board.candidates)))
    return StandardForms(table, WorkMeter()).of(group)


def test_a_renamed_position_has_the_same_standard_form():
    original = standard_form_after(MASTERMIND, ("RROY", (1, 1)), ("OGGB", (0, 2)))
    backwards_in_other_colours = standard_form_after(MASTERMIND, ("RGPP", (1, 1)), ("YOOG", (0, 2)))
    assert original == backwards_in_other_colours


def test_only_renamings_share_a_standard_form():
    rules = Mastermind(pegs=3, colors=3)
    table = ReplyTable(Board(rules), WorkMeter(), WHOLE)
    forms = StandardForms(table, WorkMeter())
    groups_by_form = defaultdict(list)
    for group in combinations(range(len(table.words)), 3):
        groups_by_form[forms.of(group)].append({table.words[row] for row in group})

    for first, *others in groups_by_form.values():
        images = [
            {renamed(code, places, colours) for code in first}
            for places, colours in every_renaming(rules)
        ]
        assert all(group in images for group in others)


def test_renamings_share_no_costs_on_a_sample_of_the_guesses():
    table = table_after([("ROYG", (0, 2))], SAMPLED)
    assert not StandardForms(table, WorkMeter()).keep_costs
