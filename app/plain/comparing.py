"""A friend's game beside the player's, as printed lines."""

from app.plain import lines
from app.plain.activity import Lines
from app.session.history.friends import Friends
from app.session.player import Player
from app.session.work import Stop
from app.text.friends import cost_and_luck, not_counted, result_text, verdict
from core import GameError
from core.history.reply_code import ReplyCode
from core.history.rivalry import NamedGame


def comparison_lines(player: Player, text: str, stop: Stop) -> Lines:
    """Store the friends' games in a pasted text, and yield a comparison of each with the player's.

    A friend's game is given by its reply code. Raise `GameError` if the text has no such code, or
    if its only code is for a puzzle that the player hasn't finished.
    """
    friends = Friends(player)
    reply_codes = friends.receive_all(text)
    if not reply_codes:
        raise GameError("Give the reply code that ends a friend's share text")

    has_several = len(reply_codes) > 1
    for index, reply_code in enumerate(reply_codes):
        if index > 0:
            yield ""
        # `_compare_with_friend` raises `GameError` if the player hasn't finished the puzzle. That
        # would hide any later games, so one of several only gets a note.
        if has_several and not friends.may_see(reply_code):
            yield f"{reply_code.name}'s game is kept until you have finished that puzzle."
        else:
            yield from _compare_with_friend(player, reply_code, stop)


def _compare_with_friend(player: Player, reply_code: ReplyCode, stop: Stop) -> Lines:
    """Yield the player's game and a friend's, who did better, and their head-to-head results."""
    # These are imported late, as the league loads numpy.
    from app.session.history.league import record_against_sender
    from app.text.league import own_record

    friends = Friends(player)
    comparison = friends.comparison(reply_code)
    # Each review that was missing gives an update. The last update has both reviews.
    for updated_comparison in friends.review_both(reply_code, stop):
        comparison = updated_comparison
    own, theirs = comparison

    if own:
        yield lines.heading_text(own.record)
        yield from _game_lines(player, own)
    else:  # the player set the secret, and so has no game of their own
        yield lines.heading_text(theirs.record)
    yield from _game_lines(player, theirs)

    yield ""
    yield from verdict(own, theirs)
    if own and not friends.is_first_attempt(reply_code):
        # Only a friend's first attempt at a puzzle counts towards the head-to-head results.
        yield not_counted(reply_code.name)
    record = record_against_sender(player, reply_code)
    if record:
        yield own_record(record)


def _game_lines(player: Player, game: NamedGame) -> Lines:
    """Yield one person's result with the scores from its review, and then their guesses."""
    name = game.name
    record = game.record
    parts = [result_text(record)]
    parts += [f"{figure.label} {figure.value}" for figure in cost_and_luck(record)]
    yield f"\n{name}: {', '.join(parts)}."
    yield from lines.guesses_so_far(record.setup.game, player.boards_of(record), f"{name} guessed")
