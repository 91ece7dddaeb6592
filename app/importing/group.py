"""Turning a group's chat or table into the games of a league."""

from collections.abc import Iterator
from datetime import date
from typing import BinaryIO, NamedTuple

from app.importing.readers.dates import latest_puzzle
from app.importing.readers.files import read_file
from app.importing.readers.findings import (
    ONLY_SCORE,
    Exported,
    FoundItem,
    OldEncoding,
    Remark,
    Skipped,
    WordGame,
)
from app.importing.readers.questions import Answers
from app.importing.readers.zip_files import MOST_BYTES
from app.importing.senders import usual_spellings
from app.importing.summary import ImportNote, first_and_count
from core import GameError
from core.history.league import LeagueGame
from core.history.newspaper import LAST_NUMBER, LOSS_SCORE, TRIES, Result, day_of


class GroupFile(NamedTuple):
    """A group's games, in the order of posting, with notes on what was left out and on the rest."""

    games: list[LeagueGame]
    skipped: list[ImportNote]
    remarks: list[ImportNote]


def read_group(file: BinaryIO, today: date, answers: Answers) -> GroupFile:
    """Read the games of several named people from a chat or a table.

    Raise `GameError` if it doesn't have those, or a `Question` if it is ambiguous.
    """
    # One byte beyond the limit is enough to show that the file is too big.
    items = read_file(file.read(MOST_BYTES + 1), today, answers)
    if any(isinstance(item.content, Exported) for item in items):
        raise GameError("it's an export of one history: import it, and run league with no FILE")

    games, skipped = _games_and_skipped(items, latest_puzzle(today))
    has_games = any(item.is_game for item in items)
    has_names = any(item.sender for item in items if item.is_game)
    if has_games and not has_names:
        raise GameError(
            "its games have no players' names. A league needs a chat's export, "
            "or a table with a column of names or a column for each player"
        )
    if not games:
        raise GameError(f"nothing in it could be counted: {first_and_count(skipped)}")
    if len({game.player for game in games}) == 1:
        raise GameError(
            f"it has only the games of {games[0].player}, and a league needs two players. "
            "For one player's statistics, use import and then stats"
        )
    return GroupFile(games=games, skipped=skipped, remarks=list(_remarks(items)))


def league_games(items: list[FoundItem]) -> list[LeagueGame]:
    """Return each named sender's first game of each numbered puzzle, in the order of posting."""
    games, _skipped = _games_and_skipped(items, LAST_NUMBER)
    return games


def _games_and_skipped(
    items: list[FoundItem], last_puzzle: int
) -> tuple[list[LeagueGame], list[ImportNote]]:
    """Return the games that count, and the reason for each that doesn't, unless it is a copy."""
    spellings = usual_spellings(items)
    first_games: dict[tuple[str, object], LeagueGame] = {}
    skipped = []
    for item in items:
        if item.is_note:
            continue
        try:
            game = _league_game(item, spellings[item.sender], last_puzzle)
        except GameError as error:
            skipped.append(ImportNote(item.place, str(error)))
            continue
        first = first_games.setdefault((game.player, game.puzzle), game)
        if game != first:
            reason = f"{game.player} had already posted another score for puzzle {game.puzzle:,}"
            skipped.append(ImportNote(item.place, reason))
    return list(first_games.values()), skipped


def _league_game(item: FoundItem, player: str, last_puzzle: int) -> LeagueGame:
    """Return an item as a league's game, or raise `GameError` with the reason that it isn't one."""
    result = _result_of(item)
    if not player:
        raise GameError("the game has no player's name")
    if result.puzzle > last_puzzle:
        raise GameError(f"puzzle {result.puzzle:,} hasn't come out yet")
    return LeagueGame(
        player=player,
        puzzle=result.puzzle,
        day=day_of(result.puzzle),
        guesses=result.turns if result.won else LOSS_SCORE,
        won=result.won,
    )


def _result_of(item: FoundItem) -> Result:
    match item.content:
        case Result() as result:
            return result
        case WordGame(puzzle=int(puzzle), guesses=guesses, secret=secret):
            won = guesses[-1].casefold() == secret.casefold()
            return Result(puzzle=puzzle, won=won, turns=len(guesses) if won else TRIES)
        case WordGame():
            raise GameError("the game has no date or puzzle number")
        case Skipped(why):
            raise GameError(why)
        case _:
            raise GameError("totals don't say how each puzzle went")


def _remarks(items: list[FoundItem]) -> Iterator[ImportNote]:
    """Yield the notes on how the file was read, each wording once."""
    seen = {ONLY_SCORE}  # that one is about reviews, and a league needs only the score
    for item in items:
        if isinstance(item.content, OldEncoding):
            yield ImportNote(item.place, f"read as {item.content.name}")
        elif isinstance(item.content, Remark) and item.content not in seen:
            seen.add(item.content)
            yield ImportNote(item.place, item.content.text)
