"""Judging a share text: whether it is a game of the newspaper's, and which game it records."""

import re

from app.importing.readers.dates import puzzles_by_order
from app.importing.readers.findings import Found, Skipped, WordGame, quoted
from core import GameError, Lexicon, Wordle
from core.games.squares import Share, find_shares
from core.history.newspaper import LENGTH, TRIES, Result

_OPENS_A_QUOTATION = re.compile(
    r"""
      [“„«] \s? $   # an opening quotation mark comes just before the heading
    | ^ \s? >       # the line is quoted, as in an email
    | \w [ ] " $    # a straight quotation mark follows a word
    """,
    re.VERBOSE,
)
_ENDS_IN_A_WORD = re.compile(r"[^\W_] ?$")
_WORDLE_ADDRESS = re.compile(
    r"""
    \S* w[oö]rdle? [\w-]*   # a site with Wordle in its name
    \. [a-z]{2,} \S*        # the rest of its address
    """,
    re.VERBOSE | re.IGNORECASE,
)
# The newspaper's site, the game's first home, and a site that comments on the same puzzles.
_SITES_OF_THE_SAME_GAME = re.compile("nytimes|powerlanguage|scoredle")
# Any other word before "Wordle" may make it the title of another game, as in "Taylor Wordle".
_WORDS_THAT_ARE_NO_TITLE = {"nyt", "today's", "today’s", "todays", "archive", "my"}

_MOST_DAYS_FROM_ITS_PUZZLE = 2
"""How far a message's date may be from its puzzle's, and still vouch for it."""
# A line may be of any length, so only these many characters beside a share text are looked at.
_SEARCHED_CHARACTERS = 200
_LAST_WORD_CHARACTERS = 20
_QUOTED_CHARACTERS = 30

# Scoring a guess needs no word list, but the rules can't be made without one.
_RULES = Wordle(Lexicon.of(["x" * LENGTH]))


def read_message(text: str, day: str = "") -> list[Found]:
    """Return what each share text comes to, in a message that has a cell or a string to itself."""
    outcomes = []
    for share in find_shares(text):
        before = last_line(share.lead)
        outcomes.append(read_share(share, before, day))
    return outcomes


def last_line(text: str) -> str:
    return text.rpartition("\n")[-1]


def read_share(share: Share, before: str, day: str) -> Found:
    """Return the game that a share text records, or the reason that it is skipped.

    `before` is what its message says ahead of it on its line, and `day` is the message's date.
    """
    if _OPENS_A_QUOTATION.search(before[-_SEARCHED_CHARACTERS:]):
        return Skipped(f"{quoted(share.heading)} is quoted from another message")

    excerpt = quoted(f"{before[-_QUOTED_CHARACTERS:]}{share.heading}".strip())
    if share.number is None:
        return Skipped(f"{excerpt} isn't one of the newspaper's puzzles")

    # The archive lets people play old puzzles, so a date can speak for a share but not against it.
    date_fits = _is_near_its_puzzle(day, share.number)
    if _is_only_a_mention(share, before, date_fits):
        return Skipped(f"{excerpt} is only a mention, without its squares")
    if _is_another_game(share, before, date_fits):
        return Skipped(f"{excerpt} seems to be from another game")
    if share.fault:
        return Skipped(share.fault)
    return _game_of(share, share.number)


def _is_near_its_puzzle(day: str, puzzle: int) -> bool:
    """Whether a date, read in any order, is within a day or two of this puzzle's."""
    days_puzzles = puzzles_by_order(day).values()
    return any(abs(other - puzzle) <= _MOST_DAYS_FROM_ITS_PUZZLE for other in days_puzzles)


def _is_only_a_mention(share: Share, before: str, date_fits: bool) -> bool:
    """Whether a heading has no squares and stands among words, as in talk about a game."""
    if share.rows:
        return False
    if _has_letters(before):
        return True
    return _has_letters(share.after) and not date_fits


def _is_another_game(share: Share, before: str, date_fits: bool) -> bool:
    """Whether a share text's shape, title or web address belongs to another game."""
    if share.tries != TRIES:
        return True
    if share.rows and all(len(row.reply) != LENGTH for row in share.rows):
        return True
    if date_fits:
        return False
    return _ends_in_a_title(before) or _links_to_another_game(share)


def _ends_in_a_title(before: str) -> bool:
    """Whether the text before a heading ends in a word that may be part of a game's name."""
    if not _ENDS_IN_A_WORD.search(before[-2:]):
        return False
    last_word = before[-_LAST_WORD_CHARACTERS:].lower().split()[-1]
    return last_word not in _WORDS_THAT_ARE_NO_TITLE and not last_word.isdigit()


def _links_to_another_game(share: Share) -> bool:
    """Whether a share text is followed by the address of some other Wordle site."""
    following = f"{share.after[:_SEARCHED_CHARACTERS]} {share.below[:_SEARCHED_CHARACTERS]}"
    address = _WORDLE_ADDRESS.search(following)
    return address is not None and not _SITES_OF_THE_SAME_GAME.search(address.group())


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def _game_of(share: Share, puzzle: int) -> Found:
    """Return a share text as a game with words if it has them, and otherwise as a result."""
    guesses = tuple(row.guess.lower() for row in share.rows)
    if _guesses_fit_the_squares(share, guesses):
        return WordGame(puzzle, guesses, secret=guesses[-1], hard=share.hard)
    replies = tuple("".join(map(str, row.reply)) for row in share.rows)
    try:
        return Result(
            puzzle,
            won=bool(share.guesses),
            turns=share.guesses or TRIES,
            hard=share.hard,
            replies=replies,
        )
    except GameError as error:
        return Skipped(str(error))


def _guesses_fit_the_squares(share: Share, guesses: tuple[str, ...]) -> bool:
    """Whether a game was won, and the word beside each row would get that row's squares."""
    # One word after a single winning row is more likely a remark than the answer.
    if not share.guesses or len(guesses) <= 1:
        return False
    if any(len(guess) != LENGTH for guess in guesses):
        return False
    secret = guesses[-1]
    return all(_RULES.score(row.guess.lower(), secret) == row.reply for row in share.rows)
