"""What there is to say of friends' games of one puzzle."""

from collections.abc import Sequence

from app.text.rounds import ABSENCES, traits
from app.text.story import signed
from core import Absence, Mode, Record, Setup
from core.history.rivalry import (
    HeadToHead,
    NamedGame,
    Score,
    best_played,
    contenders,
    ranked,
    winners,
)
from core.phrases import counted, listed

YOU = "You"
_LUCKIER = 0.25  # guesses; a smaller gap in luck isn't worth a sentence


def final_score(record: Record) -> str:
    return "gave up" if record.gave_up else record.score


def result(record: Record) -> str:
    mode = "" if record.setup.mode is Mode.NORMAL else f", {record.setup.mode} mode"
    return final_score(record) + mode + ", with help" * bool(record.help)


def figures(record: Record) -> dict[str, str]:
    """Once it has been judged. Good luck is a plus, as in a review."""
    return {"cost": f"{record.cost:.2f}", "luck": signed(record.saved)} if record.verdicts else {}


def who_won(entries: Sequence[NamedGame], *, race: bool = False) -> str:
    """A `race`'s entries are in the order of finishing, which settles a tie."""
    if not (best := winners(entries)):
        return "Nobody found it."
    first, *others = ranked(entries)
    guesses = counted(first.record.turns, "guess")
    if best[1:]:
        return (
            f"{first.name} won: {guesses}, and the first to finish."
            if race
            else f"A draw, in {guesses}."
        )
    if any(other.record.won and other.record.turns <= first.record.turns for other in others):
        return f"{first.name} won in {guesses}, without help."
    if len(others) == 1 and others[0].record.won:
        return f"{first.name} won, {guesses} to {others[0].record.turns}."
    return f"{first.name} won in {guesses}."


def who_played_best(entries: Sequence[NamedGame]) -> str:
    """Nothing, until every game has been judged."""
    if any(entry.record.verdicts is None for entry in entries):
        return ""
    if len(judged := contenders(entries)) < 2:
        return "Play is compared only between games that were played out without help."
    best, better = best_played(judged), "better" if len(judged) == 2 else "best"
    cost = f"{best[0].record.cost:.2f}"
    if best[1:]:
        play = f"{_names(best)} played equally well: a cost of about {cost}."
    else:
        next_cost = min(entry.record.cost for entry in judged if entry not in best)
        play = f"{best[0].name} played {better}: a cost of {cost} to {next_cost:.2f}."
    luckiest, second, *_ = sorted(judged, key=lambda entry: -entry.record.saved)
    if (gap := luckiest.record.saved - second.record.saved) < _LUCKIER:
        return play
    margin = "most" if judged[2:] else f"by {gap:.1f}"
    return f"{play} Luck favoured {_object(luckiest.name)} {margin}."


def _object(name: str) -> str:
    return name.lower() if name == YOU else name


def _names(entries: Sequence[NamedGame]) -> str:
    return listed(sorted((entry.name for entry in entries), key=lambda name: name != YOU))


def verdict(own: NamedGame | None, theirs: NamedGame) -> list[str]:
    if own:
        return [*filter(None, [who_won([own, theirs]), who_played_best([own, theirs])])]
    if theirs.record.won:
        return [f"{theirs.name} found your secret in {counted(theirs.record.turns, 'guess')}."]
    return [f"{theirs.name} didn't find your secret."]


def not_counted(name: str) -> str:
    return f"Another game came from {name} first, and your record counts that one."


def contest_name(setup: Setup) -> str:
    kind = "match" if setup.is_match else "duel" if setup.is_duel else "race"
    return f"{setup.game.title()} {kind}"


def walkover(deserter: str, absence: Absence | None, *, won: bool) -> str:
    """Says why a duel or a match stopped, to the side that stayed."""
    left = ABSENCES[absence] if absence else "left"
    if won:
        return f"{deserter} {left}, so you win"
    return f"{deserter} {left} before the guessing began"


def game_lost_on_time(code: str, setup: Setup) -> str:
    return f"You ran out of time in room {code}, and lost the {contest_name(setup)}"


def left_behind(code: str, *, round_kept: bool) -> str:
    if round_kept:
        return f"Room {code} went on without you. You can finish your round after the race"
    return f"Room {code} went on without you"


def game_lapsed(code: str, setup: Setup) -> str:
    return f"Room {code} closed during its {contest_name(setup)}, since everybody was away"


def last_reply_lost(code: str) -> str:
    return f"The server stopped before your last reply in room {code}, so that duel is lost"


def held_in_rooms(codes: Sequence[str]) -> str:
    if len(codes) == 1:
        return f"Your game in room {codes[0]} can't be exported until it is over for everybody."
    return f"Your games in rooms {listed(codes)} can't be exported until they are over."


def room_traits(setup: Setup) -> str:
    """Without those that every room of its game has."""
    return ", ".join(trait for trait in traits(setup) if trait not in traits(_usual_room(setup)))


def _usual_room(setup: Setup) -> Setup:
    return Setup(setup.game, opponent=setup.opponent)


def running_score(wins: Sequence[tuple[str, int]]) -> str:
    """The leader first. Of more than two, only those who have won."""
    leaders = sorted((each for each in wins if each[1] or not wins[2:]), key=lambda each: -each[1])
    score = ", ".join(f"{name} {won}" for name, won in leaders)
    return f"wins: {score}" if any(won for _, won in wins) else ""


def score(score: Score) -> str:
    return f"{score.ours}–{score.theirs}" + (f", {score.level} level" if score.level else "")


def head_to_head(friend: HeadToHead) -> str:
    games = counted(len(friend.games), "game")
    return (
        f"You against {friend.name}, over {games}: "
        f"{score(friend.results)} on results; {score(friend.play)} on play."
    )
