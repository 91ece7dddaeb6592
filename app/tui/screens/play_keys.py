"""A round's keys. Several have more than one action, and the first that is on offer is taken."""

from app.tui.screens.page import key
from app.tui.widgets.board.games import LOOKS
from app.tui.widgets.play_area.areas import SoloArea

KEYS = [
    key("space,enter,escape,semicolon", "stop_noting", "Done"),
    key("enter", "guess"),
    key("enter", "choose"),
    key("enter", "pass", "Go on"),
    key("enter", "again", "Play again"),
    key("enter", "next_game", "Next game"),
    key("backspace,delete", "erase"),
    key("left", "move(-1)"),
    key("right", "move(1)"),
    *(key(name, f"edge({name!r})") for name in ("home", "end")),
    key("r", "review", "Review"),
    key("c", "compare", "Compare"),
    key("space", "share", "Share"),
    key("space", "skip"),
    key("space", "mark", "Mark"),
    key("space", "hold", "Hold"),
    key("full_stop", "hint", "Hint"),
    key("semicolon", "aid", "Aids"),
    key("semicolon", "pencil", "Mark"),
    key("tab", "draw", "Draw one"),
    key("tab", "list", "List"),
    key("comma", "count", "Count"),
    key("exclamation_mark", "give_up", "Give up"),
    key("slash", "set_up", "Set-up"),
    key("number_sign", "stats", "Stats"),
    key("equals_sign", "find"),
    key("percent_sign", "maths"),
    key("question_mark", "app.help", "Help"),
    key("escape", "app.menu", "Menu"),
    *(key(name, f"scroll({name!r})") for name in ("up", "down")),
    *(key(f"page{name}", f"scroll('page_{name}')") for name in ("up", "down")),
]

_ALWAYS = {"set_up", "stats", "scroll"}
_TYPING = {"erase", "move", "edge"}
_AFTERWARDS = {"review", "share"}
_HELP = {"hint", "maths", "list", "give_up"}


def on_offer(table: SoloArea, *, noting: bool) -> set[str]:
    view, offered = table.view, set(_ALWAYS)
    if view.setup.has_words:
        offered.add("find")
    if view.over and not view.rival:
        offered.add("compare")
    if view.over:
        return offered | _AFTERWARDS | {"next_game" if view.leads_on else "again"}
    if view.choosing:
        return offered | _TYPING | {"choose", "draw"}
    if not view.under_way or (view.match and view.waiting and not view.awaits_computer):
        return offered  # until a friend at another keyboard has moved
    if view.match and table.waiting:
        return offered | {"pass"}

    offered |= _HELP | {LOOKS[view.setup.game].space}
    if view.match and view.rival and not view.rival.over:  # whoever breaks first plays it out
        offered.remove("give_up")
    offered |= {"pass"} if table.waiting else _TYPING | {"guess"}
    if view.has_notes:
        offered.add("aid" if view.has_aids else "pencil")
    if view.counting == "off":
        offered.add("count")
    return offered | {"stop_noting"} if noting else offered
