"""Who the player's friends are, apart from the names that their games came under.

A name in reply codes and rooms is one friend, and a name in chats and tables is another, since a
name alone doesn't show that they are the same person. The player merges those who are.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from app.session.player import Player
from app.storage.errors import StorageError
from app.storage.friend_entries import (
    FRIENDS_GAME_PREFIX,
    LINK_PREFIX,
    SCORES_PREFIX,
    Link,
    reply_code_in_entry,
)
from app.storage.friends import (
    OWN_HANDLE,
    code_handle,
    friend_id,
    game_handle,
    grouped_by_name,
    handle_of_game,
    likeliest_namesake,
    read_links,
    read_scores,
    reserved_chat_handle,
    save_links,
)
from core import GameError, Refusal
from core.history.reply_code import ReplyCode
from core.history.rivalry import caseless

_LONGEST_NAME = 60  # as for a sender in a chat


class Friend(NamedTuple):
    """One person whose games are stored."""

    id: str
    name: str
    label: str
    """Their name, with something more if another in the league has it too, as in `Ana (chat)`."""
    names_by_handle: dict[str, str]
    """The name that their games came under, for each of their handles that has games."""
    game_count: int

    @property
    def is_merged(self) -> bool:
        return len(self.names_by_handle) > 1


class FriendList:
    """The player's friends, as they were when this was made. Make another after any change."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self._history = player.history
        self._links = read_links(self._history)
        self.scores = read_scores(self._history)
        """The scores from chats and tables, by their handle."""
        self._link_copies_from_other_machines()
        self._codes_by_entry = {
            key: reply_code
            for key, value in self._history.progress(FRIENDS_GAME_PREFIX).items()
            if (reply_code := reply_code_in_entry(key, value))
        }
        own_link = self._links.get(OWN_HANDLE)
        own_name = _printable(own_link.name) if own_link else ""
        self.own_name = own_name or player.settings.name
        """The player's name in the league, which is at first the one that their group knows."""
        self._by_id = {friend.id: friend for friend in self._labelled(self._gather())}

    @property
    def all(self) -> list[Friend]:
        return sorted(self._by_id.values(), key=lambda friend: caseless(friend.label))

    def labelled(self, label: str) -> Friend | None:
        """Return the friend with this label, or None if there is none, as for the player's name."""
        return next((friend for friend in self._by_id.values() if friend.label == label), None)

    def with_handle(self, handle: str) -> Friend | None:
        return self._by_id.get(friend_id(handle, self._links))

    def sender_of(self, reply_code: ReplyCode) -> Friend | None:
        return self.with_handle(handle_of_game(reply_code, self._links))

    # Reading

    def _link_copies_from_other_machines(self) -> None:
        """Link, in memory only, the handles that two machines gave to one person in their chats."""
        for namesakes in grouped_by_name(self.scores).values():
            placed = {handle: namesakes[handle] for handle in namesakes if handle in self._links}
            for handle in sorted(namesakes.keys() - placed.keys()):
                scores = namesakes[handle]
                if same_person := likeliest_namesake(scores, placed):
                    self._links[handle] = Link(friend_id(same_person, self._links), scores.name)
                placed[handle] = scores

    def _gather(self) -> list[Friend]:
        """Return a friend, not yet labelled, for each id that has games."""
        names = {handle: scores.name for handle, scores in self.scores.items()}
        game_counts = Counter({handle: len(each.scores) for handle, each in self.scores.items()})
        for reply_code in dict.fromkeys(self._codes_by_entry.values()):
            handle = handle_of_game(reply_code, self._links)
            names.setdefault(handle, reply_code.name)
            game_counts[handle] += 1

        names_by_friend: dict[str, dict[str, str]] = defaultdict(dict)
        for handle in sorted(names):
            name = _printable(names[handle]) or "?"
            names_by_friend[friend_id(handle, self._links)][handle] = name
        return [
            Friend(
                id=id,
                name=self._chosen_name(id) or next(iter(names_by_handle.values())),
                label="",
                names_by_handle=names_by_handle,
                game_count=sum(game_counts[handle] for handle in names_by_handle),
            )
            for id, names_by_handle in names_by_friend.items()
        ]

    def _chosen_name(self, id: str) -> str:
        """Return the name in the latest of a friend's links, or "" if they have none."""
        links = [link for link in self._links.values() if link.friend == id]
        if not links:
            return ""
        latest = max(links, key=lambda link: (link.changes, link.name))
        return _printable(latest.name)

    def _labelled(self, friends: list[Friend]) -> list[Friend]:
        """Give each friend a label that nobody else has, the player included."""
        name_counts = Counter(caseless(friend.name) for friend in friends)
        name_counts[caseless(self.own_name)] += 1
        taken = {caseless(self.own_name)}
        labelled = []
        for friend in friends:
            source = "chat" if friend.id in self.scores else "codes"
            label = friend.name
            if name_counts[caseless(label)] > 1:
                label = f"{friend.name} ({source})"
            number = 1
            while caseless(label) in taken:
                number += 1
                label = f"{friend.name} ({source} {number})"
            taken.add(caseless(label))
            labelled.append(friend._replace(label=label))
        return labelled

    # Changing

    def rename_player(self, text: str) -> None:
        """Change the player's name in the league, or raise a `Refusal` if there is no name."""
        self._link([OWN_HANDLE], OWN_HANDLE, _checked_name(text))

    def rename(self, friend: Friend, text: str) -> None:
        """Call a friend by another name, or raise a `Refusal` if there is no name.

        Games that come later under the old name are theirs. So are those that come under the new
        one in a way that their games have come before, unless that name is already somebody's.
        """
        name = _checked_name(text)
        handles = self._handles_of(friend)
        chat_handles = friend.names_by_handle.keys() & self.scores.keys()
        code_handles = friend.names_by_handle.keys() - chat_handles
        is_free_in_chats = caseless(name) not in grouped_by_name(self.scores)
        if chat_handles and is_free_in_chats:
            handles.add(reserved_chat_handle(name))
        if code_handles and self.with_handle(code_handle(name)) is None:
            handles.add(code_handle(name))
        self._link(handles, friend.id, name)

    def merge(self, friend: Friend, into: Friend) -> None:
        """Count two friends as one from now on, under the name of `into`."""
        self._link(self._handles_of(friend) | self._handles_of(into), into.id, into.name)

    def separate(self, friend: Friend) -> None:
        """Make each name that a merged friend's games came under a friend of its own again."""
        changes = self._next_change
        links = {
            handle: Link(friend=handle, name=name, changes=changes)
            for handle, name in friend.names_by_handle.items()
        }
        save_links(self._history, links)

    def reassign(self, reply_code: ReplyCode, friend: Friend | None) -> None:
        """Count one game as a friend's or, with None, as that of a new friend of the same name."""
        handle = game_handle(reply_code)
        if friend is None:
            self._link([handle], handle, reply_code.name)
        else:
            self._link([handle], friend.id, friend.name)

    def remove(self, friend: Friend) -> None:
        """Delete a friend and all their games, from the backups too, or raise `GameError`."""
        handles = self._handles_of(friend)
        entries = [prefix + handle for prefix in (SCORES_PREFIX, LINK_PREFIX) for handle in handles]
        for entry, reply_code in self._codes_by_entry.items():
            if handle_of_game(reply_code, self._links) in handles:
                entries.append(entry)
        try:
            self._history.delete_friend_entries(entries)
        except StorageError as error:
            reason = self._player.without_paths(error)
            raise GameError(f"{friend.label} wasn't removed: {reason}") from error

    def _handles_of(self, friend: Friend) -> set[str]:
        linked = {handle for handle, link in self._links.items() if link.friend == friend.id}
        return linked | friend.names_by_handle.keys()

    def _link(self, handles: Iterable[str], id: str, name: str) -> None:
        link = Link(friend=id, name=name, changes=self._next_change)
        save_links(self._history, dict.fromkeys(handles, link))

    @property
    def _next_change(self) -> int:
        return max((link.changes for link in self._links.values()), default=0) + 1


def has_friends(player: Player) -> bool:
    """Whether any friend's game is stored. This is far quicker than reading the games."""
    history = player.history
    return history.has_progress(FRIENDS_GAME_PREFIX) or history.has_progress(SCORES_PREFIX)


def _printable(name: str) -> str:
    """Return a name without control characters or extra spaces, and not too long."""
    kept = "".join(filter(str.isprintable, name[:_LONGEST_NAME]))
    return " ".join(kept.split())


def _checked_name(text: str) -> str:
    name = _printable(text)
    if not name:
        raise Refusal("Type a name")
    return name
