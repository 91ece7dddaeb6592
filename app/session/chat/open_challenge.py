"""A member's own secret, for anybody in a channel to guess."""

from collections.abc import Mapping
from typing import Any

from app.session.accounts.leaderboard import DAYS
from app.session.accounts.member import Member
from app.session.play.dealer import Dealer, new_id
from app.session.play.seat import Seat
from core import Challenge, Game, GameError, Record, Setup, Source


def setup_for(options: Mapping[str, Any], typed: str) -> Setup:
    """If no game is named, Mastermind for its options or for a code, and otherwise Wordle."""
    mastermind = bool(options.keys() & {"pegs", "colors"}) if options else _is_code(typed)
    return Setup.from_dict({"game": Game.MASTERMIND if mastermind else Game.WORDLE, **options})


def _is_code(typed: str) -> bool:
    """The usual code is shorter than the usual word, so nothing is both."""
    try:
        Setup(Game.MASTERMIND).rules().accept(typed)
    except GameError:
        return False
    return True


def issue(member: Member, setup: Setup, typed: str) -> str:
    """Returns an id to post. Its code stays here, since a code can be decoded."""
    if member.caller.server is None:
        raise GameError("There is nobody else here: challenge a channel of a server")
    player = member.player
    challenge = Dealer(player).hidden(setup, typed)
    if player.library.rules(challenge.setup).lexicon.offensive.intersection(challenge.secrets):
        raise GameError("That word may offend whoever finds it: please choose another")
    member.roster.add_challenge(id := new_id(), member.caller.id, challenge.code, player.today)
    return id


def accept(member: Member, id: str) -> Seat:
    """Each member gets one round of it, which has the posted id and so tells nothing."""
    if (found := member.roster.challenge(id)) is None:
        raise GameError(f"That challenge was withdrawn, or is more than {DAYS} days old")
    setter, code = found
    if setter == member.caller.id:
        raise GameError("That challenge is your own, so you know the answer")
    player, (setup, secrets) = member.player, Challenge.from_code(code)
    fresh = Record(id, setup, secrets, player.clock(), Source.CHOSEN)
    return member.take_up(Seat.at(player, player.history.get(id) or fresh))
