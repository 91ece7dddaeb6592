"""Working out who sent each game, in a file that may hold several people's."""

from collections import Counter
from collections.abc import Collection

from app.importing.readers.findings import FoundItem, quoted, safe_name, shortened_list
from core import GameError
from core.history.rivalry import caseless
from core.phrases import listed

_NAMELESS = "unnamed"
_MOST_SENDERS_NAMED = 12


class WhoseGames(GameError):
    """Raised when the player must say which of a file's senders to import, or named a wrong one."""


class Senders:
    """The people whose games are in a file, such as the members of a group chat.

    Names that differ only in capitalisation count as one person.
    """

    def __init__(self, items: list[FoundItem]) -> None:
        """Count each person's games among the items that were found in a file."""
        self._items = _with_one_name_for_each_person(items)
        names = [item.sender for item in self._items if item.sender and item.is_game]
        self.game_counts = dict(Counter(names).most_common())
        """The number of games of each named person, in descending order."""

    @property
    def named_games(self) -> list[FoundItem]:
        """Everybody's games, apart from those whose sender the file doesn't name."""
        games = [item for item in self._items if item.is_game]
        return [game for game in games if game.sender not in ("", _NAMELESS)]

    def items_sent_by(self, typed_names: Collection[str]) -> list[FoundItem]:
        """Return the items sent by the named people, together with those that have no sender.

        `typed_names` are names as the player typed them, and may be empty if the file has at most
        one sender. Raise `GameError` if a name is needed and missing, or matches no single sender.
        """
        sender_count = len(self.game_counts)
        if not typed_names:
            if sender_count > 1:
                raise WhoseGames(f"it has the games of several people: {self._list_senders()}")
            return self._items
        if sender_count == 0:
            raise GameError("no senders' names were found in it")
        chosen = {self._find_sender(typed) for typed in typed_names}
        return [item for item in self._items if item.sender in chosen or not item.sender]

    def _find_sender(self, typed: str) -> str:
        """Return the full name of the sender whom the player means by the name that they typed.

        Raise `WhoseGames` unless exactly one sender matches.
        """
        matches = names_matching(typed, self.game_counts)
        if len(matches) != 1:
            raise WhoseGames(f"{quoted(typed)} isn't one of its senders: {self._list_senders()}")
        return matches[0]

    def _list_senders(self) -> str:
        """Return the senders with their numbers of games, as in `Ann (12) and Bo (3)`."""
        names = [f"{name} ({games:,})" for name, games in self.game_counts.items()]
        return listed(shortened_list(names, _MOST_SENDERS_NAMED))


def names_matching(typed: str, names: Collection[str]) -> list[str]:
    """Return the names that the player may mean by the one that they typed.

    Capitalisation is ignored. If no full name matches, one word of a name is enough, such as
    `ann` for `Ann Lee`.
    """
    wanted = caseless(safe_name(typed))
    full_matches = [name for name in names if caseless(name) == wanted]
    return full_matches or [name for name in names if wanted in caseless(name).split()]


def _with_one_name_for_each_person(items: list[FoundItem]) -> list[FoundItem]:
    """Return the items with each sender's name in the capitalisation that the file uses most.

    If some games have a sender and others don't, the others are given the sender `unnamed`.
    """
    spellings = usual_spellings(items)
    has_names = any(item.sender for item in items if item.is_game)
    renamed = []
    for item in items:
        sender = spellings[item.sender]
        # Giving these games a sender lets the player choose them or leave them out.
        if has_names and not sender and item.is_game:
            sender = _NAMELESS
        renamed.append(item._replace(sender=sender))
    return renamed


def usual_spellings(items: list[FoundItem]) -> dict[str, str]:
    """Map each sender's name to its commonest capitalisation in the file, as `ANN` to `Ann`."""
    counts = Counter(item.sender for item in items)
    commonest: dict[str, str] = {}
    for name, _count in counts.most_common():
        commonest.setdefault(caseless(name), name)
    return {name: commonest[caseless(name)] for name in counts}
