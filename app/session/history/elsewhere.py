"""A game played elsewhere, to review from its guesses and to log."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, time
from statistics import mode
from zlib import crc32

from app.session.player import Player
from app.text.rounds import logged
from core import OPTIONS, Board, Clue, GameError, IgnoresClue, Record, Round, Rules, Setup, Source
from core.history.newspaper import SETUPS, Result, counting, day_of, number_of
from core.words.language import ENGLISH
from core.words.letters import visible


def read_day(text: str, today: date) -> date:
    """A date, or the New York Times's puzzle number; by default today. Raises `GameError`."""
    text = visible(text).strip().lstrip("#")
    try:
        number = re.fullmatch(r"\d{1,2}[,.' ]?\d{3}|\d{1,3}", text)
        day = (
            day_of(int(re.sub(r"\D", "", text)))
            if number
            else date.fromisoformat(text or str(today))
        )
    except ValueError:
        raise GameError(
            f"{text!r} is neither a date such as 2026-01-31 nor a puzzle's number"
        ) from None
    if not day.year > 1900 or day.toordinal() > today.toordinal() + 1:  # tomorrow, further east
        puzzle = f", the day of puzzle {text}" if number else ""
        raise GameError(f"Nobody has played a game on {day}{puzzle}")
    return day


def split(text: str) -> list[str]:
    """Words or codes, with spaces or commas between."""
    return visible(text).replace(",", " ").split()


def outside_game(
    player: Player,
    setup: Setup,
    guesses: Sequence[str],
    secrets: Sequence[str] = (),
    day: date | None = None,
) -> Record:
    """Not stored yet. Without `secrets`, the last guess won. Raises `GameError`."""
    rules, now = player.library.rules(setup, any_word=True), player.clock()
    guesses = [_read(rules, guess) for guess in guesses]
    secrets = [_read(rules, secret) for secret in secrets] or guesses[-1:]
    if not guesses:
        raise GameError("Give the guesses that you played, in order")
    if len(secrets) != setup.boards:
        raise GameError(f"Give one secret for each board: {setup.boards}, with commas between")
    if len(guesses) > (setup.tries or len(guesses)):
        raise GameError(f"That is {len(guesses)} guesses, and this game has {setup.tries} tries")
    boards = tuple(_board(rules, guesses, secret) for secret in secrets)
    _check_mode(rules, boards[0])
    round = Round(boards, tuple(secrets), setup.tries)
    if len(round.guesses) < len(guesses):
        raise GameError(f"Guess {len(round.guesses)} had already won that game")
    day = day or now.date()
    when = now if day == now.date() else datetime.combine(day, time(12), now.tzinfo)
    # The id makes a game count once, and only the newspaper has just one a day.
    id, puzzle = f"outside-{setup.game}-{day}", number_of(day)
    standard = setup.has_words and setup.changed(mode="normal", words="common") == SETUPS[False]
    record = Record(id, setup, round.secrets, when, Source.OUTSIDE).advanced(round.give_up(), when)
    if standard and puzzle >= 0:
        return replace(record, puzzle=puzzle)
    return replace(record, id=f"{id}-{_digest(record.guesses)}")


def undated(record: Record) -> Record:
    """A game whose day nobody knows, so that it counts once whenever it is brought."""
    id = f"outside-{record.setup.game}-{_digest(record.guesses + record.secrets)}"
    return replace(record, id=id, puzzle=None)


def _digest(words: Sequence[str]) -> str:
    return f"{crc32(' '.join(words).encode()):08x}"


def typed_game(player: Player, setup: Setup, guesses: str, secrets: str, day: str = "") -> Record:
    """As `outside_game`, from a form or a line. The words say how long this game's are."""
    words = split(guesses)
    if words and setup.has_words and not setup.own_words and setup.language == ENGLISH:
        length = mode(map(len, words))
        setup = setup.changed(length=length) if length in OPTIONS[setup.game]["length"] else setup
    return outside_game(player, setup, words, split(secrets), read_day(day, player.today))


def _read(rules: Rules, text: str) -> str:
    try:
        return rules.read(text)
    except GameError as error:
        raise GameError(f"In {text!r}: {error}") from error


def _board(rules: Rules, guesses: Sequence[str], secret: str) -> Board:
    """Another place's dictionary may have words that ours lacks, so only their shape is checked."""
    won = next((n for n, guess in enumerate(guesses, 1) if rules.wins(guess, secret)), None)
    return Board(rules, tuple(Clue(guess, rules.score(guess, secret)) for guess in guesses[:won]))


def _check_mode(rules: Rules, board: Board) -> None:
    for row, guess in enumerate(board.guesses):
        try:
            rules.obey(guess, board.clues[:row])
        except IgnoresClue as error:
            refusal = f"{rules.capital(guess)} couldn't be guess {row + 1}. {error}"
            raise IgnoresClue(refusal) from error


def awaits_logging(player: Player, record: Record) -> bool:
    stored = player.history.get(record.id)
    return record.source is Source.OUTSIDE and not (stored and stored.guesses == record.guesses)


def log(player: Player, record: Record, day: date | None = None) -> str:
    """Once. Returns what to tell the player. Raises `GameError` if its day has another game."""
    if record.source is not Source.OUTSIDE:
        raise GameError("That round was played here, so there is nothing to log")
    if day:
        dated = outside_game(player, record.setup, record.guesses, record.secrets, day)
        record = replace(dated, skill=record.skill, verdicts=record.verdicts)
    day = record.started.date()
    if stored := player.history.get(record.id):
        if (stored.guesses, stored.secrets) != (record.guesses, record.secrets):
            raise GameError(
                f"Another game is logged for {day}: give this one's date, or delete that"
            )
        return logged(day, already=True)
    results = counting(player.history.results(), ())
    if any(r.puzzle == record.puzzle and r.id != Result.of(record).id for r in results):
        raise GameError(f"A different result was brought over for {day}: give this game's date")
    player.save(record)
    return logged(day, already=False)
