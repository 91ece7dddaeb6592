"""A round's keys. Several have more than one action, and the first that is on offer is taken."""

from enum import StrEnum, auto

from app.session.play.view import View
from app.session.settings import CountDisplay
from app.tui.screens.page import key
from app.tui.screens.turning import TURNING_KEYS
from app.tui.widgets.board.games import LOOKS
from app.tui.widgets.play_area.areas import SoloArea


class Action(StrEnum):
    """Something that a key does in a round. The screen has an `action_` method for each."""

    # In the row
    ERASE = auto()
    MOVE = auto()
    GO_TO_EDGE = auto()
    SKIP = auto()
    HOLD = auto()
    # Several boards
    TURN_BOARD = auto()
    TURN_TO_ALL = auto()
    # Marking letters
    MARK = auto()
    START_MARKING = auto()
    STOP_MARKING = auto()
    # Moves
    GUESS = auto()
    GUESS_ANYWAY = auto()
    CHOOSE_SECRET = auto()
    DRAW_SECRET = auto()
    GO_AHEAD = auto()
    GIVE_UP = auto()
    # The side panel
    HINT = auto()
    NEXT_AID = auto()
    TOGGLE_LIST = auto()
    TOGGLE_MATHS = auto()
    SHOW_COUNT = auto()
    SCROLL = auto()
    # Other screens
    FIND = auto()
    REVIEW = auto()
    SHARE = auto()
    STATS = auto()
    # Only outside a server's rooms
    PLAY_AGAIN = auto()
    NEXT_GAME = auto()
    COMPARE = auto()
    SET_UP = auto()


KEYS = [
    key("space,enter,escape,semicolon", Action.STOP_MARKING, "Done"),
    key("enter", Action.GUESS),
    key("enter", Action.CHOOSE_SECRET),
    key("enter", Action.GO_AHEAD, "Go on"),
    key("enter", Action.PLAY_AGAIN, "Play again"),
    key("enter", Action.NEXT_GAME, "Next game"),
    key("asterisk", Action.GUESS_ANYWAY),
    key("backspace,delete", Action.ERASE),
    key("left", f"{Action.MOVE}(-1)"),
    key("right", f"{Action.MOVE}(1)"),
    key("home", f"{Action.GO_TO_EDGE}('home')"),
    key("end", f"{Action.GO_TO_EDGE}('end')"),
    key("r", Action.REVIEW, "Review"),
    key("c", Action.COMPARE, "Compare"),
    key("space", Action.SHARE, "Share"),
    key("space", Action.SKIP),
    key("space", Action.MARK, "Mark"),
    key("space", Action.HOLD, "Hold"),
    key("full_stop", Action.HINT, "Hint"),
    key("semicolon", Action.NEXT_AID, "Aids"),
    key("semicolon", Action.START_MARKING, "Mark"),
    key("tab", Action.DRAW_SECRET, "Draw one"),
    key("tab", Action.TOGGLE_LIST, "List"),
    *TURNING_KEYS,
    key("comma", Action.SHOW_COUNT, "Count"),
    key("exclamation_mark", Action.GIVE_UP, "Give up"),
    key("slash", Action.SET_UP, "Set-up"),
    key("number_sign", Action.STATS, "Stats"),
    key("equals_sign", Action.FIND),
    key("percent_sign", Action.TOGGLE_MATHS),
    key("question_mark", "app.help", "Help"),
    key("escape", "app.menu", "Menu"),
    key("up", f"{Action.SCROLL}('up')"),
    key("down", f"{Action.SCROLL}('down')"),
    key("pageup", f"{Action.SCROLL}('page_up')"),
    key("pagedown", f"{Action.SCROLL}('page_down')"),
]

_EDITING = {Action.ERASE, Action.MOVE, Action.GO_TO_EDGE}


def round_actions(area: SoloArea, *, marking: bool) -> set[Action]:
    """Return the actions that are available now and are common to local and live rounds.

    `marking` is whether letter keys are marking the on-screen keyboard instead of typing.
    """
    actions = {Action.STATS, Action.SCROLL}
    if area.view.setup.has_words:
        actions.add(Action.FIND)
    if marking and _is_guessing(area):
        actions.add(Action.STOP_MARKING)
    return actions | _phase_actions(area)


def local_actions(view: View) -> set[Action]:
    """Return the extra actions of a local round, which a live round on a server doesn't have."""
    actions = {Action.SET_UP}
    if view.over:
        actions.add(Action.NEXT_GAME if view.has_next_game else Action.PLAY_AGAIN)
    if view.over and not view.rival:
        actions.add(Action.COMPARE)
    return actions


def _is_guessing(area: SoloArea) -> bool:
    """Whether the round is under way, and the player isn't just watching a match's opponent."""
    is_match = area.view.match is not None
    # While the player waits in a match, the board shows the opponent's guesses instead of theirs.
    is_watching_opponent = is_match and area.blocks_typing
    return area.view.under_way and not is_watching_opponent


def _phase_actions(area: SoloArea) -> set[Action]:
    """Return the actions for the round's phase: over, choosing a secret, guessing or waiting."""
    view = area.view
    if view.over:
        return {Action.REVIEW, Action.SHARE}
    if view.choosing:
        return _EDITING | {Action.CHOOSE_SECRET, Action.DRAW_SECRET}
    if _is_guessing(area):
        return _guessing_actions(area)

    # The player can hurry the computer, or go on once the opponent is done. A friend who is still
    # guessing can't be hurried.
    awaits_friend = view.waiting and not view.awaits_computer
    if view.under_way and not awaits_friend:
        return {Action.GO_AHEAD}
    return set()


def _match_rival_has_yet_to_finish(view: View) -> bool:
    """Whether this round is a game of a match, and the rival's side of it isn't over."""
    rival_has_yet_to_finish = view.rival is not None and not view.rival.over
    return view.match is not None and rival_has_yet_to_finish


def _guessing_actions(area: SoloArea) -> set[Action]:
    """Return the actions that are available while the player is trying to find a secret."""
    view = area.view
    space_bar_action = Action(LOOKS[view.setup.game].space)  # skip, mark or hold, by game
    actions = {Action.HINT, Action.TOGGLE_MATHS, Action.TOGGLE_LIST, space_bar_action}

    if not _match_rival_has_yet_to_finish(view):  # whoever goes first in a match can't give up
        actions.add(Action.GIVE_UP)
    if area.blocks_typing:
        actions.add(Action.GO_AHEAD)  # Enter moves on to the next turn
    else:
        actions |= _EDITING | {Action.GUESS}
    if view.setup.boards > 1:
        actions.add(Action.TURN_BOARD)
    if area.turned_to is not None:
        actions.add(Action.TURN_TO_ALL)
    if view.has_notes:
        actions.add(Action.NEXT_AID if view.has_aids else Action.START_MARKING)
    if view.counting is CountDisplay.OFF:
        actions.add(Action.SHOW_COUNT)
    return actions
