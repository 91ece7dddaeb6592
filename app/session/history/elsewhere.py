"""A game played elsewhere, to review from its guesses and to log."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from statistics import mode as most_common
from typing import NamedTuple
from zlib import crc32

from app.session.player import Player
from app.text.rounds import logged_text
from core import (
    OPTIONS,
    Board,
    Clue,
    Duel,
    Game,
    GameError,
    IgnoresClue,
    Mode,
    Opponent,
    Record,
    Round,
    Rules,
    Setup,
    Source,
    Words,
)
from core.history.newspaper import SETUPS, Result, day_of, number_of, results_that_count
from core.phrases import counted
from core.words.language import ENGLISH
from core.words.letters import visible

_PUZZLE_NUMBER = re.compile(r"\d{1,2}[,.' ]?\d{3}|\d{1,3}")  # such as 1,500 or 1500 or 999
_FIRST_PLAUSIBLE_YEAR = 1901
_NOON = time(12)  # stands for the unknown time of a game on another day


class SecretMissing(GameError):
    """The rival's secret is needed, because the player's last guess can't have been it."""


class OtherSide(NamedTuple):
    """The rival's side of a duel that was played elsewhere, as it was typed."""

    my_secret: str
    guesses: Sequence[str]
    opens: bool = False
    last_reply: bool = False


# Reading what a player types


def read_day(text: str, today: date) -> date:
    """Parse an ISO date or the number of a New York Times Wordle puzzle, and return its day.

    An empty text means today. Raise `GameError` for anything else, or for a day on which nobody can
    have played yet.
    """
    text = visible(text).strip().lstrip("#")
    if not text:
        return today
    is_number = bool(_PUZZLE_NUMBER.fullmatch(text))
    try:
        day = day_of(_without_separators(text)) if is_number else date.fromisoformat(text)
    except ValueError:
        raise GameError(
            f"{text!r} is neither a date such as 2026-01-31 nor a puzzle's number"
        ) from None

    tomorrow = today + timedelta(days=1)  # it is already tomorrow in time zones further east
    if day.year < _FIRST_PLAUSIBLE_YEAR or day > tomorrow:
        which_puzzle = f", the day of puzzle {text}" if is_number else ""
        raise GameError(f"Nobody has played a game on {day}{which_puzzle}")
    return day


def _without_separators(number: str) -> int:
    """Parse an integer that may have a thousands separator, such as "1,500" or "1 500"."""
    return int(re.sub(r"\D", "", number))


def split(text: str) -> list[str]:
    """Split a text into words or codes at its spaces and commas, ignoring invisible characters."""
    return visible(text).replace(",", " ").split()


def typed_game(
    player: Player,
    setup: Setup,
    guesses: str,
    secrets: str,
    day: str = "",
    other_side: OtherSide | None = None,
) -> Record:
    """Return the record of a game played elsewhere, from its typed guesses, secrets and day.

    The word length is taken from the guesses. Raise `GameError` if the game isn't possible.
    """
    words = split(guesses)
    setup = _with_length_of(words, setup)
    played_on = read_day(day, player.today)
    return build_outside_record(
        player, setup, words, secrets=split(secrets), day=played_on, other_side=other_side
    )


def _with_length_of(words: list[str], setup: Setup) -> Setup:
    """Return the set-up with its word length changed to the commonest length among `words`.

    It is returned unchanged if it doesn't offer words of that length.
    """
    # Only the built-in English lists come in more than one length.
    has_other_lengths = setup.has_words and not setup.own_words and setup.language == ENGLISH
    if not words or not has_other_lengths:
        return setup
    length = most_common(len(word) for word in words)
    if length not in OPTIONS[setup.game]["length"]:
        return setup
    return setup.changed(length=length)


# Making a record


def build_outside_record(
    player: Player,
    setup: Setup,
    guesses: Sequence[str],
    secrets: Sequence[str] = (),
    day: date | None = None,
    other_side: OtherSide | None = None,
) -> Record:
    """Return the record of a game played elsewhere, without storing it, or raise `GameError`.

    By default the last guess was the secret, and the game was played today. With `other_side`,
    it was a duel.
    """
    if other_side:
        setup = _duel_setup(setup, other_side)
    rules = player.library.rules(setup, any_word=True)
    guesses = [_read_word(rules, guess) for guess in guesses]
    secrets = [_read_word(rules, secret) for secret in secrets]
    round = _round_of(setup, rules, guesses, secrets or guesses[-1:])
    finished: Round | Duel = round.give_up()  # this ends only a round that stopped short
    all_guesses = round.guesses
    if other_side:
        finished = _duel_of(round, other_side, secret_was_given=bool(secrets))
        all_guesses += finished.rival.guesses

    when = player.clock()
    if day and day != when.date():
        when = datetime.combine(day, _NOON, when.tzinfo)

    puzzle = _newspaper_puzzle_number(setup, when.date())
    unplayed = Record(
        id=_game_id(setup, when.date(), all_guesses, is_newspapers=puzzle is not None),
        setup=setup,
        secrets=round.secrets,
        started=when,
        source=Source.OUTSIDE,
        puzzle=puzzle,
    )
    return unplayed.advanced(finished, when)


