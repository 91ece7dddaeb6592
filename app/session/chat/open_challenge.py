"""A member's own secret, for anybody in a channel to guess."""

from collections.abc import Mapping

from app.session.accounts.leaderboard import DAYS
from app.session.chat.member import Member
from app.session.play.dealer import Dealer, new_id
from app.session.play.seat import Seat
from app.storage.roster import PostedChallenge
from core import OPTIONS, Challenge, Game, GameError, Record, Setup, Source
from core.games.setup import DEFAULT_GAME


def challenge_setup(options: Mapping[str, object], secret: str) -> Setup:
    """Return the set-up that a challenge's options ask for, even if they name no game."""
    return Setup.from_dict({"game": _implied_game(options, secret), **options})


def _implied_game(options: Mapping[str, object], secret: str) -> Game:
    """Return the game of codes that the options or the secret point to, or else the default."""
    telling_options = options.keys() - OPTIONS[DEFAULT_GAME].keys()
    games_of_codes = [game for game in Game if not Setup(game).has_words]
    for game in games_of_codes:
        if telling_options & OPTIONS[game].keys():
            return game
        if not options and _is_usual_code(secret, game):
            return game
    return DEFAULT_GAME


def _is_usual_code(secret: str, game: Game) -> bool:
    """Whether a secret is a code of the game without options. That is shorter than a usual word."""
    try:
        Setup(game).rules().accept(secret)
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
