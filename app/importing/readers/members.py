"""Naming the members of a chat whose program knows them by ids, as Slack and Discord do."""

from collections import Counter, defaultdict

from app.importing.readers.findings import FoundItem, Remark, Skipped, quoted, safe_name

_ONLY_IDS = Remark(
    "it gives only an id for some people: export the whole chat, with its list of users"
)


class Members:
    """The names that a file gives to the ids in it. All the files of a zip share them."""

    def __init__(self) -> None:
        self._names_from_messages: dict[str, str] = {}
        self._listed_names: dict[str, str] = {}
        self._ids_by_name: dict[str, set[str]] = defaultdict(set)

    @property
    def has_list(self) -> bool:
        """Whether a list of users has been found."""
        return bool(self._listed_names)

    def add_from_message(self, member_id: str, name: str) -> None:
        """Note the name that a message gives to an id. A later name replaces an earlier one."""
        if member_id and name and self._names_from_messages.get(member_id) != name:
            self._names_from_messages[member_id] = name
            self._ids_by_name[name.casefold()].add(member_id)

    def add_from_list(self, member_id: str, name: str) -> None:
        """Note a name from a list of users, which is more recent than that in any message."""
        self._listed_names[member_id] = safe_name(name)

    def with_names(self, items: list[FoundItem]) -> list[FoundItem]:
        """Return the items with one name for each person, and a different one for each namesake."""
        if not self._names_from_messages and not any(item.sender_id for item in items):
            return items
        identified = [item if item.sender_id else self._identified(item) for item in items]
        player_ids = {item.sender_id for item in identified if item.is_game and item.sender_id}
        names = self._distinct_names(player_ids)
        named = []
        for item in identified:
            name = item.sender
            if item.sender_id:
                name = names.get(item.sender_id) or self._name_of(item.sender_id)
            named.append(item if name == item.sender else item._replace(sender=name))
        if any(self._name_of(player_id) == player_id for player_id in player_ids):
            named.append(FoundItem("", _ONLY_IDS))
        return named

    def _identified(self, item: FoundItem) -> FoundItem:
        """Return an item that has only a name, with the id of the one member who has that name."""
        ids = self._ids_by_name.get(item.sender.casefold())
        if not ids:
            return item
        if len(ids) > 1:
            why = f"several people are called {quoted(item.sender)}, and it doesn't say which"
            return FoundItem(item.place, Skipped(why))
        [member_id] = ids
        return item._replace(sender_id=member_id)

    def _name_of(self, member_id: str) -> str:
        name = self._listed_names.get(member_id) or self._names_from_messages.get(member_id)
        return name or safe_name(member_id)

    def _distinct_names(self, ids: set[str]) -> dict[str, str]:
        """Return a name for each id, such as `Ana`, and `Ana (2)` for a second of that name."""
        names = {}
        uses: Counter[str] = Counter()
        # Going by the ids gives each person the same number in every export of the chat.
        for member_id in sorted(ids):
            name = self._name_of(member_id)
            uses[name.casefold()] += 1
            number = uses[name.casefold()]
            names[member_id] = name if number == 1 else f"{name} ({number})"
        return names
