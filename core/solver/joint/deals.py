"""The deals of a position, all of them or a sample. A deal is one secret for each board."""

from typing import NamedTuple, Self

import numpy as np

from core.solver.joint.position import JointPosition
from core.solver.tables.arrays import Array, Flags, Indices

_SEED = 0  # so that the same question always gets the same answer


class Deals(NamedTuple):
    """Some deals. The first two arrays have a row for each board, and a column for each deal."""

    places: Array
    """The secret's place among its board's candidates."""
    secrets: Array
    """The secret's row in the table."""
    chances: Array
    """The chance of each deal, or the share of all deals that it stands for."""

    @property
    def size(self) -> int:
        return len(self.chances)

    @property
    def different_secrets(self) -> Array:
        """How many different secrets each deal has, since twins may share one."""
        in_order = np.sort(self.secrets, axis=0)
        return np.asarray(1 + np.count_nonzero(np.diff(in_order, axis=0), axis=0))

    def are_missed_by(self, guesses: int | Indices) -> Flags:
        """Return whether each deal is missed by one guess, or by a guess of its own."""
        return np.asarray((self.secrets != guesses).all(axis=0))

    def only(self, deals: Indices) -> Self:
        """Return the deals at these indices."""
        return type(self)(self.places[:, deals], self.secrets[:, deals], self.chances[deals])


def every_deal(position: JointPosition) -> Deals:
    """Return every combination of the boards' candidates."""
    sizes = [board.size for board in position.boards]
    places = np.indices(sizes).reshape(len(sizes), -1)
    chances = np.ones(position.deal_count)
    for board, places_on_board in zip(position.boards, places, strict=True):
        chances *= board.chances[places_on_board]
    return Deals(places, _secrets_at(position, places), chances)


def some_deals(position: JointPosition, most: int) -> Deals:
    """Return every deal, or a sample if there are more than `most`.

    In the sample each candidate has its fair share of the deals, and only the pairing is random.
    """
    if position.deal_count <= most:
        return every_deal(position)
    generator = np.random.RandomState(_SEED)  # numpy promises never to change this one's numbers
    fractions = (np.arange(most) + 0.5) / most
    places_by_board = []
    for board in position.boards:
        in_proportion = board.chances.cumsum().searchsorted(fractions)
        places_by_board.append(generator.permutation(in_proportion))
    places = np.array(places_by_board)
    return Deals(places, _secrets_at(position, places), np.full(most, 1 / most))


def _secrets_at(position: JointPosition, places: Array) -> Array:
    """Turn places among the boards' candidates into rows of the table."""
    boards_with_places = zip(position.boards, places, strict=True)
    return np.array([board.row_array[places] for board, places in boards_with_places])
