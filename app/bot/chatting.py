"""The `$` commands, whose guesses and feedback are ordinary messages."""

from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple

from app.bot import solving
from app.bot.cards import Card, SlowCard, lines, paragraphs, small
from app.bot.round_text import hint_text, round_text
from app.session.chat.chat_games import REPLY_TIME, ChatGame, ChatGameKind
from app.session.chat.consultation import Consultation
from app.session.chat.member import Member
from app.session.play.moves import GiveUp, Guess
from app.session.play.seat import Seat
from app.text.games import WORDINGS
from app.text.rounds import greeting
from core import Difficulty, Game, GameError, Setup

_WORDLE = Setup(Game.WORDLE)
"""The game that the commands are named after."""
_OTHER_GAMES = ", ".join(game.title() for game in Game if game is not _WORDLE.game)
_USUAL_TRIES = 5
_TRIES_FOR_A_HARD_WORD = 10
_IN_GAME_COMMANDS = ("!hint", "!giveup", "!undo")
_SILENCE = Card("")
_HELP = Card(
    lines(
        "`$play-wordle [easy|medium|hard|random]`: five guesses, or ten on hard",
        "`$solve-wordle`: I help with a game that you play elsewhere",
        "`$challenge-wordle WORD`: I try to find your word",
        "`!quit` ends any of them.",
        small(f"`/play` has {_OTHER_GAMES}, the daily and a private board."),
    )
)


class IncomingMessage(NamedTuple):
    """An ordinary message that the bot has read."""

    text: str
    channel: int
    id: int
    addressed: bool
    """Whether it was said to the bot, and not just in a channel that the bot reads."""
    needs_mention: bool
    """Whether, in this channel, the bot can read only what mentions it."""

    @property
    def first_word(self) -> str:
        """Its first word in lower case, which may be a command."""
        words = self.text.lower().split()
        return words[0] if words else ""

    @property
    def argument(self) -> str:
        """All that follows its first word, in lower case."""
        return self.text.lower().strip().removeprefix(self.first_word).strip()

    @property
    def starts_a_game(self) -> bool:
        """Whether it is one of the `$` commands."""
        return self.first_word in _STARTERS


