"""Making a game of the guesses, the answer and the score that a table's row gives."""

from app.importing.readers.cells import LOST
from app.importing.readers.findings import ONLY_SCORE, Found, Remark, WordGame, quoted
from core import GameError
from core.history.newspaper import TRIES, Result

_ASSUMED_WON = Remark("the table has no answers or scores, so a sixth guess is taken to have won")


class BadRow(Exception):
    """Raised for a row that can't be imported. Only that row is skipped."""


def combine_shares_with_guesses(
    shares: list[Found], guesses: list[str], secret: str
) -> list[Found]:
    """Combine the shared results in a row with the guesses and secret from its other columns.

    A share text gives a `Result`, which has a score but no words. If the row's guesses complete it,
    a `WordGame` is added after it. If they don't, a remark says why they aren't used.
    """
    if not guesses:
        return shares
    result = shares[0]
    # The guesses can only be matched to a single result that was read successfully.
    if len(shares) > 1 or not isinstance(result, Result):
        return shares
    score = result.turns if result.won else LOST
    try:
        game, *_remarks = build_game(result.puzzle, guesses, secret, score, hard=result.hard)
    except BadRow as error:
        return [result, Remark(f"{error}, so only its share text is taken")]
    if isinstance(game, WordGame):
        return [result, game]
    return [result, ONLY_SCORE]  # a remark that the row's words don't make a whole game


def build_game(
    puzzle: int | None, guesses: list[str], secret: str, score: int | None, *, hard: bool
) -> list[Found]:
    """Build a game from a row's cells, and return a list of it and any remark on it.

    The game is a `WordGame` if all of its words are known, and otherwise a `Result` with only the
    score. `secret` is empty if the row doesn't give the answer. `score` is the number of guesses,
    `LOST` for a loss, or None if it isn't given. Raise `BadRow` if these contradict each other, or
    aren't enough for a game.
    """
    if _ends_with_the_missed_answer(guesses, secret, score):
        *guesses, secret = guesses
    if _omits_the_winning_guess(guesses, secret, score):
        guesses = [*guesses, secret]
    if _is_a_complete_win(guesses, secret, score) or _is_a_complete_loss(guesses, secret, score):
        game = WordGame(puzzle, tuple(guesses), secret=secret or guesses[-1], hard=hard)
        # With neither a secret nor a score, nothing shows whether a sixth guess was right.
        may_be_lost = not secret and not score and len(guesses) >= TRIES
        return [game, _ASSUMED_WON] if may_be_lost else [game]
    return _build_result(puzzle, guesses, secret, score, hard=hard)


def _build_result(
    puzzle: int | None, guesses: list[str], secret: str, score: int | None, *, hard: bool
) -> list[Found]:
    """Build a `Result`, which has only a score, from a row whose words aren't a whole game.

    If the row has some words, a remark follows to say that they aren't kept. Raise `BadRow` if the
    score or the puzzle is missing, or if the guesses contradict the score.
    """
    if not score:
        # Only the guesses could have given the score, and they don't reach the secret.
        raise BadRow(f"its guesses don't end in {quoted(secret)}")
    # A row may give the winning word alone. With other guesses, it should have been a whole game.
    lists_a_win = secret in guesses and len(guesses) > 1
    if len(guesses) > score or lists_a_win:
        raise BadRow("its guesses and its score don't agree")
    if puzzle is None:
        raise BadRow("a score needs a date or a puzzle's number")
    try:
        won = score != LOST
        turns = min(score, TRIES)  # `LOST` is 7, but a lost game took all 6 tries
        result = Result(puzzle, won=won, turns=turns, hard=hard)
    except GameError as error:
        raise BadRow(error) from None
    has_words = bool(guesses or secret)
    return [result, ONLY_SCORE] if has_words else [result]


def _ends_with_the_missed_answer(guesses: list[str], secret: str, score: int | None) -> bool:
    """Whether a row has six wrong guesses, and then the answer as if it were a seventh."""
    if len(guesses) != TRIES + 1 or score not in (None, LOST):
        return False
    *tries, last = guesses
    return secret in ("", last) and last not in tries


def _omits_the_winning_guess(guesses: list[str], secret: str, score: int | None) -> bool:
    """Whether a row lists only a win's wrong guesses, and leaves out the last, correct one."""
    if not secret or secret in guesses:
        return False
    return len(guesses) < TRIES and score == len(guesses) + 1


def _is_a_complete_win(guesses: list[str], secret: str, score: int | None) -> bool:
    """Whether these are all the guesses of a won game.

    The last guess must be the secret, and the number of guesses must be the score. Each check is
    skipped if the row doesn't give that value.
    """
    if not guesses:
        return False
    agrees_with_secret = secret == "" or guesses[-1] == secret
    agrees_with_score = score is None or score == len(guesses)
    return agrees_with_secret and agrees_with_score


def _is_a_complete_loss(guesses: list[str], secret: str, score: int | None) -> bool:
    """Whether these are all six guesses of a lost game whose secret is known.

    The score may be missing, a loss, or 6, which some people write for six wrong guesses.
    """
    if not secret or secret in guesses:
        return False
    return len(guesses) == TRIES and score in (None, TRIES, LOST)
