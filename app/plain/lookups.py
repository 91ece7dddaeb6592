"""Commands that work whatever is going on: the word finder, statistics and settings."""

from app.plain import lines
from app.plain.activity import Lines
from app.session.coach.finder import Finder
from app.session.history.statistics import Statistics
from app.session.player import Player
from app.session.settings import SETTINGS
from app.text.figures import spelled
from app.text.habits import left_out
from app.text.rounds import past_round
from core import Game, GameError
from core.phrases import counted

FIND = "PATTERN with LETTERS without LETTERS anagram LETTERS candidates"
_PARTS = {"with": "including", "without": "excluding", "anagram": "anagram"}
_SHOWN = 10


def find(finder: Finder, text: str) -> Lines:
    parts, within, words = {}, False, iter(text.lower().split())
    for word in words:
        if word == "candidates":
            within = True
        elif word in _PARTS:
            parts[_PARTS[word]] = next(words, "")
        elif parts.setdefault("pattern", word) != word:
            raise GameError(f"Give one pattern, as in !find {FIND}")
    if not any(parts.values()) and not within:
        raise GameError(f"Say what to find, such as !find cr?n?, or any part of !find {FIND}")
    if within and not finder.board:
        raise GameError("There are no candidate words to search just now")
    found = finder.search(finder.query(**parts), within=within)
    finder.seen(found)
    yield f"{counted(len(found), 'word')}{', the commonest first' if len(found) > 1 else ''}."
    for entry in map(finder.entry, found[:_SHOWN]):
        yield f"{finder.rules.capital(entry.word)}, {entry.familiarity}. {entry.definition}".strip()
    if rest := found[_SHOWN : lines.LISTED]:
        more = " and more" if found[lines.LISTED :] else ""
        yield f"Also {finder.rules.capital(' '.join(rest))}{more}."


def stats(player: Player, game: Game) -> Lines:
    reports = Statistics(player).reports()[game]
    if not reports:
        yield f"No finished rounds of {game.title()} yet."
    for report in reports:
        figures = ", ".join(f"{name} {figure}" for name, figure in report.figures.items())
        yield f"{game.title()}, {report.name}: {figures}."
        if report.handicap and report.waiting:
            yield f"{left_out(report.waiting)} Type !insights to finish."
        if wins := [f"{count:,} in {n}" for n, count in report.stats.distribution.items() if count]:
            yield f"Wins by number of guesses: {', '.join(wins)}. Lost: {report.stats.lost:,}."


def past(player: Player, game: Game) -> Lines:
    records = Statistics(player).latest(game)[:_SHOWN]
    yield from (f"{number}: {past_round(record)}." for number, record in enumerate(records, 1))
    if not records:
        yield f"No finished rounds of {game.title()} yet."


def delete(player: Player, game: Game, text: str) -> Lines:
    records, (number, _, answer) = Statistics(player).latest(game), text.lower().partition(" ")
    record = records[lines.number(number, len(records), "past round") - 1]
    if answer.strip() == "yes":
        player.delete(record)
        yield f"Deleted {past_round(record)}."
    else:
        yield f"{past_round(record)}. To delete it for good, type !delete {number} yes"


def setting(player: Player, text: str) -> Lines:
    name, _, wanted = text.lower().partition(" ")
    if name and name not in SETTINGS:
        raise GameError(f"{name!r} isn't a setting. These are: {', '.join(SETTINGS)}")
    if wanted:
        values = {spelled(choice): choice for choice in SETTINGS[name].choices}
        if wanted.strip() not in values:
            raise GameError(f"{name} is one of {', '.join(values)}")
        SETTINGS[name].write(player.settings, values[wanted.strip()])
    for each in [name] if name else SETTINGS:
        choices = ", ".join(map(spelled, SETTINGS[each].choices))
        yield f"{each} is {spelled(SETTINGS[each].read(player.settings))} (of {choices})."