class ChatTurn:
    """One message from a member, and the bot's answer to it."""

    def __init__(self, member: Member, message: IncomingMessage) -> None:
        self._member = member
        self._message = message

    def answer(self) -> Card | SlowCard:
        """Start a chat game or go on with one. Chatter gets an empty card, which isn't sent."""
        message = self._message
        if message.starts_a_game:
            start = _STARTERS[message.first_word]
            return start(self, message.argument)
        game = self._member.chat_games.find(self._member.caller.id, message.channel)
        if game is None:
            return _HELP if message.addressed else _SILENCE
        if message.first_word == "!quit":
            self._end_game()
            return _ending_text("Stopped.", game)
        try:
            return self._continue(game)
        except GameError:
            if message.addressed or message.first_word in _IN_GAME_COMMANDS:
                raise
            return _SILENCE  # a slip can't be told from a remark to somebody else

    def _continue(self, game: ChatGame) -> Card | SlowCard:
        """Take the message as the reply that a chat game is waiting for."""
        match ChatGameKind(game.kind):
            case ChatGameKind.PLAY:
                return self._continue_playing(game.subject)
            case ChatGameKind.SOLVE:
                return self._continue_solving(game.subject)
            case ChatGameKind.CHALLENGE:
                return self._continue_challenge()

    # $play-wordle

    def start_playing(self, difficulty: str) -> Card:
        """Deal a Wordle, and return its board with instructions."""
        seat = self._member.deal(_setup_to_play(difficulty))
        hello = small(greeting(seat.view.record, self._member.player.today))
        instructions = self._instructions(
            wanted=f"a {seat.view.rules.length}-letter word",
            alternatives="`!hint`, `!giveup` or `!quit`",
        )
        return self._board(seat, lines(hello, instructions))

    def _continue_playing(self, round_id: str) -> Card | SlowCard:
        """Take the message as a guess, `!hint` or `!giveup`, and return the board."""
        seat = self._member.seat_at(round_id)
        text = self._message.text
        if text.lower() == "!hint":
            return lambda: self._board_with_hint(seat)
        if text.lower() == "!giveup":
            self._member.submit(seat, GiveUp())
        else:
            _refuse_unknown_command(text, known="!hint, !giveup and !quit")
            self._member.submit(seat, Guess(text))
        return self._board(seat)

    def _board_with_hint(self, seat: Seat) -> Card:
        hint = self._member.next_hint(seat)
        return self._board(seat, hint_text(hint, seat.view.round))

    def _board(self, seat: Seat, note: str = "") -> Card:
        """Return a board without buttons, and wait for the next guess if there is to be one."""
        self._member.make_current(seat)
        if seat.view.under_way:
            self._await_reply(ChatGameKind.PLAY, seat.id)
        return Card(round_text(seat, note))

    # $solve-wordle

    def start_solving(self, _argument: str) -> SlowCard:
        """Begin a new consultation, and return its first advice with instructions."""
        consultation = Consultation(self._member, _WORDLE)
        consultation.clear()
        instructions = self._instructions(
            wanted=f"its feedback: {WORDINGS[_WORDLE.game].emoji.feedback_help}, as in `BYBBG`",
            alternatives="a word that you played instead, `!undo` or `!quit`",
        )
        return self._advice(consultation, instructions)

    def _continue_solving(self, name: str) -> Card | SlowCard:
        """Take the message as feedback, a guess of their own or `!undo`, and answer it."""
        consultation = Consultation.resume(self._member, name)
        assistant = consultation.assistant
        rows_before = assistant.rows
        text = self._message.text
        if text.lower() == "!undo":
            consultation.undo()
        else:
            _refuse_unknown_command(text, known="!undo and !quit")
            consultation.tell(text)
        if assistant.rows != rows_before:
            return self._advice(consultation)
        self._await_reply(ChatGameKind.SOLVE, consultation.name)
        return Card(f"What was the feedback on **{assistant.rules.capital(assistant.awaited)}**?")

    def _advice(self, consultation: Consultation, note: str = "") -> SlowCard:
        """Return a consultation's text, and wait for a reply unless its game is finished."""
        assistant = consultation.assistant
        if assistant.stuck:
            note = "`!undo` takes back the last row."
        if assistant.finished and not assistant.stuck:
            self._end_game()
        else:
            self._await_reply(ChatGameKind.SOLVE, consultation.name)
        return lambda: Card(paragraphs(solving.consultation_text(consultation), note))

    # $challenge-wordle

    def start_challenge(self, secret: str) -> Card | SlowCard:
        """Have the bot find a secret, or ask for one if the command had none."""
        if secret:
            return solving.challenge_bot(self._member, _WORDLE, _without_spoiler_marks(secret))
        self._await_reply(ChatGameKind.CHALLENGE)
        instructions = self._instructions(
            wanted=f"a {_WORDLE.length}-letter word for me to find", alternatives="`!quit`"
        )
        return Card(instructions)

    def _continue_challenge(self) -> SlowCard:
        """Take the message as the secret that was asked for, and have the bot find it."""
        _refuse_unknown_command(self._message.text, known="!quit")
        secret = _without_spoiler_marks(self._message.text)
        card = solving.challenge_bot(self._member, _WORDLE, secret)
        self._end_game()
        return card

    # For all three

    def _instructions(self, wanted: str, alternatives: str) -> str:
        """Return what to send next, and whether the bot must be mentioned in it."""
        request = f"Send {wanted}."
        if self._message.needs_mention:
            request += " Mention me each time, or I can't read it."
        elif not self._message.addressed:
            request += " I ignore anything else, unless mentioned."
        return lines(request, small(f"Or send {alternatives}."))

    def _await_reply(self, kind: ChatGameKind, subject: str = "") -> None:
        """Begin or renew the member's chat game in this channel."""
        self._member.chat_games.await_reply(
            self._member.caller.id,
            kind,
            subject,
            channel=self._message.channel,
            message=self._message.id,
        )

    def _end_game(self) -> None:
        self._member.chat_games.end(self._member.caller.id)


_STARTERS: dict[str, Callable[[ChatTurn, str], Card | SlowCard]] = {
    "$play-wordle": ChatTurn.start_playing,
    "$solve-wordle": ChatTurn.start_solving,
    "$challenge-wordle": ChatTurn.start_challenge,
}


def timeout_notice(game: ChatGame) -> Card:
    """Return the message that ends a chat game which has had no reply in time."""
    minutes = REPLY_TIME // timedelta(minutes=1)
    return _ending_text(f"⏰ {minutes} minutes without a reply, so I have stopped.", game)


def _ending_text(reason: str, game: ChatGame) -> Card:
    """Return why a chat game has ended and, if it had a round, how to pick that up."""
    if game.kind == ChatGameKind.PLAY:
        return Card(f"{reason} Your round is kept: the same `$play-wordle` command picks it up.")
    return Card(reason)


def _refuse_unknown_command(text: str, known: str) -> None:
    """Raise a `GameError` that lists the known commands, if a message looks like another."""
    if text.startswith(("!", "$")):
        raise GameError(f"That isn't a command here, where I take {known}")


def _setup_to_play(difficulty: str) -> Setup:
    """Return the set-up of a Wordle played by chatting. An unknown difficulty raises `BadSetup`."""
    setup = Setup.from_dict({"game": Game.WORDLE, "difficulty": difficulty or Difficulty.RANDOM})
    if setup.difficulty is Difficulty.HARD:
        return setup.changed(tries=_TRIES_FOR_A_HARD_WORD)
    return setup.changed(tries=_USUAL_TRIES)


def _without_spoiler_marks(secret: str) -> str:
    """Return a secret without the bars that hide it on Discord, as in `||plumb||`."""
    return secret.strip("|")
