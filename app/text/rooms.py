"""Messages about rooms, where friends play together live on a server."""

from collections.abc import Sequence
from datetime import timedelta

from app.text.rounds import ABSENCES, traits
from core import Absence, Setup
from core.phrases import listed

_MOST_NAMES_UNCOUNTED = 4


def contest_name(setup: Setup) -> str:
    """Return what is played in a room with this set-up, such as "Wordle race"."""
    game = setup.game.title()
    if setup.is_match:
        return f"{game} match"
    if setup.is_duel:
        return f"{game} duel"
    return f"{game} race"


def room_traits(setup: Setup) -> str:
    """Return a room's non-standard options, such as "hard mode", separated by commas."""
    return ", ".join(traits(setup, with_opponent=False))


def who_plays(*, is_race: bool) -> str:
    """Return a sentence that says who in a room plays a race, or else a duel or a match."""
    if is_race:
        return "Everybody plays, unless they sit out."
    return "The two who have waited longest play, and the others watch."


def who_is_here(others: Sequence[str]) -> str:
    """Return a line that names the other visitors. A long one begins with their number."""
    if not others:
        return "Nobody else is here yet"
    if len(others) == 1:
        return f"{others[0]} is here"
    if len(others) <= _MOST_NAMES_UNCOUNTED:
        return f"{listed(others)} are here"
    return f"{len(others)} others are here: {', '.join(others)}"


def clock_time(elapsed: timedelta) -> str:
    """Return a duration as a clock shows it, such as "1:07" or "2:01:07"."""
    whole_seconds = max(int(elapsed.total_seconds()), 0)  # the system's clock may be put back
    whole_minutes, seconds = divmod(whole_seconds, 60)
    hours, minutes = divmod(whole_minutes, 60)
    if hours:
        return f"{hours}:{minutes:02}:{seconds:02}"
    return f"{minutes}:{seconds:02}"


def running_score(wins: Sequence[tuple[str, int]]) -> str:
    """Return a line such as "wins: Ann 3, Bo 1" from (name, wins) pairs, or "" if nobody has won.

    The leader is first. If there are more than two people, those without a win are left out.
    """
    with_a_win = [(name, count) for name, count in wins if count]
    if not with_a_win:
        return ""
    shown = with_a_win if len(wins) > 2 else wins
    leader_first = sorted(shown, key=lambda name_and_count: name_and_count[1], reverse=True)
    return "wins: " + ", ".join(f"{name} {count}" for name, count in leader_first)


def walkover(deserter: str, absence: Absence | None, *, won: bool) -> str:
    """Return a message for the remaining player when their opponent has left a duel or a match.

    An example is "Ann left, so you win", where Ann is the `deserter`. `absence` says why she is
    gone, and is None if she chose to leave. `won` is false if the guessing hadn't begun.
    """
    went = ABSENCES[absence] if absence else "left"
    if won:
        return f"{deserter} {went}, so you win"
    return f"{deserter} {went} before the guessing began"


def game_lost_on_time(code: str, setup: Setup) -> str:
    """Return a message that the player's time ran out in the room with this code."""
    return f"You ran out of time in room {code}, and lost the {contest_name(setup)}"


def left_behind(code: str, *, round_kept: bool) -> str:
    """Return a message that the room with this code stopped waiting for the player.

    `round_kept` says whether the player can still finish their round later.
    """
    if round_kept:
        return f"Room {code} went on without you. You can finish your round after the race"
    return f"Room {code} went on without you"


def game_lapsed(code: str, setup: Setup) -> str:
    """Return a message that the room with this code closed in the middle of a game."""
    return f"Room {code} closed during its {contest_name(setup)}, since everybody was away"


def last_reply_lost(code: str) -> str:
    """Return a message that the player lost a duel because the server stopped before their turn.

    When the first player finds the word, the second gets one more guess to tie. That guess is the
    "last reply". `code` is the room's code.
    """
    return f"The server stopped before your last reply in room {code}, so that duel is lost"


def held_in_rooms(codes: Sequence[str]) -> str:
    """Return a message that games in progress in the rooms with these codes can't be exported."""
    if len(codes) == 1:
        return f"Your game in room {codes[0]} can't be exported until it is over for everybody."
    return f"Your games in rooms {listed(codes)} can't be exported until they are over."
