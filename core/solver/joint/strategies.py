"""The one-step strategies on several boards, where a guess's score is its sum over the boards."""

from collections import Counter

import numpy as np

from core.advice import Strategy
from core.solver.joint.first_look import FirstLook
from core.solver.joint.position import JointPosition
from core.solver.joint.table import JointTable
from core.solver.tables.arrays import Indices
from core.solver.tables.sampling import sample
from core.solver.tables.strategies import penalty, score_guesses

_SAMPLE_SIZE = 600  # candidates of each board
_PENALTY_DIGITS = 9  # rounding makes equally good guesses tie on every machine


def in_order_of_strategy(
    strategy: Strategy, table: JointTable, first_look: FirstLook, position: JointPosition
) -> list[int]:
    """Return the guesses that are of any use, the best under a one-step strategy first."""
    guesses = _useful_guesses(strategy, table, position)
    words = [table.words[guess] for guess in guesses]
    penalties = np.zeros(len(guesses))
    for board, twin_count in Counter(position.boards).items():
        secrets = sample([table.words[row] for row in board.rows], _SAMPLE_SIZE)
        scores = score_guesses(table.rules, secrets, words, table.meter.tick)
        penalties += twin_count * penalty(strategy, scores[strategy])
    tie_breaks = first_look.scores(position)[guesses]
    order = np.lexsort((tie_breaks, penalties.round(_PENALTY_DIGITS)))  # the last key leads
    return list(guesses[order].tolist())


def _useful_guesses(strategy: Strategy, table: JointTable, position: JointPosition) -> Indices:
    """Return the guesses among which a strategy chooses."""
    if position.certain_word is not None:
        return np.array([position.certain_word])
    # After the opening, the commonest letters are those already known. The `letters` strategy
    # would learn nothing by repeating them in a word that can't win.
    is_opening = len(set(position.boards)) == 1 and position.boards[0].size > _SAMPLE_SIZE
    would_repeat_letters = strategy is Strategy.LETTERS and not is_opening
    if position.spare_tries <= 0 or would_repeat_letters:
        return np.array(sorted(table.playable_candidates(position)))
    return table.playable_guesses(position)
