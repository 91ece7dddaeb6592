"""Playing a round: what `/play`, `/guess` and each of a board's buttons do."""

from app.bot.cards import (
    MESSAGE_LIMIT,
    Button,
    ButtonAction,
    Card,
    SlowCard,
    escaped,
    lines,
    message_length,
    small,
)
from app.bot.round_text import hint_text, round_text
from app.session.accounts.account import plays_against_solver
from app.session.chat import open_challenge
from app.session.chat.member import Member
from app.session.play.moves import GiveUp, Guess, Wait
from app.session.play.seat import Seat
from app.text.rounds import game_name, greeting
from core import Challenge, GameError, Record, Refusal, Setup, Source
from core.games.setup import DEFAULT_GAME
from core.phrases import counted

_UNRANKED = (
    "Not on the leaderboard: somebody who had seen this daily used `/forget` before your first "
    "round, and I can't tell you from them. Tomorrow's will count."
)

# Opening a round


def start(
    member: Member, setup: Setup, *, daily: bool = False, secret: str | None = None
) -> Card | SlowCard:
    """Open a round of this set-up, and return its board."""
    seat = member.deal(setup, daily=daily, secret=secret)
    return _opening_board(member, seat)


def resume(member: Member) -> Card | SlowCard:
    """Return the board of the member's current round, or else of a new one of the default game."""
    seat = member.current_seat()
    if seat is None:
        seat = member.deal(Setup(DEFAULT_GAME))
    return _opening_board(member, seat)


def play_again(member: Member, round_id: str) -> Card | SlowCard:
    """Open the round that follows a finished one, and return its board."""
    return start(member, member.seat_at(round_id).next_setup)


def challenge_channel(member: Member, setup: Setup, secret: str) -> Card:
    """Post a challenge to find the member's secret, and return a receipt for them."""
    challenge_id = open_challenge.issue(member, setup, secret)
    terms = f"{game_name(setup)}, in {counted(setup.tries or 0, 'guess')}"
    text = lines(
        f"### ⚔️ {escaped(member.caller.name)} challenges you",
        f"{terms}. Can you find their secret?",
    )
    button = Button("Take the challenge", ButtonAction.ACCEPT_CHALLENGE, challenge_id)
    post = Card(text, buttons=(button,))
    return Card("Your challenge is posted. Nobody else can see your secret.", post=post)


def accept_challenge(member: Member, challenge_id: str) -> Card | SlowCard:
    """Open the member's round of a posted challenge, and return its board."""
    seat = open_challenge.accept(member, challenge_id)
    return _opening_board(member, seat)


def _opening_board(member: Member, seat: Seat) -> Card | SlowCard:
    """Let the computer move if it is its turn, and return the board with a greeting."""

    def greet() -> Card:
        member.submit(seat, Wait())
        note = small(greeting(seat.view.record, member.player.today))
        return _board(member, seat, note)

    return _now_or_with_solver(seat, greet)


def _now_or_with_solver(seat: Seat, make_card: SlowCard) -> Card | SlowCard:
    """Make a card at once, or leave it for the solver's threads if the other side has to think."""
    if plays_against_solver(seat):
        return make_card
    return make_card()


# Playing it


def guess_in_current_round(member: Member, text: str) -> Card | SlowCard:
    """Play a guess that names no round, and return the board."""
    seat = member.current_seat()
    if seat is None:
        raise GameError("You have no round under way: start one with /play")
    return guess(member, seat.id, text)


def guess(member: Member, round_id: str, text: str) -> Card | SlowCard:
    """Play a guess and return the board. A refused guess is explained, and kept for editing."""
    seat = member.seat_at(round_id)

    def play_guess() -> Card:
        try:
            member.submit(seat, Guess(text))
        except Refusal as refusal:
            return _board(member, seat, note=Card.refusal(refusal).text, draft=text)
        return _board(member, seat)

    return _now_or_with_solver(seat, play_guess)


def hint(member: Member, round_id: str) -> SlowCard:
    """Return the board with its next hint under it."""
    seat = member.seat_at(round_id)

    def board_with_hint() -> Card:
        note = hint_text(member.next_hint(seat), seat.view.round)
        return _board(member, seat, note)

    return board_with_hint


def offer_to_give_up(member: Member, round_id: str) -> Card:
    """Return the board with buttons that ask whether the member means to give up."""
    seat = member.seat_at(round_id)
    seat.require_under_way()
    card = _board(member, seat, note="**Give up?** It counts as a loss.")
    choices = (
        Button("Yes, give up", ButtonAction.GIVE_UP, round_id),
        Button("Keep playing", ButtonAction.SHOW_BOARD, round_id),
    )
    return card._replace(buttons=choices)


def give_up(member: Member, round_id: str) -> Card:
    seat = member.seat_at(round_id)
    member.submit(seat, GiveUp())
    return _board(member, seat)


def show_board(member: Member, round_id: str) -> Card:
    return _board(member, member.seat_at(round_id))


def share(member: Member, round_id: str) -> Card:
    """Post a finished round's result, and return its board without the button for that."""
    seat = member.seat_at(round_id)
    post = _result_post(member, seat.view.record)
    card = _board(member, seat, note=small("Posted, without any letters."))
    buttons = tuple(button for button in card.buttons if button.action is not ButtonAction.SHARE)
    return card._replace(buttons=buttons, post=post)


def _result_post(member: Member, record: Record) -> Card:
    """Return a round's share text under the member's name, for the channel to see."""
    title, _, squares = member.player.share_text(record).partition("\n")
    if record.source is Source.CHOSEN:  # its code would give the secret to a terminal
        code = Challenge(record.setup, record.secrets).code
        title = title.replace(code, "challenge")
    heading = f"**{escaped(member.caller.name)}** · {escaped(title)}"
    text = f"{heading}\n{squares}"
    if message_length(text) > MESSAGE_LIMIT:
        return Card(heading)  # a part of the squares would tell nothing
    return Card(text)


def _board(member: Member, seat: Seat, note: str = "", draft: str = "") -> Card:
    """Return a member's board with its buttons, and make its round current if it is unfinished."""
    member.make_current(seat)
    if member.account.may_have_seen(seat):
        note = lines(note, small(_UNRANKED))
    text = round_text(seat, note, with_empty_rows=True)
    return Card(text, _board_buttons(seat, draft), round_id=seat.id)


def _board_buttons(seat: Seat, draft: str) -> tuple[Button, ...]:
    """Return the buttons for a round in play, or for a finished one."""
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
