"""Playing a round: what `/play`, `/guess` and each of a board's buttons do.

Each handler returns a `Card`, which is the message to show. If the solver is needed, it returns a
`CardMaker` instead: a function that the scheduler calls in a solver thread to get the card.
"""

from app.bot.cards import (
    MESSAGE_LIMIT,
    Button,
    ButtonAction,
    Card,
    CardMaker,
    escaped,
    lines,
    message_length,
    small,
)
from app.bot.round_text import hint_text, round_text
from app.session.accounts.account import plays_against_solver
from app.session.chat import open_challenge
from app.session.chat.member import Member
from app.session.play.moves import GiveUp, Guess, UnknownWord, Wait
from app.session.play.seat import Seat
from app.text.rounds import game_name, greeting
from core import Challenge, GameError, Record, Refusal, Setup, Source
from core.games.catalog import DEFAULT_GAME
from core.phrases import counted

_UNRANKED = (
    "Not on the leaderboard: somebody who had seen this daily used `/forget` before your first "
    "round, and I can't tell you from them. Tomorrow's will count."
)

# Opening a round


def start(
    member: Member, setup: Setup, *, daily: bool = False, secret: str | None = None
) -> Card | CardMaker:
    """Start or resume a round of this set-up, and return a card with its board.

    With `daily`, the round is today's puzzle. `secret` is the member's own word for a duel.
    """
    seat = member.deal(setup, daily=daily, secret=secret)
    return _opening_card(member, seat)


def resume(member: Member) -> Card | CardMaker:
    """Return the board of the member's current round, or else of a new one of the default game."""
    seat = member.current_seat()
    if seat is None:
        seat = member.deal(Setup(DEFAULT_GAME))
    return _opening_card(member, seat)


def play_again(member: Member, round_id: str) -> Card | CardMaker:
    """Start a new round like the finished one with this id, and return a card with its board."""
    return start(member, member.seat_at(round_id).next_setup)


def challenge_channel(member: Member, setup: Setup, secret: str) -> Card:
    """Create a challenge for the channel to guess the member's secret.

    The returned card is a private confirmation, and its `post` is the public challenge.
    """
    challenge_id = open_challenge.issue(member, setup, secret)
    tries = setup.tries or 0  # never 0: only duels and the adversary have no limit on tries
    terms = f"{game_name(setup)}, in {counted(tries, 'guess')}"
    text = lines(
        f"### ⚔️ {escaped(member.caller.name)} challenges you",
        f"{terms}. Can you find their secret?",
    )
    button = Button("Take the challenge", ButtonAction.ACCEPT_CHALLENGE, challenge_id)
    post = Card(text, buttons=(button,))
    return Card("Your challenge is posted. Nobody else can see your secret.", post=post)


def accept_challenge(member: Member, challenge_id: str) -> Card | CardMaker:
    """Open the member's round of a posted challenge, and return its board."""
    seat = open_challenge.accept(member, challenge_id)
    return _opening_card(member, seat)


def _opening_card(member: Member, seat: Seat) -> Card | CardMaker:
    """Return the first card of a round that was just opened: its board, with a greeting.

    If it is a computer opponent's turn, the computer moves first. Against the computer or the
    adversary, the result is a function that makes the card later, in a solver thread.
    """

    def move_and_greet() -> Card:
        member.submit(seat, Wait())  # this lets the computer guess, if it is its turn
        note = small(greeting(seat.view.record, member.player.today))
        return _board_card(member, seat, note)

    return _make_card_or_defer(seat, move_and_greet)


def _make_card_or_defer(seat: Seat, make_card: CardMaker) -> Card | CardMaker:
    """Return the card that `make_card` makes or, if that would be slow, `make_card` itself.

    It is slow if the opponent uses the solver. The scheduler then calls it in a solver thread.
    """
    if plays_against_solver(seat):
        return make_card
    return make_card()


# Playing it


def guess_in_current_round(member: Member, text: str) -> Card | CardMaker:
    """Play a guess in the member's current round, and return a card with the board."""
    seat = member.current_seat()
    if seat is None:
        raise GameError("You have no round under way: start one with /play")
    return guess(member, seat.id, text)


def guess(member: Member, round_id: str, text: str) -> Card | CardMaker:
    """Play a guess in the round with this id, and return a card with the board.

    If the guess is refused, the card says why, and its Guess button pre-fills the refused text.
    """
    return _play_guess(member, round_id, Guess(text))


def guess_anyway(member: Member, round_id: str, text: str) -> Card | CardMaker:
    """Play a guess that was just refused as unknown, and return a card with the board.

    The button may be an old one. The guess is then refused again, with a new button.
    """
    return _play_guess(member, round_id, Guess(text, anyway=True))


