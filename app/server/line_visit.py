"""A visit in the line mode, for a screen reader or a terminal that can't show the full screen."""

from contextlib import ExitStack, suppress
from threading import Thread

from app.plain.activity import Lines, Prompt
from app.plain.conversation import Conversation
from app.plain.dialogue import converse
from app.server.line_terminal import RemoteLineTerminal
from app.server.link import ServerGone
from app.session.accounts.quotas import TooBusy
from app.session.giving_way import at_low_priority
from app.session.play.dealer import Dealer
from app.session.play.seat import Seat
from app.session.rooms.visit import OUT_OF_TIME, Visit
from app.session.work import Stop
from core import Cancelled, Game, GameError
from core.games.catalog import DEFAULT_GAME

_DAILY = "daily"
_WELCOME = "This is the line mode, in which you play alone. Rooms need the full screen."
_AS_A_GUEST = "You play as a guest, so your games go when you do."
_GAMES = f"The games are {', '.join(Game)}. Add the word {_DAILY} for today's puzzle."
_WHICH_GAME = Prompt(f"Which game? (Enter is {DEFAULT_GAME}): ")


def play_by_lines(visit: Visit, terminal: RemoteLineTerminal) -> None:
    """Ask a visitor for a game, and play it with them until they leave."""
    terminal.show(_WELCOME)
    if visit.guest:
        terminal.show(_AS_A_GUEST)
    if news := visit.take_news():
        terminal.show(news)
    try:
        seat = _ask_for_a_game(visit, terminal)
    except EOFError:
        terminal.show("")
        return
    Thread(target=_keep_analysing, args=(visit, terminal), daemon=True).start()
    converse(_MeteredConversation(seat, visit, terminal), terminal)


def _ask_for_a_game(visit: Visit, terminal: RemoteLineTerminal) -> Seat:
    dealer = Dealer(visit.player)
    while True:
        terminal.show(_GAMES)
        words = terminal.ask(_WHICH_GAME).lower().split()
        if words == ["!quit"]:
            raise EOFError
        name = " ".join(word for word in words if word != _DAILY) or DEFAULT_GAME
        if name not in list(Game):
            continue
        try:
            return dealer.daily(Game(name)) if _DAILY in words else dealer.resume(Game(name))
        except GameError as error:
            terminal.show(f"{error}.")


def _keep_analysing(visit: Visit, terminal: RemoteLineTerminal) -> None:
    analyse = at_low_priority(visit.keep_analysing)
    with suppress(ServerGone):
        for _round in analyse(lambda: terminal.has_left):
            pass  # the work is done by iterating, and nothing shows its progress


class _MeteredConversation(Conversation):
    """A conversation in which each typed line is one request to the visitor's quotas.

    Only the solver asks whether to stop. So a request is charged from the first time that it asks,
    and a visitor whose quota is spent can still make moves.
    """

    def __init__(self, seat: Seat, visit: Visit, terminal: RemoteLineTerminal) -> None:
        super().__init__(
            seat, self._should_stop, attended=True, submit=visit.submit, metered=visit.metered
        )
        self._visit = visit
        self._terminal = terminal
        self._request = ExitStack()
        self._is_out_of_time: Stop | None = None
        self._refusal = OUT_OF_TIME

    def begin(self) -> Lines:
        return self._as_one_request(super().begin())

    def answer(self, text: str) -> Lines:
        return self._as_one_request(super().answer(text))

    def _as_one_request(self, lines: Lines) -> Lines:
        self._is_out_of_time = None
        self._refusal = OUT_OF_TIME
        try:
            with self._request:
                yield from lines
        except Cancelled:
            if not self._terminal.has_left:
                yield f"{self._refusal}."
        except GameError as error:  # the computer may be refused the first move of a round
            yield f"{error}."

    def _should_stop(self) -> bool:
        if self._is_out_of_time is None:
            try:
                self._is_out_of_time = self._request.enter_context(self._visit.using_solver())
            except TooBusy as error:
                self._refusal = str(error)
                return True
        return self._terminal.has_left or self._is_out_of_time()
