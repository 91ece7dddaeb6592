"""What the solver found, in a player's words."""

from collections.abc import Sequence

from core import Board, Round, Strategy, Suggestion
from core.phrases import counted


def describe(suggestion: Suggestion, boards: Sequence[Board]) -> str:
    """A suggestion in a player's words."""
    word, noun = boards[0].rules.capital(suggestion.guess), boards[0].rules.secret_name
    if suggestion.chance >= 1 and len(boards) == 1 and len(boards[0].candidates) > 1:
        return f"{word} is the only {boards[0].likely_noun} left."
    if suggestion.chance >= 1:
        return f"{word} must be {'one of the words' if len(boards) > 1 else f'the {noun}'}."
    odds = f"could be the {noun}" if suggestion.candidate else "can't win"
    return (
        f"{word} {odds}, {'and' if suggestion.candidate else 'but'} leaves "
        f"{counted(suggestion.largest_group, boards[0].likely_noun)} at worst."
    )


def reason(strategy: Strategy, choice: Suggestion, board: Board) -> str:
    """Why the solver chose a guess, in its own voice."""
    left, noun = len(board.candidates), board.rules.secret_name
    if left == 1:
        return f"Only one {noun} fits every clue."
    if choice.chance >= 0.4:
        return f"It has a {choice.chance:.0%} chance of being the {noun}, so I'll go for the win."
    why = {
        Strategy.SEARCH: f"Looking ahead, it ends soonest: {choice.expected:.2f} guesses to go.",
        Strategy.ENTROPY: f"It tells me the most: {choice.information:.1f} bits.",
        Strategy.SPREAD: "It splits what is left most evenly.",
        Strategy.LETTERS: f"It has the commonest {board.rules.symbol_name}s among those left.",
        Strategy.MINIMAX: "Its worst case is the least bad.",
        Strategy.PARTS: "It has the most different replies.",
    }
    return (
        f"{why[strategy]} It sorts {counted(left, noun)} into {counted(choice.groups, 'group')}, "
        f"the largest of {choice.largest_group:,}."
    )


def computers_ending(round: Round) -> str:
    """Of its game against the player's secret, once that is over."""
    if round.won:
        return f"It found your secret in {counted(len(round.guesses), 'guess')}"
    return "You beat it!" if round.over else ""
