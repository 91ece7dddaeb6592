"""What the line mode prints. It reads well aloud, and nothing in it rests on colour."""

from collections.abc import Sequence

from app.plain.activity import Lines
from app.plain.games import TELLINGS
from app.session.player import Tally
from app.session.work import Stop, Work
from app.text.advice import describe
from app.text.aids import Aid
from app.text.remark import BoardMessage
from app.text.rounds import labelled, meaning, outcome, round_name, some_candidates
from core import (
    Advice,
    Board,
    Clue,
    Game,
    GameError,
    Mark,
    Notes,
    Record,
    Round,
    Rules,
    Setup,
    format_guess_stats,
)
from core.phrases import counted

LISTED = 100
_ADVISED = 3


def number(text: str, most: int, noun: str) -> int:
    """One that the player typed, from 1 up. Raises `GameError`."""
    if text not in map(str, range(1, most + 1)):
        raise GameError(f"Give a {noun} from 1 to {most}" if most else f"There is no {noun}")
    return int(text)


def sentence(text: str) -> str:
    return text if text.endswith("!") else f"{text}."


def welcome(setup: Setup, rules: Rules) -> Lines:
    symbols = ", ".join(f"{symbol} {rules.name(symbol)}" for symbol in rules.alphabet)
    yield f"Welcome to {setup.game.title()}!"
    yield TELLINGS[setup.game].rules.format(length=rules.length, symbols=symbols)
    if setup.is_duel:
        yield "In a duel you take turns, and the first to name the other's word wins."
    if setup.is_match:
        yield "In a match you make a code and break one, in turn. The fewest guesses in all wins."


def heading(record: Record) -> str:
    tries = counted(record.setup.tries, "try") if record.setup.tries else "no limit on tries"
    parts = [record.setup.game.title(), round_name(record, tries=False), tries]
    return f"{', '.join(filter(None, parts))}."


def clue(game: Game, rules: Rules, clue: Clue) -> str:
    guess = rules.capital(clue.guess)
    return f"{guess}: {TELLINGS[game].reply(Clue(guess, clue.reply))}."


def feedback(game: Game, round: Round, *, counting: bool = True) -> Lines:
    """On the latest guess."""
    for label, board in labelled(round.boards):
        if len(board.clues) == len(round.guesses):
            yield label + clue(game, board.rules, board.clues[-1])
            if not board.solved and not round.over:
                yield from _standing(label, board, counting)


def replay(game: Game, boards: Sequence[Board], lead: str) -> Lines:
    for label, board in labelled(boards):
        yield from (f"{label}{lead} {clue(game, board.rules, each)}" for each in board.clues)


def standing(boards: Sequence[Board], *, counting: bool = True) -> Lines:
    for label, board in labelled(boards):
        if not board.solved:
            yield from _standing(label, board, counting)


def _standing(label: str, board: Board, counting: bool) -> Lines:
    out = sorted(symbol for symbol, mark in board.marks.items() if mark is Mark.MISS)
    parts = [f"Ruled out: {board.rules.capital(' '.join(out))}."] if out else []
    if counting:
        likely = f", {len(board.likely):,} of them likely" * _some_are_likely(board)
        parts.append(f"{counted(len(board.candidates), 'candidate')} left{likely}.")
    if parts:
        yield label + " ".join(parts)


def _some_are_likely(board: Board) -> bool:
    return len(board.likely) < len(board.candidates)


def rival_turn(game: Game, name: str, board: Board, remark: str) -> Lines:
    if remark:
        yield f'{name} says: "{remark}"'
    left = counted(len(board.candidates), board.rules.secret_name)
    guess = f"{name} guesses {clue(game, board.rules, board.clues[-1])}"
    yield guess if board.solved else f"{guess} It has {left} left."


def candidates(boards: Sequence[Board], *, every: bool = False) -> Lines:
    for label, board in labelled(boards):
        if not board.solved:
            yield label + (some_candidates(board, None if every else LISTED) or "None.")


def advice(advice: Advice, boards: Sequence[Board]) -> Lines:
    return (describe(suggestion, boards) for suggestion in advice.suggestions[:_ADVISED])


def hint(work: Work[BoardMessage | Advice], boards: Sequence[Board], stop: Stop) -> Lines:
    *_, found = work(stop)
    if isinstance(found, BoardMessage):
        yield f"{found.text} Ask again for more."
    else:
        yield from advice(found, boards)


def notes(notes: Notes, rules: Rules) -> str:
    inside, outside = (rules.capital(" ".join(sorted(letters))) or "none" for letters in notes)
    return f"Marked in: {inside}. Marked out: {outside}."


def aid(aid: Aid) -> Lines:
    yield f"{aid.title}, aid {aid.number}."
    for finding in aid.findings:
        more = len(finding.items) - LISTED
        text = " ".join(finding.items[:LISTED]) or "none"
        text = f"{text} and {more:,} more" if more > 0 else text
        yield f"{finding.label}: {text}." if finding.label else f"{text}."
    if aid.warning:
        yield f"{aid.warning}."


def ending(record: Record, rules: Rules, tally: Tally) -> Lines:
    yield sentence(outcome(record))
    for secret in record.secrets:
        entry = ": ".join(meaning(record, secret))
        revealed = f"The {rules.secret_name} was {rules.capital(secret)}"
        yield f"{revealed} ({entry})." if entry else f"{revealed}."
    if record.rival:
        yield f"The other {rules.secret_name} was {rules.capital(record.rival.secret)}."
    name, stats, streak = tally
    yield f"\n{name}: {stats.played} played, {stats.win_percent}% won."
    if streak:
        yield f"Streak {counted(streak.current, 'day')}, best {streak.best}."
    yield "Wins by number of guesses:"
    bars = format_guess_stats(stats.distribution, len(stats.distribution))
    width = len(str(len(bars)))
    rows = [f"{guesses:>{width}}| {bar}".rstrip() for guesses, bar in enumerate(bars, 1)]
    yield from rows[stats.fewest - 1 :]
    if stats.lost:
        yield f"Lost: {stats.lost:,}."
    yield ""
