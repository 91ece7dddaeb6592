"""The solver's turn: advice on a game played elsewhere, and finding a player's own secret."""

from collections.abc import Callable

from app.bot import boards
from app.bot.cards import Button, Card, SlowCard, lines, paragraphs, plain, small
from app.bot.games import LOOKS
from app.session.accounts.member import Member
from app.session.chat.consultation import Consultation
from app.session.play.computer import Computer
from app.text.advice import describe
from app.text.repairs import diagnosis
from app.text.rounds import game_name, likely_left, some_candidates, some_likely
from core import Advice, Board, Clue, Game, Setup
from core.coach.corrections import Repairs
from core.phrases import counted

_LISTED, _CORRECTIONS = 12, 3


def start(member: Member, setup: Setup, clues: str | None) -> SlowCard:
    return lambda: card(Consultation.opened(member, setup, clues))


def take(member: Member, name: str, guess: str, feedback: str) -> SlowCard:
    return _after(member, name, lambda consultation: consultation.take(f"{guess}={feedback}"))


def undo(member: Member, name: str) -> SlowCard:
    return _after(member, name, Consultation.undo)


def clear(member: Member, name: str) -> SlowCard:
    return _after(member, name, Consultation.clear)


def _after(member: Member, name: str, change: Callable[[Consultation], None]) -> SlowCard:
    """The change waits for the solver too, so that a refusal leaves the card true."""

    def changed() -> Card:
        change(consultation := Consultation.resumed(member, name))
        return card(consultation)

    return changed


def card(consultation: Consultation) -> Card:
    text, assistant = drawing(consultation), consultation.assistant
    name, buttons = consultation.name, []
    if consultation.assistant.awaited:
        draft = assistant.rules.capital(consultation.assistant.awaited)
        buttons.append(Button("Enter feedback", "clue", name, draft))
    if assistant.rows:
        buttons += [Button("Undo", "undo", name), Button("Start over", "clear", name)]
    return Card(text, tuple(buttons))


def drawing(consultation: Consultation) -> str:
    """The rows so far, and what to do next. It takes the solver."""
    found, assistant = consultation.advise(), consultation.assistant
    game, [board] = assistant.setup.game, assistant.boards
    if isinstance(found, Advice):
        verdict = _advice(found, board)
    elif isinstance(found, Repairs):
        verdict = _repairs(found, game)
    elif assistant.solved:
        verdict = f"🎉 **Solved in {counted(len(assistant.rows), 'guess')}!**"
    else:
        verdict = f"🏁 **Out of tries.** It could have been {some_candidates(board, _LISTED)}."
    heading = f"### Solving {game_name(assistant.setup)}"
    return paragraphs(lines(heading, boards.rows(game, board)), verdict)


def _advice(advice: Advice, board: Board) -> str:
    rules, count, (best, *others) = board.rules, len(board.likely), advice.suggestions[:3]
    words = some_likely(board, _LISTED) if count <= _LISTED else ""
    also = ", ".join(rules.capital(other.guess) for other in others)
    return lines(
        f"👉 Play **{rules.capital(best.guess)}**",
        describe(best, [board]),
        small(f"Also good: {also}") if also else "",
        small(f"{likely_left(board)}{': ' * bool(words)}{words}") if count > 1 else "",
    )


def _repairs(repairs: Repairs, game: Game) -> str:
    board = repairs.board
    fixes = [
        f"Row {row + 1}: {LOOKS[game].row(board.rules, Clue(board.guesses[row], reply))}"
        for row, reply, _ in repairs.corrections[:_CORRECTIONS]
    ]
    meant = small("Did you mean one of these?") if fixes else ""
    return lines(f"🤔 **Nothing fits.** {diagnosis(repairs).text}", meant, *fixes)


def challenge(member: Member, setup: Setup, secret: str) -> SlowCard:
    computer = Computer(member.player, setup)
    work, row = computer.solve(secret), LOOKS[setup.game].row

    def solved() -> Card:
        steps = member.quotas.solver.spend(work)
        turns = (
            lines(row(computer.rules, step.round.boards[0].clues[-1]), small(plain(step.reason)))
            for step in steps
        )
        ending = steps[-1].ending or "It ran out of time to think"
        heading = f"### The bot plays {game_name(setup)}"
        return Card(paragraphs(lines(heading, *turns), f"🤖 **{ending}**"))

    return solved
