"""Sentences about the guesses that the solver suggests or plays."""

from collections.abc import Sequence

from core import Board, Round, Strategy, Suggestion
from core.phrases import a_chance, counted

_WORTH_A_TRY = 0.4
"""From this chance of winning at once, the chance is given as the reason for a guess."""


def describe(suggestion: Suggestion, boards: Sequence[Board]) -> str:
    """Return a sentence on whether a suggested guess can win, and how many candidates it leaves.

    For example: "CRANE could be the word, and leaves 3 words at worst." In a duel or a match, a
    second sentence gives the chance of winning that.
    """
    description = _describe_on_boards(suggestion, boards)
    if suggestion.win_chance is None or suggestion.chance >= 1:
        return description
    if not suggestion.win_chance:
        return f"{description} It leaves you next to no chance in the race."
    return f"{description} It leaves you {a_chance(suggestion.win_chance)} in the race."


def _describe_on_boards(suggestion: Suggestion, boards: Sequence[Board]) -> str:
    board = boards[0]
    guess = board.rules.capital(suggestion.guess)
    noun = board.rules.secret_name

    is_sure_to_win = suggestion.chance >= 1
    if is_sure_to_win:
        if len(boards) > 1:
            return f"{guess} must be one of the words."
        if len(board.candidates) > 1:  # the others are too obscure to be given any chance
            return f"{guess} is the only {board.likely_noun} left."
        return f"{guess} must be the {noun}."

    most_left = counted(suggestion.largest_group, board.likely_noun)
    could_be_the_secret = suggestion.candidate
    if could_be_the_secret:
        return f"{guess} could be the {noun}, and leaves {most_left} at worst."
    return f"{guess} can't win, but leaves {most_left} at worst."


def reason(strategy: Strategy, choice: Suggestion, board: Board) -> str:
    """Return a sentence or two, in the first person, on why the solver chose this guess."""
    noun = board.rules.secret_name
    if len(board.candidates) == 1:
        return f"Only one {noun} fits every clue."
    if choice.chance >= _WORTH_A_TRY:
        return f"It has a {choice.chance:.0%} chance of being the {noun}, so I'll go for the win."

    merit = _strategy_reason(strategy, choice, board)
    candidates = counted(len(board.candidates), noun)
    groups = counted(choice.groups, "group")  # a group is the candidates that give one reply
    return f"{merit} It sorts {candidates} into {groups}, the largest of {choice.largest_group:,}."


def _strategy_reason(strategy: Strategy, choice: Suggestion, board: Board) -> str:
    """Return a sentence on how the chosen guess is best by this strategy's own criterion."""
    match strategy:
        case Strategy.SEARCH:
            return f"Looking ahead, it ends soonest: {choice.expected:.2f} guesses to go."
        case Strategy.ENTROPY:
            return f"It tells me the most: {choice.information:.1f} bits."
        case Strategy.SPREAD:
            return "It splits what is left most evenly."
        case Strategy.LETTERS:
            return f"It has the commonest {board.rules.symbol_name}s among those left."
        case Strategy.MINIMAX:
            return "Its worst case is the least bad."
        case Strategy.PARTS:
            return "It has the most different replies."


def computers_ending_text(round: Round, *, full_stop: bool = False) -> str:
    """Return how the computer's search for the player's secret ended, or "" if it isn't over.

    That is "You beat it!" or, for example, "It found your secret in 4 guesses". With `full_stop`,
    the second of those ends in a full stop.
    """
    if round.won:
        guesses = counted(len(round.guesses), "guess")
        found = f"It found your secret in {guesses}"
        return f"{found}." if full_stop else found
    if round.over:
        return "You beat it!"
    return ""
