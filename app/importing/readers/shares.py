"""Deciding whether a share text is from the New York Times's Wordle, and reading its game.

A share text is what Wordle's Share button copies: a heading such as `Wordle 1,234 4/6`, followed by
rows of coloured squares.
"""

import re
from functools import lru_cache

from app.importing.readers.dates import puzzles_by_order
from app.importing.readers.findings import Found, Skipped, WordGame, quoted
from core import GameError, Lexicon, Wordle
from core.games.rules import Reply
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
"""How many days a message's date may be from its puzzle's date, and still count as matching."""
# A line may be of any length, so only these many characters beside a share text are looked at.
_SEARCHED_CHARACTERS = 200
_LAST_WORD_CHARACTERS = 20
_QUOTED_CHARACTERS = 30

# Scoring a guess needs no word list, but the rules can't be made without one.
_RULES = Wordle(Lexicon.of(["x" * LENGTH]))


def read_message(text: str, day: str = "") -> list[Found]:
    """Return the game, or the reason for skipping it, for each shared Wordle result in a message.

    `text` is one whole message, such as a table's cell or a JSON string. `day` is its date as
    written, or is empty if that is unknown.
    """
    found = []
    for share in find_shares(text):
        # `lead` is the text that comes before the result's heading.
        text_before_on_same_line = last_line(share.lead)
        found.append(read_share(share, text_before_on_same_line, day))
    return found


def last_line(text: str) -> str:
    return text.rpartition("\n")[-1]


def read_share(share: Share, text_before: str, day: str) -> Found:
    """Return the game in a shared Wordle result, or a `Skipped` with the reason for ignoring it.

    It is ignored if it is quoted from another message, only mentioned in conversation, from another
    game, or inconsistent. `text_before` is the part of the message that precedes it on the same
    line, and `day` is the message's date as written.
    """
    if _OPENS_A_QUOTATION.search(text_before[-_SEARCHED_CHARACTERS:]):
        return Skipped(f"{quoted(share.heading)} is quoted from another message")

    excerpt = quoted(f"{text_before[-_QUOTED_CHARACTERS:]}{share.heading}".strip())
    if share.number is None:
        return Skipped(f"{excerpt} isn't one of the newspaper's puzzles")

    if _is_only_a_mention(share, text_before, day):
        return Skipped(f"{excerpt} is only a mention, without its squares")
    if _is_another_game(share, text_before, day):
        return Skipped(f"{excerpt} seems to be from another game")
    if share.fault and not share.is_last_row_cut:
        return Skipped(share.fault)
    return _game_of(share, share.number)


def _is_near_its_puzzle(day: str, share: Share) -> bool:
    """Whether the date text `day` is within two days of the day of a share's puzzle.

    That is evidence that the result is real. A different date proves nothing, because people can
    play old puzzles. An ambiguous date such as 03/04/24 counts if any reading of it does.
    """
    if share.number is None:
        return False
    # There is a puzzle a day, so a difference between puzzle numbers is a number of days.
    puzzle_of_each_reading = puzzles_by_order(day).values()
    days_apart = [abs(other - share.number) for other in puzzle_of_each_reading]
    return any(days <= _MOST_DAYS_FROM_ITS_PUZZLE for days in days_apart)


def _is_only_a_mention(share: Share, text_before: str, day: str) -> bool:
    """Whether a score such as `Wordle 1,234 4/6` is only mentioned in conversation, not shared.

    It is if it has no rows of squares, and there are words on its line. Words after it are allowed
    if the message was sent at about the puzzle's date.
    """
    if share.rows:
        return False
    if _has_letters(text_before):
        return True
    return _has_letters(share.after) and not _is_near_its_puzzle(day, share)


def _is_another_game(share: Share, text_before: str, day: str) -> bool:
    """Whether a shared result seems to be from a game other than the New York Times's Wordle.

    A different number of tries or letters proves that it is. A word before `Wordle` or a link to
    another site only suggests it, and is ignored if the message's date matches the puzzle number.
    """
    if share.tries != TRIES:
        return True
    if share.rows and all(len(row.reply) != LENGTH for row in share.rows):
        return True
    is_suspect = _ends_in_a_game_name(text_before) or _links_to_another_game(share)
    return is_suspect and not _is_near_its_puzzle(day, share)


def _ends_in_a_game_name(text_before: str) -> bool:
    """Whether the text just before `Wordle` ends in a word that may make it another game's name.

    An example is `Taylor` in `Taylor Wordle`. Numbers and words such as `my` don't count.
    """
    if not text_before:
        return False
    ending = text_before[-2:]  # enough for a word's last character and a space
    if not _ENDS_IN_A_WORD.search(ending):
        return False
    end_of_line = text_before[-_LAST_WORD_CHARACTERS:]  # the whole line may be very long
    last_word = end_of_line.lower().split()[-1]
    return last_word not in _WORDS_THAT_ARE_NO_TITLE and not last_word.isdigit()


def _links_to_another_game(share: Share) -> bool:
    """Whether a share text is followed by the address of some other Wordle site."""
    following = f"{share.after[:_SEARCHED_CHARACTERS]} {share.below[:_SEARCHED_CHARACTERS]}"
    if "rdl" not in following.lower():  # the search below is slow, and seldom needed
        return False
    address = _WORDLE_ADDRESS.search(following)
    return address is not None and not _SITES_OF_THE_SAME_GAME.search(address.group())


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def _game_of(share: Share, puzzle: int) -> Found:
    """Convert a shared result to a `WordGame` if it includes the guesses, or else to a `Result`.

    Return a `Skipped` if it isn't a possible result.
    """
    has_words = bool(share.rows and share.rows[0].guess)
    guesses = tuple(row.guess.lower() for row in share.rows) if has_words else ()
    if _guesses_match_the_squares(share, guesses):
        return WordGame(puzzle, guesses, secret=guesses[-1], hard=share.hard)
    try:
        return result_of(share, puzzle)
    except GameError as error:
        return Skipped(str(error))


def result_of(share: Share, puzzle: int) -> Result:
    """Return a share's score and squares as a result, or raise `GameError` if it can't be one."""
    rows = () if share.is_last_row_cut else share.rows
    replies = tuple(_digits_of(row.reply) for row in rows)
    turns_to_win = share.guesses  # the 4 of "4/6", or None for a loss
    if turns_to_win:
        return Result(puzzle, won=True, turns=turns_to_win, hard=share.hard, replies=replies)
    return Result(puzzle, won=False, turns=TRIES, hard=share.hard, replies=replies)


@lru_cache(maxsize=1024)  # so that a long chat's results share their strings
def _digits_of(reply: Reply) -> str:
    return "".join(map(str, reply))


def _guesses_match_the_squares(share: Share, words: tuple[str, ...]) -> bool:
    """Whether the words written beside a shared result's rows are really the guesses of a win.

    They are if each word, scored against the last word as the secret, gives its row's squares.
    """
    turns_to_win = share.guesses  # the 4 of "4/6", or None for a loss
    if not turns_to_win:
        return False
    # One word after a single winning row is more likely a remark than the answer.
    if len(words) <= 1:
        return False
    if any(len(word) != LENGTH for word in words):
        return False
    secret = words[-1]
    return all(_RULES.score(row.guess.lower(), secret) == row.reply for row in share.rows)
