"""Keeping the other people's games in a group's file, as friends' scores."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from app.importing.group import league_games
from app.importing.readers.dates import latest_puzzle
from app.importing.readers.findings import FoundItem, WordGame
from app.session.player import Player
from app.storage.friend_entries import SCORES_PREFIX, Link
from app.storage.friend_scores import FriendScores
from app.storage.friends import (
    OWN_HANDLE,
    chat_handle,
    grouped_by_name,
    likeliest_namesake,
    link_entry,
    read_links,
    read_scores,
    reserved_chat_handle,
)
from core.history.newspaper import Result, number_of
from core.history.rivalry import caseless


def friends_entries(
    player: Player, items: list[FoundItem], own_names: Collection[str]
) -> dict[str, object]:
    """Return the progress entries that store the games of everybody but the player, by name.

    `items` are those with a named sender. Only a person's first game of a puzzle is taken.
    """
    scores_by_sender = _scores_by_sender(items, latest_puzzle(player.today))
    stored = grouped_by_name(read_scores(player.history))
    links = read_links(player.history)
    entries: dict[str, object] = {}
    for sender, scores in scores_by_sender.items():
        if sender not in own_names:
            namesakes = stored.get(caseless(sender), {})
            handle = _handle_for(scores, namesakes, links)
            entries[SCORES_PREFIX + handle] = scores.value

    is_named_in_league = OWN_HANDLE in links
    if entries and own_names and not is_named_in_league:
        entries |= link_entry(OWN_HANDLE, Link(friend=OWN_HANDLE, name=min(own_names)))
    return entries


def senders_who_are_friends(player: Player, items: list[FoundItem]) -> list[str]:
    """Return the senders of these games who seem to be friends in the player's league."""
    named_games = [item for item in items if item.sender and item.is_game]
    if not named_games:
        return []
    stored = grouped_by_name(read_scores(player.history))
    scores_by_sender = _scores_by_sender(named_games, latest_puzzle(player.today))
    return [
        sender
        for sender, scores in scores_by_sender.items()
        if likeliest_namesake(scores, stored.get(caseless(sender), {}))
    ]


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


def _handle_for(
    incoming: FriendScores, namesakes: Mapping[str, FriendScores], links: Mapping[str, Link]
) -> str:
    """Return the handle for a sender: that of a namesake whose scores fit, or else a new one."""
    if handle := likeliest_namesake(incoming, namesakes):
        return handle
    reserved = reserved_chat_handle(incoming.name)
    if reserved in links and reserved not in namesakes:
        return reserved
    return chat_handle(incoming, number=len(namesakes) + 1)
