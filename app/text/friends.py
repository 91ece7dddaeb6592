"""Sentences about friends' games of one puzzle: who won, and who played best."""

from collections.abc import Sequence

from app.text.figures import Figure, signed
from core import Mode, Record
from core.history.rivalry import (
    NamedGame,
    best_played,
    contenders,
    ranked,
    winners,
)
from core.phrases import counted, listed

YOU = "You"
"""The name that the player's own game goes by, beside friends' games."""

_NOTABLE_LUCK = 0.25
"""A gap in luck of less than this many guesses isn't worth a sentence."""


def final_score(record: Record) -> str:
    """Return a finished game's score, such as "4/6", or "gave up"."""
    return "gave up" if record.gave_up else record.score


def result_text(record: Record) -> str:
    """Return a game's score, with its mode and any help: "4/6, hard mode, with help"."""
    parts = [final_score(record)]
    if record.setup.mode is not Mode.NORMAL:
        parts.append(f"{record.setup.mode} mode")
    if record.help:
        parts.append("with help")
    return ", ".join(parts)


def cost_text(record: Record) -> str:
    """Return the extra guesses that a game's decisions cost, or "" if it hasn't been reviewed."""
    return f"{record.cost:.2f}" if record.verdicts else ""


def cost_and_luck(record: Record) -> list[Figure]:
    """Return a game's labelled cost and luck, both in guesses, or [] if it hasn't been reviewed."""
    if not record.verdicts:
        return []
    luck = signed(record.saved)  # the guesses that lucky replies saved
    return [Figure("cost", cost_text(record)), Figure("luck", luck)]


def who_won(entries: Sequence[NamedGame], *, race: bool = False) -> str:
    """Return a sentence on who won the puzzle, and in how many guesses.

    Equal results are a draw, unless `race` is true. Then `entries` must be in order of finishing,
    and the first to finish wins. A typical result is "Ann won, 3 guesses to 4."
    """
    winner_count = len(winners(entries))
    if winner_count == 0:
        return "Nobody found it."

    first, *others = ranked(entries)
    guesses = counted(first.record.turns, "guess")
    if winner_count > 1 and race:
        return f"{first.name} won: {guesses}, and the first to finish."
    if winner_count > 1:
        return f"A draw, in {guesses}."

    # A win with help ranks below any without, so anybody else who was as quick must have had help.
    other_winning_turns = [other.record.turns for other in others if other.record.won]
    won_by_needing_no_help = any(turns <= first.record.turns for turns in other_winning_turns)
    if won_by_needing_no_help:
        return f"{first.name} won in {guesses}, without help."
    both_of_two_found_it = len(others) == 1 and len(other_winning_turns) == 1
    if both_of_two_found_it:
        return f"{first.name} won, {guesses} to {other_winning_turns[0]}."
    return f"{first.name} won in {guesses}."


def who_played_best(entries: Sequence[NamedGame]) -> str:
    """Return sentences on who made the best guesses and who was luckiest.

    The result is "" until every game has been reviewed. Games that were given up or played with
    help aren't compared.
    """
    if any(entry.record.verdicts is None for entry in entries):
        return ""
    games = contenders(entries)
    if len(games) < 2:
        return "Play is compared only between games that were played out without help."

    play = _compare_costs(games)
    luck = _compare_luck(games)
    return f"{play} {luck}" if luck else play


def _compare_costs(games: Sequence[NamedGame]) -> str:
    """Return a sentence on who played best, such as "Ann played better: a cost of 0.10 to 0.45."

    A game's cost is the number of guesses that its poor choices are expected to have added.
    """
    best = best_played(games)
    leader = best[0]
    cost = f"{leader.record.cost:.2f}"
    if len(best) > 1:
        return f"{_names_with_you_first(best)} played equally well: a cost of about {cost}."

    next_cost = min(game.record.cost for game in games if game != leader)
    if len(games) == 2:
        return f"{leader.name} played better: a cost of {cost} to {next_cost:.2f}."
    return f"{leader.name} played best: a cost of {cost} to {next_cost:.2f}."


def _compare_luck(games: Sequence[NamedGame]) -> str:
    """Return a sentence on who was luckiest, or "" if the two luckiest are close.

    Luck is `record.saved`: the guesses that a game's replies saved, compared with average replies.
    """
    by_luck = sorted(games, key=lambda game: game.record.saved, reverse=True)
    luckiest, runner_up = by_luck[:2]
    gap = luckiest.record.saved - runner_up.record.saved
    if gap < _NOTABLE_LUCK:
        return ""

    name = "you" if luckiest.is_own else luckiest.name
    if len(games) == 2:
        return f"Luck favoured {name} by {gap:.1f}."
    return f"Luck favoured {name} most."


def _names_with_you_first(games: Sequence[NamedGame]) -> str:
    """Return the games' players as a list in a sentence, such as "You, Ann and Bo"."""
    yours_first = sorted(games, key=lambda game: game.is_own, reverse=True)
    return listed(game.name for game in yours_first)


def verdict(own: NamedGame | None, theirs: NamedGame) -> list[str]:
    """Return sentences that compare a friend's game, `theirs`, with the player's, `own`.

    `own` is None if the player chose the secret. Then the one sentence says whether the friend
    found it.
    """
    if own:
        sentences = [who_won([own, theirs]), who_played_best([own, theirs])]
        return [sentence for sentence in sentences if sentence]
    if theirs.record.won:
        guesses = counted(theirs.record.turns, "guess")
        return [f"{theirs.name} found your secret in {guesses}."]
    return [f"{theirs.name} didn't find your secret."]


def not_counted(name: str) -> str:
    """Return a message that a friend's later attempt at a puzzle is ignored in the score."""
    return f"Another game came from {name} first, and your league counts that one."
