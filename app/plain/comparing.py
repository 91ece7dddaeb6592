"""A friend's game beside the player's, as printed lines."""

from app.plain import lines
from app.plain.activity import Lines
from app.session.history.friends import Friends
from app.session.player import Player
from app.session.work import Stop
from app.text.friends import cost_and_luck, head_to_head, not_counted, result, verdict
from core import GameError
from core.history.reply_code import ReplyCode
from core.history.rivalry import NamedGame


def comparison_lines(player: Player, text: str, stop: Stop) -> Lines:
    """Keep the friends' games whose reply codes are in a text, and compare each with the player's.

    Raises `GameError` if there is no code, or if the only one is for an unfinished puzzle.
    """
    friends = Friends(player)
    replies = friends.receive_all(text)
    if not replies:
        raise GameError("Give the reply code that ends a friend's share text")

    for index, reply in enumerate(replies):
        if index > 0:
            yield ""
        if len(replies) > 1 and not friends.may_see(reply):
            yield f"{reply.name}'s game is kept until you have finished that puzzle."
        else:
            yield from _compare_with_friend(player, reply, stop)


def _compare_with_friend(player: Player, reply: ReplyCode, stop: Stop) -> Lines:
    """Show the player's game and one friend's, then who did better, and their record so far."""
    friends = Friends(player)
    comparison = friends.comparison(reply)
    for more_fully_judged in friends.judging(reply, stop):
        comparison = more_fully_judged
    own, theirs = comparison

    if own:
        yield lines.heading(own.record)
        yield from _game_lines(player, own)
    else:  # the player set the secret
        yield lines.heading(theirs.record)
    yield from _game_lines(player, theirs)

    yield ""
    yield from verdict(own, theirs)
    if own and not friends.counts(reply):
        yield not_counted(reply.name)
    record_against_friend = friends.head_to_head(theirs.name, stop)
    if record_against_friend:
        yield head_to_head(record_against_friend)


def _game_lines(player: Player, game: NamedGame) -> Lines:
    """Show one person's result and figures, and then their guesses."""
    name = game.name
    record = game.record
    parts = [result(record)]
    parts += [f"{figure.label} {figure.value}" for figure in cost_and_luck(record)]
    yield f"\n{name}: {', '.join(parts)}."
    yield from lines.guesses_so_far(record.setup.game, player.boards_of(record), f"{name} guessed")