def _game_id(setup: Setup, day: date, guesses: Sequence[str], *, is_newspapers: bool) -> str:
    """Return an id that is derived from a game, so that entering it twice doesn't count it twice.

    The New York Times has one puzzle a day, so its id is like "outside-wordle-2026-01-31".
    Any other game's id ends with a checksum of its guesses.
    """
    id_of_day = dated_id(setup.game, day)
    return id_of_day if is_newspapers else f"{id_of_day}-{_digest(guesses)}"


def dated_id(game: Game, day: date) -> str:
    """Return the id of a day's newspaper game, with which other games' ids of that day begin."""
    return f"outside-{game}-{day}"


def undated(record: Record) -> Record:
    """Return a copy of a record for a game whose date is unknown.

    Its id is derived from its guesses and secrets, so that entering the game again on another day
    doesn't duplicate it. It has no New York Times puzzle number.
    """
    id = f"outside-{record.setup.game}-{_digest(record.guesses + record.secrets)}"
    return replace(record, id=id, puzzle=None)


def _digest(words: Sequence[str]) -> str:
    """Return a checksum of these words, as eight hexadecimal digits."""
    checksum = crc32(" ".join(words).encode())
    return f"{checksum:08x}"


def _newspaper_puzzle_number(setup: Setup, day: date) -> int | None:
    """Return the number of the New York Times Wordle puzzle of that day.

    Return None if the set-up isn't one that the newspaper offers, or the day is before its first.
    """
    if not setup.has_words:
        return None
    # The mode and the list of secrets don't affect which puzzle it is, so they are ignored.
    plain_setup = setup.changed(mode=Mode.NORMAL, words=Words.COMMON)
    newspapers_setups = SETUPS.values()  # its Wordle, in normal and in hard mode
    if plain_setup not in newspapers_setups:
        return None
    number = number_of(day)
    return number if number >= 0 else None


def _read_word(rules: Rules, text: str) -> str:
    """Return a typed word or code in normalized form, or raise a `GameError` that quotes it."""
    try:
        return rules.read(text)
    except GameError as error:
        raise GameError(f"In {text!r}: {error}") from error


def _round_of(setup: Setup, rules: Rules, guesses: Sequence[str], secrets: Sequence[str]) -> Round:
    """Return the round that these guesses make, or raise `GameError` if it can't have happened."""
    if not guesses:
        raise GameError("Give the guesses that you played, in order")
    if len(secrets) != setup.boards:
        raise GameError(f"Give one secret for each board: {setup.boards}, with commas between")
    if setup.tries and len(guesses) > setup.tries:
        raise GameError(f"That is {len(guesses)} guesses, and this game has {setup.tries} tries")

    boards = tuple(_board_of(rules, guesses, secret) for secret in secrets)
    _check_mode(rules, boards[0])  # only a game of one board can be in hard or strict mode
    round = Round(boards, tuple(secrets), setup.tries)
    played_count = len(round.guesses)  # the boards drop any guesses after the winning one
    if played_count < len(guesses):
        raise GameError(f"Guess {played_count} had already won that game")
    return round


def _board_of(rules: Rules, guesses: Sequence[str], secret: str) -> Board:
    """Return a board with the guesses scored against the secret, stopping at a winning guess.

    The guesses needn't be in the dictionary, since the game was played with another word list.
    """
    clues = []
    for guess in guesses:
        clues.append(Clue(guess, rules.score(guess, secret)))
        if rules.wins(guess, secret):
            break
    return Board(rules, tuple(clues))


def _check_mode(rules: Rules, board: Board) -> None:
    """Raise `IgnoresClue` if one of the board's guesses breaks the rules' mode, such as hard."""
    for row, guess in enumerate(board.guesses):
        try:
            rules.obey(guess, board.clues[:row])
        except IgnoresClue as error:
            refusal = f"{rules.capital(guess)} couldn't be guess {row + 1}. {error}"
            raise IgnoresClue(refusal) from error


# Duels


def _duel_setup(setup: Setup, other_side: OtherSide) -> Setup:
    """Return a set-up as that of a duel with a friend, or raise `GameError` if it can't be one."""
    if not has_duels(setup.game):
        raise GameError(f"{setup.game.title()} has no duels, so review only your own guesses")
    has_usual_tries = setup.tries == setup.changed(tries=None).tries
    tries = None if has_usual_tries else setup.tries  # the set-up refuses any other limit
    return setup.changed(opponent=Opponent.FRIEND, last_reply=other_side.last_reply, tries=tries)


