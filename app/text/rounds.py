"""Sentences about a round: its name, its greeting, its candidates and its outcome."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from app.text.figures import Figure
from app.text.games import WORDINGS
from app.text.languages import language_names
from assets import define
from core import (
    Absence,
    Board,
    Challenge,
    Record,
    Series,
    Setup,
    Source,
    Variant,
    Words,
    daily_date,
)
from core.history.match import Match
from core.history.rankings import Order
from core.history.stats import Played
from core.phrases import counted
from core.words.language import ENGLISH

ABSENCES = {Absence.TIMED_OUT: "ran out of time", Absence.DISCONNECTED: "disconnected"}
"""A verb phrase for each kind of absence, to follow a player's name or "You"."""


class SideNames(NamedTuple):
    """The display names of the player and the opponent in a duel or a match."""

    own: str
    rival: str


# Names


def traits(setup: Setup, *, with_opponent: bool = True) -> list[str]:
    """Return a phrase for each option that differs from the standard game, such as "hard mode"."""
    language = language_names().get(setup.language)
    return setup.traits_in(language, with_opponent=with_opponent)


def variant_name(variant: Variant) -> str:
    """Return what a variant is called in the statistics, with its language's name spelled out."""
    return variant.name_in(language_names().get(variant.setup.language))


def game_name(setup: Setup) -> str:
    """Return a game's name with its unusual options: "Wordle, hard mode"."""
    return ", ".join([setup.game.title(), *traits(setup)])


def round_name(record: Record, *, with_tries: bool = True) -> str:
    """Return a label for how a round differs from the standard game, or "" if it doesn't.

    An example is "daily #12 (3 May), hard mode". Without `with_tries`, a non-standard number of
    tries isn't mentioned, which suits a caller that shows the number anyway.
    """
    setup = record.setup
    if not with_tries:
        setup = setup.changed(tries=None)  # None resets it to the usual number
    if record.daily is not None:
        day = daily_date(record.daily)
        daily = f"daily #{record.daily} ({day.day} {day:%b})"
        return ", ".join([daily, *traits(setup)])

    is_standard_game = record.source is Source.RANDOM and not setup.unusual
    if is_standard_game:
        return ""
    if record.source is Source.CHOSEN:
        # Naming the list of all words would reveal that the chosen secret is a rare one.
        setup = _hide_word_list(setup)
    return variant_name(Variant(setup, record.source))


def _hide_word_list(setup: Setup) -> Setup:
    """Return the set-up with the word list "all" replaced by the standard one, for display.

    When somebody has chosen the secret, showing "all words" would reveal that it is a rare word.
    """
    if setup.words is Words.ALL:
        return setup.changed(words=Words.COMMON)
    return setup


def past_round(played: Played) -> str:
    """Return a line for a finished round: "Wordle, hard mode, 4/6 on 3 May 2026"."""
    parts = [played.setup.game.title()]
    # A game that isn't a `Record` is an imported score, with no words.
    name = round_name(played) if isinstance(played, Record) else "played elsewhere"
    if name:
        parts.append(name)
    played_on = played.day
    parts.append(f"{played.result} on {played_on.day} {played_on:%B %Y}")
    return ", ".join(parts)


def side_names(record: Record) -> SideNames:
    """Return what to call the player and the rival."""
    if record.at_one_keyboard:
        return SideNames("Player 1", "Player 2")
    if record.rival and record.rival.name:
        return SideNames("You", record.rival.name)
    # A rival with no name is called after the kind of opponent, such as "Expert".
    return SideNames("You", str(record.setup.opponent).title())


# Beginning a round


def greeting(record: Record, today: date) -> str:
    """Return the message to show when a round is opened, or "" if none is needed."""
    if record.over:
        return "You have already played this one"
    if record.source is Source.PRACTICE:
        return "Practice: this round won't count in your statistics"
    if record.guesses:
        return "Picking up where you left off"
    if record.daily is None:
        return "The adversary dodges for as long as it can" if record.setup.adversary else ""
    if daily_date(record.daily) < today:
        return "A past day: it won't change your streak"
    # What remains is today's daily. The standard series has one board, and is in English.
    game = record.setup.game
    is_standard_series = Series.of(record.setup) == Series(game)
    return WORDINGS[game].daily_greeting if is_standard_series else ""


def invitation(challenge: Challenge) -> str:
    """Return a challenge as a message for a friend who may never have seen the game."""
    name = game_name(_hide_word_list(challenge.setup))
    return (
        f"Can you find my secret? It's {name}.\n"
        "In the wordgames-tui menu, press x and paste this message. Or run:\n"
        f"wordgames-tui play --challenge {challenge.code}"
    )


# Boards and their candidates


def labelled_boards(boards: Sequence[Board]) -> Iterator[tuple[str, Board]]:
    """Yield a (label, board) pair for each board.

    The label is a prefix such as "Board 2: ", or "" if there is only one board.
    """
    for number, board in enumerate(boards, 1):
        label = f"Board {number}: " if len(boards) > 1 else ""
        yield label, board


def some_candidates(board: Board, limit: int | None) -> str:
    """Return a line such as "BATCH CATCH and 5 more", with up to `limit` of a board's candidates.

    A `limit` of None shows them all. Offensive words are counted but not shown, unless no others
    are left.
    """
    shown = board.printable_candidates[:limit]
    names = board.rules.capital(" ".join(shown))
    rest = len(board.candidates) - len(shown)
    return f"{names} and {rest:,} more" if rest else names


def likely_left(board: Board) -> str:
    """Return how many likely candidates a board has: "7 likely words left"."""
    return f"{counted(len(board.likely), board.likely_noun)} left"


