"""Keeping the other people's games in a group's file, as friends' scores."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from app.importing.group import league_games
from app.importing.readers.dates import latest_puzzle
from app.importing.readers.findings import FoundItem, WordGame
from app.session.player import Player
from app.storage.friend_entries import SCORES_PREFIX
from app.storage.friend_scores import FriendScores
from app.storage.friends import OWN_HANDLE, Link, chat_handle, link_entry, read_links, read_scores
from core.history.newspaper import Result, number_of

_PUZZLES_TO_TELL_APART = 3
"""With fewer in common, different scores under one name may be mere slips or second attempts."""


def friends_entries(
    player: Player, items: list[FoundItem], own_names: Collection[str]
) -> dict[str, object]:
    """Return the progress entries that store the games of everybody but the player, by name.

    `items` are those with a named sender. Only a person's first game of a puzzle is taken.
    """
    scores_by_sender = _scores_by_sender(items, latest_puzzle(player.today))
    stored = read_scores(player.history)
    entries: dict[str, object] = {}
    for sender, scores in scores_by_sender.items():
        if sender not in own_names:
            entries[SCORES_PREFIX + _handle_for(scores, stored)] = scores.value

    is_named_in_league = OWN_HANDLE in read_links(player.history)
    if entries and own_names and not is_named_in_league:
        entries |= link_entry(OWN_HANDLE, Link(friend=OWN_HANDLE, name=min(own_names)))
    return entries


def _scores_by_sender(items: list[FoundItem], latest: int) -> dict[str, FriendScores]:
    """Return each sender's games, up to the puzzle with the number `latest`."""
    scores: dict[str, dict[int, int]] = defaultdict(dict)
    for game in league_games(items):
        puzzle = number_of(game.day)
        if puzzle <= latest:
            scores[game.player][puzzle] = game.guesses

    words = _words_of_first_games(items)
    puzzles = {puzzle for by_puzzle in scores.values() for puzzle in by_puzzle}
    return {
        sender: FriendScores(
            name=sender,
            first=min(puzzles),
            last=max(puzzles),
            scores=by_puzzle,
            words={puzzle: words[sender, puzzle] for puzzle in by_puzzle if words[sender, puzzle]},
        )
        for sender, by_puzzle in scores.items()
    }


def _words_of_first_games(items: list[FoundItem]) -> dict[tuple[str, int | None], str]:
    """Return the secret and the guesses, or "", of each sender's first game of each puzzle."""
    words: dict[tuple[str, int | None], str] = {}
    for item in items:
        match item.content:
            case WordGame(puzzle=puzzle, guesses=guesses, secret=secret):
                words.setdefault((item.sender, puzzle), " ".join([secret, *guesses]).lower())
            case Result(puzzle=puzzle):
                words.setdefault((item.sender, puzzle), "")
    return words


def _handle_for(incoming: FriendScores, stored: Mapping[str, FriendScores]) -> str:
    """Return the handle for a sender: that of a namesake whose scores fit, or else a new one."""
    # No more people can share the name than there are handles, so one of these is unused.
    numbers = range(1, len(stored) + 2)
    handles = [chat_handle(incoming.name, number) for number in numbers]
    namesakes = [handle for handle in handles if handle in stored]
    fitting = [handle for handle in namesakes if _could_be_one_person(incoming, stored[handle])]
    if fitting:
        return max(fitting, key=lambda handle: _count_same_scores(incoming, stored[handle]))
    return next(handle for handle in handles if handle not in stored)


def _could_be_one_person(one: FriendScores, other: FriendScores) -> bool:
    """Whether most puzzles in both have the same score. Two people match on about a third."""
    in_common = len(one.scores.keys() & other.scores.keys())
    if in_common < _PUZZLES_TO_TELL_APART:
        return True
    return _count_same_scores(one, other) > in_common / 2


def _count_same_scores(one: FriendScores, other: FriendScores) -> int:
    return len(one.scores.items() & other.scores.items())
