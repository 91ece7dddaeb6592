"""Sentences about a league. Only those that rest on its evidence call anybody better."""

from collections.abc import Sequence
from datetime import date

from app.text.figures import signed
from core.history.league import (
    HeadToHead,
    League,
    LeagueDay,
    Rating,
    Standing,
    Tally,
    Unrated,
)
from core.phrases import counted, listed, percent

RATING_MEANING = "Guesses a game beside the group (lower is better)"

_PLAYERS_IN_SUMMARY = 6
_MOST_NAMED = 3
_WIDEST_USEFUL_MARGIN = 3  # such an interval already spans every score that Wordle has
_WHY_UNRATED = {
    Unrated.TOO_FEW_GAMES: "Too few shared games for a rating",
    Unrated.NOT_LINKED: "No puzzle in common with the rated players",
}


def day_text(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def period_text(league: League) -> str:
    """Return the days that a league covers, such as "1 Mar 2024 to 5 Jun 2025"."""
    if league.first_day == league.last_day:
        return day_text(league.first_day)
    return f"{day_text(league.first_day)} to {day_text(league.last_day)}"


def heading(league: League) -> str:
    """Return a line such as "4 players, 212 puzzles, 1 Mar 2024 to 5 Jun 2025"."""
    players = counted(len(league.standings), "player")
    puzzles = counted(league.puzzle_count, "puzzle")
    return f"{players}, {puzzles}, {period_text(league)}"


def rating_text(rating: Rating | None) -> str:
    """Return a rating with its 95% margin, such as "-0.21 ±0.12", or a dash if there is none."""
    if rating is None:
        return "-"
    margin = "?" if rating.margin > _WIDEST_USEFUL_MARGIN else f"{rating.margin:.2f}"
    return f"{signed(rating.value)} ±{margin}"


def month_text(standing: Standing) -> str:
    """Return a player's rating in the latest month, or a dash if they have none."""
    if standing.month is None or standing.month.rating is None:
        return "-"
    return signed(standing.month.rating)


def places(league: League) -> dict[str, int]:
    """Return each rated player's place, counted from 1. Equal ratings share a place."""
    place_by_rating: dict[float, int] = {}
    place_by_name = {}
    for place, standing in enumerate(league.standings, 1):
        if standing.rating:
            place_by_name[standing.name] = place_by_rating.setdefault(standing.rating.value, place)
    return place_by_name


def some_names(names: Sequence[str], most: int = _MOST_NAMED + 1) -> str:
    """Return "Ana, Ben and Cy", or for a longer list "Ana, Ben, Cy and 4 others"."""
    if len(names) <= most:
        return listed(names)
    named = names[: most - 1]
    return listed([*named, f"{len(names) - len(named):,} others"])


def who_is_best(league: League) -> str:
    """Return a sentence on who is the best, or on who still may be."""
    unbeaten = _unbeaten(league)
    if not unbeaten:
        return "Nobody is rated yet, since no two players share a puzzle."
    if not any(standing.better_than for standing in league.standings):
        return "Too close to call: luck could explain any gap so far."
    if len(unbeaten) > 1:
        return f"Too close to call for first place: {some_names(unbeaten, _PLAYERS_IN_SUMMARY)}."
    return f"First place goes to {unbeaten[0]}, by more than luck."


def _unbeaten(league: League) -> list[str]:
    """Return the rated players whom nobody is ahead of by more than luck, the best first."""
    rated = [standing.name for standing in league.standings if standing.rating]
    beaten = {name for standing in league.standings for name in standing.better_than}
    return [name for name in rated if name not in beaten]


def who_chooses_best(league: League) -> str:
    """Return a sentence on who played better, luck aside, or "" if no costs can be compared."""
    costs = {
        standing.name: standing.cost_rating.value
        for standing in league.standings
        if standing.cost_rating
    }
    if not costs:
        return ""
    proven = [standing for standing in league.standings if standing.chooses_better_than]
    if not proven:
        return "Luck aside, nobody has clearly played better yet."
    best = min(proven, key=lambda standing: costs[standing.name])
    return f"Luck aside, {best.name} played better than {some_names(best.chooses_better_than)}."


def unrated_notes(league: League) -> list[str]:
    """Return a sentence for each reason that some players have no rating."""
    notes = []
    for reason, words in _WHY_UNRATED.items():
        names = [standing.name for standing in league.standings if standing.why_unrated is reason]
        if names:
            notes.append(f"{words}: {some_names(names)}.")
    return notes


def difficulty_text(day: LeagueDay) -> str:
    """Return a day with the guesses that it took, such as "3 Mar 2024 (5.8 guesses)"."""
    return f"{day_text(day.day)} ({day.difficulty:.1f} guesses)"


def tally_text(tally: Tally) -> str:
    """Return the first player's wins, the other's, and any draws, as in "5-3, 2 level"."""
    wins = f"{tally.ahead:,}–{tally.behind:,}"
    return f"{wins}, {tally.level:,} level" if tally.level else wins


def describe_head_to_head(record: HeadToHead) -> list[str]:
    """Return a few lines on two players' record against each other."""
    if record.gap is None:
        return [f"{record.player} and {record.other} have no puzzle in common."]
    puzzles = counted(len(record.games), "puzzle")
    lines = [
        f"{record.player} against {record.other}, over {puzzles}: {tally_text(record.results)}.",
        _gap_sentence(record, record.gap),
    ]
    if record.better:
        lines.append(f"The league puts {record.better} ahead by more than luck.")
    else:
        lines.append("Too close to call: luck could explain the gap in the league.")
    if record.choices.total:
        lines.append(f"On choices alone, luck aside: {tally_text(record.choices)}.")
    if record.better_chooser:
        lines.append(f"{record.better_chooser} clearly played better.")
    return lines


def own_record(record: HeadToHead) -> str:
    """Return one sentence on the player's record against a friend.

    For example: "You against Ann, over 8 games: 5-3 on results; 4-2, 2 level on play."
    """
    games = counted(len(record.games), "game")
    scores = f"{tally_text(record.results)} on results"
    if record.choices.total:
        scores += f"; {tally_text(record.choices)} on play"
    return f"You against {record.other}, over {games}: {scores}."


def head_to_head_verdict(record: HeadToHead) -> str:
    """Return, in a few words, what the league's evidence says of two players."""
    sentences = [f"{record.better} is clearly better." if record.better else "Too close to call."]
    if record.better_chooser:
        sentences.append(f"Luck aside, {record.better_chooser} played better.")
    return " ".join(sentences)


def _gap_sentence(record: HeadToHead, gap: float) -> str:
    if round(gap, 2) == 0:
        return "Both needed as many guesses on those."
    quicker = record.player if gap < 0 else record.other
    return f"{quicker} needed {abs(gap):.2f} fewer guesses a game on those."


def summary(league: League) -> list[str]:
    """Return a few lines of plain text to paste into the group's chat. They give no word away."""
    lines = [
        f"League, {period_text(league)}",
        *_leaders_lines(league),
        who_is_best(league),
        _lead_line(league),
        who_chooses_best(league),
        _month_line(league),
        _streak_line(league),
    ]
    if league.hardest_days:
        lines.append(f"Hardest day: {difficulty_text(league.hardest_days[0])}")
    return [line for line in lines if line]


def _leaders_lines(league: League) -> list[str]:
    place_by_name = places(league)
    if not place_by_name:
        return []
    leaders = league.standings[: min(len(place_by_name), _PLAYERS_IN_SUMMARY)]
    lines = [f"{RATING_MEANING}:"]
    for standing in leaders:
        place = place_by_name[standing.name]
        rating = rating_text(standing.rating)
        lines.append(f"{place}. {standing.name} {rating}, posted {percent(standing.posted)}")
    left_out_count = len(league.standings) - len(leaders)
    if left_out_count:
        lines.append(f"and {counted(left_out_count, 'more player')}")
    return lines


def _lead_line(league: League) -> str:
    """Return what the evidence does show while first place is open, or "" if there is no need."""
    if len(_unbeaten(league)) < 2:
        return ""
    for standing in league.standings:
        if standing.better_than:
            others = some_names(standing.better_than)
            return f"But {standing.name} is ahead of {others} by more than luck."
    return ""


def _month_line(league: League) -> str:
    """Return the month's lowest ratings, or "" if it has too few games or is the only month."""
    ratings = {}
    for standing in league.standings:
        month = standing.month
        if month and month.rating is not None:
            ratings[standing.name] = month.rating
    if len(ratings) < 2 or league.first_day >= league.month:
        return ""
    lowest = sorted(ratings, key=ratings.__getitem__)[:_MOST_NAMED]
    figures = ", ".join(f"{name} {signed(ratings[name])}" for name in lowest)
    return f"{league.month:%B} alone: {figures}"


def _streak_line(league: League) -> str:
    longest = max((standing.best_streak for standing in league.standings), default=0)
    if longest < 2:
        return ""
    holders = [standing.name for standing in league.standings if standing.best_streak == longest]
    return f"Longest streak: {some_names(holders)} ({counted(longest, 'day')})"