def likely_words_text(board: Board, limit: int) -> str:
    """Return a line such as "BATCH CATCH and 5 more" for a board's likely candidates.

    It names up to `limit` words that the player would know, and is "" if there are none.
    """
    from app.text.position import BoardPhrases  # imported late, for a quicker start

    familiar_candidates = BoardPhrases(board).known_left
    shown = familiar_candidates[:limit]
    if not shown:
        return ""
    names = board.rules.capital(" ".join(shown))
    rest = len(board.likely) - len(shown)
    return f"{names} and {rest:,} more" if rest else names


# Ending a round


def meaning(record: Record, word: str) -> tuple[str, ...]:
    """Return a word's part of speech and its definition, or an empty tuple if there is none.

    The definitions are English. So a round in another language, or with the player's own word list,
    gets none even if the word is spelled like an English one.
    """
    if record.setup.language != ENGLISH or record.setup.own_words:
        return ()
    return define(word) or ()


def outcome(record: Record, *, full_stop: bool = False) -> str:
    """Return a message on how a finished round ended, such as "You won in 4 guesses!".

    If `full_stop` is true, a full stop is added unless the text ends with an exclamation mark.
    """
    guesses = counted(len(record.guesses), "guess")
    has_its_own_wording = _is_forfeit(record) or record.setup.is_match
    if record.won and not has_its_own_wording:
        return f"{side_names(record).own} won in {guesses}!"
    words = _unpunctuated_outcome(record)
    return f"{words}." if full_stop else words


def _unpunctuated_outcome(record: Record) -> str:
    """Return the outcome of any round but an ordinary win, without final punctuation.

    That covers a game in a match, a forfeit, a draw and a loss. In a match, points count against a
    player. A code that they fail to break costs one point more than the tries allowed.
    """
    guesses = counted(len(record.guesses), "guess")
    if record.setup.is_match:
        if record.solved:
            return f"You broke it in {guesses}"
        own_points, _ = record.points
        return f"Unbroken, it costs you {own_points}"

    if _is_forfeit(record):
        return _outcome_by_forfeit(record)
    if record.drawn:
        return f"A draw: both words found in {guesses}"
    return _outcome_of_loss(record)


def _is_forfeit(record: Record) -> bool:
    """Whether a round ended because either side dropped out, or because the rival gave up."""
    return bool(record.absence) or record.rival_resigned


def _outcome_by_forfeit(record: Record) -> str:
    """Return the outcome of a forfeited round, such as "Ann ran out of time: you win".

    `record.absence` says how the losing side dropped out. Without one, the rival chose to give up.
    """
    rival = side_names(record).rival
    if record.absence and record.won:
        return f"{rival} {ABSENCES[record.absence]}: you win"
    if record.absence:
        return f"You {ABSENCES[record.absence]}: a loss"
    if record.at_one_keyboard:  # Player 1 owns the record, so its rival is Player 2
        return "Player 2 gave up: Player 1 wins"
    return f"{rival} gave up: you win"


def _outcome_of_loss(record: Record) -> str:
    """Return how a round was lost: to the rival's guess, by giving up, or for want of tries."""
    if record.rival and record.beaten:
        guesses = counted(len(record.rival.guesses), "guess")
        rival_won = f"{side_names(record).rival} won in {guesses}"
        return rival_won if record.at_one_keyboard else f"You lost: {rival_won}"
    if record.gave_up and record.at_one_keyboard:
        return "Player 1 gave up: Player 2 wins"
    if record.gave_up:
        return "You gave up: a loss"
    return "You lost: out of tries"


def match_score_text(match: Match, *, full_stop: bool = False) -> str:
    """Return a message on who leads a match or has won it, such as "You lead, 7 guesses to 9".

    The side with fewer guesses in total is ahead. If `full_stop` is true, a full stop is added
    unless the text ends with an exclamation mark.
    """
    end = "." if full_stop else ""
    fewer, more = sorted(match.points)
    guesses = counted(fewer, "guess")
    is_level = match.lead == 0
    if is_level and match.over:
        return f"The match is drawn, at {guesses} each{end}"
    if is_level:
        return f"Level, at {guesses} each{end}"

    score = f"{guesses} to {more}"
    if match.lead > 0:
        return f"You win the match, {score}!" if match.over else f"You lead, {score}{end}"
    rival = side_names(match.games[-1]).rival
    if match.over:
        return f"{rival} wins the match, {score}{end}"
    return f"{rival} leads, {score}{end}"


def shared_match_score_text(match: Match) -> str:
    """Return a match's score in the first person, for the text that the player shares.

    For example: "After 2 games: my 7 guesses to Ann's 9".
    """
    own_points, rival_points = match.points
    rival = side_names(match.games[-1]).rival
    games = counted(len(match.games), "game")
    return f"After {games}: my {counted(own_points, 'guess')} to {rival}'s {rival_points}"


def logged_text(day: date, *, already: bool) -> str:
    """Return the confirmation after the player adds a game played elsewhere to their history.

    `already` says that the history had that game before.
    """
    if already:
        return f"That game is already logged, for {day}"
    return f"Logged for {day}, under “played elsewhere”"


def order_figure(record: Record, order: Order) -> Figure:
    """Return the labelled value to show beside a round in a list that is sorted by `order`.

    It is the quantity that the list is sorted by, in guesses: the cost of the player's decisions,
    the luck of the last guess for the narrowest wins, or otherwise the luck of the whole round.
    """
    if order in (Order.LATEST, Order.BEST, Order.COSTLIEST):
        return Figure("cost", f"{record.cost:.2f}")
    if order is Order.NARROWEST and record.verdicts:
        return Figure("last try", f"{record.verdicts[-1].saved:+.1f}")
    return Figure("luck", f"{record.saved:+.1f}")