def has_duels(game: Game) -> bool:
    """Whether two sides can play this game by guessing in turn."""
    return Setup(game).among_friends.is_duel


def _duel_of(round: Round, other_side: OtherSide, *, secret_was_given: bool) -> Duel:
    """Return the finished duel of both sides' guesses, or raise `GameError` if it is impossible."""
    if not other_side.my_secret:
        raise GameError("Give your own secret too, which their guesses were aimed at")
    rules = round.rules
    my_secret = _read_word(rules, other_side.my_secret)
    their_guesses = [_read_word(rules, guess) for guess in other_side.guesses]
    rival = Round((_board_of(rules, their_guesses, my_secret),), (my_secret,))
    if len(rival.guesses) < len(their_guesses):
        raise GameError(f"Their guess {len(rival.guesses)} had already found your word")

    duel = Duel(round, rival, other_side.opens, other_side.last_reply)
    _check_turns(duel)
    _check_ending(duel, secret_was_given=secret_was_given)
    if duel.over:
        return duel
    if round.won or rival.won:
        who = "They were" if round.won else "You were"
        raise GameError(f"{who} owed a last reply, and it is missing")
    return replace(duel, player=round.give_up())


def _check_turns(duel: Duel) -> None:
    """Raise `GameError` unless whoever opened has as many guesses as the other, or one more."""
    own_count = len(duel.player.guesses)
    their_count = len(duel.rival.guesses)
    openers_lead = their_count - own_count if duel.rival_opens else own_count - their_count
    if openers_lead in (0, 1):
        return
    opener = "they" if duel.rival_opens else "you"
    problem = (
        f"The sides take turns, but you have {counted(own_count, 'guess')} to their {their_count}, "
        f"and {opener} opened"
    )
    if openers_lead == -1:
        problem += ". Did you open?" if duel.rival_opens else ". Did they open?"
    raise GameError(problem)


def _check_ending(duel: Duel, *, secret_was_given: bool) -> None:
    """Raise `GameError` if a side guessed after the other had won."""
    is_level = len(duel.player.guesses) == len(duel.rival.guesses)
    if is_level and duel.last_reply:
        return
    they_guessed_last = is_level != duel.rival_opens
    if duel.rival.won and duel.player.won and not secret_was_given:
        raise SecretMissing("They found your word, so give their secret too")
    hint = ", unless the duel allowed a last reply" if is_level else ""
    if they_guessed_last and duel.player.won:
        if secret_was_given:
            raise GameError(f"Their last guess came after you had won{hint}")
        raise SecretMissing("They guessed last, so give their secret too")
    if not they_guessed_last and duel.rival.won:
        raise GameError(f"Your last guess came after they had won{hint}")


def _other_side_of(record: Record) -> OtherSide | None:
    rival = record.rival
    if rival is None:
        return None
    return OtherSide(rival.secret, rival.guesses, rival.opens, record.setup.last_reply)


# Logging


def awaits_logging(player: Player, record: Record) -> bool:
    """Whether this is a game played elsewhere that the player's history doesn't have yet."""
    if record.source is not Source.OUTSIDE:
        return False
    stored = player.history.get(record.id)
    if stored is None:
        return True
    # Games of the same New York Times puzzle share an id, so the stored one may be another game.
    return stored.guesses != record.guesses


def log(player: Player, record: Record, day: date | None = None) -> str:
    """Store a game played elsewhere, unless it is already stored, and return a message to show.

    If `day` is given, the game is stored under that date and not its own. Raise `GameError` if the
    history has a different game or result for the same day's puzzle.
    """
    if record.source is not Source.OUTSIDE:
        raise GameError("That round was played here, so there is nothing to log")
    if day:
        redated = build_outside_record(
            player,
            record.setup,
            record.guesses,
            secrets=record.secrets,
            day=day,
            other_side=_other_side_of(record),
        )
        record = replace(redated, skill=record.skill, verdicts=record.verdicts)
    played_on = record.started.date()

    stored = player.history.get(record.id)
    if stored:
        if stored.guesses == record.guesses and stored.secrets == record.secrets:
            return logged_text(played_on, already=True)
        raise GameError(
            f"Another game is logged for {played_on}: give this one's date, or delete that"
        )
    require_no_other_result(player, record)
    player.save(record)
    return logged_text(played_on, already=False)


def require_no_other_result(player: Player, record: Record) -> None:
    """Raise `GameError` if another score was imported for the same New York Times puzzle."""
    # Passing the player's records would hide the results of the puzzles that they cover.
    one_for_each_puzzle = results_that_count(player.history.results(), records=())
    for result in one_for_each_puzzle:
        # A result's id is made of its puzzle and its score, so another id means another score.
        if result.puzzle == record.puzzle and result.id != Result.of(record).id:
            raise GameError(
                f"A different result was brought over for {result.day}: give this game's date"
            )