def _play_guess(member: Member, round_id: str, move: Guess) -> Card | CardMaker:
    seat = member.seat_at(round_id)

    def play_and_show() -> Card:
        try:
            member.submit(seat, move)
        except UnknownWord as refusal:
            return _offer_to_guess_anyway(member, seat, refusal, move.text)
        except Refusal as refusal:
            return _board_card(member, seat, note=Card.refusal(refusal).text, draft=move.text)
        return _board_card(member, seat)

    return _make_card_or_defer(seat, play_and_show)


def _offer_to_guess_anyway(member: Member, seat: Seat, refusal: UnknownWord, text: str) -> Card:
    """Return the board with a guess's refusal, and one more button, which plays it anyway."""
    note = lines(Card.refusal(refusal).text, small("Playing it anyway counts as help."))
    card = _board_card(member, seat, note, draft=text)
    word = seat.view.rules.normalize(text)
    button = Button("Play it anyway", ButtonAction.GUESS_ANYWAY, seat.id, word)
    return card._replace(buttons=(*card.buttons, button))


def hint(member: Member, round_id: str) -> CardMaker:
    """Return a function that works out the round's next hint, and shows it under the board."""
    seat = member.seat_at(round_id)

    def board_with_hint() -> Card:
        note = hint_text(member.next_hint(seat), seat.view.round)
        return _board_card(member, seat, note)

    return board_with_hint


def offer_to_give_up(member: Member, round_id: str) -> Card:
    """Return the board with buttons that ask whether the member means to give up."""
    seat = member.seat_at(round_id)
    seat.require_under_way()
    card = _board_card(member, seat, note="**Give up?** It counts as a loss.")
    choices = (
        Button("Yes, give up", ButtonAction.GIVE_UP, round_id),
        Button("Keep playing", ButtonAction.SHOW_BOARD, round_id),
    )
    return card._replace(buttons=choices)


def give_up(member: Member, round_id: str) -> Card:
    """Give up the round with this id, and return a card with its final board."""
    seat = member.seat_at(round_id)
    member.submit(seat, GiveUp())
    return _board_card(member, seat)


def show_board(member: Member, round_id: str) -> Card:
    """Return a card with the board of the round with this id."""
    return _board_card(member, member.seat_at(round_id))


def share(member: Member, round_id: str) -> Card:
    """Return a finished round's board, with its result attached as a post for the channel.

    The card no longer has the button for posting the result.
    """
    seat = member.seat_at(round_id)
    post = _result_post(member, seat.view.record)
    card = _board_card(member, seat, note=small("Posted, without any letters."))
    buttons = tuple(button for button in card.buttons if button.action is not ButtonAction.SHARE)
    return card._replace(buttons=buttons, post=post)


def _result_post(member: Member, record: Record) -> Card:
    """Return a round's share text under the member's name, for the channel to see."""
    title, _, squares = member.player.result_to_share(record).partition("\n")
    if record.source is Source.CHOSEN:
        # The title has the challenge's code, from which anybody could decode the secret.
        code = Challenge(record.setup, record.secrets).code
        title = title.replace(code, "challenge")
    heading = f"**{escaped(member.caller.name)}** · {escaped(title)}"
    text = f"{heading}\n{squares}"
    if message_length(text) > MESSAGE_LIMIT:
        return Card(heading)  # a truncated grid of squares would be meaningless
    return Card(text)


def _board_card(member: Member, seat: Seat, note: str = "", draft: str = "") -> Card:
    """Return a card that shows a round's board, a note under it, and the round's buttons.

    If the round is unfinished, it also becomes the member's current one. `draft` is the text to
    pre-fill in the form that the Guess button opens.
    """
    member.make_current(seat)
    if member.account.may_know_answer(seat):
        note = lines(note, small(_UNRANKED))
    text = round_text(seat, note, with_empty_rows=True)
    return Card(text, _board_buttons(seat, draft), round_id=seat.id)


def _board_buttons(seat: Seat, draft: str) -> tuple[Button, ...]:
    """Return the buttons for a round in play, or for a finished one.

    `draft` is the text to pre-fill in the form that the Guess button opens.
    """
    if seat.view.under_way:
        return (
            Button("Guess", ButtonAction.GUESS, seat.id, draft),
            Button("Hint", ButtonAction.HINT, seat.id),
            Button("Give up", ButtonAction.OFFER_TO_GIVE_UP, seat.id),
        )
    return (
        Button("Post result", ButtonAction.SHARE, seat.id),
        Button("Review", ButtonAction.REVIEW, seat.id),
        Button("Play again", ButtonAction.PLAY_AGAIN, seat.id),
    )
