"""When the risk of losing is what was wrong with a guess."""

from core import ledger
from core.advice import Suggestion

# An avoidable risk of losing explains a mistake if it isn't negligible, and if its price in
# expected guesses is either high or a fair part of the guess's whole cost.
_REAL_RISK = 0.01
_GRAVE_PRICE = 0.08  # guesses
_TELLING_SHARE_OF_COST = 1 / 6


def ran_needless_risk(played: Suggestion, better: Suggestion) -> bool:
    """Whether an avoidable risk of running out of tries explains much of a guess's cost.

    The avoidable risk is the guess's chance of losing the round minus the better guess's chance.
    Multiplying it by the penalty for a loss gives its price in expected guesses.
    """
    needless_risk = played.risk - better.risk
    if needless_risk < _REAL_RISK:
        return False
    price = needless_risk * ledger.LOSS
    cost = played.expected - better.expected
    is_grave_in_itself = price >= _GRAVE_PRICE
    is_much_of_cost = price >= _TELLING_SHARE_OF_COST * cost
    return is_grave_in_itself or is_much_of_cost
