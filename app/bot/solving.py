"""The solver's turn: advice on a game played elsewhere, and finding a player's own secret."""

from collections.abc import Callable

from app.bot import boards
from app.bot.cards import Button, ButtonAction, Card, SlowCard, escaped, lines, paragraphs, small
from app.session.chat.consultation import Consultation
from app.session.chat.member import Member
from app.session.play.computer import ComputerGuesser
from app.text.advice import describe
from app.text.games import WORDINGS
from app.text.repairs import diagnosis
from app.text.rounds import game_name, likely_left, some_candidates, some_likely
from core import Advice, Board, Clue, Game, Setup
from core.coach.corrections import Repairs
from core.phrases import counted

_MOST_CANDIDATES_LISTED = 12
_MOST_SUGGESTIONS = 3
_MOST_CORRECTIONS = 3


def start(member: Member, setup: Setup, clues: str | None) -> SlowCard:
    """Open a consultation, and return its card."""
    return lambda: _consultation_card(Consultation.start(member, setup, clues))


def enter_clue(member: Member, name: str, guess: str, feedback: str) -> SlowCard:
    """Add a row to the consultation of this name, and return its card."""
    clue = f"{guess}={feedback}"
    return _card_after(member, name, lambda consultation: consultation.tell(clue))


def undo_clue(member: Member, name: str) -> SlowCard:
    """Take back the last row of the consultation of this name, and return its card."""
    return _card_after(member, name, Consultation.undo)


def clear_clues(member: Member, name: str) -> SlowCard:
    """Take back every row of the consultation of this name, and return its card."""
    return _card_after(member, name, Consultation.clear)


def _card_after(member: Member, name: str, change: Callable[[Consultation], None]) -> SlowCard:
    """Change a consultation and return its card.

    The change waits for the solver too, so that the old card stays true if the queue is full.
    """

    def change_and_draw() -> Card:
        consultation = Consultation.resume(member, name)
        change(consultation)
        return _consultation_card(consultation)

    return change_and_draw


def _consultation_card(consultation: Consultation) -> Card:
    """Return a consultation's text with the buttons that apply to it. It runs the solver."""
    text = consultation_text(consultation)
    assistant = consultation.assistant
    buttons = []
    if assistant.awaited:
        draft = assistant.rules.capital(assistant.awaited)
        buttons.append(Button("Enter feedback", ButtonAction.ENTER_CLUE, consultation.name, draft))
    if assistant.rows:
        buttons.append(Button("Undo", ButtonAction.UNDO_CLUE, consultation.name))
        buttons.append(Button("Start over", ButtonAction.CLEAR_CLUES, consultation.name))
    return Card(text, tuple(buttons))


def consultation_text(consultation: Consultation) -> str:
    """Return a consultation's rows so far, and what to do next. It runs the solver."""
    answer = consultation.advise()
    assistant = consultation.assistant
    game = assistant.setup.game
    [board] = assistant.boards
    if isinstance(answer, Advice):
        verdict = _advice_text(answer, board)
    elif isinstance(answer, Repairs):
        verdict = _repairs_text(answer, game)
    elif assistant.solved:
        verdict = f"🎉 **Solved in {counted(len(assistant.rows), 'guess')}!**"
    else:
        candidates = some_candidates(board, _MOST_CANDIDATES_LISTED)
        verdict = f"🏁 **Out of tries.** It could have been {candidates}."
    heading = f"### Solving {game_name(assistant.setup)}"
    return paragraphs(lines(heading, boards.clue_rows(game, board)), verdict)


def _advice_text(advice: Advice, board: Board) -> str:
    """Return the best guess with its reason, the runners-up, and what the secret may be."""
    rules = board.rules
    best, *runners_up = advice.suggestions[:_MOST_SUGGESTIONS]
    parts = [f"👉 Play **{rules.capital(best.guess)}**", describe(best, [board])]
    if runners_up:
        guesses = ", ".join(rules.capital(suggestion.guess) for suggestion in runners_up)
        parts.append(small(f"Also good: {guesses}"))
    if len(board.likely) > _MOST_CANDIDATES_LISTED:
        parts.append(small(likely_left(board)))
    elif len(board.likely) > 1:
        parts.append(small(f"{likely_left(board)}: {some_likely(board, _MOST_CANDIDATES_LISTED)}"))
    return lines(*parts)


def _repairs_text(repairs: Repairs, game: Game) -> str:
    """Return why nothing fits the clues, and the rows that the member may have meant."""
    board = repairs.board
    parts = [f"🤔 **Nothing fits.** {diagnosis(repairs).text}"]
    if repairs.corrections:
        parts.append(small("Did you mean one of these?"))
    for correction in repairs.corrections[:_MOST_CORRECTIONS]:
        corrected = Clue(board.guesses[correction.row], correction.reply)
        parts.append(
            f"Row {correction.row + 1}: {WORDINGS[game].emoji.row(board.rules, corrected)}"
        )
    return lines(*parts)


def challenge_bot(member: Member, setup: Setup, secret: str) -> SlowCard:
    """Have the solver look for the member's secret, and return its guesses with their reasons."""
    computer = ComputerGuesser(member.player, setup)
    search = computer.solve(secret)  # which refuses a bad secret now, before any queueing

    def play_and_draw() -> Card:
        steps = member.account.quotas.solver.run(search)
        parts = [f"### The bot plays {game_name(setup)}"]
        for step in steps:
            latest_clue = step.round.boards[0].clues[-1]
            parts.append(WORDINGS[setup.game].emoji.row(computer.rules, latest_clue))
            parts.append(small(escaped(step.reason)))
        ending = steps[-1].ending or "It ran out of time to think"
        return Card(paragraphs(lines(*parts), f"🤖 **{ending}**"))

    return play_and_draw
