"""Checking that a record, which may come from a file or a code, is of a round that could happen."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from core.errors import GameError
from core.games.duel import Duel
from core.games.rules import Mode, Rules
from core.games.setup import Setup
from core.history.replies import write_replies
from core.history.variant import Source
from core.round import Round
from core.words.language import ENGLISH
from core.words.lexicon import Lexicon

if TYPE_CHECKING:
    from core.history.record import Record


def check_record(record: "Record") -> None:
    """Raise `GameError` unless playing a record's guesses gives exactly that record."""
    _check_fields(record)
    setup = record.setup
    player_side = _replay_side(setup, record.secrets, record.guesses, record.replies)
    rival = record.rival
    if rival:
        rival_side = _replay_side(setup, (rival.secret,), rival.guesses, rival.replies)
        # Each side is valid alone. Start both again as one duel, to check that they took turns.
        unplayed_duel = setup.pair(player_side.rewound(0), rival_side.rewound(0), rival.opens)
        duel = _replay_in_turn(unplayed_duel, player_side.guesses, rival_side.guesses)
        ended_by_guesses = duel.over
    else:
        ended_by_guesses = player_side.over
    _check_ending(record, ended_by_guesses)


def _check_fields(record: "Record") -> None:
    """Raise `GameError` unless a record's optional fields agree with its set-up and source."""
    setup = record.setup
    if len(record.secrets) != setup.boards:
        raise GameError("there isn't one secret for each board")
    has_daily_number = record.daily is not None
    if has_daily_number != (record.source is Source.DAILY):
        raise GameError("a daily has a puzzle number, and no other round does")
    has_rival = record.rival is not None
    if has_rival != (setup.opponent is not None):
        raise GameError("a duel has a rival, and no other round does")
    has_place = record.place is not None
    if has_place != setup.is_match:
        raise GameError("a game of a match has a place in it, and no other round does")
    if record.place and not 1 <= record.place.number <= setup.games:
        raise GameError(f"this match has no game {record.place.number}")
    if record.puzzle is not None:
        was_played_elsewhere = record.source is Source.OUTSIDE
        puzzle_exists = record.puzzle >= 0  # the newspaper numbers its puzzles from 0
        if not (was_played_elsewhere and puzzle_exists):
            raise GameError("only a game played elsewhere has the newspaper's puzzle number")


def _check_ending(record: "Record", ended_by_guesses: bool) -> None:
    """Raise `GameError` if the way that a record ended is inconsistent with its guesses.

    `ended_by_guesses` says whether the guesses alone finish the round, without anybody giving up.
    """
    is_finished_duel = record.setup.is_duel and record.over
    is_duel_that_ended_early = is_finished_duel and not ended_by_guesses
    if record.rival_resigned and not is_duel_that_ended_early:
        raise GameError("a rival can only resign a duel that is undecided, and so end it")
    if record.absence and not is_finished_duel:
        raise GameError("only a finished duel can have been decided by an absence")
    if ended_by_guesses and not record.over:
        raise GameError("the round is over but has no end time")


def _replay_side(
    setup: Setup, secrets: Sequence[str], guesses: Sequence[str], replies: Sequence[str]
) -> Round:
    """Replay one side's guesses against its secrets, and return the resulting round.

    Raise `GameError` if a word is malformed, if a guess comes after the end, or if the stored
    `replies` aren't those that the guesses really get.
    """
    words = [*secrets, *guesses]
    rules = _lenient_rules(setup, words)
    for word in words:
        _check_spelling(rules, word)
    if len(guesses) != len(replies):
        raise GameError("there isn't one reply for each guess")
    round = Round.against(rules, *secrets, tries=setup.tries)
    for guess in guesses:
        if round.over:
            raise GameError("there are guesses after the end of the round")
        round = round.play(guess)
    for guess, reply, true_reply in zip(guesses, replies, write_replies(round), strict=True):
        if reply != true_reply:
            raise GameError(f"{guess!r} scores {true_reply}, not {reply!r}")
    return round


def _lenient_rules(setup: Setup, words: Sequence[str]) -> Rules:
    """Return rules for replaying a stored round, with `words` as the dictionary and no hard mode.

    The real word list isn't used, because it may have changed since the round was played.
    """
    # A malformed word, such as "cr4ne", is left out of the dictionary so that the rules refuse it.
    accepted = [word for word in words if word.isalpha()]
    if setup.language == ENGLISH and not setup.own_words:
        accepted = [word for word in accepted if word.isascii()]
    # The rules take their word length from the first secret, so they get a dummy of that length.
    dummy_secret = "x" * setup.length
    lexicon = Lexicon.of([dummy_secret], map(str.lower, accepted))
    return setup.changed(mode=Mode.NORMAL).rules(lexicon)


def _check_spelling(rules: Rules, word: str) -> None:
    """Raise `GameError` unless a word is written exactly as the rules would store it."""
    try:
        spelling = rules.read(word)
    except GameError as error:
        raise GameError(f"{word!r} can't be played: {error}") from None
    if spelling != word:
        raise GameError(f"{word!r} can't be played: it should be written {spelling!r}")


def _replay_in_turn(duel: Duel, guesses: Sequence[str], rival_guesses: Sequence[str]) -> Duel:
    """Play both sides' guesses into a new duel in turn order, and return the result.

    Raise `GameError` if guesses remain when the duel is over, or when the side to play has none.
    """
    player_queue = list(guesses)
    rival_queue = list(rival_guesses)
    while player_queue or rival_queue:
        queue = rival_queue if duel.rival_to_play else player_queue
        if duel.over or not queue:
            raise GameError("the two sides didn't guess in turn")
        duel = duel.play(queue.pop(0))
    return duel
