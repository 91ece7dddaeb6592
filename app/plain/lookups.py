"""Commands that work whatever is going on: the word finder, statistics and settings."""

from typing import NamedTuple

from app.plain import lines
from app.plain.activity import Lines
from app.plain.insights import insight_lines
from app.session.coach.finder import Finder
from app.session.coach.insights import analyse
from app.session.history.reports import Report
from app.session.history.statistics import Statistics
from app.session.player import Player
from app.session.settings import SETTINGS
from app.session.work import Stop
from app.text.figures import figures_text, option_text
from app.text.habits import left_out
from app.text.rounds import past_round
from core import Game, GameError
from core.phrases import counted

FIND_ARGUMENTS = "PATTERN with LETTERS without LETTERS anagram LETTERS candidates"

_QUERY_FIELDS = {"with": "including", "without": "excluding", "anagram": "anagram"}
"""The field of a `Query` that each keyword of `!find` fills with the word after it."""

_MOST_DEFINED = 10
"""How many of the words that are found get a line each, with their definitions."""

_MOST_PAST_ROUNDS = 10


# The word finder


class _Search(NamedTuple):
    """What the player asked `!find` for."""

    fields: dict[str, str]
    """The parts of the `Query`, by their names."""
    only_candidates: bool


def find_words(finder: Finder, text: str) -> Lines:
    """Show the words that fit a search, the first few with their definitions."""
    search = _read_search(text)
    if search.only_candidates and not finder.board:
        raise GameError("There are no candidate words to search just now")
    words = finder.search(finder.query(**search.fields), within=search.only_candidates)
    finder.note_shown(words)

    count = counted(len(words), "word")
    yield f"{count}, the commonest first." if len(words) > 1 else f"{count}."

    for word in words[:_MOST_DEFINED]:
        entry = finder.entry(word)
        heading = f"{finder.rules.capital(entry.word)}, {entry.familiarity}."
        yield f"{heading} {entry.definition}".strip()  # the definition may be empty

    listed_only = words[_MOST_DEFINED : lines.LONGEST_LIST]
    others = finder.rules.capital(" ".join(listed_only))
    if len(words) > lines.LONGEST_LIST:
        yield f"Also {others} and more."
    elif others:
        yield f"Also {others}."


def _read_search(text: str) -> _Search:
    """Parse the arguments of `!find`, or raise `GameError` if they aren't a valid search.

    "with", "without" and "anagram" each take the next word as their letters. "candidates" limits
    the search to the round's candidates. Any other word is the pattern, such as `cr?n?`.
    """
    fields: dict[str, str] = {}
    only_candidates = False
    words = iter(text.lower().split())
    for word in words:
        if word == "candidates":
            only_candidates = True
        elif word in _QUERY_FIELDS:
            fields[_QUERY_FIELDS[word]] = next(words, "")
        elif "pattern" not in fields:
            fields["pattern"] = word
        elif fields["pattern"] != word:
            raise GameError(f"Give one pattern, as in !find {FIND_ARGUMENTS}")

    if not any(fields.values()) and not only_candidates:
        raise GameError(
            f"Say what to find, such as !find cr?n?, or any part of !find {FIND_ARGUMENTS}"
        )
    return _Search(fields, only_candidates)


# The history


def show_statistics(player: Player, game: Game) -> Lines:
    """Show the player's statistics for each variant of a game that they have played."""
    reports = Statistics(player).reports()[game]
    if not reports:
        yield _no_rounds_yet(game)
    for report in reports:
        yield from _report_lines(game, report)


def _report_lines(game: Game, report: Report) -> Lines:
    """Yield one variant's main statistics, and its wins by their number of guesses."""
    figures = figures_text(report.figures)
    yield f"{game.title()}, {report.name}: {figures}."
    unanalysed_count = report.unanalysed_count
    if report.handicap and unanalysed_count > 0:
        handicap_caveat = left_out(unanalysed_count)
        yield f"{handicap_caveat} Type !insights to finish."

    stats = report.stats
    # For example, "12 in 3" is twelve wins in three guesses.
    wins = [f"{count:,} in {guesses}" for guesses, count in stats.distribution.items() if count]
    if wins:
        yield f"Wins by number of guesses: {', '.join(wins)}. Lost: {stats.lost:,}."


def show_insights(player: Player, game: Game, stop: Stop) -> Lines:
    """Review the game's unreviewed rounds, and then show the player's handicap and habits."""
    for _fraction_done in analyse(player, stop, game):
        pass  # the reviews are saved as they are made, and no progress is shown
    yield from insight_lines(Statistics(player).insights(game, stop))


def list_past_rounds(player: Player, game: Game) -> Lines:
    """List the player's latest rounds of a game, with the numbers that `!delete` takes."""
    records = Statistics(player).latest(game)
    if not records:
        yield _no_rounds_yet(game)
    for number, record in enumerate(records[:_MOST_PAST_ROUNDS], 1):
        yield f"{number}: {past_round(record)}."


def _no_rounds_yet(game: Game) -> str:
    return f"No finished rounds of {game.title()} yet."


def delete_round(player: Player, game: Game, text: str) -> Lines:
    """Delete one of the rounds that `!past` lists, given a text such as "3 yes".

    Without the "yes", this only shows the round and asks for confirmation.
    """
    typed_number, _, confirmation = text.lower().partition(" ")
    records = Statistics(player).latest(game)
    number = lines.read_number(typed_number, len(records), "past round")
    record = records[number - 1]
    if confirmation.strip() == "yes":
        player.delete(record)
        yield f"Deleted {past_round(record)}."
    else:
        yield f"{past_round(record)}. To delete it for good, type !delete {number} yes"


# Settings


def show_or_set(player: Player, text: str) -> Lines:
    """Carry out `!set`, whose argument is "", a setting's name, or a name and a value.

    With no argument, every setting is shown. With a name, that setting is shown, after it has been
    changed if a value is given.
    """
    name, _, value = text.lower().partition(" ")
    if not name:
        for name in SETTINGS:
            yield _describe_setting(player, name)
        return

    if name not in SETTINGS:
        raise GameError(f"{name!r} isn't a setting. These are: {', '.join(SETTINGS)}")
    if value:
        _change_setting(player, name, value.strip())
    yield _describe_setting(player, name)


def _change_setting(player: Player, name: str, value: str) -> None:
    """Change a setting to the choice whose displayed name is `value`, or raise `GameError`."""
    setting = SETTINGS[name]
    choices = {option_text(choice): choice for choice in setting.choices}
    if value not in choices:
        raise GameError(f"{name} is one of {', '.join(choices)}")
    setting.write(player.settings, choices[value])


def _describe_setting(player: Player, name: str) -> str:
    """Return a setting's value and its choices: "marks is off (of off, on)."."""
    setting = SETTINGS[name]
    value = option_text(setting.read(player.settings))
    choices = ", ".join(option_text(choice) for choice in setting.choices)
    return f"{name} is {value} (of {choices})."
