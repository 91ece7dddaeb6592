"""Dialogs that say who a friend is: their name, who else they are, and whose a game is."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.widgets import Static

from app.session.history.friend_list import Friend, FriendList
from app.tui.screens.dialog import FormDialog, TextPrompt
from app.tui.screens.page import key
from app.tui.widgets.form import Field, Form
from core.history.reply_code import ReplyCode
from core.phrases import counted

_SOMEBODY_NEW = ""  # No friend has an empty label.


class RenameFriend(TextPrompt):
    """A dialog that asks for somebody's name in the league, and passes it to `rename`."""

    BINDINGS = [key("enter", "keep", "Keep it")]
    heading = "Rename"

    def __init__(self, label: str, rename: Callable[[str], None], then: Callable[[], None]) -> None:
        super().__init__()
        self._label = label
        self._rename = rename
        self._then = then

    def body(self) -> ComposeResult:
        yield Static(f"What should the league call {self._label}?", markup=False)
        yield self._field
        yield self._message

    async def action_keep(self) -> None:
        self._rename(self._field.value)
        await self.action_close()
        self._then()


class _ChooseFriend(FormDialog):
    """A dialog with one field, whose choices are friends' labels. Enter calls `_apply`."""

    BINDINGS = [key("enter", "keep", "Go on")]

    def __init__(self, field: Field, then: Callable[[], None]) -> None:
        super().__init__()
        self._field = field
        self._then = then
        self.form = Form(lambda: [self._field], self._choose, [field.name])

    def _choose(self, name: str, label: str) -> None:
        self._field = self._field._replace(value=label)

    def _apply(self, label: str) -> None:
        raise NotImplementedError

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "move"  # there is no other field to move to

    async def action_keep(self) -> None:
        self._apply(self._field.value)
        await self.action_close()
        self._then()


class MergeFriend(_ChooseFriend):
    """A dialog that merges a friend into another. It offers any of the same name first."""

    heading = "Merge two friends"

    def __init__(self, friends: FriendList, friend: Friend, then: Callable[[], None]) -> None:
        self._friends = friends
        self._friend = friend
        others = [other for other in friends.all if other != friend]
        others.sort(key=lambda other: other.name.casefold() != friend.name.casefold())
        labels = [other.label for other in others]
        games = counted(friend.game_count, "game")
        field = Field(
            "friend",
            "Merge into",
            choices=labels,
            value=labels[0],
            about=f"{friend.label}, with {games}, is the same person. A puzzle that both have "
            "counts once. You can separate them again with s.",
            names={label: label for label in labels},
        )
        super().__init__(field, then)

    def _apply(self, label: str) -> None:
        other = self._friends.labelled(label)
        assert other  # the choices are this list's labels
        self._friends.merge(self._friend, into=other)


class WhoseGame(_ChooseFriend):
    """A dialog that gives one game to another friend, or to a new friend of the same name."""

    heading = "Whose game is this?"

    def __init__(
        self, friends: FriendList, reply_code: ReplyCode, then: Callable[[], None]
    ) -> None:
        self._friends = friends
        self._reply_code = reply_code
        names = {_SOMEBODY_NEW: f"another {reply_code.name}"}
        names |= {friend.label: friend.label for friend in friends.all}
        sender = friends.sender_of(reply_code)
        field = Field(
            "friend",
            "Played by",
            choices=list(names),
            value=sender.label if sender else _SOMEBODY_NEW,
            about="If two friends send codes under one name, say here whose this game is.",
            names=names,
        )
        super().__init__(field, then)

    def _apply(self, label: str) -> None:
        friend = self._friends.labelled(label)
        if friend is None or friend != self._friends.sender_of(self._reply_code):
            self._friends.reassign(self._reply_code, friend)
