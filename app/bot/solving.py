"""The solver's commands: advising on a game played elsewhere, and guessing a member's secret.

The advice is given in a consultation, in which the member reports each guess's feedback. Each
handler returns a `CardMaker`: a function that the scheduler calls in a solver thread.
"""

from collections.abc import Callable

from app.bot import boards
from app.bot.cards import Button, ButtonAction, Card, CardMaker, escaped, lines, paragraphs, small
from app.session.chat.consultation import Consultation
from app.session.chat.member import Member
from app.session.play.computer import ComputerGuesser
from app.text.advice import describe
from app.text.games import wording_for
from app.text.repairs import diagnosis
from app.text.rounds import game_name, likely_left, likely_words_text, some_candidates
from core import Advice, Board, Clue, Game, Setup
from core.coach.corrections import Repairs
from core.phrases import counted

_MOST_CANDIDATES_LISTED = 12
_MOST_SUGGESTIONS = 3
_MOST_CORRECTIONS = 3


def start(member: Member, setup: Setup, clues: str | None) -> CardMaker:
    """Return a function that opens a consultation from any typed clues, and makes its card."""
    return lambda: _consultation_card(Consultation.start(member, setup, clues))


def enter_clue(member: Member, name: str, guess: str, feedback: str) -> CardMaker:
    """Return a function that adds a guess and its feedback to a consultation, and redraws it."""
    clue = f"{guess}={feedback}"
    return _card_after(member, name, lambda consultation: consultation.tell(clue))


def undo_clue(member: Member, name: str) -> CardMaker:
    """Return a function that removes a consultation's last guess, and redraws it."""
    return _card_after(member, name, Consultation.undo)


def clear_clues(member: Member, name: str) -> CardMaker:
    """Return a function that removes all of a consultation's guesses, and redraws it."""
    return _card_after(member, name, Consultation.clear)


def _card_after(member: Member, name: str, change: Callable[[Consultation], None]) -> CardMaker:
    """Return a function that applies `change` to the named consultation, and makes its card.

    The change is deferred along with the solver's work. So if the solver's queue is full and the
    function is never called, the card that the member already has is still accurate.
    """

    def change_and_draw() -> Card:
        consultation = Consultation.resume(member, name)
        change(consultation)
        return _consultation_card(consultation)

    return change_and_draw


def _consultation_card(consultation: Consultation) -> Card:
    """Run the solver, and return a card with its advice on a game that is played elsewhere.

    Each button carries the consultation's name, so that a press can find the game again.
    """
    text = consultation_text(consultation)
    assistant = consultation.assistant
    buttons = []
    if assistant.guess_awaiting_feedback:
        draft = assistant.rules.capital(assistant.guess_awaiting_feedback)
        buttons.append(Button("Enter feedback", ButtonAction.ENTER_CLUE, consultation.name, draft))
    if assistant.rows:
        buttons.append(Button("Undo", ButtonAction.UNDO_CLUE, consultation.name))
        buttons.append(Button("Start over", ButtonAction.CLEAR_CLUES, consultation.name))
    return Card(text, tuple(buttons))


def consultation_text(consultation: Consultation) -> str:
    """Run the solver, and return a consultation's guesses so far, followed by a conclusion.

    The conclusion is the next guess to play, or corrections if no secret fits the clues, or the
    game's outcome if it is over.
    """
    answer = consultation.advise()  # `Advice`, `Repairs` if nothing fits, or neither once over
    assistant = consultation.assistant
    game = assistant.setup.game
    [board] = assistant.boards
    if isinstance(answer, Advice):
        conclusion = _advice_text(answer, board)
    elif isinstance(answer, Repairs):
        conclusion = _repairs_text(answer, game)
    elif assistant.solved:
        conclusion = f"🎉 **Solved in {counted(len(assistant.rows), 'guess')}!**"
    else:
        candidates = some_candidates(board, _MOST_CANDIDATES_LISTED)
        conclusion = f"🏁 **Out of tries.** It could have been {candidates}."
    heading = f"### Solving {game_name(assistant.setup)}"
    return paragraphs(lines(heading, boards.clue_rows(game, board)), conclusion)


def _advice_text(advice: Advice, board: Board) -> str:
    """Return the best guess with its reason, the runners-up, and what the secret may be."""
    rules = board.rules
    best, *runners_up = advice.suggestions[:_MOST_SUGGESTIONS]
    parts = [f"👉 Play **{rules.capital(best.guess)}**", describe(best, [board])]
    if runners_up:
        guesses = ", ".join(rules.capital(suggestion.guess) for suggestion in runners_up)
        parts.append(small(f"Also good: {guesses}"))
    # Many likely secrets are only counted, and a few are named too. A single one gets no line.
    if len(board.likely) > _MOST_CANDIDATES_LISTED:
        parts.append(small(likely_left(board)))
    elif len(board.likely) > 1:
        parts.append(
            small(f"{likely_left(board)}: {likely_words_text(board, _MOST_CANDIDATES_LISTED)}")
        )
    return lines(*parts)


def _repairs_text(repairs: Repairs, game: Game) -> str:
    """Return text that says why no secret fits the clues, and suggests corrected feedback."""
    board = repairs.board
    emoji = wording_for(game, board.rules).emoji
    parts = [f"🤔 **Nothing fits.** {diagnosis(repairs).text}"]
    if repairs.corrections:
        parts.append(small("Did you mean one of these?"))
    for correction in repairs.corrections[:_MOST_CORRECTIONS]:
        corrected = Clue(board.guesses[correction.row], correction.reply)
        parts.append(f"Row {correction.row + 1}: {emoji.row(board.rules, corrected)}")
    return lines(*parts)


def challenge_bot(member: Member, setup: Setup, secret: str) -> CardMaker:
    """Return a function that has the solver guess the member's secret, and makes a card of it.

    The card lists each guess with the reason for it. An invalid secret raises `GameError` at once.
    """
    computer = ComputerGuesser(member.player, setup)
    search = computer.solve(secret)  # this checks the secret now, but guesses only when run

    def play_and_draw() -> Card:
        steps = member.account.quotas.solver.run(search)
        parts = [f"### The bot plays {game_name(setup)}"]
        for step in steps:
            latest_clue = step.round.boards[0].clues[-1]
            parts.append(
                wording_for(setup.game, computer.rules).emoji.row(computer.rules, latest_clue)
            )
            parts.append(small(escaped(step.reason)))
        # A round that hasn't ended has no ending, which means that the search was cut short.
        ending = steps[-1].ending or "It ran out of time to think"
        return Card(paragraphs(lines(*parts), f"🤖 **{ending}**"))

    return play_and_draw
