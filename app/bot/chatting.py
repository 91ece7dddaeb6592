"""The `$` commands, whose guesses and feedback are ordinary messages."""

from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple

from app.bot import solving
from app.bot.cards import Card, CardMaker, lines, paragraphs, small
from app.bot.round_text import hint_text, round_text
from app.session.chat.chat_games import MESSAGE_TIMEOUT, ChatGame, ChatGameKind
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
    """Whether it is a direct message to the bot, or mentions the bot."""
    needs_mention: bool
    """Whether the bot can read messages in this channel only if they mention it."""

    @property
    def first_word(self) -> str:
        """Its first word in lower case, which may be a command."""
        words = self.text.lower().split()
        return words[0] if words else ""

    @property
    def argument(self) -> str:
        """The text after the message's first word, in lower case."""
        whole_text = self.text.lower().strip()
        return whole_text.removeprefix(self.first_word).strip()

    @property
    def starts_a_game(self) -> bool:
        """Whether the message begins with a command that starts a game, such as `$play-wordle`."""
        return self.first_word in _STARTERS


class ChatTurn:
    """The handler for one chat message from a member. Call `answer` for the bot's response."""

    def __init__(self, member: Member, message: IncomingMessage) -> None:
        self._member = member
        self._message = message

    def answer(self) -> Card | CardMaker:
        """Start, continue or quit the member's chat game, and return the bot's response.

        A message that doesn't seem to be meant for the bot gets an empty card, which isn't sent. An
        invalid move raises `GameError`, but only if it was clearly meant for the bot.
        """
        message = self._message
        if message.starts_a_game:
            start_game = _STARTERS[message.first_word]
            return start_game(self, message.argument)
        game = self._member.chat_games.find(self._member.caller.id, message.channel)
        if game is None:
            return _HELP if message.addressed else _SILENCE
        if message.first_word == "!quit":
            self._end_game()
            return _ending_card("Stopped.", game)
        try:
            return self._continue_game(game)
        except GameError:
            if message.addressed or message.first_word in _IN_GAME_COMMANDS:
                raise
            # An invalid move looks just like a remark to somebody else in the channel.
            return _SILENCE

    def _continue_game(self, game: ChatGame) -> Card | CardMaker:
        """Treat the message as the member's next move in a chat game, and return the response."""
        match ChatGameKind(game.kind):
            case ChatGameKind.PLAY:
                return self._continue_playing(game.subject)
            case ChatGameKind.SOLVE:
                return self._continue_solving(game.subject)
            case ChatGameKind.CHALLENGE:
                return self._continue_challenge()

    # $play-wordle

    def start_playing(self, difficulty: str) -> Card:
        """Start or resume a Wordle of this difficulty, and return its board with instructions."""
        seat = self._member.deal(_setup_to_play(difficulty))
        greeting_line = small(greeting(seat.view.record, self._member.player.today))  # small print
        instructions = self._instructions(
            wanted=f"a {seat.view.rules.length}-letter word",
            alternatives="`!hint`, `!giveup` or `!quit`",
        )
        return self._board_card(seat, note=lines(greeting_line, instructions))

    def _continue_playing(self, round_id: str) -> Card | CardMaker:
        """Treat the message as a guess, `!hint` or `!giveup`, and return the round's board."""
        seat = self._member.seat_at(round_id)
        text = self._message.text
        if text.lower() == "!hint":
            # A hint is slow, so this returns a function for the solver's thread to call.
            return lambda: self._board_with_hint(seat)
        if text.lower() == "!giveup":
            self._member.submit(seat, GiveUp())
        else:
            _refuse_unknown_command(text, known="!hint, !giveup and !quit")
            self._member.submit(seat, Guess(text))
        return self._board_card(seat)

    def _board_with_hint(self, seat: Seat) -> Card:
        hint = self._member.next_hint(seat)
        return self._board_card(seat, hint_text(hint, seat.view.round))

    def _board_card(self, seat: Seat, note: str = "") -> Card:
        """Return a card that shows a round's board and a note, without any buttons.

        If the round is still under way, it becomes the member's current round, and the bot starts
        waiting for their next message.
        """
        self._member.make_current(seat)  # a seat is a player's access to one round
        if seat.view.under_way:
            self._await_message(ChatGameKind.PLAY, seat.id)
        return Card(round_text(seat, note))

    # $solve-wordle

    def start_solving(self, _argument: str) -> CardMaker:
        """Start advising on a new Wordle played elsewhere, and return the first suggestion."""
        consultation = Consultation(self._member, _WORDLE)
        consultation.clear()
        instructions = self._instructions(
            wanted=f"its feedback: {WORDINGS[_WORDLE.game].emoji.feedback_help}, as in `BYBBG`",
            alternatives="a word that you played instead, `!undo` or `!quit`",
        )
        return self._advice_card(consultation, instructions)

    def _continue_solving(self, name: str) -> Card | CardMaker:
        """Apply the message to the consultation called `name`, and return the response.

        A consultation is the bot's advice on a game that the member plays elsewhere.

        The message may be feedback or `!undo`, which gets new advice. It may also be a word that
        the member played instead of the suggested one, which gets a request for its feedback.
        """
        consultation = Consultation.resume(self._member, name)
        assistant = consultation.assistant
        rows_before = assistant.rows
        text = self._message.text
        if text.lower() == "!undo":
            consultation.undo()
        else:
            _refuse_unknown_command(text, known="!undo and !quit")
            consultation.tell(text)
        clues_have_changed = assistant.rows != rows_before
        if clues_have_changed:
            return self._advice_card(consultation)

        # The message was a word alone, so its feedback is still to come.
        self._await_message(ChatGameKind.SOLVE, consultation.name)
        word_without_feedback = assistant.rules.capital(assistant.guess_awaiting_feedback)
        return Card(f"What was the feedback on **{word_without_feedback}**?")

    def _advice_card(self, consultation: Consultation, note: str = "") -> CardMaker:
        """Return a function that runs the solver, and makes a card of its advice and a note.

        The chat game ends if the member's game is finished, and otherwise awaits their next
        message. If the clues contradict each other, it stays open so that they can undo one.
        """
        assistant = consultation.assistant
        clues_contradict = assistant.stuck_board is not None
        if clues_contradict:
            note = "`!undo` takes back the last row."
        if assistant.finished and not clues_contradict:
            self._end_game()
        else:
            self._await_message(ChatGameKind.SOLVE, consultation.name)
        return lambda: Card(paragraphs(solving.consultation_text(consultation), note))

    # $challenge-wordle

    def start_challenge(self, secret: str) -> Card | CardMaker:
        """Have the bot guess the member's secret, or ask for the secret if it is ""."""
        if secret:
            return solving.challenge_bot(self._member, _WORDLE, _without_spoiler_marks(secret))
        self._await_message(ChatGameKind.CHALLENGE)
        instructions = self._instructions(
            wanted=f"a {_WORDLE.length}-letter word for me to find", alternatives="`!quit`"
        )
        return Card(instructions)

    def _continue_challenge(self) -> CardMaker:
        """Treat the message as the secret that the bot asked for, and have the bot guess it."""
        # `!quit` has been handled before this, so any command that gets here is unknown.
        _refuse_unknown_command(self._message.text, known="!quit")
        secret = _without_spoiler_marks(self._message.text)
        card = solving.challenge_bot(self._member, _WORDLE, secret)
        self._end_game()
        return card

    # Shared by the three commands

    def _instructions(self, wanted: str, alternatives: str) -> str:
        """Return instructions that ask the member to send `wanted`, or one of `alternatives`.

        For example: "Send a 5-letter word." and, in small print, "Or send `!quit`."
        """
        request = f"Send {wanted}."
        if self._message.needs_mention:
            request += " Mention me each time, or I can't read it."
        elif not self._message.addressed:
            # The bot is reading a whole channel, where it stays silent on an invalid move.
            request += " I ignore anything else, unless mentioned."
        return lines(request, small(f"Or send {alternatives}."))

    def _await_message(self, kind: ChatGameKind, subject: str = "") -> None:
        """Record that the bot is waiting for the member's next message in this channel.

        `subject` is the id of the round or the name of the consultation, if there is either.
        """
        self._member.chat_games.await_message(
            self._member.caller.id,
            kind,
            subject,
            channel=self._message.channel,
            message=self._message.id,
        )

    def _end_game(self) -> None:
        self._member.chat_games.end(self._member.caller.id)


