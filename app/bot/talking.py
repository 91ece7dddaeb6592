"""The `$` commands, whose guesses and feedback are ordinary messages."""

from collections.abc import Callable
from typing import NamedTuple

from app.bot import playing, solving
from app.bot.cards import Card, SlowCard, lines, paragraphs, small
from app.bot.games import LOOKS
from app.session.accounts.chat_games import PATIENCE, Talk, classic_wordle
from app.session.accounts.member import Member
from app.session.chat.consultation import Consultation
from app.session.play.moves import GiveUp, Guess
from app.session.play.seat import Seat
from app.text.rounds import greeting
from core import Game, GameError, Setup

_WORDLE = Setup(Game.WORDLE)
_SILENCE = Card("")
_HELP = Card(
    lines(
        "`$play-wordle [easy|medium|hard|random]`: five guesses, or ten on hard",
        "`$solve-wordle`: I help with a game that you play elsewhere",
        "`$challenge-wordle WORD`: I try to find your word",
        "`!quit` ends any of them.",
        small("`/play` has Mastermind, Jotto, the daily and a private board."),
    )
)


class IncomingMessage(NamedTuple):
    text: str
    channel: int
    message: int
    addressed: bool
    """Whether it was said to the bot, and not just in its hearing."""
    needs_mention: bool
    """Whether the bot can read only what mentions it here."""

    @property
    def is_command(self) -> bool:
        return self.command[0] in _COMMANDS

    @property
    def command(self) -> tuple[str, str]:
        name, *rest = self.text.lower().split(maxsplit=1) or [""]
        return name, "".join(rest)


class Exchange:
    """One message and its answer."""

    def __init__(self, member: Member, heard: IncomingMessage) -> None:
        self._member, self._heard = member, heard

    def answer(self) -> Card | SlowCard:
        member, heard = self._member, self._heard
        name, rest = heard.command
        if heard.is_command:
            return _COMMANDS[name](self, rest)
        if not (talk := member.chat_games.find(member.caller.id, heard.channel)):
            return _HELP if heard.addressed else _SILENCE
        if name == "!quit":
            self._end()
            return Card(f"Stopped. {_parting(talk)}".strip())
        try:
            return _TOPICS[talk.topic](self, talk.subject)
        except GameError:
            if heard.addressed or name in _ORDERS:
                raise
            return _SILENCE  # a slip can't be told from a remark to somebody else

    def start_playing(self, difficulty: str) -> Card:
        seat = self._member.deal(classic_wordle(difficulty))
        hello = small(greeting(seat.view.record, self._member.player.today))
        how = self._how(f"a {seat.view.rules.length}-letter word", "`!hint`, `!giveup` or `!quit`")
        return self._board(seat, lines(hello, how))

    def play(self, id: str) -> Card | SlowCard:
        member, text = self._member, self._heard.text
        seat = member.round(id)
        if text.lower() == "!hint":
            return lambda: self._board(seat, playing.hint_text(member, seat))
        if text.lower() == "!giveup":
            member.submit(seat, GiveUp())
        else:
            member.submit(seat, Guess(_not_a_command(text, "!hint, !giveup and !quit")))
        return self._board(seat)

    def _board(self, seat: Seat, note: str = "") -> Card:
        self._member.hold(seat)
        if seat.view.under_way:
            self._await("play", seat.id)
        return Card(playing.drawing(seat, note))

    def start_solving(self, _: str) -> SlowCard:
        consultation = Consultation(self._member, _WORDLE)
        consultation.clear()
        feedback = f"its feedback: {LOOKS[Game.WORDLE].feedback}, as in `BYBBG`"
        others = "a word that you played instead, `!undo` or `!quit`"
        return self._advice(consultation, self._how(feedback, others))

    def solve(self, name: str) -> Card | SlowCard:
        consultation = Consultation.resumed(self._member, name)
        rows, text = consultation.assistant.rows, self._heard.text
        if text.lower() == "!undo":
            consultation.undo()
        else:
            consultation.take(_not_a_command(text, "!undo and !quit"))
        if consultation.assistant.rows == rows:
            self._await("solve", consultation.name)
            guess = consultation.assistant.rules.capital(consultation.assistant.awaited)
            return Card(f"What was the feedback on **{guess}**?")
        return self._advice(consultation)

    def _advice(self, consultation: Consultation, note: str = "") -> SlowCard:
        assistant = consultation.assistant
        if assistant.stuck:
            note = "`!undo` takes back the last row."
        if assistant.finished and not assistant.stuck:
            self._end()
        else:
            self._await("solve", consultation.name)
        return lambda: Card(paragraphs(solving.drawing(consultation), note))

    def start_challenge(self, secret: str) -> Card | SlowCard:
        if secret:
            return solving.challenge(self._member, _WORDLE, _unveiled(secret))
        self._await("challenge")
        return Card(self._how(f"a {_WORDLE.length}-letter word for me to find", "`!quit`"))

    def challenge(self, _: str) -> SlowCard:
        secret = _unveiled(_not_a_command(self._heard.text, "!quit"))
        solved = solving.challenge(self._member, _WORDLE, secret)
        self._end()
        return solved

    def _how(self, wanted: str, others: str) -> str:
        if self._heard.needs_mention:
            mention = " Mention me each time, or I can't read it."
        else:
            mention = "" if self._heard.addressed else " I ignore anything else, unless mentioned."
        return lines(f"Send {wanted}.{mention}", small(f"Or send {others}."))

    def _await(self, topic: str, subject: str = "") -> None:
        member, heard = self._member, self._heard
        member.chat_games.keep(member.caller.id, topic, subject, heard.channel, heard.message)

    def _end(self) -> None:
        self._member.chat_games.end(self._member.caller.id)


_COMMANDS: dict[str, Callable[[Exchange, str], Card | SlowCard]] = {
    "$play-wordle": Exchange.start_playing,
    "$solve-wordle": Exchange.start_solving,
    "$challenge-wordle": Exchange.start_challenge,
}
_TOPICS: dict[str, Callable[[Exchange, str], Card | SlowCard]] = {
    "play": Exchange.play,
    "solve": Exchange.solve,
    "challenge": Exchange.challenge,
}
_ORDERS = ("!hint", "!giveup", "!undo")


def timed_out(talk: Talk) -> Card:
    minutes = int(PATIENCE.total_seconds()) // 60
    return Card(
        f"⏰ {minutes} minutes without a reply, so I have stopped. {_parting(talk)}".strip()
    )


def _parting(talk: Talk) -> str:
    kept = "Your round is kept: the same `$play-wordle` command picks it up."
    return kept if talk.topic == "play" else ""


def _not_a_command(text: str, known: str) -> str:
    if text.startswith(("!", "$")):
        raise GameError(f"That isn't a command here, where I take {known}")
    return text


def _unveiled(secret: str) -> str:
    """It may have been marked as a spoiler."""
    return secret.strip("|")
