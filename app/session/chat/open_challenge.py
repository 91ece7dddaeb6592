"""A member's own secret, for anybody in a channel to guess."""

from collections.abc import Mapping

from app.session.accounts.leaderboard import DAYS
from app.session.chat.member import Member
from app.session.play.dealer import Dealer, new_id
from app.session.play.seat import Seat
from app.storage.roster import PostedChallenge
from core import Challenge, Game, GameError, Record, Setup, Source


def challenge_setup(options: Mapping[str, object], secret: str) -> Setup:
    """Return the set-up that a challenge's options ask for.

    If they name no game, it is Mastermind for its options or for a code, and otherwise Wordle.
    """
    if options:
        is_mastermind = "pegs" in options or "colors" in options
    else:
        is_mastermind = _is_mastermind_code(secret)
    default_game = Game.MASTERMIND if is_mastermind else Game.WORDLE
    return Setup.from_dict({"game": default_game, **options})


def _is_mastermind_code(secret: str) -> bool:
    """Whether a secret is a usual Mastermind code. That is shorter than a usual word."""
    try:
        Setup(Game.MASTERMIND).rules().accept(secret)
    except GameError:
        return False
    return True


def issue(member: Member, setup: Setup, secret: str) -> str:
    """Store a challenge and return an id to post. Its code stays here, since it can be decoded."""
    if member.caller.server is None:
        raise GameError("There is nobody else here: challenge a channel of a server")
    player = member.player
    challenge = Dealer(player).hidden(setup, secret)
    lexicon = player.library.rules(challenge.setup).lexicon
    if lexicon.offensive.intersection(challenge.secrets):
        raise GameError("That word may offend whoever finds it: please choose another")
    challenge_id = new_id()
    posted = PostedChallenge(member.caller.id, challenge.code)
    member.account.roster.add_challenge(challenge_id, posted, player.today)
    return challenge_id


def accept(member: Member, challenge_id: str) -> Seat:
    """Return a member's seat at their one round of a posted challenge.

    The round has the posted id, which tells nothing of the secret.
    """
    posted = member.account.roster.challenge(challenge_id)
    if posted is None:
        raise GameError(f"That challenge was withdrawn, or is more than {DAYS} days old")
    if posted.setter_id == member.caller.id:
        raise GameError("That challenge is your own, so you know the answer")
    player = member.player
    setup, secrets = Challenge.from_code(posted.code)
    record = player.history.get(challenge_id)
    if record is None:
        record = Record(challenge_id, setup, secrets, player.clock(), Source.CHOSEN)
    return member.begin(Seat.at(player, record))