_STARTERS: dict[str, Callable[[ChatTurn, str], Card | CardMaker]] = {
    "$play-wordle": ChatTurn.start_playing,
    "$solve-wordle": ChatTurn.start_solving,
    "$challenge-wordle": ChatTurn.start_challenge,
}


def timeout_notice(game: ChatGame) -> Card:
    """Return a card that says that a chat game has ended because its player fell silent."""
    minutes = MESSAGE_TIMEOUT // timedelta(minutes=1)
    return _ending_card(f"⏰ {minutes} minutes without a reply, so I have stopped.", game)


def _ending_card(reason: str, game: ChatGame) -> Card:
    """Return a card that says why a chat game ended, and how to resume its round if it has one."""
    if game.kind == ChatGameKind.PLAY:
        return Card(f"{reason} Your round is kept: the same `$play-wordle` command picks it up.")
    return Card(reason)


def _refuse_unknown_command(text: str, known: str) -> None:
    """Raise `GameError` if the text starts like a command, with `!` or `$`.

    The caller has already handled the valid commands, which `known` lists for the error message.
    """
    if text.startswith(("!", "$")):
        raise GameError(f"That isn't a command here, where I take {known}")


def _setup_to_play(difficulty: str) -> Setup:
    """Return the set-up of a Wordle played by chatting. An unknown difficulty raises `BadSetup`."""
    if difficulty == "":  # the member didn't name one
        difficulty = Difficulty.RANDOM
    setup = Setup.from_dict({"game": Game.WORDLE, "difficulty": difficulty})
    if setup.difficulty is Difficulty.HARD:  # the secret is a rare word, so it gets more tries
        return setup.changed(tries=_TRIES_FOR_A_HARD_WORD)
    return setup.changed(tries=_USUAL_TRIES)


def _without_spoiler_marks(secret: str) -> str:
    """Return a secret without the bars that hide it on Discord, as in `||plumb||`."""
    return secret.strip("|")
