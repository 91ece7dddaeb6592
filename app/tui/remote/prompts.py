"""What a room's pages tell the viewer about the room: what comes next, and who holds it up."""

from datetime import timedelta
from math import ceil

from app.session.rooms.room_view import RoomView
from app.text.friends import YOU
from app.text.rooms import contest_name, room_traits, running_score
from core.phrases import listed

_COUNTED_DOWN_FROM = timedelta(minutes=2)  # a shorter wait is just somebody thinking
_MINUTE = timedelta(minutes=1)


def room_details(view: RoomView) -> str:
    """Return what a title bar says after the game: the room's code, options and score."""
    wins = [(YOU if person.you else person.name, person.wins) for person in view.people]
    details = f"room {view.code}", room_traits(view.setup), running_score(wins)
    return " · ".join(filter(None, details))


def hold_up(view: RoomView) -> str:
    """Say whom the viewer is waiting for, or return "" if that isn't worth saying."""
    time_left = view.time_left_to_wait
    if time_left is None:
        return ""
    away = {person.name for person in view.people if not person.present}
    names = listed(f"{name} (away)" if name in away else name for name in view.awaited)
    if view.overdue:
        return f"Still waiting for {names}. Press + to go on without them"
    is_waiting_for_absentee = not away.isdisjoint(view.awaited)
    if time_left < _COUNTED_DOWN_FROM or is_waiting_for_absentee:
        minutes = ceil(time_left / _MINUTE)
        return f"Waiting for {names}. In {minutes} min you may go on without them"
    return "" if view.playing else f"Waiting for {names}"


def next_contest(view: RoomView) -> str:
    """Name what is played next, as in "Jotto duel between you and Ann"."""
    name = contest_name(view.next_setup)
    if traits := room_traits(view.next_setup):
        name = f"{name} ({traits})"
    if not _has_to_choose_a_pair(view):
        return name
    players = ["you" if person.you else person.name for person in view.next_players]
    return f"{name} between {listed(players)}"


def _has_to_choose_a_pair(view: RoomView) -> bool:
    is_for_two = view.next_setup.opponent is not None
    return is_for_two and len(view.next_players) == 2 and len(view.people) > 2


def between_games(view: RoomView) -> str:
    """Say what the viewer can do, or is waiting for, now that a game is over."""
    others = [person for person in view.people if not person.you]
    if not others:
        who_left = "The others have left" if len(view.racers) > 2 else "Your friend has left"
        return f"{who_left}. Anybody can join with the code {view.code}"
    if not any(person.present for person in others):
        return f"{_are([person.name for person in others])} away, and can come back"
    if reason := why_not_playing_next(view):
        return reason
    if view.you.ready:
        return "Waiting for the others"

    request = f"Press Enter for {_what_enter_begins(view)}"
    if ready := [person.name for person in view.next_players if person.ready]:
        return f"{_are(ready)} ready. {request}"
    return request


def why_not_playing_next(view: RoomView) -> str:
    """Say why the viewer won't be playing next, or return "" if they will."""
    if view.you.plays_next:
        has_nobody_to_play = len(view.next_players) < 2
        is_anybody_sitting_out = any(person.sitting_out for person in view.people)
        return "The others are sitting out" if has_nobody_to_play and is_anybody_sitting_out else ""
    if view.you.sitting_out:
        return "You are sitting out, and will watch. Press Enter to play"
    return f"You will watch the {next_contest(view)}"


def _what_enter_begins(view: RoomView) -> str:
    if view.mid_match:
        return "the next game"
    is_same_game_again = view.seated and view.next_setup == view.setup
    if is_same_game_again and not _has_to_choose_a_pair(view):
        return "a rematch"
    return f"a {next_contest(view)}"


def _are(names: list[str]) -> str:
    verb = "is" if len(names) == 1 else "are"
    return f"{listed(names)} {verb}"


def cost_of_leaving(view: RoomView) -> str:
    """Say what becomes of the viewer's game if they leave, or return "" if they have none."""
    if view.forfeits:
        return f"You will lose the {contest_name(view.setup)} that you are playing."
    if view.round_kept and view.due:
        return "Your round is kept for you to finish alone, once the race is over."
    if view.round_kept:
        return "Your round goes into your history once the race is over."
    return ""
