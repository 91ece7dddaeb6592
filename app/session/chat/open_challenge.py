"""A member's own secret, for anybody in a channel to guess."""

from collections.abc import Mapping

from app.session.accounts.leaderboard import DAYS_COUNTED
from app.session.chat.member import Member
from app.session.play.dealer import Dealer, new_id
from app.session.play.seat import Seat
from app.storage.roster import PostedChallenge
from core import OPTIONS, Challenge, Game, GameError, Record, Setup, Source
from core.games.catalog import DEFAULT_GAME


def challenge_setup(options: Mapping[str, object], secret: str) -> Setup:
    """Return the set-up for a challenge, inferring the game if the options don't name one."""
    return Setup.from_dict({"game": _implied_game(options, secret), **options})


def _implied_game(options: Mapping[str, object], secret: str) -> Game:
    """Infer which game a challenge is for, from its options and its secret.

    It is normally the default game. But an option that only Mastermind has, such as `pegs`, means
    Mastermind. So does a secret that is a valid code, if there are no options at all.
    """
    options_of_other_games = options.keys() - OPTIONS[DEFAULT_GAME].keys()
    games_without_words = [game for game in Game if not Setup(game).has_words]  # only Mastermind
    for game in games_without_words:
        if options_of_other_games & OPTIONS[game].keys():
            return game
        if not options and _is_usual_code(secret, game):
            return game
    return DEFAULT_GAME


def _is_usual_code(secret: str, game: Game) -> bool:
    """Whether a secret is a valid code in a game such as Mastermind, with its default options.

    A Wordle word is never mistaken for one, since it has more letters than such a code has pegs.
    """
    try:
        Setup(game).rules().accept(secret)
    except GameError:
        return False
    return True


def issue(member: Member, setup: Setup, secret: str) -> str:
    """Store a challenge to find the member's secret, and return a new id to post for it.

    The id is posted instead of the challenge's code, because anybody could decode the secret from
    the code. This raises `GameError` in a direct message, or for an invalid or offensive secret.
    """
    if member.caller.server is None:
        raise GameError("There is nobody else here: challenge a channel of a server")
    player = member.player
    # This validates the secret, without quoting it in any error.
    challenge = Dealer(player).read_masked_secret(setup, secret)
    lexicon = player.library.rules(challenge.setup).lexicon
    if lexicon.offensive.intersection(challenge.secrets):
        raise GameError("That word may offend whoever finds it: please choose another")
    challenge_id = new_id()
    posted = PostedChallenge(member.caller.id, challenge.code)
    member.account.roster.add_challenge(challenge_id, posted, player.today)
    return challenge_id


def accept(member: Member, challenge_id: str) -> Seat:
    """Start or resume a member's round of a posted challenge, and return their seat.

    The round takes the challenge's id, so each member can play it only once. This raises
    `GameError` if the challenge is gone, or if the member set it.
    """
    posted = member.account.roster.challenge(challenge_id)
    if posted is None:
        raise GameError(f"That challenge was withdrawn, or is more than {DAYS_COUNTED} days old")
    if posted.setter_id == member.caller.id:
        raise GameError("That challenge is your own, so you know the answer")
    player = member.player
    setup, secrets = Challenge.from_code(posted.code)
    record = player.history.get(challenge_id)
    if record is None:
        record = Record(challenge_id, setup, secrets, player.clock(), Source.CHOSEN)
    return member.begin(Seat.at(player, record))
