"""A friend's game beside the player's, as printed lines."""

from app.plain.activity import Lines
from app.plain.lines import heading, replay
from app.session.history.friends import Friends
from app.session.player import Player
from app.session.work import Stop
from app.text.friends import figures, head_to_head, not_counted, result, verdict
from core import GameError
from core.history.reply_code import ReplyCode


def comparison_lines(player: Player, text: str, stop: Stop) -> Lines:
    """Raises `GameError`."""
    friends = Friends(player)
    if not (replies := friends.receive_all(text)):
        raise GameError("Give the reply code that ends a friend's share text")
    for number, reply in enumerate(replies):
        yield from [""] * bool(number)
        if replies[1:] and not friends.may_see(reply):
            yield f"{reply.name}'s game is kept until you have finished that puzzle."
        else:
            yield from _side_by_side(player, reply, stop)


def _side_by_side(player: Player, reply: ReplyCode, stop: Stop) -> Lines:
    friends = Friends(player)
    own, theirs = [friends.comparison(reply), *friends.judging(reply, stop)][-1]
    yield heading((own or theirs).record)
    for name, record in filter(None, (own, theirs)):
        ledger = (f"{label} {figure}" for label, figure in figures(record).items())
        yield f"\n{name}: {', '.join([result(record), *ledger])}."
        yield from replay(record.setup.game, player.boards_of(record), f"{name} guessed")
    yield ""
    yield from verdict(own, theirs)
    if own and not friends.counts(reply):
        yield not_counted(reply.name)
    if friend := friends.head_to_head(theirs.name, stop):
        yield head_to_head(friend)
